//! Draws the chessboard, with enough marks to explain a step without any other pane.

mod colours;
mod pieces;
mod scene;
mod shapes;

pub use colours::SquareColours;
pub use scene::{Ray, RayKind, Scene, SquareMark, SquareState};
pub use shapes::{draw, draw_labelled};
