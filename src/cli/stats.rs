//! `nqueens stats`

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::error::CommandError;
use super::progress::Progress;
use super::search::Method;
use super::table;
use super::values::board_size;
use crate::engine::{Algorithm, Search, Stats, StatsCache};
use crate::text::{Lang, grouped, msg};

#[derive(clap::Args)]
pub struct Args {
    /// The size of the board, or a range such as 4-12
    #[arg(value_name = "N|A-B", value_parser = sizes)]
    sizes: Option<RangeInclusive<usize>>,
    #[arg(long, value_enum, default_value = "table", help = "A table to read, or data to load")]
    format: Format,
    #[command(flatten)]
    method: Method,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Jsonl,
    Csv,
}

fn sizes(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = board_size(first)?..=board_size(last)?;
    if range.is_empty() { Err("give the smaller N first".into()) } else { Ok(range) }
}

pub fn run(args: &Args, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let sizes = args.sizes.clone().map_or(vec![None], |range| range.map(Some).collect());
    let boards =
        sizes.into_iter().map(|n| args.method.side_by_side(n)).collect::<Result<Vec<_>, _>>()?;
    if args.format == Format::Csv {
        writeln!(out, "n,algorithm,solutions,tests,placements,steps,profile,reads")?;
    }
    let mut rows = Vec::new();
    for searches in boards {
        let mut cache = StatsCache::default();
        for search in searches {
            let what = msg!("progress.stats", n = search.n, algorithm = search.algorithm.name());
            let stats = Progress::new(lang).watch(&what, |meter| cache.stats(&search, meter));
            match args.format {
                Format::Table => rows.push((search, stats)),
                format => write_record(out, format, &search, &stats)?,
            }
        }
    }
    if args.format == Format::Table {
        write_table(out, rows, lang)?;
    }
    Ok(())
}

fn write_record(
    out: &mut impl Write,
    format: Format,
    search: &Search,
    stats: &Stats,
) -> io::Result<()> {
    let (n, algorithm) = (search.n, search.algorithm.name());
    let missing = if format == Format::Csv { "" } else { "null" };
    let [solutions, tests, placements, steps, reads] =
        [stats.solutions, stats.tests, stats.placements, stats.steps, stats.reads]
            .map(|figure| figure.map_or(missing.to_owned(), |figure| figure.to_string()));
    let depths = stats
        .profile
        .as_ref()
        .map(|profile| profile.iter().map(u64::to_string).collect::<Vec<_>>());
    if format == Format::Csv {
        let profile = depths.unwrap_or_default().join(" ");
        writeln!(
            out,
            "{n},{algorithm},{solutions},{tests},{placements},{steps},{profile},{reads}"
        )?;
    } else {
        let profile = depths.map_or(missing.to_owned(), |depths| format!("[{}]", depths.join(",")));
        write!(
            out,
            r#"{{"n":{n},"algorithm":"{algorithm}","solutions":{solutions},"tests":{tests},"#
        )?;
        writeln!(
            out,
            r#""placements":{placements},"steps":{steps},"profile":{profile},"reads":{reads}}}"#
        )?;
    }
    out.flush()
}

/// Over a range, each algorithm's rows stand together, with the growth from one N to the next.
fn write_table(out: &mut impl Write, mut rows: Vec<(Search, Stats)>, lang: Lang) -> io::Result<()> {
    let is_range = rows.iter().any(|(search, _)| search.n != rows[0].0.n);
    rows.sort_by_key(|(search, _)| {
        (Algorithm::ALL.iter().position(|&algorithm| algorithm == search.algorithm), search.n)
    });
    let headings = [
        "stats.algorithm",
        "stats.n",
        "counter.solutions",
        "stats.nodes",
        "counter.tests",
        "stats.steps",
        "stats.reads",
        "stats.growth",
    ];
    let mut lines = vec![headings.map(|key| lang.get(key).to_owned()).to_vec()];
    for (index, (search, stats)) in rows.iter().enumerate() {
        let before = rows[..index]
            .last()
            .filter(|(before, _)| before.algorithm == search.algorithm)
            .and_then(|(_, stats)| stats.steps);
        let growth = stats
            .steps
            .zip(before.filter(|&steps| steps > 0))
            .map(|(now, before)| format!("{:.1}x", now as f64 / before as f64));
        let figures = [stats.solutions, stats.nodes(), stats.tests, stats.steps, stats.reads]
            .map(|figure| figure.map_or("-".into(), grouped));
        lines.push(
            [
                &[search.algorithm.name().to_owned(), search.n.to_string()],
                &figures[..],
                &[growth.unwrap_or_default()],
            ]
            .concat(),
        );
    }
    if !is_range {
        for line in &mut lines {
            line.truncate(headings.len() - 1);
        }
    }
    table::write(out, &lines, |column| column == 0)?;
    writeln!(out, "\n{}", lang.get("stats.note"))
}
