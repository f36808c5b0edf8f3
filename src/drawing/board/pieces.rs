//! Defines the outlines of the pieces, on a square that is 100 units wide and centred on the
//! origin.

use tiny_skia::{Path, PathBuilder};

use crate::drawing::shape::{circle, polygon, rounded_rectangle};
use nqueens_engine::Piece;

/// The tips of the queen's crown, from left to right. The crown has five tips, each with a ball on
/// top, so that the queen cannot be mistaken for a rook.
const CROWN_TIPS: [(f32, f32); 5] =
    [(-37.0, -18.0), (-20.0, -29.0), (0.0, -33.0), (20.0, -29.0), (37.0, -18.0)];
/// The notches between the tips of the queen's crown.
const CROWN_NOTCHES: [(f32, f32); 4] = [(-18.0, 3.0), (-7.0, -1.0), (7.0, -1.0), (18.0, 3.0)];
const PEARL_RADIUS: f32 = 5.5;

pub fn piece_outline(piece: Piece) -> Option<Path> {
    let mut parts = vec![rounded_rectangle((-28.0, 28.0), (28.0, 38.0), 4.0)];
    match piece {
        Piece::Queen => {
            let mut crown = vec![(-24.0, 23.0), CROWN_TIPS[0]];
            for (&notch, &tip) in CROWN_NOTCHES.iter().zip(&CROWN_TIPS[1..]) {
                crown.extend([notch, tip]);
            }
            crown.push((24.0, 23.0));
            parts.push(polygon(&crown));
            parts.extend(CROWN_TIPS.map(|tip| circle(tip, PEARL_RADIUS)));
        }
        Piece::Rook => {
            let right = [
                (5.0, -35.0),
                (5.0, -26.0),
                (14.0, -26.0),
                (14.0, -35.0),
                (24.0, -35.0),
                (24.0, -17.0),
                (16.0, -11.0),
                (19.0, 23.0),
            ];
            let left = right.iter().rev().map(|&(x, y)| (-x, y));
            parts.push(polygon(&left.chain(right).collect::<Vec<_>>()));
        }
    }
    let mut path = PathBuilder::new();
    for part in parts {
        path.push_path(&part?);
    }
    path.finish()
}
