//! The keys that are live now, from the key table.

use crate::app::{App, keys};
use crate::text::width;
use crate::ui::canvas::Canvas;

pub fn draw(screen: &mut Canvas, app: &App) {
    let theme = screen.theme;
    let meanings = keys::meanings(&app.scopes(), screen.prefs.lang);
    let rows: Vec<(String, &str)> =
        meanings.into_iter().map(|(keys, meaning)| (keys.join(" "), meaning)).collect();
    let columns: Vec<_> = rows.chunks(rows.len().div_ceil(2)).collect();
    let widths: Vec<_> = columns
        .iter()
        .map(|column| {
            column.iter().fold((0, 0), |most, (keys, text)| {
                (most.0.max(width(keys)), most.1.max(width(text)))
            })
        })
        .collect();
    let total: usize = widths.iter().map(|(keys, text)| keys + text + 3).sum();

    let mut popup = screen.popup(total + 2, columns[0].len() + 2);
    let mut inner = popup.frame(popup.word("pane.help"));
    let mut x = 1;
    for (column, (keys_width, text_width)) in columns.iter().zip(widths) {
        for (y, (keys, text)) in column.iter().enumerate() {
            inner.put_right(x + keys_width, y, keys, theme.accent);
            inner.put(x + keys_width + 1, y, text, theme.page);
        }
        x += keys_width + text_width + 3;
    }
    popup.footnote(popup.word("pane.legend"), theme.dim);
}
