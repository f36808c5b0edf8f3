//! Finds the first of a student's events, printed or traced, that a backtracking search would not
//! have made. The squares of a level may be tried in any order.

use std::collections::HashSet;

use nqueens_engine::{Conflict, Event, FillOrder, MAX_N, RejectReasons, Search, Square};

/// Only the first events of a run, this many for each level, are used to decide whether levels are
/// filled from first to last or from last to first. Later events may be distorted by a mistake.
const DIRECTION_SAMPLE_PER_LEVEL: usize = 8;

/// A way in which a run differs from a correct backtracking search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    /// A queen was placed on an attacked square.
    Attacked(Conflict),
    /// A queen was placed on a square that already has a queen.
    Occupied(Square),
    /// A queen was placed on a square that the puzzle blocks.
    Blocked(Square),
    /// A test rejected this safe square.
    Rejected(Square),
    /// A queen was removed from a square that has no queen.
    RemovedAbsentQueen(Square),
    /// The queen that was removed is not the one that was placed last.
    RemovedOutOfOrder { removed: Square, newest: Square },
    /// The search left a level without trying this safe square.
    Skipped(Square),
    /// This square was tried before, with the same queens on the board.
    Repeated(Square),
    /// This solution was found before, with its queens placed in another order.
    DuplicateSolution,
    /// The run ends away from a solution, with this many queens still on the board.
    EndsEarly(usize),
    /// The next queen is one square past the edge of the board. The fields are its output line, and
    /// its row and column as they were printed.
    PastEdge { line: u32, row: i64, col: i64 },
}

/// Which kinds of event a run reports, and which shortcuts its search may take. These settings
/// decide which checks the audit applies.
#[derive(Clone, Copy)]
pub struct AuditRules {
    /// Whether the events cover the whole run, up to the end of the program.
    pub is_whole: bool,
    /// Whether the run shows its first queen. Without that queen, the safe squares are unknown.
    pub shows_first_level: bool,
    pub shows_last_level: bool,
    /// Whether each `reject` event comes from the program itself, and was not added afterwards to
    /// make up for a misplaced print statement.
    pub shows_tests: bool,
    /// Whether the search is allowed to stop at a solution.
    pub may_stop: bool,
    /// Whether the search may remove a queen at once if that queen leaves some empty level with no
    /// safe square.
    pub may_look_ahead: bool,
}

pub struct Audit {
    /// The first mistake, with the index of its event.
    pub mistake: Option<(usize, MistakeKind)>,
    /// Whether the search skipped squares because they are reflections of squares that it tried.
    pub is_mirrored: bool,
}

/// An iterator over events that can be cloned, so that a run can be read more than once.
pub trait EventIterator: DoubleEndedIterator<Item = Event> + ExactSizeIterator + Clone {}

impl<T: DoubleEndedIterator<Item = Event> + ExactSizeIterator + Clone> EventIterator for T {}

/// Checks the events of a run against the rules of backtracking.
pub fn audit(search: &Search, events: impl EventIterator, rules: AuditRules) -> Audit {
    let start = events.clone().take(DIRECTION_SAMPLE_PER_LEVEL * search.n);
    let [up, down] = count_matches_per_fill_direction(start.clone(), search.order, search.n);
    // A direction is trusted if at least three quarters of the placements follow it.
    let has_direction = 4 * up.max(down) >= 3 * placements_with_depth(start).count();
    let mut auditor = Auditor {
        search,
        rules,
        is_descending: has_direction.then_some(down > up),
        queens: Vec::new(),
        tried: vec![Vec::new(); search.n + 1],
        blocked: Vec::new(),
        solutions: HashSet::new(),
        is_mirrored: false,
    };
    let mistake = auditor.first_mistake(events);
    Audit { mistake, is_mirrored: auditor.is_mirrored }
}

/// Returns each placement, with the number of queens that were on the board before it.
fn placements_with_depth(events: impl EventIterator) -> impl Iterator<Item = (usize, Square)> {
    let mut depth = 0usize;
    events.filter_map(move |event| match event {
        Event::Place(square) => {
            depth += 1;
            Some((depth - 1, square))
        }
        Event::Unplace(_) => {
            depth = depth.saturating_sub(1);
            None
        }
        _ => None,
    })
}

/// Counts the placements that are on the expected level if levels are filled from first to last,
/// and if they are filled from last to first.
fn count_matches_per_fill_direction(
    events: impl EventIterator,
    order: FillOrder,
    n: usize,
) -> [usize; 2] {
    let mut up = 0;
    let mut down = 0;
    for (depth, square) in placements_with_depth(events) {
        let (level, _) = order.level_and_choice(square);
        if level == depth {
            up += 1;
        }
        if level + depth + 1 == n {
            down += 1;
        }
    }
    [up, down]
}

/// Returns true if every queen is on the level that matches the number of queens placed before it,
/// whether levels are filled from first to last or from last to first.
pub fn has_levels_matching_depths(events: impl EventIterator, order: FillOrder, n: usize) -> bool {
    count_matches_per_fill_direction(events.clone(), order, n)
        .contains(&placements_with_depth(events).count())
}

/// Determines whether the run fills the board row by row or column by column.
pub fn infer_fill_order(events: impl EventIterator, n: usize) -> FillOrder {
    // Queens that are never removed distort the depths, so the first 2N events decide, and the
    // whole run only breaks a tie.
    let score = |order| {
        [2 * n, usize::MAX].map(|limit| {
            count_matches_per_fill_direction(events.clone().take(limit), order, n).into_iter().max()
        })
    };
    if score(FillOrder::Rows) > score(FillOrder::Columns) {
        FillOrder::Rows
    } else {
        FillOrder::Columns
    }
}

/// Returns the column of the queen in each row. This identifies a solution, whatever the order in
/// which its queens were placed.
pub fn solution_key(queens: &[Square]) -> [u8; MAX_N] {
    let mut key = [0; MAX_N];
    for queen in queens {
        key[queen.row] = queen.col as u8;
    }
    key
}

struct Auditor<'a> {
    search: &'a Search,
    rules: AuditRules,
    /// Whether levels are filled from last to first, or `None` if they follow no fixed order.
    is_descending: Option<bool>,
    queens: Vec<Square>,
    /// The squares tried so far at each depth of the current path.
    tried: Vec<Vec<Square>>,
    /// The squares that the run itself has reported as blocked.
    blocked: Vec<Square>,
    solutions: HashSet<[u8; MAX_N]>,
    is_mirrored: bool,
}

impl Auditor<'_> {
    fn first_mistake(&mut self, events: impl EventIterator) -> Option<(usize, MistakeKind)> {
        // A run that places no queen after a solution has stopped at that solution, whether or not
        // it then removes its queens.
        let last_place = if self.rules.may_stop {
            events.clone().rposition(|event| matches!(event, Event::Place(_)))
        } else {
            None
        };
        let last = events.len().saturating_sub(1);
        let mut has_stopped = false;
        for (index, event) in events.enumerate() {
            let checked = match event {
                Event::Place(square) => self.check_place(square),
                Event::Unplace(square) => self.check_unplace(square, has_stopped),
                Event::Reject(square, RejectReasons::BLOCKED)
                    if !self.blocked.contains(&square) =>
                {
                    self.blocked.push(square);
                    Ok(())
                }
                Event::Reject(square, _) if self.rules.shows_tests && self.is_safe(square) => {
                    Err(MistakeKind::Rejected(square))
                }
                _ => Ok(()),
            };
            if let Err(kind) = checked {
                return Some((index, kind));
            }
            if Some(index) == last_place && self.queens.len() == self.search.n {
                has_stopped = true;
            }
        }
        if self.queens.is_empty() && self.search.n > 1 && self.has_tried_mirror_half() {
            self.is_mirrored = true;
        }
        if has_stopped || !self.rules.is_whole || !self.rules.shows_first_level {
            return None;
        }
        let kind = match self.queens.len() {
            0 => self.check_no_safe_square_skipped().err()?,
            left => MistakeKind::EndsEarly(left),
        };
        Some((last, kind))
    }

    fn check_place(&mut self, square: Square) -> Result<(), MistakeKind> {
        if self.queens.contains(&square) {
            return Err(MistakeKind::Occupied(square));
        } else if let Some(clash) = self.search.first_attack_on(&self.queens, square) {
            return Err(MistakeKind::Attacked(clash));
        } else if !self.search.puzzle_allows_square(square) {
            return Err(MistakeKind::Blocked(square));
        }
        let depth = self.queens.len();
        if self.tried[depth].contains(&square) {
            // A program may search twice, say once to count and once to print.
            if depth > 0 || self.check_no_safe_square_skipped().is_err() {
                return Err(MistakeKind::Repeated(square));
            }
            self.tried[0].clear();
            self.solutions.clear();
        }
        self.tried[depth].push(square);
        self.queens.push(square);
        self.tried[depth + 1].clear();
        if depth + 1 == self.search.n && !self.solutions.insert(solution_key(&self.queens)) {
            return Err(MistakeKind::DuplicateSolution);
        }
        Ok(())
    }

    fn check_unplace(&mut self, square: Square, may_stop: bool) -> Result<(), MistakeKind> {
        match self.queens.last() {
            Some(&newest) if newest == square => {}
            Some(&newest) if self.queens.contains(&square) => {
                return Err(MistakeKind::RemovedOutOfOrder { removed: square, newest });
            }
            _ => return Err(MistakeKind::RemovedAbsentQueen(square)),
        }
        if !may_stop {
            self.check_no_safe_square_skipped()?;
        }
        self.queens.pop();
        Ok(())
    }

    /// Checks that no safe square was skipped on the level below the newest queen, as the search
    /// leaves that level.
    fn check_no_safe_square_skipped(&mut self) -> Result<(), MistakeKind> {
        let Search { n, order, .. } = self.search;
        let depth = self.queens.len();
        let is_hidden =
            !self.rules.shows_first_level || (depth + 1 == *n && !self.rules.shows_last_level);
        if depth == *n || is_hidden {
            return Ok(());
        }
        let is_untried =
            |square: &Square| self.is_safe(*square) && !self.tried[depth].contains(square);
        let first_untried =
            |level: usize| (0..*n).map(|choice| order.square(level, choice)).find(is_untried);
        let is_empty = |&level: &usize| {
            self.queens.iter().all(|&queen| order.level_and_choice(queen).0 != level)
        };
        let mut empty_levels = (0..*n).filter(is_empty);
        // A program that fills the levels in no fixed order may examine all the empty levels to
        // choose the next one. It is therefore allowed to backtrack as soon as any empty level has
        // no safe square.
        let looks_ahead = self.rules.may_look_ahead || self.is_descending.is_none();
        let skipped = match self.tried[depth].first() {
            Some(&square) => first_untried(order.level_and_choice(square).0),
            None if looks_ahead
                && empty_levels.clone().any(|level| first_untried(level).is_none()) =>
            {
                None
            }
            None if self.is_descending == Some(true) => {
                empty_levels.next_back().and_then(first_untried)
            }
            None => empty_levels.next().and_then(first_untried),
        };
        let Some(square) = skipped else { return Ok(()) };
        if self.has_tried_mirror_half() {
            self.is_mirrored = true;
            return Ok(());
        }
        Err(MistakeKind::Skipped(square))
    }

    fn is_safe(&self, square: Square) -> bool {
        let is_clear = |queen: &Square| *queen != square && queen.board_line_to(square).is_none();
        self.queens.iter().all(is_clear)
            && self.search.puzzle_allows_square(square)
            && !self.blocked.contains(&square)
    }

    /// Returns true if the board is symmetric, and the search tried exactly one square of each
    /// reflected pair of safe squares on the current level.
    fn has_tried_mirror_half(&self) -> bool {
        let Search { n, order, .. } = self.search;
        let tried = &self.tried[self.queens.len()];
        let reflect = |square: Square| {
            let (level, choice) = order.level_and_choice(square);
            order.square(level, n - 1 - choice)
        };
        let Some(&first) = tried.first() else { return false };
        let is_covered = |square: Square| {
            if square == reflect(square) {
                return tried.contains(&square);
            }
            tried.contains(&square) != tried.contains(&reflect(square))
        };
        self.search.puzzle.is_empty()
            && self.queens.iter().all(|&queen| reflect(queen) == queen)
            && (0..*n)
                .map(|choice| order.square(order.level_and_choice(first).0, choice))
                .filter(|&square| self.search.first_attack_on(&self.queens, square).is_none())
                .all(is_covered)
    }
}
