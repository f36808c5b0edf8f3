//! What a screen reader is told of a frame.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::layout::Areas;
use super::pane::Pane;
use super::screen::sentence;
use super::shown::Shown;
use super::widgets::menu::Menu;
use crate::app::{App, Overlay};
use crate::text::{msg, width};

/// The text of a lesson's page or a question, and what has just happened. `buffer` is the app's frame.
pub fn spoken(app: &App, buffer: &Buffer) -> [String; 2] {
    let shown = Shown::of(app);
    let (ui, areas) = (shown.ui, Areas::new(app, &shown, buffer.area).unwrap_or_default());
    let texts =
        areas.panes.iter().filter(|(pane, _)| matches!(pane, Pane::Lesson | Pane::Question));
    let text = texts.map(|&(_, area)| words(buffer, area)).collect();
    let news = if let Some(notice) = &app.notice {
        ui.say(notice)
    } else if let Some(Overlay::Menu(selected)) = app.overlay {
        let menu = Menu { ui, selected, rivals: app.search().algorithm.rivals() };
        let (_, name, about) = menu.describe(selected);
        format!("{name}: {about}")
    } else if let Some(sentence) = sentence(app, &shown).filter(|_| !areas.sentence.is_empty()) {
        let step = msg!("status.step", step = app.screen().running().position());
        format!("{}: {}", ui.say(&step), ui.say(&sentence.told.text))
    } else {
        words(buffer, areas.header)
    };
    [text, news]
}

/// Without rules, and without the breaks between rows.
fn words(buffer: &Buffer, area: Rect) -> String {
    let mut text = String::new();
    for row in area.rows() {
        let mut cells = row.positions().map(|at| buffer[at].symbol());
        while let Some(symbol) = cells.next() {
            text += if symbol == "─" { " " } else { symbol };
            if width(symbol) > 1 {
                cells.next();
            }
        }
        text += " ";
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
