//! One run of a program: a folder of its own, with N wherever the program may look for it.

use std::io;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::build::Build;
use super::folder::command;
use super::process::{MAX_OUTPUT_BYTES, OUTPUT};
use crate::student::program::{ANSWER_MARK, check_output};
use crate::text::decode;

/// A judge with several cases has each answer numbered.
const CASE_LABELS: [&[u8]; 3] = [b"#1 ", b"Case #1: ", b"Case 1: "];

pub struct RunFolder<'a> {
    build: &'a Build,
    temporary: TempDir,
    n: usize,
    pub input: String,
}

impl RunFolder<'_> {
    pub fn new(build: &Build, n: usize) -> io::Result<(RunFolder<'_>, Command)> {
        let (temporary, input) = (tempfile::tempdir_in(build.folder.path())?, build.way.input(n));
        let reads = &build.plan.asking.reads;
        for name in reads.input_files.iter().chain(&reads.output_files) {
            // A name that this system refuses is one that the program cannot open either.
            let path = temporary.path().join(name);
            let _ = path.parent().map(std::fs::create_dir_all);
            if reads.input_files.contains(name) {
                let _ = std::fs::write(path, &input);
            }
        }
        let mut command = command(&build.command);
        command.args(build.way.has_argument.then(|| n.to_string()));
        command.env("NODE_PATH", build.folder.home.join("node_modules"));
        Ok((RunFolder { build, temporary, n, input }, command))
    }

    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// What is judged: what it printed since a driver's last mark, or else what it wrote to a file.
    pub fn answer(&self) -> io::Result<String> {
        self.answer_in(OUTPUT)
    }

    pub fn answer_in(&self, name: &str) -> io::Result<String> {
        let mut bytes = std::fs::read(self.path().join(name))?;
        if self.build.plan.asking.entry.is_some() {
            bytes.drain(
                ..bytes.iter().rposition(|&byte| byte == ANSWER_MARK).map_or(0, |at| at + 1),
            );
        }
        bytes.drain(
            ..CASE_LABELS.iter().find(|label| bytes.starts_with(label)).map_or(0, |it| it.len()),
        );
        let (printed, reads) = (decode(&bytes), &self.build.plan.asking.reads);
        drop(bytes);
        let paths =
            reads.output_files.iter().chain(&reads.input_files).map(|name| self.path().join(name));
        let files =
            paths.filter(|path| path.metadata().is_ok_and(|file| file.len() <= MAX_OUTPUT_BYTES));
        let mut written = files.filter_map(|path| Some(decode(&std::fs::read(path).ok()?)));
        let has_answer = || {
            check_output(&printed, self.n, None)
                .is_ok_and(|checked| checked.grade.read > 0 || checked.grade.count.is_some())
        };
        let written = written.find(|text| !text.trim().is_empty() && *text != self.input);
        Ok(written.filter(|_| !has_answer()).unwrap_or(printed))
    }
}
