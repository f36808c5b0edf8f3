//! Judges a printed run. Before a mistake is blamed on the search, the run is tested for being a
//! correct search whose print statements are misplaced.

use strum::VariantArray;

use super::lines::StepAction;
use super::repair;
use super::steps::Step;
use crate::analysis::audit::{self, Audit, AuditRules, EventIterator, MistakeKind};
use nqueens_engine::{FillOrder, Search};
use nqueens_text::{Message, msg};

pub struct ReplayAudit {
    pub search: Search,
    /// The steps, either as they were printed or after a repair.
    pub steps: Vec<Step>,
    pub audit: Audit,
    pub notes: Vec<Message>,
    /// Why the run could not be judged right or wrong.
    pub doubt: Option<Message>,
    rules: AuditRules,
}

/// Judges the steps of a run. `is_whole` is false if the program continued after the last step.
pub fn judge(
    steps: Vec<Step>,
    board: &Search,
    order: Option<FillOrder>,
    is_whole: bool,
) -> ReplayAudit {
    let orders = order.as_ref().map_or(FillOrder::VARIANTS, std::slice::from_ref);
    let order = order.unwrap_or_else(|| audit::infer_fill_order(events(&steps), board.n));
    let search = Search { order, ..board.clone() };
    let rules = AuditRules {
        is_whole,
        shows_first_level: true,
        shows_last_level: true,
        shows_tests: false,
        may_stop: true,
        may_look_ahead: false,
    };
    let audit = audit::audit(&search, events(&steps), rules);
    let mut judgement = ReplayAudit { search, steps, audit, notes: Vec::new(), doubt: None, rules };
    judgement.allow_for_looking_ahead();
    // A run that reports more than `place` and `unplace` steps does not come from a student's own
    // print statements, so none of them can be misplaced.
    let is_printed_by_hand =
        judgement.steps.iter().all(|step| step.is_place() || step.is_unplace());
    if judgement.audit.mistake.is_some() && is_printed_by_hand {
        judgement.allow_for_misplaced_prints(orders);
    }
    if judgement.audit.is_mirrored && judgement.audit.mistake.is_none() {
        judgement.notes.push(msg!("replay.note-mirror"));
    }
    judgement
}

fn events(steps: &[Step]) -> impl EventIterator {
    steps.iter().map(|step| step.event())
}

impl ReplayAudit {
    /// Tries each known way of misplacing a print statement as an explanation of the mistake.
    fn allow_for_misplaced_prints(&mut self, orders: &[FillOrder]) {
        if self.is_mistake_due_to_no_removals() {
            return self.leave_unjudged(msg!("replay.never-removes"));
        }
        self.allow_for_unprinted_first_level(orders);
        let n = self.search.n;
        let depth = if self.rules.shows_first_level { n } else { n - 1 };
        if let Some(steps) = repair::add_removals_of_last_queens(&self.steps, depth) {
            // This repair assumes that only the removals of the last queen are missing. If queens
            // are also left on other levels it does not help, so check the repaired steps before
            // using them.
            let audit = audit::audit(&self.search, events(&steps), self.rules);
            let is_test_on_entry = repair::reject_attacked(&steps, &self.search).is_some();
            if self.repair_delays_first_mistake(&steps, &audit) || is_test_on_entry {
                self.steps = steps;
                self.audit = audit;
                self.notes.push(msg!("replay.note-last-kept"));
            }
        }
        self.allow_for_print_before_test();
        if self.audit.mistake.is_none() {
            if !self.rules.shows_first_level {
                self.leave_unjudged(msg!("replay.first-level-silent"));
            }
            return;
        }
        if let Some(steps) = repair::add_missing_last_queens(&self.steps, &self.search) {
            let audit = audit::audit(&self.search, events(&steps), self.rules);
            if audit.mistake.is_none() {
                return self.leave_unjudged(msg!("replay.last-level-silent"));
            }
        }
        if orders.iter().any(|&order| self.has_correct_placements(order)) {
            self.leave_unjudged(msg!("replay.unplace-misplaced"));
        }
    }

    /// Accepts a search that backtracks as soon as any empty level has no safe square, but only if
    /// the whole run is then correct. Otherwise the earlier mistake is the more useful one to
    /// report.
    fn allow_for_looking_ahead(&mut self) {
        if let Some((_, MistakeKind::Skipped(_))) = self.audit.mistake {
            let rules = AuditRules { may_look_ahead: true, ..self.rules };
            let audit = audit::audit(&self.search, events(&self.steps), rules);
            if audit.mistake.is_none() && rules.is_whole {
                self.audit = audit;
            }
        }
    }

    fn leave_unjudged(&mut self, why: Message) {
        self.audit.mistake = None;
        self.doubt = Some(why);
    }

    /// Returns true if the repaired steps have their first mistake on a later line, or have none.
    fn repair_delays_first_mistake(&self, steps: &[Step], audit: &Audit) -> bool {
        let line = |steps: &[Step], audit: &Audit| {
            audit.mistake.map_or(u32::MAX, |(index, _)| steps[index].line)
        };
        line(steps, audit) > line(&self.steps, &self.audit)
    }

    /// Returns true if no queen is ever removed, and the first mistake is a second queen on a
    /// level.
    fn is_mistake_due_to_no_removals(&self) -> bool {
        let Some((index, kind)) = self.audit.mistake else { return false };
        let square = self.steps[index].square();
        // If more than N queens were placed, it is unclear whether the program fills rows or
        // columns, so two queens in either the same row or the same column count as sharing a
        // level.
        let is_many = self.steps.len() > self.search.n || self.search.n == 2;
        let shares_level = |step: &Step| {
            let other = step.square();
            self.search.order.level_line_kind().joins(other, square)
                || (is_many && (other.row == square.row || other.col == square.col))
        };
        matches!(kind, MistakeKind::Attacked(_))
            && self.steps.iter().all(Step::is_place)
            && self.steps[..index].iter().any(shares_level)
    }

    /// Audits the run again without its first level, if the program never prints its first queen.
    fn allow_for_unprinted_first_level(&mut self, orders: &[FillOrder]) {
        let n = self.search.n;
        let is_under_way = self.steps.iter().any(Step::is_unplace) || self.steps.len() + 1 == n;
        if !is_under_way
            || audit::has_levels_matching_depths(events(&self.steps), self.search.order, n)
        {
            return;
        }
        let fits = |order: &&FillOrder| repair::starts_on_second_level(&self.steps, **order, n);
        if let Some(&order) = orders.iter().find(fits) {
            self.search.order = order;
            self.rules.shows_first_level = false;
            self.audit = audit::audit(&self.search, events(&self.steps), self.rules);
        }
    }

    /// Accepts a program that prints `place` before it tests the square.
    fn allow_for_print_before_test(&mut self) {
        if self.audit.mistake.is_none() {
            return;
        }
        let Some(steps) = repair::reject_attacked(&self.steps, &self.search) else { return };
        let audit = audit::audit(&self.search, events(&steps), self.rules);
        // An attacked queen may be removed at once just because it led to a dead end. So if the
        // repaired run is still wrong, at least 2N such queens are required as evidence that the
        // program prints before it tests.
        let rejected =
            steps.iter().filter(|step| matches!(step.verb, StepAction::Reject(_))).count();
        let is_correct = self.rules.is_whole && audit.mistake.is_none();
        if is_correct || rejected >= 2 * self.search.n {
            self.steps = steps;
            self.audit = audit;
            self.notes.push(msg!("replay.note-test-on-entry"));
        }
    }

    /// Returns true if the `place` lines alone are those of a correct search.
    fn has_correct_placements(&self, order: FillOrder) -> bool {
        let search = Search { order, ..self.search.clone() };
        let rules = AuditRules { is_whole: true, ..self.rules };
        let Some(mut steps) = repair::rebuild_removals(&self.steps, order, search.n) else {
            return false;
        };
        if let Some(tested) = repair::reject_attacked(&steps, &search) {
            steps = tested;
        }
        self.rules.is_whole && audit::audit(&search, events(&steps), rules).mistake.is_none()
    }
}
