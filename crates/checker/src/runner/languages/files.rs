//! Puts a program's files in the folder of its build.

use crate::runner::build_folder::BuildFolder;
use crate::runner::error::BuildError;
use crate::runner::plan::{BuildPlan, BuildPurpose};
use crate::runner::recording::InstrumentedSource;
use nqueens_text::msg;

/// Writes the program's files to the build folder. The first file is saved as `name`, with the
/// contents `text`. In a build for tracing, recording calls are added to the file that contains the
/// search.
pub fn write_program_files(
    plan: &BuildPlan,
    folder: &mut BuildFolder,
    purpose: BuildPurpose,
    (name, text): (&str, String),
) -> Result<(), BuildError> {
    folder.copy_name = name.to_owned();
    write_imports(plan, folder)?;
    let others =
        plan.project.files[1..].iter().map(|file| (file.file_name(), file.syntax.text.clone()));
    for (index, (name, mut text)) in [(name.to_owned(), text)].into_iter().chain(others).enumerate()
    {
        if index == plan.project.search_file_index {
            folder.search_file_name = name.clone();
        }
        if purpose == BuildPurpose::Tracing && index == plan.project.search_file_index {
            let language = plan.project.files[0].syntax.language;
            let recorded =
                folder.stop.run_unless_stopped(move || InstrumentedSource::new(language, &text));
            let recorded = recorded.ok_or_else(BuildError::interrupted)?;
            let recorded = recorded.ok_or(BuildError::Compile(msg!("program.too-nested")))?;
            text = recorded.text;
            folder.trace_header = recorded.legend;
        }
        folder.write_source(name, &text)?;
    }
    Ok(())
}

/// Copies the imported files, unchanged, to the build folder. If one of them is edited or traced,
/// its copy is overwritten later.
pub fn write_imports(plan: &BuildPlan, folder: &mut BuildFolder) -> Result<(), BuildError> {
    for (name, text) in &plan.project.imports.files {
        folder.write_source(name, text)?;
    }
    Ok(())
}
