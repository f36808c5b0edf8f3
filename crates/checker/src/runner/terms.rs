//! What is asked of a program, and what the user has said of it.

use std::time::Duration;

use super::asking::Stated;
use super::sandbox::Sandbox;
use super::sandbox_trial::available_sandbox;
use crate::analysis::check::Expect;
use crate::analysis::queens::Hints;
use nqueens_text::command::{file_name, option};

const FIX_BUDGET: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Terms {
    pub n: usize,
    pub hints: Hints,
    pub expect: Option<Expect>,
    pub input: Option<Stated>,
    pub time_limit: Duration,
    pub sandbox: Sandbox,
    /// The wall-clock time that the search for a fix may take.
    pub fix_budget: Duration,
}

impl Terms {
    pub const USUAL_SECONDS: &str = "10";

    /// What `run` asks with no options.
    pub fn new(n: usize) -> Terms {
        let time_limit = Duration::from_secs(Terms::USUAL_SECONDS.parse().expect("it is a number"));
        let sandbox = available_sandbox();
        Terms {
            n,
            hints: Hints::default(),
            expect: None,
            input: None,
            time_limit,
            sandbox,
            fix_budget: FIX_BUDGET,
        }
    }

    /// The options of `run` that ask the same.
    pub(super) fn options(&self) -> impl Iterator<Item = String> {
        let seconds = self.time_limit.as_secs_f64().to_string();
        let options = [
            self.expect.map(|expect| format!("--expect {}", expect.into_str())),
            self.input.as_ref().map(Stated::option),
            self.hints.queens.as_ref().map(|name| format!("--queens {}", file_name(name))),
            self.hints.order.map(|order| format!("--order {}", order.into_str())),
            option("time-limit", &seconds, Terms::USUAL_SECONDS),
        ];
        options.into_iter().flatten()
    }
}
