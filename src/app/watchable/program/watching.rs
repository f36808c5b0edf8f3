//! A traced program as a thing to watch.

use super::known::Program;
use super::wording;
use crate::app::Prefs;
use crate::app::watchable::viewpoint::steps_of;
use crate::app::watchable::{
    DataStyle, Flaw, Headline, Lookup, Origin, Told, Viewpoint, Watchable,
};
use nqueens_checker::analysis::describe::{FrameInstants, describe};
use nqueens_checker::analysis::findings::Findings;
use nqueens_checker::analysis::help::MistakeKind;
use nqueens_checker::analysis::program::{ANSWER_MARKER, Language, Verdict};
use nqueens_checker::analysis::trace::{Extent, Trace, TracedArray};
use nqueens_engine::describe::{ElementId, ElementValue, LineId, LineKind, Name, Snapshot};
use nqueens_engine::{Algorithm, Event, Run, RunPosition, Search, StopCondition};
use nqueens_text::listing::{CodeLanguage, Listing, StudentFileInfo};
use nqueens_text::{Message, decode_text, msg, names};

/// More output than any window holds.
const TAIL_BYTES: usize = 16 << 10;

impl Watchable for Program {
    fn origin(&self) -> Origin {
        Origin::Traced
    }

    fn data_style(&self) -> DataStyle {
        DataStyle { has_own_variables: true, has_known_test: false }
    }

    fn start(&self) -> Run {
        match self.exploration() {
            Some(exploration) => Run::recorded(&exploration.search, exploration.recording.clone()),
            None => Run::recorded(&Search::new(self.n(), Algorithm::default()), Default::default()),
        }
    }

    fn spare_lines(&self, run: &Run) -> usize {
        let next = self.instant_of_step(run.steps() + 1).unwrap_or(self.records().len());
        next.saturating_sub(self.instant_of_step(run.steps()).unwrap_or(0) + 1)
    }

    fn moment(&self, at: Viewpoint) -> Snapshot {
        let mut moment = at.run.snapshot();
        if at.line > 0 {
            moment = Snapshot { exhausted_level: None, ..moment.without_highlights() };
        }
        // The arrays that the queens imply give way to the program's own.
        (moment.state.arrays, moment.accesses) = (Vec::new(), Vec::new());
        moment.causes.iter_mut().for_each(|cause| cause.cell = None);
        if let Some(found) = self.found() {
            describe(found, instants(self, found, at), &mut moment);
        }
        moment
    }

    fn listing(&self, at: Viewpoint, _: &Prefs) -> Listing {
        let language = self.source.language;
        let lines = self.records().len() as u64;
        let aside = match self.extent() {
            Extent::InProgress if lines > 0 => msg!("program.traced-so-far", lines = lines),
            Extent::Truncated => msg!("program.traced-cut", lines = lines),
            _ => msg!("word.plain", text = language.map_or("", Language::title)),
        };
        let blamed = self.mistake().map(|mistake| mistake.line);
        let running = self.records().get(self.instant(at)).map(|record| record.line);
        let comment = language.map(Language::comment_marker);
        Listing::from_student_file(
            |first| self.source.text.lines().skip(first),
            self.flaw(at).and(blamed).or(running).unwrap_or(0),
            if language == Some(Language::Python) {
                CodeLanguage::Python
            } else {
                CodeLanguage::Java
            },
            StudentFileInfo {
                title: msg!("pane.source"),
                subtitle: aside,
                comment_marker: comment,
                first_fault_line: blamed,
            },
        )
    }

    fn tell(&self, at: Viewpoint, listing: &Listing, base: usize, _: bool) -> Told {
        wording::tell(self, at, listing, base)
    }

    fn find_mistake(&self, _: usize) -> Lookup {
        if let Some(spot) = self.mistake_spot() {
            return Lookup::Found(spot, None);
        }
        match self.is_done {
            true => Lookup::Missing(wording::without_mistake(self)),
            false
                if self.judged().is_some_and(|it| it.verdict == Verdict::Right)
                    && self.help.is_some() =>
            {
                Lookup::Missing(wording::without_mistake(self))
            }
            false => Lookup::NotYet,
        }
    }

    fn titles(&self) -> Vec<Message> {
        let file = self.source.path.file_name().unwrap_or_default();
        vec![msg!("word.plain", text = file.display().to_string())]
    }

    fn command_prefix(&self) -> String {
        self.source.command(self.n())
    }

    fn spots(&self, at: Viewpoint, until: StopCondition) -> Option<Vec<RunPosition>> {
        let Some(found) = self.found() else { return Some(Vec::new()) };
        let (trace, all) = (&found.tracing.trace, 0..self.records().len());
        let call = trace.records.get(self.instant(at)).map(|record| &trace.calls[record.call]);
        let instants: Vec<usize> = match until {
            StopCondition::Level(_) | StopCondition::Queen(_) => {
                let exploration = self.exploration()?;
                return Some(steps_of(&exploration.recording, exploration.search.order, until));
            }
            StopCondition::Call(_) => call.map(|call| call.start).into_iter().collect(),
            StopCondition::Return(_) => call.and_then(|call| call.end).into_iter().collect(),
            StopCondition::Line(line) => {
                let runs = |&instant: &usize| {
                    let record = trace.records[instant];
                    LineId::Number(record.line) == line && record.kind != LineKind::Return
                };
                all.filter(runs).collect()
            }
            StopCondition::Change(cell) => {
                let (trace, array) = array(self, cell)?;
                let held: Vec<_> =
                    all.map(|instant| array.element_at(trace, instant, cell.index)).collect();
                let changes = (1..held.len()).filter(|&instant| held[instant] != held[instant - 1]);
                // A line shows what the line before it wrote, and a step what its own lines wrote.
                changes.map(|instant| instant - usize::from(!at.by_lines)).collect()
            }
        };
        Some(instants.into_iter().map(|instant| self.spot_of(instant)).collect())
    }

    fn last_write(&self, at: Viewpoint, cell: ElementId) -> Option<(Message, Option<RunPosition>)> {
        let ((trace, array), now) = (array(self, cell)?, instants(self, self.found()?, at).values);
        let name = names::element_name(&at.moment(), cell, self.n());
        let value = match array.element_at(trace, now, cell.index) {
            ElementValue::Int(number) => number.to_string(),
            ElementValue::Flag(flag) => flag.to_string(),
            ElementValue::Letter(letter) => format!("'{letter}'"),
            _ => return Some((msg!("why.empty", cell = name), None)),
        };
        let Some(instant) = array.last_write(trace, now, cell.index) else {
            return Some((msg!("why.unchanged", cell = name, value = value), None));
        };
        let (spot, line) = (self.spot_of(instant), trace.records[instant].line);
        let step = if self.has_steps() { spot.containing_step() } else { spot.line as u64 };
        Some((
            msg!("why.written", cell = name, value = value, line = line, step = step),
            Some(spot),
        ))
    }

    fn flaw(&self, at: Viewpoint) -> Option<Flaw> {
        let mistake = self.mistake()?;
        (self.mistake_spot() == Some(at.spot())).then_some(match mistake.kind {
            MistakeKind::Attacked(clash) => Flaw::Clash(clash),
            MistakeKind::Skipped(square) => Flaw::Missed(square),
            MistakeKind::Rejected(square, Some(ref stale)) if stale.queen != square => {
                Flaw::Leftover(stale.queen)
            }
            _ => Flaw::Elsewhere,
        })
    }

    fn headline(&self, at: Viewpoint) -> Option<Headline> {
        Some(wording::headline(self, at))
    }

    fn arrays_note(&self) -> Option<Message> {
        Some(msg!("program.queens-in", name = &*self.exploration()?.queen_variable.name))
    }

    fn output(&self, at: Viewpoint) -> String {
        let Some(output) = self.found().map(|found| &found.tracing.output) else {
            return String::new();
        };
        // What is printed at the very end comes after the last line that was seen.
        let record = self.records().get(self.instant(at)).filter(|_| !at.is_finished());
        let end = record.map_or(output.len(), |record| record.printed.min(output.len()));
        decode_text(&output[end.saturating_sub(TAIL_BYTES)..end])
            .replace(char::from(ANSWER_MARKER), "")
    }

    fn extent(&self) -> Extent {
        let traced = self.found().map_or(Extent::Complete, |found| found.tracing.extent);
        if self.is_done { traced } else { Extent::InProgress }
    }

    fn has_steps(&self) -> bool {
        self.exploration().is_some()
    }
}

/// By steps, what has changed since the last step stands out, and else what the last line changed.
fn instants(program: &Program, found: &Findings, at: Viewpoint) -> FrameInstants {
    let (line, step, trace) = (program.instant(at), at.run.steps() as usize, &found.tracing.trace);
    let Some(exploration) = found.exploration.as_ref().filter(|_| !at.by_lines && at.line == 0)
    else {
        return FrameInstants { line, values: line, before: line.saturating_sub(1) };
    };
    // The step of a queen who comes off is at the line that undoes her, which has yet to run.
    let seen = |step: usize| match step.checked_sub(1) {
        Some(index) => {
            let is_unplace = matches!(exploration.recording.events[index], Event::Unplace(_));
            (exploration.instants[index] + usize::from(is_unplace)).min(trace.records.len() - 1)
        }
        None => trace.calls[exploration.first_and_last_call()[0]].start,
    };
    let (values, before) = (seen(step), seen(step.saturating_sub(1)));
    FrameInstants {
        line: if step == 0 { values } else { line },
        values,
        before: before.min(values),
    }
}

fn array(program: &Program, cell: ElementId) -> Option<(&Trace, &TracedArray)> {
    let found = program.found()?;
    let array = found.arrays.iter().find(|array| cell.array == Name::from(&*array.name))?;
    Some((&found.tracing.trace, array))
}
