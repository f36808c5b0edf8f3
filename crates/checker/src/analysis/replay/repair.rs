//! Reconstructs the steps that a search would have printed with its print statements in the right
//! places. Each repair handles one kind of misplaced print statement, and returns `None` unless the
//! whole run is consistent with it, so that a single wrong step is still reported as a mistake.

use super::lines::StepAction;
use super::steps::Step;
use nqueens_engine::{FillOrder, RejectReasons, Search, Square};

/// Adds an `unplace` step after each placement that brings the number of queens to `depth`, if the
/// run never removes such a queen.
pub fn add_removals_of_last_queens(steps: &[Step], depth: usize) -> Option<Vec<Step>> {
    if !steps.iter().any(Step::is_unplace) {
        return None;
    }
    let mut repaired = Vec::new();
    let mut queen_count = 0usize;
    for (index, &step) in steps.iter().enumerate() {
        repaired.push(step);
        if step.is_unplace() {
            queen_count = queen_count.saturating_sub(1);
        } else if step.is_place() && queen_count + 1 < depth {
            queen_count += 1;
        } else if step.is_place()
            && let Some(next) = steps.get(index + 1)
        {
            if next.is_unplace() && next.square() == step.square() {
                return None;
            }
            repaired.push(Step::new(step.line, StepAction::Unplace, step.square()));
        }
    }
    (repaired.len() > steps.len()).then_some(repaired)
}

/// Turns attacked queens into rejected squares, if the search never continues below an attacked
/// queen.
pub fn reject_attacked(steps: &[Step], search: &Search) -> Option<Vec<Step>> {
    let mut repaired = Vec::new();
    let mut queens: Vec<Square> = Vec::new();
    let mut steps = steps.iter().copied().peekable();
    let mut shows_pattern = false;
    let level_line_kind = search.order.level_line_kind();
    while let Some(step) = steps.next() {
        let square = step.square();
        if step.is_unplace() {
            queens.retain(|&queen| queen != square);
        }
        if !step.is_place() {
            repaired.push(step);
            continue;
        }
        if queens.iter().any(|&queen| level_line_kind.joins(queen, square)) {
            return None;
        }
        let lines = queens.iter().filter_map(|queen| queen.board_line_to(square));
        let mut reasons = lines.fold(RejectReasons::NONE, |reasons, line| reasons.with(line, true));
        if !search.puzzle_allows_square(square) {
            reasons = RejectReasons::BLOCKED;
        }
        if reasons == RejectReasons::NONE {
            queens.push(square);
            repaired.push(step);
            continue;
        }
        if steps
            .peek()
            .is_some_and(|next| next.is_place() && !level_line_kind.joins(next.square(), square))
        {
            return None;
        }
        steps.next_if(|next| next.is_unplace() && next.square() == square);
        // The last level is no evidence, because a queen there is removed at once even if it was
        // accepted as part of a solution.
        if queens.len() + 1 < search.n || search.n == 2 {
            shows_pattern = true;
        }
        repaired.push(Step::new(step.line, StepAction::Reject(reasons), square));
    }
    shows_pattern.then_some(repaired)
}

/// Adds the last queen wherever it completes a solution, if the run never shows a last queen.
pub fn add_missing_last_queens(steps: &[Step], search: &Search) -> Option<Vec<Step>> {
    let mut repaired = Vec::new();
    let mut queens: Vec<Square> = Vec::new();
    for (index, &step) in steps.iter().enumerate() {
        repaired.push(step);
        if step.is_unplace() {
            queens.retain(|&queen| queen != step.square());
        } else if step.is_place() {
            queens.push(step.square());
            if queens.len() == search.n {
                return None;
            }
            if let Some(last) = completing_square(&queens, search) {
                repaired.push(Step::new(step.line, StepAction::Place, last));
                if index + 1 < steps.len() {
                    repaired.push(Step::new(step.line, StepAction::Unplace, last));
                }
            }
        }
    }
    (repaired.len() > steps.len()).then_some(repaired)
}

/// Returns the square that would complete a solution, if exactly one queen is missing.
fn completing_square(queens: &[Square], search: &Search) -> Option<Square> {
    if queens.len() + 1 != search.n {
        return None;
    }
    let row = (0..search.n).find(|&row| queens.iter().all(|queen| queen.row != row))?;
    let col = (0..search.n).find(|&col| queens.iter().all(|queen| queen.col != col))?;
    let square = Square { row, col };
    (search.puzzle_allows_square(square) && search.first_attack_on(queens, square).is_none())
        .then_some(square)
}

/// Returns true if the steps start on the second level, go at most one level deeper at a time, and
/// never touch the first level.
pub fn starts_on_second_level(steps: &[Step], order: FillOrder, n: usize) -> bool {
    [false, true].into_iter().any(|descending| {
        let depth = |step: &Step| {
            let level = order.level_and_choice(step.square()).0;
            if descending { n - 1 - level } else { level }
        };
        let follows = |pair: &[Step]| {
            let may_go_deeper = pair[0].is_place() && pair[1].is_place();
            let max_depth = if may_go_deeper { depth(&pair[0]) + 1 } else { depth(&pair[0]) };
            (1..=max_depth).contains(&depth(&pair[1]))
        };
        depth(&steps[0]) == 1 && steps.windows(2).all(follows)
    })
}

/// Derives the `unplace` steps from the `place` steps, if the printed `unplace` steps are wrong
/// throughout: either some level has none, or a quarter of them are misplaced.
pub fn rebuild_removals(steps: &[Step], order: FillOrder, n: usize) -> Option<Vec<Step>> {
    let level = |step: &Step| order.level_and_choice(step.square()).0;
    let mut rebuilt = Vec::new();
    let mut queens: Vec<Step> = Vec::new();
    let mut printed = Vec::new();
    let mut out_of_place = 0;
    // These two masks have one bit for each level.
    let mut levels_with_unplace = 0u32;
    let mut levels_needing_unplace = 0u32;
    for step in steps {
        if step.is_unplace() {
            levels_with_unplace |= 1 << level(step);
            // More than N removals in a row cannot all be right, so the rest need not be stored.
            if printed.len() <= n {
                printed.push(step.square());
            }
        } else if step.is_place() {
            let depth = queens.iter().position(|queen| level(queen) == level(step));
            let leaving: Vec<_> = queens.drain(depth.unwrap_or(queens.len())..).rev().collect();
            let expected = leaving.iter().map(|queen| queen.square());
            if !expected.eq(printed.drain(..)) {
                out_of_place += 1;
            }
            for queen in leaving {
                levels_needing_unplace |= 1 << level(&queen);
                rebuilt.push(Step::new(step.line, StepAction::Unplace, queen.square()));
            }
            queens.push(*step);
            rebuilt.push(*step);
        }
    }
    let line = steps.last()?.line;
    rebuilt.extend(
        queens.iter().rev().map(|queen| Step::new(line, StepAction::Unplace, queen.square())),
    );
    let placed = rebuilt.len() / 2;
    let has_level_without_unplace = levels_needing_unplace & !levels_with_unplace != 0;
    let is_often_misplaced = out_of_place >= 3 && 4 * out_of_place >= placed;
    (has_level_without_unplace || is_often_misplaced).then_some(rebuilt)
}
