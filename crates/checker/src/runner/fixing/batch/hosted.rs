//! Edits of Python, Java and JavaScript, one after another in one process of the language.
//!
//! A host is given a file with the edits, the index of the first, and the turns that each may take. It
//! puts each one's output in `edit-INDEX`, in the folder NQUEENS_RESULTS, and then prints a line that says how it ended.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::runner::{Hear, Sieve, Sifted};
use crate::analysis::program::Language;
use crate::runner::build::Build;
use crate::runner::error::BuildError;
use crate::runner::fixing::candidate::Candidate;
use crate::runner::folder::{Folder, with_stdin_file};
use crate::runner::languages::{files, java, javascript, python};
use crate::runner::process::{self, Halt, Stop};
use crate::runner::run_folder::RunFolder;
use crate::runner::syntax::Edits;

const PYTHON_HOST: &str = include_str!("../../../../assets/tracers/sift_python.py");
const SCRIPT_HOST: &str = include_str!("../../../../assets/tracers/sift.js");
const JAVA_HOST: &str = include_str!("../../../../assets/tracers/NQueensSieve.java");
const JAVA_TURNS: &str = include_str!("../../../../assets/tracers/Turns.java");
/// An edit that takes this long has a loop that is not counted. The host is started again after it.
const TIME_LIMIT: Duration = Duration::from_secs(2);
const JAVA_TIME_LIMIT: Duration = Duration::from_secs(15);
/// A host that has died so often without one result cannot run this program.
const MOST_DEATHS: usize = 3;
/// Hosts go on while an edit is being confirmed, and slow that down. So they get few edits at first.
const FIRST_BATCH: usize = 60;
const GROWTH: usize = 3;
/// A batch holds the whole text of each of its edits.
const MAX_BATCH_BYTES: usize = 16 << 20;

/// Returns how many were heard of, or `None` if no more are wanted.
pub fn sift(sieve: &Sieve, all: &[Candidate], hear: Hear) -> Option<usize> {
    let asking = &sieve.plan.asking;
    let is_module =
        sieve.syntax.language == Language::JavaScript && javascript::is_module(sieve.syntax);
    let may_answer_in_file = sieve.way.may_answer_in_file && !asking.reads.output_files.is_empty();
    if is_module || may_answer_in_file {
        return Some(0);
    }
    // Java's host takes seconds to start.
    let mut size = if sieve.syntax.language == Language::Java { all.len() } else { FIRST_BATCH };
    let largest_batch = (MAX_BATCH_BYTES / sieve.syntax.text.len().max(1)).max(1);
    let mut done = 0;
    while done < all.len() {
        let start = done;
        let end = all.len().min(start + size.min(largest_batch));
        done += sift_batch(sieve, &all[start..end], &mut |at, sifted| hear(start + at, sifted))?;
        if done < end {
            break;
        }
        size = largest_batch.min(size * GROWTH);
    }
    Some(done)
}

fn sift_batch(sieve: &Sieve, all: &[Candidate], hear: Hear) -> Option<usize> {
    // Java's compiler keeps the other cores busy by itself.
    let hosts = if sieve.syntax.language == Language::Java { 1 } else { sieve.workers() };
    let stop = &sieve.stop.within();
    std::thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, results) = mpsc::channel();
            let share: Vec<&Candidate> = all.iter().skip(first).step_by(hosts).collect();
            scope.spawn(move || serve(sieve, &share, stop, sender));
            results
        };
        let results: Vec<_> = (0..hosts).map(start).collect();
        let in_order = results.iter().cycle().map_while(|results| results.recv().ok());
        let done = in_order
            .enumerate()
            .try_fold(0, |done, (index, sifted)| hear(index, sifted).then_some(done + 1));
        stop.request();
        done
    })
}

fn serve(
    sieve: &Sieve,
    all: &[&Candidate],
    stop: &Stop,
    sender: Sender<Sifted>,
) -> Result<(), BuildError> {
    let plan = sieve.plan;
    let mut folder = Folder::new(plan, stop)?;
    let command = host(sieve, all, &mut folder)?;
    let host = Build { plan: plan.clone(), way: sieve.way.clone(), folder, command };
    let time_limit =
        if sieve.syntax.language == Language::Java { JAVA_TIME_LIMIT } else { TIME_LIMIT };
    let (mut done, mut deaths) = (0, 0);
    while done < all.len() && deaths < MOST_DEATHS {
        let mut run = RunFolder::new(&host, sieve.n)?;
        let results = run.scratch.root().to_owned();
        run.launch.set("NQUEENS_FIRST", done.to_string());
        run.launch.set("NQUEENS_TURNS", sieve.turns.to_string());
        run.launch.set("NQUEENS_EDITS", host.folder.path().join("edits"));
        run.launch.set("NQUEENS_RESULTS", &results);
        let result_path = |index: usize| results.join(format!("edit-{index}"));
        let result_length = |index| result_path(index).metadata().map_or(0, |file| file.len());
        let mut said = BufReader::new(run.streams.follow_output()?);
        let mut line = String::new();
        let mut last = Instant::now();
        let mut pass_on = || {
            while said.read_line(&mut line).is_ok() && line.ends_with('\n') {
                let _ = sender.send(match line.trim() {
                    _ if result_length(done) > sieve.most_bytes() => Sifted::Unfinished,
                    "ended" => match run.scratch.read(&result_path(done), sieve.most_bytes()) {
                        Some(output) => Sifted::Printed(run.answer_from(output)),
                        None => Sifted::Crashed,
                    },
                    "unfinished" => Sifted::Unfinished,
                    "unbuilt" => Sifted::Unbuilt,
                    _ => Sifted::Crashed,
                });
                let _ = std::fs::remove_file(result_path(done));
                (done, deaths, last) = (done + 1, 0, Instant::now());
                line.clear();
            }
            let has_flooded = result_length(done) > process::MAX_OUTPUT_BYTES;
            last.elapsed() < time_limit && !has_flooded && !stop.is_requested()
        };
        let halt = run.supervise(Duration::MAX, &mut pass_on)?.halt;
        pass_on();
        if stop.is_requested() {
            break;
        } else if done < all.len() {
            let _ = sender.send(if halt == Halt::Stopped {
                Sifted::Unfinished
            } else {
                Sifted::Untried
            });
            (done, deaths) = (done + 1, deaths + usize::from(halt != Halt::Stopped));
        }
    }
    Ok(())
}

/// Writes the edits and their host, and returns the command that starts it.
fn host(
    sieve: &Sieve,
    all: &[&Candidate],
    folder: &mut Folder,
) -> Result<Vec<OsString>, BuildError> {
    let (plan, syntax) = (sieve.plan, sieve.syntax);
    let mut common = Edits::default();
    let mut words: Vec<OsString> = Vec::new();
    files::write_imports(plan, folder)?;
    match syntax.language {
        Language::Python => {
            common = python::values_shown(plan);
            folder.write("launch_python.py", python::LAUNCH_PYTHON)?;
            words.extend(python::interpreter(folder));
            words.extend([
                folder.write("sift_python.py", PYTHON_HOST)?,
                python::function(plan).into(),
            ]);
        }
        Language::JavaScript => {
            common.insert(
                syntax.text.len(),
                plan.asking.entry.as_ref().map(javascript::driver).unwrap_or_default(),
            );
            folder.write("launch.cjs", javascript::LAUNCH)?;
            words.extend(javascript::interpreter(plan, folder));
            words.push(folder.write("sift.cjs", SCRIPT_HOST)?);
        }
        _ => {
            common = java::completion(
                syntax,
                plan.asking.entry.is_some(),
                folder.toolchain.java_version,
            );
            if let Some(package) = java::package(syntax) {
                common.replace(package.byte_range(), "");
            }
            let (class, method) = java::start(plan).unwrap_or_default();
            words.extend(java::virtual_machine(folder));
            words.push("-XX:TieredStopAtLevel=1".into());
            words.push(folder.write("NQueensSieve.java", JAVA_HOST)?);
            words.extend([
                folder.write("Turns.java", JAVA_TURNS)?,
                folder.write("NQueensDriver.java", java::DRIVER)?,
            ]);
            words.extend([java::file_name(syntax), class, method].map(OsString::from));
        }
    }
    let texts =
        all.iter().map(|it| sieve.guards.around(&it.edits).then(&common).apply(&syntax.text));
    folder.write("edits", &with_stdin_file(&texts.collect::<Vec<_>>().join("\0")))?;
    Ok(words)
}
