//! Measures how fast the fix search tries edits of a student's program, compared with building and
//! running each edit from scratch.

use std::process::Command;

use crate::pty::BINARY;
use crate::tracing::{compiled_programs, time_shell_script};
use crate::{median_and_worst, time};

const BUGGY_EXAMPLE: &str = include_str!("../../docs/examples/mine.py");
const UNUSED_FUNCTIONS: usize = 1_000;

pub fn run() {
    measure_long_file();
    measure_edits_per_second();
}

/// Compares the time to fix a bug in a short file with the time to fix the same bug after 5,000
/// lines of unused functions.
fn measure_long_file() {
    let folder = tempfile::tempdir().unwrap();
    let unused_function =
        |k| format!("def spare{k}(a, b):\n    c = a + b * {k}\n    return [c, a - 1][b % 2]\n\n\n");
    let long = (0..UNUSED_FUNCTIONS).map(unused_function).collect::<String>() + BUGGY_EXAMPLE;
    let [short, long] = [BUGGY_EXAMPLE, &long].map(|text| {
        std::fs::write(folder.path().join("a.py"), text).unwrap();
        let mut command = Command::new(BINARY);
        command.args(["run", "6", "a.py", "--fix"]).current_dir(&folder);
        let mut finds_fix =
            || assert!(String::from_utf8_lossy(&command.output().unwrap().stdout).contains("@@"));
        median_and_worst(5, || time(&mut finds_fix)).0
    });
    println!(
        "a fix after 5,000 unused lines: {long:.2?}, {:.1}× the short file ({short:.2?})",
        long.div_duration_f64(short)
    );
}

fn measure_edits_per_second() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    for (name, text, read, build_and_run) in compiled_programs() {
        // No small edit fixes this program, so the fix search tries as many edits as its time limit
        // allows.
        let text = text.replace("READ", &format!("{read}; total = n * n * 1009 + 77777 / n + 313"));
        std::fs::write(folder.join(name), text.replace("total++", "total += 7 * row + 40"))
            .unwrap();
        let from_scratch = time_shell_script(folder, &format!("echo 6 | ({build_and_run})"), 7);
        let mut command = Command::new(BINARY);
        let mut report = Vec::new();
        command.args(["run", "6", name, "--format", "json"]).current_dir(folder);
        let took = time(|| report = command.output().unwrap().stdout);
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        let message = report["unfixed"].as_str().expect("no fix is found").replace(',', "");
        let tried = message.split(' ').filter_map(|word| word.parse::<u32>().ok()).max().unwrap();
        let rate = f64::from(tried) / took.as_secs_f64();
        println!(
            "{name}: {tried} edits in {took:.1?}, {rate:.0} a second, {:.0}× afresh ({from_scratch:.0?} each)",
            rate * from_scratch.as_secs_f64()
        );
    }
}
