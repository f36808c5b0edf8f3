//! The app: a screen, what is open over it, and the keys that work on every screen.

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
    /// The lesson that waits while something else is looked at.
    waiting: Option<Box<LessonScreen>>,
    /// The student's program that is watched, if one is.
    program: Option<Program>,
    pub overlay: Option<Overlay>,
    /// An answer to the last key, shown until the next.
    pub notice: Option<Message>,
    /// The puzzle that the program was started with, and the file that it came from.
    puzzle: Puzzle,
    pub board_file: Option<BoardFile>,
    /// Where a quiz is saved after each answer.
    pub result_file: Option<PathBuf>,
    /// The time of the last tick.
    now: Duration,
    /// The time of the first tick of the jump that is under way.
    jump_began: Option<Duration>,
}

pub enum Overlay {
    /// With how often its page has been turned.
    Help(usize),
    /// With the selected entry.
    Menu(MenuEntry),
    /// The lesson's pages, with the selected one.
    Pages(usize),
    /// What came of saving the picture.
    Saved(Message),
    /// The edit that mends a student's program.
    Edit,
}

impl App {
    pub fn new(screen: Screen, prefs: Prefs) -> App {
        App::with(screen.running().search().puzzle.clone(), Mode::Alone(screen), prefs)
    }

    pub fn teaching(lesson: LessonScreen, prefs: Prefs) -> App {
        App::with(Puzzle::default(), Mode::Lesson(Box::new(lesson)), prefs)
    }

    pub fn debugging(program: Program, prefs: Prefs) -> App {
        App { program: Some(program.clone()), ..App::new(Screen::of(program, &prefs), prefs) }
    }

    fn with(puzzle: Puzzle, mode: Mode, prefs: Prefs) -> App {
        App {
            prefs,
            mode,
            waiting: None,
            program: None,
            overlay: None,
            notice: None,
            puzzle,
            board_file: None,
            result_file: None,
            now: Duration::ZERO,
            jump_began: None,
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

    /// The sets of keys that are live, the one that wins first.
    pub fn scopes(&self) -> Vec<Scope> {
        match self.overlay {
            Some(Overlay::Menu(_) | Overlay::Pages(_)) => {
                [&[Scope::Menu], self.last_scopes()].concat()
            }
            Some(Overlay::Help(_)) => [vec![Scope::Help], self.screen_scopes()].concat(),
            Some(Overlay::Saved(_) | Overlay::Edit) | None => self.screen_scopes(),
        }
    }

    /// The same, as if nothing were open over the screen.
    pub fn screen_scopes(&self) -> Vec<Scope> {
        let mut scopes = self.mode.scopes();
        if !scopes.iter().any(|scope| scope.is_dialog()) {
            // Nothing leads away from a student's program or a saved quiz, which could not be got back.
            let is_ours = self.origin() == Origin::Ours && self.result_file.is_none();
            if is_ours || self.prefs.is_in_browser {
                scopes.push(Scope::Setup);
            }
            if self.waiting.is_some() {
                scopes.insert(0, Scope::Away);
            }
            scopes.push(Scope::Screen);
        }
        scopes.extend(self.last_scopes());
        scopes
    }

    fn last_scopes(&self) -> &'static [Scope] {
        if self.prefs.is_in_browser { &[Scope::Always] } else { &[Scope::Always, Scope::Terminal] }
    }

    pub fn press(&mut self, key: Key) -> Option<Effect> {
        self.update(keys::action(&self.scopes(), key)?)
    }

    /// Pasted text runs no commands. A pasted number is taken where a number is asked for.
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
                let answers = self.saved_answers();
                self.mode.point_at(target);
                (self.saved_answers() != answers).then_some(Effect::SaveResult { is_asked: false })
            }
        }
    }

    pub fn update(&mut self, action: Action) -> Option<Effect> {
        self.notice = None;
        // Any key but the menu's own closes what is open.
        match (self.overlay.take(), action) {
            (Some(Overlay::Menu(entry)), Action::Select(down, _)) => {
                self.overlay = Some(Overlay::Menu(entry.moved(down)))
            }
            (Some(Overlay::Menu(entry)), Action::Confirm) => self.start(entry),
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
                    why => self.notice = why,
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
                let answers = self.saved_answers();
                let reply = self.mode.update(action, &self.prefs);
                self.remember(action);
                let saving = (self.saved_answers() != answers)
                    .then_some(Effect::SaveResult { is_asked: false });
                return self.take(reply).or(saving);
            }
        }
        None
    }

    pub fn quiz(&self) -> Option<&QuizScreen> {
        if let Some(Screen::Quiz(quiz)) = self.screen() { Some(quiz) } else { None }
    }

    /// How many answers the result's file has to hold, if there is such a file.
    fn saved_answers(&self) -> Option<usize> {
        self.result_file.as_ref().and(self.quiz()).map(|screen| screen.quiz.answered.len())
    }

    /// Sets out for the step at which the command line starts.
    pub fn open_at(&mut self, goal: Goal) {
        if let Mode::Alone(Screen::Watch(watch)) = &mut self.mode {
            watch.seek.pending = Some(Wish::Start(goal));
            let _ = watch.grant_wish(&self.prefs);
        }
    }

    pub fn program(&self) -> Option<&Program> {
        self.program.as_ref()
    }

    /// Esc first closes or stops whatever else there is.
    fn escape_stops_fixing(&self) -> bool {
        let is_idle = |watch: &Watch| {
            matches!(watch.interaction, Interaction::Stepping) && !watch.playback.is_playing()
        };
        self.program.as_ref().is_some_and(Program::is_fixing) && self.watched().is_some_and(is_idle)
    }

    /// Takes in news of the student's program.
    pub fn hear(&mut self, news: RunUpdate) -> Option<Effect> {
        let (Some(program), Mode::Alone(Screen::Watch(watch))) =
            (&mut self.program, &mut self.mode)
        else {
            return None;
        };
        // A jump through a trace is over in a moment, and its goal may not outlast the news.
        while watch.is_jumping() {
            if let Reply::Fail(error) = watch.work() {
                return Some(Effect::Fail(error));
            }
        }
        let effect = matches!(news, RunUpdate::Saved).then_some(Effect::RunAgain);
        if let RunUpdate::Started(_) | RunUpdate::HardCodedN(_) = news {
            watch.await_new_run();
            self.overlay.take_if(|open| matches!(open, Overlay::Edit));
        }
        let is_done = matches!(news, RunUpdate::Done);
        program.hear(news);
        self.prefs.base = program.base();
        // What was said of a trace that is still being made may not hold any more.
        if watch.seek.pending.is_some() || is_done {
            self.notice = None;
        }
        let reply = watch.switch_to(Box::new(program.clone()), &self.prefs);
        self.take(reply).or(effect)
    }

    /// Keeps what the user has just chosen, for the screens to come.
    fn remember(&mut self, action: Action) {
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

    fn take(&mut self, reply: Reply) -> Option<Effect> {
        match reply {
            Reply::Done => {}
            Reply::Say(notice) => self.notice = Some(notice),
            Reply::Fail(error) => return Some(Effect::Fail(error)),
        }
        None
    }

    /// A lesson waits meanwhile, and is taken up where it was left.
    fn start(&mut self, entry: MenuEntry) {
        if let MenuEntry::Lesson(number) = entry
            && self.waiting.as_ref().is_some_and(|waiting| waiting.number == Some(number))
        {
            return self.resume_lesson();
        }
        let seed = self.now.subsec_micros().into();
        let other = match self.mode.started(entry, &self.puzzle, seed, &self.prefs) {
            Ok(other) => other,
            Err(why) => {
                self.notice = Some(why);
                return;
            }
        };
        if let Mode::Lesson(lesson) = other {
            self.waiting = Some(lesson);
            return self.resume_lesson();
        }
        if let Mode::Lesson(mut lesson) = std::mem::replace(&mut self.mode, other) {
            if let Some(playback) = lesson.playback_mut() {
                playback.pause();
            }
            self.waiting = Some(lesson);
        }
    }

    fn resume_lesson(&mut self) {
        if let Some(lesson) = self.waiting.take() {
            self.mode = Mode::Lesson(lesson);
        }
    }

    /// Tells the app the time, from any fixed start.
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        let is_jumping = self.is_jumping();
        self.jump_began = is_jumping.then(|| self.jump_began.unwrap_or(now));
        if let Some(playback) = self.playback_mut() {
            playback.tick(now);
        }
    }

    /// The seconds that a jump has still to go at its pace so far, once it has lasted for one.
    pub fn seconds_left(&self) -> Option<f64> {
        let elapsed = self.now.saturating_sub(self.jump_began?).as_secs_f64();
        let (gone, to_go) = self.watched()?.player.distances()?;
        (elapsed >= 1.0 && gone > 0.0 && to_go > 0.0).then(|| elapsed * to_go / gone)
    }

    /// Whether [`App::work`] has anything to do right now.
    pub fn is_busy(&self) -> bool {
        self.running().is_some_and(Running::is_busy)
    }

    /// How long the app can sleep if no key comes; `None` is for ever.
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
        self.take(reply)
    }

    /// A file name for a picture of the screen, without its ending.
    pub fn picture_name(&self) -> String {
        format!("nqueens-{}-step-{}", self.search().n, self.position())
    }

    /// The command that brings this step back.
    pub fn command(&self) -> String {
        match self.screen() {
            Some(screen) => command::for_screen(screen, &self.prefs, self.board_file.as_ref()),
            None => command::for_empty_board(self.search(), &self.prefs),
        }
    }

    /// Shows the name of the file that the picture went to, or why it did not.
    pub fn saved(&mut self, outcome: Result<String, Message>) {
        self.overlay = Some(Overlay::Saved(match outcome {
            Ok(file) => msg!("notice.saved", file = file),
            Err(error) => msg!("notice.not-saved", cause = error),
        }));
    }
}
