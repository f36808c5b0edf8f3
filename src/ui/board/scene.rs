//! What stands on each square, decided apart from how it is drawn.

use crate::app::screens::Screen;
use crate::app::{App, Asking};
use crate::classroom::{Answer, Manual, Remark};
use crate::engine::{BoardLine, Clash, Event, Order, Piece, Puzzle, Run, Search, Square};
use crate::student::replay::MistakeKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Free,
    Attacked,
    Ray(BoardLine),
    Queen,
    /// The queen at the far end of a ray.
    Attacker(BoardLine),
    Placed,
    Rejected,
    Removed,
    /// A queen of a board that is wrong, attacked by another.
    Clashing,
    /// The square that was clicked, or that is asked about.
    Asked,
    Blocked,
    /// Where the puzzle fixes a queen who is not there yet.
    Reserved,
}

impl Look {
    pub fn is_event(self) -> bool {
        matches!(self, Look::Placed | Look::Rejected | Look::Removed | Look::Clashing)
    }
}

pub struct Scene {
    pub n: usize,
    /// The square to keep in view.
    pub focus: Option<Square>,
    /// The listing's names for row and column.
    pub axes: String,
    pub order: Order,
    pub rooks: bool,
    /// The kind of diagonal whose indices are written into the squares.
    pub diagonals: Option<BoardLine>,
    /// Where the keys are pointing.
    pub cursor: Option<Square>,
    looks: Vec<Look>,
}

impl Scene {
    /// The queens, and the squares that they `attack`.
    pub fn new(
        search: &Search,
        queens: &[Square],
        attack: impl Fn(Square, Square) -> bool,
    ) -> Scene {
        let look = |square| match square {
            _ if queens.contains(&square) => Look::Queen,
            _ if search.puzzle.fixed.contains(&square) => Look::Reserved,
            _ if !search.is_open(square) => Look::Blocked,
            _ if queens.iter().any(|&queen| attack(queen, square)) => Look::Attacked,
            _ => Look::Free,
        };
        let axes = match (search.algorithm.index_names(), search.order) {
            (Some([level, choice]), Order::Columns) if level.len() == 1 => {
                format!("{choice}\\{level}")
            }
            (Some([level, choice]), Order::Rows) if level.len() == 1 => {
                format!("{level}\\{choice}")
            }
            _ => String::new(),
        };
        let rooks = search.piece() == Piece::Rook;
        Scene {
            n: search.n,
            focus: None,
            axes,
            order: search.order,
            rooks,
            diagonals: None,
            cursor: None,
            looks: Square::all(search.n).map(look).collect(),
        }
    }

    pub fn of_app(app: &App) -> Scene {
        let mut scene = match (app.screen(), app.screen().watched()) {
            (Screen::Manual(screen), _) => Scene::by_hand(&screen.manual),
            (_, Some(watch)) => match (watch.open_question(), watch.inspected) {
                (Some(asking), _) => Scene::asking(watch.run(), asking),
                (_, Some(square)) => Scene::inspecting(watch.run(), square),
                _ => Scene::of_run(watch.run()),
            },
            _ => Scene::new(app.search(), &[], |_, _| false),
        };
        let mistake = match app.screen() {
            Screen::Replay(screen) => {
                screen.replay.mistake.filter(|mistake| mistake.step == screen.watch.run().steps())
            }
            _ => None,
        };
        match mistake.map(|mistake| mistake.kind) {
            Some(MistakeKind::Untried(square)) => scene.point_at(square, Look::Asked),
            Some(MistakeKind::NotNewest { newest, .. }) => scene.set(newest, Look::Clashing),
            Some(MistakeKind::Attacked(Clash { first, second, .. })) => {
                scene.show_attackers(second, &[first], |_| true);
                scene.set(second, Look::Clashing);
            }
            _ => {}
        }
        Scene { diagonals: app.screen().panes().and_then(|panes| panes.diagonals), ..scene }
    }

    /// The queens of a run, with nothing picked out.
    fn at_rest(run: &Run) -> Scene {
        Scene::new(run.search(), run.queens(), |queen, square| {
            run.search().threatens(queen, square)
        })
    }

    fn by_hand(manual: &Manual) -> Scene {
        let (search, queens) = (manual.search(), manual.queens());
        // A given queen's level is simply attacked here, like her other lines.
        let blocks = Search {
            puzzle: Puzzle { fixed: Default::default(), ..search.puzzle.clone() },
            ..search.clone()
        };
        let mut scene =
            Scene::new(&blocks, queens, |queen, square| queen.line_to(square).is_some());
        match manual.remark {
            Remark::Did(Event::Reject(square, reasons)) => {
                scene.show_attackers(square, queens, |line| reasons.has(line));
                scene.set(square, Look::Rejected);
            }
            _ if manual.is_solved() => scene = Scene::of_answer(&blocks, queens),
            _ => {}
        }
        Scene { focus: Some(manual.cursor), cursor: Some(manual.cursor), ..scene }
    }

    fn asking(run: &Run, asking: &Asking) -> Scene {
        let mut scene = Scene::at_rest(run);
        match asking.cursor(run) {
            Answer::Square(square) => (scene.focus, scene.cursor) = (Some(square), Some(square)),
            Answer::Cell(..) => scene.point_at(asking.question.square, Look::Asked),
        }
        scene
    }

    pub fn of_run(run: &Run) -> Scene {
        let (search, mut scene) = (run.search(), Scene::at_rest(run));
        match run.last() {
            None => {}
            Some(Event::Place(square)) => {
                // A program that tests too little can put a queen on an attacked square.
                let attackers: Vec<_> = run
                    .queens()
                    .iter()
                    .copied()
                    .filter(|&queen| search.threatens(queen, square))
                    .collect();
                scene.show_attackers(square, &attackers, |_| true);
                scene.point_at(square, Look::Placed);
            }
            Some(Event::Unplace(square)) => scene.point_at(square, Look::Removed),
            Some(Event::Reject(square, reasons)) => {
                let seen: Vec<_> =
                    run.moment().causes.iter().filter_map(|cause| cause.queen).collect();
                scene.show_attackers(square, &seen, |line| reasons.has(line));
                scene.point_at(square, Look::Rejected);
            }
            Some(Event::Discard) if !search.has_levels() => {}
            Some(Event::Solution | Event::Discard) => {
                scene = Scene::of_answer(search, &run.answer())
            }
        }
        scene
    }

    /// The queens of a run, with a ray from each that attacks `square`.
    fn inspecting(run: &Run, square: Square) -> Scene {
        let (search, mut scene) = (run.search(), Scene::at_rest(run));
        scene.show_attackers(square, run.queens(), |line| search.attacks_along(line));
        if scene.look(square) != Look::Queen {
            scene.set(square, Look::Asked);
        }
        // The board stays scrolled as it was under the mouse.
        scene.focus = run.moment().focus;
        scene
    }

    /// A full board: all green if it is right, or else with its first attacking pair.
    pub fn of_answer(search: &Search, queens: &[Square]) -> Scene {
        let mut scene = Scene::new(search, queens, |_, _| false);
        match search.clash(queens) {
            None => queens.iter().for_each(|&queen| scene.set(queen, Look::Placed)),
            Some(Clash { first, second, .. }) => {
                scene.show_attackers(second, &[first], |_| true);
                scene.point_at(second, Look::Clashing);
            }
        }
        scene
    }

    pub fn look(&self, square: Square) -> Look {
        self.looks[square.row * self.n + square.col]
    }

    pub fn set(&mut self, square: Square, look: Look) {
        self.looks[square.row * self.n + square.col] = look;
    }

    pub fn point_at(&mut self, square: Square, look: Look) {
        self.focus = Some(square);
        self.set(square, look);
    }

    /// Draws a ray to `square` from each queen that attacks it along a `wanted` line.
    pub fn show_attackers(
        &mut self,
        square: Square,
        queens: &[Square],
        wanted: impl Fn(BoardLine) -> bool,
    ) {
        for &queen in queens {
            if let Some(line) = queen.line_to(square).filter(|&line| wanted(line)) {
                queen.between(square).for_each(|crossed| self.cross(crossed, line));
                self.set(queen, Look::Attacker(line));
            }
        }
    }

    fn cross(&mut self, square: Square, line: BoardLine) {
        if matches!(self.look(square), Look::Free | Look::Attacked | Look::Blocked) {
            self.set(square, Look::Ray(line));
        }
    }
}
