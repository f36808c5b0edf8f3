//! Picks the homework among a student's programs, by what each one is and not by which scores best.

use super::file_names;
use super::programs::Program;
use super::roster::StudentFile;
use crate::runner::Marks;

/// On a smaller board the answer is 0 or 1, which any program may print by chance.
const SMALLEST_TELLING_N: usize = 4;
/// A program that is right at this many such sizes is about queens, whatever its source looks like.
const SIZES_FOR_EVIDENCE: usize = 2;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub file: &'a StudentFile,
    pub program: &'a Program,
    pub marks: &'a Marks,
}

impl Candidate<'_> {
    fn telling_sizes_passed(&self) -> usize {
        self.marks.right_sizes().filter(|&n| n >= SMALLEST_TELLING_N).count()
    }

    /// A buggy attempt may show no sign of queens, so any search counts, and so does a name such as `main.py`.
    fn is_attempt(&self) -> bool {
        let resemblance = self.program.resemblance;
        let name = &self.file.own_name;
        let is_named_as_homework = file_names::is_homework(name) && !self.file.is_renumbered;
        let is_right = self.marks.failure().is_none() && self.telling_sizes_passed() > 0;
        resemblance.is_about_queens
            || resemblance.has_own_search
            || file_names::stem(name).to_lowercase().contains("queen")
            || (is_named_as_homework && resemblance.has_loop_or_recursion)
            || is_right
            || self.telling_sizes_passed() >= SIZES_FOR_EVIDENCE
    }

    /// Whether this only tests, times or plots another program. A student may also call the homework
    /// itself `test.py`, but then it searches or prints right answers.
    fn is_accessory(&self, all: &[Candidate]) -> bool {
        let resemblance = self.program.resemblance;
        let uses_another = all.iter().any(|other| self.imports(other))
            && !file_names::is_homework(&self.file.own_name);
        (resemblance.is_test || uses_another)
            && !resemblance.has_own_search
            && self.telling_sizes_passed() == 0
    }

    fn imports(&self, other: &Candidate) -> bool {
        self.program.imports.contains(&other.program.entry)
    }

    /// `hw-2.py` may be a second task, and not a second upload of `hw.py`.
    fn replaces(&self, other: &Candidate) -> bool {
        let is_other_task = self.file.is_renumbered && other.is_attempt() && !self.is_attempt();
        self.file.is_later_version_of(other.file) && !is_other_task
    }
}

/// Removes each version that a later one replaces, and says whether there was one. `helpers` are the
/// student's files that are not programs.
pub fn remove_earlier_versions(candidates: &mut Vec<Candidate>, helpers: &[&StudentFile]) -> bool {
    let count_before = candidates.len();
    keep_unless_none_left(candidates, |candidate, all| {
        !all.iter().any(|other| other.replaces(candidate))
            && !helpers.iter().any(|helper| helper.is_later_version_of(candidate.file))
    });
    candidates.len() < count_before
}

/// Leaves the candidates that may be the homework.
pub fn narrow(candidates: &mut Vec<Candidate>) {
    keep_unless_none_left(candidates, |it, all| !it.is_accessory(all));
    keep_unless_none_left(candidates, |it, _| {
        !it.program.resemblance.is_listing && !file_names::is_example(&it.file.own_name)
    });
    keep_unless_none_left(candidates, |it, _| it.is_attempt());
    keep_unless_none_left(candidates, |it, _| !it.program.resemblance.is_blank_starter);
    keep_unless_none_left(candidates, |it, all| !all.iter().any(|user| user.imports(it)));
}

fn keep_unless_none_left(
    candidates: &mut Vec<Candidate>,
    keep: impl Fn(&Candidate, &[Candidate]) -> bool,
) {
    let kept: Vec<Candidate> =
        candidates.iter().copied().filter(|candidate| keep(candidate, candidates)).collect();
    if !kept.is_empty() {
        *candidates = kept;
    }
}
