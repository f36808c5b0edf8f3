//! Sets up a folder for one run of a program, with N in every place where the program may look for
//! it.

use std::io;
use std::time::Duration;

use super::build::BuiltProgram;
use super::build_folder::STDIN_FILE;
use super::process::{self, MAX_OUTPUT_BYTES, ProcessOutcome, ProcessSpec, ScratchFolder, Streams};
use crate::analysis::program::{ANSWER_MARKER, Language, check_output};
use nqueens_text::decode_text;

/// On an online judge with several test cases, the first answer starts with one of these labels.
const CASE_LABELS: [&[u8]; 3] = [b"#1 ", b"Case #1: ", b"Case 1: "];

pub struct RunFolder<'a> {
    build: &'a BuiltProgram,
    n: usize,
    input: String,
    pub launch: ProcessSpec,
    /// The streams are declared before the folder so that they are closed first, as Windows
    /// requires.
    pub streams: Streams,
    pub scratch: ScratchFolder,
}

impl RunFolder<'_> {
    pub fn new(build: &BuiltProgram, n: usize) -> io::Result<RunFolder<'_>> {
        let scratch = ScratchFolder::new()?;
        let input = build.input_method.stdin_text(n);
        // A script may write beside itself, or clear its folder, so each run has its own copy.
        if matches!(build.plan.source.language, Some(Language::Python | Language::JavaScript)) {
            for (name, text) in &build.folder.sources {
                scratch.write(name, text)?;
            }
        }
        let reads = &build.plan.input.reads;
        if reads.opens_stdin {
            scratch.write(STDIN_FILE, &input)?;
        }
        // The error is ignored, because the program cannot open a file name that this system
        // rejects either.
        for name in &reads.input_files {
            let _ = scratch.write(name, &input);
        }
        for name in &reads.output_files {
            let _ = scratch.path().join(name).parent().map(std::fs::create_dir_all);
        }
        let mut launch = build.folder.process_spec(&build.command);
        if build.input_method.passes_argument {
            launch.command_line.push(n.to_string().into());
        }
        let streams = Streams::new(&scratch, &input)?;
        Ok(RunFolder { build, n, input, launch, streams, scratch })
    }

    pub fn supervise(
        &self,
        time_limit: Duration,
        should_continue: impl FnMut() -> bool,
    ) -> io::Result<ProcessOutcome> {
        process::supervise(&self.launch, &self.scratch, &self.streams, time_limit, should_continue)
    }

    /// Returns what the program wrote to standard error, with this folder's path removed.
    pub fn stderr_text(&self) -> String {
        self.scratch.strip_folder_path(&self.streams.stderr_text())
    }

    /// Returns the text to judge. This is what the program printed, or the contents of a file that
    /// it wrote if it printed no answer. If a driver calls the program's function, only the output
    /// after the last `ANSWER_MARKER` is used.
    pub fn read_answer(&self) -> io::Result<String> {
        Ok(self.extract_answer(self.streams.output(MAX_OUTPUT_BYTES)?))
    }

    pub fn extract_answer(&self, mut output: Vec<u8>) -> String {
        if self.build.plan.input.entry.is_some()
            && let Some(mark) = output.iter().rposition(|&byte| byte == ANSWER_MARKER)
        {
            output.drain(..=mark);
        }
        if let Some(label) = CASE_LABELS.iter().find(|label| output.starts_with(label)) {
            output.drain(..label.len());
        }
        let printed = decode_text(&output);
        drop(output);
        match self.read_written_file() {
            Some(written) if !self.holds_answer(&printed) => written,
            _ => printed,
        }
    }

    /// Returns the text of the first file that the source names and that the run has written to.
    fn read_written_file(&self) -> Option<String> {
        if !self.build.input_method.may_answer_in_file {
            return None;
        }
        let reads = &self.build.plan.input.reads;
        let names = reads.output_files.iter().chain(&reads.input_files);
        let files = names.filter_map(|name| self.scratch.read(name.as_ref(), MAX_OUTPUT_BYTES));
        files
            .map(|bytes| decode_text(&bytes))
            .find(|text| !text.trim().is_empty() && *text != self.input)
    }

    fn holds_answer(&self, output: &str) -> bool {
        check_output(output, self.n, None)
            .is_ok_and(|checked| checked.grade.read > 0 || checked.grade.count.is_some())
    }
}
