//! Finds every file in the folders and zips that the user named.

use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::file_kinds::{
    SkipKind, is_build_folder, is_executable_program, is_hidden, is_source, is_tool_folder,
    skip_kind,
};
use super::file_names;
use super::unzip::{UnzipBudget, unzip};
use crate::runner::source_file::{self, extension, prefix_with_file_name, unreadable_file_message};
use crate::runner::{StopToken, temporary_folder};
use nqueens_text::{Message, msg};

/// The limit on nested folders. Submissions often have a folder for each student, and a few more
/// inside that.
const MAX_FOLDER_DEPTH: usize = 8;
/// The limit on nested zips. A class's download is a zip, and a student's work in it may be a zip
/// too.
const MAX_ZIP_DEPTH: usize = 2;
/// A quiz result that was submitted.
#[derive(Clone)]
pub struct QuizResult {
    pub right: usize,
    pub answered: usize,
    pub summary: Message,
}

/// A function that marks a quiz result, or returns `None` if the file is not a quiz result.
pub type QuizReader = fn(&Path) -> Option<Result<QuizResult, Message>>;

pub struct GatheredFile {
    pub path: PathBuf,
    /// The path that is shown to the user. It differs from `path` for a file that was unpacked from
    /// a zip.
    pub name: PathBuf,
    pub kind: GatheredFileKind,
}

pub enum GatheredFileKind {
    Program,
    Quiz(QuizResult),
    Skipped(SkipKind, Message),
}

impl GatheredFile {
    pub fn is_generated(&self) -> bool {
        matches!(self.kind, GatheredFileKind::Skipped(SkipKind::Generated, _))
    }

    /// Returns whether this entry should be ignored when it lies directly among the students'
    /// submissions.
    pub fn is_generated_or_class_material(&self) -> bool {
        let name = self.name.file_name().unwrap_or_default().to_string_lossy();
        let is_document = matches!(
            self.kind,
            GatheredFileKind::Skipped(SkipKind::NoProgram | SkipKind::Unknown, _)
        );
        self.is_generated() || (is_document && file_names::is_class_material(&name))
    }
}

/// A file or a folder that has not been classified yet.
#[derive(Clone)]
struct UnclassifiedPath {
    path: PathBuf,
    name: PathBuf,
    folders_above: usize,
    zips_above: usize,
}

pub struct FileGatherer<'a> {
    pub entries: Vec<GatheredFile>,
    /// An error message for each folder or zip on the command line that held nothing to grade.
    pub failures: Vec<Message>,
    /// The folders of the unpacked zips, which are removed when these values are dropped.
    pub temporary_folders: Vec<TempDir>,
    /// The paths that the command itself writes, which an earlier run may have left among the
    /// programs.
    outputs: Vec<PathBuf>,
    unzip_budget: UnzipBudget,
    read_quiz: QuizReader,
    stop: &'a StopToken,
}

impl<'a> FileGatherer<'a> {
    pub fn new(outputs: &[&Path], read_quiz: QuizReader, stop: &'a StopToken) -> FileGatherer<'a> {
        FileGatherer {
            entries: Vec::new(),
            failures: Vec::new(),
            temporary_folders: Vec::new(),
            outputs: outputs.iter().flat_map(|path| path.canonicalize()).collect(),
            unzip_budget: UnzipBudget::default(),
            read_quiz,
            stop,
        }
    }

    /// Adds a path from the command line. A folder or a zip with no program in it is recorded as a
    /// failure, and the other paths are still graded.
    pub fn add(&mut self, path: &Path) -> Result<(), Message> {
        let named = UnclassifiedPath {
            path: path.into(),
            name: path.into(),
            folders_above: 0,
            zips_above: 0,
        };
        let first = self.entries.len();
        self.unzip_budget = UnzipBudget::default();
        let opened = if path.is_dir() {
            self.add_folder(&named)
        } else if path.is_file() && extension(path) == "zip" {
            self.add_zip(&named)
        } else if let Some(result) = self.quiz_result(path) {
            self.push_entry(
                named,
                GatheredFileKind::Quiz(result.map_err(|why| prefix_with_file_name(path, why))?),
            );
            return Ok(());
        } else {
            source_file::read(path)?;
            self.push_entry(named, GatheredFileKind::Program);
            return Ok(());
        };
        if self.entries[first..]
            .iter()
            .all(|entry| matches!(entry.kind, GatheredFileKind::Skipped(..)))
        {
            self.failures.push(prefix_with_file_name(
                path,
                opened.err().unwrap_or(msg!("program.none-in-folder")),
            ));
        }
        Ok(())
    }

    fn push_entry(&mut self, location: UnclassifiedPath, kind: GatheredFileKind) {
        self.entries.push(GatheredFile { path: location.path, name: location.name, kind });
    }

    fn add_zip(&mut self, zip: &UnclassifiedPath) -> Result<(), Message> {
        if zip.zips_above == MAX_ZIP_DEPTH {
            return Err(msg!("grade.too-deep"));
        }
        let folder = temporary_folder().map_err(unreadable_file_message)?;
        let failures = unzip(&zip.path, folder.path(), &mut self.unzip_budget, self.stop)?;
        let inside = UnclassifiedPath {
            path: folder.path().into(),
            zips_above: zip.zips_above + 1,
            ..zip.clone()
        };
        self.temporary_folders.push(folder);
        for (name, why) in failures {
            let parts = name.split('/').filter(|part| !["", ".", ".."].contains(part));
            let entry = inside.child(&parts.collect::<PathBuf>());
            let kind = if entry.name.ancestors().any(is_tool_folder) {
                SkipKind::Generated
            } else {
                SkipKind::MayBeHomework
            };
            self.push_entry(entry, GatheredFileKind::Skipped(kind, why));
        }
        self.add_folder(&inside)
    }

    fn add_folder(&mut self, folder: &UnclassifiedPath) -> Result<(), Message> {
        let names: io::Result<Vec<_>> = folder
            .path
            .read_dir()
            .and_then(|all| all.map(|entry| Ok(entry?.file_name())).collect());
        let mut names = names.map_err(unreadable_file_message)?;
        if names.is_empty() && folder.folders_above > 0 {
            let why = msg!("program.none-in-folder");
            self.push_entry(folder.clone(), GatheredFileKind::Skipped(SkipKind::NoProgram, why));
        }
        // Build folders are handled last, because by then it is known whether this folder also
        // holds source files.
        names.sort_by_key(|name| (is_build_folder(&folder.path.join(name)), name.clone()));
        let children: Vec<UnclassifiedPath> =
            names.iter().map(|name| folder.child(name.as_ref())).collect();
        let has_source =
            children.iter().any(|child| is_source(&child.path) && !is_hidden(&child.path));
        let first = self.entries.len();
        for child in children {
            let is_output =
                child.path.canonicalize().is_ok_and(|path| self.outputs.contains(&path));
            if is_output || self.stop.is_requested() {
                continue;
            }
            let has_program = || {
                self.entries[first..]
                    .iter()
                    .any(|entry| matches!(entry.kind, GatheredFileKind::Program))
            };
            if is_build_folder(&child.path) && has_program() {
                self.push_entry(
                    child,
                    GatheredFileKind::Skipped(SkipKind::Generated, msg!("grade.hidden")),
                );
            } else if let Err(why) = self.add_child(&child, has_source) {
                self.push_entry(child, GatheredFileKind::Skipped(SkipKind::MayBeHomework, why));
            }
        }
        Ok(())
    }

    /// Adds one entry of a folder. An executable counts only if the folder has no source, since it
    /// was otherwise built from that source.
    fn add_child(&mut self, child: &UnclassifiedPath, has_source: bool) -> Result<(), Message> {
        let path = &child.path;
        // A link inside a student's folder could lead to a classmate's work or the teacher's files.
        let is_unsafe_link = path.is_symlink() && (path.is_dir() || child.folders_above > 1);
        let kind = if is_hidden(path) {
            if path.read_dir().is_ok_and(|mut inside| inside.next().is_none()) {
                return Ok(());
            }
            let is_resource_fork =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
            let may_be_work = is_source(path) && !is_resource_fork && child.folders_above > 1;
            GatheredFileKind::Skipped(
                if may_be_work { SkipKind::Unknown } else { SkipKind::Generated },
                msg!("grade.hidden"),
            )
        } else if is_unsafe_link || (path.is_dir() && child.folders_above > MAX_FOLDER_DEPTH) {
            return Err(msg!("grade.too-deep"));
        } else if path.is_dir() {
            return self.add_folder(child);
        } else if extension(path) == "zip" {
            return self.add_zip(child);
        } else if is_source(path) || (!has_source && is_executable_program(path)) {
            GatheredFileKind::Program
        } else if let Some(result) = self.quiz_result(path) {
            match result {
                Ok(quiz) => GatheredFileKind::Quiz(quiz),
                Err(why) => GatheredFileKind::Skipped(SkipKind::NoProgram, why),
            }
        } else {
            GatheredFileKind::Skipped(skip_kind(path), msg!("grade.no-source"))
        };
        self.push_entry(child.clone(), kind);
        Ok(())
    }

    fn quiz_result(&self, path: &Path) -> Option<Result<QuizResult, Message>> {
        if path.is_file() && !is_source(path) { (self.read_quiz)(path) } else { None }
    }
}

impl UnclassifiedPath {
    fn child(&self, name: &Path) -> UnclassifiedPath {
        UnclassifiedPath {
            path: self.path.join(name),
            name: self.name.join(name),
            folders_above: self.folders_above + 1,
            zips_above: self.zips_above,
        }
    }
}
