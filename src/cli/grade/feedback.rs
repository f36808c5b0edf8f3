//! Builds the feedback page that `--feedback` writes for each student.

use std::collections::BTreeSet;

use crate::app::watchable::WatchedProgram;
use crate::app::{Action, App, Prefs};
use crate::cli::run::{HintWriter, MistakeWriter, ReportPart};
use crate::export;
use crate::export::html::{self, FeedbackPart, StudentFeedback};
use crate::export::output_report;
use crate::ui::ExportTarget;
use nqueens_checker::analysis::check::{BoardMistake, CheckedOutput, ExpectedAnswer, OutputFormat};
use nqueens_checker::analysis::program::Verdict;
use nqueens_checker::analysis::search_kind::SearchKind;
use nqueens_checker::grading::{Homework, Student, StudentResult};
use nqueens_checker::runner::ExaminedRun;
use nqueens_engine::{Algorithm, FillOrder, Search, Square};
use nqueens_text::names::BoardNotation;
use nqueens_text::{Lang, Message, msg, to_printable};

const MAX_NAME_LENGTH: usize = 60;

/// Returns a page's file name for each student: the name that the course site expects for uploaded
/// feedback, or else the student's name. The names are unique even on a file system that ignores
/// case.
pub fn page_file_names(students: &[Student]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let file_name = |student: &Student| {
        if let Some(name) = &student.feedback_name
            && taken.insert(name.to_lowercase())
        {
            return name.clone();
        }
        let safe = |c: char| if c.is_alphanumeric() || " -()".contains(c) { c } else { '_' };
        let stem: String = student.name.trim().chars().take(MAX_NAME_LENGTH).map(safe).collect();
        let mut name = format!("{stem}.html");
        let mut copy_number = 1;
        while !taken.insert(name.to_lowercase()) {
            copy_number += 1;
            name = format!("{stem}-{copy_number}.html");
        }
        name
    };
    students.iter().map(file_name).collect()
}

pub fn render_page(result: &StudentResult, shows_edit: bool, lang: Lang) -> String {
    let mut page = FeedbackWriter { result, lang, parts: Vec::new() };
    if let Some(homework) = &result.homework {
        page.add_verdict(homework);
    }
    for reason in &result.reasons_to_withhold {
        page.add_paragraph(&msg!("withheld.on-page", why = reason.clone()));
    }
    let note = result.homework.as_ref().and_then(|homework| homework.diagnosis.marks.note());
    for note in note.into_iter().chain(&result.remarks) {
        page.add_paragraph(note);
    }
    if let Some(Homework { diagnosis, .. }) = &result.homework {
        if let Some(kind @ (SearchKind::Exhaustive | SearchKind::None)) = diagnosis.search.kind {
            page.add_paragraph(&msg!(format!("feedback.{}", kind.into_str())));
        }
        if let Some(examination) = diagnosis.examined_run() {
            page.add_hints(examination, shows_edit);
        }
    }
    html::render_feedback(
        &StudentFeedback { student: to_printable(&result.student.name), parts: page.parts },
        lang,
    )
}

struct FeedbackWriter<'a> {
    result: &'a StudentResult<'a>,
    lang: Lang,
    parts: Vec<FeedbackPart>,
}

impl FeedbackWriter<'_> {
    fn message_text(&self, message: &Message) -> String {
        self.result.with_original_name(&message.text(self.lang))
    }

    fn add_heading(&mut self, title: &Message) {
        self.parts.push(FeedbackPart::Heading(self.message_text(title)));
    }

    fn add_paragraph(&mut self, message: &Message) {
        self.parts.push(FeedbackPart::Text(capitalized(self.message_text(message))));
    }

    fn add_verdict(&mut self, homework: &Homework) {
        let marks = &homework.diagnosis.marks;
        self.add_heading(&msg!(
            "feedback.verdict",
            file = homework.original_name,
            verdict = marks.verdict(),
            passed = marks.passed_count(),
            of = marks.iter().len()
        ));
        let sizes = marks
            .iter()
            .map(|mark| (format!("N = {}", mark.n), self.message_text(&mark.verdict.name())));
        self.parts.push(FeedbackPart::Table(sizes.collect()));
        if let Some(n) = marks.first_failing_size() {
            self.add_paragraph(&msg!("feedback.fails-at", n = n));
        }
    }

    fn add_hints(&mut self, examination: &ExaminedRun, shows_edit: bool) {
        let hints = HintWriter { examination, base: None, lang: self.lang };
        let mut lines = Vec::new();
        let mut board = draw_board_at_first_mistake(examination, self.lang);
        if board.is_none()
            && let Some((picture, caption)) = draw_invalid_or_missing_board(examination)
        {
            board = Some(picture);
            lines.push(ReportPart::Sentence(caption));
        }
        match (examination.findings(), &examination.explanation.mistake) {
            (Some(findings), Some(mistake)) => {
                let writer = MistakeWriter { source: &examination.source, findings, base: None };
                lines.extend(writer.describe(mistake));
            }
            (Some(_), None) => {}
            (None, _) => lines.push(ReportPart::Sentence(msg!("feedback.untraced"))),
        }
        self.add_section(&msg!("feedback.where"), board, &lines);
        self.add_section(&msg!("feedback.line"), None, &hints.describe_cause());
        if shows_edit && let Some(fix) = examination.help.fix() {
            self.parts.push(FeedbackPart::Code(self.result.with_original_name(&fix.patch)));
        }
        if examination.findings.is_ok() {
            let has_mistake = examination.explanation.first_mistake().is_some();
            let key = if has_mistake { "feedback.watch-x" } else { "feedback.watch" };
            self.add_paragraph(&msg!(key));
            let command = examination.source.visualizer_command(examination.judged.n);
            self.parts.push(FeedbackPart::Code(self.result.with_original_name(&command)));
        }
    }

    /// Adds a heading, a picture and some lines. A section with no lines is left out.
    fn add_section(&mut self, title: &Message, picture: Option<String>, lines: &[ReportPart]) {
        if lines.is_empty() {
            return;
        }
        self.add_heading(title);
        if let Some(picture) = picture {
            self.parts.push(FeedbackPart::Picture(picture));
        }
        for line in lines {
            match line {
                ReportPart::Sentence(message) => self.add_paragraph(message),
                ReportPart::Code(code) => self.parts.push(FeedbackPart::Code(code.clone())),
            }
        }
    }
}

/// Capitalizes a note, unless it starts with a file's name.
fn capitalized(mut note: String) -> String {
    let starts_with_word = note.split(' ').next().is_some_and(|word| !word.contains('.'));
    if starts_with_word && let Some(initial) = note.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    note
}

/// Draws the board at the first mistake as SVG, as the screen shows it. Returns `None` unless the
/// queens at that point are known with certainty.
fn draw_board_at_first_mistake(examination: &ExaminedRun, lang: Lang) -> Option<String> {
    let explanation = &examination.explanation;
    let is_certain = explanation.mistake.is_some() && explanation.no_mistake_reason.is_none();
    if !is_certain || examination.findings()?.exploration.is_none() {
        return None;
    }
    let prefs = Prefs { lang, surface: export::EXPORT_SURFACE, ..Prefs::default() };
    let program = WatchedProgram::new(examination.source.clone(), Some(examination.judged.n), None);
    let mut app = App::for_program(program, prefs);
    for update in examination.to_run_updates() {
        app.handle_run_update(update);
    }
    app.update(Action::GoToFirstMistake);
    while app.is_busy() {
        app.do_work_slice();
    }
    Some(export::frame_to_svg(&ExportTarget::BOARD.render(
        &app,
        ExportTarget::BOARD.size(&app, true),
        false,
    )))
}

/// Draws the first invalid board in the output, or else the first missing solution. Returns the
/// picture and its caption.
fn draw_invalid_or_missing_board(examination: &ExaminedRun) -> Option<(String, Message)> {
    let judged = &examination.judged;
    if judged.verdict != Verdict::Wrong {
        return None;
    }
    let CheckedOutput { reading, grade, .. } = judged.checked.as_ref()?;
    let search = Search::new(judged.n, Algorithm::default());
    let names = BoardNotation::new(&search, reading.base);
    let is_list = reading.form.is_none_or(OutputFormat::has_one_number_per_level);
    // A list was read with one number for each column. If the program fills rows, the picture is
    // transposed so that it matches the program's own board.
    let traced_search = examination.findings().and_then(|findings| findings.exploration.as_ref());
    let is_transposed =
        is_list && traced_search.is_some_and(|traced| traced.search.order == FillOrder::Rows);
    let orient = |square: &Square| {
        if is_transposed { Square { row: square.col, col: square.row } } else { *square }
    };
    let (queens, caption): (Vec<Square>, _) = match grade.bad_boards.first() {
        Some(bad) if matches!(bad.mistake, BoardMistake::Clash(_)) && reading.size == search.n => {
            let queens: Vec<_> = bad.queens.iter().map(orient).collect();
            let clash = BoardMistake::Clash(search.first_conflict(&queens)?);
            let what = output_report::describe_mistake(clash, &search, names);
            (queens, msg!("feedback.invalid", line = bad.line, what = what))
        }
        None if grade.expect == ExpectedAnswer::All
            && grade.missing.is_some_and(|count| count > 0) =>
        {
            let run = output_report::find_first_missing_solution(grade, &search)?;
            let key = if is_list { "feedback.missing-list" } else { "feedback.missing" };
            (
                run.queens().iter().map(orient).collect(),
                msg!(key, pos = names.format_positions(run.choices_by_level())),
            )
        }
        _ => return None,
    };
    let key = if is_transposed { "feedback.by-rows" } else { "feedback.by-columns" };
    let caption = if is_list { msg!(key, what = caption) } else { caption };
    Some((html::draw_small_board(&search, &queens, reading.base), caption))
}
