//! One array's cells as evenly spaced boxes, and the indices under them.

use std::ops::Range;

use ratatui::text::{Line, Span};

use super::cells;
use crate::ui::shown::Shown;
use nqueens_engine::describe::Array;
use nqueens_text::display_width;

pub struct Boxes<'a> {
    pub shown: &'a Shown<'a>,
    pub array: &'a Array,
    /// The columns of a box and the gap after it. At 1 there is no gap.
    pub pitch: usize,
}

impl Boxes<'_> {
    /// The cells of each row, when there are so many `columns`. The rows are of one length, which
    /// looks better than a last row with a cell or two.
    pub fn rows(&self, columns: usize) -> Vec<Range<usize>> {
        let (count, gap) = (self.array.elements.len(), self.pitch - box_width(self.pitch));
        let rows = count.div_ceil(((columns + gap) / self.pitch).max(1));
        let length = count.div_ceil(rows.max(1));
        (0..count).step_by(length.max(1)).map(|start| start..count.min(start + length)).collect()
    }

    pub fn values(&self, row: Range<usize>) -> Line<'static> {
        let (mut line, columns) = (Line::default(), box_width(self.pitch));
        for index in row {
            let look = cells::look(self.shown, self.array, index);
            let sign = if columns > display_width(&look.value) { look.sign } else { "" };
            line.push_span(Span::styled(
                boxed(&format!("{sign}{}", look.value), columns),
                look.style,
            ));
            line.push_span(" ".repeat(self.pitch - columns));
        }
        line
    }

    pub fn indices(&self, row: Range<usize>) -> Line<'static> {
        let is_current = |&index: &usize| cells::look(self.shown, self.array, index).is_current;
        let picked: Vec<_> = row.clone().filter(is_current).collect();
        indices(self.shown, row, self.array.first(), self.pitch, &picked)
    }
}

/// Those that are `picked` stand out. Where there is no room for all, every fifth is kept.
pub fn indices(
    shown: &Shown,
    row: Range<usize>,
    first: i64,
    pitch: usize,
    picked: &[usize],
) -> Line<'static> {
    let (theme, columns) = (shown.ui.theme, box_width(pitch));
    let label = |index: usize| first + index as i64;
    let place = |index: usize| {
        let start = (index - row.start) * pitch;
        start..start + columns.max(label(index).to_string().len())
    };
    let is_crowded = |index: usize| {
        let touches = |&other: &usize| {
            place(index).start <= place(other).end && place(other).start <= place(index).end
        };
        let is_too_long = place(index).len() >= pitch;
        picked.iter().any(touches) || (is_too_long && label(index) % 5 != 0)
    };
    let (mut line, mut end) = (Line::default(), 0);
    for index in row.clone().filter(|&index| picked.contains(&index) || !is_crowded(index)) {
        let Some(gap) = place(index).start.checked_sub(end) else { continue };
        let style = if picked.contains(&index) { theme.label } else { theme.dim };
        line.push_span(" ".repeat(gap));
        line.push_span(Span::styled(boxed(&label(index).to_string(), columns), style));
        end = place(index).end;
    }
    line
}

fn box_width(pitch: usize) -> usize {
    (pitch - 1).max(1)
}

/// In the middle of so many columns, or just right of it.
fn boxed(text: &str, columns: usize) -> String {
    let spare = columns.saturating_sub(display_width(text));
    format!("{}{text}{}", " ".repeat(spare.div_ceil(2)), " ".repeat(spare / 2))
}
