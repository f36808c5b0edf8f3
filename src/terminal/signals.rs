//! Signals are caught only to put the terminal right; each then has its usual effect.

use std::io;
use std::sync::mpsc::Sender;
use std::time::Duration;

use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::input::Input;
use super::modes;

/// The main loop gets this long to end by itself. It cannot, if nothing reads what it writes.
const GRACE: Duration = Duration::from_millis(600);

pub fn listen(sender: Sender<Input>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _ =
                sender.send(if signal == SIGWINCH { Input::Resize } else { Input::Signal(signal) });
            if is_fatal(signal) {
                std::thread::sleep(GRACE);
                // This takes no writing, and so cannot block.
                let _ = crossterm::terminal::disable_raw_mode();
                let _ = emulate_default_handler(signal);
            }
        }
    });
    Ok(())
}

/// Ctrl-Z. In raw mode it is only a key, so the signal that stops the job is ours to send.
pub fn suspend() -> io::Result<()> {
    modes::leave();
    Ok(kill_current_process_group(Signal::TSTP)?)
}

pub fn is_fatal(signal: i32) -> bool {
    ![SIGTSTP, SIGCONT, SIGWINCH].contains(&signal)
}

/// Returns only if the process lives on, with the terminal taken over again.
pub fn handle(signal: i32) -> io::Result<()> {
    if signal != SIGCONT {
        modes::leave();
        emulate_default_handler(signal)?;
    }
    if modes::is_entered() { Ok(()) } else { modes::enter() }
}
