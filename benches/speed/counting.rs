//! Counting and seeking, timed from the start of the process to its end.

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use crate::{baseline, sample, time};

pub fn nqueens(args: &str) -> String {
    let output =
        Command::new(env!("CARGO_BIN_EXE_nqueens")).args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{args}");
    String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
}

pub fn median(args: &str) -> Duration {
    sample(5, || time(|| nqueens(args))).0
}

/// The median times of the textbook counter and of a command. They take turns, so that a busy
/// spell on the machine falls on both.
fn against_textbook(n: u32, args: &str) -> (Duration, Duration) {
    let mut ours = Vec::new();
    let (plain, _) = sample(3, || {
        ours.extend([0; 3].map(|_| time(|| nqueens(args))));
        time(|| baseline::bitmask(black_box((1 << n) - 1), 0, 0, 0))
    });
    ours.sort();
    (plain, ours[ours.len() / 2])
}

pub fn run() {
    assert_eq!(nqueens("count 12"), baseline::bitmask(0xfff, 0, 0, 0).to_string());
    for (n, args) in [(16, "count 16 --threads 1"), (15, "trace 15 --from 2706156575")] {
        let (plain, ours) = against_textbook(n, args);
        println!(
            "`{args}`: {ours:.0?}, {:.0}× the textbook counter's speed ({plain:.1?})",
            plain.div_duration_f64(ours)
        );
    }
    let (one, two) = (median("count 17 --threads 1"), median("count 17 --threads 2"));
    println!(
        "count 17, two threads: {two:.2?}, {:.2}× one thread's speed ({one:.2?})",
        one.div_duration_f64(two)
    );
}

/// Each kernel that this processor has, against the portable one. They take turns.
pub fn kernels() {
    let kernels = [
        ("portable", true),
        ("simd128", true),
        #[cfg(target_arch = "x86_64")]
        ("avx2", is_x86_feature_detected!("avx2")),
        #[cfg(target_arch = "x86_64")]
        ("avx512", is_x86_feature_detected!("avx512vbmi2")),
    ];
    let names: Vec<&str> =
        kernels.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).collect();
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

/// Every row of the reference tables, with those that are too slow for the tests.
pub fn tables() {
    let rows =
        |csv: &'static str| csv.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    for row in rows(include_str!("../../crates/engine/tests/data/totals.csv")) {
        let [n, solutions, unique, tests, placements, steps, profile] = row[..] else {
            panic!("{row:?}")
        };
        assert_eq!(
            [nqueens(&format!("count {n}")), nqueens(&format!("count {n} --unique"))],
            [solutions, unique]
        );
        let stats = nqueens(&format!("stats {n} --algorithm flags --format csv"));
        assert!(
            stats.contains(&format!(
                "\n{n},flags,{solutions},{tests},{placements},{steps},{profile},"
            )),
            "{stats}"
        );
        assert!(nqueens(&format!("trace {n} --from {steps} --format jsonl")).lines().count() == 1);
    }
    for row in rows(include_str!("../../crates/engine/tests/data/first-solutions.csv")) {
        let expected = format!(
            r#"{{"step":{},"event":"solution","pos":[{}]}}"#,
            row[1],
            row[4].replace(' ', ",")
        );
        assert_eq!(nqueens(&format!("solve {} --limit 1 --format jsonl", row[0])), expected);
    }
    println!("every row agrees");
}
