//! `nqueens code`

use std::io::Write;

use super::error::CommandError;
use super::options::CodeArg;
use super::search::SearchArgs;
use crate::text::listing::Listing;
use crate::text::{Lang, msg};

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.hide(true)))]
pub struct Args {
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
    let program =
        Listing::new(&search, args.code.code, lang).program(args.search.conventions().base());
    Ok(out.write_all(program.as_bytes())?)
}
