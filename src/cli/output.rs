//! The `-o FILE` option, for commands that print to standard output by default. The option exists
//! because redirecting with `>` corrupts the output in some shells.

use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::error::CommandError;
use crate::terminal::file;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Overwrite existing files
    #[arg(long)]
    pub force: bool,
}

/// The arguments of a command whose output may go to a file.
#[derive(clap::Args)]
pub struct ArgsWithOutputFile<T: clap::Args> {
    #[command(flatten)]
    args: T,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl<T: clap::Args> ArgsWithOutputFile<T> {
    pub fn path(&self) -> Option<&Path> {
        self.output.output.as_deref()
    }

    pub fn run(
        &self,
        out: &mut dyn Write,
        command: impl FnOnce(&T, &mut &mut dyn Write) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        self.output.run_with_output(out, |mut out| command(&self.args, &mut out))
    }
}

impl OutputArgs {
    /// Calls `work` with the output file, or with `out` if no file was given. The file is also
    /// saved when the command reports a wrong answer.
    pub fn run_with_output(
        &self,
        out: &mut dyn Write,
        work: impl FnOnce(&mut dyn Write) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let Some(path) = &self.output else { return work(out) };
        if !self.force {
            file::check_not_existing(path)?;
        }
        // The temporary file has no name, so it is never left behind, however the command ends.
        let write_error_message = |error| file::write_error_message(path, &error);
        let mut temp_file = BufWriter::new(tempfile::tempfile().map_err(write_error_message)?);
        let result = work(&mut temp_file);
        let should_save = match result {
            Ok(()) | Err(CommandError::WrongAnswer | CommandError::Unfinished(_)) => true,
            Err(CommandError::Interrupted) => !path.is_file(),
            Err(CommandError::Input(_) | CommandError::PipeClosed) => false,
        };
        if should_save {
            temp_file.rewind().map_err(write_error_message)?;
            file::write(path, temp_file.get_ref(), self.force)?;
        }
        result
    }
}
