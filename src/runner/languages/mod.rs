//! How each language is built, run and traced.

mod java;
mod javascript;
mod native;
mod python;

pub use native::BuildFor;

use super::error::BuildError;
use super::folder::{Commands, Folder};
use crate::student::program::{Language, Source};
use crate::text::msg;

pub fn build(
    source: &Source,
    folder: &mut Folder,
    purpose: BuildFor,
) -> Result<Commands, BuildError> {
    match source.language {
        Some(Language::Python) => python::build(source, folder),
        Some(Language::Java) => java::build(source, folder),
        Some(Language::C | Language::Cpp) => native::build(source, folder, purpose),
        Some(Language::JavaScript) => javascript::build(source, folder),
        None => {
            let run = vec![std::path::absolute(&source.path)?.into()];
            Ok(Commands { run, trace: Err(msg!("program.not-traced")) })
        }
    }
}
