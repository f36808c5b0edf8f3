//! Compiles and runs every listing, and compares what it prints with `solve`.
//! A missing compiler skips its language, unless `NQUEENS_REQUIRE_COMPILERS` is set, as in CI.

use std::io::Write;
use std::path::Path;

use super::*;

const SEARCHES: [&str; 11] = [
    "--algorithm flags",
    "--algorithm rooks",
    "--algorithm brute",
    "--algorithm scan",
    "--algorithm bitmask",
    "--algorithm greedy",
    "--algorithm promising",
    "--bug last-row",
    "--bug no-undo",
    "--bug abs-index",
    "--bug one-diagonal",
];

fn tool(words: &[&str], folder: &Path) -> Command {
    let mut command =
        Command::new(words[0].strip_prefix("./").map_or(words[0].into(), |name| folder.join(name)));
    command.args(&words[1..]).current_dir(folder);
    command
}

fn check_language(code: &str, file: &str, probe: &[&str], compile: &[&str], execute: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    if tool(probe, folder.path()).ok().is_err() {
        assert!(std::env::var_os("NQUEENS_REQUIRE_COMPILERS").is_none(), "{} is missing", probe[0]);
        // Not `eprintln!`, which the test runner hides.
        let _ = writeln!(
            std::io::stderr(),
            "skipped the {code} listings: `{}` is not installed",
            probe[0]
        );
        return;
    }
    for search in SEARCHES {
        std::fs::write(folder.path().join(file), run(&format!("code {search} --code {code}")))
            .unwrap();
        if !compile.is_empty() {
            tool(compile, folder.path()).assert().success();
        }
        for n in [1, 5, if search.contains("brute") || search.contains("rooks") { 6 } else { 8 }] {
            let printed =
                tool(execute, folder.path()).write_stdin(format!("{n}\n")).unwrap().stdout;
            let printed = String::from_utf8(printed).unwrap().replace('\r', "");
            assert_eq!(printed, run(&format!("solve {n} {search}")), "{code} {search} {n}");
        }
    }
}

#[test]
fn java_listings_print_what_solve_prints() {
    let compile = ["javac", "-Xlint:all", "-Werror", "Main.java"];
    check_language(
        "java",
        "Main.java",
        &["javac", "-version"],
        &compile,
        &["java", "-cp", ".", "Main"],
    );
}

#[test]
fn cpp_listings_print_what_solve_prints() {
    let compile = ["g++", "-std=c++11", "-Wall", "-Wextra", "-Werror", "-o", "main", "main.cpp"];
    check_language("cpp", "main.cpp", &["g++", "--version"], &compile, &["./main"]);
}

#[test]
fn python_listings_print_what_solve_prints() {
    check_language("python", "main.py", &["python3", "--version"], &[], &["python3", "main.py"]);
}
