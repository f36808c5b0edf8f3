//! Writes frames and queries to the terminal while the app is running.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::modes;
use super::pictures::PictureWriter;
use super::probe::{CapabilityDetector, GraphicsOption, QUERY_CELL_SIZE, first_round_queries};
use super::response::TerminalResponse;
use crate::app::DisplayCapabilities;
use crate::export::FrameWriter;
use crate::ui::Frame;

/// The terminal responds to this query only after it has processed all earlier output.
const QUERY_ATTRIBUTES: &str = "\x1b[c";
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";
/// How long to wait for a response from a terminal that has responded before.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(10);
/// How long to wait for a response from a terminal that has never responded.
const FIRST_RESPONSE_TIMEOUT: Duration = Duration::from_secs(1);
/// A link that takes longer than this to show an image would manage fewer than three frames of a
/// step's animation.
const MAX_ROUND_TRIP_FOR_MOTION: Duration = Duration::from_millis(50);

pub struct TerminalDisplay {
    detector: CapabilityDetector,
    cells: FrameWriter,
    pictures: Option<PictureWriter>,
    /// The number of batches of queries that the terminal has not finished answering. Each batch
    /// ends with `QUERY_ATTRIBUTES`.
    pending_rounds: usize,
    last_query_time: Instant,
    /// How long the terminal took to process the last image or query and to respond. It is `None`
    /// if the terminal has never responded.
    round_trip: Option<Duration>,
    has_reduced_motion: bool,
    /// This flag tells the input thread that an Esc may be the start of a response.
    pub is_response_pending: Arc<AtomicBool>,
}

impl TerminalDisplay {
    pub fn new(requested: GraphicsOption) -> TerminalDisplay {
        let variable = |name| std::env::var(name).unwrap_or_default();
        // Detect tmux, screen, Zellij and Konsole from the environment too, because their old
        // versions do not report their name when queried.
        let has_unreliable_variable = ["TMUX", "STY", "ZELLIJ", "KONSOLE_VERSION"]
            .into_iter()
            .any(|name| !variable(name).is_empty());
        let has_unreliable_term =
            ["tmux", "screen"].into_iter().any(|name| variable("TERM").starts_with(name));
        let is_unreliable = has_unreliable_variable || has_unreliable_term;
        let mut detector = CapabilityDetector::new(requested, is_unreliable);
        detector.has_true_colour = ["truecolor", "24bit"].contains(&&*variable("COLORTERM"));
        TerminalDisplay {
            detector,
            cells: FrameWriter::default(),
            pictures: None,
            pending_rounds: 0,
            last_query_time: Instant::now(),
            round_trip: None,
            has_reduced_motion: super::prefers_reduced_motion(),
            is_response_pending: Arc::default(),
        }
    }

    /// Sends the first queries without waiting for the responses. Until the responses arrive,
    /// frames are drawn with text cells.
    pub fn start_capability_detection(&mut self) -> io::Result<()> {
        let emulator = std::env::var("TERMINAL_EMULATOR").unwrap_or_default();
        write_to_terminal(&self.append_acknowledgement_query(&first_round_queries(&emulator)))
    }

    /// Handles a response from the terminal, and returns whether the screen may need to be redrawn.
    pub fn handle_response(&mut self, response: TerminalResponse) -> io::Result<bool> {
        let was_detecting = !self.detector.is_finished();
        if let TerminalResponse::Attributes { .. } = response {
            self.pending_rounds = self.pending_rounds.saturating_sub(1);
            self.round_trip = Some(self.last_query_time.elapsed());
        }
        if let Some(queries) = self.detector.handle_response(response) {
            write_to_terminal(&self.append_acknowledgement_query(&queries))?;
        }
        let has_just_finished = was_detecting && self.detector.is_finished();
        if has_just_finished && self.detector.has_true_colour {
            // The screen may have been drawn with only 256 colours, so it is redrawn in full.
            self.cells = FrameWriter::default();
        }
        Ok(has_just_finished)
    }

    /// Returns how much longer to wait for a response, or `None` if no response is expected any
    /// more.
    pub fn response_time_left(&self) -> Option<Duration> {
        let timeout =
            if self.round_trip.is_some() { RESPONSE_TIMEOUT } else { FIRST_RESPONSE_TIMEOUT };
        let remaining = if self.pending_rounds > 0 {
            timeout.checked_sub(self.last_query_time.elapsed())
        } else {
            None
        };
        self.is_response_pending.store(remaining.is_some(), Ordering::Relaxed);
        remaining
    }

    /// Returns true while the terminal is still processing the last image. Frames are dropped until
    /// it catches up, because a slow connection would queue them.
    pub fn is_processing_last_image(&self) -> bool {
        self.response_time_left().is_some() && self.round_trip.is_some() && self.pictures.is_some()
    }

    /// Forces the next frame to be drawn in full. Also queries the cell size again, since the font
    /// size may have changed.
    pub fn force_full_redraw(&mut self) -> io::Result<()> {
        self.cells = FrameWriter::default();
        if !modes::is_terminal_set_up() {
            return Ok(());
        }
        let Some(pictures) = &mut self.pictures else { return Ok(()) };
        let mut text = pictures.erase();
        if self.round_trip.is_some() {
            text += &self.append_acknowledgement_query(QUERY_CELL_SIZE);
        }
        write_to_terminal(&text)
    }

    /// Returns the terminal capabilities that the next frame must be drawn for.
    pub fn refresh_capabilities(&mut self) -> DisplayCapabilities {
        let choice = self.detector.choose_graphics(measure_cell_size());
        if choice != self.pictures.as_ref().map(|pictures| (pictures.protocol, pictures.cell_size))
        {
            let is_in_tmux = std::env::var_os("TMUX").is_some();
            self.pictures =
                choice.map(|(protocol, cell)| PictureWriter::new(protocol, cell, is_in_tmux));
            self.cells = FrameWriter::default();
        }
        DisplayCapabilities {
            cell_pixels: choice.map(|(_, cell)| cell),
            background: self.detector.background,
            has_true_colour: self.detector.has_true_colour,
            allows_motion: !self.has_reduced_motion
                && self.round_trip.is_some_and(|time| time <= MAX_ROUND_TRIP_FOR_MOTION),
            is_file: false,
        }
    }

    /// Sends a frame in one synchronized write. Nothing is sent if the frame has not changed.
    pub fn show_frame(&mut self, frame: Frame) -> io::Result<()> {
        let mut text = String::new();
        if let Some(pictures) = &mut self.pictures
            && (self.cells.will_clear_screen(&frame)
                || !pictures.covers_same_cells(&frame.pictures))
        {
            // Not every terminal removes an image when text is written over it, but all do when the
            // screen is cleared.
            text += &pictures.erase();
            self.cells = FrameWriter::default();
        }
        text += &self.cells.encode_changes(&frame, self.detector.has_true_colour);
        if let Some(pictures) = &mut self.pictures {
            let mut images = pictures.encode(frame.pictures);
            if !images.is_empty() && self.round_trip.is_some() {
                images = self.append_acknowledgement_query(&images);
            }
            text += &images;
        }
        if text.is_empty() {
            Ok(())
        } else {
            write_to_terminal(&[BEGIN_FRAME, &text, END_FRAME].concat())
        }
    }

    /// Appends `QUERY_ATTRIBUTES` to `text`, and records that a response is expected. The response
    /// shows that the terminal has processed all of `text`.
    fn append_acknowledgement_query(&mut self, text: &str) -> String {
        // Responses that have timed out are no longer expected.
        if self.round_trip.is_some() && self.response_time_left().is_none() {
            self.pending_rounds = 0;
        }
        self.pending_rounds += 1;
        self.last_query_time = Instant::now();
        self.is_response_pending.store(true, Ordering::Relaxed);
        [text, QUERY_ATTRIBUTES].concat()
    }
}

/// Computes the cell size from the window size. xterm includes its border in the window size, but
/// the integer division discards it.
fn measure_cell_size() -> Option<(u16, u16)> {
    let size = crossterm::terminal::window_size().ok()?;
    Some((size.width.checked_div(size.columns)?, size.height.checked_div(size.rows)?))
}

fn write_to_terminal(text: &str) -> io::Result<()> {
    if !modes::is_terminal_set_up() {
        return Ok(());
    }
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
