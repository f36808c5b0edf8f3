//! Finds the class folder in a download: the folder in which each entry belongs to one student.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::downloads;
use super::file_names::{self, is_generic};
use super::gather::{GatheredFile, GatheredFileKind};
use crate::runner::{Project, is_header, source_file};

/// Folders with these names are found in a student's project, and not at the top of a class's
/// folder.
const PROJECT_FOLDERS: [&str; 5] = ["include", "lib", "src", "test", "tests"];

/// Returns the folder whose entries are the students. A zip often wraps the class in a folder or
/// two.
pub fn find_class_folder(named: &Path, entries: &[&GatheredFile]) -> PathBuf {
    let is_one_file = entries.len() == 1 && entries[0].name == named;
    let program_count =
        entries.iter().filter(|entry| matches!(entry.kind, GatheredFileKind::Program)).count();
    let has_one_program = program_count == 1 && child_names(named, entries).len() > 1;
    if is_one_file
        || (looks_like_one_project(named, entries) && (has_one_program || has_import(entries)))
    {
        return named.parent().unwrap_or(named).to_owned();
    }
    // If the download holds only one file, a folder that wraps the whole class cannot be
    // distinguished from one student's folder.
    let has_several_files = entries.iter().filter(|entry| !entry.is_generated()).count() > 1;
    let mut folder = named.to_owned();
    while let [only] = &Vec::from_iter(child_names(&folder, entries))[..] {
        let inner = folder.join(only);
        let is_submission = !downloads::parse_submission_names(&[only], false).is_empty();
        if !has_several_files || is_submission || looks_like_one_project(&inner, entries) {
            break;
        }
        folder = inner;
    }
    folder
}

/// Returns the names of the entries directly inside `folder`, apart from hidden and generated
/// entries.
fn child_names(folder: &Path, entries: &[&GatheredFile]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for entry in entries {
        let Ok(path) = entry.name.strip_prefix(folder) else { continue };
        let is_directly_inside = path.components().count() == 1;
        if !(is_directly_inside && entry.is_generated_or_class_material()) {
            names.extend(path.iter().next().map(|name| name.to_string_lossy().into_owned()));
        }
    }
    names
}

/// Returns whether a folder contains only names such as `main.py`, `board.py` and `src`, and no
/// person's name.
fn looks_like_one_project(folder: &Path, entries: &[&GatheredFile]) -> bool {
    let names = child_names(folder, entries);
    let is_part = |name: &String| {
        PROJECT_FOLDERS.contains(&name.as_str()) || (name.contains('.') && is_generic(name))
    };
    // `queens1.py` and `queens2.py` may belong to two students, and so may `queens.py` and
    // `queens (1).py`.
    let stems: BTreeSet<&str> = names.iter().map(|name| file_names::stem(name)).collect();
    let stems_without_numbers: BTreeSet<Vec<String>> =
        names.iter().map(|name| file_names::words(name)).collect();
    names.iter().all(is_part) && stems.len() == stems_without_numbers.len()
}

fn has_import(entries: &[&GatheredFile]) -> bool {
    let programs = entries.iter().filter(|entry| matches!(entry.kind, GatheredFileKind::Program));
    let mut sources = programs.flat_map(|entry| source_file::read(&entry.path));
    sources.any(|source| Project::of(&source).imported_paths().iter().any(|path| !is_header(path)))
}
