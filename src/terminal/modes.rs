//! Taking the terminal over, and leaving it as it was found.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::style::ResetColor;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};

static ENTERED: AtomicBool = AtomicBool::new(false);

pub fn is_entered() -> bool {
    ENTERED.load(Ordering::SeqCst)
}

pub fn enter() -> io::Result<()> {
    ENTERED.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, Hide, EnableMouseCapture)?;
    // The old Windows console has no bracketed paste, and is usable without.
    let _ = execute!(stdout(), EnableBracketedPaste);
    Ok(())
}

/// Safe to call at any time. Errors are ignored, since the terminal may be gone.
pub fn leave() {
    if ENTERED.swap(false, Ordering::SeqCst) {
        let _ = execute!(stdout(), DisableBracketedPaste);
        let _ = execute!(stdout(), DisableMouseCapture, ResetColor);
        // Some terminals keep a picture when the screen under it goes.
        let _ = execute!(stdout(), Clear(ClearType::All), LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Leaves before the report of a panic is printed, so that it stays on the screen.
pub fn leave_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave();
        report(panic);
    }));
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// Runs itself again on a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_is_reported_on_the_restored_screen() {
        if std::env::var_os("PANIC_ON_SCREEN").is_some() {
            color_eyre::install().unwrap();
            leave_on_panic();
            enter().unwrap();
            panic!("on purpose");
        }
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_is_reported_on_the_restored_screen", "--nocapture"]);
        command.env("PANIC_ON_SCREEN", "1");
        let pair =
            native_pty_system().openpty(PtySize { rows: 200, ..PtySize::default() }).unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let (mut parser, mut bytes) = (vt100::Parser::new(200, 80, 0), Vec::new());
        // Linux can report the end while the last output is still on its way. That is read next.
        let to_the_end = || pair.master.try_clone_reader().unwrap();
        let _ = to_the_end().chain(to_the_end()).read_to_end(&mut bytes);
        parser.process(&bytes);
        let screen = parser.screen();
        assert!(!child.wait().unwrap().success());
        assert!(
            screen.contents().contains("on purpose")
                && !screen.alternate_screen()
                && !screen.hide_cursor()
        );
    }
}
