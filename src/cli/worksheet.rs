//! `nqueens worksheet`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::error::CommandError;
use super::options::{CodeArg, SeedArg};
use super::output::OutputArgs;
use super::search::SearchArgs;
use crate::classroom::worksheet::{self, Illustration, Worksheet};
use crate::export::html;
use crate::terminal::file;
use nqueens_checker::runner::source_file::extension;
use nqueens_text::{Lang, Message, msg};

#[derive(clap::Args)]
#[command(mut_arg("output", |output| output.help("Write to this file: .md or .html")))]
pub struct WorksheetArgs {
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

pub fn run(args: &WorksheetArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let (search, base) = (args.search.search()?, args.search.conventions().base());
    let (path, force) = (args.output.output.as_deref(), args.output.force);
    let (seed, draw) = (args.seed.get(), |figure: Illustration| html::sheet_figure(figure, base));
    // The part of the sheet that goes to a file, in the form of that file.
    let write = |path: Option<&Path>, part: fn(Worksheet) -> String| {
        let is_html = path.map(is_html).transpose()?.unwrap_or(false);
        let draw = is_html.then_some(&draw as _);
        let markdown = part(worksheet::write(&search, base, lang, args.code.code, seed, draw));
        Ok::<_, Message>(if is_html { html::worksheet(&markdown, lang) } else { markdown })
    };
    let exercises = if args.key.is_some() {
        write(path, |sheet| sheet.exercises)?
    } else {
        write(path, |sheet| sheet.whole())?
    };
    if let Some(key_path) = &args.key {
        let key = write(Some(key_path), |sheet| sheet.key)?;
        if path == Some(key_path) {
            return Err(msg!("export.same-file").into());
        } else if let Some(path) = path.filter(|_| !force) {
            file::check_not_existing(path)?;
        }
        file::write(key_path, key.as_bytes(), force)?;
    }
    args.output.send(out, |out| Ok(out.write_all(exercises.as_bytes())?))
}

fn is_html(path: &Path) -> Result<bool, Message> {
    match extension(path).as_str() {
        "md" | "markdown" | "txt" => Ok(false),
        "html" | "htm" => Ok(true),
        _ => Err(msg!("export.sheet-ending", file = path.display().to_string())),
    }
}
