//! One sentence for each step: what happened, and why.

use super::names::{self, Names};
use super::{Message, Value, msg};
use crate::engine::algorithms::{Flags, Machine};
use crate::engine::{Event, Goal, Reasons, Run, Square};

pub fn describe(run: &Run, base: usize) -> Message {
    let names = Names { order: run.search().order, base };
    let Machine::Flags(flags) = run.machine();
    match run.last() {
        None => msg!("step.start", level = names.level(0)),
        Some(Event::Place(square)) => {
            msg!(
                "step.place-flags",
                square = names.square(square),
                flags = cells(flags, names, square)
            )
        }
        Some(Event::Reject(square, reasons)) => reject_by_flags(run, flags, names, square, reasons),
        Some(Event::Solution | Event::Discard) => {
            msg!("step.solution", number = run.counters().solutions, board = names.pos(run.pos()))
        }
        Some(Event::Unplace(square)) => {
            let (why, flags) = (why_back(run, names, square), cells(flags, names, square));
            msg!("step.unplace-flags", why = why, square = names.square(square), flags = flags)
        }
    }
}

/// What a finished run comes to.
pub fn conclude(run: &Run) -> Message {
    let n = run.search().n;
    match run.counters().solutions {
        0 => msg!("end.none", n = n),
        count => msg!("end.some", n = n, count = count),
    }
}

fn cells(flags: &Flags, names: Names, square: Square) -> Value {
    Value::list(names.order.tested_lines().map(|line| names::cell(line, flags.index(line, square))))
}

fn reject_by_flags(
    run: &Run,
    flags: &Flags,
    names: Names,
    square: Square,
    reasons: Reasons,
) -> Message {
    let hits: Vec<_> = reasons.lines().map(|line| (line, flags.index(line, square))).collect();
    let owners = hits.iter().filter_map(|&(line, index)| flags.owner(line, index, run.queens()));
    msg!(
        "step.reject-flags",
        square = names.square(square),
        flags = Value::list(hits.iter().map(|&(line, index)| names::cell(line, index))),
        levels = names.levels(owners.map(|queen| names.order.locate(queen).0)),
    )
}

fn why_back(run: &Run, names: Names, square: Square) -> Message {
    let (level, _) = names.order.locate(square);
    if level + 1 == run.search().n {
        msg!("step.back-from-end")
    } else {
        msg!("step.back-from-level", level = names.level(level + 1))
    }
}

/// Why a goal cannot be reached, given the run at its end.
pub fn past_the_end(end: &Run, goal: Goal) -> Message {
    match goal {
        Goal::Solution(asked) => {
            msg!("error.past-last-solution", asked = asked, count = end.counters().solutions)
        }
        _ => msg!("error.past-last-step", last = end.steps()),
    }
}
