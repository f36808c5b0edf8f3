//! Parses a board file, which is a grid of `.` (empty), `*` (blocked) and `Q` (a fixed queen).

use nqueens_engine::{MAX_N, Puzzle, Square};
use nqueens_text::{Message, error_at_line, msg};

/// The size limit for a board file. The largest board takes about 4 KB, even with spaces and in
/// UTF-16.
pub const MAX_BYTES: u64 = 64 << 10;

/// Parses a board file, and returns the board size and the puzzle.
pub fn parse(text: &str) -> Result<(usize, Puzzle), Message> {
    // Commas, semicolons and quotes are ignored, because spreadsheets put them between cells.
    let parse_row = |line: &str| {
        line.chars().filter(|&c| !c.is_whitespace() && !",;\"".contains(c)).collect::<Vec<_>>()
    };
    let rows: Vec<_> = (1..)
        .zip(text.lines().map(parse_row))
        .filter(|(_, row)| row.first().is_some_and(|&c| c != '#'))
        .collect();
    let (first_line, n) =
        rows.first().map(|(line, row)| (*line, row.len())).ok_or_else(|| msg!("board.empty"))?;

    let mut puzzle = Puzzle::default();
    for (row, (line, cells)) in rows.iter().enumerate() {
        for (col, &cell) in cells.iter().enumerate() {
            match cell {
                '.' => {}
                '*' => _ = puzzle.blocked.insert(Square { row, col }),
                'Q' | 'q' => _ = puzzle.fixed.insert(Square { row, col }),
                other => {
                    return Err(error_at_line(
                        *line,
                        msg!("board.unknown", symbol = other.to_string()),
                    ));
                }
            }
        }
        if cells.len() != n {
            return Err(error_at_line(
                *line,
                msg!("board.ragged", count = cells.len(), first = first_line, n = n),
            ));
        }
    }
    if rows.len() != n {
        return Err(msg!("board.not-square", rows = rows.len(), n = n));
    }
    if n > MAX_N {
        return Err(msg!("board.too-large", n = n, most = MAX_N));
    }
    Ok((n, puzzle))
}
