//! Builds and runs a trivial program, so that a broken toolchain is not taken for a student's
//! mistake.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::build::BuiltProgram;
use super::error::BuildError;
use super::plan::{BuildPlan, BuildPurpose};
use super::process::{IS_IN_BROWSER, StopToken};
use super::running;
use super::sandbox::Sandbox;
use crate::analysis::program::{Language, Source};
use nqueens_text::{Message, msg};

const TIME_LIMIT: Duration = Duration::from_secs(30);
const EXPECTED: &str = "ready";
const PROGRAMS: [(Language, &str, &str); 5] = [
    (Language::Python, "check.py", "import itertools, json, math\nprint('ready')\n"),
    (Language::JavaScript, "check.js", "console.log('ready');\n"),
    (Language::C, "check.c", "#include <stdio.h>\nint main(void) { puts(\"ready\"); return 0; }\n"),
    (Language::Cpp, "check.cpp", "#include <iostream>\nint main() { std::cout << \"ready\"; }\n"),
    (
        Language::Java,
        "Check.java",
        "class Check { public static void main(String[] args) { System.out.print(\"ready\"); } }\n",
    ),
];

/// Checks the toolchain for `source`, and returns an error that says what is wrong with it. Each
/// language is checked once.
pub fn check(source: &Source, sandbox: Sandbox, stop: &StopToken) -> Result<(), Message> {
    static RESULTS: [OnceLock<Result<(), Message>>; PROGRAMS.len()] =
        [const { OnceLock::new() }; PROGRAMS.len()];
    // The web page brings its own Python.
    if IS_IN_BROWSER {
        return Ok(());
    }
    let Some(index) = PROGRAMS.iter().position(|program| Some(program.0) == source.language) else {
        return Ok(());
    };
    let (language, name, text) = PROGRAMS[index];
    // Only Ctrl-C stops the check, because its result is cached and is reused for other programs.
    let stop = StopToken::with_interrupt_flag(stop.interrupt.clone());
    let attempt = || {
        let trivial = Source::new(name.into(), Some(language), text.to_owned());
        let Some(cause) = try_trivial_program(trivial, sandbox, &stop)? else { return Ok(()) };
        let key = match sandbox {
            Sandbox::On => "sandbox.broken-toolchain",
            Sandbox::Off => "program.broken-toolchain",
        };
        Err(msg!(key, language = language.display_name(), cause = cause))
    };
    RESULTS[index].get_or_init(attempt).clone()
}

/// Builds and runs the trivial program, and returns the cause if it fails. An error means that the
/// toolchain is missing, or that the check was interrupted.
fn try_trivial_program(
    trivial: Source,
    sandbox: Sandbox,
    stop: &StopToken,
) -> Result<Option<Message>, Message> {
    super::tools::toolchain_for_source(&trivial).map_err(BuildError::cause)?;
    let plan = BuildPlan::new(trivial, None, sandbox)?;
    let built =
        BuiltProgram::new(Arc::new(plan), BuildPurpose::Judging, stop).map_err(BuildError::cause);
    let ran = built.and_then(|build| running::run(&build, 1, TIME_LIMIT));
    if stop.is_requested() {
        return Err(msg!("program.interrupted"));
    }
    Ok(match ran {
        Err(cause) => Some(cause),
        Ok(ran) if ran.output.trim() == EXPECTED => None,
        Ok(ran) => Some(match ran.crash {
            Some(crash) => msg!("word.plain", text = crash),
            None => msg!("program.check-output"),
        }),
    })
}
