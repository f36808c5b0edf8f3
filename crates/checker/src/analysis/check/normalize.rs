//! An output written again in a plainer form, for when it is not right as it stands.

use super::grids::is_symbol;
use super::remarks::has_words;
use super::tokens::{self, Token};

/// Those that differ from the text, the likeliest first.
pub fn versions(text: &str, n: usize) -> impl Iterator<Item = String> {
    let ways: [fn(&str) -> String; 4] =
        [whole_numbers, rows_unwrapped, sentences_as_pairs, one_of_equal_parts];
    let by_size: [fn(&str, usize) -> String; 4] =
        [plain_rows, odd_one_out, rows_apart, without_blank_list];
    let all = ways
        .into_iter()
        .map(|way| way(text))
        .chain(by_size.into_iter().map(move |way| way(text, n)));
    all.filter(move |tidied| tidied.trim_end() != text.trim_end())
}

/// A program may solve the problem in two ways, and print the same boards under two titles.
fn one_of_equal_parts(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let is_title = |line: &str| has_words(line) && !line.contains(char::is_numeric);
    let parts: Vec<&[&str]> =
        lines.chunk_by(|_, next| !is_title(next)).filter(|it| it.len() > 1).collect();
    match parts[..] {
        [first, second] if first[0] != second[0] && first[1..] == second[1..] => first.join("\n"),
        _ => text.to_owned(),
    }
}

/// The rows of many boards may stand on one line, with a space after each.
fn rows_apart(text: &str, n: usize) -> String {
    let is_row = |word: &str| word.chars().count() == n && word.chars().all(is_symbol);
    let apart = |line: &str| match n > 1 && line.split_whitespace().all(is_row) {
        true => line.replace(' ', "\n") + "\n",
        false => format!("{line}\n"),
    };
    text.lines().map(apart).collect()
}

/// A program may show its list of queens before it has placed any.
fn without_blank_list(text: &str, n: usize) -> String {
    let (first, rest) = text.trim_start().split_once('\n').unwrap_or((text, ""));
    let cells: Vec<&str> =
        first.split([' ', '\t', ',', '[', ']']).filter(|it| !it.is_empty()).collect();
    if cells == vec!["-1"; n] { format!("\n{rest}") } else { text.to_owned() }
}

/// A board may have two kinds of empty square, or show each queen by her number.
fn plain_rows(text: &str, n: usize) -> String {
    let plain = |line: &str| {
        let cells: Vec<&str> =
            line.split([' ', '\t', ',', '|', '[', ']', '\'']).filter(|it| !it.is_empty()).collect();
        let is_queen =
            |cell: &&str| *cell == "Q" || cell.parse::<u8>().is_ok_and(|number| number > 0);
        let is_sign = |cell: &str| cell.chars().count() == 1 && !cell.contains(char::is_numeric);
        let is_row =
            n > 1 && cells.len() == n && cells.iter().filter(|cell| is_queen(cell)).count() == 1;
        let row = cells.iter().map(|cell| if is_queen(cell) { "Q" } else { "." });
        (if is_row && cells.iter().all(|cell| is_queen(cell) || is_sign(cell)) {
            row.collect()
        } else {
            line.to_owned()
        }) + "\n"
    };
    text.lines().map(plain).collect()
}

/// Any two signs or letters make a board, if each row has one of them once.
fn odd_one_out(text: &str, n: usize) -> String {
    let plain = |line: &str| {
        let cells: Vec<char> = line.chars().filter(|c| !c.is_whitespace() && *c != '|').collect();
        let times = |cell: &char| cells.iter().filter(|other| *other == cell).count();
        let is_row = n > 2
            && cells.len() == n
            && cells.iter().all(|cell| !cell.is_numeric())
            && cells.iter().any(|cell| times(cell) == n - 1);
        let row = cells.iter().map(|cell| if times(cell) == 1 { 'Q' } else { '.' });
        (if is_row { row.collect() } else { line.to_owned() }) + "\n"
    };
    text.lines().map(plain).collect()
}

/// NumPy prints a board of `0.` and `1.`.
fn whole_numbers(text: &str) -> String {
    let is_gap = |c: char| !c.is_ascii_digit() && c != '.';
    let whole = |piece: &str| {
        let number = piece.trim_end_matches(is_gap);
        let digits = number.strip_suffix(".0").or(number.strip_suffix('.'));
        digits.filter(|it| it.parse::<u8>().is_ok()).unwrap_or(number).to_owned()
            + &piece[number.len()..]
    };
    text.split_inclusive(is_gap).map(whole).collect()
}

/// Node breaks a list of more than six cells over several lines.
fn rows_unwrapped(text: &str) -> String {
    let unwrapped = |piece: &str| match piece.rsplit_once('[') {
        Some((before, row)) if row.ends_with(']') => format!("{before}[{}", row.replace('\n', " ")),
        _ => piece.to_owned(),
    };
    text.split_inclusive(']').map(unwrapped).collect()
}

/// `Queen 1 goes to column 3` is a row and a column.
fn sentences_as_pairs(text: &str) -> String {
    let mut tokens = Vec::new();
    let mut pairs = String::new();
    for line in text.lines() {
        tokens::split(line, &mut tokens);
        match tokens.iter().filter_map(Token::number).collect::<Vec<_>>()[..] {
            // The first of three numbers the queen herself.
            [row, column] | [_, row, column] if has_words(line) => {
                pairs += &format!("{row} {column}")
            }
            _ => pairs += line,
        }
        pairs.push('\n');
    }
    pairs
}
