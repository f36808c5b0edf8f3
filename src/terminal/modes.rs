//! Sets the terminal up for the app, and restores its original state afterwards.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::style::ResetColor;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};

static IS_ACTIVE: AtomicBool = AtomicBool::new(false);

pub fn is_terminal_set_up() -> bool {
    IS_ACTIVE.load(Ordering::SeqCst)
}

pub fn set_up() -> io::Result<()> {
    IS_ACTIVE.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, Hide, EnableMouseCapture)?;
    // The classic Windows console has no bracketed paste mode, and the app works without it.
    let _ = execute!(stdout(), EnableBracketedPaste);
    Ok(())
}

/// Restores the terminal's original modes. This is safe to call at any time. Errors are ignored,
/// since the terminal may have closed.
pub fn restore() {
    if IS_ACTIVE.swap(false, Ordering::SeqCst) {
        let _ = execute!(stdout(), DisableBracketedPaste);
        let _ = execute!(stdout(), DisableMouseCapture, ResetColor);
        // Clear the screen first, because some terminals keep showing an image after leaving the
        // alternate screen.
        let _ = execute!(stdout(), Clear(ClearType::All), LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Installs a hook that restores the terminal before a panic is reported, so that the report stays
/// on the screen.
pub fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// This test runs itself again on a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_is_reported_on_the_restored_screen() {
        if std::env::var_os("PANIC_ON_SCREEN").is_some() {
            color_eyre::install().unwrap();
            restore_on_panic();
            set_up().unwrap();
            panic!("on purpose");
        }
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_is_reported_on_the_restored_screen", "--nocapture"]);
        command.env("PANIC_ON_SCREEN", "1");
        let pair =
            native_pty_system().openpty(PtySize { rows: 200, ..PtySize::default() }).unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut parser = vt100::Parser::new(200, 80, 0);
        let mut bytes = Vec::new();
        // Linux can report the end of the output before the last bytes arrive, so the output is
        // read to the end twice.
        let new_reader = || pair.master.try_clone_reader().unwrap();
        let _ = new_reader().chain(new_reader()).read_to_end(&mut bytes);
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
