//! Draws the chessboard, with enough marks that a step can be understood from the board alone.

mod colours;
mod pieces;
mod scene;
mod shapes;

pub use colours::SquareColours;
pub use scene::{Ray, RayKind, Scene, SquareMark, SquareState};
pub use shapes::{draw, draw_labelled};
