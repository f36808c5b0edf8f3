//! Measures how a correct program's running time grows with N, and estimates the time for a large
//! board.

use std::time::Duration;

use super::build::BuiltProgram;
use super::plan::BuildPurpose;
use super::running::run;
use crate::analysis::program::{Language, Termination};
use nqueens_engine::{Algorithm, Estimate, Search};
use nqueens_text::Message;

/// The largest board that the usual online judges ask for.
pub const TARGET_N: usize = 14;
/// On a board of this size, a program's running time is only its start-up time.
const BASELINE_N: usize = 4;
/// Timing stops once a run takes this much longer than the program's start-up time, because the
/// next N would take about six times as long.
const MIN_MEASURABLE_TIME: Duration = Duration::from_millis(250);
const ESTIMATE_PROBES: usize = 2_000;

pub struct RunningTimes {
    /// Each board size with its running time, from the smallest N up.
    pub times: Vec<(usize, Duration)>,
}

impl RunningTimes {
    /// Times the program at growing sizes. This stops at the first run that fails, for example
    /// because the program's arrays are too small.
    pub fn measure(build: &BuiltProgram, time_limit: Duration) -> Result<RunningTimes, Message> {
        let compiles_to_machine_code =
            build.plan.source.language.is_some_and(Language::compiles_to_machine_code);
        let optimized = if compiles_to_machine_code {
            build.rebuild_for(BuildPurpose::Timing).ok()
        } else {
            None
        };
        let build = optimized.as_ref().unwrap_or(build);
        let mut times: Vec<(usize, Duration)> = Vec::new();
        for n in BASELINE_N..=TARGET_N {
            let ran = run(build, n, time_limit)?;
            if ran.ending != Termination::Exited || ran.crash.is_some() {
                break;
            }
            let time = ran.time;
            times.push((n, time));
            if time > times[0].1 + MIN_MEASURABLE_TIME {
                break;
            }
        }
        Ok(RunningTimes { times })
    }

    /// Estimates the seconds needed at the target size, if the longest run is long enough to
    /// extrapolate from. The work is taken to be proportional to the number of nodes that the
    /// similar algorithm `like` visits, times N to the given `power`.
    pub fn estimate_seconds_at_target_n(&self, like: Algorithm, power: i32) -> Option<f64> {
        let &(_, start) = self.times.first()?;
        let &(n, time) = self.times.last()?;
        let searching = time.checked_sub(start).filter(|&time| time > MIN_MEASURABLE_TIME)?;
        let work = |n: usize| {
            Some(
                Estimate::from_probes(&Search::new(n, like), ESTIMATE_PROBES)?.nodes.mean
                    * (n as f64).powi(power),
            )
        };
        Some(start.as_secs_f64() + searching.as_secs_f64() * work(TARGET_N)? / work(n)?)
    }
}
