//! Cuts a search into trials: the stretches in which it looks at one square, and keeps or refuses it.
//!
//! Whether a square was kept is told by the lines that ran. The first line that runs whenever the
//! search goes on from a square, and never for an attacked square that it gives up, is the line
//! that keeps a queen. That also shows the last level's queens, for whom there may be no call.

use std::collections::BTreeSet;

use super::recursion::SearchCall;
use super::variable::{Holder, Pick, Storage};
use crate::analysis::trace::{StatementId, Trace};

pub struct Stretch {
    pub pick: Pick,
    /// The node whose loop it is in; `None` for a queen that the outermost caller places.
    pub owner: Option<usize>,
    /// The node that goes on from it.
    pub child: Option<usize>,
    /// The instants of the lines that test it.
    pub lines: Vec<usize>,
    /// Its first instant and its last, which has not come if the trace ends before it.
    pub start: usize,
    pub end: Option<usize>,
    pub kept_at: Option<usize>,
    /// When a kept queen is in the arrays too, and the search is about to go on.
    pub placed_at: Option<usize>,
}

impl Stretch {
    /// The first of its instants at a line.
    pub fn passes(&self, trace: &Trace, line: StatementId) -> Option<usize> {
        self.lines.iter().copied().find(|&instant| trace.records[instant].statement() == line)
    }
}

/// The lines that each of some stretches runs before an instant of its own, in order.
pub fn common_lines<'a>(
    trace: &Trace,
    all: impl Iterator<Item = (&'a Stretch, usize)>,
) -> Vec<StatementId> {
    let mut common: Option<Vec<StatementId>> = None;
    for (stretch, before) in all {
        let instants = stretch.lines.iter().take_while(|&&instant| instant < before);
        let mut seen = BTreeSet::new();
        let lines = instants.map(|&instant| trace.records[instant].statement());
        let lines: Vec<StatementId> = lines.filter(|&line| seen.insert(line)).collect();
        common.get_or_insert(lines).retain(|line| seen.contains(line));
    }
    common.unwrap_or_default()
}

/// The first of some lines that none of the stretches runs. Where those were all given up, it is the
/// line that keeps a square.
pub fn first_never_run(
    trace: &Trace,
    lines: &[StatementId],
    stretches: &[&Stretch],
) -> Option<StatementId> {
    let is_run = |line| stretches.iter().any(|stretch| stretch.passes(trace, line).is_some());
    lines.iter().copied().find(|&line| !is_run(line))
}

pub struct TrialSplitter<'a> {
    pub trace: &'a Trace,
    pub nodes: &'a [SearchCall],
    pub holder: &'a Holder,
    pub picks: Vec<Option<Pick>>,
    pub n: usize,
}

impl TrialSplitter<'_> {
    /// The stretches in the order of time.
    pub fn cut(&self) -> Vec<Stretch> {
        let mut calls = self.calls();
        if self.keep_on_entry(&mut calls) {
            return calls;
        }
        // Without the loop's variable, only the calls can be seen.
        let Some(turns) = self.counter().and_then(|counter| self.turns(&counter)) else {
            return calls;
        };
        calls.retain(|stretch| stretch.owner.is_none());
        calls.extend(turns);
        calls.sort_by_key(|stretch| stretch.start);
        calls
    }

    /// A stretch for each call that has a queen.
    fn calls(&self) -> Vec<Stretch> {
        let stretch = |(index, node): (usize, &SearchCall)| {
            let call = &self.trace.calls[node.call];
            Some(Stretch {
                pick: self.picks[index]?,
                owner: node.parent,
                child: Some(index),
                lines: self.trace.own_lines(node.call),
                start: call.start,
                end: call.end,
                kept_at: Some(call.start),
                placed_at: Some(call.start),
            })
        };
        self.nodes.iter().enumerate().filter_map(stretch).collect()
    }

    fn line(&self, instant: usize) -> StatementId {
        self.trace.records[instant].statement()
    }

    fn start_of(&self, node: usize) -> usize {
        self.trace.calls[self.nodes[node].call].start
    }

    /// Whether it is attacked, and is not on the last level, where a lax test could keep it unseen.
    fn is_surely_bad(&self, stretch: &Stretch) -> bool {
        let above = std::iter::successors(stretch.owner, |&node| self.nodes[node].parent);
        let queens: Vec<Pick> = above.filter_map(|node| self.picks[node]).collect();
        let is_attacked = queens.iter().any(|&queen| super::guess::attack(queen, stretch.pick));
        is_attacked && queens.len() + 1 < self.n && stretch.end.is_some()
    }

    /// If the calls test their own queens, says so, and marks those that they keep.
    fn keep_on_entry(&self, calls: &mut [Stretch]) -> bool {
        let first_call = |stretch: &Stretch| {
            self.nodes[stretch.child?].children.first().map(|&child| self.start_of(child))
        };
        let going_on = || calls.iter().filter_map(|stretch| Some((stretch, first_call(stretch)?)));
        let common = common_lines(self.trace, going_on());
        let is_repeated = |&&line: &&StatementId| {
            going_on().any(|(stretch, after)| {
                stretch.lines.iter().any(|&instant| instant > after && self.line(instant) == line)
            })
        };
        let Some(&loop_line) = common.iter().find(is_repeated).or(common.last()) else {
            return false;
        };
        let is_given_up =
            |stretch: &&Stretch| first_call(stretch).is_none() && self.is_surely_bad(stretch);
        let given_up: Vec<&Stretch> = calls.iter().filter(is_given_up).collect();
        let enters_loop = |stretch: &&Stretch| stretch.passes(self.trace, loop_line).is_some();
        if given_up.is_empty() || given_up.iter().any(enters_loop) {
            return false;
        }
        let keeping = first_never_run(self.trace, &common, &given_up).unwrap_or(loop_line);
        for stretch in calls {
            stretch.kept_at = stretch.passes(self.trace, keeping);
            stretch.placed_at = stretch.kept_at;
        }
        true
    }

    /// The variable of the search's own loop: the one that has each call's choice as it is made.
    fn counter(&self) -> Option<Holder> {
        const SAMPLE: usize = 300;
        let inner =
            || self.nodes.iter().enumerate().take(SAMPLE).filter(|(_, node)| node.depth > 0);
        let agrees = |counter: &Holder| {
            let is_same = |&(index, node): &(usize, &SearchCall)| {
                let pick = node
                    .parent
                    .and_then(|parent| self.counted(counter, parent, self.start_of(index)));
                pick.is_some() && pick == self.picks[index]
            };
            10 * inner().filter(is_same).count() >= 9 * inner().count()
        };
        if matches!(self.holder.shape, Storage::Counter { .. }) {
            return Some(self.holder.clone()).filter(agrees);
        }
        let caller = &self.trace.calls[self.nodes[inner().next()?.1.parent?].call];
        let ways = [(false, 0), (false, 1), (true, 0)].into_iter();
        let mut counters = ways.flat_map(|(is_bit, base)| {
            caller.variables.iter().map(move |variable| Holder {
                name: variable.name.clone(),
                shape: Storage::Counter { is_bit, level: None },
                base,
                ..self.holder.clone()
            })
        });
        counters.find(agrees)
    }

    /// The square that a node's loop is at.
    fn counted(&self, counter: &Holder, node: usize, instant: usize) -> Option<Pick> {
        let call = &self.trace.calls[self.nodes[node].call];
        let number = |name: &str| call.variable(name)?.at(instant)?.int();
        let level = counter.level(counter.queens_at(self.nodes[node].depth), self.n);
        counter.pick_of(number(&counter.name)?, level, number)
    }

    /// A stretch for each turn of each loop. `None` if its lines cannot be told from the loop's.
    fn turns(&self, counter: &Holder) -> Option<Vec<Stretch>> {
        let mut advancing = BTreeSet::new();
        let mut turns: Vec<Stretch> = (0..self.nodes.len())
            .flat_map(|node| self.turns_of(counter, node, &mut advancing))
            .collect();
        let calling = |turns: &[Stretch]| {
            common_lines(
                self.trace,
                turns.iter().filter_map(|turn| Some((turn, self.start_of(turn.child?)))),
            )
        };
        let body: Vec<StatementId> =
            calling(&turns).into_iter().filter(|line| !advancing.contains(line)).collect();
        let first_line = *body.first()?;
        turns.retain_mut(|turn| self.trim(turn, first_line, &advancing));

        let is_given_up = |turn: &&Stretch| turn.child.is_none() && self.is_surely_bad(turn);
        let given_up: Vec<&Stretch> = turns.iter().filter(is_given_up).collect();
        let keeping = first_never_run(self.trace, &body, &given_up);
        for turn in &mut turns {
            let call = turn.child.map(|child| self.start_of(child));
            turn.kept_at = keeping.and_then(|line| turn.passes(self.trace, line)).or(call);
            let last_in_common =
                body.iter().filter_map(|&line| turn.passes(self.trace, line)).max();
            turn.placed_at = turn.kept_at.map(|kept_at| kept_at.max(last_in_common.unwrap_or(0)));
        }
        // A `while` loop's last test finds its counter past the end.
        turns.retain(|turn| turn.child.is_some() || (0..self.n as i64).contains(&turn.pick.1));
        Some(turns)
    }

    /// Cuts a node's lines wherever its counter changes, and notes the lines that change it.
    fn turns_of(
        &self,
        counter: &Holder,
        node: usize,
        advancing: &mut BTreeSet<StatementId>,
    ) -> Vec<Stretch> {
        let call = self.nodes[node].call;
        let variable = self.trace.calls[call].variable(&counter.name);
        let value = |instant: usize| variable.and_then(|variable| variable.at(instant));
        let lines = self.trace.own_lines(call);
        let mut children = self.nodes[node].children.iter().copied().peekable();
        let (mut turns, mut done) = (Vec::new(), 0usize);
        for part in lines.chunk_by(|&a, &b| value(a) == value(b)) {
            let before = done.checked_sub(1).map(|last| self.line(lines[last]));
            done += part.len();
            let end = lines.get(done).map(|next| next - 1).or(self.trace.calls[call].end);
            let is_within = |&child: &usize| end.is_none_or(|end| self.start_of(child) <= end);
            let made: Vec<usize> = std::iter::from_fn(|| children.next_if(is_within)).collect();
            let Some(pick) = self.counted(counter, node, part[0]) else { continue };
            let turn = |child, lines: &[usize], end| Stretch {
                pick,
                owner: Some(node),
                child,
                lines: lines.to_vec(),
                start: lines[0],
                end,
                kept_at: None,
                placed_at: None,
            };
            advancing.extend(before.filter(|_| !made.is_empty()));
            // A loop that never moves on calls again and again with the same square.
            let mut rest = part;
            for &child in made.iter().take(made.len().saturating_sub(1)) {
                let (first, later) =
                    rest.split_at(rest.partition_point(|&at| at < self.start_of(child)));
                if !first.is_empty() && !later.is_empty() {
                    turns.push(turn(Some(child), first, Some(later[0] - 1)));
                    rest = later;
                }
            }
            turns.push(turn(made.last().copied(), rest, end));
        }
        turns
    }

    /// Cuts a turn down to the loop's body, and says whether there is any of that.
    fn trim(
        &self,
        turn: &mut Stretch,
        first_line: StatementId,
        advancing: &BTreeSet<StatementId>,
    ) -> bool {
        let Some(start) = turn.passes(self.trace, first_line) else { return false };
        let after = turn.child.map_or(start, |child| self.start_of(child));
        let is_next =
            |&&instant: &&usize| instant > after && advancing.contains(&self.line(instant));
        let next = turn.lines.iter().find(is_next).copied();
        turn.lines.retain(|&instant| instant >= start && next.is_none_or(|next| instant < next));
        (turn.start, turn.end) = (start, next.map(|next| next - 1).or(turn.end));
        true
    }
}
