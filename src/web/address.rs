//! Opens the scene that an address names. Its parts have the names of the command line's flags.

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use strum::VariantArray;

use crate::app::screens::{CompareScreen, LessonScreen, Screen};
use crate::app::{Action, App, Move, Prefs};
use crate::classroom::lesson::{self, Course};
use nqueens_engine::{Algorithm, Goal, MAX_N, Removable, Search, Spot};
use nqueens_text::amounts::size_text;
use nqueens_text::names::Names;
use nqueens_text::{Lang, Message, excerpt, msg};

/// Holds a puzzle that blocks every square of the largest board.
const MAX_BYTES: usize = 32 << 10;
pub const USUAL_N: usize = 8;

/// `prefs` are the browser's own. A quiz that names no seed gets this one.
pub fn open(address: &str, prefs: Prefs, seed: u64) -> Result<App, Message> {
    if address.len() > MAX_BYTES {
        return Err(msg!("error.too-large", limit = size_text(MAX_BYTES as u64)));
    }
    let mut parts = AddressParts::of(address);
    let prefs = read_prefs(&mut parts, prefs)?;
    let mut app = if let Some(name) = parts.text("lesson") {
        let prefs = Prefs { algorithm: read_form(&mut parts)?, ..prefs };
        App::teaching(read_lesson(&name, &mut parts, &prefs)?, prefs)
    } else {
        read_search(&mut parts, prefs, seed)?
    };
    if parts.has("play")
        && let Some(playback) = app.screen_mut().running_mut().playback_mut()
    {
        playback.play();
    }
    match parts.0.first() {
        Some((name, _)) if name == "run" || name == "grade" => Err(msg!("web.get-the-program")),
        Some((name, _)) => Err(msg!("web.unknown-part", name = excerpt(name))),
        None => Ok(app),
    }
}

fn read_prefs(parts: &mut AddressParts, usual: Prefs) -> Result<Prefs, Message> {
    Ok(Prefs {
        lang: parts.one_of("lang", &Lang::all(), Lang::code)?.unwrap_or(usual.lang),
        code: parts.variant("code")?.unwrap_or(usual.code),
        theme: parts.variant("theme")?.unwrap_or(usual.theme),
        order: parts.variant("order")?,
        base: parts.parsed("base", |&base| base <= 1)?.unwrap_or(0),
        speed: parts.parsed("speed", |_| true)?.unwrap_or(usual.speed),
        by_lines: parts.has("lines"),
        ascii: parts.has("ascii"),
        ..usual
    })
}

fn read_form(parts: &mut AddressParts) -> Result<Algorithm, Message> {
    Ok(parts.one_of("algorithm", &Course::forms(), Algorithm::name)?.unwrap_or_default())
}

/// With no name, the pages of the whole class are counted.
fn read_lesson(
    name: &str,
    parts: &mut AddressParts,
    prefs: &Prefs,
) -> Result<LessonScreen, Message> {
    let place = lesson::named(name);
    if place.is_none() && !name.is_empty() {
        return Err(msg!("web.bad-value", name = "lesson", value = excerpt(name)));
    }
    let mut lesson = LessonScreen::built_in_at(place, parts.number("page")?.unwrap_or(1), prefs)?;
    if let Some(beats) = parts.number("beat")? {
        let _ = lesson.bring_back(lesson.page, beats, prefs);
    }
    let view = parts.variant("view")?.map(Action::ShowView);
    let step = parts.number("step")?.map(|step| Action::Move(Move::To(step)));
    for action in view.into_iter().chain(step) {
        let _ = lesson.update(action, prefs);
    }
    Ok(lesson)
}

fn read_search(parts: &mut AddressParts, mut prefs: Prefs, seed: u64) -> Result<App, Message> {
    prefs.view = parts.variant("view")?.unwrap_or(prefs.view);
    let n = parts.parsed("n", |n| (1..=MAX_N).contains(n))?.unwrap_or(USUAL_N);
    let mut board = Search::new(n, Algorithm::default());
    let names = Names::of(&board, prefs.base);
    for (name, squares) in
        [("block", &mut board.puzzle.blocked), ("queen", &mut board.puzzle.fixed)]
    {
        while let Some(square) = parts.text(name) {
            squares.insert(names.parse(&square, n)?);
        }
    }
    let validated = |search: Search| {
        search.validate().map_err(|error| names.search_error(&search, error)).map(|()| search)
    };
    let search = |algorithm| validated(board.with_algorithm(algorithm, prefs.order));
    if parts.has("manual") {
        return Ok(App::new(Screen::manual(&search(Algorithm::default())?), prefs));
    } else if parts.has("quiz") {
        let seed = parts.number("seed")?.unwrap_or(seed);
        return Ok(App::new(Screen::quiz(&search(read_form(parts)?)?, seed, &prefs), prefs));
    }
    let step = parts.number("step")?.unwrap_or(0);
    if let Some(pair) = parts.text("compare") {
        let rivals =
            pair.split_once(',').and_then(|(a, b)| Algorithm::named(a).zip(Algorithm::named(b)));
        let (left, right) = rivals
            .ok_or_else(|| msg!("web.bad-value", name = "compare", value = excerpt(&pair)))?;
        let mut screen = CompareScreen::new([&search(left)?, &search(right)?], &prefs);
        screen.go(Move::To(step));
        return Ok(App::new(Screen::Compare(Box::new(screen)), prefs));
    }
    let algorithm = parts.one_of("algorithm", Algorithm::all(), Algorithm::name)?;
    let bug = parts.variant("bug")?;
    let without = std::iter::from_fn(|| parts.variant::<Removable>("without").transpose())
        .collect::<Result<_, _>>()?;
    let search = validated(Search { bug, without, ..search(algorithm.unwrap_or_default())? })?;
    let mut app = App::new(Screen::watch(&search, &prefs), prefs);
    match (parts.parsed("solution", |&number| number > 0)?, parts.number("line")?) {
        (Some(number), _) => app.open_at(Goal::Solution(number)),
        (None, Some(line)) => _ = app.update(Action::Move(Move::ToLine(Spot { step, line }))),
        (None, None) => app.open_at(Goal::Step(step)),
    }
    Ok(app)
}

/// The names and values that have not been taken yet.
struct AddressParts(Vec<(String, String)>);

impl AddressParts {
    fn of(address: &str) -> AddressParts {
        let decoded =
            |text: &str| percent_decode_str(text).decode_utf8_lossy().trim().to_lowercase();
        let part = |part: &str| {
            let (name, value) = part.split_once('=').unwrap_or((part, ""));
            (decoded(name), decoded(value))
        };
        AddressParts(address.split('&').filter(|part| !part.is_empty()).map(part).collect())
    }

    fn text(&mut self, name: &str) -> Option<String> {
        let place = self.0.iter().position(|(other, _)| other == name)?;
        Some(self.0.remove(place).1)
    }

    fn has(&mut self, name: &str) -> bool {
        self.text(name).is_some_and(|value| value != "false" && value != "0")
    }

    fn read<T>(
        &mut self,
        name: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Message> {
        let value = |text: String| {
            read(&text).ok_or_else(|| msg!("web.bad-value", name = name, value = excerpt(&text)))
        };
        self.text(name).map(value).transpose()
    }

    fn parsed<T: FromStr>(
        &mut self,
        name: &str,
        is_allowed: impl Fn(&T) -> bool,
    ) -> Result<Option<T>, Message> {
        // A number may be written as the screen shows it: 17,868.
        self.read(name, |text| text.replace(',', "").parse().ok().filter(&is_allowed))
    }

    fn number<T: FromStr>(&mut self, name: &str) -> Result<Option<T>, Message> {
        self.parsed(name, |_| true)
    }

    fn one_of<T: Copy>(
        &mut self,
        name: &str,
        all: &[T],
        name_of: fn(T) -> &'static str,
    ) -> Result<Option<T>, Message> {
        self.read(name, |text| all.iter().copied().find(|&item| name_of(item) == text))
    }

    fn variant<T: VariantArray + Into<&'static str> + Copy>(
        &mut self,
        name: &str,
    ) -> Result<Option<T>, Message> {
        self.one_of(name, T::VARIANTS, T::into)
    }
}
