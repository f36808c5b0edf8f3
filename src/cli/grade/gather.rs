//! The programs in folders and zips, and every file there that is none, with the reason.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::unzip::{Allowance, unzip};
use crate::cli::input::{self, unreadable};
use crate::cli::output::ending;
use crate::cli::program;
use crate::runner::Blueprint;
use crate::student::program::{Language, Source};
use crate::text::{Message, msg};

/// A folder of submissions often has a folder for each student, and one or two more inside that.
const DEEPEST_FOLDER: usize = 8;
/// A class's download is a zip, and a student's work in it may be one too.
const DEEPEST_ZIP: usize = 2;
/// These hold what a tool has made.
const MADE_BY_TOOLS: [&str; 3] = ["__MACOSX", "__pycache__", "node_modules"];

#[derive(Clone)]
pub struct Submission {
    pub path: PathBuf,
    /// What the user knows it as, which for a file in a zip is not its path.
    pub name: PathBuf,
    folders: usize,
    zips: usize,
}

#[derive(Default)]
pub struct Gathered {
    pub programs: Vec<Submission>,
    pub passed_over: Vec<(PathBuf, Message)>,
    /// Why each path that was named, and gave no program, gave none.
    pub failures: Vec<Message>,
    /// They go when this is dropped.
    unpacked: Vec<TempDir>,
    allowance: Allowance,
}

impl Gathered {
    /// Adds what the user has named. A folder or a zip with no program in it stops no other.
    pub fn add(&mut self, path: &Path) -> Result<(), Message> {
        let named = Submission { path: path.into(), name: path.into(), folders: 0, zips: 0 };
        let before = self.programs.len();
        self.allowance = Allowance::default();
        let added = if path.is_dir() {
            self.add_folder(&named)
        } else if path.is_file() && ending(path) == "zip" {
            self.add_zip(&named)
        } else {
            program::read(path)?;
            self.programs.push(named);
            return Ok(());
        };
        if self.programs.len() == before {
            let why = added.err().unwrap_or(msg!("program.none-in-folder"));
            self.failures.push(input::TextSource::new(Some(path)).in_file(why));
        }
        Ok(())
    }

    fn add_zip(&mut self, zip: &Submission) -> Result<(), Message> {
        if zip.zips == DEEPEST_ZIP {
            return Err(msg!("grade.too-deep"));
        }
        let folder = tempfile::Builder::new().prefix("nqueens-").tempdir().map_err(unreadable)?;
        let failures = unzip(&zip.path, folder.path(), &mut self.allowance)?;
        let named = |(name, why): (String, _)| (zip.name.join(name.trim_start_matches('/')), why);
        self.passed_over.extend(failures.into_iter().map(named));
        let inside = Submission { path: folder.path().into(), zips: zip.zips + 1, ..zip.clone() };
        self.unpacked.push(folder);
        self.add_folder(&inside)
    }

    /// By name. Executables count only where a folder has no source, since they are otherwise what
    /// was built from it.
    fn add_folder(&mut self, folder: &Submission) -> Result<(), Message> {
        let names = folder
            .path
            .read_dir()
            .and_then(|all| all.map(|entry| Ok(entry?.file_name())).collect());
        let mut names: Vec<_> = names.map_err(unreadable)?;
        if names.is_empty() {
            return Err(msg!("program.none-in-folder"));
        }
        names.sort();
        let entry = |name| Submission {
            path: folder.path.join(name),
            name: folder.name.join(name),
            folders: folder.folders + 1,
            zips: folder.zips,
        };
        let entries: Vec<Submission> = names.iter().map(entry).collect();
        let paths = entries
            .iter()
            .map(|entry| &entry.path)
            .filter(|path| is_source(path) && !is_hidden(path));
        let has_source = paths.clone().next().is_some();
        let plans: Vec<Blueprint> =
            paths.flat_map(|path| Blueprint::new(program::read(path)?, None)).collect();
        for entry in entries {
            let path = &entry.path;
            let added = if is_hidden(path) {
                let is_empty = path.read_dir().is_ok_and(|mut inside| inside.next().is_none());
                if is_empty { Ok(()) } else { Err(msg!("grade.hidden")) }
            } else if path.is_dir() && (path.is_symlink() || entry.folders > DEEPEST_FOLDER) {
                Err(msg!("grade.too-deep"))
            } else if path.is_dir() {
                self.add_folder(&entry)
            } else if ending(path) == "zip" {
                self.add_zip(&entry)
            } else if let Some(user) = user_of(path, &plans) {
                Err(msg!(
                    "grade.helper",
                    file = user.path.file_name().unwrap_or_default().display().to_string()
                ))
            } else if is_source(path) || (!has_source && is_built(path)) {
                self.programs.push(entry.clone());
                Ok(())
            } else {
                Err(msg!("grade.no-source"))
            };
            self.passed_over.extend(added.err().map(|why| (entry.name, why)));
        }
        Ok(())
    }
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || MADE_BY_TOOLS.contains(&&*name)
}

fn is_source(path: &Path) -> bool {
    (path.is_file() || !path.exists()) && Language::of(path).is_some()
}

fn is_built(path: &Path) -> bool {
    ["", "exe", "out", "sh"].contains(&ending(path).as_str()) && program::is_executable(path)
}

/// The source that imports this one. One that can run by itself is a program, whoever does.
fn user_of<'a>(path: &Path, plans: &'a [Blueprint]) -> Option<&'a Source> {
    let own = plans.iter().find(|plan| plan.source.path == path);
    let is_mutual = |user: &Blueprint| own.is_some_and(|own| own.project.has(&user.source.path));
    let mut users = plans.iter().filter(|user| user.project.has(path) && !is_mutual(user));
    Some(&users.next().filter(|_| !own.is_some_and(Blueprint::stands_alone))?.source)
}
