//! The standard streams of a process, which are files in its folder.

use std::cell::Cell;
use std::io;
use std::path::PathBuf;

use super::folder::{ScratchFolder, read_file, write_file};

pub struct Streams {
    /// The paths of standard input, standard output and standard error.
    pub(super) paths: [PathBuf; 3],
    pub(super) has_read_input: Cell<bool>,
}

impl Streams {
    pub fn new(folder: &ScratchFolder, input_text: &str) -> io::Result<Streams> {
        let paths = ["stdin", "stdout", "stderr"].map(|name| folder.root().join(name));
        write_file(paths[0].clone(), input_text.as_bytes().into());
        Ok(Streams { paths, has_read_input: Cell::new(false) })
    }

    pub fn has_read_input(&self) -> bool {
        self.has_read_input.get()
    }

    pub fn output_length(&self) -> u64 {
        read_file(&self.paths[1]).map_or(0, |bytes| bytes.len() as u64)
    }

    pub fn output(&self, max_bytes: u64) -> io::Result<Vec<u8>> {
        let bytes = read_file(&self.paths[1]).unwrap_or_default();
        Ok(bytes[..bytes.len().min(max_bytes as usize)].to_vec())
    }

    pub fn stderr_text(&self) -> String {
        String::from_utf8_lossy(&read_file(&self.paths[2]).unwrap_or_default()).into_owned()
    }
}
