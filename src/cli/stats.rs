//! `nqueens stats`

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::Serialize;

use super::error::CommandError;
use super::progress::Progress;
use super::search::Method;
use super::values::sizes;
use super::{json, table};
use nqueens_engine::{Algorithm, Search, Stats, StatsCache};
use nqueens_text::{Lang, format_with_commas, msg};

#[derive(clap::Args)]
pub struct StatsArgs {
    /// The size of the board, or a range such as 4-12
    #[arg(value_name = "N|A-B", value_parser = sizes)]
    sizes: Option<RangeInclusive<usize>>,
    #[arg(long, value_enum, default_value = "table", help = "A table to read, or data to load")]
    format: StatsFormat,
    #[command(flatten)]
    method: Method,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum StatsFormat {
    Table,
    Jsonl,
    Csv,
}

pub fn run(args: &StatsArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let sizes = args.sizes.clone().map_or(vec![None], |range| range.map(Some).collect());
    let boards =
        sizes.into_iter().map(|n| args.method.side_by_side(n)).collect::<Result<Vec<_>, _>>()?;
    let mut rows = Vec::new();
    for searches in boards {
        let mut cache = StatsCache::default();
        for search in searches {
            let what = msg!("progress.stats", n = search.n, algorithm = search.algorithm.name());
            let stats = Progress::new(lang).watch(&what, |meter| cache.stats(&search, meter));
            match args.format {
                StatsFormat::Table => {}
                StatsFormat::Jsonl => {
                    json::write_line(out, &record(&search, &stats, &stats.profile))?
                }
                StatsFormat::Csv => write_csv(out, &search, &stats, rows.is_empty())?,
            }
            out.flush()?;
            rows.push((search, stats));
        }
    }
    if args.format == StatsFormat::Table {
        write_table(out, rows, lang)?;
    }
    Ok(())
}

/// One row of JSON or CSV, which differ in how they write the profile.
#[derive(Serialize)]
struct StatsRecord<P> {
    n: usize,
    algorithm: &'static str,
    solutions: Option<u64>,
    tests: Option<u64>,
    placements: Option<u64>,
    steps: Option<u64>,
    profile: P,
    reads: Option<u64>,
}

fn record<P>(search: &Search, stats: &Stats, profile: P) -> StatsRecord<P> {
    let Stats { solutions, tests, placements, steps, reads, .. } = *stats;
    let (n, algorithm) = (search.n, search.algorithm.name());
    StatsRecord { n, algorithm, solutions, tests, placements, steps, profile, reads }
}

fn write_csv(
    out: &mut impl Write,
    search: &Search,
    stats: &Stats,
    with_headings: bool,
) -> io::Result<()> {
    let depths: Vec<_> = stats.profile.iter().flatten().map(u64::to_string).collect();
    let mut writer = csv::WriterBuilder::new().has_headers(with_headings).from_writer(out);
    writer.serialize(record(search, stats, depths.join(" ")))?;
    writer.flush()
}

/// Over a range, each algorithm's rows stand together, with the growth from one N to the next.
fn write_table(out: &mut impl Write, mut rows: Vec<(Search, Stats)>, lang: Lang) -> io::Result<()> {
    let is_range = rows.iter().any(|(search, _)| search.n != rows[0].0.n);
    rows.sort_by_key(|(search, _)| {
        (Algorithm::all().iter().position(|&algorithm| algorithm == search.algorithm), search.n)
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
            .map(|figure| figure.map_or("-".into(), format_with_commas));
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
