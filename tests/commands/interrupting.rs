//! These tests check that a timeout or Ctrl-C leaves no process running and loses no file.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use super::gradebook::read_gradebook;
use super::programs::{TempFolder, has_toolchain_for};
use super::*;

/// Writes a program with an infinite loop. The program starts a child process that tries to escape
/// into a new session. The child's command line starts with the path of the test folder, so that
/// the test can find the child.
fn add_infinite_loop(folder: &TempFolder, name: &str) {
    let source = format!(
        "import subprocess\n\
         subprocess.Popen([{marker:?}, '100'], executable='sleep', start_new_session=True)\n\
         open('litter', 'w').close()\n\
         while True:\n    pass\n",
        marker = folder.path("child"),
    );
    std::fs::write(folder.path(name), source).unwrap();
}

/// Returns whether the test program's child process is running. A process that has exited has no
/// command line, even if it has not been reaped yet.
fn is_child_running(folder: &TempFolder) -> bool {
    let marker = folder.path("child").into_os_string().into_encoded_bytes();
    let mut processes = std::fs::read_dir("/proc").unwrap().flatten();
    processes.any(|process| {
        let command_line = std::fs::read(process.path().join("cmdline"));
        command_line.is_ok_and(|bytes| bytes.starts_with(&marker))
    })
}

/// Runs `nqueens`, sends it `signal` once the infinite loop has started, and waits until every
/// process has exited.
fn run_until_stopped(folder: &TempFolder, args: &str, signal: Option<Signal>) {
    let mut command = std::process::Command::new(BINARY);
    command.args(folder.nqueens(args).get_args()).current_dir(folder.path(""));
    command.env("TMPDIR", folder.path(".tmp")).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    while !is_child_running(folder) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    if let Some(signal) = signal {
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    assert_eq!(child.wait().unwrap().signal(), signal.map(Signal::as_raw));
    // A killed process takes a moment to exit, whereas a child that was not killed keeps running
    // for 100 seconds.
    let has_exited = (0..1_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !is_child_running(folder)
    });
    assert!(has_exited, "{args}");
    folder.assert_no_temp_files();
}

#[test]
fn no_process_outlives_a_timeout_or_an_interrupt() {
    if !has_toolchain_for("a.py") {
        return;
    }
    for (args, signal) in [
        ("grade 4 a.py --time-limit 1", None),
        ("run 4 a.py --report", Some(Signal::INT)),
        ("run 4 a.py --report --no-sandbox", Some(Signal::INT)),
    ] {
        let folder = TempFolder::with_files(&[]);
        add_infinite_loop(&folder, "a.py");
        run_until_stopped(&folder, args, signal);
    }
}

#[test]
fn an_interrupted_grade_keeps_old_files_and_writes_new_ones() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let old_files = ["marks.csv", "table.txt", "pages/a.html"];
    let folder = TempFolder::with_files(&[("all/a.py", "def f(:")]);
    add_infinite_loop(&folder, "all/b.py");
    let args = "grade 4 all --gradebook marks.csv --feedback pages -o table.txt --force";
    let read = |name| std::fs::read_to_string(folder.path(name)).unwrap();

    run_until_stopped(&folder, args, Some(Signal::INT));
    let gradebook = read_gradebook(&folder);
    assert!(gradebook.len() == 2 && gradebook["b"]["passed"].is_empty(), "{gradebook:?}");
    assert!(folder.path("table.txt").is_file());

    for name in old_files {
        std::fs::write(folder.path(name), "complete").unwrap();
    }
    run_until_stopped(&folder, args, Some(Signal::INT));
    assert_eq!(old_files.map(read), ["complete"; 3]);
}

/// On one core the programs run one after another, so the first program has finished when the
/// second starts.
#[test]
fn finished_rows_are_kept_after_an_interrupt() {
    if has_toolchain_for("a.py") {
        let folder = TempFolder::with_files(&[("a.py", "input()\nprint(2)")]);
        add_infinite_loop(&folder, "b.py");
        let on_one_core = || {
            let mut one_core = CpuSet::new();
            one_core.set(sched_getcpu());
            sched_setaffinity(None, &one_core).unwrap();
            run_until_stopped(&folder, "grade 4 a.py b.py -o table.txt", Some(Signal::INT));
        };
        std::thread::scope(|scope| scope.spawn(on_one_core).join().unwrap());
        assert!(std::fs::read_to_string(folder.path("table.txt")).unwrap().contains("a.py  right"));
    }
}
