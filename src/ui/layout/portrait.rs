//! Stacks the panes under the board, in a window that is too narrow for two panes side by side.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::areas::{ScreenAreas, take_bottom, take_top, without_side_margins};
use crate::classroom::View;
use crate::ui::pane::Pane;
use crate::ui::plan::{LessonOrQuizPanes, TabsPosition, ViewPanes};
use crate::ui::shown::ShownState;
use crate::ui::widgets::board::BoardScale;

/// At most this many rows are reserved for the pane under the board before the board is sized.
const MAX_RESERVED_ROWS: u16 = 11;
const SENTENCE_ROWS: u16 = 4;

/// Places the board, the question and the first of the listed panes.
pub fn place_lesson_or_quiz_panes(
    plan: &LessonOrQuizPanes,
    mut body: Rect,
    areas: &mut ScreenAreas,
) {
    if plan.has_sentence {
        areas.sentence = without_side_margins(take_bottom(&mut body, SENTENCE_ROWS));
    }
    if plan.has_counters {
        areas.place_counters_and_timeline(
            without_side_margins(take_bottom(&mut body, 1)),
            plan.shown.search.n,
        );
    }
    stack_panes(plan.shown, plan.question, plan.panes.first().copied(), body, areas);
}

/// Places the board and the view's most important pane.
pub fn place_view_panes(plan: &ViewPanes, mut body: Rect, areas: &mut ScreenAreas) {
    areas.sentence = without_side_margins(take_bottom(&mut body, SENTENCE_ROWS));
    let counters_row = without_side_margins(take_bottom(&mut body, 1));
    if plan.view != View::Board {
        areas.place_counters_and_timeline(counters_row, plan.shown.search.n);
    }
    if plan.tabs == Some(TabsPosition::OwnRow) {
        areas.tabs = take_top(&mut body, 1);
    }
    let pane = if plan.narrow_shows_arrays { Some(Pane::Data) } else { plan.primary };
    stack_panes(plan.shown, None, pane, body, areas);
}

/// Places the board, then the `question`, and then the `other` pane, from top to bottom.
fn stack_panes(
    shown: &ShownState,
    question: Option<Pane>,
    other: Option<Pane>,
    body: Rect,
    areas: &mut ScreenAreas,
) {
    let n = shown.search.n;
    let width = body.width.saturating_sub(2);
    let question_rows = question.map_or(0, |pane| pane.height(shown, width));
    let other_rows = other.map_or(0, |pane| pane.height(shown, width).min(MAX_RESERVED_ROWS));
    let room = Size::new(body.width, body.height.saturating_sub(question_rows + other_rows));
    let board_rows = BoardScale::largest_fitting(shown.ui, n, room).size_with_labels(n).height;
    let board_rows = board_rows.min(body.height.saturating_sub(question_rows));
    let [board, middle, rest] =
        Layout::vertical([Length(board_rows), Length(question_rows), Fill(1)]).areas(body);
    areas.panes.push((Pane::Board, board));
    for (pane, area) in [(question, middle), (other, rest)] {
        if let Some(pane) = pane {
            areas.panes.push((pane, Rect { x: area.x + 1, width, ..area }));
        }
    }
}
