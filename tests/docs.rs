//! These tests run every `nqueens` command that the docs and `--help` show, and regenerate the
//! README's pictures. The new pictures are compared with the committed files, or replace them if
//! `UPDATE_DOCS=1` is set.
#![cfg(unix)]

#[path = "common/pty.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod pty;
#[path = "common/sandbox.rs"]
mod sandbox;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use nqueens_testing::should_run_all_cases;
use pty::{BINARY, Terminal, pty_command};

fn project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    project_root()
        .join(folder)
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

fn markdown_pages() -> impl Iterator<Item = PathBuf> {
    files_in(".")
        .chain(files_in("docs"))
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

/// Returns the `nqueens` commands in the `sh` and `console` blocks of a Markdown page. A command
/// from a `console` block comes with the output that is shown under it.
fn extract_commands(page: &str) -> Vec<(String, Option<String>)> {
    let mut found = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n') {
            Some(("sh", lines)) => found.extend(lines.lines().map(|line| (line.to_owned(), None))),
            Some(("console", lines)) => {
                let lines = format!("\n{lines}");
                let runs = lines
                    .split("\n$ ")
                    .skip(1)
                    .map(|run| run.split_once('\n').unwrap_or((run, "")));
                found.extend(runs.map(|(line, output)| (line.to_owned(), Some(output.to_owned()))));
            }
            _ => {}
        }
    }
    found.retain(|(line, _)| line.contains("nqueens ") && !line.contains("cargo "));
    found
}

/// Runs a shell command on a terminal, in a folder that contains the example files, and checks the
/// result. If the command opens the visualizer, the test quits it after the first frame.
fn assert_command_works(line: &str, expected_output: Option<&str>) {
    let needs_python = [".py", " grade "].iter().any(|word| line.contains(word));
    if needs_python && !nqueens_testing::has_toolchain_for("a.py") {
        return;
    }
    let line = &if sandbox::has_sandbox() {
        line.to_owned()
    } else {
        line.replace(" grade ", " grade --no-sandbox ")
    };
    let folder = tempfile::tempdir().unwrap();
    for example in files_in("docs/examples") {
        fs::copy(&example, folder.path().join(example.file_name().unwrap())).unwrap();
    }
    let mut shell = pty_command(
        "sh",
        &["-c", &format!("nqueens() {{ \"$NQUEENS\" \"$@\"; }}\n{line}\necho \"[exit $?]\"")],
    );
    shell.env("NQUEENS", BINARY);
    shell.cwd(folder.path());
    let mut terminal = Terminal::spawn(shell, 120, 60);
    terminal.wait_until("a screen or an end", |terminal| {
        terminal.parser.screen().alternate_screen() || terminal.text().contains("[exit")
    });
    if terminal.parser.screen().alternate_screen() {
        terminal.expect(" q ").send("q");
    }
    let text = terminal.expect("[exit").text();
    let gives_verdict = [" check ", " grade ", "--report"].iter().any(|word| line.contains(word));
    assert!(
        text.contains("[exit 0]") || (gives_verdict && text.contains("[exit 1]")),
        "{line}\n{text}"
    );
    if let Some(expected_output) = expected_output {
        assert_eq!(
            text.split("[exit").next().unwrap().trim_end(),
            expected_output.trim_end(),
            "{line}"
        );
    }
}

#[test]
fn docs_show_commands_that_work() {
    let all: BTreeSet<_> = markdown_pages()
        .flat_map(|page| extract_commands(&fs::read_to_string(page).unwrap()))
        .collect();
    assert!(all.len() > 20);
    for (line, expected_output) in &all {
        // The quick tier skips `grade`, because grading the examples runs long fix searches and has
        // its own tests.
        if should_run_all_cases() || !line.contains(" grade ") {
            assert_command_works(line, expected_output.as_deref());
        }
    }
}

#[test]
fn the_examples_in_help_work() {
    let help =
        String::from_utf8(Command::new(BINARY).arg("--help").output().unwrap().stdout).unwrap();
    let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  nqueens")).collect();
    assert!(examples.len() > 3);
    for line in examples {
        assert_command_works(line.trim().split("  ").next().unwrap(), None);
    }
}

#[test]
fn docs_link_to_files_that_exist() {
    for page in markdown_pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            assert!(page.with_file_name("").join(link).exists(), "{}: {link}", page.display());
        }
    }
}

#[test]
fn docs_pictures_are_what_the_program_draws() {
    let pictures = [
        ("screen-ko.svg", "8 --step 38 --size 120x30 --lang ko"),
        ("backtrack.svg", "8 --step 38 --pane board --lang en"),
        ("tree.svg", "4 --solution 2 --pane tree --lang en"),
        ("search.gif", "8 --to 64 --speed 2 --pane screen --size 120x30"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, args) in pictures {
        let generated = folder.path().join(name);
        let committed = project_root().join("assets/pictures").join(name);
        let status = Command::new(BINARY)
            .args(["export", "--theme", "default", "-o"])
            .arg(&generated)
            .args(args.split(' '))
            .status();
        assert!(status.unwrap().success());
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::copy(&generated, &committed).unwrap();
        }
        assert!(
            fs::read(generated).unwrap() == fs::read(committed).unwrap(),
            "{name} is out of date: run UPDATE_DOCS=1 cargo test docs"
        );
    }
}
