//! The rules of manual play, in which the user places the queens.

use nqueens_engine::{BoardLine, Completion, Event, RejectReasons, Search, Square};

/// The feedback on the player's last action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Start,
    /// The player's move caused a `place`, `reject` or `unplace` event.
    Did(Event),
    /// The player tried to remove a queen that the puzzle fixes in place.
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

    /// Adds the queens from a search, skipping any queen that an earlier queen attacks.
    pub fn start_from(&mut self, queens: &[Square], cursor: Square) {
        for &queen in queens {
            if !self.queens.contains(&queen) && self.reject_reasons(queen) == RejectReasons::NONE {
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

    /// Removes the queen from a square, or tries to place a queen there if the square is empty.
    pub fn toggle(&mut self, square: Square) {
        self.cursor = square;
        let reasons = self.reject_reasons(square);
        let remark = if self.search.puzzle.fixed.contains(&square) {
            Remark::Fixed(square)
        } else if self.queens.contains(&square) {
            self.edit_queens(|queens| queens.retain(|&queen| queen != square));
            Remark::Did(Event::Unplace(square))
        } else if reasons == RejectReasons::NONE {
            self.edit_queens(|queens| queens.push(square));
            Remark::Did(Event::Place(square))
        } else {
            Remark::Did(Event::Reject(square, reasons))
        };
        self.say(remark);
    }

    pub fn clear(&mut self) {
        let fixed = self.search.puzzle.fixed.clone();
        self.edit_queens(|queens| queens.retain(|queen| fixed.contains(queen)));
        self.say(Remark::Start);
    }

    pub fn undo(&mut self) {
        match self.history.pop() {
            Some(queens) => {
                self.queens = queens;
                self.say(Remark::Undone);
            }
            None => self.say(Remark::NothingToUndo),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.queens.len() == self.search.n
    }

    /// Finds a row or column that needs a queen but has no safe square left, and returns its kind
    /// and index.
    pub fn dead_end(&self) -> Option<(BoardLine, usize)> {
        let Search { n, order, .. } = self.search;
        let usable: Vec<_> = Square::all(n)
            .filter(|&square| self.reject_reasons(square) == RejectReasons::NONE)
            .collect();
        let mut lines = [order.level_line(), order.choice_line()]
            .into_iter()
            .flat_map(|line| (0..n).map(move |index| (line, index)));
        lines.find(|&(line, index)| {
            usable.iter().all(|&square| order.flag_index(line, square, n) != index)
        })
    }

    /// Returns a search in which every queen now on the board is fixed in place.
    pub fn as_puzzle(&self) -> Search {
        let mut search = self.search.clone();
        search.puzzle.fixed.extend(&self.queens);
        search
    }

    /// Starts checking whether the current position can be completed to a solution.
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

    /// Sets the feedback, and cancels any running check of whether the position can be completed.
    pub fn say(&mut self, remark: Remark) {
        self.remark = remark;
        self.completion = None;
    }

    fn reject_reasons(&self, square: Square) -> RejectReasons {
        if self.search.puzzle.blocked.contains(&square) {
            return RejectReasons::BLOCKED;
        }
        RejectReasons::from_attackers(square, self.queens.iter().copied())
    }

    fn edit_queens(&mut self, edit: impl FnOnce(&mut Vec<Square>)) {
        let before = self.queens.clone();
        edit(&mut self.queens);
        if before != self.queens {
            self.history.push(before);
        }
    }
}
