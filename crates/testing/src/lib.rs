//! What the tests of every crate share.

use std::io::Write;
use std::process::Command;
use std::sync::OnceLock;

use proptest::test_runner::{Config, RngSeed};

/// A property test tries the same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

/// Whether a program with this file name can be built and run here. If not, the test that asks is
/// reported as skipped. With `NQUEENS_REQUIRE_COMPILERS` set, as in CI, it fails instead.
pub fn can_run(file_name: &str) -> bool {
    static FOUND: [OnceLock<bool>; 4] = [const { OnceLock::new() }; 4];
    let (tool, found) = match file_name.rsplit('.').next().unwrap_or_default() {
        "py" | "ipynb" => ("python3", &FOUND[0]),
        "java" => ("javac", &FOUND[1]),
        "c" | "cpp" => ("g++", &FOUND[2]),
        "js" => ("node", &FOUND[3]),
        _ => panic!("no toolchain is known for {file_name}"),
    };
    let is_installed =
        || Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success());
    if *found.get_or_init(is_installed) {
        return true;
    }
    assert!(std::env::var_os("NQUEENS_REQUIRE_COMPILERS").is_none(), "{tool} is missing");
    report_skipped(&format!("there is no {tool} for {file_name}"));
    false
}

/// Says that the current test, or a part of it, is skipped.
pub fn report_skipped(reason: &str) {
    let thread = std::thread::current();
    // Not `eprintln!`, which the test runner hides.
    let _ =
        writeln!(std::io::stderr(), "skipped in {}: {reason}", thread.name().unwrap_or("a test"));
}
