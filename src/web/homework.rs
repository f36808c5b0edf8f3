//! The homework without a compiler: the starter code, and a check of the output that the student's
//! program printed.

use strum::VariantArray;

use super::link;
use super::messages::Fields;
use crate::app::{App, Prefs};
use crate::classroom::lesson::{CLASS_LESSON_COUNT, SECOND_CLASS};
use crate::export::output_report::{self, ReportPart};
use crate::ui::document::{self, Block, Choice, Field, FieldKind, RichText, Target};
use nqueens_checker::analysis::check::ExpectedAnswer;
use nqueens_checker::analysis::program::check_output;
use nqueens_engine::{Algorithm, Search};
use nqueens_text::listing::CodeLanguage;
use nqueens_text::{Lang, Message, msg, starter};

pub const HAS_PYTHON: bool = cfg!(all(target_family = "wasm", feature = "python-page"));
/// The board size that the class's last page asks for.
pub const HOMEWORK_N: usize = 6;
/// Counting the solutions of a larger board would freeze the page for seconds.
const MAX_CHECKED_N: usize = 14;

/// The two classes end with different homework.
#[derive(Clone, Copy, PartialEq)]
pub enum Homework {
    Queens,
    AnyRecursion,
}

impl Homework {
    /// Returns the homework that the lesson page on screen sets, if it sets any.
    pub fn on_screen(app: &App) -> Option<Homework> {
        let lesson = app.lesson()?;
        if lesson.page + 1 < lesson.lesson.pages.len() {
            return None;
        }
        match lesson.number? {
            SECOND_CLASS => Some(Homework::AnyRecursion),
            number if number + 1 == CLASS_LESSON_COUNT => Some(Homework::Queens),
            _ => None,
        }
    }

    /// Returns the homework's buttons and fields, followed by the `report` on the last output.
    pub fn blocks(self, app: &App, report: &[ReportPart]) -> Vec<Block> {
        let lang = app.prefs.lang;
        let mut blocks = vec![Block::Row(vec![way_to_editor(self, &app.prefs)])];
        if self == Homework::AnyRecursion {
            return blocks;
        }
        let starter = |code: &CodeLanguage| {
            Choice::page_command(code.file_name(), format!("starter-{}", code.into_str()))
        };
        let output = lang.get("web.output").to_owned();
        blocks.extend([
            Block::Subheading(lang.get("web.starters").into()),
            Block::Row(CodeLanguage::VARIANTS.iter().map(starter).collect()),
            Block::Subheading(lang.get("web.check-title").into()),
            task_field("output-task", &queens_tasks(), lang),
            size_field("output-n", HOMEWORK_N),
            Block::Field(Field { name: "output", label: output, kind: FieldKind::Lines }),
            Block::Row(vec![
                Choice::page_command(lang.get("web.check"), "check-output"),
                Choice::page_command(lang.get("web.open"), "open"),
            ]),
        ]);
        blocks.extend(report.iter().map(|part| report_block(app, part)));
        blocks
    }
}

/// Returns the choice that opens the editor, which the small page does not have itself.
fn way_to_editor(homework: Homework, prefs: &Prefs) -> Choice {
    let label = prefs.lang.get("web.python");
    let address = link::editor_address(homework == Homework::AnyRecursion, prefs, true);
    let page = if HAS_PYTHON { "" } else { "nqueens-python.html" };
    Choice::new(label, Some(Target::Link(format!("{page}#{address}"))))
}

pub fn queens_tasks() -> Vec<&'static str> {
    ExpectedAnswer::VARIANTS.iter().map(|expect| expect.into_str()).collect()
}

/// Returns the field that says what the program is meant to print. The first task is the default.
pub fn task_field(name: &'static str, tasks: &[&'static str], lang: Lang) -> Block {
    let option = |task| (task, lang.get(&format!("web.task-{task}")));
    let options = tasks.iter().copied().map(option).collect();
    let label = lang.get("web.task").to_owned();
    Block::Field(Field { name, label, kind: FieldKind::Select(options) })
}

pub fn read_task(fields: &Fields, name: &str) -> ExpectedAnswer {
    let is_chosen = |expect: &ExpectedAnswer| Some(expect.into_str()) == fields.get(name);
    ExpectedAnswer::VARIANTS.iter().copied().find(is_chosen).unwrap_or(ExpectedAnswer::All)
}

pub fn size_field(name: &'static str, initial: usize) -> Block {
    Block::Field(Field {
        name,
        label: "N".to_owned(),
        kind: FieldKind::Number(initial.to_string()),
    })
}

/// Reads a board size of at most `most`. A field that the user has not changed holds `initial`.
pub fn read_size(text: Option<&str>, initial: usize, most: usize) -> Result<usize, Message> {
    let Some(text) = text else { return Ok(initial) };
    match text.parse() {
        Ok(n) if (1..=most).contains(&n) => Ok(n),
        _ => Err(msg!("web.size-limit", most = most)),
    }
}

pub fn read_checked_size(fields: &Fields, name: &str) -> Result<usize, Message> {
    read_size(fields.get(name), HOMEWORK_N, MAX_CHECKED_N)
}

/// Returns the starter that matches the course's algorithm, order and numbering.
pub fn starter_code(code: CodeLanguage, prefs: &Prefs) -> String {
    let search =
        Search::new(HOMEWORK_N, Algorithm::default()).with_algorithm(prefs.algorithm, prefs.order);
    starter::generate_starter_program(&search, code, prefs.lang, prefs.base)
}

/// Checks a program's output as the `check` command does, and returns the report.
pub fn check(output: &str, fields: &Fields) -> Vec<ReportPart> {
    let report = read_checked_size(fields, "output-n").and_then(|n| {
        let search = Search::new(n, Algorithm::default());
        let mut checked = check_output(output, n, Some(read_task(fields, "output-task")))?;
        checked.find_matching_bug(&search);
        Ok(output_report::paragraphs(&checked, &search).into_iter().flatten().collect())
    });
    report.unwrap_or_else(|why| vec![ReportPart::Sentence(msg!("check.sentence", what = why))])
}

fn report_block(app: &App, part: &ReportPart) -> Block {
    match part {
        ReportPart::Sentence(message) => {
            Block::Paragraph(document::prose(app, &message.text(app.prefs.lang)))
        }
        ReportPart::Board(board) => {
            Block::Code(board.lines().map(|row| [row.into(), RichText::default()]).collect())
        }
    }
}
