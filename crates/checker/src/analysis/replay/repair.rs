//! The steps that a search would have printed with its print lines in the right places. Each repair
//! gives `None` unless the whole run shows its pattern, so that a single slip stays a mistake.

use super::lines::Verb;
use super::steps::Step;
use nqueens_engine::{Order, Reasons, Search, Square};

/// Takes off each queen that fills the board to `depth`, if none of them is seen to come off.
pub fn remove_last_queens(steps: &[Step], depth: usize) -> Option<Vec<Step>> {
    if !steps.iter().any(Step::is_unplace) {
        return None;
    }
    let (mut repaired, mut standing) = (Vec::new(), 0usize);
    for (index, &step) in steps.iter().enumerate() {
        repaired.push(step);
        if step.is_unplace() {
            standing = standing.saturating_sub(1);
        } else if step.is_place() && standing + 1 < depth {
            standing += 1;
        } else if step.is_place()
            && let Some(next) = steps.get(index + 1)
        {
            if next.is_unplace() && next.square() == step.square() {
                return None;
            }
            repaired.push(Step::new(step.line, Verb::Unplace, step.square()));
        }
    }
    (repaired.len() > steps.len()).then_some(repaired)
}

/// Turns attacked queens into rejected squares, if the search never goes on below one.
pub fn reject_attacked(steps: &[Step], search: &Search) -> Option<Vec<Step>> {
    let (mut repaired, mut queens) = (Vec::new(), Vec::<Square>::new());
    let (mut steps, mut is_shown) = (steps.iter().copied().peekable(), false);
    let level_line = search.order.level_line();
    while let Some(step) = steps.next() {
        let square = step.square();
        if step.is_unplace() {
            queens.retain(|&queen| queen != square);
        }
        if !step.is_place() {
            repaired.push(step);
            continue;
        }
        if queens.iter().any(|&queen| level_line.joins(queen, square)) {
            return None;
        }
        let lines = queens.iter().filter_map(|queen| queen.line_to(square));
        let mut reasons = lines.fold(Reasons::NONE, |reasons, line| reasons.with(line, true));
        if !search.is_open(square) {
            reasons = Reasons::BLOCKED;
        }
        if reasons == Reasons::NONE {
            queens.push(square);
            repaired.push(step);
            continue;
        }
        if steps
            .peek()
            .is_some_and(|next| next.is_place() && !level_line.joins(next.square(), square))
        {
            return None;
        }
        steps.next_if(|next| next.is_unplace() && next.square() == square);
        // On the last level, a queen comes straight off even if she was taken for a solution.
        is_shown |= queens.len() + 1 < search.n || search.n == 2;
        repaired.push(Step::new(step.line, Verb::Reject(reasons), square));
    }
    is_shown.then_some(repaired)
}

/// Adds the last queen wherever she fits, if the run never shows one.
pub fn add_last_level(steps: &[Step], search: &Search) -> Option<Vec<Step>> {
    let (mut repaired, mut queens) = (Vec::new(), Vec::<Square>::new());
    for (index, &step) in steps.iter().enumerate() {
        repaired.push(step);
        if step.is_unplace() {
            queens.retain(|&queen| queen != step.square());
        } else if step.is_place() {
            queens.push(step.square());
            if queens.len() == search.n {
                return None;
            }
            if let Some(last) = last_square(&queens, search) {
                repaired.push(Step::new(step.line, Verb::Place, last));
                if index + 1 < steps.len() {
                    repaired.push(Step::new(step.line, Verb::Unplace, last));
                }
            }
        }
    }
    (repaired.len() > steps.len()).then_some(repaired)
}

/// The square that would complete a solution.
fn last_square(queens: &[Square], search: &Search) -> Option<Square> {
    if queens.len() + 1 != search.n {
        return None;
    }
    let row = (0..search.n).find(|&row| queens.iter().all(|queen| queen.row != row))?;
    let col = (0..search.n).find(|&col| queens.iter().all(|queen| queen.col != col))?;
    let square = Square { row, col };
    (search.is_open(square) && search.attacker(queens, square).is_none()).then_some(square)
}

/// True if the run goes level by level from the second, and never shows the first.
pub fn starts_on_second_level(steps: &[Step], order: Order, n: usize) -> bool {
    [false, true].into_iter().any(|descending| {
        let depth = |step: &Step| {
            let level = order.locate(step.square()).0;
            if descending { n - 1 - level } else { level }
        };
        let follows = |pair: &[Step]| {
            let is_down = pair[0].is_place() && pair[1].is_place();
            depth(&pair[1]) <= depth(&pair[0]) + usize::from(is_down) && depth(&pair[1]) > 0
        };
        depth(&steps[0]) == 1 && steps.windows(2).all(follows)
    })
}

/// Works the `unplace` steps out from the `place` steps, if the printed ones are off throughout:
/// either a level has none, or a quarter of them are not where they belong.
pub fn rebuild_removals(steps: &[Step], order: Order, n: usize) -> Option<Vec<Step>> {
    let level = |step: &Step| order.locate(step.square()).0;
    let (mut rebuilt, mut queens) = (Vec::new(), Vec::<Step>::new());
    let (mut printed, mut removed, mut out_of_place) = (Vec::new(), 0u32, 0);
    let mut kept = 0u32;
    for step in steps {
        if step.is_unplace() {
            removed |= 1 << level(step);
            // More than a board's worth in a row cannot all be right.
            if printed.len() <= n {
                printed.push(step.square());
            }
        } else if step.is_place() {
            let depth = queens.iter().position(|queen| level(queen) == level(step));
            let leaving: Vec<_> = queens.drain(depth.unwrap_or(queens.len())..).rev().collect();
            let due = leaving.iter().map(|queen| queen.square());
            out_of_place += usize::from(!due.eq(printed.drain(..)));
            for queen in leaving {
                kept |= 1 << level(&queen);
                rebuilt.push(Step::new(step.line, Verb::Unplace, queen.square()));
            }
            queens.push(*step);
            rebuilt.push(*step);
        }
    }
    let line = steps.last()?.line;
    rebuilt.extend(queens.iter().rev().map(|queen| Step::new(line, Verb::Unplace, queen.square())));
    let placed = rebuilt.len() / 2;
    let is_throughout = kept & !removed != 0 || (out_of_place >= 3 && 4 * out_of_place >= placed);
    is_throughout.then_some(rebuilt)
}
