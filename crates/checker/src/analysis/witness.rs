//! Judges a run by its trace, when its output is not in a form that can be read with certainty. The
//! trace shows which solutions the search reached, and what the program printed at each of them.

use std::collections::BTreeSet;

use super::check::ExpectedAnswer;
use super::findings::TraceAnalysis;
use super::help::{is_correct_search, is_reconstruction_reliable};
use super::program::{TraceVerdict, Verdict, known_solution_count};
use super::queens::ReconstructedSearch;
use super::trace::TraceExtent;
use nqueens_text::msg;

/// A program that prints more lines than this after its search is printing results that it has
/// stored. Those have to be compared with the solutions, because they may never have been copied.
const MAX_SUMMARY_LINES: usize = 3;

/// A solution that the search reached.
struct ReachedSolution {
    /// The queen's row or column on each level.
    choices: Vec<usize>,
    /// What the program printed while the solution was on the board.
    printed: String,
}

/// Returns the verdict that a trace supports, if any. `by_output` is the verdict on the output alone.
/// If that is wrong, the trace has to show that the output was misread.
pub fn judge_by_trace(
    findings: &TraceAnalysis,
    expect: Option<ExpectedAnswer>,
    by_output: Verdict,
) -> Option<TraceVerdict> {
    let search = findings.exploration.as_ref()?;
    let is_trusted = findings.tracing.extent == TraceExtent::Complete
        && findings.tracing.trace.error.is_none()
        && is_correct_search(findings);
    let solutions = reached_solutions(findings, search);
    if !is_trusted || solutions.is_empty() {
        return None;
    }
    let count = solutions.len() as u64;
    let verdict = |verdict, key: &str| TraceVerdict {
        verdict,
        summary: msg!(key, count = count),
        is_single_solution: search.stops_at_first_solution(),
    };
    let first_call = &findings.tracing.trace.calls[search.first_and_last_call()[0]];
    let is_silent = printed_between(findings, first_call.start, None).trim().is_empty();
    if is_silent && by_output == Verdict::Unreadable {
        return Some(verdict(Verdict::Wrong, "witness.printed-nothing"));
    }
    if !is_reconstruction_reliable(search) {
        return None;
    }
    if search.stops_at_first_solution() {
        let is_enough = matches!(expect, None | Some(ExpectedAnswer::Any));
        let is_shown = is_enough && shows_solution(&solutions[0]);
        return if is_shown { Some(verdict(Verdict::Right, "witness.printed-one")) } else { None };
    }
    let total = known_solution_count(findings.n)?;
    if count != total {
        return None;
    }

    let last_call = &findings.tracing.trace.calls[search.first_and_last_call()[1]];
    let search_end = first_call.end?.max(last_call.end?);
    let summary = printed_between(findings, search_end, None);
    let numbers = numbers_in(&summary);
    let has_count = numbers.contains(&total);
    let prints_none = solutions.iter().all(|solution| solution.printed.trim().is_empty());
    let may_list_solutions =
        by_output == Verdict::Unreadable && expect != Some(ExpectedAnswer::Count);
    if prints_none && may_list_solutions && lists_stored_solutions(&summary, &solutions) {
        return Some(verdict(Verdict::Right, "witness.printed-each"));
    }
    let summary_lines = summary.lines().filter(|line| !line.trim().is_empty()).count();
    if summary_lines > MAX_SUMMARY_LINES || (!numbers.is_empty() && !has_count) {
        return None;
    }
    let prints_each = solutions.iter().all(shows_solution);
    if prints_each && (has_count || expect != Some(ExpectedAnswer::Count)) {
        return Some(verdict(Verdict::Right, "witness.printed-each"));
    }
    let is_count_enough = matches!(expect, None | Some(ExpectedAnswer::Count));
    // Brackets after the search would be a list of stored results, which may be wrong.
    let ends_with_count = has_count && !summary.contains(['[', '{']);
    if prints_none && ends_with_count && is_count_enough && by_output == Verdict::Unreadable {
        return Some(verdict(Verdict::Right, "witness.printed-count"));
    }
    None
}

fn reached_solutions(
    findings: &TraceAnalysis,
    search: &ReconstructedSearch,
) -> Vec<ReachedSolution> {
    let mut solutions = Vec::new();
    for (index, trial) in search.accepted_attempts() {
        let Some(accepted_at) = trial.span.accepted_at else { continue };
        if !search.is_solution(index) {
            continue;
        }
        let mut placed: Vec<_> = search
            .queens_up_to_attempt(Some(index))
            .into_iter()
            .map(|queen| search.search.order.level_and_choice(queen))
            .collect();
        placed.sort_unstable();
        // A search that stops leaves its solution on the board until the program ends.
        let end = if search.stops_at_first_solution() { None } else { trial.span.end };
        solutions.push(ReachedSolution {
            choices: placed.into_iter().map(|(_, choice)| choice).collect(),
            printed: printed_between(findings, trial.span.placed_at.unwrap_or(accepted_at), end),
        });
    }
    solutions
}

/// Returns what the program printed after the line at `start`, up to and including the line at
/// `end`. Without an `end`, that is the rest of the output.
fn printed_between(findings: &TraceAnalysis, start: usize, end: Option<usize>) -> String {
    let output = &findings.tracing.output;
    let length_at = |instant: usize| {
        let record = findings.tracing.trace.records.get(instant);
        record.map_or(output.len(), |record| record.printed.min(output.len()))
    };
    let end = end.map_or(output.len(), |end| length_at(end + 1));
    String::from_utf8_lossy(output.get(length_at(start + 1)..end).unwrap_or_default()).into_owned()
}

fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Returns true if the printed text gives the solution itself, as numbers or as a picture.
fn shows_solution(solution: &ReachedSolution) -> bool {
    let numbers = numbers_in(&solution.printed);
    let lists = |choices: &[usize], base: usize| {
        let mut rest = numbers.iter();
        choices.iter().all(|choice| rest.any(|&number| number == (choice + base) as u64))
    };
    let lists_squares = |choices: &[usize]| {
        let n = choices.len();
        let has_queen = |index: usize| u64::from(choices[index / n] == index % n);
        numbers.windows(n * n).any(|window| window.iter().copied().eq((0..n * n).map(has_queen)))
    };
    [&solution.choices, &transpose(&solution.choices)].into_iter().any(|choices| {
        lists(choices, 0)
            || lists(choices, 1)
            || lists_squares(choices)
            || draws(&solution.printed, choices)
    })
}

/// Returns true if a text that was printed after the search shows every solution, and gives no
/// other total. The transpose of a solution is a solution too, so either orientation will do.
fn lists_stored_solutions(text: &str, solutions: &[ReachedSolution]) -> bool {
    let total = solutions.len() as u64;
    let n = solutions[0].choices.len();
    let lone_number = |line: &str| match numbers_in(line)[..] {
        [number] if line.contains(char::is_alphabetic) => Some(number),
        _ => None,
    };
    let headings: Vec<u64> = text.lines().filter_map(lone_number).collect();
    let starts_plausibly =
        headings.first().is_none_or(|first| [1, n as u64, total].contains(first));
    if !starts_plausibly || headings.last().is_some_and(|&last| last != total) {
        return false;
    }
    let numbers = numbers_in(text);
    // In a list of pairs, every second number is a choice.
    let is_listed = |choices: &[usize], base: u64, stride: usize| {
        numbers.windows(stride * (n - 1) + 1).any(|window| {
            window
                .iter()
                .step_by(stride)
                .copied()
                .eq(choices.iter().map(|&choice| choice as u64 + base))
        })
    };
    let all = || solutions.iter().map(|solution| &solution.choices[..]);
    [(0, 1), (1, 1), (0, 2), (1, 2)]
        .into_iter()
        .any(|(base, stride)| all().all(|choices| is_listed(choices, base, stride)))
        || all().all(|choices| draws(text, choices))
}

fn transpose(choices: &[usize]) -> Vec<usize> {
    let mut transposed = vec![0; choices.len()];
    for (level, &choice) in choices.iter().enumerate() {
        transposed[choice] = level;
    }
    transposed
}

/// Returns true if the text has a picture of the board. Its rows may be lines or words.
fn draws(text: &str, choices: &[usize]) -> bool {
    draws_on_lines(text, choices) || draws_on_lines(&text.replace(' ', "\n"), choices)
}

/// Returns true if some character occurs once on each of N consecutive lines, further to the right
/// for a larger choice.
fn draws_on_lines(text: &str, choices: &[usize]) -> bool {
    let symbols: BTreeSet<char> = text.chars().collect();
    symbols.into_iter().any(|symbol| {
        let only_position = |line: &str| {
            let mut found = line.chars().enumerate().filter(|&(_, c)| c == symbol);
            let (position, _) = found.next()?;
            Some(if found.next().is_none() { Some(position) } else { None })
        };
        let positions: Vec<Option<usize>> = text.lines().filter_map(only_position).collect();
        positions.windows(choices.len()).any(|rows| {
            let mut by_choice: Vec<_> = choices.iter().zip(rows).collect();
            by_choice.sort_unstable();
            rows.iter().all(Option::is_some) && by_choice.is_sorted_by(|a, b| a.1 < b.1)
        })
    })
}
