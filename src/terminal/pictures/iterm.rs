//! iTerm2's inline images, which WezTerm shows too.

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Size;

/// A PNG at the cursor, fitted to so many cells.
pub fn image(png: &[u8], Size { width, height }: Size) -> String {
    format!(
        "\x1b]1337;File=inline=1;size={};width={width};height={height};preserveAspectRatio=0:{}\x07",
        png.len(),
        BASE64_STANDARD.encode(png)
    )
}
