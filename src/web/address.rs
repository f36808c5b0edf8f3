//! Opens the scene that a web address describes. The parameters are named after the command-line
//! flags.

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use strum::VariantArray;

use crate::app::screens::{LessonScreen, Screen};
use crate::app::{Action, App, Prefs, RunMove};
use crate::classroom::lesson::{self, CourseDefaults};
use crate::classroom::scene::{DEFAULT_N, Scene, SceneMode, StartPosition};
use nqueens_engine::{Algorithm, Bug, MAX_N, RemovableLine, RunPosition, Square};
use nqueens_text::amounts::format_bytes;
use nqueens_text::{Lang, Message, excerpt, msg};

/// The length limit for an address. It allows for a puzzle that blocks every square of the largest
/// board.
const MAX_BYTES: usize = 32 << 10;

/// Creates the app for an address. `prefs` holds the browser's defaults, and `seed` is used for a
/// quiz whose address has no seed.
pub fn open(address: &str, prefs: Prefs, seed: u64) -> Result<App, Message> {
    if address.len() > MAX_BYTES {
        return Err(msg!("error.too-large", limit = format_bytes(MAX_BYTES as u64)));
    }
    let mut params = AddressParams::parse(address);
    let prefs = read_prefs(&mut params, prefs)?;
    let mut app = if let Some(name) = params.take_text("lesson") {
        let prefs = Prefs { algorithm: read_course_algorithm(&mut params)?, ..prefs };
        App::for_lesson(read_lesson(&name, &mut params, &prefs)?, prefs)
    } else {
        let prefs =
            Prefs { view: params.take_enum_variant("view")?.unwrap_or(prefs.view), ..prefs };
        App::new(read_screen(&mut params, &prefs, seed)?, prefs)
    };
    if params.take_boolean("play") {
        app.play();
    }
    params.reject_unread()?;
    Ok(app)
}

/// Reads the address of the editor, which an empty address also stands for. Returns the course's
/// preferences and whether the task is a call tree, or `None` for any other address.
pub fn read_editor(address: &str, prefs: Prefs) -> Result<Option<(Prefs, bool)>, Message> {
    let mut params = AddressParams::parse(address);
    let task = params.take_text("editor");
    let mut prefs = read_prefs(&mut params, prefs)?;
    if task.is_none() && !params.0.is_empty() {
        return Ok(None);
    }
    prefs.algorithm = read_course_algorithm(&mut params)?;
    params.reject_unread()?;
    Ok(Some((prefs, task.as_deref() == Some("recursion"))))
}

/// Opens the screen that [`scene_address`](super::link::scene_address) describes.
pub fn open_scene(address: &str, prefs: Prefs) -> Result<Screen, Message> {
    let mut params = AddressParams::parse(address);
    let mut prefs = read_prefs(&mut params, prefs)?;
    prefs.view = params.take_enum_variant("view")?.unwrap_or_default();
    read_screen(&mut params, &prefs, 0)
}

/// Reads the preferences that [`prefs_address`](super::link::prefs_address) describes.
pub fn read_saved_prefs(address: &str, defaults: Prefs) -> Result<Prefs, Message> {
    let mut params = AddressParams::parse(address);
    let mut prefs = read_prefs(&mut params, defaults)?;
    prefs.algorithm = read_course_algorithm(&mut params)?;
    prefs.view = params.take_enum_variant("view")?.unwrap_or_default();
    Ok(prefs)
}

fn read_screen(params: &mut AddressParams, prefs: &Prefs, seed: u64) -> Result<Screen, Message> {
    let scene = read_scene(params, prefs, seed)?;
    let mut screen = Screen::open(&scene, prefs)?;
    if let Screen::Manual(screen) = &mut screen {
        let queens = read_placed_queens(params, &scene)?;
        screen.manual.start_from_queens(&queens, queens.last().copied().unwrap_or_default());
    }
    Ok(screen)
}

fn read_prefs(params: &mut AddressParams, defaults: Prefs) -> Result<Prefs, Message> {
    Ok(Prefs {
        lang: params.take_one_of("lang", &Lang::all(), Lang::code)?.unwrap_or(defaults.lang),
        code: params.take_enum_variant("code")?.unwrap_or(defaults.code),
        theme: params.take_enum_variant("theme")?.unwrap_or(defaults.theme),
        order: params.take_enum_variant("order")?,
        base: params.take_parsed("base", |&base| base <= 1)?.unwrap_or(0),
        speed: params.take_parsed("speed", |_| true)?.unwrap_or(defaults.speed),
        by_lines: params.take_boolean("lines"),
        ascii: params.take_boolean("ascii"),
        ..defaults
    })
}

fn read_course_algorithm(params: &mut AddressParams) -> Result<Algorithm, Message> {
    Ok(params
        .take_one_of("algorithm", &CourseDefaults::algorithms(), Algorithm::name)?
        .unwrap_or_default())
}

/// Opens the named lesson. If the name is empty, the `page` parameter counts through the pages of
/// all the lessons of the class, in order.
fn read_lesson(
    name: &str,
    params: &mut AddressParams,
    prefs: &Prefs,
) -> Result<LessonScreen, Message> {
    let index = lesson::find_built_in(name);
    if index.is_none() && !name.is_empty() {
        return Err(msg!("web.bad-value", name = "lesson", value = excerpt(name)));
    }
    let mut lesson =
        LessonScreen::built_in_at_page(index, params.take_number("page")?.unwrap_or(1), prefs)?;
    if let Some(beats) = params.take_number("beat")? {
        let _ = lesson.restore_page(lesson.page, beats, prefs);
    }
    let view = params.take_enum_variant("view")?.map(Action::ShowView);
    let step = params.take_number("step")?.map(|step| Action::RunMove(RunMove::To(step)));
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

fn read_scene(params: &mut AddressParams, prefs: &Prefs, seed: u64) -> Result<Scene, Message> {
    let mut scene = default_scene(prefs);
    scene.n = params.take_parsed("n", |n| (1..=MAX_N).contains(n))?.unwrap_or(DEFAULT_N);
    while let Some(text) = params.take_text("block") {
        scene.puzzle.blocked.insert(scene.parse_square(&text)?);
    }
    while let Some(text) = params.take_text("queen") {
        scene.puzzle.fixed.insert(scene.parse_square(&text)?);
    }
    // A parameter that the mode does not read is left in `params`, and is later reported as
    // unknown.
    if params.take_boolean("manual") {
        scene.mode = SceneMode::Manual;
        return Ok(scene);
    }
    if params.take_boolean("quiz") {
        scene.mode = SceneMode::Quiz { seed: params.take_number("seed")?.unwrap_or(seed) };
        scene.algorithm = read_course_algorithm(params)?;
        return Ok(scene);
    }
    let step = params.take_number("step")?.unwrap_or(0);
    scene.start = StartPosition::Step(step);
    if let Some((algorithm, rival)) = params.take_with_parser("compare", parse_algorithm_pair)? {
        scene.mode = SceneMode::Compare { rival };
        scene.algorithm = algorithm;
        return Ok(scene);
    }
    scene.algorithm =
        params.take_one_of("algorithm", Algorithm::all(), Algorithm::name)?.unwrap_or_default();
    scene.bug = params.take_with_parser("bug", parse_bug)?;
    let mut omitted_lines = Vec::new();
    while let Some(line) = params.take_enum_variant::<RemovableLine>("without")? {
        omitted_lines.push(line);
    }
    scene.without = omitted_lines.into_iter().collect();
    let solution = params.take_parsed("solution", |&number| number > 0)?;
    let line = params.take_number("line")?;
    if let Some(number) = solution {
        scene.start = StartPosition::Solution(number);
    } else if let Some(line) = line {
        scene.start = StartPosition::Line(RunPosition { step, line });
    }
    Ok(scene)
}

/// Reads the queens that were placed by hand, and checks that they can stand on the scene's board.
fn read_placed_queens(params: &mut AddressParams, scene: &Scene) -> Result<Vec<Square>, Message> {
    let mut queens = Vec::new();
    while let Some(text) = params.take_text("placed") {
        queens.push(scene.parse_square(&text)?);
    }
    let mut with_queens = scene.clone();
    with_queens.puzzle.fixed.extend(&queens);
    with_queens.search()?;
    Ok(queens)
}

/// Accepts a bug's name, or its letter in the menu.
fn parse_bug(text: &str) -> Option<Bug> {
    let is_named =
        |bug: &Bug| text == bug.into_str() || text.eq_ignore_ascii_case(&bug.letter().to_string());
    Bug::VARIANTS.iter().copied().find(is_named)
}

fn parse_algorithm_pair(text: &str) -> Option<(Algorithm, Algorithm)> {
    let (left, right) = text.split_once(',')?;
    Some((Algorithm::from_name(left)?, Algorithm::from_name(right)?))
}

/// The names and values of the address parameters that have not been read yet.
struct AddressParams(Vec<(String, String)>);

impl AddressParams {
    fn parse(address: &str) -> AddressParams {
        let decode =
            |text: &str| percent_decode_str(text).decode_utf8_lossy().trim().to_lowercase();
        let parse_param = |part: &str| {
            let (name, value) = part.split_once('=').unwrap_or((part, ""));
            (decode(name), decode(value))
        };
        AddressParams(address.split('&').filter(|part| !part.is_empty()).map(parse_param).collect())
    }

    fn reject_unread(&self) -> Result<(), Message> {
        let Some((name, _)) = self.0.first() else { return Ok(()) };
        if ["run", "grade", "editor"].contains(&name.as_str()) {
            return Err(msg!("web.get-the-program"));
        }
        Err(msg!("web.unknown-part", name = excerpt(name)))
    }

    fn take_text(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(other, _)| other == name)?;
        Some(self.0.remove(index).1)
    }

    fn take_boolean(&mut self, name: &str) -> bool {
        self.take_text(name).is_some_and(|value| value != "false" && value != "0")
    }

    fn take_with_parser<T>(
        &mut self,
        name: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Message> {
        let value = |text: String| {
            parse(&text).ok_or_else(|| msg!("web.bad-value", name = name, value = excerpt(&text)))
        };
        self.take_text(name).map(value).transpose()
    }

    fn take_parsed<T: FromStr>(
        &mut self,
        name: &str,
        can_skip_subtrees: impl Fn(&T) -> bool,
    ) -> Result<Option<T>, Message> {
        // A number may be written as the screen shows it: 17,868.
        self.take_with_parser(name, |text| {
            text.replace(',', "").parse().ok().filter(&can_skip_subtrees)
        })
    }

    fn take_number<T: FromStr>(&mut self, name: &str) -> Result<Option<T>, Message> {
        self.take_parsed(name, |_| true)
    }

    fn take_one_of<T: Copy>(
        &mut self,
        name: &str,
        all: &[T],
        name_of: fn(T) -> &'static str,
    ) -> Result<Option<T>, Message> {
        self.take_with_parser(name, |text| all.iter().copied().find(|&item| name_of(item) == text))
    }

    fn take_enum_variant<T: VariantArray + Into<&'static str> + Copy>(
        &mut self,
        name: &str,
    ) -> Result<Option<T>, Message> {
        self.take_one_of(name, T::VARIANTS, T::into)
    }
}
