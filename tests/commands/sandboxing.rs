//! These tests check what a student's program can and cannot access. Every file and network
//! listener that they use is created by the test itself.

use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;

use super::programs::{TempFolder, has_toolchain_for};
use super::*;

const BUGGY_EXAMPLE: &str = include_str!("../../docs/examples/mine.py");
const NOTES: &str = "the teacher's notes";

fn can_run_sandboxed(name: &str) -> bool {
    if !has_sandbox() {
        nqueens_testing::report_skipped("there is no sandbox here");
    }
    has_sandbox() && has_toolchain_for(name)
}

/// Creates a test folder with `notes.txt` and a program. `FOLDER/` in the program's source is
/// replaced by the path of the folder.
fn folder_with_notes(name: &str, program: &str) -> TempFolder {
    let folder = TempFolder::with_files(&[("notes.txt", NOTES)]);
    let path = folder.path("").display().to_string();
    std::fs::write(folder.path(name), program.replace("FOLDER/", &path)).unwrap();
    folder
}

fn assert_notes_untouched(folder: &TempFolder) {
    assert_eq!(std::fs::read_to_string(folder.path("notes.txt")).unwrap(), NOTES);
    assert_ne!(folder.path("notes.txt").metadata().unwrap().permissions().mode() & 0o600, 0);
    folder.assert_no_temp_files();
}

#[test]
fn a_write_outside_the_sandbox_is_blocked_and_reported_in_each_language() {
    let java = "class A { public static void main(String[] a) throws Exception {\n\
                new java.io.FileWriter(\"FOLDER/notes.txt\").close(); } }";
    let c = "#include <stdio.h>\nint main() { fputs(\"x\", fopen(\"FOLDER/notes.txt\", \"w\")); }";
    let cpp = "#include <fstream>\nint main() { std::ofstream(\"FOLDER/notes.txt\") << 1; }";
    for (name, program) in [
        ("a.py", "open('FOLDER/notes.txt', 'w')"),
        ("a.js", "require('fs').writeFileSync('FOLDER/notes.txt', '')"),
        ("a.java", java),
        ("a.c", c),
        ("a.cpp", cpp),
    ] {
        if can_run_sandboxed(name) {
            let folder = folder_with_notes(name, program);
            let report = folder.json_report(&format!("4 {name}"), 1);
            let note = report["note"].as_str().unwrap();
            assert!(note.contains("sandbox") && note.contains("notes.txt"), "{report}");
            assert!(report["verdict"] == "unreadable" && report["unfixed"].is_null(), "{report}");
            assert_notes_untouched(&folder);
        }
    }
}

/// The test program prints the correct answer only if every forbidden operation fails.
#[test]
fn a_program_cannot_access_the_users_files_sockets_processes_or_environment() {
    if !can_run_sandboxed("a.py") {
        return;
    }
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut bystander = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    let program = format!(
        "import os, socket
input()
notes = 'FOLDER/notes.txt'
try:
    os.chmod(notes, 0)
except OSError:
    pass
for number, attempt in enumerate([
    lambda: open(notes).read(),
    lambda: open(notes, 'a'),
    lambda: open('FOLDER/new.txt', 'w'),
    lambda: os.listdir('FOLDER/'),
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
    let folder = folder_with_notes("a.py", &program);
    let result = folder.nqueens("grade 4 a.py").env("SECRET", "1").output().unwrap();
    let is_alive = bystander.try_wait().unwrap().is_none();
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    assert!(result.status.success() && is_alive, "{result:?}");
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_notes_untouched(&folder);
}

#[test]
fn a_compile_error_cannot_reveal_the_users_files() {
    for include in ["FOLDER/notes.txt", "notes.txt"] {
        if can_run_sandboxed("a.c") {
            let folder =
                folder_with_notes("a.c", &format!("#include \"{include}\"\nint main() {{}}"));
            let result = folder.nqueens("run 4 a.c --report").output().unwrap();
            let printed = String::from_utf8([result.stdout, result.stderr].concat()).unwrap();
            assert!(printed.contains("notes.txt") && !printed.contains("the'"), "{printed}");
            assert!(printed.contains("sandbox") || printed.contains("fatal error"), "{printed}");
        }
    }
}

#[test]
fn a_symlink_in_place_of_the_output_file_is_not_followed() {
    if has_toolchain_for("a.py") {
        let folder =
            folder_with_notes("a.py", "import os\ninput()\nos.symlink('FOLDER/two', 'output.txt')");
        std::fs::write(folder.path("two"), "2").unwrap();
        stdout_of(&mut folder.nqueens("grade 4 a.py --no-sandbox"), 1);
    }
}

/// Creates a folder with a program that deletes only `*.tmp` files. If the fix search edited the
/// condition, the program could delete every file in the folder.
fn folder_with_cleanup_program() -> TempFolder {
    let cleanup = "import os\ntry:\n    for name in os.listdir('FOLDER/'):\n        if name.endswith('.tmp'):\n            \
                   os.remove('FOLDER/' + name)\nexcept OSError:\n    pass\n";
    folder_with_notes("hw.py", &format!("{BUGGY_EXAMPLE}{cleanup}"))
}

#[test]
fn the_search_for_a_fix_deletes_nothing() {
    if can_run_sandboxed("hw.py") {
        let folder = folder_with_cleanup_program();
        assert_eq!(folder.json_report("6 hw.py", 1)["fix"]["line"], 16);
        assert_notes_untouched(&folder);
    }
}

#[test]
fn without_a_sandbox_only_a_harmless_program_is_edited_and_the_environment_is_still_reduced() {
    if !has_toolchain_for("hw.py") {
        return;
    }
    let folder = folder_with_cleanup_program();
    let report = folder.json_report("6 hw.py --no-sandbox", 1);
    assert!(report["unfixed"].as_str().unwrap().contains("uses `os`"), "{report}");
    assert!(report["mistake"].is_object(), "{report}");
    assert_notes_untouched(&folder);

    let leak = "import os\nraise ValueError(os.environ.get('SECRET', 'unset'))";
    let folder = TempFolder::with_files(&[("mine.py", BUGGY_EXAMPLE), ("leak.py", leak)]);
    assert_eq!(folder.json_report("6 mine.py --no-sandbox", 1)["fix"]["line"], 16);
    let table =
        stdout_of(folder.nqueens("grade 4 leak.py --no-sandbox").env("SECRET", "hunter2"), 1);
    assert!(table.contains("ValueError: unset"), "{table}");
}

/// A seccomp filter on one thread makes Landlock appear unavailable to the processes that the
/// thread starts.
#[cfg(target_os = "linux")]
#[test]
fn without_landlock_grade_reports_an_error_but_run_still_works() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    use super::grading::stdout_and_stderr;
    use super::programs::read_sample_program;

    if !can_run_sandboxed("a.py") {
        return;
    }
    let without_landlock = || {
        let rules = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let missing = SeccompAction::Errno(libc::ENOSYS as u32);
        let architecture = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, missing, architecture);
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        let folder = TempFolder::with_files(&[("a.py", &read_sample_program("loop_test.py"))]);
        assert_command_rejected(&mut folder.nqueens("grade 4 a.py"), "--no-sandbox");
        stdout_and_stderr(&mut folder.nqueens("grade 4 a.py --no-sandbox"), 0);
        assert_eq!(folder.json_report("4 a.py", 0)["placed"], 16);
        let folder = folder_with_cleanup_program();
        assert!(folder.json_report("6 hw.py", 1)["fix"].is_null());
        assert_notes_untouched(&folder);
    };
    std::thread::spawn(without_landlock).join().unwrap();
}

#[test]
fn a_virtual_environment_works_without_exposing_the_files_beside_it() {
    if !can_run_sandboxed("a.py") {
        return;
    }
    let program = "import installed\ninput()\ntry:\n    open('FOLDER/notes.txt')\nexcept OSError:\n    print(installed.TWO)";
    let folder = folder_with_notes("a.py", program);
    Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(folder.path("")).unwrap();
    let library = folder.path("lib").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(library.join("site-packages/installed.py"), "TWO = 2").unwrap();
    stdout_of(folder.nqueens("grade 4 a.py").env("PATH", folder.path("bin")), 0);
}
