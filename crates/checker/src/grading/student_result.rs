//! Grades one student: the result is a mark, or the reasons why there is none.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

use nqueens_text::command::quote_file_name;
use nqueens_text::{Message, PlaceholderValue, msg};

use super::choice::{self, HomeworkCandidate};
use super::file_kinds::SkipKind;
use super::gather::{GatheredFile, GatheredFileKind, QuizResult};
use super::programs::Program;
use super::roster::{Student, StudentFile};
use super::{doubts, file_names};
use crate::runner::{
    Cancellation, Diagnosis, DiagnosisPurpose, RunOptions, SizeResults, StopToken, diagnose,
};

/// A note to the teacher lists at most this many file names.
const MAX_NAMED_FILES: usize = 3;

/// The board sizes and the options with which every program in a class is graded.
pub struct Assignment {
    pub sizes: RangeInclusive<usize>,
    pub options: RunOptions,
    /// If this is false, programs only get their verdicts: nothing is traced, and no fix is
    /// searched for.
    pub needs_marks: bool,
}

pub struct StudentResult<'a> {
    pub student: &'a Student,
    /// For each of the student's programs, its index among the entries, and its verdicts or the
    /// reason why it could not be run.
    pub(super) verdicts: Vec<(usize, Result<SizeResults, Message>)>,
    pub homework: Option<Homework<'a>>,
    /// The reasons why a teacher has to review this student's work. The list is empty if there is a
    /// mark.
    pub reasons_to_withhold: Vec<Message>,
    /// Other notes for the teacher, such as which files were not counted.
    pub remarks: Vec<Message>,
    pub quiz: Option<&'a QuizResult>,
}

/// The program that counts for a student's mark.
pub struct Homework<'a> {
    /// The file's name in the download.
    pub file: &'a Path,
    /// The name that the student gave the file.
    pub original_name: &'a str,
    pub diagnosis: Diagnosis,
}

impl Assignment {
    /// Runs a program through the checker. The program is traced and examined only if
    /// `is_typical_homework_name` is true.
    fn diagnose_program(
        &self,
        program: &Program,
        is_typical_homework_name: bool,
        stop: &StopToken,
    ) -> Result<Diagnosis, Message> {
        if stop.is_requested() {
            return Err(msg!("program.interrupted"));
        }
        let sizes = self.sizes.clone();
        let source = match &program.source {
            Ok(source) => source.clone(),
            Err(why) => {
                return Ok(Diagnosis::compile_error(*sizes.start(), Some(sizes), why.clone()));
            }
        };
        let purpose = if is_typical_homework_name {
            DiagnosisPurpose::Grading(sizes)
        } else {
            DiagnosisPurpose::Verdicts(sizes)
        };
        diagnose(source, &self.options, &purpose, &Cancellation::new(stop), &|_| {})
    }
}

impl<'a> StudentResult<'a> {
    pub(super) fn new(
        student: &'a Student,
        programs: &[&'a Program],
        entries: &'a [GatheredFile],
        assignment: &Assignment,
        stop: &StopToken,
    ) -> StudentResult<'a> {
        // If a student has only one program, it must be the homework. It is examined right away, so
        // that it does not have to be built a second time.
        let is_typical_homework_name = assignment.needs_marks && programs.len() == 1;
        let diagnoses: Vec<_> = programs
            .iter()
            .map(|program| assignment.diagnose_program(program, is_typical_homework_name, stop))
            .collect();
        let mut result = StudentResult {
            student,
            verdicts: Vec::new(),
            homework: None,
            reasons_to_withhold: Vec::new(),
            remarks: Vec::new(),
            quiz: None,
        };
        for (program, diagnosis) in programs.iter().zip(&diagnoses) {
            let marks = diagnosis.as_ref().map(|diagnosis| diagnosis.marks.clone());
            result.verdicts.push((program.entry, marks.map_err(Message::clone)));
        }
        if !assignment.needs_marks {
            return result;
        }

        if let Some(program) = result.choose_homework(programs, &diagnoses, assignment) {
            let examined = match diagnoses.into_iter().next() {
                Some(only) if is_typical_homework_name => only,
                _ => assignment.diagnose_program(program, true, stop),
            };
            result.count_as_homework(program, examined, entries, assignment);
        }
        result.withhold_for_skipped_files(entries);
        result.choose_quiz_result(entries);
        if stop.is_requested() {
            result.reasons_to_withhold = vec![msg!("withheld.interrupted")];
        }
        result
    }

    pub fn has_program(&self) -> bool {
        !self.verdicts.is_empty()
    }

    /// Returns the number of sizes passed, or `None` if the mark is withheld for a teacher to
    /// review.
    pub fn mark(&self) -> Option<usize> {
        if !self.reasons_to_withhold.is_empty() {
            return None;
        }
        Some(self.homework.as_ref().map_or(0, |homework| homework.diagnosis.marks.passed_count()))
    }

    /// Replaces the homework's path in `text` with the name by which the student knows the file.
    pub fn with_original_name(&self, text: &str) -> String {
        let Some(homework) = &self.homework else { return text.to_owned() };
        let path = homework.file.display().to_string();
        let as_argument = |name| format!(" {}", quote_file_name(name));
        text.replace(&as_argument(&path), &as_argument(homework.original_name))
            .replace(&path, homework.original_name)
    }

    fn file_of(&self, program: &Program) -> &'a StudentFile {
        let file = self.student.files.iter().find(|file| file.entry == program.entry);
        file.expect("a student is given only their own programs")
    }

    fn withhold_grade_as_not_run(&mut self, program: &Program, why: Message) {
        let file = self.file_of(program).original_name.as_str();
        self.reasons_to_withhold.push(msg!("withheld.not-run", file = file, why = why));
    }

    /// Returns the program that counts, or `None` if there is no program or the choice is
    /// ambiguous.
    fn choose_homework(
        &mut self,
        programs: &[&'a Program],
        diagnoses: &[Result<Diagnosis, Message>],
        assignment: &Assignment,
    ) -> Option<&'a Program> {
        let mut candidates = Vec::new();
        for (&program, diagnosis) in programs.iter().zip(diagnoses) {
            match diagnosis {
                Ok(diagnosis) => candidates.push(HomeworkCandidate {
                    file: self.file_of(program),
                    program,
                    marks: &diagnosis.marks,
                }),
                Err(why) => self.withhold_grade_as_not_run(program, why.clone()),
            }
        }
        let is_helper =
            |file: &&StudentFile| !programs.iter().any(|program| program.entry == file.entry);
        let helpers: Vec<&StudentFile> = self.student.files.iter().filter(is_helper).collect();
        if choice::remove_earlier_versions(&mut candidates, &helpers) {
            self.remarks.push(msg!("grade.latest"));
        }
        let latest_versions = candidates.clone();
        choice::keep_possible_homework(&mut candidates);
        if let Some(reason) = self.reason_to_withhold_grade(&candidates) {
            self.reasons_to_withhold.push(reason);
            return None;
        }
        // All the remaining programs passed the same number of board sizes. If any of them needs a
        // teacher's review, that program is chosen, so that the mark is withheld.
        let is_doubtful = |candidate: &&HomeworkCandidate| {
            doubts::reason_to_withhold_for_verdicts(candidate.marks, assignment.options.expect)
                .is_some()
        };
        let chosen = candidates.iter().find(is_doubtful).or(candidates.first())?.program.entry;
        let others: Vec<HomeworkCandidate> = latest_versions
            .into_iter()
            .filter(|candidate| candidate.program.entry != chosen)
            .collect();
        if !others.is_empty() {
            self.remarks.push(msg!("grade.not-counted", files = list_names(&others)));
        }
        programs.iter().copied().find(|program| program.entry == chosen)
    }

    /// Returns the reason, if there is one, why these programs cannot be given a single mark.
    fn reason_to_withhold_grade(&self, candidates: &[HomeworkCandidate]) -> Option<Message> {
        // A folder such as `late` or `section1` looks like one student's folder. It is recognized
        // by its files, which are named after several different people.
        let mut personal_names = BTreeSet::new();
        for candidate in candidates {
            let top = candidate.file.original_name.split('/').next().unwrap_or_default();
            if !file_names::is_generic(top) {
                personal_names.insert(file_names::part_identifying_person(top));
            }
        }
        let passed = candidates.first()?.marks.passed_count();
        if candidates.iter().any(|candidate| candidate.marks.passed_count() != passed) {
            let result = |candidate: &HomeworkCandidate| {
                msg!(
                    "withheld.result",
                    file = &*candidate.file.original_name,
                    passed = candidate.marks.passed_count()
                )
            };
            return Some(msg!(
                "withheld.several",
                results = PlaceholderValue::list(candidates.iter().map(result))
            ));
        }
        if personal_names.len() > 1 && !self.student.is_certain {
            return Some(msg!("withheld.several-students", files = list_names(candidates)));
        }
        None
    }

    fn count_as_homework(
        &mut self,
        program: &Program,
        diagnosis: Result<Diagnosis, Message>,
        entries: &'a [GatheredFile],
        assignment: &Assignment,
    ) {
        let diagnosis = match diagnosis {
            Ok(diagnosis) => diagnosis,
            Err(why) => return self.withhold_grade_as_not_run(program, why),
        };
        if let Some(doubt) =
            doubts::reason_to_withhold_grade(program, &diagnosis, assignment.options.expect)
        {
            self.reasons_to_withhold.push(doubt);
        }
        let original_name = &self.file_of(program).original_name;
        self.homework =
            Some(Homework { file: &entries[program.entry].name, original_name, diagnosis });
    }

    /// Withholds the mark if a skipped file may be the homework, unless a program that was graded
    /// is correct.
    fn withhold_for_skipped_files(&mut self, entries: &[GatheredFile]) {
        let is_correct = self
            .homework
            .as_ref()
            .is_some_and(|homework| homework.diagnosis.marks.first_failure().is_none());
        let has_program = self.has_program();
        let mut unread = Vec::new();
        let mut documents = Vec::new();
        for file in &self.student.files {
            let GatheredFileKind::Skipped(kind, why) = &entries[file.entry].kind else { continue };
            let named = match file.original_name.as_str() {
                "" => why.clone(),
                name => msg!("error.in-file", file = name, what = why.clone()),
            };
            match kind {
                SkipKind::MayBeHomework if !is_correct => unread.push(named),
                SkipKind::Unknown if !has_program => unread.push(named),
                SkipKind::NoProgram if !has_program => documents.push(named),
                _ => {}
            }
        }
        if let Some(first) = unread.into_iter().next() {
            self.reasons_to_withhold.push(msg!("withheld.skipped", what = first));
        } else if !has_program {
            self.remarks.push(msg!("grade.no-program"));
            self.remarks.extend(documents.into_iter().take(MAX_NAMED_FILES));
        }
    }

    /// Chooses the quiz result with the most answers. In a tie, the latest result counts.
    fn choose_quiz_result(&mut self, entries: &'a [GatheredFile]) {
        let mut quizzes = Vec::new();
        for file in &self.student.files {
            if let GatheredFileKind::Quiz(quiz) = &entries[file.entry].kind {
                let copy_number =
                    file_names::split_copy_number(&file.original_name).map(|(_, number)| number);
                quizzes.push(((quiz.answered, file.version, copy_number), quiz));
            }
        }
        let Some(&(_, quiz)) = quizzes.iter().max_by_key(|(rank, _)| rank) else { return };
        self.quiz = Some(quiz);
        self.remarks.push(quiz.summary.clone());
        if quizzes.len() > 1 {
            self.remarks.push(msg!("grade.several-quizzes", count = quizzes.len()));
        }
    }
}

fn list_names(candidates: &[HomeworkCandidate]) -> PlaceholderValue {
    PlaceholderValue::list(
        candidates
            .iter()
            .take(MAX_NAMED_FILES)
            .map(|candidate| candidate.file.original_name.as_str()),
    )
}
