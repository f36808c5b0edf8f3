//! Replays a student's program from the `place R C` and `unplace R C` lines that it prints.

mod judge;
mod lines;
mod numbering;
mod repair;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;

use super::audit::{self, MistakeKind};
use nqueens_engine::{Event, FillOrder, Recording, Run, Search, Square};
use nqueens_text::amounts::format_bytes;
use nqueens_text::names::BoardNotation;
use nqueens_text::{Message, error_at_line, excerpt, msg};
use numbering::SquareNumbering;
use steps::{ParsedSteps, Step};

/// The most text that is read, which is enough for the whole run at N=12.
pub const MAX_BYTES: u64 = 64 << 20;

/// The first mistake in a replay, and the step at which it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub step: u64,
    pub kind: MistakeKind,
}

pub struct Replay {
    pub search: Search,
    pub base: usize,
    pub recording: Arc<Recording>,
    /// The output line of each event.
    lines: Vec<u32>,
    pub mistake: Option<Mistake>,
    /// One sentence for each way in which the steps were reinterpreted rather than taken as
    /// printed.
    pub notes: Vec<Message>,
    /// Why the run could not be judged right or wrong. If this is set, `mistake` is `None`.
    pub unjudged_reason: Option<Message>,
    /// The number of solutions reached, and the number of distinct ones. This is `None` if the text
    /// is only the start of the run.
    found: Option<(u64, u64)>,
}

/// Returns the text before the `place R C` or `unplace R C` that ends a line, or `None` if the line
/// does not end with a step.
pub(super) fn text_before_step(line: &str) -> Option<&str> {
    lines::parse_text_step(line).map(|(output, _)| output)
}

impl Replay {
    /// Reads a whole run. `order` and `base` are inferred if they are not given.
    pub fn read(
        text: &str,
        board: &Search,
        order: Option<FillOrder>,
        base: Option<usize>,
    ) -> Result<Replay, Message> {
        Replay::new(text, board, order, base, true)
    }

    /// Reads a run that may have been truncated at the size limit. Such a run may be infinite, so
    /// it is judged on its start.
    pub fn read_possibly_truncated(
        text: &str,
        is_whole: bool,
        board: &Search,
        order: Option<FillOrder>,
        base: Option<usize>,
    ) -> Result<Replay, Message> {
        if is_whole {
            return Replay::read(text, board, order, base);
        }
        let limit = format_bytes(MAX_BYTES);
        match Replay::read_unfinished_run(text, board, order, base) {
            Ok(replay) if replay.mistake.is_some() => Ok(replay),
            Ok(Replay { unjudged_reason: Some(why), .. }) | Err(why) => {
                Err(msg!("replay.limit-unjudged", limit = limit, why = why))
            }
            Ok(_) => Err(msg!("replay.limit", limit = limit)),
        }
    }

    /// Reads the start of a run that continues after `text`. The last line is dropped, since it may
    /// be incomplete.
    pub fn read_unfinished_run(
        text: &str,
        board: &Search,
        order: Option<FillOrder>,
        base: Option<usize>,
    ) -> Result<Replay, Message> {
        Replay::new(&text[..text.rfind('\n').unwrap_or(0)], board, order, base, false)
    }

    fn new(
        text: &str,
        board: &Search,
        order: Option<FillOrder>,
        base: Option<usize>,
        is_whole: bool,
    ) -> Result<Replay, Message> {
        let numbering = SquareNumbering::find(text, board.n, base)?;
        let ParsedSteps { steps, past_edge } = ParsedSteps::read(text, board, &numbering)?;
        if !steps.iter().any(|step| step.event().square().is_some()) {
            let first = text.lines().find(|line| !line.trim().is_empty());
            return Err(first.map_or(msg!("replay.empty"), |line| {
                msg!("replay.no-steps", text = excerpt(line))
            }));
        }
        let is_whole = is_whole && past_edge.is_none();
        let mut judgement = judge::judge(steps, board, order, is_whole);
        if let Some((line, row, col)) = past_edge
            && judgement.audit.mistake.is_none()
        {
            let kind = MistakeKind::PastEdge { line, row, col };
            judgement.audit.mistake = Some((judgement.steps.len() - 1, kind));
            judgement.doubt = None;
        }
        if let Some((_, MistakeKind::Blocked(_))) = judgement.audit.mistake {
            judgement.notes.push(msg!("replay.note-blocked"));
        }
        let mut replay = Replay {
            search: judgement.search,
            base: numbering.base,
            recording: Arc::default(),
            lines: Vec::new(),
            mistake: None,
            notes: [numbering.notes(), judgement.notes].concat(),
            unjudged_reason: judgement.doubt,
            found: None,
        };
        let found = replay.record(&judgement.steps, judgement.audit.mistake);
        replay.found = is_whole.then_some(found);
        Ok(replay)
    }

    /// Stores the steps as a recording. As in the built-in algorithms, a `place` that completes a
    /// solution is followed by a `solution` event. Returns the number of solutions, and the number
    /// of distinct ones.
    fn record(&mut self, steps: &[Step], mistake: Option<(usize, MistakeKind)>) -> (u64, u64) {
        let mut events = Vec::new();
        let mut queens: Vec<Square> = Vec::new();
        let mut found = 0;
        let mut different = HashSet::new();
        for (index, step) in steps.iter().enumerate() {
            let event = step.event();
            if event != Event::Solution || events.last() != Some(&event) {
                events.push(event);
            }
            if let Some((at, kind)) = mistake
                && at == index
            {
                self.mistake = Some(Mistake { step: events.len() as u64, kind });
            }
            match event {
                Event::Place(square) if !queens.contains(&square) => {
                    queens.push(square);
                    if queens.len() == self.search.n
                        && self.search.first_conflict(&queens).is_none()
                    {
                        events.push(Event::Solution);
                        found += 1;
                        different.insert(audit::solution_key(&queens));
                    }
                }
                Event::Unplace(square) => queens.retain(|&queen| queen != square),
                _ => {}
            }
            self.lines.resize(events.len(), step.line);
        }
        self.recording = Arc::new(Recording::new(events, self.search.order));
        (found, different.len() as u64)
    }

    pub fn new_run(&self) -> Run {
        Run::from_recording(&self.search, self.recording.clone())
    }

    /// Returns the output line that printed a step, or `None` for step 0.
    pub fn output_line_of_step(&self, step: u64) -> Option<usize> {
        Some(*self.lines.get((step as usize).checked_sub(1)?)? as usize)
    }

    /// Returns the output line of the mistake. A square off the board has a line, but no step of
    /// its own.
    pub fn mistake_line(&self) -> Option<usize> {
        match self.mistake? {
            Mistake { kind: MistakeKind::PastEdge { line, .. }, .. } => Some(line as usize),
            Mistake { step, .. } => self.output_line_of_step(step),
        }
    }

    /// Returns a message such as "line 12: …" that describes the mistake, if there is one.
    pub fn describe_mistake(&self) -> Option<Message> {
        let kind = self.mistake?.kind;
        let names = BoardNotation::new(&self.search, self.base);
        let what = match kind {
            MistakeKind::Attacked(clash) => {
                msg!(
                    "replay.attacked",
                    square = names.describe_square(clash.second),
                    attack = names.describe_attack(clash)
                )
            }
            MistakeKind::Occupied(square) => {
                msg!("replay.occupied", square = names.describe_square(square))
            }
            MistakeKind::Blocked(square) => {
                msg!("replay.blocked", square = names.describe_square(square))
            }
            MistakeKind::RemovedAbsentQueen(square) => {
                msg!("replay.not-there", square = names.describe_square(square))
            }
            MistakeKind::RemovedOutOfOrder { removed, newest } => {
                msg!(
                    "replay.not-newest",
                    square = names.describe_square(removed),
                    newest = names.describe_square(newest)
                )
            }
            MistakeKind::Skipped(square) => msg!(
                "replay.untried",
                square = names.describe_square(square),
                level = names.describe_level(self.search.order.level_and_choice(square).0)
            ),
            MistakeKind::Rejected(square) => {
                msg!("replay.rejected", square = names.describe_square(square))
            }
            MistakeKind::Repeated(square) => {
                msg!("replay.repeated", square = names.describe_square(square))
            }
            MistakeKind::DuplicateSolution => match self.found {
                Some((found, different)) => {
                    msg!("replay.recounted", found = found, different = different)
                }
                None => msg!("replay.found-again"),
            },
            MistakeKind::EndsEarly(left) => msg!("replay.breaks-off", left = left),
            MistakeKind::PastEdge { row, col, .. } => {
                let square = msg!("square.name", row = row.to_string(), col = col.to_string());
                msg!("replay.past-edge", square = square, n = self.search.n)
            }
        };
        Some(error_at_line(self.mistake_line()?, what))
    }
}
