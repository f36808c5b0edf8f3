//! The app holds the current screen and any overlay, and handles the keys that work on every
//! screen.

use std::path::PathBuf;
use std::time::Duration;

use strum::VariantArray;

use super::command::{self, BoardFile};
use super::cycle::after;
use super::keys::{self, Key, Scope};
use super::mode::Mode;
use super::screens::{LessonScreen, QuizScreen, Running, Screen, Watch};
use super::watchable::{Origin, Program};
use super::{
    Action, Click, Effect, Interaction, MenuEntry, Playback, Prefs, Reply, ThemeName, Wish,
};
use nqueens_checker::analysis::run_update::RunUpdate;
use nqueens_engine::{Goal, Puzzle, Search};
use nqueens_text::listing::CodeLanguage;
use nqueens_text::{Lang, Message, msg};

pub struct App {
    pub prefs: Prefs,
    mode: Mode,
    /// The lesson that is suspended while the user looks at another screen.
    suspended_lesson: Option<Box<LessonScreen>>,
    /// The student's program that is being debugged, if there is one.
    program: Option<Program>,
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
    /// The time of the first tick of the jump that is under way.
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
        App::with_mode(screen.running().search().puzzle.clone(), Mode::Alone(screen), prefs)
    }

    pub fn teaching(lesson: LessonScreen, prefs: Prefs) -> App {
        App::with_mode(Puzzle::default(), Mode::Lesson(Box::new(lesson)), prefs)
    }

    pub fn debugging(program: Program, prefs: Prefs) -> App {
        App { program: Some(program.clone()), ..App::new(Screen::of(program, &prefs), prefs) }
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
    pub fn watched(&self) -> Option<&Watch> {
        self.screen()?.watched()
    }

    fn running(&self) -> Option<&dyn Running> {
        Some(self.screen()?.running())
    }

    /// Returns the playback controls, if the screen has a search that can play.
    pub fn playback_mut(&mut self) -> Option<&mut Playback> {
        self.mode.screen_mut()?.running_mut().playback_mut()
    }

    /// Starts playback, if the screen has a search that can play.
    pub fn play(&mut self) {
        if let Some(playback) = self.playback_mut() {
            playback.play();
        }
    }

    pub fn is_playing(&self) -> bool {
        self.running().and_then(Running::playback).is_some_and(Playback::is_playing)
    }

    pub fn is_jumping(&self) -> bool {
        self.running().is_some_and(Running::is_jumping)
    }

    /// Returns the current step, or the current test of a comparison. A text page is at step 0.
    pub fn position(&self) -> u64 {
        self.running().map_or(0, Running::position)
    }

    /// Says whether the search on screen is built in, or comes from a student's program.
    pub fn origin(&self) -> Origin {
        self.screen().map_or(Origin::Ours, Screen::origin)
    }

    /// Returns the preferences to draw with. A lesson page can override the language of the listing.
    pub fn display_prefs(&self) -> Prefs {
        let focus = self.lesson().and_then(LessonScreen::focus);
        let code = focus.and_then(|focus| focus.code).unwrap_or(self.prefs.code);
        Prefs { code, ..self.prefs }
    }

    pub fn lesson(&self) -> Option<&LessonScreen> {
        match &self.mode {
            Mode::Alone(_) => None,
            Mode::Lesson(lesson) => Some(lesson),
        }
    }

    pub fn lesson_mut(&mut self) -> Option<&mut LessonScreen> {
        match &mut self.mode {
            Mode::Alone(_) => None,
            Mode::Lesson(lesson) => Some(lesson),
        }
    }

    pub fn search(&self) -> &Search {
        self.mode.search()
    }

    /// Returns the key scopes that are active, highest priority first.
    pub fn scopes(&self) -> Vec<Scope> {
        match self.overlay {
            Some(Overlay::Menu(_) | Overlay::Pages(_)) => {
                [&[Scope::Menu], self.global_scopes()].concat()
            }
            Some(Overlay::Help(_)) => [vec![Scope::Help], self.screen_scopes()].concat(),
            Some(Overlay::Saved(_) | Overlay::Edit) | None => self.screen_scopes(),
        }
    }

    /// Returns the key scopes that would be active if no overlay were open.
    pub fn screen_scopes(&self) -> Vec<Scope> {
        let mut scopes = self.mode.scopes();
        if !scopes.iter().any(|scope| scope.is_dialog()) {
            // The user cannot leave a student's program or a quiz with a result file, because the
            // menu has no way back to either.
            let can_leave = self.origin() == Origin::Ours && self.result_file.is_none();
            if can_leave || self.prefs.is_in_browser {
                scopes.push(Scope::Setup);
            }
            if self.suspended_lesson.is_some() {
                scopes.insert(0, Scope::Away);
            }
            scopes.push(Scope::Screen);
        }
        scopes.extend(self.global_scopes());
        scopes
    }

    fn global_scopes(&self) -> &'static [Scope] {
        if self.prefs.is_in_browser { &[Scope::Always] } else { &[Scope::Always, Scope::Terminal] }
    }

    pub fn press(&mut self, key: Key) -> Option<Effect> {
        self.update(keys::action(&self.scopes(), key)?)
    }

    /// Handles pasted text. A pasted number fills the go-to-step prompt, and any other text is
    /// ignored, so that pasting never runs commands.
    pub fn paste(&mut self, text: &str) {
        if self.scopes().contains(&Scope::Goto)
            && text.trim().chars().all(|c| c.is_ascii_digit() || c == ',')
        {
            for digit in text.chars().filter(char::is_ascii_digit) {
                self.update(Action::Digit(digit));
            }
        }
    }

    pub fn click(&mut self, click: Click) -> Option<Effect> {
        match click {
            Click::Does(action) => self.update(action),
            Click::Starts(entry) => {
                self.overlay = Some(Overlay::Menu(entry));
                self.update(Action::Confirm)
            }
            Click::PointsAt(target) => {
                self.notice = None;
                let answers = self.saved_answer_count();
                self.mode.point_at(target);
                self.autosave_effect(answers)
            }
        }
    }

    pub fn update(&mut self, action: Action) -> Option<Effect> {
        self.notice = None;
        // An overlay closes on any action that the overlay does not handle.
        match (self.overlay.take(), action) {
            (Some(Overlay::Menu(entry)), Action::Select(down, _)) => {
                self.overlay = Some(Overlay::Menu(entry.moved(down)))
            }
            (Some(Overlay::Menu(entry)), Action::Confirm) => self.open_menu_entry(entry),
            (Some(Overlay::Pages(page)), Action::Select(down, _)) => {
                let count = self.lesson().map_or(1, |lesson| lesson.lesson.pages.len());
                self.overlay =
                    Some(Overlay::Pages((page + count).saturating_add_signed(down) % count));
            }
            (Some(Overlay::Pages(page)), Action::Confirm) => {
                let prefs = self.prefs;
                if let Some(lesson) = self.lesson_mut() {
                    lesson.turn_to(page, &prefs);
                }
            }
            (Some(Overlay::Help(turns)), Action::TurnHelpPage) => {
                self.overlay = Some(Overlay::Help(turns + 1))
            }
            (Some(_), Action::Escape | Action::Help) | (Some(Overlay::Edit), Action::Reveal) => {}
            (_, Action::Reveal) if self.program.is_some() => {
                match self.program.as_ref()?.without_edit() {
                    None => self.overlay = Some(Overlay::Edit),
                    reason => self.notice = reason,
                }
            }
            (_, Action::Escape) if self.escape_stops_fixing() => return Some(Effect::StopFixing),
            (_, Action::Help) => self.overlay = Some(Overlay::Help(0)),
            (_, Action::OpenMenu) => self.overlay = Some(Overlay::Menu(self.mode.entry())),
            (_, Action::OpenPages) => {
                self.overlay = self.lesson().map(|lesson| Overlay::Pages(lesson.page))
            }
            (_, Action::ResumeLesson) => self.resume_lesson(),
            (_, Action::NextTheme) => {
                self.prefs.theme = after(ThemeName::VARIANTS, self.prefs.theme)
            }
            (_, Action::NextCode) => {
                self.prefs.code = after(CodeLanguage::VARIANTS, self.prefs.code)
            }
            (_, Action::NextLanguage) => self.prefs.lang = after(&Lang::all(), self.prefs.lang),
            (_, Action::Save) => {
                if let Some(playback) = self.playback_mut() {
                    playback.pause();
                }
                return Some(Effect::Save);
            }
            (_, Action::SaveResult) => return Some(Effect::SaveResult { is_asked: true }),
            (open, Action::Suspend) => {
                self.overlay = open;
                return Some(Effect::Suspend);
            }
            (open, Action::Redraw) => {
                self.overlay = open;
                return Some(Effect::Redraw);
            }
            (_, Action::Quit) => return Some(Effect::Quit),
            _ => {
                let answers = self.saved_answer_count();
                let reply = self.mode.update(action, &self.prefs);
                self.remember_setting(action);
                let saving = self.autosave_effect(answers);
                return self.apply_reply(reply).or(saving);
            }
        }
        None
    }

    /// Returns an effect that saves the quiz, if the number of answers has changed.
    fn autosave_effect(&self, answers_before: Option<usize>) -> Option<Effect> {
        if self.saved_answer_count() == answers_before {
            return None;
        }
        Some(Effect::SaveResult { is_asked: false })
    }

    pub fn quiz(&self) -> Option<&QuizScreen> {
        if let Some(Screen::Quiz(quiz)) = self.screen() { Some(quiz) } else { None }
    }

    /// Returns the number of answers that the result file must hold, or `None` if there is no
    /// result file.
    fn saved_answer_count(&self) -> Option<usize> {
        self.result_file.as_ref()?;
        Some(self.quiz()?.quiz.answered.len())
    }

    /// Starts a jump to the position that was given on the command line.
    pub fn open_at(&mut self, goal: Goal) {
        if let Mode::Alone(Screen::Watch(watch)) = &mut self.mode {
            watch.seek.pending = Some(Wish::Start(goal));
            let _ = watch.grant_wish(&self.prefs);
        }
    }

    pub fn program(&self) -> Option<&Program> {
        self.program.as_ref()
    }

    /// Returns true if Esc should stop the search for a fix. Esc first closes any open interaction
    /// and pauses playback.
    fn escape_stops_fixing(&self) -> bool {
        let is_idle = |watch: &Watch| {
            matches!(watch.interaction, Interaction::Stepping) && !watch.playback.is_playing()
        };
        self.program.as_ref().is_some_and(Program::is_fixing) && self.watched().is_some_and(is_idle)
    }

    /// Applies an update about the student's program to the screen.
    pub fn hear(&mut self, update: RunUpdate) -> Option<Effect> {
        let (Some(program), Mode::Alone(Screen::Watch(watch))) =
            (&mut self.program, &mut self.mode)
        else {
            return None;
        };
        // Finish any jump first. A jump through a trace is fast, and the update may invalidate its
        // goal.
        while watch.is_jumping() {
            if let Reply::Fail(error) = watch.work() {
                return Some(Effect::Fail(error));
            }
        }
        let effect = if matches!(update, RunUpdate::Saved) { Some(Effect::RunAgain) } else { None };
        if let RunUpdate::Started(_) | RunUpdate::HardCodedN(_) = update {
            watch.await_new_run();
            self.overlay.take_if(|open| matches!(open, Overlay::Edit));
        }
        let is_done = matches!(update, RunUpdate::Done);
        program.hear(update);
        self.prefs.base = program.base();
        // A notice about an incomplete trace may no longer be true.
        if watch.seek.pending.is_some() || is_done {
            self.notice = None;
        }
        let reply = watch.switch_to(Box::new(program.clone()), &self.prefs);
        self.apply_reply(reply).or(effect)
    }

    /// Stores the setting that the user has just changed, so that later screens start with the
    /// setting.
    fn remember_setting(&mut self, action: Action) {
        let Mode::Alone(screen) = &self.mode else { return };
        match (action, screen.running().playback(), screen.panes()) {
            (Action::Faster | Action::Slower, Some(playback), _) => {
                self.prefs.speed = playback.speed
            }
            (Action::ByLines, ..) => self.prefs.by_lines = screen.is_by_lines(),
            (Action::PauseAtSolutions, Some(playback), _) => {
                self.prefs.pause_at_solutions = playback.pause_at_solutions
            }
            (
                Action::NextView | Action::PreviousView | Action::ShowView(_) | Action::Digit(_),
                _,
                Some(panes),
            ) => self.prefs.view = panes.view,
            _ => {}
        }
    }

    fn apply_reply(&mut self, reply: Reply) -> Option<Effect> {
        match reply {
            Reply::Done => {}
            Reply::Say(notice) => self.notice = Some(notice),
            Reply::Fail(error) => return Some(Effect::Fail(error)),
        }
        None
    }

    /// Opens a menu entry. A lesson in progress is suspended, and later resumes at the same place.
    fn open_menu_entry(&mut self, entry: MenuEntry) {
        if let MenuEntry::Lesson(number) = entry
            && self.suspended_lesson.as_ref().is_some_and(|lesson| lesson.number == Some(number))
        {
            return self.resume_lesson();
        }
        let seed = self.now.subsec_micros().into();
        let new_mode = match self.mode.started(entry, &self.puzzle, seed, &self.prefs) {
            Ok(new_mode) => new_mode,
            Err(reason) => {
                self.notice = Some(reason);
                return;
            }
        };
        if let Mode::Lesson(lesson) = new_mode {
            self.suspended_lesson = Some(lesson);
            return self.resume_lesson();
        }
        if let Mode::Lesson(mut lesson) = std::mem::replace(&mut self.mode, new_mode) {
            if let Some(playback) = lesson.playback_mut() {
                playback.pause();
            }
            self.suspended_lesson = Some(lesson);
        }
    }

    fn resume_lesson(&mut self) {
        if let Some(lesson) = self.suspended_lesson.take() {
            self.mode = Mode::Lesson(lesson);
        }
    }

    /// Sets the app's current time, which is measured from any fixed instant.
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        if self.is_jumping() {
            self.jump_started_at.get_or_insert(now);
        } else {
            self.jump_started_at = None;
        }
        if let Some(playback) = self.playback_mut() {
            playback.tick(now);
        }
    }

    /// Estimates the seconds that the current jump still needs, from its speed so far. There is no
    /// estimate during the jump's first second.
    pub fn seconds_left(&self) -> Option<f64> {
        let elapsed = self.now.saturating_sub(self.jump_started_at?).as_secs_f64();
        let (steps_done, steps_left) = self.watched()?.player.distances()?;
        if elapsed >= 1.0 && steps_done > 0.0 && steps_left > 0.0 {
            Some(elapsed * steps_left / steps_done)
        } else {
            None
        }
    }

    /// Returns true if [`App::work`] has anything to do right now.
    pub fn is_busy(&self) -> bool {
        self.running().is_some_and(Running::is_busy)
    }

    /// Returns how long the app can sleep if no key is pressed. `None` means indefinitely.
    pub fn idle_for(&self) -> Option<Duration> {
        if self.is_busy() {
            Some(Duration::ZERO)
        } else if self.running()?.is_waiting() {
            None
        } else {
            self.running()?.playback()?.wait()
        }
    }

    /// Does a few milliseconds of the most urgent work.
    pub fn work(&mut self) -> Option<Effect> {
        let reply = self.mode.screen_mut()?.running_mut().work();
        self.apply_reply(reply)
    }

    /// Returns a file name, without an extension, for a picture of the screen.
    pub fn picture_name(&self) -> String {
        format!("nqueens-{}-step-{}", self.search().n, self.position())
    }

    /// Returns the command line that reopens the current step.
    pub fn command(&self) -> String {
        match self.screen() {
            Some(screen) => command::for_screen(screen, &self.prefs, self.board_file.as_ref()),
            None => command::for_empty_board(self.search(), &self.prefs),
        }
    }

    /// Shows the name of the file that the picture was saved to, or the reason that saving failed.
    pub fn saved(&mut self, outcome: Result<String, Message>) {
        self.overlay = Some(Overlay::Saved(match outcome {
            Ok(file) => msg!("notice.saved", file = file),
            Err(error) => msg!("notice.not-saved", cause = error),
        }));
    }
}
