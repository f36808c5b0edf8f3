//! Turns each student's files into the programs to run. A program may import the same student's
//! other files, but not a classmate's files.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::file_kinds::SkipKind;
use super::file_names;
use super::gather::{GatheredFile, GatheredFileKind};
use super::roster::Student;
use crate::analysis::program::{ImportScope, MAX_SOURCE_BYTES, Source};
use crate::runner::{BuildPlan, Sandbox, SourceFeatures, StopToken, source_file, temporary_folder};
use nqueens_text::{Message, msg};

pub struct Program {
    /// The program's index among the gathered entries.
    pub entry: usize,
    /// The source code, or the reason why the file cannot be read.
    pub source: Result<Source, Message>,
    pub features: SourceFeatures,
    /// The indices of the entries that this program imports.
    pub imports: Vec<usize>,
    /// A file that this program tries to import, but that is outside the files it may use, such as
    /// a classmate's file.
    pub withheld_import: Option<PathBuf>,
}

/// Copies the files that a course site has renamed into a temporary folder under their original
/// names, so that they can import each other. An earlier version of a file stays where it is.
pub fn copy_under_original_names(
    student: &Student,
    entries: &mut [GatheredFile],
) -> io::Result<Option<TempDir>> {
    if !student.files.iter().any(|file| file.is_renamed) {
        return Ok(None);
    }
    let folder = temporary_folder()?;
    for file in student.files.iter().rev().filter(|file| file.is_renamed) {
        let entry = &mut entries[file.entry];
        let is_small = entry
            .path
            .metadata()
            .is_ok_and(|metadata| metadata.is_file() && metadata.len() <= MAX_SOURCE_BYTES);
        let destination = folder.path().join(&file.original_name);
        if is_small
            && may_be_imported(entry)
            && !destination.exists()
            && std::fs::copy(&entry.path, &destination).is_ok()
        {
            entry.path = destination;
        }
    }
    Ok(Some(folder))
}

/// Returns all the programs, in the order of the entries. A source file that is only a helper of
/// another file is not a program, and its entry is marked as skipped. `named` holds the paths on
/// the command line.
pub fn find(
    students: &[Student],
    entries: &mut [GatheredFile],
    named: &[PathBuf],
    stop: &StopToken,
) -> Vec<Program> {
    let real_path = |entry: &GatheredFile| {
        if may_be_imported(entry) { entry.path.canonicalize().ok() } else { None }
    };
    let real_paths: Vec<Option<PathBuf>> = entries.iter().map(real_path).collect();
    let owned: BTreeSet<usize> =
        students.iter().flat_map(|student| &student.files).map(|file| file.entry).collect();
    let shared: Vec<usize> = (0..entries.len()).filter(|index| !owned.contains(index)).collect();
    let paths_of = |indices: &mut dyn Iterator<Item = &usize>| -> BTreeSet<PathBuf> {
        indices.filter_map(|&index| real_paths[index].clone()).collect()
    };

    let mut programs = Vec::new();
    for student in students {
        if stop.is_requested() {
            break;
        }
        let own: Vec<usize> = student.files.iter().map(|file| file.entry).collect();
        let mut allowed = paths_of(&mut own.iter().chain(&shared));
        let mut excluded = BTreeSet::new();
        // If the command line names a single file, the other files in its folder were not gathered.
        // The program may need to import them, so that folder is allowed too.
        for entry in
            own.iter().map(|&index| &entries[index]).filter(|entry| named.contains(&entry.path))
        {
            allowed.extend(entry.path.with_file_name(".").canonicalize());
            excluded = paths_of(&mut owned.iter().filter(|index| !own.contains(index)));
        }
        let scope = Arc::new(ImportScope { allowed: Some(allowed), excluded });
        let by_path = own
            .iter()
            .chain(&shared)
            .filter_map(|&index| Some((real_paths[index].as_deref()?, index)))
            .collect();
        let sources =
            own.iter().filter(|&&index| matches!(entries[index].kind, GatheredFileKind::Program));
        let found = sources
            .map(|&index| read_program(index, &entries[index], &scope, &by_path, stop))
            .collect();
        programs.extend(without_helper_files(found, entries));
    }
    programs.sort_by_key(|program| program.entry);
    programs
}

/// Returns whether a program may import this entry. Symbolic links that were skipped are listed
/// among the entries too, and must not be imported.
fn may_be_imported(entry: &GatheredFile) -> bool {
    !entry.path.is_symlink() || matches!(entry.kind, GatheredFileKind::Program)
}

fn read_program(
    index: usize,
    entry: &GatheredFile,
    scope: &Arc<ImportScope>,
    by_path: &BTreeMap<&Path, usize>,
    stop: &StopToken,
) -> Program {
    let source = source_file::read(&entry.path);
    let source = source.map(|source| Source {
        display_path: entry.name.clone(),
        scope: scope.clone(),
        ..source
    });
    let own_source = source.clone();
    let analysis = stop.run_unless_stopped(move || {
        let plan = BuildPlan::new(own_source.ok()?, None, Sandbox::On).ok()?;
        Some((SourceFeatures::of(&plan), plan))
    });
    let mut program = Program {
        entry: index,
        source,
        features: SourceFeatures::default(),
        imports: Vec::new(),
        withheld_import: None,
    };
    if let Some((features, plan)) = analysis.flatten() {
        let paths = plan.project.imported_paths();
        let imported =
            paths.iter().filter_map(|path| by_path.get(path.canonicalize().ok()?.as_path()));
        program.imports = imported.copied().filter(|&other| other != index).collect();
        program.withheld_import = plan.project.imports.withheld.first().cloned();
        program.features = features;
    }
    program.features.is_test |=
        file_names::is_test(&entry.name.file_name().unwrap_or_default().to_string_lossy());
    program
}

/// Removes the files that are only helpers. An imported file is still a program if it can run by
/// itself, if it and its importer import each other, or if only a test imports it.
fn without_helper_files(mut programs: Vec<Program>, entries: &mut [GatheredFile]) -> Vec<Program> {
    let mut helpers = BTreeMap::new();
    for importer in programs.iter().filter(|program| !program.features.is_test) {
        for &imported in &importer.imports {
            let as_program = programs.iter().find(|program| program.entry == imported);
            let is_program = as_program.is_some_and(|program| {
                program.features.stands_alone || program.imports.contains(&importer.entry)
            });
            if !is_program {
                let file = entries[importer.entry]
                    .path
                    .file_name()
                    .unwrap_or_default()
                    .display()
                    .to_string();
                helpers.insert(imported, msg!("grade.helper", file = file));
            }
        }
    }
    programs.retain(|program| !helpers.contains_key(&program.entry));
    for (index, why) in helpers {
        entries[index].kind = GatheredFileKind::Skipped(SkipKind::NoProgram, why);
    }
    programs
}
