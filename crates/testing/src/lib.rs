//! What the tests of every crate share.
//!
//! By default, a test with many cases tries only a sample of them, and a test of many programs
//! tries one program in each language. With `NQUEENS_ALL_TESTS` set, every case is tried.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Command;
use std::sync::OnceLock;

use proptest::test_runner::{Config, RngSeed};

/// Unless `NQUEENS_ALL_TESTS` is set, a property test's number of cases is divided by this.
const PROPERTY_TEST_DIVISOR: u32 = 8;

pub fn should_run_all_cases() -> bool {
    std::env::var_os("NQUEENS_ALL_TESTS").is_some()
}

/// Returns the first case and every `step`-th case after it, or all the cases if
/// `NQUEENS_ALL_TESTS` is set.
pub fn sample_cases<T>(cases: impl IntoIterator<Item = T>, step: usize) -> impl Iterator<Item = T> {
    cases.into_iter().step_by(if should_run_all_cases() { 1 } else { step })
}

/// Returns the first program in each language, or all the programs if `NQUEENS_ALL_TESTS` is set.
/// Programs whose compiler or interpreter is not installed are left out.
pub fn sample_runnable_programs<T>(
    programs: impl IntoIterator<Item = T>,
    file_name: impl Fn(&T) -> &str,
) -> Vec<T> {
    let mut languages = BTreeSet::new();
    let mut chosen = Vec::new();
    for program in programs {
        let name = file_name(&program);
        let is_first = languages.insert(file_extension(name).to_owned());
        if (is_first || should_run_all_cases()) && has_toolchain_for(name) {
            chosen.push(program);
        }
    }
    chosen
}

/// Configures a property test to try the same cases in every run.
pub fn seeded_proptest_config(all_cases: u32) -> Config {
    let cases =
        if should_run_all_cases() { all_cases } else { all_cases.div_ceil(PROPERTY_TEST_DIVISOR) };
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

/// Whether a program with this file name can be built and run here. If not, the test that asks is
/// reported as skipped. With `NQUEENS_REQUIRE_COMPILERS` set, as in CI, it fails instead.
pub fn has_toolchain_for(file_name: &str) -> bool {
    static FOUND: [OnceLock<bool>; 4] = [const { OnceLock::new() }; 4];
    let (tool, found) = match file_extension(file_name) {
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

fn file_extension(file_name: &str) -> &str {
    file_name.rsplit('.').next().unwrap_or_default()
}

/// Says that the current test, or a part of it, is skipped.
pub fn report_skipped(reason: &str) {
    let thread = std::thread::current();
    // Not `eprintln!`, which the test runner hides.
    let _ =
        writeln!(std::io::stderr(), "skipped in {}: {reason}", thread.name().unwrap_or("a test"));
}
