//! All that a program's source tells before it is built.

use super::asking::{Intake, Stated};
use super::project::Project;
use crate::student::program::Source;
use crate::text::Message;
use crate::text::command::file_name;

/// C and C++ are judged and traced without optimization, which can break a program that reads
/// past an array and is right otherwise. They are timed with it, as a judge would.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuildFor {
    Judging,
    Timing,
    Tracing,
}

pub struct Blueprint {
    /// The file that the user named.
    pub source: Source,
    pub project: Project,
    pub(super) asking: Intake,
    stated: Option<Stated>,
}

impl Blueprint {
    pub fn new(source: Source, stated: Option<&Stated>) -> Result<Blueprint, Message> {
        let project = Project::of(&source);
        Ok(Blueprint {
            asking: Intake::of(&project, stated)?,
            source,
            project,
            stated: stated.cloned(),
        })
    }

    /// The file that holds the search.
    pub fn watched(&self) -> Source {
        let file = self.project.files.get(self.project.watched);
        let option = self.stated.as_ref().map(|stated| format!(" {}", stated.option()));
        let run_as = Some(file_name(&self.source.name()) + &option.unwrap_or_default());
        Source { run_as, ..file.map_or(&self.source, |file| &file.source).clone() }
    }

    /// Whether it has a `main` or a judge's function, and so is a program whoever imports it.
    pub fn stands_alone(&self) -> bool {
        let has_main = self.project.files.first().is_some_and(|file| {
            file.has_main() || file.syntax.strings().any(|(_, text)| text == "__main__")
        });
        has_main || self.asking.entry.as_ref().is_some_and(|entry| !entry.is_guess)
    }
}
