//! `nqueens worksheet`

use std::io::Write;

use super::error::CommandError;
use super::options::{CodeArg, SeedArg};
use super::search::SearchArgs;
use crate::classroom::worksheet;
use crate::text::Lang;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    code: CodeArg,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let sheet = worksheet::write(
        &args.search.search()?,
        args.search.conventions().base(),
        lang,
        args.code.code,
        args.seed.get(),
    );
    Ok(out.write_all(sheet.as_bytes())?)
}
