//! These methods turn keys, clicks and pasted text into changes of the app.

use strum::VariantArray;

use super::{App, Overlay};
use crate::app::cycle::next_item;
use crate::app::keys::{self, Key, KeyScope};
use crate::app::mode::Mode;
use crate::app::screens::WatchScreen;
use crate::app::watchable::{SubjectKind, WatchedProgram};
use crate::app::{Action, Click, Effect, Interaction, MenuEntry, ThemeName};
use nqueens_text::Lang;
use nqueens_text::listing::CodeLanguage;

impl App {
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
            Click::OpenEntry(entry) => {
                self.overlay = Some(Overlay::Menu(entry));
                self.update(Action::Confirm)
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
        // An overlay closes on any action that the overlay does not handle.
        match (self.overlay.take(), action) {
            (Some(Overlay::Menu(entry)), Action::Select(down, _)) => {
                self.overlay = Some(Overlay::Menu(entry.offset_by(down)))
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
                    lesson.turn_to_page(page, &prefs);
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
                self.overlay = self.lesson().map(|lesson| Overlay::Pages(lesson.page))
            }
            (_, Action::ResumeLesson) => self.resume_lesson(),
            (_, Action::NextTheme) => {
                self.prefs.theme = next_item(ThemeName::VARIANTS, self.prefs.theme)
            }
            (_, Action::NextCodeLanguage) => {
                self.prefs.code = next_item(CodeLanguage::VARIANTS, self.prefs.code)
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
            let can_leave =
                self.subject_kind() == SubjectKind::BuiltIn && self.result_file.is_none();
            if can_leave || self.prefs.is_in_browser {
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
}
