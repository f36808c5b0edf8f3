//! Measures the time to trace a student's program, compared with simply building and running it,
//! and with an earlier build of `nqueens`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::pty::{BINARY, Terminal, pty_command};
use crate::screen::peak_megabytes;
use crate::{median_and_worst, time};

const PLACEMENTS_FOR_FOUR: f64 = 16.0;
const SEARCH: &str = "
STATIC int n, total, at[20];
STATIC int fits(int row, int col) {
    for (int k = 0; k < row; k++)
        if (at[k] == col || at[k] - col == row - k || col - at[k] == row - k) return 0;
    return 1;
}
STATIC void place(int row) {
    if (row == n) {
        total++;
        return;
    }
    for (int col = 0; col < n; col++) {
        if (fits(row, col) == 1) {
            at[row] = col;
            place(row + 1);
        }
    }
}
";

/// Returns the same search in C, C++ and Java. Each entry holds the file name, the source with the
/// placeholder `READ` where N is set, the statement that reads N, and the shell command that builds
/// and runs the program.
pub fn compiled_programs() -> [(&'static str, String, &'static str, &'static str); 3] {
    let native = SEARCH.replace("STATIC ", "");
    let java = SEARCH.replace("STATIC", "static");
    let java = java.replace(", at[20]", ", at[] = new int[20]");
    let main = "READ; place(0);";
    [
        (
            "a.c",
            format!("#include <stdio.h>{native}int main() {{ {main} printf(\"%d\", total); }}"),
            "scanf(\"%d\", &n)",
            "gcc a.c && ./a.out",
        ),
        (
            "a.cpp",
            format!("#include <iostream>{native}int main() {{ {main} std::cout << total; }}"),
            "std::cin >> n",
            "g++ a.cpp && ./a.out",
        ),
        (
            "Main.java",
            format!(
                "public class Main {{{java}public static void main(String[] args) {{ {main} System.out.println(total); }} }}"
            ),
            "n = new java.util.Scanner(System.in).nextInt()",
            "javac Main.java && java Main",
        ),
    ]
}

pub fn time_shell_script(folder: &Path, script: &str, runs: usize) -> Duration {
    let run = || {
        Command::new("sh").args(["-c", script]).current_dir(folder).stdout(Stdio::null()).status()
    };
    median_and_worst(runs, || time(|| run().unwrap())).0
}

/// Returns the number of queen placements traced per second, after subtracting the cost of a run
/// for N=4. A larger board executes more lines for each placement.
fn placements_per_second(
    folder: &Path,
    binary: &str,
    name: &str,
    (n, placed): (usize, f64),
    runs: usize,
) -> f64 {
    let report =
        |n| time_shell_script(folder, &format!("{binary} run {n} {name} --format json"), runs);
    (placed - PLACEMENTS_FOR_FOUR) / report(n).saturating_sub(report(4)).as_secs_f64()
}

pub fn run() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    for (name, text, read, build_and_run) in compiled_programs() {
        for (label, sets_n) in [("N=8 hard-coded", "n = 8"), ("N=6", read)] {
            std::fs::write(folder.join(name), text.replace("READ", sets_n)).unwrap();
            let plain = time_shell_script(folder, &format!("echo 6 | ({build_and_run})"), 7);
            let ours =
                time_shell_script(folder, &format!("{BINARY} run 6 {name} --format json"), 7);
            println!(
                "{name}, {label}: report in {ours:.0?}, {:.1}× a build and run ({plain:.0?})",
                ours.div_duration_f64(plain)
            );
        }
        if let Ok(earlier) = std::env::var("NQUEENS_BASELINE") {
            let current_rate = placements_per_second(folder, BINARY, name, (8, 2056.0), 7);
            let earlier_rate = placements_per_second(folder, &earlier, name, (6, 152.0), 1);
            println!(
                "{name}: {current_rate:.0} queens traced a second, {:.0}× the earlier build",
                current_rate / earlier_rate
            );
        }
        let mut nqueens = pty_command(BINARY, &["run", "11", name]);
        nqueens.cwd(folder);
        let mut terminal = Terminal::spawn(nqueens, 160, 48);
        terminal.expect("lines only").send(">").expect("its size limit");
        println!("{name}: {:.0} MB on screen at the trace's limit", peak_megabytes(&terminal));
    }
}
