//! Describes a step partway through its animation. A queen slides or drops onto its square, or
//! lifts off it, and its lines of attack grow or fade.

use nqueens_engine::describe::Snapshot;
use nqueens_engine::{BoardLine, Event, Search, Square};
use strum::VariantArray;

pub struct BoardMotion {
    /// How far the movement has got, from 0 to 1. It starts quickly and then slows down.
    pub progress: f32,
    /// The square that was tried just before the step's square. The first square of a row or column
    /// has none, so its queen drops in.
    pub slides_from: Option<Square>,
    /// The lines along which a queen that is being removed attacked.
    pub fading_lines: Vec<BoardLine>,
}

impl BoardMotion {
    /// Describes the step of `snapshot` when the fraction `elapsed` of its animation has passed.
    pub fn new(search: &Search, snapshot: &Snapshot, elapsed: f32) -> BoardMotion {
        let mut motion = BoardMotion {
            progress: 1.0 - (1.0 - elapsed).powi(2),
            slides_from: None,
            fading_lines: Vec::new(),
        };
        match snapshot.event {
            Some(Event::Place(square) | Event::Reject(square, _)) => {
                motion.slides_from = previously_tried(search, snapshot, square);
            }
            Some(Event::Unplace(_)) => {
                motion.fading_lines.extend(BoardLine::VARIANTS);
                motion.fading_lines.retain(|&line| search.attacks_along(line));
            }
            _ => {}
        }
        motion
    }
}

fn previously_tried(search: &Search, snapshot: &Snapshot, square: Square) -> Option<Square> {
    let (index, choice) = search.order.level_and_choice(square);
    let level = snapshot.state.levels.iter().find(|level| level.index == index)?;
    let previous = (0..choice).rfind(|earlier| level.tried >> earlier & 1 == 1)?;
    Some(search.order.square(index, previous))
}
