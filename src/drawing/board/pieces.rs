//! The outlines of the pieces, on a square 100 across with its middle at the origin.

use tiny_skia::{Path, PathBuilder};

use crate::drawing::shape::{circle, polygon, rounded};
use nqueens_engine::Piece;

/// The tips of the queen's crown, from the left. Five points with pearls are no rook's battlement.
const TIPS: [(f32, f32); 5] =
    [(-37.0, -18.0), (-20.0, -29.0), (0.0, -33.0), (20.0, -29.0), (37.0, -18.0)];
/// The notches between them.
const NOTCHES: [(f32, f32); 4] = [(-18.0, 3.0), (-7.0, -1.0), (7.0, -1.0), (18.0, 3.0)];
const PEARL: f32 = 5.5;

pub fn outline(piece: Piece) -> Option<Path> {
    let mut parts = vec![rounded((-28.0, 28.0), (28.0, 38.0), 4.0)];
    match piece {
        Piece::Queen => {
            let mut crown = vec![(-24.0, 23.0), TIPS[0]];
            for (&notch, &tip) in NOTCHES.iter().zip(&TIPS[1..]) {
                crown.extend([notch, tip]);
            }
            crown.push((24.0, 23.0));
            parts.push(polygon(&crown));
            parts.extend(TIPS.map(|tip| circle(tip, PEARL)));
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
