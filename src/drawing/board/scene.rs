//! What stands on each square, decided apart from how it is drawn.

use strum::VariantArray;

use nqueens_engine::describe::{CellId, Holds, Level, Moment};
use nqueens_engine::{BoardLine, Clash, Event, Order, Piece, Search, Square, choices};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Open,
    Attacked,
    Blocked,
    /// In a level that has no square left.
    UsedUp,
    Placed,
    Refused,
    Leaving,
    /// Under the queen at the far end of a ray.
    Attacker(BoardLine),
    /// The square on trial, or the one that is asked about.
    Asked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Queen,
    /// A queen who is coming off, or one that the puzzle fixes and who is not there yet.
    Outline,
    Cross,
    /// A queen stood here, and everything below her was searched.
    Ring,
    Question,
    Block,
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Square,
    pub to: Square,
    pub line: BoardLine,
    pub kind: RayKind,
}

/// The weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RayKind {
    /// A line that was closed, walked or pointed at.
    Along,
    /// An attack that the test did not come to.
    Unread,
    Attack,
}

impl Ray {
    pub fn crosses(&self, square: Square) -> bool {
        let is_within =
            self.from.distance(square) + square.distance(self.to) == self.from.distance(self.to);
        self.line.joins(self.from, square) && is_within
    }
}

pub struct Scene {
    pub n: usize,
    pub order: Order,
    pub piece: Piece,
    /// The square that the step is about.
    pub focus: Option<Square>,
    /// Where the keys are pointing.
    pub cursor: Option<Square>,
    pub used_up: Option<usize>,
    /// The square of a used-up level at whose far edge an arrow points back.
    pub arrow: Option<Square>,
    /// Whether the queens are a solution, or were one just before this step.
    is_solved: bool,
    pub rays: Vec<Ray>,
    /// The kind of diagonal whose indices are written into the squares.
    pub diagonals: Option<BoardLine>,
    squares: Vec<(Ground, Option<Sign>)>,
}

impl Scene {
    /// The queens, and the squares that they leave open.
    pub fn new(search: &Search, queens: &[Square]) -> Scene {
        let look = |square| {
            let is_attacked = queens.iter().any(|&queen| search.attack(queen, square).is_some());
            let ground = if is_attacked || !search.is_open(square) {
                Ground::Attacked
            } else {
                Ground::Open
            };
            if queens.contains(&square) {
                (Ground::Attacked, Some(Sign::Queen))
            } else if search.puzzle.blocked.contains(&square) {
                (Ground::Blocked, Some(Sign::Block))
            } else {
                (ground, search.puzzle.fixed.contains(&square).then_some(Sign::Outline))
            }
        };
        let (n, order, piece) = (search.n, search.order, search.piece());
        let squares = Square::all(n).map(look).collect();
        Scene {
            n,
            order,
            piece,
            focus: None,
            cursor: None,
            used_up: None,
            arrow: None,
            is_solved: false,
            rays: Vec::new(),
            diagonals: None,
            squares,
        }
    }

    /// `answer` is the board that the program would print.
    pub fn of_moment(search: &Search, moment: &Moment, answer: &[Square]) -> Scene {
        let is_full_board = moment.event == Some(Event::Discard) && search.has_levels();
        if moment.event == Some(Event::Solution) || is_full_board {
            return Scene::of_answer(search, answer);
        }
        let mut scene = Scene { focus: moment.focus, ..Scene::new(search, &moment.queens) };
        for &level in moment.state.levels.iter().chain(&moment.used_up) {
            scene.mark_tried(level);
        }
        if let Some(level) = moment.used_up {
            scene.use_up(level.index);
        }
        for &square in &moment.struck {
            scene.set(square, Ground::Open, Sign::Cross);
        }
        if let Some(level) = moment.wiped_out {
            scene.use_up(level);
            for choice in 0..search.n {
                scene.add_sign(search.order.square(level, choice), Sign::Cross);
            }
        }
        scene.show_reads(search, moment);
        match (moment.event, moment.focus) {
            (Some(Event::Place(square)), _) => scene.place(search, moment, square),
            (Some(Event::Reject(square, _)), _) => {
                for cause in &moment.unread_causes {
                    let ray =
                        |from| Ray { from, to: square, line: cause.line, kind: RayKind::Unread };
                    scene.rays.extend(
                        cause.queen.filter(|&queen| cause.line.joins(queen, square)).map(ray),
                    );
                }
                for cause in &moment.causes {
                    scene.show_attackers(search, square, cause.queen.as_slice());
                }
                scene.set(square, Ground::Refused, Sign::Cross);
            }
            (Some(Event::Unplace(square)), _) => scene.take_back(search, moment, square),
            (Some(Event::Wipeout(_)), Some(square)) => scene.place(search, moment, square),
            (None, Some(square)) => scene.set(square, Ground::Asked, Sign::Question),
            _ => {}
        }
        scene
    }

    /// A full board: all green if it is right, or else with its first attacking pair.
    pub fn of_answer(search: &Search, queens: &[Square]) -> Scene {
        let mut scene = Scene::new(search, queens);
        match search.clash(queens) {
            Some(clash) => scene.show_clash(search, clash),
            None => scene.solve(queens),
        }
        scene
    }

    /// The queens alone, for someone who is to work out the rest.
    pub fn of_exercise(search: &Search, queens: &[Square]) -> Scene {
        let mut scene = Scene::new(search, queens);
        for (ground, _) in &mut scene.squares {
            if *ground == Ground::Attacked {
                *ground = Ground::Open;
            }
        }
        scene
    }

    fn solve(&mut self, queens: &[Square]) {
        self.is_solved = true;
        for &queen in queens {
            self.set(queen, Ground::Placed, Sign::Queen);
        }
    }

    fn mark_tried(&mut self, level: Level) {
        for choice in choices(level.tried) {
            let is_searched = level.searched >> choice & 1 == 1;
            let square = self.order.square(level.index, choice);
            self.add_sign(square, if is_searched { Sign::Ring } else { Sign::Cross });
            // What was tried is open no more.
            if self.look(square).0 == Ground::Open {
                self.square(square).0 = Ground::Attacked;
            }
        }
    }

    fn use_up(&mut self, level: usize) {
        self.used_up = Some(level);
        for choice in 0..self.n {
            self.square(self.order.square(level, choice)).0 = Ground::UsedUp;
        }
    }

    /// Ties what a test reads to its squares: the cells of a 2-D board to the rays that walked over
    /// them, and the flag that is being looked at to its whole line.
    fn show_reads(&mut self, search: &Search, moment: &Moment) {
        let Some(focus) = moment.focus else { return };
        for walk in moment.accesses.chunk_by(|a, b| a.along == b.along) {
            let last = walk[walk.len() - 1];
            if let (Holds::Board, Some(line)) = (moment.array(last.cell.array).holds, last.along) {
                let to = self.order.square(last.cell.index / self.n, last.cell.index % self.n);
                self.rays.push(Ray { from: focus, to, line, kind: RayKind::Along });
            }
        }
        if let (None, Some(access)) = (moment.event, moment.accesses.last()) {
            self.show_flag(search, moment, access.cell);
        }
    }

    /// Her lines are drawn towards the levels that are still to be filled.
    fn place(&mut self, search: &Search, moment: &Moment, square: Square) {
        let level = |square| search.order.locate(square).0;
        let is_ahead = |other: &Square| {
            !search.has_levels() || moment.queens.iter().all(|&queen| level(queen) != level(*other))
        };
        for &line in BoardLine::VARIANTS.iter().filter(|&&line| search.attacks_along(line)) {
            let closed = Square::all(self.n).filter(|&other| line.joins(square, other));
            let closed: Vec<_> =
                closed.filter(|other| *other == square || is_ahead(other)).collect();
            if let [from, .., to] = closed[..] {
                self.rays.push(Ray { from, to, line, kind: RayKind::Along });
            }
        }
        // A program that tests too little can put a queen on an attacked square.
        self.show_attackers(search, square, &moment.queens);
        self.set(square, Ground::Placed, Sign::Queen);
    }

    fn take_back(&mut self, search: &Search, moment: &Moment, square: Square) {
        let (level, choice) = self.order.locate(square);
        if self.used_up == Some(level + 1) {
            // An arrow that ended at her would say that she has just moved there.
            let aside = if choice + 2 < self.n { choice + 1 } else { choice.saturating_sub(2) };
            self.arrow = Some(self.order.square(level + 1, aside));
        }
        // She leaves a solution, which is why no level is used up.
        let was_solved = moment.queens.len() + 1 == self.n
            && search.clash(&[&moment.queens[..], &[square]].concat()).is_none();
        if was_solved && self.used_up.is_none() {
            *self = Scene { focus: self.focus, ..Scene::new(search, &moment.queens) };
            self.solve(&moment.queens);
        }
        self.set(square, Ground::Leaving, Sign::Outline);
    }

    /// The whole of a flag's line. Any other cell has none.
    fn show_flag(&mut self, search: &Search, moment: &Moment, cell: CellId) {
        let array = moment.array(cell.array);
        let squares: Vec<_> = array.squares_of(cell.index, search.order, search.n).collect();
        if let (Holds::Flags(line), &[from, .., to] | &[from @ to]) = (array.holds, &squares[..]) {
            self.rays.push(Ray { from, to, line, kind: RayKind::Along });
        }
    }

    /// A cell that is pointed at: the whole of its line, or else its queen.
    pub fn show_cell(&mut self, search: &Search, moment: &Moment, cell: CellId) {
        let array = moment.array(cell.array);
        let squares: Vec<_> = array.squares_of(cell.index, search.order, search.n).collect();
        self.show_flag(search, moment, cell);
        let queen = squares.iter().find(|square| moment.queens.contains(square));
        self.cursor = queen.or(squares.first().filter(|_| squares.len() == 1)).copied();
    }

    pub fn show_clash(&mut self, search: &Search, clash: Clash) {
        self.show_attackers(search, clash.second, &[clash.first]);
        self.set(clash.second, Ground::Refused, Sign::Queen);
        self.focus = Some(clash.second);
    }

    /// Draws a ray to `square` from each of `queens` that attacks it.
    pub fn show_attackers(&mut self, search: &Search, square: Square, queens: &[Square]) {
        for &queen in queens {
            if let Some(line) = search.attack(queen, square) {
                self.rays.push(Ray { from: queen, to: square, line, kind: RayKind::Attack });
                self.set(queen, Ground::Attacker(line), Sign::Queen);
            }
        }
    }

    /// Leaves it to the viewer to work out which squares are attacked.
    pub fn hide_attacks(&mut self) {
        for (ground, sign) in &mut self.squares {
            if *ground == Ground::Attacked && sign.is_none() {
                *ground = Ground::Open;
            }
        }
    }

    /// The square that the keys or the step are about.
    pub fn pointed(&self) -> Option<Square> {
        self.cursor.or(self.focus)
    }

    /// True if no square has to be told from another by its shade, so that all can be bright.
    pub fn is_plain(&self) -> bool {
        let is_shaded =
            |(ground, _): &(Ground, _)| !matches!(ground, Ground::Open | Ground::Blocked);
        self.is_solved || !self.squares.iter().any(is_shaded)
    }

    pub fn is_in_running_level(&self, square: Square) -> bool {
        self.focus.is_some_and(|focus| self.order.level_line().joins(focus, square))
    }

    /// The index of a square's diagonal, where those are written into the squares.
    pub fn number(&self, square: Square) -> Option<usize> {
        Some(self.order.index(self.diagonals?, square, self.n))
    }

    pub fn look(&self, square: Square) -> (Ground, Option<Sign>) {
        self.squares[square.row * self.n + square.col]
    }

    pub fn set(&mut self, square: Square, ground: Ground, sign: Sign) {
        *self.square(square) = (ground, Some(sign));
    }

    /// Only where the square has none yet.
    fn add_sign(&mut self, square: Square, sign: Sign) {
        self.square(square).1.get_or_insert(sign);
    }

    fn square(&mut self, square: Square) -> &mut (Ground, Option<Sign>) {
        &mut self.squares[square.row * self.n + square.col]
    }
}
