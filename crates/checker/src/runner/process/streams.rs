//! The standard streams of a process. They are files, because a leftover child process could hold a
//! pipe open. They are read through handles that are opened before the process starts, so the
//! process cannot remove or replace them.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::Command;

use tempfile::NamedTempFile;

use super::scratch::ScratchFolder;

/// The limit on error output that is read. It is far more than the part that is ever shown.
const MAX_ERROR_BYTES: u64 = 8 << 20;

pub struct Streams {
    input: NamedTempFile,
    output: NamedTempFile,
    errors: NamedTempFile,
}

impl Streams {
    pub fn new(folder: &ScratchFolder, input_text: &str) -> io::Result<Streams> {
        let mut input = NamedTempFile::new_in(folder.root())?;
        input.write_all(input_text.as_bytes())?;
        input.rewind()?;
        let output = NamedTempFile::new_in(folder.root())?;
        let errors = NamedTempFile::new_in(folder.root())?;
        Ok(Streams { input, output, errors })
    }

    /// Connects the streams to a command. The process shares our file position in standard input,
    /// and has its own positions in the two output streams.
    pub(super) fn attach(&self, command: &mut Command) -> io::Result<()> {
        command.stdin(self.input.as_file().try_clone()?);
        command.stdout(self.output.reopen()?);
        command.stderr(self.errors.reopen()?);
        Ok(())
    }

    pub fn has_read_input(&self) -> bool {
        self.input.as_file().stream_position().is_ok_and(|position| position > 0)
    }

    pub fn output_length(&self) -> u64 {
        file_length(self.output.as_file())
    }

    pub(super) fn bytes_written(&self) -> u64 {
        self.output_length() + file_length(self.errors.as_file())
    }

    /// Returns up to `max_bytes` from the start of standard output.
    pub fn output(&self, max_bytes: u64) -> io::Result<Vec<u8>> {
        read_first_bytes(self.output.as_file(), max_bytes)
    }

    /// Opens standard output for reading while the process is still writing it.
    pub fn open_live_output(&self) -> io::Result<File> {
        self.output.reopen()
    }

    pub fn stderr_text(&self) -> String {
        let bytes = read_first_bytes(self.errors.as_file(), MAX_ERROR_BYTES).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

fn file_length(file: &File) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}

fn read_first_bytes(mut file: &File, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(file_length(file).min(max_bytes) as usize);
    file.rewind()?;
    file.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
