//! `nqueens trace`

use std::io::Write;

use super::error::CommandError;
use super::json;
use super::progress::Progress;
use super::search::SearchArgs;
use super::values::count;
use crate::engine::{Goal, Outcome, Run, Seeker};
use crate::text::listing::{Code, Listing};
use crate::text::{Lang, msg, sentence};

#[derive(clap::Args)]
pub struct Args {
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
    format: Format,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

pub fn run(args: &Args, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let mut run = Run::new(&args.search.search()?);
    let first = Goal::Step(args.from.max(1));
    if Progress::new(lang).seek(&mut Seeker::new(&run), &mut run, first, out)? == Outcome::Ended
        && args.from > 1
    {
        return Err(sentence::past_the_end(&run, first).into());
    }
    let listing = Listing::new(run.search(), Code::default(), lang);
    let mut next = run.last();
    for _ in 0..args.limit.unwrap_or(u64::MAX) {
        let Some(event) = next else { break };
        match args.format {
            Format::Jsonl => json::write_event(out, &run, event)?,
            Format::Text => {
                let mut said = sentence::describe(
                    &run,
                    &run.moment(),
                    &listing,
                    args.search.conventions().base(),
                );
                if run.is_finished() {
                    said = msg!("word.both", first = said, second = sentence::conclude(&run));
                }
                writeln!(out, "{:>5}  {}", run.steps(), said.text(lang))?;
            }
        }
        next = run.step();
    }
    Ok(())
}
