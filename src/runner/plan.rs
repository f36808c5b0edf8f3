//! All that a program's source tells before it is built.

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use super::asking::{Intake, Stated};
use super::project::{Project, SourceFile};
use super::syntax::Syntax;
use crate::student::program::Source;
use crate::text::Message;

/// C and C++ are judged and traced without optimization, which can break a program that reads
/// past an array and is right otherwise. They are timed with it, as a judge would.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuildFor {
    Judging,
    Timing,
    Tracing,
    /// Only for what the compiler has to say.
    Warning,
}

#[derive(Clone)]
pub struct Blueprint {
    /// The file that the user named.
    pub source: Source,
    pub project: Project,
    pub(super) asking: Arc<Intake>,
    /// The compiler's options with which it was built for judging. Its edits are built with the same.
    pub(super) options: OnceLock<Vec<OsString>>,
}

impl Blueprint {
    pub fn new(source: Source, stated: Option<&Stated>) -> Result<Blueprint, Message> {
        let project = Project::of(&source);
        Ok(Blueprint {
            asking: Arc::new(Intake::of(&project, stated)?),
            options: OnceLock::new(),
            source,
            project,
        })
    }

    /// The file that holds the search.
    pub(super) fn watched(&self) -> &Source {
        self.project.files.get(self.project.watched).map_or(&self.source, |file| &file.source)
    }

    /// That of the file that holds the search. An executable has none.
    pub(super) fn syntax(&self) -> Option<&Syntax> {
        Some(&self.project.files.get(self.project.watched)?.syntax)
    }

    /// The same program, with another text in the file that holds the search.
    pub(super) fn edited(&self, text: &str) -> Blueprint {
        let mut edited = self.clone();
        let file = &mut edited.project.files[self.project.watched];
        let source = Source { text: text.to_owned(), ..file.source.clone() };
        *file = SourceFile::new(source, file.syntax.language);
        edited
    }

    /// Whether it has a `main` or a judge's function, and so is a program whoever imports it.
    pub fn stands_alone(&self) -> bool {
        let has_main = self.project.files.first().is_some_and(|file| {
            file.has_main() || file.syntax.strings().any(|(_, text)| text == "__main__")
        });
        has_main || self.asking.entry.as_ref().is_some_and(|entry| !entry.is_guess)
    }
}
