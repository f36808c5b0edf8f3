//! C and C++, which are traced with gdb.

use std::ffi::OsString;

use crate::runner::error::BuildError;
use crate::runner::folder::{Commands, Folder};
use crate::runner::tools;
use crate::student::program::{Language, Source};
use crate::text::msg;

const TRACE_GDB: &str = include_str!("../../../assets/tracers/trace_gdb.py");
const DRIVER_CPP: &str = include_str!("../../../assets/tracers/driver.cpp");
/// A compiler's own header of the same name comes first.
const HEADERS: [(&str, &str); 2] = [
    ("conio.h", include_str!("../../../assets/tracers/include/conio.h")),
    ("bits/stdc++.h", include_str!("../../../assets/tracers/include/bits/stdc++.h")),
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

/// C and C++ are judged and traced without optimization, which can break a program that reads
/// past an array and is right otherwise. They are timed with it, as a judge would.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuildFor {
    Judging,
    Timing,
}

pub fn build(
    source: &Source,
    folder: &mut Folder,
    purpose: BuildFor,
) -> Result<Commands, BuildError> {
    let is_c = source.language == Some(Language::C);
    let compiler = if is_c { tools::c_compiler()? } else { tools::cpp_compiler()? };
    folder.write_copy(if is_c { "the_program.c" } else { "the_program.cpp" }, &source.text)?;
    let executable = folder.path().join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let mut words: Vec<OsString> = vec![compiler.into(), "-w".into(), "-g".into()];
    words.push(if purpose == BuildFor::Timing { "-O2" } else { "-O0" }.into());
    words.extend([
        "-iquote".into(),
        folder.home.clone().into(),
        "-o".into(),
        executable.clone().into(),
    ]);
    if let Some(method) = source.driven_method() {
        folder.write("the_driver.cpp", DRIVER_CPP)?;
        let names = [format!("-DSOURCE=\"{}\"", folder.copy), format!("-DMETHOD={method}")];
        words.extend(names.map(OsString::from).into_iter().chain(["the_driver.cpp".into()]));
    } else {
        words.push(folder.copy.clone().into());
    }
    std::fs::create_dir_all(folder.path().join("include/bits"))?;
    for (name, text) in HEADERS {
        folder.write(&format!("include/{name}"), text)?;
    }
    words.extend(["-idirafter", "include", "-lm"].map(OsString::from));
    compile(compiler, words, is_c, folder)?;
    let run = vec![executable.clone().into()];
    let trace = if tools::has_gdb() {
        let options = ["gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-x"];
        let rest = [folder.write("trace_gdb.py", TRACE_GDB)?, "--args".into(), executable.into()];
        Ok([&options.map(OsString::from)[..], &rest].concat())
    } else {
        Err(msg!("program.no-gdb"))
    };
    Ok(Commands { run, trace })
}

/// What would spoil another program is left for a second try: a newer standard refuses some older
/// C++, and a program may have a `scanf_s` of its own.
fn compile(
    compiler: &str,
    mut words: Vec<OsString>,
    is_c: bool,
    folder: &Folder,
) -> Result<(), BuildError> {
    let is_known = |option: &&str| tools::takes(compiler, option);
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
    folder.compile(&words)
}
