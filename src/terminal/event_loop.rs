//! Input, work and drawing in turn, so that none of them waits long for the others.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::display::Display;
use super::file;
use super::input::Input;
use super::modes;
use super::probe::Graphics;
use crate::app::screens::QuizScreen;
use crate::app::{App, Effect};
use crate::export;
use crate::ui;
use nqueens_checker::runner::Follower;
use nqueens_text::{Message, msg};

const FRAME: Duration = Duration::from_millis(16);
/// Drawing may take one part in so many of the time that long work has, down to so few frames.
const WORK_PER_DRAWING: u32 = 16;
const SLOWEST_FRAME: Duration = Duration::from_millis(100);
/// After a key: long enough for most jumps to land unseen, short enough to answer within a frame.
const WORK_AFTER_INPUT: Duration = Duration::from_millis(3);
/// How often an idle program looks whether its terminal is still there.
const WATCHDOG: Duration = Duration::from_millis(500);
/// How often a student's file and its run are looked at.
const LISTEN_EVERY: Duration = Duration::from_millis(50);
/// A signal leaves this long for the terminal's last answers.
#[cfg(unix)]
const HASTE: Duration = Duration::from_millis(300);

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

/// Shows the app until the user quits. A `follower` brings it news of a student's program.
pub fn run(app: App, graphics: Graphics, follower: Option<Follower>) -> Result<(), Message> {
    super::require()?;
    modes::leave_on_panic();
    let exit = Session::open(app, graphics, follower).map_or_else(|exit| exit, Session::run);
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
    follower: Option<Follower>,
    next_listen: Instant,
    inputs: Receiver<Input>,
    display: Display,
    /// Whether the screen may be out of date: a frame was dropped, or the terminal has answered.
    is_frame_owed: bool,
    /// How long the last frame took.
    drawing_time: Duration,
    started: Instant,
    /// Where the mouse button last went down.
    pressed: Position,
}

impl Session {
    fn open(app: App, graphics: Graphics, follower: Option<Follower>) -> Result<Session, Exit> {
        let ((sender, inputs), mut display) = (mpsc::channel(), Display::new(graphics));
        #[cfg(unix)]
        super::signals::listen(sender.clone())?;
        modes::enter()?;
        #[cfg(unix)]
        super::tty::listen(sender, display.is_answer_due.clone())?;
        #[cfg(windows)]
        super::console::listen(sender, super::interrupt::flag());
        display.open()?;
        Ok(Session {
            app,
            follower,
            next_listen: Instant::now(),
            inputs,
            display,
            is_frame_owed: true,
            drawing_time: Duration::ZERO,
            started: Instant::now(),
            pressed: Position::ORIGIN,
        })
    }

    fn run(mut self) -> Exit {
        let Err(exit) = self.go_round();
        self.await_answers(match exit {
            #[cfg(unix)]
            Exit::Signal(_) => HASTE,
            _ => Duration::MAX,
        });
        exit
    }

    fn go_round(&mut self) -> Result<std::convert::Infallible, Exit> {
        let mut budget = WORK_AFTER_INPUT;
        loop {
            let began = Instant::now();
            self.app.tick(self.started.elapsed());
            self.listen()?;
            let mut input = self.work(began + budget)?;
            if input.is_none() {
                self.draw()?;
                input = self.wait(began)?;
            }
            budget = match input {
                None => (WORK_PER_DRAWING * self.drawing_time).clamp(FRAME, SLOWEST_FRAME),
                // Long work is under way, and the answer must not wait for more of it.
                Some(_) if self.app.is_busy() => Duration::ZERO,
                Some(_) => WORK_AFTER_INPUT,
            };
            if let Some(input) = input {
                self.take_burst(input)?;
            }
        }
    }

    /// Works until the deadline, until the user does something, or until the answer to what they
    /// did can be drawn.
    fn work(&mut self, deadline: Instant) -> Result<Option<Input>, Exit> {
        while self.app.is_busy() && Instant::now() < deadline {
            let effect = self.app.work();
            self.carry_out(effect)?;
            match self.inputs.try_recv() {
                Ok(reply @ Input::Response(_)) => self.take(reply)?,
                Ok(input) => return Ok(Some(input)),
                Err(_) => {}
            }
            if self.can_catch_up() {
                break;
            }
        }
        Ok(None)
    }

    /// Sleeps until the user does something or the next frame is due.
    fn wait(&mut self, frame_began: Instant) -> Result<Option<Input>, Exit> {
        let earliest = if self.app.is_busy() { frame_began } else { frame_began + FRAME };
        let due = self.app.idle_for().map(|idle| earliest.max(Instant::now() + idle));
        loop {
            if !io::stdout().is_terminal() {
                return Err(Exit::Quit);
            }
            let left = due.map_or(WATCHDOG, |due| due.saturating_duration_since(Instant::now()));
            let longest = if self.follower.is_some() { LISTEN_EVERY } else { WATCHDOG };
            match self.inputs.recv_timeout(left.min(longest)) {
                Ok(reply @ Input::Response(_)) => self.take(reply)?,
                Ok(input) => return Ok(Some(input)),
                Err(_) => {}
            }
            self.listen()?;
            if self.can_catch_up() || due.is_some_and(|due| due <= Instant::now()) {
                return Ok(None);
            }
        }
    }

    fn listen(&mut self) -> Result<(), Exit> {
        let Some(follower) = self.follower.as_mut().filter(|_| self.next_listen <= Instant::now())
        else {
            return Ok(());
        };
        self.next_listen = Instant::now() + LISTEN_EVERY;
        for news in follower.news() {
            self.is_frame_owed = true;
            let effect = self.app.hear(news);
            self.carry_out(effect)?;
        }
        Ok(())
    }

    fn can_catch_up(&self) -> bool {
        !self.display.is_behind() && self.is_frame_owed
    }

    /// An answer that came after the terminal was handed back would be typed into the shell.
    fn await_answers(&mut self, most: Duration) {
        let began = Instant::now();
        while let Some(left) = self.display.answer_due_in()
            && let Ok(input) =
                self.inputs.recv_timeout(left.min(most.saturating_sub(began.elapsed())))
        {
            match input {
                Input::Response(reply) => _ = self.display.hear(reply),
                Input::Closed => return,
                _ => {}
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
            Input::Resize => self.display.start_afresh()?,
            Input::Response(reply) => self.is_frame_owed |= self.display.hear(reply)?,
            #[cfg(unix)]
            Input::Signal(signal) if super::signals::is_fatal(signal) => {
                return Err(Exit::Signal(signal));
            }
            #[cfg(unix)]
            Input::Signal(signal) => {
                self.await_answers(HASTE);
                super::signals::handle(signal)?;
                self.display.start_afresh()?;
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
                self.await_answers(Duration::MAX);
                #[cfg(unix)]
                super::signals::suspend()?;
            }
            Some(Effect::RunAgain) => self.follower.iter_mut().for_each(Follower::run_again),
            Some(Effect::StopFixing) => self.follower.iter_mut().for_each(Follower::stop_fixing),
            Some(Effect::Redraw) => self.display.start_afresh()?,
            Some(Effect::Save) => {
                let picture = export::snapshot(&mut self.app, super::size());
                self.app.saved(file::write_beside(
                    &self.app.picture_name(),
                    "svg",
                    picture.as_bytes(),
                ));
            }
            Some(Effect::SaveResult { is_asked }) => self.save_result(is_asked),
            Some(Effect::Quit) => return Err(Exit::Quit),
            Some(Effect::Fail(error)) => return Err(Exit::Failed(error)),
        }
        Ok(())
    }

    fn save_result(&mut self, is_asked: bool) {
        let Some((name, text)) = self.app.quiz().map(QuizScreen::result) else { return };
        let saved = match &self.app.result_file {
            Some(path) => {
                file::write(path, text.as_bytes(), true).map(|()| path.display().to_string())
            }
            None => file::write_beside(&name, "json", text.as_bytes()),
        };
        self.app.notice = match saved {
            Ok(file) => is_asked.then(|| msg!("quiz.saved", file = file)),
            Err(why) => Some(msg!("notice.not-saved", cause = why)),
        };
    }

    fn draw(&mut self) -> io::Result<()> {
        self.is_frame_owed = self.display.is_behind();
        if self.is_frame_owed {
            return Ok(());
        }
        let (began, (width, height)) = (Instant::now(), super::size());
        self.app.prefs.surface = self.display.surface();
        self.display.show(ui::render(&self.app, width, height))?;
        self.drawing_time = began.elapsed();
        Ok(())
    }
}
