//! All that is written to the terminal while the app is on it: frames, and questions.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::modes;
use super::pictures::PictureWriter;
use super::probe::{ASK_CELL_SIZE, Detector, Graphics, first_questions};
use super::response::Response;
use crate::app::Surface;
use crate::export::FrameWriter;
use crate::ui::Frame;

/// Its answer comes once the terminal has dealt with everything before it.
const ASK_ATTRIBUTES: &str = "\x1b[c";
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";
/// How long an answer is waited for, from a terminal that has given one and from one that has not.
const PATIENCE: Duration = Duration::from_secs(10);
const FIRST_PATIENCE: Duration = Duration::from_secs(1);

pub struct Display {
    probe: Detector,
    cells: FrameWriter,
    pictures: Option<PictureWriter>,
    /// The rounds of questions that are open, and when the last was asked.
    unanswered: usize,
    asked_at: Instant,
    has_answered: bool,
    /// Tells the reader of the keys that an Esc may be the start of an answer.
    pub is_answer_due: Arc<AtomicBool>,
}

impl Display {
    pub fn new(wanted: Graphics) -> Display {
        let variable = |name| std::env::var(name).unwrap_or_default();
        // These are known by their variables too, since old versions do not tell their name.
        let is_unreliable = ["TMUX", "STY", "ZELLIJ", "KONSOLE_VERSION"]
            .into_iter()
            .any(|name| !variable(name).is_empty())
            || ["tmux", "screen"].into_iter().any(|name| variable("TERM").starts_with(name));
        let mut probe = Detector::new(wanted, is_unreliable);
        probe.has_true_colour = ["truecolor", "24bit"].contains(&&*variable("COLORTERM"));
        Display {
            probe,
            cells: FrameWriter::default(),
            pictures: None,
            unanswered: 0,
            asked_at: Instant::now(),
            has_answered: false,
            is_answer_due: Arc::default(),
        }
    }

    /// Nothing waits for the answers: until they come, frames are drawn in cells.
    pub fn open(&mut self) -> io::Result<()> {
        let emulator = std::env::var("TERMINAL_EMULATOR").unwrap_or_default();
        write(&self.asking(&first_questions(&emulator)))
    }

    /// Returns whether the screen may have to look different now.
    pub fn hear(&mut self, reply: Response) -> io::Result<bool> {
        let was_probing = !self.probe.is_over();
        if let Response::Attributes { .. } = reply {
            (self.unanswered, self.has_answered) = (self.unanswered.saturating_sub(1), true);
        }
        if let Some(questions) = self.probe.hear(reply) {
            write(&self.asking(&questions))?;
        }
        let has_learnt = was_probing && self.probe.is_over();
        if has_learnt && self.probe.has_true_colour {
            // What is on screen may be in the 256 colours.
            self.cells = FrameWriter::default();
        }
        Ok(has_learnt)
    }

    /// How much longer an answer is worth waiting for. `None` if none is.
    pub fn answer_due_in(&self) -> Option<Duration> {
        let patience = if self.has_answered { PATIENCE } else { FIRST_PATIENCE };
        let left = patience.checked_sub(self.asked_at.elapsed()).filter(|_| self.unanswered > 0);
        self.is_answer_due.store(left.is_some(), Ordering::Relaxed);
        left
    }

    /// True while the terminal has not caught up with the last picture. Frames are dropped until it
    /// has, since a link would queue them.
    pub fn is_behind(&self) -> bool {
        self.answer_due_in().is_some() && self.has_answered && self.pictures.is_some()
    }

    /// Has the next frame drawn whole. The font may have been zoomed, too.
    pub fn start_afresh(&mut self) -> io::Result<()> {
        self.cells = FrameWriter::default();
        let Some(pictures) = self.pictures.as_mut().filter(|_| modes::is_entered()) else {
            return Ok(());
        };
        let mut text = pictures.erase();
        if self.has_answered {
            text += &self.asking(ASK_CELL_SIZE);
        }
        write(&text)
    }

    /// What the next frame has to be drawn for.
    pub fn surface(&mut self) -> Surface {
        let choice = self.probe.choice(measured_cell());
        if choice != self.pictures.as_ref().map(|pictures| (pictures.protocol, pictures.cell)) {
            let is_in_tmux = std::env::var_os("TMUX").is_some();
            self.pictures =
                choice.map(|(protocol, cell)| PictureWriter::new(protocol, cell, is_in_tmux));
            self.cells = FrameWriter::default();
        }
        let (background, has_true_colour) = (self.probe.background, self.probe.has_true_colour);
        Surface { cell: choice.map(|(_, cell)| cell), background, has_true_colour }
    }

    /// Sends the frame in one piece, and nothing at all if it has not changed.
    pub fn show(&mut self, frame: Frame) -> io::Result<()> {
        let mut text = String::new();
        if let Some(pictures) = &mut self.pictures
            && (self.cells.will_clear(&frame) || !pictures.has_same_places(&frame.pictures))
        {
            // Not every terminal removes a picture from under new text, but each does on a clearing.
            text += &pictures.erase();
            self.cells = FrameWriter::default();
        }
        text += &self.cells.paint(&frame, self.probe.has_true_colour);
        let pictures = self.pictures.as_mut().map(|pictures| pictures.paint(frame.pictures));
        if let Some(pictures) = pictures.filter(|pictures| !pictures.is_empty()) {
            text += &if self.has_answered { self.asking(&pictures) } else { pictures };
        }
        if text.is_empty() { Ok(()) } else { write(&[BEGIN_FRAME, &text, END_FRAME].concat()) }
    }

    /// `text`, and the question that ends a round.
    fn asking(&mut self, text: &str) -> String {
        // Answers that have been given up are not counted on.
        if self.has_answered && self.answer_due_in().is_none() {
            self.unanswered = 0;
        }
        (self.unanswered, self.asked_at) = (self.unanswered + 1, Instant::now());
        self.is_answer_due.store(true, Ordering::Relaxed);
        [text, ASK_ATTRIBUTES].concat()
    }
}

/// xterm counts its border in, which the division rounds away.
fn measured_cell() -> Option<(u16, u16)> {
    let size = crossterm::terminal::window_size().ok()?;
    Some((size.width.checked_div(size.columns)?, size.height.checked_div(size.rows)?))
}

fn write(text: &str) -> io::Result<()> {
    if !modes::is_entered() {
        return Ok(());
    }
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
