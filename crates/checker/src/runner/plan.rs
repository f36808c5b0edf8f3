//! All that a program's source tells before it is built.

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use super::asking::{Intake, Stated};
use super::denial;
use super::project::{Project, SourceFile};
use super::sandbox::Sandbox;
use super::syntax::Syntax;
use super::unused_code;
use crate::analysis::program::Source;
use nqueens_text::Message;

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
    pub(super) sandbox: Sandbox,
    /// Names a path in its source that the sandbox does not let it use.
    pub(super) path_outside: Option<Message>,
    pub(super) asking: Arc<Intake>,
    /// The compiler's options with which it was built for judging. Its edits are built with the same.
    pub(super) options: OnceLock<Vec<OsString>>,
}

impl Blueprint {
    pub fn new(
        source: Source,
        stated: Option<&Stated>,
        sandbox: Sandbox,
    ) -> Result<Blueprint, Message> {
        let project = Project::of(&source);
        Ok(Blueprint {
            asking: Arc::new(Intake::of(&project, stated)?),
            options: OnceLock::new(),
            path_outside: denial::path_outside(&project),
            sandbox,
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

    /// The same program without the unused code in the file that holds the search. Only the syntax
    /// changes: the source, which is shown and patched, stays whole.
    pub(super) fn without_unused_code(&self) -> Blueprint {
        let mut reduced = self.clone();
        let Some(syntax) = self.syntax() else { return reduced };
        let mut used_elsewhere = Vec::new();
        if let Some(entry) = &self.asking.entry {
            used_elsewhere.push(entry.name.as_str());
            used_elsewhere.extend(entry.classes.iter().map(String::as_str));
        }
        for (index, file) in self.project.files.iter().enumerate() {
            if index != self.project.watched {
                used_elsewhere.extend(unused_code::words(&file.syntax, file.syntax.root()));
            }
        }
        if let Some(text) = unused_code::blanked(syntax, &used_elsewhere) {
            reduced.project.files[self.project.watched].syntax =
                Syntax::new(syntax.language, &text);
        }
        reduced
    }
}
