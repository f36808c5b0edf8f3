//! Knuth's estimate of the size of a search. A probe follows random choices down the tree, and
//! assumes that every node at a depth is like the node that it visited there. The mean over many
//! probes is an unbiased estimate.

use super::algorithms::TreeKind;
use super::{Event, Random, Run, Search, Square};

/// One random path from the root to a leaf, with the totals that it predicts.
#[derive(Default)]
pub struct Probe {
    pub levels: Vec<ProbeNode>,
    /// The estimated number of nodes, including the root.
    pub nodes: f64,
    pub tests: f64,
    pub steps: f64,
    pub solutions: f64,
}

/// What a probe found at one node of its path.
pub struct ProbeNode {
    pub level: usize,
    /// `children` counts the squares that get a queen, and `chosen` is the square that the probe
    /// followed.
    pub children: usize,
    pub chosen: Option<Square>,
    /// The estimated number of nodes at this depth.
    pub nodes: f64,
}

impl Probe {
    fn sample(mut scout: Run, random: &mut Random) -> Probe {
        let mut probe = Probe { nodes: 1.0, ..Probe::default() };
        let mut weight = 1.0;
        loop {
            let depth = scout.queens().len();
            let mut children = 0;
            let mut chosen = None;
            let mut level = None;
            let mut steps = 0.0;
            let mut tests = 0.0;
            while let Some(event) = scout.step()
                && scout.queens().len() >= depth
            {
                steps += 1.0;
                if let Event::Place(square) | Event::Reject(square, _) = event {
                    level = Some(scout.search().order.level_and_choice(square).0);
                    tests += 1.0;
                }
                match event {
                    Event::Place(_) => {
                        children += 1;
                        // Reservoir sampling makes each child equally likely without storing them
                        // all.
                        if random.next_below(children) == 0 {
                            chosen = Some(scout.clone());
                        }
                        scout.skip_subtree_without_counting();
                    }
                    Event::Solution => probe.solutions += weight,
                    Event::Wipeout(empty) => level = Some(empty),
                    _ => {}
                }
            }
            probe.steps += weight * steps;
            probe.tests += weight * tests;
            weight *= children as f64;
            probe.nodes += weight;
            let square = chosen.as_ref().and_then(|scout| scout.queens().last().copied());
            if let Some(level) = level {
                probe.levels.push(ProbeNode { level, children, chosen: square, nodes: weight });
            }
            match chosen {
                Some(next) => scout = next,
                None => return probe,
            }
        }
    }
}

/// A running mean with its standard error.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunningMean {
    pub mean: f64,
    /// The sum of the squared deviations from the mean, updated by Welford's method.
    squared_deviations: f64,
    count: f64,
}

impl RunningMean {
    fn add(&mut self, value: f64) {
        let deviation = value - self.mean;
        self.count += 1.0;
        self.mean += deviation / self.count;
        self.squared_deviations += deviation * (value - self.mean);
    }

    /// Returns the standard error of the mean, which needs at least two samples.
    pub fn standard_error(self) -> f64 {
        (self.squared_deviations / (self.count - 1.0) / self.count).sqrt()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub probes: u64,
    pub nodes: RunningMean,
    pub tests: RunningMean,
    pub steps: RunningMean,
    pub solutions: RunningMean,
}

impl Estimate {
    /// Estimates a search from the given number of probes. The seed is fixed, so the result is the
    /// same every time.
    pub fn from_probes(search: &Search, probes: usize) -> Option<Estimate> {
        let mut estimator = Estimator::new(search, 0)?;
        for _ in 0..probes {
            estimator.probe();
        }
        Some(estimator.estimate)
    }
}

pub struct Estimator {
    start: Run,
    /// A search with pruning, which is used to estimate the number of solutions for brute force. A
    /// random path through the brute-force tree almost never ends in a solution.
    pruned: Option<Run>,
    random: Random,
    pub estimate: Estimate,
}

impl Estimator {
    /// Creates an estimator. Returns `None` if the search has no tree, or if it never clears its
    /// flags, which makes each subtree depend on everything that was searched before it.
    pub fn new(search: &Search, seed: u64) -> Option<Estimator> {
        let start = Run::new(search).copy_for_exploring();
        if !search.fills_rows_or_columns_in_turn() || !start.has_independent_subtrees() {
            return None;
        }
        let pruned = if search.tree_kind() == TreeKind::Every {
            Some(Run::new(&search.fastest_equivalent()).copy_for_exploring())
        } else {
            None
        };
        Some(Estimator { start, pruned, random: Random(seed), estimate: Estimate::default() })
    }

    /// Runs one more probe and adds it to the estimate.
    pub fn probe(&mut self) -> Probe {
        let probe = Probe::sample(self.start.clone(), &mut self.random);
        let solutions = match &self.pruned {
            Some(start) => Probe::sample(start.clone(), &mut self.random).solutions,
            None => probe.solutions,
        };
        self.estimate.probes += 1;
        self.estimate.nodes.add(probe.nodes);
        self.estimate.tests.add(probe.tests);
        self.estimate.steps.add(probe.steps);
        self.estimate.solutions.add(solutions);
        probe
    }
}
