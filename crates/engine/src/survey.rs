//! Measures a whole run ahead of the viewer: its length, and where its solutions lie.

use super::algorithms::Nodes;
use super::{
    Counters, Estimate, Estimator, Event, Goal, Outcome, Run, Search, Seeker, count, skip,
};

/// Far more than a terminal has columns.
const MAX_MARKS: usize = 4096;

/// Gives the length of a run to within about a tenth, in a few slices.
const PROBES: u64 = 1_000;
const PROBES_A_SLICE: u64 = 20;
/// A run with lines left out is measured if so many probes say that it has no more steps than this.
const FEW_PROBES: usize = 20;
const MOST_REPLAYED: f64 = 2e8;

#[derive(Default)]
pub struct Survey {
    scout: Option<Run>,
    /// Stands in for the scout where the run is too long.
    estimator: Option<Estimator>,
    totals: Option<Counters>,
    /// Whether a board that it reports has been seen to be no solution.
    pub has_false_board: bool,
    marks: Vec<u64>,
    /// Marks closer together than this are merged.
    gap: u64,
}

impl Survey {
    /// A run that would take over a second or so to measure is only estimated.
    pub fn new(start: &Run) -> Survey {
        if start.is_recorded() || is_quick(start.search()) {
            Survey { scout: Some(start.clone()), ..Survey::default() }
        } else {
            Survey { estimator: Estimator::new(start.search(), 0), ..Survey::default() }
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
        (estimate.probes >= PROBES).then_some(estimate.steps.mean)
    }

    /// Does one short slice of the work.
    pub fn work(&mut self, seeker: &mut Seeker) {
        if let Some(estimator) = &mut self.estimator {
            for _ in 0..PROBES_A_SLICE.min(PROBES - estimator.estimate.probes) {
                estimator.probe();
            }
        }
        let Some(mut scout) = self.scout.take() else { return };
        let found = scout.counters().solutions;
        // Where it is replayed, the first thousands of solutions are marked exactly. Otherwise a mark
        // is at the end of a subtree with a solution in it.
        let is_long = scout.search().n > scout.search().algorithm.properties().largest_replayed;
        let outcome = if skip::is_allowed(&scout) && is_long {
            seeker.stride(&mut scout, Goal::END)
        } else {
            let next = found + 1 + found / MAX_MARKS as u64 * 16;
            seeker.replay(&mut scout, Goal::Solution(next), u64::MAX)
        };
        if scout.last() == Some(Event::Solution) && scout.search().only_claims() {
            self.has_false_board |= scout.search().clash(&scout.answer()).is_some();
        }
        if scout.counters().solutions > found {
            self.mark(scout.steps());
        }
        if outcome == Some(Outcome::Ended) {
            self.totals = Some(scout.counters());
        } else {
            self.scout = Some(scout);
        }
    }

    /// Takes the totals from a run that has come to its end by itself.
    pub fn observe(&mut self, run: &Run) {
        if run.is_finished() {
            self.totals = Some(run.counters());
        }
    }

    fn mark(&mut self, step: u64) {
        if self.marks.last().is_none_or(|last| step - last >= self.gap) {
            self.marks.push(step);
        }
        if self.marks.len() > MAX_MARKS {
            self.gap = step / (MAX_MARKS as u64 / 2);
            self.marks.dedup_by(|later, earlier| *later - *earlier < self.gap);
        }
    }

    pub fn totals(&self) -> Option<Counters> {
        self.totals
    }

    /// Steps at or near which there is a solution, in order.
    pub fn marks(&self) -> &[u64] {
        &self.marks
    }
}

fn is_quick(search: &Search) -> bool {
    match search.nodes() {
        Nodes::Safe => return search.n <= if count::has_vector_path() { 16 } else { 15 },
        // On larger boards these have more steps than can be numbered.
        Nodes::Every => return search.n <= 15,
        Nodes::Distinct if search.can_be_sized() => return search.n <= 19,
        Nodes::Distinct | Nodes::Unknown => {}
    }
    // With flags that are never cleared, a search is over after a few queens.
    if search.useless().leaves_flags() {
        return true;
    }
    if !search.without.is_empty() {
        return Estimate::of(search, FEW_PROBES).is_some_and(|it| it.steps.mean <= MOST_REPLAYED);
    }
    search.n <= search.algorithm.properties().largest_replayed
}
