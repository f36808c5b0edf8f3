//! `--feedback`: a page for each student.

use std::collections::BTreeSet;

use crate::app::watchable::Program;
use crate::app::{Action, App, Prefs};
use crate::cli::check::report;
use crate::cli::run::Rungs;
use crate::export;
use crate::export::html::{self, Feedback, FeedbackPart};
use crate::ui::Subject;
use nqueens_checker::analysis::check::{BoardMistake, Checked, Expect, OutputForm};
use nqueens_checker::analysis::news::News;
use nqueens_checker::analysis::program::{Judged, Verdict};
use nqueens_checker::analysis::search_kind::SearchKind;
use nqueens_checker::grading::{Diagnosis, Homework, Student, StudentResult};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::names::Names;
use nqueens_text::{Lang, Message, msg, printable};

const LONGEST_NAME: usize = 60;

/// For each student in turn. A page has the name under which the course site takes it back, or else
/// the student's. No two are alike, even where a file's name has no letter case.
pub fn file_names(students: &[Student]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let file_name = |student: &Student| {
        if let Some(name) = &student.feedback_name
            && taken.insert(name.to_lowercase())
        {
            return name.clone();
        }
        let safe = |c: char| if c.is_alphanumeric() || " -()".contains(c) { c } else { '_' };
        let stem: String = student.name.trim().chars().take(LONGEST_NAME).map(safe).collect();
        let mut names =
            [format!("{stem}.html")].into_iter().chain((2..).map(|it| format!("{stem}-{it}.html")));
        names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    students.iter().map(file_name).collect()
}

pub fn page(result: &StudentResult, shows_edit: bool, lang: Lang) -> String {
    let mut page = FeedbackWriter { result, lang, parts: Vec::new() };
    if let Some(homework) = &result.homework {
        page.verdict(homework);
    }
    for reason in &result.reasons_to_withhold {
        page.sentence(&msg!("withheld.on-page", why = reason.clone()));
    }
    let note = result.homework.as_ref().and_then(|homework| homework.marks.note());
    for note in note.into_iter().chain(&result.remarks) {
        page.sentence(note);
    }
    if let Some(Homework { study, .. }) = &result.homework {
        if let Some(kind) = study.kind.filter(|&kind| kind != SearchKind::Backtracking) {
            page.sentence(&msg!(format!("feedback.{}", kind.into_str())));
        }
        if let Some(diagnosis) = &study.diagnosis {
            page.help(diagnosis, shows_edit);
        }
    }
    html::feedback(&Feedback { student: printable(&result.student.name), parts: page.parts }, lang)
}

struct FeedbackWriter<'a> {
    result: &'a StudentResult<'a>,
    lang: Lang,
    parts: Vec<FeedbackPart>,
}

impl FeedbackWriter<'_> {
    fn say(&self, message: &Message) -> String {
        self.result.with_own_name(&message.text(self.lang))
    }

    fn heading(&mut self, title: &Message) {
        self.parts.push(FeedbackPart::Heading(self.say(title)));
    }

    /// An indented one is code.
    fn sentence(&mut self, message: &Message) {
        let text = self.say(message);
        self.parts.push(match text.strip_prefix("    ") {
            Some(code) => FeedbackPart::Code(code.to_owned()),
            None => FeedbackPart::Text(capitalized(text)),
        });
    }

    fn verdict(&mut self, Homework { own_name, marks, .. }: &Homework) {
        let (passed, of) = (marks.passed(), marks.marks.len());
        self.heading(&msg!(
            "feedback.verdict",
            file = *own_name,
            verdict = marks.verdict(),
            passed = passed,
            of = of
        ));
        let sizes =
            marks.marks.iter().map(|it| (format!("N = {}", it.n), self.say(&it.verdict.name())));
        self.parts.push(FeedbackPart::Table(sizes.collect()));
        if let Some(n) = marks.fails_at() {
            self.sentence(&msg!("feedback.fails-at", n = n));
        }
    }

    fn help(&mut self, diagnosis: &Diagnosis, shows_edit: bool) {
        let Diagnosis { source, judged, findings, help, explanation } = diagnosis;
        let untraced = msg!("feedback.untraced");
        let findings = findings.as_deref().ok_or(&untraced);
        let rungs = Rungs { source, judged, findings, help, explanation, base: None };

        let (board, caption) = match traced_board(diagnosis, self.lang) {
            Some(board) => (Some(board), None),
            None => printed_board(judged).unzip(),
        };
        let mut lines = Vec::from_iter(caption);
        match (findings, &explanation.mistake) {
            (Ok(findings), Some(mistake)) => lines.extend(rungs.quoted(mistake, findings)),
            (Ok(_), None) => {}
            (Err(why), _) => lines.push(why.clone()),
        }
        if !lines.is_empty() {
            self.heading(&msg!("feedback.where"));
            self.parts.extend(board.map(FeedbackPart::Picture));
            lines.iter().for_each(|line| self.sentence(line));
        }
        let change = rungs.change();
        if !change.is_empty() {
            self.heading(&msg!("feedback.line"));
            change.iter().for_each(|line| self.sentence(line));
        }
        let patch =
            help.fix().filter(|_| shows_edit).map(|it| self.result.with_own_name(&it.patch));
        self.parts.extend(patch.map(FeedbackPart::Code));
        if findings.is_ok() {
            self.sentence(&msg!(if explanation.first().is_some() {
                "feedback.watch-x"
            } else {
                "feedback.watch"
            }));
            self.parts
                .push(FeedbackPart::Code(self.result.with_own_name(&source.command(judged.n))));
        }
    }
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
fn traced_board(diagnosis: &Diagnosis, lang: Lang) -> Option<String> {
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

/// The first invalid board in the output, or else the first solution that it lacks.
fn printed_board(judged: &Judged) -> Option<(String, Message)> {
    let Checked { reading, grade, .. } =
        judged.checked.as_ref().filter(|_| judged.verdict == Verdict::Wrong)?;
    let search = Search::new(judged.n, Algorithm::default());
    let names = Names::of(&search, reading.base);
    let is_list = reading.form.is_none_or(OutputForm::is_by_level);
    let (queens, said) = match grade.bad_boards.first() {
        Some(bad) if matches!(bad.mistake, BoardMistake::Clash(_)) && reading.size == search.n => {
            let what = report::mistake(bad.mistake, &search, names);
            (bad.queens.clone(), msg!("feedback.invalid", line = bad.line, what = what))
        }
        None if grade.expect == Expect::All && grade.missing.is_some_and(|it| it > 0) => {
            let run = report::first_missing(grade, &search)?;
            let key = if is_list { "feedback.missing-list" } else { "feedback.missing" };
            (run.queens().to_vec(), msg!(key, pos = names.pos(run.pos())))
        }
        _ => return None,
    };
    let said = if is_list { msg!("feedback.by-columns", what = said) } else { said };
    Some((html::small_board(&search, &queens, reading.base), said))
}
