//! What a trace shows of a fault, as far as it can be trusted.

use super::hints::Help;
use super::mistake::{Mistake, MistakeKind};
use super::{board, divergence, infinite};
use crate::analysis::check::Expect;
use crate::analysis::findings::Findings;
use crate::analysis::program::{Ending, Judged, Verdict};
use crate::analysis::trace::{Extent, UsedCell};
use nqueens_engine::describe::LineKind;
use nqueens_text::{Message, msg};

#[derive(Default)]
pub struct Explanation {
    /// Where the run parts from a sound search, or comes to grief.
    pub mistake: Option<Mistake>,
    /// Where it parts from the run of the fixed program.
    pub parting: Option<Mistake>,
    /// Why the board shows no mistake.
    pub doubt: Option<Message>,
}

impl Explanation {
    pub fn new(findings: &Findings, judged: &Judged, help: &Help) -> Explanation {
        if !help.boards.failures(judged).iter().any(|failure| failure.n == judged.n) {
            return Explanation::default();
        }
        let fixed = help.fix().and_then(|fix| fix.run.as_ref()).filter(|run| run.n == judged.n);
        let parting = help.fix().and_then(|fix| divergence::find(findings, fix));
        let on_board = on_board(findings, judged, fixed, parting.as_ref());
        let doubt = on_board.as_ref().err().cloned();
        let has_ended = judged.ending == Ending::ByItself;
        let endless = infinite::endless_calls(findings)
            .filter(|_| !has_ended || judged.verdict == Verdict::Crashed);
        let endless = endless.or_else(|| infinite::endless_loop(findings).filter(|_| !has_ended));
        let others = [on_board.ok(), overrun(findings, fixed), error(findings)];
        let first = others.into_iter().flatten().min_by_key(|mistake| mistake.instant);
        Explanation { mistake: endless.or(first), parting, doubt }
    }

    /// What it seems to show before any edit has been tried. That is good only for ranking the edits.
    pub fn suspicion(findings: &Findings, judged: &Judged) -> Option<Mistake> {
        let endless =
            || infinite::endless_loop(findings).filter(|_| judged.ending != Ending::ByItself);
        let others = || [board::first_mistake(findings, may_stop(judged)), error(findings)];
        let first = || others().into_iter().flatten().min_by_key(|mistake| mistake.instant);
        infinite::endless_calls(findings).or_else(endless).or_else(first)
    }

    /// Where `x` goes.
    pub fn first(&self) -> Option<&Mistake> {
        self.mistake.as_ref().or(self.parting.as_ref())
    }
}

/// An error says why there is none to show.
fn on_board(
    findings: &Findings,
    judged: &Judged,
    fixed: Option<&Findings>,
    parting: Option<&Mistake>,
) -> Result<Mistake, Message> {
    let exploration = findings.exploration.as_ref().ok_or(msg!("mistake.no-queens"))?;
    let is_certain = match fixed {
        // Read in the same way, the fixed program's queens make a sound search.
        Some(fixed) => {
            let own = fixed.exploration.as_ref().filter(|_| board::is_sound(fixed));
            own.is_some_and(|own| {
                let same = own.recording.events.iter().zip(&exploration.recording.events);
                own.search.order == exploration.search.order
                    && (own.holder == exploration.holder
                        || same.take_while(|(a, b)| a == b).count() > 2)
            })
        }
        None => board::is_certain(exploration) && judged.verdict != Verdict::Unreadable,
    };
    if !is_certain {
        return Err(msg!("mistake.uncertain"));
    }
    match board::first_mistake(findings, may_stop(judged)) {
        // Until it parts from the fixed program, a run has done nothing wrong.
        Some(mistake)
            if fixed.is_some() && parting.is_none_or(|it| mistake.instant + 1 < it.instant) =>
        {
            Err(msg!("mistake.uncertain"))
        }
        // An exception leaves every level at once.
        Some(mistake) if error(findings).is_none_or(|error| mistake.instant < error.instant) => {
            Ok(mistake)
        }
        _ if findings.tracing.extent != Extent::Whole => {
            Err(msg!("mistake.none-so-far", lines = findings.tracing.trace.records.len() as u64))
        }
        _ => Err(msg!("mistake.none")),
    }
}

fn may_stop(judged: &Judged) -> bool {
    judged.checked.as_ref().map(|checked| &checked.grade).is_none_or(|grade| {
        grade.expect == Expect::Any
            || (grade.read <= 1 && grade.valid == 0 && grade.count.is_none())
    })
}

/// Only in C and C++ does that go unnoticed and do harm. A right program may read past the edge too.
fn overrun(findings: &Findings, fixed: Option<&Findings>) -> Option<Mistake> {
    let (cell, length) = UsedCell::first_overrun(&findings.tracing.trace, findings.n)
        .filter(|_| findings.tracing.is_unchecked)?;
    let does_too =
        |fixed: &Findings| UsedCell::first_overrun(&fixed.tracing.trace, fixed.n).is_some();
    if fixed.map_or(!cell.site.is_write, does_too) {
        return None;
    }
    let key = if cell.site.is_write { "mistake.writes-outside" } else { "mistake.reads-outside" };
    let text = msg!(key, cell = cell.text(), length = length);
    Some(Mistake::at(findings, cell.instant(), MistakeKind::Told(text)))
}

fn error(findings: &Findings) -> Option<Mistake> {
    let trace = &findings.tracing.trace;
    let (line, text) = trace.error.clone()?;
    let instant =
        trace.records.iter().rposition(|it| it.line == line && it.kind == LineKind::Line)?;
    Some(Mistake { instant, line, kind: MistakeKind::Told(msg!("mistake.error", text = text)) })
}
