//! The algorithm as a flowchart. The boxes that the current step has passed through are
//! highlighted.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::ui::shown::ShownState;
use nqueens_engine::Event;
use nqueens_engine::describe::FlowchartStage;
use nqueens_text::{msg, names, own_or_shared_key, pad_to_centre};

/// The flowchart's template. A run of capital letters is a placeholder for a box, and `yyy` and
/// `nnnn` are placeholders for the words "yes" and "no".
const TEMPLATE: [&str; 15] = [
    "            ╭────────────────────────────╮",
    "            ▼                            │",
    "╭───▶NNNNNNNNNNNNNNNN─nnnn▶EEEEEEEEEEEE  │",
    "│           │yyy                │        │",
    "│           ▼                   │        │",
    "├nnnnTTTTTTTTTTTTTTTT           │        │",
    "│           │yyy                ▼        │",
    "│           ▼              UUUUUUUUUUUU──╯",
    "│    PPPPPPPPPPPPPPPP           ▲         ",
    "│           │                   │         ",
    "│           ▼                   │         ",
    "│    LLLLLLLLLLLLLLLL─yyy─▶RRRRRRRRRRRR   ",
    "│           │nnnn                         ",
    "│           ▼                             ",
    "╰────DDDDDDDDDDDDDDDD                     ",
];

/// These rows replace the end of the template when the code tests for the base case at the start of
/// each call.
const BASE_CASE_FIRST_ROWS: [&str; 4] = [
    "│    DDDDDDDDDDDDDDDD           │         ",
    "│           │                   │         ",
    "│           ▼                   │         ",
    "╰nnnnLLLLLLLLLLLLLLLL─yyy─▶RRRRRRRRRRRR   ",
];

pub struct FlowchartPane<'a>(pub &'a ShownState<'a>);

impl FlowchartPane<'_> {
    /// The size of the flowchart, including the pane's title.
    pub const SIZE: Size = Size::new(42, 16);

    fn tests_base_case_first(&self) -> bool {
        self.0.listing.has("base-test")
    }

    fn fill_template_row(&self, template: &str) -> Line<'static> {
        let ui = self.0.ui;
        let characters = template.chars().collect::<Vec<_>>();
        let part = |run: &[char]| {
            let stage = match run[0] {
                'N' => FlowchartStage::Next,
                'T' => FlowchartStage::Test,
                'P' => FlowchartStage::Place,
                'L' => FlowchartStage::Last,
                'D' => FlowchartStage::Descend,
                'R' => FlowchartStage::Report,
                'U' => FlowchartStage::Remove,
                'E' => FlowchartStage::Return,
                'y' => {
                    return Span::styled(
                        pad_to_centre(ui.translate("flow.yes"), run.len()),
                        ui.theme.dim,
                    );
                }
                'n' => {
                    return Span::styled(
                        pad_to_centre(ui.translate("flow.no"), run.len()),
                        ui.theme.dim,
                    );
                }
                _ => return Span::styled(String::from_iter(run), ui.theme.faint),
            };
            self.stage_box(stage, run.len())
        };
        characters.chunk_by(|a, b| a == b).map(part).collect()
    }

    fn stage_box(&self, stage: FlowchartStage, columns: usize) -> Span<'static> {
        let ui = self.0.ui;
        let search = self.0.search;
        let snapshot = &self.0.snapshot;
        let name = if stage == FlowchartStage::Last && self.tests_base_case_first() {
            "base"
        } else {
            stage.into_str()
        };
        let key = own_or_shared_key(search.algorithm.name(), "flow", &format!("box-{name}"));
        let label = pad_to_centre(
            &ui.format_message(&msg!(
                key,
                level = names::board_line_name(search.order.level_line_kind())
            )),
            columns - 2,
        );
        // An algorithm with nothing to undo has no source line for removing a queen, but the queen
        // is still removed.
        let current = match snapshot.event {
            Some(Event::Unplace(_)) => Some(FlowchartStage::Remove),
            _ => snapshot.lines.last().and_then(|line| line.stage),
        };
        if current != Some(stage) {
            let (open, close, style) = if snapshot.has_run_stage(stage) {
                ('»', '«', ui.theme.accent)
            } else {
                ('[', ']', ui.theme.page)
            };
            return Span::styled(format!("{open}{label}{close}"), style);
        }
        let style = match snapshot.event {
            Some(Event::Reject(..) | Event::Discard | Event::Wipeout(_)) => ui.theme.rejected,
            Some(Event::Unplace(_)) => ui.theme.removed,
            Some(Event::Place(_) | Event::Solution) => ui.theme.placed,
            None => ui.theme.current,
        };
        Span::styled(format!("●{label}●"), style)
    }
}

impl Widget for FlowchartPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let block = self.0.ui.pane_block(self.0.ui.translate("pane.flow"));
        let chart = block.inner(area).centered(
            Constraint::Length(FlowchartPane::SIZE.width),
            Constraint::Length(FlowchartPane::SIZE.height - 1),
        );
        block.render(area, buffer);
        let mut rows = TEMPLATE;
        if self.tests_base_case_first() {
            rows[TEMPLATE.len() - BASE_CASE_FIRST_ROWS.len()..]
                .copy_from_slice(&BASE_CASE_FIRST_ROWS);
        }
        Text::from_iter(rows.map(|row| self.fill_template_row(row))).render(chart, buffer);
    }
}
