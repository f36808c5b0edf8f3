//! This module maps keys to actions. The key handler, the footer, the help and the docs all read
//! one table.

mod binding;
mod table;

pub use binding::{Binding, Key, KeyScope};
pub use table::TABLE;

use super::Action;
use nqueens_text::Lang;

/// The letters that the keys `a` to `z` produce in the two-set Korean keyboard layout.
const KOREAN_LAYOUT: &str = "ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅㅕㅍㅈㅌㅛㅋ";

/// Converts a key to its lower-case Latin form, undoing the Korean layout and Caps Lock.
fn normalize_key(key: Key) -> Key {
    let letter = |c: char| {
        KOREAN_LAYOUT
            .chars()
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

fn bindings_in_scopes(scopes: &[KeyScope]) -> impl Iterator<Item = &'static Binding> {
    scopes.iter().flat_map(|&scope| TABLE.iter().filter(move |binding| binding.scope == scope))
}

fn find_binding(scopes: &[KeyScope], key: Key) -> Option<&'static Binding> {
    bindings_in_scopes(scopes).find(|binding| binding.keys.contains(&key))
}

pub fn action_for_key(scopes: &[KeyScope], key: Key) -> Option<Action> {
    match normalize_key(key) {
        Key::Char(digit @ '0'..='9') => {
            find_binding(scopes, Key::Digits).map(|_| Action::Digit(digit))
        }
        key => find_binding(scopes, key).map(|binding| binding.action),
    }
}

/// Returns the reachable bindings, each with the keys that no higher-priority scope overrides.
pub fn active_bindings(scopes: &[KeyScope]) -> Vec<(&'static Binding, Vec<Key>)> {
    let reachable = |row: &'static Binding| {
        let wins =
            |key: &Key| find_binding(scopes, *key).is_some_and(|winner| std::ptr::eq(winner, row));
        let keys: Vec<_> = row.keys.iter().copied().filter(wins).collect();
        if keys.is_empty() { None } else { Some((row, keys)) }
    };
    bindings_in_scopes(scopes).filter_map(reachable).collect()
}

/// The labels of a binding's keys, and the description of the binding's action.
pub type HelpEntry = (Vec<String>, &'static str);

/// Returns the help entries for `scopes`, grouped under headings. The global keys share one
/// heading.
pub fn help_groups(scopes: &[KeyScope], lang: Lang) -> Vec<(&'static str, Vec<HelpEntry>)> {
    let heading = |binding: &Binding| help_heading(binding.scope, lang);
    let meaning = |(binding, keys): &(&Binding, Vec<Key>)| {
        (keys.iter().copied().map(Key::label).collect(), lang.get(&format!("key.{}", binding.name)))
    };
    let live = active_bindings(scopes);
    let groups = live.chunk_by(|a, b| heading(a.0) == heading(b.0));
    groups.map(|group| (heading(group[0].0), group.iter().map(meaning).collect())).collect()
}

pub fn help_heading(scope: KeyScope, lang: Lang) -> &'static str {
    match scope {
        KeyScope::BoardSize
        | KeyScope::Setup
        | KeyScope::Screen
        | KeyScope::Always
        | KeyScope::Terminal => lang.get("keys.general"),
        KeyScope::Solutions => lang.get("keys.run"),
        KeyScope::Lines | KeyScope::BuiltIn | KeyScope::Translated => lang.get("keys.views"),
        KeyScope::Traced => lang.get("keys.program"),
        KeyScope::LinesLeftOut => lang.get("keys.switching"),
        scope => lang.get(&format!("keys.{}", scope.into_str())),
    }
}

/// Returns the help entries for the whole key table, for use in the manual.
pub fn all_help_groups(lang: Lang) -> Vec<(&'static str, Vec<HelpEntry>)> {
    use KeyScope::*;
    let mut all = help_groups(
        &[
            Run, Solutions, Watch, Views, Lines, BuiltIn, Translated, BoardSize, Setup, Screen,
            Always, Terminal,
        ],
        lang,
    );
    let separate_groups = |scopes: &[KeyScope]| {
        Vec::from_iter(scopes.iter().map(|&scope| help_groups(&[scope], lang)))
    };
    all.extend(
        separate_groups(&[Until, Why, Pointer, TreeView, Node, TogglingLines, Bug]).concat(),
    );
    all.extend(help_groups(&[Program, Traced], lang));
    all.extend(
        separate_groups(&[
            CallTree,
            Lesson,
            MultipleChoice,
            LessonSuspended,
            Manual,
            WhatIf,
            Question,
            Playout,
            Quiz,
            Discard,
            Score,
        ])
        .concat(),
    );
    all.extend(separate_groups(&[Gallery, Goto, Menu, Help]).concat());
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::RunMove;

    #[test]
    fn docs_list_every_key() {
        let table = |(heading, rows): (&str, Vec<HelpEntry>)| {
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
            .chain(all_help_groups(Lang::default()).into_iter().map(table))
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
                    std::ptr::eq(find_binding(&[row.scope], key).unwrap(), row),
                    "{key:?} is bound twice"
                );
            }
        }
    }

    #[test]
    fn a_korean_layout_and_caps_lock_give_the_same_actions() {
        let press = |c| {
            action_for_key(
                &[KeyScope::Run, KeyScope::Solutions, KeyScope::Watch, KeyScope::Terminal],
                Key::Char(c),
            )
        };
        assert_eq!(press('ㅂ'), Some(Action::Quit));
        assert_eq!(press('ㅜ'), Some(Action::RunMove(RunMove::NextSolution)));
        assert_eq!(press('ㅣ'), Some(Action::RunMove(RunMove::Forward)));
        assert_eq!(press('N'), press('n'));
        assert_eq!(press('.'), None);
    }
}
