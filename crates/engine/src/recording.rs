//! The events of someone else's program. They need not make sense.

use super::{Event, Order, Square};

#[derive(Default)]
pub struct Recording {
    /// Every square is on the board.
    pub events: Vec<Event>,
    /// How many of them, from the first, are a walk through a tree: each queen is followed by
    /// squares of one empty level, and the newest comes off first.
    pub orderly: usize,
}

impl Recording {
    pub fn new(events: Vec<Event>, order: Order) -> Recording {
        let (mut queens, mut levels) = (Vec::<Square>::new(), Vec::new());
        let mut is_orderly = |event: Event| match event {
            Event::Place(square) | Event::Reject(square, _) => {
                let (level, depth) = (order.locate(square).0, queens.len());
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
        Recording { orderly: events.iter().take_while(|&&event| is_orderly(event)).count(), events }
    }
}
