//! Placing queens by hand.

use nqueens_engine::{BoardLine, Completion, Event, RejectReasons, Search, Square};

/// What came of the last thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Start,
    /// A `place`, a `reject` or an `unplace`.
    Did(Event),
    /// The puzzle's own queens stay.
    Fixed(Square),
    Undone,
    NothingToUndo,
    Thinking,
    Possible(bool),
}

pub struct Manual {
    search: Search,
    queens: Vec<Square>,
    history: Vec<Vec<Square>>,
    completion: Option<Completion>,
    pub cursor: Square,
    pub remark: Remark,
}

impl Manual {
    pub fn new(search: &Search) -> Manual {
        let queens = search.puzzle.fixed.iter().copied().collect();
        Manual {
            search: search.clone(),
            queens,
            history: Vec::new(),
            completion: None,
            cursor: Square::default(),
            remark: Remark::Start,
        }
    }

    /// Adds the queens of a search, except any that an earlier one attacks.
    pub fn start_from(&mut self, queens: &[Square], cursor: Square) {
        for &queen in queens {
            if !self.queens.contains(&queen) && self.test(queen) == RejectReasons::NONE {
                self.queens.push(queen);
            }
        }
        self.cursor = cursor;
    }

    pub fn search(&self) -> &Search {
        &self.search
    }

    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    pub fn move_cursor(&mut self, down: isize, right: isize) {
        self.cursor = self.cursor.offset(down, right, self.search.n).unwrap_or(self.cursor);
        self.say(Remark::Start);
    }

    /// Removes the queen on a square, or tries to place one there.
    pub fn toggle(&mut self, square: Square) {
        self.cursor = square;
        let reasons = self.test(square);
        let remark = if self.search.puzzle.fixed.contains(&square) {
            Remark::Fixed(square)
        } else if self.queens.contains(&square) {
            self.change(|queens| queens.retain(|&queen| queen != square));
            Remark::Did(Event::Unplace(square))
        } else if reasons == RejectReasons::NONE {
            self.change(|queens| queens.push(square));
            Remark::Did(Event::Place(square))
        } else {
            Remark::Did(Event::Reject(square, reasons))
        };
        self.say(remark);
    }

    pub fn clear(&mut self) {
        let fixed = self.search.puzzle.fixed.clone();
        self.change(|queens| queens.retain(|queen| fixed.contains(queen)));
        self.say(Remark::Start);
    }

    pub fn undo(&mut self) {
        let before = self.history.pop();
        self.say(if before.is_some() { Remark::Undone } else { Remark::NothingToUndo });
        self.queens = before.unwrap_or_else(|| self.queens.clone());
    }

    pub fn is_solved(&self) -> bool {
        self.queens.len() == self.search.n
    }

    /// A row or a column that needs a queen and has no square left for one, and its number.
    pub fn dead_end(&self) -> Option<(BoardLine, usize)> {
        let Search { n, order, .. } = self.search;
        let usable: Vec<_> =
            Square::all(n).filter(|&square| self.test(square) == RejectReasons::NONE).collect();
        let mut lines = [order.level_line(), order.choice_line()]
            .into_iter()
            .flat_map(|line| (0..n).map(move |index| (line, index)));
        lines.find(|&(line, index)| {
            usable.iter().all(|&square| order.flag_index(line, square, n) != index)
        })
    }

    /// The search that keeps every queen on the board where she is.
    pub fn as_puzzle(&self) -> Search {
        let mut search = self.search.clone();
        search.puzzle.fixed.extend(&self.queens);
        search
    }

    /// Starts to find out whether the position can be completed.
    pub fn ask(&mut self) {
        self.say(Remark::Thinking);
        self.completion = Some(Completion::new(&self.as_puzzle()));
    }

    pub fn is_thinking(&self) -> bool {
        self.completion.is_some()
    }

    pub fn work(&mut self) {
        if let Some(possible) = self.completion.as_mut().and_then(Completion::work) {
            self.say(Remark::Possible(possible));
        }
    }

    /// Any new remark also drops a question that was still being thought about.
    pub fn say(&mut self, remark: Remark) {
        (self.remark, self.completion) = (remark, None);
    }

    fn test(&self, square: Square) -> RejectReasons {
        if self.search.puzzle.blocked.contains(&square) {
            return RejectReasons::BLOCKED;
        }
        RejectReasons::from_attackers(square, self.queens.iter().copied())
    }

    fn change(&mut self, edit: impl FnOnce(&mut Vec<Square>)) {
        let before = self.queens.clone();
        edit(&mut self.queens);
        if before != self.queens {
            self.history.push(before);
        }
    }
}
