//! Keys and what they mean. The handler, the hints, the help and the docs all read one table.

mod table;

pub use table::TABLE;

use super::Action;
use crate::text::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    /// Stands for all ten, in the table only.
    Digits,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    Tab,
    Enter,
    Backspace,
    Esc,
    F5,
}

impl Key {
    pub fn label(self) -> String {
        match self {
            Key::Char(' ') => "Space".into(),
            Key::Char(c) => c.into(),
            Key::Ctrl(c) => format!("Ctrl-{}", c.to_ascii_uppercase()),
            Key::Digits => "0-9".into(),
            Key::Left => "←".into(),
            Key::Right => "→".into(),
            Key::Up => "↑".into(),
            Key::Down => "↓".into(),
            Key::PageUp => "PgUp".into(),
            Key::PageDown => "PgDn".into(),
            named => format!("{named:?}"),
        }
    }
}

/// A situation with keys of its own. Several are live at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// Something that plays and steps.
    Run,
    /// One search, on the whole screen.
    Watch,
    /// The program on screen is wrong.
    Bug,
    Goto,
    Menu,
    Gallery,
    Manual,
    /// A question is waiting for its answer.
    Question,
    /// The search is on its way to a question, or is playing out the answer.
    Playout,
    Lesson,
    Replay,
    /// The search is one of ours, so it has code and a tree to show.
    Panes,
    /// Something else may be started.
    Setup,
    /// No dialog is open.
    Screen,
    Always,
}

pub struct Binding {
    pub context: Context,
    pub keys: &'static [Key],
    pub action: Action,
    /// Its line in the help is `key.<name>` in the catalogs.
    pub name: &'static str,
    /// If it is in the footer, that is `hint.<hint>`. Neighbours with one hint share an entry.
    pub hint: Option<&'static str>,
}

/// The two-set Korean layout, in the order `a` to `z`.
const JAMO: &str = "ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅㅕㅍㅈㅌㅛㅋ";

/// The key as it is labelled, whatever the layout and Caps Lock made of it.
fn normalized(key: Key) -> Key {
    let letter = |c: char| {
        JAMO.chars()
            .zip('a'..)
            .find(|&(jamo, _)| jamo == c)
            .map_or(c.to_ascii_lowercase(), |(_, letter)| letter)
    };
    match key {
        Key::Char(c) => Key::Char(letter(c)),
        Key::Ctrl(c) => Key::Ctrl(letter(c)),
        named => named,
    }
}

fn rows(contexts: &[Context]) -> impl Iterator<Item = &'static Binding> {
    contexts
        .iter()
        .flat_map(|&context| TABLE.iter().filter(move |binding| binding.context == context))
}

fn binding(contexts: &[Context], key: Key) -> Option<&'static Binding> {
    rows(contexts).find(|binding| binding.keys.contains(&key))
}

pub fn action(contexts: &[Context], key: Key) -> Option<Action> {
    match normalized(key) {
        Key::Char(digit @ '0'..='9') => {
            binding(contexts, Key::Digits).map(|_| Action::Digit(digit))
        }
        key => binding(contexts, key).map(|binding| binding.action),
    }
}

/// The bindings that can be reached, each with those of its keys that no earlier context takes.
pub fn live(contexts: &[Context]) -> Vec<(&'static Binding, Vec<Key>)> {
    let reachable = |row: &'static Binding| {
        let wins =
            |key: &Key| binding(contexts, *key).is_some_and(|winner| std::ptr::eq(winner, row));
        let keys: Vec<_> = row.keys.iter().copied().filter(wins).collect();
        (!keys.is_empty()).then_some((row, keys))
    };
    rows(contexts).filter_map(reachable).collect()
}

/// The keys of one binding, and what they do.
pub type Meaning = (Vec<String>, &'static str);

/// The whole table for a manual, under a heading for each situation.
pub fn reference(lang: Lang) -> Vec<(&'static str, Vec<Meaning>)> {
    use Context::*;
    let groups: [(&str, &[Context]); 8] = [
        ("watch", &[Run, Watch, Panes, Setup, Screen, Always]),
        ("bug", &[Bug]),
        ("replay", &[Replay]),
        ("lesson", &[Lesson]),
        ("manual", &[Manual]),
        ("question", &[Question]),
        ("playout", &[Playout]),
        ("gallery", &[Gallery]),
    ];
    groups
        .map(|(name, contexts)| (lang.get(&format!("keys.{name}")), meanings(contexts, lang)))
        .into()
}

pub fn meanings(contexts: &[Context], lang: Lang) -> Vec<Meaning> {
    let meaning = |(binding, keys): (&Binding, Vec<Key>)| {
        (keys.into_iter().map(Key::label).collect(), lang.get(&format!("key.{}", binding.name)))
    };
    live(contexts).into_iter().map(meaning).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Move;

    #[test]
    fn docs_list_every_key() {
        let table = |(heading, rows): (&str, Vec<Meaning>)| {
            let rows: String = rows
                .iter()
                .map(|(keys, meaning)| format!("| `{}` | {meaning} |\n", keys.join("` `")))
                .collect();
            format!("\n## {heading}\n\n| keys | action |\n| --- | --- |\n{rows}")
        };
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
        let old = std::fs::read_to_string(path).unwrap();
        let new = old
            .split("\n## ")
            .take(1)
            .map(String::from)
            .chain(reference(Lang::default()).into_iter().map(table))
            .collect::<String>();
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, new).unwrap();
        } else {
            assert_eq!(old, new, "run UPDATE_DOCS=1 cargo test docs");
        }
    }

    #[test]
    fn no_key_is_bound_twice_in_a_context() {
        for row in TABLE {
            for &key in row.keys {
                assert!(
                    std::ptr::eq(binding(&[row.context], key).unwrap(), row),
                    "{key:?} is bound twice"
                );
            }
        }
    }

    #[test]
    fn a_korean_layout_and_caps_lock_give_the_same_actions() {
        let press = |c| action(&[Context::Run, Context::Watch, Context::Always], Key::Char(c));
        assert_eq!(press('ㅂ'), Some(Action::Quit));
        assert_eq!(press('ㅜ'), Some(Action::Move(Move::NextSolution)));
        assert_eq!(press('ㅣ'), Some(Action::Move(Move::Forward)));
        assert_eq!(press('N'), press('n'));
        assert_eq!(press('.'), None);
    }
}
