//! A line on standard error for work that lasts over a second, if that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use nqueens_engine::count::ProgressMeter;
use nqueens_engine::{Goal, Run, SeekOutcome, Seeker};
use nqueens_text::amounts::format_duration;
use nqueens_text::{Lang, Message, display_width, msg};

const FIRST_SHOWN: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);

pub struct Progress {
    lang: Lang,
    started: Instant,
    /// When to write next; `None` where nobody is watching.
    next: Option<Duration>,
    /// The width of what is on the line now.
    shown: usize,
}

impl Progress {
    pub fn new(lang: Lang) -> Progress {
        Progress {
            lang,
            started: Instant::now(),
            next: io::stderr().is_terminal().then_some(FIRST_SHOWN),
            shown: 0,
        }
    }

    /// Says what is being done, and how long is left if the `fraction` done is known.
    pub fn show(&mut self, what: impl FnOnce() -> Message, fraction: Option<f64>) {
        let elapsed = self.started.elapsed();
        if self.next.is_none_or(|next| elapsed < next) {
            return;
        }
        self.next = Some(elapsed + REFRESH);
        let line = match fraction.filter(|&done| done > 0.0) {
            Some(done) => {
                let left = format_duration(elapsed.as_secs_f64() * (1.0 - done).max(0.0) / done);
                msg!("progress.known", what = what(), percent = (done * 100.0) as u64, left = left)
            }
            None => {
                msg!(
                    "progress.unknown",
                    what = what(),
                    elapsed = format_duration(elapsed.as_secs_f64())
                )
            }
        };
        self.write(&line.text(self.lang));
    }

    /// Takes the line away, so that a result can be printed in its place.
    pub fn clear(&mut self) {
        if self.shown > 0 {
            self.write("");
            self.next = Some(self.started.elapsed() + FIRST_SHOWN);
        }
    }

    /// Spaces and a carriage return work on every terminal, dumb ones too.
    fn write(&mut self, line: &str) {
        let blank = " ".repeat(self.shown.saturating_sub(display_width(line)));
        let _ = io::stderr().write_all(format!("\r{line}{blank}\r").as_bytes());
        self.shown = display_width(line);
    }

    /// Does `work` on other threads, and shows how it goes from this one.
    pub fn watch<T: Send>(
        &mut self,
        what: &Message,
        work: impl FnOnce(&ProgressMeter) -> T + Send,
    ) -> T {
        let meter = ProgressMeter::default();
        let (running, ended) = mpsc::channel::<()>();

        std::thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let _running = running;
                work(&meter)
            });
            while ended.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                self.show(|| what.clone(), Some(meter.fraction()));
            }
            self.clear();
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// Moves `run` to `goal`. What is in `out` is sent on while the wait lasts.
    pub fn seek(
        &mut self,
        seeker: &mut Seeker,
        run: &mut Run,
        goal: Goal,
        out: &mut dyn Write,
    ) -> io::Result<SeekOutcome> {
        loop {
            if let Some(outcome) = seeker.work(run, goal) {
                self.clear();
                return Ok(outcome);
            }
            out.flush()?;
            let fraction = match goal {
                Goal::Step(step) if goal != Goal::END => Some(run.steps() as f64 / step as f64),
                _ => None,
            };
            self.show(|| msg!("progress.step", step = run.steps()), fraction);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
