//! The programs and quiz results in folders and zips, and every other file there, with the reason.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::downloads;
use super::unzip::{Allowance, unzip};
use crate::classroom::quiz_file::{self, QuizMark};
use crate::cli::input::{self, unreadable};
use crate::cli::output::ending;
use crate::cli::program;
use crate::runner::Blueprint;
use crate::student::program::{Language, MAX_SOURCE_BYTES, Source};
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
    pub quizzes: Vec<(PathBuf, QuizMark)>,
    pub passed_over: Vec<(PathBuf, Message)>,
    /// Those of them that are nobody's work: what is hidden, and what a program imports.
    pub unowned: BTreeSet<PathBuf>,
    /// What this command itself writes, which an earlier run may have left among the programs.
    outputs: Vec<PathBuf>,
    /// Why each path that was named, and gave no program, gave none.
    pub failures: Vec<Message>,
    /// They go when this is dropped.
    unpacked: Vec<TempDir>,
    allowance: Allowance,
}

impl Gathered {
    pub fn apart_from<'a>(outputs: impl Iterator<Item = &'a Path>) -> Gathered {
        Gathered { outputs: outputs.flat_map(Path::canonicalize).collect(), ..Gathered::default() }
    }

    /// Adds what the user has named. A folder or a zip with no program in it stops no other.
    pub fn add(&mut self, path: &Path) -> Result<(), Message> {
        let named = Submission { path: path.into(), name: path.into(), folders: 0, zips: 0 };
        let before = self.programs.len() + self.quizzes.len();
        self.allowance = Allowance::default();
        let added = if path.is_dir() {
            self.add_folder(&named)
        } else if path.is_file() && ending(path) == "zip" {
            self.add_zip(&named)
        } else if let Some(mark) = quiz_mark(path) {
            let mark = mark.map_err(|why| input::TextSource::new(Some(path)).in_file(why))?;
            self.quizzes.push((named.name, mark));
            return Ok(());
        } else {
            program::read(path)?;
            self.programs.push(named);
            return Ok(());
        };
        if self.programs.len() + self.quizzes.len() == before {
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
        let mut entries: Vec<Submission> = names.iter().map(entry).collect();
        entries.retain(|it| !it.path.canonicalize().is_ok_and(|path| self.outputs.contains(&path)));
        self.restore_own_names(&mut entries).map_err(unreadable)?;
        let paths = entries
            .iter()
            .map(|entry| &entry.path)
            .filter(|path| is_source(path) && !is_hidden(path));
        let has_source = paths.clone().next().is_some();
        let plans: Vec<Blueprint> = paths
            .flat_map(|path| Blueprint::new(program::read(path)?, None, crate::runner::Sandbox::On))
            .collect();
        for entry in entries {
            let path = &entry.path;
            let added = if is_hidden(path) {
                self.unowned.insert(entry.name.clone());
                let is_empty = path.read_dir().is_ok_and(|mut inside| inside.next().is_none());
                if is_empty { Ok(()) } else { Err(msg!("grade.hidden")) }
            } else if path.is_dir() && (path.is_symlink() || entry.folders > DEEPEST_FOLDER) {
                Err(msg!("grade.too-deep"))
            } else if path.is_dir() {
                self.add_folder(&entry)
            } else if ending(path) == "zip" {
                self.add_zip(&entry)
            } else if let Some(user) = user_of(path, &plans) {
                self.unowned.insert(entry.name.clone());
                Err(msg!(
                    "grade.helper",
                    file = user.path.file_name().unwrap_or_default().display().to_string()
                ))
            } else if is_source(path) || (!has_source && is_built(path)) {
                self.programs.push(entry.clone());
                Ok(())
            } else if let Some(mark) = quiz_mark(path) {
                mark.map(|mark| self.quizzes.push((entry.name.clone(), mark)))
            } else {
                Err(msg!("grade.no-source"))
            };
            self.passed_over.extend(added.err().map(|why| (entry.name, why)));
        }
        Ok(())
    }

    /// A download may have everyone's files in one folder, under new names. Each student's are copied
    /// to a folder of their own, so that they find each other and no classmate's.
    fn restore_own_names(&mut self, entries: &mut [Submission]) -> std::io::Result<()> {
        let mut by_student: BTreeMap<String, Vec<(u64, String, &mut Submission)>> = BTreeMap::new();
        for entry in entries {
            let name = entry.name.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let is_small =
                entry.path.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_SOURCE_BYTES);
            let is_plain = |own: &str| !own.is_empty() && !is_hidden(Path::new(own));
            if let Some(handed) =
                downloads::parse(&name).filter(|it| is_small && is_plain(&it.own_name))
            {
                let files = by_student.entry(handed.id.to_owned()).or_default();
                files.push((handed.upload, handed.own_name, entry));
            }
        }
        for mut files in by_student.into_values() {
            let folder = tempfile::Builder::new().prefix("nqueens-").tempdir()?;
            files.sort_by_key(|&(upload, ..)| std::cmp::Reverse(upload));
            // An earlier version of a file stays where it is.
            for (_, own_name, entry) in files {
                let place = folder.path().join(own_name);
                if !place.exists() && std::fs::copy(&entry.path, &place).is_ok() {
                    entry.path = place;
                }
            }
            self.unpacked.push(folder);
        }
        Ok(())
    }
}

/// `None` if it is no quiz result.
fn quiz_mark(path: &Path) -> Option<Result<QuizMark, Message>> {
    let file = Some(path).filter(|path| path.is_file() && !is_source(path))?;
    let text = input::TextSource::new(Some(file)).read(quiz_file::MAX_BYTES).ok()?;
    quiz_file::is_one(&text).then(|| quiz_file::mark(&text))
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
