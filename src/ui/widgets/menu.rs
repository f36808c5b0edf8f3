//! The menu, in groups.

use ratatui::layout::{Constraint, Margin, Position, Rect, Size};
use ratatui::widgets::{Cell, Row, Table, Widget};

use super::popup;
use crate::app::MenuEntry;
use crate::classroom::lesson::{BUILT_IN, CLASS, headings};
use crate::ui::context::Context;
use crate::ui::frame::Frame;
use crate::ui::scroll::window;
use nqueens_engine::Algorithm;
use nqueens_text::{msg, truncate_to_width};

const NAME_WIDTH: u16 = 13;

pub struct Menu {
    pub ui: Context,
    pub selected: MenuEntry,
    /// The pair that `compare` would show.
    pub rivals: [Algorithm; 2],
}

impl Menu {
    /// The key of its group, its name, and what it is.
    fn describe(&self, entry: MenuEntry) -> (&'static str, String, String) {
        let ui = self.ui;
        match entry {
            MenuEntry::Manual => ("menu.modes", "manual".into(), ui.word("status.manual").into()),
            MenuEntry::Quiz => ("menu.modes", "quiz".into(), ui.word("menu.quiz").into()),
            MenuEntry::Compare => {
                let [left, right] = self.rivals.map(Algorithm::name);
                (
                    "menu.modes",
                    "compare".into(),
                    ui.say(&msg!("menu.compare", left = left, right = right)),
                )
            }
            MenuEntry::Lesson(number) => {
                let title =
                    format!("{}. {}", number + 1, headings()[number].title.get(ui.prefs.lang));
                (
                    if number < CLASS { "menu.lessons" } else { "menu.further" },
                    BUILT_IN[number].0.into(),
                    title,
                )
            }
            MenuEntry::Algorithm(algorithm) => (
                "menu.algorithms",
                algorithm.name().into(),
                ui.word(&format!("{}.about", algorithm.name())).into(),
            ),
            // By a letter alone, since its name would give it away.
            MenuEntry::Bug(bug) => {
                ("menu.bugs", char::from(b'A' + bug as u8).into(), ui.word("menu.bug").into())
            }
        }
    }

    /// The entry that is drawn at a position.
    pub fn entry_at(selected: MenuEntry, area: Rect, at: Position) -> Option<MenuEntry> {
        let entries = MenuEntry::all();
        let inner = popup::placed(size(&entries), area).inner(Margin::new(1, 1));
        let row = inner.contains(at).then(|| usize::from(at.y - inner.y))?;
        entries[window(entries.len(), inner.height.into(), selected.place())].get(row).copied()
    }

    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let (ui, entries) = (self.ui, MenuEntry::all());
        let inner = popup::open(ui, ui.word("pane.menu"), "", size(&entries), area, frame);
        // In a narrow window the names of the groups give way.
        let group_width = if inner.width < 50 { 0 } else { 13 };
        let (mut rows, mut last_group) = (Vec::new(), "");
        for &entry in &entries[window(entries.len(), inner.height.into(), self.selected.place())] {
            let (group, name, about) = self.describe(entry);
            let heading = if group == last_group { "" } else { ui.word(group) };
            last_group = group;
            let (sign, style) = if entry == self.selected {
                ("▶", ui.theme.current)
            } else {
                (" ", ui.theme.page)
            };
            rows.push(Row::new([
                Cell::new(heading).style(ui.theme.accent),
                Cell::new(format!("{sign} {name}")).style(style.bold()),
                Cell::new(truncate_to_width(
                    &about,
                    inner.width.saturating_sub(group_width + NAME_WIDTH).into(),
                ))
                .style(style),
            ]));
        }
        Table::new(
            rows,
            [Constraint::Length(group_width), Constraint::Length(NAME_WIDTH), Constraint::Fill(1)],
        )
        .column_spacing(0)
        .render(inner, &mut frame.buffer);
    }
}

fn size(entries: &[MenuEntry]) -> Size {
    Size::new(70, entries.len() as u16 + 2)
}
