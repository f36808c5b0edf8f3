//! The `count` command, which prints the number of solutions.

use std::io::{self, BufRead, IsTerminal, Write};

use super::error::CommandError;
use super::options::UniqueSolutionsArg;
use super::progress::ProgressIndicator;
use super::search::SearchArgs;
use super::values::parse_board_size;
use nqueens_engine::{MAX_N, count};
use nqueens_text::decode_text;
use nqueens_text::{Lang, Message, msg};

/// The maximum number of bytes of standard input that are searched for N.
const MAX_INPUT_BYTES: u64 = 4096;

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The size of the board; read from standard input if left out")))]
pub struct CountArgs {
    #[command(flatten)]
    unique: UniqueSolutionsArg,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &CountArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let search = args.search.search_with_fallback_size(|| read_n_from_stdin(lang))?;
    let unique = args.unique.validate_for(&search)?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from));
    threads.build_global().map_err(|error| msg!("error.threads", cause = error.to_string()))?;
    let count = if unique { count::unique_solutions } else { count::solutions };
    let total = ProgressIndicator::new(lang)
        .run_with_progress(&msg!("progress.counting"), |meter| count(&search, meter));
    Ok(writeln!(out, "{total}")?)
}

/// Reads N from standard input, as an online judge supplies it. Reading stops after the first
/// non-blank line, because the pipe may stay open.
fn read_n_from_stdin(lang: Lang) -> Result<usize, Message> {
    if io::stdin().is_terminal() {
        let _ = write!(io::stderr(), "{}", lang.get("progress.ask-n"));
    }
    let mut bytes = Vec::new();
    let mut stdin = io::Read::take(io::stdin().lock(), MAX_INPUT_BYTES);
    while !bytes.iter().any(u8::is_ascii_graphic) {
        if matches!(stdin.read_until(b'\n', &mut bytes), Ok(0) | Err(_)) {
            break;
        }
    }
    let text = decode_text(&bytes);
    let first_line = text
        .lines()
        .map(|line| {
            line.trim_matches(|c: char| c.is_whitespace() || c == char::REPLACEMENT_CHARACTER)
        })
        .find(|line| !line.is_empty());
    let first_line = first_line.ok_or_else(|| msg!("error.no-n"))?;
    parse_board_size(first_line)
        .map_err(|_| msg!("error.bad-n", text = nqueens_text::excerpt(first_line), most = MAX_N))
}
