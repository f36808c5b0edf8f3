//! One student's mark, or the reasons why there is none.

use std::path::Path;

use super::choice::{self, Candidate};
use super::gather::{Entry, EntryKind, QuizResult, SkipKind};
use super::marks::Marks;
use super::programs::Program;
use super::roster::Student;
use super::study::Study;
use super::workers::JobLock;
use crate::analysis::search_kind::SearchKind;
use crate::runner::Stop;
use nqueens_text::command::file_name;
use nqueens_text::{Message, Phrase, msg};

/// A note names at most this many of the files that were skipped.
const MOST_NAMED_FILES: usize = 3;

pub struct StudentResult<'a> {
    pub student: &'a Student,
    pub homework: Option<Homework<'a>>,
    /// Why there is no mark that a teacher could enter unread. It is empty if there is one.
    pub reasons_to_withhold: Vec<Message>,
    /// Whatever else the figures leave unsaid.
    pub remarks: Vec<Message>,
    pub quiz: Option<&'a QuizResult>,
}

/// The program that counts.
pub struct Homework<'a> {
    /// Its name as it was gathered, and as the student had it.
    pub file: &'a Path,
    pub own_name: &'a str,
    pub marks: Marks,
    pub study: Study,
}

/// A program, and its marks or the reason why it could not be run.
pub type Graded<'a> = (&'a Program, Result<Marks, Message>);

impl<'a> StudentResult<'a> {
    pub(super) fn new(
        student: &'a Student,
        entries: &'a [Entry],
        graded: Vec<Graded<'a>>,
        lock: &JobLock,
        stop: &Stop,
    ) -> StudentResult<'a> {
        let mut result = StudentResult {
            student,
            homework: None,
            reasons_to_withhold: Vec::new(),
            remarks: Vec::new(),
            quiz: None,
        };
        let has_program = !graded.is_empty();
        let candidates = result.candidates(graded);
        if let Some(Candidate { file, program, mut marks }) = result.choose(candidates) {
            let study = Study::of(&mut marks, lock, stop);
            let homework = Homework {
                file: &entries[file.entry].name,
                own_name: &file.own_name,
                marks,
                study,
            };
            result.reasons_to_withhold.extend(doubt_about(&homework, program));
            result.homework = Some(homework);
        }
        result.consider_skipped_files(entries, has_program);
        result.choose_quiz(entries);
        if stop.is_requested() {
            result.reasons_to_withhold = vec![msg!("withheld.interrupted")];
        }
        result
    }

    /// The number of sizes passed, if a teacher could enter it unread.
    pub fn mark(&self) -> Option<usize> {
        let passed = self.homework.as_ref().map_or(0, |homework| homework.marks.passed());
        self.reasons_to_withhold.is_empty().then_some(passed)
    }

    /// `text` with the name by which the student knows the file.
    pub fn with_own_name(&self, text: &str) -> String {
        let Some(homework) = &self.homework else { return text.to_owned() };
        let path = homework.file.display().to_string();
        let as_argument = |name| format!(" {}", file_name(name));
        text.replace(&as_argument(&path), &as_argument(homework.own_name))
            .replace(&path, homework.own_name)
    }

    fn candidates(&mut self, graded: Vec<Graded<'a>>) -> Vec<Candidate<'a>> {
        let mut candidates = Vec::new();
        for (program, marks) in graded {
            let file = self.student.files.iter().find(|file| file.entry == program.entry);
            let file = file.expect("a student is given only their own programs");
            match marks {
                Ok(marks) => candidates.push(Candidate { file, program, marks }),
                Err(why) => self.reasons_to_withhold.push(msg!(
                    "withheld.not-run",
                    file = &*file.own_name,
                    why = why
                )),
            }
        }
        candidates
    }

    fn choose(&mut self, mut candidates: Vec<Candidate<'a>>) -> Option<Candidate<'a>> {
        if choice::remove_earlier_versions(&mut candidates) {
            self.remarks.push(msg!("grade.latest"));
        }
        let mut others: Vec<&str> = candidates.iter().map(|it| it.file.own_name.as_str()).collect();
        choice::narrow(&mut candidates);
        let passed = candidates.first()?.marks.passed();
        if candidates.iter().any(|it| it.marks.passed() != passed) {
            let result = |it: &Candidate| {
                msg!("withheld.result", file = &*it.file.own_name, passed = it.marks.passed())
            };
            let results = Phrase::list(candidates.iter().map(result));
            self.reasons_to_withhold.push(msg!("withheld.several", results = results));
            return None;
        }
        // They passed the same number of sizes. A doubt about any of them is a doubt about that number.
        let index = candidates.iter().position(|it| it.marks.doubt().is_some()).unwrap_or(0);
        let chosen = candidates.swap_remove(index);
        others.retain(|&name| name != chosen.file.own_name);
        if !others.is_empty() {
            others.truncate(MOST_NAMED_FILES);
            self.remarks.push(msg!("grade.not-counted", files = Phrase::list(others)));
        }
        Some(chosen)
    }

    /// A file that was not read may be the homework, unless a program that was read is right.
    fn consider_skipped_files(&mut self, entries: &[Entry], has_program: bool) {
        let is_right = self.homework.as_ref().is_some_and(|it| it.marks.failure().is_none());
        let mut unread = Vec::new();
        let mut documents = Vec::new();
        for file in &self.student.files {
            let EntryKind::Skipped(kind, why) = &entries[file.entry].kind else { continue };
            let named = match file.own_name.as_str() {
                "" => why.clone(),
                name => msg!("error.in-file", file = name, what = why.clone()),
            };
            match kind {
                SkipKind::Unopened if !is_right => unread.push(named),
                SkipKind::Unknown if !has_program => unread.push(named),
                SkipKind::NoProgram if !has_program => documents.push(named),
                _ => {}
            }
        }
        if let Some(first) = unread.into_iter().next() {
            self.reasons_to_withhold.push(msg!("withheld.skipped", what = first));
        } else if !has_program {
            self.remarks.push(msg!("grade.no-program"));
            self.remarks.extend(documents.into_iter().take(MOST_NAMED_FILES));
        }
    }

    /// The quiz with the most answers counts, and of several such, the latest.
    fn choose_quiz(&mut self, entries: &'a [Entry]) {
        let mut quizzes = Vec::new();
        for file in &self.student.files {
            if let EntryKind::Quiz(quiz) = &entries[file.entry].kind {
                let copy = super::file_names::without_copy_number(&file.own_name)
                    .map(|(_, number)| number);
                quizzes.push(((quiz.answered, file.version, copy), quiz));
            }
        }
        self.quiz = quizzes.iter().max_by_key(|(order, _)| order).map(|&(_, quiz)| quiz);
        self.remarks.extend(self.quiz.map(|quiz| quiz.summary.clone()));
        if quizzes.len() > 1 {
            self.remarks.push(msg!("grade.several-quizzes", count = quizzes.len()));
        }
    }
}

fn doubt_about(homework: &Homework, program: &Program) -> Option<Message> {
    if let Some(file) = &program.withheld_import
        && homework.marks.failure().is_some()
    {
        return Some(msg!("withheld.import", file = file.display().to_string()));
    }
    if program.resemblance.is_listing {
        return Some(msg!("withheld.listing"));
    }
    if homework.study.kind == Some(SearchKind::None) {
        return Some(msg!("withheld.table"));
    }
    homework.marks.doubt().cloned()
}
