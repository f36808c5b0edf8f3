//! What is asked of a program, and what the user has said of it.

use std::time::Duration;

use super::asking::Stated;
use super::sandbox::Sandbox;
use crate::student::check::Expect;
use crate::student::queens::Hints;
use crate::text::command::{file_name, option};

#[derive(Clone)]
pub struct Terms {
    pub n: usize,
    pub hints: Hints,
    pub expect: Option<Expect>,
    pub input: Option<Stated>,
    pub time_limit: Duration,
    pub sandbox: Sandbox,
}

impl Terms {
    pub const USUAL_SECONDS: &str = "10";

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
