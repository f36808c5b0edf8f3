//! Formats the scene on screen as a web address.

use crate::app::screens::{LessonScreen, Screen};
use crate::app::watchable::SubjectKind;
use crate::app::{App, Prefs};
use crate::classroom::lesson::BUILT_IN_LESSONS;
use crate::classroom::scene::{Setting, order_and_base_settings};
use nqueens_engine::Algorithm;

/// Returns the address of the current screen, or `None` if the screen shows one of the user's
/// files. Unless `includes_lang` is true, each reader of the address gets their own language.
pub fn current_address(app: &App, includes_lang: bool) -> Option<String> {
    let prefs = &app.prefs;
    let mut settings = match app.lesson() {
        Some(lesson) if app.search().left_out == lesson.current_page().search.left_out => {
            lesson_settings(lesson, prefs)?
        }
        _ => scene_settings(app)?,
    };
    settings.extend(prefs.non_default_settings(includes_lang));
    Some(format_address(&settings))
}

/// Returns the address of the search on screen, even if it is part of a lesson.
pub fn scene_address(app: &App) -> Option<String> {
    Some(format_address(&scene_settings(app)?))
}

/// Returns an address that holds only the preferences.
pub fn prefs_address(prefs: &Prefs, includes_lang: bool) -> String {
    let mut settings = prefs.non_default_settings(includes_lang);
    settings.push(("algorithm", prefs.algorithm.name().to_owned()));
    settings.push(("view", prefs.view.into_str().to_owned()));
    if prefs.by_lines {
        settings.push(("lines", String::new()));
    }
    settings.extend(order_and_base_settings(prefs.order, prefs.base));
    format_address(&settings)
}

/// Returns the address of the editor. It gives the course's settings, and never holds a program.
pub fn editor_address(is_recursion: bool, prefs: &Prefs, includes_lang: bool) -> String {
    let task = if is_recursion { "recursion" } else { "" };
    let mut settings = vec![("editor", task.to_owned())];
    if prefs.algorithm != Algorithm::default() {
        settings.push(("algorithm", prefs.algorithm.name().to_owned()));
    }
    settings.extend(order_and_base_settings(prefs.order, prefs.base));
    settings.extend(prefs.non_default_settings(includes_lang));
    format_address(&settings)
}

fn format_address(settings: &[Setting]) -> String {
    settings.iter().map(format_setting).collect::<Vec<_>>().join("&")
}

fn scene_settings(app: &App) -> Option<Vec<Setting>> {
    let screen = app.screen()?;
    if screen.subject_kind() != SubjectKind::BuiltIn {
        return None;
    }
    let mut scene = screen.to_scene(app.prefs.base);
    // A lesson's address cannot record the code lines that the user has switched off, so in that
    // case the address describes the search alone. It must then state whether the lesson page fills
    // the board by rows or by columns.
    scene.order = if app.lesson().is_some() { Some(app.search().order) } else { app.prefs.order };
    // Queens that were placed by hand must stay removable, so they are not part of the puzzle.
    let mut placed = Vec::new();
    if let Screen::Manual(screen) = screen {
        scene.puzzle = screen.manual.search().puzzle.clone();
        placed.extend(screen.manual.queens());
        placed.retain(|queen| !scene.puzzle.fixed.contains(queen));
    }
    let mut settings = scene.settings_to_reopen();
    settings.retain(|(name, value)| *name != "step" || value != "0");
    if let Some(bug) = scene.bug
        && let Some((_, value)) = settings.iter_mut().find(|(name, _)| *name == "bug")
    {
        *value = bug.letter().to_ascii_lowercase().to_string();
    }
    settings.extend(placed.into_iter().map(|queen| ("placed", scene.format_square(queen))));
    Some(settings)
}

/// Lists the lesson, the page, and how the screen differs from the start of that page.
/// Returns `None` for a lesson that is not built in.
fn lesson_settings(lesson: &LessonScreen, prefs: &Prefs) -> Option<Vec<Setting>> {
    let (name, _) = BUILT_IN_LESSONS[lesson.number?];
    let mut settings = vec![("lesson", name.to_owned()), ("page", (lesson.page + 1).to_string())];
    if prefs.algorithm != Algorithm::default() {
        settings.push(("algorithm", prefs.algorithm.name().to_owned()));
    }
    if lesson.beats_started > 0 {
        settings.push(("beat", lesson.beats_started.to_string()));
    }
    let page = lesson.current_page();
    if let (Some(screen), Some(scene_page)) = (&lesson.screen, page.scene_page()) {
        if lesson.has_left_script && *lesson.search() == page.search {
            settings.push(("step", screen.runnable().position().to_string()));
        }
        if let Some(panes) = screen.panes()
            && panes.view != scene_page.scene.view
        {
            settings.push(("view", panes.view.into_str().to_owned()));
        }
    }
    settings.extend(order_and_base_settings(prefs.order, prefs.base));
    Some(settings)
}

fn format_setting((name, value): &Setting) -> String {
    if value.is_empty() { name.to_string() } else { format!("{name}={value}") }
}
