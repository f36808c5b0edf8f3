//! Checks that a page's texts fit in an 80×24 window, so that nothing is cut off in class.

use super::Translations;
use super::choices::MultipleChoice;
use super::exhibit::CodeOrTable;
use nqueens_text::{Lang, Message, msg, split_at_backticks, wrap_code, wrap_plain};

/// A rectangular area of the screen that text has to fit in.
#[derive(Clone, Copy)]
struct TextArea {
    columns: usize,
    rows: usize,
}

const OVER_SCENE: TextArea = TextArea { columns: 76, rows: 6 };
/// The space for multiple-choice options beside a board.
const BESIDE_BOARD: TextArea = TextArea { columns: 38, rows: 12 };
/// The space for a page without a board.
const WHOLE_PAGE: TextArea = TextArea { columns: 72, rows: 20 };

/// The first text of a page that does not fit.
pub struct Overflow {
    pub key: &'static str,
    pub message: Message,
}

pub fn fits_over_scene(text: &str) -> bool {
    count_rows(text, OVER_SCENE) <= OVER_SCENE.rows
}

pub fn check_scene_page(
    text: &Translations,
    choice: Option<&MultipleChoice>,
    lang: Lang,
) -> Result<(), Overflow> {
    let text_rows = count_rows(text.get(lang), OVER_SCENE);
    check_stack(&[("text", text_rows)], OVER_SCENE, "lesson.too-long")?;
    check_stack(&choice_rows(choice, lang, BESIDE_BOARD), BESIDE_BOARD, "lesson.choices-too-long")
}

pub fn check_text_page(
    text: &Translations,
    exhibit: Option<&CodeOrTable>,
    choice: Option<&MultipleChoice>,
    lang: Lang,
) -> Result<(), Overflow> {
    let mut parts = vec![("text", count_rows(text.get(lang), WHOLE_PAGE))];
    if let Some(exhibit) = exhibit {
        // A blank line separates the code or table from the text.
        let lines = std::iter::once("").chain(exhibit.text.get(lang).lines());
        let rows = lines.map(|line| wrap_code(line, WHOLE_PAGE.columns).len()).sum();
        parts.push((exhibit.key(), rows));
    }
    parts.extend(choice_rows(choice, lang, WHOLE_PAGE));
    check_stack(&parts, WHOLE_PAGE, "lesson.too-long")
}

/// Returns the key and the height of the options and of the explanation. Each has a blank row above
/// it.
fn choice_rows(
    choice: Option<&MultipleChoice>,
    lang: Lang,
    area: TextArea,
) -> Vec<(&'static str, usize)> {
    let Some(choice) = choice else { return Vec::new() };
    let mut parts = vec![("choices", 1 + count_rows(choice.options.get(lang), area))];
    if let Some(why) = &choice.explanation {
        parts.push(("why", 1 + count_rows(why.get(lang), area)));
    }
    parts
}

/// Checks that texts with these keys and heights fit in `area`, one under the other.
fn check_stack(
    parts: &[(&'static str, usize)],
    area: TextArea,
    error_key: &str,
) -> Result<(), Overflow> {
    let mut used_rows = 0;
    for &(key, rows) in parts {
        used_rows += rows;
        if used_rows > area.rows {
            let message = msg!(error_key, key = key, columns = area.columns, rows = area.rows);
            return Err(Overflow { key, message });
        }
    }
    Ok(())
}

fn count_rows(text: &str, area: TextArea) -> usize {
    let shown: String = split_at_backticks(text).into_iter().map(|(part, _)| part).collect();
    wrap_plain(&shown, area.columns).len()
}
