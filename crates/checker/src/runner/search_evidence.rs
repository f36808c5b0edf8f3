//! Works out whether a program's correct answers come from a search or from a table of hard-coded
//! answers.

use std::collections::BTreeSet;

use super::program_runner::ProgramRunner;
use super::project::Project;
use super::size_results::{SizeResults, TYPICAL_N};
use super::source_features::has_loop_or_recursion;
use super::syntax::ParsedSource;
use crate::analysis::program::{JudgedRun, Verdict, known_solution_count};
use crate::analysis::search_kind::SearchKind;

/// This many traced lines are enough to show the kind of a correct program's search.
const LINES_FOR_KIND: usize = 4_000;
/// On a board smaller than this, a search is too short to be distinguished from a table lookup.
const MIN_SEARCH_N: usize = 4;

#[derive(Default)]
pub struct SearchEvidence {
    /// The kind of search, or `None` if the trace does not show it.
    pub kind: Option<SearchKind>,
    /// True if the source contains the number of solutions for every size that passed, and the
    /// trace shows no backtracking that would compute those numbers.
    pub has_unexplained_answers: bool,
}

impl SearchEvidence {
    pub fn shows_no_search(&self) -> bool {
        self.kind == Some(SearchKind::None)
    }
}

/// Examines how the program gets its correct answers. A table may cover only some sizes, or only
/// the large sizes, so `clearest_run` alone is not enough. The program is run again at other sizes
/// where needed.
pub fn from_correct_runs(
    task: &ProgramRunner,
    clearest_run: &JudgedRun,
    marks: &SizeResults,
) -> SearchEvidence {
    let project = &task.build.plan.project;
    let other_imports = project.parse_imports_outside_project();
    let numbers = numbers_in(project.files.iter().map(|file| &file.syntax).chain(&other_imports));
    let has_total =
        |n: usize| known_solution_count(n).is_some_and(|total| numbers.contains(&total));
    let kind_at = |n: usize| run_and_classify_search(task, n, clearest_run);

    let passed_sizes: Vec<usize> = marks.passed_sizes().filter(|&n| n >= MIN_SEARCH_N).collect();
    let mut kind = if clearest_run.hard_coded_n.is_some() {
        kind_at(clearest_run.n)
    } else if let Some(&typical) = passed_sizes.iter().find(|&&n| n >= TYPICAL_N) {
        kind_at(typical)
    } else if let Some(&largest) = passed_sizes.last() {
        kind_at(TYPICAL_N).or_else(|| kind_at(largest))
    } else if marks.first_failure().is_none() {
        kind_at(TYPICAL_N)
    } else {
        None
    };
    let largest_in_source = passed_sizes.iter().rfind(|&&n| n > TYPICAL_N && has_total(n));
    if largest_in_source.is_some_and(|&n| kind_at(n) == Some(SearchKind::None)) {
        kind = Some(SearchKind::None);
    }
    if kind == Some(SearchKind::None) && untraced_files_may_search(project, &other_imports) {
        kind = None;
    }
    let has_all_totals = passed_sizes.len() > 1 && passed_sizes.iter().all(|&n| has_total(n));
    SearchEvidence {
        kind,
        has_unexplained_answers: has_all_totals && kind != Some(SearchKind::Backtracking),
    }
}

fn run_and_classify_search(
    task: &ProgramRunner,
    n: usize,
    known_run: &JudgedRun,
) -> Option<SearchKind> {
    let new_run =
        if n == known_run.n { None } else { Some(task.judge(n, task.options.time_limit).ok()?) };
    let judged = new_run.as_ref().unwrap_or(known_run);
    if judged.verdict != Verdict::Right {
        return None;
    }
    SearchKind::of(&task.trace_first_lines(judged, LINES_FOR_KIND, task.build.stop_token())?, true)
}

/// Returns whether a file that is not traced has a loop or recursion. Only one file is traced, so
/// in that case a short trace does not prove that the program has no search.
fn untraced_files_may_search(project: &Project, other_imports: &[ParsedSource]) -> bool {
    let untraced =
        project.files.iter().enumerate().filter(|&(index, _)| index != project.search_file_index);
    untraced.map(|(_, file)| &file.syntax).chain(other_imports).any(has_loop_or_recursion)
}

/// Returns the whole numbers in the code and the strings of these files, but not in their comments.
fn numbers_in<'a>(files: impl Iterator<Item = &'a ParsedSource>) -> BTreeSet<u64> {
    let mut numbers = BTreeSet::new();
    for syntax in files {
        for leaf in syntax.nodes().filter(|node| node.named_child_count() == 0) {
            let words = syntax.text_of(leaf).split(|c: char| !c.is_alphanumeric());
            numbers.extend(words.filter_map(|word| word.parse::<u64>().ok()));
        }
    }
    numbers
}
