//! `-o FILE`, for the commands that otherwise print what they make. Some shells' `>` spoils it.

use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::error::CommandError;
use crate::terminal::file;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write over files that exist
    #[arg(long)]
    pub force: bool,
}

/// The arguments of a command whose output may go to a file.
#[derive(clap::Args)]
pub struct Saved<T: clap::Args> {
    #[command(flatten)]
    args: T,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl<T: clap::Args> Saved<T> {
    pub fn path(&self) -> Option<&Path> {
        self.output.output.as_deref()
    }

    pub fn run(
        &self,
        out: &mut dyn Write,
        command: impl FnOnce(&T, &mut &mut dyn Write) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        self.output.send(out, |mut out| command(&self.args, &mut out))
    }
}

impl OutputArgs {
    /// Does `work` with the file or with `out`. A report that finds a wrong answer is saved too.
    pub fn send(
        &self,
        out: &mut dyn Write,
        work: impl FnOnce(&mut dyn Write) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let Some(path) = &self.output else { return work(out) };
        if !self.force {
            file::check_not_existing(path)?;
        }
        // This file has no name, so none is left behind however the work ends.
        let failed = |error| file::write_error(path, &error);
        let mut draft = BufWriter::new(tempfile::tempfile().map_err(failed)?);
        let result = work(&mut draft);
        let is_worth_saving = match result {
            Ok(()) | Err(CommandError::WrongAnswer | CommandError::Unfinished(_)) => true,
            Err(CommandError::Interrupted) => !path.is_file(),
            Err(CommandError::Input(_) | CommandError::PipeClosed) => false,
        };
        if is_worth_saving {
            draft.rewind().map_err(failed)?;
            file::write(path, draft.get_ref(), self.force)?;
        }
        result
    }
}
