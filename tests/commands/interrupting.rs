//! Time-outs and Ctrl-C leave no process behind, and lose no file.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use super::marking::gradebook;
use super::programs::{Desk, can_run};
use super::*;

/// A program that never ends. It leaves a child that tries to escape into a session of its own, and
/// that can be found by the desk's path in its command line.
fn add_spinner(desk: &Desk, name: &str) {
    let source = format!(
        "import subprocess\n\
         subprocess.Popen([{mark:?}, '100'], executable='sleep', start_new_session=True)\n\
         open('litter', 'w').close()\n\
         while True:\n    pass\n",
        mark = desk.path("child"),
    );
    std::fs::write(desk.path(name), source).unwrap();
}

/// A process that has ended has no command line, even if nothing has reaped it yet.
fn has_child(desk: &Desk) -> bool {
    let mark = desk.path("child").into_os_string().into_encoded_bytes();
    let mut processes = std::fs::read_dir("/proc").unwrap().flatten();
    processes
        .any(|it| std::fs::read(it.path().join("cmdline")).is_ok_and(|it| it.starts_with(&mark)))
}

/// Sends `signal` once the spinner runs, and waits until everything has ended.
fn stop(desk: &Desk, args: &str, signal: Option<Signal>) {
    let mut command = std::process::Command::new(BINARY);
    command.args(desk.nqueens(args).get_args()).current_dir(desk.path(""));
    command.env("TMPDIR", desk.path(".tmp")).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    while !has_child(desk) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    if let Some(signal) = signal {
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    assert_eq!(child.wait().unwrap().signal(), signal.map(Signal::as_raw));
    // A killed process takes a moment to go, and one that was missed stays for 100 seconds.
    let has_gone = (0..1_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !has_child(desk)
    });
    assert!(has_gone, "{args}");
    desk.assert_tidy();
}

#[test]
fn nothing_outlives_a_time_out_or_an_interrupt() {
    if !can_run("a.py") {
        return;
    }
    for (args, signal) in [
        ("grade 4 a.py --time-limit 1", None),
        ("run 4 a.py --report", Some(Signal::INT)),
        ("run 4 a.py --report --no-sandbox", Some(Signal::INT)),
    ] {
        let desk = Desk::with(&[]);
        add_spinner(&desk, "a.py");
        stop(&desk, args, signal);
    }
}

#[test]
fn an_interrupted_grade_keeps_old_files_and_writes_new_ones() {
    if !can_run("a.py") {
        return;
    }
    let old_files = ["marks.csv", "table.txt", "pages/a.html"];
    let desk = Desk::with(&[("all/a.py", "def f(:")]);
    add_spinner(&desk, "all/b.py");
    let args = "grade 4 all --gradebook marks.csv --feedback pages -o table.txt --force";
    let read = |name| std::fs::read_to_string(desk.path(name)).unwrap();

    stop(&desk, args, Some(Signal::INT));
    let book = gradebook(&desk);
    assert!(book.len() == 2 && book["b"]["passed"].is_empty(), "{book:?}");
    assert!(desk.path("table.txt").is_file());

    for name in old_files {
        std::fs::write(desk.path(name), "complete").unwrap();
    }
    stop(&desk, args, Some(Signal::INT));
    assert_eq!(old_files.map(read), ["complete"; 3]);
}

/// With one core, the programs run in turn, so the first has finished when the second starts.
#[test]
fn an_interrupt_costs_no_finished_row() {
    if can_run("a.py") {
        let desk = Desk::with(&[("a.py", "input()\nprint(2)")]);
        add_spinner(&desk, "b.py");
        let on_one_core = || {
            let mut one_core = CpuSet::new();
            one_core.set(sched_getcpu());
            sched_setaffinity(None, &one_core).unwrap();
            stop(&desk, "grade 4 a.py b.py -o table.txt", Some(Signal::INT));
        };
        std::thread::scope(|scope| scope.spawn(on_one_core).join().unwrap());
        assert!(std::fs::read_to_string(desk.path("table.txt")).unwrap().contains("a.py  right"));
    }
}
