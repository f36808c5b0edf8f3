//! Reads input from a Unix terminal.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};

use super::decoder::InputDecoder;
use super::input::Input;

/// Starts one thread that reads the terminal and another that decodes the bytes. Two threads are
/// needed because macOS cannot poll `/dev/tty` with a timeout.
pub fn spawn_reader(sender: Sender<Input>, is_response_pending: Arc<AtomicBool>) -> io::Result<()> {
    // Standard input is not the terminal if a replay was piped into the program.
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
        let mut decoder = InputDecoder::default();
        loop {
            let chunk = match decoder.next_byte_timeout(is_response_pending.load(Ordering::Relaxed))
            {
                Some(duration) => chunks.recv_timeout(duration),
                None => chunks.recv().map_err(RecvTimeoutError::from),
            };
            let inputs = match chunk {
                Ok(bytes) => decoder.feed(&bytes),
                Err(RecvTimeoutError::Timeout) => decoder.handle_timeout(),
                Err(RecvTimeoutError::Disconnected) => return sender.send(Input::Closed),
            };
            for input in inputs {
                sender.send(input)?;
            }
        }
    });
    Ok(())
}
