//! Describes a step in words, for a screen reader.

use super::shown::ShownState;
use super::widgets::caption::CaptionPane;
use crate::app::screens::Screen;
use nqueens_text::msg;
use nqueens_text::names::BoardNotation;

/// Says where the search or the cursor is, and what has just happened there.
pub fn describe_step(screen: &Screen, shown: &ShownState, caption: Option<&CaptionPane>) -> String {
    let ui = shown.ui;
    let position = screen.runnable().position();
    let text_of = |caption: Option<&CaptionPane>| match caption {
        Some(pane) => ui.format_message(&pane.caption.text),
        None => String::new(),
    };
    let (location, text) = match screen {
        Screen::Compare(screen) => {
            let sides = screen.race.runs().map(|run| {
                let caption = CaptionPane::for_step(&ShownState::from_run(ui, run));
                format!("{}: {}", run.search().algorithm.name(), text_of(caption.as_ref()))
            });
            (msg!("status.test", test = position), sides.join(" "))
        }
        Screen::Manual(screen) => {
            let names = BoardNotation::new(shown.search, ui.prefs.base);
            (names.describe_square(screen.manual.cursor), text_of(caption))
        }
        _ => (msg!("status.step", step = position), text_of(caption)),
    };
    format!("{}: {text}", ui.format_message(&location))
}
