//! Draws the board in terminal cells. Each square is a block of colour with a piece or a mark on
//! it.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::{BoardGrid, art, lines};
use crate::drawing::board::{BoardScene, Ray, RayKind, SquareColours, SquareState, SquareSymbol};
use crate::drawing::{Rgb, blend, rgb_from_hex};
use crate::ui::context::UiContext;
use crate::ui::theme::{board_line_symbol, piece_symbol, style_with_colours, to_terminal_colour};
use nqueens_engine::{FillOrder, Piece, Square};

/// The percentage by which a square is tinted to show a mark or a line that it has no room for.
const TINT_PERCENT: u16 = 40;
/// The smallest square width, in cells, that has room for text art, a line or a second row of text.
const MIN_ART_SCALE: u16 = 4;
/// From this square width, the marks in the current row or column are two rows high.
const MIN_LARGE_MARK_SCALE: u16 = 8;
/// The tile under a queen that is drawn as a glyph. It is lighter than a dark terminal's background.
const QUEEN_TILE: Rgb = rgb_from_hex(0x3a3a3a);
/// Text cells have no room for a frame around the cursor's square, so the square is filled.
const CURSOR_COLOUR: Rgb = rgb_from_hex(0x5fd7ff);

pub fn paint(ui: UiContext, scene: &BoardScene, grid: &BoardGrid, buffer: &mut Buffer) {
    let mut painter = CellPainter { ui, scene, grid, buffer };
    let in_view = |at: &Square| grid.rows.contains(&at.row) && grid.cols.contains(&at.col);
    // Squares are painted from the top down, because a square can end halfway through a cell.
    for (square, colours) in SquareColours::for_all_squares(ui.palette, scene) {
        if !in_view(&square) {
            continue;
        }
        if ui.theme.has_colour {
            painter.paint_in_colour(square, &colours);
        } else {
            painter.paint_without_colour(square, &colours);
        }
    }
    if let Some(square) = scene.arrow
        && in_view(&square)
        && scene.diagonals.is_none()
    {
        painter.draw_backtrack_arrow(square);
    }
}

struct CellPainter<'a> {
    ui: UiContext,
    scene: &'a BoardScene,
    grid: &'a BoardGrid,
    buffer: &'a mut Buffer,
}

impl CellPainter<'_> {
    fn paint_in_colour(&mut self, square: Square, colours: &SquareColours) {
        let (fill, ink) = self.background_and_foreground(square, colours);
        let rays = self.rays_to_draw_across(square, colours);
        let (columns, half_rows) = self.grid.square_bounds(square);
        for (half, x) in half_rows.flat_map(|half| columns.clone().map(move |x| (half, x))) {
            let ray = rays.iter().rfind(|ray| lines::covers(ray, self.grid, square, (x, half)));
            let colour = to_terminal_colour(ray.map_or(fill, |ray| self.ray_colour(ray, fill)));
            let Some(cell) = self.buffer.cell_mut((x, half / 2)) else { continue };
            if half % 2 == 0 {
                cell.set_char(' ').set_bg(colour);
            } else if cell.bg != colour {
                // Some fonts leave a gap above the upper half block, so the lower half block is
                // used.
                cell.set_char('▄').set_fg(colour);
            }
        }
        // A board drawn with half blocks can end halfway through its last row of cells.
        let (_, half_rows) = self.grid.square_bounds(square);
        if square.row + 1 == self.grid.rows.end && half_rows.end % 2 == 1 {
            for x in columns {
                let Some(cell) = self.buffer.cell_mut((x, half_rows.end / 2)) else { continue };
                let page = self.ui.theme.page.bg.unwrap_or_default();
                cell.set_char('▀').set_fg(to_terminal_colour(fill)).set_bg(page);
            }
        }
        if self.grid.scale.0 > 1 {
            // A mark that lies on a line is drawn in the line's colour, so that the line is unbroken.
            let style = match rays.last().map(|ray| self.ray_colour(ray, fill)) {
                Some(line) => style_with_colours(self.ui.palette.ink_on(line), line),
                None => style_with_colours(ink, fill),
            };
            self.draw_square_symbol(square, style.bold());
        }
    }

    /// Returns the rays that are drawn as lines across a square, the most prominent last. They pass
    /// behind pieces and tiles.
    fn rays_to_draw_across(&self, square: Square, colours: &SquareColours) -> Vec<Ray> {
        let is_covered = colours.tile.is_some()
            || self.scene.cursor == Some(square)
            || self.scene.state_and_symbol(square).1 == Some(SquareSymbol::Queen);
        if is_covered || self.scene.diagonals.is_some() || self.grid.scale.0 < MIN_ART_SCALE {
            return Vec::new();
        }
        let mut rays: Vec<_> =
            self.scene.rays.iter().copied().filter(|ray| ray.crosses(square)).collect();
        rays.sort_by_key(|ray| ray.kind);
        rays
    }

    fn ray_colour(&self, ray: &Ray, background: Rgb) -> Rgb {
        let colour = self.ui.palette.board_line_colour(ray.line);
        match ray.kind {
            RayKind::Attack => colour,
            RayKind::Highlight => blend(background, colour, 60),
            RayKind::Unread => blend(background, colour, TINT_PERCENT),
        }
    }

    /// Returns a square's background colour and foreground colour.
    fn background_and_foreground(&self, square: Square, colours: &SquareColours) -> (Rgb, Rgb) {
        let palette = self.ui.palette;
        let (state, square_mark) = self.scene.state_and_symbol(square);
        if self.scene.cursor == Some(square) && state != SquareState::Rejected {
            return (CURSOR_COLOUR, palette.ink);
        } else if let Some(tile) = colours.tile {
            return (tile, colours.ink);
        } else if self.scene.diagonals.is_some() {
            return (colours.background, colours.ink);
        } else if square_mark == Some(SquareSymbol::Queen) {
            return if self.can_draw_art() {
                (colours.background, colours.ink)
            } else {
                (QUEEN_TILE, palette.highlight)
            };
        }
        if let Some(ray) = self.highest_priority_ray_at(square)
            && state != SquareState::Exhausted
            && self.grid.scale.0 < MIN_ART_SCALE
        {
            let line = palette.board_line_colour(ray.line);
            return (blend(colours.background, line, TINT_PERCENT), palette.ink);
        }
        // At the smallest scale, two squares share one terminal cell. There is no room for a
        // symbol, so a marked square is tinted instead.
        if square_mark.is_some() && self.grid.scale.0 == 1 {
            return (blend(colours.background, colours.ink, TINT_PERCENT), colours.ink);
        }
        (colours.background, colours.ink)
    }

    /// Paints a square without colour. Shade characters replace the colours, reverse video marks
    /// the current step, and each line of attack has its own symbol.
    fn paint_without_colour(&mut self, square: Square, colours: &SquareColours) {
        let (state, square_mark) = self.scene.state_and_symbol(square);
        let shade = (square.row + square.col) % 2;
        let is_step = colours.tile.is_some() && !matches!(state, SquareState::Attacker(_));
        let is_highlighted =
            is_step || state == SquareState::Exhausted || self.scene.cursor == Some(square);
        let style = if is_highlighted { Style::new().reversed() } else { Style::new() };
        let ray = self.highest_priority_ray_at(square).filter(|ray| ray.kind != RayKind::Unread);
        let has_text = square_mark.is_some() || self.scene.diagonals.is_some();
        let is_shaded = state == SquareState::Open && !has_text && !is_highlighted;
        let fill = if is_shaded { ["▒", "░"][shade] } else { " " };
        let (columns, half_rows) = self.grid.square_bounds(square);
        for y in half_rows.start / 2..half_rows.end / 2 {
            self.write(Position::new(columns.start, y), &fill.repeat(columns.len()), style);
        }
        if has_text {
            self.draw_square_symbol(square, style.bold());
        } else if state != SquareState::Open || ray.is_some() {
            let symbol = ray.map_or("·", |ray| board_line_symbol(ray.line));
            self.write(self.grid.centre_cell(square), symbol, style);
        }
    }

    fn can_draw_art(&self) -> bool {
        self.grid.scale.0 >= MIN_ART_SCALE && !self.ui.prefs.ascii
    }

    fn draw_square_symbol(&mut self, square: Square, style: Style) {
        let (state, square_mark) = self.scene.state_and_symbol(square);
        let piece = self.scene.piece;
        let mut middle = self.grid.centre_cell(square);
        if let Some(number) = self.scene.diagonal_index(square) {
            if square_mark == Some(SquareSymbol::Queen) && self.grid.scale.0 >= MIN_ART_SCALE {
                self.write(Position::new(middle.x, middle.y + 1), piece_symbol(piece), style);
            }
            return self.write(middle, &number.to_string(), style);
        }
        let is_active_level =
            state == SquareState::Exhausted || self.scene.is_in_current_row_or_column(square);
        let can_draw_art = self.can_draw_art();
        let (cross, ring) =
            if is_active_level && can_draw_art { ("╳", "O") } else { ("×", "○") };
        let has_large_mark = is_active_level
            && self.grid.scale.0 >= MIN_LARGE_MARK_SCALE
            && self.scene.arrow != Some(square)
            && self.highest_priority_ray_at(square).is_none();
        let (sizes, symbol) = match square_mark {
            None => return,
            Some(SquareSymbol::Queen) => (art::for_piece(piece), piece_symbol(piece)),
            // Without colour, the art for a removed queen would look like a queen that is still on
            // the board.
            Some(SquareSymbol::Outline)
                if state == SquareState::Removed && self.ui.theme.has_colour =>
            {
                (art::for_piece(piece), outline_glyph(piece))
            }
            Some(SquareSymbol::Outline) => (&[][..], outline_glyph(piece)),
            Some(SquareSymbol::Cross) if state == SquareState::Rejected => (art::CROSS, "×"),
            Some(SquareSymbol::Cross) if has_large_mark => (art::THIN_CROSS, cross),
            Some(SquareSymbol::Ring) if has_large_mark => (art::RING, ring),
            Some(SquareSymbol::Cross) => (&[][..], cross),
            Some(SquareSymbol::Ring) => (&[][..], ring),
            Some(SquareSymbol::Question) => (&[][..], "?"),
            Some(SquareSymbol::Block) => (&[][..], "*"),
        };
        let rows = self.grid.scale.0 / 2;
        let art = if can_draw_art { art::largest_fitting(sizes, rows) } else { None };
        let Some(art) = art else {
            if self.scene.arrow == Some(square) {
                middle.x = self.grid.square_bounds(square).0.end - self.grid.scale.0.div_ceil(4);
            }
            return self.write(middle, symbol, style);
        };
        let (columns, half_rows) = self.grid.square_bounds(square);
        let spare = rows - art.len() as u16;
        middle = Position::new(columns.start + spare, half_rows.start / 2 + spare.div_ceil(2));
        for row in art {
            self.write(middle, row, style);
            middle.y += 1;
        }
    }

    /// Returns the ray (a highlighted stretch of a row, column or diagonal) that crosses a square.
    /// If several rays cross it, returns the one whose kind has the highest priority.
    fn highest_priority_ray_at(&self, square: Square) -> Option<Ray> {
        self.scene.rays.iter().copied().filter(|ray| ray.crosses(square)).max_by_key(|ray| ray.kind)
    }

    /// Draws the arrow that points from a dead end at the removed queen. The mark in the arrow's
    /// square has been moved aside.
    fn draw_backtrack_arrow(&mut self, square: Square) {
        let (columns, half_rows) = self.grid.square_bounds(square);
        let centre = self.grid.centre_cell(square);
        let size = self.grid.scale.0;
        let mut style = Style::new().bold();
        if self.ui.theme.has_colour {
            style = style.fg(to_terminal_colour(self.ui.palette.ink));
        }
        match (self.scene.order, size) {
            (_, 1) => {}
            (FillOrder::Columns, _) => {
                let arrow = format!("◀{}", "━".repeat(usize::from(size / 2 - 1)));
                self.write(Position::new(columns.start, centre.y), &arrow, style);
            }
            (FillOrder::Rows, 2 | 3) => self.write(centre, "▲", style),
            (FillOrder::Rows, _) => {
                let top = half_rows.start / 2;
                self.write(Position::new(centre.x, top), "▲", style);
                for y in top + 1..=top + size / 4 {
                    self.write(Position::new(centre.x, y), "┃", style);
                }
            }
        }
    }

    /// Writes text on the board. Many fonts leave a gap above a block character, so a block that
    /// spans the top of its cell is drawn as a background colour with the rest cut out of it.
    fn write(&mut self, at: Position, text: &str, style: Style) {
        for (x, symbol) in (at.x..self.grid.area.right()).zip(text.chars()) {
            let Some(cell) = self.buffer.cell_mut((x, at.y)) else { continue };
            match (complement_of_block(symbol), style.fg, style.bg) {
                (Some(rest), Some(ink), Some(fill)) => cell.set_char(rest).set_fg(fill).set_bg(ink),
                _ => cell.set_char(symbol).set_style(style),
            };
        }
    }
}

/// Returns the character that fills the rest of the cell, for a block that spans the cell's top.
fn complement_of_block(block: char) -> Option<char> {
    match block {
        '█' => Some(' '),
        '▀' => Some('▄'),
        '▜' => Some('▖'),
        '▛' => Some('▗'),
        _ => None,
    }
}

fn outline_glyph(piece: Piece) -> &'static str {
    match piece {
        Piece::Queen => "♕",
        Piece::Rook => "♖",
    }
}
