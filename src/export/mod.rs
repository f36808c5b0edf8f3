//! The drawn screen as bytes, for a terminal or a file.

mod ansi;

pub use ansi::Painter;

#[cfg(test)]
pub fn text(buffer: &ratatui::buffer::Buffer) -> String {
    let mut out = String::new();
    for row in buffer.content.chunks(usize::from(buffer.area.width).max(1)) {
        out.push_str(row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end());
        out.push('\n');
    }
    out
}
