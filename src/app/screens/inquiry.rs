//! Asking why of a search, and running it until something happens.

use super::{Dialog, Running, Watch};
use crate::app::{Action, Condition, Lead, Move, Panes, Pointer, Prefs, Purpose, Reply, Target};
use crate::app::{UntilMenu, Why};
use crate::classroom::View;
use crate::engine::{RunDirection, Until};
use crate::text::listing::Listing;

impl Watch {
    /// `None` if the action is for the rest of the screen.
    pub(super) fn update_inquiry(&mut self, action: Action, prefs: &Prefs) -> Option<Reply> {
        if let Some(Dialog::Until(menu)) = &mut self.dialog {
            match action {
                Action::Escape => self.dialog = None,
                Action::Confirm => return Some(self.choose_condition(prefs)),
                _ => menu.update(action, self.player.run().search(), prefs),
            }
            return Some(Reply::Done);
        }
        let (run, moment) = (self.player.run(), || self.player.moment());
        match (self.pointer.take(), action) {
            (_, Action::OpenUntil) => {
                self.dialog = Some(Dialog::Until(UntilMenu::new(&self.player, prefs)));
                return Some(self.halt());
            }
            (None, Action::AskWhy) => self.point(Target::square(&moment()), Purpose::Why),
            (Some(pointer), Action::AskWhy) => self.point(pointer.target, Purpose::Why),
            (Some(pointer), Action::Confirm) => return Some(self.follow(pointer, prefs)),
            (Some(Pointer { target, purpose }), Action::Select(down, right)) => {
                self.point(target.moved(run, &moment(), down, right).unwrap_or(target), purpose)
            }
            (Some(Pointer { target, purpose }), Action::PointElsewhere) => {
                self.point(target.next_kind(run, &moment()), purpose)
            }
            (Some(_), Action::Escape) => {}
            _ => return None,
        }
        Some(Reply::Done)
    }

    pub(super) fn move_pointer_to(&mut self, target: Target) {
        let purpose = self.pointer.as_ref().map_or(Purpose::Clicked, |pointer| pointer.purpose);
        if !matches!((purpose, &target), (Purpose::Until(_), Target::Node(_))) {
            let _ = self.halt();
            self.pointer = Some(Pointer { target, purpose });
        }
    }

    /// Points by the keys, in a view that shows the target.
    fn point(&mut self, target: Target, purpose: Purpose) {
        let _ = self.halt();
        let view = match target {
            Target::Square(_) => self.panes.view,
            Target::Cell(_) => View::Main,
            Target::Node(_) => View::Tree,
        };
        if view != self.panes.view {
            self.panes = Panes::new(view);
        }
        self.pointer = Some(Pointer { target, purpose });
    }

    fn choose_condition(&mut self, prefs: &Prefs) -> Reply {
        let Some(Dialog::Until(menu)) = self.dialog.take() else { return Reply::Done };
        if let Some(until) = menu.until(&Listing::new(self.search(), prefs.code, prefs.lang)) {
            return self.run_until(until, menu.direction);
        }
        let moment = self.player.moment();
        let target = match menu.selected {
            Condition::Change => Target::cell(self.run(), &moment),
            _ => Target::square(&moment),
        };
        self.point(target, Purpose::Until(menu.direction));
        Reply::Done
    }

    fn follow(&mut self, pointer: Pointer, prefs: &Prefs) -> Reply {
        match (pointer.purpose, &pointer.target) {
            (Purpose::Until(direction), &Target::Square(square)) => {
                self.run_until(Until::Queen(square), direction)
            }
            (Purpose::Until(direction), &Target::Cell(cell)) => {
                self.run_until(Until::Change(cell), direction)
            }
            (_, target) => {
                match Why::of(target, self.run(), &self.player.moment(), prefs.base).leads_to {
                    Some(Lead::Step(step)) => self.go(Move::To(step)),
                    Some(Lead::Last(until)) => self.run_until(until, RunDirection::Back),
                    None => {
                        self.pointer = Some(pointer);
                        Reply::Done
                    }
                }
            }
        }
    }

    /// A call, a return or a line can be seen only by lines.
    fn run_until(&mut self, until: Until, direction: RunDirection) -> Reply {
        self.by_lines |= matches!(until, Until::Call(_) | Until::Return(_) | Until::Line(_));
        self.playback.pause();
        self.player.run_until(until, direction, self.is_by_lines());
        self.player.work_on_jump()
    }
}
