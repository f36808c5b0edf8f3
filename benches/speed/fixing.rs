//! Trying edits of a student's program, against building and running each afresh.

use std::process::Command;

use crate::pty::BINARY;
use crate::tracing::{programs, shell};
use crate::{sample, time};

const MINE: &str = include_str!("../../docs/examples/mine.py");
const SPARE_FUNCTIONS: usize = 1_000;

pub fn run() {
    long_file();
    edits_per_second();
}

/// The same bug in a short file, and after 5,000 lines of functions that nothing calls.
fn long_file() {
    let folder = tempfile::tempdir().unwrap();
    let spare =
        |k| format!("def spare{k}(a, b):\n    c = a + b * {k}\n    return [c, a - 1][b % 2]\n\n\n");
    let long = (0..SPARE_FUNCTIONS).map(spare).collect::<String>() + MINE;
    let [short, long] = [MINE, &long].map(|text| {
        std::fs::write(folder.path().join("a.py"), text).unwrap();
        let mut command = Command::new(BINARY);
        command.args(["run", "6", "a.py", "--fix"]).current_dir(&folder);
        let mut finds_fix =
            || assert!(String::from_utf8_lossy(&command.output().unwrap().stdout).contains("@@"));
        sample(5, || time(&mut finds_fix)).0
    });
    println!(
        "a fix after 5,000 unused lines: {long:.2?}, {:.1}× the short file ({short:.2?})",
        long.div_duration_f64(short)
    );
}

fn edits_per_second() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    for (name, text, read, plainly) in programs() {
        // No small edit mends this, so the search goes through all that it has time for.
        let text = text.replace("READ", &format!("{read}; total = n * n * 1009 + 77777 / n + 313"));
        std::fs::write(folder.join(name), text.replace("total++", "total += 7 * row + 40"))
            .unwrap();
        let afresh = shell(folder, &format!("echo 6 | ({plainly})"), 7);
        let (mut command, mut report) = (Command::new(BINARY), Vec::new());
        command.args(["run", "6", name, "--format", "json"]).current_dir(folder);
        let took = time(|| report = command.output().unwrap().stdout);
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        let said = report["unfixed"].as_str().expect("no fix is found").replace(',', "");
        let tried = said.split(' ').filter_map(|word| word.parse::<u32>().ok()).max().unwrap();
        let rate = f64::from(tried) / took.as_secs_f64();
        println!(
            "{name}: {tried} edits in {took:.1?}, {rate:.0} a second, {:.0}× afresh ({afresh:.0?} each)",
            rate * afresh.as_secs_f64()
        );
    }
}
