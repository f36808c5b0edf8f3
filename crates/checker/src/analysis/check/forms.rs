//! Decides an output's format and whether it counts from 0 or 1, after every line has been parsed
//! in every format.

use std::collections::HashSet;

use strum::IntoStaticStr;

use super::boards::{Boards, PrintedPair};
use super::numbers::NumericBoardParser;
use nqueens_text::{Message, error_at_line, msg};

/// If some boards count from 0 and others from 1, one kind must be at least this many times as
/// common as the other. Otherwise the numbering is reported as ambiguous.
const BASE_MAJORITY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum OutputFormat {
    Grids,
    Pairs,
    Lists,
    Packed,
    Chess,
}

impl OutputFormat {
    /// Returns true if the format gives one number for each level, without saying whether a level
    /// is a row or a column.
    pub fn has_one_number_per_level(self) -> bool {
        matches!(self, OutputFormat::Lists | OutputFormat::Packed)
    }
}

/// Chooses the format with the most boards. Text in another format may repeat those boards or be a
/// heading, but it is an error if that text holds solutions of its own.
pub fn choose_format(
    n: usize,
    grids: Result<Boards, Message>,
    numbers: NumericBoardParser,
) -> Result<(Option<OutputFormat>, Boards), Message> {
    let NumericBoardParser { mut lists, mut packed, pairs, chess, .. } = numbers;
    let has_numbers = lists.len() + packed.len() + pairs.len() + chess.len() > 0;
    let mut grids =
        grids.or_else(|error| if has_numbers { Ok(Boards::default()) } else { Err(error) })?;
    // Rows of 0 and 1 were parsed both as grids and as lists. They count as grids unless the other
    // lists outnumber the grids.
    let is_other = |line: u32| grids.lines.binary_search(&line).is_err();
    let others = lists.iter().chain(packed.iter()).filter(|&(line, _)| is_other(line)).count();
    if others <= grids.len() + 1 {
        lists.retain(is_other);
        packed.retain(is_other);
    } else if others < lists.len() + packed.len() {
        grids = Boards::default();
    }

    let mut forms = vec![
        (OutputFormat::Grids, grids),
        (OutputFormat::Pairs, pairs),
        (OutputFormat::Lists, lists),
        (OutputFormat::Packed, packed),
        (OutputFormat::Chess, chess),
    ];
    let count_complete =
        |boards: &Boards| boards.iter().filter(|(_, board)| board.len() == n).count();
    // A stray line of two numbers is not a board of one queen.
    forms.retain(|(form, boards)| {
        boards.len() > 0 && (*form != OutputFormat::Pairs || boards.pairs.len() >= n.min(3))
    });
    forms.sort_by_cached_key(|(form, boards)| {
        std::cmp::Reverse(if *form == OutputFormat::Grids {
            boards.len()
        } else {
            count_complete(boards)
        })
    });
    let mut forms = forms.into_iter();
    let Some((form, boards)) = forms.next() else { return Ok((None, Boards::default())) };
    for (other_form, others) in forms {
        let known: HashSet<_> =
            boards.iter().filter_map(|(_, board)| as_solution(board, n)).collect();
        let is_new = |board: &[PrintedPair]| {
            let transposed: Vec<_> = board.iter().map(|&[first, second]| [second, first]).collect();
            [as_solution(board, n), as_solution(&transposed, n)]
                .iter()
                .all(|pos| pos.as_ref().is_some_and(|pos| !known.contains(pos)))
        };
        if let Some((line, _)) = others.iter().find(|(_, board)| is_new(board)) {
            let [one, other] =
                [form, other_form].map(|form| msg!(format!("form.{}", form.into_str())));
            return Err(error_at_line(
                line as usize,
                msg!("check.two-forms", one = one, other = other),
            ));
        }
    }
    Ok((Some(form), boards))
}

/// If the pairs form a solution, whether counted from 0 or from 1, returns their second numbers,
/// counted from 0 and sorted by the first numbers.
pub fn as_solution(board: &[PrintedPair], n: usize) -> Option<Vec<i16>> {
    let mut pairs: Vec<_> = board.iter().map(|pair| pair.map(i16::from)).collect();
    pairs.sort_unstable();
    let attack =
        |[a, b]: [i16; 2], [c, d]: [i16; 2]| a == c || b == d || (a - c).abs() == (b - d).abs();
    let lowest = pairs.iter().map(|pair| pair[1]).min()?;
    let fits = pairs.len() == n && pairs.iter().all(|pair| pair[1] - lowest < n as i16);
    if !fits || (0..n).any(|b| (0..b).any(|a| attack(pairs[a], pairs[b]))) {
        return None;
    }
    Some(pairs.iter().map(|pair| pair[1] - lowest).collect())
}

/// Infers whether the boards count from 0 or from 1. A solution has a queen in its first and its
/// last row and column, so it contains either a 0 or an N.
pub fn infer_index_base(boards: &Boards, form: OutputFormat, n: usize) -> Result<usize, Message> {
    // In every format except pairs, the first number of each pair was supplied by the parser, so it
    // does not show whether the program counts from 0 or from 1.
    let skipped = if form == OutputFormat::Pairs { 0 } else { 1 };
    let shows = |board: &[PrintedPair], number: usize| {
        board.iter().any(|pair| pair[skipped..].contains(&(number as i8)))
    };
    let voters = |has: usize, lacks: usize| {
        boards
            .iter()
            .filter(move |(_, board)| shows(board, has) && !shows(board, lacks))
            .map(|(line, _)| line as usize)
    };
    let zeros = voters(0, n).count();
    let ones = voters(n, 0).count();
    match (voters(0, n).next(), voters(n, 0).next()) {
        (Some(zero), Some(one)) if zeros.max(ones) < BASE_MAJORITY * zeros.min(ones) => {
            Err(msg!("check.which-base", zero = zero, one = one, n = n))
        }
        _ => Ok(if ones > zeros { 1 } else { 0 }),
    }
}
