//! Temporary folders that exist only in memory. The worker gets a copy of their files.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::runner::process::spec::WORKING_FOLDER_DEPTH;

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Rc<[u8]>>> = const { RefCell::new(BTreeMap::new()) };
    static FOLDER_COUNT: Cell<usize> = const { Cell::new(0) };
}

/// Removes every file, so that the next folders get the same paths as in the last attempt.
pub fn reset() {
    FILES.take();
    FOLDER_COUNT.set(0);
}

pub fn write_file(path: PathBuf, bytes: Rc<[u8]>) {
    FILES.with_borrow_mut(|files| files.insert(path, bytes));
}

pub fn read_file(path: &Path) -> Option<Rc<[u8]>> {
    FILES.with_borrow(|files| files.get(path).cloned())
}

pub fn files_in(folder: &Path) -> Vec<(PathBuf, Rc<[u8]>)> {
    FILES.with_borrow(|files| {
        let inside = files.iter().filter(|(path, _)| path.starts_with(folder));
        inside.map(|(path, bytes)| (path.clone(), bytes.clone())).collect()
    })
}

pub struct ScratchFolder {
    root: PathBuf,
    working: PathBuf,
}

impl ScratchFolder {
    pub fn new() -> io::Result<ScratchFolder> {
        let root = PathBuf::from(format!("/scratch/{}", FOLDER_COUNT.get()));
        FOLDER_COUNT.set(FOLDER_COUNT.get() + 1);
        Ok(ScratchFolder { working: root.join(["work"; WORKING_FOLDER_DEPTH].join("/")), root })
    }

    pub fn path(&self) -> &Path {
        &self.working
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> io::Result<PathBuf> {
        let path = self.working.join(name);
        write_file(path.clone(), content.as_ref().into());
        Ok(path)
    }

    pub fn read(&self, path: &Path, max_bytes: u64) -> Option<Vec<u8>> {
        let bytes = read_file(&self.working.join(path))?;
        if bytes.len() as u64 > max_bytes { None } else { Some(bytes.to_vec()) }
    }

    pub fn create_live_file(&self, path: &Path) -> io::Result<impl Read + use<>> {
        Ok(LiveFile { path: path.to_owned(), position: 0 })
    }

    pub fn strip_folder_path(&self, message: &str) -> String {
        message.replace(&self.working.join("").display().to_string(), "")
    }
}

/// Reads a file that may not have been written yet.
struct LiveFile {
    path: PathBuf,
    position: usize,
}

impl Read for LiveFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = read_file(&self.path).unwrap_or_default();
        let count = bytes.get(self.position..).unwrap_or_default().read(buffer)?;
        self.position += count;
        Ok(count)
    }
}
