//! The gradebook and the students' pages: where they go, and the work of filling them.

use std::path::{Path, PathBuf};

use super::feedback;
use crate::cli::progress::Progress;
use crate::terminal::file;
use nqueens_checker::grading::gradebook::{self, Row};
use nqueens_checker::grading::{Class, Marks, StudentResult};
use nqueens_checker::runner::Stop;
use nqueens_text::{Lang, Message, msg};

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct MarkArgs {
    /// Write a row for each student, for a spreadsheet
    #[arg(long, value_name = "FILE.csv")]
    gradebook: Option<PathBuf>,
    /// Write a page for each student into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Show on those pages the edit that fixes a program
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
    pub class: &'a Class,
    pub overwrites: bool,
    pub lang: Lang,
}

impl ClassReport<'_> {
    /// For each student in turn.
    fn page_paths(&self) -> Vec<PathBuf> {
        let Some(folder) = &self.args.feedback else { return Vec::new() };
        feedback::file_names(&self.class.students).iter().map(|name| folder.join(name)).collect()
    }

    /// Refuses before the long work, if its files could not be written.
    pub fn prepare(&self) -> Result<(), Message> {
        if !self.overwrites {
            for path in self.page_paths().iter().chain(&self.args.gradebook) {
                file::refuse_existing(path)?;
            }
        }
        if let Some(folder) = &self.args.feedback {
            std::fs::create_dir_all(folder).map_err(|error| file::unwritable(folder, &error))?;
        }
        self.args.gradebook.iter().try_for_each(|path| file::check_folder(path))
    }

    /// Writes whichever of the gradebook and the pages were asked for. `sizes` is the number of board
    /// sizes. Returns the number of rows in the gradebook that have no mark.
    pub fn write(
        &self,
        marks: Vec<Result<Marks, Message>>,
        sizes: usize,
        stop: &Stop,
    ) -> Result<usize, Message> {
        if self.args.outputs().next().is_none() {
            return Ok(0);
        }
        let lang = self.lang;
        let summarize = |result: &StudentResult| {
            let wants_page = self.args.feedback.is_some() && !stop.is_requested();
            (
                Row::new(result, sizes, lang),
                wants_page.then(|| feedback::page(result, self.args.fix, lang)),
            )
        };
        let mut progress = Progress::new(lang);
        let summaries = self.class.assess_students(marks, stop, summarize, |waiting| {
            let student = self.class.students[waiting.index].name.as_str();
            progress
                .show(|| msg!("progress.studying", student = student), Some(waiting.fraction_done));
        });
        progress.clear();
        let (mut rows, pages): (Vec<Row>, Vec<Option<String>>) = summaries.into_iter().unzip();
        gradebook::flag_possible_duplicates(&mut rows, lang);

        // The gradebook comes first, so that it is written whatever becomes of a page.
        let is_partial = stop.is_requested();
        let mut withheld = 0;
        if let Some(path) = &self.args.gradebook {
            if is_partial && path.exists() {
                file::report_kept(path, lang);
            } else {
                let csv =
                    gradebook::to_csv(&rows).map_err(|error| file::unwritable(path, &error))?;
                file::write(path, &csv[..], self.overwrites)?;
                withheld = rows.iter().filter(|row| row.passed.is_none()).count();
            }
        }
        let mut outcome = Ok(withheld);
        for (path, page) in self.page_paths().iter().zip(pages) {
            if let Some(page) = page
                && !(is_partial && path.exists())
                && let Err(error) = self.write_page(path, &page)
            {
                outcome = Err(error);
            }
        }
        outcome
    }

    fn write_page(&self, path: &Path, page: &str) -> Result<(), Message> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(|error| file::unwritable(folder, &error))?;
        }
        file::write(path, page.as_bytes(), self.overwrites)
    }
}
