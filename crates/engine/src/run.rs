//! A machine at one step of its search, with everything that the screen shows about that step.

use std::sync::Arc;

use super::algorithms::{self, ReplayMachine};
use super::describe::Snapshot;
use super::stepping::{AnyMachine, Counters, ExploredTree, RunRecord, SeekGoal, SeekOutcome};
use super::{Event, Recording, Search, Square};

/// The number of steps between saved copies of the machine. Describing a step replays up to twice
/// this many steps.
const COPY_INTERVAL: u64 = 1_024;

#[derive(Clone)]
pub struct Run {
    search: Arc<Search>,
    machine: Box<dyn AnyMachine>,
    record: RunRecord,
    /// A recent copy of the machine, and its step number. Steps normally run without tracing, so
    /// the last step is replayed from this copy when it has to be described.
    recent_copy: (Arc<dyn AnyMachine>, u64),
    recording: Option<Arc<Recording>>,
}

impl Run {
    pub fn new(search: &Search) -> Run {
        let machine = (search.algorithm.properties().start)(search.setup());
        let tree = if search.fills_rows_or_columns_in_turn() {
            Some(ExploredTree::new(search.n))
        } else {
            None
        };
        Run::from_machine(search, machine, tree)
    }

    /// Creates a run that replays `recording`. Only the board size, the puzzle and the order of
    /// `search` are used. The run has a tree for as long as the events form a depth-first
    /// traversal.
    pub fn from_recording(search: &Search, recording: Arc<Recording>) -> Run {
        let machine = ReplayMachine::new(search.setup(), recording.clone(), recording.events.len());
        let run = Run::from_machine(search, Box::new(machine), Some(ExploredTree::new(search.n)));
        Run { recording: Some(recording), ..run }
    }

    /// Creates a run that also counts the array elements that its tests read.
    pub fn with_read_counting(search: &Search) -> Run {
        let mut run = Run::new(search);
        run.record.reads = Some(0);
        run
    }

    fn from_machine(
        search: &Search,
        machine: Box<dyn AnyMachine>,
        tree: Option<ExploredTree>,
    ) -> Run {
        Run {
            search: Arc::new(search.clone()),
            recent_copy: (machine.clone().into(), 0),
            machine,
            record: RunRecord::new(search.order, tree),
            recording: None,
        }
    }

    pub fn step(&mut self) -> Option<Event> {
        match self.advance(SeekGoal::END, 1) {
            Some(SeekOutcome::Ended) => None,
            _ => self.last_event(),
        }
    }

    /// Steps towards `goal`. Returns `None` if `max_steps` steps were not enough.
    pub fn advance(&mut self, goal: SeekGoal, mut max_steps: u64) -> Option<SeekOutcome> {
        loop {
            let before = self.steps();
            let mut steps = max_steps.min(COPY_INTERVAL);
            let tree_end = if self.tree().is_some() { self.depth_first_end_step() } else { None };
            if let Some(end) = tree_end {
                steps = steps.min(end - before);
            }
            let is_copy_due = before - self.recent_copy.1 >= COPY_INTERVAL;
            let copy = if is_copy_due { Some(self.machine.clone()) } else { None };
            let outcome = self.machine.advance(&mut self.record, goal, steps);
            if let Some(copy) = copy
                && self.steps() > before
            {
                self.recent_copy = (copy.into(), before);
            }
            if tree_end == Some(self.steps()) {
                self.record.tree = None;
            }
            max_steps -= steps;
            if outcome.is_some() || max_steps == 0 {
                return outcome;
            }
        }
    }

    /// Returns the step after which a recording stops being a depth-first traversal, if it does
    /// stop.
    pub fn depth_first_end_step(&self) -> Option<u64> {
        let Recording { events, traversal_len } = &**self.recording.as_ref()?;
        if *traversal_len < events.len() { Some(*traversal_len as u64) } else { None }
    }

    /// Returns the machine's description of the most recent step.
    pub fn snapshot(&self) -> Snapshot {
        if self.is_recorded() {
            return self.recorded_snapshot();
        }
        let mut queens = self.queens().to_vec();
        match self.last_event() {
            None => return Snapshot { state: self.recent_copy.0.state(), ..Snapshot::default() },
            Some(Event::Place(_)) => _ = queens.pop(),
            Some(Event::Unplace(square)) => queens.push(square),
            Some(_) => {}
        }
        let (machine, step) = &self.recent_copy;
        machine.describe_step(self.steps() - 1 - step, queens, self.search.order, &mut |_| {})
    }

    /// Calls `listener` for each line of code that runs between this step and the next step, or the
    /// end of the run.
    pub fn for_each_line_of_next_step(&self, listener: &mut dyn FnMut(&Snapshot)) {
        self.machine.describe_step(0, self.queens().to_vec(), self.search.order, listener);
    }

    /// Returns the snapshot after `lines` more lines of code have run.
    pub fn snapshot_after_lines(&self, lines: usize) -> Snapshot {
        let mut found = None;
        if lines > 0 {
            self.for_each_line_of_next_step(&mut |snapshot| {
                if snapshot.lines.len() == lines {
                    found = Some(snapshot.clone());
                }
            });
        }
        found.unwrap_or_else(|| self.snapshot())
    }

    /// Returns how many lines of code can run without completing another step.
    pub fn lines_before_next_step(&self) -> usize {
        let (lines, event) = self.machine.peek_step();
        if event.is_some() { lines.saturating_sub(1) } else { lines }
    }

    pub fn state(&self) -> super::describe::MachineState {
        self.machine.state()
    }

    fn recorded_snapshot(&self) -> Snapshot {
        let mut snapshot =
            Run::snapshot_from_queens(&self.search, self.queens(), self.last_event());
        snapshot.state.levels = self.machine.state().levels;
        if let Some(Event::Unplace(square)) = self.last_event() {
            let level = self.search.order.level_and_choice(square).0;
            snapshot.exhausted_level = snapshot.state.levels.pop_if(|last| last.index != level);
        }
        snapshot
    }

    /// Builds a snapshot with the flag arrays that `queens` would have set. This is for queens that
    /// were not placed by a built-in algorithm.
    pub fn snapshot_from_queens(
        search: &Search,
        queens: &[Square],
        event: Option<Event>,
    ) -> Snapshot {
        algorithms::snapshot_from_queens(&search.setup(), queens, event)
    }

    /// Skips the subtree below the queen that was just placed. `counters` holds the totals as they
    /// would be after the subtree, and `subtree_nodes_per_level` holds its node count at each
    /// depth. The run then removes the queen and takes one more step, so that the screen shows the
    /// same as if the subtree had been searched.
    pub(super) fn skip_subtree(&mut self, counters: Counters, subtree_nodes_per_level: &[u64]) {
        let depth = self.queens().len();
        if let Some(tree) = &mut self.record.tree {
            tree.add_skipped_nodes(depth, subtree_nodes_per_level);
        }
        self.record.counters = counters;
        self.machine.skip_subtree();
        self.recent_copy = (self.machine.clone().into(), self.steps());
        self.advance(SeekGoal::END, 2);
    }

    /// Returns a new run of the same search at step 0, for exploring the shape of the search tree.
    /// The new run (called a scout elsewhere) does not record a tree of its own.
    pub(super) fn copy_for_exploring(&self) -> Run {
        let setup = self.search.setup();
        let machine = match &self.recording {
            Some(recording) => {
                Box::new(ReplayMachine::new(setup, recording.clone(), recording.traversal_len))
            }
            None => (self.search.algorithm.properties().start)(setup),
        };
        Run::from_machine(&self.search, machine, None)
    }

    /// Returns whether each subtree is the same regardless of what the search did before it.
    pub(super) fn has_independent_subtrees(&self) -> bool {
        !self.search.ineffective_lines().never_clears_flags()
    }

    /// Skips the subtree below the queen that was just placed, without updating the counters.
    pub(super) fn skip_subtree_without_counting(&mut self) {
        self.machine.skip_subtree();
    }

    pub(super) fn clone_machine(&self) -> Box<dyn AnyMachine> {
        self.machine.clone()
    }

    /// Returns the event of the next step, without taking that step.
    pub fn peek_next_event(&self) -> Option<Event> {
        self.machine.peek_step().1
    }

    pub fn is_finished(&self) -> bool {
        self.peek_next_event().is_none()
    }

    pub fn is_recorded(&self) -> bool {
        self.recording.is_some()
    }

    /// Estimates the fraction of the run that is done, assuming that sibling subtrees are equally
    /// large. Returns `None` for an algorithm without levels.
    pub fn estimated_progress(&self) -> Option<f64> {
        self.tree()?;
        let choices =
            self.queens().iter().map(|&queen| self.search.order.level_and_choice(queen).1);
        Some(choices.rev().fold(0.0, |rest, choice| (choice as f64 + rest) / self.search.n as f64))
    }

    pub fn tree(&self) -> Option<&ExploredTree> {
        self.record.tree.as_ref()
    }

    /// Returns the step that placed the queen at `depth`, where the first queen has depth 0.
    pub fn placement_step(&self, depth: usize) -> Option<u64> {
        let choice = self.search.order.level_and_choice(*self.queens().get(depth)?).1;
        Some(self.tree()?.subtree(depth, choice)?.placed_at)
    }

    /// Stops counting array reads if doing so lets a seek skip subtrees. The reads in a skipped
    /// subtree cannot be computed.
    pub fn stop_counting_reads(&mut self) {
        if self.search.can_compute_subtree_sizes() {
            self.record.reads = None;
        }
    }

    /// Returns the number of array elements read so far, if this run counts them.
    pub fn reads(&self) -> Option<u64> {
        self.record.reads
    }

    pub fn next_solution(&self) -> SeekGoal {
        SeekGoal::Solution(self.counters().solutions + 1)
    }

    pub fn search(&self) -> &Search {
        &self.search
    }

    pub fn counters(&self) -> Counters {
        self.record.counters
    }

    pub fn steps(&self) -> u64 {
        self.record.counters.steps
    }

    /// Returns the event of the most recent step, or `None` at step 0.
    pub fn last_event(&self) -> Option<Event> {
        self.record.last
    }

    /// Returns the queens on the board, oldest first.
    pub fn queens(&self) -> &[Square] {
        &self.record.queens
    }

    pub fn choices_by_level(&self) -> &[u8] {
        self.machine.choices_by_level()
    }

    /// Returns the board that the program would print now.
    pub fn printed_board(&self) -> Vec<Square> {
        if self.tree().is_some() && !self.is_recorded() {
            self.search.order.squares_from_pos(self.choices_by_level())
        } else {
            self.queens().to_vec()
        }
    }
}
