//! This module builds the messages about a traced program: the verdict, and the caption for the
//! current step or line.

use super::state::{SaveStatus, WatchedProgram};
use crate::app::watchable::call_tree::caption_for_step;
use crate::app::watchable::{Caption, CaptionBadge, Headline, HeadlineTone, WatchedPosition};
use nqueens_checker::analysis::help::Fix;
use nqueens_checker::analysis::program::{JudgedRun, Verdict};
use nqueens_checker::analysis::trace::TraceExtent;
use nqueens_engine::Event;
use nqueens_engine::describe::LineKind;
use nqueens_text::listing::Listing;
use nqueens_text::names::BoardNotation;
use nqueens_text::{Message, msg, sentence};

pub fn headline(program: &WatchedProgram, at: WatchedPosition) -> Option<Headline> {
    let has_own_status = matches!(program.last_save, SaveStatus::Shown) && !program.has_board();
    if !has_own_status {
        return Some(verdict_headline(program, at));
    }
    let error = program.available_findings().and_then(|found| found.tracing.trace.error.as_ref());
    let warning = program.warning.clone();
    let Some((line, error)) = error else {
        return Some(Headline::new(HeadlineTone::Neutral, msg!("recursion.note"), warning?));
    };
    let text = msg!("recursion.error", line = *line, error = error.as_str());
    Some(Headline {
        hint: warning,
        ..Headline::new(HeadlineTone::Bad, msg!("recursion.error-word"), text)
    })
}

fn verdict_headline(program: &WatchedProgram, at: WatchedPosition) -> Headline {
    let running = |key| Headline::new(HeadlineTone::Neutral, msg!("program.running"), msg!(key));
    let judged = match (&program.last_save, &program.verdict) {
        (SaveStatus::Building, _) => return running("program.building"),
        (SaveStatus::BuildFailed(cause), _) => {
            let text = msg!("program.last-run-kept", cause = cause.clone());
            return Headline::new(HeadlineTone::Bad, Verdict::CompileError.name(), text);
        }
        (_, None) => return running("program.judging"),
        (_, Some(Err(why))) => {
            return Headline::new(HeadlineTone::Bad, msg!("pane.no-verdict"), why.clone());
        }
        (_, Some(Ok(judged))) => judged,
    };
    let tone = match judged.verdict {
        Verdict::Right => HeadlineTone::Good,
        Verdict::Unreadable => HeadlineTone::Neutral,
        _ => HeadlineTone::Bad,
    };
    let remark = match (program.hard_coded_n, judged.passed_with_one_solution()) {
        (Some(n), true) => Some(msg!("program.own-n-one", n = n)),
        (Some(n), false) => Some(msg!("program.own-n", n = n)),
        (None, true) => Some(msg!("program.one-accepted")),
        (None, false) => None,
    };
    Headline {
        remark,
        hint: next_hint(program, judged, at),
        ..Headline::new(tone, judged.verdict.name(), judged.summary())
    }
}

/// Returns the next hint. The line to change is revealed only when the student is at the step that
/// shows the bug.
fn next_hint(program: &WatchedProgram, judged: &JudgedRun, at: WatchedPosition) -> Option<Message> {
    let Some(help) = &program.help else {
        if program.mistake_position().is_some_and(|position| position != at.position()) {
            return Some(msg!("fix.x"));
        }
        return program
            .fix_progress
            .map(|fix_progress| msg!("fix.trying-esc", done = fix_progress.done as u64));
    };
    let to_change = || help.fix().map(line_to_change_hint).or(help.no_fix_reason());
    match (help.clearest_failure(judged), program.mistake_position()) {
        (_, Some(position)) if position == at.position() => to_change(),
        (Some(other), Some(_)) => Some(msg!("fix.smaller-then-x", n = other.n)),
        (None, Some(_)) => Some(msg!("fix.x")),
        (Some(other), None) if judged.verdict == Verdict::Right => {
            Some(fails_at_other_n_message(program, other))
        }
        (_, None) if program.is_done => to_change(),
        _ => program
            .fix_progress
            .map(|_| msg!("program.traced-so-far", lines = program.trace_records().len() as u64)),
    }
}

fn line_to_change_hint(fix: &Fix) -> Message {
    msg!("fix.then-f", change = fix.changes[0].cause_with_line())
}

fn fails_at_other_n_message(program: &WatchedProgram, other: &JudgedRun) -> Message {
    msg!(
        "fix.fails-elsewhere",
        n = other.n,
        what = other.summary(),
        command = program.source.visualizer_command(other.n)
    )
}

/// Explains why the `x` key has no mistake to jump to.
pub fn no_mistake_message(program: &WatchedProgram) -> Message {
    let (Some(judged), Some(help)) = (program.judged_run(), &program.help) else {
        return msg!("program.not-found");
    };
    let reason =
        program.explanation.as_ref().and_then(|explanation| explanation.no_mistake_reason.clone());
    if judged.verdict != Verdict::Right {
        return reason.unwrap_or(msg!("program.not-found"));
    }
    match help.clearest_failure(judged) {
        Some(other) => fails_at_other_n_message(program, other),
        None => msg!("program.no-mistake"),
    }
}

pub fn caption(
    program: &WatchedProgram,
    at: WatchedPosition,
    listing: &Listing,
    base: usize,
) -> Caption {
    let (found, record) =
        match (&program.findings, program.trace_records().get(program.trace_instant_at(at))) {
            (Some(Ok(found)), Some(record)) => (found, record),
            (Some(Err(why)), _) => {
                return CaptionBadge::Start
                    .into_caption(msg!("check.sentence", what = why.clone()));
            }
            _ => {
                let key =
                    if program.is_done { "program.nothing-traced" } else { "program.starting" };
                return CaptionBadge::Start.into_caption(msg!(key));
            }
        };
    if program.mistake_position() == Some(at.position())
        && let Some(mistake) = program.mistake()
    {
        return CaptionBadge::Wrong.into_caption(mistake.text_with_line(found, Some(base)));
    }
    if let Some(view) = at.call_tree() {
        if let Some(caption) = caption_for_step(view) {
            return caption;
        }
    } else if at.line == 0 {
        let is_whole = found.tracing.extent == TraceExtent::Complete;
        match (at.run.last_event(), &found.exploration) {
            (Some(_), _) if at.is_finished() && !at.by_lines => {
                let key = if is_whole { "program.ended" } else { "program.cut" };
                return CaptionBadge::Finished
                    .into_caption(msg!(key, count = at.run.counters().solutions));
            }
            (Some(event), _) => {
                return CaptionBadge::for_event(Some(event), true).into_caption(describe_step(
                    at,
                    event,
                    record.line,
                    base,
                ));
            }
            (None, Some(exploration)) => {
                return CaptionBadge::Start
                    .into_caption(msg!("program.start", name = &*exploration.queen_variable.name));
            }
            (None, None) if program.is_done => {
                return CaptionBadge::Start.into_caption(msg!("program.start-without-queens"));
            }
            (None, None) => return CaptionBadge::Start.into_caption(msg!("program.starting")),
        }
    }
    let snapshot = at.snapshot();
    let call = snapshot.returned.as_ref().or(snapshot.state.calls.last());
    let call = call.map(|call| listing.format_call(call)).unwrap_or_default();
    match (record.kind, found.tracing.trace.calling_line(record.call)) {
        (LineKind::Call, Some(line)) => {
            CaptionBadge::Call.into_caption(msg!("program.calls", line = line, call = call))
        }
        (LineKind::Return, Some(line)) => {
            CaptionBadge::Return.into_caption(msg!("program.returns", call = call, line = line))
        }
        (LineKind::Return, None)
            if program.trace_instant_at(at) + 1 < program.trace_records().len() =>
        {
            CaptionBadge::Return.into_caption(msg!("program.call-ends", call = call))
        }
        (LineKind::Return, None) => CaptionBadge::Finished.into_caption(msg!("program.last-line")),
        _ => CaptionBadge::Line.into_caption(msg!("program.runs", line = record.line, call = call)),
    }
}

fn describe_step(at: WatchedPosition, event: Event, line: usize, base: usize) -> Message {
    let run = at.run;
    let names = BoardNotation::new(run.search(), base);
    match event {
        Event::Reject(square, _) => {
            let why = sentence::describe_attackers(run.search(), run.queens(), square, names);
            msg!("program.rejects", line = line, why = why)
        }
        Event::Place(square) => msg!("program.keeps", square = names.describe_square(square)),
        Event::Unplace(square) => {
            msg!("program.takes-back", square = names.describe_square(square))
        }
        _ => msg!(
            "step.solution",
            number = run.counters().solutions,
            board = names.format_positions(run.choices_by_level())
        ),
    }
}
