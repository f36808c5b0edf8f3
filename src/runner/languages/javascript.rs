//! JavaScript, under Node.

use std::ffi::OsString;

use super::files;
use crate::runner::asking::Driven;
use crate::runner::error::BuildError;
use crate::runner::folder::Folder;
use crate::runner::plan::{Blueprint, BuildFor};
use crate::runner::syntax::{Syntax, children};
use crate::runner::tools;

pub const LAUNCH: &str = include_str!("../../../assets/tracers/launch.js");
const RECORD: &str = include_str!("../../../assets/tracers/record.js");

pub fn build(
    plan: &Blueprint,
    folder: &mut Folder,
    purpose: BuildFor,
) -> Result<Vec<OsString>, BuildError> {
    let (node, syntax) = (tools::node()?, &plan.project.files[0].syntax);
    let is_module = is_module(syntax);
    let kind = if is_module { "module" } else { "commonjs" };
    folder.write("package.json", &format!("{{\"type\": \"{kind}\"}}"))?;
    let text = syntax.text.clone() + &plan.asking.entry.as_ref().map(driver).unwrap_or_default();
    // Only from its own folder can it load what lies outside that.
    let is_as_saved = std::fs::read(&plan.source.path).is_ok_and(|bytes| bytes == text.as_bytes());
    let stays =
        is_as_saved && !is_module && purpose != BuildFor::Tracing && syntax.has_name("require");
    let copy = files::write(plan, folder, purpose, ("the_program.js", text))?;
    folder.compile(&[node.into(), "--check".into(), copy.clone()])?;
    let mut words = vec![node.into(), "--require".into(), folder.write("launch.cjs", LAUNCH)?];
    if purpose == BuildFor::Tracing {
        words.extend(["--require".into(), folder.write("record.cjs", RECORD)?]);
    }
    words.push(if stays { std::path::absolute(&plan.source.path)?.into() } else { copy });
    Ok(words)
}

pub fn is_module(syntax: &Syntax) -> bool {
    children(syntax.root())
        .iter()
        .any(|it| ["import_statement", "export_statement"].contains(&it.kind()))
}

/// It is one expression in a function of its own, which is not recorded.
pub fn driver(entry: &Driven) -> String {
    let owner = match entry.classes.last() {
        Some(class) if entry.is_static => format!("{class}."),
        Some(class) => format!("new {class}()."),
        None => String::new(),
    };
    let call = format!("{owner}{}(Number(process.argv[2]))", entry.name);
    format!("\n;NQueensDriver(() => {call});\n")
}
