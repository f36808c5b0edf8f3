//! Places the board at the left, and beside the board as many of a view's panes as fit.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::areas::{ScreenAreas, take_bottom, take_top, without_side_margins};
use crate::classroom::View;
use crate::ui::pane::Pane;
use crate::ui::plan::{ArraysPriority, TabsPosition, ViewPanes};
use crate::ui::widgets::board::BoardScale;
use crate::ui::widgets::code::CodePane;
use crate::ui::widgets::data::DataPane;
use crate::ui::widgets::flowchart::FlowchartPane;

/// When the tabs share the top line, these widths are reserved for the title and the step number.
const TITLE_WIDTH: u16 = 20;
const STATUS_WIDTH: u16 = 39;
/// A top line that is narrower than this keeps only half as many columns for the title.
const WIDTH_FOR_FULL_TITLE: u16 = 110;
/// The board gets a margin, and a wider gap before the panes beside it, if it leaves at least this
/// many columns for those panes.
const SIDE_COLUMNS_FOR_MARGIN: u16 = 50;
/// The margins and the gap around the board and the panes take this many columns.
const SIDE_MARGINS: u16 = 4;
/// The counters and the timeline need this many columns to go beside the board.
const WIDTH_FOR_SIDE_COUNTERS: u16 = 66;
/// The step's explanation and the counters usually take this many rows together.
const FOOTER_ROWS: u16 = 3;
/// Each of these four heights is the smallest at which its kind of pane is worth showing.
const MIN_SCROLLING_ROWS: u16 = 9;
const MIN_TREE_ROWS: u16 = 13;
const MIN_DEPTHS_ROWS: u16 = 5;
const MIN_OUTPUT_ROWS: u16 = 3;
/// This many rows hold the whole search function.
const CODE_ROWS: u16 = 20;
/// Two panes that are side by side have this many blank columns between them.
const GAP: u16 = 2;

pub fn place(plan: &ViewPanes, mut body: Rect, areas: &mut ScreenAreas) {
    place_footer(plan, &mut body, areas);
    place_tabs(plan, &mut body, areas);
    place_panes(plan, body, areas);
}

pub fn place_panes(plan: &ViewPanes, body: Rect, areas: &mut ScreenAreas) {
    if plan.view == View::Board {
        areas.panes.push((Pane::Board, body));
    } else {
        place_board_and_panes(plan, body, areas);
    }
}

/// Returns the size of the largest board that leaves `side_columns` of `body` free.
fn board_size(plan: &ViewPanes, body: Rect, side_columns: u16) -> Size {
    board_scale(plan, body, side_columns).size_with_labels(plan.shown.search.n)
}

fn board_scale(plan: &ViewPanes, body: Rect, side_columns: u16) -> BoardScale {
    let room = Size::new(body.width.saturating_sub(side_columns), body.height);
    BoardScale::largest_fitting(plan.shown.ui, plan.shown.search.n, room)
}

/// Places the step's explanation and the counters at the bottom of `body`. Normally the counters go
/// last, and blank rows separate the explanation from the board. If there are no rows to spare, the
/// counters go under the panes beside the board, or else between the board and the explanation.
fn place_footer(plan: &ViewPanes, body: &mut Rect, areas: &mut ScreenAreas) {
    let above = Rect { height: body.height.saturating_sub(FOOTER_ROWS), ..*body };
    let board = board_size(plan, above, plan.main_side_columns);
    let spare_rows = above.height.saturating_sub(board.height);
    let counters_row;
    if spare_rows == 0 && plan.view != View::Board {
        areas.sentence = without_side_margins(take_bottom(body, plan.sentence_rows));
        let row = without_side_margins(take_bottom(body, 1));
        let side_width = body.width.saturating_sub(board.width + SIDE_MARGINS);
        counters_row = if side_width >= WIDTH_FOR_SIDE_COUNTERS && plan.allows_counters_beside {
            Rect::new(row.right() - side_width, row.y - 1, side_width, 1)
        } else {
            row
        };
    } else {
        counters_row = without_side_margins(take_bottom(body, 1));
        let has_extra_row = plan.has_spacious_footer && spare_rows > 1;
        let sentence_rows = if has_extra_row { plan.sentence_rows + 1 } else { plan.sentence_rows };
        areas.sentence = without_side_margins(take_bottom(body, sentence_rows));
        if plan.has_spacious_footer {
            take_bottom(body, 1);
        }
    }
    if plan.view != View::Board {
        areas.place_counters_and_timeline(counters_row, plan.shown.search.n);
    }
}

fn place_tabs(plan: &ViewPanes, body: &mut Rect, areas: &mut ScreenAreas) {
    let Some(position) = plan.tabs else { return };
    let lower_body = Rect { height: body.height.saturating_sub(1), ..*body };
    let scale_in = |area| board_scale(plan, area, plan.main_side_columns);
    if position == TabsPosition::OwnRow && scale_in(lower_body) == scale_in(*body) {
        areas.tabs = take_top(body, 1);
        return;
    }
    let header = areas.header;
    let title = if header.width >= WIDTH_FOR_FULL_TITLE { TITLE_WIDTH } else { TITLE_WIDTH / 2 };
    let width = header.width.saturating_sub(title + STATUS_WIDTH);
    areas.tabs = Rect { x: header.x + title, width, ..header };
}

fn place_board_and_panes(plan: &ViewPanes, mut body: Rect, areas: &mut ScreenAreas) {
    let board = board_size(plan, body, plan.side_columns);
    let spare_rows = body.height.saturating_sub(board.height);
    let mut has_arrays_beside = plan.arrays != ArraysPriority::Hidden;
    if has_arrays_beside && plan.allows_arrays_below && plan.primary.is_some() {
        let rows = Pane::Data.height(plan.shown, without_side_margins(body).width);
        if rows <= spare_rows {
            let rows = rows.min(body.height / 2);
            areas.panes.push((Pane::Data, without_side_margins(take_bottom(&mut body, rows))));
            has_arrays_beside = false;
        }
    }

    let margin = if body.width >= board.width + SIDE_COLUMNS_FOR_MARGIN { 1 } else { 0 };
    let columns = [Length(margin), Length(board.width), Length(1 + margin), Fill(1), Length(1)];
    let [_, mut left, _, mut side, _] = Layout::horizontal(columns).areas(body);
    if side.intersects(areas.timeline) {
        take_bottom(&mut side, 2);
    }
    let under_board = pane_under_board(plan, spare_rows);
    let mut secondary = plan.secondary;
    if let Some((pane, rows)) = under_board {
        areas.panes.push((pane, take_bottom(&mut left, rows)));
        if secondary == Some(pane) {
            secondary = None;
        }
    }
    areas.panes.push((Pane::Board, Rect { height: left.height.min(board.height), ..left }));

    let Some(primary) = plan.primary else {
        if has_arrays_beside {
            areas.panes.push((Pane::Data, side));
        }
        return;
    };
    let primary_rows = primary.height(plan.shown, side.width);
    if has_arrays_beside {
        if let Some(rows) = arrays_pane_height(plan, primary, primary_rows, side) {
            areas.panes.push((Pane::Data, take_top(&mut side, rows)));
            take_top(&mut side, 1);
        } else if plan.arrays == ArraysPriority::High {
            areas.panes.push((Pane::Data, side));
            return;
        }
    }
    if plan.has_extra_tree && side.height >= CODE_ROWS + MIN_TREE_ROWS {
        let tree_rows = side.height - primary_rows.clamp(CODE_ROWS, side.height - MIN_TREE_ROWS);
        areas.panes.push((Pane::Tree, take_bottom(&mut side, tree_rows)));
    }
    place_primary_and_secondary(primary, primary_rows, secondary, side, areas);
}

/// Returns the first pane that fits in the rows under the board, and that pane's height.
fn pane_under_board(plan: &ViewPanes, spare_rows: u16) -> Option<(Pane, u16)> {
    let min_rows = |pane| if pane == Pane::Depths { MIN_DEPTHS_ROWS } else { MIN_OUTPUT_ROWS };
    let pane = plan.under_board.iter().copied().find(|&pane| spare_rows >= min_rows(pane))?;
    // The heights of the depth chart and the output pane do not depend on the width, so 0 is
    // passed.
    Some((pane, spare_rows.min(pane.height(plan.shown, 0))))
}

/// Returns the height of the arrays pane, which goes above the primary pane in the area `side`.
/// Returns `None` if the arrays are hidden or the two panes do not fit together.
fn arrays_pane_height(
    plan: &ViewPanes,
    primary: Pane,
    primary_rows: u16,
    side: Rect,
) -> Option<u16> {
    let arrays = DataPane(plan.shown);
    // The arrays become more compact if that lets the whole search function be seen at once.
    if primary == Pane::Code
        && let Some(code_rows) = CodePane(plan.shown).height_without_scrolling(side.width)
    {
        let free_rows = side.height.saturating_sub(code_rows + 1);
        let usual_rows = Pane::Data.height(plan.shown, side.width);
        let rows = arrays.height_within(side.width, free_rows);
        if rows <= free_rows && free_rows < usual_rows {
            return Some(rows);
        }
    }
    let min_primary_rows = match primary {
        Pane::Code if plan.arrays == ArraysPriority::Scrolling => side.height / 2,
        Pane::Code | Pane::Calls => MIN_SCROLLING_ROWS,
        Pane::Rules => primary_rows - 3,
        Pane::Flow => FlowchartPane::SIZE.height + 3,
        _ => primary_rows,
    };
    let free_rows = side.height.saturating_sub(min_primary_rows).saturating_sub(1);
    let min_rows = match plan.arrays {
        ArraysPriority::Hidden => return None,
        ArraysPriority::High => Pane::Data.height(plan.shown, side.width),
        ArraysPriority::Low => arrays.height_within(side.width, free_rows),
        ArraysPriority::Scrolling => arrays.height_within(side.width, free_rows).min(free_rows),
    };
    if min_primary_rows.saturating_add(min_rows) >= side.height {
        return None;
    }
    // The arrays spread out over the rows that the primary pane does not need.
    let room = side.height.saturating_sub(primary_rows.min(CODE_ROWS + 4) + 1).max(min_rows);
    Some(arrays.height_within(side.width, room))
}

/// Places the secondary pane beside the primary pane if it fits there, or else underneath. The
/// secondary pane is dropped if it fits in neither place.
fn place_primary_and_secondary(
    primary: Pane,
    primary_rows: u16,
    secondary: Option<Pane>,
    mut side: Rect,
    areas: &mut ScreenAreas,
) {
    let Some(secondary) = secondary else {
        areas.panes.push((primary, side));
        return;
    };
    let pair_width = primary.min_width() + GAP + secondary.min_width();
    if secondary == Pane::Output && side.height >= MIN_SCROLLING_ROWS {
        let output = take_bottom(&mut side, MIN_OUTPUT_ROWS);
        areas.panes.extend([(primary, side), (secondary, output)]);
    } else if pair_width <= side.width {
        let secondary_width = secondary.min_width() + (side.width - pair_width) / 3;
        let [left, right] =
            Layout::horizontal([Fill(1), Length(secondary_width)]).spacing(GAP).areas(side);
        areas.panes.extend([(primary, left), (secondary, right)]);
    } else if primary_rows.saturating_add(MIN_SCROLLING_ROWS - 2) <= side.height {
        areas.panes.extend([(primary, take_top(&mut side, primary_rows)), (secondary, side)]);
    } else {
        areas.panes.push((primary, side));
    }
}
