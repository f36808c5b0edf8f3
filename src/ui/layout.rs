//! Where each pane goes. This depends on the window, N and the view, and never on the step.

use ratatui::layout::Rect;

use super::board::Scale;
use super::panes::Pane;
use crate::app::App;
use crate::app::screens::Screen;
use crate::classroom::View;

/// Below this, only a note is shown. Everything fits from 80×23.
pub const SMALLEST: (u16, u16) = (60, 20);
/// What a listing needs.
pub const SIDE_WIDTH: u16 = 51;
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
        let is_pressed = header.width >= 160 && app.search().n > 16;
        let sentence = take_bottom(&mut area, if is_pressed { 1 } else { 2 });
        let panes = if let Screen::Compare(_) = app.screen() {
            side_by_side(app, area, sentence, hints)
        } else {
            arrange(app, area)
        };
        Some(Layout { header, panes, sentence, counters, timeline, hints })
    }
}

/// The pane that stands for whatever is placing the queens.
fn program(app: &App) -> Pane {
    match app.screen() {
        Screen::Manual(_) => Pane::Rules,
        _ if matches!(app.screen(), Screen::Replay(_)) => Pane::Output,
        _ => Pane::Code,
    }
}

/// The panes of the view, the most wanted first.
fn side_panes(app: &App) -> Vec<Pane> {
    let mut side = match app.screen().panes().map_or(View::Board, |panes| panes.view) {
        _ if app.screen().panes().and_then(|panes| panes.diagonals).is_some() => {
            vec![Pane::Diagonals, program(app)]
        }
        _ if matches!(app.screen(), Screen::Replay(_)) => vec![Pane::Output, Pane::Rules],
        _ if matches!(app.screen(), Screen::Manual(_)) => vec![Pane::Rules],
        View::Code => vec![Pane::Code, Pane::Tree],
        View::Tree => vec![Pane::Tree, Pane::Depths],
        View::Flow => vec![Pane::Flow, Pane::Code],
        View::Rules => vec![Pane::Rules, Pane::Code],
        View::Board => vec![Pane::Stack, Pane::Rules],
    };
    if !app.search().has_levels() {
        side.retain(|pane| !pane.needs_levels());
        side.extend(side.is_empty().then_some(Pane::Flow));
    }
    side
}

/// The board at the top left, the view's panes beside it, and the algorithm's data below.
fn arrange(app: &App, mut body: Rect) -> Vec<(Pane, Rect)> {
    let (n, is_tall) = (app.search().n, body.height >= 30);
    let (mut side, mut below) = (side_panes(app), Pane::Data);
    if app.screen().watched().is_some_and(|watch| watch.asking.is_some())
        || matches!(app.screen(), Screen::Quiz(_))
    {
        // The tree would give the answer away.
        side = vec![Pane::Question, program(app)];
    } else if app.lesson().is_some()
        && (is_tall
            || (app.screen().panes().map_or(View::Board, |panes| panes.view) == View::Board
                && app.screen().panes().and_then(|panes| panes.diagonals).is_none()))
    {
        side.insert(0, Pane::Lesson);
    } else if app.lesson().is_some() {
        below = Pane::Lesson;
    }
    let side_width = if side[0] == Pane::Stack { NARROW_SIDE_WIDTH } else { SIDE_WIDTH };
    let board_room =
        body.width.saturating_sub(side_width).max(Scale::SMALLEST.pane_width(n.min(8)));
    let above_data = Scale::fit(n, board_room, body.height - DATA_HEIGHT);
    let beside_data = Scale::fit(n, body.width.saturating_sub(DATA_WIDTH), body.height);
    let board_width = above_data.pane_width(n).min(board_room);

    let mut panes = Vec::new();
    if side[0] == Pane::Tree
        && below == Pane::Data
        && body.height < Pane::Tree.height(app) + 2 * DATA_HEIGHT
    {
        // A tree needs height, so in a small window it takes the place of the data.
        let mut left = take_left(&mut body, board_width.max(24));
        panes.push((side.remove(1), take_bottom(&mut left, DATA_HEIGHT)));
        panes.push((Pane::Board, left));
    } else if above_data == Scale::SMALLEST && beside_data != Scale::SMALLEST && is_tall {
        panes.push((Pane::Board, take_left(&mut body, beside_data.pane_width(n))));
        panes.push((below, take_bottom(&mut body, DATA_HEIGHT + 3)));
    } else {
        panes.push((below, take_bottom(&mut body, DATA_HEIGHT)));
        panes.push((Pane::Board, take_left(&mut body, board_width)));
    }
    stack(&side, body, app, &mut panes);
    panes
}

/// Two boards, each over its own figures, which take the rows from the `sentence` to the `hints`.
fn side_by_side(app: &App, mut body: Rect, sentence: Rect, hints: Rect) -> Vec<(Pane, Rect)> {
    let mut figures = Rect { height: hints.y - sentence.y, ..sentence };
    let mut panes = Vec::new();
    let half = body.width / 2;
    if app.lesson().is_some() {
        panes.push((Pane::Lesson, take_bottom(&mut body, DATA_HEIGHT)));
    } else {
        let mut sentences = take_bottom(&mut body, if half < 80 { 5 } else { 3 });
        panes.extend([
            (Pane::RaceSentence(0), take_left(&mut sentences, half)),
            (Pane::RaceSentence(1), sentences),
        ]);
    }
    panes.extend([(Pane::RaceBoard(0), take_left(&mut body, half)), (Pane::RaceBoard(1), body)]);
    panes.extend([
        (Pane::RaceFigures(0), take_left(&mut figures, half)),
        (Pane::RaceFigures(1), figures),
    ]);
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
