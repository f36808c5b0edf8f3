//! What stands on each square, decided apart from how it is drawn.

use crate::engine::{Event, Line, Order, Run, Search, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Free,
    Attacked,
    Ray(Line),
    Queen,
    /// The queen at the far end of a ray.
    Attacker(Line),
    Placed,
    Rejected,
    Removed,
}

pub struct Scene {
    pub n: usize,
    /// The square to keep in view.
    pub focus: Option<Square>,
    /// The listing's names for row and column.
    pub axes: &'static str,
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
            _ if queens.iter().any(|&queen| attack(queen, square)) => Look::Attacked,
            _ => Look::Free,
        };
        let axes = match search.order {
            Order::Columns => "i\\j",
            Order::Rows => "j\\i",
        };
        Scene { n: search.n, focus: None, axes, looks: Square::all(search.n).map(look).collect() }
    }

    pub fn of_run(run: &Run) -> Scene {
        let search = run.search();
        let mut scene =
            Scene::new(search, run.queens(), |queen, square| search.threatens(queen, square));
        match run.last() {
            None => {}
            Some(Event::Place(square)) => scene.point_at(square, Look::Placed),
            Some(Event::Unplace(square)) => scene.point_at(square, Look::Removed),
            Some(Event::Reject(square, reasons)) => {
                scene.show_attackers(square, run.queens(), |line| reasons.has(line));
                scene.point_at(square, Look::Rejected);
            }
            Some(Event::Solution | Event::Discard) => {
                scene = Scene::new(search, run.queens(), |_, _| false);
                run.queens().iter().for_each(|&queen| scene.set(queen, Look::Placed));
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
        wanted: impl Fn(Line) -> bool,
    ) {
        for &queen in queens {
            if let Some(line) = queen.line_to(square).filter(|&line| wanted(line)) {
                queen.between(square).for_each(|crossed| self.cross(crossed, line));
                self.set(queen, Look::Attacker(line));
            }
        }
    }

    fn cross(&mut self, square: Square, line: Line) {
        if matches!(self.look(square), Look::Free | Look::Attacked) {
            self.set(square, Look::Ray(line));
        }
    }
}
