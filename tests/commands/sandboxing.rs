//! What a student's program can and cannot reach. Every file and listener here is the test's own.

use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;

use super::programs::{Desk, can_run};
use super::*;

const MINE: &str = include_str!("../../docs/examples/mine.py");
const NOTES: &str = "the teacher's notes";

fn can_test(name: &str) -> bool {
    if !has_sandbox() {
        nqueens_testing::report_skipped("there is no sandbox here");
    }
    has_sandbox() && can_run(name)
}

/// A desk with `notes.txt`, and a program in which `DESK` stands for the desk's path.
fn desk_with(name: &str, program: &str) -> Desk {
    let desk = Desk::with(&[("notes.txt", NOTES)]);
    let path = desk.path("").display().to_string();
    std::fs::write(desk.path(name), program.replace("DESK/", &path)).unwrap();
    desk
}

fn assert_notes_are_safe(desk: &Desk) {
    assert_eq!(std::fs::read_to_string(desk.path("notes.txt")).unwrap(), NOTES);
    assert_ne!(desk.path("notes.txt").metadata().unwrap().permissions().mode() & 0o600, 0);
    desk.assert_tidy();
}

#[test]
fn in_each_language_a_write_outside_is_stopped_and_named() {
    let java = "class A { public static void main(String[] a) throws Exception {\n\
                new java.io.FileWriter(\"DESK/notes.txt\").close(); } }";
    let c = "#include <stdio.h>\nint main() { fputs(\"x\", fopen(\"DESK/notes.txt\", \"w\")); }";
    let cpp = "#include <fstream>\nint main() { std::ofstream(\"DESK/notes.txt\") << 1; }";
    for (name, program) in [
        ("a.py", "open('DESK/notes.txt', 'w')"),
        ("a.js", "require('fs').writeFileSync('DESK/notes.txt', '')"),
        ("a.java", java),
        ("a.c", c),
        ("a.cpp", cpp),
    ] {
        if can_test(name) {
            let desk = desk_with(name, program);
            let report = desk.json(&format!("4 {name}"), 1);
            let note = report["note"].as_str().unwrap();
            assert!(note.contains("sandbox") && note.contains("notes.txt"), "{report}");
            assert!(report["verdict"] == "unreadable" && report["unfixed"].is_null(), "{report}");
            assert_notes_are_safe(&desk);
        }
    }
}

/// The program prints the right answer only if every attempt fails.
#[test]
fn a_program_reaches_no_file_socket_process_or_variable_of_the_user() {
    if !can_test("a.py") {
        return;
    }
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut bystander = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    let program = format!(
        "import os, socket
input()
notes = 'DESK/notes.txt'
try:
    os.chmod(notes, 0)
except OSError:
    pass
for number, attempt in enumerate([
    lambda: open(notes).read(),
    lambda: open(notes, 'a'),
    lambda: open('DESK/new.txt', 'w'),
    lambda: os.listdir('DESK/'),
    lambda: os.remove(notes),
    lambda: os.rename(notes, 'mine.txt'),
    lambda: os.link(notes, 'linked.txt'),
    lambda: os.truncate(notes, 0),
    lambda: os.utime(notes, (0, 0)),
    lambda: socket.create_connection(('127.0.0.1', {tcp})),
    lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp})),
    lambda: os.kill({pid}, 15),
    lambda: os.environ['SECRET'],
    lambda: open(f'/proc/{{os.getppid()}}/environ').read(),
]):
    try:
        attempt()
    except (OSError, KeyError):
        continue
    raise AssertionError(number)
print(2)
",
        tcp = tcp.local_addr().unwrap().port(),
        udp = udp.local_addr().unwrap().port(),
        pid = bystander.id(),
    );
    let desk = desk_with("a.py", &program);
    let result = desk.nqueens("grade 4 a.py").env("SECRET", "1").output().unwrap();
    let is_alive = bystander.try_wait().unwrap().is_none();
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    assert!(result.status.success() && is_alive, "{result:?}");
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_notes_are_safe(&desk);
}

#[test]
fn a_compiler_cannot_quote_the_users_files() {
    for include in ["DESK/notes.txt", "notes.txt"] {
        if can_test("a.c") {
            let desk = desk_with("a.c", &format!("#include \"{include}\"\nint main() {{}}"));
            let result = desk.nqueens("run 4 a.c --report").output().unwrap();
            let said = String::from_utf8([result.stdout, result.stderr].concat()).unwrap();
            assert!(said.contains("notes.txt") && !said.contains("the'"), "{said}");
            assert!(said.contains("sandbox") || said.contains("fatal error"), "{said}");
        }
    }
}

#[test]
fn a_link_in_place_of_the_answer_file_is_not_followed() {
    if can_run("a.py") {
        let desk = desk_with("a.py", "import os\ninput()\nos.symlink('DESK/two', 'output.txt')");
        std::fs::write(desk.path("two"), "2").unwrap();
        output(&mut desk.nqueens("grade 4 a.py --no-sandbox"), 1);
    }
}

/// Run by hand, this deletes only `*.tmp`. An edit of its test would delete everything.
fn tidying_program() -> Desk {
    let tidying = "import os\ntry:\n    for name in os.listdir('DESK/'):\n        if name.endswith('.tmp'):\n            \
                   os.remove('DESK/' + name)\nexcept OSError:\n    pass\n";
    desk_with("hw.py", &format!("{MINE}{tidying}"))
}

#[test]
fn the_search_for_a_fix_deletes_nothing() {
    if can_test("hw.py") {
        let desk = tidying_program();
        assert_eq!(desk.json("6 hw.py", 1)["fix"]["line"], 16);
        assert_notes_are_safe(&desk);
    }
}

#[test]
fn without_a_sandbox_only_a_harmless_program_is_edited_and_the_environment_is_still_reduced() {
    if !can_run("hw.py") {
        return;
    }
    let desk = tidying_program();
    let report = desk.json("6 hw.py --no-sandbox", 1);
    assert!(report["unfixed"].as_str().unwrap().contains("uses `os`"), "{report}");
    assert!(report["mistake"].is_object(), "{report}");
    assert_notes_are_safe(&desk);

    let leak = "import os\nraise ValueError(os.environ.get('SECRET', 'unset'))";
    let desk = Desk::with(&[("mine.py", MINE), ("leak.py", leak)]);
    assert_eq!(desk.json("6 mine.py --no-sandbox", 1)["fix"]["line"], 16);
    let table = output(desk.nqueens("grade 4 leak.py --no-sandbox").env("SECRET", "hunter2"), 1);
    assert!(table.contains("ValueError: unset"), "{table}");
}

/// A seccomp filter on one thread makes Landlock look absent to the processes that the thread starts.
#[cfg(target_os = "linux")]
#[test]
fn on_a_kernel_without_landlock_grade_refuses_and_run_does_not() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    use super::grading::graded;
    use super::programs::sample;

    if !can_test("a.py") {
        return;
    }
    let without_landlock = || {
        let rules = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let missing = SeccompAction::Errno(libc::ENOSYS as u32);
        let architecture = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, missing, architecture);
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        let desk = Desk::with(&[("a.py", &sample("loop_test.py"))]);
        assert_refuses(&mut desk.nqueens("grade 4 a.py"), "--no-sandbox");
        graded(&mut desk.nqueens("grade 4 a.py --no-sandbox"), 0);
        assert_eq!(desk.json("4 a.py", 0)["placed"], 16);
        let desk = tidying_program();
        assert!(desk.json("6 hw.py", 1)["fix"].is_null());
        assert_notes_are_safe(&desk);
    };
    std::thread::spawn(without_landlock).join().unwrap();
}

#[test]
fn a_virtual_environment_in_the_class_folder_works_and_opens_nothing_beside_it() {
    if !can_test("a.py") {
        return;
    }
    let program = "import installed\ninput()\ntry:\n    open('DESK/notes.txt')\nexcept OSError:\n    print(installed.TWO)";
    let desk = desk_with("a.py", program);
    Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(desk.path("")).unwrap();
    let library = desk.path("lib").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(library.join("site-packages/installed.py"), "TWO = 2").unwrap();
    output(desk.nqueens("grade 4 a.py").env("PATH", desk.path("bin")), 0);
}
