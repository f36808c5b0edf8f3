//! The "run until" popup, which lists the conditions at which the search can stop.

use ratatui::layout::Rect;
use ratatui::widgets::{List, ListItem, Widget};

use super::popup::ListPopup;
use crate::app::{RunUntilMenu, StopConditionKind};
use crate::ui::frame::Frame;
use crate::ui::shown::ShownState;
use nqueens_engine::RunDirection;
use nqueens_text::names::{self, BoardNotation};
use nqueens_text::{Message, PlaceholderValue, msg};

const POPUP_WIDTH: u16 = 60;

pub struct RunUntilPopup<'a> {
    pub shown: &'a ShownState<'a>,
    pub menu: &'a RunUntilMenu,
}

impl RunUntilPopup<'_> {
    /// Returns the shape of the popup. Every window has room for all of its entries.
    pub fn list(menu: &RunUntilMenu) -> ListPopup {
        ListPopup { width: POPUP_WIDTH, count: menu.conditions.len(), selected: 0 }
    }

    fn describe(&self, condition: StopConditionKind) -> Message {
        let shown = self.shown;
        let menu = self.menu;
        let search = self.shown.search;
        match condition {
            StopConditionKind::Level => {
                msg!(
                    "until.level",
                    level =
                        BoardNotation::new(search, shown.ui.prefs.base).describe_level(menu.level)
                )
            }
            StopConditionKind::Call => {
                let call: PlaceholderValue = match shown.snapshot.state.calls.last() {
                    Some(call) => shown.listing.format_call(call).into(),
                    None => msg!("until.first-call").into(),
                };
                msg!(
                    if menu.direction == RunDirection::Back {
                        "until.call"
                    } else {
                        "until.return"
                    },
                    call = call
                )
            }
            StopConditionKind::Line => msg!("until.line", line = menu.line),
            StopConditionKind::Queen => msg!("until.queen", piece = names::piece_name(search)),
            StopConditionKind::ElementChange => msg!("until.change"),
        }
    }

    pub fn label(&self, condition: StopConditionKind) -> String {
        let text = self.shown.ui.format_message(&self.describe(condition));
        match (condition, self.menu.chosen_line()) {
            (StopConditionKind::Line, Some((_, code))) => format!("{text}:  {code}"),
            _ => text,
        }
    }

    fn condition_list_item(&self, condition: StopConditionKind) -> ListItem<'static> {
        let ui = self.shown.ui;
        let is_selected = condition == self.menu.selected;
        let marker = if is_selected { "▶" } else { " " };
        let line = format!("{marker} {}", self.label(condition));
        ListItem::new(line).style(if is_selected { ui.theme.current } else { ui.theme.page })
    }

    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.shown.ui;
        let conditions = &self.menu.conditions;
        let title =
            if self.menu.direction == RunDirection::Back { "until.back" } else { "until.forwards" };
        let list = RunUntilPopup::list(self.menu);
        let (inner, _) = list.draw_frame(ui, ui.translate(title), area, frame);
        List::new(conditions.iter().map(|&condition| self.condition_list_item(condition)))
            .render(inner, &mut frame.buffer);
    }
}
