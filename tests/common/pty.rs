//! The real binary on a pseudo-terminal. Tests wait for what they expect, and never sleep on it.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

pub const BINARY: &str = env!("CARGO_BIN_EXE_nqueens");
const PATIENCE: Duration = Duration::from_secs(60);

pub fn command(program: &str, args: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(args);
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    command.env_remove("LANGUAGE");
    command.env_remove("NO_COLOR");
    command
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    pub parser: vt100::Parser,
    /// Everything that the program has written.
    pub bytes: Vec<u8>,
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
        let mut reader = pair.master.try_clone_reader().unwrap();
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
        self.bytes.extend(chunk);
        true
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
        self.wait_until(text, |terminal| {
            let whole = !terminal.parser.screen().alternate_screen()
                || terminal.bytes.ends_with(b"\x1b[?2026l");
            whole && terminal.text().contains(text)
        })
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
