//! The options for running and judging a program.

use std::time::Duration;

use super::input::InputOption;
use super::sandbox::Sandbox;
use super::sandbox_trial::available_sandbox;
use crate::analysis::check::ExpectedAnswer;
use crate::analysis::queens::InferenceOverrides;
use nqueens_text::command::quote_file_name;

const FIX_BUDGET: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct RunOptions {
    pub n: usize,
    pub hints: InferenceOverrides,
    pub expect: Option<ExpectedAnswer>,
    pub input: Option<InputOption>,
    pub time_limit: Duration,
    pub sandbox: Sandbox,
    /// The wall-clock time that the search for a fix may take.
    pub fix_budget: Duration,
}

impl RunOptions {
    pub const DEFAULT_TIME_LIMIT_SECONDS: &str = "10";

    /// Returns the options that `run` uses when no flags are given.
    pub fn new(n: usize) -> RunOptions {
        let time_limit = Duration::from_secs(
            RunOptions::DEFAULT_TIME_LIMIT_SECONDS.parse().expect("the default is a number"),
        );
        let sandbox = available_sandbox();
        RunOptions {
            n,
            hints: InferenceOverrides::default(),
            expect: None,
            input: None,
            time_limit,
            sandbox,
            fix_budget: FIX_BUDGET,
        }
    }

    /// Returns the flags that give `run` these same options. Defaults are left out, and so is
    /// `--no-sandbox`.
    pub(super) fn to_flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if let Some(expect) = self.expect {
            flags.push(format!("--expect {}", expect.into_str()));
        }
        if let Some(input) = &self.input {
            flags.push(input.to_flag());
        }
        if let Some(name) = &self.hints.queens {
            flags.push(format!("--queens {}", quote_file_name(name)));
        }
        if let Some(order) = self.hints.order {
            flags.push(format!("--order {}", order.into_str()));
        }
        let seconds = self.time_limit.as_secs_f64().to_string();
        if seconds != RunOptions::DEFAULT_TIME_LIMIT_SECONDS {
            flags.push(format!("--time-limit {seconds}"));
        }
        flags
    }
}
