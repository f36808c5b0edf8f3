//! The menu, in groups.

use crate::app::Entry;
use crate::text::msg;
use crate::ui::canvas::{Canvas, window};

const GROUP_WIDTH: usize = 14;

pub fn draw(screen: &mut Canvas, selected: usize) {
    let theme = screen.theme;
    let entries = Entry::all();
    let mut popup = screen.popup(68, (entries.len() + 2).min(screen.height() - 2));
    let mut inner = popup.frame(popup.word("pane.menu"));
    let mut last_group = "";
    for (y, index) in window(entries.len(), inner.height(), selected).enumerate() {
        let (group, name, about) = match entries[index] {
            Entry::Algorithm(algorithm) => (
                "menu.algorithms",
                algorithm.name().to_owned(),
                inner.say(&msg!(format!("algorithm.{}", algorithm.name()))),
            ),
            // By a letter alone, since its name would give it away.
            Entry::Bug(bug) => (
                "menu.bugs",
                char::from(b'A' + bug as u8).to_string(),
                inner.word("menu.bug").to_owned(),
            ),
        };
        if std::mem::replace(&mut last_group, group) != group {
            inner.put(1, y, inner.word(group), theme.accent);
        }
        let mut row = inner.part(GROUP_WIDTH, y, inner.width(), 1);
        let style = if index == selected { theme.current } else { theme.page };
        row.fill(style);
        row.put(0, 0, if index == selected { "▶" } else { "" }, style);
        row.put(2, 0, &name, style.bold());
        row.put(13, 0, &about, style);
    }
}
