//! The sentence under the panes, with a sign for its kind.

use ratatui::style::Style;

use super::canvas::Canvas;
use crate::app::App;
use crate::classroom::{Manual, Remark};
use crate::engine::{Event, Reasons, Run};
use crate::student::replay::Replay;
use crate::text::names::{self, Names};
use crate::text::{Message, Value, msg, sentence};

pub fn watched(area: &mut Canvas, app: &App, run: &Run) {
    let replay = if let crate::app::screens::Screen::Replay(screen) = app.screen() {
        Some(&screen.replay)
    } else {
        None
    };
    match replay
        .filter(|replay| {
            replay.mistake.is_some_and(|mistake| mistake.step == app.screen().running().position())
        })
        .and_then(Replay::finding)
    {
        Some(finding) => {
            say(area, ("!", area.theme.rejected), &msg!("replay.first-mistake", finding = finding))
        }
        None => step(area, run),
    }
}

pub fn step(area: &mut Canvas, run: &Run) {
    let theme = area.theme;
    let listing =
        crate::text::listing::Listing::new(run.search(), area.prefs.code, area.prefs.lang);
    let sign = match run.last() {
        _ if run.is_finished() => return say(area, ("●", theme.accent), &sentence::conclude(run)),
        Some(Event::Solution) if run.search().clash(&run.answer()).is_some() => ("✗", theme.bad),
        event => sign(area, event),
    };
    say(area, sign, &sentence::describe(run, &run.moment(), &listing, area.prefs.base));
}

pub fn by_hand(area: &mut Canvas, manual: &Manual) {
    let (search, names) = (manual.search(), Names::of(manual.search(), area.prefs.base));
    let (event, said) = match manual.remark {
        Remark::Start => (None, msg!("manual.start", n = search.n)),
        Remark::Did(event @ Event::Reject(square, Reasons::BLOCKED)) => {
            (Some(event), msg!("step.reject-blocked", square = names.square(square)))
        }
        Remark::Did(event @ Event::Reject(square, _)) => {
            (Some(event), sentence::attackers(search, manual.queens(), square, names))
        }
        Remark::Did(event) => (
            Some(event),
            msg!(format!("manual.{}", event.into_str()), square = names.square(manual.cursor)),
        ),
        Remark::Fixed(square) => (None, msg!("manual.fixed", square = names.square(square))),
        Remark::Undone => (None, msg!("manual.undone")),
        Remark::NothingToUndo => (None, msg!("manual.nothing-to-undo")),
        Remark::Thinking => (None, msg!("manual.thinking")),
        Remark::Possible(true) => {
            return say(area, ("✓", area.theme.good), &msg!("manual.possible"));
        }
        Remark::Possible(false) => {
            return say(area, ("✗", area.theme.bad), &msg!("manual.impossible"));
        }
    };
    let is_news = matches!(
        manual.remark,
        Remark::Start | Remark::Undone | Remark::Did(Event::Place(_) | Event::Unplace(_))
    );
    match manual.dead_end() {
        _ if is_news && manual.is_solved() => {
            say(area, sign(area, Some(Event::Solution)), &msg!("manual.solved", n = search.n))
        }
        Some((line, index)) if is_news => {
            let stuck = msg!(
                "manual.dead-end",
                line = Value::from(names::line(line)),
                number = index + names.base
            );
            say(area, ("!", area.theme.bad), &stuck);
        }
        _ => say(area, sign(area, event), &said),
    }
}

fn sign(area: &Canvas, event: Option<Event>) -> (&'static str, Style) {
    match event {
        None => ("▸", area.theme.accent),
        Some(Event::Place(_)) => ("✓", area.theme.good),
        Some(Event::Reject(..) | Event::Discard) => ("✗", area.theme.bad),
        Some(Event::Solution) => ("◆", area.theme.good),
        Some(Event::Unplace(_)) => ("↑", area.theme.warning),
    }
}

fn say(area: &mut Canvas, (symbol, style): (&str, Style), sentence: &Message) {
    area.put(0, 0, symbol, style);
    let mut text = area.part(2, 0, area.width(), area.height());
    text.paragraph(0, sentence, text.theme.strong);
}
