//! Measures a whole run ahead of the viewer, to find its length and the steps of its solutions.

use super::algorithms::TreeKind;
use super::{
    Counters, Estimate, Estimator, Event, Run, Search, SeekGoal, SeekOutcome, Seeker, count, skip,
};

/// The timeline marks the steps at which solutions are found. At most this many marks are kept,
/// which is far more than a terminal has columns.
const MAX_MARKS: usize = 4096;
/// Marks become sparser as solutions accumulate. Each time another `MAX_MARKS` solutions have been
/// found, the number of unmarked solutions between two marks grows by this amount.
const UNMARKED_GROWTH: u64 = 16;

/// A probe follows one random path down the search tree. This many probes estimate the length of a
/// run to within about 10%, in a few slices of work.
const PROBES: u64 = 1_000;
const PROBES_PER_SLICE: u64 = 20;
/// A run with lines left out is measured exactly only if `QUICK_PROBES` probes estimate that it has
/// at most `MAX_REPLAYED_STEPS` steps.
const QUICK_PROBES: usize = 20;
const MAX_REPLAYED_STEPS: f64 = 2e8;

#[derive(Default)]
pub struct RunMeasurement {
    scout: Option<Run>,
    /// The estimator is used instead of an exact measurement when the run is too long.
    estimator: Option<Estimator>,
    totals: Option<Counters>,
    /// Whether the run has been seen to report a board that is not a solution.
    pub has_invalid_board: bool,
    marks: Vec<u64>,
    /// Solution marks that are fewer than this many steps apart are merged.
    min_gap: u64,
}

impl RunMeasurement {
    /// Starts measuring a run. A run that would take more than about a second to measure is only
    /// estimated.
    pub fn new(start: &Run) -> RunMeasurement {
        if start.is_recorded() || is_quick_to_measure(start.search()) {
            RunMeasurement { scout: Some(start.clone()), ..RunMeasurement::default() }
        } else {
            RunMeasurement {
                estimator: Estimator::new(start.search(), 0),
                ..RunMeasurement::default()
            }
        }
    }

    pub fn is_working(&self) -> bool {
        self.scout.is_some() || (self.estimator.is_some() && self.estimated_steps().is_none())
    }

    pub fn is_estimate(&self) -> bool {
        self.estimator.is_some()
    }

    pub fn estimated_steps(&self) -> Option<f64> {
        let estimate = self.estimator.as_ref()?.estimate;
        if estimate.probes >= PROBES { Some(estimate.steps.mean) } else { None }
    }

    /// Does one short slice of the measurement.
    pub fn measure_one_slice(&mut self, seeker: &mut Seeker) {
        if let Some(estimator) = &mut self.estimator {
            for _ in 0..PROBES_PER_SLICE.min(PROBES - estimator.estimate.probes) {
                estimator.probe();
            }
        }
        let Some(mut scout) = self.scout.take() else { return };
        let found = scout.counters().solutions;
        // When the run is replayed, the first few thousand solutions are marked exactly. When
        // subtrees are skipped, a mark is at the end of each subtree that contains a solution.
        let is_long = scout.search().n > scout.search().algorithm.properties().max_replayed_n;
        let outcome = if skip::can_skip_subtrees(&scout) && is_long {
            seeker.skip_or_step(&mut scout, SeekGoal::END)
        } else {
            let unmarked = found / MAX_MARKS as u64 * UNMARKED_GROWTH;
            let next = found + 1 + unmarked;
            seeker.step_towards_goal(&mut scout, SeekGoal::Solution(next), u64::MAX)
        };
        if scout.last_event() == Some(Event::Solution) && scout.search().may_report_invalid_boards()
        {
            self.has_invalid_board |=
                scout.search().first_conflict(&scout.printed_board()).is_some();
        }
        if scout.counters().solutions > found {
            self.record_solution_step(scout.steps());
        }
        if outcome == Some(SeekOutcome::Ended) {
            self.totals = Some(scout.counters());
        } else {
            self.scout = Some(scout);
        }
    }

    /// Takes the totals from `run` if it has already reached its end.
    pub fn take_totals_if_finished(&mut self, run: &Run) {
        if run.is_finished() {
            self.totals = Some(run.counters());
        }
    }

    fn record_solution_step(&mut self, step: u64) {
        if self.marks.last().is_none_or(|last| step - last >= self.min_gap) {
            self.marks.push(step);
        }
        if self.marks.len() > MAX_MARKS {
            self.min_gap = step / (MAX_MARKS as u64 / 2);
            self.marks.dedup_by(|later, earlier| *later - *earlier < self.min_gap);
        }
    }

    pub fn totals(&self) -> Option<Counters> {
        self.totals
    }

    /// Returns the steps at or near which there is a solution, in ascending order.
    pub fn solution_steps(&self) -> &[u64] {
        &self.marks
    }
}

fn is_quick_to_measure(search: &Search) -> bool {
    match search.tree_kind() {
        TreeKind::Safe => return search.n <= if count::has_vector_kernel() { 16 } else { 15 },
        // On larger boards, brute force and the rooks search have too many steps for 64 bits.
        TreeKind::Every => return search.n <= 15,
        TreeKind::Distinct if search.can_compute_subtree_sizes() => return search.n <= 19,
        TreeKind::Distinct | TreeKind::Unknown => {}
    }
    // If the lines that clear the flags are left out, squares stay marked as attacked, so the
    // search ends after a few queens.
    if search.ineffective_lines().never_clears_flags() {
        return true;
    }
    if !search.left_out.is_empty() {
        return Estimate::from_probes(search, QUICK_PROBES)
            .is_some_and(|estimate| estimate.steps.mean <= MAX_REPLAYED_STEPS);
    }
    search.n <= search.algorithm.properties().max_replayed_n
}
