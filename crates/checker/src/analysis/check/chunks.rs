//! A very long line in pieces that end between boards, since tokens take many times the room of
//! their text.

/// Holds dozens of the largest boards.
const MAX_PIECE_BYTES: usize = 1 << 19;

pub fn split(line: &str, n: usize) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let end = if rest.len() > MAX_PIECE_BYTES { piece_end(rest, n) } else { rest.len() };
        let piece;
        (piece, rest) = rest.split_at(end);
        (!piece.is_empty()).then_some(piece)
    })
}

/// After an outermost bracket, or else before a label, or else after a number or a word.
fn piece_end(text: &str, n: usize) -> usize {
    let (mut brackets, mut labels, mut words) = (Vec::new(), Vec::new(), Vec::new());
    let (mut depth, mut outermost) = (0i32, i32::MAX);
    let (mut end, mut previous, mut is_after_number) = (0, ' ', false);
    for (at, c) in text.char_indices().take_while(|&(at, _)| at < MAX_PIECE_BYTES) {
        match c {
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => {
                depth -= 1;
                if depth < outermost {
                    outermost = depth;
                    brackets.clear();
                }
                if depth == outermost {
                    brackets.push(at + 1);
                }
            }
            ' ' | '\t' | ',' if !" \t,".contains(previous) => words.push(at),
            c if c.is_alphabetic() && is_after_number => labels.push(at),
            _ => {}
        }
        if c.is_alphanumeric() {
            is_after_number = c.is_ascii_digit();
        }
        (end, previous) = (at, c);
    }
    // A board is 1, N, 2N or N² of any of these, or N and its number.
    let last_whole = |ends: &[usize]| {
        let sizes = [2 * n * n * (n + 1), 2 * n * n, n, 1];
        let size = sizes.into_iter().find(|&size| size <= ends.len())?;
        Some(ends[ends.len() / size * size - 1])
    };
    last_whole(&brackets).or(last_whole(&labels)).or(last_whole(&words)).unwrap_or(end)
}
