//! Whatever the running algorithm keeps: its arrays, its grid or its masks, and the parts of the
//! test that it has made so far.

mod arrays;
mod boxes;
mod cells;
mod checks;
mod free;
mod grid;
mod masks;
mod variables;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::ui::shown::Shown;
use arrays::Arrays;
use nqueens_engine::describe::{Array, ArrayKind, ElementId};

/// The least room in which the checks are worth having.
const CHECKS: Size = Size::new(24, 3);
/// In a narrower pane the arrays wrap, and need the row of the title too.
const LEAST_TITLED_WIDTH: u16 = 40;

pub struct Data<'a>(pub &'a Shown<'a>);

impl Data<'_> {
    /// The rows of the roomiest form that has at most so many, or else the fewest that show it all.
    pub fn height_within(&self, width: u16, most: u16) -> u16 {
        let ([lists, masks, grids], n) = (self.by_kind(), self.0.search.n as u16);
        let masks = if masks.is_empty() { 0 } else { 1 + masks.len() as u16 };
        let has_room_beside = !grids.is_empty() && 2 * n + 7 + CHECKS.width <= width;
        let checks = if self.has_checks() && !has_room_beside { CHECKS.height } else { 0 };
        let others =
            title_rows(width) + masks + self.grids_height(&grids) + checks + self.variable_rows();
        let arrays = Arrays { shown: self.0, arrays: &lists, width: width.into() };
        others
            + if lists.is_empty() { 0 } else { arrays.height_within(most.saturating_sub(others)) }
    }

    /// The cell that is drawn at a position when the pane fills `area`.
    pub fn cell_at(mut shown: Shown, area: Rect, at: Position) -> Option<ElementId> {
        shown.ui.is_picking = true;
        let mut buffer = Buffer::empty(area);
        Data(&shown).render(area, &mut buffer);
        cells::picked(&shown, buffer.cell(at)?)
    }

    /// A board has its name and its indices above it.
    fn grids_height(&self, grids: &[&Array]) -> u16 {
        let n = self.0.search.n;
        let rows =
            |array: &&Array| array.columns(n).map_or(n, |row| 2 + array.elements.len() / row);
        grids.iter().map(rows).sum::<usize>() as u16
    }

    /// They get more where the arrays leave room.
    fn variable_rows(&self) -> u16 {
        if self.0.data_style().has_own_variables { 1 } else { 0 }
    }

    /// The plain arrays, the masks and the grids.
    fn by_kind(&self) -> [Vec<&Array>; 3] {
        let (mut lists, mut masks, mut grids) = (Vec::new(), Vec::new(), Vec::new());
        for array in self.0.arrays() {
            match array.kind {
                ArrayKind::Choices
                | ArrayKind::Flags(_)
                | ArrayKind::FoldedFlags
                | ArrayKind::Squares => lists.push(array),
                ArrayKind::Traced(indices) if indices.columns.is_none() => lists.push(array),
                ArrayKind::Masks(_) => masks.push(array),
                ArrayKind::Board | ArrayKind::FreeSquares | ArrayKind::Traced(_) => {
                    grids.push(array)
                }
            }
        }
        [lists, masks, grids]
    }

    /// Where the data does not say which lines are taken, the test has to work that out.
    fn has_checks(&self) -> bool {
        let says_nothing = |array: &Array| {
            matches!(array.kind, ArrayKind::Choices | ArrayKind::Board | ArrayKind::Squares)
        };
        self.0.data_style().has_known_test && self.0.moment.state.arrays.iter().all(says_nothing)
    }

    fn tables(&self, room: Size) -> Text<'static> {
        let (shown, [lists, masks, grids]) = (self.0, self.by_kind());
        let mut below = masks::lines(shown, &masks, room.width);
        let checks = if self.has_checks() { CHECKS.height } else { 0 };
        let wanted_below = below.len() as u16 + checks + self.grids_height(&grids);
        let arrays = Arrays { shown, arrays: &lists, width: room.width.into() };
        let mut lines = arrays.lines(room.height.saturating_sub(wanted_below));
        if !lines.is_empty() && lines.len() as u16 + wanted_below < room.height {
            lines.push(Line::default());
        }
        lines.append(&mut below);
        for array in grids {
            let height = room.height.saturating_sub(lines.len() as u16);
            if array.kind == ArrayKind::FreeSquares {
                lines.extend(free::lines(shown, array, Size { height, ..room }));
                continue;
            }
            let mut grid = Text::from(grid::lines(shown, array, Size { height, ..room }));
            if !is_beside(&grid, room.width) {
                grid = grid::lines(
                    shown,
                    array,
                    Size { height: height.saturating_sub(checks), ..room },
                )
                .into();
            }
            lines.extend(grid);
        }
        Text::from(lines)
    }
}

fn title_rows(width: u16) -> u16 {
    (width >= LEAST_TITLED_WIDTH).into()
}

fn is_beside(tables: &Text, width: u16) -> bool {
    tables.height() > 3 && tables.width() as u16 + 2 + CHECKS.width <= width
}

impl Widget for Data<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (shown, ui) = (self.0, self.0.ui);
        let mut block = if shown.data_style().has_own_variables {
            ui.pane(ui.word("pane.variables"))
        } else {
            ui.pane(&ui.counted_from_zero("pane.arrays"))
        };
        if cells::any_disagrees(shown) {
            block = block.title(ui.aside(
                &format!("{} {}", cells::DISAGREES, ui.word("pane.disagrees")),
                ui.theme.bad,
            ));
        } else if let Some(note) = shown.at.and_then(|at| at.subject.arrays_note()) {
            block = block.title(ui.aside(&ui.say(&note), ui.theme.dim));
        }
        let [title, inner] =
            Layout::vertical([Constraint::Length(title_rows(area.width)), Constraint::Fill(1)])
                .areas(area);
        block.render(title, buffer);

        let room = Size::new(inner.width, inner.height.saturating_sub(self.variable_rows()));
        let mut tables = self.tables(room);
        tables.lines.truncate(room.height.into());
        let layout = if self.has_checks() && is_beside(&tables, inner.width) {
            Layout::horizontal([Constraint::Length(tables.width() as u16), Constraint::Fill(1)])
                .spacing(2)
        } else {
            Layout::vertical([Constraint::Length(tables.height() as u16), Constraint::Fill(1)])
        };
        let [first, rest] = layout.areas(inner);
        tables.render(first, buffer);
        checks::text(shown, rest.as_size()).render(rest, buffer);
        variables::text(shown, rest.width.into()).render(rest, buffer);
    }
}
