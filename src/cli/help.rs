//! The `completions` and `man` commands, which generate their output from the clap definitions.

use std::io::Write;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::error::CommandError;
use crate::app::keys;
use nqueens_text::Lang;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    #[arg(help = "The shell that the script is for")]
    shell: Shell,
}

pub fn write_completions(
    args: &CompletionsArgs,
    mut command: Command,
    out: &mut impl Write,
) -> Result<(), CommandError> {
    // Generate the script in memory, because the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "nqueens", &mut script);
    Ok(out.write_all(&script)?)
}

/// Writes a single man page with the visualizer's options, each command's help, and the keys.
pub fn write_man_page(command: Command, out: &mut impl Write) -> Result<(), CommandError> {
    let mut command = command.disable_help_subcommand(true).term_width(72);
    command.build();
    let man_page = Man::new(command.clone());
    for render in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        render(&man_page, out)?;
    }
    let mut page = Roff::new();
    let add_verbatim = |page: &mut Roff, text: &str| {
        page.control("nf", []);
        for line in text.lines() {
            page.text([roman(line)]);
        }
        page.control("fi", []);
    };
    page.control("SH", ["COMMANDS"]);
    for subcommand in command.get_subcommands_mut() {
        page.control("SS", [subcommand.get_name()]);
        add_verbatim(&mut page, &subcommand.render_help().to_string());
    }
    page.control("SH", ["KEYS"]);
    for (heading, rows) in keys::all_help_groups(Lang::default()) {
        page.control("SS", [heading]);
        for (keys, meaning) in rows {
            page.control("TP", []).text([roman(keys.join(", "))]).text([roman(meaning)]);
        }
    }
    page.control("SH", ["NOTES"]);
    add_verbatim(&mut page, &command.get_after_help().map(ToString::to_string).unwrap_or_default());
    Ok(page.to_writer(out)?)
}
