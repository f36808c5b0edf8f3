//! C and C++, which are traced with gdb.

use std::ffi::OsString;

use crate::runner::error::BuildError;
use crate::runner::folder::{Commands, Folder};
use crate::runner::tools;
use crate::student::program::{Language, Source};
use crate::text::msg;

const TRACE_GDB: &str = include_str!("../../../assets/tracers/trace_gdb.py");
const DRIVER_CPP: &str = include_str!("../../../assets/tracers/driver.cpp");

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
    if is_c {
        // Older compilers took these, and course material still has them.
        let lenient = ["-Wno-implicit-function-declaration", "-Wno-implicit-int", "-std=gnu17"];
        words.extend(lenient.into_iter().chain(["-lm"]).map(OsString::from));
    }
    folder.compile(&words)?;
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
