//! These methods handle clicks and the pointer on the watch screen, including leaving out a line.

use super::WatchScreen;
use crate::app::screens::Runnable;
use crate::app::{
    Interaction, JumpTarget, Move, Panes, Player, Pointer, PointerOutcome, PointerPurpose, Reply,
    Target, what_if,
};
use crate::classroom::Answer;
use nqueens_engine::{RemovableLine, RunPosition, Search, StopCondition};
use nqueens_text::msg;

impl WatchScreen {
    /// Handles a click. If a question is open, the click answers it. Otherwise the click selects
    /// the target, so that the screen explains the target's state.
    pub fn handle_click(&mut self, target: Target) {
        let Some(asking) = self.interaction.question() else { return self.move_pointer(target) };
        match (asking.cursor, target) {
            (Answer::Square(_), Target::Square(square)) => {
                self.submit_answer(Some(Answer::Square(square)))
            }
            (Answer::Element(_), Target::Element(cell)) => {
                self.submit_answer(Some(Answer::Element(cell)))
            }
            _ => {}
        }
    }

    /// Moves the pointer to a clicked target. A second click on a line of code leaves out or
    /// restores that line.
    fn move_pointer(&mut self, target: Target) {
        let is_there = self.interaction.pointer().is_some_and(|pointer| pointer.target == target);
        let former = self.interaction.pointer().filter(|pointer| !pointer.is_on_code_line());
        let purpose = former.map_or(PointerPurpose::Clicked, |pointer| pointer.purpose);
        match (purpose, &target) {
            (PointerPurpose::Until(_), Target::Node(_) | Target::Line(_)) => {}
            (_, &Target::Line(line)) if is_there => _ = self.toggle_line_left_out(line),
            _ => {
                let _ = self.stop_jump_and_pause();
                self.interaction = Interaction::Pointer(Pointer { target, purpose });
            }
        }
    }

    pub(super) fn apply_pointer_outcome(&mut self, choice: PointerOutcome) -> Reply {
        if !matches!(choice, PointerOutcome::Stay | PointerOutcome::ToggleLine(_)) {
            self.interaction = Interaction::Stepping;
        }
        match choice {
            PointerOutcome::Stay | PointerOutcome::Close => {}
            PointerOutcome::Point(pointer) => self.show_pointer(pointer),
            PointerOutcome::ToggleLine(line) => return self.toggle_line_left_out(line),
            PointerOutcome::JumpTo(JumpTarget::To(position)) => {
                return self.start_move(Move::ToLine(position));
            }
            PointerOutcome::JumpTo(JumpTarget::Until(until, direction)) => {
                // A call, a return or a line is visible only when stepping by lines.
                self.by_lines |= matches!(
                    until,
                    StopCondition::Call(_) | StopCondition::Return(_) | StopCondition::Line(_)
                );
                self.playback.pause();
                self.seek.clear();
                return self.player.run_until(until, direction, self.is_stepping_by_lines());
            }
        }
        Reply::Done
    }

    /// Shows the keyboard pointer, in a view that displays its target.
    pub(super) fn show_pointer(&mut self, pointer: Pointer) {
        self.playback.pause();
        // Leaving out a line reruns the search up to the current step. Do not stop that rerun while
        // the user is choosing another line.
        if !pointer.is_on_code_line() {
            let _ = self.stop_jump_and_pause();
        }
        let view = pointer.view_showing_target(self.panes.view);
        if view != self.panes.view {
            self.panes = Panes::new(view);
        }
        self.interaction = Interaction::Pointer(pointer);
    }

    pub(super) fn show_pointer_on_removable_line(&mut self) -> Reply {
        let lines = self.search().removable_lines();
        let left_out = self.search().left_out;
        let Some(&line) = lines.iter().find(|&&line| left_out.has(line)).or(lines.first()) else {
            return Reply::Notice(msg!("what-if.no-lines"));
        };
        self.show_pointer(Pointer { target: Target::Line(line), purpose: PointerPurpose::Why });
        Reply::Done
    }

    /// Leaves out or restores a line of code, and reruns the search to the same step.
    fn toggle_line_left_out(&mut self, line: RemovableLine) -> Reply {
        let may_have_stopped_short = self.is_jumping() || self.run().is_finished();
        let position = self
            .seek
            .position_to_restore(RunPosition::at_step(self.position()), may_have_stopped_short);
        let search =
            Search { left_out: self.search().left_out.toggled(line), ..self.search().clone() };
        self.correct_count = what_if::correct_solution_count(&search);
        self.player = Player::new(Box::new(search));
        let reply = self.start_move(Move::ToLine(position));
        self.player.clear_jump_origin();
        self.seek.restore_target = Some(position);
        reply
    }
}
