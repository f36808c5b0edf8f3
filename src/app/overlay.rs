//! What covers the screen and takes the keys.

use super::{App, Effect, Entry, Gallery, Move};
use crate::text::{Message, msg};

/// As many as the largest step number has.
const MAX_DIGITS: usize = 20;

pub enum Overlay {
    Help,
    /// The digits typed so far.
    Goto(String),
    /// The place of the selected entry.
    Menu(usize),
    Gallery(Box<Gallery>),
    /// What came of saving the picture.
    Saved(Message),
}

impl Overlay {
    pub(super) fn select(&mut self, down: isize, right: isize) {
        match self {
            Overlay::Menu(selected) => {
                *selected =
                    (*selected as isize + down).rem_euclid(Entry::all().len() as isize) as usize
            }
            Overlay::Gallery(gallery) => gallery.select(down, right),
            _ => {}
        }
    }
}

impl App {
    /// Pasted text runs no commands. A pasted number is taken where a number is asked for.
    pub fn paste(&mut self, text: &str) {
        if text.trim().chars().all(|c| c.is_ascii_digit() || c == ',') {
            text.chars()
                .filter(char::is_ascii_digit)
                .for_each(|digit| self.type_digit(Some(digit)));
        }
    }

    /// `None` erases the last one.
    pub(super) fn type_digit(&mut self, digit: Option<char>) {
        match (&mut self.overlay, digit) {
            (Some(Overlay::Goto(digits)), Some(digit)) if digits.len() < MAX_DIGITS => {
                digits.push(digit)
            }
            (Some(Overlay::Goto(digits)), None) => _ = digits.pop(),
            _ => {}
        }
    }

    /// Does what the overlay was opened for.
    pub(super) fn accept(&mut self, overlay: Overlay) -> Option<Effect> {
        let way = match overlay {
            Overlay::Goto(digits) if !digits.is_empty() => {
                digits.parse().map_or(Move::LAST, Move::To)
            }
            Overlay::Gallery(gallery) => Move::To(gallery.solutions().get(gallery.current())?.step),
            Overlay::Menu(selected) => {
                self.choose(Entry::all()[selected]);
                return None;
            }
            _ => return None,
        };
        self.stray();
        self.go(way)
    }

    pub(super) fn group(&mut self) {
        let is_symmetric = self.search().is_symmetric();
        match &mut self.overlay {
            Some(Overlay::Gallery(gallery)) if is_symmetric => {
                **gallery = Gallery::first(!gallery.grouped)
            }
            _ => self.notice = Some(msg!("notice.no-symmetry")),
        }
    }
}
