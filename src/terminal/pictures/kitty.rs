//! Implements kitty's graphics protocol, which Ghostty also supports. The key `q=2` suppresses the
//! terminal's responses.

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Size;

pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
/// One command holds at most 4,096 Base64 characters, which encode this many bytes.
const CHUNK_BYTES: usize = 3_072;

/// Returns the escape sequences that show a PNG at the cursor, scaled to the given size in cells.
/// The image replaces any earlier image with the same ID.
pub fn encode_image(png: &[u8], Size { width, height }: Size, image_id: usize) -> String {
    let mut keys = format!("a=T,f=100,i={image_id},p=1,c={width},r={height},C=1,");
    let mut text = String::new();
    let mut chunks = png.chunks(CHUNK_BYTES).peekable();
    while let Some(chunk) = chunks.next() {
        let more = u8::from(chunks.peek().is_some());
        let data = BASE64_STANDARD.encode(chunk);
        text += &format!("\x1b_G{}q=2,m={more};{data}\x1b\\", std::mem::take(&mut keys));
    }
    text
}
