//! `nqueens trace`

use std::io::Write;

use super::error::CommandError;
use super::json;
use super::options::CodeArg;
use super::progress::Progress;
use super::search::SearchArgs;
use super::values::count;
use nqueens_engine::{Goal, Run, SeekOutcome, Seeker};
use nqueens_text::listing::Listing;
use nqueens_text::{Lang, line_sentence, msg, sentence};

#[derive(clap::Args)]
pub struct TraceArgs {
    /// Start with this step
    #[arg(long, value_name = "K", value_parser = count, default_value = "1")]
    from: u64,
    /// Print at most this many steps
    #[arg(long, value_name = "K", value_parser = count)]
    limit: Option<u64>,
    #[arg(
        long,
        value_enum,
        default_value = "text",
        help = "A sentence or a JSON line for each step"
    )]
    format: TraceFormat,
    /// Print each call, line and return of the listing on the way to those steps
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    code: CodeArg,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TraceFormat {
    Text,
    Jsonl,
}

pub fn run(args: &TraceArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let mut run = Run::new(&args.search.search()?);
    let (mut seeker, first) = (Seeker::new(&run), args.from.max(1));
    // A step's lines start from the step before it.
    let start = Goal::Step(first - u64::from(args.lines));
    let outcome = Progress::new(lang).seek(&mut seeker, &mut run, start, out)?;
    if args.from > 1 && (outcome == SeekOutcome::Ended || args.lines && run.is_finished()) {
        return Err(sentence::unreachable_goal_error(&run, start).into());
    }
    let listing = Listing::new(run.search(), args.code.code, lang);
    if args.lines {
        return print_lines(args, run, &listing, lang, out);
    }
    let mut next = run.last_event();
    for _ in 0..args.limit.unwrap_or(u64::MAX) {
        let Some(event) = next else { break };
        match args.format {
            TraceFormat::Jsonl => json::write_event(out, &run, event)?,
            TraceFormat::Text => {
                let base = args.search.conventions().base();
                let mut said = sentence::describe_step(&run, &run.snapshot(), &listing, base);
                if run.is_finished() {
                    said = msg!(
                        "word.both",
                        first = said,
                        second = sentence::describe_result(&run, base)
                    );
                }
                writeln!(out, "{:>5}  {}", run.steps(), said.text(lang))?;
            }
        }
        next = run.step();
    }
    Ok(())
}

/// The lines that follow the last step are printed with it.
fn print_lines(
    args: &TraceArgs,
    mut run: Run,
    listing: &Listing,
    lang: Lang,
    out: &mut impl Write,
) -> Result<(), CommandError> {
    let (first, base) = (run.steps(), args.search.conventions().base());
    while run.is_finished() || run.steps() - first < args.limit.unwrap_or(u64::MAX) {
        let mut written = Ok(());
        run.for_each_next_line(&mut |moment| {
            let Some(&passed) = moment.lines.last().filter(|_| written.is_ok()) else { return };
            written = match args.format {
                TraceFormat::Jsonl => json::write_passed(out, run.steps(), passed, listing),
                TraceFormat::Text => {
                    let said = line_sentence::describe_line(run.search(), moment, listing, base);
                    let said = said.map(|said| said.text(lang)).unwrap_or_default();
                    let (number, indent) = (listing.number(passed.id), passed.depth);
                    writeln!(out, "{:>5}  {number:>3} {:indent$}{said}", run.steps(), "")
                }
            };
        });
        written?;
        if run.step().is_none() {
            break;
        }
    }
    Ok(())
}
