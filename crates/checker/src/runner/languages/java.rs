//! Java, whose file has to be named for its public class, whatever its author called it.

use std::ffi::OsString;

use tree_sitter::Node;

use super::files;
use crate::runner::asking::Driven;
use crate::runner::error::BuildError;
use crate::runner::folder::Folder;
use crate::runner::plan::{Blueprint, BuildFor};
use crate::runner::syntax::{Edits, Function, Syntax, ancestors, children};
use nqueens_text::msg;

const RECORDER: &str = include_str!("../../../assets/tracers/NQueensRecorder.java");
pub const DRIVER: &str = include_str!("../../../assets/tracers/NQueensDriver.java");
const IO: &str = include_str!("../../../assets/tracers/IO.java");
/// A judge that asks for a `Solution` class has imported these already.
const IMPORTS: &str =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; ";
/// The first version that takes methods outside any class, and has `IO`.
const COMPACT_SOURCES: u32 = 25;
/// The class that such methods are put in.
const IMPLICIT_CLASS: &str = "TheProgram";
/// The last of these keeps the virtual machine from leaving a file behind.
const OPTIONS: [&str; 4] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
/// The compiler is done before a second tier of its own code would pay.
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
    plan: &Blueprint,
    folder: &mut Folder,
    purpose: BuildFor,
) -> Result<Vec<OsString>, BuildError> {
    let (version, syntax) = (folder.toolchain.java_version, &plan.project.files[0].syntax);
    let package = package(syntax).and_then(|node| children(node).pop()).map(|name| syntax.of(name));
    let name = file_name(syntax);
    let text = completion(syntax, plan.asking.entry.is_some(), version).apply(&syntax.text);
    files::write(plan, folder, purpose, (&name, text))?;

    let needs_driver =
        plan.asking.entry.is_some() || main_method(syntax).is_some_and(|(_, is_plain)| !is_plain);
    let needs_io =
        version < COMPACT_SOURCES && syntax.has_name("IO") && !syntax.text.contains("class IO");
    let mut words = vec![folder.toolchain.program.clone().into_os_string()];
    words.extend(COMPILER_OPTIONS.map(OsString::from));
    words.extend(["-sourcepath".into(), ".".into(), name.into()]);
    words.extend(plan.project.files[1..].iter().map(|file| file.file_name().into()));
    for (is_needed, name, text) in [
        (needs_driver, "NQueensDriver.java", DRIVER),
        (needs_io, "IO.java", IO),
        (purpose == BuildFor::Tracing, "NQueensRecorder.java", RECORDER),
    ] {
        if is_needed {
            let head = package.map(|package| format!("package {package}; ")).unwrap_or_default();
            words.push(folder.write(name, &(head + text))?);
        }
    }
    folder.compile(&words)?;

    let (class, method) = start(plan)
        .ok_or(BuildError::Unbuilt(msg!("program.no-main", file = plan.source.name())))?;
    let in_full =
        |class: &str| package.map_or(class.into(), |package| format!("{package}.{class}").into());
    let mut words = virtual_machine(folder);
    words.extend(["-cp".into(), folder.path().join("classes").into()]);
    match needs_driver {
        true => words.extend([in_full("NQueensDriver"), in_full(&class), method.into()]),
        false => words.push(in_full(&class)),
    }
    Ok(words)
}

/// The command that starts the `java` of the compiler's own JDK.
pub fn virtual_machine(folder: &Folder) -> Vec<OsString> {
    let mut words = vec![folder.toolchain.program.with_file_name("java").into_os_string()];
    words.extend(OPTIONS.map(OsString::from));
    // Java reads neither HOME nor TMPDIR.
    words.extend(["-Duser.home=.", "-Djava.io.tmpdir=."].map(OsString::from));
    words
}

/// The class and the method with which it starts.
pub fn start(plan: &Blueprint) -> Option<(String, String)> {
    let syntax = &plan.project.files[0].syntax;
    let entry = plan.asking.entry.clone().or(main_method(syntax).map(|(entry, _)| entry))?;
    let implicit = is_compact(syntax).then(|| IMPLICIT_CLASS.to_owned());
    Some((implicit.into_iter().chain(entry.classes).collect::<Vec<_>>().join("$"), entry.name))
}

pub fn file_name(syntax: &Syntax) -> String {
    format!("{}.java", public_class(syntax).unwrap_or(IMPLICIT_CLASS))
}

pub fn package(syntax: &Syntax) -> Option<Node<'_>> {
    children(syntax.root()).into_iter().find(|node| node.kind() == "package_declaration")
}

fn is_compact(syntax: &Syntax) -> bool {
    children(syntax.root()).into_iter().any(Function::is)
}

/// Adds the imports, and the class, that it takes for granted. Every line keeps its number.
pub fn completion(syntax: &Syntax, is_driven: bool, version: u32) -> Edits {
    let is_head =
        |node: &Node| ["package_declaration", "import_declaration"].contains(&node.kind());
    let start =
        children(syntax.root()).into_iter().rfind(is_head).map_or(0, |last| last.end_byte());
    let mut edits = Edits::default();
    if is_compact(syntax) {
        let older = format!("{IMPORTS}import java.io.*; ");
        let imports = if version < COMPACT_SOURCES { &older } else { "import module java.base; " };
        edits.insert(start, format!("{imports}class {IMPLICIT_CLASS} {{ "));
        edits.insert(syntax.text.len(), "\n}\n");
    } else if is_driven {
        edits.insert(start, IMPORTS);
    }
    edits
}

fn has_modifier(syntax: &Syntax, node: Node, word: &str) -> bool {
    let modifiers = children(node).into_iter().find(|part| part.kind() == "modifiers");
    modifiers.is_some_and(|all| syntax.of(all).split_whitespace().any(|own| own == word))
}

fn public_class(syntax: &Syntax) -> Option<&str> {
    let is_public = |&node: &Node| Function::is_class(node) && has_modifier(syntax, node, "public");
    let class = children(syntax.root()).into_iter().find(is_public).filter(|_| !is_compact(syntax));
    Some(syntax.of_field(class?, "name"))
}

/// That of the public class, if it has one, and whether every version of Java can start it.
fn main_method(syntax: &Syntax) -> Option<(Driven, bool)> {
    let is_plain = |main: &Function| {
        main.is_static(syntax)
            && main.parameters.len() == 1
            && has_modifier(syntax, main.node, "public")
    };
    let outermost = |main: &Function| {
        ancestors(main.node)
            .filter(|&it| Function::is_class(it))
            .last()
            .map(|it| syntax.of_field(it, "name"))
    };
    let all = Function::all(syntax).into_iter().filter(|function| function.name == Some("main"));
    let main = all.min_by_key(|main| (!is_plain(main), outermost(main) != public_class(syntax)))?;
    Some((Driven::of(syntax, &main, false), is_plain(&main)))
}
