//! Whose each file is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::downloads::{self, Handed};
use super::gather::Gathered;
use crate::classroom::quiz_file::QuizMark;
use crate::text::Message;

#[derive(Default)]
pub struct Student {
    /// No two have the same.
    pub name: String,
    /// The latest version of each, as its index among the gathered programs and its own name.
    pub programs: Vec<(usize, String)>,
    pub earlier_versions: usize,
    /// The latest.
    pub quiz: Option<QuizMark>,
    /// Each other file's name, and why it was passed over.
    pub others: Vec<(PathBuf, Message)>,
}

/// Where a file belongs.
struct Owner {
    /// The same for all of one student's files, and for nobody else's.
    key: String,
    name: String,
    /// What tells two students of one name apart.
    full_name: String,
    /// The same for all versions of one file, of which a later has a larger `version`.
    own_name: String,
    version: (usize, u64),
}

struct Register<'a> {
    /// Each path that was named, and the folder within it that holds the students.
    roots: Vec<(&'a Path, PathBuf)>,
    is_from_canvas: bool,
}

/// In the order of their names.
pub fn students(gathered: &Gathered, paths: &[PathBuf]) -> Vec<Student> {
    let others =
        || gathered.passed_over.iter().filter(|(name, _)| !gathered.unowned.contains(name));
    let mut names: Vec<&Path> = gathered.programs.iter().map(|program| &*program.name).collect();
    names.extend(gathered.quizzes.iter().map(|(name, _)| &**name));
    names.extend(others().map(|(name, _)| &**name));
    let register = Register::new(paths, &names);
    let mut owners: Vec<(usize, Owner)> =
        names.iter().map(|name| register.owner(name)).enumerate().collect();
    owners.sort_by_key(|(_, owner)| owner.version);

    let mut students: BTreeMap<&str, (&Owner, Student)> = BTreeMap::new();
    let (programs, quizzes, others) =
        (gathered.programs.len(), &gathered.quizzes, Vec::from_iter(others()));
    for (index, owner) in owners.iter().filter(|(_, owner)| !owner.key.is_empty()) {
        let (_, student) = students.entry(&owner.key).or_insert((owner, Student::default()));
        if *index < programs {
            let earlier =
                student.programs.extract_if(.., |(_, name)| *name == owner.own_name).count();
            student.earlier_versions += earlier;
            student.programs.push((*index, owner.own_name.clone()));
        } else if let Some(&(_, mark)) = quizzes.get(index - programs) {
            student.quiz = Some(mark);
        } else {
            student.others.push((
                owner.own_name.clone().into(),
                others[index - programs - quizzes.len()].1.clone(),
            ));
        }
    }
    let plain: Vec<String> = students.values().map(|(owner, _)| owner.name.clone()).collect();
    let named = |(owner, student): (&Owner, Student)| {
        let is_shared = plain.iter().filter(|name| **name == owner.name).count() > 1;
        Student { name: if is_shared { &owner.full_name } else { &owner.name }.clone(), ..student }
    };
    let mut all: Vec<Student> = students.into_values().map(named).collect();
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

impl<'a> Register<'a> {
    fn new(paths: &'a [PathBuf], names: &[&Path]) -> Register<'a> {
        let root = |path: &'a PathBuf| {
            let within: Vec<&Path> =
                names.iter().copied().filter(|name| name.starts_with(path)).collect();
            (&**path, shared_folder(path, &within))
        };
        // `hw_2024_01_kim.py` has the form of Canvas's names, but then everyone has one number.
        let parts: Vec<String> = names.iter().flat_map(|name| parts(name)).collect();
        let handed = parts.iter().filter_map(|part| downloads::parse(part));
        let ids: BTreeSet<&str> = handed.filter(|it| it.is_from_canvas).map(|it| it.id).collect();
        Register { roots: paths.iter().map(root).collect(), is_from_canvas: ids.len() > 1 }
    }

    fn owner(&self, file: &Path) -> Owner {
        let place = self.roots.iter().rposition(|(path, _)| file.starts_with(path)).unwrap_or(0);
        let (named, folder) = &self.roots[place];
        let all = parts(file);
        let from_named = &all[parts(named).len().saturating_sub(1).min(all.len())..];
        for (index, part) in from_named.iter().enumerate() {
            let handed =
                downloads::parse(part).filter(|it| self.is_from_canvas || !it.is_from_canvas);
            if let Some(Handed { student, id, own_name, upload, .. }) = handed {
                let own = [own_name].into_iter().chain(from_named[index + 1..].iter().cloned());
                return Owner {
                    key: format!("#{id}"),
                    name: if student.is_empty() { id } else { student }.to_owned(),
                    full_name: format!("{student} ({id})"),
                    own_name: own.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/"),
                    version: (place, upload),
                };
            }
        }
        let (above, within) = all.split_at(parts(folder).len().min(all.len()));
        let Some((entry, inside)) = within.split_first() else {
            return Owner {
                key: String::new(),
                name: String::new(),
                full_name: String::new(),
                own_name: String::new(),
                version: (place, 0),
            };
        };
        // A browser calls a second download `kim (1).py`.
        let (entry, copy) = downloads::without_count(entry, " (", ")");
        let is_folder = !inside.is_empty() && !entry.to_lowercase().ends_with(".zip");
        let stem = entry.strip_suffix(".txt").unwrap_or(&entry);
        let name =
            if is_folder { &entry } else { stem.rsplit_once('.').map_or(stem, |(stem, _)| stem) };
        let full_name = [above, &[name.to_owned()]].concat().join("/");
        let own_name = if inside.is_empty() { entry.clone() } else { inside.join("/") };
        Owner {
            key: full_name.clone(),
            name: name.to_owned(),
            full_name,
            own_name,
            version: (place, copy),
        }
    }
}

/// The deepest folder from `path` down that holds all the `files`. A file that was named is in its own.
fn shared_folder(path: &Path, files: &[&Path]) -> PathBuf {
    if files == [path] {
        return path.parent().unwrap_or(path).to_owned();
    }
    let holds_all =
        |folder: &&Path| files.iter().all(|file| file.starts_with(folder) && file != folder);
    // With one file there is no telling a wrapper from a student's folder.
    let deepest =
        files.first().filter(|_| files.len() > 1).and_then(|file| file.ancestors().find(holds_all));
    deepest.filter(|folder| folder.starts_with(path)).unwrap_or(path).to_owned()
}

fn parts(path: &Path) -> Vec<String> {
    path.iter().map(|part| part.to_string_lossy().into_owned()).collect()
}
