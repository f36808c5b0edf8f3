//! The chessboard: labels, squares, and scrolling to the square that matters.

mod art;
mod grid;
mod scene;
mod thumbnail;

pub use grid::{Grid, Scale};
pub use scene::{Look, Scene};
pub use thumbnail::Thumbnail;

use super::canvas::Canvas;
use super::theme::mark;
use crate::engine::{BoardLine, Piece, Search, Square};

/// Draws the board with its border.
pub fn draw(pane: &mut Canvas, scene: &Scene, title: &str) {
    let grid = Grid::new(scene, pane.width(), pane.height());
    pane.frame(title);
    labels(pane, scene, &grid);
    for row in grid.rows.clone() {
        for col in grid.cols.clone() {
            let square = Square { row, col };
            let (x, y) = grid.corner(square);
            self::square(&mut pane.part(x, y, grid.scale.width, grid.scale.height), scene, square);
        }
    }
    let hidden = [
        (grid.cols.start > 0, '←'),
        (grid.rows.start > 0, '↑'),
        (grid.rows.end < scene.n, '↓'),
        (grid.cols.end < scene.n, '→'),
    ];
    let arrows: String = hidden.iter().filter(|(more, _)| *more).map(|(_, arrow)| arrow).collect();
    if !arrows.is_empty() {
        pane.footnote(&format!("{} {arrows}", pane.word("pane.more")), pane.theme.accent);
    }
}

fn labels(pane: &mut Canvas, scene: &Scene, grid: &Grid) {
    let (theme, base) = (pane.theme, pane.prefs.base);
    let style = |current: bool| if current { theme.strong } else { theme.dim };
    let (left, top) = grid.corner(Square { row: grid.rows.start, col: grid.cols.start });
    if base == 0 {
        pane.put(left - 3, top - 1, &scene.axes, theme.dim);
    }
    for col in grid.cols.clone() {
        let (x, _) = grid.corner(Square { row: grid.rows.start, col });
        let current = scene.focus.is_some_and(|focus| focus.col == col);
        pane.put_right(
            x + grid.scale.width / 2 + 1,
            top - 1,
            &(col + base).to_string(),
            style(current),
        );
    }
    for row in grid.rows.clone() {
        let (_, y) = grid.corner(Square { row, col: grid.cols.start });
        let current = scene.focus.is_some_and(|focus| focus.row == row);
        pane.put_right(
            left - 1,
            y + grid.scale.height / 2,
            &(row + base).to_string(),
            style(current),
        );
    }
}

pub fn square(cell: &mut Canvas, scene: &Scene, square: Square) {
    let theme = cell.theme;
    let shade = (square.row + square.col) % 2;
    let look = scene.look(square);
    if let Some(line) = scene.diagonals {
        return numbered(cell, scene, square, line);
    }
    let piece = if scene.rooks { &art::ROOK } else { &art::QUEEN };
    let style = match look {
        Look::Rejected if scene.cursor == Some(square) => theme.rejected,
        _ if scene.cursor == Some(square) => theme.asked,
        Look::Free | Look::Reserved => theme.free[shade],
        Look::Blocked => theme.blocked,
        Look::Attacked => theme.attacked[shade],
        Look::Ray(line) | Look::Attacker(line) => theme.ray(line),
        Look::Queen => theme.queen,
        Look::Placed => theme.placed,
        Look::Rejected | Look::Clashing => theme.rejected,
        Look::Removed => theme.removed,
        Look::Asked => theme.asked,
    };
    cell.fill(style);
    let middle = cell.height() / 2;
    // With no colours to shade a large square, dots do.
    if !theme.has_colour && cell.height() > 1 {
        for y in (0..cell.height()).filter(|_| look == Look::Attacked && middle > 1) {
            cell.put(1, y, &"· ".repeat(cell.width() / 2), style);
        }
        cell.put(0, 0, "┌", style);
    }
    match look {
        Look::Attacked if theme.has_colour || middle <= 1 => cell.put_centred(middle, "·", style),
        Look::Free | Look::Attacked => {}
        Look::Ray(line) => ray(cell, line),
        Look::Asked => art::draw(cell, &art::QUESTION, style),
        Look::Queen | Look::Attacker(_) | Look::Placed | Look::Clashing => {
            art::draw(cell, piece, style)
        }
        Look::Rejected => art::draw(cell, &art::CROSS, style),
        Look::Removed => art::ghost(cell, piece, style),
        Look::Reserved => art::ghost(cell, piece, style.patch(theme.dim)),
        Look::Blocked => cell.put_centred(middle, "*", style),
    }
    // Reverse video marks a large square without colour; a small one gets brackets too.
    let is_marked = look == Look::Asked
        || scene.cursor == Some(square)
        || (scene.focus == Some(square) && look.is_event());
    if is_marked && cell.height() == 1 && cell.width() > 2 {
        cell.put(0, 0, "[", style);
        cell.put_right(cell.width(), 0, "]", style);
    }
}

/// A square with the index of its diagonal written in.
fn numbered(cell: &mut Canvas, scene: &Scene, square: Square, line: BoardLine) {
    let index = scene.order.index(line, square, scene.n);
    let style = cell.theme.diagonal(
        line,
        index,
        scene.focus.is_some_and(|focus| line.joins(focus, square)),
    );
    cell.fill(style);
    art::number(cell, index, style);
    let symbol = match scene.look(square) {
        Look::Queen | Look::Attacker(_) | Look::Placed | Look::Clashing => {
            if scene.rooks {
                art::ROOK.glyph
            } else {
                art::QUEEN.glyph
            }
        }
        Look::Rejected => art::CROSS.glyph,
        _ if scene.cursor == Some(square) => "▸",
        _ => "",
    };
    cell.put(0, 0, symbol, style);
}

pub fn piece(search: &Search) -> &'static str {
    if search.piece() == Piece::Rook { art::ROOK.glyph } else { art::QUEEN.glyph }
}

/// The line's mark, repeated from edge to edge of a large square.
fn ray(cell: &mut Canvas, line: BoardLine) {
    let (width, height, style) = (cell.width(), cell.height(), cell.theme.ray(line));
    if line == BoardLine::Row {
        cell.put(0, height / 2, &mark(line).repeat(width), style);
        return;
    }
    for y in 0..height {
        let x = match line {
            BoardLine::Falling => 2 * y + 1,
            BoardLine::Rising => width.saturating_sub(2 * y + 2),
            BoardLine::Row | BoardLine::Column => width / 2,
        };
        cell.put(x, y, mark(line), style);
    }
}
