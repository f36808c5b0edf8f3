//! Command lines that the program suggests.

use super::names::BoardNames;
use nqueens_engine::{Algorithm, Puzzle, Search};

/// A puzzle that was read from a file.
pub struct BoardFile {
    pub name: String,
    pub n: usize,
    pub puzzle: Puzzle,
}

impl BoardFile {
    fn is_part_of(&self, search: &Search) -> bool {
        let Puzzle { blocked, fixed } = &search.puzzle;
        self.n == search.n
            && self.puzzle.blocked.is_subset(blocked)
            && self.puzzle.fixed.is_subset(fixed)
    }
}

/// The command that opens a search in the visualizer.
pub fn watch(search: &Search, base: usize, file: Option<&BoardFile>) -> String {
    let mut words = vec![format!("nqueens {}", search.n)];
    words.extend(option("algorithm", search.algorithm.name(), Algorithm::default().name()));
    words.extend(search.bug.map(|bug| format!("--bug {}", bug.into_str())));
    words.extend(search.left_out.lines().map(|line| format!("--without {}", line.into_str())));
    words.extend(board_options(&[search], base, file));
    words.join(" ")
}

/// The options for the conventions and the puzzle that some searches share.
pub fn board_options(searches: &[&Search], base: usize, file: Option<&BoardFile>) -> Vec<String> {
    let mut words = Vec::new();
    if let Some(search) =
        searches.iter().find(|search| search.order != search.algorithm.default_order())
    {
        words.push(format!("--order {}", search.order.into_str()));
    }
    words.extend(option("base", &base.to_string(), "0"));

    let (puzzle, names) = (&searches[0].puzzle, BoardNames::new(searches[0], base));
    let mut in_file = &Puzzle::default();
    if let Some(file) = file.filter(|file| file.is_part_of(searches[0])) {
        words.push(format!("--board {}", file_name(&file.name)));
        in_file = &file.puzzle;
    }
    words.extend(
        puzzle.blocked.difference(&in_file.blocked).map(|&square| {
            format!("--block {}", quoted(&names.format_square(square), cfg!(windows)))
        }),
    );
    words.extend(
        puzzle.fixed.difference(&in_file.fixed).map(|&square| {
            format!("--queen {}", quoted(&names.format_square(square), cfg!(windows)))
        }),
    );
    words
}

/// `--name value`, unless that is the default.
pub fn option(name: &str, value: &str, default: &str) -> Option<String> {
    (value != default).then(|| format!("--{name} {value}"))
}

/// A file's name as one word for a shell, and one that cannot be taken for an option.
pub fn file_name(name: &str) -> String {
    let word = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    quoted(&word, cfg!(windows))
}

/// On Windows, for both cmd and PowerShell where that can be done, and else for PowerShell.
fn quoted(word: &str, is_windows: bool) -> String {
    let signs = if is_windows { r"._-/\:" } else { "._-/," };
    if word.chars().all(|c| c.is_alphanumeric() || signs.contains(c)) {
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
            assert_eq!([quoted(word, false), quoted(word, true)], [unix, windows]);
        }
    }
}
