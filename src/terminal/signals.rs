//! Catches signals in order to restore the terminal. Each signal then has its default effect.

use std::io;
use std::sync::mpsc::Sender;
use std::time::Duration;

use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::input::Input;
use super::modes;

/// After a fatal signal, the main loop has this long to exit by itself. It cannot exit if it is
/// blocked on output that nothing reads.
const EXIT_GRACE_PERIOD: Duration = Duration::from_millis(600);

pub fn spawn_listener(sender: Sender<Input>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let input = if signal == SIGWINCH { Input::Resize } else { Input::Signal(signal) };
            let _ = sender.send(input);
            if is_fatal(signal) {
                std::thread::sleep(EXIT_GRACE_PERIOD);
                // Disabling raw mode writes no output, so it cannot block.
                let _ = crossterm::terminal::disable_raw_mode();
                let _ = emulate_default_handler(signal);
            }
        }
    });
    Ok(())
}

/// Suspends the program for Ctrl-Z. In raw mode Ctrl-Z is an ordinary key, so the program must send
/// the stop signal itself.
pub fn suspend() -> io::Result<()> {
    modes::restore();
    Ok(kill_current_process_group(Signal::TSTP)?)
}

pub fn is_fatal(signal: i32) -> bool {
    ![SIGTSTP, SIGCONT, SIGWINCH].contains(&signal)
}

/// Restores the terminal and gives a signal its default effect. If the process survives or is
/// resumed, the terminal is set up again.
pub fn handle_signal(signal: i32) -> io::Result<()> {
    if signal != SIGCONT {
        modes::restore();
        emulate_default_handler(signal)?;
    }
    if modes::is_terminal_set_up() { Ok(()) } else { modes::set_up() }
}
