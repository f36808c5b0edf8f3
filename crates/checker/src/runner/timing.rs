//! How a right program's time grows with N, and how long a large board would take.

use std::time::Duration;

use super::build::Build;
use super::plan::BuildFor;
use super::running::run;
use crate::analysis::program::{Ending, Language};
use nqueens_engine::{Algorithm, Estimate, Search};
use nqueens_text::Message;

/// The largest board that the usual online judges ask for.
pub const TARGET: usize = 14;
/// On this board a program does nothing but start.
const SMALLEST: usize = 4;
/// Each N takes about six times the last, so one that takes this long is the last to be tried.
const LONG_ENOUGH: Duration = Duration::from_millis(250);
const PROBES: usize = 2_000;

pub struct Timing {
    /// From the smallest N up.
    pub times: Vec<(usize, Duration)>,
}

impl Timing {
    /// Stops early at a run that fails, as one does whose arrays are too small.
    pub fn measure(build: &Build, time_limit: Duration) -> Result<Timing, Message> {
        let is_native = build.plan.source.language.is_some_and(Language::is_native);
        let optimized = is_native.then(|| build.again(BuildFor::Timing).ok()).flatten();
        let build = optimized.as_ref().unwrap_or(build);
        let mut times: Vec<(usize, Duration)> = Vec::new();
        for n in SMALLEST..=TARGET {
            let ran = run(build, n, time_limit)?;
            if ran.ending != Ending::ByItself || ran.crash.is_some() {
                break;
            }
            let time = ran.time;
            times.push((n, time));
            if time > times[0].1 + LONG_ENOUGH {
                break;
            }
        }
        Ok(Timing { times })
    }

    /// The seconds at [`TARGET`], if the longest run is long enough to go by. A program that is
    /// `like` one of ours does work in proportion to that one's nodes and a `power` of N.
    pub fn estimate(&self, like: Algorithm, power: i32) -> Option<f64> {
        let (&(_, start), &(n, time)) = (self.times.first()?, self.times.last()?);
        let searching = time.checked_sub(start).filter(|&time| time > LONG_ENOUGH)?;
        let work = |n: usize| {
            Some(Estimate::of(&Search::new(n, like), PROBES)?.nodes.mean * (n as f64).powi(power))
        };
        Some(start.as_secs_f64() + searching.as_secs_f64() * work(TARGET)? / work(n)?)
    }
}
