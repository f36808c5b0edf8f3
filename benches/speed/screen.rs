//! Measures the visualizer on a 160×48 pseudo-terminal. Memory use and processor time are read from
//! /proc.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::pty::{BINARY, Terminal, pty_command};
use crate::{baseline, median_and_worst, time};

fn open_terminal(args: &str) -> Terminal {
    Terminal::spawn(pty_command(BINARY, &args.split_whitespace().collect::<Vec<_>>()), 160, 48)
}

/// Returns the time from starting the program until `text` appears on the screen.
fn time_until_shown(args: &str, text: &str) -> Duration {
    let start_time = Instant::now();
    let mut terminal = open_terminal(args);
    terminal.expect(text);
    start_time.elapsed()
}

pub fn read_proc_file(terminal: &Terminal, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", terminal.child.process_id().unwrap()))
        .unwrap()
}

pub fn peak_megabytes(terminal: &Terminal) -> f64 {
    let status = read_proc_file(terminal, "status");
    let after_label = status.split("VmHWM:").nth(1).unwrap();
    let kilobytes: f64 = after_label.split_whitespace().next().unwrap().parse().unwrap();
    kilobytes / 1024.0
}

/// Returns the program's user and system processor time, in hundredths of a second.
fn cpu_ticks(terminal: &Terminal) -> u64 {
    const USER_TIME_FIELD: usize = 13;
    read_proc_file(terminal, "stat")
        .split(' ')
        .skip(USER_TIME_FIELD)
        .take(2)
        .map(|field| field.parse::<u64>().unwrap())
        .sum()
}

pub fn current_step(terminal: &Terminal) -> u64 {
    let text = terminal.text();
    text.split("step ")
        .nth(1)
        .and_then(|rest| rest.split(' ').next()?.replace(',', "").parse().ok())
        .unwrap_or(0)
}

/// Returns the median and the worst time from a key press to the resulting frame, measured by
/// opening and closing the help.
pub fn measure_key_delay(terminal: &mut Terminal) -> (Duration, Duration) {
    // Read any pending frames first, so that they do not count toward the delay.
    while terminal.read(Duration::ZERO) {}
    let mut is_help_open = false;
    median_and_worst(200, || {
        is_help_open = !is_help_open;
        time(|| {
            terminal
                .send("?")
                .wait_until("help", |terminal| {
                    terminal.text().contains(" Keys and symbols ") == is_help_open
                })
                .bytes
                .len()
        })
    })
}

pub fn run() {
    let (version, _) = median_and_worst(15, || time_until_shown("--version", "nqueens"));
    let (first, worst) = median_and_worst(15, || time_until_shown("", "step 0"));
    println!(
        "first frame: {first:.1?} (worst {worst:.1?}), {:.1}× `--version`",
        first.div_duration_f64(version)
    );

    let mut terminal = open_terminal("32");
    terminal.expect("estimate");
    let without_highlights = peak_megabytes(&terminal);
    let before = cpu_ticks(&terminal);
    let written = terminal.bytes.len();
    terminal.read(Duration::from_secs(3));
    println!(
        "paused for 3 s: {} ticks of CPU, {} bytes",
        cpu_ticks(&terminal) - before,
        terminal.bytes.len() - written
    );
    let (paused, _) = measure_key_delay(&mut terminal);

    let start_time = Instant::now();
    terminal.send(&"+".repeat(20)).send(" ");
    while current_step(&terminal) < 1_000_000_000 {
        terminal.expect("playing").read(Duration::from_secs(1));
    }
    let rate = current_step(&terminal) as f64 / start_time.elapsed().as_secs_f64();
    let mut steps = 0;
    let recursion =
        time(|| steps = baseline::count_steps_with_flags(black_box(13), 0, &mut [[false; 64]; 3]));
    let plain = steps as f64 / recursion.as_secs_f64();
    println!(
        "max speed, N=32: {:.0} million steps/s, {:.2}× plain recursion",
        rate / 1e6,
        rate / plain
    );

    let (busy, worst) = measure_key_delay(&mut terminal);
    println!(
        "a key at max speed: {busy:.1?} (worst {worst:.1?}), {:.1}× paused",
        busy.div_duration_f64(paused)
    );
    terminal.send(" ").expect("paused");
    let (back, worst) = median_and_worst(100, || {
        let from = current_step(&terminal);
        time(|| {
            terminal
                .send("h")
                .wait_until("a step back", |terminal| current_step(terminal) == from - 1)
                .bytes
                .len()
        })
    });
    println!(
        "a step back after a billion: {back:.1?} (worst {worst:.1?}), {:.1}× a paused key",
        back.div_duration_f64(paused)
    );
    let peak = peak_megabytes(&terminal);
    println!("peak memory after a billion: {peak:.1} MB, {:.1}× step 0", peak / without_highlights);
}

/// Measures seeking to very late steps of large boards while the visualizer is open.
pub fn measure_long_seeks() {
    let (version, _) = median_and_worst(15, || time_until_shown("--version", "nqueens"));
    for (args, text) in [
        ("30 --step 1000", "step 1,000"),
        ("30 --solution 1", "step 1,749,317,725"),
        ("16", "of 19,178,647,470"),
        ("12 --algorithm brute --step 28369410517176", "finished"),
        ("16 --algorithm rooks --step 653016824084688", "finished"),
    ] {
        let (opened, _) = median_and_worst(3, || time_until_shown(args, text));
        println!(
            "`{args}` shows `{text}`: {opened:.1?}, {:.0}× `--version`",
            opened.div_duration_f64(version)
        );
    }
    let mut terminal = open_terminal("32");
    let without_highlights = peak_megabytes(terminal.expect("paused"));
    let (paused, _) = measure_key_delay(&mut terminal);
    let start_time = Instant::now();
    terminal.send("\x1b[F");
    while start_time.elapsed() < Duration::from_secs(20) {
        terminal.read(Duration::from_secs(1));
    }
    let (busy, worst) = measure_key_delay(&mut terminal);
    let peak = peak_megabytes(&terminal);
    println!(
        "a key during End at N=32: {busy:.1?} (worst {worst:.1?}), {:.1}× paused",
        busy.div_duration_f64(paused)
    );
    println!(
        "peak memory after 20 s of that: {peak:.1} MB, {:.1}× step 0",
        peak / without_highlights
    );
}
