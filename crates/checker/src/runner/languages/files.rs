//! Puts a program's files in the folder of its build.

use crate::runner::error::BuildError;
use crate::runner::folder::Folder;
use crate::runner::plan::{Blueprint, BuildFor};
use crate::runner::recording::RecordingCopy;
use nqueens_text::msg;

/// Writes the program's files, with `name` and `text` for its first file. In a build for tracing,
/// recording calls are added to the file that contains the search.
pub fn write(
    plan: &Blueprint,
    folder: &mut Folder,
    purpose: BuildFor,
    (name, text): (&str, String),
) -> Result<(), BuildError> {
    folder.copy = name.to_owned();
    write_imports(plan, folder)?;
    let others =
        plan.project.files[1..].iter().map(|file| (file.file_name(), file.syntax.text.clone()));
    for (index, (name, mut text)) in [(name.to_owned(), text)].into_iter().chain(others).enumerate()
    {
        if index == plan.project.watched {
            folder.watched = name.clone();
        }
        if purpose == BuildFor::Tracing && index == plan.project.watched {
            let language = plan.project.files[0].syntax.language;
            let recorded =
                folder.stop.unless_requested(move || RecordingCopy::new(language, &text));
            let recorded = recorded.ok_or_else(BuildError::interrupted)?;
            let recorded = recorded.ok_or(BuildError::Unbuilt(msg!("program.too-nested")))?;
            text = recorded.text;
            folder.legend = recorded.legend;
        }
        folder.write_source(name, &text)?;
    }
    Ok(())
}

/// Writes the imported files as they were saved. A file that is edited or traced is written over them.
pub fn write_imports(plan: &Blueprint, folder: &mut Folder) -> Result<(), BuildError> {
    for (name, text) in &plan.project.imports.files {
        folder.write_source(name, text)?;
    }
    Ok(())
}
