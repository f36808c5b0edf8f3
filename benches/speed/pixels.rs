//! Sixels on a 120×30 pseudo-terminal, against cells, against stock ratatui-image, and against
//! another build if `NQUEENS_BASELINE` names one.

use std::time::{Duration, Instant};

use crate::pty::{BINARY, SIXEL, Terminal, command};
use crate::screen::{key_delay, peak_megabytes, proc_file, step};
use crate::time;

const STEPS: u32 = 200;

fn open(binary: &str, args: &str) -> Terminal {
    let args: Vec<_> = args.split_whitespace().collect();
    let mut terminal = Terminal::spawn(command(binary, &args), 120, 30);
    terminal.answers = SIXEL;
    terminal
}

pub fn run() {
    first_frame();
    let (cells, sixels) = (stepping("none"), stepping("auto"));
    println!("a step in cells: {cells:.1?}\na step in sixels: {sixels:.1?}");
    match stock() {
        Some((time, bytes)) => println!(
            "stock ratatui-image encodes the board in {time:.1?}, as {bytes:.0} bytes; \
             a whole step in sixels is {:.2}× that time and {:.2}× those bytes",
            sixels.processor.div_duration_f64(time),
            sixels.bytes / bytes
        ),
        None => println!("for its baseline, add `--features stock-sixels`"),
    }
    for n in [14, 32] {
        max_speed(n);
    }
}

/// The mean cost of the first steps of N=8.
#[derive(Debug)]
struct StepCost {
    /// What the program spends, from reading the key to writing the frame.
    processor: Duration,
    /// With the time that the terminal takes to read the frame.
    #[expect(dead_code, reason = "it is only printed")]
    delay: Duration,
    bytes: f64,
}

fn stepping(graphics: &str) -> StepCost {
    let processor_time = |terminal: &Terminal| {
        let figures = proc_file(terminal, "schedstat");
        Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
    };
    let mut terminal = open(BINARY, &format!("--graphics {graphics}"));
    terminal.expect("step 0");
    while terminal.read(Duration::from_millis(200)) {}
    terminal.bytes.clear();
    let before = processor_time(&terminal);
    let total = time(|| {
        for number in 1..=STEPS {
            terminal.send("l").expect(&format!("step {number} of"));
        }
    });
    StepCost {
        processor: (processor_time(&terminal) - before) / STEPS,
        delay: total / STEPS,
        bytes: terminal.bytes.len() as f64 / f64::from(STEPS),
    }
}

/// The two builds take turns, so that a busy moment slows both.
fn first_frame() {
    let baseline = std::env::var("NQUEENS_BASELINE").ok();
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..41 {
        for (binary, times) in [BINARY].into_iter().chain(baseline.as_deref()).zip(&mut times) {
            let began = Instant::now();
            let mut terminal = open(binary, "");
            terminal.expect("step 0");
            times.push(began.elapsed());
            times.sort();
        }
    }
    let [own, other] = times.map(|times| times.get(times.len() / 2).copied());
    print!("first frame: {:.1?}", own.unwrap());
    match own.zip(other) {
        Some((own, other)) => println!(", {:.2}× the other build", own.div_duration_f64(other)),
        None => println!(),
    }
}

/// Cells and pixels take turns here too.
fn max_speed(n: usize) {
    let (mut steps, mut memory, mut delay) = ([0; 2], 0.0f64, Duration::ZERO);
    for _ in 0..3 {
        for (graphics, steps) in ["none", "auto"].into_iter().zip(&mut steps) {
            let mut terminal = open(BINARY, &format!("{n} --speed max --graphics {graphics}"));
            terminal.expect("step 0");
            while terminal.read(Duration::from_millis(300)) {}
            let began = Instant::now();
            terminal.send(" ");
            while began.elapsed() < Duration::from_millis(1_500) {
                terminal.read(Duration::from_millis(10));
            }
            *steps += step(terminal.send(" ").expect("paused"));
            memory = memory.max(peak_megabytes(&terminal));
            if n == 32 && graphics == "auto" {
                delay = key_delay(terminal.send(" ")).0;
            }
        }
    }
    print!(
        "max speed, N={n}: {:.2}× cells, peak memory {memory:.1} MB",
        steps[1] as f64 / steps[0] as f64
    );
    if delay.is_zero() { println!() } else { println!(", a key {delay:.1?}") }
}

#[cfg(not(feature = "stock-sixels"))]
fn stock() -> Option<(Duration, f64)> {
    None
}

/// The time and the bytes for the whole board, at a sample of the same steps.
#[cfg(feature = "stock-sixels")]
fn stock() -> Option<(Duration, f64)> {
    use image::imageops::FilterType;
    use ratatui_image::protocol::sixel::Sixel;

    const SAMPLES: u32 = 20;
    let (folder, mut total, mut bytes) = (tempfile::tempdir().ok()?, Duration::ZERO, 0);
    for step in (1..=SAMPLES).map(|sample| sample * STEPS / SAMPLES) {
        let file = folder.path().join(format!("{step}.png"));
        let args = format!("export 8 --step {step} --size 120x30 -o");
        std::process::Command::new(BINARY).args(args.split(' ')).arg(&file).status().ok()?;
        // The board's cells, in a picture that has twice the pixels each way.
        let board = image::open(file).ok()?.crop_imm(3 * 20, 2 * 40, 48 * 20, 24 * 40);
        let board = board.resize_exact(48 * 10, 24 * 20, FilterType::Triangle);
        total += time(|| bytes += Sixel::new(board, (48, 24).into(), false).unwrap().data.len());
    }
    Some((total / SAMPLES, bytes as f64 / f64::from(SAMPLES)))
}
