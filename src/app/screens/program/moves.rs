//! Moving through a program's trace, by steps or by lines.

use super::{ProgramScreen, empty_board};
use crate::app::screens::Running;
use crate::app::{Move, Reply};
use crate::engine::{Event, Goal, Outcome, Run};
use crate::student::program::{Extent, Verdict};
use crate::text::msg;

impl ProgramScreen {
    pub(super) fn go(&mut self, way: Move) -> Reply {
        self.playback.pause();
        let (here, before) = (self.run.steps() as usize, (self.run.steps(), self.moment));
        let events = self.events();
        let next = |wanted: &dyn Fn(&Event) -> bool| {
            events[here..].iter().position(wanted).map(|ahead| here + ahead + 1)
        };
        let step = match way {
            Move::Forward | Move::Back | Move::NextLine | Move::PreviousLine => {
                self.nudge(matches!(way, Move::Forward | Move::NextLine));
                return Reply::Done;
            }
            Move::To(_) | Move::DragTo(_) if way == Move::LAST && self.is_by_lines() => {
                self.origin = Some(before);
                self.show_moment(self.last_moment());
                return Reply::Done;
            }
            Move::To(moment) if self.exploration().is_none() => {
                self.origin = Some(before);
                self.show_moment(usize::try_from(moment).unwrap_or(usize::MAX));
                return Reply::Done;
            }
            Move::BeforeJump => {
                let Some((step, moment)) = self.origin else {
                    return Reply::Say(msg!("notice.no-jump"));
                };
                self.origin = Some(before);
                self.show(step, moment);
                return Reply::Done;
            }
            Move::To(step) | Move::DragTo(step) => Ok(usize::try_from(step).unwrap_or(usize::MAX)),
            Move::NextSolution => {
                next(&|event| *event == Event::Solution).ok_or("notice.no-next-solution")
            }
            Move::PreviousSolution => {
                let earlier = events[..here.saturating_sub(1)]
                    .iter()
                    .rposition(|event| *event == Event::Solution);
                earlier.map(|index| index + 1).ok_or("notice.no-previous-solution")
            }
            Move::NextUnplace => {
                next(&|event| matches!(event, Event::Unplace(_))).ok_or("notice.no-unplace")
            }
            Move::OverSubtree => match self.run.queens().last() {
                Some(&queen) => {
                    next(&|event| *event == Event::Unplace(queen)).ok_or("notice.no-unplace")
                }
                None => Err("notice.no-queen"),
            },
        };
        match step {
            Ok(step) => {
                self.origin = Some(before);
                self.show_step(step);
                Reply::Done
            }
            Err(_) if self.is_waiting() => Reply::Say(msg!("program.not-yet")),
            Err(_)
                if way != Move::PreviousSolution
                    && self.found().is_some_and(|found| found.tracing.extent == Extent::Cut) =>
            {
                Reply::Say(msg!("program.past-cut"))
            }
            Err(key) => Reply::Say(msg!(key)),
        }
    }

    /// One line or one step, on or back.
    fn nudge(&mut self, is_forwards: bool) {
        let by = if is_forwards { 1 } else { -1 };
        if self.is_by_lines() {
            self.show_moment(self.moment.saturating_add_signed(by));
        } else {
            self.show_step((self.run.steps() as usize).saturating_add_signed(by));
        }
    }

    pub(super) fn go_to_mistake(&mut self) -> Reply {
        self.playback.pause();
        let Some(moment) = self.found().and_then(|found| Some(found.mistake.as_ref()?.instant))
        else {
            return Reply::Say(match (self.judged(), self.found()) {
                (Some(judged), _) if judged.verdict == Verdict::Right => msg!("program.no-mistake"),
                _ if self.is_waiting() => msg!("program.not-yet"),
                (Some(judged), Some(found)) if judged.verdict == Verdict::Wrong => {
                    msg!("check.sentence", what = found.without_mistake(judged))
                }
                _ => msg!("program.not-found"),
            });
        };
        self.origin = Some((self.run.steps(), self.moment));
        self.show_moment(moment);
        Reply::Done
    }

    pub(super) fn show_step(&mut self, step: usize) {
        let step = step.min(self.events().len());
        let moment = self.found().and_then(|found| {
            let exploration = found.exploration.as_ref()?;
            let first_call = found.tracing.trace.calls[exploration.nodes[0].call].start;
            let start = first_call
                .min(exploration.instants.first().map_or(0, |first| first.saturating_sub(1)));
            Some(step.checked_sub(1).map_or(start, |index| exploration.instants[index]))
        });
        self.show(step as u64, moment.unwrap_or(0));
    }

    pub(super) fn show_moment(&mut self, moment: usize) {
        let moment = moment.min(self.last_moment());
        self.show(
            self.exploration().map_or(0, |exploration| exploration.steps_at(moment)) as u64,
            moment,
        );
    }

    /// A trace is short enough to be played again from its start.
    fn show(&mut self, step: u64, moment: usize) {
        if let Some(exploration) = self.exploration() {
            self.run = Run::recorded(&exploration.search, exploration.recording.clone());
            self.run.advance(Goal::Step(step), u64::MAX);
        } else {
            self.run = empty_board(self.run.search().n);
        }
        self.moment = moment.min(self.last_moment());
    }

    pub(super) fn play(&mut self) {
        let (step, due) =
            (self.run.steps() as usize, usize::try_from(self.playback.due()).unwrap_or(usize::MAX));
        let solution = self.events()[step..].iter().position(|event| *event == Event::Solution);
        let stop =
            solution.filter(|_| self.playback.pause_at_solutions).map(|ahead| step + ahead + 1);
        if self.is_by_lines() {
            self.show_moment(self.moment.saturating_add(due));
        } else {
            self.show_step(step.saturating_add(due));
        }
        self.playback.took(due as u64);
        if let Some(stop) = stop.filter(|&stop| self.run.steps() as usize >= stop) {
            self.show_step(stop);
            self.playback.pause();
        } else if self.is_finished() {
            self.playback.pause();
        }
    }

    pub(super) fn is_at_end(&self) -> bool {
        if self.is_by_lines() { self.moment == self.last_moment() } else { self.run.is_finished() }
    }

    /// The step that a goal of the command line is, if the trace has come to it.
    pub(super) fn step_of(&self, goal: Goal) -> Option<u64> {
        let exploration = self.exploration()?;
        let mut run = Run::recorded(&exploration.search, exploration.recording.clone());
        (run.advance(goal, u64::MAX) == Some(Outcome::Arrived)).then(|| run.steps())
    }
}
