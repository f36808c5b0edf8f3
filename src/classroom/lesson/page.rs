//! A lesson page: its text, its opening scene, and what happens each time the presenter advances.

use strum::VariantArray;

use super::Translations;
use super::choices::MultipleChoice;
use super::exhibit::CodeOrTable;
use super::fields::TomlFields;
use super::figures::{FILE_PLACEHOLDER, PlaceholderExpander, SEARCH_PLACEHOLDER};
use super::fit;
use super::focus::PageDisplayOptions;
use super::program::{LessonPrograms, find_unavailable_pane};
use super::scene::{self, CourseDefaults, SCENE_KEYS};
use crate::classroom::scene::{Scene, SceneMode, StartPosition};
use crate::classroom::{Question, QuestionKind, View};
use nqueens_checker::analysis::traced_program::{TracedProgram, run_of_steps};
use nqueens_engine::describe::LineId;
use nqueens_engine::{BoardLine, Run, Search, SeekGoal, SeekOutcome, Seeker};
use nqueens_text::listing::{CodeLanguage, Listing};
use nqueens_text::{Lang, Message, msg, sentence};

const MAX_STEP_THROUGH: u64 = 50;

/// The action that one press of the presenter's remote triggers within a lesson page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PresenterAction {
    /// Plays the search up to this step. In a comparison, the number counts tests instead.
    PlayTo(u64),
    /// Advances by one step, or by one line when the page steps through the code.
    Step,
    /// Asks a question. The next press shows the answer, and the press after that plays the search
    /// up to the answer.
    Ask(QuestionKind),
    ShowAnswer,
    PlayToAnswer,
    ShowMistake,
    ShowFix,
    ShowGallery,
    ShowSymmetryClasses,
    /// Shows the answer to the page's multiple-choice question.
    ShowCorrectChoice,
}

impl PresenterAction {
    const ALLOWED_IN_THEN: [PresenterAction; 4] = [
        PresenterAction::ShowMistake,
        PresenterAction::ShowFix,
        PresenterAction::ShowGallery,
        PresenterAction::ShowSymmetryClasses,
    ];

    pub fn name(self) -> &'static str {
        match self {
            PresenterAction::PlayTo(_) => "play",
            PresenterAction::Step => "step",
            PresenterAction::Ask(_) => "ask",
            PresenterAction::ShowAnswer | PresenterAction::ShowCorrectChoice => "answer",
            PresenterAction::PlayToAnswer => "play-out",
            PresenterAction::ShowMistake => "mistake",
            PresenterAction::ShowFix => "fix",
            PresenterAction::ShowGallery => "gallery",
            PresenterAction::ShowSymmetryClasses => "classes",
        }
    }
}

#[derive(Clone)]
pub struct Page {
    pub title: Option<Translations>,
    pub text: Translations,
    /// In a browser, this text replaces `text` and any code under it.
    pub browser_text: Option<Translations>,
    pub notes: Option<Translations>,
    pub choice: Option<MultipleChoice>,
    /// The search that the page is about. Even a text page can quote the names that a search uses.
    pub search: Search,
    pub kind: PageKind,
    pub beats: Vec<PresenterAction>,
}

#[derive(Clone)]
pub enum PageKind {
    /// A page with no board. The page may have code or a table under its text.
    Text(Option<CodeOrTable>),
    Scene(Box<ScenePage>),
}

/// The scene that a lesson page opens, and how the page presents that scene.
#[derive(Clone)]
pub struct ScenePage {
    /// This scene has been validated, and its start position is always a step number.
    pub scene: Scene,
    /// The program that is shown. The scene then gives only the view and the start position.
    pub program: Option<TracedProgram>,
    pub focus: PageDisplayOptions,
    pub diagonals: Option<BoardLine>,
    /// The playback speed, in steps per second.
    pub speed: Option<u64>,
}

/// Limits the work of opening a whole lesson to a few seconds.
pub struct LessonLoadBudget {
    slices: usize,
    expander: PlaceholderExpander,
}

impl Default for LessonLoadBudget {
    fn default() -> LessonLoadBudget {
        LessonLoadBudget { slices: 3_000, expander: PlaceholderExpander::default() }
    }
}

impl Page {
    pub(super) fn read(
        mut fields: TomlFields,
        course: CourseDefaults,
        budget: &mut LessonLoadBudget,
        programs: &mut LessonPrograms,
    ) -> Result<Page, Message> {
        let title = fields.read_optional_text("title")?;
        let text = fields.read_text("text");
        let exhibit = CodeOrTable::read(&mut fields)?;
        let text =
            if exhibit.is_some() && !fields.has("text") { Ok(Translations::blank()) } else { text };
        let choice = MultipleChoice::read(&mut fields)?;
        let program = programs.read(&mut fields)?;
        let (search, scene) = scene::read(&mut fields, course)?;
        let run_of_program = program
            .as_ref()
            .map(|program| run_of_steps(Some(&program.findings), program.findings.n));
        let search = run_of_program.as_ref().map_or(search, |run| run.search().clone());
        let step = fields.read_number("step", 0..=u64::MAX)?;
        let solution = fields.read_number("solution", 1..=u64::MAX)?;
        let view = fields
            .read_choice("panes", &View::IN_LESSONS, View::name_in_lessons)?
            .unwrap_or_default();
        let diagonals = fields.read_choice(
            "diagonals",
            &[BoardLine::Rising, BoardLine::Falling],
            BoardLine::into,
        )?;
        let mut focus = PageDisplayOptions::read(
            &mut fields,
            if program.is_some() { None } else { Some(&search) },
        )?;
        let browser_text = fields.read_optional_text("browser_text")?;
        let notes = fields.read_optional_text("notes")?;
        let step_count = fields.read_number("step_through", 1..=MAX_STEP_THROUGH)?.unwrap_or(0);
        let speed = fields.read_number("speed", 1..=1_000_000_000)?;
        let play_to = fields.read_number("play_to", 1..=u64::MAX)?;
        let question =
            fields.read_choice("question", QuestionKind::VARIANTS, QuestionKind::into)?;
        let final_beats = fields.read_choices(
            "then",
            &PresenterAction::ALLOWED_IN_THEN,
            PresenterAction::name,
        )?;
        fields.reject_unknown_keys()?;

        let applies_to_search = |beat: &PresenterAction| match beat {
            PresenterAction::ShowMistake => search.has_bug_or_left_out_lines(),
            PresenterAction::ShowFix => search.bug.is_some(),
            PresenterAction::ShowSymmetryClasses => search.is_symmetric(),
            _ => true,
        };
        let mut inapplicable_key =
            find_inapplicable_key(&fields, scene.as_ref()).or(find_unavailable_pane(
                program.is_some(),
                view,
                focus.panes.as_deref().unwrap_or_default(),
            ));
        if inapplicable_key.is_none() && !final_beats.iter().all(applies_to_search) {
            inapplicable_key = Some("then");
        }
        if let Some(key) = inapplicable_key {
            return Err(fields.error_at(key, msg!("lesson.meaningless", key = key)));
        }

        let mut beats = Vec::new();
        if let Some(target) = play_to {
            beats.push(PresenterAction::PlayTo(target));
        }
        beats.extend((0..step_count).map(|_| PresenterAction::Step));
        if let Some(kind) = question {
            beats.extend([
                PresenterAction::Ask(kind),
                PresenterAction::ShowAnswer,
                PresenterAction::PlayToAnswer,
            ]);
        }
        beats.extend(final_beats);
        if choice.is_some() {
            beats.push(PresenterAction::ShowCorrectChoice);
            focus.panes = Some(Vec::new());
        }
        let text = text?;
        let mut step = step.unwrap_or(0);
        let kind = match scene {
            None => PageKind::Text(exhibit),
            Some(mut scene) => {
                scene.view = view;
                scene.by_lines = focus.by_lines;
                scene.start = solution.map_or(StartPosition::Step(step), StartPosition::Solution);
                let counts_lines =
                    program.as_ref().is_some_and(|own| own.findings.step_instant(0).is_none());
                if scene.mode == SceneMode::Watch && !counts_lines {
                    let run = match run_of_program {
                        Some(run) => run,
                        None => Run::new(&scene.search()?),
                    };
                    step = validate_by_running_scene(
                        &scene,
                        run,
                        &beats,
                        &fields,
                        &mut budget.slices,
                    )?;
                    scene.start = StartPosition::Step(step);
                }
                PageKind::Scene(Box::new(ScenePage { scene, program, focus, diagonals, speed }))
            }
        };
        if play_to.is_some_and(|target| target <= step) {
            return Err(fields.error_at("play_to", msg!("lesson.backwards", step = step)));
        }
        let mut page = Page { title, text, browser_text, notes, choice, search, kind, beats };
        page.expand_placeholders(&mut budget.expander, programs, &fields)?;
        page.fit_texts(&fields)?;
        Ok(page)
    }

    /// Returns the page's scene and its presentation, or `None` for a text page.
    pub fn scene_page(&self) -> Option<&ScenePage> {
        match &self.kind {
            PageKind::Text(_) => None,
            PageKind::Scene(scene_page) => Some(scene_page),
        }
    }

    pub fn program(&self) -> Option<&TracedProgram> {
        self.scene_page()?.program.as_ref()
    }

    /// Returns the code or the table under the text. Only a text page can have either.
    pub fn code_or_table(&self) -> Option<&CodeOrTable> {
        match &self.kind {
            PageKind::Text(exhibit) => exhibit.as_ref(),
            PageKind::Scene(_) => None,
        }
    }

    /// Fills in the computed figures of every text on the page.
    fn expand_placeholders(
        &mut self,
        expander: &mut PlaceholderExpander,
        programs: &LessonPrograms,
        fields: &TomlFields,
    ) -> Result<(), Message> {
        let mut texts = vec![("text", &mut self.text)];
        if let Some(text) = &mut self.browser_text {
            texts.push(("browser_text", text));
        }
        if let Some(notes) = &mut self.notes {
            texts.push(("notes", notes));
        }
        if let PageKind::Text(Some(exhibit)) = &mut self.kind {
            texts.push((exhibit.key(), &mut exhibit.text));
        }
        if let Some(choice) = &mut self.choice {
            texts.push(("choices", &mut choice.options));
            if let Some(why) = &mut choice.explanation {
                texts.push(("why", why));
            }
        }
        for (key, translations) in texts {
            for (lang, text) in &mut translations.0 {
                *text = expander
                    .expand(text, &self.search, programs, *lang)
                    .map_err(|what| fields.error_at_translation(key, *lang, what))?;
            }
        }
        Ok(())
    }

    /// Arranges the texts for an 80×24 window, and returns an error if one of them does not fit.
    fn fit_texts(&mut self, fields: &TomlFields) -> Result<(), Message> {
        match &mut self.kind {
            PageKind::Text(Some(exhibit)) => exhibit.align_columns(),
            PageKind::Text(None) => {}
            // If the text does not fit above the scene, remove its indentation. The page is
            // rejected only if the text still does not fit.
            PageKind::Scene(_) => {
                for (_, text) in &mut self.text.0 {
                    if !fit::fits_over_scene(text) {
                        *text = text.lines().map(str::trim_start).collect::<Vec<_>>().join("\n");
                    }
                }
            }
        }
        let choice = self.choice.as_ref();
        for lang in Lang::all() {
            let checked = match &self.kind {
                PageKind::Text(exhibit) => {
                    fit::check_text_page(&self.text, exhibit.as_ref(), choice, lang)
                }
                PageKind::Scene(_) => fit::check_scene_page(&self.text, choice, lang),
            };
            if let Err(overflow) = checked {
                return Err(fields.error_at_translation(overflow.key, lang, overflow.message));
            }
        }
        Ok(())
    }

    /// Returns the page's text or notes, with the search function's name and the file name filled
    /// in for the listing's programming language.
    pub fn expand_code_names(&self, text: &Translations, lang: Lang, code: CodeLanguage) -> String {
        let code = self.scene_page().and_then(|page| page.focus.code).unwrap_or(code);
        if let Some(program) = self.program() {
            return text
                .get(lang)
                .replace(SEARCH_PLACEHOLDER, program.search_function_name())
                .replace(FILE_PLACEHOLDER, &program.file_name());
        }
        let listing = Listing::new(&self.search, code, lang);
        text.get(lang)
            .replace(SEARCH_PLACEHOLDER, listing.function_name(LineId::SEARCH))
            .replace(FILE_PLACEHOLDER, code.file_name())
    }
}

/// Runs a scene to check that each of the presenter's actions on the page can be carried out.
/// Returns the step at which the scene opens.
fn validate_by_running_scene(
    scene: &Scene,
    mut run: Run,
    beats: &[PresenterAction],
    fields: &TomlFields,
    slices: &mut usize,
) -> Result<u64, Message> {
    let mut seeker = Seeker::new(&run);
    let mut seek = |run: &mut Run, key: &str, goal: SeekGoal| match seeker
        .seek_within_budget(run, goal, slices)
    {
        Some(SeekOutcome::Arrived) => Ok(()),
        Some(SeekOutcome::Ended) if run.is_recorded() && !matches!(goal, SeekGoal::Solution(_)) => {
            Err(fields.error_at(key, msg!("lesson.past-program", steps = run.steps())))
        }
        Some(SeekOutcome::Ended) => {
            Err(fields.error_at(key, sentence::unreachable_goal_error(run, goal)))
        }
        None => Err(fields.error_at(key, msg!("lesson.too-far"))),
    };
    match scene.start {
        StartPosition::Solution(number) => seek(&mut run, "solution", SeekGoal::Solution(number))?,
        start => seek(&mut run, "step", SeekGoal::Step(start.step().unwrap_or(0)))?,
    }
    let first_step = run.steps();
    let mut line = 0;
    for beat in beats {
        match *beat {
            PresenterAction::PlayTo(step) => seek(&mut run, "play_to", SeekGoal::Step(step))?,
            // A program's run does not count its lines. Stepping simply stops at the last one.
            PresenterAction::Step if scene.by_lines && run.is_recorded() => {}
            PresenterAction::Step if scene.by_lines && line < run.lines_before_next_step() => {
                line += 1
            }
            PresenterAction::Step => {
                let next = SeekGoal::Step(run.steps() + 1);
                seek(&mut run, "step_through", next)?;
                line = 0;
            }
            PresenterAction::Ask(kind) if Question::of_kind(&run, kind).is_none() => {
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

/// Returns the first key of a page that does not apply, given the page's mode and other keys.
fn find_inapplicable_key(fields: &TomlFields, scene: Option<&Scene>) -> Option<&'static str> {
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
    if fields.has("listing") {
        keys.push("table");
    }
    keys.into_iter().find(|key| fields.has(key))
}
