//! The gradebook and the students' pages: where they go, and the work of filling them.

use std::path::{Path, PathBuf};

use super::crew::{self, Crew};
use super::gather::Submission;
use super::roster::Student;
use super::standing::{Marking, Standing};
use super::{feedback, gradebook};
use crate::runner::Stop;
use crate::terminal::file;
use crate::text::{Lang, Message, msg};

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct MarkArgs {
    /// Write a row for each student, for a spreadsheet
    #[arg(long, value_name = "FILE.csv")]
    gradebook: Option<PathBuf>,
    /// Write a page for each student into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Show on those pages the edit that mends a program
    #[arg(long, requires = "feedback")]
    fix: bool,
}

impl MarkArgs {
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        self.gradebook.iter().chain(&self.feedback).map(PathBuf::as_path)
    }
}

pub struct ClassReport<'a> {
    pub args: &'a MarkArgs,
    pub students: Vec<Student>,
    /// How many sizes of board are asked for.
    pub sizes: usize,
    pub overwrites: bool,
    pub lang: Lang,
}

impl ClassReport<'_> {
    /// For each student in turn.
    fn pages(&self) -> Vec<PathBuf> {
        let Some(folder) = &self.args.feedback else { return Vec::new() };
        feedback::file_names(&self.students).iter().map(|name| folder.join(name)).collect()
    }

    /// Refuses before the long work, if its files could not be written.
    pub fn prepare(&self) -> Result<(), Message> {
        for path in self.pages().iter().chain(&self.args.gradebook).filter(|_| !self.overwrites) {
            file::refuse_existing(path)?;
        }
        if let Some(folder) = &self.args.feedback {
            std::fs::create_dir_all(folder).map_err(|error| file::unwritable(folder, &error))?;
        }
        self.args.gradebook.iter().try_for_each(|path| file::check_folder(path))
    }

    /// The gradebook is written, whatever becomes of a page.
    pub fn write(
        &self,
        programs: &[Submission],
        markings: &[Marking],
        stop: &Stop,
    ) -> Result<(), Message> {
        let (crew, lang) = (Crew::default(), self.lang);
        let work = |student: &Student| {
            let standing = Standing::of(student, programs, markings, &crew, stop);
            let page =
                self.args.feedback.as_ref().map(|_| feedback::page(&standing, self.args.fix, lang));
            (gradebook::row(&standing, self.sizes, lang), page)
        };
        let (mut rows, mut pages, mut written) = (Vec::new(), self.pages().into_iter(), Ok(()));
        let doing = |student: &Student| msg!("progress.studying", student = student.name.clone());
        crew::in_order(&self.students, doing, lang, work, |_, (row, page)| {
            rows.push(row);
            if let Some((path, page)) = pages.next().zip(page) {
                written = written.clone().and(file::write(&path, page.as_bytes(), self.overwrites));
            }
            Ok::<(), Message>(())
        })?;
        if let Some(path) = &self.args.gradebook {
            let bytes = gradebook::bytes(&rows).map_err(|error| file::unwritable(path, &error))?;
            file::write(path, &bytes[..], self.overwrites)?;
        }
        written
    }
}
