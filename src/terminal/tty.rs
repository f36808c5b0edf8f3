//! Reads a Unix terminal.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};

use super::decoder::Decoder;
use super::input::Input;

/// One thread reads and another decodes, since macOS cannot wait on `/dev/tty` with a time-out.
pub fn listen(sender: Sender<Input>, is_answer_due: Arc<AtomicBool>) -> io::Result<()> {
    // A replay may have come through standard input.
    let mut tty = if io::stdin().is_terminal() {
        File::from(io::stdin().as_fd().try_clone_to_owned()?)
    } else {
        File::open("/dev/tty")?
    };
    let (chunk_sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut chunk = [0; 1 << 16];
        while let Ok(length @ 1..) = tty.read(&mut chunk)
            && chunk_sender.send(chunk[..length].to_vec()).is_ok()
        {}
    });
    std::thread::spawn(move || {
        let mut decoder = Decoder::default();
        loop {
            let chunk = match decoder.patience(is_answer_due.load(Ordering::Relaxed)) {
                Some(time) => chunks.recv_timeout(time),
                None => chunks.recv().map_err(RecvTimeoutError::from),
            };
            let inputs = match chunk {
                Ok(bytes) => decoder.feed(&bytes),
                Err(RecvTimeoutError::Timeout) => decoder.time_out(),
                Err(RecvTimeoutError::Disconnected) => return sender.send(Input::Closed),
            };
            for input in inputs {
                sender.send(input)?;
            }
        }
    });
    Ok(())
}
