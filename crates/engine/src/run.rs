//! A machine at one step of its search, with all that the screen shows of that step.

use std::sync::Arc;

use super::algorithms::{self, Recorded};
use super::describe::Moment;
use super::stepping::{AnyMachine, Counters, Goal, Outcome, Tally, Tree};
use super::{Event, Recording, Search, Square};

/// How often the machine is copied, in steps. Describing a step replays up to twice as many.
const COPY_EVERY: u64 = 1_024;

#[derive(Clone)]
pub struct Run {
    search: Arc<Search>,
    machine: Box<dyn AnyMachine>,
    tally: Tally,
    /// The machine a little while ago, and its step. Steps are taken in silence, so the last one
    /// is taken again from here when it has to be described.
    recent: (Arc<dyn AnyMachine>, u64),
    recording: Option<Arc<Recording>>,
}

impl Run {
    pub fn new(search: &Search) -> Run {
        let machine = (search.algorithm.properties().start)(search.setup());
        Run::of(search, machine, search.has_levels().then(|| Tree::new(search.n)))
    }

    /// Only the board, the puzzle and the order of `search` matter. The run has a tree for as long
    /// as the events are orderly.
    pub fn recorded(search: &Search, recording: Arc<Recording>) -> Run {
        let machine = Recorded::new(search.setup(), recording.clone(), recording.events.len());
        let run = Run::of(search, Box::new(machine), Some(Tree::new(search.n)));
        Run { recording: Some(recording), ..run }
    }

    /// A run that also counts the cells that its tests read.
    pub fn counting_reads(search: &Search) -> Run {
        let mut run = Run::new(search);
        run.tally.reads = Some(0);
        run
    }

    fn of(search: &Search, machine: Box<dyn AnyMachine>, tree: Option<Tree>) -> Run {
        Run {
            search: Arc::new(search.clone()),
            recent: (machine.clone().into(), 0),
            machine,
            tally: Tally::new(search.order, tree),
            recording: None,
        }
    }

    pub fn step(&mut self) -> Option<Event> {
        match self.advance(Goal::END, 1) {
            Some(Outcome::Ended) => None,
            _ => self.last(),
        }
    }

    /// Steps towards `goal`. `None` means that `most` steps were not enough.
    pub fn advance(&mut self, goal: Goal, mut most: u64) -> Option<Outcome> {
        loop {
            let (before, mut steps) = (self.steps(), most.min(COPY_EVERY));
            let tree_end = self.tree().and(self.end_of_order());
            if let Some(end) = tree_end {
                steps = steps.min(end - before);
            }
            let copy = (before - self.recent.1 >= COPY_EVERY).then(|| self.machine.clone());
            let outcome = self.machine.advance(&mut self.tally, goal, steps);
            if let Some(copy) = copy
                && self.steps() > before
            {
                self.recent = (copy.into(), before);
            }
            if tree_end == Some(self.steps()) {
                self.tally.tree = None;
            }
            most -= steps;
            if outcome.is_some() || most == 0 {
                return outcome;
            }
        }
    }

    /// The step after which a recording is no walk through a tree any more, if there is one.
    pub fn end_of_order(&self) -> Option<u64> {
        let Recording { events, orderly } = &**self.recording.as_ref()?;
        (*orderly < events.len()).then_some(*orderly as u64)
    }

    /// The step that led here, as its machine describes it.
    pub fn moment(&self) -> Moment {
        if self.is_recorded() {
            return self.recorded_moment();
        }
        let mut queens = self.queens().to_vec();
        match self.last() {
            None => return Moment { state: self.recent.0.state(), ..Moment::default() },
            Some(Event::Place(_)) => _ = queens.pop(),
            Some(Event::Unplace(square)) => queens.push(square),
            Some(_) => {}
        }
        let (machine, step) = &self.recent;
        machine.narrate(self.steps() - 1 - step, queens, self.search.order, &mut |_| {})
    }

    /// Shows `listener` each line that runs between this step and the next, or the end.
    pub fn next_lines(&self, listener: &mut dyn FnMut(&Moment)) {
        self.machine.narrate(0, self.queens().to_vec(), self.search.order, listener);
    }

    /// The moment so many `lines` after this step.
    pub fn moment_after(&self, lines: usize) -> Moment {
        let mut found = None;
        if lines > 0 {
            self.next_lines(&mut |moment| {
                if moment.lines.len() == lines {
                    found = Some(moment.clone());
                }
            });
        }
        found.unwrap_or_else(|| self.moment())
    }

    /// How many lines can run without completing another step.
    pub fn spare_lines(&self) -> usize {
        let (lines, event) = self.machine.lines_ahead();
        lines.saturating_sub(event.is_some().into())
    }

    pub fn state(&self) -> super::describe::State {
        self.machine.state()
    }

    fn recorded_moment(&self) -> Moment {
        let mut moment = Run::implied(&self.search, self.queens(), self.last());
        moment.state.levels = self.machine.state().levels;
        if let Some(Event::Unplace(square)) = self.last() {
            let level = self.search.order.locate(square).0;
            moment.used_up = moment.state.levels.pop_if(|last| last.index != level);
        }
        moment
    }

    /// The flag arrays as they would be for queens that no machine of ours has placed.
    pub fn implied(search: &Search, queens: &[Square], event: Option<Event>) -> Moment {
        algorithms::implied(&search.setup(), queens, event)
    }

    /// Right after a `place`, passes over all that lies below that queen, given what it adds to
    /// the counters and the nodes at each depth of it. Then it takes her `unplace` and one step
    /// more, so that nothing of the subtree is missed on screen.
    pub(super) fn skip_subtree(&mut self, counters: Counters, below: &[u64]) {
        let depth = self.queens().len();
        if let Some(tree) = &mut self.tally.tree {
            tree.add(depth, below);
        }
        self.tally.counters = counters;
        self.machine.skip_subtree();
        self.recent = (self.machine.clone().into(), self.steps());
        self.advance(Goal::END, 2);
    }

    /// The same run at step 0, for looking at the shape of the tree. It keeps no tree of its own.
    pub(super) fn scout(&self) -> Run {
        let setup = self.search.setup();
        let machine = match &self.recording {
            Some(recording) => Box::new(Recorded::new(setup, recording.clone(), recording.orderly)),
            None => (self.search.algorithm.properties().start)(setup),
        };
        Run::of(&self.search, machine, None)
    }

    /// Whether a subtree is the same, whatever came before it.
    pub(super) fn can_be_scouted(&self) -> bool {
        !self.search.useless().leaves_flags()
    }

    /// Right after a `place`, leaves out all that lies below that queen, uncounted.
    pub(super) fn cut_subtree(&mut self) {
        self.machine.skip_subtree();
    }

    pub(super) fn machine(&self) -> Box<dyn AnyMachine> {
        self.machine.clone()
    }

    /// The event of the next step, which is not taken.
    pub fn peek(&self) -> Option<Event> {
        self.machine.lines_ahead().1
    }

    pub fn is_finished(&self) -> bool {
        self.peek().is_none()
    }

    pub fn is_recorded(&self) -> bool {
        self.recording.is_some()
    }

    /// How far the run has come, supposing that its first levels' subtrees are all as large.
    /// Without levels, that is not known.
    pub fn rough_fraction(&self) -> Option<f64> {
        self.tree()?;
        let choices = self.queens().iter().map(|&queen| self.search.order.locate(queen).1);
        Some(choices.rev().fold(0.0, |rest, choice| (choice as f64 + rest) / self.search.n as f64))
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.tally.tree.as_ref()
    }

    /// The step that placed the queen with so many before her.
    pub fn placed_at(&self, depth: usize) -> Option<u64> {
        let choice = self.search.order.locate(*self.queens().get(depth)?).1;
        Some(self.tree()?.subtree(depth, choice)?.placed_at)
    }

    /// Gives up counting them, so that subtrees can be passed over.
    pub fn forget_reads(&mut self) {
        if self.search.can_be_sized() {
            self.tally.reads = None;
        }
    }

    /// All the cells read so far, if this run counts them.
    pub fn reads(&self) -> Option<u64> {
        self.tally.reads
    }

    pub fn next_solution(&self) -> Goal {
        Goal::Solution(self.counters().solutions + 1)
    }

    pub fn search(&self) -> &Search {
        &self.search
    }

    pub fn counters(&self) -> Counters {
        self.tally.counters
    }

    pub fn steps(&self) -> u64 {
        self.tally.counters.steps
    }

    /// The event that led here; `None` at step 0.
    pub fn last(&self) -> Option<Event> {
        self.tally.last
    }

    /// The queens on the board, oldest first.
    pub fn queens(&self) -> &[Square] {
        &self.tally.queens
    }

    pub fn pos(&self) -> &[u8] {
        self.machine.pos()
    }

    /// The board that the program would print now.
    pub fn answer(&self) -> Vec<Square> {
        if self.tree().is_some() && !self.is_recorded() {
            self.search.order.squares(self.pos())
        } else {
            self.queens().to_vec()
        }
    }
}
