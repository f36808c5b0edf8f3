//! What is said of a traced program: its verdict, and the step or the line on screen.

use super::known::{LastSave, Program};
use crate::app::watchable::{Badge, Headline, Told, Tone, Viewpoint};
use nqueens_checker::analysis::help::Fix;
use nqueens_checker::analysis::program::{JudgedRun, Verdict};
use nqueens_checker::analysis::trace::Extent;
use nqueens_engine::Event;
use nqueens_engine::describe::LineKind;
use nqueens_text::listing::Listing;
use nqueens_text::names::BoardNames;
use nqueens_text::{Message, error_at_line, msg, sentence};

pub fn headline(program: &Program, at: Viewpoint) -> Headline {
    let running = |key| Headline::new(Tone::Neutral, msg!("program.running"), msg!(key));
    let judged = match (&program.last_save, &program.verdict) {
        (LastSave::Building, _) => return running("program.building"),
        (LastSave::Unbuilt(cause), _) => {
            let text = msg!("program.last-run-kept", cause = cause.clone());
            return Headline {
                is_whole: true,
                ..Headline::new(Tone::Bad, Verdict::CompileError.name(), text)
            };
        }
        (_, None) => return running("program.judging"),
        (_, Some(Err(why))) => {
            return Headline::new(Tone::Bad, msg!("pane.no-verdict"), why.clone());
        }
        (_, Some(Ok(judged))) => judged,
    };
    let tone = match judged.verdict {
        Verdict::Right => Tone::Good,
        Verdict::Unreadable => Tone::Neutral,
        _ => Tone::Bad,
    };
    let remark = match (program.built_in, judged.passed_with_one_solution()) {
        (Some(n), true) => Some(msg!("program.own-n-one", n = n)),
        (Some(n), false) => Some(msg!("program.own-n", n = n)),
        (None, true) => Some(msg!("program.one-accepted")),
        (None, false) => None,
    };
    Headline {
        remark,
        help: rung(program, judged, at),
        ..Headline::new(tone, judged.verdict.name(), judged.summary())
    }
}

/// The line to change is told once the student has been to the step that shows the fault.
fn rung(program: &Program, judged: &JudgedRun, at: Viewpoint) -> Option<Message> {
    let Some(help) = &program.help else {
        return program.tries.map(|tries| msg!("fix.trying-esc", done = tries.done as u64));
    };
    let to_change = || help.fix().map(line_to_change).or(help.no_fix_reason());
    match (help.clearest_failure(judged), program.mistake_spot()) {
        (_, Some(spot)) if spot == at.spot() => to_change(),
        (Some(other), Some(_)) => Some(msg!("fix.smaller-then-x", n = other.n)),
        (None, Some(_)) => Some(msg!("fix.x")),
        (Some(other), None) if judged.verdict == Verdict::Right => Some(elsewhere(program, other)),
        (_, None) if program.is_done => to_change(),
        _ => program
            .tries
            .map(|_| msg!("program.traced-so-far", lines = program.records().len() as u64)),
    }
}

fn line_to_change(fix: &Fix) -> Message {
    msg!("fix.then-f", change = fix.changes[0].text("fix.line"))
}

fn elsewhere(program: &Program, other: &JudgedRun) -> Message {
    msg!(
        "fix.fails-elsewhere",
        n = other.n,
        what = other.summary(),
        command = program.source.command(other.n)
    )
}

/// Why `x` has nowhere to go.
pub fn without_mistake(program: &Program) -> Message {
    let (Some(judged), Some(help)) = (program.judged(), &program.help) else {
        return msg!("program.not-found");
    };
    let doubt = program.explanation.as_ref().and_then(|it| it.no_mistake_reason.clone());
    match help.clearest_failure(judged) {
        Some(other) if judged.verdict == Verdict::Right => elsewhere(program, other),
        _ if judged.verdict == Verdict::Right => msg!("program.no-mistake"),
        _ => doubt.map_or(msg!("program.not-found"), |why| msg!("check.sentence", what = why)),
    }
}

pub fn tell(program: &Program, at: Viewpoint, listing: &Listing, base: usize) -> Told {
    let (found, record) = match (&program.findings, program.records().get(program.instant(at))) {
        (Some(Ok(found)), Some(record)) => (found, record),
        (Some(Err(why)), _) => {
            return Badge::Start.says(msg!("check.sentence", what = why.clone()));
        }
        _ => return Badge::Start.says(msg!("program.starting")),
    };
    if program.mistake_spot() == Some(at.spot())
        && let Some(mistake) = program.mistake()
    {
        let text = mistake.text(found, Some(base));
        return Badge::Wrong.says(msg!("check.sentence", what = error_at_line(mistake.line, text)));
    }
    if at.line == 0 {
        let is_whole = found.tracing.extent == Extent::Complete;
        match (at.run.last_event(), &found.exploration) {
            (Some(_), _) if at.is_finished() && !at.by_lines => {
                let key = if is_whole { "program.ended" } else { "program.cut" };
                return Badge::Finished.says(msg!(key, count = at.run.counters().solutions));
            }
            (Some(event), _) => {
                return Badge::of_event(Some(event), true).says(step(at, event, record.line, base));
            }
            (None, Some(exploration)) => {
                return Badge::Start
                    .says(msg!("program.start", name = &*exploration.queen_variable.name));
            }
            (None, None) if program.is_done => {
                return Badge::Start.says(msg!("program.start-without-queens"));
            }
            (None, None) => return Badge::Start.says(msg!("program.starting")),
        }
    }
    let moment = at.moment();
    let call = moment.returned.as_ref().or(moment.state.calls.last());
    let call = call.map(|call| listing.format_call(call)).unwrap_or_default();
    match (record.kind, found.tracing.trace.calling_line(record.call)) {
        (LineKind::Call, Some(line)) => {
            Badge::Call.says(msg!("program.calls", line = line, call = call))
        }
        (LineKind::Return, Some(line)) => {
            Badge::Return.says(msg!("program.returns", call = call, line = line))
        }
        (LineKind::Return, None) if program.instant(at) + 1 < program.records().len() => {
            Badge::Return.says(msg!("program.call-ends", call = call))
        }
        (LineKind::Return, None) => Badge::Finished.says(msg!("program.last-line")),
        _ => Badge::Line.says(msg!("program.runs", line = record.line, call = call)),
    }
}

fn step(at: Viewpoint, event: Event, line: usize, base: usize) -> Message {
    let (run, names) = (at.run, BoardNames::new(at.run.search(), base));
    match event {
        Event::Reject(square, _) => {
            let why = sentence::describe_attackers(run.search(), run.queens(), square, names);
            msg!("program.refuses", line = line, why = why)
        }
        Event::Place(square) => msg!("program.keeps", square = names.describe_square(square)),
        Event::Unplace(square) => {
            msg!("program.takes-back", square = names.describe_square(square))
        }
        _ => msg!(
            "step.solution",
            number = run.counters().solutions,
            board = names.format_positions(run.pos())
        ),
    }
}
