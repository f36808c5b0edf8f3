//! The menu, in groups.

use crate::app::{App, Entry};
use crate::classroom::lesson::{BUILT_IN, headings};
use crate::text::msg;
use crate::ui::canvas::Canvas;
use crate::ui::scroll::window;

const GROUP_WIDTH: usize = 14;

pub fn draw(screen: &mut Canvas, app: &App, selected: usize) {
    let theme = screen.theme;
    let entries = Entry::all();
    let mut popup = screen.popup(68, (entries.len() + 2).min(screen.height() - 2));
    let mut inner = popup.frame(popup.word("pane.menu"));
    let mut last_group = "";
    for (y, index) in window(entries.len(), inner.height(), selected).enumerate() {
        let (group, name, about) = match entries[index] {
            Entry::Manual => {
                ("menu.modes", "manual".to_owned(), inner.word("status.manual").to_owned())
            }
            Entry::Quiz => ("menu.modes", "quiz".to_owned(), inner.word("menu.quiz").to_owned()),
            Entry::Compare => {
                let [left, right] =
                    app.search().algorithm.rivals().map(|algorithm| algorithm.name());
                (
                    "menu.modes",
                    "compare".to_owned(),
                    inner.say(&msg!("menu.compare", left = left, right = right)),
                )
            }
            Entry::Lesson(number) => {
                let title =
                    format!("{}. {}", number + 1, headings()[number].title.get(inner.prefs.lang));
                ("menu.lessons", BUILT_IN[number].0.to_owned(), title)
            }
            Entry::Algorithm(algorithm) => (
                "menu.algorithms",
                algorithm.name().to_owned(),
                inner.say(&msg!(format!("{}.about", algorithm.name()))),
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
