//! What a screen reader is told of a frame.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::context::Context;
use super::frame::Frame;
use super::layout::{self, Areas};
use super::pane::Pane;
use super::plan::Plan;
use super::screen::sentence;
use super::shown::Shown;
use super::widgets::sentence::Sentence;
use crate::app::App;
use crate::app::screens::Screen;
use nqueens_text::names::BoardNames;
use nqueens_text::{display_width, msg};

/// The text of a lesson's page, a question or an open box, and what has just happened.
pub fn spoken(app: &App, frame: &Frame) -> [String; 2] {
    let (shown, buffer) = (Shown::of(app), &frame.buffer);
    if let Some(popup) = frame.popup {
        let mut rows = popup.rows().map(|row| words(buffer, row));
        let chosen = rows.find_map(|row| Some(row.strip_prefix('▶')?.to_owned()));
        // A list is told one entry at a time.
        return match chosen {
            Some(entry) => [words(buffer, Rect { height: 1, ..popup }), entry],
            None => [words(buffer, popup), String::new()],
        };
    }
    let plan = Plan::new(app, shown.as_ref(), buffer.area.width);
    let areas = layout::place(&plan, buffer.area).unwrap_or_default();
    let texts = areas.panes.iter().filter(|(pane, _)| {
        matches!(pane, Pane::Lesson | Pane::Choices | Pane::Question | Pane::Score)
    });
    let news = match (&app.notice, app.screen().zip(shown.as_ref())) {
        (Some(notice), _) => Context::of(app).say(notice),
        (None, Some((screen, shown))) => step(screen, shown, &plan, &areas),
        (None, None) => String::new(),
    };
    [texts.map(|&(_, area)| words(buffer, area)).collect::<Vec<_>>().join(" "), news]
}

fn step(screen: &Screen, shown: &Shown, plan: &Plan, areas: &Areas) -> String {
    let (ui, position) = (shown.ui, screen.running().position());
    let said =
        |sentence: Option<Sentence>| sentence.map(|it| ui.say(&it.told.text)).unwrap_or_default();
    let (place, text) = match screen {
        Screen::Compare(screen) => {
            let sides = screen.race.runs().map(|run| {
                let sentence = said(Sentence::of_step(&Shown::of_run(ui, run)));
                format!("{}: {sentence}", run.search().algorithm.name())
            });
            (msg!("status.test", test = position), sides.join(" "))
        }
        Screen::Manual(by_hand) => (
            BoardNames::new(shown.search, ui.prefs.base).describe_square(by_hand.manual.cursor),
            said(sentence(screen, shown, plan)),
        ),
        // At a question the sentence would give the answer away.
        _ => (
            msg!("status.step", step = position),
            said(sentence(screen, shown, plan).filter(|_| !areas.sentence.is_empty())),
        ),
    };
    format!("{}: {text}", ui.say(&place))
}

/// Without rules, and without the breaks between rows.
fn words(buffer: &Buffer, area: Rect) -> String {
    let mut text = String::new();
    for row in area.rows() {
        let mut cells = row.positions().map(|at| buffer[at].symbol());
        while let Some(symbol) = cells.next() {
            text += if "─│╭╮╰╯".contains(symbol) { " " } else { symbol };
            if display_width(symbol) > 1 {
                cells.next();
            }
        }
        text += " ";
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
