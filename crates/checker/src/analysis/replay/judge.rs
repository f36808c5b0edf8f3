//! The verdict on a run. Before a mistake is blamed on the search, the run is tried as that of a
//! sound search whose print lines are misplaced.

use strum::VariantArray;

use super::lines::Verb;
use super::repair;
use super::steps::Step;
use crate::analysis::audit::{self, Audit, Events, Fault, Rules};
use nqueens_engine::{Order, Search};
use nqueens_text::{Message, msg};

pub struct Ruling {
    pub search: Search,
    /// As they were printed, or repaired.
    pub steps: Vec<Step>,
    pub audit: Audit,
    pub notes: Vec<Message>,
    /// Why the run can be called neither right nor wrong.
    pub doubt: Option<Message>,
    rules: Rules,
}

/// `is_whole` is false if the program went on after the last of `steps`.
pub fn judge(steps: Vec<Step>, board: &Search, order: Option<Order>, is_whole: bool) -> Ruling {
    let orders = order.as_ref().map_or(Order::VARIANTS, std::slice::from_ref);
    let order = order.unwrap_or_else(|| audit::find_order(events(&steps), board.n));
    let search = Search { order, ..board.clone() };
    let rules = Rules {
        is_whole,
        shows_first_level: true,
        shows_last_level: true,
        shows_tests: false,
        may_stop: true,
        may_look_ahead: false,
    };
    let audit = audit::audit(&search, events(&steps), rules);
    let mut verdict = Ruling { search, steps, audit, notes: Vec::new(), doubt: None, rules };
    verdict.allow_for_looking_ahead();
    // A trace that shows its tests has no print line to misplace.
    let is_printed_by_hand = verdict.steps.iter().all(|step| step.is_place() || step.is_unplace());
    if verdict.audit.mistake.is_some() && is_printed_by_hand {
        verdict.excuse(orders);
    }
    if verdict.audit.is_mirrored && verdict.audit.mistake.is_none() {
        verdict.notes.push(msg!("replay.note-mirror"));
    }
    verdict
}

fn events(steps: &[Step]) -> impl Events {
    steps.iter().map(|step| step.event())
}

impl Ruling {
    fn excuse(&mut self, orders: &[Order]) {
        if self.never_removes() {
            return self.give_up(msg!("replay.never-removes"));
        }
        self.allow_for_first_level(orders);
        let depth = self.search.n - usize::from(!self.rules.shows_first_level);
        if let Some(steps) = repair::remove_last_queens(&self.steps, depth) {
            // Queens left on other levels fill the board too, and then this repair is no help.
            let audit = audit::audit(&self.search, events(&steps), self.rules);
            let is_test_on_entry = repair::reject_attacked(&steps, &self.search).is_some();
            if self.gets_further(&steps, &audit) || is_test_on_entry {
                (self.steps, self.audit) = (steps, audit);
                self.notes.push(msg!("replay.note-last-kept"));
            }
        }
        self.allow_for_test_on_entry();
        if self.audit.mistake.is_none() {
            if !self.rules.shows_first_level {
                self.give_up(msg!("replay.first-level-silent"));
            }
            return;
        }
        if let Some(steps) = repair::add_last_level(&self.steps, &self.search) {
            let audit = audit::audit(&self.search, events(&steps), self.rules);
            if audit.mistake.is_none() {
                return self.give_up(msg!("replay.last-level-silent"));
            }
        }
        if orders.iter().any(|&order| self.has_sound_placings(order)) {
            self.give_up(msg!("replay.unplace-misplaced"));
        }
    }

    /// Only for a run that is then sound throughout: in any other, the earlier line says more.
    fn allow_for_looking_ahead(&mut self) {
        if let Some((_, Fault::Untried(_))) = self.audit.mistake {
            let rules = Rules { may_look_ahead: true, ..self.rules };
            let audit = audit::audit(&self.search, events(&self.steps), rules);
            if audit.mistake.is_none() && rules.is_whole {
                self.audit = audit;
            }
        }
    }

    fn give_up(&mut self, why: Message) {
        self.audit.mistake = None;
        self.doubt = Some(why);
    }

    fn gets_further(&self, steps: &[Step], audit: &Audit) -> bool {
        let line = |steps: &[Step], audit: &Audit| {
            audit.mistake.map_or(u32::MAX, |(index, _)| steps[index].line)
        };
        line(steps, audit) > line(&self.steps, &self.audit)
    }

    /// True if no queen ever comes off, and the first mistake is a second queen on a level.
    fn never_removes(&self) -> bool {
        let Some((index, kind)) = self.audit.mistake else { return false };
        let square = self.steps[index].square();
        // With more queens than one board holds, the order cannot be told from their depth.
        let is_many = self.steps.len() > self.search.n || self.search.n == 2;
        let shares_level = |step: &Step| {
            let other = step.square();
            self.search.order.level_line().joins(other, square)
                || (is_many && (other.row == square.row || other.col == square.col))
        };
        matches!(kind, Fault::Attacked(_))
            && self.steps.iter().all(Step::is_place)
            && self.steps[..index].iter().any(shares_level)
    }

    fn allow_for_first_level(&mut self, orders: &[Order]) {
        let n = self.search.n;
        let is_under_way = self.steps.iter().any(Step::is_unplace) || self.steps.len() + 1 == n;
        if !is_under_way || audit::starts_on_first_level(events(&self.steps), self.search.order, n)
        {
            return;
        }
        let fits = |order: &&Order| repair::starts_on_second_level(&self.steps, **order, n);
        if let Some(&order) = orders.iter().find(fits) {
            self.search.order = order;
            self.rules.shows_first_level = false;
            self.audit = audit::audit(&self.search, events(&self.steps), self.rules);
        }
    }

    fn allow_for_test_on_entry(&mut self) {
        if self.audit.mistake.is_none() {
            return;
        }
        let Some(steps) = repair::reject_attacked(&self.steps, &self.search) else { return };
        let audit = audit::audit(&self.search, events(&steps), self.rules);
        // A few attacked queens may have met dead ends by chance.
        let rejected = steps.iter().filter(|step| matches!(step.verb, Verb::Reject(_))).count();
        let is_sound = self.rules.is_whole && audit.mistake.is_none();
        if is_sound || rejected >= 2 * self.search.n {
            (self.steps, self.audit) = (steps, audit);
            self.notes.push(msg!("replay.note-test-on-entry"));
        }
    }

    /// True if the `place` lines alone are those of a sound search.
    fn has_sound_placings(&self, order: Order) -> bool {
        let search = Search { order, ..self.search.clone() };
        let rules = Rules { is_whole: true, ..self.rules };
        let Some(mut steps) = repair::rebuild_removals(&self.steps, order, search.n) else {
            return false;
        };
        if let Some(tested) = repair::reject_attacked(&steps, &search) {
            steps = tested;
        }
        self.rules.is_whole && audit::audit(&search, events(&steps), rules).mistake.is_none()
    }
}
