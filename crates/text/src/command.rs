//! Quotes file names for the command lines that the program suggests.

/// Formats a file name as a single shell word that cannot be mistaken for an option.
pub fn quote_file_name(name: &str) -> String {
    let word = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    quote(&word, cfg!(windows))
}

/// Quotes a word for the shell, if needed. On Windows, the quoting suits both cmd and PowerShell
/// where possible, and otherwise only PowerShell.
fn quote(word: &str, is_windows: bool) -> String {
    let safe_punctuation = if is_windows { r"._-/\:" } else { "._-/," };
    if word.chars().all(|c| c.is_alphanumeric() || safe_punctuation.contains(c)) {
        word.to_owned()
    } else if !is_windows {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else if word.contains(['$', '`', '%']) {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{word}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_for_the_platforms_shell() {
        for (word, unix, windows) in [
            ("a.txt", "a.txt", "a.txt"),
            ("2,5", "2,5", r#""2,5""#),
            (r"C:\a.txt", r"'C:\a.txt'", r"C:\a.txt"),
            ("my board", "'my board'", r#""my board""#),
            ("it's $5", r"'it'\''s $5'", "'it''s $5'"),
        ] {
            assert_eq!([quote(word, false), quote(word, true)], [unix, windows]);
        }
    }
}
