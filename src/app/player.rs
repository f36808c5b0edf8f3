//! The run on screen, and the jumps that take it elsewhere without holding up the keys.

use std::collections::VecDeque;

use super::{Gallery, Move, Reply};
use crate::engine::describe::Moment;
use crate::engine::{Event, Goal, Hunt, Outcome, Run, RunDirection, Seeker, Spot, Survey, Until};
use crate::text::{Message, msg, sentence};

/// Playing so many lines takes a few milliseconds at most.
const SLICE_LINES: u64 = 2_000;

/// A goal, and the lines to run after it.
type Route = (Goal, usize, IfEnded);

/// What to do if the run ends before a jump's goal.
enum IfEnded {
    LandAtEnd,
    Stay(Message),
    /// The goal came from the command line, so it is an error.
    Fail,
}

/// A copy of the run goes ahead, so the screen keeps its step until there is a new one.
struct Jump {
    goal: Goal,
    /// The lines to run once it is there, or as many as there are.
    line: usize,
    scout: Run,
    first_step: u64,
    if_ended: IfEnded,
    /// Where it started, unless it is too small to want undoing.
    origin: Option<Spot>,
}

pub struct Player {
    run: Run,
    /// The lines that have run since the step.
    line: usize,
    seeker: Seeker,
    survey: Survey,
    jump: Option<Jump>,
    /// Looks for the goal of the next jump, and says whether that is a line or a whole step.
    hunt: Option<(Hunt, bool)>,
    /// Moves that start from wherever the jump lands.
    waiting: VecDeque<Move>,
    /// Where the last jump started.
    origin: Option<Spot>,
}

impl Player {
    pub fn new(start: Run) -> Player {
        let (seeker, survey) = (Seeker::new(&start), Survey::new(&start));
        Player {
            run: start,
            line: 0,
            seeker,
            survey,
            jump: None,
            hunt: None,
            waiting: VecDeque::new(),
            origin: None,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn moment(&self) -> Moment {
        self.run.moment_after(self.line)
    }

    pub fn spot(&self) -> Spot {
        Spot { step: self.run.steps(), line: self.line }
    }

    /// Whether even the lines that follow the last step have run.
    pub fn is_at_last_line(&self) -> bool {
        self.run.is_finished() && self.line == self.run.spare_lines()
    }

    /// Takes back the lines that have run since the step.
    pub fn back_to_step(&mut self) {
        self.line = 0;
    }

    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    pub fn is_jumping(&self) -> bool {
        self.jump.is_some() || self.hunt.is_some() || !self.waiting.is_empty()
    }

    /// The steps that a jump has gone, and those still to go. Where the run's length is unknown,
    /// the way to its end is an estimate.
    pub fn distances(&self) -> Option<(f64, f64)> {
        let (jump, (step, target)) = (self.jump.as_ref()?, self.progress()?);
        let end = self.survey.estimated_steps().filter(|_| jump.goal == Goal::END);
        let target = target.map(|target| target as f64).or(end)?;
        Some(((step - jump.first_step) as f64, target - step as f64))
    }

    /// The step that the jump has come to, and the step it is going to if that is known.
    pub fn progress(&self) -> Option<(u64, Option<u64>)> {
        if let Some((hunt, _)) = &self.hunt {
            return Some((hunt.progress(), None));
        }
        let jump = self.jump.as_ref()?;
        let target = match jump.goal {
            Goal::END => self.survey.totals().map(|totals| totals.steps),
            Goal::Step(step) => Some(step),
            _ => None,
        };
        Some((jump.scout.steps(), target))
    }

    /// Sets out for a goal that has to exist.
    pub fn open_at(&mut self, goal: Goal) {
        self.start_for((goal, 0, IfEnded::Fail), None);
    }

    /// A move to a fixed step replaces what is under way; any other waits its turn.
    pub fn request(&mut self, way: Move) {
        if let Move::To(_) | Move::DragTo(_) = way {
            (self.jump, self.hunt) = (None, None);
            self.waiting.clear();
        }
        self.waiting.push_back(way);
    }

    /// Sets out for the next time that something happens, or the last. It stops on that line, or
    /// else at the end of that line's step.
    pub fn run_until(&mut self, until: Until, direction: RunDirection, to_the_line: bool) {
        self.stop();
        let from = match direction {
            // What happened in the step on screen is not before it.
            RunDirection::Back if !to_the_line => {
                Spot { step: self.run.steps().saturating_sub(1), line: 1 }
            }
            _ => self.spot(),
        };
        self.hunt = Some((Hunt::new(until, direction, from, &self.run, &self.seeker), to_the_line));
    }

    pub fn has_jumped(&self) -> bool {
        self.origin.is_some()
    }

    pub fn forget_jump(&mut self) {
        self.origin = None;
        if let Some(jump) = &mut self.jump {
            jump.origin = None;
        }
    }

    /// Gives up the jump, keeping any ground that it has gained.
    pub fn stop(&mut self) {
        self.hunt = None;
        self.waiting.clear();
        if let Some(jump) = self.jump.take().filter(|jump| jump.scout.steps() > self.run.steps()) {
            self.land(jump.scout, 0, jump.origin);
        }
    }

    /// Does one slice of the jump under way, or of the next that waits.
    pub fn work_on_jump(&mut self) -> Reply {
        if let Some((hunt, to_the_line)) = &mut self.hunt {
            let Some(found) = hunt.work(&self.run, &mut self.seeker) else { return Reply::Done };
            let found =
                found.map(|spot| if *to_the_line { spot } else { Spot::at(spot.whole_step()) });
            let direction = hunt.direction;
            self.hunt = None;
            let Some(Spot { step, line }) = found else {
                return Reply::Say(msg!(match direction {
                    RunDirection::Forwards => "until.never-again",
                    RunDirection::Back => "until.never-before",
                }));
            };
            self.start_for((Goal::Step(step), line, IfEnded::LandAtEnd), Some(self.spot()));
        }
        if self.jump.is_none()
            && let Some(way) = self.waiting.pop_front()
        {
            let plan = match self.plan(way) {
                Ok(plan) => plan,
                Err(notice) => return Reply::Say(notice),
            };
            let is_small = matches!(
                way,
                Move::Forward | Move::Back | Move::NextLine | Move::PreviousLine | Move::DragTo(_)
            );
            self.start_for(plan, if is_small { None } else { Some(self.spot()) });
        }
        let Some(mut jump) = self.jump.take() else { return Reply::Done };
        match (self.seeker.work(&mut jump.scout, jump.goal), jump.if_ended) {
            (None, if_ended) => self.jump = Some(Jump { if_ended, ..jump }),
            (Some(Outcome::Arrived), _) | (_, IfEnded::LandAtEnd) => {
                self.land(jump.scout, jump.line, jump.origin)
            }
            (_, IfEnded::Stay(notice)) => {
                self.survey.observe(&jump.scout);
                return Reply::Say(notice);
            }
            (_, IfEnded::Fail) => {
                return Reply::Fail(sentence::past_the_end(&jump.scout, jump.goal));
            }
        }
        Reply::Done
    }

    pub fn work_on_gallery(&mut self, gallery: &mut Gallery) {
        gallery.work(&mut self.seeker, &self.run);
    }

    pub fn work_on_survey(&mut self) {
        self.survey.work(&mut self.seeker);
    }

    /// Takes up to `most` steps, and says whether playback has come to a stop.
    pub fn play(&mut self, most: u64, stop_at_solution: bool) -> bool {
        let goal = if stop_at_solution { self.run.next_solution() } else { Goal::END };
        let outcome = self.seeker.replay(&mut self.run, goal, most);
        self.line = 0;
        self.survey.observe(&self.run);
        outcome.is_some() || self.run.is_finished()
    }

    /// Like [`Player::play`], but runs up to `most` lines. Also says how many it ran.
    pub fn play_lines(&mut self, most: u64, stop_at_solution: bool, stop: u64) -> (u64, bool) {
        for done in 0..most.min(SLICE_LINES) {
            if self.line < self.run.spare_lines() {
                self.line += 1;
            } else if self.run.is_finished() {
                return (done, true);
            } else {
                self.play(1, false);
                let is_at_solution = self.run.last() == Some(Event::Solution);
                if self.run.steps() >= stop || (stop_at_solution && is_at_solution) {
                    return (done + 1, true);
                }
            }
        }
        (most.min(SLICE_LINES), self.is_at_last_line())
    }

    fn plan(&self, way: Move) -> Result<Route, Message> {
        let (here, found) = (self.run.steps(), self.run.counters().solutions);
        let to = |step, line| (Goal::Step(step), line, IfEnded::LandAtEnd);
        let unplace = |depth| {
            (Goal::Unplace { after: here, depth }, 0, IfEnded::Stay(msg!("notice.no-unplace")))
        };
        Ok(match way {
            Move::Forward => to(here + 1, 0),
            Move::Back => to(self.spot().whole_step().saturating_sub(1), 0),
            Move::NextLine if self.line < self.run.spare_lines() || self.run.is_finished() => {
                to(here, self.line + 1)
            }
            Move::NextLine => to(here + 1, 0),
            Move::PreviousLine if self.line > 0 || here == 0 => {
                to(here, self.line.saturating_sub(1))
            }
            Move::PreviousLine => to(here - 1, usize::MAX),
            Move::To(step) | Move::DragTo(step) => to(step, 0),
            Move::BeforeJump => {
                let origin = self.origin.ok_or_else(|| msg!("notice.no-jump"))?;
                to(origin.step, origin.line)
            }
            Move::NextSolution => {
                let notice =
                    msg!(if found == 0 { "notice.no-solution" } else { "notice.no-next-solution" });
                (Goal::Solution(found + 1), 0, IfEnded::Stay(notice))
            }
            Move::PreviousSolution => {
                match found - u64::from(self.run.last() == Some(Event::Solution) && self.line == 0)
                {
                    0 => return Err(msg!("notice.no-previous-solution")),
                    number => (Goal::Solution(number), 0, IfEnded::LandAtEnd),
                }
            }
            Move::NextUnplace => unplace(usize::MAX),
            Move::OverSubtree if self.run.queens().is_empty() => {
                return Err(msg!("notice.no-queen"));
            }
            Move::OverSubtree => unplace(self.run.queens().len()),
        })
    }

    fn start_for(&mut self, (goal, line, if_ended): Route, origin: Option<Spot>) {
        let scout = self.seeker.start_for(&self.run, goal);
        self.jump = Some(Jump { goal, line, first_step: scout.steps(), scout, if_ended, origin });
    }

    fn land(&mut self, run: Run, line: usize, origin: Option<Spot>) {
        self.survey.observe(&run);
        (self.line, self.run) = (line.min(run.spare_lines()), run);
        self.origin = origin.filter(|&origin| origin != self.spot()).or(self.origin);
    }
}
