//! Knuth's estimate of a search's size. A probe walks down the tree by random choices, and supposes
//! that every node at a depth is like the one that it met there. The mean of the probes is unbiased.

use super::algorithms::Nodes;
use super::{Event, Random, Run, Search, Square};

/// One walk from the root to a leaf.
#[derive(Default)]
pub struct Probe {
    pub levels: Vec<Branching>,
    /// With the root.
    pub nodes: f64,
    pub tests: f64,
    pub steps: f64,
    pub solutions: f64,
}

/// What a probe met in one call.
pub struct Branching {
    pub level: usize,
    /// The squares that get a queen, and the one of them that it went on from.
    pub children: usize,
    pub chosen: Option<Square>,
    /// The nodes that it supposes there are at this depth.
    pub nodes: f64,
}

impl Probe {
    fn take(mut scout: Run, random: &mut Random) -> Probe {
        let (mut probe, mut weight) = (Probe { nodes: 1.0, ..Probe::default() }, 1.0);
        loop {
            let (depth, mut children, mut chosen) = (scout.queens().len(), 0, None);
            let (mut level, mut steps, mut tests) = (None, 0.0, 0.0);
            while let Some(event) = scout.step().filter(|_| scout.queens().len() >= depth) {
                steps += 1.0;
                if let Event::Place(square) | Event::Reject(square, _) = event {
                    level = Some(scout.search().order.locate(square).0);
                    tests += 1.0;
                }
                match event {
                    Event::Place(_) => {
                        children += 1;
                        // This leaves each child equally likely, without a list of them.
                        if random.below(children) == 0 {
                            chosen = Some(scout.clone());
                        }
                        scout.cut_subtree();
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
            probe.levels.extend(level.map(|level| Branching {
                level,
                children,
                chosen: square,
                nodes: weight,
            }));
            match chosen {
                Some(next) => scout = next,
                None => return probe,
            }
        }
    }
}

/// A mean, with its standard error.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    pub mean: f64,
    /// The sum of the squared distances from the mean, kept by Welford's method.
    spread: f64,
    count: f64,
}

impl Figure {
    fn add(&mut self, value: f64) {
        let distance = value - self.mean;
        self.count += 1.0;
        self.mean += distance / self.count;
        self.spread += distance * (value - self.mean);
    }

    /// It takes two probes.
    pub fn error(self) -> f64 {
        (self.spread / (self.count - 1.0) / self.count).sqrt()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub probes: u64,
    pub nodes: Figure,
    pub tests: Figure,
    pub steps: Figure,
    pub solutions: Figure,
}

impl Estimate {
    /// From so many probes, which are the same ones every time.
    pub fn of(search: &Search, probes: usize) -> Option<Estimate> {
        let mut estimator = Estimator::new(search, 0)?;
        for _ in 0..probes {
            estimator.probe();
        }
        Some(estimator.estimate)
    }
}

pub struct Estimator {
    start: Run,
    /// A walk with no pruning would hardly ever meet a solution, so they are looked for with it.
    pruned: Option<Run>,
    random: Random,
    pub estimate: Estimate,
}

impl Estimator {
    /// `None` if the search has no tree, or if a subtree depends on all that came before it.
    pub fn new(search: &Search, seed: u64) -> Option<Estimator> {
        let start = Run::new(search).scout();
        let pruned = (search.nodes() == Nodes::Every).then(|| Run::new(&search.quickest()).scout());
        let can_probe = search.has_levels() && start.can_be_scouted();
        can_probe.then(|| Estimator {
            start,
            pruned,
            random: Random(seed),
            estimate: Estimate::default(),
        })
    }

    /// Takes one more probe into the estimate.
    pub fn probe(&mut self) -> Probe {
        let probe = Probe::take(self.start.clone(), &mut self.random);
        let solutions = match &self.pruned {
            Some(start) => Probe::take(start.clone(), &mut self.random).solutions,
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
