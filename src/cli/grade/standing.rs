//! What one student's work comes to.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::crew::Crew;
use super::gather::Submission;
use super::marks::Marked;
use super::roster::Student;
use super::study::Study;
use crate::runner::Stop;
use crate::text::command::file_name;
use crate::text::{Message, msg};

/// A program's marks, or why it has none, until its student takes them.
pub type Marking = Mutex<Option<Result<Marked, Message>>>;

pub struct Standing<'a> {
    pub student: &'a Student,
    pub best: Option<Counted<'a>>,
    /// Why a program of theirs could not be graded.
    pub trouble: Option<Message>,
}

/// The program that counts.
pub struct Counted<'a> {
    /// As it was gathered, and as the student had it.
    pub file: &'a Path,
    pub own_name: &'a str,
    pub marked: Marked,
    pub study: Study,
}

impl<'a> Standing<'a> {
    /// Of several programs, the one that passes most counts, and of equals one that builds.
    pub fn of(
        student: &'a Student,
        programs: &'a [Submission],
        markings: &[Marking],
        crew: &Crew,
        stop: &Stop,
    ) -> Standing<'a> {
        let (mut all, mut trouble) = (Vec::new(), None);
        for (index, own_name) in &student.programs {
            match markings[*index].lock().unwrap_or_else(PoisonError::into_inner).take() {
                Some(Ok(marked)) => {
                    let file = &programs[*index].name;
                    all.push(Counted { file, own_name, marked, study: Study::default() })
                }
                Some(Err(why)) => trouble = Some(why),
                None => {}
            }
        }
        let mut best =
            all.into_iter().max_by_key(|it| (it.marked.passed(), it.marked.task.is_some()));
        if let Some(best) = best.as_mut().filter(|_| !stop.is_requested()) {
            best.study = Study::of(&mut best.marked, crew, stop);
        }
        Standing { student, best, trouble }
    }

    /// The student knows the file by its own name.
    pub fn own_words(&self, text: &str) -> String {
        let Some(best) = &self.best else { return text.to_owned() };
        let (path, command) =
            (best.file.display().to_string(), |name| format!(" {}", file_name(name)));
        text.replace(&command(&path), &command(best.own_name)).replace(&path, best.own_name)
    }

    /// All that the figures leave unsaid.
    pub fn notes(&self) -> Vec<Message> {
        let Student { programs, earlier_versions, quiz, others, .. } = self.student;
        let mut notes =
            Vec::from_iter(self.best.as_ref().and_then(|best| best.marked.note().cloned()));
        notes.extend(self.trouble.clone().map(|why| msg!("grade.not-graded", why = why)));
        if programs.is_empty() {
            notes.push(msg!("grade.no-program"));
            notes.extend(others.iter().take(3).map(
                |(file, why)| match file.display().to_string() {
                    file if file.is_empty() => why.clone(),
                    file => msg!("error.in-file", file = file, what = why.clone()),
                },
            ));
        }
        notes.extend((programs.len() > 1).then(|| msg!("grade.best-of", count = programs.len())));
        notes.extend((*earlier_versions > 0).then(|| msg!("grade.latest")));
        notes.extend(quiz.map(|quiz| quiz.summary()));
        notes
    }
}
