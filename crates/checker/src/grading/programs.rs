//! Turns each student's files into the programs to run. A program may import its student's other
//! files, and no classmate's.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::file_names;
use super::gather::{Entry, EntryKind, SkipKind};
use super::roster::Student;
use crate::analysis::program::{ImportScope, MAX_SOURCE_BYTES, Source};
use crate::runner::{Blueprint, Resemblance, Sandbox, Stop, source_file, temporary_folder};
use nqueens_text::{Message, msg};

pub struct Program {
    /// Its index among the gathered entries.
    pub entry: usize,
    /// An error says why the file cannot be read.
    pub source: Result<Source, Message>,
    pub resemblance: Resemblance,
    /// The entries that it imports.
    pub imports: Vec<usize>,
    /// A file that it tries to import, and may not.
    pub withheld_import: Option<PathBuf>,
}

/// Copies the files that a site has renamed into a folder of their own, under the names by which they
/// import each other. An earlier version of a file stays where it is.
pub fn restore_names(student: &Student, entries: &mut [Entry]) -> io::Result<Option<TempDir>> {
    if !student.files.iter().any(|file| file.is_renamed) {
        return Ok(None);
    }
    let folder = temporary_folder()?;
    for file in student.files.iter().rev().filter(|file| file.is_renamed) {
        let entry = &mut entries[file.entry];
        let is_small =
            entry.path.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_SOURCE_BYTES);
        let place = folder.path().join(&file.own_name);
        if is_small
            && may_be_imported(entry)
            && !place.exists()
            && std::fs::copy(&entry.path, &place).is_ok()
        {
            entry.path = place;
        }
    }
    Ok(Some(folder))
}

/// All the programs, in the order of the entries. A source that only serves another one is no program,
/// and its entry is changed to say so. `named` are the paths on the command line.
pub fn find(
    students: &[Student],
    entries: &mut [Entry],
    named: &[PathBuf],
    stop: &Stop,
) -> Vec<Program> {
    let real_paths: Vec<Option<PathBuf>> = entries
        .iter()
        .map(|entry| entry.path.canonicalize().ok().filter(|_| may_be_imported(entry)))
        .collect();
    let owned: BTreeSet<usize> =
        students.iter().flat_map(|it| &it.files).map(|file| file.entry).collect();
    let shared: Vec<usize> = (0..entries.len()).filter(|index| !owned.contains(index)).collect();
    let paths_of = |indices: &mut dyn Iterator<Item = &usize>| -> BTreeSet<PathBuf> {
        indices.filter_map(|&index| real_paths[index].clone()).collect()
    };

    let mut programs = Vec::new();
    for student in students.iter().take_while(|_| !stop.is_requested()) {
        let own: Vec<usize> = student.files.iter().map(|file| file.entry).collect();
        let mut allowed = paths_of(&mut own.iter().chain(&shared));
        let mut excluded = BTreeSet::new();
        // The files beside one that was named by itself were not gathered, and may be its helpers.
        for entry in own.iter().map(|&index| &entries[index]).filter(|it| named.contains(&it.path))
        {
            allowed.extend(entry.path.with_file_name(".").canonicalize());
            excluded = paths_of(&mut owned.iter().filter(|index| !own.contains(index)));
        }
        let scope = Arc::new(ImportScope { allowed: Some(allowed), excluded });
        let by_path = own
            .iter()
            .chain(&shared)
            .filter_map(|&it| Some((real_paths[it].as_deref()?, it)))
            .collect();
        let sources =
            own.iter().filter(|&&index| matches!(entries[index].kind, EntryKind::Program));
        let found =
            sources.map(|&index| read(index, &entries[index], &scope, &by_path, stop)).collect();
        programs.extend(without_helpers(found, entries));
    }
    programs.sort_by_key(|program| program.entry);
    programs
}

/// A link that was refused is among the entries too.
fn may_be_imported(entry: &Entry) -> bool {
    !entry.path.is_symlink() || matches!(entry.kind, EntryKind::Program)
}

fn read(
    index: usize,
    entry: &Entry,
    scope: &Arc<ImportScope>,
    by_path: &BTreeMap<&Path, usize>,
    stop: &Stop,
) -> Program {
    let source = source_file::read(&entry.path);
    let source = source.map(|source| Source {
        known_as: entry.name.clone(),
        scope: scope.clone(),
        ..source
    });
    let own_source = source.clone();
    let analysis = stop.unless_requested(move || {
        let plan = Blueprint::new(own_source.ok()?, None, Sandbox::On).ok()?;
        Some((Resemblance::of(&plan), plan))
    });
    let mut program = Program {
        entry: index,
        source,
        resemblance: Resemblance::default(),
        imports: Vec::new(),
        withheld_import: None,
    };
    if let Some((resemblance, plan)) = analysis.flatten() {
        let paths = plan.project.imported_paths();
        let imported =
            paths.iter().filter_map(|path| by_path.get(path.canonicalize().ok()?.as_path()));
        program.imports = imported.copied().filter(|&other| other != index).collect();
        program.withheld_import = plan.project.imports.withheld.first().cloned();
        program.resemblance = resemblance;
    }
    program.resemblance.is_test |=
        file_names::is_test(&entry.name.file_name().unwrap_or_default().to_string_lossy());
    program
}

/// A file that is imported is still a program if it can run by itself, if the two import each other,
/// or if only a test imports it.
fn without_helpers(mut programs: Vec<Program>, entries: &mut [Entry]) -> Vec<Program> {
    let mut helpers = BTreeMap::new();
    for user in programs.iter().filter(|program| !program.resemblance.is_test) {
        for &imported in &user.imports {
            let as_program = programs.iter().find(|program| program.entry == imported);
            if !as_program
                .is_some_and(|it| it.resemblance.stands_alone || it.imports.contains(&user.entry))
            {
                let file =
                    entries[user.entry].path.file_name().unwrap_or_default().display().to_string();
                helpers.insert(imported, msg!("grade.helper", file = file));
            }
        }
    }
    programs.retain(|program| !helpers.contains_key(&program.entry));
    for (index, why) in helpers {
        entries[index].kind = EntryKind::Skipped(SkipKind::NoProgram, why);
    }
    programs
}
