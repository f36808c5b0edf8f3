//! One page: its text, the scene that it opens on, and what happens as the presenter goes on.

use strum::VariantArray;

use super::Translations;
use super::fields::Fields;
use super::figures::Figures;
use crate::classroom::{Kind, Question, View};
use crate::engine::{Algorithm, BoardLine, Bug, Goal, MAX_N, Order, Outcome, Run, Search, Seeker};
use crate::text::names::Names;
use crate::text::{Message, msg, sentence, wrap_plain};

/// The columns and rows of the two places where text can stand in an 80×24 window.
const TEXT_PANES: [(usize, usize); 2] = [(47, 9), (76, 5)];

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
    Ask(Kind),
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
            Beat::Ask(_) => "ask",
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
    pub search: Search,
    pub activity: Activity,
    /// When comparing, this counts tests.
    pub step: u64,
    pub view: View,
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
        let speed = fields.number("speed", 1..=1_000_000_000)?;
        let play_to = fields.number("play_to", 1..=u64::MAX)?;
        let question = fields.choice("question", Kind::VARIANTS, Kind::into)?;
        let shown = fields.choices("then", &Beat::SHOWN, Beat::name)?;
        fields.finish()?;

        let meaningless: &[&str] = match activity {
            Activity::Watch if step.is_some() => &["solution"],
            Activity::Watch => &[],
            Activity::Manual => {
                &["algorithm", "bug", "step", "solution", "speed", "play_to", "question", "then"]
            }
            Activity::Compare(_) => &["solution", "panes", "diagonals", "question", "then"],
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
            .chain(question.map(Beat::Ask))
            .chain(shown)
            .collect();
        let mut page = Page {
            text: text?,
            search,
            activity,
            step: step.unwrap_or(0),
            view,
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
        for beat in &self.beats {
            match *beat {
                Beat::PlayTo(step) => go(&mut run, "play_to", Goal::Step(step))?,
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
        for (lang, text) in &mut self.text.0 {
            *text = figures.fill(text, &self.search, *lang)?;
            if TEXT_PANES.iter().any(|&(columns, rows)| wrap_plain(text, columns).len() > rows) {
                return Err(msg!("lesson.too-long"));
            }
        }
        Ok(())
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
