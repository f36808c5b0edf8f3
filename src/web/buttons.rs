//! The buttons that stand for rows of the key table. A few are in the bar, and the "more" dialog
//! lists the rest, so that every action can be reached without a keyboard.

use super::messages::Button;
use crate::app::keys::{self, Binding, KeyScope, TABLE};
use crate::app::{Action, App};
use crate::ui::document::{self, Block, Choice, Dialog};
use nqueens_checker::analysis::program::Verdict;

/// A name in the key table, an icon, and the catalog key of a label.
type Candidate = (&'static str, &'static str, &'static str);

/// The places in the bar. Each shows the first of its candidates that is active. Candidates share a
/// place only if a second click, which may land on the next of them, does no harm.
const BAR: [&[Candidate]; 5] = [
    &[("lesson-back", "«", "web.previous"), ("first", "⇤", "web.first")],
    &[("back", "←", "web.back"), ("undo", "↶", "hint.undo"), ("previous-page", "←", "hint.page")],
    &[("play", "▶", "hint.play"), ("possible", "?", "hint.possible"), ("group", "▦", "web.group")],
    &[
        ("forward", "→", "web.step"),
        ("go-on", "→", "hint.go-on"),
        ("hand-over", "▶", "hint.hand-over"),
        ("next-page", "→", "hint.page"),
    ],
    &[
        ("lesson-on", "»", "hint.lesson-on"),
        ("difference", "✗", "web.mistake"),
        ("next-solution", "◆", "hint.next-solution"),
        ("next-output", "◆", "hint.next-output"),
    ],
];

/// These actions belong to what is selected on the screen, so they are offered beside the caption.
const BESIDE_CAPTION: [(&str, &str); 8] = [
    ("open-node", "web.expand"),
    ("close-node", "web.collapse"),
    ("zoom-in", "web.zoom-in"),
    ("zoom-out", "web.zoom-out"),
    ("go-there", "hint.go-there"),
    ("go", "hint.go-there"),
    ("as-it-was", "hint.as-it-was"),
    ("close", "hint.close"),
];

/// Returns the bindings that are active. Unlike a key, a button is never hidden by another scope.
fn active_bindings(app: &App) -> impl Iterator<Item = &'static Binding> {
    let scopes = app.key_scopes_without_overlay().into_iter();
    scopes.flat_map(|scope| TABLE.iter().filter(move |binding| binding.scope == scope))
}

/// Returns the action of the named button, or `None` if the button is not active.
pub fn find_action(app: &App, name: &str) -> Option<Action> {
    if name == "stop" {
        return Some(Action::Escape);
    }
    active_bindings(app).find(|binding| binding.name == name).map(|binding| binding.action)
}

pub fn header(app: &App) -> Vec<Button> {
    let mut buttons = vec![button(app, ("menu", "≡", "hint.menu"))];
    if find_action(app, "lesson-resume").is_some() {
        buttons.push(button(app, ("lesson-resume", "↩", "hint.lesson-resume")));
    }
    buttons
}

pub fn bar(app: &App) -> Vec<Button> {
    let mut buttons = Vec::new();
    for candidates in BAR {
        let active = candidates.iter().find(|(name, ..)| is_worth_a_place(app, name));
        let candidate = match active {
            Some(("play" | "possible", ..)) if is_searching(app) => ("stop", "■", "web.stop"),
            Some(("play", ..)) if app.is_playing() => ("play", "‖", "hint.pause"),
            Some(&candidate) => candidate,
            None if app.quiz().is_some() && candidates[0].0 == "forward" => candidates[1],
            None => candidates[0],
        };
        buttons.push(button(app, candidate));
    }
    let label = app.prefs.lang.get("web.more");
    buttons.push(Button { name: "more", icon: "…", label, is_enabled: true });
    buttons
}

/// A program that has no known mistake gives that button's place to the next solution.
fn is_worth_a_place(app: &App, name: &str) -> bool {
    if name == "difference"
        && let Some(program) = app.program()
        && program.judged_run().is_some_and(|judged| judged.verdict == Verdict::Right)
    {
        return program.mistake().is_some();
    }
    find_action(app, name).is_some()
}

/// Returns true during a long jump, or a search for a way to complete the user's board.
fn is_searching(app: &App) -> bool {
    app.is_jumping() || (find_action(app, "possible").is_some() && app.is_busy())
}

fn button(app: &App, (name, icon, label): Candidate) -> Button {
    let is_enabled = find_action(app, name).is_some();
    Button { name, icon, label: app.prefs.lang.get(label), is_enabled }
}

pub fn beside_caption(app: &App) -> Vec<Choice> {
    let choice = |(name, label): (&str, &str)| {
        Some(Choice::action(app.prefs.lang.get(label), find_action(app, name)?))
    };
    BESIDE_CAPTION.into_iter().filter_map(choice).collect()
}

/// Returns true if the action only moves a cursor or types, which a tap makes unnecessary.
fn is_replaced_by_tap(binding: &Binding) -> bool {
    let is_view = matches!(binding.action, Action::NextView | Action::PreviousView);
    let is_cursor = matches!(
        binding.action,
        Action::Select(..) | Action::Digit(_) | Action::Erase | Action::Confirm | Action::Escape
    );
    // A browser does not search for a fix, so it has none to show.
    is_view || is_cursor || binding.scope == KeyScope::Traced
}

/// Returns true if the user is likely to repeat an action, so the "more" dialog stays open.
pub fn keeps_more_open(action: Action) -> bool {
    matches!(action, Action::Faster | Action::Slower | Action::ShrinkBoard | Action::GrowBoard)
}

/// Lists the views, and every action that has no other button.
pub fn more_dialog(app: &App) -> Dialog {
    let lang = app.prefs.lang;
    let scopes = app.key_scopes_without_overlay();
    let elsewhere = header(app).into_iter().chain(bar(app));
    let mut listed: Vec<Action> =
        elsewhere.filter_map(|button| find_action(app, button.name)).collect();
    let mut entries = Vec::new();
    for binding in active_bindings(app) {
        if is_replaced_by_tap(binding) || listed.contains(&binding.action) {
            continue;
        }
        listed.push(binding.action);
        let label = lang.get(&format!("key.{}", binding.name));
        let has_effect = |key: &&_| keys::action_for_key(&scopes, **key) == Some(binding.action);
        let key = binding.keys.iter().find(has_effect).map(|key| key.label());
        let choice = Choice { key, ..Choice::action(label, binding.action) };
        entries.push((keys::help_heading(binding.scope, lang).to_owned(), choice));
    }
    for name in ["homework", "link", "open", "full"] {
        let choice = Choice::page_command(lang.get(&format!("web.{name}")), name);
        entries.push((lang.get("web.this-page").to_owned(), choice));
    }
    let mut blocks: Vec<Block> = document::grouped(entries);
    if scopes.contains(&KeyScope::Views) {
        blocks.insert(0, document::view_tabs(app));
    }
    Dialog::new(lang.get("web.more-title"), blocks)
}
