//! `--feedback`: a page for each student.

use std::collections::BTreeSet;

use super::roster::Student;
use super::standing::{Counted, Standing};
use super::study::Diagnosis;
use crate::app::watchable::Program;
use crate::app::{Action, App, Prefs};
use crate::cli::run::Rungs;
use crate::export;
use crate::export::html::{self, Feedback, FeedbackPart};
use crate::student::news::News;
use crate::text::{Lang, Message, msg, printable};
use crate::ui::Subject;

const LONGEST_NAME: usize = 60;

/// For each student in turn. No two are alike, even where a file's name has no letter case.
pub fn file_names(students: &[Student]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let file_name = |student: &Student| {
        let safe = |c: char| if c.is_alphanumeric() || " -()".contains(c) { c } else { '_' };
        let stem: String = student.name.trim().chars().take(LONGEST_NAME).map(safe).collect();
        let mut names =
            [format!("{stem}.html")].into_iter().chain((2..).map(|it| format!("{stem}-{it}.html")));
        names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    students.iter().map(file_name).collect()
}

pub fn page(standing: &Standing, shows_edit: bool, lang: Lang) -> String {
    let best = standing.best.as_ref();
    // The student knows the file by its own name.
    let say = |message: &Message| own_words(best, &message.text(lang));
    let mut parts = Vec::new();
    if let Some(Counted { own_name, marked, .. }) = best {
        let (passed, of) = (marked.passed(), marked.marks.len());
        let verdict = msg!(
            "feedback.verdict",
            file = *own_name,
            verdict = marked.verdict(),
            passed = passed,
            of = of
        );
        parts.push(FeedbackPart::Heading(say(&verdict)));
        let sizes =
            marked.marks.iter().map(|mark| (format!("N = {}", mark.n), say(&mark.verdict.name())));
        parts.push(FeedbackPart::Table(sizes.collect()));
        parts.extend(
            marked.fails_at().map(|n| FeedbackPart::Text(say(&msg!("feedback.fails-at", n = n)))),
        );
    }
    let sentence = |note: Message| FeedbackPart::Text(capitalized(say(&note)));
    parts.extend(standing.notes().into_iter().map(sentence));
    if let Some(diagnosis) = best.and_then(|best| best.study.diagnosis.as_ref()) {
        let Diagnosis { source, judged, findings, help, explanation } = diagnosis;
        let untraced = msg!("feedback.untraced");
        let findings = findings.as_deref().ok_or(&untraced);
        let rungs = Rungs { source, judged, findings, help, explanation, base: None };
        let mut section = |title: &str, board: Option<String>, lines: Vec<Message>| {
            parts.extend(
                (!lines.is_empty()).then(|| FeedbackPart::Heading(lang.get(title).to_owned())),
            );
            parts.extend(board.map(FeedbackPart::Picture));
            parts.extend(lines.iter().map(say).map(|line| match line.strip_prefix("    ") {
                Some(code) => FeedbackPart::Code(code.to_owned()),
                None => FeedbackPart::Text(line),
            }));
        };
        section("feedback.where", board(diagnosis, lang), rungs.mistake());
        section("feedback.line", None, rungs.change());
        let patch = help.fix().filter(|_| shows_edit).map(|fix| own_words(best, &fix.patch));
        parts.extend(patch.map(FeedbackPart::Code));
    }
    html::feedback(&Feedback { student: printable(&standing.student.name), parts }, lang)
}

fn own_words(best: Option<&Counted>, text: &str) -> String {
    best.map_or(text.to_owned(), |best| {
        text.replace(&best.file.display().to_string(), best.own_name)
    })
}

/// A note may start with a file's name, which keeps its letters.
fn capitalized(mut note: String) -> String {
    let is_word = note.split(' ').next().is_some_and(|word| !word.contains('.'));
    if let Some(initial) = note.get_mut(..1).filter(|_| is_word) {
        initial.make_ascii_uppercase();
    }
    note
}

/// The board as the screen has it after `x`, if the queens there are known with certainty.
fn board(diagnosis: &Diagnosis, lang: Lang) -> Option<String> {
    let Diagnosis { source, judged, findings, help, explanation } = diagnosis;
    let is_certain = explanation.mistake.is_some() && explanation.doubt.is_none();
    let findings = findings.clone().filter(|it| is_certain && it.exploration.is_some())?;
    let prefs = Prefs { lang, surface: export::PAGE, ..Prefs::default() };
    let mut app = App::debugging(Program::new(source.clone(), judged.n, None), prefs);
    for news in [
        News::Verdict(Ok(judged.clone())),
        News::Found(Ok(findings)),
        News::Helped(help.clone()),
        News::Explained(explanation.clone()),
        News::Done,
    ] {
        app.hear(news);
    }
    app.update(Action::FirstMistake);
    while app.is_busy() {
        app.work();
    }
    Some(export::svg(&Subject::BOARD.render(&app, Subject::BOARD.size(&app, true), false)))
}
