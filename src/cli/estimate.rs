//! The `estimate` command, which estimates the size of a search from random walks down its tree.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::error::CommandError;
use super::options::SeedArg;
use super::progress::ProgressIndicator;
use super::search::SearchArgs;
use super::values::parse_count;
use super::{json, table};
use nqueens_engine::{Estimate, Estimator, Probe, Run, RunningMean, Search, SeekGoal};
use nqueens_text::amounts::{format_approximate, format_duration};
use nqueens_text::names::BoardNotation;
use nqueens_text::{Lang, msg, wrap_plain};

/// How long the search runs in order to measure this machine's speed.
const SPEED_TEST_DURATION: Duration = Duration::from_millis(50);
/// The number of steps between readings of the clock while the speed is measured.
const STEPS_PER_CLOCK_CHECK: u64 = 10_000;
/// The width at which the explanation is wrapped, in columns.
const TEXT_WIDTH: usize = 79;

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("The random seed, to repeat the same probes [default: a new one each time]")))]
pub struct EstimateArgs {
    /// How many random walks down the tree to take
    #[arg(long, value_name = "K", value_parser = parse_probe_count, default_value = "5000")]
    probes: u64,
    #[command(flatten)]
    seed: SeedArg,
    #[arg(
        long,
        value_enum,
        default_value = "text",
        help = "The output format; `text` also shows one probe in detail"
    )]
    format: EstimateFormat,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EstimateFormat {
    Text,
    Json,
}

fn parse_probe_count(text: &str) -> Result<u64, &'static str> {
    parse_count(text)
        .ok()
        .filter(|&probes| probes >= 2)
        .ok_or("give 2 or more, so that there is an error to tell")
}

pub fn run(args: &EstimateArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let search = args.search.search()?;
    let seed = args.seed.given_or_new_seed();
    let mut estimator = Estimator::new(&search, seed).ok_or_else(|| msg!("estimate.no-tree"))?;
    let first_probe = estimator.probe();
    let mut progress = ProgressIndicator::new(lang);
    for done in 1..args.probes {
        estimator.probe();
        progress.show(|| msg!("progress.probing"), Some(done as f64 / args.probes as f64));
    }
    progress.clear();
    let estimate = estimator.estimate;
    match args.format {
        EstimateFormat::Json => {
            json::write_json_line(out, &EstimateRecord::new(&search, seed, estimate))?
        }
        EstimateFormat::Text => {
            write_probe_table(
                out,
                &first_probe,
                BoardNotation::new(&search, args.search.order_and_base_args().base()),
                lang,
            )?;
            write_estimates(out, &search, seed, estimate, lang)?;
        }
    }
    Ok(())
}

fn write_probe_table(
    out: &mut impl Write,
    probe: &Probe,
    names: BoardNotation,
    lang: Lang,
) -> io::Result<()> {
    writeln!(out, "{}\n", wrap_plain(lang.get("estimate.method"), TEXT_WIDTH).join("\n"))?;
    let headings = ["estimate.level", "estimate.children", "estimate.chosen", "estimate.product"];
    let mut rows = vec![headings.map(|key| lang.get(key).to_owned()).to_vec()];
    for level in &probe.levels {
        rows.push(vec![
            names.describe_level(level.level).text(lang),
            level.children.to_string(),
            level.chosen.map_or("-".to_owned(), |square| names.describe_square(square).text(lang)),
            format_approximate(level.nodes),
        ]);
    }
    table::write(out, &rows, |column| column == 0)?;
    writeln!(
        out,
        "\n{}\n",
        msg!("estimate.sum", nodes = format_approximate(probe.nodes)).text(lang)
    )
}

fn write_estimates(
    out: &mut impl Write,
    search: &Search,
    seed: u64,
    estimate: Estimate,
    lang: Lang,
) -> io::Result<()> {
    let heading = msg!("estimate.heading", probes = estimate.probes, seed = seed.to_string());
    let row = |key: &str, statistic: RunningMean| {
        vec![
            lang.get(key).to_owned(),
            format_approximate(statistic.mean),
            format_approximate(statistic.standard_error()),
        ]
    };
    let rows = [
        vec![
            heading.text(lang),
            lang.get("estimate.mean").into(),
            lang.get("estimate.error").into(),
        ],
        row("stats.nodes", estimate.nodes),
        row("counter.tests", estimate.tests),
        row("stats.steps", estimate.steps),
        row("counter.solutions", estimate.solutions),
    ];
    table::write(out, &rows, |column| column == 0)?;
    writeln!(out)?;
    if estimate.solutions.mean == 0.0 {
        writeln!(out, "{}", lang.get("estimate.none-met"))?;
    }
    let rate = measure_steps_per_second(search);
    let seconds = estimate.steps.mean / rate;
    let message = if seconds >= 1.0 {
        msg!("estimate.time", rate = format_approximate(rate), time = format_duration(seconds))
    } else {
        msg!("estimate.no-time")
    };
    writeln!(out, "{}", message.text(lang))
}

fn measure_steps_per_second(search: &Search) -> f64 {
    let mut run = Run::new(search);
    let started = Instant::now();
    while run.advance(SeekGoal::END, STEPS_PER_CLOCK_CHECK).is_none()
        && started.elapsed() < SPEED_TEST_DURATION
    {}
    run.steps() as f64 / started.elapsed().as_secs_f64()
}

#[derive(Serialize)]
struct EstimateRecord {
    n: usize,
    algorithm: &'static str,
    probes: u64,
    seed: u64,
    nodes: f64,
    nodes_error: f64,
    tests: f64,
    tests_error: f64,
    steps: f64,
    steps_error: f64,
    solutions: f64,
    solutions_error: f64,
}

impl EstimateRecord {
    fn new(search: &Search, seed: u64, estimate: Estimate) -> EstimateRecord {
        let Estimate { probes, nodes, tests, steps, solutions } = estimate;
        EstimateRecord {
            n: search.n,
            algorithm: search.algorithm.name(),
            probes,
            seed,
            nodes: nodes.mean,
            nodes_error: nodes.standard_error(),
            tests: tests.mean,
            tests_error: tests.standard_error(),
            steps: steps.mean,
            steps_error: steps.standard_error(),
            solutions: solutions.mean,
            solutions_error: solutions.standard_error(),
        }
    }
}
