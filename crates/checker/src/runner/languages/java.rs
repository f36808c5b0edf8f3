//! Builds and starts Java programs. The copy of a file is named after its public class, as Java
//! requires.

use std::ffi::OsString;

use tree_sitter::Node;

use super::files;
use crate::runner::build_folder::BuildFolder;
use crate::runner::error::BuildError;
use crate::runner::input::EntryFunction;
use crate::runner::plan::{BuildPlan, BuildPurpose};
use crate::runner::syntax::{Edits, Function, ParsedSource, ancestors, children};
use nqueens_text::msg;

const RECORDER: &str = include_str!("../../../assets/tracers/NQueensRecorder.java");
pub const DRIVER: &str = include_str!("../../../assets/tracers/NQueensDriver.java");
const IO: &str = include_str!("../../../assets/tracers/IO.java");
/// An online judge that asks for a `Solution` class provides these imports.
const IMPORTS: &str =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; ";
/// The first Java version that allows methods outside any class, and that has the `IO` class.
const COMPACT_SOURCE_VERSION: u32 = 25;
/// Methods that are outside any class are wrapped in a class of this name.
const IMPLICIT_CLASS: &str = "TheProgram";
/// Options for the Java virtual machine. `-XX:-UsePerfData` keeps it from leaving a file of
/// performance data behind.
const OPTIONS: [&str; 4] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
/// Options for `javac`. It finishes too soon to gain from the second tier of JIT compilation.
const COMPILER_OPTIONS: [&str; 9] = [
    "-J-XX:-UsePerfData",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-Xlint:divzero,empty,fallthrough",
    "-proc:none",
    "-encoding",
    "UTF-8",
    "-d",
    "classes",
];

pub fn build(
    plan: &BuildPlan,
    folder: &mut BuildFolder,
    purpose: BuildPurpose,
) -> Result<Vec<OsString>, BuildError> {
    let version = folder.toolchain.java_version;
    let syntax = &plan.project.files[0].syntax;
    let package =
        package(syntax).and_then(|node| children(node).pop()).map(|name| syntax.text_of(name));
    let name = file_name(syntax);
    let text = implicit_code_edits(syntax, plan.input.entry.is_some(), version).apply(&syntax.text);
    files::write_program_files(plan, folder, purpose, (&name, text))?;

    let needs_driver =
        plan.input.entry.is_some() || main_method(syntax).is_some_and(|(_, is_plain)| !is_plain);
    let needs_io = version < COMPACT_SOURCE_VERSION
        && syntax.uses_identifier("IO")
        && !syntax.text.contains("class IO");
    let mut words = vec![folder.toolchain.program.clone().into_os_string()];
    words.extend(COMPILER_OPTIONS.map(OsString::from));
    words.extend(["-sourcepath".into(), ".".into(), name.into()]);
    words.extend(plan.project.files[1..].iter().map(|file| file.file_name().into()));
    for (is_needed, name, text) in [
        (needs_driver, "NQueensDriver.java", DRIVER),
        (needs_io, "IO.java", IO),
        (purpose == BuildPurpose::Tracing, "NQueensRecorder.java", RECORDER),
    ] {
        if is_needed {
            let head = package.map(|package| format!("package {package}; ")).unwrap_or_default();
            words.push(folder.write(name, &(head + text))?);
        }
    }
    folder.compile(&words)?;

    let (class, method) = entry_point(plan)
        .ok_or(BuildError::Compile(msg!("program.no-main", file = plan.source.name())))?;
    let qualified_name =
        |class: &str| package.map_or(class.into(), |package| format!("{package}.{class}").into());
    let mut words = jvm_command(folder);
    words.extend(["-cp".into(), folder.path().join("classes").into()]);
    if needs_driver {
        words.extend([qualified_name("NQueensDriver"), qualified_name(&class), method.into()]);
    } else {
        words.push(qualified_name(&class));
    }
    Ok(words)
}

/// Returns the command that starts `java` from the same JDK as the compiler.
pub fn jvm_command(folder: &BuildFolder) -> Vec<OsString> {
    let mut words = vec![folder.toolchain.program.with_file_name("java").into_os_string()];
    words.extend(OPTIONS.map(OsString::from));
    // Java reads neither HOME nor TMPDIR.
    words.extend(["-Duser.home=.", "-Djava.io.tmpdir=."].map(OsString::from));
    words
}

/// Returns the class and the method at which the program starts.
pub fn entry_point(plan: &BuildPlan) -> Option<(String, String)> {
    let syntax = &plan.project.files[0].syntax;
    let entry = plan.input.entry.clone().or(main_method(syntax).map(|(entry, _)| entry))?;
    let mut classes = entry.classes;
    if is_compact_source_file(syntax) {
        classes.insert(0, IMPLICIT_CLASS.to_owned());
    }
    Some((classes.join("$"), entry.name))
}

pub fn file_name(syntax: &ParsedSource) -> String {
    format!("{}.java", public_class(syntax).unwrap_or(IMPLICIT_CLASS))
}

pub fn package(syntax: &ParsedSource) -> Option<Node<'_>> {
    children(syntax.root()).into_iter().find(|node| node.kind() == "package_declaration")
}

/// Returns whether the file has methods outside any class, which Java calls a compact source file.
fn is_compact_source_file(syntax: &ParsedSource) -> bool {
    children(syntax.root()).into_iter().any(Function::is_function)
}

/// Returns the edits that add the imports and the enclosing class that a program leaves implicit.
/// Every line keeps its number.
pub fn implicit_code_edits(syntax: &ParsedSource, is_driven: bool, version: u32) -> Edits {
    let is_head =
        |node: &Node| ["package_declaration", "import_declaration"].contains(&node.kind());
    let start =
        children(syntax.root()).into_iter().rfind(is_head).map_or(0, |last| last.end_byte());
    let mut edits = Edits::default();
    if is_compact_source_file(syntax) {
        let older = format!("{IMPORTS}import java.io.*; ");
        let imports =
            if version < COMPACT_SOURCE_VERSION { &older } else { "import module java.base; " };
        edits.insert(start, format!("{imports}class {IMPLICIT_CLASS} {{ "));
        edits.insert(syntax.text.len(), "\n}\n");
    } else if is_driven {
        edits.insert(start, IMPORTS);
    }
    edits
}

fn has_modifier(syntax: &ParsedSource, node: Node, word: &str) -> bool {
    let modifiers = children(node).into_iter().find(|part| part.kind() == "modifiers");
    modifiers.is_some_and(|all| syntax.text_of(all).split_whitespace().any(|own| own == word))
}

fn public_class(syntax: &ParsedSource) -> Option<&str> {
    let is_public = |&node: &Node| Function::is_class(node) && has_modifier(syntax, node, "public");
    if is_compact_source_file(syntax) {
        return None;
    }
    let class = children(syntax.root()).into_iter().find(is_public)?;
    Some(syntax.field_text(class, "name"))
}

/// Returns the `main` method, preferring that of the public class, and whether every version of
/// Java can start it.
fn main_method(syntax: &ParsedSource) -> Option<(EntryFunction, bool)> {
    let is_plain = |main: &Function| {
        main.is_static(syntax)
            && main.parameters.len() == 1
            && has_modifier(syntax, main.node, "public")
    };
    let outermost = |main: &Function| {
        let class = ancestors(main.node).filter(|&node| Function::is_class(node)).last()?;
        Some(syntax.field_text(class, "name"))
    };
    let all =
        Function::find_all(syntax).into_iter().filter(|function| function.name == Some("main"));
    let main = all.min_by_key(|main| (!is_plain(main), outermost(main) != public_class(syntax)))?;
    Some((EntryFunction::from_function(syntax, &main, false), is_plain(&main)))
}
