//! Splits a very long line into chunks that end between boards, because tokens take many times the
//! memory of their text.

/// The largest chunk, which has room for dozens of the largest boards.
const MAX_CHUNK_BYTES: usize = 1 << 19;

pub fn split(line: &str, n: usize) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let end = if rest.len() > MAX_CHUNK_BYTES { find_chunk_end(rest, n) } else { rest.len() };
        let chunk;
        (chunk, rest) = rest.split_at(end);
        (!chunk.is_empty()).then_some(chunk)
    })
}

/// Chooses where a chunk ends: after an outermost bracket, or else before a label, or else after a
/// number or a word.
fn find_chunk_end(text: &str, n: usize) -> usize {
    let mut brackets = Vec::new();
    let mut labels = Vec::new();
    let mut words = Vec::new();
    let mut depth = 0i32;
    let mut outermost = i32::MAX;
    let mut end = 0;
    let mut previous = ' ';
    let mut is_after_number = false;
    for (at, c) in text.char_indices().take_while(|&(at, _)| at < MAX_CHUNK_BYTES) {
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
        end = at;
        previous = c;
    }
    // Depending on the format, one board contains 1, N, N + 1, 2N or N² of the possible end
    // positions. Choose a number of positions that is a multiple of as many of those counts as
    // possible, so that the chunk ends between boards.
    let last_board_end = |ends: &[usize]| {
        let sizes = [2 * n * n * (n + 1), 2 * n * n, n, 1];
        let size = sizes.into_iter().find(|&size| size <= ends.len())?;
        Some(ends[ends.len() / size * size - 1])
    };
    last_board_end(&brackets).or(last_board_end(&labels)).or(last_board_end(&words)).unwrap_or(end)
}
