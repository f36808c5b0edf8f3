//! The timeline bar, which shows the current position in the whole run or the progress of a seek.

use std::cmp::Ordering;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::app::Player;
use crate::ui::context::UiContext;
use nqueens_text::amounts::format_duration;
use nqueens_text::msg;

/// Solutions are marked only if the bar has at least this many cells per solution. Denser marks
/// would look like a ruler.
const MIN_CELLS_PER_MARK: usize = 6;

pub struct Timeline<'a> {
    pub ui: UiContext,
    pub player: &'a Player,
}

impl Timeline<'_> {
    /// Returns the step that a column of the bar stands for. A column with a solution mark stands
    /// for that solution's step.
    pub fn step_at(&self, x: u16, width: u16) -> Option<u64> {
        let total = self.player.last_position()?;
        let last = width.checked_sub(1).filter(|&last| last > 0)?;
        let is_at_x = |step: &u64| {
            column_of_step(*step, total, width) == usize::from(x) && (1..last).contains(&x)
        };
        if let Some(step) = self.solution_steps_to_mark(width).iter().copied().find(is_at_x) {
            return Some(step);
        }
        Some((u128::from(total) * u128::from(x.min(last)) / u128::from(last)) as u64)
    }

    pub fn solution_steps_to_mark(&self, width: u16) -> &[u64] {
        let marks = self.player.run_measurement().solution_steps();
        if marks.len() * MIN_CELLS_PER_MARK <= width.into() { marks } else { &[] }
    }

    /// Returns the progress message that replaces the counters and the bar during a seek.
    pub fn seek_progress_line(&self, jump_seconds_left: Option<f64>) -> Option<Line<'static>> {
        let (step, target) = self.player.jump_progress()?;
        let percent = target.map(|target| (step as f64 / target as f64 * 100.0) as u64);
        let text = match (percent, jump_seconds_left.map(format_duration)) {
            (Some(percent), Some(left)) => {
                msg!("status.seeking-left", percent = percent, left = left)
            }
            (Some(percent), None) => msg!("status.seeking-to", percent = percent),
            (None, Some(left)) => msg!("status.seeking-estimated", left = left),
            (None, None) => msg!("status.seeking"),
        };
        let text = text.with("step", step);
        Some(Line::styled(self.ui.format_message(&text), self.ui.theme.warning))
    }
}

impl Widget for Timeline<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.ui.theme;
        let measurement = self.player.run_measurement();
        let Some(total) = self.player.last_position() else {
            let note = self.ui.format_message(&match measurement.estimated_steps() {
                // The estimate is in scientific notation, because the counters leave little room.
                Some(steps) => msg!("status.estimated", steps = format!("{steps:.0e}")),
                None if measurement.is_working() || measurement.totals().is_some() => {
                    msg!("status.measuring")
                }
                None => msg!("status.unknown"),
            });
            return Line::styled(note, theme.dim).right_aligned().render(area, buffer);
        };
        let current_column = column_of_step(self.player.position(), total, area.width);
        let marks: Vec<_> = self
            .solution_steps_to_mark(area.width)
            .iter()
            .map(|&step| column_of_step(step, total, area.width))
            .collect();
        let cell = |x: usize| match (x.cmp(&current_column), marks.contains(&x)) {
            (Ordering::Less, true) => Span::styled("◆", theme.good),
            (Ordering::Less, false) => Span::styled("━", theme.accent),
            (Ordering::Equal, _) => Span::styled("●", theme.accent),
            (Ordering::Greater, true) => Span::styled("◆", theme.faint),
            (Ordering::Greater, false) => Span::styled("─", theme.faint),
        };
        Line::from_iter((0..area.width.into()).map(cell)).render(area, buffer);
    }
}

fn column_of_step(step: u64, total: u64, width: u16) -> usize {
    (step as f64 / total.max(1) as f64 * f64::from(width.saturating_sub(1))).round() as usize
}
