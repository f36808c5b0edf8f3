//! Where the panes go when a lesson's page or a question says just which it wants.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::pane::Pane;
use super::shown::Shown;
use super::widgets::board::Scale;
use crate::app::App;
use crate::classroom::Part;

/// Narrower than this, text is hard to read.
const LEAST_TEXT_WIDTH: u16 = 35;
/// The rows that a pane which scrolls or scales is worth having in.
const LEAST_ROWS: u16 = 11;

struct Planner<'a> {
    app: &'a App,
    shown: &'a Shown<'a>,
    /// Beside the board, in order.
    panes: Vec<Pane>,
}

/// The text stands over the other panes if they all fit there, or else under the board, or else
/// under everything.
pub fn panes(
    app: &App,
    shown: &Shown,
    parts: &[Part],
    text: Pane,
    body: Rect,
) -> Vec<(Pane, Rect)> {
    let mut panes: Vec<Pane> = parts.iter().filter_map(|&part| pane(part, shown)).collect();
    panes.extend(shown.diagonals.map(|_| Pane::Diagonals));
    let planner = Planner { app, shown, panes };
    let height = |width| text.height(app, shown, width);
    if planner.panes.is_empty() && height(body.width) == 0 {
        return vec![(Pane::Board, body)];
    }
    let (left, side) = planner.columns(body, body.height, 0);
    let is_crowded = planner
        .panes
        .iter()
        .any(|pane| matches!(pane, Pane::Code | Pane::Setup | Pane::Tree | Pane::Flow));
    let wanted = if is_crowded { 20 } else { planner.least_height(side.width) };
    if height(side.width) == 0
        || height(side.width) + 1 + wanted <= side.height + u16::from(wanted == 0)
    {
        let gap = u16::from(height(side.width) > 0);
        let [above, below] =
            Layout::vertical([Length(height(side.width) + gap), Fill(1)]).areas(side);
        return [vec![(Pane::Board, left), (text, above)], planner.side(below)].concat();
    }
    let left_width = left.width.max(LEAST_TEXT_WIDTH);
    let board_rows = body.height.saturating_sub(height(left_width));
    if is_crowded && board_rows > shown.search.n.max(8) as u16 {
        let (left, side) = planner.columns(body, board_rows, left_width);
        let [board, below] = Layout::vertical([Fill(1), Length(height(left.width))]).areas(left);
        return [vec![(Pane::Board, board), (text, below)], planner.side(side)].concat();
    }
    let [above, below] = Layout::vertical([Fill(1), Length(height(body.width))]).areas(body);
    let (left, side) = planner.columns(above, above.height, 0);
    [vec![(Pane::Board, left), (text, below)], planner.side(side)].concat()
}

fn pane(part: Part, shown: &Shown) -> Option<Pane> {
    match part {
        Part::Arrays | Part::Pos => Some(Pane::Data),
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

impl Planner<'_> {
    /// The board's column, for a board of at most so many `rows`, and what is beside it.
    fn columns(&self, area: Rect, rows: u16, least_width: u16) -> (Rect, Rect) {
        let beside = match &self.panes[..] {
            panes if panes.contains(&Pane::Tree) => area.width * 5 / 8,
            [Pane::Code, _, ..] if area.width >= 100 => 70,
            [Pane::Code | Pane::Setup | Pane::Printing, ..] if area.width >= 96 => 64,
            _ => (area.width * 9 / 20).max(44),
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
