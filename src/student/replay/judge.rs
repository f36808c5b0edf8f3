//! The verdict on a run. Before a mistake is blamed on the search, the run is tried as that of a
//! sound search whose print lines are misplaced.

use strum::VariantArray;

use super::audit::{self, Findings, MistakeKind, Rules};
use super::lines::Verb;
use super::repair;
use super::steps::Step;
use crate::engine::{Order, Search};
use crate::text::{Message, msg};

pub struct Ruling {
    pub search: Search,
    /// As they were printed, or repaired.
    pub steps: Vec<Step>,
    pub findings: Findings,
    pub notes: Vec<Message>,
    /// Why the run can be called neither right nor wrong.
    pub doubt: Option<Message>,
    rules: Rules,
}

/// `is_whole` is false if the program went on after the last of `steps`.
pub fn judge(steps: Vec<Step>, board: &Search, order: Option<Order>, is_whole: bool) -> Ruling {
    let orders = order.as_ref().map_or(Order::VARIANTS, std::slice::from_ref);
    let order = order.unwrap_or_else(|| audit::find_order(&steps, board.n));
    let search = Search { order, ..board.clone() };
    let rules = Rules { is_whole, shows_first_level: true };
    let findings = audit::audit(&search, &steps, rules);
    let mut verdict = Ruling { search, steps, findings, notes: Vec::new(), doubt: None, rules };
    // A trace that shows its tests has no print line to misplace.
    let is_printed_by_hand = verdict.steps.iter().all(|step| step.is_place() || step.is_unplace());
    if verdict.findings.mistake.is_some() && is_printed_by_hand {
        verdict.excuse(orders);
    }
    if verdict.findings.is_mirrored && verdict.findings.mistake.is_none() {
        verdict.notes.push(msg!("replay.note-mirror"));
    }
    verdict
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
            let findings = audit::audit(&self.search, &steps, self.rules);
            let is_test_on_entry = repair::reject_attacked(&steps, &self.search).is_some();
            if self.gets_further(&steps, &findings) || is_test_on_entry {
                (self.steps, self.findings) = (steps, findings);
                self.notes.push(msg!("replay.note-last-kept"));
            }
        }
        self.allow_for_test_on_entry();
        if self.findings.mistake.is_none() {
            if !self.rules.shows_first_level {
                self.give_up(msg!("replay.first-level-silent"));
            }
            return;
        }
        if let Some(steps) = repair::add_last_level(&self.steps, &self.search) {
            let findings = audit::audit(&self.search, &steps, self.rules);
            if findings.mistake.is_none() {
                return self.give_up(msg!("replay.last-level-silent"));
            }
        }
        if orders.iter().any(|&order| self.has_sound_placings(order)) {
            self.give_up(msg!("replay.unplace-misplaced"));
        }
    }

    fn give_up(&mut self, why: Message) {
        self.findings.mistake = None;
        self.doubt = Some(why);
    }

    fn gets_further(&self, steps: &[Step], findings: &Findings) -> bool {
        let line = |steps: &[Step], findings: &Findings| {
            findings.mistake.map_or(u32::MAX, |(index, _)| steps[index].line)
        };
        line(steps, findings) > line(&self.steps, &self.findings)
    }

    /// True if no queen ever comes off, and the first mistake is a second queen on a level.
    fn never_removes(&self) -> bool {
        let Some((index, kind)) = self.findings.mistake else { return false };
        let square = self.steps[index].square();
        // With more queens than one board holds, the order cannot be told from their depth.
        let is_many = self.steps.len() > self.search.n || self.search.n == 2;
        let shares_level = |step: &Step| {
            let other = step.square();
            self.search.order.level_line().joins(other, square)
                || (is_many && (other.row == square.row || other.col == square.col))
        };
        matches!(kind, MistakeKind::Attacked(_))
            && self.steps.iter().all(Step::is_place)
            && self.steps[..index].iter().any(shares_level)
    }

    fn allow_for_first_level(&mut self, orders: &[Order]) {
        let n = self.search.n;
        let is_under_way = self.steps.iter().any(Step::is_unplace) || self.steps.len() + 1 == n;
        if !is_under_way || audit::starts_on_first_level(&self.steps, self.search.order, n) {
            return;
        }
        let fits = |order: &&Order| repair::starts_on_second_level(&self.steps, **order, n);
        if let Some(&order) = orders.iter().find(fits) {
            self.search.order = order;
            self.rules.shows_first_level = false;
            self.findings = audit::audit(&self.search, &self.steps, self.rules);
        }
    }

    fn allow_for_test_on_entry(&mut self) {
        if self.findings.mistake.is_none() {
            return;
        }
        let Some(steps) = repair::reject_attacked(&self.steps, &self.search) else { return };
        let findings = audit::audit(&self.search, &steps, self.rules);
        // A few attacked queens may have met dead ends by chance.
        let rejected = steps.iter().filter(|step| matches!(step.verb, Verb::Reject(_))).count();
        let is_sound = self.rules.is_whole && findings.mistake.is_none();
        if is_sound || rejected >= 2 * self.search.n {
            (self.steps, self.findings) = (steps, findings);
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
        self.rules.is_whole && audit::audit(&search, &steps, rules).mistake.is_none()
    }
}
