//! Two algorithms side by side, each making one test at every tick.

use super::Move;
use nqueens_engine::{Event, Goal, Run, Search, SeekOutcome, Seeker, Survey};

/// About a millisecond.
const SLICE: u64 = 5_000;
/// A jump replays this many slices, about half a second, before it gives up counting reads.
const SLICES_WITH_READS: usize = 400;

struct Side {
    run: Run,
    seeker: Seeker,
    /// Finds the length of the search, with a seeker of its own since it counts no reads.
    survey: (Survey, Seeker),
}

/// How much of a search is done, from 0 to 1.
pub enum Done {
    Exactly(f64),
    Roughly(f64),
    Unknown,
}

impl Side {
    /// Goes to its `test`-th test and any report that follows it, or to its end if it has fewer.
    fn reach(&mut self, test: u64) {
        let run = &mut self.run;
        while self.seeker.replay(run, Goal::Test(test), u64::MAX).is_none() {}
        if matches!(run.last_event(), Some(Event::Place(_)))
            && matches!(run.peek(), Some(Event::Solution | Event::Discard | Event::Wipeout(_)))
        {
            run.step();
        }
    }
}

pub struct Race {
    sides: [Side; 2],
    tick: u64,
    /// The tick that it is on its way to.
    target: u64,
    /// How many slices the sides have been seeking it for, each at its own pace. On the way to a
    /// solution they go tick by tick instead.
    seeking: Option<usize>,
}

impl Race {
    pub fn new(searches: [&Search; 2]) -> Race {
        let sides = searches.map(|search| {
            let (run, plain) = (Run::counting_reads(search), Run::new(search));
            Side {
                seeker: Seeker::new(&run),
                run,
                survey: (Survey::new(&plain), Seeker::new(&plain)),
            }
        });
        Race { sides, tick: 0, target: 0, seeking: None }
    }

    pub fn runs(&self) -> [&Run; 2] {
        [&self.sides[0].run, &self.sides[1].run]
    }

    pub fn done(&self, side: usize) -> Done {
        let Side { run, survey: (survey, _), .. } = &self.sides[side];
        match survey.totals() {
            Some(totals) => Done::Exactly(run.counters().tests as f64 / totals.tests.max(1) as f64),
            None => match survey.estimated_steps() {
                Some(steps) => Done::Roughly(run.steps() as f64 / steps),
                None => Done::Unknown,
            },
        }
    }

    pub fn is_surveying(&self) -> bool {
        self.sides.iter().any(|side| side.survey.0.is_working())
    }

    pub fn work_on_surveys(&mut self) {
        for Side { survey: (survey, seeker), .. } in &mut self.sides {
            survey.work(seeker);
        }
    }

    /// One more than the tests made, at the end, when the last queens come off.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn is_finished(&self) -> bool {
        self.runs().iter().all(|run| run.is_finished())
    }

    pub fn is_jumping(&self) -> bool {
        self.seeking.is_some() || (self.tick < self.target && !self.is_finished())
    }

    /// False if both sides are seen to end soon without another solution.
    pub fn may_find_more(&self) -> bool {
        const LOOK_AHEAD: u64 = 200_000;
        let may_find = |run: &Run| {
            run.clone().advance(run.next_solution(), LOOK_AHEAD) != Some(SeekOutcome::Ended)
        };
        self.runs().into_iter().any(may_find)
    }

    pub fn request(&mut self, way: Move) {
        let here =
            if self.target == u64::MAX || self.is_finished() { self.tick } else { self.target };
        if way == Move::NextSolution && self.seeking.is_some() {
            return;
        }
        self.target = match way {
            Move::Forward => here + 1,
            Move::Back => here.saturating_sub(1),
            Move::To(tick) => tick,
            Move::NextSolution => u64::MAX,
            _ => here,
        };
        if way != Move::NextSolution {
            self.start_seeking();
        }
    }

    /// The side that is ahead comes back to the other.
    pub fn stop(&mut self) {
        let unfinished = self.runs().into_iter().filter(|run| !run.is_finished());
        match unfinished.map(|run| run.counters().tests).min() {
            Some(behind) if self.seeking.is_some() => {
                self.target = behind;
                self.start_seeking();
            }
            _ => self.target = self.tick,
        }
    }

    /// Does one slice of a jump.
    pub fn work(&mut self) {
        let Some(slices) = self.seeking else {
            if self.play(self.target - self.tick, true) {
                self.target = self.tick;
            }
            return;
        };
        self.seeking = Some(slices + 1);
        let mut is_there = true;
        for Side { run, seeker, .. } in &mut self.sides {
            if slices == SLICES_WITH_READS && !run.is_finished() {
                run.stop_counting_reads();
            }
            is_there &= seeker.work(run, Goal::Test(self.target)).is_some();
        }
        if is_there {
            for side in &mut self.sides {
                side.reach(self.target);
            }
            let [left, right] = self.runs().map(|run| run.counters().tests);
            self.tick = self.target.min(left.max(right) + 1);
            (self.target, self.seeking) = (self.tick, None);
        }
    }

    /// Takes up to `most` ticks, and says whether it has come to a stop.
    pub fn play(&mut self, most: u64, stop_at_solution: bool) -> bool {
        let solutions = |race: &Race| race.runs().map(|run| run.counters().solutions);
        let before = solutions(self);
        for _ in 0..most.min(SLICE) {
            self.tick += 1;
            self.target = self.target.max(self.tick);
            for side in &mut self.sides {
                side.reach(self.tick);
            }
            if self.is_finished() || (stop_at_solution && solutions(self) != before) {
                return true;
            }
        }
        false
    }

    fn start_seeking(&mut self) {
        for side in &mut self.sides {
            side.run = side.seeker.start_for(&side.run, Goal::Test(self.target));
        }
        self.seeking = Some(0);
    }
}
