//! Chooses the colours of each square, both for pictures and for text cells.

use super::scene::{Ground, RayKind, Scene, Sign};
use crate::drawing::colour::{Rgb, is_dark};
use crate::drawing::palette::Palette;
use nqueens_engine::Square;

pub struct SquareColours {
    pub ground: Rgb,
    /// The colour of the tile that highlights a square which is involved in the current step.
    pub tile: Option<Rgb>,
    /// The colour of the square's piece, mark or number.
    pub ink: Rgb,
}

impl SquareColours {
    /// Returns the colours of every square, row by row.
    pub fn all(palette: &Palette, scene: &Scene) -> Vec<(Square, SquareColours)> {
        let is_plain = scene.is_plain();
        let colours =
            |square| (square, SquareColours::for_square(palette, scene, is_plain, square));
        Square::all(scene.n).map(colours).collect()
    }

    fn for_square(
        palette: &Palette,
        scene: &Scene,
        is_plain: bool,
        square: Square,
    ) -> SquareColours {
        if let Some(colours) = SquareColours::for_numbered_square(palette, scene, square) {
            return colours;
        }
        let (state, mark) = scene.look(square);
        let shade = (square.row + square.col) % 2;
        let tile = match state {
            Ground::Placed => Some(palette.placed),
            Ground::Refused => Some(palette.refused),
            Ground::Leaving => Some(palette.leaving),
            Ground::Attacker(line) => Some(palette.line(line)),
            Ground::Asked => Some(palette.asked),
            Ground::Open | Ground::Attacked | Ground::Blocked | Ground::UsedUp => None,
        };
        let background = if state == Ground::Blocked {
            palette.blocked
        } else if is_plain {
            palette.plain[shade]
        } else if state == Ground::Open {
            palette.open[shade]
        } else if state == Ground::UsedUp {
            palette.used_up[shade]
        } else {
            palette.attacked[shade]
        };
        let ink = if state == Ground::Refused {
            palette.asked
        } else if tile.is_some() || !is_dark(background) {
            palette.ink
        } else if mark == Some(Sign::Queen) {
            let unread_attack =
                scene.rays.iter().find(|ray| ray.kind == RayKind::Unread && ray.from == square);
            unread_attack.map_or(palette.queen, |ray| palette.line(ray.line))
        } else if state == Ground::UsedUp || mark == Some(Sign::Outline) {
            palette.queen
        } else if scene.is_in_running_level(square) {
            palette.tried
        } else {
            palette.history
        };
        SquareColours { ground: background, tile, ink }
    }

    /// Returns a square's colours on a board that shows diagonal indices, or `None` on any other
    /// board.
    fn for_numbered_square(
        palette: &Palette,
        scene: &Scene,
        square: Square,
    ) -> Option<SquareColours> {
        let line = scene.diagonals?;
        let pointed = scene.pointed();
        let tile = if pointed == Some(square) {
            Some(palette.asked)
        } else if pointed.is_some_and(|pointed| line.joins(pointed, square)) {
            Some(palette.line(line))
        } else {
            None
        };
        let ground = Palette::diagonal(line, scene.number(square)?);
        Some(SquareColours { ground, tile, ink: palette.ink })
    }
}
