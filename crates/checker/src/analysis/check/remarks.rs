//! What the words around the boards say: that there is no solution, or that something went wrong.

use super::grids::is_symbol;

/// So much of each end of an output is looked at.
const MAX_LINES: usize = 200;
const MAX_LINE_CHARS: usize = 400;

const CRASHES: [&str; 9] = [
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
const SOURCE_STARTS: [&str; 8] =
    ["def ", "#include", "import ", "public class ", "int main(", "void ", "fn ", "function "];
const DENIALS: [&str; 33] = [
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
/// In scripts that join their words.
const JOINED_DENIALS: [&str; 12] =
    ["없", "불가", "못", "않", "실패", "无", "無", "没", "不", "なし", "ない", "ません"];

pub struct Remarks {
    pub crashed: bool,
    pub says_no_solution: bool,
    /// A line that reads like a program and not like its output.
    pub source_line: Option<usize>,
}

impl Remarks {
    pub fn of(text: &str) -> Remarks {
        // An output is read in many ways, so each word is looked for once, and not in each line.
        let (first, last) = (plain(text.lines()), plain(text.lines().rev()));
        let has = |word: &&str| first.contains(word) || last.contains(word);
        let crashed = CRASHES.iter().any(has);
        let is_in_word = |c: char| c.is_alphanumeric() || c == '\'' || c == '-';
        let words = [&first, &last].into_iter().flat_map(|it| it.split(|c| !is_in_word(c)));
        // Most words of an output are one digit or sign, and no denial is so short.
        let says_no_solution = JOINED_DENIALS.iter().any(has)
            || words.filter(|word| word.len() > 1).any(|word| DENIALS.contains(&word));
        // A traceback quotes lines of the source.
        let source = if crashed { None } else { first.lines().position(is_source) };
        Remarks { crashed, says_no_solution, source_line: source.map(|index| index + 1) }
    }
}

/// The start of each of the first lines, in lower case.
fn plain<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut text = String::new();
    for line in lines.take(MAX_LINES) {
        text.extend(line.trim().chars().take(MAX_LINE_CHARS));
        text.push('\n');
    }
    text.to_lowercase().replace('\t', " ")
}

fn is_source(line: &str) -> bool {
    // "Function calls: 17" is output.
    let is_code = line.starts_with(['#', 'i', 'p'])
        || line.contains('(') && line.ends_with([':', '{', ')', ';']);
    is_code && SOURCE_STARTS.iter().any(|start| line.starts_with(start))
}

/// True if a text has letters that are not the cells of a grid.
pub fn has_words(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let is_boolean = ["true", "false"].iter().any(|name| word.eq_ignore_ascii_case(name));
        !is_boolean && !word.chars().all(|c| is_symbol(c.to_ascii_uppercase()))
    })
}
