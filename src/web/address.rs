//! Opens the scene that an address names. Its parts have the names of the command line's flags.

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use strum::VariantArray;

use crate::app::screens::{LessonScreen, Screen};
use crate::app::{Action, App, Move, Prefs};
use crate::classroom::lesson::{self, Course};
use crate::classroom::scene::{DEFAULT_N, Scene, SceneMode, StartPosition};
use nqueens_engine::{Algorithm, MAX_N, RemovableLine, RunPosition};
use nqueens_text::amounts::format_bytes;
use nqueens_text::{Lang, Message, excerpt, msg};

/// Holds a puzzle that blocks every square of the largest board.
const MAX_BYTES: usize = 32 << 10;

/// `prefs` are the browser's own. A quiz that names no seed gets this one.
pub fn open(address: &str, prefs: Prefs, seed: u64) -> Result<App, Message> {
    if address.len() > MAX_BYTES {
        return Err(msg!("error.too-large", limit = format_bytes(MAX_BYTES as u64)));
    }
    let mut parts = AddressParts::of(address);
    let prefs = read_prefs(&mut parts, prefs)?;
    let mut app = if let Some(name) = parts.text("lesson") {
        let prefs = Prefs { algorithm: read_form(&mut parts)?, ..prefs };
        App::teaching(read_lesson(&name, &mut parts, &prefs)?, prefs)
    } else {
        let prefs = Prefs { view: parts.variant("view")?.unwrap_or(prefs.view), ..prefs };
        let scene = read_scene(&mut parts, &prefs, seed)?;
        App::new(Screen::open(&scene, &prefs)?, prefs)
    };
    if parts.has("play") {
        app.play();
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

/// Returns the default scene with the user's order, numbering, view and way of stepping.
pub fn default_scene(prefs: &Prefs) -> Scene {
    let Prefs { order, base, view, by_lines, .. } = *prefs;
    Scene { order, base, view, by_lines, ..Scene::default() }
}

fn read_scene(parts: &mut AddressParts, prefs: &Prefs, seed: u64) -> Result<Scene, Message> {
    let mut scene = default_scene(prefs);
    scene.n = parts.parsed("n", |n| (1..=MAX_N).contains(n))?.unwrap_or(DEFAULT_N);
    while let Some(text) = parts.text("block") {
        scene.puzzle.blocked.insert(scene.parse_square(&text)?);
    }
    while let Some(text) = parts.text("queen") {
        scene.puzzle.fixed.insert(scene.parse_square(&text)?);
    }
    // A part that the mode does not read is left in `parts`, and is later reported as unknown.
    if parts.has("manual") {
        scene.mode = SceneMode::Manual;
        return Ok(scene);
    }
    if parts.has("quiz") {
        scene.mode = SceneMode::Quiz { seed: parts.number("seed")?.unwrap_or(seed) };
        scene.algorithm = read_form(parts)?;
        return Ok(scene);
    }
    let step = parts.number("step")?.unwrap_or(0);
    scene.start = StartPosition::Step(step);
    if let Some((algorithm, rival)) = parts.read("compare", parse_algorithm_pair)? {
        scene.mode = SceneMode::Compare { rival };
        scene.algorithm = algorithm;
        return Ok(scene);
    }
    scene.algorithm =
        parts.one_of("algorithm", Algorithm::all(), Algorithm::name)?.unwrap_or_default();
    scene.bug = parts.variant("bug")?;
    scene.without = std::iter::from_fn(|| parts.variant::<RemovableLine>("without").transpose())
        .collect::<Result<_, _>>()?;
    let solution = parts.parsed("solution", |&number| number > 0)?;
    let line = parts.number("line")?;
    if let Some(number) = solution {
        scene.start = StartPosition::Solution(number);
    } else if let Some(line) = line {
        scene.start = StartPosition::Line(RunPosition { step, line });
    }
    Ok(scene)
}

fn parse_algorithm_pair(text: &str) -> Option<(Algorithm, Algorithm)> {
    let (left, right) = text.split_once(',')?;
    Some((Algorithm::from_name(left)?, Algorithm::from_name(right)?))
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
