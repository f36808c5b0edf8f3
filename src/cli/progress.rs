//! Shows a progress line for work that takes more than a second, if standard error is a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use nqueens_engine::count::ProgressMeter;
use nqueens_engine::{Run, SeekGoal, SeekOutcome, Seeker};
use nqueens_text::amounts::format_duration;
use nqueens_text::{Lang, Message, display_width, msg};

const INITIAL_DELAY: Duration = Duration::from_secs(1);
const REFRESH_INTERVAL: Duration = Duration::from_millis(200);

pub struct ProgressIndicator {
    lang: Lang,
    started: Instant,
    /// The elapsed time at which to redraw the line, or `None` if standard error is not a terminal.
    next_redraw: Option<Duration>,
    /// The width of the progress line that is currently displayed, in columns.
    line_width: usize,
}

impl ProgressIndicator {
    pub fn new(lang: Lang) -> ProgressIndicator {
        ProgressIndicator {
            lang,
            started: Instant::now(),
            next_redraw: if io::stderr().is_terminal() { Some(INITIAL_DELAY) } else { None },
            line_width: 0,
        }
    }

    /// Shows the current task, and the time remaining if the completed `fraction` is known.
    pub fn show(&mut self, label: impl FnOnce() -> Message, fraction: Option<f64>) {
        let elapsed = self.started.elapsed();
        if self.next_redraw.is_none_or(|next_redraw| elapsed < next_redraw) {
            return;
        }
        self.next_redraw = Some(elapsed + REFRESH_INTERVAL);
        let line = match fraction.filter(|&done| done > 0.0) {
            Some(done) => {
                let left = format_duration(elapsed.as_secs_f64() * (1.0 - done).max(0.0) / done);
                msg!("progress.known", what = label(), percent = (done * 100.0) as u64, left = left)
            }
            None => {
                msg!(
                    "progress.unknown",
                    what = label(),
                    elapsed = format_duration(elapsed.as_secs_f64())
                )
            }
        };
        self.overwrite_line(&line.text(self.lang));
    }

    /// Erases the progress line, so that a result can be printed in its place.
    pub fn clear(&mut self) {
        if self.line_width > 0 {
            self.overwrite_line("");
            self.next_redraw = Some(self.started.elapsed() + INITIAL_DELAY);
        }
    }

    /// Overwrites the progress line with spaces and carriage returns, which even dumb terminals
    /// support.
    fn overwrite_line(&mut self, line: &str) {
        let padding = " ".repeat(self.line_width.saturating_sub(display_width(line)));
        let _ = io::stderr().write_all(format!("\r{line}{padding}\r").as_bytes());
        self.line_width = display_width(line);
    }

    /// Runs `work` on a worker thread while the calling thread shows its progress.
    pub fn run_with_progress<T: Send>(
        &mut self,
        label: &Message,
        work: impl FnOnce(&ProgressMeter) -> T + Send,
    ) -> T {
        let meter = ProgressMeter::default();
        let (sender, receiver) = mpsc::channel::<()>();

        std::thread::scope(|scope| {
            let worker = scope.spawn(|| {
                // The sender is dropped when the work ends, which wakes the receiver.
                let _sender = sender;
                work(&meter)
            });
            while receiver.recv_timeout(REFRESH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                self.show(|| label.clone(), Some(meter.fraction()));
            }
            self.clear();
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// Moves `run` to `goal` while showing progress. Buffered output is flushed during the wait.
    pub fn seek_with_progress(
        &mut self,
        seeker: &mut Seeker,
        run: &mut Run,
        goal: SeekGoal,
        out: &mut dyn Write,
    ) -> io::Result<SeekOutcome> {
        loop {
            if let Some(outcome) = seeker.seek_one_slice(run, goal) {
                self.clear();
                return Ok(outcome);
            }
            out.flush()?;
            let fraction = match goal {
                SeekGoal::Step(step) if goal != SeekGoal::END => {
                    Some(run.steps() as f64 / step as f64)
                }
                _ => None,
            };
            self.show(|| msg!("progress.step", step = run.steps()), fraction);
        }
    }
}

impl Drop for ProgressIndicator {
    fn drop(&mut self) {
        self.clear();
    }
}
