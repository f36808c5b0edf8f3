//! Arrays with their indices above their cells, in the roomiest form that fits.

use std::ops::Range;

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::cells;
use crate::engine::describe::{Array, Holds, Use};
use crate::text::names;
use crate::ui::scroll::window;
use crate::ui::shown::Shown;
use crate::ui::theme::mark;

#[derive(Clone, Copy)]
enum Form {
    /// Each array under its own heading, running on over at most so many `rows`. A `narrow` flag
    /// takes one column, and only every fifth has its index.
    Stacked { spaced: bool, narrow: bool, rows: usize },
    /// A row for each array, under one row of indices.
    Table,
}

const ANY: usize = usize::MAX;
const FORMS: [Form; 7] = [
    Form::Stacked { spaced: true, narrow: false, rows: ANY },
    Form::Stacked { spaced: false, narrow: false, rows: ANY },
    Form::Table,
    Form::Stacked { spaced: true, narrow: true, rows: ANY },
    Form::Stacked { spaced: false, narrow: true, rows: ANY },
    Form::Stacked { spaced: false, narrow: true, rows: 2 },
    Form::Stacked { spaced: false, narrow: true, rows: 1 },
];

/// In a wide pane the arithmetic stays near its array's name.
const ARITHMETIC_END: usize = 44;
/// Holds `7-0+7 = 14`.
const ARITHMETIC_WIDTH: usize = 10;
/// Holds `index:value` and a gap.
const LABELLED_WIDTH: usize = 6;

pub fn lines(shown: &Shown, arrays: &[&Array], room: Size) -> Vec<Line<'static>> {
    let width = usize::from(room.width);
    let fits =
        |form: &Form| height(shown, arrays, width, *form).is_some_and(|rows| rows <= room.height);
    match FORMS.into_iter().find(fits) {
        Some(Form::Stacked { spaced, narrow, rows }) => {
            let blocks: Vec<_> =
                arrays.iter().map(|array| stacked(shown, array, width, narrow, rows)).collect();
            let gap = if spaced { vec![Line::default()] } else { Vec::new() };
            blocks.join(&gap[..])
        }
        Some(Form::Table) | None => table(shown, arrays, width),
    }
}

/// The fewest rows that show every cell under its index.
pub fn least_height(shown: &Shown, arrays: &[&Array], width: u16) -> u16 {
    let is_whole = |form: &Form| matches!(form, Form::Table | Form::Stacked { rows: ANY, .. });
    FORMS
        .into_iter()
        .filter(is_whole)
        .filter_map(|form| height(shown, arrays, width.into(), form))
        .min()
        .unwrap_or(0)
}

/// `None` if the form is too wide.
fn height(shown: &Shown, arrays: &[&Array], width: usize, form: Form) -> Option<u16> {
    let Form::Stacked { spaced, narrow, rows } = form else {
        let (left, longest, pitch) = table_shape(shown, arrays);
        return (left + (0..longest).map(pitch).sum::<usize>() <= width)
            .then_some(1 + arrays.len() as u16);
    };
    let block = |array: &&Array| {
        1 + 2 * split(array.cells.len(), width, pitch(shown, array, width, narrow)).len().min(rows)
    };
    let gaps = if spaced { arrays.len().saturating_sub(1) } else { 0 };
    Some((arrays.iter().map(block).sum::<usize>() + gaps) as u16)
}

/// The width of each cell of a stacked array.
fn pitch(
    shown: &Shown,
    array: &Array,
    width: usize,
    narrow: bool,
) -> impl Fn(usize) -> usize + Copy + use<> {
    let is_narrow = narrow && array.flag_line().is_some();
    let is_roomy = 3 * array.cells.len() <= width;
    let widest = digits(largest_value(shown, array)).max(if is_roomy { 2 } else { 1 });
    move |index| if is_narrow { 1 } else { 1 + widest.max(digits(index)) }
}

/// The width of a table's labels, the length of its longest array, and the width of each cell.
fn table_shape(
    shown: &Shown,
    arrays: &[&Array],
) -> (usize, usize, impl Fn(usize) -> usize + Copy + use<>) {
    let left = arrays.iter().map(|array| label(shown, array).width()).max().unwrap_or(0);
    let longest = arrays.iter().map(|array| array.cells.len()).max().unwrap_or(0);
    let widest = arrays.iter().map(|array| digits(largest_value(shown, array))).max().unwrap_or(1);
    (left, longest, move |index| 1 + widest.max(digits(index)))
}

fn stacked(
    shown: &Shown,
    array: &Array,
    width: usize,
    narrow: bool,
    most_rows: usize,
) -> Vec<Line<'static>> {
    let pitch = pitch(shown, array, width, narrow);
    let rows = split(array.cells.len(), width, pitch);
    let current = current(shown, array).unwrap_or(0);
    let current_row = rows.iter().position(|row| row.contains(&current)).unwrap_or(0);

    let mut heading = label(shown, array);
    let worked = arithmetic(shown, array);
    let padding = width.min(ARITHMETIC_END).saturating_sub(heading.width() + worked.width() + 1);
    heading.extend([Span::raw(" ".repeat(padding + 1)), worked]);
    let mut lines = vec![heading];
    for row in &rows[window(rows.len(), most_rows, current_row)] {
        lines.push(if pitch(0) == 1 {
            fifths(shown, row.clone())
        } else {
            ruler(shown, Some(array), row.clone(), pitch)
        });
        lines.push(values(shown, array, row.clone(), pitch));
    }
    lines
}

fn table(shown: &Shown, arrays: &[&Array], width: usize) -> Vec<Line<'static>> {
    let (left, longest, pitch) = table_shape(shown, arrays);
    let is_whole = height(shown, arrays, width, Form::Table).is_some();
    let mut lines = Vec::new();
    if is_whole && !arrays.is_empty() {
        let mut line = Line::raw(" ".repeat(left));
        line.extend(ruler(shown, None, 0..longest, pitch));
        lines.push(line);
    }
    for array in arrays {
        let mut line = label(shown, array);
        line.push_span(" ".repeat(left - line.width()));
        if is_whole {
            line.extend(values(shown, array, 0..array.cells.len(), pitch));
            line.push_span(" ".repeat((array.cells.len()..longest).map(pitch).sum::<usize>() + 2));
            if line.width() + ARITHMETIC_WIDTH <= width {
                line.push_span(arithmetic(shown, array));
            }
        } else {
            line.extend(labelled_values(shown, array, width.saturating_sub(left)));
        }
        lines.push(line);
    }
    lines
}

/// The cells near the current one as `index:value`, where there is no room for a row of indices.
fn labelled_values(shown: &Shown, array: &Array, width: usize) -> Line<'static> {
    let cell = |index| {
        let look = cells::look(shown, array, index);
        Span::styled(
            format!("{:>LABELLED_WIDTH$}", format!("{index}:{}{}", look.sign, look.value)),
            look.style,
        )
    };
    window(array.cells.len(), width / LABELLED_WIDTH, current(shown, array).unwrap_or(0))
        .map(cell)
        .collect()
}

/// The ranges of `count` cells that each fit in `width`.
fn split(count: usize, width: usize, pitch: impl Fn(usize) -> usize) -> Vec<Range<usize>> {
    let (mut rows, mut used) = (Vec::<Range<usize>>::new(), 0);
    for index in 0..count {
        used += pitch(index);
        match rows.last_mut() {
            Some(row) if used <= width => row.end += 1,
            _ => {
                rows.push(index..index + 1);
                used = pitch(index);
            }
        }
    }
    // Rows of one length look better than a last row with a cell or two.
    let length = count.div_ceil(rows.len().max(1));
    let even: Vec<_> =
        (0..rows.len()).map(|row| row * length..count.min((row + 1) * length)).collect();
    if even.iter().all(|row| row.clone().map(&pitch).sum::<usize>() <= width) { even } else { rows }
}

fn style(shown: &Shown, array: &Array) -> Style {
    array.line().map_or(shown.ui.theme.strong, |line| shown.ui.theme.line(line))
}

fn label(shown: &Shown, array: &Array) -> Line<'static> {
    let text =
        format!("{} {}", array.line().map_or(" ", mark), names::indexed(array, shown.search.n));
    Span::styled(text, style(shown, array)).into()
}

fn arithmetic(shown: &Shown, array: &Array) -> Span<'static> {
    let is_used = array.holds == Holds::Choices || current(shown, array).is_some();
    let text = match shown.cursor.or(shown.moment.focus) {
        Some(square) if is_used && shown.cell_cursor.is_none() => {
            names::arithmetic(array, shown.search, square)
        }
        _ => None,
    };
    Span::styled(text.unwrap_or_default(), style(shown, array))
}

/// The cell to keep in view.
fn current(shown: &Shown, array: &Array) -> Option<usize> {
    let pointed = shown.cursor.and_then(|square| shown.cell_of(array, square));
    let used =
        [Use::Write, Use::Read, Use::Point].into_iter().flat_map(|kind| shown.moment.cells(kind));
    let causes = shown.moment.causes.iter().filter_map(|cause| cause.cell);
    let mut cells = shown.cell_cursor.into_iter().chain(pointed).chain(causes).chain(used);
    cells.find(|cell| cell.array == array.name).map(|cell| cell.index)
}

/// The indices. If they are one array's own, those in use stand out.
fn ruler(
    shown: &Shown,
    array: Option<&Array>,
    cells: Range<usize>,
    pitch: impl Fn(usize) -> usize,
) -> Line<'static> {
    let index = |index: usize| {
        let style = match array {
            Some(array) if cells::look(shown, array, index).is_current => style(shown, array),
            _ => shown.ui.theme.dim,
        };
        Span::styled(format!("{index:>width$}", width = pitch(index)), style)
    };
    cells.map(index).collect()
}

fn fifths(shown: &Shown, cells: Range<usize>) -> Line<'static> {
    let mut text = String::new();
    for index in cells.clone().filter(|index| index % 5 == 0) {
        text = format!("{text:width$}{index}", width = index - cells.start);
    }
    Span::styled(text, shown.ui.theme.dim).into()
}

fn values(
    shown: &Shown,
    array: &Array,
    cells: Range<usize>,
    pitch: impl Fn(usize) -> usize,
) -> Line<'static> {
    let cell = |index: usize| {
        let (look, width) = (cells::look(shown, array, index), pitch(index));
        let sign = if width > look.value.chars().count() { look.sign } else { "" };
        Span::styled(format!("{:>width$}", format!("{sign}{}", look.value)), look.style)
    };
    cells.map(cell).collect()
}

fn largest_value(shown: &Shown, array: &Array) -> usize {
    match array.holds {
        Holds::Choices => shown.search.n - 1,
        Holds::Squares => shown.search.n.pow(2) - 1,
        _ => 1,
    }
}

fn digits(number: usize) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}
