//! The pane that lists the puzzle's three constraints, and how the running algorithm enforces each
//! of them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::ui::shown::ShownState;
use crate::ui::theme::board_line_symbol;
use nqueens_engine::describe::ArrayKind;
use nqueens_engine::{BoardLine, Event};
use nqueens_text::{Message, PlaceholderValue, msg, names, own_or_shared_key};

const CONSTRAINTS: [&[BoardLine]; 3] =
    [&[BoardLine::Row], &[BoardLine::Column], &[BoardLine::Rising, BoardLine::Falling]];
const INDENT: &str = "    ";

pub struct ConstraintsPane<'a>(pub &'a ShownState<'a>);

impl ConstraintsPane<'_> {
    /// Returns the pane's height, including a blank row after each constraint.
    pub fn height(&self, width: u16) -> u16 {
        1 + self.constraint_lines(width).iter().map(|lines| lines.len() as u16 + 1).sum::<u16>()
    }

    fn constraint_lines(&self, width: u16) -> [Vec<Line<'static>>; 3] {
        let ui = self.0.ui;
        CONSTRAINTS.map(|lines| {
            let mut heading = Line::raw(" ");
            heading.extend(lines.iter().map(|&line| {
                Span::styled(board_line_symbol(line), ui.theme.board_line_style(line))
            }));
            let key = if lines.len() == 1 { "rule.one" } else { "rule.diagonals" };
            heading.push_span(" ".repeat(INDENT.len() - heading.width()));
            heading.push_span(Span::styled(
                ui.format_message(&msg!(key, line = names::board_line_name(lines[0]))),
                ui.theme.strong,
            ));
            if let Some(Event::Reject(_, reasons)) = self.0.snapshot.event
                && lines.iter().any(|&line| reasons.has(line))
            {
                heading.extend([
                    Span::raw(" "),
                    Span::styled(
                        format!(" ✗ {} ", ui.translate("rule.violated")),
                        ui.theme.rejected,
                    ),
                ]);
            }
            let mut text = vec![heading];
            for mut line in ui.wrap_message(
                &self.describe_how_rule_is_enforced(lines),
                ui.theme.page,
                width.saturating_sub(INDENT.len() as u16),
            ) {
                line.spans.insert(0, Span::raw(INDENT));
                text.push(line);
            }
            text
        })
    }

    fn describe_how_rule_is_enforced(&self, lines: &[BoardLine]) -> Message {
        let search = self.0.search;
        let algorithm_key = |name| own_or_shared_key(search.algorithm.name(), "rule", name);
        let is_level = lines == [search.order.level_line_kind()];
        let key = if is_level && self.0.viewpoint.is_none() {
            "rule.by-pos".to_owned()
        } else if is_level {
            algorithm_key("rule-level")
        } else if lines.len() == 1 {
            algorithm_key("rule-straight")
        } else {
            algorithm_key("rule-diagonals")
        };
        let arrays = self.0.snapshot.state.arrays.iter().filter_map(|array| {
            let line = array.board_line_kind().filter(|line| lines.contains(line))?;
            let text = if let ArrayKind::Masks(_) = array.kind {
                array.name.to_string()
            } else {
                names::format_array_with_index_formula(array, search.n)
            };
            Some(PlaceholderValue::on_board_line(line, text))
        });
        msg!(key, line = names::board_line_name(lines[0]), names = PlaceholderValue::list(arrays))
    }
}

impl Widget for ConstraintsPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let ui = self.0.ui;
        let mut block = ui.pane_block(ui.translate("pane.rules"));
        if self.0.search.has_bug_or_left_out_lines() {
            block = block.title(ui.border_note(ui.translate("rule.as-intended"), ui.theme.dim));
        }
        let inner = block.inner(area);
        block.render(area, buffer);
        let gap = if self.height(area.width) <= area.height + 1 {
            vec![Line::default()]
        } else {
            Vec::new()
        };
        Text::from(self.constraint_lines(area.width).join(&gap[..])).render(inner, buffer);
    }
}
