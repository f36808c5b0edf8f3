//! Runs Python, Java and JavaScript candidates one after another in a single host process.
//!
//! The host receives a file with the candidates' source texts, the index of the first candidate to
//! run, and the limit on loop iterations. The host writes each candidate's output to `edit-INDEX`
//! in the folder NQUEENS_RESULTS, and then prints a line that says how the run ended.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::runner::{BatchRunner, CandidateOutcome, OnOutcome};
use crate::analysis::program::Language;
use crate::runner::build::BuiltProgram;
use crate::runner::build_folder::{BuildFolder, with_stdin_file};
use crate::runner::error::BuildError;
use crate::runner::fixing::candidate::CandidateFix;
use crate::runner::languages::{files, java, javascript, python};
use crate::runner::process::{self, ExitReason, StopToken};
use crate::runner::run_folder::RunFolder;
use crate::runner::syntax::Edits;

const PYTHON_HOST: &str = include_str!("../../../../assets/tracers/sift_python.py");
const JAVASCRIPT_HOST: &str = include_str!("../../../../assets/tracers/sift.js");
const JAVA_HOST: &str = include_str!("../../../../assets/tracers/NQueensSieve.java");
const JAVA_TURNS: &str = include_str!("../../../../assets/tracers/Turns.java");
/// A candidate that runs this long is assumed to be stuck in a loop that has no iteration counter,
/// so the host process is restarted.
const TIME_LIMIT: Duration = Duration::from_secs(2);
const JAVA_TIME_LIMIT: Duration = Duration::from_secs(15);
/// A host that crashes this many times without producing a result cannot run this program.
const MAX_HOST_CRASHES: usize = 3;
/// The first batch is small because the host processes keep running the rest of a batch while a
/// candidate that passed is being confirmed, which slows the confirmation down.
const FIRST_BATCH_SIZE: usize = 60;
const BATCH_GROWTH_FACTOR: usize = 3;
/// A batch is limited in bytes, because it holds the whole source text of each candidate.
const MAX_BATCH_BYTES: usize = 16 << 20;

/// Returns the number of outcomes that were reported, or `None` if the callback asked to stop.
pub fn run_candidates(
    runner: &BatchRunner,
    candidates: &[CandidateFix],
    on_outcome: OnOutcome,
) -> Option<usize> {
    let asking = &runner.plan.input;
    let is_es_module =
        runner.syntax.language == Language::JavaScript && javascript::is_es_module(runner.syntax);
    let may_answer_in_file = runner.way.may_answer_in_file && !asking.reads.output_files.is_empty();
    if is_es_module || may_answer_in_file {
        return Some(0);
    }
    // Java's host takes seconds to start, so Java batches are as large as possible.
    let mut size =
        if runner.syntax.language == Language::Java { candidates.len() } else { FIRST_BATCH_SIZE };
    let largest_batch = (MAX_BATCH_BYTES / runner.syntax.text.len().max(1)).max(1);
    let mut done = 0;
    while done < candidates.len() {
        let start = done;
        let end = candidates.len().min(start + size.min(largest_batch));
        done += run_batch(runner, &candidates[start..end], &mut |index, outcome| {
            on_outcome(start + index, outcome)
        })?;
        if done < end {
            break;
        }
        size = largest_batch.min(size * BATCH_GROWTH_FACTOR);
    }
    Some(done)
}

fn run_batch(
    runner: &BatchRunner,
    candidates: &[CandidateFix],
    on_outcome: OnOutcome,
) -> Option<usize> {
    // Java's compiler keeps the other cores busy by itself.
    let hosts = if runner.syntax.language == Language::Java { 1 } else { runner.worker_count() };
    let stop = &runner.stop.child();
    std::thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, results) = mpsc::channel();
            let share: Vec<&CandidateFix> = candidates.iter().skip(first).step_by(hosts).collect();
            scope.spawn(move || run_host_program(runner, &share, stop, sender));
            results
        };
        let results: Vec<_> = (0..hosts).map(start).collect();
        let in_order = results.iter().cycle().map_while(|results| results.recv().ok());
        let mut done = Some(0);
        for (index, outcome) in in_order.enumerate() {
            if !on_outcome(index, outcome) {
                done = None;
                break;
            }
            done = Some(index + 1);
        }
        stop.request();
        done
    })
}

fn run_host_program(
    runner: &BatchRunner,
    candidates: &[&CandidateFix],
    stop: &StopToken,
    sender: Sender<CandidateOutcome>,
) -> Result<(), BuildError> {
    let plan = runner.plan;
    let mut folder = BuildFolder::new(plan, stop)?;
    let command = prepare_host_program(runner, candidates, &mut folder)?;
    let host =
        BuiltProgram { plan: plan.clone(), input_method: runner.way.clone(), folder, command };
    let time_limit =
        if runner.syntax.language == Language::Java { JAVA_TIME_LIMIT } else { TIME_LIMIT };
    let mut done = 0;
    let mut crashes = 0;
    while done < candidates.len() && crashes < MAX_HOST_CRASHES {
        let mut run = RunFolder::new(&host, runner.n)?;
        let results = run.scratch.root().to_owned();
        run.launch.set_env_variable("NQUEENS_FIRST", done.to_string());
        run.launch.set_env_variable("NQUEENS_TURNS", runner.max_iterations.to_string());
        run.launch.set_env_variable("NQUEENS_EDITS", host.folder.path().join("edits"));
        run.launch.set_env_variable("NQUEENS_RESULTS", &results);
        let result_path = |index: usize| results.join(format!("edit-{index}"));
        let result_length = |index| result_path(index).metadata().map_or(0, |file| file.len());
        let mut statuses = BufReader::new(run.streams.open_live_output()?);
        let mut line = String::new();
        let mut last_progress = Instant::now();
        let mut forward_outcomes = || {
            while statuses.read_line(&mut line).is_ok() && line.ends_with('\n') {
                let printed_too_much = result_length(done) > runner.max_output_bytes();
                let outcome = if printed_too_much {
                    CandidateOutcome::Unfinished
                } else {
                    match line.trim() {
                        "ended" => {
                            match run.scratch.read(&result_path(done), runner.max_output_bytes()) {
                                Some(output) => {
                                    CandidateOutcome::Printed(run.extract_answer(output))
                                }
                                None => CandidateOutcome::Crashed,
                            }
                        }
                        "unfinished" => CandidateOutcome::Unfinished,
                        "unbuilt" => CandidateOutcome::CompileError,
                        _ => CandidateOutcome::Crashed,
                    }
                };
                let _ = sender.send(outcome);
                let _ = std::fs::remove_file(result_path(done));
                done += 1;
                crashes = 0;
                last_progress = Instant::now();
                line.clear();
            }
            let printed_too_much = result_length(done) > process::MAX_OUTPUT_BYTES;
            last_progress.elapsed() < time_limit && !printed_too_much && !stop.is_requested()
        };
        let halt = run.supervise(Duration::MAX, &mut forward_outcomes)?.reason;
        forward_outcomes();
        if stop.is_requested() {
            break;
        } else if done < candidates.len() {
            if halt == ExitReason::Stopped {
                let _ = sender.send(CandidateOutcome::Unfinished);
            } else {
                let _ = sender.send(CandidateOutcome::NotRun);
                crashes += 1;
            }
            done += 1;
        }
    }
    Ok(())
}

/// Writes the candidates and the host program to `folder`, and returns the command that starts the
/// host.
fn prepare_host_program(
    runner: &BatchRunner,
    candidates: &[&CandidateFix],
    folder: &mut BuildFolder,
) -> Result<Vec<OsString>, BuildError> {
    let BatchRunner { plan, syntax, .. } = *runner;
    let mut shared_edits = Edits::default();
    let mut command: Vec<OsString> = Vec::new();
    files::write_imports(plan, folder)?;
    match syntax.language {
        Language::Python => {
            shared_edits = python::notebook_print_edits(plan);
            folder.write("launch_python.py", python::LAUNCH_PYTHON)?;
            command.extend(python::interpreter_command(folder));
            command.extend([
                folder.write("sift_python.py", PYTHON_HOST)?,
                python::entry_function_name(plan).into(),
            ]);
        }
        Language::JavaScript => {
            shared_edits.insert(
                syntax.text.len(),
                plan.input.entry.as_ref().map(javascript::driver_code).unwrap_or_default(),
            );
            folder.write("launch.cjs", javascript::LAUNCH)?;
            command.extend(javascript::interpreter_command(plan, folder));
            command.push(folder.write("sift.cjs", JAVASCRIPT_HOST)?);
        }
        _ => {
            shared_edits = java::implicit_code_edits(
                syntax,
                plan.input.entry.is_some(),
                folder.toolchain.java_version,
            );
            if let Some(package) = java::package(syntax) {
                shared_edits.replace(package.byte_range(), "");
            }
            let (class, method) = java::entry_point(plan).unwrap_or_default();
            command.extend(java::jvm_command(folder));
            command.push("-XX:TieredStopAtLevel=1".into());
            command.push(folder.write("NQueensSieve.java", JAVA_HOST)?);
            command.extend([
                folder.write("Turns.java", JAVA_TURNS)?,
                folder.write("NQueensDriver.java", java::DRIVER)?,
            ]);
            command.extend([java::file_name(syntax), class, method].map(OsString::from));
        }
    }
    let texts = candidates.iter().map(|candidate| {
        runner.guards.wrap(&candidate.edits).followed_by(&shared_edits).apply(&syntax.text)
    });
    folder.write("edits", &with_stdin_file(&texts.collect::<Vec<_>>().join("\0")))?;
    Ok(command)
}
