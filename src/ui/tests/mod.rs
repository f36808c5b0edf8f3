//! Tests that press keys, draw, and read the screen.

mod board;
mod compare;
mod explaining;
mod exploring;
mod help;
mod inquiry;
mod lessons;
mod lines;
mod manual;
mod pictures;
mod program;
mod quiz;
mod replay;
mod screens;
mod sizes;
mod stress;
mod what_if;

use ratatui::buffer::Buffer;

use crate::app::screens::{LessonScreen, Screen};
use crate::app::tests::{press, settle, watch, watched};
use crate::app::{App, Prefs, Speed};
use crate::export::text;

/// In cells.
fn render(app: &App, width: u16, height: u16) -> Buffer {
    super::render(app, width, height).buffer
}

pub fn screen(app: &App) -> String {
    text(&render(app, 80, 24))
}

fn after(mut app: App, keys: &str) -> App {
    press(&mut app, keys);
    app
}

fn open(screen: impl FnOnce(&Prefs) -> Screen) -> App {
    let prefs = Prefs { speed: Speed::MAX, ..Prefs::default() };
    let mut app = App::new(screen(&prefs), prefs);
    settle(&mut app);
    app
}

fn lesson(number: usize) -> App {
    lesson_with(number, Prefs::default())
}

fn lesson_with(number: usize, prefs: Prefs) -> App {
    let mut app = App::teaching(LessonScreen::built_in(number, &prefs), prefs);
    settle(&mut app);
    app
}

/// Where `needle` starts on the screen. The row before it must have no wide characters.
fn place(buffer: &Buffer, needle: &str) -> (u16, u16) {
    let text = text(buffer);
    let found = text
        .lines()
        .enumerate()
        .find_map(|(y, line)| Some((line[..line.find(needle)?].chars().count(), y)));
    let (x, y) = found.unwrap_or_else(|| panic!("no {needle} in\n{text}"));
    (x as u16, y as u16)
}

fn find<'a>(buffer: &'a Buffer, needle: &str) -> &'a ratatui::buffer::Cell {
    &buffer[place(buffer, needle)]
}

/// The box of a cell, where an array of flags stands on one row.
fn flag<'a>(buffer: &'a Buffer, array: &str, index: usize) -> &'a ratatui::buffer::Cell {
    &buffer[flag_place(buffer, array, index)]
}

/// It is just above its index.
fn flag_place(buffer: &Buffer, array: &str, index: usize) -> (u16, u16) {
    let (left, top) = place(buffer, array);
    let is_index = |&(x, y): &(u16, u16)| {
        let digits: String = (x - 1..=x + 1).map(|x| buffer[(x, y)].symbol()).collect();
        digits == format!(" {index} ") && buffer[(x - 2, y)].symbol() != "="
    };
    let mut below =
        (top + 1..top + 3).flat_map(|y| (left - 1..buffer.area.width - 1).map(move |x| (x, y)));
    let (x, y) = below.find(is_index).unwrap();
    (x, y - 1)
}

/// With the lines joined, so that a sentence is found wherever it wraps.
fn prose(screen: &str) -> String {
    screen.split_whitespace().collect::<Vec<_>>().join(" ")
}
