//! Builds and starts JavaScript programs, which run under Node.

use std::ffi::OsString;

use super::files;
use crate::runner::build_folder::BuildFolder;
use crate::runner::error::BuildError;
use crate::runner::imports;
use crate::runner::input::EntryFunction;
use crate::runner::plan::{BuildPlan, BuildPurpose};
use crate::runner::syntax::{ParsedSource, children};

const COPY_NAME: &str = "the_program.js";
pub const LAUNCH: &str = include_str!("../../../assets/tracers/launch.js");
const RECORDER: &str = include_str!("../../../assets/tracers/record.js");

pub fn build(
    plan: &BuildPlan,
    folder: &mut BuildFolder,
    purpose: BuildPurpose,
) -> Result<Vec<OsString>, BuildError> {
    let syntax = &plan.project.files[0].syntax;
    let text =
        syntax.text.clone() + &plan.input.entry.as_ref().map(driver_code).unwrap_or_default();
    files::write_program_files(plan, folder, purpose, (COPY_NAME, text))?;
    let kind = if is_es_module(syntax) { "module" } else { "commonjs" };
    folder.write_source("package.json", &format!("{{\"type\": \"{kind}\"}}"))?;
    let node = folder.toolchain.program.clone();
    folder.compile(&[node.into(), "--check".into(), COPY_NAME.into()])?;
    let mut words = interpreter_command(plan, folder);
    words.extend(["--require".into(), folder.write("launch.cjs", LAUNCH)?]);
    if purpose == BuildPurpose::Tracing {
        words.extend(["--require".into(), folder.write("record.cjs", RECORDER)?]);
    }
    words.push(COPY_NAME.into());
    Ok(words)
}

/// Returns the command that starts Node, with a fixed seed so that `Math.random` gives the same
/// numbers in every run. If the program has a `find_node_modules` folder, this also adds that
/// folder to `NODE_PATH` and to the paths that the sandbox lets Node read.
pub fn interpreter_command(plan: &BuildPlan, folder: &mut BuildFolder) -> Vec<OsString> {
    if let Some(packages) = imports::find_node_modules(&plan.source) {
        folder.toolchain.variables.push(("NODE_PATH", packages.clone().into()));
        folder.toolchain.readable.push(packages);
    }
    vec![folder.toolchain.program.clone().into(), "--random-seed=1".into()]
}

pub fn is_es_module(syntax: &ParsedSource) -> bool {
    children(syntax.root())
        .iter()
        .any(|node| ["import_statement", "export_statement"].contains(&node.kind()))
}

/// Returns the code that calls the student's function. The call is written as an arrow function
/// without a block, because such functions are left out of the trace.
pub fn driver_code(entry: &EntryFunction) -> String {
    let owner = match entry.classes.last() {
        Some(class) if entry.is_static => format!("{class}."),
        Some(class) => format!("new {class}()."),
        None => String::new(),
    };
    let call = format!("{owner}{}(Number(process.argv[2]))", entry.name);
    format!("\n;NQueensDriver(() => {call});\n")
}
