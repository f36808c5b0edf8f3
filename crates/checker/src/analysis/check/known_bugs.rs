//! Checks whether a wrong output is exactly what one of the known buggy programs prints.

use strum::VariantArray;

use super::ParsedOutput;
use nqueens_engine::{Algorithm, Bug, FillOrder, Run, Search, SeekGoal, SeekOutcome};

/// A known program may run for this many steps, plus an allowance for each board that it has to
/// match.
const BASE_STEP_LIMIT: u64 = 6_000_000;
const STEPS_PER_BOARD: u64 = 2_000;

/// Returns the known buggy program that prints exactly this output, if there is only one.
pub fn find_bug_with_same_output(reading: &ParsedOutput, search: &Search) -> Option<Search> {
    // Many different bugs find no solution, so an empty result does not identify a bug.
    if reading.form.is_none() && reading.count().unwrap_or(0) == 0 {
        return None;
    }
    // A search prints the same lists whether it fills rows or columns, but it prints different
    // grids and squares, so for those formats both orders have to be tried.
    let has_picture_at = reading.form.is_some_and(|form| !form.has_one_number_per_level());
    let orders: Vec<_> = FillOrder::VARIANTS
        .iter()
        .copied()
        .filter(|&order| has_picture_at || order == search.order)
        .collect();
    let with_bug = |bug| {
        orders
            .iter()
            .map(|&order| Search { bug: Some(bug), order, ..search.clone() })
            .find(|wrong| prints_same_output(wrong, reading))
    };
    let wrong_algorithms = Algorithm::all()
        .iter()
        .map(|&algorithm| search.with_algorithm(algorithm, None))
        .filter(|other| {
            other.may_report_invalid_boards()
                && other.validate().is_ok()
                && prints_same_output(other, reading)
        });
    let mut matches = Bug::VARIANTS.iter().copied().filter_map(with_bug).chain(wrong_algorithms);
    let first = matches.next()?;
    if matches.next().is_some() {
        return None;
    }
    Some(first)
}

fn prints_same_output(search: &Search, reading: &ParsedOutput) -> bool {
    let mut run = Run::new(search);
    let step_limit = BASE_STEP_LIMIT + STEPS_PER_BOARD * reading.boards.len() as u64;
    for (_, board) in reading.boards.iter() {
        if run.advance(run.next_solution(), step_limit - run.steps()) != Some(SeekOutcome::Arrived)
        {
            return false;
        }
        let mut printed: Vec<_> =
            board.iter().map(|&pair| reading.to_row_and_column(pair, search.order)).collect();
        let mut expected: Vec<_> = run
            .printed_board()
            .iter()
            .map(|queen| (queen.row as isize, queen.col as isize))
            .collect();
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
    run.advance(SeekGoal::Solution(claimed + 1), step_limit - run.steps())
        == Some(SeekOutcome::Ended)
        && run.counters().solutions == claimed
}
