//! Decides what each square shows, independently of how the board is drawn.

use strum::VariantArray;

use super::motion::BoardMotion;
use nqueens_engine::describe::{ArrayKind, ElementId, LevelProgress, Snapshot};
use nqueens_engine::{
    BoardLine, Conflict, Event, FillOrder, Piece, Search, Square, set_bit_indices,
};

/// The state of a square, which decides its background colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareState {
    Open,
    Attacked,
    Blocked,
    /// The square is in a row or column that has no squares left to try.
    Exhausted,
    Placed,
    Rejected,
    Removed,
    /// The square holds a queen that attacks another square along this line.
    Attacker(BoardLine),
    /// The square is being checked, or a question asks about it.
    Highlighted,
}

/// The piece or mark that is drawn on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareSymbol {
    Queen,
    /// A hollow queen. It marks a queen that is being removed, or a queen that the puzzle requires
    /// on this square but that the search has not placed yet.
    Outline,
    Cross,
    /// A queen stood on this square, and its whole subtree has been searched.
    Ring,
    Question,
    Block,
}

/// A line that is drawn between two squares along a row, a column or a diagonal.
#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Square,
    pub to: Square,
    pub line: BoardLine,
    pub kind: RayKind,
}

/// The reason that a ray is drawn. The variants are ordered from least to most prominent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RayKind {
    /// The ray highlights a row, column or diagonal that a new queen attacks, that the code is
    /// scanning, or that the user is pointing at.
    Highlight,
    /// The ray shows an attack that the safety check never tested for, because the check had
    /// already rejected the square.
    Unread,
    Attack,
}

impl Ray {
    pub fn crosses(&self, square: Square) -> bool {
        let is_between =
            self.from.distance(square) + square.distance(self.to) == self.from.distance(self.to);
        self.line.joins(self.from, square) && is_between
    }
}

pub struct BoardScene {
    pub n: usize,
    pub order: FillOrder,
    pub piece: Piece,
    /// The square that the current step is about.
    pub focus: Option<Square>,
    /// The square under the keyboard cursor.
    pub cursor: Option<Square>,
    /// The index of the row or column that has no squares left to try, if there is one.
    pub exhausted_level: Option<usize>,
    /// The square from which the backtracking arrow points at the removed queen, if any. It is in
    /// the row or column that has no squares left to try.
    pub arrow: Option<Square>,
    /// Whether the queens form a solution, or formed a solution just before this step. Such a board
    /// is drawn without shading.
    pub is_solved: bool,
    pub rays: Vec<Ray>,
    /// The direction of the diagonals whose indices are written in the squares, if any.
    pub diagonals: Option<BoardLine>,
    /// The state of the step's animation, or `None` if the board is at rest.
    pub motion: Option<BoardMotion>,
    squares: Vec<(SquareState, Option<SquareSymbol>)>,
}

impl BoardScene {
    /// Creates a scene that shows the queens, and which squares are still safe.
    pub fn new(search: &Search, queens: &[Square]) -> BoardScene {
        let appearance = |square| {
            let is_attacked =
                queens.iter().any(|&queen| search.attack_line(queen, square).is_some());
            let state = if is_attacked || !search.puzzle_allows_square(square) {
                SquareState::Attacked
            } else {
                SquareState::Open
            };
            if queens.contains(&square) {
                (SquareState::Attacked, Some(SquareSymbol::Queen))
            } else if search.puzzle.blocked.contains(&square) {
                (SquareState::Blocked, Some(SquareSymbol::Block))
            } else if search.puzzle.fixed.contains(&square) {
                (state, Some(SquareSymbol::Outline))
            } else {
                (state, None)
            }
        };
        let squares = Square::all(search.n).map(appearance).collect();
        BoardScene {
            n: search.n,
            order: search.order,
            piece: search.piece(),
            focus: None,
            cursor: None,
            exhausted_level: None,
            arrow: None,
            is_solved: false,
            rays: Vec::new(),
            diagonals: None,
            motion: None,
            squares,
        }
    }

    /// Creates the scene for one point in a search. `answer` is the board that the program would
    /// print.
    pub fn for_step(search: &Search, snapshot: &Snapshot, answer: &[Square]) -> BoardScene {
        let is_full_board =
            snapshot.event == Some(Event::Discard) && search.fills_rows_or_columns_in_turn();
        if snapshot.event == Some(Event::Solution) || is_full_board {
            return BoardScene::for_full_board(search, answer);
        }
        let mut scene =
            BoardScene { focus: snapshot.focus, ..BoardScene::new(search, &snapshot.queens) };
        for &level in snapshot.state.levels.iter().chain(&snapshot.exhausted_level) {
            scene.mark_tried_squares(level);
        }
        if let Some(level) = snapshot.exhausted_level {
            scene.mark_dead_end(level.index);
        }
        for &square in &snapshot.eliminated {
            scene.set_square(square, SquareState::Open, SquareSymbol::Cross);
        }
        if let Some(level) = snapshot.wiped_out {
            scene.mark_dead_end(level);
            for choice in 0..search.n {
                scene.add_symbol_if_empty(search.order.square(level, choice), SquareSymbol::Cross);
            }
        }
        scene.show_safety_check_reads(search, snapshot);
        match (snapshot.event, snapshot.focus) {
            (Some(Event::Place(square)), _) => scene.show_placement(search, snapshot, square),
            (Some(Event::Reject(square, _)), _) => {
                for cause in &snapshot.unchecked_causes {
                    if let Some(queen) = cause.queen
                        && cause.line.joins(queen, square)
                    {
                        scene.rays.push(Ray {
                            from: queen,
                            to: square,
                            line: cause.line,
                            kind: RayKind::Unread,
                        });
                    }
                }
                for cause in &snapshot.causes {
                    scene.show_attackers(search, square, cause.queen.as_slice());
                }
                scene.set_square(square, SquareState::Rejected, SquareSymbol::Cross);
            }
            (Some(Event::Unplace(square)), _) => scene.show_removal(search, snapshot, square),
            (Some(Event::Wipeout(_)), Some(square)) => {
                scene.show_placement(search, snapshot, square)
            }
            (None, Some(square)) => {
                scene.set_square(square, SquareState::Highlighted, SquareSymbol::Question)
            }
            _ => {}
        }
        scene
    }

    /// Creates the scene for a full board. A solution is shown in green, and any other board shows
    /// its first pair of attacking queens.
    pub fn for_full_board(search: &Search, queens: &[Square]) -> BoardScene {
        let mut scene = BoardScene::new(search, queens);
        match search.first_conflict(queens) {
            Some(clash) => scene.show_conflict(search, clash),
            None => scene.show_solution(queens),
        }
        scene
    }

    /// Creates a scene that shows only the queens, so that a student can work out the attacked
    /// squares.
    pub fn for_exercise(search: &Search, queens: &[Square]) -> BoardScene {
        let mut scene = BoardScene::new(search, queens);
        scene.ignore_attacks();
        scene
    }

    /// Removes every sign of an attack: the shading, the lines and the marked attackers.
    pub fn ignore_attacks(&mut self) {
        self.rays.clear();
        for (state, _) in &mut self.squares {
            if matches!(
                state,
                SquareState::Attacked | SquareState::Attacker(_) | SquareState::Rejected
            ) {
                *state = SquareState::Open;
            }
        }
    }

    /// Draws every line that a piece attacks along, from edge to edge.
    pub fn show_lines_of_attack(&mut self, search: &Search, piece: Square) {
        self.add_attack_rays(search, piece, |_| true);
    }

    /// Draws the lines that a piece attacks along, over the squares that `is_covered` accepts.
    fn add_attack_rays(
        &mut self,
        search: &Search,
        piece: Square,
        is_covered: impl Fn(&Square) -> bool,
    ) {
        for &line in BoardLine::VARIANTS.iter().filter(|&&line| search.attacks_along(line)) {
            let covered: Vec<_> = Square::all(self.n)
                .filter(|&other| line.joins(piece, other))
                .filter(|other| *other == piece || is_covered(other))
                .collect();
            if let [from, .., to] = covered[..] {
                self.rays.push(Ray { from, to, line, kind: RayKind::Highlight });
            }
        }
    }

    fn show_solution(&mut self, queens: &[Square]) {
        self.is_solved = true;
        for &queen in queens {
            self.set_square(queen, SquareState::Placed, SquareSymbol::Queen);
        }
    }

    fn mark_tried_squares(&mut self, level: LevelProgress) {
        for choice in set_bit_indices(level.tried) {
            let is_searched = level.searched >> choice & 1 == 1;
            let square = self.order.square(level.index, choice);
            self.add_symbol_if_empty(
                square,
                if is_searched { SquareSymbol::Ring } else { SquareSymbol::Cross },
            );
            // A square that has been tried is no longer shown as available.
            if self.state_and_symbol(square).0 == SquareState::Open {
                self.square_mut(square).0 = SquareState::Attacked;
            }
        }
    }

    fn mark_dead_end(&mut self, level: usize) {
        self.exhausted_level = Some(level);
        for choice in 0..self.n {
            self.square_mut(self.order.square(level, choice)).0 = SquareState::Exhausted;
        }
    }

    /// Shows which squares the safety check reads. Reads of a 2-D board become rays over the
    /// scanned squares, and a read of a flag becomes a ray along the flag's whole line.
    fn show_safety_check_reads(&mut self, search: &Search, snapshot: &Snapshot) {
        let Some(focus) = snapshot.focus else { return };
        for scan in snapshot.accesses.chunk_by(|a, b| a.along == b.along) {
            let last = scan[scan.len() - 1];
            if let ArrayKind::Board = snapshot.array(last.cell.array).kind
                && let Some(line) = last.along
            {
                let to = self.order.square(last.cell.index / self.n, last.cell.index % self.n);
                self.rays.push(Ray { from: focus, to, line, kind: RayKind::Highlight });
            }
        }
        if snapshot.event.is_none()
            && let Some(access) = snapshot.accesses.last()
        {
            self.highlight_board_line_for_flag(search, snapshot, access.cell);
        }
    }

    /// Shows a newly placed queen, with its lines of attack drawn towards the rows or columns that
    /// are still empty.
    fn show_placement(&mut self, search: &Search, snapshot: &Snapshot, square: Square) {
        let level = |square| search.order.level_and_choice(square).0;
        let is_ahead = |other: &Square| {
            !search.fills_rows_or_columns_in_turn()
                || snapshot.queens.iter().all(|&queen| level(queen) != level(*other))
        };
        self.add_attack_rays(search, square, is_ahead);
        // A program with an incomplete safety check can place a queen on an attacked square.
        self.show_attackers(search, square, &snapshot.queens);
        self.set_square(square, SquareState::Placed, SquareSymbol::Queen);
    }

    fn show_removal(&mut self, search: &Search, snapshot: &Snapshot, square: Square) {
        let (level, choice) = self.order.level_and_choice(square);
        if self.exhausted_level == Some(level + 1) {
            self.arrow = Some(self.order.square(level + 1, choice));
        }
        // If the queen is removed from a solution, the search backtracks without reaching a dead
        // end.
        let was_solved = snapshot.queens.len() + 1 == self.n
            && search.first_conflict(&[&snapshot.queens[..], &[square]].concat()).is_none();
        if was_solved && self.exhausted_level.is_none() {
            *self = BoardScene { focus: self.focus, ..BoardScene::new(search, &snapshot.queens) };
            self.show_solution(&snapshot.queens);
        }
        self.set_square(square, SquareState::Removed, SquareSymbol::Outline);
    }

    /// Draws a ray along the whole row, column or diagonal whose use is recorded in the array
    /// element `cell`. Does nothing if that element is not such a flag.
    fn highlight_board_line_for_flag(
        &mut self,
        search: &Search,
        snapshot: &Snapshot,
        cell: ElementId,
    ) {
        let array = snapshot.array(cell.array);
        let squares: Vec<_> =
            array.squares_for_element(cell.index, search.order, search.n).collect();
        if let ArrayKind::Flags(line) = array.kind
            && let Some(&from) = squares.first()
            && let Some(&to) = squares.last()
        {
            self.rays.push(Ray { from, to, line, kind: RayKind::Highlight });
        }
    }

    /// Highlights what the array element under the user's pointer stands for on the board: a row, a
    /// column, a diagonal or a queen.
    pub fn highlight_array_element(
        &mut self,
        search: &Search,
        snapshot: &Snapshot,
        cell: ElementId,
    ) {
        let array = snapshot.array(cell.array);
        let squares: Vec<_> =
            array.squares_for_element(cell.index, search.order, search.n).collect();
        self.highlight_board_line_for_flag(search, snapshot, cell);
        let queen = squares.iter().find(|square| snapshot.queens.contains(square));
        self.cursor = if squares.len() == 1 { Some(squares[0]) } else { queen.copied() };
    }

    pub fn show_conflict(&mut self, search: &Search, clash: Conflict) {
        self.show_attackers(search, clash.second, &[clash.first]);
        self.set_square(clash.second, SquareState::Rejected, SquareSymbol::Queen);
        self.focus = Some(clash.second);
    }

    /// Draws a ray to `square` from each of `queens` that attacks it.
    pub fn show_attackers(&mut self, search: &Search, square: Square, queens: &[Square]) {
        for &queen in queens {
            if let Some(line) = search.attack_line(queen, square) {
                self.rays.push(Ray { from: queen, to: square, line, kind: RayKind::Attack });
                self.set_square(queen, SquareState::Attacker(line), SquareSymbol::Queen);
            }
        }
    }

    /// Hides which empty squares are attacked, so that the viewer has to work that out.
    pub fn hide_attacks(&mut self) {
        for (state, mark) in &mut self.squares {
            if *state == SquareState::Attacked && mark.is_none() {
                *state = SquareState::Open;
            }
        }
    }

    /// Returns the square under the cursor, or else the square that the current step is about.
    pub fn focused_square(&self) -> Option<Square> {
        self.cursor.or(self.focus)
    }

    pub fn is_in_current_row_or_column(&self, square: Square) -> bool {
        self.focus.is_some_and(|focus| self.order.level_line_kind().joins(focus, square))
    }

    /// Returns the index of a square's diagonal, or `None` if the scene does not show diagonal
    /// indices.
    pub fn diagonal_index(&self, square: Square) -> Option<usize> {
        Some(self.order.flag_index(self.diagonals?, square, self.n))
    }

    pub fn state_and_symbol(&self, square: Square) -> (SquareState, Option<SquareSymbol>) {
        self.squares[square.row * self.n + square.col]
    }

    pub fn set_square(&mut self, square: Square, state: SquareState, mark: SquareSymbol) {
        *self.square_mut(square) = (state, Some(mark));
    }

    /// Puts a mark on a square, unless the square already has a piece or a mark.
    fn add_symbol_if_empty(&mut self, square: Square, mark: SquareSymbol) {
        self.square_mut(square).1.get_or_insert(mark);
    }

    fn square_mut(&mut self, square: Square) -> &mut (SquareState, Option<SquareSymbol>) {
        &mut self.squares[square.row * self.n + square.col]
    }
}
