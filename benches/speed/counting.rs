//! Benchmarks of counting and seeking. Each time is measured from the start of the process to its
//! exit.

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use crate::{baseline, median_and_worst, time};

pub fn run_nqueens(args: &str) -> String {
    let output =
        Command::new(env!("CARGO_BIN_EXE_nqueens")).args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{args}");
    String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
}

pub fn median_run_time(args: &str) -> Duration {
    median_and_worst(5, || time(|| run_nqueens(args))).0
}

/// Returns the median times of the textbook counter and of an `nqueens` command. Their runs
/// alternate, so that load on the machine affects both equally.
fn time_against_textbook(n: u32, args: &str) -> (Duration, Duration) {
    let mut ours = Vec::new();
    let (textbook, _) = median_and_worst(3, || {
        ours.extend([0; 3].map(|_| time(|| run_nqueens(args))));
        time(|| baseline::count_with_bitmasks(black_box((1 << n) - 1), 0, 0, 0))
    });
    ours.sort();
    (textbook, ours[ours.len() / 2])
}

pub fn run() {
    assert_eq!(run_nqueens("count 12"), baseline::count_with_bitmasks(0xfff, 0, 0, 0).to_string());
    for (n, args) in [(16, "count 16 --threads 1"), (15, "trace 15 --from 2706156575")] {
        let (textbook, ours) = time_against_textbook(n, args);
        println!(
            "`{args}`: {ours:.0?}, {:.0}× the textbook counter's speed ({textbook:.1?})",
            textbook.div_duration_f64(ours)
        );
    }
    let one = median_run_time("count 17 --threads 1");
    let two = median_run_time("count 17 --threads 2");
    println!(
        "count 17, two threads: {two:.2?}, {:.2}× one thread's speed ({one:.2?})",
        one.div_duration_f64(two)
    );
}

/// Compares each counting kernel that this processor supports with the portable kernel. The kernels
/// run in alternation.
pub fn compare_kernels() {
    let kernels = [
        ("portable", true),
        ("simd128", true),
        #[cfg(target_arch = "x86_64")]
        ("avx2", is_x86_feature_detected!("avx2")),
        #[cfg(target_arch = "x86_64")]
        ("avx512", is_x86_feature_detected!("avx512vbmi2")),
    ];
    let names: Vec<&str> = kernels
        .into_iter()
        .filter(|&(_, is_supported)| is_supported)
        .map(|(name, _)| name)
        .collect();
    let mut times = vec![Vec::new(); names.len()];
    for _ in 0..3 {
        for (name, times) in names.iter().zip(&mut times) {
            let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
            command.args(["count", "17", "--threads", "1"]).env("NQUEENS_KERNEL", name);
            times.push(time(|| assert_eq!(command.output().unwrap().stdout, b"95815104\n")));
            times.sort();
        }
    }
    for (name, time) in names.iter().zip(times.iter().map(|times| times[1])) {
        let ratio = times[0][1].div_duration_f64(time);
        println!("count 17, kernel {name}: {time:.2?}, {ratio:.2}× portable");
    }
}

/// Checks every row of the reference tables, including the rows that are too slow for the tests.
pub fn check_reference_tables() {
    let rows =
        |csv: &'static str| csv.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    for row in rows(include_str!("../../crates/engine/tests/data/totals.csv")) {
        let [n, solutions, unique, tests, placements, steps, profile] = row[..] else {
            panic!("{row:?}")
        };
        assert_eq!(
            [run_nqueens(&format!("count {n}")), run_nqueens(&format!("count {n} --unique"))],
            [solutions, unique]
        );
        let stats = run_nqueens(&format!("stats {n} --algorithm flags --format csv"));
        assert!(
            stats.contains(&format!(
                "\n{n},flags,{solutions},{tests},{placements},{steps},{profile},"
            )),
            "{stats}"
        );
        assert!(
            run_nqueens(&format!("trace {n} --from {steps} --format jsonl")).lines().count() == 1
        );
    }
    for row in rows(include_str!("../../crates/engine/tests/data/first-solutions.csv")) {
        let expected = format!(
            r#"{{"step":{},"event":"solution","pos":[{}]}}"#,
            row[1],
            row[4].replace(' ', ",")
        );
        assert_eq!(run_nqueens(&format!("solve {} --limit 1 --format jsonl", row[0])), expected);
    }
    println!("every row agrees");
}
