//! Building a program in a temporary folder with the user's own tools, and the commands that run
//! and trace it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use super::error::BuildError;
use super::process::{self, Ending, Stop};
use super::source::{Language, Source};
use super::tools;
use crate::text::{Message, msg};

const TIME_LIMIT: Duration = Duration::from_secs(120);
/// The file that a tracer writes, in the folder of its run.
pub const TRACE: &str = "nqueens-trace";

const LAUNCH_PYTHON: &str = include_str!("../../../assets/tracers/launch_python.py");
const TRACE_PYTHON: &str = include_str!("../../../assets/tracers/trace_python.py");
const TRACE_GDB: &str = include_str!("../../../assets/tracers/trace_gdb.py");
const DRIVER_CPP: &str = include_str!("../../../assets/tracers/driver.cpp");

/// C and C++ are judged and traced without optimization, which can break a program that reads
/// past an array and is right otherwise. They are timed with it, as a judge would.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuildFor {
    Judging,
    Timing,
}

/// A program that is ready to run. Its folder goes when it is dropped.
pub struct Build {
    pub source: Source,
    pub(super) folder: TempDir,
    pub stop: Stop,
    /// The command without N, which comes last.
    pub(super) run: Vec<OsString>,
    /// The same for its tracer, or else why it has none.
    pub(super) trace: Result<Vec<OsString>, Message>,
    /// The name of the source's copy, which is what the tools' messages call it.
    pub(super) copy: String,
}

impl Build {
    pub fn new(source: Source, purpose: BuildFor, stop: &Stop) -> Result<Build, BuildError> {
        let mut build = Build {
            source,
            folder: tempfile::Builder::new().prefix("nqueens-").tempdir()?,
            stop: stop.clone(),
            run: Vec::new(),
            trace: Err(msg!("program.not-traced")),
            copy: String::new(),
        };
        match build.source.language {
            Some(Language::Python) => build.python()?,
            Some(Language::Java) => build.java()?,
            Some(language @ (Language::C | Language::Cpp)) => build.native(language, purpose)?,
            Some(Language::JavaScript) => build.javascript()?,
            None => build.run = vec![std::path::absolute(&build.source.path)?.into()],
        }
        Ok(build)
    }

    /// Why its lines cannot be traced, if they cannot.
    pub fn trace_error(&self) -> Option<&Message> {
        self.trace.as_ref().err()
    }

    fn python(&mut self) -> Result<(), BuildError> {
        let python = tools::python()?;
        let copy = self.write_copy("the_program.py", &self.source.text.clone())?;
        let check =
            "import sys; compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec')";
        self.compile(&[python.into(), "-c".into(), check.into(), copy.clone()])?;
        let start = [python, "-B", "-X", "utf8"].map(OsString::from);
        let end = [copy, self.home()?.into(), self.source.driven_method().unwrap_or("-").into()];
        self.run = [&start[..], &[self.write("launch_python.py", LAUNCH_PYTHON)?], &end].concat();
        let tracer = ["-u".into(), self.write("trace_python.py", TRACE_PYTHON)?, TRACE.into()];
        self.trace = Ok([&start[..], &tracer, &end].concat());
        Ok(())
    }

    fn native(&mut self, language: Language, purpose: BuildFor) -> Result<(), BuildError> {
        let is_c = language == Language::C;
        let compiler = if is_c { tools::c_compiler()? } else { tools::cpp_compiler()? };
        self.write_copy(
            if is_c { "the_program.c" } else { "the_program.cpp" },
            &self.source.text.clone(),
        )?;
        let executable =
            self.folder.path().join(format!("program{}", std::env::consts::EXE_SUFFIX));
        let mut words: Vec<OsString> = vec![compiler.into(), "-w".into(), "-g".into()];
        words.push(if purpose == BuildFor::Timing { "-O2" } else { "-O0" }.into());
        words.extend([
            "-iquote".into(),
            self.home()?.into(),
            "-o".into(),
            executable.clone().into(),
        ]);
        if let Some(method) = self.source.driven_method() {
            self.write("the_driver.cpp", DRIVER_CPP)?;
            let names = [format!("-DSOURCE=\"{}\"", self.copy), format!("-DMETHOD={method}")];
            words.extend(names.map(OsString::from).into_iter().chain(["the_driver.cpp".into()]));
        } else {
            words.push(self.copy.clone().into());
        }
        if is_c {
            // Older compilers took these, and course material still has them.
            let lenient = ["-Wno-implicit-function-declaration", "-Wno-implicit-int", "-std=gnu17"];
            words.extend(lenient.into_iter().chain(["-lm"]).map(OsString::from));
        }
        self.compile(&words)?;
        self.run = vec![executable.clone().into()];
        self.trace = if tools::has_gdb() {
            let options = ["gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-x"];
            let rest = [self.write("trace_gdb.py", TRACE_GDB)?, "--args".into(), executable.into()];
            Ok([&options.map(OsString::from)[..], &rest].concat())
        } else {
            Err(msg!("program.no-gdb"))
        };
        Ok(())
    }

    fn javascript(&mut self) -> Result<(), BuildError> {
        let node = tools::node()?;
        let mut text = self.source.text.clone();
        if let Some(method) = self.source.driven_method() {
            text += &format!("\nconsole.log(JSON.stringify({method}(Number(process.argv[2]))));\n");
        }
        let copy = self.write_copy("the_program.js", &text)?;
        self.compile(&[node.into(), "--check".into(), copy.clone()])?;
        // Only from its own folder can it load the files beside it.
        let is_changed = text != self.source.text;
        self.run = vec![
            node.into(),
            if is_changed { copy } else { std::path::absolute(&self.source.path)?.into() },
        ];
        Ok(())
    }

    /// The folder that the source is in, where any files that it imports are.
    pub(super) fn home(&self) -> io::Result<PathBuf> {
        let path = std::path::absolute(&self.source.path)?;
        Ok(path.parent().unwrap_or(&path).to_owned())
    }

    /// Returns the whole path.
    pub(super) fn write(&self, name: &str, text: &str) -> io::Result<OsString> {
        let path = self.folder.path().join(name);
        std::fs::write(&path, text)?;
        Ok(path.into())
    }

    pub(super) fn write_copy(&mut self, name: &str, text: &str) -> io::Result<OsString> {
        self.copy = name.to_owned();
        self.write(name, text)
    }

    pub(super) fn compile(&self, words: &[OsString]) -> Result<(), BuildError> {
        let folder = self.folder.path();
        let goes_on = || !self.stop.is_requested();
        match process::supervise(command(words), folder, "", TIME_LIMIT, goes_on)?.0 {
            Ending::Exited(status) if status.success() => Ok(()),
            Ending::Stopped => Err(BuildError::Setup(msg!("program.interrupted"))),
            _ => Err(BuildError::Unbuilt(msg!(
                "word.plain",
                text = self.cause(folder).unwrap_or_default()
            ))),
        }
    }

    /// The line of standard error that says what went wrong, under the source's own name.
    pub(super) fn cause(&self, folder: &Path) -> Option<String> {
        let errors = std::fs::read(folder.join(process::ERRORS)).ok()?;
        let mut errors = String::from_utf8_lossy(&errors).into_owned();
        if !self.copy.is_empty() {
            let whole = self.folder.path().join(&self.copy).display().to_string();
            errors = errors.replace(&whole, &self.copy);
        }
        super::cause::find(&errors, &self.copy, &self.source.name())
    }

    /// The command for one N, and a new folder to run it in.
    pub(super) fn prepare(&self, words: &[OsString], n: usize) -> io::Result<(Command, TempDir)> {
        let mut command = command(words);
        command.arg(n.to_string());
        Ok((command, tempfile::tempdir_in(self.folder.path())?))
    }
}

fn command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}
