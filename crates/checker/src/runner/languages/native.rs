//! C and C++.

use std::ffi::OsString;

use super::files;
use crate::analysis::program::Language;
use crate::runner::asking::Driven;
use crate::runner::error::BuildError;
use crate::runner::folder::Folder;
use crate::runner::plan::{Blueprint, BuildFor};
use crate::runner::syntax::{Edits, Function, Syntax, descendants, field};
use crate::runner::tools;

const DRIVER_C: &str = include_str!("../../../assets/tracers/driver.c");
const DRIVER_CPP: &str = include_str!("../../../assets/tracers/driver.cpp");
const RECORDER: &str = include_str!("../../../assets/tracers/record.c");
const RECORDER_HEADERS: [(&str, &str); 2] = [
    ("record.h", include_str!("../../../assets/tracers/record.h")),
    ("record_types.h", include_str!("../../../assets/tracers/record_types.h")),
];
/// This one comes before the compiler's own, whose `getch` would wait for a real key.
const CONIO: &str = include_str!("../../../assets/tracers/include/conio.h");
const WINDOWS: &str = include_str!("../../../assets/tracers/include/windows.h");
const PROJECT: &str = include_str!("../../../assets/tracers/include/stdafx.h");
/// A compiler's own header of the same name comes first.
const HEADERS: [(&str, &str); 7] = [
    ("bits/stdc++.h", include_str!("../../../assets/tracers/include/bits/stdc++.h")),
    ("iostream.h", include_str!("../../../assets/tracers/include/iostream.h")),
    ("windows.h", WINDOWS),
    ("Windows.h", WINDOWS),
    ("stdafx.h", PROJECT),
    ("pch.h", PROJECT),
    ("tchar.h", PROJECT),
];
/// Older compilers took these, and course material still has them. C11 is the same language as C17,
/// whose name GCC 7 does not know.
const LENIENT_C: [&str; 7] = [
    "-std=gnu11",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-return-mismatch",
    "-Wno-return-type",
];
/// With these, newer gcc and clang let a function end without its `return`, as older ones did.
const LENIENT_CPP: [&str; 2] = ["-fno-unreachable-traps", "-fno-strict-return"];
/// Those that students' right programs are full of are left out.
const WARNINGS: [&str; 6] =
    ["-fsyntax-only", "-Wall", "-Wextra", "-Wshadow", "-Wno-sign-compare", "-Wno-unused-parameter"];
/// The newest first.
const NEWER_STANDARDS: [&str; 4] = ["-std=gnu++26", "-std=gnu++23", "-std=gnu++2b", "-std=gnu++2a"];

pub fn build(
    plan: &Blueprint,
    folder: &mut Folder,
    purpose: BuildFor,
) -> Result<Vec<OsString>, BuildError> {
    let syntax = &plan.project.files[0].syntax;
    let text = standard_main(syntax).apply(&syntax.text);
    build_text(plan, folder, purpose, text, plan.asking.entry.as_ref())
}

/// Builds `text` in place of the program's first file.
pub fn build_text(
    plan: &Blueprint,
    folder: &mut Folder,
    purpose: BuildFor,
    text: String,
    entry: Option<&Driven>,
) -> Result<Vec<OsString>, BuildError> {
    let project = &plan.project;
    let is_c = plan.source.language == Some(Language::C);
    let ending = if is_c { "c" } else { "cpp" };
    files::write(plan, folder, purpose, (&format!("the_program.{ending}"), text))?;
    let executable = folder.path().join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let level = if purpose == BuildFor::Timing { "-O2" } else { "-O0" };
    let mut words = vec![folder.toolchain.program.clone().into_os_string()];
    words.extend(["-pipe", level, "-DONLINE_JUDGE"].map(OsString::from));
    words.extend(
        ["-isystem", "override", "-idirafter", "include", "-iquote", "."].map(OsString::from),
    );
    words.extend(["-o".into(), executable.clone().into()]);
    let says: &[&str] = if purpose == BuildFor::Warning { &WARNINGS } else { &["-w"] };
    words.extend(says.iter().map(OsString::from));
    if let Some(entry) = entry {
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
    folder.write("override/conio.h", CONIO)?;
    if purpose == BuildFor::Tracing {
        for (name, text) in RECORDER_HEADERS {
            folder.write(&format!("recorder/{name}"), text)?;
        }
        words.extend(["-include", "recorder/record.h"].map(OsString::from));
        words.push(folder.write(&format!("recorder/record.{ending}"), RECORDER)?);
    }
    words.extend(["-lm", "-pthread"].map(OsString::from));
    if cfg!(windows) {
        // MinGW's libraries are otherwise looked for on the PATH, where another version may come first.
        words.push("-static".into());
    }
    match plan.options.get().filter(|_| purpose != BuildFor::Tracing) {
        Some(options) => folder.compile(&[&words[..], options].concat())?,
        None => {
            let options = compile(&words, plan, folder)?;
            if purpose == BuildFor::Judging {
                plan.options.get_or_init(|| options);
            }
        }
    }
    // The sandbox ignores the linker's own change of mode.
    #[cfg(unix)]
    if executable.exists() {
        std::fs::set_permissions(&executable, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    }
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
pub fn standard_main(syntax: &Syntax) -> Edits {
    let mut edits = Edits::default();
    for main in Function::all(syntax).iter().filter(|it| {
        it.name == Some("main") && it.class.is_none() && syntax.language == Language::Cpp
    }) {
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
    edits
}

/// What would spoil another program is left for a second try: a newer standard refuses some older
/// C++, and a program may have a `scanf_s`, or a `count`, of its own. Returns the options that it took.
fn compile(
    words: &[OsString],
    plan: &Blueprint,
    folder: &mut Folder,
) -> Result<Vec<OsString>, BuildError> {
    let is_known = |option: &&'static str| tools::cpp_accepts(option);
    let syntax = &plan.project.files[0].syntax;
    let is_c = syntax.language == Language::C;
    let mut try_with = |options: &[&str]| {
        let options: Vec<OsString> = options.iter().map(OsString::from).collect();
        folder.compile(&[words, &options].concat()).map(|()| options)
    };
    let mut options = if is_c { LENIENT_C.to_vec() } else { vec!["-std=gnu++17"] };
    options.extend(LENIENT_CPP.into_iter().filter(|option| !is_c && is_known(option)));
    match try_with(&options) {
        Err(BuildError::Unbuilt(_)) => {}
        built => return built,
    }
    if !is_c {
        options.extend(NEWER_STANDARDS.into_iter().find(is_known));
    }
    if !cfg!(windows) {
        options.extend(["-Dscanf_s=scanf", "-Dprintf_s=printf"]);
    }
    let second = try_with(&options);
    let has_headers = syntax.nodes().any(|node| node.kind() == "preproc_include");
    if second.is_err() && plan.asking.entry.is_some() && has_headers {
        options.push("-DOWN_HEADERS");
        return try_with(&options).or(second);
    }
    second
}
