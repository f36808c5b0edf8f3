//! The main menu, which lists modes, lessons, algorithms and bugs in groups.

use ratatui::layout::{Constraint, Margin, Position, Rect, Size};
use ratatui::widgets::{Cell, Row, Table, Widget};

use super::popup;
use crate::app::MenuEntry;
use crate::classroom::lesson::{BUILT_IN_LESSONS, CLASS_LESSON_COUNT, built_in_headings};
use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use crate::ui::scroll::visible_range;
use nqueens_engine::Algorithm;
use nqueens_text::{msg, truncate_to_width};

const NAME_WIDTH: u16 = 13;
const GROUP_WIDTH: u16 = 13;
const MIN_WIDTH_FOR_GROUPS: u16 = 50;
const POPUP_WIDTH: u16 = 70;

pub struct MenuPopup {
    pub ui: UiContext,
    pub selected: MenuEntry,
    /// The two algorithms that the `compare` entry would show.
    pub compared_algorithms: [Algorithm; 2],
}

impl MenuPopup {
    /// Returns the catalog key of an entry's group, the entry's name and its description.
    fn group_name_and_description(&self, entry: MenuEntry) -> (&'static str, String, String) {
        let ui = self.ui;
        match entry {
            MenuEntry::Manual => {
                ("menu.modes", "manual".into(), ui.translate("status.manual").into())
            }
            MenuEntry::Quiz => ("menu.modes", "quiz".into(), ui.translate("menu.quiz").into()),
            MenuEntry::Compare => {
                let [left, right] = self.compared_algorithms.map(Algorithm::name);
                (
                    "menu.modes",
                    "compare".into(),
                    ui.format_message(&msg!("menu.compare", left = left, right = right)),
                )
            }
            MenuEntry::Lesson(number) => {
                let title = format!(
                    "{}. {}",
                    number + 1,
                    built_in_headings()[number].title.get(ui.prefs.lang)
                );
                (
                    if number < CLASS_LESSON_COUNT { "menu.lessons" } else { "menu.further" },
                    BUILT_IN_LESSONS[number].0.into(),
                    title,
                )
            }
            MenuEntry::Algorithm(algorithm) => (
                "menu.algorithms",
                algorithm.name().into(),
                ui.translate(&format!("{}.about", algorithm.name())).into(),
            ),
            // A bug is listed only by a letter, because its name would give away the answer.
            MenuEntry::Bug(bug) => {
                ("menu.bugs", char::from(b'A' + bug as u8).into(), ui.translate("menu.bug").into())
            }
        }
    }

    /// Returns the menu entry that is drawn at a screen position.
    pub fn entry_at(selected: MenuEntry, area: Rect, at: Position) -> Option<MenuEntry> {
        let entries = MenuEntry::all();
        let inner = popup::centred_area(popup_size(&entries), area).inner(Margin::new(1, 1));
        if !inner.contains(at) {
            return None;
        }
        let row = usize::from(at.y - inner.y);
        entries[visible_range(entries.len(), inner.height.into(), selected.index())]
            .get(row)
            .copied()
    }

    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let entries = MenuEntry::all();
        let inner = popup::draw_empty_popup(
            ui,
            ui.translate("pane.menu"),
            "",
            popup_size(&entries),
            area,
            frame,
        );
        // The group names are hidden in a narrow window.
        let group_width = if inner.width < MIN_WIDTH_FOR_GROUPS { 0 } else { GROUP_WIDTH };
        let mut rows = Vec::new();
        let mut last_group = "";
        for &entry in
            &entries[visible_range(entries.len(), inner.height.into(), self.selected.index())]
        {
            let (group, name, description) = self.group_name_and_description(entry);
            let heading = if group == last_group { "" } else { ui.translate(group) };
            last_group = group;
            let (marker, style) = if entry == self.selected {
                ("▶", ui.theme.current)
            } else {
                (" ", ui.theme.page)
            };
            rows.push(Row::new([
                Cell::new(heading).style(ui.theme.accent),
                Cell::new(format!("{marker} {name}")).style(style.bold()),
                Cell::new(truncate_to_width(
                    &description,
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

fn popup_size(entries: &[MenuEntry]) -> Size {
    Size::new(POPUP_WIDTH, entries.len() as u16 + 2)
}
