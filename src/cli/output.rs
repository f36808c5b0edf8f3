//! `-o FILE`, for the commands that otherwise print what they make. Some shells' `>` spoils it.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::error::CommandError;
use crate::export;

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write over the file if it exists
    #[arg(long)]
    pub force: bool,
}

impl OutputArgs {
    pub fn write(&self, bytes: &[u8], out: &mut impl Write) -> Result<(), CommandError> {
        match &self.output {
            Some(path) => Ok(export::write(path, bytes, self.force)?),
            None => Ok(out.write_all(bytes)?),
        }
    }
}

/// In lower case, without its dot.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
