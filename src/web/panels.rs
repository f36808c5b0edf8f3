//! The dialogs and controls that only the web page has.

use super::buttons;
use super::files::PrintedSteps;
use super::homework::{self, Homework};
use crate::app::Action;
use crate::app::App;
use crate::app::screens::QuizScreen;
use crate::export::output_report::ReportPart;
use crate::ui::document::{Block, Choice, Dialog, Field, FieldKind};
use nqueens_text::msg;

/// A file name takes at most this many characters from a student's name.
const MAX_NAME_LENGTH: usize = 60;

pub enum PageDialog {
    More,
    Homework,
    /// The script fills this dialog with the licences that the page holds.
    Licences,
    /// Asks whether the starter may replace the code in the editor.
    ReplaceCode,
    /// Asks for the board size of a list of printed steps, and suggests one.
    StepsSize(PrintedSteps, usize),
    /// A page cannot find out whether its download was blocked, so the text is always offered too.
    Download {
        name: String,
        text: String,
    },
}

impl PageDialog {
    pub fn describe(&self, app: &App, report: &[ReportPart]) -> Dialog {
        let lang = app.prefs.lang;
        match self {
            PageDialog::More => buttons::more_dialog(app),
            PageDialog::Homework => {
                Dialog::new(lang.get("web.homework-title"), Homework::Queens.blocks(app, report))
            }
            PageDialog::Licences => {
                Dialog::new(lang.get("editor.licences"), vec![Block::Paragraph("…".into())])
            }
            PageDialog::ReplaceCode => {
                let choices = vec![
                    Choice::page_command(lang.get("editor.keep"), "close-dialog"),
                    Choice::page_command(lang.get("editor.replace"), "replace-code"),
                ];
                let question = Block::Paragraph(lang.get("editor.replace-question").into());
                Dialog::new(lang.get("editor.starter"), vec![question, Block::Row(choices)])
            }
            PageDialog::StepsSize(steps, suggested) => {
                let question = msg!("web.which-n", file = steps.name.as_str()).text(lang);
                let blocks = vec![
                    Block::Paragraph(question.into()),
                    homework::size_field("steps-n", *suggested),
                    Block::Row(vec![Choice::page_command(lang.get("web.replay"), "replay")]),
                ];
                Dialog::new(&steps.name, blocks)
            }
            PageDialog::Download { name, text } => {
                let label = msg!("web.download", file = name.as_str()).text(lang);
                let kind = FieldKind::ReadOnly(text.clone());
                let blocks = vec![
                    Block::Field(Field { name: "downloaded", label, kind }),
                    Block::Row(vec![Choice::page_command(lang.get("web.copy"), "copy")]),
                ];
                Dialog::new(name, blocks)
            }
        }
    }
}

/// Returns what follows the app's own prose: the homework, or the way to hand in a finished quiz.
pub fn after_prose(app: &App, report: &[ReportPart]) -> Vec<Block> {
    if let Some(homework) = Homework::on_screen(app) {
        return homework.blocks(app, report);
    }
    if !app.quiz().is_some_and(QuizScreen::shows_score) {
        return Vec::new();
    }
    let lang = app.prefs.lang;
    let label = lang.get("web.name").to_owned();
    vec![
        Block::Field(Field { name: "student", label, kind: FieldKind::Line }),
        Block::Row(vec![Choice::action(lang.get("key.save-result"), Action::SaveResult)]),
    ]
}

/// Returns the file name for a quiz result. `grade` takes the file's name for the student's name.
pub fn result_file_name(stem: &str, student: &str) -> String {
    let words = student.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("_").chars().take(MAX_NAME_LENGTH).collect();
    if name.is_empty() { format!("{stem}.json") } else { format!("{name}.json") }
}
