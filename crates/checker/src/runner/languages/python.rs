//! Builds and starts Python programs, which are traced with `sys.settrace`.

use std::ffi::OsString;

use super::files;
use crate::analysis::program::notebook;
use crate::runner::build_folder::BuildFolder;
use crate::runner::error::BuildError;
use crate::runner::input::EntryFunction;
use crate::runner::plan::{BuildPlan, BuildPurpose};
use crate::runner::syntax::{Edits, children, code_end_offset};

const COPY_NAME: &str = "the_program.py";
pub const LAUNCH_PYTHON: &str = include_str!("../../../assets/tracers/launch_python.py");
const TRACE_PYTHON: &str = include_str!("../../../assets/tracers/trace_python.py");

pub fn build(
    plan: &BuildPlan,
    folder: &mut BuildFolder,
    purpose: BuildPurpose,
) -> Result<Vec<OsString>, BuildError> {
    let text = notebook_print_edits(plan).apply(&plan.project.files[0].syntax.text);
    files::write_program_files(plan, folder, purpose, (COPY_NAME, text))?;
    let check =
        "import sys; compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec')";
    let python = folder.toolchain.program.clone();
    folder.compile(&[python.into(), "-S".into(), "-c".into(), check.into(), COPY_NAME.into()])?;
    let mut words = interpreter_command(folder);
    let launcher = folder.write("launch_python.py", LAUNCH_PYTHON)?;
    if purpose == BuildPurpose::Tracing {
        words.extend(["-u".into(), folder.write("trace_python.py", TRACE_PYTHON)?]);
    } else {
        words.push(launcher);
    }
    words.extend([COPY_NAME.into(), entry_function_name(plan).into()]);
    Ok(words)
}

pub fn interpreter_command(folder: &BuildFolder) -> Vec<OsString> {
    vec![folder.toolchain.program.clone().into(), "-B".into(), "-X".into(), "utf8".into()]
}

/// Returns the dotted name of the function that the launcher calls, or `-` if there is none.
pub fn entry_function_name(plan: &BuildPlan) -> String {
    let path = |entry: &EntryFunction| {
        [&entry.classes[..], std::slice::from_ref(&entry.name)].concat().join(".")
    };
    plan.input.entry.as_ref().map_or("-".to_owned(), path)
}

/// Returns the edits that print the value of each notebook cell's last expression, as Jupyter does.
pub fn notebook_print_edits(plan: &BuildPlan) -> Edits {
    let mut edits = Edits::default();
    if !notebook::is_notebook(&plan.source.path) {
        return edits;
    }
    let syntax = &plan.project.files[0].syntax;
    for statement in children(syntax.root()) {
        let is_value = statement.kind() == "expression_statement"
            && children(statement).iter().all(|part| !part.kind().ends_with("assignment"));
        let mut later = syntax.text[code_end_offset(statement)..].lines().skip(1).map(str::trim);
        let next = later.find(|&line| {
            line == notebook::CELL_END || !(line.is_empty() || line.starts_with('#'))
        });
        if is_value && next == Some(notebook::CELL_END) {
            edits.insert(statement.start_byte(), "__import__('sys').displayhook((");
            edits.insert(code_end_offset(statement), "))");
        }
    }
    edits
}
