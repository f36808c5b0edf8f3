//! The controls under the editor, in the page that has Python. The script owns the editor itself.

use super::homework::{self, HOMEWORK_N};
use super::messages::Fields;
use crate::app::watchable::{SubjectKind, WatchedProgram};
use crate::app::{App, Prefs};
use crate::ui::document::{self, Block, Choice, Field, FieldKind, Target};
use nqueens_checker::analysis::check::ExpectedAnswer;
use nqueens_checker::analysis::program::{Language, Source, Verdict};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::listing::CodeLanguage;
use nqueens_text::{Message, msg};

/// The task of a program that is only traced, and is shown as a call tree.
const RECURSION_TASK: &str = "recursion";
const RECURSION_EXAMPLE: &str = include_str!("../../assets/lessons/permutations.py");

#[derive(Default)]
pub struct Editor {
    /// The preferences from before the first run. A program brings its own numbering.
    pub course: Prefs,
    /// Whether the task that is selected at first is a call tree, instead of N-Queens.
    pub starts_with_recursion: bool,
    pub is_running: bool,
    /// The number of runs that the app has shown. Before the first, the editor has the page to itself.
    pub runs_shown: usize,
    /// Why the last run could not start.
    pub error: Option<Message>,
}

/// Returns true if the app shows the editor's program. The menu leads away from it.
pub fn shows_own_program(app: &App) -> bool {
    let is_traced = matches!(app.subject_kind(), SubjectKind::Traced | SubjectKind::Recursive);
    is_traced && app.lesson().is_none()
}

impl Editor {
    /// Returns the app that stands behind the editor until the first run.
    pub fn empty_app(&self) -> App {
        let source = Source::new("".into(), Some(Language::Python), String::new());
        App::for_program(WatchedProgram::new(source, None, None), self.course)
    }

    pub fn is_recursion(&self, fields: &Fields) -> bool {
        fields.get("task").map_or(self.starts_with_recursion, |task| task == RECURSION_TASK)
    }

    pub fn file_name(&self, fields: &Fields) -> &'static str {
        if self.is_recursion(fields) { "mine.py" } else { CodeLanguage::Python.file_name() }
    }

    pub fn starter(&self, fields: &Fields, app: &App) -> String {
        if self.is_recursion(fields) {
            return RECURSION_EXAMPLE.to_owned();
        }
        homework::starter_code(CodeLanguage::Python, &Prefs { lang: app.prefs.lang, ..self.course })
    }

    pub fn controls(&self, app: &App) -> Vec<Block> {
        let lang = app.prefs.lang;
        let command = |name: &str| Choice::page_command(lang.get(&format!("editor.{name}")), name);
        let stop = if self.is_running { Some(Target::Page("stop-run".to_owned())) } else { None };
        let mut tasks = homework::queens_tasks();
        tasks.insert(if self.starts_with_recursion { 0 } else { tasks.len() }, RECURSION_TASK);
        let input = lang.get("editor.input").to_owned();
        vec![
            homework::task_field("task", &tasks, lang),
            homework::size_field("n", HOMEWORK_N),
            Block::Field(Field { name: "input", label: input, kind: FieldKind::Lines }),
            Block::Row(vec![
                command("run"),
                Choice::new(lang.get("web.stop"), stop),
                command("download-code"),
                command("starter"),
                command("licences"),
            ]),
        ]
    }

    pub fn status(&self, app: &App) -> Vec<Block> {
        let message = match &self.error {
            Some(error) => error.clone(),
            None if self.is_running => msg!("editor.running"),
            None => match comment_on_output(app) {
                Some(comment) => comment,
                None => return Vec::new(),
            },
        };
        vec![Block::Paragraph(document::prose(app, &message.text(app.prefs.lang)))]
    }
}

/// Says what a wrong output suggests: that the task was another one, or a bug that the trace does
/// not show.
fn comment_on_output(app: &App) -> Option<Message> {
    let program = app.program()?;
    let judged = program.judged_run()?;
    let checked = judged.checked.as_ref()?;
    if judged.verdict != Verdict::Wrong || checked.reading.is_blank() || program.mistake().is_some()
    {
        return None;
    }
    for other_task in [ExpectedAnswer::Count, ExpectedAnswer::Any] {
        if checked.grade.expect == ExpectedAnswer::All
            && checked.grade.meets_expectation(other_task) == Some(true)
        {
            return Some(msg!(format!("check.try-{}", other_task.into_str())));
        }
    }
    checked.likely_cause(&Search::new(judged.n, Algorithm::default()))
}
