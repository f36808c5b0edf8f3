//! Whatever the running algorithm keeps: its arrays, its grid or its masks, and the parts of the
//! test that it has made so far.

mod arrays;
mod cells;
mod checks;
mod grid;
mod masks;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::Text;
use ratatui::widgets::Widget;

use crate::engine::describe::Holds;
use crate::ui::shown::Shown;

/// The least room in which the checks are worth having.
const CHECKS: Size = Size::new(24, 3);

pub struct Data<'a>(pub &'a Shown<'a>);

impl Data<'_> {
    /// The rows that it needs at this width if it may be no more than `most` high.
    pub fn height(&self, width: u16, most: u16) -> u16 {
        let tables = self.tables(Size::new(width.saturating_sub(1), most.saturating_sub(1)));
        let checks =
            if self.has_checks() && !is_beside(&tables, width) { CHECKS.height } else { 0 };
        (1 + tables.height() as u16 + checks).min(most)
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
        let shown = self.0;
        let (mut lists, mut masks, mut grids) = (Vec::new(), Vec::new(), Vec::new());
        for array in &shown.moment.state.arrays {
            match array.holds {
                Holds::Choices | Holds::Flags(_) | Holds::FoldedFlags | Holds::Squares => {
                    lists.push(array)
                }
                Holds::Masks(_) => masks.push(array),
                Holds::Board => grids.push(array),
            }
        }
        let mut below = masks::lines(shown, &masks, room.width);
        let checks = if self.has_checks() { CHECKS.height } else { 0 };
        let wanted_below =
            below.len() as u16 + checks + grids.len() as u16 * (shown.search.n as u16 + 2);
        let mut lines = arrays::lines(
            shown,
            &lists,
            Size { height: room.height.saturating_sub(wanted_below), ..room },
        );
        lines.append(&mut below);
        for array in grids {
            let height = room.height.saturating_sub(lines.len() as u16);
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
        } else if shown.is_implied {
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
