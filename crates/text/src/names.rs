//! What squares, lines and arrays are called.

use super::{Message, Phrase, msg};
use nqueens_engine::describe::{Array, CellId, Holds, Moment};
use nqueens_engine::{BoardLine, Clash, Order, Piece, Run, Search, SearchError, Square};

/// Names things as a course does: by its order, and counting from its base.
#[derive(Clone, Copy)]
pub struct Names {
    pub order: Order,
    pub base: usize,
}

impl Names {
    pub fn of(search: &Search, base: usize) -> Names {
        Names { order: search.order, base }
    }

    /// Why a search was refused.
    pub fn search_error(self, search: &Search, error: SearchError) -> Message {
        match error {
            SearchError::TakesNoBug => {
                msg!("error.bug-needs-flags", algorithm = search.algorithm.name())
            }
            SearchError::BugAndLeftOut => msg!("error.bug-and-without"),
            SearchError::HasNoSuchLine(_) if search.removable().is_empty() => {
                msg!("error.no-removable-line", algorithm = search.algorithm.name())
            }
            SearchError::HasNoSuchLine(line) => {
                let known: Vec<_> = search.removable().iter().map(|it| it.into_str()).collect();
                msg!(
                    "error.no-such-line",
                    algorithm = search.algorithm.name(),
                    line = line.into_str(),
                    known = known.join(", ")
                )
            }
            SearchError::TakesNoPuzzle => msg!("error.greedy-puzzle"),
            SearchError::OffBoard(square) => self.off_board(&self.pair(square), search.n),
            SearchError::FixedAndBlocked(square) => {
                msg!("error.fixed-and-blocked", square = self.at(square))
            }
            SearchError::FixedClash(clash) => msg!("error.fixed-clash", clash = self.clash(clash)),
        }
    }

    fn off_board(self, square: &str, n: usize) -> Message {
        msg!("error.off-board", square = square, first = self.base, last = n - 1 + self.base)
    }

    /// Reads "2,5" as a square of an `n` by `n` board.
    pub fn parse(self, text: &str, n: usize) -> Result<Square, Message> {
        let number = |text: &str| text.trim().parse::<i64>().ok();
        let numbers = text.split_once(',').and_then(|(row, col)| number(row).zip(number(col)));
        let (row, col) =
            numbers.ok_or_else(|| msg!("error.not-a-square", text = super::excerpt(text)))?;
        self.square_at(row, col, n)
    }

    /// The square with these labels, on an `n` by `n` board.
    pub fn square_at(self, row: i64, col: i64, n: usize) -> Result<Square, Message> {
        let index = |number: i64| {
            usize::try_from(number).ok()?.checked_sub(self.base).filter(|&index| index < n)
        };
        index(row)
            .zip(index(col))
            .map(|(row, col)| Square { row, col })
            .ok_or_else(|| self.off_board(&format!("{row},{col}"), n))
    }

    /// "row 5 of column 3".
    pub fn square(self, square: Square) -> Message {
        let key = match self.order {
            Order::Columns => "square.in-column",
            Order::Rows => "square.in-row",
        };
        msg!(key, row = square.row + self.base, col = square.col + self.base)
    }

    /// "column 3".
    pub fn level(self, level: usize) -> Message {
        self.levels([level])
    }

    /// "columns 0, 1 and 2".
    pub fn levels(self, levels: impl IntoIterator<Item = usize>) -> Message {
        let (key, each) = match self.order {
            Order::Columns => ("square.columns", "square.column-number"),
            Order::Rows => ("square.rows", "square.row-number"),
        };
        msg!(
            key,
            numbers = Phrase::list(
                levels.into_iter().map(|level| msg!(each, number = level + self.base))
            )
        )
    }

    /// "the queens at 0,0 and 2,2 share a diagonal".
    pub fn clash(self, clash: Clash) -> Message {
        let along = Phrase::on_line(clash.line, line(clash.line));
        msg!(
            "square.clash",
            first = self.at(clash.first),
            second = self.at(clash.second),
            line = along
        )
    }

    /// A square in short, in the words of a sentence.
    pub fn at(self, square: Square) -> Message {
        msg!("square.pair", row = square.row + self.base, col = square.col + self.base)
    }

    /// "2,5" as it is typed: the row, then the column.
    pub fn pair(self, square: Square) -> String {
        format!("{},{}", square.row + self.base, square.col + self.base)
    }

    /// The line that `solve` prints for the board.
    pub fn answer(self, run: &Run) -> String {
        if run.search().has_levels() {
            return self.pos(run.pos());
        }
        run.queens().iter().map(|&queen| self.pair(queen)).collect::<Vec<_>>().join(" ")
    }

    /// "0 4 7 5 2 6 1 3".
    pub fn pos(self, pos: &[u8]) -> String {
        let numbers: Vec<_> =
            pos.iter().map(|&choice| (usize::from(choice) + self.base).to_string()).collect();
        numbers.join(" ")
    }
}

/// "row", "diagonal".
pub fn line(line: BoardLine) -> Message {
    msg!(format!("line.{}", line.into_str()))
}

/// What a search is, in a few words. A bug is not named.
pub fn about(search: &Search) -> Message {
    match search.bug {
        Some(_) => msg!("status.bug"),
        None => msg!(format!("{}.about", search.algorithm.name())),
    }
}

/// `flag_dir2[7]`, in its line's colour.
pub fn cell(moment: &Moment, cell: CellId, n: usize) -> Phrase {
    let array = moment.array(cell.array);
    let text = match (array.holds, array.columns(n)) {
        (Holds::Masks(_), _) => array.name.to_string(),
        (_, Some(row)) => format!("{}[{}][{}]", array.name, cell.index / row, cell.index % row),
        (_, None) => format!("{}[{}]", array.name, array.first() + cell.index as i64),
    };
    match array.line() {
        Some(line) => Phrase::on_line(line, text),
        None => text.into(),
    }
}

/// An array with the formula for its index: `flag_dir2[j-i+7]`.
pub fn indexed(array: &Array, n: usize) -> String {
    if array.index.is_empty() {
        return array.name.to_string();
    }
    format!("{}[{}]", array.name, array.index.replace("N-1", &(n - 1).to_string()))
}

/// How an array's index is worked out for a square: `5-5+7 = 7`, or `i = 5`.
pub fn arithmetic(array: &Array, search: &Search, square: Square) -> Option<String> {
    let [level_name, choice_name] = search.algorithm.index_names()?;
    let index = array.cell_of(square, search.order, search.n)?.index;
    if [level_name, choice_name].contains(&array.index) {
        return Some(format!("{} = {index}", array.index));
    }
    let (level, choice) = search.order.locate(square);
    let formula = array.index.replace("N-1", &(search.n - 1).to_string());
    let worked =
        formula.replace(level_name, &level.to_string()).replace(choice_name, &choice.to_string());
    Some(format!("{worked} = {index}"))
}

/// "queen" or "rook".
pub fn piece(search: &Search) -> Message {
    match search.piece() {
        Piece::Queen => msg!("word.queen"),
        Piece::Rook => msg!("word.rook"),
    }
}

pub fn letter(search: &Search) -> char {
    match search.piece() {
        Piece::Queen => 'Q',
        Piece::Rook => 'R',
    }
}

/// A board as lines of `.` and `piece`.
pub fn grid(n: usize, queens: &[Square], piece: char) -> String {
    let cell = |square: Square| {
        [
            if queens.contains(&square) { piece } else { '.' },
            if square.col + 1 < n { ' ' } else { '\n' },
        ]
    };
    Square::all(n).flat_map(cell).collect()
}

/// A board with its rows and columns numbered. Each `cell` is three columns wide.
pub fn labelled_grid<T: std::fmt::Display>(
    n: usize,
    base: usize,
    cell: impl Fn(Square) -> T,
) -> String {
    let ruler: String = (0..n).map(|col| format!("{:2} ", col + base)).collect();
    let row = |row: usize| {
        format!(
            "{:2} {}",
            row + base,
            (0..n).map(|col| format!("{:^3}", cell(Square { row, col }))).collect::<String>()
        )
    };
    [format!("   {ruler}")]
        .into_iter()
        .chain((0..n).map(row))
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}
