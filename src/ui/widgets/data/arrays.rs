//! Arrays as rows of boxes over their indices, in the roomiest form that fits.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::boxes::{self, Boxes};
use crate::ui::scroll::window;
use crate::ui::shown::Shown;
use crate::ui::theme::mark;
use nqueens_engine::describe::{AccessKind, Array, ArrayKind};
use nqueens_text::{display_width, names, to_printable};

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    /// Each array has a heading.
    Above,
    Beside,
    /// Beside, and all arrays share one row of indices.
    Table,
}

#[derive(Clone, Copy)]
struct Arrangement {
    naming: Naming,
    /// With a blank row between arrays.
    is_spaced: bool,
    /// The columns of a flag's box and its gap. A number takes more where it needs them.
    pitch: usize,
    wrapping: Wrapping,
}

#[derive(Clone, Copy, PartialEq)]
enum Wrapping {
    Never,
    Freely,
    /// Only so many rows are shown, around the cell in use.
    Within(usize),
}

const fn form(naming: Naming, is_spaced: bool, pitch: usize, wrapping: Wrapping) -> Arrangement {
    Arrangement { naming, is_spaced, pitch, wrapping }
}

/// The best first.
#[rustfmt::skip]
const FORMS: &[Arrangement] = {
    use {Naming::*, Wrapping::*};
    &[
        form(Above,  true,  4, Never),
        form(Above,  true,  3, Never),
        form(Beside, true,  4, Never),
        form(Beside, true,  3, Never),
        form(Beside, false, 4, Never),
        form(Beside, false, 3, Never),
        form(Above,  false, 3, Never),
        form(Above,  true,  3, Freely),
        form(Above,  false, 3, Freely),
        form(Beside, false, 3, Freely),
        form(Table,  false, 3, Never),
        form(Above,  false, 2, Freely),
        form(Beside, false, 2, Freely),
        form(Table,  false, 2, Never),
        form(Above,  false, 1, Freely),
        form(Beside, false, 1, Freely),
        form(Above,  false, 1, Within(2)),
        form(Beside, false, 1, Within(2)),
        form(Above,  false, 1, Within(1)),
        form(Beside, false, 1, Within(1)),
    ]
};

/// In a wide pane the arithmetic stays near its array's name.
const ARITHMETIC_END: usize = 59;
/// Holds `7-0+7 = 14`, indented, and a gap.
const LEAST_NAME_WIDTH: usize = 13;

pub struct Arrays<'a> {
    pub shown: &'a Shown<'a>,
    pub arrays: &'a [&'a Array],
    pub width: usize,
}

impl Arrays<'_> {
    pub fn lines(&self, most_rows: u16) -> Vec<Line<'static>> {
        let fits = |form: &&Arrangement| self.height(**form).is_some_and(|rows| rows <= most_rows);
        let form = *FORMS.iter().find(fits).unwrap_or(&FORMS[FORMS.len() - 1]);
        let blocks: Vec<_> = self.arrays.iter().map(|array| self.block(array, form)).collect();
        let gap = if form.is_spaced { vec![Line::default()] } else { Vec::new() };
        let mut lines = blocks.join(&gap[..]);
        if form.naming == Naming::Table {
            let longest = self.arrays.iter().map(|array| array.elements.len()).max().unwrap_or(0);
            let indices = boxes::indices(self.shown, 0..longest, 0, self.table_pitch(form), &[]);
            lines.push(self.after_name(Span::default(), indices));
        }
        lines
    }

    /// The rows of the best form that has at most so many and shows every cell, or else the fewest
    /// rows that do.
    pub fn height_within(&self, most: u16) -> u16 {
        let whole = FORMS.iter().filter(|form| !matches!(form.wrapping, Wrapping::Within(_)));
        let heights: Vec<u16> = whole.filter_map(|&form| self.height(form)).collect();
        let fitting = heights.iter().find(|&&rows| rows <= most);
        fitting.or(heights.iter().min()).copied().unwrap_or(0)
    }

    /// `None` if the form is too wide.
    fn height(&self, form: Arrangement) -> Option<u16> {
        let mut total = if form.is_spaced { self.arrays.len().saturating_sub(1) } else { 0 };
        for array in self.arrays {
            let rows = self.boxes(array, form).rows(self.room(form)).len();
            let rows = match form.wrapping {
                Wrapping::Never if rows > 1 => return None,
                _ if form.naming == Naming::Table && array.first() != 0 => return None,
                Wrapping::Never | Wrapping::Freely => rows,
                Wrapping::Within(most) => rows.min(most),
            };
            total += match form.naming {
                Naming::Above => 1 + 2 * rows,
                Naming::Beside => 2 * rows,
                Naming::Table => 1,
            };
        }
        Some((total + usize::from(form.naming == Naming::Table)) as u16)
    }

    fn block(&self, array: &Array, form: Arrangement) -> Vec<Line<'static>> {
        let boxes = self.boxes(array, form);
        let (rows, current) = (boxes.rows(self.room(form)), self.in_view(array));
        let current_row = rows.iter().position(|row| row.contains(&current)).unwrap_or(0);
        let most = if let Wrapping::Within(most) = form.wrapping { most } else { rows.len() };
        let mut lines = Vec::new();
        for row in &rows[window(rows.len(), most, current_row)] {
            lines.push(boxes.values(row.clone()));
            if form.naming != Naming::Table {
                lines.push(boxes.indices(row.clone()));
            }
        }
        if form.naming == Naming::Above {
            lines.insert(0, self.heading(array));
            return lines;
        }
        let mut names = [self.name(array, &array.name), self.index_beside(array)].into_iter();
        let named = |line| self.after_name(names.next().unwrap_or_default(), line);
        lines.into_iter().map(named).collect()
    }

    fn boxes<'a>(&'a self, array: &'a Array, form: Arrangement) -> Boxes<'a> {
        let is_table = form.naming == Naming::Table;
        let pitch = if is_table { self.table_pitch(form) } else { self.pitch(array, form) };
        Boxes { shown: self.shown, array, pitch }
    }

    fn pitch(&self, array: &Array, form: Arrangement) -> usize {
        let largest = match array.kind {
            ArrayKind::Choices => self.shown.search.n - 1,
            ArrayKind::Squares => self.shown.search.n.pow(2) - 1,
            ArrayKind::Traced(indices) if indices.digits > 1 => {
                return form.pitch.max(indices.digits + 1);
            }
            _ => return form.pitch,
        };
        form.pitch.max(largest.to_string().len() + 1)
    }

    fn table_pitch(&self, form: Arrangement) -> usize {
        self.arrays.iter().map(|array| self.pitch(array, form)).max().unwrap_or(1)
    }

    /// The columns that are left for the boxes.
    fn room(&self, form: Arrangement) -> usize {
        let name = if form.naming == Naming::Above { 0 } else { self.name_width() };
        self.width.saturating_sub(name)
    }

    fn name_width(&self) -> usize {
        let widest = self.arrays.iter().map(|array| self.name(array, &array.name).width()).max();
        let has_formulas = !self.shown.data_style().has_own_variables;
        (widest.unwrap_or(0) + 1).max(if has_formulas { LEAST_NAME_WIDTH } else { 0 })
    }

    fn after_name(&self, name: Span<'static>, mut line: Line<'static>) -> Line<'static> {
        let padding = Span::raw(" ".repeat(self.name_width().saturating_sub(name.width())));
        line.spans.splice(0..0, [name, padding]);
        line
    }

    fn style(&self, array: &Array) -> Style {
        array.line().map_or(self.shown.ui.theme.strong, |line| self.shown.ui.theme.line(line))
    }

    fn name(&self, array: &Array, name: &str) -> Span<'static> {
        Span::styled(
            format!("{} {}", array.line().map_or(" ", mark), to_printable(name)),
            self.style(array),
        )
    }

    fn heading(&self, array: &Array) -> Line<'static> {
        let name = self.name(array, &names::array_with_index(array, self.shown.search.n));
        let worked = self.arithmetic(array).unwrap_or_default();
        let end = self.width.min(ARITHMETIC_END);
        let padding = " ".repeat(end.saturating_sub(name.width() + display_width(&worked)).max(1));
        Line::from(vec![name, Span::styled(padding + &worked, self.shown.ui.theme.dim)])
    }

    /// Under a name: how the index is worked out, or else its formula.
    fn index_beside(&self, array: &Array) -> Span<'static> {
        let formula = array.index.replace("N-1", &(self.shown.search.n - 1).to_string());
        let worked = self.arithmetic(array).unwrap_or_else(|| formula.clone());
        let mut forms = [worked.clone(), worked.replace(' ', ""), formula].into_iter();
        let text =
            forms.find(|text| 2 + display_width(text) < self.name_width()).unwrap_or_default();
        Span::styled(format!("  {text}"), self.shown.ui.theme.dim)
    }

    fn arithmetic(&self, array: &Array) -> Option<String> {
        let shown = self.shown;
        let is_used = array.kind == ArrayKind::Choices || self.current(array).is_some();
        if !is_used || shown.cursor.cell().is_some() {
            return None;
        }
        names::index_calculation(array, shown.search, shown.cursor.square().or(shown.moment.focus)?)
    }

    /// The cell to keep in view.
    fn in_view(&self, array: &Array) -> usize {
        let of_step = || Some(self.shown.cell_of(array, self.shown.moment.focus?)?.index);
        self.current(array).or_else(of_step).unwrap_or(0)
    }

    /// The cell that is pointed at or used.
    fn current(&self, array: &Array) -> Option<usize> {
        let shown = self.shown;
        let pointed = shown.cursor.square().and_then(|square| shown.cell_of(array, square));
        let used = [AccessKind::Write, AccessKind::Read, AccessKind::Reference]
            .into_iter()
            .flat_map(|kind| shown.moment.accessed_elements(kind));
        let causes = shown.moment.causes.iter().filter_map(|cause| cause.cell);
        let mut cells = shown.cursor.cell().into_iter().chain(pointed).chain(causes).chain(used);
        cells.find(|cell| cell.array == array.name).map(|cell| cell.index)
    }
}
