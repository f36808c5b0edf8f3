//! The algorithm as a flowchart. The boxes that the step has passed are lit.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::ui::shown::Shown;
use nqueens_engine::Event;
use nqueens_engine::describe::Stage;
use nqueens_text::{msg, names, overridable_key, pad_to_centre};

/// A run of capitals stands for a box. `yyy` and `nnnn` stand for yes and no.
const TEST_AFTER_PLACING: [&str; 15] = [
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

/// The last rows where the end test stands at the top of the call.
const TEST_ON_ENTRY: [&str; 4] = [
    "│    DDDDDDDDDDDDDDDD           │         ",
    "│           │                   │         ",
    "│           ▼                   │         ",
    "╰nnnnLLLLLLLLLLLLLLLL─yyy─▶RRRRRRRRRRRR   ",
];

pub struct Flow<'a>(pub &'a Shown<'a>);

impl Flow<'_> {
    /// With its title.
    pub const SIZE: Size = Size::new(42, 16);

    fn tests_on_entry(&self) -> bool {
        self.0.listing.has("base-test")
    }

    fn row(&self, template: &str) -> Line<'static> {
        let (ui, characters) = (self.0.ui, template.chars().collect::<Vec<_>>());
        let part = |run: &[char]| {
            let stage = match run[0] {
                'N' => Stage::Next,
                'T' => Stage::Test,
                'P' => Stage::Place,
                'L' => Stage::Last,
                'D' => Stage::Descend,
                'R' => Stage::Report,
                'U' => Stage::Remove,
                'E' => Stage::Return,
                'y' => {
                    return Span::styled(
                        pad_to_centre(ui.word("flow.yes"), run.len()),
                        ui.theme.dim,
                    );
                }
                'n' => {
                    return Span::styled(
                        pad_to_centre(ui.word("flow.no"), run.len()),
                        ui.theme.dim,
                    );
                }
                _ => return Span::styled(String::from_iter(run), ui.theme.faint),
            };
            self.shape(stage, run.len())
        };
        characters.chunk_by(|a, b| a == b).map(part).collect()
    }

    fn shape(&self, stage: Stage, columns: usize) -> Span<'static> {
        let (ui, search, moment) = (self.0.ui, self.0.search, &self.0.moment);
        let name =
            if stage == Stage::Last && self.tests_on_entry() { "base" } else { stage.into_str() };
        let key = overridable_key(search.algorithm.name(), "flow", &format!("box-{name}"));
        let label = pad_to_centre(
            &ui.say(&msg!(key, level = names::board_line_name(search.order.level_line()))),
            columns - 2,
        );
        // A search with nothing to undo has no line for it, but its queen comes off all the same.
        let current = match moment.event {
            Some(Event::Unplace(_)) => Some(Stage::Remove),
            _ => moment.lines.last().and_then(|line| line.stage),
        };
        if current != Some(stage) {
            let (open, close, style) = if moment.has_run_stage(stage) {
                ('»', '«', ui.theme.accent)
            } else {
                ('[', ']', ui.theme.page)
            };
            return Span::styled(format!("{open}{label}{close}"), style);
        }
        let style = match moment.event {
            Some(Event::Reject(..) | Event::Discard | Event::Wipeout(_)) => ui.theme.rejected,
            Some(Event::Unplace(_)) => ui.theme.removed,
            Some(Event::Place(_) | Event::Solution) => ui.theme.placed,
            None => ui.theme.current,
        };
        Span::styled(format!("●{label}●"), style)
    }
}

impl Widget for Flow<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let block = self.0.ui.pane(self.0.ui.word("pane.flow"));
        let chart = block.inner(area).centered(
            Constraint::Length(Flow::SIZE.width),
            Constraint::Length(Flow::SIZE.height - 1),
        );
        block.render(area, buffer);
        let mut rows = TEST_AFTER_PLACING;
        if self.tests_on_entry() {
            rows[TEST_AFTER_PLACING.len() - TEST_ON_ENTRY.len()..].copy_from_slice(&TEST_ON_ENTRY);
        }
        Text::from_iter(rows.map(|row| self.row(row))).render(chart, buffer);
    }
}
