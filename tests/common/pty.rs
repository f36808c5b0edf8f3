//! Runs the real binary on a pseudo-terminal. Tests wait for the output that they expect, and never
//! sleep for a fixed time instead.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

pub const BINARY: &str = env!("CARGO_BIN_EXE_nqueens");
const TIMEOUT: Duration = Duration::from_secs(180);
const ESCAPE: u8 = 0x1b;
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";

/// A list of the queries that the program may send to a terminal, each with the reply that the
/// terminal gives.
pub type Replies = &'static [(&'static str, &'static str)];

pub const QUERY_ATTRIBUTES: &str = "\x1b[c";
pub const QUERY_CELL_SIZE: &str = "\x1b[16t";
/// These are the replies of a terminal that supports sixels and has cells of 10×20 pixels.
#[allow(dead_code, reason = "not every user of this file shows pictures")]
pub const SIXEL: Replies =
    &[(QUERY_ATTRIBUTES, "\x1b[?63;4;22c"), (QUERY_CELL_SIZE, "\x1b[6;20;10t")];

pub fn pty_command(program: &str, args: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(args);
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    command.env("NQUEENS_FIX_SECONDS", "86400");
    for name in ["LANGUAGE", "NO_COLOR", "COLORTERM", "TMUX", "STY", "ZELLIJ", "KONSOLE_VERSION"] {
        command.env_remove(name);
    }
    command
}

pub fn pty_size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

/// Opens a terminal and sends it an escape sequence in several parts. The program waits only half a
/// second for the rest of a sequence, so an attempt that takes longer on a busy machine proves
/// nothing and is repeated.
#[allow(dead_code, reason = "not every user of this file splits a sequence")]
pub fn send_split_sequence(open: impl Fn() -> Terminal, send: impl Fn(&mut Terminal)) -> Terminal {
    const MAX_ATTEMPTS: usize = 20;
    const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(500);
    for _ in 0..MAX_ATTEMPTS {
        let mut terminal = open();
        let start = Instant::now();
        send(&mut terminal);
        if start.elapsed() < SEQUENCE_TIMEOUT {
            return terminal;
        }
    }
    panic!("this machine is too busy to send a sequence in time");
}

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    pub parser: vt100::Parser,
    /// This buffer holds every byte that the program has written.
    pub bytes: Vec<u8>,
    pub replies: Replies,
    /// This buffer holds the last few bytes of output, which may be the start of an incomplete
    /// query.
    output_tail: Vec<u8>,
    is_in_frame: bool,
    writer: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Terminal {
    /// Starts `nqueens` on an 80×24 terminal, with arguments that are separated by spaces.
    pub fn open(args: &str) -> Terminal {
        Terminal::spawn(pty_command(BINARY, &args.split_whitespace().collect::<Vec<_>>()), 80, 24)
    }

    pub fn spawn(command: CommandBuilder, cols: u16, rows: u16) -> Terminal {
        let pair = native_pty_system().openpty(pty_size(cols, rows)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        // Linux can report end-of-file before the program's last output has arrived, so a second
        // reader continues after the first end-of-file.
        let clone_reader = || pair.master.try_clone_reader().unwrap();
        let mut reader = clone_reader().chain(clone_reader());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            let mut pending = Vec::new();
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                pending.extend(&chunk[..length]);
                // The vt100 parser can drop the byte after a UTF-8 character that arrives in two
                // parts, so only complete characters are passed on.
                let complete_length = match str::from_utf8(&pending) {
                    Err(error) if error.error_len().is_none() => error.valid_up_to(),
                    _ => pending.len(),
                };
                let _ = sender.send(pending.drain(..complete_length).collect());
            }
        });
        let writer = pair.master.take_writer().unwrap();
        Terminal {
            master: pair.master,
            child,
            parser: vt100::Parser::new(rows, cols, 0),
            bytes: vec![],
            replies: &[(QUERY_ATTRIBUTES, "\x1b[?62;22c")],
            output_tail: vec![],
            is_in_frame: false,
            writer,
            output,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Terminal {
        self.writer.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn text(&self) -> String {
        let contents = self.parser.screen().contents();
        contents.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }

    /// Processes the next chunk of output. Returns false if no output arrives within `timeout`.
    pub fn read(&mut self, timeout: Duration) -> bool {
        let Ok(chunk) = self.output.recv_timeout(timeout) else { return false };
        self.parser.process(&chunk);
        self.bytes.extend(&chunk);
        self.reply_to_queries(&chunk);
        true
    }

    /// Replies to the terminal queries in a chunk of output, and tracks where each frame begins and
    /// ends.
    fn reply_to_queries(&mut self, chunk: &[u8]) {
        const MAX_QUERY_LENGTH: usize = 10;
        let old_length = self.output_tail.len();
        self.output_tail.extend(chunk);
        for start in (0..self.output_tail.len()).filter(|&at| self.output_tail[at] == ESCAPE) {
            let is_new = |text: &str| {
                start + text.len() > old_length
                    && self.output_tail[start..].starts_with(text.as_bytes())
            };
            if let Some((_, reply)) = self.replies.iter().find(|(query, _)| is_new(query)) {
                // A write error is ignored, because the program may have exited since it sent the
                // query.
                let _ = self.writer.write_all(reply.as_bytes());
            }
            if is_new(BEGIN_FRAME) {
                self.is_in_frame = true;
            } else if is_new(END_FRAME) {
                self.is_in_frame = false;
            }
        }
        self.output_tail.drain(..self.output_tail.len().saturating_sub(MAX_QUERY_LENGTH));
    }

    pub fn wait_until(
        &mut self,
        description: &str,
        is_done: impl Fn(&Terminal) -> bool,
    ) -> &mut Terminal {
        let start_time = Instant::now();
        while !is_done(self) {
            let has_new_output = start_time.elapsed() < TIMEOUT && self.read(TIMEOUT);
            assert!(has_new_output, "never saw {description} in\n{}", self.text());
        }
        self
    }

    /// Waits until `text` is on the screen and the frame that contains it is complete.
    pub fn expect(&mut self, text: &str) -> &mut Terminal {
        self.wait_until(text, |terminal| !terminal.is_in_frame && terminal.text().contains(text))
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        while self.read(TIMEOUT) {}
        self.child.try_wait().unwrap().unwrap_or_else(|| self.child.wait().unwrap())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
