//! The first thing in a recorded run that backtracking would not have done. A level's squares may
//! be tried in any order.

use std::collections::HashSet;

use super::steps::Step;
use crate::engine::{Clash, Event, MAX_N, Order, Reasons, Search, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    Attacked(Clash),
    Occupied(Square),
    Blocked(Square),
    NotThere(Square),
    NotNewest {
        removed: Square,
        newest: Square,
    },
    /// A level was left with this safe square untried.
    Untried(Square),
    /// This square was tried before, with the same queens on the board.
    Repeated(Square),
    /// This solution was found before, with its queens placed in another order.
    FoundAgain,
    /// The run ends with so many queens on the board, and not at a solution.
    BreaksOff(usize),
    /// The next queen, on this line and as it was printed, is one square past the edge.
    PastEdge {
        line: u32,
        row: i64,
        col: i64,
    },
}

/// What can be asked of a run.
#[derive(Clone, Copy)]
pub struct Rules {
    /// Whether the program ended where the steps do.
    pub is_whole: bool,
    /// Without the first queen, it is not known which squares are safe.
    pub shows_first_level: bool,
}

pub struct Findings {
    /// The first, with the index of its step.
    pub mistake: Option<(usize, MistakeKind)>,
    /// Whether squares were left out as the mirror images of others.
    pub is_mirrored: bool,
}

pub fn audit(search: &Search, steps: &[Step], rules: Rules) -> Findings {
    // The order of the levels is judged from the start, before a mistake can muddle the depths.
    let start = &steps[..steps.len().min(8 * search.n)];
    let ([up, down], placed) = (fits(start, search.order, search.n), placings(start).count());
    let mut audit = Audit {
        search,
        rules,
        descending: (4 * up.max(down) >= 3 * placed).then_some(down > up),
        queens: Vec::new(),
        tried: vec![Vec::new(); search.n + 1],
        blocked: Vec::new(),
        solutions: HashSet::new(),
        is_mirrored: false,
    };
    Findings { mistake: audit.first_mistake(steps), is_mirrored: audit.is_mirrored }
}

/// Each placing, with the number of queens that stood before it.
fn placings(steps: &[Step]) -> impl Iterator<Item = (usize, Square)> {
    let mut depth = 0usize;
    steps.iter().filter_map(move |step| {
        let before = depth;
        depth = (depth + usize::from(step.is_place())).saturating_sub(step.is_unplace().into());
        step.is_place().then_some((before, step.square()))
    })
}

/// How many placings fit levels that are filled from the first up, and from the last down.
fn fits(steps: &[Step], order: Order, n: usize) -> [usize; 2] {
    placings(steps).fold([0, 0], |[up, down], (depth, square)| {
        let level = order.locate(square).0;
        [up + usize::from(level == depth), down + usize::from(level + depth + 1 == n)]
    })
}

/// True if every queen is on the level that her depth gives.
pub fn starts_on_first_level(steps: &[Step], order: Order, n: usize) -> bool {
    fits(steps, order, n).contains(&placings(steps).count())
}

pub fn find_order(steps: &[Step], n: usize) -> Order {
    // Queens that are left on the board muddle the depths, so the start decides if it can.
    let score = |order| {
        [&steps[..steps.len().min(2 * n)], steps]
            .map(|steps| fits(steps, order, n).into_iter().max())
    };
    if score(Order::Rows) > score(Order::Columns) { Order::Rows } else { Order::Columns }
}

/// The column of the queen in each row, which is the same in whatever order they were placed.
pub fn solution_key(queens: &[Square]) -> [u8; MAX_N] {
    let mut key = [0; MAX_N];
    for queen in queens {
        key[queen.row] = queen.col as u8;
    }
    key
}

struct Audit<'a> {
    search: &'a Search,
    rules: Rules,
    /// Whether levels are filled from the last down; `None` if they follow no fixed order.
    descending: Option<bool>,
    queens: Vec<Square>,
    /// For the root and for each queen, the squares tried below.
    tried: Vec<Vec<Square>>,
    /// Squares that the run itself has called blocked.
    blocked: Vec<Square>,
    solutions: HashSet<[u8; MAX_N]>,
    is_mirrored: bool,
}

impl Audit<'_> {
    fn first_mistake(&mut self, steps: &[Step]) -> Option<(usize, MistakeKind)> {
        // A run that places nothing after a solution has stopped there, whether or not it tidies up.
        let last_place = steps.iter().rposition(Step::is_place);
        let mut has_stopped = false;
        for (index, step) in steps.iter().enumerate() {
            let checked = match step.event() {
                Event::Place(square) => self.place(square),
                Event::Unplace(square) => self.unplace(square, has_stopped),
                Event::Reject(square, Reasons::BLOCKED) if !self.blocked.contains(&square) => {
                    self.blocked.push(square);
                    Ok(())
                }
                _ => Ok(()),
            };
            if let Err(kind) = checked {
                return Some((index, kind));
            }
            has_stopped |= Some(index) == last_place && self.queens.len() == self.search.n;
        }
        self.is_mirrored |=
            self.queens.is_empty() && self.search.n > 1 && self.has_tried_one_half();
        if has_stopped || !self.rules.is_whole || !self.rules.shows_first_level {
            return None;
        }
        let kind = match self.queens.len() {
            0 => self.leave().err()?,
            left => MistakeKind::BreaksOff(left),
        };
        Some((steps.len() - 1, kind))
    }

    fn place(&mut self, square: Square) -> Result<(), MistakeKind> {
        if self.queens.contains(&square) {
            return Err(MistakeKind::Occupied(square));
        } else if let Some(clash) = self.search.attacker(&self.queens, square) {
            return Err(MistakeKind::Attacked(clash));
        } else if !self.search.is_open(square) {
            return Err(MistakeKind::Blocked(square));
        }
        let depth = self.queens.len();
        if self.tried[depth].contains(&square) {
            // A program may search twice, say once to count and once to print.
            if depth > 0 || self.leave().is_err() {
                return Err(MistakeKind::Repeated(square));
            }
            self.tried[0].clear();
            self.solutions.clear();
        }
        self.tried[depth].push(square);
        self.queens.push(square);
        self.tried[depth + 1].clear();
        if depth + 1 == self.search.n && !self.solutions.insert(solution_key(&self.queens)) {
            return Err(MistakeKind::FoundAgain);
        }
        Ok(())
    }

    fn unplace(&mut self, square: Square, may_stop: bool) -> Result<(), MistakeKind> {
        match self.queens.last() {
            Some(&newest) if newest == square => {}
            Some(&newest) if self.queens.contains(&square) => {
                return Err(MistakeKind::NotNewest { removed: square, newest });
            }
            _ => return Err(MistakeKind::NotThere(square)),
        }
        if !may_stop {
            self.leave()?;
        }
        self.queens.pop();
        Ok(())
    }

    /// Checks the level below the newest queen, as the search leaves it.
    fn leave(&mut self) -> Result<(), MistakeKind> {
        let (Search { n, order, .. }, depth) = (self.search, self.queens.len());
        if depth == *n || !self.rules.shows_first_level {
            return Ok(());
        }
        let is_untried = |square: &Square| {
            let is_safe =
                self.queens.iter().all(|queen| queen != square && queen.line_to(*square).is_none());
            is_safe
                && self.search.is_open(*square)
                && !self.tried[depth].contains(square)
                && !self.blocked.contains(square)
        };
        let untried =
            |level: usize| (0..*n).map(|choice| order.square(level, choice)).find(is_untried);
        let missed = match (self.tried[depth].first(), self.descending) {
            (Some(&square), _) => untried(order.locate(square).0),
            (None, Some(descending)) => untried(if descending { n - 1 - depth } else { depth }),
            // A program that picks its own next level may give up if any level is dead.
            (None, None) => {
                let empty = (0..*n).filter(|&level| {
                    self.queens.iter().all(|&queen| order.locate(queen).0 != level)
                });
                empty
                    .map(untried)
                    .collect::<Option<Vec<_>>>()
                    .and_then(|squares| squares.first().copied())
            }
        };
        let Some(square) = missed else { return Ok(()) };
        if self.has_tried_one_half() {
            self.is_mirrored = true;
            return Ok(());
        }
        Err(MistakeKind::Untried(square))
    }

    /// True if the board is its own mirror image, and of each safe square of the level and its
    /// image just one was tried.
    fn has_tried_one_half(&self) -> bool {
        let (Search { n, order, .. }, tried) = (self.search, &self.tried[self.queens.len()]);
        let image = |square: Square| {
            let (level, choice) = order.locate(square);
            order.square(level, n - 1 - choice)
        };
        let Some(&first) = tried.first() else { return false };
        let is_covered = |square: Square| {
            let both = [square, image(square)].map(|square| tried.contains(&square));
            if square == image(square) { both[0] } else { both[0] != both[1] }
        };
        self.search.puzzle.is_empty()
            && self.queens.iter().all(|&queen| image(queen) == queen)
            && (0..*n)
                .map(|choice| order.square(order.locate(first).0, choice))
                .filter(|&square| self.search.attacker(&self.queens, square).is_none())
                .all(is_covered)
    }
}
