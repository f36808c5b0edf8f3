//! The app holds the current screen and any overlay, and handles the keys that work on every
//! screen.

mod background;
mod input;

use std::path::PathBuf;
use std::time::Duration;

use crate::app::command::{self, BoardFile};
use crate::app::mode::Mode;
use crate::app::screens::{LessonScreen, QuizScreen, RunnableScreen, Screen, WatchScreen};
use crate::app::watchable::{SubjectKind, WatchedProgram};
use crate::app::{ActionResponse, Effect, MenuEntry, PendingSeek, Playback, Prefs};
use nqueens_engine::{Puzzle, Search, SeekGoal};
use nqueens_text::{Message, msg};

pub struct App {
    pub prefs: Prefs,
    mode: Mode,
    /// The lesson that is suspended while the user looks at another screen.
    suspended_lesson: Option<Box<LessonScreen>>,
    /// The student's program that is being debugged, if there is one.
    program: Option<WatchedProgram>,
    pub overlay: Option<Overlay>,
    /// The response to the last key press, which is shown until the next key press.
    pub notice: Option<Message>,
    /// The puzzle that the visualizer was started with.
    puzzle: Puzzle,
    pub board_file: Option<BoardFile>,
    /// The file to which a quiz is saved after each answer.
    pub result_file: Option<PathBuf>,
    /// The time of the last tick.
    now: Duration,
    /// The value of the clock when it was first updated during the current jump.
    jump_started_at: Option<Duration>,
}

pub enum Overlay {
    /// The help overlay, with the number of times that its page has been turned.
    Help(usize),
    /// The main menu, with the selected entry.
    Menu(MenuEntry),
    /// The list of the lesson's pages, with the index of the selected page.
    Pages(usize),
    /// A message that says whether the screen was saved.
    Saved(Message),
    /// The edit that fixes a student's program.
    Edit,
}

impl App {
    pub fn new(screen: Screen, prefs: Prefs) -> App {
        App::with_mode(screen.runnable().search().puzzle.clone(), Mode::Screen(screen), prefs)
    }

    pub fn for_lesson(lesson: LessonScreen, prefs: Prefs) -> App {
        App::with_mode(Puzzle::default(), Mode::Lesson(Box::new(lesson)), prefs)
    }

    pub fn for_program(program: WatchedProgram, prefs: Prefs) -> App {
        App {
            program: Some(program.clone()),
            ..App::new(Screen::for_subject(program, &prefs), prefs)
        }
    }

    fn with_mode(puzzle: Puzzle, mode: Mode, prefs: Prefs) -> App {
        App {
            prefs,
            mode,
            suspended_lesson: None,
            program: None,
            overlay: None,
            notice: None,
            puzzle,
            board_file: None,
            result_file: None,
            now: Duration::ZERO,
            jump_started_at: None,
        }
    }

    /// Returns the screen, or `None` on a lesson's text page.
    pub fn screen(&self) -> Option<&Screen> {
        self.mode.screen()
    }

    /// Returns the watch screen, which a quiz also contains.
    pub fn watch_screen(&self) -> Option<&WatchScreen> {
        self.screen()?.watch_screen()
    }

    fn runnable_screen(&self) -> Option<&dyn RunnableScreen> {
        Some(self.screen()?.runnable())
    }

    /// Returns the playback controls, if the screen has a search that can play.
    pub fn playback_mut(&mut self) -> Option<&mut Playback> {
        self.mode.screen_mut()?.runnable_mut().playback_mut()
    }

    /// Starts playback, if the screen has a search that can play.
    pub fn play(&mut self) {
        if let Some(playback) = self.playback_mut() {
            playback.play();
        }
    }

    pub fn is_playing(&self) -> bool {
        self.runnable_screen().and_then(RunnableScreen::playback).is_some_and(Playback::is_playing)
    }

    pub fn is_jumping(&self) -> bool {
        self.runnable_screen().is_some_and(RunnableScreen::is_jumping)
    }

    /// Returns the current step number, or the number of tests so far when two algorithms are
    /// compared. Returns 0 on a lesson page that has only text.
    pub fn position(&self) -> u64 {
        self.runnable_screen().map_or(0, RunnableScreen::position)
    }

    /// Says whether the search on screen is built in, or comes from a student's program.
    pub fn subject_kind(&self) -> SubjectKind {
        self.screen().map_or(SubjectKind::BuiltIn, Screen::subject_kind)
    }

    /// Returns the preferences to draw with. A lesson page can override the language of the listing.
    pub fn display_prefs(&self) -> Prefs {
        let focus = self.lesson().and_then(LessonScreen::active_page_focus);
        let code = focus.and_then(|focus| focus.code).unwrap_or(self.prefs.code);
        Prefs { code, ..self.prefs }
    }

    pub fn lesson(&self) -> Option<&LessonScreen> {
        match &self.mode {
            Mode::Screen(_) => None,
            Mode::Lesson(lesson) => Some(lesson),
        }
    }

    pub fn lesson_mut(&mut self) -> Option<&mut LessonScreen> {
        match &mut self.mode {
            Mode::Screen(_) => None,
            Mode::Lesson(lesson) => Some(lesson),
        }
    }

    pub fn search(&self) -> &Search {
        self.mode.search()
    }

    pub fn quiz(&self) -> Option<&QuizScreen> {
        if let Some(Screen::Quiz(quiz)) = self.screen() { Some(quiz) } else { None }
    }

    /// Starts a jump to the position that was given on the command line.
    pub fn jump_to_start_position(&mut self, goal: SeekGoal) {
        if let Mode::Screen(Screen::Watch(watch)) = &mut self.mode {
            watch.seek.pending = Some(PendingSeek::Start(goal));
            let _ = watch.run_pending_seek(&self.prefs);
        }
    }

    pub fn program(&self) -> Option<&WatchedProgram> {
        self.program.as_ref()
    }

    fn apply_reply(&mut self, reply: ActionResponse) -> Option<Effect> {
        match reply {
            ActionResponse::Done => {}
            ActionResponse::Notice(notice) => self.notice = Some(notice),
            ActionResponse::Fail(error) => return Some(Effect::Fail(error)),
        }
        None
    }

    /// Returns a file name, without an extension, for a picture of the screen.
    pub fn picture_file_stem(&self) -> String {
        format!("nqueens-{}-step-{}", self.search().n, self.position())
    }

    /// Returns the command line that reopens the current step.
    pub fn reopen_command(&self) -> String {
        match self.screen() {
            Some(screen) => command::for_screen(screen, &self.prefs, self.board_file.as_ref()),
            None => command::for_empty_board(self.search(), &self.prefs),
        }
    }

    /// Shows the name of the file that the picture was saved to, or the reason that saving failed.
    pub fn show_save_result(&mut self, outcome: Result<String, Message>) {
        self.overlay = Some(Overlay::Saved(match outcome {
            Ok(file) => msg!("notice.saved", file = file),
            Err(error) => msg!("notice.not-saved", cause = error),
        }));
    }
}
