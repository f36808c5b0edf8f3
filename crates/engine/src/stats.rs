//! What a whole search costs, worked out in the quickest way that is exact.

use super::algorithms::{Nodes, Reads};
use super::count::{self, Meter, sum};
use super::{Algorithm, Event, Run, Search};

/// The largest board whose tree is counted: some tens of seconds on one thread.
const LARGEST_TREE: usize = 18;
/// The most steps that are replayed for one figure: about two seconds.
const MAX_REPLAYED: u64 = 70_000_000;

/// `None` stands for a figure that is too costly, or over 64 bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub solutions: Option<u64>,
    pub tests: Option<u64>,
    pub placements: Option<u64>,
    pub steps: Option<u64>,
    /// Nodes at each depth, the root first.
    pub profile: Option<Vec<u64>>,
    /// The cells that the tests read.
    pub reads: Option<u64>,
}

impl Stats {
    /// With the root.
    pub fn nodes(&self) -> Option<u64> {
        self.profile.as_ref().and(self.placements?.checked_add(1))
    }

    /// By running the machine, unless that takes too long.
    pub(super) fn replayed(search: &Search, meter: &Meter) -> Stats {
        let mut run = Run::counting_reads(search);
        if !count::replay(&mut run, MAX_REPLAYED, meter) {
            return Stats::default();
        }
        let counters = run.counters();
        Stats {
            solutions: Some(counters.solutions),
            tests: Some(counters.tests),
            placements: Some(counters.placed),
            steps: Some(counters.steps),
            profile: run.tree().map(|tree| tree.profile()),
            reads: run.reads(),
        }
    }

    /// Every other figure follows from the nodes at each depth.
    fn of_profile(search: &Search, profile: Vec<u64>) -> Stats {
        let (calls, placements, full_boards) =
            (sum(&profile[..search.n]), sum(&profile[1..]), profile[search.n]);
        let tests =
            calls.zip(placements).and_then(|(calls, placed)| search.tests_in(calls, placed));
        Stats {
            solutions: Some(full_boards),
            tests,
            placements,
            steps: tests
                .zip(placements)
                .and_then(|(tests, placed)| sum(&[tests, placed, full_boards])),
            profile: Some(profile),
            reads: match search.algorithm.properties().reads {
                Reads::PerCall(cells) => calls.and_then(|calls| calls.checked_mul(cells)),
                Reads::PerTest(cells) => tests.and_then(|tests| tests.checked_mul(cells)),
                Reads::PairsOfFullBoards | Reads::Unknown => None,
            },
        }
    }
}

/// Works out figures for one board. The tree that several algorithms share is counted once.
#[derive(Default)]
pub struct StatsCache {
    queens: Option<Stats>,
}

impl StatsCache {
    /// Every `search` given to one cache must be for the same board, puzzle and order.
    pub fn stats(&mut self, search: &Search, meter: &Meter) -> Stats {
        let n = search.n as u64;
        let products = |factor: &dyn Fn(u64) -> u64| {
            let profile = (0..=n).map(|depth| {
                (0..depth).try_fold(1u64, |nodes, level| nodes.checked_mul(factor(level)))
            });
            profile
                .collect::<Option<_>>()
                .map(|profile| Stats::of_profile(search, profile))
                .unwrap_or_default()
        };
        match search.nodes() {
            Nodes::Distinct if search.is_symmetric() => products(&|level| n - level),
            // It is too long to replay, but its solutions are those of any right search.
            Nodes::Unknown
                if search.is_symmetric()
                    && search.n > search.algorithm.properties().largest_replayed + 1 =>
            {
                Stats { solutions: self.queens(search, meter).solutions, ..Stats::default() }
            }
            Nodes::Distinct | Nodes::Unknown => Stats::replayed(search, meter),
            _ if search.n > LARGEST_TREE && !search.is_symmetric() => {
                Stats::replayed(search, meter)
            }
            Nodes::Every => {
                let (queens, open) = (self.queens(search, meter), search.open_squares());
                let reads_pairs = search.algorithm.properties().reads == Reads::PairsOfFullBoards;
                let reads = queens
                    .steps
                    .filter(|&steps| steps <= MAX_REPLAYED && reads_pairs)
                    .and_then(|_| brute_reads(search));
                Stats {
                    solutions: queens.solutions,
                    reads,
                    ..products(&|level| open[level as usize].count_ones().into())
                }
            }
            Nodes::Safe => match self
                .queens(search, meter)
                .profile
                .map(|profile| Stats::of_profile(search, profile))
            {
                Some(Stats { steps: Some(..=MAX_REPLAYED), reads: None, .. }) => {
                    Stats::replayed(search, meter)
                }
                stats => stats.unwrap_or_default(),
            },
        }
    }

    fn queens(&mut self, search: &Search, meter: &Meter) -> Stats {
        let count = || {
            let profile = [&[1], &count::profile(search, meter)[..search.n]].concat();
            Stats::of_profile(
                &Search { algorithm: Algorithm::default(), ..search.clone() },
                profile,
            )
        };
        self.queens
            .get_or_insert_with(|| (search.n <= LARGEST_TREE).then(count).unwrap_or_default())
            .clone()
    }
}

/// `brute` compares a level's queen with the earlier ones only on boards whose earlier queens are
/// safe. Those are the tests that `flags` makes, each once for every way to fill the rest.
fn brute_reads(search: &Search) -> Option<u64> {
    let open = search.open_squares();
    let ways = |level: usize| {
        open[level + 1..search.n]
            .iter()
            .map(|mask| u64::from(mask.count_ones()))
            .try_fold(1, u64::checked_mul)
    };
    let ways: Vec<_> = (0..search.n).map(ways).collect::<Option<_>>()?;
    let mut run = Run::new(&Search { algorithm: Algorithm::default(), ..search.clone() });
    let mut reads = 0u64;
    while let Some(event) = run.step() {
        let (square, pairs) = match event {
            Event::Place(square) => (square, Some(run.queens().len() - 1)),
            Event::Reject(square, reasons) if reasons.lines().next().is_some() => (
                square,
                run.queens()
                    .iter()
                    .position(|queen| queen.line_to(square).is_some())
                    .map(|index| index + 1),
            ),
            _ => continue,
        };
        reads = reads
            .checked_add(ways[search.order.locate(square).0].checked_mul(2 * pairs? as u64)?)?;
    }
    Some(reads)
}
