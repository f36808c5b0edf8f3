//! The search that a traced program made: its trials, and the steps that they come to.

use std::ops::Range;
use std::sync::Arc;

use super::recursion::{self, SearchCall};
use super::stack::{self, Pile};
use super::trials::{Stretch, TrialSplitter};
use super::variable::{Holder, Pick, Storage};
use super::{guess, indexed};
use crate::analysis::trace::{Record, Role, Trace};
use nqueens_engine::describe::LineKind;
use nqueens_engine::{Algorithm, Event, Order, Reasons, Recording, Search, Square};

/// What the user has said, where the guess is wrong.
#[derive(Clone, Default)]
pub struct Hints {
    pub queens: Option<String>,
    pub order: Option<Order>,
}

pub struct Trial {
    pub stretch: Stretch,
    /// `None` if it is off the board.
    pub square: Option<Square>,
    /// The trial of the queen before it, and how many queens stand.
    pub parent: Option<usize>,
    pub before: usize,
    /// The instant of the last test before it was kept or given up.
    pub tested_at: Option<usize>,
}

pub struct Exploration {
    pub holder: Holder,
    pub search: Search,
    pub nodes: Vec<SearchCall>,
    /// For each node, the trial that it goes on from.
    pub trial_of: Vec<Option<usize>>,
    pub trials: Vec<Trial>,
    /// Whether the last level's squares cannot be told apart as kept or refused, and are left out.
    pub is_last_level_unseen: bool,
    pub recording: Arc<Recording>,
    /// The instant of each event.
    pub instants: Vec<usize>,
}

impl Exploration {
    /// `None` if no variable holds queens.
    pub fn find(trace: &Trace, n: usize, hints: &Hints) -> Option<Exploration> {
        let is_wanted = |name: &str| {
            hints
                .queens
                .as_deref()
                .is_none_or(|wanted| [name, guess::last_part(name)].contains(&wanted))
        };
        let guessed = recursion::trees(trace, n).into_iter().filter_map(|nodes| {
            let (holder, score) = guess::best(trace, &nodes, is_wanted, n)?;
            Some((score, holder, nodes))
        });
        let (holder, nodes, stretches) = match guessed.max_by_key(|(score, ..)| *score) {
            Some((_, holder, nodes)) => {
                let picks = holder.picks(trace, &nodes, usize::MAX, n);
                let stretches =
                    TrialSplitter { trace, nodes: &nodes, holder: &holder, picks, n }.cut();
                (holder, nodes, stretches)
            }
            None => {
                let Pile { holder, nodes, stretches } = indexed::find(trace, is_wanted, n)
                    .or_else(|| stack::find(trace, is_wanted, n))?;
                (holder, nodes, stretches)
            }
        };
        let order = hints.order.unwrap_or_else(|| order(&holder, trace, &nodes[0]));
        let mut exploration = Exploration {
            search: Search { order, ..Search::new(n, Algorithm::default()) },
            trial_of: vec![None; nodes.len()],
            holder,
            nodes,
            trials: Vec::new(),
            is_last_level_unseen: false,
            recording: Arc::default(),
            instants: Vec::new(),
        };
        exploration.take(stretches, trace);
        exploration.list_events();
        Some(exploration)
    }

    fn take(&mut self, stretches: Vec<Stretch>, trace: &Trace) {
        let before = |stretch: &Stretch| {
            stretch.owner.map_or(0, |owner| self.holder.queens_at(self.nodes[owner].depth))
        };
        let is_last = |stretch: &Stretch| before(stretch) + 1 == self.search.n;
        let keeps_a_last = stretches.iter().any(|last| is_last(last) && last.kept_at.is_some());
        // A call that returns at once has no loop that could have been missed.
        let n = self.search.n;
        let may_hide_a_loop = |kept: &Stretch| {
            kept.child.is_none_or(|child| trace.own_lines(self.nodes[child].call).len() > n)
        };
        let is_last_but_one =
            |stretch: &&Stretch| stretch.kept_at.is_some() && before(stretch) + 2 == n;
        let is_unseen =
            !keeps_a_last && stretches.iter().filter(is_last_but_one).any(may_hide_a_loop);
        let befores: Vec<usize> = stretches.iter().map(before).collect();
        self.is_last_level_unseen = is_unseen;
        for (stretch, before) in stretches.into_iter().zip(befores) {
            let parent = stretch.owner.and_then(|owner| self.trial_of[owner]);
            let is_orphan =
                before > 0 && parent.is_none_or(|parent| self.trials[parent].square.is_none());
            let is_undecided = stretch.kept_at.is_none() && stretch.end.is_none();
            if is_orphan || is_undecided {
                continue;
            }
            let square = self.square(stretch.pick);
            let decided = stretch.kept_at.or(stretch.end.map(|end| end + 1)).unwrap_or(0);
            let tested_at = last_test(trace, stretch.start..decided);
            let trial = Trial { stretch, square, parent, before, tested_at };
            // With no last queen ever kept, a safe square there may well have been taken unseen.
            if is_unseen && before + 1 == self.search.n && self.is_safe(&trial) {
                continue;
            }
            if let Some(child) = trial.stretch.child {
                self.trial_of[child] = Some(self.trials.len());
            }
            self.trials.push(trial);
        }
    }

    fn square(&self, (level, choice): Pick) -> Option<Square> {
        let index = |number: i64| usize::try_from(number).ok().filter(|&k| k < self.search.n);
        Some(self.search.order.square(index(level)?, index(choice)?))
    }

    /// The queens of a trial and those before it, oldest first.
    pub fn path(&self, trial: Option<usize>) -> Vec<Square> {
        let upwards = std::iter::successors(trial, |&trial| self.trials[trial].parent);
        let mut path: Vec<_> = upwards.filter_map(|trial| self.trials[trial].square).collect();
        path.reverse();
        path
    }

    pub fn is_safe(&self, trial: &Trial) -> bool {
        let queens = self.path(trial.parent);
        trial.square.is_some_and(|square| {
            !queens.contains(&square) && self.search.attacker(&queens, square).is_none()
        })
    }

    pub fn kept(&self) -> impl Iterator<Item = (usize, &Trial)> {
        let is_kept = |(_, trial): &(usize, &Trial)| {
            trial.stretch.kept_at.is_some() && trial.square.is_some()
        };
        self.trials.iter().enumerate().filter(is_kept)
    }

    pub fn is_solution(&self, trial: usize) -> bool {
        let Trial { before, stretch, .. } = &self.trials[trial];
        let is_full = before + 1 == self.search.n && stretch.kept_at.is_some();
        is_full && {
            let queens = self.path(Some(trial));
            queens.len() == self.search.n && self.search.clash(&queens).is_none()
        }
    }

    pub fn solutions(&self) -> u64 {
        self.recording.events.iter().filter(|&&event| event == Event::Solution).count() as u64
    }

    /// Whether it tries nothing after its first solution.
    pub fn stops_at_first(&self) -> bool {
        let first = (0..self.trials.len()).find(|&trial| self.is_solution(trial));
        self.search.n > 1 && first.is_some_and(|first| first + 1 == self.trials.len())
    }

    /// A program that stops at a solution is shown with its queens still on the board.
    fn list_events(&mut self) {
        let mut timed = self.timed_events();
        if self.stops_at_first() {
            let last = self.trials[self.trials.len() - 1].stretch.start;
            timed.retain(|&(instant, _, event)| {
                instant < last || !matches!(event, Event::Unplace(_))
            });
        }
        self.instants = timed.iter().map(|&(instant, ..)| instant).collect();
        let events = timed.into_iter().map(|(.., event)| event).collect();
        self.recording = Arc::new(Recording::new(events, self.search.order));
    }

    /// Each event in order, with its instant and its trial.
    pub fn timed_events(&self) -> Vec<(usize, usize, Event)> {
        // Of two at one instant, a deeper queen comes off first, and goes on last.
        let mut timed = Vec::new();
        for (index, trial) in self.trials.iter().enumerate() {
            let (Some(square), stretch, depth) = (trial.square, &trial.stretch, trial.before)
            else {
                continue;
            };
            let mut add = |instant, rank, event| timed.push((rank, (instant, index, event)));
            let Some(placed_at) = stretch.placed_at else {
                let reasons = Reasons::against(square, self.path(trial.parent).into_iter());
                add(
                    trial.tested_at.unwrap_or(stretch.start),
                    depth,
                    Event::Reject(square, reasons),
                );
                continue;
            };
            add(placed_at, depth, Event::Place(square));
            if self.is_solution(index) {
                add(placed_at, depth + 1, Event::Solution);
            }
            if let Some(end) = stretch.end {
                add(end, usize::MAX - depth, Event::Unplace(square));
            }
        }
        timed.sort_by_key(|&(rank, (instant, ..))| (instant, rank));
        timed.into_iter().map(|(_, timed)| timed).collect()
    }

    /// The first call of the search, and its last.
    pub fn calls(&self) -> [usize; 2] {
        [self.nodes[0].call, self.nodes[self.nodes.len() - 1].call]
    }

    /// The steps that are done at an instant.
    pub fn steps_at(&self, instant: usize) -> usize {
        self.instants.partition_point(|&at| at <= instant)
    }

    /// Whether it ever refuses a square that only a diagonal can be the reason for.
    pub fn refuses_on_diagonals(&self) -> bool {
        let straight = self.search.order.choice_line();
        self.trials.iter().filter(|trial| trial.stretch.kept_at.is_none()).any(|trial| {
            let queens = self.path(trial.parent);
            trial
                .square
                .is_some_and(|square| !queens.iter().any(|&queen| straight.joins(queen, square)))
        })
    }

    /// Whether its loop goes over the bits of a mask of free squares, and so refuses none.
    pub fn uses_masks(&self) -> bool {
        let is_bits =
            matches!(self.holder.shape, Storage::Counter { is_bit: true, .. } | Storage::Mask);
        is_bits && self.trials.iter().all(|trial| trial.stretch.kept_at.is_some())
    }
}

/// The last line within some instants that compares or looks up, or else the last that branches. A
/// line that is only come back to from a call yields to the tests within that call.
fn last_test(trace: &Trace, instants: Range<usize>) -> Option<usize> {
    let role = |&instant: &usize| trace.statement(instant).role;
    let is_line = |&instant: &usize| trace.records[instant].kind == LineKind::Line;
    let is_resumed = |instant: usize| {
        let Record { call, line, .. } = trace.records[instant];
        instant > 0
            && trace.records[instant - 1].call != call
            && trace.line_before(call, instant) == Some(line)
    };
    let tests = instants.filter(is_line).filter(|instant| role(instant) > Role::Other);
    tests.max_by_key(|&instant| (role(&instant), !is_resumed(instant)))
}

/// A grid or a pair says what a level is. Otherwise only the name of the depth can.
fn order(holder: &Holder, trace: &Trace, root: &SearchCall) -> Order {
    let is_column = |name: &str| ["j", "c", "col", "column"].contains(&name);
    let arguments = trace.calls[root.call].variables.iter().filter(|variable| variable.is_argument);
    let mut numbers = arguments.filter(|variable| {
        variable.at(trace.calls[root.call].start).is_some_and(|value| value.int().is_some())
    });
    let is_by_columns = match &holder.shape {
        Storage::Grid { is_transposed } => *is_transposed,
        Storage::Pile => false,
        Storage::List { part: Some(part), .. } => *part == 0,
        Storage::Counter { level: Some(name), .. } | Storage::Argument { level: Some(name) } => {
            is_column(name)
        }
        _ => numbers.next().is_some_and(|variable| is_column(&variable.name)),
    };
    if is_by_columns { Order::Columns } else { Order::Rows }
}
