//! The screen, or one pane alone, at the size that suits a file.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::board::{self, Scale, Scene};
use super::canvas::Canvas;
use super::layout::SIDE_WIDTH;
use super::panes::{self, Pane};
use crate::app::App;
use crate::text::msg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject(Option<Pane>, &'static str);

impl Subject {
    pub const SCREEN: Subject = Subject(None, "screen");
    pub const BOARD: Subject = Subject(Some(Pane::Board), "board");
    pub const ALL: [Subject; 9] = [
        Subject::SCREEN,
        Subject::BOARD,
        Subject(Some(Pane::Data), "arrays"),
        Subject(Some(Pane::Code), "code"),
        Subject(Some(Pane::Tree), "tree"),
        Subject(Some(Pane::Depths), "depths"),
        Subject(Some(Pane::Flow), "flow"),
        Subject(Some(Pane::Rules), "rules"),
        Subject(Some(Pane::Stack), "stack"),
    ];

    pub fn name(self) -> &'static str {
        self.1
    }

    pub fn needs_levels(self) -> bool {
        self.0.is_some_and(Pane::needs_levels)
    }

    /// A size that shows all of it. A `large` board has block-art queens.
    pub fn size(self, app: &App, large: bool) -> (u16, u16) {
        let n = app.search().n;
        let (cells, small) = (n as u16, Scale::SMALLEST);
        let arrays = 36 + 3 * (2 * cells - 1);
        match self.0 {
            None => (
                (small.pane_width(n) + SIDE_WIDTH).max(if n > 8 { arrays } else { 80 }),
                small.pane_height(n).max(11) + 13,
            ),
            Some(Pane::Board) => {
                let height = if large { (32 / n).clamp(2, 4) } else { 1 };
                let scale = Scale { width: 2 * height + 1, height };
                (scale.pane_width(n).max(20), scale.pane_height(n))
            }
            Some(Pane::Data) => (arrays.max(80), 7),
            Some(Pane::Tree) => ((6 * cells + 6).max(100), (2 * cells + 2).max(15)),
            Some(pane) => ((3 * cells + 18).max(68), pane.height(app)),
        }
    }

    /// With `numbered`, a board's title is its step.
    pub fn render(self, app: &App, (width, height): (u16, u16), numbered: bool) -> Buffer {
        let Some(pane) = self.0 else { return super::render(app, width, height) };
        super::paint(app, Rect::new(0, 0, width, height), |canvas: &mut Canvas| match pane {
            Pane::Board if numbered => board::draw(
                canvas,
                &Scene::of_app(app),
                &canvas.say(&msg!("status.step", step = app.screen().running().position())),
            ),
            _ => panes::draw(canvas, pane, app),
        })
    }
}
