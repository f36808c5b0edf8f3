//! The chessboard, which tells the story of a step by itself.

mod colours;
mod pieces;
mod scene;
mod shapes;

pub use colours::SquareColours;
pub use scene::{Ground, Ray, RayKind, Scene, Sign};
pub use shapes::{draw, draw_labelled};
