//! The recorded events of an external program, which need not form a valid search.

use super::{Event, FillOrder, Square};

#[derive(Default)]
pub struct Recording {
    /// The events in order. Every square in them is on the board.
    pub events: Vec<Event>,
    /// The number of leading events that form a depth-first traversal. In such a traversal, the
    /// squares tried after each placement are all in one empty row or column, and the newest queen
    /// is always removed first.
    pub traversal_len: usize,
}

impl Recording {
    pub fn new(events: Vec<Event>, order: FillOrder) -> Recording {
        let mut queens = Vec::<Square>::new();
        let mut levels = Vec::new();
        let mut continues_traversal = |event: Event| match event {
            Event::Place(square) | Event::Reject(square, _) => {
                let level = order.level_and_choice(square).0;
                let depth = queens.len();
                if levels.len() == depth && !levels.contains(&level) {
                    levels.push(level);
                }
                if let Event::Place(_) = event {
                    queens.push(square);
                }
                levels.get(depth) == Some(&level)
            }
            Event::Unplace(square) => {
                levels.truncate(queens.len());
                queens.pop() == Some(square)
            }
            Event::Solution | Event::Discard | Event::Wipeout(_) => true,
        };
        let traversal_len = events.iter().take_while(|&&event| continues_traversal(event)).count();
        Recording { events, traversal_len }
    }
}
