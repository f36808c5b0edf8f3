//! Works out which student each file belongs to.
//!
//! A course site's file names identify the student. Without such names, each file or folder
//! directly inside a path on the command line is one student. Two entries that may or may not
//! belong to one student stay two students.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::class_folder;
use super::downloads::{self, BRIGHTSPACE_INDEX, Site, SubmissionName};
use super::file_names::{self, is_generic};
use super::gather::{Entry, EntryKind};
use crate::runner::is_header;

pub struct Student {
    /// No two students have the same name.
    pub name: String,
    /// The student's id on the course site, or an empty string if there is none.
    pub id: String,
    /// The path that a feedback page must have to be uploaded to the course site.
    pub feedback_name: Option<String>,
    /// The student's files, with the earliest upload first.
    pub(super) files: Vec<StudentFile>,
    /// True only if a course site's names show that all these files belong to one student.
    pub(super) is_certain: bool,
    /// A key that is the same for `kim.py`, `kim (1).py` and `Kim_report.pdf`, which may belong to
    /// one student.
    pub(super) likely_person: String,
}

pub struct StudentFile {
    /// The file's index among the gathered entries.
    pub entry: usize,
    /// The name that the student gave the file. All versions of one file have the same name here.
    pub original_name: String,
    /// The position of the file's download on the command line, and the course site's number for
    /// the upload.
    pub version: (usize, u64),
    /// Whether the course site renamed the file and put it in one folder with everyone else's
    /// files.
    pub is_renamed: bool,
    pub is_renumbered: bool,
}

impl StudentFile {
    pub fn is_later_version_of(&self, other: &StudentFile) -> bool {
        self.original_name == other.original_name && self.version > other.version
    }
}

struct Owner {
    /// A key that is shared by all of one student's files, and by no other student's files.
    key: String,
    /// The name that is used if two students would otherwise have the same name.
    full_name: String,
    student: Student,
}

/// Returns the students, sorted by name. For each entry, `origins` holds the index of the path in
/// `paths` that it was found under.
pub fn students(entries: &[Entry], paths: &[PathBuf], origins: &[usize]) -> Vec<Student> {
    let layout = Layout::new(entries, paths, origins);
    let mut owners: BTreeMap<String, Owner> = BTreeMap::new();
    for (index, &origin) in origins.iter().enumerate() {
        let Some((owner, file)) = layout.owner(index, origin) else { continue };
        let feedback_name = owner.student.feedback_name.clone();
        let student = &mut owners.entry(owner.key.clone()).or_insert(owner).student;
        student.feedback_name = feedback_name.or(student.feedback_name.take());
        student.files.push(file);
    }
    // A loose header that shares its name with no program is the teacher's, and every program may
    // include it.
    owners.retain(|_, owner| {
        let is_loose_header = |file: &StudentFile| {
            is_header(file.original_name.as_ref()) && !file.original_name.contains('/')
        };
        let is_named_after_file =
            |file: &StudentFile| file_names::stem(&file.original_name) == owner.student.name;
        !owner.student.files.iter().all(|file| is_loose_header(file) && is_named_after_file(file))
    });

    let names: Vec<String> = owners.values().map(|owner| owner.student.name.clone()).collect();
    let mut students = Vec::new();
    for Owner { full_name, mut student, .. } in owners.into_values() {
        if names.iter().filter(|name| **name == student.name).count() > 1 {
            student.name = full_name;
        }
        student.files.sort_by_key(|file| file.version);
        students.push(student);
    }
    students.sort_by(|a, b| a.name.cmp(&b.name));
    students
}

struct Layout<'a> {
    entries: &'a [Entry],
    paths: &'a [PathBuf],
    /// For each path on the command line, the folder whose entries are the students.
    class_folders: Vec<PathBuf>,
    /// The files and folders that a course site has named.
    submissions: BTreeMap<PathBuf, SubmissionName>,
}

impl<'a> Layout<'a> {
    fn new(entries: &'a [Entry], paths: &'a [PathBuf], origins: &[usize]) -> Layout<'a> {
        let mut class_folders = Vec::new();
        for (index, path) in paths.iter().enumerate() {
            let own = entries.iter().zip(origins).filter(|&(_, &origin)| origin == index);
            class_folders
                .push(class_folder::find(path, &Vec::from_iter(own.map(|(entry, _)| entry))));
        }
        let mut contents: BTreeMap<&Path, BTreeSet<&str>> = BTreeMap::new();
        for (entry, &origin) in
            entries.iter().zip(origins).filter(|(entry, _)| !entry.is_generated())
        {
            for path in entry.name.ancestors().take_while(|path| path.starts_with(&paths[origin])) {
                if let Some(folder) = path.parent()
                    && let Some(name) = path.file_name().and_then(|name| name.to_str())
                {
                    contents.entry(folder).or_default().insert(name);
                }
            }
        }
        let mut submissions = BTreeMap::new();
        for (folder, names) in contents {
            let holds_students = class_folders.iter().any(|class| class.starts_with(folder));
            let found = downloads::recognize(&Vec::from_iter(names), !holds_students);
            submissions.extend(found.into_iter().map(|(name, parsed)| (folder.join(name), parsed)));
        }
        Layout { entries, paths, class_folders, submissions }
    }

    /// Returns the student that an entry belongs to, or `None` if the entry is not a student's
    /// work.
    fn owner(&self, index: usize, origin: usize) -> Option<(Owner, StudentFile)> {
        let name = &self.entries[index].name;
        let within_named =
            name.ancestors().take_while(|path| path.starts_with(&self.paths[origin]));
        match within_named.filter_map(|path| self.submissions.get_key_value(path)).last() {
            Some((path, submission)) => Some(owner_from_site_name(
                submission,
                &with_forward_slashes(name.strip_prefix(path).ok()?),
                index,
                origin,
            )),
            None => self.owner_from_path(index, origin),
        }
    }

    fn owner_from_path(&self, index: usize, origin: usize) -> Option<(Owner, StudentFile)> {
        let entry = &self.entries[index];
        let folder = &self.class_folders[origin];
        let path = with_forward_slashes(entry.name.strip_prefix(folder).ok()?);
        let (top, inside) = path.split_once('/').unwrap_or((&path, ""));
        if inside.is_empty()
            && (entry.is_generated_or_class_material() || self.is_site_index(folder, top))
        {
            return None;
        }
        let is_folder =
            (!inside.is_empty() || entry.path.is_dir()) && !top.to_lowercase().ends_with(".zip");
        let name =
            if is_folder || self.has_generic_twin(entry) { top } else { file_names::stem(top) };
        let key = with_forward_slashes(&folder.join(name));
        let original_name = if inside.is_empty() { top } else { inside };
        let student = Student {
            name: if name == "." { folder_name(&entry.path) } else { name.to_owned() },
            id: String::new(),
            feedback_name: None,
            files: Vec::new(),
            likely_person: with_forward_slashes(&folder.join(file_names::personal_part(top))),
            is_certain: false,
        };
        let file = StudentFile {
            entry: index,
            original_name: original_name.to_owned(),
            version: (origin, 0),
            is_renamed: false,
            is_renumbered: false,
        };
        Some((Owner { full_name: key.clone(), key, student }, file))
    }

    fn is_site_index(&self, folder: &Path, name: &str) -> bool {
        let is_brightspace = |(path, submission): (&PathBuf, &SubmissionName)| {
            submission.site == Site::Brightspace && path.starts_with(folder)
        };
        name == BRIGHTSPACE_INDEX && self.submissions.iter().any(is_brightspace)
    }

    /// Returns whether another program has the same generic name with a different extension.
    /// `kim.py` and `kim.java` belong to one student, but `main.py` and `main.java` may belong to
    /// two.
    fn has_generic_twin(&self, entry: &Entry) -> bool {
        let is_twin = |other: &Entry| {
            matches!(other.kind, EntryKind::Program)
                && other.name != entry.name
                && other.name.with_extension("") == entry.name.with_extension("")
        };
        matches!(entry.kind, EntryKind::Program)
            && is_generic(&with_forward_slashes(&entry.name))
            && self.entries.iter().any(is_twin)
    }
}

/// Identifies a file's owner from a course site's name. `inside` is the file's path within a folder
/// or a zip that the site has named.
fn owner_from_site_name(
    submission: &SubmissionName,
    inside: &str,
    entry: usize,
    origin: usize,
) -> (Owner, StudentFile) {
    let SubmissionName { site, student, id, .. } = submission;
    // Brightspace's first number appears to identify the student. The name is added to the key to
    // be safe.
    let is_known_by_name = id.is_empty() || *site == Site::Brightspace;
    let key = format!("{site:?} {id} {}", if is_known_by_name { student } else { "" });
    let parts = [&submission.original_name, inside].into_iter().filter(|part| !part.is_empty());
    let file = StudentFile {
        entry,
        original_name: Vec::from_iter(parts).join("/"),
        version: (origin, submission.upload),
        is_renamed: inside.is_empty() && !submission.original_name.is_empty(),
        is_renumbered: submission.is_renumbered,
    };
    let full_name = format!("{student} ({id})");
    let student = Student {
        name: student.clone(),
        id: id.clone(),
        feedback_name: submission.feedback_name.clone(),
        files: Vec::new(),
        likely_person: key.clone(),
        is_certain: submission.is_certain,
    };
    (Owner { key, full_name, student }, file)
}

/// Returns the name of the folder that a file is in.
fn folder_name(file: &Path) -> String {
    let path = std::path::absolute(file).unwrap_or_default();
    path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
}

/// Formats a path with `/` between its parts on every system.
fn with_forward_slashes(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/").replacen("//", "/", 1)
}
