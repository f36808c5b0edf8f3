//! The `stats` command, which compares the costs of the algorithms.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::Serialize;

use super::error::CommandError;
use super::progress::ProgressIndicator;
use super::search::AlgorithmArgs;
use super::values::parse_size_range;
use super::{json, table};
use nqueens_engine::{Algorithm, Search, SearchTotals, SearchTotalsCache};
use nqueens_text::{Lang, format_with_commas, msg};

#[derive(clap::Args)]
pub struct StatsArgs {
    /// The size of the board, or a range such as 4-12
    #[arg(value_name = "N|A-B", value_parser = parse_size_range)]
    sizes: Option<RangeInclusive<usize>>,
    #[arg(long, value_enum, default_value = "table", help = "The output format")]
    format: StatsFormat,
    #[command(flatten)]
    algorithm_args: AlgorithmArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum StatsFormat {
    Table,
    Jsonl,
    Csv,
}

pub fn run(args: &StatsArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let sizes = args.sizes.clone().map_or(vec![None], |range| range.map(Some).collect());
    let boards = sizes
        .into_iter()
        .map(|n| args.algorithm_args.searches_to_compare(n))
        .collect::<Result<Vec<_>, _>>()?;
    let mut rows = Vec::new();
    for searches in boards {
        let mut cache = SearchTotalsCache::default();
        for search in searches {
            let label = msg!("progress.stats", n = search.n, algorithm = search.algorithm.name());
            let stats = ProgressIndicator::new(lang)
                .run_with_progress(&label, |meter| cache.stats(&search, meter));
            match args.format {
                StatsFormat::Table => {}
                StatsFormat::Jsonl => {
                    json::write_json_line(out, &to_record(&search, &stats, &stats.profile))?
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

/// One row of JSON or CSV output. `P` is the type of the `profile` field, the counts for each depth
/// of the search, which the two formats write differently.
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

fn to_record<P>(search: &Search, stats: &SearchTotals, profile: P) -> StatsRecord<P> {
    let SearchTotals { solutions, tests, placements, steps, reads, .. } = *stats;
    let n = search.n;
    let algorithm = search.algorithm.name();
    StatsRecord { n, algorithm, solutions, tests, placements, steps, profile, reads }
}

fn write_csv(
    out: &mut impl Write,
    search: &Search,
    stats: &SearchTotals,
    with_headings: bool,
) -> io::Result<()> {
    let depths: Vec<_> = stats.profile.iter().flatten().map(u64::to_string).collect();
    let mut writer = csv::WriterBuilder::new().has_headers(with_headings).from_writer(out);
    writer.serialize(to_record(search, stats, depths.join(" ")))?;
    writer.flush()
}

/// Writes the statistics as a table, grouped by algorithm. For a range of board sizes, an extra
/// column shows how the number of steps grows from one N to the next.
fn write_table(
    out: &mut impl Write,
    mut rows: Vec<(Search, SearchTotals)>,
    lang: Lang,
) -> io::Result<()> {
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
        let mut growth = String::new();
        if let Some((previous_search, previous_stats)) = rows[..index].last()
            && previous_search.algorithm == search.algorithm
            && let (Some(steps), Some(previous_steps)) = (stats.steps, previous_stats.steps)
            && previous_steps > 0
        {
            growth = format!("{:.1}x", steps as f64 / previous_steps as f64);
        }
        let counts = [stats.solutions, stats.nodes(), stats.tests, stats.steps, stats.reads]
            .map(|count| count.map_or("-".into(), format_with_commas));
        let mut line = vec![search.algorithm.name().to_owned(), search.n.to_string()];
        line.extend(counts);
        line.push(growth);
        lines.push(line);
    }
    if !is_range {
        for line in &mut lines {
            line.truncate(headings.len() - 1);
        }
    }
    table::write(out, &lines, |column| column == 0)?;
    writeln!(out, "\n{}", lang.get("stats.note"))
}
