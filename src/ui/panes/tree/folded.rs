//! A large tree as its current path: a row for each call, with its other subtrees folded to sizes.

use super::{edge, fork};
use crate::engine::{Event, Run, Tree};
use crate::text::compact;
use crate::ui::board::piece;
use crate::ui::canvas::Canvas;
use crate::ui::scroll::window;

/// Room for `▲` and a compact number.
const SIZE_WIDTH: usize = 5;

pub fn draw(canvas: &mut Canvas, run: &Run, tree: &Tree) {
    let (theme, n, order) = (canvas.theme, run.search().n, run.search().order);
    let left = if n + canvas.prefs.base > 10 { 3 } else { 2 };
    let room = canvas.width().saturating_sub(left);
    // Where the sizes do not fit beside their subtrees, each row ends with their sum.
    let has_sizes = room / n > SIZE_WIDTH - 1;
    let pitch = if has_sizes {
        (room / n).min(10)
    } else {
        (room.saturating_sub(SIZE_WIDTH + 2) / n).max(1)
    };
    let column = |choice: usize| {
        left + choice * pitch + if has_sizes { (pitch - SIZE_WIDTH) / 2 + 1 } else { 0 }
    };
    let columns: Vec<_> = (0..n).map(column).collect();

    // The edges are worth scrolling by one level for.
    let rows = if canvas.height() + 1 >= 2 * n { 2 } else { 1 };
    let (deepest, tested) = run
        .moment()
        .focus
        .map_or((0, None), |square| (order.locate(square).0, Some(order.locate(square).1)));
    let chosen = |level: usize| {
        if level == deepest { tested } else { Some(order.locate(run.queens()[level]).1) }
    };
    for (slot, level) in window(deepest + 1, canvas.height() / rows, deepest).enumerate() {
        let y = slot * rows + rows - 1;
        canvas.put_right(left - 1, y, &(level + canvas.prefs.base).to_string(), theme.dim);
        if rows == 2 {
            let parent = level
                .checked_sub(1)
                .and_then(chosen)
                .map_or((columns[0] + columns[n - 1]) / 2, column);
            fork(canvas, y - 1, parent, &columns, theme.border);
            chosen(level)
                .into_iter()
                .for_each(|choice| edge(canvas, y - 1, parent, column(choice)));
        }
        for (choice, &x) in columns.iter().enumerate() {
            let is_chosen = chosen(level) == Some(choice);
            let (text, style) = match (tree.subtree(level, choice), run.last()) {
                (Some(subtree), _) => {
                    let (symbol, style) = if subtree.solutions > 0 {
                        ("◆", theme.good)
                    } else {
                        ("▲", theme.page)
                    };
                    let size = if has_sizes { compact(subtree.nodes) } else { String::new() };
                    (format!("{symbol}{size}"), if is_chosen { theme.removed } else { style })
                }
                (_, Some(Event::Reject(..))) if is_chosen && level == deepest => {
                    ("✗".into(), theme.rejected)
                }
                (_, Some(Event::Solution)) if is_chosen => {
                    (piece(run.search()).into(), theme.placed)
                }
                _ if is_chosen => (piece(run.search()).into(), theme.current),
                _ if Some(choice) < chosen(level) => ("✗".into(), theme.bad),
                _ => ("·".into(), theme.dim),
            };
            // The blank at the left must not cover the end of a neighbour's size.
            if is_chosen && pitch > if has_sizes { SIZE_WIDTH } else { 2 } {
                canvas.put(x.saturating_sub(1), y, "   ", style);
            }
            canvas.put(x, y, &text, style);
        }
        let folded: u64 = (0..n)
            .filter_map(|choice| tree.subtree(level, choice))
            .map(|subtree| subtree.nodes)
            .sum();
        if !has_sizes && folded > 0 {
            canvas.put_right(canvas.width(), y, &format!("▲{:>4}", compact(folded)), theme.strong);
        }
    }
}
