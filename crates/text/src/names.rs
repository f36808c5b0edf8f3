//! Names and formats squares, board lines and arrays for the user.

use super::{Message, PlaceholderValue, msg};
use nqueens_engine::describe::{ArrayKind, ArraySnapshot, ElementId, Snapshot};
use nqueens_engine::{BoardLine, Conflict, FillOrder, Piece, Run, Search, SearchError, Square};

/// Names squares, rows and columns by a course's conventions: whether the search fills rows or
/// columns, and whether numbering starts at 0 or 1.
#[derive(Clone, Copy)]
pub struct BoardNotation {
    pub order: FillOrder,
    pub base: usize,
}

impl BoardNotation {
    pub fn new(search: &Search, base: usize) -> BoardNotation {
        BoardNotation { order: search.order, base }
    }

    /// Explains why the options of a search are invalid.
    pub fn describe_search_error(self, search: &Search, error: SearchError) -> Message {
        match error {
            SearchError::BugNotSupported => {
                msg!("error.bug-needs-flags", algorithm = search.algorithm.name())
            }
            SearchError::BugAndLeftOut => msg!("error.bug-and-without"),
            SearchError::NoSuchLine(_) if search.removable_lines().is_empty() => {
                msg!("error.no-removable-line", algorithm = search.algorithm.name())
            }
            SearchError::NoSuchLine(line) => {
                let known: Vec<_> =
                    search.removable_lines().iter().map(|line| line.into_str()).collect();
                msg!(
                    "error.no-such-line",
                    algorithm = search.algorithm.name(),
                    line = line.into_str(),
                    known = known.join(", ")
                )
            }
            SearchError::PuzzleNotSupported => msg!("error.greedy-puzzle"),
            SearchError::OffBoard(square) => {
                self.off_board_error(&self.format_square(square), search.n)
            }
            SearchError::FixedAndBlocked(square) => {
                msg!("error.fixed-and-blocked", square = self.describe_square(square))
            }
            SearchError::FixedQueensConflict(clash) => {
                msg!("error.fixed-clash", clash = self.describe_conflict(clash))
            }
        }
    }

    fn off_board_error(self, square: &str, n: usize) -> Message {
        msg!("error.off-board", text = square, first = self.base, last = n - 1 + self.base)
    }

    /// Parses text such as "2,5" as a square of an `n` by `n` board.
    pub fn parse_square(self, text: &str, n: usize) -> Result<Square, Message> {
        if let Some((row, col)) = text.split_once(',')
            && let Ok(row) = row.trim().parse()
            && let Ok(col) = col.trim().parse()
        {
            return self.square_from_labels(row, col, n);
        }
        Err(msg!("error.not-a-square", text = super::excerpt(text)))
    }

    /// Returns the square that has the given row and column labels on an `n` by `n` board.
    pub fn square_from_labels(self, row: i64, col: i64, n: usize) -> Result<Square, Message> {
        let index = |number: i64| {
            usize::try_from(number).ok()?.checked_sub(self.base).filter(|&index| index < n)
        };
        match (index(row), index(col)) {
            (Some(row), Some(col)) => Ok(Square { row, col }),
            _ => Err(self.off_board_error(&format!("{row},{col}"), n)),
        }
    }

    /// Names a square in words, such as "row 5, column 3".
    pub fn describe_square(self, square: Square) -> Message {
        msg!("square.name", row = square.row + self.base, col = square.col + self.base)
    }

    /// Names the row or column that is filled at a depth of the search, such as "column 3".
    pub fn describe_level(self, level: usize) -> Message {
        self.describe_levels([level])
    }

    /// Names several rows or columns, such as "columns 0, 1 and 2".
    pub fn describe_levels(self, levels: impl IntoIterator<Item = usize>) -> Message {
        let (key, number_key) = match self.order {
            FillOrder::Columns => ("square.columns", "square.column-number"),
            FillOrder::Rows => ("square.rows", "square.row-number"),
        };
        let numbers = levels.into_iter().map(|level| msg!(number_key, number = level + self.base));
        msg!(key, numbers = PlaceholderValue::list(numbers))
    }

    /// Describes two queens that attack each other, with the square of each.
    pub fn describe_conflict(self, clash: Conflict) -> Message {
        let along = PlaceholderValue::on_board_line(clash.line, board_line_name(clash.line));
        msg!(
            "square.clash",
            first = self.describe_square(clash.first),
            second = self.describe_square(clash.second),
            line = along
        )
    }

    /// Describes the attack on `clash.second`, for a sentence that has just named that square.
    pub fn describe_attack(self, clash: Conflict) -> Message {
        let along = PlaceholderValue::on_board_line(clash.line, board_line_name(clash.line));
        msg!("square.attack", queen = self.describe_square(clash.first), line = along)
    }

    /// Formats a square as the user types it, with the row first, such as "2,5".
    pub fn format_square(self, square: Square) -> String {
        format!("{},{}", square.row + self.base, square.col + self.base)
    }

    /// Returns the output line that `solve` prints for the current board.
    pub fn format_solution_line(self, run: &Run) -> String {
        if run.search().fills_rows_or_columns_in_turn() {
            return self.format_positions(run.choices_by_level());
        }
        run.queens().iter().map(|&queen| self.format_square(queen)).collect::<Vec<_>>().join(" ")
    }

    /// Formats the position of each queen in its row or column, such as "0 4 7 5 2 6 1 3".
    pub fn format_positions(self, pos: &[u8]) -> String {
        let numbers: Vec<_> =
            pos.iter().map(|&choice| (usize::from(choice) + self.base).to_string()).collect();
        numbers.join(" ")
    }
}

/// Names a kind of board line, such as "row" or "diagonal".
pub fn board_line_name(line: BoardLine) -> Message {
    msg!(format!("line.{}", line.into_str()))
}

/// Describes a search in a few words. If the search has a bug, the text does not say which.
pub fn describe_search(search: &Search) -> Message {
    match search.bug {
        Some(_) => msg!("status.bug"),
        None => msg!(format!("{}.about", search.algorithm.name())),
    }
}

/// Names an array element, such as `flag_dir2[7]`, in the colour of its board line.
pub fn element_name(snapshot: &Snapshot, cell: ElementId, n: usize) -> PlaceholderValue {
    let array = snapshot.array(cell.array);
    let text = match (array.kind, array.row_length(n)) {
        (ArrayKind::Masks(_), _) => array.name.to_string(),
        (_, Some(columns)) => {
            format!("{}[{}][{}]", array.name, cell.index / columns, cell.index % columns)
        }
        (_, None) => format!("{}[{}]", array.name, array.first_index() + cell.index as i64),
    };
    let code = msg!("word.code", text = text);
    match array.board_line_kind() {
        Some(line) => PlaceholderValue::on_board_line(line, code),
        None => code.into(),
    }
}

/// Formats an array's name with the formula for its index, such as `flag_dir2[j-i+7]`.
pub fn format_array_with_index_formula(array: &ArraySnapshot, n: usize) -> String {
    if array.index.is_empty() {
        return array.name.to_string();
    }
    format!("{}[{}]", array.name, array.index.replace("N-1", &(n - 1).to_string()))
}

/// Shows how an array's index is calculated for a square, such as `5-5+7 = 7` or `i = 5`.
pub fn format_index_calculation(
    array: &ArraySnapshot,
    search: &Search,
    square: Square,
) -> Option<String> {
    let [level_name, choice_name] = search.algorithm.index_variable_names()?;
    let index = array.element_for_square(square, search.order, search.n)?.index;
    if [level_name, choice_name].contains(&array.index) {
        return Some(format!("{} = {index}", array.index));
    }
    let (level, choice) = search.order.level_and_choice(square);
    let formula = array.index.replace("N-1", &(search.n - 1).to_string());
    let substituted =
        formula.replace(level_name, &level.to_string()).replace(choice_name, &choice.to_string());
    Some(format!("{substituted} = {index}"))
}

/// Returns the word "queen" or "rook", whichever piece the search places.
pub fn piece_name(search: &Search) -> Message {
    match search.piece() {
        Piece::Queen => msg!("word.queen"),
        Piece::Rook => msg!("word.rook"),
    }
}

pub fn piece_letter(search: &Search) -> char {
    match search.piece() {
        Piece::Queen => 'Q',
        Piece::Rook => 'R',
    }
}

/// Formats a board as lines of text, with `piece` for a queen and `.` for an empty square.
pub fn format_board(n: usize, queens: &[Square], piece: char) -> String {
    let mut text = String::new();
    for square in Square::all(n) {
        text.push(if queens.contains(&square) { piece } else { '.' });
        text.push(if square.col + 1 < n { ' ' } else { '\n' });
    }
    text
}

/// Formats a board with numbered rows and columns. Each square is three characters wide.
pub fn format_labelled_board<T: std::fmt::Display>(
    n: usize,
    base: usize,
    cell: impl Fn(Square) -> T,
) -> String {
    let column_labels: String = (0..n).map(|col| format!("{:2} ", col + base)).collect();
    let mut lines = vec![format!("   {column_labels}")];
    for row in 0..n {
        let squares: String =
            (0..n).map(|col| format!("{:^3}", cell(Square { row, col }))).collect();
        lines.push(format!("{:2} {squares}", row + base));
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}
