//! Implements iTerm2's inline image protocol, which WezTerm also supports.

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Size;

/// Returns the escape sequence that shows a PNG at the cursor, scaled to the given size in cells.
pub fn encode_image(png: &[u8], Size { width, height }: Size) -> String {
    format!(
        "\x1b]1337;File=inline=1;size={};width={width};height={height};preserveAspectRatio=0:{}\x07",
        png.len(),
        BASE64_STANDARD.encode(png)
    )
}
