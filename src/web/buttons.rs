//! The buttons: those of the live keys that a finger needs, and the page's own.

use super::messages::Button;
use crate::app::keys::{self, Scope};
use crate::app::{Action, App};

/// Two rows of six hold these and two of the page's own.
const MOST: usize = 10;

/// A row of the key table by its name, with an icon and the catalog key of a label. The first that
/// are live get a place.
const KEYS: &[(&str, &str, &str)] = &[
    ("lesson-back", "«", "web.previous"),
    ("lesson-on", "»", "hint.lesson-on"),
    ("lesson-resume", "↩", "hint.lesson-resume"),
    // One of these follows another under the same finger.
    ("answer", "✓", "hint.answer"),
    ("show-answer", "?", "hint.show-answer"),
    ("go-on", "✓", "hint.go-on"),
    ("look-again", "✓", "hint.look-again"),
    ("switch", "✗", "hint.switch"),
    ("toggle", "♛", "hint.toggle"),
    ("back", "←", "web.back"),
    ("play", "▶", "hint.play"),
    ("forward", "→", "hint.step"),
    ("cursor-left", "←", "web.left"),
    ("cursor-up", "↑", "web.up"),
    ("cursor-down", "↓", "web.down"),
    ("cursor-right", "→", "web.right"),
    ("up", "↑", "web.up"),
    ("down", "↓", "web.down"),
    ("lower", "−", "web.lower"),
    ("higher", "+", "web.higher"),
    ("start", "✓", "hint.start"),
    ("go", "✓", "hint.go"),
    ("close", "×", "hint.close"),
    ("save-result", "↧", "hint.save-result"),
    ("slower", "−", "web.slower"),
    ("faster", "+", "web.faster"),
    ("menu", "≡", "hint.menu"),
    ("next-view", "⇥", "hint.views"),
    ("difference", "✗", "web.mistake"),
    ("go-there", "✓", "hint.go-there"),
    ("undo", "↶", "hint.undo"),
    ("hand-over", "▶", "hint.hand-over"),
    ("next-solution", "◆", "hint.next-solution"),
    ("first", "⇤", "web.first"),
];

const EXTRA_KEYS: &[(&str, &str, &str)] = &[
    ("smaller", "−", "web.smaller"),
    ("larger", "+", "web.larger"),
    ("lesson-pages", "☰", "hint.lesson-pages"),
    ("why", "?", "hint.why"),
    ("leave-out", "✗", "web.leave-out"),
    ("until", "⇉", "hint.until"),
    ("gallery", "▦", "web.gallery"),
    ("diagonals", "╱", "web.diagonals"),
    ("reveal", "✓", "hint.reveal"),
    ("clear", "×", "web.clear"),
    ("code", "‹›", "web.code"),
    ("by-lines", "≣", "hint.by-lines"),
    ("language", "A", "web.language"),
    ("theme", "◐", "web.theme"),
    ("save", "↧", "web.save"),
    ("help", "?", "hint.help"),
];

/// The script does what these ask, all but the one about a program.
const OWN: [(&str, &str, &str, bool); 5] = [
    ("link", "#", "web.link", false),
    ("more", "…", "web.more", false),
    ("open", "↥", "web.open", true),
    ("program", "{}", "web.program", true),
    ("full", "□", "web.full", true),
];

pub fn buttons(app: &App) -> Vec<Button> {
    let (scopes, lang) = (app.scopes(), app.prefs.lang);
    let is_playing = app.is_playing();
    let button = |(name, icon, label): (&'static str, &'static str, &str), is_extra| match name {
        "play" if is_playing => {
            Button { name, icon: "‖", label: lang.get("hint.pause"), is_extra }
        }
        _ => Button { name, icon, label: lang.get(label), is_extra },
    };
    let is_live = |(name, ..): &(&str, _, _)| action(&scopes, name).is_some();
    let main = KEYS.iter().copied().filter(is_live).take(MOST).map(|key| button(key, false));
    let own = OWN.map(|(name, icon, label, is_extra)| button((name, icon, label), is_extra));
    let extra = EXTRA_KEYS.iter().copied().filter(is_live).map(|key| button(key, true));
    main.chain(own).chain(extra).collect()
}

/// What the button with this name does, if its key is live.
pub fn action(scopes: &[Scope], name: &str) -> Option<Action> {
    keys::live(scopes).into_iter().find(|(row, _)| row.name == name).map(|(row, _)| row.action)
}
