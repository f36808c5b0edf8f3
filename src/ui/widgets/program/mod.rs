//! The panes of a student's traced program.

mod calls;
mod source;
mod status;
mod variables;

use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

pub use status::{extent, sentence};

use super::tree::TreePane;
use crate::app::screens::{ProgramScreen, Running};
use crate::text::{decode, msg, printable};
use crate::ui::frame::Frame;
use crate::ui::shown::Shown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramPane {
    Verdict,
    Source,
    Variables,
    Calls,
    Output,
    Tree,
}

impl ProgramPane {
    pub fn draw(self, shown: &Shown, screen: &ProgramScreen, area: Rect, frame: &mut Frame) {
        let ui = shown.ui;
        let title = match (self, screen.exploration()) {
            (ProgramPane::Verdict, _) => {
                return status::verdict(ui, screen, area.width).render(area, &mut frame.buffer);
            }
            (ProgramPane::Tree, Some(_)) => {
                return TreePane { shown, run: &screen.run, moment: &shown.moment }
                    .draw(area, frame);
            }
            (ProgramPane::Tree, None) => "pane.tree",
            (ProgramPane::Source, _) => "pane.source",
            (ProgramPane::Variables, _) => "pane.variables",
            (ProgramPane::Calls, _) => "pane.calls",
            (ProgramPane::Output, _) => "pane.printed",
        };
        let mut block = ui.pane(ui.word(title));
        let inner = block.inner(area);
        let lines = match self {
            ProgramPane::Source => {
                let language = screen.source.language.map_or("", |language| language.title());
                block = block.title(ui.aside(language, ui.theme.dim));
                source::lines(ui, screen, inner.as_size())
            }
            ProgramPane::Variables => {
                if let Some(exploration) = screen.exploration() {
                    let taken = msg!("program.queens-in", name = &*exploration.holder.name);
                    block = block.title(ui.aside(&ui.say(&taken), ui.theme.warning));
                }
                variables::lines(ui, screen, inner.as_size())
            }
            ProgramPane::Calls => calls::lines(ui, screen, inner.as_size()),
            ProgramPane::Output => output(screen, inner.height.into()),
            ProgramPane::Tree | ProgramPane::Verdict => {
                ui.wrapped(&msg!("program.no-tree"), ui.theme.dim, inner.width)
            }
        };
        block.render(area, &mut frame.buffer);
        Text::from(lines).render(inner, &mut frame.buffer);
    }
}

/// The last lines that the program has printed by now.
fn output(screen: &ProgramScreen, rows: usize) -> Vec<Line<'static>> {
    /// More than any window holds.
    const TAIL_BYTES: usize = 16 << 10;
    let Some(tracing) = screen.found().map(|found| &found.tracing) else { return Vec::new() };
    // What is printed at the very end comes after the last line that was seen.
    let is_over = screen.is_finished();
    let printed = tracing.trace.records.get(screen.moment).map_or(0, |record| record.printed);
    let printed = if is_over {
        &tracing.output[..]
    } else {
        &tracing.output[..printed.min(tracing.output.len())]
    };
    let tail = &printed[printed.len().saturating_sub(TAIL_BYTES)..];
    let text = decode(tail);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    lines[lines.len().saturating_sub(rows)..]
        .iter()
        .map(|line| Line::raw(format!(" {}", printable(line))))
        .collect()
}
