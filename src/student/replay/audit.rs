//! The first thing in a recorded run that backtracking would not have done. A level's squares may
//! be tried in any order.

use crate::engine::{Clash, Event, Order, Reasons, Search, Square};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub step: u64,
    pub kind: MistakeKind,
}

/// Each placing, with the number of queens that stood before it.
fn placings(events: &[Event]) -> impl Iterator<Item = (usize, Square)> {
    let mut depth = 0usize;
    events.iter().filter_map(move |event| {
        let before = depth;
        match event {
            Event::Place(_) => depth += 1,
            Event::Unplace(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if let Event::Place(square) = event { Some((before, *square)) } else { None }
    })
}

/// How many placings fit levels that are filled from the first up, and from the last down.
fn fits(events: &[Event], order: Order, n: usize) -> [usize; 2] {
    placings(events).fold([0, 0], |[up, down], (depth, square)| {
        let level = order.locate(square).0;
        [up + usize::from(level == depth), down + usize::from(level + depth + 1 == n)]
    })
}

pub fn find_order(events: &[Event], n: usize) -> Order {
    let [columns, rows] =
        [Order::Columns, Order::Rows].map(|order| fits(events, order, n).into_iter().max());
    if rows > columns { Order::Rows } else { Order::Columns }
}

struct Audit<'a> {
    search: &'a Search,
    /// Whether levels are filled from the last down; `None` if they follow no fixed order.
    descending: Option<bool>,
    queens: Vec<Square>,
    /// For the root and for each queen, the squares tried below.
    tried: Vec<Vec<Square>>,
    /// Squares that the run itself has called blocked.
    blocked: Vec<Square>,
}

impl Audit<'_> {
    fn place(&mut self, square: Square) -> Result<(), MistakeKind> {
        if self.queens.contains(&square) {
            return Err(MistakeKind::Occupied(square));
        } else if let Some(clash) = self.search.attacker(&self.queens, square) {
            return Err(MistakeKind::Attacked(clash));
        } else if !self.search.is_open(square) {
            return Err(MistakeKind::Blocked(square));
        }
        self.tried[self.queens.len()].push(square);
        self.queens.push(square);
        self.tried[self.queens.len()].clear();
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
        self.leave(may_stop)?;
        self.queens.pop();
        Ok(())
    }

    /// Checks the level below the newest queen, as the search leaves it.
    fn leave(&self, may_stop: bool) -> Result<(), MistakeKind> {
        let (Search { n, order, .. }, depth) = (self.search, self.queens.len());
        if may_stop || depth == *n {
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
        missed.map(MistakeKind::Untried).map_or(Ok(()), Err)
    }
}

pub fn first_mistake(search: &Search, events: &[Event]) -> Option<Mistake> {
    // The order of the levels is judged from the start, before a mistake can muddle the depths.
    let start = &events[..events.len().min(8 * search.n)];
    let ([up, down], placed) = (fits(start, search.order, search.n), placings(start).count());
    let descending = (4 * up.max(down) >= 3 * placed).then_some(down > up);
    let mut audit = Audit {
        search,
        descending,
        queens: Vec::new(),
        tried: vec![Vec::new(); search.n + 1],
        blocked: Vec::new(),
    };

    // A run that places nothing after a solution has stopped there, whether or not it tidies up.
    let last_place = events.iter().rposition(|event| matches!(event, Event::Place(_)));
    let mut has_stopped = false;
    for (index, &event) in events.iter().enumerate() {
        let checked = match event {
            Event::Place(square) => audit.place(square),
            Event::Unplace(square) => audit.unplace(square, has_stopped),
            Event::Reject(square, Reasons::BLOCKED) if !audit.blocked.contains(&square) => {
                audit.blocked.push(square);
                Ok(())
            }
            _ => Ok(()),
        };
        has_stopped |= Some(index) == last_place && audit.queens.len() == search.n;
        let is_over = index + 1 == events.len() && audit.queens.is_empty();
        if let Err(kind) = checked.and_then(|()| audit.leave(has_stopped || !is_over)) {
            return Some(Mistake { step: index as u64 + 1, kind });
        }
    }
    None
}
