//! The `trace` command, which prints the steps of a search.

use std::io::Write;

use super::error::CommandError;
use super::json;
use super::options::CodeLanguageArg;
use super::progress::ProgressIndicator;
use super::search::SearchArgs;
use super::values::parse_count;
use nqueens_engine::{Run, SeekGoal, SeekOutcome, Seeker};
use nqueens_text::listing::Listing;
use nqueens_text::{Lang, line_sentence, msg, sentence};

#[derive(clap::Args)]
pub struct TraceArgs {
    /// Start with this step
    #[arg(long, value_name = "K", value_parser = parse_count, default_value = "1")]
    from: u64,
    /// Print at most this many steps
    #[arg(long, value_name = "K", value_parser = parse_count)]
    limit: Option<u64>,
    #[arg(
        long,
        value_enum,
        default_value = "text",
        help = "Print a sentence or a line of JSON for each step"
    )]
    format: TraceFormat,
    /// Print every call, line and return that the code executes during those steps
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    code: CodeLanguageArg,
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
    let mut seeker = Seeker::new(&run);
    let first_step = args.from.max(1);
    // The lines that lead to a step are executed after the previous step, so start there.
    let start = SeekGoal::Step(if args.lines { first_step - 1 } else { first_step });
    let outcome =
        ProgressIndicator::new(lang).seek_with_progress(&mut seeker, &mut run, start, out)?;
    let is_past_end = outcome == SeekOutcome::Ended || (args.lines && run.is_finished());
    if args.from > 1 && is_past_end {
        return Err(sentence::unreachable_goal_error(&run, start).into());
    }
    let listing = Listing::new(run.search(), args.code.code, lang);
    if args.lines {
        return print_executed_lines(args, run, &listing, lang, out);
    }
    let mut next = run.last_event();
    for _ in 0..args.limit.unwrap_or(u64::MAX) {
        let Some(event) = next else { break };
        match args.format {
            TraceFormat::Jsonl => json::write_event(out, &run, event)?,
            TraceFormat::Text => {
                let base = args.search.order_and_base_args().base();
                let mut caption = sentence::describe_step(&run, &run.snapshot(), &listing, base);
                if run.is_finished() {
                    caption = msg!(
                        "word.both",
                        first = caption,
                        second = sentence::describe_result(&run, base)
                    );
                }
                writeln!(out, "{:>5}  {}", run.steps(), caption.text(lang))?;
            }
        }
        next = run.step();
    }
    Ok(())
}

/// Prints each executed line of code. The lines after the search's final step are printed along
/// with that step.
fn print_executed_lines(
    args: &TraceArgs,
    mut run: Run,
    listing: &Listing,
    lang: Lang,
    out: &mut impl Write,
) -> Result<(), CommandError> {
    let first_step = run.steps();
    let base = args.search.order_and_base_args().base();
    while run.is_finished() || run.steps() - first_step < args.limit.unwrap_or(u64::MAX) {
        let mut write_result = Ok(());
        run.for_each_line_of_next_step(&mut |snapshot| {
            if write_result.is_err() {
                return;
            }
            let Some(&executed) = snapshot.lines.last() else { return };
            write_result = match args.format {
                TraceFormat::Jsonl => {
                    json::write_executed_line(out, run.steps(), executed, listing)
                }
                TraceFormat::Text => {
                    let caption =
                        line_sentence::describe_line(run.search(), snapshot, listing, base);
                    let caption = caption.map(|caption| caption.text(lang)).unwrap_or_default();
                    let number = listing.number(executed.id);
                    let indent = executed.depth;
                    writeln!(out, "{:>5}  {number:>3} {:indent$}{caption}", run.steps(), "")
                }
            };
        });
        write_result?;
        if run.step().is_none() {
            break;
        }
    }
    Ok(())
}
