//! A board with no labels or border, small enough to show many.

use ratatui::style::Style;

use super::{Look, Scale, Scene};
use crate::engine::Square;
use crate::ui::canvas::Canvas;

#[derive(Clone, Copy)]
pub enum Thumbnail {
    Squares(Scale),
    /// Two rows of squares to a cell, told apart by colour.
    HalfBlocks,
}

impl Thumbnail {
    /// The kinds that this canvas can show, largest first.
    pub fn kinds(canvas: &Canvas) -> Vec<Thumbnail> {
        let squares = [(7, 3), (5, 2), (3, 1), (2, 1)]
            .map(|(width, height)| Thumbnail::Squares(Scale { width, height }));
        squares
            .into_iter()
            .chain(
                (canvas.theme.has_colour && !canvas.prefs.ascii).then_some(Thumbnail::HalfBlocks),
            )
            .collect()
    }

    pub fn size(self, n: usize) -> (usize, usize) {
        match self {
            Thumbnail::Squares(scale) => (n * scale.width, n * scale.height),
            Thumbnail::HalfBlocks => (n, n.div_ceil(2)),
        }
    }

    pub fn draw(self, canvas: &mut Canvas, scene: &Scene) {
        let theme = canvas.theme;
        let colour = |square: Square| match scene.look(square) {
            Look::Placed => theme.placed.bg,
            Look::Queen => theme.blocked.bg,
            Look::Clashing | Look::Attacker(_) => theme.rejected.bg,
            _ => theme.free[(square.row + square.col) % 2].bg,
        };
        for square in Square::all(scene.n) {
            match self {
                Thumbnail::Squares(Scale { width, height }) => {
                    let mut cell =
                        canvas.part(square.col * width, square.row * height, width, height);
                    super::square(&mut cell, scene, square);
                    if !theme.has_colour && height == 1 && scene.look(square) == Look::Free {
                        cell.put_centred(0, "·", theme.page);
                    }
                }
                Thumbnail::HalfBlocks if square.row % 2 == 0 => {
                    // The lower block where there is a choice: some fonts leave a gap above the upper.
                    let (symbol, fg, bg) = match square.offset(1, 0, scene.n) {
                        Some(below) => ("▄", colour(below), colour(square)),
                        None => ("▀", colour(square), None),
                    };
                    canvas.put(
                        square.col,
                        square.row / 2,
                        symbol,
                        Style { fg, bg, ..Style::new() },
                    );
                }
                Thumbnail::HalfBlocks => {}
            }
        }
    }
}
