//! What stands on each square, decided apart from how it is drawn.

use crate::engine::describe::{CellId, Holds, Level, Moment};
use crate::engine::{BoardLine, Clash, Event, Order, Piece, Search, Square, choices};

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
    /// Points from a used-up level back to the queen before it.
    Arrow,
    Question,
    Block,
    /// A line whose flag the step has used.
    Line(BoardLine),
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Square,
    pub to: Square,
    pub line: BoardLine,
    /// An attack is bold. A line that was only walked or closed is thin.
    pub is_attack: bool,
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
            None => {
                for &queen in queens {
                    scene.set(queen, Ground::Placed, Sign::Queen);
                }
            }
        }
        scene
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

    /// Ties each cell that the step has used to its squares: a flag to its whole line, and a cell
    /// of a 2-D board to the ray that read it.
    fn show_reads(&mut self, search: &Search, moment: &Moment) {
        let used = moment.accesses.iter().map(|access| (access.cell, access.along));
        let causes = moment.causes.iter().filter_map(|cause| Some((cause.cell?, None)));
        for (cell, along) in used.chain(causes) {
            let array = moment.array(cell.array);
            if let Some(line) = array.flag_line() {
                for square in array.squares_of(cell.index, search.order, search.n) {
                    self.add_sign(square, Sign::Line(line));
                }
            } else if let (Holds::Board, Some(line)) = (array.holds, along) {
                self.add_sign(
                    self.order.square(cell.index / self.n, cell.index % self.n),
                    Sign::Line(line),
                );
            }
        }
    }

    fn place(&mut self, search: &Search, moment: &Moment, square: Square) {
        let is_closed = |line: &BoardLine| {
            search.attacks_along(*line)
                && (*line != search.order.level_line() || !search.has_levels())
        };
        for line in [BoardLine::Row, BoardLine::Column, BoardLine::Rising, BoardLine::Falling]
            .into_iter()
            .filter(is_closed)
        {
            let on_line: Vec<_> =
                Square::all(self.n).filter(|&other| line.joins(square, other)).collect();
            self.rays.push(Ray {
                from: on_line[0],
                to: on_line[on_line.len() - 1],
                line,
                is_attack: false,
            });
        }
        // A program that tests too little can put a queen on an attacked square.
        self.show_attackers(search, square, &moment.queens);
        self.set(square, Ground::Placed, Sign::Queen);
    }

    /// The arrow points at her from the used-up level, or away from her where there is none.
    fn take_back(&mut self, search: &Search, moment: &Moment, square: Square) {
        let (level, choice) = self.order.locate(square);
        let arrow = match self.used_up {
            Some(used_up) => Some(used_up).filter(|&used_up| used_up == level + 1),
            None => {
                level.checked_sub(1).filter(|_| search.has_levels() && !moment.lines.is_empty())
            }
        };
        if let Some(arrow) = arrow.map(|level| self.order.square(level, choice))
            && !moment.queens.contains(&arrow)
        {
            self.square(arrow).1 = Some(Sign::Arrow);
        }
        // She leaves a solution, which is why no level is used up.
        let was_solved = moment.queens.len() + 1 == self.n
            && search.clash(&[&moment.queens[..], &[square]].concat()).is_none();
        if was_solved && self.used_up.is_none() {
            for &queen in &moment.queens {
                self.set(queen, Ground::Placed, Sign::Queen);
            }
        }
        self.set(square, Ground::Leaving, Sign::Outline);
    }

    /// A cell that is pointed at: the whole of its line, or else its queen.
    pub fn show_cell(&mut self, search: &Search, moment: &Moment, cell: CellId) {
        let array = moment.array(cell.array);
        let squares: Vec<_> = array.squares_of(cell.index, search.order, search.n).collect();
        if let (Holds::Flags(line), [from, .., to] | [from @ to]) = (array.holds, &squares[..]) {
            self.rays.push(Ray { from: *from, to: *to, line, is_attack: false });
        }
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
                self.rays.push(Ray { from: queen, to: square, line, is_attack: true });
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

    /// For a board that is shown without the arrays that it was read from.
    pub fn hide_reads(&mut self) {
        for (_, sign) in &mut self.squares {
            sign.take_if(|sign| matches!(sign, Sign::Line(_)));
        }
    }

    pub fn look(&self, square: Square) -> (Ground, Option<Sign>) {
        self.squares[square.row * self.n + square.col]
    }

    pub fn set(&mut self, square: Square, ground: Ground, sign: Sign) {
        *self.square(square) = (ground, Some(sign));
    }

    /// Only where the square has none yet.
    pub fn add_sign(&mut self, square: Square, sign: Sign) {
        self.square(square).1.get_or_insert(sign);
    }

    fn square(&mut self, square: Square) -> &mut (Ground, Option<Sign>) {
        &mut self.squares[square.row * self.n + square.col]
    }
}
