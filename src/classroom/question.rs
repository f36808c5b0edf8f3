//! Questions about what a machine does next. The answer is found by running a copy of it.

use strum::{IntoStaticStr, VariantArray};

use super::Part;
use nqueens_engine::describe::{
    Anchor, ElementId, ExecutedLine, LineId, LineKind, Name, Snapshot, Stage,
};
use nqueens_engine::{Event, Run, Square};
use nqueens_text::listing::{CodeLanguage, Listing};
use nqueens_text::names::{self, BoardNames};
use nqueens_text::{Lang, Message, line_sentence, msg, sentence};

/// Further ahead than this, nobody could follow the answer.
const HORIZON: usize = 1_200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum QuestionKind {
    /// Where does the next queen go?
    NextQueen,
    /// Which flag refuses this square, and at what index?
    Flag,
    /// Which queen comes off next?
    NextOff,
    /// How many come off before the next is placed?
    HowFarBack,
    /// Which line runs next?
    NextLine,
    /// What is the caller's loop variable once this call has returned?
    AfterReturn,
}

impl QuestionKind {
    /// The queen who comes off next is always the newest, which a class needs to be asked only once.
    pub const IN_QUIZZES: [QuestionKind; 5] = [
        QuestionKind::NextQueen,
        QuestionKind::Flag,
        QuestionKind::HowFarBack,
        QuestionKind::NextLine,
        QuestionKind::AfterReturn,
    ];

    /// What it takes to work out the answer. Any more would give that away.
    pub fn parts(self) -> &'static [Part] {
        match self {
            QuestionKind::NextQueen | QuestionKind::NextOff | QuestionKind::HowFarBack => &[],
            QuestionKind::Flag => &[Part::Arrays],
            QuestionKind::NextLine => &[Part::Code, Part::Arrays],
            QuestionKind::AfterReturn => &[Part::Code],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Square(Square),
    /// A cell of a flag array.
    Cell(ElementId),
    Number(usize),
    Line(Anchor),
}

#[derive(Clone)]
pub struct Question {
    pub kind: QuestionKind,
    /// The square of the event that answers it.
    pub square: Square,
    /// Every answer that is right.
    pub answers: Vec<Answer>,
    /// The run as it is asked, and the lines that have run since that step.
    asked: Run,
    pub line: usize,
    /// The run just after that event.
    outcome: Run,
}

impl Question {
    /// `None` if this kind of question has no answer here.
    pub fn about(run: &Run, kind: QuestionKind) -> Option<Question> {
        let mut question = Question {
            kind,
            square: Square::default(),
            answers: Vec::new(),
            asked: run.clone(),
            line: 0,
            outcome: run.clone(),
        };
        let is_move = |event: &Event| matches!(event, Event::Place(_) | Event::Unplace(_));
        let is_place = |event: &Event| matches!(event, Event::Place(_));
        question.answers = match kind {
            QuestionKind::Flag | QuestionKind::NextLine | QuestionKind::AfterReturn
                if run.is_recorded() =>
            {
                return None;
            }
            QuestionKind::NextQueen => vec![Answer::Square(question.run_to(is_place)?.square()?)],
            // Only where that queen is on the board already.
            QuestionKind::NextOff => vec![Answer::Square(
                question.run_to(is_move).filter(|event| !is_place(event))?.square()?,
            )],
            QuestionKind::HowFarBack => {
                question.run_to(is_place)?;
                let is_backtrack = question.removed() > 0 && run.search().has_levels();
                vec![is_backtrack.then_some(Answer::Number(question.removed() as usize))?]
            }
            QuestionKind::Flag => {
                question.run_to(|_| true)?;
                // The code is not in view, so any flag that is set will do.
                let moment = question.outcome.snapshot();
                let causes = moment.causes.iter().chain(&moment.unchecked_causes);
                causes.filter_map(|cause| cause.cell).map(Answer::Cell).collect()
            }
            QuestionKind::NextLine => {
                question.run_to(|_| true)?;
                let lines = question.outcome.snapshot().lines;
                question.line = fork(&lines)? + 1;
                vec![Answer::Line(lines[question.line].id.anchor()?)]
            }
            QuestionKind::AfterReturn => {
                let (_, value) = callers_counter(run)?;
                let queen = *run.queens().last()?;
                question.run_to(|event| *event == Event::Unplace(queen))?;
                vec![Answer::Number(value)]
            }
        };
        (!question.answers.is_empty()).then_some(question)
    }

    /// Takes the outcome on to the first event that is `wanted`.
    fn run_to(&mut self, wanted: impl Fn(&Event) -> bool) -> Option<Event> {
        let event = std::iter::from_fn(|| self.outcome.step()).take(HORIZON).find(wanted)?;
        self.square = event.square().unwrap_or_default();
        Some(event)
    }

    /// One of the questions that have an answer here; the step decides which.
    pub fn any(run: &Run) -> Option<Question> {
        let possible: Vec<_> = QuestionKind::IN_QUIZZES
            .into_iter()
            .filter_map(|kind| Question::about(run, kind))
            .collect();
        possible.get(run.steps() as usize % possible.len().max(1)).cloned()
    }

    /// The step at which it is asked.
    pub fn at(&self) -> u64 {
        self.asked.steps()
    }

    /// The run at the step that answers it.
    pub fn outcome(&self) -> &Run {
        &self.outcome
    }

    /// The queens that come off on the way there.
    pub fn removed(&self) -> u64 {
        self.outcome.counters().removed - self.asked.counters().removed
    }

    /// Where those of them stand that are on the board as it is asked.
    pub fn leaving(&self) -> Vec<Square> {
        let staying = self.outcome.snapshot().queens;
        self.asked.snapshot().queens.into_iter().filter(|queen| !staying.contains(queen)).collect()
    }

    /// What is on screen while it is asked.
    pub fn moment(&self) -> Snapshot {
        let moment = self.asked.snapshot_after_lines(self.line);
        if self.kind == QuestionKind::NextLine { moment } else { moment.without_highlights() }
    }

    /// What can be answered, in the rows and columns that the arrows go through.
    pub fn options(&self) -> Vec<Vec<Answer>> {
        let search = self.asked.search();
        match self.kind {
            QuestionKind::NextQueen | QuestionKind::NextOff => (0..search.n)
                .map(|row| (0..search.n).map(|col| Answer::Square(Square { row, col })).collect())
                .collect(),
            QuestionKind::Flag => {
                let moment = self.asked.snapshot();
                let cells = |array: Name, count| {
                    (0..count).map(|index| Answer::Cell(ElementId { array, index })).collect()
                };
                moment
                    .flag_arrays()
                    .map(|(_, array)| cells(array.name, array.elements.len()))
                    .collect()
            }
            QuestionKind::HowFarBack | QuestionKind::AfterReturn => {
                vec![(0..=search.n).map(Answer::Number).collect()]
            }
            QuestionKind::NextLine => {
                let listing = Listing::new(search, CodeLanguage::default(), Lang::default());
                let anchors = listing.runnable_lines().filter_map(|(line, _)| line.anchor());
                let running = self.moment().lines.last().and_then(|line| line.id.anchor());
                anchors
                    .filter(|&anchor| !is_end(anchor) && Some(anchor) != running)
                    .map(|anchor| vec![Answer::Line(anchor)])
                    .collect()
            }
        }
    }

    pub fn prompt(&self, listing: &Listing, base: usize) -> Message {
        self.say(&format!("question.{}", self.kind.into_str()), listing, base)
    }

    pub fn reason(&self, listing: &Listing, base: usize) -> Message {
        let key = match (self.kind, self.answers[0]) {
            (QuestionKind::Flag, _) => {
                return sentence::describe_step(
                    &self.outcome,
                    &self.outcome.snapshot(),
                    listing,
                    base,
                );
            }
            (_, Answer::Line(anchor)) => {
                let said = line_sentence::describe_line(
                    self.asked.search(),
                    &self.moment(),
                    listing,
                    base,
                );
                let what = said.unwrap_or(msg!("word.plain", text = ""));
                return msg!("question.why-line", line = listing.line(anchor).number, what = what);
            }
            (QuestionKind::AfterReturn, Answer::Number(value)) => {
                return self.say("question.why-return", listing, base).with("value", value);
            }
            (QuestionKind::HowFarBack, _) => "question.why-back",
            (QuestionKind::NextOff, _) => "question.why-off",
            _ if self.removed() == 0 => "question.why-queen",
            _ => "question.why-queen-after",
        };
        self.say(key, listing, base)
    }

    /// A message with every value that a prompt or a reason may speak of.
    fn say(&self, key: &str, listing: &Listing, base: usize) -> Message {
        let (search, moment) = (self.asked.search(), self.moment());
        let mut calls = moment.state.calls.iter().rev().map(|call| listing.format_call(call));
        msg!(
            key,
            square = BoardNames::new(search, base).describe_square(self.square),
            piece = names::piece_name(search),
            count = self.removed(),
            line = moment.lines.last().map_or(0, |line| listing.number(line.id)),
            call = calls.next().unwrap_or_default(),
            caller = calls.next().unwrap_or_default(),
            variable = callers_counter(&self.asked).map_or("", |(name, _)| name),
        )
    }
}

/// The end of a function is a line of its own only in some languages.
fn is_end(anchor: Anchor) -> bool {
    anchor.ends_with("-end")
}

/// Among a step's lines, the last after which there is more than one way to go: a test, or a return.
fn fork(lines: &[ExecutedLine]) -> Option<usize> {
    lines.windows(2).rposition(|pair| {
        let [line, next] = [pair[0], pair[1]];
        let is_test = line.kind == LineKind::Line
            && line.stage == Some(Stage::Test)
            && line.outcome.is_some();
        let is_return = line.kind == LineKind::Return && line.function == LineId::SEARCH;
        (is_test || is_return)
            && next.kind == LineKind::Line
            && !next.id.anchor().is_some_and(is_end)
    })
}

/// The loop variable of the call that waits for the running one, while that is trying squares.
fn callers_counter(run: &Run) -> Option<(&'static str, usize)> {
    let [_, counter] = run.search().algorithm.index_names()?;
    let moment = matches!(run.last_event(), Some(Event::Reject(..))).then(|| run.snapshot())?;
    let caller = moment.state.calls.iter().rev().nth(1)?;
    let (_, value) = caller.variables().find(|(name, _)| *name == counter)?;
    Some((counter, value.as_int()?.try_into().ok()?))
}
