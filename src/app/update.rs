//! What each action does.

use super::keys::{self, Context, Key};
use super::prefs::after;
use super::{Action, App, Effect, Entry, Gallery, Move, Overlay, ThemeName, View};
use crate::engine::{Line, MAX_N, Search, Square};
use crate::text::listing::Code;
use crate::text::names::Names;
use crate::text::sentence;
use crate::text::{Lang, msg};

/// As many as the largest step number has.
const MOST_DIGITS: usize = 20;

impl App {
    /// The sets of keys that are live, the one that wins first.
    pub fn contexts(&self) -> Vec<Context> {
        match self.overlay {
            Some(Overlay::Goto(_)) => vec![Context::Goto, Context::Always],
            Some(Overlay::Menu(_)) => vec![Context::Menu, Context::Always],
            Some(Overlay::Gallery(_)) => vec![Context::Gallery, Context::Always],
            Some(Overlay::Help) | None => {
                let bug = self.player.run().search().bug.map(|_| Context::Bug);
                bug.into_iter()
                    .chain([Context::Run, Context::Watch, Context::Screen, Context::Always])
                    .collect()
            }
        }
    }

    pub fn press(&mut self, key: Key) -> Option<Effect> {
        self.update(keys::action(&self.contexts(), key)?)
    }

    /// Pasted text runs no commands. A pasted number is taken where a number is asked for.
    pub fn paste(&mut self, text: &str) {
        if text.trim().chars().all(|c| c.is_ascii_digit() || c == ',') {
            text.chars().filter(char::is_ascii_digit).for_each(|digit| self.type_digit(digit));
        }
    }

    pub fn update(&mut self, action: Action) -> Option<Effect> {
        (self.notice, self.inspected) = (None, None);
        if matches!(self.overlay, Some(Overlay::Help))
            && !matches!(action, Action::Help | Action::Escape)
        {
            self.overlay = None;
        }
        match action {
            Action::PlayPause => self.play_or_pause(),
            Action::Move(way) => return self.go(way),
            Action::Faster => self.playback.speed = self.playback.speed.faster(),
            Action::Slower => self.playback.speed = self.playback.speed.slower(),
            Action::PauseAtSolutions => {
                self.playback.pause_at_solutions ^= true;
                self.notice = Some(msg!(if self.playback.pause_at_solutions {
                    "notice.stops-on"
                } else {
                    "notice.stops-off"
                }));
            }
            Action::OpenGoto => self.overlay = Some(Overlay::Goto(String::new())),
            Action::Digit(digit) => self.type_digit(digit),
            Action::Erase => {
                if let Some(Overlay::Goto(digits)) = &mut self.overlay {
                    digits.pop();
                }
            }
            Action::Confirm => return self.confirm(),
            Action::Smaller => self.resize(-1),
            Action::Larger => self.resize(1),
            Action::NextView => (self.view, self.diagonals) = (after(&View::ALL, self.view), None),
            Action::NextCode => self.prefs.code = after(&Code::ALL, self.prefs.code),
            Action::NextLanguage => self.prefs.lang = after(&Lang::all(), self.prefs.lang),
            Action::Diagonals => {
                self.diagonals =
                    after(&[None, Some(Line::Rising), Some(Line::Falling)], self.diagonals)
            }
            Action::FirstMistake => return self.go_to_mistake(),
            Action::Reveal => self.reveal(),
            Action::OpenMenu => self.overlay = Some(Overlay::Menu(self.current_entry())),
            Action::OpenGallery => {
                self.playback.pause();
                self.overlay = Some(Overlay::Gallery(Box::new(Gallery::near(self.player.run()))));
            }
            Action::Group => self.group(),
            Action::Point(square) => self.inspect(square),
            Action::Select(down, right) => self.select(down, right),
            Action::NextTheme => self.prefs.theme = after(&ThemeName::ALL, self.prefs.theme),
            Action::Help => self.overlay = self.overlay.is_none().then_some(Overlay::Help),
            Action::Escape => self.escape(),
            Action::Suspend => return Some(Effect::Suspend),
            Action::Quit => return Some(Effect::Quit),
        }
        None
    }

    fn play_or_pause(&mut self) {
        if self.playback.is_playing() {
            self.playback.pause();
        } else if self.player.run().is_finished() && !self.player.is_jumping() {
            self.notice = Some(msg!("notice.finished"));
        } else {
            self.playback.play();
        }
    }

    /// Most moves are over in the first slice, before the next key is looked at.
    pub(super) fn go(&mut self, way: Move) -> Option<Effect> {
        self.playback.pause();
        self.player.request(way);
        self.work_on_jump()
    }

    fn type_digit(&mut self, digit: char) {
        if let Some(Overlay::Goto(digits)) = &mut self.overlay
            && digits.len() < MOST_DIGITS
        {
            digits.push(digit);
        }
    }

    fn confirm(&mut self) -> Option<Effect> {
        match self.overlay.take() {
            Some(Overlay::Goto(digits)) if !digits.is_empty() => {
                self.go(digits.parse().map_or(Move::LAST, Move::To))
            }
            Some(Overlay::Gallery(gallery)) => {
                self.go(Move::To(gallery.exhibits().get(gallery.current())?.step))
            }
            Some(Overlay::Menu(selected)) => {
                self.choose(Entry::all()[selected]);
                None
            }
            _ => None,
        }
    }

    fn select(&mut self, down: isize, right: isize) {
        match &mut self.overlay {
            Some(Overlay::Menu(selected)) => {
                *selected =
                    (*selected as isize + down).rem_euclid(Entry::all().len() as isize) as usize
            }
            Some(Overlay::Gallery(gallery)) => gallery.select(down, right),
            _ => {}
        }
    }

    fn group(&mut self) {
        match &mut self.overlay {
            Some(Overlay::Gallery(gallery)) if self.player.run().search().is_symmetric() => {
                **gallery = Gallery::first(!gallery.grouped)
            }
            _ => self.notice = Some(msg!("notice.no-symmetry")),
        }
    }

    fn inspect(&mut self, square: Square) {
        self.playback.pause();
        let run = self.player.run();
        let names = Names { order: run.search().order, base: self.prefs.base };
        self.notice = Some(sentence::attackers(run.search(), run.queens(), square, names));
        self.inspected = Some(square);
    }

    fn resize(&mut self, by: isize) {
        let search = self.player.run().search();
        match search.n.saturating_add_signed(by) {
            n @ 1..=MAX_N => self.watch(&Search { n, ..search.clone() }),
            _ => self.notice = Some(msg!("notice.size-limit", most = MAX_N)),
        }
    }

    fn escape(&mut self) {
        if self.overlay.take().is_some() {
            return;
        }
        if self.player.is_jumping() {
            self.player.stop();
            self.notice = Some(msg!("notice.stopped"));
        } else if !self.playback.is_playing() {
            self.diagonals = None;
        }
        self.playback.pause();
    }
}
