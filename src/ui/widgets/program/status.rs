//! What is said of a student's program: its verdict, the step on screen, and how far it is traced.

use ratatui::text::{Line, Span};

use super::calls;
use crate::app::screens::{ProgramScreen, Running};
use crate::engine::Event;
use crate::engine::describe::LineKind;
use crate::student::program::{Extent, Verdict};
use crate::text::names::Names;
use crate::text::{Message, at_line, fitted, msg, sentence};
use crate::ui::context::Context;
use crate::ui::shown::Shown;
use crate::ui::widgets::sentence::Sentence;

pub fn verdict(ui: Context, screen: &ProgramScreen, room: u16) -> Line<'static> {
    let judged = match &screen.verdict {
        None => return Line::styled(ui.word("program.judging"), ui.theme.dim),
        Some(Err(error)) => return Line::styled(ui.say(error), ui.theme.bad),
        Some(Ok(judged)) => judged,
    };
    let style = match judged.verdict {
        Verdict::Right => ui.theme.placed,
        Verdict::Unreadable => ui.theme.label,
        _ => ui.theme.rejected,
    };
    let word = Span::styled(format!(" {} ", ui.say(&judged.verdict.name())), style);
    let mistake = screen.found().and_then(|found| found.mistake.as_ref());
    let remark = match mistake {
        Some(mistake) => format!(" · {}", ui.say(&msg!("program.x-goes-to", line = mistake.line))),
        None if screen.is_built_in => {
            format!(" · {}", ui.say(&msg!("program.own-n", n = judged.n)))
        }
        None => String::new(),
    };
    let remark = Span::styled(remark, ui.theme.warning);
    let room = usize::from(room).saturating_sub(word.width() + remark.width() + 1);
    Line::from(vec![
        word,
        Span::raw(" "),
        Span::raw(fitted(&ui.say(&judged.summary()), room)),
        remark,
    ])
}

pub fn extent(ui: Context, screen: &ProgramScreen) -> Line<'static> {
    let Some(tracing) = screen.found().map(|found| &found.tracing) else { return Line::default() };
    let (key, style) = match tracing.extent {
        Extent::SoFar => ("program.traced-so-far", ui.theme.warning),
        Extent::Whole => ("program.traced-whole", ui.theme.dim),
        Extent::Cut => ("program.traced-cut", ui.theme.warning),
    };
    Line::styled(ui.say(&msg!(key, lines = tracing.trace.records.len() as u64)), style)
}

pub fn sentence(shown: &Shown, screen: &ProgramScreen) -> Sentence {
    let ui = shown.ui;
    let plain = |word, text| Sentence { ui, word, style: ui.theme.label, text };
    let found = match &screen.findings {
        Some(Ok(found)) if !found.tracing.trace.records.is_empty() => found,
        Some(Err(why)) => return plain("badge.start", msg!("check.sentence", what = why.clone())),
        _ => return plain("badge.start", msg!("program.starting")),
    };
    if let (true, Some(mistake), Some(text)) =
        (screen.is_at_mistake(), &found.mistake, found.mistake_text(screen.base))
    {
        let text = msg!("check.sentence", what = at_line(mistake.line, text));
        return Sentence { ui, word: "badge.wrong", style: ui.theme.rejected, text };
    }
    let (trace, step) = (&found.tracing.trace, screen.run.steps() as usize);
    let record = trace.records[screen.moment];
    let is_at_step = screen
        .exploration()
        .is_some_and(|exploration| step > 0 && exploration.instants[step - 1] == screen.moment);
    if screen.is_finished() && !screen.is_by_lines() {
        let key =
            if found.tracing.extent == Extent::Whole { "program.ended" } else { "program.cut" };
        return plain("badge.finished", msg!(key, count = screen.run.counters().solutions));
    }
    if let Some(event) = screen.run.last().filter(|_| is_at_step) {
        return Sentence::of_event(
            ui,
            Some(event),
            true,
            of_step(shown, screen, event, record.line),
        );
    }
    let call = calls::name(trace, record.call);
    match (record.kind, screen.exploration(), trace.calling_line(record.call)) {
        (_, None, _) if screen.moment == 0 && screen.is_waiting() => {
            plain("badge.start", msg!("program.starting"))
        }
        (_, None, _) if screen.moment == 0 => {
            plain("badge.start", msg!("program.start-without-queens"))
        }
        (_, Some(exploration), _) if step == 0 && !screen.is_by_lines() => {
            plain("badge.start", msg!("program.start", name = &*exploration.holder.name))
        }
        (LineKind::Call, _, Some(line)) => {
            let text = msg!("program.calls", line = line, call = call);
            Sentence { ui, word: "badge.call", style: ui.theme.current, text }
        }
        (LineKind::Return, _, Some(line)) => {
            let text = msg!("program.returns", call = call, line = line);
            Sentence { ui, word: "badge.return", style: ui.theme.removed, text }
        }
        (LineKind::Return, _, None) => plain("badge.finished", msg!("program.last-line")),
        _ => plain("badge.line", msg!("program.runs", line = record.line, call = call)),
    }
}

fn of_step(shown: &Shown, screen: &ProgramScreen, event: Event, line: usize) -> Message {
    let (names, queens) = (Names::of(shown.search, shown.ui.prefs.base), screen.run.queens());
    let Some(square) = event.square() else {
        return msg!(
            "step.solution",
            number = screen.run.counters().solutions,
            board = names.pos(screen.run.pos())
        );
    };
    match event {
        Event::Reject(..) => {
            msg!(
                "program.refuses",
                line = line,
                why = sentence::attackers(shown.search, queens, square, names)
            )
        }
        Event::Place(_) => msg!("program.keeps", square = names.square(square)),
        _ => msg!("program.takes-back", square = names.square(square)),
    }
}
