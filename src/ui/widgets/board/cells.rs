//! A scene in character cells: each square a colour, with a piece or a mark written on it.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};

use super::{Grid, art};
use crate::drawing::board::{Ray, RayKind, Scene, SquareColours, SquareMark, SquareState};
use crate::drawing::{Rgb, blend};
use crate::ui::context::Context;
use crate::ui::theme::{colour, glyph, mark, on};
use nqueens_engine::{Order, Piece, Square};

pub fn paint(ui: Context, scene: &Scene, grid: &Grid, buffer: &mut Buffer) {
    let mut painter = CellPainter { ui, scene, grid, buffer };
    let in_view = |at: &Square| grid.rows.contains(&at.row) && grid.cols.contains(&at.col);
    // From the top down, since a square can end halfway through a cell.
    for (square, colours) in SquareColours::for_all_squares(ui.palette, scene) {
        if !in_view(&square) {
            continue;
        } else if ui.theme.has_colour {
            painter.in_colour(square, &colours);
        } else {
            painter.without_colour(square, &colours);
        }
    }
    if let Some(square) = scene.arrow.filter(|at| in_view(at) && scene.diagonals.is_none()) {
        painter.arrow(square);
    }
}

struct CellPainter<'a> {
    ui: Context,
    scene: &'a Scene,
    grid: &'a Grid,
    buffer: &'a mut Buffer,
}

impl CellPainter<'_> {
    fn in_colour(&mut self, square: Square, colours: &SquareColours) {
        let (fill, ink) = self.fill_and_ink(square, colours);
        let (columns, halves) = self.grid.extent(square);
        for (half, x) in halves.flat_map(|half| columns.clone().map(move |x| (half, x))) {
            let Some(cell) = self.buffer.cell_mut((x, half / 2)) else { continue };
            if half % 2 == 0 {
                cell.set_char(' ').set_bg(colour(fill));
            } else if cell.bg != colour(fill) {
                // Some fonts leave a gap above the upper half block, so the lower one is used.
                cell.set_char('▄').set_fg(colour(fill));
            }
        }
        // A board of half cells can end halfway through its last row.
        let (_, halves) = self.grid.extent(square);
        if square.row + 1 == self.grid.rows.end && halves.end % 2 == 1 {
            for x in columns {
                let Some(cell) = self.buffer.cell_mut((x, halves.end / 2)) else { continue };
                let page = self.ui.theme.page.bg.unwrap_or_default();
                cell.set_char('▀').set_fg(colour(fill)).set_bg(page);
            }
        }
        if self.grid.scale.0 > 1 {
            self.sign(square, on(ink, fill).bold());
        }
    }

    /// What fills a square, and what is written on that.
    fn fill_and_ink(&self, square: Square, colours: &SquareColours) -> (Rgb, Rgb) {
        let (palette, (ground, sign)) = (self.ui.palette, self.scene.state_and_mark(square));
        if self.scene.cursor == Some(square) && ground != SquareState::Rejected {
            return (palette.highlight, palette.ink);
        } else if let Some(tile) = colours.tile {
            // She cannot be hollow, so she fades.
            let fade = if sign == Some(SquareMark::Outline) { 35 } else { 0 };
            return (tile, blend(colours.ink, tile, fade));
        } else if self.scene.diagonals.is_some() {
            return (colours.background, colours.ink);
        } else if sign == Some(SquareMark::Queen) {
            return if self.has_art() {
                (colours.background, colours.ink)
            } else {
                (colours.ink, palette.ink)
            };
        }
        match self.ray_over(square).filter(|_| ground != SquareState::Exhausted) {
            Some(ray) => (palette.line_tint(ray.line, ray.kind == RayKind::Attack), palette.queen),
            // A square with no cell of its own has only its colour to show a mark by.
            None if sign.is_some() && self.grid.scale.0 == 1 => {
                (blend(colours.background, colours.ink, 35), colours.ink)
            }
            None => (colours.background, colours.ink),
        }
    }

    /// Shades stand for the colours, reverse video for the step, and each line has its mark.
    fn without_colour(&mut self, square: Square, colours: &SquareColours) {
        let ((ground, sign), shade) =
            (self.scene.state_and_mark(square), (square.row + square.col) % 2);
        let is_step = colours.tile.is_some() && !matches!(ground, SquareState::Attacker(_));
        let is_lit =
            is_step || ground == SquareState::Exhausted || self.scene.cursor == Some(square);
        let style = if is_lit { Style::new().reversed() } else { Style::new() };
        let ray = self.ray_over(square).filter(|ray| ray.kind != RayKind::Unread);
        let is_written_on = sign.is_some() || self.scene.diagonals.is_some();
        let filling = match ground {
            _ if is_written_on || is_lit => " ",
            SquareState::Open => ["▒", "░"][shade],
            _ => " ",
        };
        let (columns, halves) = self.grid.extent(square);
        for y in halves.start / 2..halves.end / 2 {
            self.write(Position::new(columns.start, y), &filling.repeat(columns.len()), style);
        }
        if is_written_on {
            self.sign(square, style.bold());
        } else if ground != SquareState::Open || ray.is_some() {
            let sign = ray.map_or("·", |ray| mark(ray.line));
            self.write(self.grid.middle(square), sign, style);
        }
    }

    fn has_art(&self) -> bool {
        self.grid.scale.0 >= 4 && !self.ui.prefs.ascii
    }

    fn sign(&mut self, square: Square, style: Style) {
        let ((ground, sign), piece) = (self.scene.state_and_mark(square), self.scene.piece);
        let mut middle = self.grid.middle(square);
        if let Some(number) = self.scene.diagonal_index(square) {
            if sign == Some(SquareMark::Queen) && self.grid.scale.0 >= 4 {
                self.write(Position::new(middle.x, middle.y + 1), glyph(piece), style);
            }
            return self.write(middle, &number.to_string(), style);
        }
        let is_running = ground == SquareState::Exhausted || self.scene.is_in_current_level(square);
        let (cross, ring) = if is_running && self.has_art() { ("╳", "O") } else { ("×", "○") };
        let (sizes, symbol) = match sign {
            None => return,
            Some(SquareMark::Queen) => (art::piece(piece), glyph(piece)),
            // Without colours she could not be told from a queen who stays.
            Some(SquareMark::Outline)
                if ground == SquareState::Removed && self.ui.theme.has_colour =>
            {
                (art::piece(piece), hollow(piece))
            }
            Some(SquareMark::Outline) => (&[][..], hollow(piece)),
            Some(SquareMark::Cross) if ground == SquareState::Rejected => (art::CROSS, "×"),
            Some(SquareMark::Cross) => (&[][..], cross),
            Some(SquareMark::Ring) => (&[][..], ring),
            Some(SquareMark::Question) => (&[][..], "?"),
            Some(SquareMark::Block) => (&[][..], "*"),
        };
        let rows = self.grid.scale.0 / 2;
        let Some(art) = art::fit(sizes, rows).filter(|_| self.has_art()) else {
            let is_history = ground == SquareState::Attacked && !is_running;
            let is_quiet = is_history && sign != Some(SquareMark::Queen);
            return self.write(middle, symbol, if is_quiet { style.not_bold() } else { style });
        };
        let ((columns, halves), spare) = (self.grid.extent(square), rows - art.len() as u16);
        middle = Position::new(columns.start + spare, halves.start / 2 + spare.div_ceil(2));
        for row in art {
            self.write(middle, row, style);
            middle.y += 1;
        }
    }

    /// The strongest ray that crosses a square.
    fn ray_over(&self, square: Square) -> Option<Ray> {
        self.scene.rays.iter().copied().filter(|ray| ray.crosses(square)).max_by_key(|ray| ray.kind)
    }

    /// Across the edge between two levels, where the squares have no marks. A small square has no
    /// such room, and gives up its mark.
    fn arrow(&mut self, square: Square) {
        let ((columns, halves), size) = (self.grid.extent(square), self.grid.scale.0);
        let mut style = Style::new().bold();
        if self.ui.theme.has_colour {
            style = style.fg(colour(self.ui.palette.removed));
        }
        match (self.scene.order, size) {
            (_, 1) => {}
            (Order::Columns, 2 | 3) => self.write(self.grid.middle(square), "◀", style),
            (Order::Rows, 2 | 3) => self.write(self.grid.middle(square), "▲", style),
            (Order::Columns, _) => {
                let at = Position::new(columns.start.saturating_sub(size - 1), halves.end / 2 - 1);
                self.write(at, &format!("◀{}", "━".repeat(usize::from(2 * size - 3))), style);
            }
            (Order::Rows, _) => {
                let top = (halves.start / 2).saturating_sub(size / 4);
                for y in top..halves.end / 2 {
                    let symbol = if y == top { "▲" } else { "┃" };
                    self.write(Position::new(columns.end - 1, y), symbol, style);
                }
            }
        }
    }

    /// A full block becomes a background, which fills its cell in every font.
    fn write(&mut self, at: Position, text: &str, style: Style) {
        for (x, symbol) in (at.x..self.grid.area.right()).zip(text.chars()) {
            let Some(cell) = self.buffer.cell_mut((x, at.y)) else { continue };
            match (symbol, style.fg) {
                ('█', Some(ink)) => cell.set_char(' ').set_bg(ink),
                (art::GROOVE, _) => cell.set_char('━').set_style(inverse(style)),
                _ => cell.set_char(symbol).set_style(style),
            };
        }
    }
}

fn inverse(style: Style) -> Style {
    match (style.fg, style.bg) {
        (Some(ink), Some(fill)) => style.fg(fill).bg(ink),
        _ if style.add_modifier.contains(Modifier::REVERSED) => style.not_reversed(),
        _ => style.reversed(),
    }
}

fn hollow(piece: Piece) -> &'static str {
    match piece {
        Piece::Queen => "♕",
        Piece::Rook => "♖",
    }
}
