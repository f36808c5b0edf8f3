//! These tests check that a grade depends only on the program, and not on the machine's tools or
//! load.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

use super::grading::stdout_and_stderr;
use super::programs::{TempFolder, has_toolchain_for, read_sample_program};
use super::*;

/// Installs a shell script as a mock tool, and returns a PATH in which the script comes first.
fn path_with_mock_tool(folder: &TempFolder, name: &str, script: &str) -> String {
    let tool = folder.path("tools/bin").join(name);
    std::fs::create_dir_all(folder.path("tools/bin")).unwrap();
    std::fs::write(&tool, format!("#!/bin/sh\n{script}\n")).unwrap();
    std::fs::set_permissions(tool, PermissionsExt::from_mode(0o755)).unwrap();
    format!("{}:{}", folder.path("tools/bin").display(), std::env::var("PATH").unwrap())
}

fn find_real_tool(tool: &str) -> PathBuf {
    which::which(tool).unwrap()
}

#[test]
fn a_broken_compiler_gives_no_verdict() {
    let folder = TempFolder::with_files(&[("a.c", &read_sample_program("bitmask.c"))]);
    let script = "[ \"$1\" = -print-libgcc-file-name ] || { echo 'error: no cc1' >&2; exit 1; }";
    let path = path_with_mock_tool(&folder, "gcc", script);
    assert_command_rejected(
        folder.nqueens("run 4 a.c --report").env("PATH", &path),
        "trivial program",
    );
    stdout_and_stderr(folder.nqueens("grade 4 a.c --gradebook marks.csv").env("PATH", &path), 2);
    let gradebook = std::fs::read_to_string(folder.path("marks.csv")).unwrap();
    assert!(gradebook.contains(",,1,") && gradebook.contains("no cc1"), "{gradebook}");
}

#[test]
fn a_compiler_without_c17_support_still_works() {
    if has_toolchain_for("a.c") {
        let folder = TempFolder::with_files(&[("a.c", &read_sample_program("bitmask.c"))]);
        let gcc = find_real_tool("gcc");
        let script = format!("case \"$*\" in *gnu17*) exit 1;; esac\nexec {gcc:?} \"$@\"");
        stdout_of(
            folder.nqueens("grade 4 a.c").env("PATH", path_with_mock_tool(&folder, "gcc", &script)),
            0,
        );
    }
}

#[test]
fn java_is_run_from_the_same_jdk_as_javac() {
    if has_toolchain_for("a.java") {
        let folder =
            TempFolder::with_files(&[("a.java", &read_sample_program("list_solution.java"))]);
        let path =
            path_with_mock_tool(&folder, "java", "echo UnsupportedClassVersionError >&2; exit 1");
        stdout_of(folder.nqueens("grade 4 a.java").env("PATH", path), 0);
    }
}

#[test]
fn the_temporary_folder_may_be_a_symlink() {
    if has_toolchain_for("a.py") {
        let search = read_sample_program("loop_test.py").replace("print(found)", "");
        let folder =
            TempFolder::with_files(&[("a.py", "import q\nprint(q.found)"), ("q.py", &search)]);
        symlink(folder.path(".tmp"), folder.path("link")).unwrap();
        let mut command = folder.nqueens("run 4 a.py --format json");
        let report = stdout_of(command.env("TMPDIR", folder.path("link")), 0);
        assert!(report.contains("\"placed\":16"), "{report}");
    }
}

#[test]
fn a_program_may_keep_a_log_or_clear_its_own_folder() {
    if !has_toolchain_for("a.py") {
        return;
    }
    let boards = read_sample_program("loop_test.py")
        .replace("found += 1", "print(cols)")
        .replace("print(found)", "");
    let logging =
        |file: &str| format!("{boards}import os\nopen({file}, 'a').write(f'ran for {{n}}\\n')");
    let clearing = |folder: &str| {
        format!("{boards}import os\nfor f in os.scandir({folder}):\n    os.remove(f)")
    };
    let folder = TempFolder::with_files(&[
        ("a.py", &logging("'log.txt'")),
        ("b.py", &logging("'history.txt'")),
        ("c.py", &logging("'results.txt'")),
        ("d.py", &logging("os.path.dirname(__file__) + '/runs'")),
        ("e.py", &clearing("'.'")),
        ("f.py", &clearing("os.path.dirname(__file__)")),
    ]);
    let table = stdout_of(&mut folder.nqueens("grade 3-4 ."), 0);
    assert!(!table.contains("failed"), "{table}");
    assert_eq!(folder.json_report("4 e.py", 0)["placed"], 16);
}

#[test]
fn files_in_other_folders_are_imported_in_each_language() {
    let java = "import util.*; class A { public static void main(String[] a) { System.out.print(Q.two(a[0])); } }";
    let c = "#include <stdio.h>\n#include \"../include/q.h\"\nint main(int c, char **v) { printf(\"%d\", v[1] ? TWO : 0); }";
    let projects: [&[(&str, &str)]; 6] = [
        &[
            ("src/app/a.java", &format!("package app; {java}")),
            (
                "src/util/Q.java",
                "package util; public class Q { public static int two(String n) { return 2; } }",
            ),
        ],
        &[
            ("src/a.c", &c.replace("../include/", "")),
            ("src/q.c", "int two(void) { return 2; }"),
            ("include/q.h", "int two(void);\n#define TWO two()"),
        ],
        &[
            ("a.py", "from pkg.q import TWO\ninput()\nprint(TWO)"),
            ("pkg/q.py", "from .inner import *"),
            ("pkg/inner.py", "TWO = 2"),
        ],
        &[
            ("a.java", java),
            (
                "util/Q.java",
                "package util; public class Q { public static int two(String n) { return 2; } }",
            ),
        ],
        &[
            ("src/a.c", c),
            ("include/q.h", "#include \"inner.h\""),
            ("include/inner.h", "#define TWO 2"),
        ],
        &[
            ("src/a.js", "console.log(process.argv[2] && require('../lib') + require('one'))"),
            ("lib/index.js", "module.exports = require('./one.json')"),
            ("lib/one.json", "1"),
            ("node_modules/one/index.js", "module.exports = 1"),
        ],
    ];
    for files in sample_runnable_programs(projects, |files| files[0].0) {
        TempFolder::with_files(files).json_report(&format!("4 {}", files[0].0), 0);
    }
}

#[test]
fn standard_input_can_be_opened_by_name() {
    let script = read_sample_program("callbacks.js")
        .replace("process.argv[2]", "require('fs').readFileSync('/dev/stdin')");
    let python =
        read_sample_program("loop_test.py").replace("input()", "open(\"/dev/stdin\").read()");
    for (name, text) in [("a.js", script), ("a.py", python)] {
        if has_toolchain_for(name) {
            assert_eq!(
                TempFolder::with_files(&[(name, &text)]).json_report(&format!("4 {name}"), 0)["placed"],
                16
            );
        }
    }
}

#[test]
fn the_time_limit_counts_processor_time() {
    if has_toolchain_for("a.py") {
        let folder =
            TempFolder::with_files(&[("a.py", "import time\ninput()\ntime.sleep(1.5)\nprint(2)")]);
        stdout_of(&mut folder.nqueens("grade 4 a.py --time-limit 1"), 0);
    }
}

#[test]
fn hashes_and_random_numbers_are_the_same_in_every_run() {
    for (name, text) in [
        ("a.py", "import random\ninput()\nraise ValueError(hash('a'), random.random())"),
        ("a.js", "throw new Error(process.argv[2] + Math.random())"),
    ] {
        if has_toolchain_for(name) {
            let folder = TempFolder::with_files(&[(name, text)]);
            let note = || {
                let record =
                    stdout_of(&mut folder.nqueens(&format!("grade 4 {name} --format csv")), 1);
                record.split_once("Error: ").unwrap().1.to_owned()
            };
            assert_eq!(note(), note());
        }
    }
}

#[test]
fn a_program_that_fills_the_disk_is_stopped() {
    if has_toolchain_for("a.py") {
        let filling =
            "input()\nfor k in range(10**6):\n    open(f'f{k % 4}', 'ab').write(bytes(1 << 22))";
        let folder = TempFolder::with_files(&[("a.py", filling)]);
        let table = stdout_of(&mut folder.nqueens("grade 4 a.py"), 1);
        assert!(table.contains("256 MiB of files"), "{table}");
        folder.assert_no_temp_files();
    }
}
