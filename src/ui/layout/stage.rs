//! Places the panes on a web page. A page can scroll, so in a small window every pane gets the rows
//! that it needs, and none is left out.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect, Size};

use super::areas::ScreenAreas;
use super::{listed, recursion, view};
use crate::classroom::View;
use crate::ui::pane::Pane;
use crate::ui::plan::{ArraysPriority, BodyPanes, ViewPanes};
use crate::ui::shown::ShownState;
use crate::ui::widgets::board::BoardScale;
use crate::ui::widgets::call_tree::CallTreePane;
use crate::ui::widgets::data::LargeGridPane;

/// In a room of at least this size, the panes are arranged as in a terminal.
const MIN_ROOM_FOR_COLUMNS: Size = Size::new(80, 16);
/// However little of it is visible at once, a board that is alone may take this many rows.
const LONE_BOARD_ROWS: u16 = 19;
/// A board that shares the room may take at least this many rows.
const SHARED_BOARD_ROWS: u16 = 9;
const GRID_ROWS: u16 = 13;
/// Squares that are smaller than this are hard to tap.
const SMALLEST_SCALE: BoardScale = BoardScale(3);
const TREE_ROWS: u16 = 19;
const OUTPUT_ROWS: u16 = 6;
const COMPARISON_ROWS: u16 = 20;
/// A longer pane, such as a student's whole program, follows the running line instead.
const MAX_PANE_ROWS: u16 = 36;

pub fn place(body: &BodyPanes, room: Rect) -> Vec<(Pane, Rect)> {
    let has_columns =
        room.width >= MIN_ROOM_FOR_COLUMNS.width && room.height >= MIN_ROOM_FOR_COLUMNS.height;
    let mut areas = ScreenAreas::default();
    match body {
        BodyPanes::Single(_) => {}
        BodyPanes::Split(panes) if room.width >= MIN_ROOM_FOR_COLUMNS.width => {
            let room = Rect { height: room.height.max(MIN_ROOM_FOR_COLUMNS.height), ..room };
            let halves: [Rect; 2] = Layout::horizontal([Fill(1); 2]).areas(room);
            areas.panes.extend(panes.iter().copied().zip(halves));
        }
        BodyPanes::Split([first, second]) => {
            let upper = Rect { height: COMPARISON_ROWS, ..room };
            return vec![(*first, upper), (*second, Rect { y: upper.bottom() + 1, ..upper })];
        }
        BodyPanes::Listed(plan) if has_columns => return listed::place_panes(plan, room),
        BodyPanes::Listed(plan) => {
            // The text above the board takes about half of the room.
            return stack_under_board(plan.shown, &plan.panes, room.height / 4, room);
        }
        BodyPanes::View(plan) if has_columns => view::place_panes(plan, room, &mut areas),
        BodyPanes::View(plan) => {
            return stack_under_board(plan.shown, &view_panes(plan), room.height / 2, room);
        }
        BodyPanes::Recursion(plan) if has_columns => recursion::place_panes(plan, room, &mut areas),
        BodyPanes::Recursion(plan) => {
            let mut panes = Vec::new();
            if plan.has_grid {
                panes.push(Pane::Grid);
            }
            if plan.has_tree {
                panes.push(Pane::CallTree);
            }
            panes.extend(&plan.panes);
            return stack(plan.shown, &panes, room);
        }
    }
    areas.panes
}

/// Returns all the panes of a view, with the most important first.
fn view_panes(plan: &ViewPanes) -> Vec<Pane> {
    let mut panes = Vec::from_iter(plan.primary);
    if plan.arrays != ArraysPriority::Hidden {
        panes.insert(if plan.narrow_shows_arrays { 0 } else { panes.len() }, Pane::Data);
    }
    if plan.view != View::Board {
        panes.extend(plan.secondary);
        panes.extend(plan.under_board.iter().filter(|&&pane| Some(pane) != plan.secondary));
    }
    panes
}

/// Places the board, the first of the `panes` that fits beside it, and the others underneath. A
/// board that is not alone gets about `shared_rows`.
fn stack_under_board(
    shown: &ShownState,
    panes: &[Pane],
    shared_rows: u16,
    room: Rect,
) -> Vec<(Pane, Rect)> {
    let n = shown.search.n;
    let rows = if panes.is_empty() {
        LONE_BOARD_ROWS.max(room.height / 2)
    } else {
        SHARED_BOARD_ROWS.max(shared_rows)
    };
    let rows = rows.max(SMALLEST_SCALE.size_with_labels(n).height);
    let board =
        BoardScale::largest_fitting(shown.ui, n, Size::new(room.width, rows)).size_with_labels(n);
    let beside = Rect::new(board.width + 1, 0, room.width.saturating_sub(board.width + 1), 0);

    let mut rest = panes.to_vec();
    let mut placed = Vec::new();
    match panes.iter().position(|pane| pane.min_width() <= beside.width) {
        Some(index) => {
            placed.push((Pane::Board, Rect::new(0, 0, board.width, board.height)));
            placed.extend(stack(shown, &[rest.remove(index)], beside));
        }
        None => placed.push((Pane::Board, Rect { height: board.height, ..room })),
    }
    let y = placed.iter().map(|(_, area)| area.bottom()).max().unwrap_or(0);
    placed.extend(stack(shown, &rest, Rect { y, ..room }));
    placed
}

/// Places panes from the top of `column` downwards, past its bottom if necessary.
fn stack(shown: &ShownState, panes: &[Pane], column: Rect) -> Vec<(Pane, Rect)> {
    let mut placed = Vec::new();
    let mut y = column.y;
    for &pane in panes {
        let height = match pane {
            Pane::Tree => TREE_ROWS,
            Pane::Output => OUTPUT_ROWS,
            Pane::CallTree => CallTreePane(shown).height(),
            Pane::Grid => {
                LargeGridPane(shown).size_within(Size::new(column.width, GRID_ROWS)).height
            }
            _ => pane.height(shown, column.width),
        };
        let area = Rect { y, height: height.min(MAX_PANE_ROWS), ..column };
        placed.push((pane, area));
        y = area.bottom();
    }
    placed
}
