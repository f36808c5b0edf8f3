//! Encodes frames as an asciinema recording, in version 2 of that format.

use serde_json::json;

use super::FrameWriter;
use crate::ui::Frame;

const MIN_DELAY_SECONDS: f64 = 0.01;

/// Encodes frames as an asciinema recording. All the frames must have the same size.
pub fn encode_asciicast(frames: impl Iterator<Item = Frame>, seconds_per_frame: f64) -> String {
    let mut frames = frames.peekable();
    let area = frames.peek().map(|first| first.buffer.area).unwrap_or_default();
    let mut lines = vec![
        json!({"version": 2, "width": area.width, "height": area.height, "env": {"TERM": "xterm-256color"}}),
    ];
    let mut writer = FrameWriter::default();
    let mut time = 0.0;
    let output_event = |time: f64, text: &str| json!([(time * 1000.0).round() / 1000.0, "o", text]);
    lines.push(output_event(time, "\x1b[?25l"));
    for frame in frames {
        lines.push(output_event(time, &writer.encode_changes(&frame, false)));
        time += seconds_per_frame.max(MIN_DELAY_SECONDS);
    }
    // Show the cursor again and move it below the last frame, where a shell expects it.
    lines.push(output_event(time + 1.0, &format!("\x1b[{};1H\x1b[?25h\r\n", area.height)));
    lines.iter().map(|line| format!("{line}\n")).collect()
}
