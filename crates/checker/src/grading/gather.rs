//! Finds every file in the folders and zips that the user named, and says what kind of file it is.

use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::file_names;
use super::unzip::{Allowance, unzip};
use crate::analysis::program::{Language, MAX_SOURCE_BYTES};
use crate::runner::source_file::{self, ending, in_file, unreadable};
use crate::runner::{Stop, temporary_folder};
use nqueens_text::{Message, msg};

/// A folder of submissions often has a folder for each student, and a few more inside that.
const DEEPEST_FOLDER: usize = 8;
/// A class's download is a zip, and a student's work in it may be one too.
const DEEPEST_ZIP: usize = 2;
/// These folders hold only what a tool has made.
const TOOL_FOLDERS: [&str; 5] =
    ["__MACOSX", "__pycache__", "node_modules", "site-packages", "CMakeFiles"];
/// A folder with one of these in it is a Python environment or a CMake build.
const TOOL_MARKERS: [&str; 3] = ["pyvenv.cfg", "conda-meta", "CMakeCache.txt"];
/// These usually hold what was built from the sources beside them.
const BUILD_FOLDERS: [&str; 6] = ["build", "dist", "obj", "out", "target", "x64"];
const ARCHIVES: [&str; 9] = ["7z", "alz", "bz2", "egg", "gz", "rar", "tar", "tgz", "xz"];
#[rustfmt::skip]
const DOCUMENTS: [&str; 13] = [
    "pdf", "doc", "docx", "hwp", "hwpx", "odt", "ppt", "pptx", "xlsx", "png", "jpg", "jpeg", "gif",
];
#[rustfmt::skip]
const OTHER_LANGUAGES: [&str; 20] = [
    "cs", "dart", "f90", "go", "hs", "jl", "kt", "lua", "m", "ml", "pas", "php", "pl", "r", "rb", "rs",
    "scala", "swift", "ts", "vb",
];
const TEXTS: [&str; 3] = ["html", "md", "txt"];

/// A quiz result that was submitted.
#[derive(Clone)]
pub struct QuizResult {
    pub right: usize,
    pub answered: usize,
    pub summary: Message,
}

/// Marks a file, or gives `None` if it is not a quiz result.
pub type QuizReader = fn(&Path) -> Option<Result<QuizResult, Message>>;

pub struct Entry {
    pub path: PathBuf,
    /// What the user knows it as, which for a file in a zip is not its path.
    pub name: PathBuf,
    pub kind: EntryKind,
}

pub enum EntryKind {
    Program,
    Quiz(QuizResult),
    Skipped(SkipKind, Message),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipKind {
    /// Hidden, or made by a tool. It is nobody's work.
    Generated,
    /// A report, a picture or an empty folder.
    NoProgram,
    /// A file of an unknown type, or a link to a web page. It matters only if there is no program.
    Unknown,
    /// An archive or a file that could not be opened, or code that cannot be run here.
    MayBeHomework,
}

impl Entry {
    pub fn is_generated(&self) -> bool {
        matches!(self.kind, EntryKind::Skipped(SkipKind::Generated, _))
    }

    /// Whether this entry is no student's work if it lies loose among the students.
    pub fn is_generated_or_class_material(&self) -> bool {
        let name = self.name.file_name().unwrap_or_default().to_string_lossy();
        let is_document =
            matches!(self.kind, EntryKind::Skipped(SkipKind::NoProgram | SkipKind::Unknown, _));
        self.is_generated() || (is_document && file_names::is_class_material(&name))
    }
}

/// A file or a folder that is yet to be looked at.
#[derive(Clone)]
struct Location {
    path: PathBuf,
    name: PathBuf,
    folders_above: usize,
    zips_above: usize,
}

pub struct Gatherer<'a> {
    pub entries: Vec<Entry>,
    /// For each named folder or zip that held nothing to grade, the reason.
    pub failures: Vec<Message>,
    /// The unpacked zips. They are removed when these are dropped.
    pub temporary_folders: Vec<TempDir>,
    /// What the command itself writes, which an earlier run may have left among the programs.
    outputs: Vec<PathBuf>,
    allowance: Allowance,
    read_quiz: QuizReader,
    stop: &'a Stop,
}

impl<'a> Gatherer<'a> {
    pub fn new(outputs: &[&Path], read_quiz: QuizReader, stop: &'a Stop) -> Gatherer<'a> {
        Gatherer {
            entries: Vec::new(),
            failures: Vec::new(),
            temporary_folders: Vec::new(),
            outputs: outputs.iter().flat_map(|path| path.canonicalize()).collect(),
            allowance: Allowance::default(),
            read_quiz,
            stop,
        }
    }

    /// Adds what the user has named. A folder or a zip with no program in it stops no other.
    pub fn add(&mut self, path: &Path) -> Result<(), Message> {
        let named =
            Location { path: path.into(), name: path.into(), folders_above: 0, zips_above: 0 };
        let first = self.entries.len();
        self.allowance = Allowance::default();
        let opened = if path.is_dir() {
            self.add_folder(&named)
        } else if path.is_file() && ending(path) == "zip" {
            self.add_zip(&named)
        } else if let Some(result) = self.quiz_result(path) {
            self.push(named, EntryKind::Quiz(result.map_err(|why| in_file(path, why))?));
            return Ok(());
        } else {
            source_file::read(path)?;
            self.push(named, EntryKind::Program);
            return Ok(());
        };
        if self.entries[first..].iter().all(|entry| matches!(entry.kind, EntryKind::Skipped(..))) {
            self.failures
                .push(in_file(path, opened.err().unwrap_or(msg!("program.none-in-folder"))));
        }
        Ok(())
    }

    fn push(&mut self, location: Location, kind: EntryKind) {
        self.entries.push(Entry { path: location.path, name: location.name, kind });
    }

    fn add_zip(&mut self, zip: &Location) -> Result<(), Message> {
        if zip.zips_above == DEEPEST_ZIP {
            return Err(msg!("grade.too-deep"));
        }
        let folder = temporary_folder().map_err(unreadable)?;
        let failures = unzip(&zip.path, folder.path(), &mut self.allowance, self.stop)?;
        let inside =
            Location { path: folder.path().into(), zips_above: zip.zips_above + 1, ..zip.clone() };
        self.temporary_folders.push(folder);
        for (name, why) in failures {
            let parts = name.split('/').filter(|part| !["", ".", ".."].contains(part));
            let entry = inside.child(&parts.collect::<PathBuf>());
            let kind = if entry.name.ancestors().any(is_tool_folder) {
                SkipKind::Generated
            } else {
                SkipKind::MayBeHomework
            };
            self.push(entry, EntryKind::Skipped(kind, why));
        }
        self.add_folder(&inside)
    }

    fn add_folder(&mut self, folder: &Location) -> Result<(), Message> {
        let names: io::Result<Vec<_>> = folder
            .path
            .read_dir()
            .and_then(|all| all.map(|entry| Ok(entry?.file_name())).collect());
        let mut names = names.map_err(unreadable)?;
        if names.is_empty() && folder.folders_above > 0 {
            let why = msg!("program.none-in-folder");
            self.push(folder.clone(), EntryKind::Skipped(SkipKind::NoProgram, why));
        }
        // Build folders come last, when it is known whether there are sources beside them.
        names.sort_by_key(|name| (is_build_folder(&folder.path.join(name)), name.clone()));
        let children: Vec<Location> =
            names.iter().map(|name| folder.child(name.as_ref())).collect();
        let has_source = children.iter().any(|it| is_source(&it.path) && !is_hidden(&it.path));
        let first = self.entries.len();
        for child in children {
            let is_output =
                child.path.canonicalize().is_ok_and(|path| self.outputs.contains(&path));
            if is_output || self.stop.is_requested() {
                continue;
            }
            let has_program =
                || self.entries[first..].iter().any(|it| matches!(it.kind, EntryKind::Program));
            if is_build_folder(&child.path) && has_program() {
                self.push(child, EntryKind::Skipped(SkipKind::Generated, msg!("grade.hidden")));
            } else if let Err(why) = self.add_child(&child, has_source) {
                self.push(child, EntryKind::Skipped(SkipKind::MayBeHomework, why));
            }
        }
        Ok(())
    }

    /// An executable counts only where a folder has no source, since it is otherwise built from that.
    fn add_child(&mut self, child: &Location, has_source: bool) -> Result<(), Message> {
        let path = &child.path;
        // A link inside a student's folder could lead to a classmate's work or the teacher's files.
        let is_refused_link = path.is_symlink() && (path.is_dir() || child.folders_above > 1);
        let kind = if is_hidden(path) {
            if path.read_dir().is_ok_and(|mut inside| inside.next().is_none()) {
                return Ok(());
            }
            let is_resource_fork =
                path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"._"));
            let may_be_work = is_source(path) && !is_resource_fork && child.folders_above > 1;
            EntryKind::Skipped(
                if may_be_work { SkipKind::Unknown } else { SkipKind::Generated },
                msg!("grade.hidden"),
            )
        } else if is_refused_link || (path.is_dir() && child.folders_above > DEEPEST_FOLDER) {
            return Err(msg!("grade.too-deep"));
        } else if path.is_dir() {
            return self.add_folder(child);
        } else if ending(path) == "zip" {
            return self.add_zip(child);
        } else if is_source(path) || (!has_source && is_built(path)) {
            EntryKind::Program
        } else if let Some(result) = self.quiz_result(path) {
            result.map_or_else(|why| EntryKind::Skipped(SkipKind::NoProgram, why), EntryKind::Quiz)
        } else {
            EntryKind::Skipped(skip_kind(path), msg!("grade.no-source"))
        };
        self.push(child.clone(), kind);
        Ok(())
    }

    fn quiz_result(&self, path: &Path) -> Option<Result<QuizResult, Message>> {
        if path.is_file() && !is_source(path) { (self.read_quiz)(path) } else { None }
    }
}

impl Location {
    fn child(&self, name: &Path) -> Location {
        Location {
            path: self.path.join(name),
            name: self.name.join(name),
            folders_above: self.folders_above + 1,
            zips_above: self.zips_above,
        }
    }
}

fn skip_kind(path: &Path) -> SkipKind {
    let ending = ending(path);
    let ending = ending.as_str();
    if ARCHIVES.contains(&ending) || OTHER_LANGUAGES.contains(&ending) {
        SkipKind::MayBeHomework
    } else if DOCUMENTS.contains(&ending) {
        SkipKind::NoProgram
    } else if TEXTS.contains(&ending) {
        kind_of_text(path)
    } else {
        SkipKind::Unknown
    }
}

/// A student may have pasted a program, or a link to one, into a text box.
fn kind_of_text(path: &Path) -> SkipKind {
    let Ok(text) = source_file::read_text(path, MAX_SOURCE_BYTES) else { return SkipKind::Unknown };
    let has_word = |wanted: &[&str]| {
        text.split(|c: char| !c.is_alphabetic()).any(|word| wanted.contains(&word))
    };
    let has_loop = has_word(&["for", "while"]) && text.contains('(');
    let has_function = has_word(&["def", "return", "void", "print"]);
    if has_loop && has_function && ending(path) != "md" {
        SkipKind::MayBeHomework
    } else if has_loop || text.contains("://") {
        SkipKind::Unknown
    } else {
        SkipKind::NoProgram
    }
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_environment = TOOL_MARKERS.iter().any(|marker| path.join(marker).exists());
    // `python -m venv .` makes an environment of the student's own folder.
    let has_source =
        || path.read_dir().into_iter().flatten().flatten().any(|it| is_source(&it.path()));
    name.starts_with('.') || is_tool_folder(path) || (is_environment && !has_source())
}

fn is_tool_folder(path: &Path) -> bool {
    TOOL_FOLDERS.iter().any(|name| path.ends_with(name))
}

fn is_build_folder(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_beside_environment =
        ["bin", "Scripts"].contains(&&*name) && path.with_file_name("pyvenv.cfg").exists();
    (BUILD_FOLDERS.contains(&&*name) || name.starts_with("cmake-build-") || is_beside_environment)
        && path.is_dir()
}

fn is_source(path: &Path) -> bool {
    (path.is_file() || !path.exists()) && Language::of(path).is_some()
}

fn is_built(path: &Path) -> bool {
    ["", "exe", "out", "sh"].contains(&ending(path).as_str()) && source_file::is_executable(path)
}
