//! `nqueens lesson`

use std::io::Write;
use std::path::PathBuf;

use super::error::CommandError;
use super::options::DisplayArgs;
use super::search::Conventions;
use super::{input, table};
use crate::app::App;
use crate::app::screens::LessonScreen;
use crate::classroom::lesson::{self, BUILT_IN, Lesson};
use crate::terminal;
use crate::text::{Lang, msg};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in lesson's name or number, or a TOML file [default: the first, and on from there]
    #[arg(value_name = "NAME|FILE")]
    lesson: Option<PathBuf>,
    /// List the built-in lessons
    #[arg(long, conflicts_with = "lesson")]
    list: bool,
    #[command(flatten)]
    conventions: Conventions,
    #[command(flatten)]
    display: DisplayArgs,
}

pub fn run(args: &Args, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    if args.list {
        let row = |((name, _), heading): (&(&str, &str), &lesson::Heading)| {
            let minutes = msg!("progress.minutes", count = heading.minutes.unwrap_or(0)).text(lang);
            vec![name.to_string(), minutes, heading.title.get(lang).to_owned()]
        };
        return Ok(table::write(
            out,
            &BUILT_IN.iter().zip(lesson::headings()).map(row).collect::<Vec<_>>(),
            |column| column != 1,
        )?);
    }
    let order = args.conventions.order;
    let path = args.lesson.clone().unwrap_or(BUILT_IN[0].0.into());
    let name = path.to_string_lossy().to_lowercase();
    let number = (0..BUILT_IN.len())
        .find(|&number| name == BUILT_IN[number].0 || name == (number + 1).to_string());
    let lesson = match number {
        Some(number) => Lesson::built_in(number, order),
        None if !path.exists() => {
            return Err(msg!("error.no-lesson", name = path.display().to_string()).into());
        }
        None => {
            let source = input::Source::new(Some(&path));
            source
                .read(lesson::MAX_BYTES)
                .and_then(|text| Lesson::read(&text, order))
                .map_err(|what| source.in_file(what))?
        }
    };
    let prefs = args.display.prefs(lang, &args.conventions);
    Ok(terminal::run(App::teaching(LessonScreen::new(lesson, number, &prefs), prefs))?)
}
