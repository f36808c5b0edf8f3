//! kitty's graphics protocol, which Ghostty speaks too. With `q=2` the terminal does not answer.

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Size;

pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
/// One command holds 4,096 characters, which are so many bytes.
const CHUNK: usize = 3_072;

/// A PNG at the cursor, fitted to so many cells. It replaces the last one with its `number`.
pub fn image(png: &[u8], Size { width, height }: Size, number: usize) -> String {
    let mut keys = format!("a=T,f=100,i={number},p=1,c={width},r={height},C=1,");
    let (mut text, mut chunks) = (String::new(), png.chunks(CHUNK).peekable());
    while let Some(chunk) = chunks.next() {
        let (more, data) = (u8::from(chunks.peek().is_some()), BASE64_STANDARD.encode(chunk));
        text += &format!("\x1b_G{}q=2,m={more};{data}\x1b\\", std::mem::take(&mut keys));
    }
    text
}
