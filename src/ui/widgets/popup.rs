//! A box over the screen, and the two smallest things that open in one.

use ratatui::layout::{Constraint, Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

use crate::ui::context::Context;
use crate::ui::frame::Frame;
use nqueens_text::{Message, display_width, msg};

/// The part of the window that a box may cover: the top line and the key hints stay in view.
pub fn room(window: Rect) -> Rect {
    window.inner(Margin::new(0, 1))
}

pub fn placed(size: Size, area: Rect) -> Rect {
    area.centered(Constraint::Length(size.width), Constraint::Length(size.height))
}

/// Draws an empty box in the middle of `area`, and returns the room inside it.
pub fn open(
    ui: Context,
    title: &str,
    footnote: &str,
    size: Size,
    area: Rect,
    frame: &mut Frame,
) -> Rect {
    let area = placed(size, area);
    frame.cover(area);
    frame.popup = Some(area);
    let buffer = &mut frame.buffer;
    // A wide character just outside would reach over the border.
    for y in area.top()..area.bottom() {
        let outside = area.x.checked_sub(1).and_then(|x| buffer.cell_mut((x, y)));
        if let Some(cell) = outside.filter(|cell| display_width(cell.symbol()) > 1) {
            cell.set_char(' ');
        }
    }
    let label = |text: &str, style| {
        if text.is_empty() {
            Line::default()
        } else {
            Line::styled(format!(" {text} "), ui.on_border(style))
        }
    };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(ui.theme.dim)
        .style(ui.theme.page)
        .padding(Padding::horizontal(1))
        .title(label(title, ui.theme.strong))
        .title_bottom(label(footnote, ui.theme.dim).right_aligned());
    let inner = block.inner(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inner
}

/// Asks for the number of a step or a test.
pub struct Goto<'a> {
    pub ui: Context,
    pub title: &'static str,
    pub digits: &'a str,
    pub last: Option<u64>,
}

impl Goto<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let range =
            self.last.map(|last| ui.say(&msg!("pane.goto-range", last = last))).unwrap_or_default();
        let inner = open(ui, ui.word(self.title), &range, Size::new(36, 3), area, frame);
        Line::from(vec![
            Span::styled(self.digits, ui.theme.strong),
            Span::styled("_", ui.theme.accent),
        ])
        .render(inner, &mut frame.buffer);
    }
}

/// What came of saving a picture, and the command that opens its step again.
pub struct SavedPopup<'a> {
    pub ui: Context,
    pub outcome: &'a Message,
    pub command: String,
}

impl SavedPopup<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let columns =
            display_width(&self.command).max(56).min(area.width.saturating_sub(4).into()) as u16;
        let mut lines = ui.wrapped(self.outcome, ui.theme.strong, columns);
        lines.push(Line::default());
        lines.extend(ui.wrapped(&msg!("notice.reopen"), ui.theme.page, columns));
        lines.extend(ui.wrapped(
            &msg!("word.plain", text = self.command),
            ui.theme.accent,
            columns,
        ));
        let inner = open(ui, "", "", Size::new(columns + 4, lines.len() as u16 + 2), area, frame);
        Paragraph::new(lines).render(inner, &mut frame.buffer);
    }
}
