//! Whether a wrong output is just what one of the known wrong programs prints.

use strum::VariantArray;

use super::Reading;
use nqueens_engine::{Algorithm, Bug, Goal, Order, Outcome, Run, Search};

/// The steps that a known program is given, and more for each board that it has to match.
const STEPS: u64 = 6_000_000;
const STEPS_A_BOARD: u64 = 2_000;

/// The known wrong program that prints just this, if there is only one.
pub fn find(reading: &Reading, search: &Search) -> Option<Search> {
    // Too many mistakes find nothing for that to point at one.
    if reading.form.is_none() && reading.count().unwrap_or(0) == 0 {
        return None;
    }
    // A list reads the same in either order. A picture may have been filled in the other way.
    let is_picture = reading.form.is_some_and(|form| !form.is_by_level());
    let orders: Vec<_> = Order::VARIANTS
        .iter()
        .copied()
        .filter(|&order| is_picture || order == search.order)
        .collect();
    let with_bug = |bug| {
        orders
            .iter()
            .map(|&order| Search { bug: Some(bug), order, ..search.clone() })
            .find(|wrong| prints(wrong, reading))
    };
    let wrong_algorithms = Algorithm::all()
        .iter()
        .map(|&algorithm| search.with_algorithm(algorithm, None))
        .filter(|other| other.only_claims() && other.validate().is_ok() && prints(other, reading));
    let mut all = Bug::VARIANTS.iter().copied().filter_map(with_bug).chain(wrong_algorithms);
    all.next().filter(|_| all.next().is_none())
}

fn prints(search: &Search, reading: &Reading) -> bool {
    let mut run = Run::new(search);
    let most = STEPS + STEPS_A_BOARD * reading.boards.len() as u64;
    for (_, board) in reading.boards.iter() {
        if run.advance(run.next_solution(), most - run.steps()) != Some(Outcome::Arrived) {
            return false;
        }
        let mut printed: Vec<_> =
            board.iter().map(|&pair| reading.locate(pair, search.order)).collect();
        let mut expected: Vec<_> =
            run.answer().iter().map(|queen| (queen.row as isize, queen.col as isize)).collect();
        printed.sort_unstable();
        expected.sort_unstable();
        if printed != expected {
            return false;
        }
    }
    let claimed = if reading.form.is_some() {
        reading.boards.len() as u64
    } else {
        reading.count().unwrap_or(0)
    };
    run.advance(Goal::Solution(claimed + 1), most - run.steps()) == Some(Outcome::Ended)
        && run.counters().solutions == claimed
}
