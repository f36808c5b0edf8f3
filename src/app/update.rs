//! Which keys are live, and what each action does.

use strum::VariantArray;

use super::keys::{self, Context, Key};
use super::prefs::after;
use super::{Action, App, Effect, Gallery, Mode, Move, Overlay, ThemeName, View};
use crate::classroom::{Answer, Manual, Remark};
use crate::engine::{BoardLine, Square};
use crate::text::listing::Code;
use crate::text::names::Names;
use crate::text::{Lang, msg, sentence};

impl App {
    /// The sets of keys that are live, the one that wins first.
    pub fn contexts(&self) -> Vec<Context> {
        let lesson = self.lesson.as_ref().map(|_| Context::Lesson);
        let bug = self.search().bug.map(|_| Context::Bug);
        let is_own = self.replay.is_none();
        let (mode, is_dialog) = match (&self.overlay, &self.mode) {
            (Some(Overlay::Goto(_)), _) => (vec![Some(Context::Goto)], true),
            (Some(Overlay::Menu(_)), _) => (vec![Some(Context::Menu)], true),
            (Some(Overlay::Gallery(_)), _) => (vec![lesson, Some(Context::Gallery)], true),
            _ if self.open_question().is_some() => (vec![Some(Context::Question), lesson], false),
            _ if self.asking.is_some() || self.quiz.is_some() => {
                (vec![Some(Context::Playout), lesson], false)
            }
            (_, Mode::Watch) if is_own => (
                vec![lesson, bug, Some(Context::Run), Some(Context::Watch), Some(Context::Panes)],
                false,
            ),
            (_, Mode::Watch) => {
                (vec![Some(Context::Replay), Some(Context::Run), Some(Context::Watch)], false)
            }
            (_, Mode::Manual(_)) => (vec![lesson, Some(Context::Manual)], false),
            (_, Mode::Race(_)) => (vec![lesson, Some(Context::Run)], false),
        };
        // A replay that came through a pipe could not be got back, so nothing leads away from one.
        let general = [
            (is_own && !is_dialog).then_some(Context::Setup),
            (!is_dialog).then_some(Context::Screen),
            Some(Context::Always),
        ];
        mode.into_iter().chain(general).flatten().collect()
    }

    pub fn press(&mut self, key: Key) -> Option<Effect> {
        self.update(keys::action(&self.contexts(), key)?)
    }

    pub fn update(&mut self, action: Action) -> Option<Effect> {
        (self.notice, self.inspected) = (None, None);
        if matches!(self.overlay, Some(Overlay::Help | Overlay::Saved(_)))
            && !matches!(action, Action::Help | Action::Escape)
        {
            self.overlay = None;
        }
        if matches!(
            action,
            Action::Move(_)
                | Action::Smaller
                | Action::Larger
                | Action::HandOver
                | Action::Ask
                | Action::FirstMistake
        ) {
            self.stray();
        }
        match action {
            Action::PlayPause => return self.play_or_pause(),
            Action::Move(way) => return self.go(way),
            Action::Faster => self.playback.speed = self.playback.speed.faster(),
            Action::Slower => self.playback.speed = self.playback.speed.slower(),
            Action::PauseAtSolutions => self.toggle_stops(),
            Action::Smaller => self.resize(-1),
            Action::Larger => self.resize(1),
            Action::FirstMistake => return self.go_to_mistake(),
            Action::Reveal => self.reveal(),

            Action::NextView => {
                (self.view, self.diagonals) = (after(View::VARIANTS, self.view), None)
            }
            Action::NextTheme => self.prefs.theme = after(ThemeName::VARIANTS, self.prefs.theme),
            Action::NextCode => self.prefs.code = after(Code::VARIANTS, self.prefs.code),
            Action::NextLanguage => self.prefs.lang = after(&Lang::all(), self.prefs.lang),
            Action::Diagonals => {
                self.diagonals = after(
                    &[None, Some(BoardLine::Rising), Some(BoardLine::Falling)],
                    self.diagonals,
                )
            }

            Action::Help => self.overlay = self.overlay.is_none().then_some(Overlay::Help),
            Action::OpenGoto => self.overlay = Some(Overlay::Goto(String::new())),
            Action::OpenMenu => self.overlay = Some(Overlay::Menu(self.current_entry())),
            Action::OpenGallery => {
                self.playback.pause();
                self.overlay = Some(Overlay::Gallery(Box::new(Gallery::near(self.player.run()))));
            }
            Action::Digit(digit) => self.type_digit(Some(digit)),
            Action::Erase => self.type_digit(None),
            Action::Group => self.group(),
            Action::Select(down, right) => self.select(down, right),
            Action::Confirm => return self.confirm(),
            Action::Point(square) => self.point(square),

            Action::Undo => self.by_hand(Manual::undo),
            Action::Clear => self.by_hand(Manual::clear),
            Action::CanComplete => self.by_hand(Manual::ask),
            Action::HandOver => self.hand_over(),
            Action::Ask => self.ask(None),
            Action::ShowAnswer => self.answer(None),
            Action::GoOn => return self.go_on(),
            Action::NextPage => return self.lesson_forward(),
            Action::PreviousPage => self.lesson_back(),
            Action::ReturnToPage => self.stage_page(),

            Action::Escape => self.escape(),
            Action::Save => {
                self.playback.pause();
                return Some(Effect::Save);
            }
            Action::Suspend => return Some(Effect::Suspend),
            Action::Quit => return Some(Effect::Quit),
        }
        None
    }

    pub(super) fn stray(&mut self) {
        self.lesson.iter_mut().for_each(|presenter| presenter.strayed = true);
    }

    fn play_or_pause(&mut self) -> Option<Effect> {
        let stop = self.stop();
        if self.playback.is_playing() {
            self.playback.pause();
        } else if self.asking.is_some() && stop == Some(self.position()) {
            return self.go_on();
        } else if self.is_finished() && !self.is_jumping() {
            self.notice = Some(msg!("notice.finished"));
        } else {
            if stop.is_none_or(|stop| stop <= self.position()) {
                self.stray();
            }
            self.playback.play();
        }
        None
    }

    fn toggle_stops(&mut self) {
        self.playback.pause_at_solutions ^= true;
        self.notice = Some(msg!(if self.playback.pause_at_solutions {
            "notice.stops-on"
        } else {
            "notice.stops-off"
        }));
    }

    /// Most moves are over in the first slice, before the next key is looked at.
    pub(super) fn go(&mut self, way: Move) -> Option<Effect> {
        self.playback.pause();
        match &mut self.mode {
            Mode::Race(race) => race.request(way),
            _ => self.player.request(way),
        }
        self.work_on_jump()
    }

    fn by_hand(&mut self, change: impl FnOnce(&mut Manual)) {
        if let Mode::Manual(manual) = &mut self.mode {
            change(manual);
        }
    }

    fn select(&mut self, down: isize, right: isize) {
        match (&mut self.overlay, &mut self.asking) {
            (Some(overlay), _) => overlay.select(down, right),
            (None, Some(asking)) => asking.move_cursor(self.player.run(), down, right),
            (None, None) => self.by_hand(|manual| manual.move_cursor(down, right)),
        }
    }

    fn confirm(&mut self) -> Option<Effect> {
        match (self.overlay.take(), &self.asking) {
            (Some(overlay), _) => return self.accept(overlay),
            (None, Some(asking)) => self.answer(Some(asking.cursor(self.player.run()))),
            (None, None) => self.by_hand(|manual| manual.toggle(manual.cursor)),
        }
        None
    }

    /// A click on a square plays it, gives it as an answer, or shows who attacks it.
    fn point(&mut self, square: Square) {
        let run = self.player.run();
        match (&self.mode, &self.asking) {
            (Mode::Watch, None) => {
                self.notice = Some(sentence::attackers(
                    run.search(),
                    run.queens(),
                    square,
                    Names::of(run.search(), self.prefs.base),
                ));
                self.inspected = Some(square);
                self.playback.pause();
            }
            (_, Some(asking)) if matches!(asking.cursor(run), Answer::Square(_)) => {
                self.answer(Some(Answer::Square(square)))
            }
            _ => self.by_hand(|manual| manual.toggle(square)),
        }
    }

    /// Undoes one thing, the most recent first.
    fn escape(&mut self) {
        if self.overlay.take().is_some() {
            return;
        }
        if self.is_jumping() {
            self.notice = Some(msg!("notice.stopped"));
            self.player.stop();
            match &mut self.mode {
                Mode::Race(race) => race.stop(),
                Mode::Manual(manual) => manual.say(Remark::Start),
                Mode::Watch => {}
            }
        } else if !self.playback.is_playing() && self.quiz.is_none() {
            // A remote sends Esc after every F5, and that must not undo a lesson's scene.
            let closed = self.asking.take().is_some();
            self.diagonals = self.diagonals.filter(|_| closed || self.lesson.is_some());
        }
        self.playback.pause();
    }
}
