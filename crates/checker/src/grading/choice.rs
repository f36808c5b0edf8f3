//! Picks the homework among a student's programs. It never picks one for having the better result.

use super::file_names;
use super::marks::Marks;
use super::programs::Program;
use super::roster::StudentFile;

/// On a smaller board the answer is 0 or 1, which any program may print by chance.
const SMALLEST_TELLING_N: usize = 4;
/// The answers for N=4 and N=5 are 2 and 10. One of them may be chance, but not two.
const SIZES_FOR_EVIDENCE: usize = 2;

pub struct Candidate<'a> {
    pub file: &'a StudentFile,
    pub program: &'a Program,
    pub marks: Marks,
}

impl Candidate<'_> {
    fn telling_sizes_passed(&self) -> usize {
        self.marks.right_sizes().filter(|&n| n >= SMALLEST_TELLING_N).count()
    }

    /// A buggy attempt may show no sign of queens, so a name such as `main.py` counts too.
    fn is_attempt(&self) -> bool {
        let resemblance = self.program.resemblance;
        let name = &self.file.own_name;
        let is_right = self.marks.failure().is_none() && self.telling_sizes_passed() > 0;
        resemblance.is_about_queens
            || file_names::stem(name).to_lowercase().contains("queen")
            || (file_names::is_homework(name) && resemblance.has_loop_or_recursion)
            || is_right
            || self.telling_sizes_passed() >= SIZES_FOR_EVIDENCE
    }

    /// A student may call the homework itself `test.py`. If that is right anywhere, it is no test.
    fn is_test(&self) -> bool {
        self.program.resemblance.is_test && self.telling_sizes_passed() == 0
    }

    /// `hw-2.py` may be a second task, and not a second upload of `hw.py`.
    fn replaces(&self, other: &Candidate) -> bool {
        let is_other_task = self.file.is_renumbered && other.is_attempt() && !self.is_attempt();
        self.file.own_name == other.file.own_name
            && self.file.version > other.file.version
            && !is_other_task
    }
}

/// Removes each version that a later one replaces, and says whether there was one.
pub fn remove_earlier_versions(candidates: &mut Vec<Candidate>) -> bool {
    let before = candidates.len();
    retain_by(candidates, |it, all| !all.iter().any(|other| other.replaces(it)));
    candidates.len() < before
}

/// Leaves those that may be the homework. Each rule applies only if it leaves at least one.
pub fn narrow(candidates: &mut Vec<Candidate>) {
    retain_by(candidates, |it, _| !it.is_test());
    retain_by(candidates, |it, _| it.is_attempt());
    retain_by(candidates, |it, _| !it.program.resemblance.is_blank_starter);
    retain_by(candidates, |it, _| !it.program.resemblance.is_listing);
    retain_by(candidates, |it, all| {
        !all.iter().any(|user| user.program.imports.contains(&it.program.entry))
    });
}

fn retain_by(candidates: &mut Vec<Candidate>, keep: impl Fn(&Candidate, &[Candidate]) -> bool) {
    let kept: Vec<bool> = candidates.iter().map(|candidate| keep(candidate, candidates)).collect();
    if kept.contains(&true) {
        let mut kept = kept.into_iter();
        candidates.retain(|_| kept.next() == Some(true));
    }
}
