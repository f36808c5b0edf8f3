//! The event loop alternates between input, background work and drawing, so that none of them is
//! delayed for long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::display::TerminalDisplay;
use super::file;
use super::input::Input;
use super::modes;
use super::probe::GraphicsOption;
use crate::app::screens::QuizScreen;
use crate::app::{App, Effect};
use crate::export;
use crate::ui;
use nqueens_checker::runner::FileWatcher;
use nqueens_text::{Message, msg};

const FRAME_INTERVAL: Duration = Duration::from_millis(16);
/// During a long computation, the time spent computing between two frames is this multiple of the
/// time that the last frame took to draw.
const WORK_TO_DRAWING_RATIO: u32 = 16;
/// During long work, a frame is drawn at least this often.
const MAX_FRAME_INTERVAL: Duration = Duration::from_millis(100);
/// How long the app may compute after a key press before it draws. Most jumps to another step
/// finish in this time, and the screen still responds within one frame.
const WORK_AFTER_INPUT: Duration = Duration::from_millis(3);
/// An idle program checks at this interval whether its terminal has closed.
const TERMINAL_CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// A student's file and its run are polled for updates at this interval.
const WATCHER_POLL_INTERVAL: Duration = Duration::from_millis(50);
/// After a signal, the program waits this long for the terminal's outstanding responses.
#[cfg(unix)]
const RESPONSE_WAIT_AFTER_SIGNAL: Duration = Duration::from_millis(300);

/// The reason why the event loop ends.
enum ExitReason {
    Quit,
    Failed(Message),
    /// A fatal signal arrived. It takes effect after the app has been dropped and has stopped
    /// everything that it started.
    #[cfg(unix)]
    Signal(i32),
}

impl From<io::Error> for ExitReason {
    fn from(error: io::Error) -> ExitReason {
        // While a terminal is closing, writes fail with EIO shortly before `is_terminal` becomes
        // false.
        const EIO: i32 = 5;
        if io::stdout().is_terminal() && !(cfg!(unix) && error.raw_os_error() == Some(EIO)) {
            ExitReason::Failed(msg!("error.terminal", cause = error.to_string()))
        } else {
            ExitReason::Quit
        }
    }
}

/// Runs the app until the user quits. The optional `watcher` supplies updates about a student's
/// program.
pub fn run(
    app: App,
    graphics: GraphicsOption,
    watcher: Option<FileWatcher>,
) -> Result<(), Message> {
    super::require_terminal()?;
    modes::restore_on_panic();
    let exit = match EventLoop::open(app, graphics, watcher) {
        Ok(event_loop) => event_loop.run(),
        Err(exit) => exit,
    };
    modes::restore();
    match exit {
        ExitReason::Quit => Ok(()),
        ExitReason::Failed(error) => Err(error),
        #[cfg(unix)]
        ExitReason::Signal(signal) => super::signals::handle_signal(signal)
            .map_err(|error| msg!("error.terminal", cause = error.to_string())),
    }
}

struct EventLoop {
    app: App,
    watcher: Option<FileWatcher>,
    next_poll: Instant,
    inputs: Receiver<Input>,
    display: TerminalDisplay,
    /// Whether the screen may be out of date, for example because a frame was dropped or the
    /// terminal has responded.
    needs_redraw: bool,
    /// The time that the last frame took to draw.
    drawing_time: Duration,
    started: Instant,
    /// The position where the mouse button was last pressed.
    last_mouse_press: Position,
}

impl EventLoop {
    fn open(
        app: App,
        graphics: GraphicsOption,
        watcher: Option<FileWatcher>,
    ) -> Result<EventLoop, ExitReason> {
        let (sender, inputs) = mpsc::channel();
        let mut display = TerminalDisplay::new(graphics);
        #[cfg(unix)]
        super::signals::spawn_listener(sender.clone())?;
        modes::set_up()?;
        #[cfg(unix)]
        super::tty::spawn_reader(sender, display.is_response_pending.clone())?;
        #[cfg(windows)]
        super::console::spawn_reader(sender, super::interrupt::interrupted_flag());
        display.start_capability_detection()?;
        Ok(EventLoop {
            app,
            watcher,
            next_poll: Instant::now(),
            inputs,
            display,
            needs_redraw: true,
            drawing_time: Duration::ZERO,
            started: Instant::now(),
            last_mouse_press: Position::ORIGIN,
        })
    }

    fn run(mut self) -> ExitReason {
        let Err(exit) = self.run_until_exit();
        let max_wait = match exit {
            #[cfg(unix)]
            ExitReason::Signal(_) => RESPONSE_WAIT_AFTER_SIGNAL,
            _ => Duration::MAX,
        };
        self.wait_for_responses(max_wait);
        exit
    }

    fn run_until_exit(&mut self) -> Result<std::convert::Infallible, ExitReason> {
        let mut budget = WORK_AFTER_INPUT;
        loop {
            let began = Instant::now();
            self.app.tick(self.started.elapsed());
            self.poll_file_watcher()?;
            let mut input = self.do_background_work_until(began + budget)?;
            if input.is_none() {
                self.draw()?;
                input = self.wait_for_input(began)?;
            }
            budget = match input {
                None => (WORK_TO_DRAWING_RATIO * self.drawing_time)
                    .clamp(FRAME_INTERVAL, MAX_FRAME_INTERVAL),
                // Long work is in progress, so draw the result of the input before doing any more
                // work.
                Some(_) if self.app.is_busy() => Duration::ZERO,
                Some(_) => WORK_AFTER_INPUT,
            };
            if let Some(input) = input {
                self.handle_queued_input(input)?;
            }
        }
    }

    /// Does background work until the deadline passes, the user gives input, or a pending frame can
    /// be drawn.
    fn do_background_work_until(&mut self, deadline: Instant) -> Result<Option<Input>, ExitReason> {
        while self.app.is_busy() && Instant::now() < deadline {
            let effect = self.app.do_work_slice();
            self.apply_effect(effect)?;
            match self.inputs.try_recv() {
                Ok(response @ Input::Response(_)) => self.handle_input(response)?,
                Ok(input) => return Ok(Some(input)),
                Err(_) => {}
            }
            if self.is_ready_to_redraw() {
                break;
            }
        }
        Ok(None)
    }

    /// Sleeps until the user gives input or the next frame is due.
    fn wait_for_input(&mut self, frame_began: Instant) -> Result<Option<Input>, ExitReason> {
        let earliest = if self.app.is_busy() { frame_began } else { frame_began + FRAME_INTERVAL };
        let due = self.app.idle_timeout().map(|idle| earliest.max(Instant::now() + idle));
        loop {
            if !io::stdout().is_terminal() {
                return Err(ExitReason::Quit);
            }
            let remaining = due.map_or(TERMINAL_CHECK_INTERVAL, |due| {
                due.saturating_duration_since(Instant::now())
            });
            let poll_interval = if self.watcher.is_some() {
                WATCHER_POLL_INTERVAL
            } else {
                TERMINAL_CHECK_INTERVAL
            };
            match self.inputs.recv_timeout(remaining.min(poll_interval)) {
                Ok(response @ Input::Response(_)) => self.handle_input(response)?,
                Ok(input) => return Ok(Some(input)),
                Err(_) => {}
            }
            self.poll_file_watcher()?;
            if self.is_ready_to_redraw() || due.is_some_and(|due| due <= Instant::now()) {
                return Ok(None);
            }
        }
    }

    fn poll_file_watcher(&mut self) -> Result<(), ExitReason> {
        let Some(watcher) = &mut self.watcher else { return Ok(()) };
        if Instant::now() < self.next_poll {
            return Ok(());
        }
        self.next_poll = Instant::now() + WATCHER_POLL_INTERVAL;
        for update in watcher.poll_updates() {
            self.needs_redraw = true;
            let effect = self.app.handle_run_update(update);
            self.apply_effect(effect)?;
        }
        Ok(())
    }

    fn is_ready_to_redraw(&self) -> bool {
        !self.display.is_processing_last_image() && self.needs_redraw
    }

    /// Waits for the terminal's outstanding responses. A response that arrived after the terminal
    /// was restored would be typed into the shell.
    fn wait_for_responses(&mut self, max_wait: Duration) {
        let began = Instant::now();
        while let Some(remaining) = self.display.response_time_left()
            && let Ok(input) =
                self.inputs.recv_timeout(remaining.min(max_wait.saturating_sub(began.elapsed())))
        {
            match input {
                Input::Response(response) => _ = self.display.handle_response(response),
                Input::Closed => return,
                _ => {}
            }
        }
    }

    /// Handles all queued input, for up to half a frame, before anything is drawn.
    fn handle_queued_input(&mut self, first: Input) -> Result<(), ExitReason> {
        let began = Instant::now();
        self.handle_input(first)?;
        while began.elapsed() < FRAME_INTERVAL / 2
            && let Ok(input) = self.inputs.try_recv()
        {
            self.handle_input(input)?;
        }
        Ok(())
    }

    fn handle_input(&mut self, input: Input) -> Result<(), ExitReason> {
        match input {
            Input::Key(key) => {
                let effect = self.app.handle_key_press(key);
                self.apply_effect(effect)?;
            }
            Input::MousePress(position) => {
                self.last_mouse_press = position;
                self.handle_mouse(None)?;
            }
            Input::MouseDrag(column) => self.handle_mouse(Some(column))?,
            Input::MouseWheel(position, down) => {
                let click = ui::resolve_wheel(&self.app, super::size(), position, down);
                let effect = click.and_then(|click| self.app.click(click));
                self.apply_effect(effect)?;
            }
            Input::Paste(text) => self.app.paste(&text),
            // Even if the size is unchanged, the terminal may have cropped or moved its contents.
            Input::Resize => self.display.force_full_redraw()?,
            Input::Response(response) => {
                self.needs_redraw |= self.display.handle_response(response)?
            }
            #[cfg(unix)]
            Input::Signal(signal) if super::signals::is_fatal(signal) => {
                return Err(ExitReason::Signal(signal));
            }
            #[cfg(unix)]
            Input::Signal(signal) => {
                self.wait_for_responses(RESPONSE_WAIT_AFTER_SIGNAL);
                super::signals::handle_signal(signal)?;
                self.display.force_full_redraw()?;
            }
            Input::Closed => return Err(ExitReason::Quit),
        }
        Ok(())
    }

    fn handle_mouse(&mut self, drag_column: Option<u16>) -> Result<(), ExitReason> {
        let effect =
            ui::resolve_click(&self.app, super::size(), self.last_mouse_press, drag_column)
                .and_then(|click| self.app.click(click));
        self.apply_effect(effect)
    }

    fn apply_effect(&mut self, effect: Option<Effect>) -> Result<(), ExitReason> {
        match effect {
            None => {}
            Some(Effect::Suspend) => {
                self.wait_for_responses(Duration::MAX);
                #[cfg(unix)]
                super::signals::suspend()?;
            }
            Some(Effect::RunAgain) => self.watcher.iter_mut().for_each(FileWatcher::run_again),
            Some(Effect::StopFixing) => {
                self.watcher.iter_mut().for_each(FileWatcher::stop_fix_search)
            }
            Some(Effect::Redraw) => self.display.force_full_redraw()?,
            Some(Effect::Save) => {
                let picture = export::screenshot_svg(&mut self.app, super::size());
                let saved = file::write_with_unused_name(
                    &self.app.picture_file_stem(),
                    "svg",
                    picture.as_bytes(),
                );
                self.app.show_save_result(saved);
            }
            Some(Effect::SaveResult { is_asked }) => self.save_quiz_result(is_asked),
            Some(Effect::Quit) => return Err(ExitReason::Quit),
            Some(Effect::Fail(error)) => return Err(ExitReason::Failed(error)),
        }
        Ok(())
    }

    fn save_quiz_result(&mut self, is_asked: bool) {
        let Some((name, text)) = self.app.quiz().map(QuizScreen::result_file_stem_and_json) else {
            return;
        };
        let saved = match &self.app.result_file {
            Some(path) => {
                file::write(path, text.as_bytes(), true).map(|()| path.display().to_string())
            }
            None => file::write_with_unused_name(&name, "json", text.as_bytes()),
        };
        self.app.notice = match saved {
            Ok(file) if is_asked => Some(msg!("quiz.saved", file = file)),
            Ok(_) => None,
            Err(error) => Some(msg!("notice.not-saved", cause = error)),
        };
    }

    fn draw(&mut self) -> io::Result<()> {
        self.needs_redraw = self.display.is_processing_last_image();
        if self.needs_redraw {
            return Ok(());
        }
        let began = Instant::now();
        let (width, height) = super::size();
        self.app.prefs.surface = self.display.refresh_capabilities();
        self.display.show_frame(ui::render(&self.app, width, height))?;
        self.drawing_time = began.elapsed();
        Ok(())
    }
}
