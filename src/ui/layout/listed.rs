//! Places the board and every one of a list of panes, however small the panes have to be.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};

use super::areas::{Areas, inset, take_bottom, take_top};
use crate::ui::pane::Pane;
use crate::ui::plan::ListedPanes;
use crate::ui::shown::Shown;
use crate::ui::widgets::board::Scale;
use crate::ui::widgets::data::Data;

/// Narrower than this, text is hard to read.
const LEAST_TEXT_WIDTH: u16 = 35;
/// The rows that a pane which scrolls or scales is worth having in.
const LEAST_ROWS: u16 = 11;
/// Holds the search's own function, or a tree that can be read.
const TALL_ROWS: u16 = 20;
/// What the arrays may take from such a pane.
const SHARED_DATA_ROWS: u16 = 9;
const SENTENCE_ROWS: u16 = 2;

pub fn place(plan: &ListedPanes, mut body: Rect, areas: &mut Areas) {
    if let Some(pane) = plan.solo_pane
        && body.height < pane.height(plan.shown, body.width) + SENTENCE_ROWS
    {
        areas.panes.push((pane, inset(body)));
        return;
    }
    if plan.has_sentence {
        if let Some((board, mut side)) = sentence_beside_board(plan, body) {
            areas.panes.push((Pane::Board, board));
            if plan.has_counters {
                areas.counters = take_top(&mut side, 1);
                take_top(&mut side, 1);
            }
            areas.sentence = side;
            return;
        }
        if plan.has_counters {
            let row = inset(take_bottom(&mut body, 1));
            areas.place_counters_and_timeline(row, plan.shown.search.n);
        }
        areas.sentence = inset(take_bottom(&mut body, SENTENCE_ROWS));
    }
    let placer = ListPlacer { shown: plan.shown, panes: &plan.panes };
    areas.panes.extend(match plan.question {
        Some(question) => placer.place_with_question(question, body),
        None => placer.place_without_question(body),
    });
}

/// Returns the areas of the board and of the sentence beside it, if the board has no other pane
/// beside it and would be smaller with the sentence underneath.
fn sentence_beside_board(plan: &ListedPanes, body: Rect) -> Option<(Rect, Rect)> {
    let n = plan.shown.search.n;
    let text_width = LEAST_TEXT_WIDTH + 4;
    let scale_for =
        |rows| Scale::fit(plan.shown.ui, n, Size::new(body.width.saturating_sub(text_width), rows));
    let footer_rows = if plan.has_counters { SENTENCE_ROWS + 1 } else { SENTENCE_ROWS };
    let scale = scale_for(body.height);
    if !plan.panes.is_empty() || scale <= scale_for(body.height.saturating_sub(footer_rows)) {
        return None;
    }
    let [board, side] = Layout::horizontal([Length(scale.size(n).width), Length(text_width)])
        .flex(Flex::Center)
        .spacing(3)
        .areas(body);
    Some((board, side.inner(Margin::new(0, body.height / 3))))
}

/// Works out the areas of the board and of the panes that are listed beside the board.
struct ListPlacer<'a> {
    shown: &'a Shown<'a>,
    panes: &'a [Pane],
}

impl ListPlacer<'_> {
    fn place_without_question(&self, body: Rect) -> Vec<(Pane, Rect)> {
        if self.panes.is_empty() {
            return vec![(Pane::Board, body)];
        }
        let (left, side) = self.columns(body, body.height, 0);
        [vec![(Pane::Board, left)], self.side(side)].concat()
    }

    /// Puts the question above the other panes if they all fit there, or else under the board, or
    /// else under everything.
    fn place_with_question(&self, question: Pane, body: Rect) -> Vec<(Pane, Rect)> {
        self.question_beside(question, body)
            .or_else(|| self.question_under_board(question, body))
            .unwrap_or_else(|| self.question_below(question, body))
    }

    fn has_tall_pane(&self) -> bool {
        self.panes
            .iter()
            .any(|pane| matches!(pane, Pane::Code | Pane::Setup | Pane::Tree | Pane::Flow))
    }

    fn question_beside(&self, question: Pane, body: Rect) -> Option<Vec<(Pane, Rect)>> {
        let (left, side) = self.columns(body, body.height, 0);
        let height = question.height(self.shown, side.width);
        let gap = u16::from(!self.panes.is_empty());
        let rest = if self.has_tall_pane() { TALL_ROWS } else { self.least_height(side.width) };
        if height + gap + rest > side.height {
            return None;
        }
        let [above, below] = Layout::vertical([Length(height + gap), Fill(1)]).areas(side);
        Some([vec![(Pane::Board, left), (question, above)], self.side(below)].concat())
    }

    fn question_under_board(&self, question: Pane, body: Rect) -> Option<Vec<(Pane, Rect)>> {
        let width = self.columns(body, body.height, LEAST_TEXT_WIDTH).0.width;
        let board_rows = body.height.saturating_sub(question.height(self.shown, width - 2));
        if !self.has_tall_pane() || board_rows <= self.shown.search.n.max(8) as u16 {
            return None;
        }
        let (left, side) = self.columns(body, board_rows, width);
        let [board, below] =
            Layout::vertical([Fill(1), Length(question.height(self.shown, inset(left).width))])
                .areas(left);
        Some([vec![(Pane::Board, board), (question, inset(below))], self.side(side)].concat())
    }

    fn question_below(&self, question: Pane, body: Rect) -> Vec<(Pane, Rect)> {
        let [above, below] =
            Layout::vertical([Fill(1), Length(question.height(self.shown, inset(body).width))])
                .areas(body);
        let (left, side) = self.columns(above, above.height, 0);
        [vec![(Pane::Board, left), (question, inset(below))], self.side(side)].concat()
    }

    /// The board's column, for a board of at most so many `rows`, and what is beside it.
    fn columns(&self, area: Rect, rows: u16, least_width: u16) -> (Rect, Rect) {
        let beside = match self.panes {
            panes if panes.contains(&Pane::Tree) => area.width * 5 / 8,
            [Pane::Code, _, ..] if area.width >= 100 => 70,
            [Pane::Code | Pane::Setup | Pane::Printing, ..] if area.width >= 96 => 64,
            _ => (area.width * 9 / 20).max(46),
        };
        let n = self.shown.search.n;
        let board =
            Scale::fit(self.shown.ui, n, Size::new(area.width.saturating_sub(beside), rows))
                .size(n);
        let [left, _, side, _] = Layout::horizontal([
            Length(board.width.max(least_width)),
            Length(1),
            Fill(1),
            Length(1),
        ])
        .areas(area);
        (left, side)
    }

    fn wanted(&self, pane: Pane, width: u16) -> u16 {
        match pane {
            Pane::Code | Pane::Tree => LEAST_ROWS,
            Pane::Data if self.has_tall_pane() => {
                Data(self.shown).height_within(width, SHARED_DATA_ROWS)
            }
            Pane::Calls => self.shown.search.n.min(6) as u16 + 3,
            _ => pane.height(self.shown, width),
        }
    }

    fn least_height(&self, width: u16) -> u16 {
        self.panes.iter().map(|&pane| self.wanted(pane, width)).sum()
    }

    /// The first pane takes what the others leave. They stand beside it if there is room.
    fn side(&self, area: Rect) -> Vec<(Pane, Rect)> {
        let [first, rest @ ..] = self.panes else { return Vec::new() };
        let widest = rest.iter().map(|pane| pane.least_width()).max();
        let (own, mut others) = match widest {
            Some(widest) if first.least_width() + widest < area.width && *first == Pane::Code => {
                let [own, others] =
                    Layout::horizontal([Fill(1), Length(widest.max(area.width * 2 / 5))])
                        .spacing(1)
                        .areas(area);
                (own, others)
            }
            _ => {
                let rows: u16 = rest.iter().map(|&pane| self.wanted(pane, area.width)).sum();
                let [own, others] =
                    Layout::vertical([Fill(1), Length(rows.min(area.height * 3 / 5))]).areas(area);
                (own, others)
            }
        };
        let mut placed = vec![(*first, own)];
        for (index, &pane) in rest.iter().enumerate() {
            let rows = if index + 1 == rest.len() {
                others.height
            } else {
                self.wanted(pane, others.width)
            };
            let taken;
            [taken, others] = Layout::vertical([Length(rows), Fill(1)]).areas(others);
            placed.push((pane, taken));
        }
        placed
    }
}
