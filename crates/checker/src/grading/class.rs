//! A class's submissions, and the two passes over them: each program, and then each student.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::gather::{Entry, EntryKind, Gatherer, QuizReader, QuizResult};
use super::marks::Marks;
use super::programs::{self, Program};
use super::roster::{self, Student};
use super::student_result::{Graded, StudentResult};
use super::workers::{self, Event, JobLock, Waiting};
use crate::runner::source_file::unreadable;
use crate::runner::{Stop, Terms};
use nqueens_text::{Message, msg};

pub struct Class {
    /// In the order of their names.
    pub students: Vec<Student>,
    /// For each named folder or zip that held nothing to grade, the reason.
    pub failures: Vec<Message>,
    entries: Vec<Entry>,
    programs: Vec<Program>,
    /// Unpacked and renamed files. They are removed when this is dropped.
    _temporary_folders: Vec<TempDir>,
}

impl Class {
    /// Reads what `paths` name, apart from the command's own `outputs`.
    pub fn gather(
        paths: &[PathBuf],
        outputs: &[&Path],
        read_quiz: QuizReader,
        stop: &Stop,
    ) -> Result<Class, Message> {
        let mut gatherer = Gatherer::new(outputs, read_quiz, stop);
        let mut origins = Vec::new();
        for (index, path) in paths.iter().enumerate() {
            gatherer.add(path)?;
            origins.resize(gatherer.entries.len(), index);
        }
        let Gatherer { mut entries, failures, mut temporary_folders, .. } = gatherer;
        let students = roster::students(&entries, paths, &origins);
        for student in &students {
            temporary_folders
                .extend(programs::restore_names(student, &mut entries).map_err(unreadable)?);
        }
        let programs = programs::find(&students, &mut entries, paths, stop);
        if stop.is_requested() {
            return Err(msg!("program.interrupted"));
        }
        Ok(Class { students, failures, entries, programs, _temporary_folders: temporary_folders })
    }

    pub fn program_names(&self) -> Vec<&Path> {
        self.programs.iter().map(|program| self.entries[program.entry].name.as_path()).collect()
    }

    pub fn quizzes(&self) -> impl Iterator<Item = (&Path, &QuizResult)> {
        self.entries.iter().filter_map(|entry| match &entry.kind {
            EntryKind::Quiz(quiz) => Some((entry.name.as_path(), quiz)),
            _ => None,
        })
    }

    /// Each file that is not graded, and the reason.
    pub fn skipped(&self) -> impl Iterator<Item = (&Path, &Message)> {
        self.entries.iter().filter_map(|entry| match &entry.kind {
            EntryKind::Skipped(_, why) => Some((entry.name.as_path(), why)),
            _ => None,
        })
    }

    /// Runs each program at each size. An index in an event is one into [`Class::program_names`].
    pub fn run_programs<Error>(
        &self,
        sizes: &RangeInclusive<usize>,
        terms: &Terms,
        stop: &Stop,
        on_event: impl FnMut(Event<Result<Marks, Message>>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let run = |program: &Program| Marks::of(&program.source, sizes.clone(), terms, stop);
        workers::in_order(self.programs.iter().collect(), run, on_event)
    }

    /// Comes to each student's result, given the `marks` of all the programs in order. A result holds a
    /// whole trace, so only what `summarize` makes of it is kept.
    pub fn assess_students<T: Send>(
        &self,
        marks: Vec<Result<Marks, Message>>,
        stop: &Stop,
        summarize: impl Fn(&StudentResult) -> T + Sync,
        mut on_waiting: impl FnMut(Waiting),
    ) -> Vec<T> {
        let mut by_entry: BTreeMap<usize, Graded> =
            self.programs.iter().zip(marks).map(|graded| (graded.0.entry, graded)).collect();
        let mut items = Vec::new();
        for student in &self.students {
            let graded: Vec<Graded> =
                student.files.iter().filter_map(|file| by_entry.remove(&file.entry)).collect();
            items.push((student, graded));
        }
        let lock = JobLock::default();
        let assess = |(student, graded)| {
            summarize(&StudentResult::new(student, &self.entries, graded, &lock, stop))
        };
        let mut summaries = Vec::new();
        let Ok(()) = workers::in_order(items, assess, |event| {
            match event {
                Event::Waiting(waiting) => on_waiting(waiting),
                Event::Done(_, summary) => summaries.push(summary),
            }
            Ok::<(), Infallible>(())
        });
        summaries
    }
}
