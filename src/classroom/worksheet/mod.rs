//! A printable exercise in Markdown, taken from a real run, with its answer key on a new page.

mod arrays;
mod prediction;
mod tree;
mod writer;

use crate::engine::Random;
use crate::engine::{Run, Search};
use crate::text::listing::{Code, Listing};
use crate::text::names::{self, Names};
use crate::text::{Lang, msg, own_or_shared};
use writer::{Exercise, STEPS, Writer};

const PAGE_BREAK: &str = "<div style=\"break-before: page; page-break-before: always\"></div>";

pub fn write(search: &Search, base: usize, lang: Lang, code: Code, seed: u64) -> String {
    let mut run = Run::new(search);
    let events = std::iter::from_fn(|| run.step()).take(STEPS).collect();
    let listing = Listing::new(search, code, lang);
    let mut writer = Writer {
        search,
        listing: &listing,
        names: Names::of(search, base),
        lang,
        random: Random(seed),
        events,
    };
    let exercises: Vec<_> =
        [writer.arrays(), writer.prediction()].into_iter().chain(writer.tree()).collect();

    let about = names::about(search);
    let heading =
        |key| msg!(key, n = search.n, about = about.clone(), seed = seed.to_string()).text(lang);
    let level = names::line(search.order.level_line());
    let intro =
        msg!(own_or_shared(search.algorithm.name(), "sheet", "intro"), level = level, base = base);
    let mut parts = vec![
        format!("# {}", heading("sheet.title")),
        lang.get("sheet.name").to_owned(),
        intro.text(lang),
    ];
    parts.push(format!("```{}\n{}```", code.into_str(), listing.excerpt_text()));
    let section = |number: usize, exercise: &Exercise, body: &str| {
        format!("## {}. {}\n\n{body}", number + 1, exercise.title.text(lang))
    };
    parts.extend(
        exercises
            .iter()
            .enumerate()
            .map(|(number, exercise)| section(number, exercise, &exercise.task)),
    );
    parts.extend([PAGE_BREAK.to_owned(), format!("# {}", heading("sheet.key"))]);
    parts.extend(
        exercises
            .iter()
            .enumerate()
            .map(|(number, exercise)| section(number, exercise, &exercise.answer)),
    );
    parts.join("\n\n") + "\n"
}
