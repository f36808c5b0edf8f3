//! Draws the elements of one array as evenly spaced boxes, with their indices underneath.

use std::ops::Range;

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::cells;
use crate::drawing::{blend, is_dark};
use crate::ui::shown::ShownState;
use crate::ui::theme::to_terminal_colour;
use nqueens_engine::describe::ArraySnapshot;
use nqueens_text::display_width;

/// When index labels are too wide to show them all, only multiples of this number are shown.
const SPARSE_LABEL_INTERVAL: i64 = 5;
const STRIPE_PERCENT: u16 = 6;

pub struct ElementBoxes<'a> {
    pub shown: &'a ShownState<'a>,
    pub array: &'a ArraySnapshot,
    /// The width of a box plus the gap after it. A box is never an even number of cells
    /// wide, so that one digit is centred in it. An odd pitch therefore leaves no gap.
    pub pitch: usize,
}

impl ElementBoxes<'_> {
    /// Splits the array's indices into rows that fit in `columns`. The rows are of about equal
    /// length, which looks better than a last row with only one or two elements.
    pub fn index_ranges_per_row(&self, columns: usize) -> Vec<Range<usize>> {
        let count = self.array.elements.len();
        // The last cell of a row is only a gap or padding, so it need not fit.
        let gap = if self.pitch > 1 { 1 } else { 0 };
        let rows = count.div_ceil(((columns + gap) / self.pitch).max(1));
        let length = count.div_ceil(rows.max(1));
        (0..count).step_by(length.max(1)).map(|start| start..count.min(start + length)).collect()
    }

    pub fn value_line(&self, row: Range<usize>) -> Line<'static> {
        let mut line = Line::default();
        let columns = box_width(self.pitch);
        for index in row {
            let appearance = cells::element_appearance(self.shown, self.array, index);
            let marker =
                if columns > display_width(&appearance.value) { appearance.marker } else { "" };
            let is_striped = columns == self.pitch
                && index % 2 == 1
                && !appearance.is_current
                && !self.shown.ui.is_hit_testing;
            line.push_span(Span::styled(
                centre_in_box(&format!("{marker}{}", appearance.value), columns),
                if is_striped {
                    with_shaded_background(appearance.style)
                } else {
                    appearance.style
                },
            ));
            line.push_span(" ".repeat(self.pitch - columns));
        }
        line
    }

    pub fn index_line(&self, row: Range<usize>) -> Line<'static> {
        let is_current =
            |&index: &usize| cells::element_appearance(self.shown, self.array, index).is_current;
        let highlighted: Vec<_> = row.clone().filter(is_current).collect();
        index_line(self.shown, row, self.array.first_index(), self.pitch, &highlighted)
    }
}

/// Returns a line of index labels, with the `highlighted` indices emphasized. If the labels do not
/// all fit, only every fifth label is shown.
pub fn index_line(
    shown: &ShownState,
    row: Range<usize>,
    first: i64,
    pitch: usize,
    highlighted: &[usize],
) -> Line<'static> {
    let theme = shown.ui.theme;
    let columns = box_width(pitch);
    let label = |index: usize| first + index as i64;
    let label_columns = |index: usize| {
        let start = (index - row.start) * pitch;
        start..start + columns.max(label(index).to_string().len())
    };
    let is_crowded = |index: usize| {
        let touches = |&other: &usize| {
            label_columns(index).start <= label_columns(other).end
                && label_columns(other).start <= label_columns(index).end
        };
        let is_too_long = label(index).to_string().len() >= pitch;
        let is_left_out =
            highlighted.iter().any(touches) || label(index) % SPARSE_LABEL_INTERVAL != 0;
        is_too_long && is_left_out
    };
    let mut line = Line::default();
    let mut end = 0;
    for index in row.clone().filter(|&index| highlighted.contains(&index) || !is_crowded(index)) {
        let Some(gap) = label_columns(index).start.checked_sub(end) else { continue };
        let style = if highlighted.contains(&index) { theme.label } else { theme.dim };
        line.push_span(" ".repeat(gap));
        let text = centre_in_box(&label(index).to_string(), columns);
        line.push_span(Span::styled(text, style));
        end = label_columns(index).end;
    }
    line
}

fn box_width(pitch: usize) -> usize {
    if pitch % 2 == 1 { pitch } else { pitch - 1 }
}

/// Shades a box slightly, which sets it apart from its neighbours when there are no gaps.
fn with_shaded_background(style: Style) -> Style {
    let Some(Color::Rgb(red, green, blue)) = style.bg else { return style };
    let background = [red, green, blue];
    let towards = if is_dark(background) { [255; 3] } else { [0; 3] };
    style.bg(to_terminal_colour(blend(background, towards, STRIPE_PERCENT)))
}

/// Centres text in `columns` cells. If the padding is uneven, the extra space goes on the right.
fn centre_in_box(text: &str, columns: usize) -> String {
    let spare = columns.saturating_sub(display_width(text));
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare.div_ceil(2)))
}
