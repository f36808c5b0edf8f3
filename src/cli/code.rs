//! `nqueens code`

use std::io::Write;

use super::error::CommandError;
use super::options::CodeArg;
use super::search::SearchArgs;
use crate::text::listing::Listing;
use crate::text::{Lang, msg, starter};

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.hide(true)))]
pub struct Args {
    /// Leave its key lines to be written, as homework
    #[arg(long)]
    starter: bool,
    #[command(flatten)]
    code: CodeArg,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    if args.search.method.board.has_puzzle() {
        return Err(msg!("error.code-puzzle").into());
    }
    let search = args.search.search()?;
    let (code, base) = (args.code.code, args.search.conventions().base());
    let program = match args.starter {
        true if search.only_claims() => return Err(msg!("error.no-starter").into()),
        true => starter::program(&search, code, lang, base),
        false => Listing::new(&search, code, lang).program(base),
    };
    Ok(out.write_all(program.as_bytes())?)
}
