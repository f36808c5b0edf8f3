//! The `code` command, which prints an algorithm as a complete program.

use std::io::Write;
use std::path::Path;

use super::error::CommandError;
use super::search::SearchArgs;
use super::values::enum_parser;
use nqueens_checker::analysis::program::Language;
use nqueens_text::listing::{CodeLanguage, Listing};
use nqueens_text::{Lang, msg, starter};

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.hide(true)))]
pub struct CodeArgs {
    /// Print starter code, with the key lines left for the student to write
    #[arg(long)]
    starter: bool,
    /// The programming language [default: from the -o file's extension, or else java]
    #[arg(long, value_name = "LANGUAGE", value_parser = enum_parser::<CodeLanguage>())]
    code: Option<CodeLanguage>,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(
    args: &CodeArgs,
    file: Option<&Path>,
    lang: Lang,
    out: &mut impl Write,
) -> Result<(), CommandError> {
    if args.search.algorithm_args.board.has_puzzle() {
        return Err(msg!("error.code-puzzle").into());
    }
    let search = args.search.search()?;
    let code = args.code.unwrap_or(match file.and_then(Language::of) {
        Some(Language::Python) => CodeLanguage::Python,
        Some(Language::Cpp) => CodeLanguage::Cpp,
        _ => CodeLanguage::default(),
    });
    let base = args.search.order_and_base_args().base();
    if args.starter && search.may_report_invalid_boards() {
        return Err(msg!("error.no-starter").into());
    }
    let program = if args.starter {
        starter::generate_starter_program(&search, code, lang, base)
    } else {
        Listing::new(&search, code, lang).program_text(base)
    };
    Ok(out.write_all(program.as_bytes())?)
}
