//! The colours of one square, in shapes and in cells alike.

use super::scene::{Ground, RayKind, Scene, Sign};
use crate::drawing::colour::{Rgb, is_dark};
use crate::drawing::palette::Palette;
use nqueens_engine::Square;

pub struct SquareColours {
    pub ground: Rgb,
    /// What lies on the ground where the square has a part in the step.
    pub tile: Option<Rgb>,
    /// For its sign or its number.
    pub ink: Rgb,
}

impl SquareColours {
    /// Those of every square, in reading order.
    pub fn all(palette: &Palette, scene: &Scene) -> Vec<(Square, SquareColours)> {
        let is_plain = scene.is_plain();
        let colours = |square| (square, SquareColours::of(palette, scene, is_plain, square));
        Square::all(scene.n).map(colours).collect()
    }

    fn of(palette: &Palette, scene: &Scene, is_plain: bool, square: Square) -> SquareColours {
        if let Some(colours) = SquareColours::numbered(palette, scene, square) {
            return colours;
        }
        let ((ground, sign), shade) = (scene.look(square), (square.row + square.col) % 2);
        let tile = match ground {
            Ground::Placed => Some(palette.placed),
            Ground::Refused => Some(palette.refused),
            Ground::Leaving => Some(palette.leaving),
            Ground::Attacker(line) => Some(palette.line(line)),
            Ground::Asked => Some(palette.asked),
            Ground::Open | Ground::Attacked | Ground::Blocked | Ground::UsedUp => None,
        };
        let under = match ground {
            Ground::Blocked => palette.blocked,
            _ if is_plain => palette.plain[shade],
            Ground::Open => palette.open[shade],
            Ground::UsedUp => palette.used_up[shade],
            _ => palette.attacked[shade],
        };
        let mut rays = scene.rays.iter();
        let unread = rays.find(|ray| ray.kind == RayKind::Unread && ray.from == square);
        let ink = match (ground, sign) {
            (Ground::Refused, _) => palette.asked,
            _ if tile.is_some() || !is_dark(under) => palette.ink,
            (_, Some(Sign::Queen)) => unread.map_or(palette.queen, |ray| palette.line(ray.line)),
            (Ground::UsedUp, _) | (_, Some(Sign::Outline)) => palette.queen,
            _ if scene.is_in_running_level(square) => palette.tried,
            _ => palette.history,
        };
        SquareColours { ground: under, tile, ink }
    }

    /// `None` unless the diagonals are numbered.
    fn numbered(palette: &Palette, scene: &Scene, square: Square) -> Option<SquareColours> {
        let (line, pointed) = (scene.diagonals?, scene.pointed());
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
