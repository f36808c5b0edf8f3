//! Frames as an asciinema recording, in its version 2 format.

use serde_json::json;

use super::FrameWriter;
use crate::ui::Frame;

const SHORTEST_DELAY: f64 = 0.01;

/// The frames must all be of one size.
pub fn cast(frames: impl Iterator<Item = Frame>, seconds_each: f64) -> String {
    let mut frames = frames.peekable();
    let area = frames.peek().map(|first| first.buffer.area).unwrap_or_default();
    let mut lines = vec![
        json!({"version": 2, "width": area.width, "height": area.height, "env": {"TERM": "xterm-256color"}}),
    ];
    let (mut writer, mut time) = (FrameWriter::default(), 0.0);
    let output = |time: f64, text: &str| json!([(time * 1000.0).round() / 1000.0, "o", text]);
    lines.push(output(time, "\x1b[?25l"));
    for frame in frames {
        lines.push(output(time, &writer.paint(&frame, false)));
        time += seconds_each.max(SHORTEST_DELAY);
    }
    // Leaves the cursor where a shell expects it.
    lines.push(output(time + 1.0, &format!("\x1b[{};1H\x1b[?25h\r\n", area.height)));
    lines.iter().map(|line| format!("{line}\n")).collect()
}
