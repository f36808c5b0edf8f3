//! A race runs two algorithms side by side. Each algorithm tests one square per tick.

use super::RunMove;
use nqueens_engine::{Event, Run, RunMeasurement, Search, SeekGoal, SeekOutcome, Seeker};

/// One slice of work plays at most this number of ticks, which takes about a millisecond.
const TICKS_PER_SLICE: u64 = 5_000;
/// A jump stops counting array reads after this number of slices, which take about half a second.
const MAX_SLICES_COUNTING_READS: usize = 400;

struct RaceSide {
    run: Run,
    seeker: Seeker,
    /// Finds the length of the search.
    measurement: RunMeasurement,
    /// `measurement` cannot share `seeker`, because its run does not count array reads, whereas the
    /// run on screen does.
    measurement_seeker: Seeker,
}

/// The fraction of a search that is complete, from 0 to 1.
pub enum SearchProgress {
    Exact(f64),
    Estimated(f64),
    Unknown,
}

impl RaceSide {
    /// Advances the run until it has tested `test` squares, and includes any step that directly
    /// follows to report a solution, a discarded board, or a row or column with no safe square
    /// left. A run with fewer tests advances to its end.
    fn advance_to_test_count(&mut self, test: u64) {
        let run = &mut self.run;
        while self.seeker.step_towards_goal(run, SeekGoal::Test(test), u64::MAX).is_none() {}
        if matches!(run.last_event(), Some(Event::Place(_)))
            && matches!(
                run.peek_next_event(),
                Some(Event::Solution | Event::Discard | Event::Wipeout(_))
            )
        {
            run.step();
        }
    }
}

pub struct Race {
    sides: [RaceSide; 2],
    tick: u64,
    /// The tick that the race is jumping to.
    target: u64,
    /// The number of slices that the sides have spent seeking the target independently. This is
    /// `None` during a jump to a solution, in which both sides advance tick by tick.
    slices_spent_seeking: Option<usize>,
}

impl Race {
    pub fn new(searches: [&Search; 2]) -> Race {
        let sides = searches.map(|search| {
            let run = Run::with_read_counting(search);
            let plain = Run::new(search);
            RaceSide {
                seeker: Seeker::new(&run),
                run,
                measurement: RunMeasurement::new(&plain),
                measurement_seeker: Seeker::new(&plain),
            }
        });
        Race { sides, tick: 0, target: 0, slices_spent_seeking: None }
    }

    pub fn runs(&self) -> [&Run; 2] {
        [&self.sides[0].run, &self.sides[1].run]
    }

    pub fn progress(&self, side: usize) -> SearchProgress {
        let RaceSide { run, measurement, .. } = &self.sides[side];
        match measurement.totals() {
            Some(totals) => {
                SearchProgress::Exact(run.counters().tests as f64 / totals.tests.max(1) as f64)
            }
            None => match measurement.estimated_steps() {
                Some(steps) => SearchProgress::Estimated(run.steps() as f64 / steps),
                None => SearchProgress::Unknown,
            },
        }
    }

    pub fn is_measuring_runs(&self) -> bool {
        self.sides.iter().any(|side| side.measurement.is_working())
    }

    pub fn work_on_run_measurements(&mut self) {
        for side in &mut self.sides {
            side.measurement.measure_one_slice(&mut side.measurement_seeker);
        }
    }

    /// Returns the current tick. Each algorithm tests one square per tick, and one extra tick at
    /// the end removes the remaining queens.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn is_finished(&self) -> bool {
        self.runs().iter().all(|run| run.is_finished())
    }

    pub fn is_jumping(&self) -> bool {
        self.slices_spent_seeking.is_some() || (self.tick < self.target && !self.is_finished())
    }

    /// Returns false if a short look ahead shows that both searches end without another solution.
    pub fn may_find_more_solutions(&self) -> bool {
        const LOOK_AHEAD_STEPS: u64 = 200_000;
        let may_find = |run: &Run| {
            run.clone().advance(run.next_solution(), LOOK_AHEAD_STEPS) != Some(SeekOutcome::Ended)
        };
        self.runs().into_iter().any(may_find)
    }

    pub fn request_move(&mut self, movement: RunMove) {
        let current_tick =
            if self.target == u64::MAX || self.is_finished() { self.tick } else { self.target };
        if movement == RunMove::NextSolution && self.slices_spent_seeking.is_some() {
            return;
        }
        self.target = match movement {
            RunMove::Forward => current_tick + 1,
            RunMove::Back => current_tick.saturating_sub(1),
            RunMove::To(tick) => tick,
            RunMove::NextSolution => u64::MAX,
            _ => current_tick,
        };
        if movement != RunMove::NextSolution {
            self.start_seeking();
        }
    }

    /// Cancels the jump. The side that is ahead goes back to the position of the other side.
    pub fn cancel_jump(&mut self) {
        let unfinished = self.runs().into_iter().filter(|run| !run.is_finished());
        match unfinished.map(|run| run.counters().tests).min() {
            Some(behind) if self.slices_spent_seeking.is_some() => {
                self.target = behind;
                self.start_seeking();
            }
            _ => self.target = self.tick,
        }
    }

    /// Does one slice of a jump.
    pub fn work_on_jump(&mut self) {
        let Some(slices) = self.slices_spent_seeking else {
            if self.play(self.target - self.tick, true) {
                self.target = self.tick;
            }
            return;
        };
        self.slices_spent_seeking = Some(slices + 1);
        let mut have_both_arrived = true;
        for RaceSide { run, seeker, .. } in &mut self.sides {
            if slices == MAX_SLICES_COUNTING_READS && !run.is_finished() {
                run.stop_counting_reads();
            }
            have_both_arrived &= seeker.seek_one_slice(run, SeekGoal::Test(self.target)).is_some();
        }
        if have_both_arrived {
            for side in &mut self.sides {
                side.advance_to_test_count(self.target);
            }
            let [left, right] = self.runs().map(|run| run.counters().tests);
            self.tick = self.target.min(left.max(right) + 1);
            self.target = self.tick;
            self.slices_spent_seeking = None;
        }
    }

    /// Plays up to `max_ticks` ticks. Returns true if playback should stop.
    pub fn play(&mut self, max_ticks: u64, stop_at_solution: bool) -> bool {
        let solutions = |race: &Race| race.runs().map(|run| run.counters().solutions);
        let before = solutions(self);
        for _ in 0..max_ticks.min(TICKS_PER_SLICE) {
            self.tick += 1;
            self.target = self.target.max(self.tick);
            for side in &mut self.sides {
                side.advance_to_test_count(self.tick);
            }
            if self.is_finished() || (stop_at_solution && solutions(self) != before) {
                return true;
            }
        }
        false
    }

    fn start_seeking(&mut self) {
        for side in &mut self.sides {
            side.run = side.seeker.best_starting_run(&side.run, SeekGoal::Test(self.target));
        }
        self.slices_spent_seeking = Some(0);
    }
}
