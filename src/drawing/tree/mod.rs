//! The state-space tree: what is known of it, what of that fits, where it goes, and its shapes.

mod fit;
mod fold;
mod node;
mod shapes;
#[cfg(test)]
mod tests;
mod tidy;

pub use fit::{Medium, TreeLayout};
pub use fold::{Item, Symbol};
pub use node::{Reach, TreeNode};
pub use shapes::{TreeStyle, draw, draw_exercise};
