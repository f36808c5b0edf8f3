//! One page: its text, the scene that it opens on, and what happens as the presenter goes on.

use strum::VariantArray;

use super::Translations;
use super::fields::Fields;
use super::figures::{FILE, Figures, SEARCH};
use super::focus::Focus;
use crate::classroom::{Question, QuestionKind, View};
use crate::engine::describe::LineId;
use crate::engine::{Algorithm, BoardLine, Bug, Goal, MAX_N, Order, Outcome, Run, Search, Seeker};
use crate::text::listing::{Code, Listing};
use crate::text::names::Names;
use crate::text::{Lang, Message, msg, sentence, wrap_plain};

/// The columns and rows of the two places where text can stand in an 80×24 window.
const TEXT_PANES: [(usize, usize); 2] = [(47, 9), (76, 5)];
const MAX_PRESSES: u64 = 50;

#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Watch,
    Manual,
    /// The page's search beside this one.
    Compare(Search),
}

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
}

impl Beat {
    const SHOWN: [Beat; 4] = [Beat::Mistake, Beat::Reveal, Beat::Gallery, Beat::Classes];

    pub fn name(self) -> &'static str {
        match self {
            Beat::PlayTo(_) => "play",
            Beat::Step => "step",
            Beat::Ask(_) => "ask",
            Beat::Answer => "answer",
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
    pub search: Search,
    pub activity: Activity,
    /// When comparing, this counts tests.
    pub step: u64,
    pub view: View,
    pub focus: Focus,
    pub diagonals: Option<BoardLine>,
    /// Steps a second.
    pub speed: Option<u64>,
    pub beats: Vec<Beat>,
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
        order: Option<Order>,
        budget: &mut Budget,
    ) -> Result<Page, Message> {
        let text = fields.text("text");
        let (search, activity) = scene(&mut fields, order)?;
        let step = fields.number("step", 0..=u64::MAX)?;
        let solution = fields.number("solution", 1..=u64::MAX)?;
        let view =
            fields.choice("panes", &View::IN_LESSONS, View::name_in_lessons)?.unwrap_or_default();
        let diagonals = fields.choice(
            "diagonals",
            &[BoardLine::Rising, BoardLine::Falling],
            BoardLine::into,
        )?;
        let focus = Focus::read(&mut fields, &search)?;
        let notes = fields.optional_text("notes")?;
        let presses = fields.number("step_through", 1..=MAX_PRESSES)?.unwrap_or(0);
        let speed = fields.number("speed", 1..=1_000_000_000)?;
        let play_to = fields.number("play_to", 1..=u64::MAX)?;
        let question = fields.choice("question", QuestionKind::VARIANTS, QuestionKind::into)?;
        let shown = fields.choices("then", &Beat::SHOWN, Beat::name)?;
        fields.finish()?;

        let meaningless: &[&str] = match activity {
            Activity::Watch if step.is_some() => &["solution"],
            Activity::Watch => &[],
            Activity::Manual => &[
                "algorithm",
                "bug",
                "step",
                "solution",
                "speed",
                "play_to",
                "question",
                "then",
                "step_through",
                "lines",
            ],
            Activity::Compare(_) => &[
                "solution",
                "panes",
                "diagonals",
                "question",
                "then",
                "step_through",
                "lines",
                "show",
                "stress",
                "hide",
            ],
        };
        let fits = |beat: &Beat| match beat {
            Beat::Mistake | Beat::Reveal => search.bug.is_some(),
            Beat::Classes => search.is_symmetric(),
            _ => true,
        };
        if let Some(&key) = meaningless
            .iter()
            .find(|key| fields.has(key))
            .or((!shown.iter().all(fits)).then_some(&"then"))
        {
            return Err(fields.error_at(key, msg!("lesson.meaningless", key = key)));
        }

        let beats = play_to
            .map(Beat::PlayTo)
            .into_iter()
            .chain((0..presses).map(|_| Beat::Step))
            .chain(
                question
                    .into_iter()
                    .flat_map(|kind| [Beat::Ask(kind), Beat::Answer, Beat::PlayOut]),
            )
            .chain(shown)
            .collect();
        let mut page = Page {
            text: text?,
            notes,
            search,
            activity,
            step: step.unwrap_or(0),
            view,
            focus,
            diagonals,
            speed,
            beats,
        };
        if page.activity == Activity::Watch {
            page.check_scene(&fields, solution, &mut budget.slices)?;
        }
        if play_to.is_some_and(|target| target <= page.step) {
            return Err(fields.error_at("play_to", msg!("lesson.backwards", step = page.step)));
        }
        page.fill_text(&mut budget.figures).map_err(|what| fields.error_at("text", what))?;
        Ok(page)
    }

    /// Runs the scene, to find the step of its `solution` and to see that every beat can be played.
    fn check_scene(
        &mut self,
        fields: &Fields,
        solution: Option<u64>,
        slices: &mut usize,
    ) -> Result<(), Message> {
        let mut run = Run::new(&self.search);
        let mut seeker = Seeker::new(&run);
        let mut go = |run: &mut Run, key: &str, goal: Goal| match seeker
            .seek_within(run, goal, slices)
        {
            Some(Outcome::Arrived) => Ok(()),
            Some(Outcome::Ended) => Err(fields.error_at(key, sentence::past_the_end(run, goal))),
            None => Err(fields.error_at(key, msg!("lesson.too-far"))),
        };
        match solution {
            Some(number) => go(&mut run, "solution", Goal::Solution(number))?,
            None => go(&mut run, "step", Goal::Step(self.step))?,
        }
        self.step = run.steps();
        let mut line = 0;
        for beat in &self.beats {
            match *beat {
                Beat::PlayTo(step) => go(&mut run, "play_to", Goal::Step(step))?,
                Beat::Step if self.focus.by_lines && line < run.spare_lines() => line += 1,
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
        Ok(())
    }

    fn fill_text(&mut self, figures: &mut Figures) -> Result<(), Message> {
        let fits = |text: &str| {
            TEXT_PANES.iter().all(|&(columns, rows)| wrap_plain(text, columns).len() <= rows)
        };
        for (lang, text) in &mut self.text.0 {
            *text = figures.fill(text, &self.search, *lang)?;
            // Indentation gives way before the page is refused.
            if !fits(text) {
                *text = text.lines().map(str::trim_start).collect::<Vec<_>>().join("\n");
            }
            if !fits(text) {
                return Err(msg!("lesson.too-long"));
            }
        }
        for (lang, notes) in self.notes.iter_mut().flat_map(|notes| &mut notes.0) {
            *notes = figures.fill(notes, &self.search, *lang)?;
        }
        Ok(())
    }

    /// The text or the notes, with the name that the listing in this language gives its search.
    pub fn worded(&self, text: &Translations, lang: Lang, code: Code) -> String {
        let code = self.focus.code.unwrap_or(code);
        let listing = Listing::new(&self.search, code, lang);
        text.get(lang)
            .replace(SEARCH, listing.function(LineId::SEARCH))
            .replace(FILE, code.file_name())
    }
}

fn scene(fields: &mut Fields, course_order: Option<Order>) -> Result<(Search, Activity), Message> {
    let n = fields.number("n", 1..=MAX_N as u64)?.map_or(8, |n| n as usize);
    let mode = fields.choice("mode", &["watch", "manual", "compare"], |name| name)?;
    let algorithm =
        fields.choice("algorithm", Algorithm::all(), Algorithm::name)?.unwrap_or_default();
    let against = fields.choice("against", Algorithm::all(), Algorithm::name)?;
    let bug = fields.choice("bug", Bug::VARIANTS, Bug::into)?;
    let order = fields.choice("order", Order::VARIANTS, Order::into)?;
    if order.is_some() && !algorithm.has_levels() {
        return Err(fields.error_at("order", msg!("error.greedy-puzzle")));
    }

    let mut search = Search {
        bug,
        ..Search::new(n, Algorithm::default()).with_algorithm(algorithm, order.or(course_order))
    };
    let names = Names::of(&search, 0);
    let mut squares = |key| {
        fields
            .strings(key)?
            .into_iter()
            .map(|text| names.parse(text, n).map_err(|what| fields.error_at(key, what)))
            .collect::<Result<_, _>>()
    };
    (search.puzzle.blocked, search.puzzle.fixed) = (squares("block")?, squares("queen")?);
    let activity = match (mode, against) {
        (Some("compare") | None, Some(rival)) => {
            Activity::Compare(search.with_algorithm(rival, order.or(course_order)))
        }
        (Some("compare"), None) => {
            return Err(fields.error_at("mode", msg!("lesson.missing", key = "against")));
        }
        (_, Some(_)) => {
            return Err(fields.error_at("against", msg!("lesson.meaningless", key = "against")));
        }
        (Some("manual"), None) => Activity::Manual,
        (_, None) => Activity::Watch,
    };
    let validate = |search: &Search| {
        let key = ["queen", "block", "bug"]
            .into_iter()
            .find(|key| fields.has(key))
            .unwrap_or("algorithm");
        search.validate().map_err(|error| fields.error_at(key, names.search_error(search, error)))
    };
    validate(&search)?;
    if let Activity::Compare(rival) = &activity {
        validate(rival)?;
    }
    Ok((search, activity))
}
