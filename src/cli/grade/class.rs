//! Writes the gradebook and the students' feedback pages.

use std::path::{Path, PathBuf};

use nqueens_checker::grading::gradebook::{self, Row};
use nqueens_checker::grading::{ClassSubmissions, StudentResult};
use nqueens_checker::runner::StopToken;
use nqueens_text::{Lang, Message};

use super::feedback;
use crate::terminal::file;

/// A student's row of the gradebook, and their feedback page if there is one.
pub type StudentSummary = (Row, Option<String>);

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct GradeOutputArgs {
    /// Write a CSV gradebook with a row for each student
    #[arg(long, value_name = "FILE.csv")]
    gradebook: Option<PathBuf>,
    /// Write a feedback page for each student into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Include the suggested fix on the feedback pages
    #[arg(long, requires = "feedback")]
    fix: bool,
}

impl GradeOutputArgs {
    pub fn output_paths(&self) -> impl Iterator<Item = &Path> {
        self.gradebook.iter().chain(&self.feedback).map(PathBuf::as_path)
    }
}

pub struct ClassReport<'a> {
    pub args: &'a GradeOutputArgs,
    pub class: &'a ClassSubmissions,
    pub overwrites: bool,
    pub lang: Lang,
}

impl ClassReport<'_> {
    /// Returns the path of each student's page, in the order of the students.
    fn feedback_page_paths(&self) -> Vec<PathBuf> {
        let Some(folder) = &self.args.feedback else { return Vec::new() };
        feedback::page_file_names(&self.class.students)
            .iter()
            .map(|name| folder.join(name))
            .collect()
    }

    /// Checks that the output files can be written, so that a problem is reported before the
    /// grading starts.
    pub fn prepare_output_locations(&self) -> Result<(), Message> {
        if !self.overwrites {
            for path in self.feedback_page_paths().iter().chain(&self.args.gradebook) {
                file::check_not_existing(path)?;
            }
        }
        if let Some(folder) = &self.args.feedback {
            std::fs::create_dir_all(folder)
                .map_err(|error| file::write_error_message(folder, &error))?;
        }
        self.args.gradebook.iter().try_for_each(|path| file::check_folder_writable(path))
    }

    /// Builds a student's gradebook row and feedback page. `size_count` is the number of board
    /// sizes. A student whose grading was interrupted gets no page.
    pub fn summarize_student(
        &self,
        result: &StudentResult,
        size_count: usize,
        stop: &StopToken,
    ) -> StudentSummary {
        let row = Row::new(result, size_count, self.lang);
        if self.args.feedback.is_none() || stop.is_requested() {
            return (row, None);
        }
        (row, Some(feedback::render_page(result, self.args.fix, self.lang)))
    }

    /// Writes whichever of the gradebook and the pages were asked for. Returns the number of rows
    /// in the gradebook that have no mark.
    pub fn write(
        &self,
        summaries: Vec<StudentSummary>,
        stop: &StopToken,
    ) -> Result<usize, Message> {
        let lang = self.lang;
        let (mut rows, pages): (Vec<Row>, Vec<Option<String>>) = summaries.into_iter().unzip();
        gradebook::flag_possible_duplicates(&mut rows, lang);

        // The gradebook is written first, so that it is saved even if a feedback page cannot be
        // written.
        let is_partial = stop.is_requested();
        let mut withheld = 0;
        if let Some(path) = &self.args.gradebook {
            if is_partial && path.exists() {
                file::report_old_file_kept(path, lang);
            } else {
                let csv = gradebook::to_csv(&rows)
                    .map_err(|error| file::write_error_message(path, &error))?;
                file::write(path, &csv[..], self.overwrites)?;
                withheld = rows.iter().filter(|row| row.passed.is_none()).count();
            }
        }
        let mut outcome = Ok(withheld);
        for (path, page) in self.feedback_page_paths().iter().zip(pages) {
            if let Some(page) = page
                && !(is_partial && path.exists())
                && let Err(error) = self.write_feedback_page(path, &page)
            {
                outcome = Err(error);
            }
        }
        outcome
    }

    fn write_feedback_page(&self, path: &Path, page: &str) -> Result<(), Message> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)
                .map_err(|error| file::write_error_message(folder, &error))?;
        }
        file::write(path, page.as_bytes(), self.overwrites)
    }
}
