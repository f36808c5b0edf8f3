//! Why a diagonal array has 2N−1 cells, and why one of them needs an offset.

use crate::app::App;
use crate::engine::BoardLine;
use crate::text::{Value, msg};
use crate::ui::canvas::Canvas;
use crate::ui::scroll::window;
use crate::ui::shown::Shown;

pub fn draw(pane: &mut Canvas, app: &App) {
    let Some(line) = app.screen().panes().and_then(|panes| panes.diagonals) else { return };
    let (theme, n, order) = (pane.theme, app.search().n, app.search().order);
    let mut frame = pane.frame(pane.word("pane.diagonals"));
    let mut inner = frame.inset(1, 0);
    let cells = 2 * n - 1;
    let shown = Shown::of(app);
    let array =
        Value::on_line(line, if line == BoardLine::Rising { "flag_dir1" } else { "flag_dir2" });
    let text = msg!(
        format!("diagonal.{}", line.into_str()),
        last = n - 1,
        highest = cells - 1,
        cells = cells,
        array = array
    );
    let top = (inner.paragraph(0, &text, theme.page) + 1).min(inner.height().saturating_sub(3));

    let current = shown.cursor.or(shown.moment.focus).map(|square| order.index(line, square, n));
    let mut rows: Vec<(&str, isize)> =
        vec![(if line == BoardLine::Rising { "j+i" } else { "j-i+N-1" }, 0)];
    if line == BoardLine::Falling {
        rows.insert(0, ("j-i", 1 - n as isize));
    }
    let left = 8;
    let pitch = (inner.width().saturating_sub(left) / cells).clamp(if n > 10 { 4 } else { 3 }, 6);
    let shown = window(cells, inner.width().saturating_sub(left) / pitch, current.unwrap_or(0));
    for (y, &(label, offset)) in (top..).zip(&rows) {
        inner.put(0, y, label, theme.line(line));
        for (slot, index) in shown.clone().enumerate() {
            let style = if offset == 0 {
                theme.diagonal(line, index, current == Some(index))
            } else {
                theme.page
            };
            let mut cell = inner.part(left + slot * pitch, y, pitch, 1);
            cell.fill(style);
            cell.put_right(
                pitch / 2 + 1 + usize::from(pitch == 4),
                0,
                &(index as isize + offset).to_string(),
                style,
            );
        }
    }
    if shown.len() < cells {
        inner.put_right(inner.width(), top + rows.len(), "…", theme.dim);
    }
}
