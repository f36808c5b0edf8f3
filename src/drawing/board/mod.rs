//! Draws the chessboard, with enough marks that a step can be understood from the board alone.

mod colours;
mod pieces;
mod scene;
mod shapes;

pub use colours::SquareColours;
pub use scene::{BoardScene, Ray, RayKind, SquareState, SquareSymbol};
pub use shapes::{draw, draw_labelled};
