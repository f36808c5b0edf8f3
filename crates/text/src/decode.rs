//! Bytes as text, however they were saved.

use anstream::adapter::StripStr;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The encoding is guessed from this much, starting at the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 1 << 16;
/// So much is decoded at a time, so that the whole text is held only once.
const CHUNK_BYTES: usize = 1 << 16;
const LONGEST_ESCAPE: usize = 256;

/// Text whose lines end in `\n`, without a program's colours.
pub fn decode(mut bytes: &[u8]) -> String {
    // A byte-order mark overrules the guess.
    let mut decoder = guess_encoding(bytes).new_decoder();
    let mut plain = Plain { text: String::with_capacity(bytes.len()), ..Plain::default() };
    let mut chunk = String::with_capacity(CHUNK_BYTES);
    loop {
        let (result, read, _) = decoder.decode_to_string(bytes, &mut chunk, true);
        bytes = &bytes[read..];
        let is_last = result == CoderResult::InputEmpty;
        // An escape sequence that may be unfinished waits for the next chunk.
        let escape = chunk.rfind('\x1b').filter(|at| !is_last && chunk.len() - at < LONGEST_ESCAPE);
        let end = escape.unwrap_or(chunk.len());
        for part in chunk[..end].split_inclusive('\n') {
            plain.push(part);
        }
        chunk.drain(..end);
        if is_last {
            break;
        }
    }
    if plain.returns > 0 {
        plain.text.push('\n');
    }
    plain.text
}

#[derive(Default)]
struct Plain {
    text: String,
    /// Carriage returns that end a line each, unless a `\n` follows.
    returns: usize,
    /// Set from a line's first escape to its end, so that a broken sequence swallows no more.
    escapes: Option<StripStr>,
}

impl Plain {
    /// Takes a line, or a part of one.
    fn push(&mut self, part: &str) {
        let content = part.trim_end_matches(['\r', '\n']);
        if !content.is_empty() {
            self.text.extend(std::iter::repeat_n('\n', std::mem::take(&mut self.returns)));
        }
        if self.escapes.is_some() || content.contains('\x1b') {
            let visible = self.escapes.get_or_insert_default().strip_next(content);
            self.text.extend(visible.flat_map(str::chars).filter_map(plain_char));
        } else {
            self.text.extend(content.chars().filter_map(plain_char));
        }
        self.returns += part.len() - content.len();
        if part.ends_with('\n') {
            self.text.push('\n');
            (self.returns, self.escapes) = (0, None);
        }
    }
}

fn plain_char(c: char) -> Option<char> {
    match c {
        '\r' => Some('\n'),
        // A byte-order mark turns up inside files that were joined; Ctrl-Z ends old DOS ones.
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        '\u{a0}' | '\u{3000}' => Some(' '),
        c => Some(c),
    }
}

/// chardetng knows neither UTF-16 without a mark nor UTF-8 with a stray byte, so those come first.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(512)];
    let zeros = |first| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(0).max(zeros(1)) * 16 >= start.len().max(1) {
        return if zeros(1) >= zeros(0) { UTF_16LE } else { UTF_16BE };
    }
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes)..];
    let sample = &rest[..rest.len().min(SAMPLE_BYTES)];
    if is_mostly_utf8(sample) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == rest.len());
    // A few bytes fit many encodings. Korean is the likeliest among this program's users.
    detector.guess(Some(b"kr"), Utf8Detection::Allow)
}

/// True if whole characters of three bytes or more, such as Hangul and ♛, are not outnumbered by
/// broken ones. Two bytes of another encoding often pass for UTF-8 by chance.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut whole, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        whole += chunk.valid().chars().filter(|c| c.len_utf8() >= 3).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole >= broken
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, WINDOWS_1252};

    use super::*;

    #[test]
    fn even_a_few_characters_of_cp949_are_read() {
        let words = [
            "퀸",
            "해",
            "총 92가지",
            "92개",
            "□■□□",
            "○●○○",
            "☆★",
            "◇◆",
            "ㅁ퀸ㅁㅁ",
            "0행 1열",
            "│Q│",
            "·",
            "×",
            "똠",
        ];
        for text in words.map(|word| format!("{word}\n")) {
            assert_eq!(decode(&EUC_KR.encode(&text).0), text);
        }
    }

    #[test]
    fn a_line_ending_or_a_colour_may_straddle_two_chunks() {
        for length in CHUNK_BYTES - 12..CHUNK_BYTES + 2 {
            let start = "a".repeat(length);
            let text = decode(format!("{start}\x1b[31m퀸\r\nb\rc").as_bytes());
            assert_eq!(text.strip_prefix(&start), Some("퀸\nb\nc"));
        }
    }

    #[test]
    fn other_code_pages_are_read() {
        let text = "Lösungen für N=8, geprüft in 3 µs: 92\n";
        assert_eq!(decode(&WINDOWS_1252.encode(text).0), text);
    }

    #[test]
    fn a_stray_byte_does_not_spoil_utf8() {
        assert_eq!(
            decode(&["해의 개수: 92\n".as_bytes(), b"\xff"].concat()),
            "해의 개수: 92\n\u{fffd}"
        );
    }

    #[test]
    fn colours_go_and_a_broken_sequence_ends_with_its_line() {
        assert_eq!(decode(b"\x1b[1;31mQ\x1b[0m\t.\r\r\n\x1b]0;title\n92\r1"), "Q\t.\n\n92\n1");
    }
}
