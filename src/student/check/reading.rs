//! Reads every line in every form, then settles which form and which base the output is in.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use strum::IntoStaticStr;

use super::boards::{Boards, Pair};
use super::counts::{self, Count, Counts};
use super::grids::Grids;
use super::numbers::Numbers;
use super::tokens;
use crate::engine::Order;
use crate::text::{Message, at_line, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Form {
    Grids,
    Pairs,
    Lists,
    Packed,
}

impl Form {
    /// Whether it gives one number for each level, and leaves open what a level is.
    pub fn is_by_level(self) -> bool {
        matches!(self, Form::Lists | Form::Packed)
    }
}

pub struct Reading {
    /// `None` if there are no boards.
    pub form: Option<Form>,
    pub base: usize,
    /// Whether lists had one number too many, and the first was left out.
    pub labelled: bool,
    /// Whether it reads like the report of a crash.
    pub(super) crashed: bool,
    pub(super) boards: Boards,
    /// An error if several numbers could be it, which matters only where the count does.
    pub(super) count: Result<Option<Count>, Message>,
    /// The lines, not blank, that are neither a board nor the count.
    pub skipped: Vec<RangeInclusive<usize>>,
}

impl Reading {
    /// `base` is worked out if it is not given.
    pub fn new(text: &str, n: usize, base: Option<usize>) -> Result<Reading, Message> {
        let (mut numbers, mut grids, mut counts) = (Numbers::new(n), Grids::new(n), Counts::new(n));
        let mut tokens = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            grids.read(line, text);
            tokens::split(text, &mut tokens);
            // On a board of one square, `1` after the board is its count.
            let is_count = n == 1 && numbers.lists.len() > 0 && text.trim() == "1";
            let is_labelled = n == 1
                && text.contains(char::is_alphabetic)
                && !tokens.contains(&tokens::Token::Open);
            if is_count
                || is_labelled
                || !numbers.read(line, &tokens, counts::is_about_cost(&tokens))
            {
                counts.read(line, &tokens);
            }
        }
        numbers.finish();
        let has_labels = numbers.label.is_some();
        let (form, boards) = choose(n, grids.finish(), numbers)?;
        let no_list_has_n =
            form.is_some_and(Form::is_by_level) && boards.iter().all(|(_, board)| board.len() != n);
        if let Some((line, board)) = boards.iter().next()
            && no_list_has_n
        {
            return Err(at_line(
                line as usize,
                msg!("check.other-size", count = board.len(), n = n),
            ));
        }
        let count = counts.finish(boards.iter().next().map(|(line, _)| line));
        let base = match (form, base) {
            (Some(Form::Grids) | None, _) => 0,
            (_, Some(base)) => base,
            (Some(form), None) => find_base(&boards, form, n)?,
        };
        let skipped = unused_lines(text, &boards, count.as_ref().ok().copied().flatten());
        let crashed = form.is_none()
            && ["Traceback", "Exception", "Error", "Segmentation"]
                .iter()
                .any(|word| text.contains(word));
        Ok(Reading {
            form,
            base,
            labelled: has_labels && form == Some(Form::Lists),
            crashed,
            boards,
            count,
            skipped,
        })
    }

    pub fn lines_skipped(&self) -> usize {
        self.skipped.iter().map(|range| range.end() + 1 - range.start()).sum()
    }

    pub fn count(&self) -> Option<u64> {
        self.count.as_ref().ok()?.map(|count| count.value)
    }

    /// A printed pair as a row and a column from 0, which may be off the board.
    pub(super) fn locate(&self, [first, second]: Pair, order: Order) -> (isize, isize) {
        let (first, second, base) = (isize::from(first), isize::from(second), self.base as isize);
        match (self.form.is_some_and(Form::is_by_level), order) {
            (true, Order::Columns) => (second - base, first),
            (true, Order::Rows) => (first, second - base),
            (false, _) => (first - base, second - base),
        }
    }
}

/// The form with the most boards. Another may repeat those boards, or be a heading, but it must
/// not hold solutions of its own.
fn choose(
    n: usize,
    grids: Result<Boards, Message>,
    numbers: Numbers,
) -> Result<(Option<Form>, Boards), Message> {
    let Numbers { mut lists, mut packed, pairs, .. } = numbers;
    let has_numbers = lists.len() + packed.len() + pairs.len() > 0;
    let mut grids =
        grids.or_else(|error| if has_numbers { Ok(Boards::default()) } else { Err(error) })?;
    // Rows of 0 and 1 were read both ways. They are grids unless other lists outnumber those.
    let [other_lists, other_packed] =
        [&lists, &packed].map(|boards| without_lines(boards, &grids.lines));
    if other_lists.len() + other_packed.len() <= grids.len() + 1 {
        (lists, packed) = (other_lists, other_packed);
    } else if other_lists.len() + other_packed.len() < lists.len() + packed.len() {
        grids = Boards::default();
    }

    let mut forms = vec![
        (Form::Grids, grids),
        (Form::Pairs, pairs),
        (Form::Lists, lists),
        (Form::Packed, packed),
    ];
    let whole = |boards: &Boards| boards.iter().filter(|(_, board)| board.len() == n).count();
    // A stray line of two numbers is not a board of one queen.
    forms.retain(|(form, boards)| {
        boards.len() > 0 && (*form != Form::Pairs || boards.pairs.len() >= n.min(3))
    });
    forms.sort_by_cached_key(|(form, boards)| {
        std::cmp::Reverse(if *form == Form::Grids { boards.len() } else { whole(boards) })
    });
    let mut forms = forms.into_iter();
    let Some((form, boards)) = forms.next() else { return Ok((None, Boards::default())) };
    for (other_form, others) in forms {
        let known: HashSet<_> = boards.iter().filter_map(|(_, board)| solution(board, n)).collect();
        let is_new = |board: &[Pair]| {
            let turned: Vec<_> = board.iter().map(|&[first, second]| [second, first]).collect();
            [solution(board, n), solution(&turned, n)]
                .iter()
                .all(|pos| pos.as_ref().is_some_and(|pos| !known.contains(pos)))
        };
        if let Some((line, _)) = others.iter().find(|(_, board)| is_new(board)) {
            let [one, other] =
                [form, other_form].map(|form| msg!(format!("form.{}", form.into_str())));
            return Err(at_line(line as usize, msg!("check.two-forms", one = one, other = other)));
        }
    }
    Ok((Some(form), boards))
}

/// The second numbers in the order of the first, from 0, if the pairs are a solution in any base.
fn solution(board: &[Pair], n: usize) -> Option<Vec<i16>> {
    let mut pairs: Vec<_> = board.iter().map(|pair| pair.map(i16::from)).collect();
    pairs.sort_unstable();
    let attack =
        |[a, b]: [i16; 2], [c, d]: [i16; 2]| a == c || b == d || (a - c).abs() == (b - d).abs();
    let lowest = pairs.iter().map(|pair| pair[1]).min()?;
    let fits = pairs.len() == n && pairs.iter().all(|pair| pair[1] - lowest < n as i16);
    (fits && (0..n).all(|b| (0..b).all(|a| !attack(pairs[a], pairs[b]))))
        .then(|| pairs.iter().map(|pair| pair[1] - lowest).collect())
}

fn without_lines(boards: &Boards, lines: &[u32]) -> Boards {
    let mut kept = Boards::default();
    for (line, board) in boards.iter().filter(|(line, _)| lines.binary_search(line).is_err()) {
        kept.push(line, board.iter().copied());
    }
    kept
}

/// A solution has a queen in its first line and in its last, so it shows a 0 or an N.
fn find_base(boards: &Boards, form: Form, n: usize) -> Result<usize, Message> {
    let shows = |board: &[Pair], number: usize| {
        board.iter().any(|pair| pair[usize::from(form.is_by_level())..].contains(&(number as i8)))
    };
    let voters = |has: usize, lacks: usize| {
        boards
            .iter()
            .filter(move |(_, board)| shows(board, has) && !shows(board, lacks))
            .map(|(line, _)| line as usize)
    };
    let (zeros, ones) = (voters(0, n).count(), voters(n, 0).count());
    match (voters(0, n).next(), voters(n, 0).next()) {
        (Some(zero), Some(one)) if zeros.max(ones) < 3 * zeros.min(ones) => {
            Err(msg!("check.which-base", zero = zero, one = one, n = n))
        }
        _ => Ok(usize::from(ones > zeros)),
    }
}

fn unused_lines(text: &str, boards: &Boards, count: Option<Count>) -> Vec<RangeInclusive<usize>> {
    let mut used: Vec<_> =
        boards.lines.iter().copied().chain(count.map(|count| count.line)).collect();
    used.sort_unstable();
    let mut ranges: Vec<RangeInclusive<usize>> = Vec::new();
    let has_content =
        |text: &str| text.contains(|c: char| !c.is_whitespace() && !"[],".contains(c));
    for (line, _) in (1..)
        .zip(text.lines())
        .filter(|&(line, text)| has_content(text) && used.binary_search(&(line as u32)).is_err())
    {
        match ranges.last_mut() {
            Some(range) if range.end() + 1 == line => *range = *range.start()..=line,
            _ => ranges.push(line..=line),
        }
    }
    ranges
}
