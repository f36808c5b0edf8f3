//! Files and standard input, read as people save them.

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// UTF-8, UTF-16 or CP949, with or without a byte-order mark, as text whose lines end in `\n`.
pub fn decode(bytes: Vec<u8>) -> String {
    let zeros = |first: usize| {
        bytes.iter().take(512).skip(first).step_by(2).filter(|&&byte| byte == 0).count()
    };
    let (encoding, mark) =
        Encoding::for_bom(&bytes).unwrap_or_else(|| match (zeros(0), zeros(1)) {
            (even, odd) if even.max(odd) * 8 >= bytes.len().clamp(1, 512) => {
                (if odd >= even { UTF_16LE } else { UTF_16BE }, 0)
            }
            _ if std::str::from_utf8(&bytes).is_ok() => (UTF_8, 0),
            _ if EUC_KR.decode_without_bom_handling_and_without_replacement(&bytes).is_some() => {
                (EUC_KR, 0)
            }
            _ => (UTF_8, 0),
        });
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    // A byte-order mark turns up in the middle of files that were joined; Ctrl-Z ends old DOS ones.
    text.replace('\r', "\n").replace(['\u{feff}', '\u{200b}', '\u{1a}'], "")
}
