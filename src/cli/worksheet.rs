//! The `worksheet` command, which prints exercises and their answer key.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::error::CommandError;
use super::options::{CodeLanguageArg, SeedArg};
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
    /// Put the answer key in this file instead of after the exercises
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    code: CodeLanguageArg,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &WorksheetArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let search = args.search.search()?;
    let base = args.search.order_and_base_args().base();
    let path = args.output.output.as_deref();
    let force = args.output.force;
    let seed = args.seed.given_or_new_seed();
    let draw = |figure: Illustration| html::render_illustration(figure, base);
    // Renders one part of the worksheet as Markdown or HTML, depending on the file's extension.
    let render = |path: Option<&Path>, part: fn(Worksheet) -> String| {
        let is_html = path.map(is_html).transpose()?.unwrap_or(false);
        let draw = is_html.then_some(&draw as _);
        let markdown = part(worksheet::generate(&search, base, lang, args.code.code, seed, draw));
        Ok::<_, Message>(if is_html { html::render_worksheet(&markdown, lang) } else { markdown })
    };
    let exercises = if args.key.is_some() {
        render(path, |sheet| sheet.exercises)?
    } else {
        render(path, |sheet| sheet.exercises_with_answer_key())?
    };
    if let Some(key_path) = &args.key {
        let key = render(Some(key_path), |sheet| sheet.key)?;
        if path == Some(key_path) {
            return Err(msg!("export.same-file").into());
        }
        if !force && let Some(path) = path {
            file::check_not_existing(path)?;
        }
        file::write(key_path, key.as_bytes(), force)?;
    }
    args.output.run_with_output(out, |out| Ok(out.write_all(exercises.as_bytes())?))
}

fn is_html(path: &Path) -> Result<bool, Message> {
    match extension(path).as_str() {
        "md" | "markdown" | "txt" => Ok(false),
        "html" | "htm" => Ok(true),
        _ => Err(msg!("export.sheet-ending", file = path.display().to_string())),
    }
}
