//! Where the panes of a student's traced program go. Its source needs more room than our listings.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::pane::Pane;
use super::shown::Shown;
use super::widgets::board::Scale;
use super::widgets::program::ProgramPane;
use crate::classroom::View;

/// From this width, what is beside the board is in two columns.
const TWO_COLUMNS: u16 = 76;

/// The pane that a view is most about.
pub fn lead(view: View) -> Option<ProgramPane> {
    match view {
        View::Board => None,
        View::Tree => Some(ProgramPane::Tree),
        View::Calls => Some(ProgramPane::Calls),
        _ => Some(ProgramPane::Source),
    }
}

pub fn panes(shown: &Shown, view: View, body: Rect) -> Vec<(Pane, Rect)> {
    let beside = match (view, body.width) {
        (View::Board, _) => return vec![(Pane::Board, body)],
        (View::Code | View::Tree, width) => width * 2 / 3,
        (_, 150..) => 100,
        (_, 115..) => TWO_COLUMNS + 2,
        (_, width) => width * 11 / 20,
    };
    let room = Size::new(body.width.saturating_sub(beside), body.height);
    let board = Scale::fit(shown.ui, shown.search.n, room).size(shown.search.n);
    let [left, side, _] =
        Layout::horizontal([Length(board.width + 1), Fill(1), Length(1)]).areas(body);
    let [mut left, _] = Layout::horizontal([Length(board.width), Fill(1)]).areas(left);
    let columns =
        |first, second| Layout::horizontal([Fill(first), Fill(second)]).spacing(1).areas::<2>(side);
    let rows = |area, first, second| Layout::vertical([Fill(first), Fill(second)]).areas::<2>(area);
    let mut parts = match view {
        View::Tree => vec![(ProgramPane::Tree, side)],
        View::Code => vec![(ProgramPane::Source, side)],
        View::Calls => {
            let [calls, rest] =
                if side.width >= TWO_COLUMNS { columns(1, 1) } else { rows(side, 1, 1) };
            let [variables, output] = rows(rest, 3, 2);
            vec![
                (ProgramPane::Calls, calls),
                (ProgramPane::Variables, variables),
                (ProgramPane::Output, output),
            ]
        }
        _ if side.width >= TWO_COLUMNS => {
            let [source, rest] = columns(8, 5);
            let [variables, calls] = rows(rest, 3, 2);
            vec![
                (ProgramPane::Source, source),
                (ProgramPane::Variables, variables),
                (ProgramPane::Calls, calls),
            ]
        }
        _ => {
            let [source, variables] = rows(side, 3, 2);
            vec![(ProgramPane::Source, source), (ProgramPane::Variables, variables)]
        }
    };
    if view != View::Calls && left.height >= board.height + 3 {
        let output;
        [left, output] = Layout::vertical([Length(board.height), Fill(1)]).areas(left);
        parts.push((ProgramPane::Output, output));
    }
    let parts = parts.into_iter().map(|(part, area)| (Pane::Program(part), area));
    [(Pane::Board, left)].into_iter().chain(parts).collect()
}
