//! Lays out a screen whose panes were chosen by a lesson page or a question. The board and every
//! chosen pane are placed, however small the panes have to be.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};

use super::areas::{ScreenAreas, take_bottom, take_top, without_side_margins};
use crate::ui::pane::Pane;
use crate::ui::plan::LessonOrQuizPanes;
use crate::ui::shown::ShownState;
use crate::ui::widgets::board::BoardScale;
use crate::ui::widgets::data::DataPane;

/// Text is hard to read in a column that is narrower than this.
const MIN_TEXT_WIDTH: u16 = 35;
/// A pane that scrolls or scales needs at least this many rows to be useful.
const MIN_SCROLLING_ROWS: u16 = 11;
/// This many rows fit the whole search function, or a readable search tree.
const TALL_ROWS: u16 = 20;
/// The arrays get this many rows when they share a column with a tall pane, such as the code.
const SHARED_DATA_ROWS: u16 = 9;
const SENTENCE_ROWS: u16 = 2;
const MAX_EXTRA_QUESTION_ROWS: u16 = 7;
/// From this window width, the gap beside the board is wider.
const WIDTH_FOR_WIDE_GAP: u16 = 110;
/// The board leaves at least this many columns for the other panes.
const MIN_SIDE_WIDTH: u16 = 46;
/// In a wide window, the board leaves this many columns for a code listing.
const CODE_WIDTH: u16 = 64;
/// In a wide window, the board leaves this many columns for a code listing and more panes.
const CODE_AND_PANE_WIDTH: u16 = 70;

pub fn place(plan: &LessonOrQuizPanes, mut body: Rect, areas: &mut ScreenAreas) {
    if let Some(pane) = plan.solo_pane
        && body.height < pane.height(plan.shown, body.width) + SENTENCE_ROWS
    {
        areas.panes.push((pane, without_side_margins(body)));
        return;
    }
    if plan.has_sentence {
        if let Some((board, mut side)) = board_and_caption_side_by_side(plan, body) {
            areas.panes.push((Pane::Board, board));
            if plan.has_counters {
                areas.counters = take_top(&mut side, 1);
                take_top(&mut side, 1);
            }
            areas.sentence = side;
            return;
        }
        if plan.has_counters {
            let row = without_side_margins(take_bottom(&mut body, 1));
            areas.place_counters_and_timeline(row, plan.shown.search.n);
        }
        areas.sentence = without_side_margins(take_bottom(&mut body, SENTENCE_ROWS));
    }
    areas.panes.extend(place_panes(plan, body));
}

pub fn place_panes(plan: &LessonOrQuizPanes, body: Rect) -> Vec<(Pane, Rect)> {
    let placer = LessonOrQuizLayout { shown: plan.shown, panes: &plan.panes };
    match plan.question {
        Some(question) => placer.place_with_question(question, body),
        None => placer.place_without_question(body),
    }
}

/// Returns side-by-side areas for the board and the step's explanation. Returns `None` unless
/// `plan.panes` is empty and this allows a larger board than putting the explanation underneath.
fn board_and_caption_side_by_side(plan: &LessonOrQuizPanes, body: Rect) -> Option<(Rect, Rect)> {
    let n = plan.shown.search.n;
    let text_width = MIN_TEXT_WIDTH + 4;
    let scale_for = |rows| {
        BoardScale::largest_fitting(
            plan.shown.ui,
            n,
            Size::new(body.width.saturating_sub(text_width), rows),
        )
    };
    let footer_rows = if plan.has_counters { SENTENCE_ROWS + 1 } else { SENTENCE_ROWS };
    let scale = scale_for(body.height);
    if !plan.panes.is_empty() || scale <= scale_for(body.height.saturating_sub(footer_rows)) {
        return None;
    }
    let [board, side] =
        Layout::horizontal([Length(scale.size_with_labels(n).width), Length(text_width)])
            .flex(Flex::Center)
            .spacing(3)
            .areas(body);
    Some((board, side.inner(Margin::new(0, body.height / 3))))
}

/// Works out the areas of the board and of the panes that are listed beside the board.
struct LessonOrQuizLayout<'a> {
    shown: &'a ShownState<'a>,
    panes: &'a [Pane],
}

impl LessonOrQuizLayout<'_> {
    fn place_without_question(&self, body: Rect) -> Vec<(Pane, Rect)> {
        if self.panes.is_empty() {
            return vec![(Pane::Board, body)];
        }
        let (left, side) = self.split_columns(body, body.height, 0);
        [vec![(Pane::Board, left)], self.place_side_panes(side)].concat()
    }

    /// Puts the question above the other panes if they all fit there, or else under the board, or
    /// else under everything.
    fn place_with_question(&self, question: Pane, body: Rect) -> Vec<(Pane, Rect)> {
        self.place_question_beside_board(question, body)
            .or_else(|| self.place_question_under_board(question, body))
            .unwrap_or_else(|| self.place_question_at_bottom(question, body))
    }

    fn has_tall_pane(&self) -> bool {
        self.panes
            .iter()
            .any(|pane| matches!(pane, Pane::Code | Pane::Setup | Pane::Tree | Pane::Flow))
    }

    fn place_question_beside_board(&self, question: Pane, body: Rect) -> Option<Vec<(Pane, Rect)>> {
        let (left, side) = self.split_columns(body, body.height, 0);
        let height = question.height(self.shown, side.width);
        let gap = if self.panes.is_empty() { 0 } else { 1 };
        let rest =
            if self.has_tall_pane() { TALL_ROWS } else { self.side_panes_height(side.width) };
        if height + gap + rest > side.height {
            return None;
        }
        // The question also gets the rows that the other panes do not need.
        let spare = side.height - height - gap - rest;
        let spare = if self.panes.is_empty() { spare } else { spare.min(MAX_EXTRA_QUESTION_ROWS) };
        let [above, below] = Layout::vertical([Length(height + gap + spare), Fill(1)]).areas(side);
        Some([vec![(Pane::Board, left), (question, above)], self.place_side_panes(below)].concat())
    }

    fn place_question_under_board(&self, question: Pane, body: Rect) -> Option<Vec<(Pane, Rect)>> {
        let width = self.split_columns(body, body.height, MIN_TEXT_WIDTH).0.width;
        let board_rows = body.height.saturating_sub(question.height(self.shown, width - 2));
        if !self.has_tall_pane() || board_rows <= self.shown.search.n.max(8) as u16 {
            return None;
        }
        let (left, side) = self.split_columns(body, board_rows, width);
        let [board, below] = Layout::vertical([
            Fill(1),
            Length(question.height(self.shown, without_side_margins(left).width)),
        ])
        .areas(left);
        Some(
            [
                vec![(Pane::Board, board), (question, without_side_margins(below))],
                self.place_side_panes(side),
            ]
            .concat(),
        )
    }

    fn place_question_at_bottom(&self, question: Pane, body: Rect) -> Vec<(Pane, Rect)> {
        let [above, below] = Layout::vertical([
            Fill(1),
            Length(question.height(self.shown, without_side_margins(body).width)),
        ])
        .areas(body);
        let (left, side) = self.split_columns(above, above.height, 0);
        [
            vec![(Pane::Board, left), (question, without_side_margins(below))],
            self.place_side_panes(side),
        ]
        .concat()
    }

    /// Splits `area` into a column for the board, which is at most `rows` high, and a column for
    /// the other panes.
    fn split_columns(&self, area: Rect, rows: u16, min_width: u16) -> (Rect, Rect) {
        let beside = self.width_reserved_for_panes(area.width);
        let n = self.shown.search.n;
        let board = BoardScale::largest_fitting(
            self.shown.ui,
            n,
            Size::new(area.width.saturating_sub(beside), rows),
        )
        .size_with_labels(n);
        let gap = if area.width >= WIDTH_FOR_WIDE_GAP { 2 } else { 1 };
        let [left, _, side, _] = Layout::horizontal([
            Length(board.width.max(min_width)),
            Length(gap),
            Fill(1),
            Length(1),
        ])
        .areas(area);
        (left, side)
    }

    /// Returns how many of the window's `width` columns the board must leave for the listed panes.
    fn width_reserved_for_panes(&self, width: u16) -> u16 {
        if self.panes.contains(&Pane::Tree) {
            return width * 5 / 8;
        }
        match self.panes {
            [Pane::Code, _, ..] if width >= 100 => CODE_AND_PANE_WIDTH,
            [Pane::Code | Pane::Setup | Pane::Printing, ..] if width >= 96 => CODE_WIDTH,
            _ => (width * 9 / 20).max(MIN_SIDE_WIDTH),
        }
    }

    fn preferred_height(&self, pane: Pane, width: u16) -> u16 {
        match pane {
            Pane::Code | Pane::Tree => MIN_SCROLLING_ROWS,
            Pane::Data if self.has_tall_pane() => {
                DataPane(self.shown).height_within(width, SHARED_DATA_ROWS)
            }
            Pane::Calls => self.shown.search.n.min(6) as u16 + 3,
            _ => pane.height(self.shown, width),
        }
    }

    fn side_panes_height(&self, width: u16) -> u16 {
        self.panes.iter().map(|&pane| self.preferred_height(pane, width)).sum()
    }

    /// Places the listed panes beside the board. The first pane gets the room that the other panes
    /// do not need. If the first pane is the code and the area is wide enough, the other panes go
    /// to its right.
    fn place_side_panes(&self, area: Rect) -> Vec<(Pane, Rect)> {
        let [first, rest @ ..] = self.panes else { return Vec::new() };
        let widest = rest.iter().map(|pane| pane.min_width()).max();
        let (first_area, mut others) = match widest {
            Some(widest) if first.min_width() + widest < area.width && *first == Pane::Code => {
                let [first_area, others] =
                    Layout::horizontal([Fill(1), Length(widest.max(area.width * 2 / 5))])
                        .spacing(1)
                        .areas(area);
                (first_area, others)
            }
            _ => {
                let rows: u16 =
                    rest.iter().map(|&pane| self.preferred_height(pane, area.width)).sum();
                let [first_area, others] =
                    Layout::vertical([Fill(1), Length(rows.min(area.height * 3 / 5))]).areas(area);
                (first_area, others)
            }
        };
        let mut placed = vec![(*first, first_area)];
        for (index, &pane) in rest.iter().enumerate() {
            let rows = if index + 1 == rest.len() {
                others.height
            } else {
                self.preferred_height(pane, others.width)
            };
            let taken;
            [taken, others] = Layout::vertical([Length(rows), Fill(1)]).areas(others);
            placed.push((pane, taken));
        }
        placed
    }
}
