//! Parsers for the values of options.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use nqueens_engine::MAX_N;

/// Returns a parser that accepts the name of any item in `all`.
pub fn name_parser<T: Copy + Send + Sync + 'static>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T> {
    let all = all.to_vec();
    PossibleValuesParser::new(all.iter().map(|&item| name(item))).try_map(move |given| {
        all.iter()
            .copied()
            .find(|&item| name(item).eq_ignore_ascii_case(&given))
            .ok_or("unknown name")
    })
}

pub fn parse_board_size(text: &str) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|n| (1..=MAX_N).contains(n))
        .ok_or_else(|| format!("N is a whole number from 1 to {MAX_N}"))
}

/// Parses a count. Thousands separators are allowed, as the screen shows them: 17,868.
pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    text.replace([',', '_'], "")
        .parse()
        .map_err(|_| "give a whole number from 0 that fits in 64 bits")
}

pub fn parse_solution_number(text: &str) -> Result<u64, &'static str> {
    parse_count(text).ok().filter(|&number| number > 0).ok_or("solutions are numbered from 1")
}

/// Returns a parser that accepts the name of any variant of an enum.
pub fn enum_parser<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Into<&'static str> + Copy + Send + Sync + 'static,
{
    name_parser(T::VARIANTS, T::into)
}

/// Parses a single board size, or a range of sizes such as 4-12.
pub fn parse_size_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = parse_board_size(first)?..=parse_board_size(last)?;
    if range.is_empty() { Err("give the smaller N first".into()) } else { Ok(range) }
}
