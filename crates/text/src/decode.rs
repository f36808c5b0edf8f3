//! Decodes bytes into text, detecting their encoding.

use anstream::adapter::StripStr;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The encoding is guessed from this many bytes, starting at the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 1 << 16;
/// The input is decoded in chunks of this size, so that memory holds only one copy of the text.
const CHUNK_BYTES: usize = 1 << 16;
const MAX_ESCAPE_BYTES: usize = 256;
/// UTF-16 without a byte-order mark is detected from this many bytes at the start of the input.
const UTF16_SAMPLE_BYTES: usize = 512;
/// Text is taken to be UTF-16 if it has a zero byte, on the same side of each pair of bytes, at
/// least once in this many bytes.
const UTF16_BYTES_PER_ZERO: usize = 16;

/// Decodes bytes into text, converts all line endings to `\n`, and strips ANSI escape sequences
/// such as colours.
pub fn decode_text(mut bytes: &[u8]) -> String {
    // A byte-order mark overrides the guessed encoding.
    let mut decoder = guess_encoding(bytes).new_decoder();
    let mut normalizer =
        TextNormalizer { text: String::with_capacity(bytes.len()), ..TextNormalizer::default() };
    let mut chunk = String::with_capacity(CHUNK_BYTES);
    loop {
        let (result, read, _) = decoder.decode_to_string(bytes, &mut chunk, true);
        bytes = &bytes[read..];
        let is_last = result == CoderResult::InputEmpty;
        let mut end = chunk.len();
        // An escape sequence that may be incomplete is held back until the next chunk.
        if !is_last
            && let Some(escape) = chunk.rfind('\x1b')
            && chunk.len() - escape < MAX_ESCAPE_BYTES
        {
            end = escape;
        }
        for part in chunk[..end].split_inclusive('\n') {
            normalizer.push(part);
        }
        chunk.drain(..end);
        if is_last {
            break;
        }
    }
    if normalizer.pending_returns > 0 {
        normalizer.text.push('\n');
    }
    normalizer.text
}

/// Collects text while normalizing line endings and stripping escape sequences.
#[derive(Default)]
struct TextNormalizer {
    text: String,
    /// The number of pending carriage returns. Each of them ends a line, unless a `\n` follows.
    pending_returns: usize,
    /// The state of the escape sequence parser. It is reset at the end of each line, so that a
    /// broken sequence cannot swallow the following lines.
    escape_stripper: Option<StripStr>,
}

impl TextNormalizer {
    /// Appends a line, or a part of a line.
    fn push(&mut self, part: &str) {
        let content = part.trim_end_matches(['\r', '\n']);
        if !content.is_empty() {
            self.text.extend(std::iter::repeat_n('\n', std::mem::take(&mut self.pending_returns)));
        }
        if self.escape_stripper.is_some() || content.contains('\x1b') {
            let visible = self.escape_stripper.get_or_insert_default().strip_next(content);
            self.text.extend(visible.flat_map(str::chars).filter_map(normalize_char));
        } else {
            self.text.extend(content.chars().filter_map(normalize_char));
        }
        self.pending_returns += part.len() - content.len();
        if part.ends_with('\n') {
            self.text.push('\n');
            self.pending_returns = 0;
            self.escape_stripper = None;
        }
    }
}

fn normalize_char(c: char) -> Option<char> {
    match c {
        '\r' => Some('\n'),
        // Byte-order marks appear inside concatenated files, and Ctrl-Z ends old DOS files.
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        '\u{a0}' | '\u{3000}' => Some(' '),
        c => Some(c),
    }
}

/// Guesses the encoding. chardetng detects neither UTF-16 without a byte-order mark nor UTF-8 with
/// a stray byte, so those two cases are checked first.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(UTF16_SAMPLE_BYTES)];
    let count_zeros =
        |first| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let even_zeros = count_zeros(0);
    let odd_zeros = count_zeros(1);
    if even_zeros.max(odd_zeros) * UTF16_BYTES_PER_ZERO >= start.len().max(1) {
        return if odd_zeros >= even_zeros { UTF_16LE } else { UTF_16BE };
    }
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes)..];
    let sample = &rest[..rest.len().min(SAMPLE_BYTES)];
    if is_mostly_utf8(sample) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == rest.len());
    // A short sample fits many encodings. Korean is the most likely language among this program's
    // users.
    detector.guess(Some(b"kr"), Utf8Detection::Allow)
}

/// Returns true if valid characters of three or more bytes, such as Hangul and ♛, are at least as
/// common as invalid sequences. Two-byte characters are not counted, because text in other
/// encodings often forms them by chance.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let mut valid_count = 0;
    let mut invalid_count = 0;
    for chunk in bytes.utf8_chunks() {
        valid_count += chunk.valid().chars().filter(|c| c.len_utf8() >= 3).count();
        if !chunk.invalid().is_empty() {
            invalid_count += 1;
        }
    }
    valid_count >= invalid_count
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, WINDOWS_1252};

    use super::*;

    #[test]
    fn short_cp949_texts_are_decoded() {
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
            assert_eq!(decode_text(&EUC_KR.encode(&text).0), text);
        }
    }

    #[test]
    fn a_line_ending_or_a_colour_may_straddle_two_chunks() {
        for length in CHUNK_BYTES - 12..CHUNK_BYTES + 2 {
            let start = "a".repeat(length);
            let text = decode_text(format!("{start}\x1b[31m퀸\r\nb\rc").as_bytes());
            assert_eq!(text.strip_prefix(&start), Some("퀸\nb\nc"));
        }
    }

    #[test]
    fn windows_1252_is_decoded() {
        let text = "Lösungen für N=8, geprüft in 3 µs: 92\n";
        assert_eq!(decode_text(&WINDOWS_1252.encode(text).0), text);
    }

    #[test]
    fn a_stray_byte_does_not_spoil_utf8() {
        assert_eq!(
            decode_text(&["해의 개수: 92\n".as_bytes(), b"\xff"].concat()),
            "해의 개수: 92\n\u{fffd}"
        );
    }

    #[test]
    fn colours_are_stripped_and_a_broken_escape_ends_at_the_newline() {
        assert_eq!(decode_text(b"\x1b[1;31mQ\x1b[0m\t.\r\r\n\x1b]0;title\n92\r1"), "Q\t.\n\n92\n1");
    }
}
