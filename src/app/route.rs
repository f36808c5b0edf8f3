//! Where each move leads from the place on screen.

use super::Move;
use super::watchable::Viewpoint;
use nqueens_checker::analysis::trace::Extent;
use nqueens_engine::{Event, Goal, RunPosition};
use nqueens_text::{Message, msg};

pub struct Route {
    pub goal: Goal,
    /// The lines to run once it is there, or as many as there are.
    pub line: usize,
    pub if_ended: IfEnded,
}

/// What to do if the run ends before the goal.
pub enum IfEnded {
    LandAtEnd,
    Stay(Message),
    /// The goal came from the command line, so it is an error.
    Fail,
}

impl Route {
    /// `origin` is where the last jump started. An error says why the move leads nowhere.
    pub fn of(way: Move, at: Viewpoint, origin: Option<RunPosition>) -> Result<Route, Message> {
        let (run, line) = (at.run, at.line);
        let (here, found) = (run.steps(), run.counters().solutions);
        let to = |step, line| Route::to(RunPosition { step, line });
        let seek = |goal, key| Route { goal, line: 0, if_ended: IfEnded::Stay(not_ahead(at, key)) };
        let unplace = |depth| seek(Goal::Unplace { after: here, depth }, "notice.no-unplace");
        Ok(match way {
            Move::Forward => to(here + 1, 0),
            Move::Back => to(at.spot().containing_step().saturating_sub(1), 0),
            Move::NextLine if line < at.subject.spare_lines(run) || run.is_finished() => {
                to(here, line + 1)
            }
            Move::NextLine => to(here + 1, 0),
            Move::PreviousLine if line > 0 || here == 0 => to(here, line.saturating_sub(1)),
            Move::PreviousLine => to(here - 1, usize::MAX),
            Move::To(step) | Move::DragTo(step) if at.subject.has_steps() => to(step, 0),
            Move::To(line) | Move::DragTo(line) => to(0, line.try_into().unwrap_or(usize::MAX)),
            Move::ToLine(spot) => Route::to(spot),
            Move::BeforeJump => Route::to(origin.ok_or_else(|| msg!("notice.no-jump"))?),
            Move::NextSolution if found == 0 => seek(Goal::Solution(1), "notice.no-solution"),
            Move::NextSolution => seek(Goal::Solution(found + 1), "notice.no-next-solution"),
            Move::PreviousSolution => {
                match found - u64::from(run.last_event() == Some(Event::Solution) && line == 0) {
                    0 => return Err(msg!("notice.no-previous-solution")),
                    number => Route { goal: Goal::Solution(number), ..to(0, 0) },
                }
            }
            Move::NextUnplace => unplace(usize::MAX),
            Move::OverSubtree if run.queens().is_empty() => return Err(msg!("notice.no-queen")),
            Move::OverSubtree => unplace(run.queens().len()),
        })
    }

    pub fn to(RunPosition { step, line }: RunPosition) -> Route {
        Route { goal: Goal::Step(step), line, if_ended: IfEnded::LandAtEnd }
    }
}

/// The notice `key`, which says that something never comes, unless the rest of the run is unknown.
pub fn not_ahead(at: Viewpoint, key: &str) -> Message {
    msg!(match at.subject.extent() {
        Extent::Complete => key,
        Extent::InProgress => "program.not-yet",
        Extent::Truncated => "program.past-cut",
    })
}
