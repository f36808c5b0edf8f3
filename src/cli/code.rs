//! `nqueens code`

use std::io::Write;

use super::failure::Failure;
use super::options::{CodeArg, SearchArgs};
use crate::text::Lang;
use crate::text::listing::Listing;

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.hide(true)))]
pub struct Args {
    #[command(flatten)]
    code: CodeArg,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args, lang: Lang, out: &mut impl Write) -> Result<(), Failure> {
    let search = args.search.search()?;
    Ok(out.write_all(Listing::new(&search, args.code.code).program(&search, 0, lang).as_bytes())?)
}
