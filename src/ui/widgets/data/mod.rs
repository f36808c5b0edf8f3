//! Whatever the running algorithm keeps: its arrays, its grid or its masks, and the parts of the
//! test that it has made so far.

mod arrays;
mod cells;
mod checks;
mod free;
mod grid;
mod masks;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::text::Text;
use ratatui::widgets::Widget;

use crate::engine::describe::{Array, CellId, Holds};
use crate::ui::shown::Shown;

/// The least room in which the checks are worth having.
const CHECKS: Size = Size::new(24, 3);

pub struct Data<'a>(pub &'a Shown<'a>);

impl Data<'_> {
    /// The fewest rows that show all of it at this width.
    pub fn least_height(&self, width: u16) -> u16 {
        let ([lists, masks, grids], n) = (self.by_kind(), self.0.search.n as u16);
        let lists = if lists.is_empty() {
            0
        } else {
            arrays::least_height(self.0, &lists, width.saturating_sub(1))
        };
        let masks = if masks.is_empty() { 0 } else { 1 + masks.len() as u16 };
        let has_room_beside = !grids.is_empty() && 2 * n + 7 + CHECKS.width <= width;
        let checks = if self.has_checks() && !has_room_beside { CHECKS.height } else { 0 };
        1 + lists + masks + self.grids_height(&grids) + checks
    }

    /// The cell that is drawn at a position when the pane fills `area`.
    pub fn cell_at(mut shown: Shown, area: Rect, at: Position) -> Option<CellId> {
        shown.is_picking = true;
        let mut buffer = Buffer::empty(area);
        Data(&shown).render(area, &mut buffer);
        cells::picked(&shown, buffer.cell(at)?)
    }

    /// A board has its name and its indices above it.
    fn grids_height(&self, grids: &[&Array]) -> u16 {
        let heading = |array: &Array| if array.holds == Holds::Board { 2 } else { 0 };
        grids.iter().map(|array| heading(array) + self.0.search.n as u16).sum()
    }

    /// The plain arrays, the masks and the grids.
    fn by_kind(&self) -> [Vec<&Array>; 3] {
        let (mut lists, mut masks, mut grids) = (Vec::new(), Vec::new(), Vec::new());
        for array in self.0.arrays() {
            match array.holds {
                Holds::Choices | Holds::Flags(_) | Holds::FoldedFlags | Holds::Squares => {
                    lists.push(array)
                }
                Holds::Masks(_) => masks.push(array),
                Holds::Board | Holds::FreeSquares => grids.push(array),
            }
        }
        [lists, masks, grids]
    }

    /// Where the data does not say which lines are taken, the test has to work that out.
    fn has_checks(&self) -> bool {
        self.0
            .moment
            .state
            .arrays
            .iter()
            .all(|array| matches!(array.holds, Holds::Choices | Holds::Board | Holds::Squares))
    }

    fn tables(&self, room: Size) -> Text<'static> {
        let (shown, [lists, masks, grids]) = (self.0, self.by_kind());
        let mut below = masks::lines(shown, &masks, room.width);
        let checks = if self.has_checks() { CHECKS.height } else { 0 };
        let wanted_below = below.len() as u16 + checks + self.grids_height(&grids);
        let mut lines = arrays::lines(
            shown,
            &lists,
            Size { height: room.height.saturating_sub(wanted_below), ..room },
        );
        lines.append(&mut below);
        for array in grids {
            let height = room.height.saturating_sub(lines.len() as u16);
            if array.holds == Holds::FreeSquares {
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

fn is_beside(tables: &Text, width: u16) -> bool {
    tables.height() > 3 && tables.width() as u16 + 2 + CHECKS.width <= width
}

impl Widget for Data<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (shown, ui) = (self.0, self.0.ui);
        let mut block = ui.pane(ui.word("pane.arrays"));
        if cells::any_disagrees(shown) {
            block = block.title(ui.aside(
                &format!("{} {}", cells::DISAGREES, ui.word("pane.disagrees")),
                ui.theme.bad,
            ));
        } else if shown.is_replayed {
            block = block.title(ui.aside(ui.word("pane.implied"), ui.theme.dim));
        }
        let [_, inner] = Layout::horizontal([Constraint::Length(1), Constraint::Fill(1)])
            .areas(block.inner(area));
        block.render(area, buffer);

        let tables = self.tables(inner.as_size());
        let layout = if self.has_checks() && is_beside(&tables, inner.width) {
            Layout::horizontal([Constraint::Length(tables.width() as u16), Constraint::Fill(1)])
                .spacing(2)
        } else {
            Layout::vertical([Constraint::Length(tables.height() as u16), Constraint::Fill(1)])
        };
        let [first, rest] = layout.areas(inner);
        tables.render(first, buffer);
        checks::text(shown, rest.as_size()).render(rest, buffer);
    }
}
