//! The app holds the current screen and any overlay, and handles the keys that work on every
//! screen.

use std::path::PathBuf;
use std::time::Duration;

use strum::VariantArray;

use crate::app::command::{self, BoardFile};
use crate::app::cycle::next_item;
use crate::app::keys::{self, Key, KeyScope};
use crate::app::mode::Mode;
use crate::app::screens::{LessonScreen, QuizScreen, RunnableScreen, Screen, WatchScreen};
use crate::app::watchable::{SubjectKind, WatchedProgram};
use crate::app::{
    Action, ActionResponse, Click, CodeScroll, Effect, Interaction, MenuEntry, Overlay,
    PendingSeek, Playback, Prefs, StepMotion, ThemeName,
};
use nqueens_checker::analysis::run_update::RunUpdate;
use nqueens_engine::{Puzzle, Search, SeekGoal};
use nqueens_text::listing::CodeLanguage;
use nqueens_text::{Lang, Message, msg};

/// For this long after a quiz's question appears, the key that reveals the answer is ignored,
/// because the same key hurries the playback towards the question.
const QUESTION_GRACE_TIME: Duration = Duration::from_millis(700);
/// While a step is animated, the screen is drawn at this interval.
const MOTION_FRAME_INTERVAL: Duration = Duration::from_millis(12);

pub struct App {
    pub prefs: Prefs,
    mode: Mode,
    /// The lesson that is suspended while the user looks at another screen.
    pub suspended_lesson: Option<Box<LessonScreen>>,
    /// The student's program that is being debugged, if there is one.
    program: Option<WatchedProgram>,
    pub overlay: Option<Overlay>,
    /// The response to the last key press, which is shown until the next key press.
    pub notice: Option<Message>,
    pub code_scroll: Option<CodeScroll>,
    pub motion: StepMotion,
    /// The time until which a quiz's new question cannot be given up.
    question_protected_until: Duration,
    /// Whether a quiz was waiting for an answer at the last tick.
    was_asking: bool,
    /// The puzzle that the visualizer was started with.
    pub puzzle: Puzzle,
    pub board_file: Option<BoardFile>,
    /// The file to which a quiz is saved after each answer.
    pub result_file: Option<PathBuf>,
    /// The time of the last tick.
    now: Duration,
    /// The value of the clock when it was first updated during the current jump.
    jump_started_at: Option<Duration>,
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
            code_scroll: None,
            motion: StepMotion::default(),
            question_protected_until: Duration::ZERO,
            was_asking: false,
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

    #[cfg(any(target_family = "wasm", test))]
    pub fn screen_mut(&mut self) -> Option<&mut Screen> {
        self.mode.screen_mut()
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

    /// Returns the preferences to draw with. A lesson page can override the language of the
    /// listing.
    pub fn display_prefs(&self) -> Prefs {
        let focus = self.lesson().and_then(LessonScreen::active_page_focus);
        let code = focus.and_then(|focus| focus.code).unwrap_or(self.prefs.code);
        let base = self.lesson().and_then(LessonScreen::program_base).unwrap_or(self.prefs.base);
        Prefs { code, base, ..self.prefs }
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
        if self.subject_kind() == SubjectKind::Recursive {
            return format!("nqueens-calls-step-{}", self.position());
        }
        format!("nqueens-{}-step-{}", self.search().n, self.position())
    }

    /// Returns the command line that reopens the current step.
    pub fn reopen_command(&self) -> String {
        // A built-in lesson's program is not a file that could be opened by itself.
        if let Some(lesson) = self.lesson()
            && let Some(number) = lesson.number
            && lesson.current_page().program().is_some()
        {
            return command::for_lesson_page(number, lesson.page);
        }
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

    pub fn handle_key_press(&mut self, key: Key) -> Option<Effect> {
        self.update(keys::action_for_key(&self.key_scopes(), key)?)
    }

    /// Handles pasted text. A pasted number fills the go-to-step prompt, and any other text is
    /// ignored, so that pasting never runs commands.
    pub fn paste(&mut self, text: &str) {
        if self.key_scopes().contains(&KeyScope::Goto)
            && text.trim().chars().all(|c| c.is_ascii_digit() || c == ',')
        {
            for digit in text.chars().filter(char::is_ascii_digit) {
                self.update(Action::Digit(digit));
            }
        }
    }

    pub fn click(&mut self, click: Click) -> Option<Effect> {
        match click {
            Click::Perform(action) => self.update(action),
            Click::Code(scroll, click) => {
                let effect = click.and_then(|click| self.click(*click));
                self.code_scroll = Some(scroll);
                effect
            }
            Click::Tree(gesture) => {
                self.notice = None;
                self.mode.screen_mut()?.watch_screen_mut()?.handle_tree_gesture(gesture);
                None
            }
            Click::PointAt(target) => {
                self.notice = None;
                let answers = self.saved_answer_count();
                self.mode.handle_click_on(target);
                self.autosave_effect(answers)
            }
        }
    }

    pub fn update(&mut self, action: Action) -> Option<Effect> {
        self.notice = None;
        self.code_scroll = None;
        let has_answers = self.quiz().is_some_and(|screen| !screen.quiz.answered.is_empty());
        let discards_answers = match action {
            // Quitting again quits at once. A result file already holds the answers.
            Action::Quit => {
                self.result_file.is_none()
                    && !self.quiz().is_some_and(QuizScreen::shows_score)
                    && !matches!(self.overlay, Some(Overlay::Discard(..)))
            }
            _ => Overlay::action_replaces_screen(self.overlay.as_ref(), action),
        };
        if has_answers && discards_answers {
            self.overlay = Some(Overlay::Discard(action, self.overlay.take().map(Box::new)));
            return None;
        }
        if action == Action::ShowAnswer && self.now < self.question_protected_until {
            return None;
        }
        self.perform(action)
    }

    fn perform(&mut self, action: Action) -> Option<Effect> {
        // An overlay closes on any action that the overlay does not handle.
        match (self.overlay.take(), action) {
            (Some(Overlay::Discard(confirmed, overlay)), Action::DiscardAnswers) => {
                self.overlay = overlay.map(|overlay| *overlay);
                return self.perform(confirmed);
            }
            (Some(Overlay::Menu(_)), Action::Choose(index)) => {
                self.open_menu_entry(MenuEntry::all()[index])
            }
            (Some(Overlay::Menu(entry)), Action::Select(down, _)) => {
                self.overlay = Some(Overlay::Menu(entry.offset_by(down)))
            }
            (Some(Overlay::Menu(entry)), Action::Confirm) => self.open_menu_entry(entry),
            (Some(Overlay::Pages(page)), Action::Select(down, _)) => {
                let count = self.lesson().map_or(1, LessonScreen::listed_page_count);
                self.overlay =
                    Some(Overlay::Pages((page + count).saturating_add_signed(down) % count));
            }
            (Some(Overlay::Pages(page)), Action::Confirm)
            | (Some(Overlay::Pages(_)), Action::Choose(page)) => {
                let prefs = self.prefs;
                if let Some(lesson) = self.lesson_mut() {
                    lesson.open_listed_page(page, &prefs);
                }
            }
            (Some(Overlay::Help(turns)), Action::TurnHelpPage) => {
                self.overlay = Some(Overlay::Help(turns + 1))
            }
            (Some(_), Action::Escape | Action::Help) | (Some(Overlay::Edit), Action::RevealFix) => {
            }
            (_, Action::RevealFix) if self.program.is_some() => {
                match self.program.as_ref()?.no_fix_message() {
                    None => self.overlay = Some(Overlay::Edit),
                    reason => self.notice = reason,
                }
            }
            (_, Action::Escape) if self.should_escape_stop_fix_search() => {
                return Some(Effect::StopFixing);
            }
            (_, Action::Help) => self.overlay = Some(Overlay::Help(0)),
            (_, Action::OpenMenu) => self.overlay = Some(Overlay::Menu(self.mode.menu_entry())),
            (_, Action::OpenPages) => {
                self.overlay =
                    self.lesson().map(|lesson| Overlay::Pages(lesson.listed_page_index()))
            }
            (_, Action::ResumeLesson) => self.resume_lesson(),
            (_, Action::NextTheme) => {
                self.prefs.theme = next_item(ThemeName::VARIANTS, self.prefs.theme)
            }
            (_, Action::NextCodeLanguage) => {
                self.prefs.code = next_item(CodeLanguage::VARIANTS, self.prefs.code);
                let prefs = self.prefs;
                if let Some(lesson) = self.lesson_mut() {
                    lesson.change_code_language(&prefs);
                }
            }
            (_, Action::NextLanguage) => self.prefs.lang = next_item(&Lang::all(), self.prefs.lang),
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

    /// Returns the groups of key bindings that are active, highest priority first.
    pub fn key_scopes(&self) -> Vec<KeyScope> {
        match self.overlay {
            Some(Overlay::Menu(_) | Overlay::Pages(_)) => {
                [&[KeyScope::Menu], self.global_key_scopes()].concat()
            }
            Some(Overlay::Discard(..)) => [&[KeyScope::Discard], self.global_key_scopes()].concat(),
            Some(Overlay::Help(_)) => {
                [vec![KeyScope::Help], self.key_scopes_without_overlay()].concat()
            }
            Some(Overlay::Saved(_) | Overlay::Edit) | None => self.key_scopes_without_overlay(),
        }
    }

    /// Returns the groups of key bindings that would be active if no overlay, such as the help or
    /// the menu, were open.
    pub fn key_scopes_without_overlay(&self) -> Vec<KeyScope> {
        let mut scopes = self.mode.active_key_scopes();
        if !scopes.iter().any(|scope| scope.is_dialog()) {
            // The user cannot leave a student's program or a quiz with a result file, because the
            // menu has no way back to either.
            let is_built_in = self.subject_kind() == SubjectKind::BuiltIn;
            let can_leave = (is_built_in || self.lesson().is_some()) && self.result_file.is_none();
            if can_leave || self.prefs.is_in_browser {
                if self.subject_kind() != SubjectKind::Recursive
                    && (is_built_in || self.lesson().is_none())
                {
                    scopes.push(KeyScope::BoardSize);
                }
                scopes.push(KeyScope::Setup);
            }
            if self.suspended_lesson.is_some() {
                scopes.insert(0, KeyScope::LessonSuspended);
            }
            scopes.push(KeyScope::Screen);
        }
        scopes.extend(self.global_key_scopes());
        scopes
    }

    fn global_key_scopes(&self) -> &'static [KeyScope] {
        if self.prefs.is_in_browser {
            &[KeyScope::Always]
        } else {
            &[KeyScope::Always, KeyScope::Terminal]
        }
    }

    /// Returns an effect that saves the quiz, if the number of answers has changed.
    fn autosave_effect(&self, answers_before: Option<usize>) -> Option<Effect> {
        if self.saved_answer_count() == answers_before {
            return None;
        }
        Some(Effect::SaveResult { is_asked: false })
    }

    /// Returns the number of answers that the result file must hold, or `None` if there is no
    /// result file.
    fn saved_answer_count(&self) -> Option<usize> {
        self.result_file.as_ref()?;
        Some(self.quiz()?.quiz.answered.len())
    }

    /// Returns true if Esc should stop the search for a fix. That is so only once Esc has nothing
    /// else to do, such as closing a dialog or pausing playback.
    fn should_escape_stop_fix_search(&self) -> bool {
        let is_idle = |watch: &WatchScreen| {
            matches!(watch.interaction, Interaction::Stepping) && !watch.playback.is_playing()
        };
        self.program.as_ref().is_some_and(WatchedProgram::is_searching_for_fix)
            && self.watch_screen().is_some_and(is_idle)
    }

    /// Stores the setting that the user has just changed, so that later screens start with the
    /// setting.
    fn remember_setting(&mut self, action: Action) {
        let Mode::Screen(screen) = &self.mode else { return };
        match (action, screen.runnable().playback(), screen.panes()) {
            (Action::Faster | Action::Slower, Some(playback), _) => {
                self.prefs.speed = playback.speed
            }
            (Action::ToggleByLines, ..) => self.prefs.by_lines = screen.is_stepping_by_lines(),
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

    /// Opens a menu entry. A lesson in progress is suspended, and later resumes at the same place.
    fn open_menu_entry(&mut self, entry: MenuEntry) {
        if let MenuEntry::Lesson(number) = entry
            && self.suspended_lesson.as_ref().is_some_and(|lesson| lesson.number == Some(number))
        {
            return self.resume_lesson();
        }
        let seed = self.now.subsec_micros().into();
        let new_mode = match self.mode.for_menu_entry(entry, &self.puzzle, seed, &self.prefs) {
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
        self.observe_screen();
    }

    /// Updates what depends on when something appeared: the animation of a step, and the protection
    /// of a new question.
    fn observe_screen(&mut self) {
        let surface = self.prefs.surface;
        let can_move = |watch: &&WatchScreen| {
            surface.allows_motion
                && surface.cell_pixels.is_some()
                && watch.is_stepping_slowly_enough_for_motion()
        };
        let step = self.watch_screen().filter(can_move).map(RunnableScreen::position);
        self.motion.update(step, self.now);

        let is_asking = self.quiz().is_some_and(QuizScreen::is_awaiting_scored_answer);
        if is_asking && !self.was_asking {
            self.question_protected_until = self.now + QUESTION_GRACE_TIME;
        }
        self.was_asking = is_asking;
    }

    /// Estimates the seconds that the current jump still needs, from its speed so far. There is no
    /// estimate during the jump's first second.
    pub fn jump_seconds_left(&self) -> Option<f64> {
        let elapsed = self.now.saturating_sub(self.jump_started_at?).as_secs_f64();
        let (steps_done, steps_left) = self.watch_screen()?.player.jump_steps_done_and_left()?;
        if elapsed >= 1.0 && steps_done > 0.0 && steps_left > 0.0 {
            Some(elapsed * steps_left / steps_done)
        } else {
            None
        }
    }

    /// Returns true if [`App::do_work_slice`] has anything to do right now.
    pub fn is_busy(&self) -> bool {
        self.runnable_screen().is_some_and(RunnableScreen::is_busy)
    }

    /// Returns how long the app can sleep if no key is pressed. `None` means indefinitely.
    pub fn idle_timeout(&self) -> Option<Duration> {
        if self.is_busy() {
            Some(Duration::ZERO)
        } else if self.motion.progress().is_some() {
            Some(MOTION_FRAME_INTERVAL)
        } else if self.now < self.question_protected_until {
            Some(self.question_protected_until - self.now)
        } else if self.runnable_screen()?.is_waiting_for_trace() {
            None
        } else {
            self.runnable_screen()?.playback()?.time_until_next_step()
        }
    }

    /// Does a few milliseconds of the most urgent work.
    pub fn do_work_slice(&mut self) -> Option<Effect> {
        let reply = self.mode.screen_mut()?.runnable_mut().do_work_slice();
        self.observe_screen();
        self.apply_reply(reply)
    }

    /// Applies an update about the student's program to the screen.
    pub fn handle_run_update(&mut self, update: RunUpdate) -> Option<Effect> {
        let (Some(program), Mode::Screen(Screen::Watch(watch))) =
            (&mut self.program, &mut self.mode)
        else {
            return None;
        };
        // Finish any jump first. A jump through a trace is fast, and the update may invalidate its
        // goal.
        while watch.is_jumping() {
            if let ActionResponse::Fail(error) = watch.do_work_slice() {
                return Some(Effect::Fail(error));
            }
        }
        let effect = if matches!(update, RunUpdate::Saved) { Some(Effect::RunAgain) } else { None };
        if let RunUpdate::Started(_) | RunUpdate::HardCodedN(_) = update {
            watch.prepare_for_rerun();
            self.overlay.take_if(|open| matches!(open, Overlay::Edit));
        }
        let is_done = matches!(update, RunUpdate::Done);
        program.apply_update(update);
        self.prefs.base = program.index_base();
        // A notice about an incomplete trace may no longer be true.
        if watch.seek.pending.is_some() || is_done {
            self.notice = None;
        }
        let reply = watch.replace_subject(Box::new(program.clone()), &self.prefs);
        self.apply_reply(reply).or(effect)
    }
}
