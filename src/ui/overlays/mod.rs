//! What opens over the panes.

mod gallery;
mod help;
mod menu;

use super::canvas::Canvas;
use crate::app::screens::{Dialog, Screen};
use crate::app::{App, Overlay};
use crate::text::{Message, msg};

pub fn draw(screen: &mut Canvas, app: &App) {
    match &app.overlay {
        Some(Overlay::Saved(outcome)) => saved(screen, app, outcome),
        Some(Overlay::Menu(selected)) => menu::draw(screen, app, selected.place()),
        Some(Overlay::Help) => help::draw(screen, app),
        None => {
            match (app.screen(), app.screen().watched().and_then(|watch| watch.dialog.as_ref())) {
                (_, Some(Dialog::Gallery(page))) => gallery::draw(screen, app, page),
                (_, Some(Dialog::Goto(prompt))) => goto(screen, app, &prompt.digits),
                (Screen::Compare(compare), _) => {
                    if let Some(prompt) = &compare.prompt {
                        goto(screen, app, &prompt.digits)
                    }
                }
                _ => {}
            }
        }
    }
}

fn goto(screen: &mut Canvas, app: &App, digits: &str) {
    let theme = screen.theme;
    let mut popup = screen.popup(36, 3);
    let mut inner = popup.frame(popup.word(if let Screen::Compare(_) = app.screen() {
        "pane.goto-test"
    } else {
        "pane.goto"
    }));
    let end = inner.put(1, 0, digits, theme.strong);
    inner.put(end, 0, "_", theme.accent);
    if let Some(totals) = app.screen().watched().and_then(|watch| watch.player.survey().totals()) {
        popup.footnote(&popup.say(&msg!("pane.goto-range", last = totals.steps)), theme.dim);
    }
}

fn saved(screen: &mut Canvas, app: &App, outcome: &Message) {
    let (theme, command) = (screen.theme, app.command());
    let width = screen.width().min(command.len().max(56) + 4);
    let mut popup = screen.popup(width, 7 + command.len() / (width - 16));
    let mut frame = popup.frame("");
    let mut inner = frame.inset(1, 0);
    let y = inner.paragraph(0, outcome, theme.strong);
    let y = inner.paragraph(y + 1, &msg!("notice.reopen"), theme.page);
    inner.paragraph(y, &msg!("word.plain", text = command), theme.accent);
}
