//! `nqueens worksheet`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::error::CommandError;
use super::options::{CodeArg, SeedArg};
use super::output::{OutputArgs, ending};
use super::search::SearchArgs;
use crate::classroom::worksheet;
use crate::export::{self, html};
use crate::text::{Lang, Message, msg};

#[derive(clap::Args)]
#[command(mut_arg("output", |output| output.help("Write to this file: .md or .html")))]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
    /// Put the answer key in this file, and not after the exercises
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    code: CodeArg,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let (search, base) = (args.search.search()?, args.search.conventions().base());
    let sheet = worksheet::write(&search, base, lang, args.code.code, args.seed.get());
    let (path, force) = (args.output.output.as_deref(), args.output.force);
    let exercises = if args.key.is_some() { sheet.exercises.clone() } else { sheet.whole() };
    let exercises = in_form_of(path, exercises, lang)?;
    if let Some(key_path) = &args.key {
        let key = in_form_of(Some(key_path), sheet.key, lang)?;
        if path == Some(key_path) {
            return Err(msg!("export.same-file").into());
        } else if let Some(path) = path.filter(|_| !force) {
            export::refuse_existing(path)?;
        }
        export::write(key_path, key.as_bytes(), force)?;
    }
    args.output.send(out, |out| Ok(out.write_all(exercises.as_bytes())?))
}

fn in_form_of(path: Option<&Path>, markdown: String, lang: Lang) -> Result<String, Message> {
    let Some(path) = path else { return Ok(markdown) };
    match ending(path).as_str() {
        "md" | "markdown" | "txt" => Ok(markdown),
        "html" | "htm" => Ok(html::worksheet(&markdown, lang)),
        _ => Err(msg!("export.sheet-ending", file = path.display().to_string())),
    }
}
