//! Draws the chessboard, with enough marks that a step can be understood from the board alone.

mod colours;
mod motion;
mod pieces;
mod scene;
mod shapes;

pub use colours::SquareColours;
pub use motion::BoardMotion;
pub use scene::{BoardScene, Ray, RayKind, SquareState, SquareSymbol};
pub use shapes::{draw, draw_labelled};
