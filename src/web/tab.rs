//! One open page: the app, and what is known of the browser that shows it.

use std::time::Duration;

use ratatui::layout::Position;

use super::grid::CellGrid;
use super::messages::{WebFrame, WebReply, WebRequest};
use super::{address, buttons, files, link};
use crate::app::keys::{self, Key};
use crate::app::screens::{QuizScreen, Screen};
use crate::app::{Action, App, Effect, Prefs, Surface};
use crate::classroom::scene::DEFAULT_N;
use crate::drawing::{Rgb, rgb_from_hex};
use crate::{export, ui};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::{Lang, Message, msg};

const LIGHT_PAGE: Rgb = rgb_from_hex(0xffffff);
/// The sentences that the script shows by itself.
const WORDS: [&str; 6] =
    ["web.screen", "web.copied", "web.copy-this", "web.no-link", "web.failed", "hint.close"];

pub struct BrowserTab {
    app: App,
    grid: CellGrid,
    surface: Surface,
    /// The browser's own, and whether the address has named one.
    lang: Lang,
    is_lang_named: bool,
    /// Where the pointer last went down.
    pressed: Position,
    reply: WebReply,
}

impl BrowserTab {
    pub fn new() -> BrowserTab {
        BrowserTab {
            app: usual_app(Prefs::default()),
            grid: CellGrid::of(0.0, 0.0),
            surface: export::PAGE,
            lang: Lang::default(),
            is_lang_named: false,
            pressed: Position::ORIGIN,
            reply: WebReply::default(),
        }
    }

    /// Takes a line of JSON and any bytes that follow it, and answers in JSON.
    pub fn answer(&mut self, bytes: &[u8]) -> Vec<u8> {
        let end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
        let request =
            serde_json::from_slice(&bytes[..end]).expect("the script sends only requests");
        self.app.prefs.surface = self.surface;
        let effect = self.take(request, bytes.get(end + 1..).unwrap_or_default());
        self.carry_out(effect);
        self.reply.is_busy = self.app.is_busy();
        serde_json::to_vec(&std::mem::take(&mut self.reply)).expect("a reply is plain data")
    }

    fn take(&mut self, request: WebRequest, file: &[u8]) -> Option<Effect> {
        match request {
            WebRequest::Open { address, languages, seed } => self.open(&address, &languages, seed),
            WebRequest::Window { width, height, is_dark } => {
                self.grid = CellGrid::of(width, height);
                self.surface.background =
                    export::PAGE.background.filter(|_| is_dark).or(Some(LIGHT_PAGE));
            }
            WebRequest::Key { key } => {
                let action = keys::action(&self.app.scopes(), key_named(&key)?)?;
                self.reply.is_handled = !self.lets_focus_go(action);
                return self.reply.is_handled.then(|| self.app.update(action))?;
            }
            WebRequest::Button { name } if name == "program" => {
                self.say(&msg!("web.get-the-program"))
            }
            WebRequest::Button { name } => {
                return self.app.update(buttons::action(&self.app.scopes(), &name)?);
            }
            WebRequest::Pointer { x, y, is_drag } => {
                if !is_drag {
                    self.pressed = Position::new(x, y);
                }
                // A finger has no Esc, so a tap beside a box closes it.
                return match ui::click(
                    &self.app,
                    self.grid.size,
                    self.pressed,
                    is_drag.then_some(x),
                ) {
                    Some(click) => self.app.click(click),
                    None if self.app.overlay.is_some() && !is_drag => {
                        self.app.update(Action::Escape)
                    }
                    None => None,
                };
            }
            WebRequest::File { name, n } => match files::open(&name, file, n, self.app.prefs) {
                Ok(Some(app)) => self.app = app,
                Ok(None) => {
                    let question = msg!("web.which-n", file = name).text(self.app.prefs.lang);
                    self.reply.question = Some((question, self.app.search().n));
                }
                Err(what) => self.say(&msg!("error.in-file", file = name, what = what)),
            },
            WebRequest::Tick { milliseconds } => {
                self.app.tick(Duration::from_secs_f64(milliseconds / 1e3))
            }
            WebRequest::Work => return self.app.work(),
            WebRequest::Draw => self.reply.frame = Some(self.frame()),
        }
        None
    }

    fn open(&mut self, address: &str, languages: &[String], seed: u64) {
        self.lang =
            languages.iter().find_map(|locale| Lang::from_locale(locale)).unwrap_or_default();
        let named =
            address.split('&').find_map(|part| Lang::from_locale(part.strip_prefix("lang=")?));
        self.is_lang_named = named.is_some();
        let prefs =
            Prefs { lang: named.unwrap_or(self.lang), is_in_browser: true, ..Prefs::default() };
        match address::open(address, prefs, seed) {
            Ok(app) => self.app = app,
            Err(why) => {
                self.app = usual_app(prefs);
                self.say(&msg!("web.bad-address", why = why));
            }
        }
    }

    /// Tab goes through the views, and then on to the buttons.
    fn lets_focus_go(&self, action: Action) -> bool {
        let Some(screen) = self.app.screen() else { return false };
        let views = screen.views();
        let view = screen.panes().map(|panes| panes.view);
        match action {
            Action::NextView => view.as_ref() == views.last(),
            Action::PreviousView => view.as_ref() == views.first(),
            _ => false,
        }
    }

    fn carry_out(&mut self, effect: Option<Effect>) {
        match effect {
            Some(Effect::Save) => {
                let name = format!("{}.svg", self.app.picture_name());
                self.reply.download =
                    Some((name.clone(), export::snapshot(&mut self.app, self.grid.size)));
                self.app.notice = Some(msg!("notice.saved", file = name));
            }
            Some(Effect::SaveResult { .. }) => {
                let Some((name, text)) = self.app.quiz().map(QuizScreen::result) else { return };
                let name = format!("{name}.json");
                self.app.notice = Some(msg!("quiz.saved", file = name.clone()));
                self.reply.download = Some((name, text));
            }
            Some(Effect::Fail(why)) => self.say(&msg!("web.bad-address", why = why)),
            _ => {}
        }
    }

    fn say(&mut self, message: &Message) {
        self.reply.message = Some(message.text(self.app.prefs.lang));
    }

    fn frame(&self) -> WebFrame {
        let (app, lang, (columns, rows)) = (&self.app, self.app.prefs.lang, self.grid.size);
        let frame = ui::render(app, columns, rows);
        let layers = export::layers(&frame, self.surface.background.unwrap_or(LIGHT_PAGE));
        let is_still = !app.is_jumping() && !app.is_playing();
        WebFrame {
            columns,
            cell: self.grid.cell,
            rows: layers.rows,
            scenery: layers.scenery,
            paper: layers.paper,
            ink: layers.ink,
            lang: lang.code(),
            address: link::address(app, self.is_lang_named || lang != self.lang),
            is_still,
            spoken: if is_still { ui::spoken(app, &frame) } else { Default::default() },
            buttons: buttons::buttons(app),
            words: WORDS.into_iter().map(|key| (key, lang.get(key))).collect(),
            wait: app.idle_for().map(|idle| idle.as_secs_f64() * 1e3),
        }
    }
}

fn usual_app(prefs: Prefs) -> App {
    App::new(Screen::watch(&Search::new(DEFAULT_N, Algorithm::default()), &prefs), prefs)
}

/// F5 is the browser's, so a presenter's remote cannot play.
fn key_named(name: &str) -> Option<Key> {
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
