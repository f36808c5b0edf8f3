//! `scan`'s data: its 2-D board, and the cells that each ray read.

use crate::engine::algorithms::Scan;
use crate::engine::{Event, Run};
use crate::text::{msg, width};
use crate::ui::canvas::{Canvas, window};
use crate::ui::theme::mark;

/// The columns kept for the list of rays.
const RAYS_WIDTH: usize = 33;

pub fn draw(pane: &mut Canvas, run: &Run, scan: &Scan) {
    let (theme, n, order) = (pane.theme, run.search().n, run.search().order);
    let mut inner = pane.frame(pane.word("pane.scan"));
    let rays = run.last().map(|event| scan.rays(event)).unwrap_or_default();
    let (top, across) = run.focus().map_or((0, 0), |square| order.locate(square));

    // The array is taller than the pane, so its rows run on in blocks, side by side.
    let room = inner.width().saturating_sub(RAYS_WIDTH);
    let columns = window(n, room.saturating_sub(6) / 2, across);
    let block = 2 * columns.len() + 6;
    let blocks = (room / block).clamp(1, n.div_ceil(inner.height().max(1)));
    let rows = window(n, blocks * inner.height(), top);
    let per_block = rows.len().div_ceil(blocks).max(1);
    for (slot, y) in rows.enumerate() {
        let (left, line) = (slot / per_block * block, slot % per_block);
        inner.put_right(
            left + 5,
            line,
            &format!("[{y}]"),
            if y == top { theme.strong } else { theme.dim },
        );
        for (k, x) in columns.clone().enumerate() {
            let square = order.square(y, x);
            let style = match rays.iter().find(|ray| ray.cells.contains(&square)) {
                Some(_) if (y, x) == (top, across) => {
                    if matches!(run.last(), Some(Event::Place(_))) {
                        theme.placed
                    } else {
                        theme.rejected
                    }
                }
                Some(ray) => theme.culprit(ray.line),
                None if scan.has_queen(y, x) => theme.strong,
                None => theme.dim,
            };
            inner.put(left + 6 + 2 * k, line, if scan.has_queen(y, x) { "1" } else { "0" }, style);
        }
    }

    let mut list = inner.part(blocks * block + 1, 0, inner.width(), inner.height());
    for (y, (line, dx)) in scan.directions().into_iter().enumerate() {
        let x = list.put(0, y, &format!("{} dx={dx:>2}  ", mark(line)), theme.line(line));
        let Some(ray) = rays.get(y) else {
            list.put(x, y, list.word("pane.not-read"), theme.dim);
            continue;
        };
        let found = list.say(&msg!(
            if ray.hit { "pane.ray-hit" } else { "pane.ray-clear" },
            count = ray.cells.len()
        ));
        list.put(x, y, &found, if ray.hit { theme.bad } else { theme.page });
        let cells: Vec<_> = ray
            .cells
            .iter()
            .map(|&cell| order.locate(cell))
            .map(|(y, x)| format!("[{y}][{x}]"))
            .collect();
        if x + 22 + width(&cells.join(" ")) <= list.width() {
            list.put(x + 22, y, &cells.join(" "), theme.line(line));
        }
    }
    let reads: usize = rays.iter().map(|ray| ray.cells.len()).sum();
    list.put(0, 4, &list.say(&msg!("pane.ray-total", count = reads)), theme.strong);
}
