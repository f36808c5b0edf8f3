//! Chooses the colours of each square, both for pictures and for text cells.

use super::scene::{BoardScene, SquareState, SquareSymbol};
use crate::drawing::colour::Rgb;
use crate::drawing::palette::Palette;
use nqueens_engine::Square;

pub struct SquareColours {
    pub background: Rgb,
    /// The colour of the tile that highlights a square which is involved in the current step.
    pub tile: Option<Rgb>,
    /// The colour of the square's piece, mark or number.
    pub ink: Rgb,
}

impl SquareColours {
    /// Returns the colours of every square, row by row.
    pub fn for_all_squares(palette: &Palette, scene: &BoardScene) -> Vec<(Square, SquareColours)> {
        let colours = |square| (square, SquareColours::for_square(palette, scene, square));
        Square::all(scene.n).map(colours).collect()
    }

    fn for_square(palette: &Palette, scene: &BoardScene, square: Square) -> SquareColours {
        if let Some(colours) = SquareColours::for_square_with_diagonal_index(palette, scene, square)
        {
            return colours;
        }
        let (state, mark) = scene.state_and_symbol(square);
        let shade = (square.row + square.col) % 2;
        let tile = match state {
            SquareState::Placed => Some(palette.placed),
            SquareState::Rejected => Some(palette.rejected),
            SquareState::Removed => Some(palette.removed),
            SquareState::Attacker(line) => Some(palette.board_line_colour(line)),
            SquareState::Highlighted => Some(palette.highlight),
            SquareState::Open
            | SquareState::Attacked
            | SquareState::Blocked
            | SquareState::Exhausted => None,
        };
        let background = if state == SquareState::Blocked {
            palette.blocked
        } else if scene.is_solved || state == SquareState::Open {
            palette.open[shade]
        } else if state == SquareState::Exhausted {
            palette.exhausted[shade]
        } else {
            palette.attacked[shade]
        };
        let ink = if let Some(tile) = tile {
            palette.ink_on(tile)
        } else if !matches!(mark, Some(SquareSymbol::Cross | SquareSymbol::Ring)) {
            palette.ink_on(background)
        } else if mark == Some(SquareSymbol::Cross)
            && (state != SquareState::Attacked || scene.is_in_current_row_or_column(square))
        {
            palette.tried
        } else {
            palette.history
        };
        SquareColours { background, tile, ink }
    }

    /// Returns a square's colours on a board that shows diagonal indices, or `None` on any other
    /// board.
    fn for_square_with_diagonal_index(
        palette: &Palette,
        scene: &BoardScene,
        square: Square,
    ) -> Option<SquareColours> {
        let line = scene.diagonals?;
        let pointed = scene.focused_square();
        let tile = if pointed == Some(square) {
            Some(palette.highlight)
        } else if pointed.is_some_and(|pointed| line.joins(pointed, square)) {
            Some(palette.board_line_colour(line))
        } else {
            None
        };
        let ground = Palette::diagonal_colour(line, scene.diagonal_index(square)?);
        Some(SquareColours {
            background: ground,
            tile,
            ink: palette.ink_on(tile.unwrap_or(ground)),
        })
    }
}
