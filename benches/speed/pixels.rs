//! Measures sixel graphics on a 120×30 pseudo-terminal. The baselines are text cells, the stock
//! ratatui-image encoder, and another build if `NQUEENS_BASELINE` gives its path.

use std::time::{Duration, Instant};

use crate::pty::{BINARY, SIXEL, Terminal, pty_command};
use crate::screen::{current_step, measure_key_delay, peak_megabytes, read_proc_file};
use crate::time;

const STEPS: u32 = 200;

fn open_terminal(binary: &str, args: &str) -> Terminal {
    let args: Vec<_> = args.split_whitespace().collect();
    let mut terminal = Terminal::spawn(pty_command(binary, &args), 120, 30);
    terminal.replies = SIXEL;
    terminal
}

pub fn run() {
    measure_first_frame();
    let cells = measure_step_cost("none");
    let sixels = measure_step_cost("auto");
    println!("a step in cells: {cells:.1?}\na step in sixels: {sixels:.1?}");
    match measure_stock_encoder() {
        Some((time, bytes)) => println!(
            "stock ratatui-image encodes the board in {time:.1?}, as {bytes:.0} bytes; \
             a whole step in sixels is {:.2}× that time and {:.2}× those bytes",
            sixels.processor.div_duration_f64(time),
            sixels.bytes / bytes
        ),
        None => println!("for its baseline, add `--features stock-sixels`"),
    }
    // A fast machine finishes a smaller board before the measurement ends.
    for n in [16, 32] {
        measure_max_speed(n);
    }
}

/// The mean cost of drawing one step, measured over the first steps of the search for N=8.
#[derive(Debug)]
struct StepCost {
    /// This is the processor time that the program uses between reading the key and writing the
    /// frame.
    processor: Duration,
    /// This is the elapsed time of a step, including the time that the terminal takes to read the
    /// frame.
    #[expect(dead_code, reason = "it is only printed")]
    delay: Duration,
    bytes: f64,
}

fn measure_step_cost(graphics: &str) -> StepCost {
    let processor_time = |terminal: &Terminal| {
        let figures = read_proc_file(terminal, "schedstat");
        Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
    };
    let mut terminal = open_terminal(BINARY, &format!("--graphics {graphics}"));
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

/// Measures the time to the first frame. The two builds run in alternation, so that load on the
/// machine affects both equally.
fn measure_first_frame() {
    let baseline = std::env::var("NQUEENS_BASELINE").ok();
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..41 {
        for (binary, times) in [BINARY].into_iter().chain(baseline.as_deref()).zip(&mut times) {
            let start_time = Instant::now();
            let mut terminal = open_terminal(binary, "");
            terminal.expect("step 0");
            times.push(start_time.elapsed());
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

/// Compares playback at maximum speed with text cells and with pixels. The two modes run in
/// alternation.
fn measure_max_speed(n: usize) {
    let mut steps = [0; 2];
    let mut memory = 0.0f64;
    let mut delay = Duration::ZERO;
    for _ in 0..3 {
        for (graphics, steps) in ["none", "auto"].into_iter().zip(&mut steps) {
            let mut terminal =
                open_terminal(BINARY, &format!("{n} --speed max --graphics {graphics}"));
            terminal.expect("step 0");
            while terminal.read(Duration::from_millis(300)) {}
            let start_time = Instant::now();
            terminal.send(" ");
            while start_time.elapsed() < Duration::from_millis(1_500) {
                terminal.read(Duration::from_millis(10));
            }
            *steps += current_step(terminal.send(" ").expect("paused"));
            memory = memory.max(peak_megabytes(&terminal));
            if n == 32 && graphics == "auto" {
                delay = measure_key_delay(terminal.send(" ")).0;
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
fn measure_stock_encoder() -> Option<(Duration, f64)> {
    None
}

/// Returns the mean time and output size when ratatui-image encodes the whole board, for a sample
/// of the steps that the sixel benchmark draws.
#[cfg(feature = "stock-sixels")]
fn measure_stock_encoder() -> Option<(Duration, f64)> {
    use image::imageops::FilterType;
    use ratatui_image::protocol::sixel::Sixel;

    const SAMPLES: u32 = 20;
    let folder = tempfile::tempdir().ok()?;
    let mut total = Duration::ZERO;
    let mut bytes = 0;
    for step in (1..=SAMPLES).map(|sample| sample * STEPS / SAMPLES) {
        let file = folder.path().join(format!("{step}.png"));
        let args = format!("export 8 --step {step} --size 120x30 -o");
        std::process::Command::new(BINARY).args(args.split(' ')).arg(&file).status().ok()?;
        // Crop the picture to the board. The exported picture has twice the resolution of the
        // terminal in each direction.
        let board = image::open(file).ok()?.crop_imm(3 * 20, 2 * 40, 48 * 20, 24 * 40);
        let board = board.resize_exact(48 * 10, 24 * 20, FilterType::Triangle);
        total += time(|| bytes += Sixel::new(board, (48, 24).into(), false).unwrap().data.len());
    }
    Some((total / SAMPLES, bytes as f64 / f64::from(SAMPLES)))
}
