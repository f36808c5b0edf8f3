//! Builds C and C++ programs.

use std::ffi::OsString;

use super::files;
use crate::analysis::program::Language;
use crate::runner::build_folder::BuildFolder;
use crate::runner::error::BuildError;
use crate::runner::input::EntryFunction;
use crate::runner::plan::{BuildPlan, BuildPurpose};
use crate::runner::syntax::{Edits, Function, ParsedSource, descendants, field};
use crate::runner::tools;

const DRIVER_C: &str = include_str!("../../../assets/tracers/driver.c");
const DRIVER_CPP: &str = include_str!("../../../assets/tracers/driver.cpp");
const RECORDER: &str = include_str!("../../../assets/tracers/record.c");
const RECORDER_HEADERS: [(&str, &str); 2] = [
    ("record.h", include_str!("../../../assets/tracers/record.h")),
    ("record_types.h", include_str!("../../../assets/tracers/record_types.h")),
];
/// This header overrides the compiler's own `conio.h`, whose `getch` would wait for a real key
/// press.
const CONIO: &str = include_str!("../../../assets/tracers/include/conio.h");
const WINDOWS: &str = include_str!("../../../assets/tracers/include/windows.h");
const PROJECT_HEADER: &str = include_str!("../../../assets/tracers/include/stdafx.h");
/// These headers are used only if the compiler has no header of the same name.
const HEADERS: [(&str, &str); 7] = [
    ("bits/stdc++.h", include_str!("../../../assets/tracers/include/bits/stdc++.h")),
    ("iostream.h", include_str!("../../../assets/tracers/include/iostream.h")),
    ("windows.h", WINDOWS),
    ("Windows.h", WINDOWS),
    ("stdafx.h", PROJECT_HEADER),
    ("pch.h", PROJECT_HEADER),
    ("tchar.h", PROJECT_HEADER),
];
/// These options accept C code that older compilers allowed, and that course material still
/// contains. C11 is the same language as C17, whose name GCC 7 does not know.
const LENIENT_C: [&str; 7] = [
    "-std=gnu11",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-return-mismatch",
    "-Wno-return-type",
];
/// With these options, newer versions of gcc and clang let a function end without `return`, as
/// older versions did.
const LENIENT_CPP: [&str; 2] = ["-fno-unreachable-traps", "-fno-strict-return"];
/// The warning options. Warnings that are common in students' correct programs are turned off.
const WARNINGS: [&str; 6] =
    ["-fsyntax-only", "-Wall", "-Wextra", "-Wshadow", "-Wno-sign-compare", "-Wno-unused-parameter"];
/// The newer C++ standards to try, newest first.
const NEWER_STANDARDS: [&str; 4] = ["-std=gnu++26", "-std=gnu++23", "-std=gnu++2b", "-std=gnu++2a"];

pub fn build(
    plan: &BuildPlan,
    folder: &mut BuildFolder,
    purpose: BuildPurpose,
) -> Result<Vec<OsString>, BuildError> {
    let syntax = &plan.project.files[0].syntax;
    let text = main_return_type_edits(syntax).apply(&syntax.text);
    build_with_source_text(plan, folder, purpose, text, plan.input.entry.as_ref())
}

/// Builds `text` in place of the program's first file.
pub fn build_with_source_text(
    plan: &BuildPlan,
    folder: &mut BuildFolder,
    purpose: BuildPurpose,
    text: String,
    entry: Option<&EntryFunction>,
) -> Result<Vec<OsString>, BuildError> {
    let project = &plan.project;
    let is_c = plan.source.language == Some(Language::C);
    let extension = if is_c { "c" } else { "cpp" };
    files::write_program_files(plan, folder, purpose, (&format!("the_program.{extension}"), text))?;
    let executable = folder.path().join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let level = if purpose == BuildPurpose::Timing { "-O2" } else { "-O0" };
    let mut words = vec![folder.toolchain.program.clone().into_os_string()];
    words.extend(["-pipe", level, "-DONLINE_JUDGE"].map(OsString::from));
    words.extend(
        ["-isystem", "override", "-idirafter", "include", "-iquote", "."].map(OsString::from),
    );
    words.extend(["-o".into(), executable.clone().into()]);
    let warning_options: &[&str] =
        if purpose == BuildPurpose::Warning { &WARNINGS } else { &["-w"] };
    words.extend(warning_options.iter().map(OsString::from));
    if let Some(entry) = entry {
        words.extend(driver_macros(entry, &folder.copy_name));
        let driver = if is_c { DRIVER_C } else { DRIVER_CPP };
        words.push(folder.write(&format!("the_driver.{extension}"), driver)?);
    } else {
        words.push(folder.copy_name.clone().into());
    }
    let separately_compiled =
        project.files[1..].iter().filter(|file| !project.includes_as_header(file));
    words.extend(separately_compiled.map(|file| format!("./{}", file.file_name()).into()));
    for (name, text) in HEADERS {
        folder.write(&format!("include/{name}"), text)?;
    }
    folder.write("override/conio.h", CONIO)?;
    if purpose == BuildPurpose::Tracing {
        for (name, text) in RECORDER_HEADERS {
            folder.write(&format!("recorder/{name}"), text)?;
        }
        words.extend(["-include", "recorder/record.h"].map(OsString::from));
        words.push(folder.write(&format!("recorder/record.{extension}"), RECORDER)?);
    }
    words.extend(["-lm", "-pthread"].map(OsString::from));
    // The traced copy gets OpenMP's library but ignores its pragmas, and so runs on one thread.
    if project.files[0].syntax.text.contains("<omp.h>") {
        words.push(if purpose == BuildPurpose::Tracing { "-lgomp" } else { "-fopenmp" }.into());
    }
    if cfg!(windows) {
        // MinGW's libraries are otherwise looked for on the PATH, where another version may come
        // first.
        words.push("-static".into());
    }
    if purpose != BuildPurpose::Tracing
        && let Some(options) = plan.options.get()
    {
        folder.compile(&[&words[..], options].concat())?;
    } else {
        let options = compile_with_retries(&words, plan, folder)?;
        if purpose == BuildPurpose::Judging {
            plan.options.get_or_init(|| options);
        }
    }
    // The sandbox ignores the linker's `chmod`, so the file is made executable here.
    #[cfg(unix)]
    if executable.exists() {
        std::fs::set_permissions(&executable, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    }
    Ok(vec![executable.into()])
}

/// Returns the `-D` options that tell the driver which function to call.
fn driver_macros(entry: &EntryFunction, source: &str) -> Vec<OsString> {
    let mut all = vec![
        format!("SOURCE=\"{source}\""),
        format!("METHOD={}", entry.name),
        format!("TAKES={}", entry.required_arguments),
    ];
    if !entry.classes.is_empty() {
        all.push(format!("OWNER={}", entry.classes.join("::")));
    }
    if entry.prints_answer {
        all.push("PRINTS".to_owned());
    }
    all.into_iter().map(|definition| format!("-D{definition}").into()).collect()
}

/// Returns the edits that make a C++ `main` return `int`. Visual Studio accepts `void main()`, and
/// gcc accepts a `main()` with no type.
pub fn main_return_type_edits(syntax: &ParsedSource) -> Edits {
    let mut edits = Edits::default();
    if syntax.language != Language::Cpp {
        return edits;
    }
    let is_main = |function: &&Function| function.name == Some("main") && function.class.is_none();
    for main in Function::find_all(syntax).iter().filter(is_main) {
        match field(main.node, "type") {
            None => edits.insert(main.node.start_byte(), "int "),
            Some(given) if syntax.text_of(given) == "void" => {
                edits.replace(given.byte_range(), "int")
            }
            Some(_) => continue,
        }
        for node in descendants(main.body) {
            let is_bare_return = node.kind() == "return_statement" && node.named_child_count() == 0;
            if is_bare_return
                && Function::enclosing(syntax, node)
                    .is_some_and(|function| function.node == main.node)
            {
                edits.insert(node.end_byte() - 1, " 0");
            }
        }
    }
    edits
}

/// Compiles the program, and returns the options that worked. Options that could break other
/// programs are added only on a retry: a newer standard rejects some older C++, and a program may
/// define its own `scanf_s` or `count`.
fn compile_with_retries(
    words: &[OsString],
    plan: &BuildPlan,
    folder: &mut BuildFolder,
) -> Result<Vec<OsString>, BuildError> {
    let is_known = |option: &&'static str| tools::cpp_compiler_accepts_option(option);
    let syntax = &plan.project.files[0].syntax;
    let is_c = syntax.language == Language::C;
    let mut try_with = |options: &[&str]| {
        let options: Vec<OsString> = options.iter().map(OsString::from).collect();
        folder.compile(&[words, &options].concat()).map(|()| options)
    };
    let mut options = if is_c { LENIENT_C.to_vec() } else { vec!["-std=gnu++17"] };
    if !is_c {
        options.extend(LENIENT_CPP.into_iter().filter(is_known));
    }
    match try_with(&options) {
        Err(BuildError::Compile(_)) => {}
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
    if second.is_err() && plan.input.entry.is_some() && has_headers {
        options.push("-DOWN_HEADERS");
        return try_with(&options).or(second);
    }
    second
}
