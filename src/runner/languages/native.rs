//! C and C++.

use std::ffi::OsString;

use super::files;
use crate::runner::asking::Driven;
use crate::runner::error::BuildError;
use crate::runner::folder::Folder;
use crate::runner::plan::{Blueprint, BuildFor};
use crate::runner::syntax::{Edits, Function, Syntax, descendants, field};
use crate::runner::tools;
use crate::student::program::Language;

const DRIVER_C: &str = include_str!("../../../assets/tracers/driver.c");
const DRIVER_CPP: &str = include_str!("../../../assets/tracers/driver.cpp");
const RECORDER: &str = include_str!("../../../assets/tracers/record.c");
const RECORDER_HEADERS: [(&str, &str); 2] = [
    ("record.h", include_str!("../../../assets/tracers/record.h")),
    ("record_types.h", include_str!("../../../assets/tracers/record_types.h")),
];
const WINDOWS: &str = include_str!("../../../assets/tracers/include/windows.h");
const PROJECT: &str = include_str!("../../../assets/tracers/include/stdafx.h");
/// A compiler's own header of the same name comes first.
const HEADERS: [(&str, &str); 8] = [
    ("bits/stdc++.h", include_str!("../../../assets/tracers/include/bits/stdc++.h")),
    ("conio.h", include_str!("../../../assets/tracers/include/conio.h")),
    ("iostream.h", include_str!("../../../assets/tracers/include/iostream.h")),
    ("windows.h", WINDOWS),
    ("Windows.h", WINDOWS),
    ("stdafx.h", PROJECT),
    ("pch.h", PROJECT),
    ("tchar.h", PROJECT),
];
/// Older compilers took these, and course material still has them.
const LENIENT_C: [&str; 7] = [
    "-std=gnu17",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-return-mismatch",
    "-Wno-return-type",
];
/// With these, newer gcc and clang let a function end without its `return`, as older ones did.
const LENIENT_CPP: [&str; 2] = ["-fno-unreachable-traps", "-fno-strict-return"];
/// The newest first.
const NEWER_STANDARDS: [&str; 4] = ["-std=gnu++26", "-std=gnu++23", "-std=gnu++2b", "-std=gnu++2a"];

pub fn build(
    plan: &Blueprint,
    folder: &mut Folder,
    purpose: BuildFor,
) -> Result<Vec<OsString>, BuildError> {
    let (project, syntax) = (&plan.project, &plan.project.files[0].syntax);
    let is_c = syntax.language == Language::C;
    let (compiler, ending) =
        if is_c { (tools::c_compiler()?, "c") } else { (tools::cpp_compiler()?, "cpp") };
    let text = if is_c { syntax.text.clone() } else { with_standard_main(syntax) };
    files::write(plan, folder, purpose, (&format!("the_program.{ending}"), text))?;
    let executable = folder.path().join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let level = if purpose == BuildFor::Timing { "-O2" } else { "-O0" };
    let mut words = [compiler, "-w", "-pipe", level, "-DONLINE_JUDGE", "-idirafter", "include"]
        .map(OsString::from)
        .to_vec();
    words.extend([
        "-iquote".into(),
        folder.home.clone().into(),
        "-o".into(),
        executable.clone().into(),
    ]);
    if let Some(entry) = &plan.asking.entry {
        words.extend(definitions(entry, &folder.copy));
        words.push(
            folder
                .write(&format!("the_driver.{ending}"), if is_c { DRIVER_C } else { DRIVER_CPP })?,
        );
    } else {
        words.push(folder.copy.clone().into());
    }
    let apart = project.files[1..].iter().filter(|file| !project.includes(file));
    words.extend(apart.map(|file| format!("./{}", file.file_name()).into()));
    for (name, text) in HEADERS {
        folder.write(&format!("include/{name}"), text)?;
    }
    if purpose == BuildFor::Tracing {
        for (name, text) in RECORDER_HEADERS {
            folder.write(&format!("recorder/{name}"), text)?;
        }
        words.extend(["-include", "recorder/record.h"].map(OsString::from));
        words.push(folder.write(&format!("recorder/record.{ending}"), RECORDER)?);
    }
    words.extend(["-lm", "-pthread"].map(OsString::from));
    compile(compiler, words, syntax, folder)?;
    Ok(vec![executable.into()])
}

/// What tells a driver whom to call.
fn definitions(entry: &Driven, source: &str) -> Vec<OsString> {
    let mut all = vec![
        format!("SOURCE=\"{source}\""),
        format!("METHOD={}", entry.name),
        format!("TAKES={}", entry.takes),
    ];
    all.extend((!entry.classes.is_empty()).then(|| format!("OWNER={}", entry.classes.join("::"))));
    all.extend(entry.prints.then(|| "PRINTS".to_owned()));
    all.into_iter().map(|definition| format!("-D{definition}").into()).collect()
}

/// Visual Studio takes `void main()`, and gcc a `main()` with no type.
fn with_standard_main(syntax: &Syntax) -> String {
    let mut edits = Edits::default();
    for main in
        Function::all(syntax).iter().filter(|it| it.name == Some("main") && it.class.is_none())
    {
        match field(main.node, "type") {
            None => edits.insert(main.node.start_byte(), "int "),
            Some(given) if syntax.of(given) == "void" => edits.replace(given.byte_range(), "int"),
            Some(_) => continue,
        }
        let returns = descendants(main.body)
            .filter(|it| it.kind() == "return_statement" && it.named_child_count() == 0);
        for bare in returns
            .filter(|&it| Function::around(syntax, it).is_some_and(|own| own.node == main.node))
        {
            edits.insert(bare.end_byte() - 1, " 0");
        }
    }
    edits.apply(&syntax.text)
}

/// What would spoil another program is left for a second try: a newer standard refuses some older
/// C++, and a program may have a `scanf_s`, or a `count`, of its own.
fn compile(
    compiler: &'static str,
    mut words: Vec<OsString>,
    syntax: &Syntax,
    folder: &Folder,
) -> Result<(), BuildError> {
    let is_known = |option: &&'static str| tools::takes(compiler, option);
    let is_c = syntax.language == Language::C;
    if is_c {
        words.extend(LENIENT_C.map(OsString::from));
    } else {
        words.push("-std=gnu++17".into());
        words.extend(LENIENT_CPP.into_iter().filter(is_known).map(OsString::from));
    }
    match folder.compile(&words) {
        Err(BuildError::Unbuilt(_)) => {}
        built => return built,
    }
    if !is_c {
        words.extend(NEWER_STANDARDS.into_iter().find(is_known).map(OsString::from));
    }
    if !cfg!(windows) {
        words.extend(["-Dscanf_s=scanf", "-Dprintf_s=printf"].map(OsString::from));
    }
    let second = folder.compile(&words);
    let is_driven = words.iter().any(|word| word.to_string_lossy().starts_with("-DSOURCE"));
    if second.is_err() && is_driven && syntax.nodes().any(|node| node.kind() == "preproc_include") {
        words.push("-DOWN_HEADERS".into());
        return folder.compile(&words).or(second);
    }
    second
}
