//! The rules of manual play, in which the user places the queens.

use nqueens_engine::{BoardLine, CompletionSearch, Event, RejectReasons, Search, Square};

/// The feedback on the player's last action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    Start,
    /// The player's move caused a `place`, `reject` or `unplace` event.
    Moved(Event),
    /// The player tried to remove a queen that the puzzle fixes in place.
    QueenIsFixed(Square),
    Undone,
    NothingToUndo,
    Checking,
    Completable(bool),
}

pub struct ManualGame {
    search: Search,
    queens: Vec<Square>,
    history: Vec<Vec<Square>>,
    completion: Option<CompletionSearch>,
    pub cursor: Square,
    pub remark: Feedback,
}

impl ManualGame {
    pub fn new(search: &Search) -> ManualGame {
        let queens = search.puzzle.fixed.iter().copied().collect();
        ManualGame {
            search: search.clone(),
            queens,
            history: Vec::new(),
            completion: None,
            cursor: Square::default(),
            remark: Feedback::Start,
        }
    }

    /// Adds the queens from a search, skipping any queen that an earlier queen attacks.
    pub fn start_from_queens(&mut self, queens: &[Square], cursor: Square) {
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
        self.set_feedback(Feedback::Start);
    }

    /// Removes the queen from a square, or tries to place a queen there if the square is empty.
    pub fn toggle_queen(&mut self, square: Square) {
        self.cursor = square;
        let reasons = self.reject_reasons(square);
        let remark = if self.search.puzzle.fixed.contains(&square) {
            Feedback::QueenIsFixed(square)
        } else if self.queens.contains(&square) {
            self.edit_queens(|queens| queens.retain(|&queen| queen != square));
            Feedback::Moved(Event::Unplace(square))
        } else if reasons == RejectReasons::NONE {
            self.edit_queens(|queens| queens.push(square));
            Feedback::Moved(Event::Place(square))
        } else {
            Feedback::Moved(Event::Reject(square, reasons))
        };
        self.set_feedback(remark);
    }

    pub fn clear(&mut self) {
        let fixed = self.search.puzzle.fixed.clone();
        self.edit_queens(|queens| queens.retain(|queen| fixed.contains(queen)));
        self.set_feedback(Feedback::Start);
    }

    pub fn undo(&mut self) {
        match self.history.pop() {
            Some(queens) => {
                self.queens = queens;
                self.set_feedback(Feedback::Undone);
            }
            None => self.set_feedback(Feedback::NothingToUndo),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.queens.len() == self.search.n
    }

    /// Finds a row or column that needs a queen but has no safe square left, and returns its kind
    /// and index.
    pub fn find_dead_end(&self) -> Option<(BoardLine, usize)> {
        let Search { n, order, .. } = self.search;
        let usable: Vec<_> = Square::all(n)
            .filter(|&square| self.reject_reasons(square) == RejectReasons::NONE)
            .collect();
        let mut lines = [order.level_line_kind(), order.choice_line_kind()]
            .into_iter()
            .flat_map(|line| (0..n).map(move |index| (line, index)));
        lines.find(|&(line, index)| {
            usable.iter().all(|&square| order.flag_index(line, square, n) != index)
        })
    }

    /// Returns a search in which every queen now on the board is fixed in place.
    pub fn search_with_queens_fixed(&self) -> Search {
        let mut search = self.search.clone();
        search.puzzle.fixed.extend(&self.queens);
        search
    }

    /// Starts checking whether the current position can be completed to a solution.
    pub fn start_completion_check(&mut self) {
        self.set_feedback(Feedback::Checking);
        self.completion = Some(CompletionSearch::new(&self.search_with_queens_fixed()));
    }

    pub fn is_checking(&self) -> bool {
        self.completion.is_some()
    }

    pub fn continue_completion_check(&mut self) {
        if let Some(possible) =
            self.completion.as_mut().and_then(CompletionSearch::search_one_slice)
        {
            self.set_feedback(Feedback::Completable(possible));
        }
    }

    /// Sets the feedback, and cancels any running check of whether the position can be completed.
    pub fn set_feedback(&mut self, remark: Feedback) {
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
