//! One page: its text, the scene that it opens on, and what happens as the presenter goes on.

use strum::VariantArray;

use super::Translations;
use super::choices::MultipleChoice;
use super::exhibit::Exhibit;
use super::fields::Fields;
use super::figures::{FILE, Figures, SEARCH};
use super::focus::Focus;
use super::scene::{self, Course, SCENE_KEYS};
use crate::classroom::scene::{Scene, SceneMode, StartPosition};
use crate::classroom::{Question, QuestionKind, View};
use nqueens_engine::describe::LineId;
use nqueens_engine::{BoardLine, Goal, Run, Search, SeekOutcome, Seeker};
use nqueens_text::listing::{CodeLanguage, Listing};
use nqueens_text::{Lang, Message, msg, sentence, wrap_code, wrap_plain};

/// The columns and rows that an 80×24 window has for the text over a scene, for the choices beside
/// a board, and for a page with no board.
const OVER_SCENE: (usize, usize) = (76, 5);
const BESIDE_BOARD: (usize, usize) = (38, 12);
const WHOLE_PAGE: (usize, usize) = (72, 20);
const MAX_PRESSES: u64 = 50;

/// One press of the remote, before the page turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beat {
    /// When comparing, this counts tests.
    PlayTo(u64),
    /// One step on, or one line.
    Step,
    /// A question is asked, is answered, and is played out.
    Ask(QuestionKind),
    Answer,
    PlayOut,
    Mistake,
    Reveal,
    Gallery,
    Classes,
    /// The page's own question is answered.
    Choose,
}

impl Beat {
    const SHOWN: [Beat; 4] = [Beat::Mistake, Beat::Reveal, Beat::Gallery, Beat::Classes];

    pub fn name(self) -> &'static str {
        match self {
            Beat::PlayTo(_) => "play",
            Beat::Step => "step",
            Beat::Ask(_) => "ask",
            Beat::Answer | Beat::Choose => "answer",
            Beat::PlayOut => "play-out",
            Beat::Mistake => "mistake",
            Beat::Reveal => "fix",
            Beat::Gallery => "gallery",
            Beat::Classes => "classes",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub text: Translations,
    pub notes: Option<Translations>,
    pub choice: Option<MultipleChoice>,
    /// The search that the page is about. Even a text page can quote the names that a search uses.
    pub search: Search,
    pub kind: PageKind,
    pub beats: Vec<Beat>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PageKind {
    /// A page with no board. The page may have code or a table under its text.
    Text(Option<Exhibit>),
    Scene(Box<ScenePage>),
}

/// The scene that a lesson page opens, and how the page presents that scene.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenePage {
    /// This scene has been validated, and its start position is always a step number.
    pub scene: Scene,
    pub focus: Focus,
    pub diagonals: Option<BoardLine>,
    /// The playback speed, in steps per second.
    pub speed: Option<u64>,
}

/// The work that a whole lesson may take to open: a few seconds.
pub struct Budget {
    slices: usize,
    figures: Figures,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget { slices: 3_000, figures: Figures::default() }
    }
}

impl Page {
    pub(super) fn read(
        mut fields: Fields,
        course: Course,
        budget: &mut Budget,
    ) -> Result<Page, Message> {
        let text = fields.text("text");
        let exhibit = Exhibit::read(&mut fields)?;
        let text =
            if exhibit.is_some() && !fields.has("text") { Ok(Translations::blank()) } else { text };
        let choice = MultipleChoice::read(&mut fields)?;
        let (search, scene) = scene::read(&mut fields, course)?;
        let step = fields.number("step", 0..=u64::MAX)?;
        let solution = fields.number("solution", 1..=u64::MAX)?;
        let view =
            fields.choice("panes", &View::IN_LESSONS, View::name_in_lessons)?.unwrap_or_default();
        let diagonals = fields.choice(
            "diagonals",
            &[BoardLine::Rising, BoardLine::Falling],
            BoardLine::into,
        )?;
        let mut focus = Focus::read(&mut fields, &search)?;
        let notes = fields.optional_text("notes")?;
        let presses = fields.number("step_through", 1..=MAX_PRESSES)?.unwrap_or(0);
        let speed = fields.number("speed", 1..=1_000_000_000)?;
        let play_to = fields.number("play_to", 1..=u64::MAX)?;
        let question = fields.choice("question", QuestionKind::VARIANTS, QuestionKind::into)?;
        let shown = fields.choices("then", &Beat::SHOWN, Beat::name)?;
        fields.finish()?;

        let fits = |beat: &Beat| match beat {
            Beat::Mistake => search.is_changed(),
            Beat::Reveal => search.bug.is_some(),
            Beat::Classes => search.is_symmetric(),
            _ => true,
        };
        let misfit = (!shown.iter().all(fits)).then_some("then");
        if let Some(key) = meaningless_key(&fields, scene.as_ref()).or(misfit) {
            return Err(fields.error_at(key, msg!("lesson.meaningless", key = key)));
        }

        let beats: Vec<Beat> = play_to
            .map(Beat::PlayTo)
            .into_iter()
            .chain((0..presses).map(|_| Beat::Step))
            .chain(
                question
                    .into_iter()
                    .flat_map(|kind| [Beat::Ask(kind), Beat::Answer, Beat::PlayOut]),
            )
            .chain(shown)
            .chain(choice.as_ref().map(|_| Beat::Choose))
            .collect();
        if choice.is_some() {
            focus.parts = Some(Vec::new());
        }
        let text = text?;
        let mut step = step.unwrap_or(0);
        let kind = match scene {
            None => PageKind::Text(exhibit),
            Some(mut scene) => {
                scene.view = view;
                scene.by_lines = focus.by_lines;
                scene.start = solution.map_or(StartPosition::Step(step), StartPosition::Solution);
                if scene.mode == SceneMode::Watch {
                    step = rehearse(&scene, &beats, &fields, &mut budget.slices)?;
                    scene.start = StartPosition::Step(step);
                }
                PageKind::Scene(Box::new(ScenePage { scene, focus, diagonals, speed }))
            }
        };
        if play_to.is_some_and(|target| target <= step) {
            return Err(fields.error_at("play_to", msg!("lesson.backwards", step = step)));
        }
        let mut page = Page { text, notes, choice, search, kind, beats };
        page.fill_text(&mut budget.figures).map_err(|what| fields.error_at("text", what))?;
        Ok(page)
    }

    /// Returns the page's scene and its presentation, or `None` for a text page.
    pub fn scene_page(&self) -> Option<&ScenePage> {
        match &self.kind {
            PageKind::Text(_) => None,
            PageKind::Scene(scene_page) => Some(scene_page),
        }
    }

    /// Returns the code or the table under the text. Only a text page can have either.
    pub fn exhibit(&self) -> Option<&Exhibit> {
        match &self.kind {
            PageKind::Text(exhibit) => exhibit.as_ref(),
            PageKind::Scene(_) => None,
        }
    }

    fn fill_text(&mut self, figures: &mut Figures) -> Result<(), Message> {
        let mut texts = vec![&mut self.text];
        texts.extend(self.notes.as_mut());
        if let PageKind::Text(Some(exhibit)) = &mut self.kind {
            texts.push(&mut exhibit.text);
        }
        if let Some(choice) = &mut self.choice {
            texts.extend([&mut choice.options].into_iter().chain(choice.why.as_mut()));
        }
        for (lang, text) in texts.into_iter().flat_map(|text| &mut text.0) {
            *text = figures.fill(text, &self.search, *lang)?;
        }
        match &mut self.kind {
            PageKind::Text(Some(exhibit)) => exhibit.line_up(),
            PageKind::Text(None) => {}
            // Text that is too long loses its indentation before the page is rejected.
            PageKind::Scene(_) => {
                for (_, text) in &mut self.text.0 {
                    if wrap_plain(text, OVER_SCENE.0).len() > OVER_SCENE.1 {
                        *text = text.lines().map(str::trim_start).collect::<Vec<_>>().join("\n");
                    }
                }
            }
        }
        Lang::all().into_iter().try_for_each(|lang| self.check_room(lang))
    }

    fn check_room(&self, lang: Lang) -> Result<(), Message> {
        let rows = |text: &Translations, columns| wrap_plain(text.get(lang), columns).len();
        // Each part has a blank row before it.
        let choice_rows = |columns| {
            let parts = self.choice.iter().flat_map(|it| [Some(&it.options), it.why.as_ref()]);
            parts.flatten().map(|text| 1 + rows(text, columns)).sum::<usize>()
        };
        let too_long =
            |key, (columns, rows): (usize, usize)| Err(msg!(key, columns = columns, rows = rows));
        if let PageKind::Text(exhibit) = &self.kind {
            let columns = WHOLE_PAGE.0;
            let lines =
                exhibit.iter().flat_map(|it| [""].into_iter().chain(it.text.get(lang).lines()));
            let exhibit_rows: usize = lines.map(|line| wrap_code(line, columns).len()).sum();
            if rows(&self.text, columns) + exhibit_rows + choice_rows(columns) > WHOLE_PAGE.1 {
                return too_long("lesson.too-long", WHOLE_PAGE);
            }
        } else if rows(&self.text, OVER_SCENE.0) > OVER_SCENE.1 {
            return too_long("lesson.too-long", OVER_SCENE);
        } else if choice_rows(BESIDE_BOARD.0) > BESIDE_BOARD.1 {
            return too_long("lesson.choices-too-long", BESIDE_BOARD);
        }
        Ok(())
    }

    /// The text or the notes, with the name that the listing in this language gives its search.
    pub fn worded(&self, text: &Translations, lang: Lang, code: CodeLanguage) -> String {
        let code = self.scene_page().and_then(|page| page.focus.code).unwrap_or(code);
        let listing = Listing::new(&self.search, code, lang);
        text.get(lang)
            .replace(SEARCH, listing.function_name(LineId::SEARCH))
            .replace(FILE, code.file_name())
    }
}

/// Runs a scene to check that every beat can be played. Returns the step at which the scene opens.
fn rehearse(
    scene: &Scene,
    beats: &[Beat],
    fields: &Fields,
    slices: &mut usize,
) -> Result<u64, Message> {
    let mut run = Run::new(&scene.search()?);
    let mut seeker = Seeker::new(&run);
    let mut go = |run: &mut Run, key: &str, goal: Goal| match seeker.seek_within(run, goal, slices)
    {
        Some(SeekOutcome::Arrived) => Ok(()),
        Some(SeekOutcome::Ended) => {
            Err(fields.error_at(key, sentence::unreachable_goal_error(run, goal)))
        }
        None => Err(fields.error_at(key, msg!("lesson.too-far"))),
    };
    match scene.start {
        StartPosition::Solution(number) => go(&mut run, "solution", Goal::Solution(number))?,
        start => go(&mut run, "step", Goal::Step(start.step().unwrap_or(0)))?,
    }
    let first_step = run.steps();
    let mut line = 0;
    for beat in beats {
        match *beat {
            Beat::PlayTo(step) => go(&mut run, "play_to", Goal::Step(step))?,
            Beat::Step if scene.by_lines && line < run.lines_before_next_step() => line += 1,
            Beat::Step => {
                let next = Goal::Step(run.steps() + 1);
                go(&mut run, "step_through", next)?;
                line = 0;
            }
            Beat::Ask(kind) if Question::about(&run, kind).is_none() => {
                return Err(fields.error_at(
                    "question",
                    msg!("lesson.no-answer", kind = kind.into_str(), step = run.steps()),
                ));
            }
            _ => {}
        }
    }
    Ok(first_step)
}

/// The first of its keys that has no meaning with the rest of a page.
fn meaningless_key(fields: &Fields, scene: Option<&Scene>) -> Option<&'static str> {
    let mode = scene.map(|scene| scene.mode);
    #[rustfmt::skip]
    let by_mode: &[&str] = match mode {
        Some(SceneMode::Watch) if fields.has("step") => &["solution", "listing", "table"],
        Some(SceneMode::Watch | SceneMode::Quiz { .. }) => &["listing", "table"],
        Some(SceneMode::Manual) => &[
            "algorithm", "bug", "without", "step", "solution", "speed", "play_to", "question", "then",
            "step_through", "lines", "listing", "table",
        ],
        Some(SceneMode::Compare { .. }) => &[
            "solution", "panes", "diagonals", "question", "then", "step_through", "lines", "show",
            "stress", "hide", "listing", "table", "choices",
        ],
        None => &SCENE_KEYS,
    };
    let mut keys = by_mode.to_vec();
    if fields.has("choices") {
        keys.extend(["panes", "show", "diagonals", "question", "then"]);
        if mode == Some(SceneMode::Manual) {
            keys.push("choices");
        }
    }
    keys.extend(fields.has("listing").then_some("table"));
    keys.into_iter().find(|key| fields.has(key))
}
