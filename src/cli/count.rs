//! `nqueens count`

use std::io::{self, BufRead, IsTerminal, Write};

use super::error::CommandError;
use super::options::UniqueArg;
use super::progress::Progress;
use super::search::SearchArgs;
use super::values::board_size;
use nqueens_engine::{MAX_N, count};
use nqueens_text::decode_text;
use nqueens_text::{Lang, Message, msg};

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The size of the board; read from standard input if left out")))]
pub struct CountArgs {
    #[command(flatten)]
    unique: UniqueArg,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &CountArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let search = args.search.search_or(|| read_size(lang))?;
    let unique = args.unique.allowed_for(&search)?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from));
    threads.build_global().map_err(|error| msg!("error.threads", cause = error.to_string()))?;
    let count = if unique { count::unique_solutions } else { count::solutions };
    let total =
        Progress::new(lang).watch(&msg!("progress.counting"), |meter| count(&search, meter));
    Ok(writeln!(out, "{total}")?)
}

/// N as an online judge gives it. It answers at the first line, since the pipe may stay open.
fn read_size(lang: Lang) -> Result<usize, Message> {
    if io::stdin().is_terminal() {
        let _ = write!(io::stderr(), "{}", lang.get("progress.ask-n"));
    }
    let mut bytes = Vec::new();
    let mut stdin = io::Read::take(io::stdin().lock(), 4096);
    let has_word = |bytes: &[u8]| bytes.iter().any(u8::is_ascii_graphic);
    while !has_word(&bytes) && stdin.read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {}
    let text = decode_text(&bytes);
    let word = text
        .lines()
        .map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{fffd}'))
        .find(|line| !line.is_empty());
    let word = word.ok_or_else(|| msg!("error.no-n"))?;
    board_size(word)
        .map_err(|_| msg!("error.bad-n", text = nqueens_text::excerpt(word), most = MAX_N))
}
