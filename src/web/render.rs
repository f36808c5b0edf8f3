//! Turns the app into the messages that the page's script displays.

use std::collections::BTreeMap;

use ratatui::buffer::Cell;

use super::buttons;
use super::editor::Editor;
use super::grid::CellGrid;
use super::html::HtmlWriter;
use super::messages::{EditorState, WebDocument, WebStage};
use crate::app::keys::KeyScope;
use crate::app::screens::Screen;
use crate::app::{Action, App};
use crate::classroom::lesson::CLASS_LESSON_COUNT;
use crate::drawing::css_colour;
use crate::export;
use crate::ui::document::{self, Block, Document, Stage};

/// The catalog keys of the strings that the script displays itself.
#[rustfmt::skip]
const SCRIPT_STRING_KEYS: [&str; 9] = [
    "web.screen", "web.copied", "web.copy-this", "web.no-link", "web.failed", "web.text-copied",
    "web.timeline", "web.below", "hint.close",
];

/// Returns the document as HTML, and the action of each of its choices.
pub fn document(
    app: &App,
    document: Document,
    editor: Option<&Editor>,
    address: Option<String>,
) -> (WebDocument, Vec<Action>) {
    let lang = app.prefs.lang;
    let mut html = HtmlWriter::new(document::background_colour(app));
    let mut regions = BTreeMap::from([
        ("title", html.text(&document.title)),
        ("status", html.text(&document.status)),
        ("prose", html.blocks(&document.prose)),
        ("banner", html.blocks(&document.banner)),
        ("caption", html.text(&document.caption)),
        ("notice", html.text(&document.notice)),
        ("counters", html.text(&document.counters)),
    ]);
    let choices = buttons::beside_caption(app);
    let has_choices = !choices.is_empty() && document.dialog.is_none();
    let selection = if has_choices { html.blocks(&[Block::Row(choices)]) } else { String::new() };
    regions.insert("selection", selection);
    let (title, blocks) = match &document.dialog {
        Some(dialog) => (dialog.title.as_str(), &dialog.blocks[..]),
        None => ("", &[][..]),
    };
    regions.insert("dialog-title", html.text(&title.into()));
    regions.insert("dialog-body", html.blocks(blocks));
    if let Some(editor) = editor {
        regions.insert("editor-controls", html.blocks(&editor.controls(app)));
        regions.insert("editor-status", html.blocks(&editor.status(app)));
    }

    let is_still = !app.is_jumping() && !app.is_playing();
    let document = WebDocument {
        regions,
        header_buttons: buttons::header(app),
        bar_buttons: buttons::bar(app),
        timeline: document.timeline,
        editor: editor.map(|editor| EditorState {
            is_running: editor.is_running,
            runs_shown: editor.runs_shown,
            is_for_recursion: editor.starts_with_recursion,
        }),
        has_stage: document.has_stage,
        has_dialog: document.dialog.is_some(),
        can_close: document.dialog.is_some()
            || app.key_scopes().contains(&KeyScope::Gallery)
            || is_reviewing(app),
        lang: lang.code(),
        address,
        mode: if editor.is_some() { "editor".to_owned() } else { mode_name(app) },
        is_jumping: app.is_jumping(),
        announcement: if is_still { Some(document.announcement) } else { None },
        words: SCRIPT_STRING_KEYS.into_iter().map(|key| (key, lang.get(key))).collect(),
        wait: app.idle_timeout().map(|idle| idle.as_secs_f64() * 1e3),
    };
    (document, html.actions)
}

/// Returns true if a finished quiz shows one of its missed questions again.
pub fn is_reviewing(app: &App) -> bool {
    app.quiz().is_some_and(|quiz| !quiz.shows_score() && quiz.selected_missed_question().is_some())
}

fn mode_name(app: &App) -> String {
    if let Some(lesson) = app.lesson() {
        return match lesson.number {
            Some(number) if number < CLASS_LESSON_COUNT => "class".to_owned(),
            _ => format!("lesson {}", lesson.lesson.heading.title.get(Default::default())),
        };
    }
    match app.screen() {
        Some(Screen::Quiz(screen)) => format!("quiz {}", screen.quiz.seed),
        Some(Screen::Manual(_)) => "manual".to_owned(),
        Some(Screen::Compare(_)) => "compare".to_owned(),
        Some(Screen::Watch(_)) | None => {
            let search = app.search();
            format!("{:?} {} {:?}", app.subject_kind(), search.algorithm.name(), search.bug)
        }
    }
}

pub fn stage(app: &App, grid: CellGrid) -> WebStage {
    let stage = Stage::new(app, grid.size);
    let paper = document::background_colour(app);
    let (ink, _) = export::cell_colours(Cell::new(" ").set_style(document::page_style(app)), paper);
    let layers = export::to_web_layers(&stage.render(), paper);
    let panes = stage.pane_areas();
    WebStage {
        cell: grid.cell_width,
        rows: layers.rows,
        scenery: layers.shapes_svg,
        panes: panes
            .map(|(name, area)| (name, [area.x, area.y, area.width, area.height]))
            .collect(),
        paper: css_colour(paper),
        ink: css_colour(ink),
    }
}
