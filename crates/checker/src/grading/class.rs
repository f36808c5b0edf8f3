//! Collects a class's submissions and grades them all.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use nqueens_text::{Message, msg};
use tempfile::TempDir;

use super::gather::{FileGatherer, GatheredFile, GatheredFileKind, QuizReader, QuizResult};
use super::programs::{self, Program};
use super::roster::{self, Student};
use super::student_result::{Assignment, StudentResult};
use super::workers;
use crate::runner::source_file::unreadable_file_message;
use crate::runner::{SizeResults, StopToken};

/// Reports how [`ClassSubmissions::grade`] is going.
pub enum Progress<'a> {
    /// A program's verdicts, or the reason why it could not be run. Programs are reported in the
    /// order of their files.
    Verdicts(&'a Path, Result<SizeResults, Message>),
    /// This is sent a few times a second, and names the next program whose verdicts are due.
    Waiting { file: &'a Path, fraction_done: f64 },
}

pub struct ClassSubmissions {
    /// The students, sorted by name.
    pub students: Vec<Student>,
    /// An error message for each folder or zip on the command line that held nothing to grade.
    pub failures: Vec<Message>,
    entries: Vec<GatheredFile>,
    programs: Vec<Program>,
    /// The folders of unpacked and renamed files, which are removed when the class is dropped.
    _temporary_folders: Vec<TempDir>,
}

impl ClassSubmissions {
    /// Collects the submissions under `paths`, leaving out the command's own `outputs`.
    pub fn gather(
        paths: &[PathBuf],
        outputs: &[&Path],
        read_quiz: QuizReader,
        stop: &StopToken,
    ) -> Result<ClassSubmissions, Message> {
        let mut gatherer = FileGatherer::new(outputs, read_quiz, stop);
        let mut origins = Vec::new();
        for (index, path) in paths.iter().enumerate() {
            gatherer.add(path)?;
            origins.resize(gatherer.entries.len(), index);
        }
        let FileGatherer { mut entries, failures, mut temporary_folders, .. } = gatherer;
        let students = roster::group_files_by_student(&entries, paths, &origins);
        for student in &students {
            if let Some(folder) = programs::copy_under_original_names(student, &mut entries)
                .map_err(unreadable_file_message)?
            {
                temporary_folders.push(folder);
            }
        }
        let programs = programs::find(&students, &mut entries, paths, stop);
        if stop.is_requested() {
            return Err(msg!("program.interrupted"));
        }
        Ok(ClassSubmissions {
            students,
            failures,
            entries,
            programs,
            _temporary_folders: temporary_folders,
        })
    }

    pub fn program_count(&self) -> usize {
        self.programs.len()
    }

    pub fn quizzes(&self) -> impl Iterator<Item = (&Path, &QuizResult)> {
        self.entries.iter().filter_map(|entry| match &entry.kind {
            GatheredFileKind::Quiz(quiz) => Some((entry.name.as_path(), quiz)),
            _ => None,
        })
    }

    /// Returns each file that is not graded, with the reason.
    pub fn skipped(&self) -> impl Iterator<Item = (&Path, &Message)> {
        self.entries.iter().filter_map(|entry| match &entry.kind {
            GatheredFileKind::Skipped(_, why) => Some((entry.name.as_path(), why)),
            _ => None,
        })
    }

    /// Grades every student, and stops early if `on_progress` fails. A result can hold a whole
    /// trace, so only the value that `summarize` returns for it is kept. The summaries are in the
    /// order of the students.
    pub fn grade<StudentSummary: Send, Error>(
        &self,
        assignment: &Assignment,
        stop: &StopToken,
        summarize: impl Fn(&StudentResult) -> StudentSummary + Sync,
        mut on_progress: impl FnMut(Progress) -> Result<(), Error>,
    ) -> Result<Vec<StudentSummary>, Error> {
        let mut jobs: Vec<(usize, Vec<&Program>)> = Vec::new();
        for (index, student) in self.students.iter().enumerate() {
            let is_own =
                |program: &&Program| student.files.iter().any(|file| file.entry == program.entry);
            jobs.push((index, self.programs.iter().filter(is_own).collect()));
        }
        jobs.sort_by_key(|(_, programs)| programs.first().map(|program| program.entry));
        let grade_student = |(index, programs): (usize, Vec<&Program>)| {
            let result = StudentResult::new(
                &self.students[index],
                &programs,
                &self.entries,
                assignment,
                stop,
            );
            (index, summarize(&result), result.verdicts)
        };

        let mut summaries = BTreeMap::new();
        let mut unreported = BTreeMap::new();
        let mut due = self.programs.iter().map(|program| program.entry).peekable();
        workers::run_jobs_in_parallel(jobs, grade_student, |finished| {
            if let Some((index, summary, verdicts)) = finished {
                summaries.insert(index, summary);
                unreported.extend(verdicts);
            }
            while let Some(&entry) = due.peek() {
                let file = &self.entries[entry].name;
                let Some(verdicts) = unreported.remove(&entry) else {
                    let fraction_done = summaries.len() as f64 / self.students.len() as f64;
                    return on_progress(Progress::Waiting { file, fraction_done });
                };
                on_progress(Progress::Verdicts(file, verdicts))?;
                due.next();
            }
            Ok(())
        })?;
        Ok(summaries.into_values().collect())
    }
}
