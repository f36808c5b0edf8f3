//! Input, work and drawing in turn, so that none of them waits long for the others.

use std::io::{self, IsTerminal, Write};

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};

use ratatui::layout::Position;

use super::input::Input;
use super::modes;
use crate::app::{App, Effect};
use crate::export::{self, FrameWriter};
use crate::text::{Message, msg};
use crate::ui;

const FRAME: Duration = Duration::from_millis(16);
/// After a key: long enough for most jumps to land unseen, short enough to answer within a frame.
const WORK_AFTER_INPUT: Duration = Duration::from_millis(3);
/// How often an idle program looks whether its terminal is still there.
const WATCHDOG: Duration = Duration::from_millis(500);

/// Why the loop ends.
enum Exit {
    Quit,
    Failed(Message),
    /// It has its effect once the app has been dropped, and has stopped what it started.
    #[cfg(unix)]
    Signal(i32),
}

impl From<io::Error> for Exit {
    fn from(error: io::Error) -> Exit {
        // A write to a closing terminal fails with EIO a moment before it stops being one.
        const EIO: i32 = 5;
        if io::stdout().is_terminal() && !(cfg!(unix) && error.raw_os_error() == Some(EIO)) {
            Exit::Failed(msg!("error.terminal", cause = error.to_string()))
        } else {
            Exit::Quit
        }
    }
}

/// Shows the app until the user quits.
pub fn run(app: App) -> Result<(), Message> {
    super::require()?;
    modes::leave_on_panic();
    let Err(exit) = Session::open(app).and_then(Session::run);
    modes::leave();
    match exit {
        Exit::Quit => Ok(()),
        Exit::Failed(error) => Err(error),
        #[cfg(unix)]
        Exit::Signal(signal) => super::signals::handle(signal)
            .map_err(|error| msg!("error.terminal", cause = error.to_string())),
    }
}

struct Session {
    app: App,
    inputs: Receiver<Input>,
    frames: FrameWriter,
    started: Instant,
    /// Where the mouse button last went down.
    pressed: Position,
}

impl Session {
    fn open(app: App) -> Result<Session, Exit> {
        let (sender, inputs) = mpsc::channel();
        #[cfg(unix)]
        super::signals::listen(sender.clone())?;
        modes::enter()?;
        #[cfg(unix)]
        super::tty::listen(sender)?;
        #[cfg(windows)]
        super::console::listen(sender, super::interrupt::flag());
        Ok(Session {
            app,
            inputs,
            frames: FrameWriter::new(false),
            started: Instant::now(),
            pressed: Position::ORIGIN,
        })
    }

    fn run(mut self) -> Result<std::convert::Infallible, Exit> {
        let mut budget = WORK_AFTER_INPUT;
        loop {
            let began = Instant::now();
            self.app.tick(self.started.elapsed());
            let mut input = self.work(began + budget)?;
            if input.is_none() {
                self.draw()?;
                input = self.wait(began)?;
            }
            budget = match input {
                None => FRAME,
                // Long work is under way, and the answer must not wait for more of it.
                Some(_) if self.app.is_busy() => Duration::ZERO,
                Some(_) => WORK_AFTER_INPUT,
            };
            if let Some(input) = input {
                self.take_burst(input)?;
            }
        }
    }

    /// Works until the deadline, or until there is input.
    fn work(&mut self, deadline: Instant) -> Result<Option<Input>, Exit> {
        while self.app.is_busy() && Instant::now() < deadline {
            let effect = self.app.work();
            self.carry_out(effect)?;
            if let Ok(input) = self.inputs.try_recv() {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }

    /// Sleeps until there is input or the next frame is due.
    fn wait(&self, frame_began: Instant) -> Result<Option<Input>, Exit> {
        let pause = if self.app.is_busy() {
            Duration::ZERO
        } else {
            FRAME.saturating_sub(frame_began.elapsed())
        };
        let idle = self.app.idle_for().map(|idle| idle.max(pause));
        loop {
            if !io::stdout().is_terminal() {
                return Err(Exit::Quit);
            }
            let input = self.inputs.recv_timeout(idle.unwrap_or(WATCHDOG).min(WATCHDOG)).ok();
            if input.is_some() || idle.is_some() {
                return Ok(input);
            }
        }
    }

    /// Takes all the input that is waiting, for up to half a frame, before anything is drawn.
    fn take_burst(&mut self, first: Input) -> Result<(), Exit> {
        let began = Instant::now();
        self.take(first)?;
        while began.elapsed() < FRAME / 2
            && let Ok(input) = self.inputs.try_recv()
        {
            self.take(input)?;
        }
        Ok(())
    }

    fn take(&mut self, input: Input) -> Result<(), Exit> {
        match input {
            Input::Key(key) => {
                let effect = self.app.press(key);
                self.carry_out(effect)?;
            }
            Input::Press(position) => {
                self.pressed = position;
                self.click(None)?;
            }
            Input::Drag(column) => self.click(Some(column))?,
            Input::Paste(text) => self.app.paste(&text),
            // Even at the same size as before, the terminal may have cut or moved what it showed.
            Input::Resize => self.frames = FrameWriter::new(false),
            #[cfg(unix)]
            Input::Signal(signal) if super::signals::is_fatal(signal) => {
                return Err(Exit::Signal(signal));
            }
            #[cfg(unix)]
            Input::Signal(signal) => {
                super::signals::handle(signal)?;
                self.frames = FrameWriter::new(false);
            }
            Input::Closed => return Err(Exit::Quit),
        }
        Ok(())
    }

    fn click(&mut self, dragged: Option<u16>) -> Result<(), Exit> {
        let effect = ui::click(&self.app, super::size(), self.pressed, dragged)
            .and_then(|click| self.app.click(click));
        self.carry_out(effect)
    }

    fn carry_out(&mut self, effect: Option<Effect>) -> Result<(), Exit> {
        match effect {
            None => {}
            Some(Effect::Suspend) => {
                #[cfg(unix)]
                super::signals::suspend()?;
            }
            Some(Effect::Redraw) => self.frames = FrameWriter::new(false),
            Some(Effect::Save) => {
                let (width, height) = super::size();
                let picture = export::svg(&ui::render(&self.app, width, height));
                self.app.saved(export::write_beside(
                    &self.app.picture_name(),
                    "svg",
                    picture.as_bytes(),
                ));
            }
            Some(Effect::Quit) => return Err(Exit::Quit),
            Some(Effect::Fail(error)) => return Err(Exit::Failed(error)),
        }
        Ok(())
    }

    /// Sends the frame in one piece, and nothing at all if it has not changed.
    fn draw(&mut self) -> io::Result<()> {
        let (width, height) = super::size();
        let changes = self.frames.paint(&ui::render(&self.app, width, height));
        if changes.is_empty() || !modes::is_entered() {
            return Ok(());
        }
        let mut frame = Vec::new();
        queue!(frame, BeginSynchronizedUpdate)?;
        frame.extend(changes.as_bytes());
        queue!(frame, EndSynchronizedUpdate)?;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&frame)?;
        stdout.flush()
    }
}
