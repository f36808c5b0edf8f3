//! Where each pane goes. This depends on the window, N and the view, and never on the step.

use ratatui::layout::Rect;

use super::board::Scale;
use super::panes::Pane;
use crate::app::{App, View};

/// Below this, only a note is shown. Everything fits from 80×23.
pub const SMALLEST: (u16, u16) = (60, 20);
/// What a listing needs.
const SIDE_WIDTH: u16 = 51;
const NARROW_SIDE_WIDTH: u16 = 15;
const DATA_HEIGHT: u16 = 7;
/// The least width at which the arrays are worth having beside the board.
const DATA_WIDTH: u16 = 72;

pub struct Layout {
    pub header: Rect,
    pub panes: Vec<(Pane, Rect)>,
    pub sentence: Rect,
    pub counters: Rect,
    pub timeline: Rect,
    pub hints: Rect,
}

impl Layout {
    pub fn new(app: &App, mut area: Rect) -> Option<Layout> {
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            return None;
        }
        // A 24-row window has 23 inside tmux. The timeline then shares the counters' row.
        let short = area.height < 24;
        let header = take_top(&mut area, 1);
        let hints = take_bottom(&mut area, 1);
        let mut timeline = take_bottom(&mut area, 1);
        let counters = if short { take_left(&mut timeline, 58) } else { take_bottom(&mut area, 1) };
        // A wide window fits the sentence on one row, and a large board has a use for the other.
        let is_pressed = header.width >= 160 && app.player.run().search().n > 16;
        let sentence = take_bottom(&mut area, if is_pressed { 1 } else { 2 });
        Some(Layout { header, panes: arrange(app, area), sentence, counters, timeline, hints })
    }
}

/// The board at the top left, the view's panes beside it, and the algorithm's data below.
fn arrange(app: &App, mut body: Rect) -> Vec<(Pane, Rect)> {
    let n = app.player.run().search().n;
    let (mut side, side_width) = match app.view {
        _ if app.diagonals.is_some() => (vec![Pane::Diagonals, Pane::Code], SIDE_WIDTH),
        View::Code => (vec![Pane::Code, Pane::Tree], SIDE_WIDTH),
        View::Tree => (vec![Pane::Tree, Pane::Depths], SIDE_WIDTH),
        View::Flow => (vec![Pane::Flow, Pane::Code], SIDE_WIDTH),
        View::Rules => (vec![Pane::Rules, Pane::Code], SIDE_WIDTH),
        View::Board => (vec![Pane::Stack, Pane::Rules], NARROW_SIDE_WIDTH),
    };
    if !app.player.run().search().has_levels() {
        side.retain(|pane| ![Pane::Stack, Pane::Tree, Pane::Depths].contains(pane));
        side.extend(side.is_empty().then_some(Pane::Flow));
    }
    let board_room =
        body.width.saturating_sub(side_width).max(Scale::SMALLEST.pane_width(n.min(8)));
    let above_data = Scale::fit(n, board_room, body.height - DATA_HEIGHT);
    let beside_data = Scale::fit(n, body.width.saturating_sub(DATA_WIDTH), body.height);

    let mut panes = Vec::new();
    if side[0] == Pane::Tree && body.height < Pane::Tree.height(app) + 2 * DATA_HEIGHT {
        // A tree needs height, so in a small window it takes the place of the data.
        let mut left = take_left(&mut body, above_data.pane_width(n).min(board_room).max(24));
        panes.push((side.remove(1), take_bottom(&mut left, DATA_HEIGHT)));
        panes.push((Pane::Board, left));
    } else if above_data == Scale::SMALLEST && beside_data != Scale::SMALLEST && body.height >= 30 {
        panes.push((Pane::Board, take_left(&mut body, beside_data.pane_width(n))));
        panes.push((Pane::Data, take_bottom(&mut body, DATA_HEIGHT + 3)));
    } else {
        panes.push((Pane::Data, take_bottom(&mut body, DATA_HEIGHT)));
        panes.push((Pane::Board, take_left(&mut body, above_data.pane_width(n).min(board_room))));
    }
    stack(&side, body, app, &mut panes);
    panes
}

/// Gives each pane in turn the height that it wants while that lasts; the last takes the rest.
fn stack(wanted: &[Pane], mut column: Rect, app: &App, panes: &mut Vec<(Pane, Rect)>) {
    for (index, &pane) in wanted.iter().enumerate() {
        let left = column.height.saturating_sub(pane.height(app));
        if wanted.get(index + 1).is_none_or(|next| next.least_height(app) > left) {
            panes.push((pane, column));
            return;
        }
        panes.push((pane, take_top(&mut column, pane.height(app))));
    }
}

fn take_top(area: &mut Rect, height: u16) -> Rect {
    let taken = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let rest = take_top(area, area.height.saturating_sub(height));
    std::mem::replace(area, rest)
}

fn take_left(area: &mut Rect, width: u16) -> Rect {
    let taken = Rect { width: width.min(area.width), ..*area };
    *area = Rect { x: taken.right(), width: area.width - taken.width, ..*area };
    taken
}

/// The view to open with: the code, unless that would push columns of the board out of sight.
pub fn first_view(n: usize, width: u16) -> View {
    if n > 8 && Scale::SMALLEST.pane_width(n) + SIDE_WIDTH > width {
        View::Board
    } else {
        View::Code
    }
}
