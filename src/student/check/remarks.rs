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

#[derive(Default)]
pub struct Remarks {
    pub crashed: bool,
    pub says_no_solution: bool,
    /// A line that reads like a program and not like its output.
    pub source_line: Option<usize>,
}

impl Remarks {
    pub fn of(text: &str) -> Remarks {
        let mut remarks = Remarks::default();
        let first = (1..).map(Some).zip(text.lines()).take(MAX_LINES);
        let last = text.lines().rev().take(MAX_LINES).map(|text| (None, text));
        for (line, text) in first.chain(last) {
            let text = text.trim().chars().take(MAX_LINE_CHARS).collect::<String>();
            let text = text.to_lowercase().replace('\t', " ");
            let is_in_word = |c: char| c.is_alphanumeric() || c == '\'' || c == '-';
            remarks.crashed |= CRASHES.iter().any(|word| text.contains(word));
            remarks.says_no_solution |= JOINED_DENIALS.iter().any(|word| text.contains(word))
                || text.split(|c| !is_in_word(c)).any(|word| DENIALS.contains(&word));
            // "Function calls: 17" is output.
            let is_code = text.starts_with(['#', 'i', 'p'])
                || text.contains('(') && text.ends_with([':', '{', ')', ';']);
            if is_code && SOURCE_STARTS.iter().any(|start| text.starts_with(start)) {
                remarks.source_line = remarks.source_line.or(line);
            }
        }
        // A traceback quotes lines of the source.
        if remarks.crashed {
            remarks.source_line = None;
        }
        remarks
    }
}

/// True if a text has letters that are not the cells of a grid.
pub fn has_words(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let is_boolean = ["true", "false"].iter().any(|name| word.eq_ignore_ascii_case(name));
        !is_boolean && !word.chars().all(|c| is_symbol(c.to_ascii_uppercase()))
    })
}
