//! Keys and what they mean. The handler, the hints, the help and the docs all read one table.

mod binding;
mod table;

pub use binding::{Binding, Key, Scope};
pub use table::TABLE;

use super::Action;
use nqueens_text::Lang;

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

fn rows(scopes: &[Scope]) -> impl Iterator<Item = &'static Binding> {
    scopes.iter().flat_map(|&scope| TABLE.iter().filter(move |binding| binding.scope == scope))
}

fn binding(scopes: &[Scope], key: Key) -> Option<&'static Binding> {
    rows(scopes).find(|binding| binding.keys.contains(&key))
}

pub fn action(scopes: &[Scope], key: Key) -> Option<Action> {
    match normalized(key) {
        Key::Char(digit @ '0'..='9') => binding(scopes, Key::Digits).map(|_| Action::Digit(digit)),
        key => binding(scopes, key).map(|binding| binding.action),
    }
}

/// The bindings that can be reached, each with those of its keys that no earlier scope takes.
pub fn live(scopes: &[Scope]) -> Vec<(&'static Binding, Vec<Key>)> {
    let reachable = |row: &'static Binding| {
        let wins =
            |key: &Key| binding(scopes, *key).is_some_and(|winner| std::ptr::eq(winner, row));
        let keys: Vec<_> = row.keys.iter().copied().filter(wins).collect();
        (!keys.is_empty()).then_some((row, keys))
    };
    rows(scopes).filter_map(reachable).collect()
}

/// The keys of one binding, and what they do.
pub type Meaning = (Vec<String>, &'static str);

/// The keys of some scopes, each scope's under its heading. Those that work anywhere share one.
pub fn groups(scopes: &[Scope], lang: Lang) -> Vec<(&'static str, Vec<Meaning>)> {
    let heading = |binding: &Binding| match binding.scope {
        Scope::Setup | Scope::Screen | Scope::Always | Scope::Terminal => lang.get("keys.general"),
        Scope::Lines | Scope::Ours => lang.get("keys.views"),
        Scope::Traced => lang.get("keys.program"),
        Scope::Without => lang.get("keys.switching"),
        scope => lang.get(&format!("keys.{}", scope.into_str())),
    };
    let meaning = |(binding, keys): &(&Binding, Vec<Key>)| {
        (keys.iter().copied().map(Key::label).collect(), lang.get(&format!("key.{}", binding.name)))
    };
    let live = live(scopes);
    let groups = live.chunk_by(|a, b| heading(a.0) == heading(b.0));
    groups.map(|group| (heading(group[0].0), group.iter().map(meaning).collect())).collect()
}

/// The whole table, for a manual.
pub fn reference(lang: Lang) -> Vec<(&'static str, Vec<Meaning>)> {
    use Scope::*;
    let mut all = groups(&[Run, Watch, Views, Lines, Ours, Setup, Screen, Always, Terminal], lang);
    let apart = |scopes: &[Scope]| Vec::from_iter(scopes.iter().map(|&it| groups(&[it], lang)));
    all.extend(apart(&[Until, Why, Pointer, Switching, Bug]).concat());
    all.extend(groups(&[Program, Traced], lang));
    all.extend(
        apart(&[Lesson, Choosing, Away, Manual, WhatIf, Question, Playout, Quiz, Score]).concat(),
    );
    all.extend(apart(&[Gallery, Goto, Menu, Help]).concat());
    all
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
    fn no_key_is_bound_twice_in_a_scope() {
        for row in TABLE {
            for &key in row.keys {
                assert!(
                    std::ptr::eq(binding(&[row.scope], key).unwrap(), row),
                    "{key:?} is bound twice"
                );
            }
        }
    }

    #[test]
    fn a_korean_layout_and_caps_lock_give_the_same_actions() {
        let press = |c| action(&[Scope::Run, Scope::Watch, Scope::Terminal], Key::Char(c));
        assert_eq!(press('ㅂ'), Some(Action::Quit));
        assert_eq!(press('ㅜ'), Some(Action::Move(Move::NextSolution)));
        assert_eq!(press('ㅣ'), Some(Action::Move(Move::Forward)));
        assert_eq!(press('N'), press('n'));
        assert_eq!(press('.'), None);
    }
}
