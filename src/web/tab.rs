//! The state of a browser tab: the app, and what is known about the browser that displays it.

use std::path::Path;
use std::time::Duration;

use ratatui::layout::Position;
use strum::VariantArray;

use super::editor::{self, Editor};
use super::files::{self, OpenedFile};
use super::grid::CellGrid;
use super::homework::{self, HAS_PYTHON, Homework};
use super::keyboard::{parse_key, should_release_focus};
use super::messages::{Fields, Gesture, WebReply, WebRequest};
use super::panels::{self, PageDialog};
#[cfg(all(target_family = "wasm", feature = "python-page"))]
use super::python::PythonRun;
use super::saved::{SavedState, UserFiles};
use super::{address, buttons, link, render};
use crate::app::keys::{self, Key};
use crate::app::screens::Screen;
use crate::app::{Action, App, DisplayCapabilities, Effect, Prefs, RunMove};
use crate::classroom::scene::DEFAULT_N;
use crate::drawing::{Rgb, rgb_from_hex};
use crate::export;
use crate::export::output_report::ReportPart;
use crate::ui::document::{Document, Stage};
use nqueens_checker::analysis::program::Language;
use nqueens_engine::{Algorithm, MAX_N, Search};
use nqueens_text::listing::CodeLanguage;
use nqueens_text::{Lang, Message, msg};

const LIGHT_BACKGROUND: Rgb = rgb_from_hex(0xffffff);
/// A downloaded picture shows the screen of a terminal of this size.
const PICTURE_SIZE: (u16, u16) = (120, 30);
const MAX_OUTPUT_BYTES: u64 = 64 << 20;

pub struct BrowserTab {
    pub(super) app: App,
    files: UserFiles,
    dialog: Option<PageDialog>,
    editor: Option<Editor>,
    #[cfg(all(target_family = "wasm", feature = "python-page"))]
    run: Option<PythonRun>,
    fields: Fields,
    /// The report on the last output that the student checked.
    report: Vec<ReportPart>,
    /// The actions of the choices in the last document.
    choices: Vec<Action>,
    grid: CellGrid,
    surface: DisplayCapabilities,
    /// The browser's preferred language.
    lang: Lang,
    /// Whether the address specifies a language.
    address_has_lang: bool,
    /// The cell where the pointer was last pressed.
    pressed: Position,
    reply: WebReply,
}

impl BrowserTab {
    pub fn new() -> BrowserTab {
        BrowserTab {
            app: default_app(Prefs::default()),
            files: UserFiles::default(),
            dialog: None,
            editor: None,
            #[cfg(all(target_family = "wasm", feature = "python-page"))]
            run: None,
            fields: Fields::default(),
            report: Vec::new(),
            choices: Vec::new(),
            grid: CellGrid::for_room(0.0, 0.0),
            surface: DisplayCapabilities { is_file: false, ..export::EXPORT_SURFACE },
            lang: Lang::default(),
            address_has_lang: false,
            pressed: Position::ORIGIN,
            reply: WebReply::default(),
        }
    }

    /// Handles a request, which is a line of JSON followed by any file contents, and returns the
    /// JSON reply.
    pub fn handle_message(&mut self, bytes: &[u8]) -> Vec<u8> {
        let end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
        let request =
            serde_json::from_slice(&bytes[..end]).expect("the script sends only requests");
        self.app.prefs.surface = self.surface;
        let effect = self.handle_request(request, bytes.get(end + 1..).unwrap_or_default());
        self.apply_effect(effect);
        if !editor::shows_own_program(&self.app) {
            self.editor = None;
        }
        self.reply.is_busy = self.app.is_busy();
        serde_json::to_vec(&std::mem::take(&mut self.reply)).expect("a reply is plain data")
    }

    fn handle_request(&mut self, request: WebRequest, file: &[u8]) -> Option<Effect> {
        match request {
            WebRequest::Open { address, saved, languages, seed } => {
                let preferred = languages.iter().find_map(|locale| Lang::from_locale(locale));
                self.lang = preferred.unwrap_or_default();
                self.open(&address, saved.as_deref(), seed);
            }
            WebRequest::Save => {
                let state = SavedState::new(&self.app, &self.files, self.includes_lang());
                self.reply.saved = serde_json::to_string(&state).ok();
            }
            WebRequest::Display { is_dark, has_reduced_motion } => {
                self.surface.allows_motion = !has_reduced_motion;
                self.surface.background = if is_dark {
                    export::EXPORT_SURFACE.background
                } else {
                    Some(LIGHT_BACKGROUND)
                };
            }
            WebRequest::Fields { values } => self.fields = values,
            WebRequest::Key { key } => return self.handle_key(parse_key(&key)?),
            WebRequest::Button { name } => return self.handle_button(&name),
            WebRequest::Choice { index } => {
                // The choices may be out of date after this one, until the next document.
                let action = *std::mem::take(&mut self.choices).get(index)?;
                if !buttons::keeps_more_open(action) {
                    self.dialog = None;
                }
                return self.app.update(action);
            }
            WebRequest::Timeline { step, is_drag } => {
                let step = step as u64;
                let movement = if is_drag { RunMove::DragTo(step) } else { RunMove::To(step) };
                return self.app.update(Action::RunMove(movement));
            }
            WebRequest::Pointer { x, y, gesture } => {
                let click = match gesture {
                    Gesture::Press => {
                        self.pressed = Position::new(x, y);
                        return None;
                    }
                    Gesture::Tap => self.stage().resolve_click(Position::new(x, y), None),
                    Gesture::Drag => self.stage().resolve_click(self.pressed, Some(x)),
                };
                return self.app.click(click?);
            }
            WebRequest::Wheel { x, y, down } => {
                let click = self.stage().resolve_wheel(Position::new(x, y), down)?;
                self.reply.is_handled = true;
                return self.app.click(click);
            }
            WebRequest::File { name } => {
                if let Err(what) = self.open_file(&name, file) {
                    self.show_message(&msg!("error.in-file", file = name, what = what));
                }
            }
            #[cfg(all(target_family = "wasm", feature = "python-page"))]
            WebRequest::ProcessEnded { result } => {
                self.run.as_mut()?.add_result(result.with_contents(file));
                self.advance_run();
            }
            #[cfg(all(target_family = "wasm", feature = "python-page"))]
            WebRequest::PythonFailed { cause } => {
                self.end_run(msg!("editor.no-python", cause = cause))
            }
            WebRequest::Tick { milliseconds } => {
                self.app.tick(Duration::from_secs_f64(milliseconds / 1e3))
            }
            WebRequest::Work => return self.app.do_work_slice(),
            WebRequest::Document { width } => self.write_document(width),
            WebRequest::Stage { width, height } => {
                self.grid = CellGrid::for_room(width, height);
                self.reply.stage = Some(render::stage(&self.app, self.grid));
            }
        }
        None
    }

    fn stage(&self) -> Stage<'_> {
        Stage::new(&self.app, self.grid.size)
    }

    fn handle_key(&mut self, key: Key) -> Option<Effect> {
        let action = keys::action_for_key(&self.app.key_scopes(), key)?;
        // The "more" dialog shows each action's key, so those keys work there.
        if let Some(dialog) = &self.dialog {
            if !matches!((dialog, key), (PageDialog::More, Key::Char(_))) {
                return None;
            }
            self.dialog = None;
        }
        if should_release_focus(&self.app, action) {
            return None;
        }
        self.reply.is_handled = true;
        self.app.update(action)
    }

    fn handle_button(&mut self, name: &str) -> Option<Effect> {
        let prefs = self.app.prefs;
        let is_starter =
            |code: &&CodeLanguage| name.strip_prefix("starter-") == Some(code.into_str());
        if let Some(&code) = CodeLanguage::VARIANTS.iter().find(is_starter) {
            self.download(code.file_name().to_owned(), homework::starter_code(code, &prefs));
            return None;
        }
        match name {
            "more" => self.dialog = Some(PageDialog::More),
            "homework" => self.dialog = Some(PageDialog::Homework),
            "close-dialog" if self.dialog.is_some() => self.dialog = None,
            "close-dialog" if render::is_reviewing(&self.app) && self.app.overlay.is_none() => {
                return self.app.update(Action::Continue);
            }
            "close-dialog" => return self.app.update(Action::Escape),
            "check-output" => {
                let output = self.fields.get_untrimmed("output");
                self.report = homework::check(output, &self.fields);
            }
            "go-to" => {
                self.app.paste(self.fields.get("step").unwrap_or_default());
                return self.app.update(Action::Confirm);
            }
            "replay" => {
                if let Err(why) = self.replay_steps() {
                    self.show_message(&msg!("check.sentence", what = why));
                }
            }
            #[cfg(all(target_family = "wasm", feature = "python-page"))]
            "run" => self.start_run(),
            #[cfg(all(target_family = "wasm", feature = "python-page"))]
            "stop-run" => self.end_run(msg!("editor.stopped")),
            "starter" => self.dialog = Some(PageDialog::ReplaceCode),
            "replace-code" => {
                self.dialog = None;
                self.reply.code = Some(self.editor.as_ref()?.starter(&self.fields, &self.app));
            }
            "download-code" => {
                let name = self.editor.as_ref()?.file_name(&self.fields).to_owned();
                self.download(name, self.fields.get_untrimmed("code").to_owned());
            }
            "licences" => self.dialog = Some(PageDialog::Licences),
            // The script carries these out.
            "link" | "open" | "full" => {
                self.dialog.take_if(|dialog| matches!(dialog, PageDialog::More));
            }
            _ => return self.app.update(buttons::find_action(&self.app, name)?),
        }
        None
    }

    fn open(&mut self, address: &str, saved: Option<&str>, seed: u64) {
        let address_lang =
            address.split('&').find_map(|part| Lang::from_locale(part.strip_prefix("lang=")?));
        self.address_has_lang = address_lang.is_some();
        let prefs = Prefs {
            lang: address_lang.unwrap_or(self.lang),
            is_in_browser: true,
            ..Prefs::default()
        };
        let saved = saved.and_then(|text| serde_json::from_str::<SavedState>(text).ok());
        if let Some((app, files)) = saved.and_then(|state| state.restore(prefs)) {
            return self.replace_app(app, files);
        }
        if HAS_PYTHON && let Ok(Some((course, is_recursion))) = address::read_editor(address, prefs)
        {
            return self.open_editor(course, is_recursion);
        }
        match address::open(address, prefs, seed) {
            Ok(app) => self.replace_app(app, UserFiles::default()),
            Err(why) => {
                self.replace_app(default_app(prefs), UserFiles::default());
                self.show_message(&msg!("web.bad-address", why = why));
            }
        }
    }

    fn replace_app(&mut self, app: App, files: UserFiles) {
        self.app = app;
        self.files = files;
        self.dialog = None;
        self.editor = None;
    }

    fn open_editor(&mut self, course: Prefs, starts_with_recursion: bool) {
        let editor = Editor { course, starts_with_recursion, ..Editor::default() };
        self.replace_app(editor.empty_app(), UserFiles::default());
        self.editor = Some(editor);
    }

    fn open_file(&mut self, name: &str, bytes: &[u8]) -> Result<(), Message> {
        match Language::of(Path::new(name)) {
            Some(Language::Python) if HAS_PYTHON => {
                self.reply.code = Some(files::read_python(name, bytes)?);
                if self.editor.is_none() {
                    self.open_editor(self.app.prefs, false);
                }
                return Ok(());
            }
            Some(_) => return Err(msg!("web.get-the-program")),
            None => {}
        }
        let is_checking_output = matches!(self.dialog, Some(PageDialog::Homework))
            || Homework::on_screen(&self.app) == Some(Homework::Queens);
        if is_checking_output && !files::is_lesson(name) {
            let output = files::decode_within_limit(bytes, MAX_OUTPUT_BYTES)?;
            self.report = homework::check(&output, &self.fields);
            return Ok(());
        }
        match files::open(name, bytes, self.app.prefs)? {
            OpenedFile::Lesson { text, app } => {
                self.replace_app(app, UserFiles { lesson: Some(text), steps: None })
            }
            OpenedFile::Board(app) => self.replace_app(app, UserFiles::default()),
            OpenedFile::Steps(steps) => {
                let suggested = self.app.search().n;
                self.dialog = Some(PageDialog::StepsSize(steps, suggested));
            }
        }
        Ok(())
    }

    fn replay_steps(&mut self) -> Result<(), Message> {
        let Some(PageDialog::StepsSize(steps, suggested)) = &self.dialog else { return Ok(()) };
        let n = homework::read_size(self.fields.get("steps-n"), *suggested, MAX_N)?;
        let app = steps.replay(n, self.app.prefs)?;
        let files = UserFiles { lesson: None, steps: Some((steps.clone(), n)) };
        self.replace_app(app, files);
        Ok(())
    }

    fn apply_effect(&mut self, effect: Option<Effect>) {
        match effect {
            Some(Effect::Save) => {
                let name = format!("{}.svg", self.app.picture_file_stem());
                let picture = export::screenshot_svg(&mut self.app, PICTURE_SIZE);
                self.download(name, picture);
            }
            Some(Effect::SaveResult { .. }) => {
                let Some(quiz) = self.app.quiz() else { return };
                let (stem, text) = quiz.result_file_stem_and_json();
                let student = self.fields.get("student").unwrap_or_default();
                self.download(panels::result_file_name(&stem, student), text);
            }
            Some(Effect::Fail(why)) => self.show_message(&msg!("web.bad-address", why = why)),
            _ => {}
        }
    }

    fn download(&mut self, name: String, text: String) {
        self.reply.download = Some((name.clone(), text.clone()));
        self.dialog = Some(PageDialog::Download { name, text });
    }

    fn show_message(&mut self, message: &Message) {
        self.reply.message = Some(message.text(self.app.prefs.lang));
    }

    /// Returns true if an address should state the language, instead of leaving it to each reader.
    fn includes_lang(&self) -> bool {
        self.address_has_lang || self.app.prefs.lang != self.lang
    }

    fn write_document(&mut self, width: u16) {
        let app = &self.app;
        let mut document = Document::new(app, width);
        document.prose.extend(panels::after_prose(app, &self.report));
        if let Some(dialog) = &self.dialog {
            document.dialog = Some(dialog.describe(app, &self.report));
        }
        let mut address = link::current_address(app, self.includes_lang());
        if let Some(editor) = &self.editor {
            if editor.runs_shown == 0 {
                document = Document { dialog: document.dialog, ..Document::default() };
            }
            let prefs = Prefs { base: editor.course.base, ..app.prefs };
            address = Some(link::editor_address(
                editor.starts_with_recursion,
                &prefs,
                self.includes_lang(),
            ));
        }
        let (document, choices) = render::document(app, document, self.editor.as_ref(), address);
        self.reply.document = Some(document);
        self.choices = choices;
    }
}

#[cfg(all(target_family = "wasm", feature = "python-page"))]
impl BrowserTab {
    fn start_run(&mut self) {
        let Some(editor) = &mut self.editor else { return };
        let run = PythonRun::new(editor, &self.fields);
        editor.is_running = run.is_ok();
        editor.error = run.as_ref().err().cloned();
        self.run = run.ok();
        self.advance_run();
    }

    fn advance_run(&mut self) {
        if let (Some(run), Some(editor)) = (&mut self.run, &mut self.editor) {
            self.reply.process = run.advance(editor, &mut self.app);
        }
        if self.reply.process.is_none() {
            self.run = None;
        }
    }

    fn end_run(&mut self, why: Message) {
        if let (Some(run), Some(editor)) = (self.run.take(), &mut self.editor) {
            run.end_early(why, editor, &mut self.app);
        }
    }
}

fn default_app(prefs: Prefs) -> App {
    App::new(Screen::watch(&Search::new(DEFAULT_N, Algorithm::default()), &prefs), prefs)
}
