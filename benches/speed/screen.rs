//! The visualizer on a 160×48 pseudo-terminal. Memory and processor time are read from /proc.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::pty::{BINARY, Terminal, command};
use crate::{baseline, sample, time};

fn open(args: &str) -> Terminal {
    Terminal::spawn(command(BINARY, &args.split_whitespace().collect::<Vec<_>>()), 160, 48)
}

/// The time from start until `text` is on the screen.
fn until(args: &str, text: &str) -> Duration {
    let began = Instant::now();
    let mut terminal = open(args);
    terminal.expect(text);
    began.elapsed()
}

pub fn proc_file(terminal: &Terminal, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", terminal.child.process_id().unwrap()))
        .unwrap()
}

pub fn peak_megabytes(terminal: &Terminal) -> f64 {
    let status = proc_file(terminal, "status");
    status
        .split("VmHWM:")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1024.0
}

/// User and system time, in hundredths of a second.
fn ticks(terminal: &Terminal) -> u64 {
    proc_file(terminal, "stat")
        .split(' ')
        .skip(13)
        .take(2)
        .map(|field| field.parse::<u64>().unwrap())
        .sum()
}

pub fn step(terminal: &Terminal) -> u64 {
    let text = terminal.text();
    text.split("step ")
        .nth(1)
        .and_then(|rest| rest.split(' ').next()?.replace(',', "").parse().ok())
        .unwrap_or(0)
}

/// The time from a key to the frame that answers it, as help opens and closes.
pub fn key_delay(terminal: &mut Terminal) -> (Duration, Duration) {
    // Frames that piled up unread are no part of the delay.
    while terminal.read(Duration::ZERO) {}
    let mut open = false;
    sample(200, || {
        open = !open;
        time(|| {
            terminal
                .send("?")
                .wait_until("help", |terminal| terminal.text().contains(" Keys and marks ") == open)
                .bytes
                .len()
        })
    })
}

pub fn run() {
    let (version, _) = sample(15, || until("--version", "nqueens"));
    let (first, worst) = sample(15, || until("", "step 0"));
    println!(
        "first frame: {first:.1?} (worst {worst:.1?}), {:.1}× `--version`",
        first.div_duration_f64(version)
    );

    let mut terminal = open("32");
    terminal.expect("estimate");
    let (at_rest, before, written) =
        (peak_megabytes(&terminal), ticks(&terminal), terminal.bytes.len());
    terminal.read(Duration::from_secs(3));
    println!(
        "paused for 3 s: {} ticks of CPU, {} bytes",
        ticks(&terminal) - before,
        terminal.bytes.len() - written
    );
    let (paused, _) = key_delay(&mut terminal);

    let began = Instant::now();
    terminal.send(&"+".repeat(20)).send(" ");
    while step(&terminal) < 1_000_000_000 {
        terminal.expect("playing").read(Duration::from_secs(1));
    }
    let rate = step(&terminal) as f64 / began.elapsed().as_secs_f64();
    let mut steps = 0;
    let recursion = time(|| steps = baseline::flags(black_box(13), 0, &mut [[false; 64]; 3]));
    let plain = steps as f64 / recursion.as_secs_f64();
    println!(
        "max speed, N=32: {:.0} million steps/s, {:.2}× plain recursion",
        rate / 1e6,
        rate / plain
    );

    let (busy, worst) = key_delay(&mut terminal);
    println!(
        "a key at max speed: {busy:.1?} (worst {worst:.1?}), {:.1}× paused",
        busy.div_duration_f64(paused)
    );
    terminal.send(" ").expect("paused");
    let (back, worst) = sample(100, || {
        let from = step(&terminal);
        time(|| {
            terminal
                .send("h")
                .wait_until("a step back", |terminal| step(terminal) == from - 1)
                .bytes
                .len()
        })
    });
    println!(
        "a step back after a billion: {back:.1?} (worst {worst:.1?}), {:.1}× a paused key",
        back.div_duration_f64(paused)
    );
    let peak = peak_megabytes(&terminal);
    println!("peak memory after a billion: {peak:.1} MB, {:.1}× step 0", peak / at_rest);
}

/// Far steps of large boards, with the visualizer open.
pub fn far() {
    let (version, _) = sample(15, || until("--version", "nqueens"));
    for (args, text) in [
        ("30 --step 1000", "step 1,000"),
        ("30 --solution 1", "step 1,749,317,725"),
        ("16", "of 19,178,647,470"),
        ("12 --algorithm brute --step 28369410517176", "finished"),
        ("16 --algorithm rooks --step 653016824084688", "finished"),
    ] {
        let (opened, _) = sample(3, || until(args, text));
        println!(
            "`{args}` shows `{text}`: {opened:.1?}, {:.0}× `--version`",
            opened.div_duration_f64(version)
        );
    }
    let mut terminal = open("32");
    let at_rest = peak_megabytes(terminal.expect("paused"));
    let (paused, _) = key_delay(&mut terminal);
    let began = Instant::now();
    terminal.send("\x1b[F");
    while began.elapsed() < Duration::from_secs(20) {
        terminal.read(Duration::from_secs(1));
    }
    let (busy, worst) = key_delay(&mut terminal);
    let peak = peak_megabytes(&terminal);
    println!(
        "a key during End at N=32: {busy:.1?} (worst {worst:.1?}), {:.1}× paused",
        busy.div_duration_f64(paused)
    );
    println!("peak memory after 20 s of that: {peak:.1} MB, {:.1}× step 0", peak / at_rest);
}
