//! What opens over the panes.

mod gallery;
mod help;
mod menu;

use super::canvas::Canvas;
use crate::app::{App, Mode, Overlay};
use crate::text::msg;

pub fn draw(screen: &mut Canvas, app: &App) {
    match &app.overlay {
        None => {}
        Some(Overlay::Gallery(page)) => gallery::draw(screen, app, page),
        Some(Overlay::Menu(selected)) => menu::draw(screen, app, *selected),
        Some(Overlay::Help) => help::draw(screen, app),
        Some(Overlay::Goto(digits)) => goto(screen, app, digits),
    }
}

fn goto(screen: &mut Canvas, app: &App, digits: &str) {
    let theme = screen.theme;
    let mut popup = screen.popup(36, 3);
    let mut inner = popup.frame(popup.word(if let Mode::Race(_) = app.mode {
        "pane.goto-test"
    } else {
        "pane.goto"
    }));
    let end = inner.put(1, 0, digits, theme.strong);
    inner.put(end, 0, "_", theme.accent);
    if let Some(totals) = app.player.survey().totals() {
        popup.footnote(&popup.say(&msg!("pane.goto-range", last = totals.steps)), theme.dim);
    }
}
