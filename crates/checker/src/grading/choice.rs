//! Picks the homework among a student's programs, by what each program is and not by which scores
//! best.

use super::file_names;
use super::programs::Program;
use super::roster::StudentFile;
use crate::runner::SizeResults;

/// On a board smaller than this, the answer is 0 or 1, which any program may print by chance.
const MIN_NONTRIVIAL_N: usize = 4;
/// A program that is correct at this many non-trivial sizes is about queens, whatever its source
/// looks like.
const SIZES_FOR_EVIDENCE: usize = 2;

#[derive(Clone, Copy)]
pub struct HomeworkCandidate<'a> {
    pub file: &'a StudentFile,
    pub program: &'a Program,
    pub marks: &'a SizeResults,
}

impl HomeworkCandidate<'_> {
    fn nontrivial_sizes_passed(&self) -> usize {
        self.marks.passed_sizes().filter(|&n| n >= MIN_NONTRIVIAL_N).count()
    }

    /// Returns whether this program looks like an attempt at the homework. A buggy attempt may show
    /// no sign of queens, so any search counts, and so does a name such as `main.py`.
    fn is_homework_attempt(&self) -> bool {
        let features = self.program.features;
        let name = &self.file.original_name;
        let is_named_as_homework =
            file_names::is_typical_homework_name(name) && !self.file.is_renumbered;
        let is_correct = self.marks.first_failure().is_none() && self.nontrivial_sizes_passed() > 0;
        features.is_about_queens
            || features.has_own_search
            || file_names::stem(name).to_lowercase().contains("queen")
            || (is_named_as_homework && features.has_loop_or_recursion)
            || is_correct
            || self.nontrivial_sizes_passed() >= SIZES_FOR_EVIDENCE
    }

    /// Returns whether this program only tests, times or plots another program. A student may also
    /// call the homework itself `test.py`, but that file then searches or prints correct answers.
    fn is_support_script(&self, all: &[HomeworkCandidate]) -> bool {
        let features = self.program.features;
        let uses_another = all.iter().any(|other| self.imports(other))
            && !file_names::is_typical_homework_name(&self.file.original_name);
        (features.is_test || uses_another)
            && !features.has_own_search
            && self.nontrivial_sizes_passed() == 0
    }

    fn imports(&self, other: &HomeworkCandidate) -> bool {
        self.program.imports.contains(&other.program.entry)
    }

    /// Returns whether this program is a later version of `other`. The name alone does not settle
    /// this, since `hw-2.py` may be a second task rather than a second upload of `hw.py`.
    fn supersedes_earlier_upload(&self, other: &HomeworkCandidate) -> bool {
        let is_other_task =
            self.file.is_renumbered && other.is_homework_attempt() && !self.is_homework_attempt();
        self.file.is_later_version_of(other.file) && !is_other_task
    }
}

/// Removes each version that a later version replaces, and returns whether any was removed.
/// `helpers` are the student's files that are not programs.
pub fn remove_earlier_versions(
    candidates: &mut Vec<HomeworkCandidate>,
    helpers: &[&StudentFile],
) -> bool {
    let count_before = candidates.len();
    keep_unless_none_left(candidates, |candidate, all| {
        !all.iter().any(|other| other.supersedes_earlier_upload(candidate))
            && !helpers.iter().any(|helper| helper.is_later_version_of(candidate.file))
    });
    candidates.len() < count_before
}

/// Keeps only the candidates that may be the homework.
pub fn keep_possible_homework(candidates: &mut Vec<HomeworkCandidate>) {
    keep_unless_none_left(candidates, |candidate, all| !candidate.is_support_script(all));
    keep_unless_none_left(candidates, |candidate, _| {
        !candidate.program.features.is_copy_of_built_in_listing
            && !file_names::is_example(&candidate.file.original_name)
    });
    keep_unless_none_left(candidates, |candidate, _| candidate.is_homework_attempt());
    keep_unless_none_left(candidates, |candidate, _| !candidate.program.features.is_blank_starter);
    keep_unless_none_left(candidates, |candidate, all| {
        !all.iter().any(|other| other.imports(candidate))
    });
}

fn keep_unless_none_left(
    candidates: &mut Vec<HomeworkCandidate>,
    keep: impl Fn(&HomeworkCandidate, &[HomeworkCandidate]) -> bool,
) {
    let kept: Vec<HomeworkCandidate> =
        candidates.iter().copied().filter(|candidate| keep(candidate, candidates)).collect();
    if !kept.is_empty() {
        *candidates = kept;
    }
}
