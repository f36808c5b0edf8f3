//! Edits of Python, Java and JavaScript, one after another in one process of the language.
//!
//! A host is given a file with the edits, the index of the first, and the turns that each may take. It
//! puts each one's output in `edit-INDEX`, and then prints a line that says how it ended.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::sieve::{Hear, Sieve, Sifted};
use crate::runner::build::Build;
use crate::runner::error::BuildError;
use crate::runner::fixing::candidate::Candidate;
use crate::runner::folder::Folder;
use crate::runner::languages::{java, javascript, python};
use crate::runner::process::{self, Halt, OUTPUT, Stop};
use crate::runner::run_folder::RunFolder;
use crate::runner::syntax::Edits;
use crate::runner::tools;
use crate::student::program::Language;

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

/// Returns how many were heard of, or `None` if no more are wanted.
pub fn sift(sieve: &Sieve, all: &[Candidate], hear: Hear) -> Option<usize> {
    let asking = &sieve.build.plan.asking;
    let is_module =
        sieve.syntax.language == Language::JavaScript && javascript::is_module(sieve.syntax);
    if is_module || !asking.reads.output_files.is_empty() {
        return Some(0);
    }
    // Java's host takes seconds to start.
    let mut size = if sieve.syntax.language == Language::Java { all.len() } else { FIRST_BATCH };
    let mut done = 0;
    while done < all.len() {
        let (start, end) = (done, all.len().min(done + size));
        done += sift_batch(sieve, &all[start..end], &mut |at, sifted| hear(start + at, sifted))?;
        if done < end {
            break;
        }
        size *= GROWTH;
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
    let plan = &sieve.build.plan;
    let mut folder = Folder::new(&plan.source, stop)?;
    let command = host(sieve, all, &mut folder)?;
    let host = Build { plan: plan.clone(), way: sieve.build.way.clone(), folder, command };
    let time_limit =
        if sieve.syntax.language == Language::Java { JAVA_TIME_LIMIT } else { TIME_LIMIT };
    let (mut done, mut deaths) = (0, 0);
    while done < all.len() && deaths < MOST_DEATHS {
        let (run, mut command) = RunFolder::new(&host, sieve.n)?;
        command.envs([
            ("NQUEENS_FIRST", done.to_string()),
            ("NQUEENS_TURNS", sieve.turns.to_string()),
        ]);
        command.env("NQUEENS_EDITS", host.folder.path().join("edits"));
        std::fs::write(run.path().join(OUTPUT), "")?;
        let (mut said, mut line) =
            (BufReader::new(std::fs::File::open(run.path().join(OUTPUT))?), String::new());
        let mut last = Instant::now();
        let mut pass_on = || {
            while said.read_line(&mut line).is_ok() && line.ends_with('\n') {
                let name = format!("edit-{done}");
                let _ = sender.send(match line.trim() {
                    _ if process::written(run.path(), &name) > sieve.most_bytes() => {
                        Sifted::Unfinished
                    }
                    "ended" => run.answer_in(&name).map_or(Sifted::Crashed, Sifted::Printed),
                    "unfinished" => Sifted::Unfinished,
                    "unbuilt" => Sifted::Unbuilt,
                    _ => Sifted::Crashed,
                });
                let _ = std::fs::remove_file(run.path().join(name));
                (done, deaths, last) = (done + 1, 0, Instant::now());
                line.clear();
            }
            let has_flooded =
                process::written(run.path(), &format!("edit-{done}")) > process::MAX_OUTPUT_BYTES;
            last.elapsed() < time_limit && !has_flooded && !stop.is_requested()
        };
        let halt =
            process::supervise(command, run.path(), &run.input, Duration::MAX, &mut pass_on)?.halt;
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
    let (plan, syntax) = (&sieve.build.plan, sieve.syntax);
    let mut common = Edits::default();
    let mut words: Vec<OsString> = Vec::new();
    match syntax.language {
        Language::Python => {
            common = python::values_shown(plan);
            folder.write("launch_python.py", python::LAUNCH_PYTHON)?;
            words.extend([tools::python()?, "-B", "-X", "utf8"].map(OsString::from));
            words.extend([
                folder.write("sift_python.py", PYTHON_HOST)?,
                folder.home.clone().into(),
                python::function(plan).into(),
            ]);
        }
        Language::JavaScript => {
            common.insert(
                syntax.text.len(),
                plan.asking.entry.as_ref().map(javascript::driver).unwrap_or_default(),
            );
            folder.write("launch.cjs", javascript::LAUNCH)?;
            words.extend([tools::node()?.into(), folder.write("sift.cjs", SCRIPT_HOST)?]);
        }
        _ => {
            common = java::completion(syntax, plan.asking.entry.is_some(), tools::java_version()?);
            if let Some(package) = java::package(syntax) {
                common.replace(package.byte_range(), "");
            }
            let (class, method) = java::start(plan).unwrap_or_default();
            words.extend(
                ["java", "-XX:TieredStopAtLevel=1"]
                    .into_iter()
                    .chain(java::OPTIONS)
                    .map(OsString::from),
            );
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
    folder.write("edits", &texts.collect::<Vec<_>>().join("\0"))?;
    Ok(words)
}
