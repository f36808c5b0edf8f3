//! Describes a frame in text, for a screen reader.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::context::UiContext;
use super::frame::Frame;
use super::layout::{self, ScreenAreas};
use super::pane::Pane;
use super::plan::FrameContents;
use super::screen::current_caption;
use super::shown::ShownState;
use super::widgets::caption::CaptionPane;
use crate::app::App;
use crate::app::screens::Screen;
use nqueens_text::names::BoardNotation;
use nqueens_text::{display_width, msg};

/// Returns two texts for a screen reader. The first is the lesson page, question or open popup, and
/// the second says what has just happened.
pub fn screen_reader_text(app: &App, frame: &Frame) -> [String; 2] {
    let shown = ShownState::of(app);
    let buffer = &frame.buffer;
    if let Some(popup) = frame.popup {
        let mut rows = popup.rows().map(|row| text_in_area(buffer, row));
        let selected = rows.find_map(|row| Some(row.strip_prefix('▶')?.to_owned()));
        // For a list, only the title and the selected entry are read aloud.
        return match selected {
            Some(entry) => [text_in_area(buffer, Rect { height: 1, ..popup }), entry],
            None => [text_in_area(buffer, popup), String::new()],
        };
    }
    let plan = FrameContents::new(app, shown.as_ref(), buffer.area.width);
    let areas = layout::place(&plan, buffer.area).unwrap_or_default();
    let text_panes = areas.panes.iter().filter(|(pane, _)| {
        matches!(pane, Pane::Lesson | Pane::Choices | Pane::Question | Pane::Score)
    });
    let announcement = match (&app.notice, app.screen().zip(shown.as_ref())) {
        (Some(notice), _) => UiContext::of(app).format_message(notice),
        (None, Some((screen, shown))) => describe_step(screen, shown, &plan, &areas),
        (None, None) => String::new(),
    };
    let texts: Vec<_> = text_panes.map(|&(_, area)| text_in_area(buffer, area)).collect();
    [texts.join(" "), announcement]
}

fn describe_step(
    screen: &Screen,
    shown: &ShownState,
    plan: &FrameContents,
    areas: &ScreenAreas,
) -> String {
    let ui = shown.ui;
    let position = screen.runnable().position();
    let text_of = |sentence: Option<CaptionPane>| match sentence {
        Some(sentence) => ui.format_message(&sentence.caption.text),
        None => String::new(),
    };
    let (location, text) = match screen {
        Screen::Compare(screen) => {
            let sides = screen.race.runs().map(|run| {
                let sentence = text_of(CaptionPane::for_step(&ShownState::from_run(ui, run)));
                format!("{}: {sentence}", run.search().algorithm.name())
            });
            (msg!("status.test", test = position), sides.join(" "))
        }
        Screen::Manual(manual_screen) => (
            BoardNotation::new(shown.search, ui.prefs.base)
                .describe_square(manual_screen.manual.cursor),
            text_of(current_caption(screen, shown, plan)),
        ),
        // The explanation is left out while a question is open, because it would reveal the answer.
        _ => {
            let sentence =
                if areas.sentence.is_empty() { None } else { current_caption(screen, shown, plan) };
            (msg!("status.step", step = position), text_of(sentence))
        }
    };
    format!("{}: {text}", ui.format_message(&location))
}

/// Returns the text in an area as a single line, without border characters.
fn text_in_area(buffer: &Buffer, area: Rect) -> String {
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
