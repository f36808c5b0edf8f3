//! Detects what the text around the boards says: that there is no solution, or that something went
//! wrong.

use super::grids::is_symbol;

/// Only this many lines at each end of an output are examined.
const MAX_LINES: usize = 200;
const MAX_LINE_CHARS: usize = 400;

const CRASH_WORDS: [&str; 9] = [
    "traceback",
    "exception",
    "error",
    "segmentation",
    "core dumped",
    "panicked",
    "command not found",
    "no such file",
    "is not recognized",
];
const SOURCE_PREFIXES: [&str; 8] =
    ["def ", "#include", "import ", "public class ", "int main(", "void ", "fn ", "function "];
const NEGATIVE_WORDS: [&str; 33] = [
    "no",
    "not",
    "none",
    "nothing",
    "cannot",
    "cant",
    "can't",
    "doesn't",
    "isn't",
    "couldn't",
    "zero",
    "never",
    "without",
    "impossible",
    "unsolvable",
    "infeasible",
    "unable",
    "fail",
    "failed",
    "false",
    "null",
    "nil",
    "-1",
    "kein",
    "keine",
    "nicht",
    "aucune",
    "pas",
    "sin",
    "sem",
    "não",
    "nessuna",
    "нет",
];
/// These are matched as substrings, because their languages do not put spaces around them.
const NEGATIVE_SUBSTRINGS: [&str; 12] =
    ["없", "불가", "못", "않", "실패", "无", "無", "没", "不", "なし", "ない", "ません"];

pub struct OutputTextClues {
    pub crashed: bool,
    pub says_no_solution: bool,
    /// The first line that looks like source code rather than a program's output.
    pub source_line: Option<usize>,
}

impl OutputTextClues {
    pub fn of(text: &str) -> OutputTextClues {
        // An output is read many times over, so for speed each word is searched for once in the
        // joined text, not in each line.
        let first = join_lowercase_line_starts(text.lines());
        let last = join_lowercase_line_starts(text.lines().rev());
        let has = |word: &&str| first.contains(word) || last.contains(word);
        let crashed = CRASH_WORDS.iter().any(has);
        let is_in_word = |c: char| c.is_alphanumeric() || c == '\'' || c == '-';
        let words = [&first, &last].into_iter().flat_map(|sample| sample.split(|c| !is_in_word(c)));
        // Most words of an output are a single digit or symbol. No negative word is that short, so
        // they are skipped for speed.
        let says_no_solution = NEGATIVE_SUBSTRINGS.iter().any(has)
            || words.filter(|word| word.len() > 1).any(|word| NEGATIVE_WORDS.contains(&word));
        // A traceback quotes lines of the source.
        let source = if crashed { None } else { first.lines().position(is_source_code) };
        OutputTextClues { crashed, says_no_solution, source_line: source.map(|index| index + 1) }
    }
}

/// Joins the first `MAX_LINES` lines into one lowercase text, keeping at most `MAX_LINE_CHARS`
/// characters of each line.
fn join_lowercase_line_starts<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut text = String::new();
    for line in lines.take(MAX_LINES) {
        text.extend(line.trim().chars().take(MAX_LINE_CHARS));
        text.push('\n');
    }
    text.to_lowercase().replace('\t', " ")
}

fn is_source_code(line: &str) -> bool {
    // A keyword alone is not enough, because a line such as "Function calls: 17" is output.
    let is_code = line.starts_with(['#', 'i', 'p'])
        || line.contains('(') && line.ends_with([':', '{', ')', ';']);
    is_code && SOURCE_PREFIXES.iter().any(|start| line.starts_with(start))
}

/// Returns true if a text has letters that are not the squares of a grid.
pub fn has_words(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let is_boolean = ["true", "false"].iter().any(|name| word.eq_ignore_ascii_case(name));
        !is_boolean && !word.chars().all(|c| is_symbol(c.to_ascii_uppercase()))
    })
}
