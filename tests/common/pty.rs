//! The real binary on a pseudo-terminal. Tests wait for what they expect, and never sleep on it.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

pub const BINARY: &str = env!("CARGO_BIN_EXE_nqueens");
const PATIENCE: Duration = Duration::from_secs(60);

/// Questions that the program may ask of a terminal, each with its answer.
pub type Answers = &'static [(&'static str, &'static str)];

pub const ASK_ATTRIBUTES: &str = "\x1b[c";
pub const ASK_CELL: &str = "\x1b[16t";
/// A terminal that shows sixels, with cells of 10×20 pixels.
#[allow(dead_code, reason = "not every user of this file shows pictures")]
pub const SIXEL: Answers = &[(ASK_ATTRIBUTES, "\x1b[?63;4;22c"), (ASK_CELL, "\x1b[6;20;10t")];

pub fn command(program: &str, args: &[&str]) -> CommandBuilder {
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

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

/// A terminal from `open` that got all the parts of a sequence in time. The program waits half a
/// second for the rest of one, so a sending that a busy machine held up for longer shows nothing.
#[allow(dead_code, reason = "not every user of this file cuts a sequence")]
pub fn sent_in_time(open: impl Fn() -> Terminal, send: impl Fn(&mut Terminal)) -> Terminal {
    let attempt = |_| {
        let (mut terminal, began) = (open(), Instant::now());
        send(&mut terminal);
        (began.elapsed() < Duration::from_millis(500)).then_some(terminal)
    };
    (0..20).find_map(attempt).expect("this machine is too busy to send a sequence in time")
}

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    pub parser: vt100::Parser,
    /// Everything that the program has written.
    pub bytes: Vec<u8>,
    pub answers: Answers,
    /// The end of the output, in which a question may have begun.
    unread: Vec<u8>,
    is_in_frame: bool,
    writer: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Terminal {
    /// Starts `nqueens` with these words as arguments, at 80×24.
    pub fn open(args: &str) -> Terminal {
        Terminal::spawn(command(BINARY, &args.split_whitespace().collect::<Vec<_>>()), 80, 24)
    }

    pub fn spawn(command: CommandBuilder, cols: u16, rows: u16) -> Terminal {
        let pair = native_pty_system().openpty(size(cols, rows)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        // Linux can report the end while a program's last output is still on its way. That is read next.
        let to_the_end = || pair.master.try_clone_reader().unwrap();
        let mut reader = to_the_end().chain(to_the_end());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut chunk, mut pending) = ([0; 1 << 14], Vec::new());
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                pending.extend(&chunk[..length]);
                // The parser can drop the byte after a character that reaches it in two parts.
                let whole = match str::from_utf8(&pending) {
                    Err(error) if error.error_len().is_none() => error.valid_up_to(),
                    _ => pending.len(),
                };
                let _ = sender.send(pending.drain(..whole).collect());
            }
        });
        let writer = pair.master.take_writer().unwrap();
        Terminal {
            master: pair.master,
            child,
            parser: vt100::Parser::new(rows, cols, 0),
            bytes: vec![],
            answers: &[(ASK_ATTRIBUTES, "\x1b[?62;22c")],
            unread: vec![],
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

    /// Takes in the next output, if any comes within `time`.
    pub fn read(&mut self, time: Duration) -> bool {
        let Ok(chunk) = self.output.recv_timeout(time) else { return false };
        self.parser.process(&chunk);
        self.bytes.extend(&chunk);
        self.answer(&chunk);
        true
    }

    /// Answers the questions in some output, and keeps track of where its frames begin and end.
    fn answer(&mut self, chunk: &[u8]) {
        const LONGEST: usize = 10;
        let seen = self.unread.len();
        self.unread.extend(chunk);
        for start in (0..self.unread.len()).filter(|&at| self.unread[at] == 0x1b) {
            let is_new = |text: &str| {
                start + text.len() > seen && self.unread[start..].starts_with(text.as_bytes())
            };
            if let Some((_, answer)) = self.answers.iter().find(|(question, _)| is_new(question)) {
                // The program may have ended since it asked.
                let _ = self.writer.write_all(answer.as_bytes());
            }
            self.is_in_frame =
                is_new("\x1b[?2026h") || (self.is_in_frame && !is_new("\x1b[?2026l"));
        }
        self.unread.drain(..self.unread.len().saturating_sub(LONGEST));
    }

    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Terminal) -> bool) -> &mut Terminal {
        let began = Instant::now();
        while !done(self) {
            let going = began.elapsed() < PATIENCE && self.read(PATIENCE);
            assert!(going, "never saw {what} in\n{}", self.text());
        }
        self
    }

    /// Waits for `text`, and for the end of the frame that shows it.
    pub fn expect(&mut self, text: &str) -> &mut Terminal {
        self.wait_until(text, |terminal| !terminal.is_in_frame && terminal.text().contains(text))
    }

    pub fn finish(&mut self) -> ExitStatus {
        while self.read(PATIENCE) {}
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
