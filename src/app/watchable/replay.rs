//! This module replays the steps that a student's program printed. The output lines take the place
//! of source code.

use super::search::step_caption;
use super::viewpoint::steps_matching_condition;
use super::{
    ArraysPaneStyle, Caption, CaptionBadge, Headline, HeadlineTone, MistakeHighlight,
    MistakeLookup, SubjectKind, Watchable, WatchedPosition,
};
use crate::app::Prefs;
use nqueens_checker::analysis::audit::MistakeKind;
use nqueens_checker::analysis::replay::Replay;
use nqueens_engine::describe::{ExecutedLine, LineId, LineKind, Snapshot};
use nqueens_engine::{Event, Run, RunPosition, StopCondition};
use nqueens_text::command;
use nqueens_text::listing::{Listing, StudentFileInfo};
use nqueens_text::{Message, msg};

/// To find an output line quickly, one byte offset is stored for each group of this many lines.
const LINES_PER_INDEX_ENTRY: usize = 256;

pub struct ReplayedOutput {
    replay: Replay,
    text: String,
    line_offsets: Vec<usize>,
    /// The name of the input file, or `None` if the output came through a pipe.
    file: Option<String>,
}

impl ReplayedOutput {
    /// Wraps a replay together with the `text` that the replay was parsed from.
    pub fn new(replay: Replay, text: String, file: Option<String>) -> ReplayedOutput {
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_offsets =
            [0].into_iter().chain(after_breaks).step_by(LINES_PER_INDEX_ENTRY).collect();
        ReplayedOutput { replay, text, line_offsets, file }
    }

    /// Returns the output line of the current step, or the line of the mistake if the mistake is at
    /// this step.
    fn output_line(&self, at: WatchedPosition) -> Option<usize> {
        self.mistake_highlight(at)
            .and(self.replay.mistake_line())
            .or(self.replay.output_line_of_step(at.run.steps()))
    }
}

impl Watchable for ReplayedOutput {
    fn subject_kind(&self) -> SubjectKind {
        SubjectKind::Printed
    }

    fn arrays_pane_style(&self) -> ArraysPaneStyle {
        ArraysPaneStyle { has_own_variables: false, has_known_test: false }
    }

    fn initial_run(&self) -> Run {
        self.replay.new_run()
    }

    fn lines_before_next_step(&self, _: &Run) -> usize {
        0
    }

    fn snapshot(&self, at: WatchedPosition) -> Snapshot {
        let executed_line = |number| {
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
        Snapshot {
            lines: self.output_line(at).map(executed_line).into_iter().collect(),
            ..at.run.snapshot()
        }
    }

    fn listing(&self, at: WatchedPosition, prefs: &Prefs) -> Listing {
        let lines_from = |first: usize| {
            self.text[self.line_offsets[first / LINES_PER_INDEX_ENTRY]..]
                .lines()
                .skip(first % LINES_PER_INDEX_ENTRY)
        };
        let title = msg!("pane.output");
        let subtitle = msg!("word.plain", text = format!("N={}", self.replay.search.n));
        let file_info = StudentFileInfo {
            title,
            subtitle,
            comment_marker: None,
            first_fault_line: self.replay.mistake_line(),
        };
        Listing::from_student_file(
            lines_from,
            self.output_line(at).unwrap_or(0),
            prefs.code,
            file_info,
        )
    }

    fn caption(
        &self,
        at: WatchedPosition,
        listing: &Listing,
        base: usize,
        is_plain: bool,
    ) -> Caption {
        match self.mistake_highlight(at).and(self.replay.describe_mistake()) {
            Some(finding) => {
                CaptionBadge::Wrong.into_caption(msg!("replay.first-mistake", finding = finding))
            }
            None => step_caption(at.run, &at.run.snapshot(), listing, base, is_plain),
        }
    }

    fn find_mistake(&self, _: usize) -> MistakeLookup {
        let remark = self.replay.unjudged_reason.as_ref().or(self.replay.notes.first());
        match self.replay.mistake {
            Some(mistake) => MistakeLookup::Found(RunPosition::at_step(mistake.step), None),
            None => MistakeLookup::Missing(remark.cloned().unwrap_or(msg!("replay.no-mistake"))),
        }
    }

    fn status_bar_titles(&self) -> Vec<Message> {
        vec![msg!("status.replay")]
    }

    fn command_prefix(&self) -> String {
        let n = self.replay.search.n;
        match &self.file {
            Some(file) => format!("nqueens replay {n} {}", command::quote_file_name(file)),
            None => format!("nqueens replay {n}"),
        }
    }

    /// A replay has no arrays of its own, so they are inferred from the queens. An element changes
    /// whenever a queen that corresponds to the element is placed or removed.
    fn matching_positions(
        &self,
        at: WatchedPosition,
        until: StopCondition,
    ) -> Option<Vec<RunPosition>> {
        let search = &self.replay.search;
        let recording = &self.replay.recording;
        let StopCondition::Change(cell) = until else {
            return Some(steps_matching_condition(recording, search.order, until));
        };
        let array = at.snapshot().array(cell.array).clone();
        let changes = |(_, event): &(u64, &Event)| {
            matches!(event, Event::Place(square) | Event::Unplace(square)
                if array.element_for_square(*square, search.order, search.n) == Some(cell))
        };
        Some(
            (1..)
                .zip(&recording.events)
                .filter(changes)
                .map(|(step, _)| RunPosition::at_step(step))
                .collect(),
        )
    }

    fn mistake_highlight(&self, at: WatchedPosition) -> Option<MistakeHighlight> {
        Some(match self.replay.mistake.filter(|mistake| mistake.step == at.run.steps())?.kind {
            MistakeKind::Attacked(clash) => MistakeHighlight::Conflict(clash),
            MistakeKind::Skipped(square) => MistakeHighlight::SkippedSquare(square),
            MistakeKind::RemovedOutOfOrder { newest, .. } => MistakeHighlight::NewestQueen(newest),
            _ => MistakeHighlight::NoSquare,
        })
    }

    fn headline(&self, _: WatchedPosition) -> Option<Headline> {
        let empty_text = msg!("word.plain", text = "");
        Some(match (self.replay.mistake_line(), self.replay.unjudged_reason.clone()) {
            (Some(line), _) => Headline {
                remark: Some(msg!("program.x-goes-to", line = line)),
                ..Headline::new(HeadlineTone::Bad, msg!("verdict.wrong"), empty_text)
            },
            (None, Some(reason)) => {
                Headline::new(HeadlineTone::Neutral, msg!("pane.no-verdict"), reason)
            }
            (None, None) => Headline::new(HeadlineTone::Good, msg!("pane.no-mistake"), empty_text),
        })
    }

    fn arrays_note(&self) -> Option<Message> {
        Some(msg!("pane.implied"))
    }
}
