//! Computes the totals of a whole search by the fastest exact method.

use super::algorithms::{ReadCountFormula, TreeKind};
use super::count::{self, ProgressMeter, checked_sum};
use super::{Algorithm, Event, Run, Search};

/// The largest board whose tree is counted, which takes some tens of seconds on one thread.
const MAX_COUNTED_N: usize = 18;
/// The most steps that are run one by one to compute a statistic. They take about two seconds.
const MAX_REPLAYED_STEPS: u64 = 70_000_000;

/// The totals of a whole search. A value is `None` if it is too slow to compute or overflows 64
/// bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchTotals {
    pub solutions: Option<u64>,
    pub tests: Option<u64>,
    pub placements: Option<u64>,
    pub steps: Option<u64>,
    /// The number of nodes at each depth, starting with the root.
    pub profile: Option<Vec<u64>>,
    /// The number of array elements that the tests read.
    pub reads: Option<u64>,
}

impl SearchTotals {
    /// Returns the number of nodes in the search tree, including the root.
    pub fn nodes(&self) -> Option<u64> {
        if self.profile.is_some() { self.placements?.checked_add(1) } else { None }
    }

    fn is_quick_to_replay(&self) -> bool {
        self.steps.is_some_and(|steps| steps <= MAX_REPLAYED_STEPS)
    }

    /// Computes the totals by running the machine. They are all `None` if the run is too long.
    pub(super) fn from_full_run(search: &Search, meter: &ProgressMeter) -> SearchTotals {
        let mut run = Run::with_read_counting(search);
        if !count::step_to_end(&mut run, MAX_REPLAYED_STEPS, meter) {
            return SearchTotals::default();
        }
        let counters = run.counters();
        SearchTotals {
            solutions: Some(counters.solutions),
            tests: Some(counters.tests),
            placements: Some(counters.placed),
            steps: Some(counters.steps),
            profile: run.tree().map(|tree| tree.nodes_per_depth()),
            reads: run.reads(),
        }
    }

    /// Derives the totals from the number of nodes at each depth.
    fn from_nodes_per_depth(search: &Search, profile: Vec<u64>) -> SearchTotals {
        let calls = checked_sum(&profile[..search.n]);
        let placements = checked_sum(&profile[1..]);
        let full_boards = profile[search.n];
        let tests = calls
            .zip(placements)
            .and_then(|(calls, placed)| search.count_tested_squares(calls, placed));
        let steps = tests
            .zip(placements)
            .and_then(|(tests, placed)| checked_sum(&[tests, placed, full_boards]));
        SearchTotals {
            solutions: Some(full_boards),
            tests,
            placements,
            steps,
            profile: Some(profile),
            reads: match search.algorithm.properties().reads {
                ReadCountFormula::PerCall(reads) => {
                    calls.and_then(|calls| calls.checked_mul(reads))
                }
                ReadCountFormula::PerTest(reads) => {
                    tests.and_then(|tests| tests.checked_mul(reads))
                }
                ReadCountFormula::PairsOfFullBoards | ReadCountFormula::Unknown => None,
            },
        }
    }

    /// Derives the totals of a tree in which every node of a level has `branching(level)` children.
    fn from_branching_factors(search: &Search, branching: impl Fn(usize) -> u64) -> SearchTotals {
        let mut profile = vec![1u64];
        for level in 0..search.n {
            let Some(nodes) = profile[level].checked_mul(branching(level)) else {
                return SearchTotals::default();
            };
            profile.push(nodes);
        }
        SearchTotals::from_nodes_per_depth(search, profile)
    }
}

/// Computes statistics for one board. A tree that several algorithms share is counted only once.
#[derive(Default)]
pub struct SearchTotalsCache {
    safe_tree: Option<SearchTotals>,
}

impl SearchTotalsCache {
    /// Returns the totals of `search`. Every search given to one cache must have the same board,
    /// puzzle and order.
    pub fn stats(&mut self, search: &Search, meter: &ProgressMeter) -> SearchTotals {
        let properties = search.algorithm.properties();
        match search.tree_kind() {
            TreeKind::Distinct if search.is_symmetric() => {
                SearchTotals::from_branching_factors(search, |level| (search.n - level) as u64)
            }
            // The search is too long to replay, but every correct search has the same solutions.
            TreeKind::Unknown
                if search.is_symmetric() && search.n > properties.max_replayed_n + 1 =>
            {
                SearchTotals {
                    solutions: self.safe_tree_stats(search, meter).solutions,
                    ..SearchTotals::default()
                }
            }
            TreeKind::Distinct | TreeKind::Unknown => SearchTotals::from_full_run(search, meter),
            TreeKind::Every | TreeKind::Safe
                if search.n > MAX_COUNTED_N && !search.is_symmetric() =>
            {
                SearchTotals::from_full_run(search, meter)
            }
            TreeKind::Every => self.brute_force_stats(search, meter),
            TreeKind::Safe => self.backtracking_stats(search, meter),
        }
    }

    fn brute_force_stats(&mut self, search: &Search, meter: &ProgressMeter) -> SearchTotals {
        let safe_tree = self.safe_tree_stats(search, meter);
        let open = search.allowed_squares_by_level();
        let mut stats =
            SearchTotals::from_branching_factors(search, |level| open[level].count_ones().into());
        stats.solutions = safe_tree.solutions;
        let reads_pairs =
            search.algorithm.properties().reads == ReadCountFormula::PairsOfFullBoards;
        stats.reads = if reads_pairs && safe_tree.is_quick_to_replay() {
            count_brute_force_reads(search)
        } else {
            None
        };
        stats
    }

    fn backtracking_stats(&mut self, search: &Search, meter: &ProgressMeter) -> SearchTotals {
        let Some(profile) = self.safe_tree_stats(search, meter).profile else {
            return SearchTotals::default();
        };
        let stats = SearchTotals::from_nodes_per_depth(search, profile);
        if stats.reads.is_none() && stats.is_quick_to_replay() {
            return SearchTotals::from_full_run(search, meter);
        }
        stats
    }

    /// Returns the totals of the tree of safe placements, which is counted on first use.
    fn safe_tree_stats(&mut self, search: &Search, meter: &ProgressMeter) -> SearchTotals {
        let count_tree = || {
            if search.n > MAX_COUNTED_N {
                return SearchTotals::default();
            }
            let profile = [&[1], &count::nodes_per_level(search, meter)[..search.n]].concat();
            let default_search = Search { algorithm: Algorithm::default(), ..search.clone() };
            SearchTotals::from_nodes_per_depth(&default_search, profile)
        };
        self.safe_tree.get_or_insert_with(count_tree).clone()
    }
}

/// Counts the array reads of brute force. `brute` compares a level's queen with the earlier queens
/// only on boards where the earlier queens are safe. Those comparisons are the tests that `flags`
/// makes, each repeated once for every way to fill the remaining levels.
fn count_brute_force_reads(search: &Search) -> Option<u64> {
    let open = search.allowed_squares_by_level();
    let ways_to_fill_rest = |level: usize| {
        open[level + 1..search.n]
            .iter()
            .map(|mask| u64::from(mask.count_ones()))
            .try_fold(1, u64::checked_mul)
    };
    let ways_to_fill_rest: Vec<_> = (0..search.n).map(ways_to_fill_rest).collect::<Option<_>>()?;
    let mut run = Run::new(&Search { algorithm: Algorithm::default(), ..search.clone() });
    let mut reads = 0u64;
    while let Some(event) = run.step() {
        let (square, pairs) = match event {
            Event::Place(square) => (square, run.queens().len() - 1),
            Event::Reject(square, reasons) if reasons.lines().next().is_some() => {
                let first_attacker =
                    run.queens().iter().position(|queen| queen.board_line_to(square).is_some())?;
                (square, first_attacker + 1)
            }
            _ => continue,
        };
        let (level, _) = search.order.level_and_choice(square);
        let square_reads = ways_to_fill_rest[level].checked_mul(2 * pairs as u64)?;
        reads = reads.checked_add(square_reads)?;
    }
    Some(reads)
}
