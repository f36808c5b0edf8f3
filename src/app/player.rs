//! The run on screen, and the jumps that take it elsewhere without holding up the keys.

use std::collections::VecDeque;

use super::{Gallery, Move, Reply};
use crate::engine::{Event, Goal, Outcome, Run, Seeker, Survey};
use crate::text::{Message, msg, sentence};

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
    scout: Run,
    if_ended: IfEnded,
    /// Where it started, unless it is too small to want undoing.
    origin: Option<u64>,
}

pub struct Player {
    run: Run,
    seeker: Seeker,
    survey: Survey,
    jump: Option<Jump>,
    /// Moves that start from wherever the jump lands.
    waiting: VecDeque<Move>,
    /// The step at which the last jump started.
    origin: Option<u64>,
}

impl Player {
    pub fn new(start: Run) -> Player {
        let (seeker, survey) = (Seeker::new(&start), Survey::new(&start));
        Player { run: start, seeker, survey, jump: None, waiting: VecDeque::new(), origin: None }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    pub fn is_jumping(&self) -> bool {
        self.jump.is_some() || !self.waiting.is_empty()
    }

    /// The step that the jump has come to, and the step it is going to if that is known.
    pub fn progress(&self) -> Option<(u64, Option<u64>)> {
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
        self.start_for(goal, IfEnded::Fail, None);
    }

    /// A move to a fixed step replaces what is under way; any other waits its turn.
    pub fn request(&mut self, way: Move) {
        if let Move::To(_) | Move::DragTo(_) = way {
            self.jump = None;
            self.waiting.clear();
        }
        self.waiting.push_back(way);
    }

    /// Gives up the jump, keeping any ground that it has gained.
    pub fn stop(&mut self) {
        self.waiting.clear();
        if let Some(jump) = self.jump.take().filter(|jump| jump.scout.steps() > self.run.steps()) {
            self.land(jump.scout, jump.origin);
        }
    }

    /// Does one slice of the jump under way, or of the next that waits.
    pub fn work_on_jump(&mut self) -> Reply {
        if self.jump.is_none()
            && let Some(way) = self.waiting.pop_front()
        {
            let (goal, if_ended) = match self.plan(way) {
                Ok(plan) => plan,
                Err(notice) => return Reply::Say(notice),
            };
            let is_small = matches!(way, Move::Forward | Move::Back | Move::DragTo(_));
            self.start_for(goal, if_ended, if is_small { None } else { Some(self.run.steps()) });
        }
        let Some(mut jump) = self.jump.take() else { return Reply::Done };
        match (self.seeker.work(&mut jump.scout, jump.goal), jump.if_ended) {
            (None, if_ended) => self.jump = Some(Jump { if_ended, ..jump }),
            (Some(Outcome::Arrived), _) | (_, IfEnded::LandAtEnd) => {
                self.land(jump.scout, jump.origin)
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
        self.survey.observe(&self.run);
        outcome.is_some() || self.run.is_finished()
    }

    fn plan(&self, way: Move) -> Result<(Goal, IfEnded), Message> {
        let (here, found) = (self.run.steps(), self.run.counters().solutions);
        let unplace = |depth| {
            (Goal::Unplace { after: here, depth }, IfEnded::Stay(msg!("notice.no-unplace")))
        };
        Ok(match way {
            Move::Forward => (Goal::Step(here + 1), IfEnded::LandAtEnd),
            Move::Back => (Goal::Step(here.saturating_sub(1)), IfEnded::LandAtEnd),
            Move::To(step) | Move::DragTo(step) => (Goal::Step(step), IfEnded::LandAtEnd),
            Move::BeforeJump => {
                (Goal::Step(self.origin.ok_or_else(|| msg!("notice.no-jump"))?), IfEnded::LandAtEnd)
            }
            Move::NextSolution => {
                let notice =
                    msg!(if found == 0 { "notice.no-solution" } else { "notice.no-next-solution" });
                (Goal::Solution(found + 1), IfEnded::Stay(notice))
            }
            Move::PreviousSolution => {
                match found - u64::from(self.run.last() == Some(Event::Solution)) {
                    0 => return Err(msg!("notice.no-previous-solution")),
                    number => (Goal::Solution(number), IfEnded::LandAtEnd),
                }
            }
            Move::NextUnplace => unplace(usize::MAX),
            Move::OverSubtree if self.run.queens().is_empty() => {
                return Err(msg!("notice.no-queen"));
            }
            Move::OverSubtree => unplace(self.run.queens().len()),
        })
    }

    fn start_for(&mut self, goal: Goal, if_ended: IfEnded, origin: Option<u64>) {
        self.jump =
            Some(Jump { goal, scout: self.seeker.start_for(&self.run, goal), if_ended, origin });
    }

    fn land(&mut self, run: Run, origin: Option<u64>) {
        self.origin = origin.filter(|&origin| origin != run.steps()).or(self.origin);
        self.survey.observe(&run);
        self.run = run;
    }
}
