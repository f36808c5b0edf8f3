//! Python, which is traced with `sys.settrace`.

use std::ffi::OsString;

use crate::runner::error::BuildError;
use crate::runner::folder::{Commands, Folder, TRACE};
use crate::runner::tools;
use crate::student::program::Source;

const LAUNCH_PYTHON: &str = include_str!("../../../assets/tracers/launch_python.py");
const TRACE_PYTHON: &str = include_str!("../../../assets/tracers/trace_python.py");

pub fn build(source: &Source, folder: &mut Folder) -> Result<Commands, BuildError> {
    let python = tools::python()?;
    let copy = folder.write_copy("the_program.py", &source.text)?;
    let check =
        "import sys; compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec')";
    folder.compile(&[python.into(), "-c".into(), check.into(), copy.clone()])?;
    let start = [python, "-B", "-X", "utf8"].map(OsString::from);
    let end = [copy, folder.home.clone().into(), source.driven_method().unwrap_or("-").into()];
    let run = [&start[..], &[folder.write("launch_python.py", LAUNCH_PYTHON)?], &end].concat();
    let tracer = ["-u".into(), folder.write("trace_python.py", TRACE_PYTHON)?, TRACE.into()];
    let trace = Ok([&start[..], &tracer, &end].concat());
    Ok(Commands { run, trace })
}
