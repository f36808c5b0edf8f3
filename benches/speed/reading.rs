//! Measures how fast `check` and `replay` read a program's output, compared with a minimal parser
//! of the same text.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use crate::counting::{median_run_time, run_nqueens};
use crate::{median_and_worst, time};

/// Times the minimum work that any checker must do, which is to parse each line and look for
/// duplicates.
fn time_minimal_parser(path: &Path) -> Duration {
    let numbers =
        |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<u8>>();
    median_and_worst(3, || {
        time(|| std::fs::read_to_string(path).unwrap().lines().map(numbers).collect::<HashSet<_>>())
    })
    .0
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("printed.txt");
    let solutions = run_nqueens("solve 14");
    let lines: Vec<_> = solutions.lines().collect();
    for count in [lines.len() / 4, lines.len() / 2, lines.len()] {
        std::fs::write(&path, lines[..count].join("\n")).unwrap();
        let ours = median_run_time(&format!("check 14 --expect any {}", path.display()));
        println!(
            "check, {count} solutions of N=14: {ours:.0?}, {:.1}× a plain reader's time",
            ours.div_duration_f64(time_minimal_parser(&path))
        );
    }

    let step = |line: &str| {
        let event: serde_json::Value = serde_json::from_str(line).unwrap();
        let verb = event["event"].as_str().filter(|verb| verb.ends_with("place"))?;
        Some(format!("{verb} {} {}\n", event["row"], event["col"]))
    };
    std::fs::write(
        &path,
        run_nqueens("trace 10 --format jsonl").lines().filter_map(step).collect::<String>(),
    )
    .unwrap();
    let ours = median_run_time(&format!("replay 10 --report {}", path.display()));
    println!(
        "replay, 71,076 lines of N=10: {ours:.0?}, {:.1}× a plain reader's time",
        ours.div_duration_f64(time_minimal_parser(&path))
    );
}
