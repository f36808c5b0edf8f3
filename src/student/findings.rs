//! All that is known of a traced program so far, and its first mistake in words.

use super::check::Expect;
use super::program::{Judged, Verdict};
use super::queens::mistake::{self, Evidence, Mistake, MistakeKind};
use super::queens::{Exploration, Hints};
use super::trace::{Extent, TracedArray, Tracing};
use crate::engine::describe::LineKind;
use crate::text::names::Names;
use crate::text::{Message, msg};

pub struct Findings {
    pub tracing: Tracing,
    pub exploration: Option<Exploration>,
    /// The one that holds the queens comes first.
    pub arrays: Vec<TracedArray>,
    /// Only a program that is not right has one.
    pub mistake: Option<Mistake>,
}

impl Findings {
    pub fn new(tracing: Tracing, hints: &Hints, judged: &Judged) -> Findings {
        let (trace, n) = (&tracing.trace, judged.n);
        let exploration = Exploration::find(trace, n, hints);
        let in_search = |judged| mistake::first(exploration.as_ref()?, trace, evidence(judged));
        let error = || {
            let (line, text) = trace.error.clone()?;
            let instant = trace
                .records
                .iter()
                .rposition(|record| record.line == line && record.kind == LineKind::Line)?;
            Some(Mistake { instant, line, kind: MistakeKind::Error(text) })
        };
        let mistake = match judged.verdict {
            Verdict::Wrong => in_search(judged),
            Verdict::Crashed if tracing.extent == Extent::Cut => in_search(judged),
            // A wrong test may come to light only later, as when one key is removed twice. A search
            // that tests only full boards keeps attacked queens by design.
            Verdict::Crashed => {
                let prunes = exploration.as_ref().is_some_and(Exploration::refuses_on_diagonals);
                let is_wrong_test = |mistake: &Mistake| {
                    matches!(mistake.kind, MistakeKind::Attacked(_) | MistakeKind::Refused(..))
                };
                in_search(judged).filter(|mistake| prunes && is_wrong_test(mistake)).or_else(error)
            }
            // A program that is only slow makes no mistake, but one that goes round in circles does.
            Verdict::Timeout | Verdict::Unreadable => {
                in_search(judged).filter(|mistake| matches!(mistake.kind, MistakeKind::Repeated(_)))
            }
            Verdict::Right | Verdict::Unbuilt => None,
        };
        let mut arrays = TracedArray::all(trace, exploration.as_ref().map(Exploration::calls), n);
        let holder = exploration.as_ref().map(|exploration| &exploration.holder.name);
        arrays.sort_by_key(|array| Some(&array.name) != holder);
        Findings { tracing, exploration, arrays, mistake }
    }

    /// What is wrong at the mistake's line. Squares count from the program's own base, unless
    /// another is given.
    pub fn mistake_text(&self, base: Option<usize>) -> Option<Message> {
        let kind = &self.mistake.as_ref()?.kind;
        if let MistakeKind::Error(text) = kind {
            return Some(msg!("mistake.error", text = text.clone()));
        }
        let names = self.names(base)?;
        let level = |square| names.level(names.order.locate(square).0);
        Some(match *kind {
            MistakeKind::Attacked(clash) => {
                msg!(
                    "mistake.attacked",
                    square = names.at(clash.second),
                    clash = names.clash(clash)
                )
            }
            MistakeKind::Refused(square, None) => {
                msg!("mistake.refused", square = names.at(square))
            }
            MistakeKind::Refused(square, Some(ref stale)) => msg!(
                "mistake.stale",
                square = names.at(square),
                cell = stale.cell.clone(),
                line = stale.line,
                step = stale.step as u64,
                queen = names.at(stale.queen)
            ),
            MistakeKind::Untried(square) => {
                msg!("mistake.untried", square = names.at(square), level = level(square))
            }
            MistakeKind::NotDeeper { queen, safe } => msg!(
                "mistake.not-deeper",
                queen = names.at(queen),
                level = level(safe),
                square = names.at(safe)
            ),
            MistakeKind::Repeated(square) => msg!("mistake.repeated", square = names.at(square)),
            MistakeKind::OffBoard => msg!("mistake.off-board"),
            MistakeKind::MaskAllows(clash) => {
                msg!(
                    "mistake.mask-allows",
                    square = names.at(clash.second),
                    clash = names.clash(clash)
                )
            }
            MistakeKind::MaskOmits(square) => {
                msg!("mistake.mask-omits", square = names.at(square))
            }
            MistakeKind::FullBoardTest => msg!("mistake.full-board-test"),
            MistakeKind::Error(_) => return None,
        })
    }

    pub fn names(&self, base: Option<usize>) -> Option<Names> {
        let exploration = self.exploration.as_ref()?;
        Some(Names::of(&exploration.search, base.unwrap_or(exploration.holder.base as usize)))
    }

    /// Why a wrong program has no mistake to show.
    pub fn without_mistake(&self, judged: &Judged) -> Message {
        let Some(exploration) = &self.exploration else { return msg!("mistake.no-queens") };
        if self.tracing.extent != Extent::Whole {
            return msg!("mistake.none-so-far", lines = self.tracing.trace.records.len() as u64);
        }
        if exploration.is_last_level_unseen {
            return msg!("mistake.last-level");
        }
        let count = exploration.solutions();
        if mistake::is_mirrored(exploration, &self.tracing.trace, evidence(judged)) {
            return msg!("mistake.mirrored", count = count);
        }
        match judged.checked.as_ref().and_then(|checked| checked.grade.total) {
            Some(total) if count != total && !exploration.stops_at_first() => {
                msg!("mistake.unexplained", count = count, total = total)
            }
            _ => msg!("mistake.printing", count = count),
        }
    }
}

fn evidence(judged: &Judged) -> Evidence {
    let Some(grade) = judged.checked.as_ref().map(|checked| &checked.grade) else {
        return Evidence { claimed: None, may_stop: true };
    };
    let gives_one_bad_board = grade.read <= 1 && grade.valid == 0 && grade.count.is_none();
    Evidence {
        claimed: Some(grade.count.unwrap_or(grade.read)),
        may_stop: grade.expect == Expect::Any || gives_one_bad_board,
    }
}
