//! Runs the editor's program, and passes the checker's results on to the app.

use super::editor::Editor;
use super::homework;
use super::messages::Fields;
use crate::app::watchable::WatchedProgram;
use crate::app::{App, Prefs};
use nqueens_checker::analysis::program::{Language, MAX_SOURCE_BYTES, Source};
use nqueens_checker::analysis::run_update::RunUpdate;
use nqueens_checker::runner::{
    BrowserDiagnosis, BuildError, NextStep, PlainRunOptions, ProcessRequest, ProcessResult,
    RunKind, RunOptions, Sandbox,
};
use nqueens_text::amounts::format_bytes;
use nqueens_text::{Message, msg};

pub struct PythonRun {
    diagnosis: BrowserDiagnosis,
    /// The board size, or `None` for a program that is only traced.
    n: Option<usize>,
    /// Whether the app has switched to this run. It keeps the last run if this one does not compile.
    is_shown: bool,
}

impl PythonRun {
    pub fn new(editor: &Editor, fields: &Fields) -> Result<PythonRun, Message> {
        let code = fields.get_untrimmed("code").to_owned();
        if code.len() as u64 > MAX_SOURCE_BYTES {
            let what = msg!("error.too-large", limit = format_bytes(MAX_SOURCE_BYTES));
            return Err(msg!("error.in-file", file = editor.file_name(fields), what = what));
        }
        let source = Source::new(editor.file_name(fields).into(), Some(Language::Python), code);
        if editor.is_recursion(fields) {
            // With a line break, the text is taken as it is, and not in the notation of `--input`.
            let text = fields.get_untrimmed("input");
            let input = if text.is_empty() { None } else { Some(format!("{text}\n")) };
            let kind = RunKind::Plain(PlainRunOptions { input, sandbox: Sandbox::On });
            return Ok(PythonRun {
                diagnosis: BrowserDiagnosis::new(source, kind),
                n: None,
                is_shown: false,
            });
        }
        let n = homework::read_checked_size(fields, "n").map_err(as_sentence)?;
        let expect = Some(homework::read_task(fields, "task"));
        let kind = RunKind::Queens(RunOptions { expect, ..RunOptions::new(n) });
        Ok(PythonRun {
            diagnosis: BrowserDiagnosis::new(source, kind),
            n: Some(n),
            is_shown: false,
        })
    }

    pub fn add_result(&mut self, result: ProcessResult) {
        self.diagnosis.add_result(result);
    }

    /// Shows what is known so far. Returns the next process to run, or `None` if the run is over.
    pub fn advance(&mut self, editor: &mut Editor, app: &mut App) -> Option<ProcessRequest> {
        let (updates, next) = self.diagnosis.advance();
        for update in updates {
            if let RunUpdate::Started(source) = update {
                let prefs = Prefs { base: 0, ..app.prefs };
                *app = App::for_program(WatchedProgram::new(source, self.n, None), prefs);
                self.is_shown = true;
                editor.runs_shown += 1;
            } else {
                app.handle_run_update(update);
            }
        }
        match next {
            NextStep::Run(request) => return Some(request),
            NextStep::Done => {
                editor.is_running = false;
                app.handle_run_update(RunUpdate::Done);
            }
            NextStep::Failed(BuildError::Compile(cause)) => {
                editor.is_running = false;
                editor.error = Some(msg!("report.unbuilt", what = cause.clone()));
                if editor.runs_shown > 0 {
                    app.handle_run_update(RunUpdate::BuildFailed(cause));
                }
            }
            NextStep::Failed(BuildError::Setup(why)) => self.end_early(why, editor, app),
        }
        None
    }

    /// Ends the run before it has been traced. A verdict that is already known stays on screen.
    pub fn end_early(&self, why: Message, editor: &mut Editor, app: &mut App) {
        editor.is_running = false;
        if !self.is_shown {
            editor.error = Some(as_sentence(why));
            return;
        }
        if app.program().is_some_and(|program| program.judged_run().is_none()) {
            app.handle_run_update(RunUpdate::Verdict(Err(why.clone())));
        }
        app.handle_run_update(RunUpdate::TraceAnalyzed(Err(why)));
        app.handle_run_update(RunUpdate::Done);
    }
}

fn as_sentence(what: Message) -> Message {
    msg!("check.sentence", what = what)
}
