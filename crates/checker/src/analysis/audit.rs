//! The first thing in a student's events, printed or traced, that backtracking would not have done. A level's squares may
//! be tried in any order.

use std::collections::HashSet;

use nqueens_engine::{Clash, Event, MAX_N, Order, Reasons, Search, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Attacked(Clash),
    Occupied(Square),
    Blocked(Square),
    /// A test refused this safe square.
    Refused(Square),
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
    pub shows_last_level: bool,
    /// Whether each `reject` is the program's own, and not one that a repair has put in.
    pub shows_tests: bool,
    /// Whether it may end at a solution.
    pub may_stop: bool,
    /// Whether it may give up a queen at once if she leaves any empty level with no square.
    pub may_look_ahead: bool,
}

pub struct Audit {
    /// The first, with the index of its event.
    pub mistake: Option<(usize, Fault)>,
    /// Whether squares were left out as the mirror images of others.
    pub is_mirrored: bool,
}

/// Steps of any form that can be gone through more than once.
pub trait Events: DoubleEndedIterator<Item = Event> + ExactSizeIterator + Clone {}

impl<T: DoubleEndedIterator<Item = Event> + ExactSizeIterator + Clone> Events for T {}

pub fn audit(search: &Search, events: impl Events, rules: Rules) -> Audit {
    // The order of the levels is judged from the start, before a mistake can muddle the depths.
    let start = events.clone().take(8 * search.n);
    let ([up, down], placed) =
        (fits(start.clone(), search.order, search.n), placings(start).count());
    let mut auditor = Auditor {
        search,
        rules,
        descending: (4 * up.max(down) >= 3 * placed).then_some(down > up),
        queens: Vec::new(),
        tried: vec![Vec::new(); search.n + 1],
        blocked: Vec::new(),
        solutions: HashSet::new(),
        is_mirrored: false,
    };
    let mistake = auditor.first_mistake(events);
    Audit { mistake, is_mirrored: auditor.is_mirrored }
}

/// Each placing, with the number of queens that stood before it.
fn placings(events: impl Events) -> impl Iterator<Item = (usize, Square)> {
    let mut depth = 0usize;
    events.filter_map(move |event| {
        match event {
            Event::Place(_) => depth += 1,
            Event::Unplace(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if let Event::Place(square) = event { Some((depth - 1, square)) } else { None }
    })
}

/// How many placings fit levels that are filled from the first up, and from the last down.
fn fits(events: impl Events, order: Order, n: usize) -> [usize; 2] {
    placings(events).fold([0, 0], |[up, down], (depth, square)| {
        let level = order.locate(square).0;
        [up + usize::from(level == depth), down + usize::from(level + depth + 1 == n)]
    })
}

/// True if every queen is on the level that her depth gives.
pub fn starts_on_first_level(events: impl Events, order: Order, n: usize) -> bool {
    fits(events.clone(), order, n).contains(&placings(events).count())
}

pub fn find_order(events: impl Events, n: usize) -> Order {
    // Queens that are left on the board muddle the depths, so the start decides if it can.
    let score = |order| {
        [2 * n, usize::MAX].map(|most| fits(events.clone().take(most), order, n).into_iter().max())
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

struct Auditor<'a> {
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

impl Auditor<'_> {
    fn first_mistake(&mut self, events: impl Events) -> Option<(usize, Fault)> {
        // A run that places nothing after a solution has stopped there, whether or not it tidies up.
        let last_place = events.clone().rposition(|event| matches!(event, Event::Place(_)));
        let (last_place, last) =
            (last_place.filter(|_| self.rules.may_stop), events.len().saturating_sub(1));
        let mut has_stopped = false;
        for (index, event) in events.enumerate() {
            let checked = match event {
                Event::Place(square) => self.place(square),
                Event::Unplace(square) => self.unplace(square, has_stopped),
                Event::Reject(square, Reasons::BLOCKED) if !self.blocked.contains(&square) => {
                    self.blocked.push(square);
                    Ok(())
                }
                Event::Reject(square, _) if self.rules.shows_tests && self.is_safe(square) => {
                    Err(Fault::Refused(square))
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
            left => Fault::BreaksOff(left),
        };
        Some((last, kind))
    }

    fn place(&mut self, square: Square) -> Result<(), Fault> {
        if self.queens.contains(&square) {
            return Err(Fault::Occupied(square));
        } else if let Some(clash) = self.search.attacker(&self.queens, square) {
            return Err(Fault::Attacked(clash));
        } else if !self.search.is_open(square) {
            return Err(Fault::Blocked(square));
        }
        let depth = self.queens.len();
        if self.tried[depth].contains(&square) {
            // A program may search twice, say once to count and once to print.
            if depth > 0 || self.leave().is_err() {
                return Err(Fault::Repeated(square));
            }
            self.tried[0].clear();
            self.solutions.clear();
        }
        self.tried[depth].push(square);
        self.queens.push(square);
        self.tried[depth + 1].clear();
        if depth + 1 == self.search.n && !self.solutions.insert(solution_key(&self.queens)) {
            return Err(Fault::FoundAgain);
        }
        Ok(())
    }

    fn unplace(&mut self, square: Square, may_stop: bool) -> Result<(), Fault> {
        match self.queens.last() {
            Some(&newest) if newest == square => {}
            Some(&newest) if self.queens.contains(&square) => {
                return Err(Fault::NotNewest { removed: square, newest });
            }
            _ => return Err(Fault::NotThere(square)),
        }
        if !may_stop {
            self.leave()?;
        }
        self.queens.pop();
        Ok(())
    }

    /// Checks the level below the newest queen, as the search leaves it.
    fn leave(&mut self) -> Result<(), Fault> {
        let (Search { n, order, .. }, depth) = (self.search, self.queens.len());
        let is_unseen =
            !self.rules.shows_first_level || (depth + 1 == *n && !self.rules.shows_last_level);
        if depth == *n || is_unseen {
            return Ok(());
        }
        let is_untried =
            |square: &Square| self.is_safe(*square) && !self.tried[depth].contains(square);
        let untried =
            |level: usize| (0..*n).map(|choice| order.square(level, choice)).find(is_untried);
        let is_empty =
            |&level: &usize| self.queens.iter().all(|&queen| order.locate(queen).0 != level);
        let mut empty = (0..*n).filter(is_empty);
        // A program that picks its own next level looks ahead to do so.
        let looks_ahead = self.rules.may_look_ahead || self.descending.is_none();
        let missed = match self.tried[depth].first() {
            Some(&square) => untried(order.locate(square).0),
            None if looks_ahead && empty.clone().any(|level| untried(level).is_none()) => None,
            None if self.descending == Some(true) => empty.next_back().and_then(untried),
            None => empty.next().and_then(untried),
        };
        let Some(square) = missed else { return Ok(()) };
        if self.has_tried_one_half() {
            self.is_mirrored = true;
            return Ok(());
        }
        Err(Fault::Untried(square))
    }

    fn is_safe(&self, square: Square) -> bool {
        let is_clear = |queen: &Square| *queen != square && queen.line_to(square).is_none();
        self.queens.iter().all(is_clear)
            && self.search.is_open(square)
            && !self.blocked.contains(&square)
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
