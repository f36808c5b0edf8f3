fn main() -> std::process::ExitCode {
    nqueens_tui::main()
}
