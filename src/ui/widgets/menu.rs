//! The main menu, which lists the class, activities, algorithms and bugs in groups.

use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::{Cell, Row, Table, Widget};

use super::popup::ListPopup;
use crate::app::MenuEntry;
use crate::classroom::lesson::{
    BUILT_IN_LESSONS, CLASS_LESSON_COUNT, SECOND_CLASS, built_in_headings,
};
use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use nqueens_engine::Algorithm;
use nqueens_text::{msg, truncate_to_width};

const NAME_WIDTH: u16 = 12;
const GROUP_WIDTH: u16 = 13;
const MIN_WIDTH_FOR_GROUPS: u16 = 62;
const POPUP_WIDTH: u16 = 74;

pub struct MenuPopup {
    pub ui: UiContext,
    pub selected: MenuEntry,
    /// The two algorithms that the `compare` entry would show.
    pub compared_algorithms: [Algorithm; 2],
}

impl MenuPopup {
    pub fn list(selected: MenuEntry) -> ListPopup {
        ListPopup { width: POPUP_WIDTH, count: MenuEntry::all().len(), selected: selected.index() }
    }

    /// Returns the catalog key of an entry's group, what the entry is, and the name that starts it
    /// from the command line.
    pub fn describe(&self, entry: MenuEntry) -> (&'static str, String, &'static str) {
        let ui = self.ui;
        match entry {
            MenuEntry::Manual => ("menu.modes", ui.translate("menu.manual").into(), "manual"),
            MenuEntry::Quiz => ("menu.modes", ui.translate("menu.quiz").into(), "quiz"),
            MenuEntry::Compare => {
                let [left, right] = self.compared_algorithms.map(Algorithm::name);
                let text = msg!("menu.compare", left = left, right = right);
                ("menu.modes", ui.format_message(&text), "compare")
            }
            MenuEntry::Lesson(SECOND_CLASS) => {
                let title = built_in_headings()[SECOND_CLASS].title.get(ui.prefs.lang);
                ("menu.second", title.to_owned(), BUILT_IN_LESSONS[SECOND_CLASS].0)
            }
            MenuEntry::Lesson(number) => {
                let title = built_in_headings()[number].title.get(ui.prefs.lang);
                let group =
                    if number < CLASS_LESSON_COUNT { "menu.lessons" } else { "menu.further" };
                (group, format!("{}. {title}", number + 1), BUILT_IN_LESSONS[number].0)
            }
            MenuEntry::Algorithm(algorithm) => {
                let text = ui.translate(&format!("{}.menu", algorithm.name()));
                ("menu.algorithms", text.into(), algorithm.name())
            }
            MenuEntry::Bug(bug) => {
                let letter = bug.letter().to_string();
                ("menu.bugs", ui.format_message(&msg!("menu.bug", letter = letter)), "")
            }
        }
    }

    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let (inner, visible) =
            MenuPopup::list(self.selected).draw_frame(ui, ui.translate("pane.menu"), area, frame);
        // A narrow window shows only what the entries are.
        let (group_width, name_width) =
            if inner.width < MIN_WIDTH_FOR_GROUPS { (0, 0) } else { (GROUP_WIDTH, NAME_WIDTH) };
        let text_width = inner.width.saturating_sub(group_width + name_width);
        let mut rows = Vec::new();
        let mut last_group = "";
        for &entry in &MenuEntry::all()[visible] {
            let (group, text, name) = self.describe(entry);
            let heading = if group == last_group { "" } else { ui.translate(group) };
            last_group = group;
            let (marker, style, name_style) = if entry == self.selected {
                ("▶", ui.theme.current, ui.theme.current)
            } else {
                (" ", ui.theme.page, ui.theme.dim)
            };
            rows.push(Row::new([
                Cell::new(heading).style(ui.theme.accent),
                Cell::new(truncate_to_width(&format!("{marker} {text}"), text_width.into()))
                    .style(style),
                Cell::new(name).style(name_style),
            ]));
        }
        Table::new(rows, [group_width, text_width, name_width].map(Constraint::Length))
            .column_spacing(0)
            .render(inner, &mut frame.buffer);
    }
}
