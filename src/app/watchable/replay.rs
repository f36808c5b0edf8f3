//! A student's program, known by the lines that it printed. Those are its source.

use super::search::tell_step;
use super::viewpoint::steps_of;
use super::{Badge, DataStyle, Flaw, Headline, Lookup, Origin, Told, Tone, Viewpoint, Watchable};
use crate::app::Prefs;
use nqueens_checker::analysis::audit::MistakeKind;
use nqueens_checker::analysis::replay::Replay;
use nqueens_engine::describe::{ExecutedLine, LineId, LineKind, Snapshot};
use nqueens_engine::{Event, Run, RunPosition, StopCondition};
use nqueens_text::command;
use nqueens_text::listing::{Listing, StudentFileInfo};
use nqueens_text::{Message, msg};

/// The start of one line in so many is remembered.
const INDEX_EVERY: usize = 256;

pub struct Printout {
    replay: Replay,
    text: String,
    starts: Vec<usize>,
    /// `None` if it came through a pipe.
    file: Option<String>,
}

impl Printout {
    /// `text` is what the replay was read from.
    pub fn new(replay: Replay, text: String, file: Option<String>) -> Printout {
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let starts = [0].into_iter().chain(after_breaks).step_by(INDEX_EVERY).collect();
        Printout { replay, text, starts, file }
    }

    /// The line of the step, or of the mistake that is there.
    fn line(&self, at: Viewpoint) -> Option<usize> {
        self.flaw(at).and(self.replay.mistake_line()).or(self.replay.line(at.run.steps()))
    }
}

impl Watchable for Printout {
    fn origin(&self) -> Origin {
        Origin::Printed
    }

    fn data_style(&self) -> DataStyle {
        DataStyle { has_own_variables: false, has_known_test: false }
    }

    fn start(&self) -> Run {
        self.replay.start()
    }

    fn spare_lines(&self, _: &Run) -> usize {
        0
    }

    fn moment(&self, at: Viewpoint) -> Snapshot {
        let passed = |number| {
            let id = LineId::Number(number);
            ExecutedLine {
                kind: LineKind::Line,
                id,
                function: id,
                depth: 0,
                outcome: None,
                stage: None,
            }
        };
        Snapshot { lines: self.line(at).map(passed).into_iter().collect(), ..at.run.snapshot() }
    }

    fn listing(&self, at: Viewpoint, prefs: &Prefs) -> Listing {
        let lines_from = |first: usize| {
            self.text[self.starts[first / INDEX_EVERY]..].lines().skip(first % INDEX_EVERY)
        };
        let (title, aside) =
            (msg!("pane.output"), msg!("word.plain", text = format!("N={}", self.replay.search.n)));
        let own = StudentFileInfo {
            title,
            subtitle: aside,
            comment_marker: None,
            first_fault_line: self.replay.mistake_line(),
        };
        Listing::from_student_file(lines_from, self.line(at).unwrap_or(0), prefs.code, own)
    }

    fn tell(&self, at: Viewpoint, listing: &Listing, base: usize, is_plain: bool) -> Told {
        match self.flaw(at).and(self.replay.describe_mistake()) {
            Some(finding) => Badge::Wrong.says(msg!("replay.first-mistake", finding = finding)),
            None => tell_step(at.run, &at.run.snapshot(), listing, base, is_plain),
        }
    }

    fn find_mistake(&self, _: usize) -> Lookup {
        let remark = self.replay.unjudged_reason.as_ref().or(self.replay.notes.first());
        match self.replay.mistake {
            Some(mistake) => Lookup::Found(RunPosition::at(mistake.step), None),
            None => Lookup::Missing(remark.cloned().unwrap_or(msg!("replay.no-mistake"))),
        }
    }

    fn titles(&self) -> Vec<Message> {
        vec![msg!("status.replay")]
    }

    fn command_prefix(&self) -> String {
        let n = self.replay.search.n;
        match &self.file {
            Some(file) => format!("nqueens replay {n} {}", command::file_name(file)),
            None => format!("nqueens replay {n}"),
        }
    }

    /// A cell of the implied arrays changes as a queen of its own comes or goes.
    fn spots(&self, at: Viewpoint, until: StopCondition) -> Option<Vec<RunPosition>> {
        let (search, recording) = (&self.replay.search, &self.replay.recording);
        let StopCondition::Change(cell) = until else {
            return Some(steps_of(recording, search.order, until));
        };
        let array = at.moment().array(cell.array).clone();
        let changes = |(_, event): &(u64, &Event)| {
            matches!(event, Event::Place(square) | Event::Unplace(square)
                if array.element_of(*square, search.order, search.n) == Some(cell))
        };
        Some(
            (1..)
                .zip(&recording.events)
                .filter(changes)
                .map(|(step, _)| RunPosition::at(step))
                .collect(),
        )
    }

    fn flaw(&self, at: Viewpoint) -> Option<Flaw> {
        Some(match self.replay.mistake.filter(|mistake| mistake.step == at.run.steps())?.kind {
            MistakeKind::Attacked(clash) => Flaw::Clash(clash),
            MistakeKind::Skipped(square) => Flaw::Missed(square),
            MistakeKind::RemovedOutOfOrder { newest, .. } => Flaw::Newest(newest),
            _ => Flaw::Elsewhere,
        })
    }

    fn headline(&self, _: Viewpoint) -> Option<Headline> {
        let nothing = msg!("word.plain", text = "");
        Some(match (self.replay.mistake_line(), self.replay.unjudged_reason.clone()) {
            (Some(line), _) => Headline {
                remark: Some(msg!("program.x-goes-to", line = line)),
                ..Headline::new(Tone::Bad, msg!("verdict.wrong"), nothing)
            },
            (None, Some(doubt)) => Headline {
                is_whole: true,
                ..Headline::new(Tone::Neutral, msg!("pane.no-verdict"), doubt)
            },
            (None, None) => Headline::new(Tone::Good, msg!("pane.no-mistake"), nothing),
        })
    }

    fn arrays_note(&self) -> Option<Message> {
        Some(msg!("pane.implied"))
    }
}
