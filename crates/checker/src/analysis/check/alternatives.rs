//! Alternative readings of an output, which leave out a prompt or a title, or interpret the text in
//! another way.

use super::forms::OutputFormat;
use super::reading::{Options, ParsedOutput};
use super::remarks::has_words;
use nqueens_engine::MAX_N;

/// This much of an output is read to decide whether a reading is worth trying on the whole output.
const HEAD_BYTES: usize = 1 << 13;
/// A prompt is looked for on this many of the first lines that have words.
const MAX_PROMPT_LINES: usize = 8;
const MAX_PROMPT_CHARS: usize = 160;
/// A prompt has at most this many characters after its last word, as in `(4-12) >> `.
const MAX_PROMPT_SUFFIX_CHARS: usize = 16;
/// At most this many possible prompts are tried on the whole output.
const MAX_PROMPTS: usize = 4;

/// Returns the ways to read `text` other than `plain`, the likeliest first.
pub fn alternative_parse_options(text: &str, plain: Options) -> Vec<Options> {
    let mut prompts = options_that_skip_a_prompt(text, plain);
    prompts.truncate(MAX_PROMPTS);
    let mut all = prompts.clone();
    for options in [plain].into_iter().chain(prompts.first().copied()) {
        all.push(Options { skips_titles: true, ..options });
    }
    all.push(Options { guesses_count: true, ..plain });
    all.push(Options { ranks_from_bottom: true, ..plain });
    // For a long output, skip the readings that cannot help. Such an output is not just a count,
    // and its start shows whether it uses chess notation.
    if text.len() > HEAD_BYTES {
        let is_chess = ParsedOutput::new(output_start(text), plain)
            .is_ok_and(|reading| reading.form == Some(OutputFormat::Chess));
        all.retain(|options| !options.guesses_count && (is_chess || !options.ranks_from_bottom));
    }
    all
}

/// Returns the readings that remove a prompt from a line and find a solution right after it.
fn options_that_skip_a_prompt(text: &str, plain: Options) -> Vec<Options> {
    let head = output_start(text);
    let may_have_prompt = |line: &str| has_words(line) || line.contains(['>', '?', '=']);
    let lines = (1..).zip(head.lines()).filter(|(_, text)| may_have_prompt(text));
    let mut found = Vec::new();
    for (line, text) in lines.take(MAX_PROMPT_LINES) {
        for (end, _) in text.char_indices().take(MAX_PROMPT_CHARS) {
            let (prompt, rest) = text.split_at(end);
            if !may_have_prompt(prompt) || !could_end_prompt(prompt, rest) {
                continue;
            }
            let options = Options { prompt: Some((line, end)), ..plain };
            if ParsedOutput::new(head, options)
                .is_ok_and(|reading| reading.starts_with_solution(line))
            {
                found.push(options);
            }
        }
    }
    found
}

/// Returns true if a line could be split into this `prompt` and the `rest`. The prompt must not
/// contain a board, or end in the middle of a number or a list.
fn could_end_prompt(prompt: &str, rest: &str) -> bool {
    let numbers = prompt.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    // After `a1 b1`, a letter followed by a digit is another chess square, and must not be split.
    let is_joined = |c: char| c.is_alphabetic() && numbers.clone().count() > 1;
    let is_in_number = prompt.ends_with(|c: char| c.is_ascii_digit() || c == '-' || is_joined(c))
        && rest.starts_with(|c: char| c.is_ascii_digit());
    let is_word = |c: char| has_words(c.encode_utf8(&mut [0; 4])) || ">?=".contains(c);
    let end = prompt.rsplit(is_word).next().unwrap_or(prompt);
    let is_in_list =
        prompt.matches(['[', '(', '{']).count() > prompt.matches([']', ')', '}']).count();
    let is_in_gap = prompt.ends_with(char::is_whitespace) && rest.starts_with(char::is_whitespace);
    if is_in_number || is_in_list || is_in_gap || end.contains(['"', '\'']) {
        return false;
    }
    numbers.count() <= 3 && end.trim().chars().count() <= MAX_PROMPT_SUFFIX_CHARS
}

/// Returns the size of a larger board for which the output starts with a solution, if there is one.
pub fn find_larger_board_size(text: &str, plain: Options) -> Option<usize> {
    (plain.n.max(3) + 1..=MAX_N).find(|&n| {
        ParsedOutput::new(output_start(text), Options { n, total: None, ..plain }).is_ok_and(
            |reading| {
                reading
                    .boards
                    .iter()
                    .next()
                    .is_some_and(|(line, _)| reading.starts_with_solution(line))
            },
        )
    })
}

/// Returns the start of an output. The text ends after a bracket or a line, so that its last row is
/// complete.
fn output_start(text: &str) -> &str {
    if text.len() <= HEAD_BYTES {
        return text;
    }
    let end = text.as_bytes()[..HEAD_BYTES].iter().rposition(|byte| b"\n]".contains(byte));
    &text[..end.map_or(0, |end| end + 1)]
}
