//! A student's own program, known by the `place R C` and `unplace R C` lines that it prints.

mod judge;
mod lines;
mod numbering;
mod repair;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;

use super::audit::{self, Fault};
use nqueens_engine::{Event, Order, Recording, Run, Search, Square};
use nqueens_text::amounts::size_text;
use nqueens_text::names::Names;
use nqueens_text::{Message, at_line, excerpt, msg};
use numbering::Numbering;
use steps::{Step, Transcript};

/// Holds the whole run of N=12.
pub const MAX_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misstep {
    pub step: u64,
    pub kind: Fault,
}

pub struct Replay {
    pub search: Search,
    pub base: usize,
    pub recording: Arc<Recording>,
    /// The line of each event.
    lines: Vec<u32>,
    pub mistake: Option<Misstep>,
    /// What was not taken as it was printed, a sentence each.
    pub notes: Vec<Message>,
    /// Why the run can be called neither right nor wrong. There is then no `mistake`.
    pub doubt: Option<Message>,
    /// The solutions that were reached, and how many of them differ. `None` if the run goes on.
    found: Option<(u64, u64)>,
}

/// A line without the `place R C` or `unplace R C` that ends it, if one does.
pub(super) fn before_step(line: &str) -> Option<&str> {
    lines::words(line).map(|(output, _)| output)
}

impl Replay {
    /// `order` and `base` are worked out if they are not given.
    pub fn read(
        text: &str,
        board: &Search,
        order: Option<Order>,
        base: Option<usize>,
    ) -> Result<Replay, Message> {
        Replay::new(text, board, order, base, true)
    }

    /// A run that is over the limit may be endless, so it is judged on its start.
    pub fn read_within_limit(
        text: &str,
        is_whole: bool,
        board: &Search,
        order: Option<Order>,
        base: Option<usize>,
    ) -> Result<Replay, Message> {
        if is_whole {
            return Replay::read(text, board, order, base);
        }
        let limit = size_text(MAX_BYTES);
        match Replay::read_start(text, board, order, base) {
            Ok(replay) if replay.mistake.is_some() => Ok(replay),
            Ok(Replay { doubt: Some(why), .. }) | Err(why) => {
                Err(msg!("replay.limit-unjudged", limit = limit, why = why))
            }
            Ok(_) => Err(msg!("replay.limit", limit = limit)),
        }
    }

    /// Reads the start of a run that goes on after `text`, whose last line may be cut short.
    pub fn read_start(
        text: &str,
        board: &Search,
        order: Option<Order>,
        base: Option<usize>,
    ) -> Result<Replay, Message> {
        Replay::new(&text[..text.rfind('\n').unwrap_or(0)], board, order, base, false)
    }

    fn new(
        text: &str,
        board: &Search,
        order: Option<Order>,
        base: Option<usize>,
        is_whole: bool,
    ) -> Result<Replay, Message> {
        let numbering = Numbering::find(text, board.n, base)?;
        let Transcript { steps, past_edge } = Transcript::read(text, board, &numbering)?;
        if !steps.iter().any(|step| step.event().square().is_some()) {
            let first = text.lines().find(|line| !line.trim().is_empty());
            return Err(first.map_or(msg!("replay.empty"), |line| {
                msg!("replay.no-steps", text = excerpt(line))
            }));
        }
        let is_whole = is_whole && past_edge.is_none();
        let mut verdict = judge::judge(steps, board, order, is_whole);
        if let Some((line, row, col)) = past_edge
            && verdict.audit.mistake.is_none()
        {
            let kind = Fault::PastEdge { line, row, col };
            verdict.audit.mistake = Some((verdict.steps.len() - 1, kind));
            verdict.doubt = None;
        }
        if let Some((_, Fault::Blocked(_))) = verdict.audit.mistake {
            verdict.notes.push(msg!("replay.note-blocked"));
        }
        let mut replay = Replay {
            search: verdict.search,
            base: numbering.base,
            recording: Arc::default(),
            lines: Vec::new(),
            mistake: None,
            notes: [numbering.notes(), verdict.notes].concat(),
            doubt: verdict.doubt,
            found: None,
        };
        let found = replay.record(&verdict.steps, verdict.audit.mistake);
        replay.found = is_whole.then_some(found);
        Ok(replay)
    }

    /// A `place` that completes a solution is followed by a `solution`, as in our own runs.
    /// Returns the number of solutions, and of different ones.
    fn record(&mut self, steps: &[Step], mistake: Option<(usize, Fault)>) -> (u64, u64) {
        let (mut events, mut queens) = (Vec::new(), Vec::<Square>::new());
        let (mut found, mut different) = (0, HashSet::new());
        for (index, step) in steps.iter().enumerate() {
            let event = step.event();
            if event != Event::Solution || events.last() != Some(&event) {
                events.push(event);
            }
            if let Some((_, kind)) = mistake.filter(|&(at, _)| at == index) {
                self.mistake = Some(Misstep { step: events.len() as u64, kind });
            }
            match event {
                Event::Place(square) if !queens.contains(&square) => {
                    queens.push(square);
                    if queens.len() == self.search.n && self.search.clash(&queens).is_none() {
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

    pub fn start(&self) -> Run {
        Run::recorded(&self.search, self.recording.clone())
    }

    /// The line that printed a step; `None` for step 0.
    pub fn line(&self, step: u64) -> Option<usize> {
        Some(*self.lines.get((step as usize).checked_sub(1)?)? as usize)
    }

    /// The line of the mistake. A square off the board has a line, but no step of its own.
    pub fn mistake_line(&self) -> Option<usize> {
        match self.mistake? {
            Misstep { kind: Fault::PastEdge { line, .. }, .. } => Some(line as usize),
            Misstep { step, .. } => self.line(step),
        }
    }

    /// "line 12: …", if there is a mistake.
    pub fn finding(&self) -> Option<Message> {
        let kind = self.mistake?.kind;
        let names = Names::of(&self.search, self.base);
        let what = match kind {
            Fault::Attacked(clash) => {
                msg!("replay.attacked", square = names.at(clash.second), clash = names.clash(clash))
            }
            Fault::Occupied(square) => msg!("replay.occupied", square = names.at(square)),
            Fault::Blocked(square) => msg!("replay.blocked", square = names.at(square)),
            Fault::NotThere(square) => msg!("replay.not-there", square = names.at(square)),
            Fault::NotNewest { removed, newest } => {
                msg!("replay.not-newest", square = names.at(removed), newest = names.at(newest))
            }
            Fault::Untried(square) => msg!(
                "replay.untried",
                square = names.at(square),
                level = names.level(self.search.order.locate(square).0)
            ),
            Fault::Refused(square) => msg!("mistake.refused", square = names.at(square)),
            Fault::Repeated(square) => msg!("replay.repeated", square = names.at(square)),
            Fault::FoundAgain => match self.found {
                Some((found, different)) => {
                    msg!("replay.recounted", found = found, different = different)
                }
                None => msg!("replay.found-again"),
            },
            Fault::BreaksOff(left) => msg!("replay.breaks-off", left = left),
            Fault::PastEdge { row, col, .. } => {
                msg!("replay.past-edge", square = format!("{row},{col}"), n = self.search.n)
            }
        };
        Some(at_line(self.mistake_line()?, what))
    }
}
