//! A temporary folder for one build or one run.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::spec::WORKING_FOLDER_DEPTH;

/// The size of a disk block. Even an empty file or a folder is counted as using this much space.
const BLOCK_BYTES: u64 = 4096;

/// A temporary folder with a working folder inside it. Dropping this value removes both.
pub struct ScratchFolder {
    root: TempDir,
    working: PathBuf,
}

impl ScratchFolder {
    pub fn new() -> io::Result<ScratchFolder> {
        let root = temporary_folder()?;
        let working = root.path().join("work/".repeat(WORKING_FOLDER_DEPTH)).components().collect();
        std::fs::create_dir_all(&working)?;
        Ok(ScratchFolder { root, working })
    }

    /// Returns the folder in which a process starts.
    pub fn path(&self) -> &Path {
        &self.working
    }

    /// Returns the outermost folder that a process may write to. The checker's own files go here,
    /// outside the working folder.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// Writes a file, and returns its full path. `name` is relative to the working folder.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> io::Result<PathBuf> {
        let path = self.working.join(name);
        if let Some(parent) = path.parent() {
            std::fs::create_dir_all(parent)?;
        }
        std::fs::write(&path, content)?;
        Ok(path)
    }

    /// Reads a file that a process has written. A pipe, or a link that leads outside the folder, is
    /// not read.
    pub fn read(&self, path: &Path, max_bytes: u64) -> Option<Vec<u8>> {
        let path = dunce::canonicalize(self.working.join(path)).ok()?;
        let file = path.metadata().ok()?;
        if !path.starts_with(self.root()) || !file.is_file() || file.len() > max_bytes {
            return None;
        }
        std::fs::read(path).ok()
    }

    /// Creates an empty file, and opens it for reading while a process is writing it.
    pub fn create_live_file(&self, path: &Path) -> io::Result<File> {
        File::create(path)?;
        File::open(path)
    }

    /// Returns the total size of the files in this folder, in bytes.
    pub fn total_file_bytes(&self) -> u64 {
        let mut bytes = 0;
        let mut folders = vec![self.root().to_owned()];
        while let Some(folder) = folders.pop() {
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let Ok(file) = entry.metadata() else { continue };
                bytes += file.len().max(BLOCK_BYTES);
                if file.is_dir() {
                    folders.push(entry.path());
                }
            }
        }
        bytes
    }

    /// Removes this folder's path from a message, which leaves the names of the files.
    pub fn strip_folder_path(&self, message: &str) -> String {
        message.replace(&self.working.join("").display().to_string(), "")
    }
}

/// Creates a temporary folder with a canonical path. The system's temporary folder may be behind a
/// symbolic link, as on macOS, and both tracers and sandboxes compare paths.
pub fn temporary_folder() -> io::Result<TempDir> {
    let parent = dunce::canonicalize(std::env::temp_dir())?;
    tempfile::Builder::new().prefix("nqueens-").tempdir_in(parent)
}
