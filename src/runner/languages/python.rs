//! Python, which is traced with `sys.settrace`.

use std::ffi::OsString;

use super::files;
use crate::runner::asking::Driven;
use crate::runner::error::BuildError;
use crate::runner::folder::Folder;
use crate::runner::plan::{Blueprint, BuildFor};
use crate::runner::syntax::{Edits, children, end};
use crate::runner::tools;
use crate::student::program::notebook;

pub const LAUNCH_PYTHON: &str = include_str!("../../../assets/tracers/launch_python.py");
const TRACE_PYTHON: &str = include_str!("../../../assets/tracers/trace_python.py");

pub fn build(
    plan: &Blueprint,
    folder: &mut Folder,
    purpose: BuildFor,
) -> Result<Vec<OsString>, BuildError> {
    let (python, syntax) = (tools::python()?, &plan.project.files[0].syntax);
    let text = values_shown(plan).apply(&syntax.text);
    let copy = files::write(plan, folder, purpose, ("the_program.py", text))?;
    let check =
        "import sys; compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec')";
    folder.compile(&[python.into(), "-S".into(), "-c".into(), check.into(), copy.clone()])?;
    let mut words = [python, "-B", "-X", "utf8"].map(OsString::from).to_vec();
    let launcher = folder.write("launch_python.py", LAUNCH_PYTHON)?;
    match purpose {
        BuildFor::Tracing => {
            words.extend(["-u".into(), folder.write("trace_python.py", TRACE_PYTHON)?])
        }
        _ => words.push(launcher),
    }
    words.extend([copy, folder.home.clone().into(), function(plan).into()]);
    Ok(words)
}

/// What the launcher is to call.
pub fn function(plan: &Blueprint) -> String {
    let path =
        |entry: &Driven| [&entry.classes[..], std::slice::from_ref(&entry.name)].concat().join(".");
    plan.asking.entry.as_ref().map_or("-".to_owned(), path)
}

/// A notebook shows the value that a cell ends with.
pub fn values_shown(plan: &Blueprint) -> Edits {
    let (mut edits, syntax) = (Edits::default(), &plan.project.files[0].syntax);
    for statement in
        children(syntax.root()).into_iter().filter(|_| notebook::is_one(&plan.source.path))
    {
        let is_value = statement.kind() == "expression_statement"
            && children(statement).iter().all(|part| !part.kind().ends_with("assignment"));
        let mut later = syntax.text[end(statement)..].lines().skip(1).map(str::trim);
        let next = later.find(|&line| {
            line == notebook::CELL_END || !(line.is_empty() || line.starts_with('#'))
        });
        if is_value && next == Some(notebook::CELL_END) {
            edits.insert(statement.start_byte(), "__import__('sys').displayhook((");
            edits.insert(end(statement), "))");
        }
    }
    edits
}
