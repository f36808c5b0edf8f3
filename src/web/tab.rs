//! The state of a browser tab: the app, and what is known about the browser that displays it.

use std::time::Duration;

use ratatui::layout::Position;

use super::grid::CellGrid;
use super::messages::{WebFrame, WebReply, WebRequest};
use super::{address, buttons, files, link};
use crate::app::keys::{self, Key};
use crate::app::screens::{QuizScreen, Screen};
use crate::app::{Action, App, DisplayCapabilities, Effect, Prefs};
use crate::classroom::scene::DEFAULT_N;
use crate::drawing::{Rgb, rgb_from_hex};
use crate::{export, ui};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::{Lang, Message, msg};

const LIGHT_BACKGROUND: Rgb = rgb_from_hex(0xffffff);
/// The catalog keys of the strings that the script displays itself.
const SCRIPT_STRING_KEYS: [&str; 6] =
    ["web.screen", "web.copied", "web.copy-this", "web.no-link", "web.failed", "hint.close"];

pub struct BrowserTab {
    app: App,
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
            grid: CellGrid::for_window(0.0, 0.0),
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
        self.reply.is_busy = self.app.is_busy();
        serde_json::to_vec(&std::mem::take(&mut self.reply)).expect("a reply is plain data")
    }

    fn handle_request(&mut self, request: WebRequest, file: &[u8]) -> Option<Effect> {
        match request {
            WebRequest::Open { address, languages, seed } => self.open(&address, &languages, seed),
            WebRequest::Window { width, height, is_dark, has_reduced_motion } => {
                self.surface.allows_motion = !has_reduced_motion;
                self.grid = CellGrid::for_window(width, height);
                let dark_background = export::EXPORT_SURFACE.background.unwrap_or(LIGHT_BACKGROUND);
                self.surface.background =
                    Some(if is_dark { dark_background } else { LIGHT_BACKGROUND });
            }
            WebRequest::Key { key } => {
                let action = keys::action_for_key(&self.app.key_scopes(), parse_key(&key)?)?;
                self.reply.is_handled = !self.should_release_focus(action);
                if self.reply.is_handled {
                    return self.app.update(action);
                }
            }
            WebRequest::Button { name } if name == "program" => {
                self.show_message(&msg!("web.get-the-program"))
            }
            WebRequest::Button { name } => {
                return self.app.update(buttons::find_action(&self.app.key_scopes(), &name)?);
            }
            WebRequest::Pointer { x, y, is_drag } => {
                return self.handle_pointer(Position::new(x, y), is_drag);
            }
            WebRequest::Wheel { x, y, down } => {
                let at = Position::new(x, y);
                return self.app.click(ui::resolve_wheel(&self.app, self.grid.size, at, down)?);
            }
            WebRequest::File { name, n } => match files::open(&name, file, n, self.app.prefs) {
                Ok(Some(app)) => self.app = app,
                Ok(None) => {
                    let question = msg!("web.which-n", file = name).text(self.app.prefs.lang);
                    self.reply.question = Some((question, self.app.search().n));
                }
                Err(what) => self.show_message(&msg!("error.in-file", file = name, what = what)),
            },
            WebRequest::Tick { milliseconds } => {
                self.app.tick(Duration::from_secs_f64(milliseconds / 1e3))
            }
            WebRequest::Work => return self.app.do_work_slice(),
            WebRequest::Draw => self.reply.frame = Some(self.render_frame()),
        }
        None
    }

    fn handle_pointer(&mut self, position: Position, is_drag: bool) -> Option<Effect> {
        if !is_drag {
            self.pressed = position;
        }
        let drag_column = if is_drag { Some(position.x) } else { None };
        if let Some(click) = ui::resolve_click(&self.app, self.grid.size, self.pressed, drag_column)
        {
            return self.app.click(click);
        }
        // A touch screen has no Esc key, so a tap outside an overlay closes the overlay.
        if self.app.overlay.is_some() && !is_drag {
            return self.app.update(Action::Escape);
        }
        None
    }

    fn open(&mut self, address: &str, languages: &[String], seed: u64) {
        self.lang =
            languages.iter().find_map(|locale| Lang::from_locale(locale)).unwrap_or_default();
        let address_lang =
            address.split('&').find_map(|part| Lang::from_locale(part.strip_prefix("lang=")?));
        self.address_has_lang = address_lang.is_some();
        let prefs = Prefs {
            lang: address_lang.unwrap_or(self.lang),
            is_in_browser: true,
            ..Prefs::default()
        };
        match address::open(address, prefs, seed) {
            Ok(app) => self.app = app,
            Err(why) => {
                self.app = default_app(prefs);
                self.show_message(&msg!("web.bad-address", why = why));
            }
        }
    }

    /// Returns true if the browser should move the keyboard focus instead of the app handling the
    /// action. Tab steps through the views, and then moves on to the buttons.
    fn should_release_focus(&self, action: Action) -> bool {
        let Some(screen) = self.app.screen() else { return false };
        let views = screen.views();
        let view = screen.panes().map(|panes| panes.view);
        match action {
            Action::NextView => view.as_ref() == views.last(),
            Action::PreviousView => view.as_ref() == views.first(),
            _ => false,
        }
    }

    fn apply_effect(&mut self, effect: Option<Effect>) {
        match effect {
            Some(Effect::Save) => {
                let name = format!("{}.svg", self.app.picture_file_stem());
                self.reply.download =
                    Some((name.clone(), export::screenshot_svg(&mut self.app, self.grid.size)));
                self.app.notice = Some(msg!("notice.saved", file = name));
            }
            Some(Effect::SaveResult { .. }) => {
                let Some((name, text)) = self.app.quiz().map(QuizScreen::result_file_stem_and_json)
                else {
                    return;
                };
                let name = format!("{name}.json");
                self.app.notice = Some(msg!("quiz.saved", file = name.clone()));
                self.reply.download = Some((name, text));
            }
            Some(Effect::Fail(why)) => self.show_message(&msg!("web.bad-address", why = why)),
            _ => {}
        }
    }

    fn show_message(&mut self, message: &Message) {
        self.reply.message = Some(message.text(self.app.prefs.lang));
    }

    fn render_frame(&self) -> WebFrame {
        let app = &self.app;
        let lang = app.prefs.lang;
        let (columns, rows) = self.grid.size;
        let frame = ui::render(app, columns, rows);
        let layers =
            export::to_web_layers(&frame, self.surface.background.unwrap_or(LIGHT_BACKGROUND));
        let is_still = !app.is_jumping() && !app.is_playing();
        WebFrame {
            columns,
            cell: self.grid.cell_width,
            rows: layers.rows,
            scenery: layers.shapes_svg,
            paper: layers.background_colour,
            ink: layers.text_colour,
            lang: lang.code(),
            address: link::current_address(app, self.address_has_lang || lang != self.lang),
            is_still,
            spoken: if is_still { ui::screen_reader_text(app, &frame) } else { Default::default() },
            buttons: buttons::visible_buttons(app),
            words: SCRIPT_STRING_KEYS.into_iter().map(|key| (key, lang.get(key))).collect(),
            wait: app.idle_timeout().map(|idle| idle.as_secs_f64() * 1e3),
        }
    }
}

fn default_app(prefs: Prefs) -> App {
    App::new(Screen::watch(&Search::new(DEFAULT_N, Algorithm::default()), &prefs), prefs)
}

/// Converts the browser's name for a key. F5 is left to the browser, so a presenter's remote cannot
/// start playback.
fn parse_key(name: &str) -> Option<Key> {
    Some(match name {
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Home" => Key::Home,
        "End" => Key::End,
        "Tab" => Key::Tab,
        "BackTab" => Key::BackTab,
        "Enter" => Key::Enter,
        "Backspace" => Key::Backspace,
        "Escape" => Key::Esc,
        other => Key::Char(other.parse().ok()?),
    })
}
