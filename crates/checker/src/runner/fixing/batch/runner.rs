//! The settings and results that the batch runners of all languages share.

use std::sync::Arc;

use super::guard::LoopGuards;
use crate::runner::input::InputMethod;
use crate::runner::plan::BuildPlan;
use crate::runner::process::{MAX_OUTPUT_BYTES, StopToken};
use crate::runner::syntax::ParsedSource;

/// The limit on loop iterations for the smallest board. A search that prunes needs about a tenth of
/// this limit.
const BASE_MAX_ITERATIONS: u64 = 12_000;
const SMALLEST_BOARD: usize = 4;
/// The iteration limit is capped so that a JavaScript number can hold it exactly.
const ITERATION_CAP: u64 = 1 << 50;

const MAX_WORKERS: usize = 4;

pub enum CandidateOutcome {
    Printed(String),
    Crashed,
    /// The candidate exceeded the limit on loop iterations or on output. Unlike a time limit, these
    /// limits give the same result on a busy machine.
    Unfinished,
    CompileError,
    /// The candidate could not run in a batch, and has to be built separately.
    NotRun,
}

/// A callback that receives each candidate's index and outcome, in order, and returns whether to
/// continue.
pub type OnOutcome<'a> = &'a mut dyn FnMut(usize, CandidateOutcome) -> bool;

pub struct BatchRunner<'a> {
    pub(super) plan: &'a Arc<BuildPlan>,
    pub(super) way: &'a InputMethod,
    pub(super) syntax: &'a ParsedSource,
    pub(super) guards: LoopGuards,
    pub(super) n: usize,
    pub(super) max_iterations: u64,
    pub(super) stop: &'a StopToken,
}

impl<'a> BatchRunner<'a> {
    /// Creates a runner whose limit on loop iterations is `limit_factor` times the usual limit.
    pub fn new(
        plan: &'a Arc<BuildPlan>,
        way: &'a InputMethod,
        n: usize,
        limit_factor: u64,
        stop: &'a StopToken,
    ) -> BatchRunner<'a> {
        let syntax = &plan.project.files[0].syntax;
        let mut max_iterations = BASE_MAX_ITERATIONS * limit_factor;
        for size in SMALLEST_BOARD..n {
            // The search tree grows by about this factor from one board size to the next.
            let growth = if size < 8 { 4 } else { 6 };
            max_iterations = max_iterations.saturating_mul(growth);
        }
        let max_iterations = max_iterations.min(ITERATION_CAP);
        BatchRunner { plan, way, syntax, guards: LoopGuards::new(syntax), n, max_iterations, stop }
    }

    /// Returns the limit on a candidate's output, which is enough to print the board at every step.
    pub(super) fn max_output_bytes(&self) -> u64 {
        self.max_iterations.min(MAX_OUTPUT_BYTES)
    }

    pub(super) fn worker_count(&self) -> usize {
        rayon::current_num_threads().min(MAX_WORKERS)
    }
}
