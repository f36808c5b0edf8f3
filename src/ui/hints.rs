//! The bottom line: the most useful of the live keys, or else a notice.

use super::canvas::Canvas;
use crate::app::{App, keys};
use crate::text::width;

/// These lead to all the rest, so they are the last to go.
const KEPT: [&str; 4] = ["panes", "menu", "help", "quit"];

pub fn draw(line: &mut Canvas, app: &App) {
    let theme = line.theme;
    if let Some(notice) = &app.notice {
        line.paragraph(0, notice, theme.warning);
        return;
    }
    let live = keys::live(&app.scopes());
    let mut hints: Vec<(&str, String, &str)> = live
        .chunk_by(|a, b| a.0.hint == b.0.hint)
        .filter_map(|group| {
            let (hint, keys) = (
                group[0].0.hint?,
                group.iter().map(|(_, keys)| keys[0].label()).collect::<Vec<_>>(),
            );
            let glue = if keys.iter().all(|key| width(key) == 1) { "" } else { "/" };
            let hint = if hint == "play"
                && app.screen().running().playback().is_some_and(|playback| playback.is_playing())
            {
                "pause"
            } else {
                hint
            };
            Some((hint, keys.join(glue), line.word(&format!("hint.{hint}"))))
        })
        .collect();
    while hints.iter().map(|(_, keys, label)| width(keys) + width(label) + 3).sum::<usize>()
        > line.width() + 2
    {
        // A mode's first few hints matter more than the menu's.
        let spare =
            hints.iter().rposition(|(hint, ..)| !KEPT.contains(hint)).filter(|&index| index >= 4);
        let Some(index) = spare.or_else(|| hints.len().checked_sub(3)) else { break };
        hints.remove(index);
    }
    let mut x = 0;
    for (_, keys, label) in hints {
        x = line.put(x, 0, &keys, theme.accent);
        x = line.put(x + 1, 0, label, theme.dim) + 2;
    }
}
