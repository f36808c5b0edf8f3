//! Where the panes go when a lesson's page or a question says just which it wants.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};

use super::pane::Pane;
use super::shown::Shown;
use super::widgets::board::Scale;
use super::widgets::data::Data;
use crate::app::App;
use crate::classroom::Part;

/// Narrower than this, text is hard to read.
const LEAST_TEXT_WIDTH: u16 = 35;
/// The rows that a pane which scrolls or scales is worth having in.
const LEAST_ROWS: u16 = 11;
/// Holds the search's own function, or a tree that can be read.
const TALL_ROWS: u16 = 20;
/// What the arrays may take from such a pane.
const SHARED_DATA_ROWS: u16 = 9;

struct PagePlanner<'a> {
    app: &'a App,
    shown: &'a Shown<'a>,
    /// Beside the board, in order.
    panes: Vec<Pane>,
}

/// A `question` stands over the other panes if they all fit there, or else under the board, or else
/// under everything.
pub fn panes(
    app: &App,
    shown: &Shown,
    parts: &[Part],
    question: Option<Pane>,
    body: Rect,
) -> Vec<(Pane, Rect)> {
    let planner = PagePlanner { app, shown, panes: beside(app, shown, parts) };
    if question.is_some() {
        let chosen = planner.question_beside(body).or_else(|| planner.question_under_board(body));
        return chosen.unwrap_or_else(|| planner.question_below(body));
    } else if planner.panes.is_empty() {
        return vec![(Pane::Board, body)];
    }
    let (left, side) = planner.columns(body, body.height, 0);
    [vec![(Pane::Board, left)], planner.side(side)].concat()
}

/// The place of a board with no pane beside it, and of its sentence, if the board is larger for not
/// having so many rows `below` it.
pub fn lone_board(
    app: &App,
    shown: &Shown,
    parts: &[Part],
    body: Rect,
    below: u16,
) -> Option<(Rect, Rect)> {
    let fit = |rows| {
        let room = Size::new(body.width.saturating_sub(LEAST_TEXT_WIDTH + 4), rows);
        Scale::fit(shown.ui, shown.search.n, room)
    };
    let is_larger = fit(body.height) > fit(body.height.saturating_sub(below));
    let size = fit(body.height).size(shown.search.n);
    let [board, side] = Layout::horizontal([Length(size.width), Length(LEAST_TEXT_WIDTH + 4)])
        .flex(Flex::Center)
        .spacing(3)
        .areas(body);
    let side = side.inner(Margin::new(0, body.height / 3));
    (is_larger && beside(app, shown, parts).is_empty()).then_some((board, side))
}

/// The panes that a page asks for, in order.
pub fn beside(app: &App, shown: &Shown, parts: &[Part]) -> Vec<Pane> {
    let has_choices =
        app.lesson().is_some_and(|it| it.current().choice.is_some() && !it.is_printed);
    if has_choices && parts.is_empty() {
        return vec![Pane::Choices];
    }
    let panes = parts.iter().filter_map(|&part| pane(part, shown));
    panes.chain(shown.scene.diagonals.map(|_| Pane::Diagonals)).collect()
}

/// Text keeps a margin at each side.
fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

fn pane(part: Part, shown: &Shown) -> Option<Pane> {
    match part {
        Part::Arrays | Part::Pos | Part::Flag => Some(Pane::Data),
        Part::Code => Some(Pane::Code),
        Part::Setup => Some(Pane::Setup),
        Part::Printing => Some(Pane::Printing),
        Part::Calls => Some(Pane::Calls),
        Part::Tree => shown.search.has_levels().then_some(Pane::Tree),
        Part::Flow => Some(Pane::Flow),
        Part::Rules => Some(Pane::Rules),
        Part::Counters => None,
    }
}

impl PagePlanner<'_> {
    fn question_height(&self, width: u16) -> u16 {
        Pane::Question.height(self.app, self.shown, width)
    }

    fn has_tall_pane(&self) -> bool {
        self.panes
            .iter()
            .any(|pane| matches!(pane, Pane::Code | Pane::Setup | Pane::Tree | Pane::Flow))
    }

    fn question_beside(&self, body: Rect) -> Option<Vec<(Pane, Rect)>> {
        let (left, side) = self.columns(body, body.height, 0);
        let height = self.question_height(side.width);
        let gap = u16::from(!self.panes.is_empty());
        let rest = if self.has_tall_pane() { TALL_ROWS } else { self.least_height(side.width) };
        if height + gap + rest > side.height {
            return None;
        }
        let [above, below] = Layout::vertical([Length(height + gap), Fill(1)]).areas(side);
        Some([vec![(Pane::Board, left), (Pane::Question, above)], self.side(below)].concat())
    }

    fn question_under_board(&self, body: Rect) -> Option<Vec<(Pane, Rect)>> {
        let width = self.columns(body, body.height, LEAST_TEXT_WIDTH).0.width;
        let board_rows = body.height.saturating_sub(self.question_height(width - 2));
        if !self.has_tall_pane() || board_rows <= self.shown.search.n.max(8) as u16 {
            return None;
        }
        let (left, side) = self.columns(body, board_rows, width);
        let [board, below] =
            Layout::vertical([Fill(1), Length(self.question_height(inset(left).width))])
                .areas(left);
        Some([vec![(Pane::Board, board), (Pane::Question, inset(below))], self.side(side)].concat())
    }

    fn question_below(&self, body: Rect) -> Vec<(Pane, Rect)> {
        let [above, below] =
            Layout::vertical([Fill(1), Length(self.question_height(inset(body).width))])
                .areas(body);
        let (left, side) = self.columns(above, above.height, 0);
        [vec![(Pane::Board, left), (Pane::Question, inset(below))], self.side(side)].concat()
    }

    /// The board's column, for a board of at most so many `rows`, and what is beside it.
    fn columns(&self, area: Rect, rows: u16, least_width: u16) -> (Rect, Rect) {
        let beside = match &self.panes[..] {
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
            _ => pane.height(self.app, self.shown, width),
        }
    }

    fn least_height(&self, width: u16) -> u16 {
        self.panes.iter().map(|&pane| self.wanted(pane, width)).sum()
    }

    /// The first pane takes what the others leave. They stand beside it if there is room.
    fn side(&self, area: Rect) -> Vec<(Pane, Rect)> {
        let [first, rest @ ..] = &self.panes[..] else { return Vec::new() };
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
