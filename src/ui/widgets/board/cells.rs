//! Draws the board in terminal cells. Each square is a block of colour with a piece or a mark on
//! it.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};

use super::{BoardGrid, art};
use crate::drawing::board::{BoardScene, Ray, RayKind, SquareColours, SquareState, SquareSymbol};
use crate::drawing::{Rgb, blend};
use crate::ui::context::UiContext;
use crate::ui::theme::{board_line_symbol, piece_symbol, style_with_colours, to_terminal_colour};
use nqueens_engine::{FillOrder, Piece, Square};

/// The percentage by which two colours are blended for a faded queen, or for a mark on a very small
/// square.
const BLEND_PERCENT: u16 = 35;

/// The smallest square width, in cells, that has room for text art or a second row of text.
const MIN_ART_SCALE: u16 = 4;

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
        let (columns, half_rows) = self.grid.square_bounds(square);
        for (half, x) in half_rows.flat_map(|half| columns.clone().map(move |x| (half, x))) {
            let Some(cell) = self.buffer.cell_mut((x, half / 2)) else { continue };
            if half % 2 == 0 {
                cell.set_char(' ').set_bg(to_terminal_colour(fill));
            } else if cell.bg != to_terminal_colour(fill) {
                // Some fonts leave a gap above the upper half block, so the lower half block is
                // used.
                cell.set_char('▄').set_fg(to_terminal_colour(fill));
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
            self.draw_square_symbol(square, style_with_colours(ink, fill).bold());
        }
    }

    /// Returns a square's background colour and foreground colour.
    fn background_and_foreground(&self, square: Square, colours: &SquareColours) -> (Rgb, Rgb) {
        let palette = self.ui.palette;
        let (state, square_mark) = self.scene.state_and_symbol(square);
        if self.scene.cursor == Some(square) && state != SquareState::Rejected {
            return (palette.highlight, palette.ink);
        } else if let Some(tile) = colours.tile {
            // Text art cannot draw a hollow queen, so the queen is faded instead.
            let fade = if square_mark == Some(SquareSymbol::Outline) { BLEND_PERCENT } else { 0 };
            return (tile, blend(colours.ink, tile, fade));
        } else if self.scene.diagonals.is_some() {
            return (colours.background, colours.ink);
        } else if square_mark == Some(SquareSymbol::Queen) {
            return if self.can_draw_art() {
                (colours.background, colours.ink)
            } else {
                (colours.ink, palette.ink)
            };
        }
        if let Some(ray) = self.highest_priority_ray_at(square)
            && state != SquareState::Exhausted
        {
            return (palette.board_line_tint(ray.line, ray.kind == RayKind::Attack), palette.queen);
        }
        // At the smallest scale, two squares share one terminal cell. There is no room for a
        // symbol, so a marked square is tinted instead.
        if square_mark.is_some() && self.grid.scale.0 == 1 {
            return (blend(colours.background, colours.ink, BLEND_PERCENT), colours.ink);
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
        let (cross, ring) =
            if is_active_level && self.can_draw_art() { ("╳", "O") } else { ("×", "○") };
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
            Some(SquareSymbol::Cross) => (&[][..], cross),
            Some(SquareSymbol::Ring) => (&[][..], ring),
            Some(SquareSymbol::Question) => (&[][..], "?"),
            Some(SquareSymbol::Block) => (&[][..], "*"),
        };
        let rows = self.grid.scale.0 / 2;
        let art = if self.can_draw_art() { art::largest_fitting(sizes, rows) } else { None };
        let Some(art) = art else {
            let is_history = state == SquareState::Attacked && !is_active_level;
            let is_muted = is_history && square_mark != Some(SquareSymbol::Queen);
            return self.write(middle, symbol, if is_muted { style.not_bold() } else { style });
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

    /// Draws the backtrack arrow across the edge between two rows or columns, where it covers no
    /// mark. A small square has no room at its edge, so the arrow replaces its mark.
    fn draw_backtrack_arrow(&mut self, square: Square) {
        let (columns, half_rows) = self.grid.square_bounds(square);
        let size = self.grid.scale.0;
        let mut style = Style::new().bold();
        if self.ui.theme.has_colour {
            style = style.fg(to_terminal_colour(self.ui.palette.removed));
        }
        match (self.scene.order, size) {
            (_, 1) => {}
            (FillOrder::Columns, 2 | 3) => self.write(self.grid.centre_cell(square), "◀", style),
            (FillOrder::Rows, 2 | 3) => self.write(self.grid.centre_cell(square), "▲", style),
            (FillOrder::Columns, _) => {
                let at =
                    Position::new(columns.start.saturating_sub(size - 1), half_rows.end / 2 - 1);
                self.write(at, &format!("◀{}", "━".repeat(usize::from(2 * size - 3))), style);
            }
            (FillOrder::Rows, _) => {
                let top = (half_rows.start / 2).saturating_sub(size / 4);
                for y in top..half_rows.end / 2 {
                    let symbol = if y == top { "▲" } else { "┃" };
                    self.write(Position::new(columns.end - 1, y), symbol, style);
                }
            }
        }
    }

    /// Writes text on the board. A full block is drawn as a background colour, which fills the cell
    /// in every font.
    fn write(&mut self, at: Position, text: &str, style: Style) {
        for (x, symbol) in (at.x..self.grid.area.right()).zip(text.chars()) {
            let Some(cell) = self.buffer.cell_mut((x, at.y)) else { continue };
            match (symbol, style.fg) {
                ('█', Some(ink)) => cell.set_char(' ').set_bg(ink),
                (art::GROOVE, _) => cell.set_char('━').set_style(invert_style(style)),
                _ => cell.set_char(symbol).set_style(style),
            };
        }
    }
}

fn invert_style(style: Style) -> Style {
    if let (Some(ink), Some(fill)) = (style.fg, style.bg) {
        style.fg(fill).bg(ink)
    } else if style.add_modifier.contains(Modifier::REVERSED) {
        style.not_reversed()
    } else {
        style.reversed()
    }
}

fn outline_glyph(piece: Piece) -> &'static str {
    match piece {
        Piece::Queen => "♕",
        Piece::Rook => "♖",
    }
}
