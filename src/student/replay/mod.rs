//! A student's own program, known by the `place R C` and `unplace R C` lines that it prints.

mod audit;
mod lines;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use audit::{Mistake, MistakeKind};

use crate::engine::{Clash, Event, Order, Run, Search, Square};
use crate::text::names::Names;
use crate::text::{Message, at_line, excerpt, msg};
use lines::{Printed, Verb};

/// Holds the whole run of N=12.
pub const MAX_BYTES: u64 = 64 << 20;
/// Further than any window reaches.
const LONGEST_OUTPUT_LINE: usize = 400;

pub struct Replay {
    pub search: Search,
    pub base: usize,
    events: Arc<Vec<Event>>,
    /// The line of each event.
    lines: Vec<u32>,
    /// The program's other lines, each after so many events.
    output: Vec<(usize, Box<str>)>,
    pub mistake: Option<Mistake>,
}

impl Replay {
    /// `order` and `base` are worked out if they are not given.
    pub fn read(
        text: &str,
        board: &Search,
        order: Option<Order>,
        base: Option<usize>,
    ) -> Result<Replay, Message> {
        let base = match base {
            Some(base) => base,
            None => find_base(text.lines().filter_map(|line| lines::parse(line).1), board.n)?,
        };
        let mut replay = Replay {
            search: board.clone(),
            base,
            events: Arc::default(),
            lines: Vec::new(),
            output: Vec::new(),
            mistake: None,
        };
        let events = replay.take_lines(text)?;
        if !events.iter().any(|event| event.square().is_some()) {
            let first = text.lines().find(|line| !line.trim().is_empty());
            return Err(first.map_or(msg!("replay.empty"), |line| {
                msg!("replay.no-steps", text = excerpt(line))
            }));
        }
        replay.search.order = order.unwrap_or_else(|| audit::find_order(&events, board.n));
        replay.mistake = audit::first_mistake(&replay.search, &events);
        replay.events = Arc::new(events);
        Ok(replay)
    }

    /// A `place` that completes a solution is followed by a `solution`, as in our own runs.
    fn take_lines(&mut self, text: &str) -> Result<Vec<Event>, Message> {
        let (n, mut events, mut queens) = (self.search.n, Vec::new(), Vec::<Square>::new());
        for (line, text) in (1u32..).zip(text.lines()) {
            let (other, printed) = lines::parse(text);
            if !other.trim().is_empty() {
                self.output.push((
                    events.len(),
                    other.chars().take(LONGEST_OUTPUT_LINE).collect::<String>().into(),
                ));
            }
            let Some(Printed { verb, row, col, is_json }) = printed else { continue };
            let names = Names::of(&self.search, if is_json { 0 } else { self.base });
            let square =
                || names.square_at(row, col, n).map_err(|what| at_line(line as usize, what));
            let event = match verb {
                Verb::Place => Event::Place(square()?),
                Verb::Unplace => Event::Unplace(square()?),
                Verb::Reject(reasons) => Event::Reject(square()?, reasons),
                Verb::Solution if events.last() == Some(&Event::Solution) => continue,
                Verb::Solution => Event::Solution,
                Verb::Discard => Event::Discard,
            };
            events.push(event);
            match event {
                Event::Place(square) if !queens.contains(&square) => {
                    queens.push(square);
                    if queens.len() == n && self.search.clash(&queens).is_none() {
                        events.push(Event::Solution);
                    }
                }
                Event::Unplace(square) => queens.retain(|&queen| queen != square),
                _ => {}
            }
            self.lines.resize(events.len(), line);
        }
        Ok(events)
    }

    pub fn start(&self) -> Run {
        Run::recorded(&self.search, self.events.clone())
    }

    /// The line that printed a step; `None` for step 0.
    pub fn line(&self, step: u64) -> Option<usize> {
        Some(*self.lines.get((step as usize).checked_sub(1)?)? as usize)
    }

    /// What the program has printed besides, before the event that follows `step`.
    pub fn output(&self, step: u64) -> impl DoubleEndedIterator<Item = &str> {
        self.output[..self.output.partition_point(|&(events, _)| events as u64 <= step)]
            .iter()
            .map(|(_, text)| &**text)
    }

    /// "line 12: …", if there is a mistake.
    pub fn finding(&self) -> Option<Message> {
        let Mistake { step, kind } = self.mistake?;
        let names = Names::of(&self.search, self.base);
        let what = match kind {
            MistakeKind::Attacked(clash) => msg!(
                "replay.attacked",
                square = names.pair(clash.second),
                clash = names.clash(clash)
            ),
            MistakeKind::Occupied(square) => msg!("replay.occupied", square = names.pair(square)),
            MistakeKind::Blocked(square) => msg!("replay.blocked", square = names.pair(square)),
            MistakeKind::NotThere(square) => msg!("replay.not-there", square = names.pair(square)),
            MistakeKind::NotNewest { removed, newest } => {
                msg!("replay.not-newest", square = names.pair(removed), newest = names.pair(newest))
            }
            MistakeKind::Untried(square) => msg!(
                "replay.untried",
                square = names.pair(square),
                level = names.level(self.search.order.locate(square).0)
            ),
        };
        let never_removes = !self.events.iter().any(|event| matches!(event, Event::Unplace(_)));
        let is_same_level = matches!(kind, MistakeKind::Attacked(Clash { second, .. }) if self.level_is_taken(second, step));
        Some(at_line(
            self.line(step)?,
            if never_removes && is_same_level {
                msg!("replay.no-unplace", what = what)
            } else {
                what
            },
        ))
    }

    /// Whether a queen was placed before `step` on the level of `square`.
    fn level_is_taken(&self, square: Square, step: u64) -> bool {
        let is_there = |event: &Event| matches!(*event, Event::Place(queen) if self.search.order.level_line().joins(queen, square));
        self.events[..step as usize - 1].iter().any(is_there)
    }
}

/// A search soon touches its first line, or its last.
fn find_base(steps: impl Iterator<Item = Printed>, n: usize) -> Result<usize, Message> {
    let (mut first, mut has_n) = (None, false);
    for Printed { row, col, .. } in steps.filter(|printed| !printed.is_json) {
        if row == 0 || col == 0 {
            return Ok(0);
        }
        first = first.or(Some(row.min(col)));
        has_n |= row.max(col) == n as i64;
    }
    match first {
        None => Ok(0),
        Some(lowest) if has_n || lowest == 1 => Ok(1),
        Some(_) => Err(msg!("replay.which-base")),
    }
}
