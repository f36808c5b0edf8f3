//! Questions about what the search does next. The answer is found by running a copy of the search.

use strum::{IntoStaticStr, VariantArray};

use super::PaneKind;
use nqueens_engine::describe::{
    Anchor, ElementId, ExecutedLine, FlowchartStage, InlineIdentifier, LineId, LineKind, Snapshot,
};
use nqueens_engine::{Event, Run, Square};
use nqueens_text::listing::{CodeLanguage, Listing};
use nqueens_text::names::{self, BoardNotation};
use nqueens_text::{Lang, Message, line_sentence, msg, sentence};

/// An answer may lie at most this many steps ahead, since nobody could follow the search further.
const MAX_STEPS_AHEAD: usize = 1_200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum QuestionKind {
    /// Asks where the next queen is placed.
    NextQueen,
    /// Asks which flag array rejects the square, and at what index.
    Flag,
    /// Asks which queen is removed next.
    NextOff,
    /// Asks how many queens are removed before the next queen is placed.
    HowFarBack,
    /// Asks which line of code runs next.
    NextLine,
    /// Asks for the value of the caller's loop variable after the current call returns.
    AfterReturn,
}

impl QuestionKind {
    /// The kinds of question that quizzes use. Quizzes do not ask which queen is removed next: the
    /// answer is always the newest queen, so a class needs that question only once.
    pub const IN_QUIZZES: [QuestionKind; 5] = [
        QuestionKind::NextQueen,
        QuestionKind::Flag,
        QuestionKind::HowFarBack,
        QuestionKind::NextLine,
        QuestionKind::AfterReturn,
    ];

    /// Returns the panes that are needed to work out the answer. Other panes would give it away.
    pub fn panes(self) -> &'static [PaneKind] {
        match self {
            QuestionKind::NextQueen | QuestionKind::NextOff | QuestionKind::HowFarBack => &[],
            QuestionKind::Flag => &[PaneKind::Arrays],
            QuestionKind::NextLine => &[PaneKind::Code, PaneKind::Arrays],
            QuestionKind::AfterReturn => &[PaneKind::Code],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Square(Square),
    /// An element of a flag array.
    Element(ElementId),
    Number(usize),
    Line(Anchor),
}

#[derive(Clone)]
pub struct Question {
    pub kind: QuestionKind,
    /// The square of the event that answers the question.
    pub square: Square,
    /// All of the correct answers.
    pub answers: Vec<Answer>,
    /// The run at the step where the question is asked.
    asked: Run,
    /// The number of source lines that have run since that step.
    pub line: usize,
    /// The run just after the event that answers the question.
    outcome: Run,
}

impl Question {
    /// Creates a question about the run's current step. Returns `None` if this kind of question has
    /// no answer at that step.
    pub fn of_kind(run: &Run, kind: QuestionKind) -> Option<Question> {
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
            QuestionKind::NextQueen => {
                vec![Answer::Square(question.advance_to_answering_event(is_place)?.square()?)]
            }
            QuestionKind::NextOff => {
                // The queen to be removed must already be on the board when the question is asked.
                let event = question.advance_to_answering_event(is_move)?;
                if is_place(&event) {
                    return None;
                }
                vec![Answer::Square(event.square()?)]
            }
            QuestionKind::HowFarBack => {
                question.advance_to_answering_event(is_place)?;
                let is_backtrack = question.removed_queen_count() > 0
                    && run.search().fills_rows_or_columns_in_turn();
                if !is_backtrack {
                    return None;
                }
                vec![Answer::Number(question.removed_queen_count() as usize)]
            }
            QuestionKind::Flag => {
                question.advance_to_answering_event(|_| true)?;
                // The student cannot see the order of the tests in the code, so any flag that is
                // set is a correct answer.
                let snapshot = question.outcome.snapshot();
                let causes = snapshot.causes.iter().chain(&snapshot.unchecked_causes);
                causes.filter_map(|cause| cause.cell).map(Answer::Element).collect()
            }
            QuestionKind::NextLine => {
                question.advance_to_answering_event(|_| true)?;
                let lines = question.outcome.snapshot().lines;
                question.line = last_branch_index(&lines)? + 1;
                vec![Answer::Line(lines[question.line].id.anchor()?)]
            }
            QuestionKind::AfterReturn => {
                let (_, value) = caller_loop_variable(run)?;
                let queen = *run.queens().last()?;
                question.advance_to_answering_event(|event| *event == Event::Unplace(queen))?;
                vec![Answer::Number(value)]
            }
        };
        if question.answers.is_empty() { None } else { Some(question) }
    }

    /// Advances `self.outcome`, a copy of the run, to the first event that satisfies `is_wanted`,
    /// and returns that event.
    fn advance_to_answering_event(&mut self, is_wanted: impl Fn(&Event) -> bool) -> Option<Event> {
        let event =
            std::iter::from_fn(|| self.outcome.step()).take(MAX_STEPS_AHEAD).find(is_wanted)?;
        self.square = event.square().unwrap_or_default();
        Some(event)
    }

    /// Returns a question of any kind that has an answer at the run's current step. The kind
    /// depends on the step number, so a given step always gets the same question.
    pub fn of_any_kind(run: &Run) -> Option<Question> {
        let possible: Vec<_> = QuestionKind::IN_QUIZZES
            .into_iter()
            .filter_map(|kind| Question::of_kind(run, kind))
            .collect();
        possible.get(run.steps() as usize % possible.len().max(1)).cloned()
    }

    /// Returns the step at which the question is asked.
    pub fn asked_at_step(&self) -> u64 {
        self.asked.steps()
    }

    /// Returns the run at the step that answers the question.
    pub fn run_at_answer(&self) -> &Run {
        &self.outcome
    }

    /// Returns the number of queens that are removed between the question and its answer.
    pub fn removed_queen_count(&self) -> u64 {
        self.outcome.counters().removed - self.asked.counters().removed
    }

    /// Returns the queens that are on the board when the question is asked, but gone once it is
    /// answered.
    pub fn removed_queens(&self) -> Vec<Square> {
        let staying = self.outcome.snapshot().queens;
        self.asked.snapshot().queens.into_iter().filter(|queen| !staying.contains(queen)).collect()
    }

    /// Returns the snapshot to display while the question is being asked.
    pub fn snapshot(&self) -> Snapshot {
        let snapshot = self.asked.snapshot_after_lines(self.line);
        if self.kind == QuestionKind::NextLine { snapshot } else { snapshot.without_highlights() }
    }

    /// Returns the possible answers, as a grid that the arrow keys move through.
    pub fn options(&self) -> Vec<Vec<Answer>> {
        let search = self.asked.search();
        match self.kind {
            QuestionKind::NextQueen | QuestionKind::NextOff => (0..search.n)
                .map(|row| (0..search.n).map(|col| Answer::Square(Square { row, col })).collect())
                .collect(),
            QuestionKind::Flag => {
                let snapshot = self.asked.snapshot();
                let elements = |array: InlineIdentifier, count| {
                    (0..count).map(|index| Answer::Element(ElementId { array, index })).collect()
                };
                snapshot
                    .flag_arrays()
                    .map(|(_, array)| elements(array.name, array.elements.len()))
                    .collect()
            }
            QuestionKind::HowFarBack | QuestionKind::AfterReturn => {
                vec![(0..=search.n).map(Answer::Number).collect()]
            }
            QuestionKind::NextLine => {
                let listing = Listing::new(search, CodeLanguage::default(), Lang::default());
                let anchors = listing.runnable_lines().filter_map(|(line, _)| line.anchor());
                let running = self.snapshot().lines.last().and_then(|line| line.id.anchor());
                anchors
                    .filter(|&anchor| !is_function_end(anchor) && Some(anchor) != running)
                    .map(|anchor| vec![Answer::Line(anchor)])
                    .collect()
            }
        }
    }

    pub fn prompt(&self, listing: &Listing, base: usize) -> Message {
        self.format_message(&format!("question.{}", self.kind.into_str()), listing, base)
    }

    pub fn explanation(&self, listing: &Listing, base: usize) -> Message {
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
                let description = line_sentence::describe_line(
                    self.asked.search(),
                    &self.snapshot(),
                    listing,
                    base,
                );
                let what = description.unwrap_or(msg!("word.plain", text = ""));
                return msg!("question.why-line", line = listing.line(anchor).number, what = what);
            }
            (QuestionKind::AfterReturn, Answer::Number(value)) => {
                return self
                    .format_message("question.why-return", listing, base)
                    .with("value", value);
            }
            (QuestionKind::HowFarBack, _) => "question.why-back",
            (QuestionKind::NextOff, _) => "question.why-off",
            _ => {
                if self.removed_queen_count() == 0 {
                    "question.why-queen"
                } else {
                    "question.why-queen-after"
                }
            }
        };
        self.format_message(key, listing, base)
    }

    /// Builds a message with every argument that a prompt or an explanation may use.
    fn format_message(&self, key: &str, listing: &Listing, base: usize) -> Message {
        let search = self.asked.search();
        let snapshot = self.snapshot();
        let mut calls = snapshot.state.calls.iter().rev().map(|call| listing.format_call(call));
        msg!(
            key,
            square = BoardNotation::new(search, base).describe_square(self.square),
            piece = names::piece_name(search),
            count = self.removed_queen_count(),
            line = snapshot.lines.last().map_or(0, |line| listing.number(line.id)),
            call = calls.next().unwrap_or_default(),
            caller = calls.next().unwrap_or_default(),
            variable = caller_loop_variable(&self.asked).map_or("", |(name, _)| name),
        )
    }
}

/// Returns true for the end of a function, which has a line of its own only in some languages.
fn is_function_end(anchor: Anchor) -> bool {
    anchor.ends_with("-end")
}

/// Returns the index of the last line in a step where control can branch: a test or a return.
fn last_branch_index(lines: &[ExecutedLine]) -> Option<usize> {
    lines.windows(2).rposition(|pair| {
        let [line, next] = [pair[0], pair[1]];
        let is_test = line.kind == LineKind::Line
            && line.stage == Some(FlowchartStage::Test)
            && line.outcome.is_some();
        let is_return = line.kind == LineKind::Return && line.function == LineId::SEARCH;
        (is_test || is_return)
            && next.kind == LineKind::Line
            && !next.id.anchor().is_some_and(is_function_end)
    })
}

/// Returns the name and value of the caller's loop variable. Returns `None` unless the current call
/// has just rejected a square.
fn caller_loop_variable(run: &Run) -> Option<(&'static str, usize)> {
    let [_, counter] = run.search().algorithm.index_variable_names()?;
    if !matches!(run.last_event(), Some(Event::Reject(..))) {
        return None;
    }
    let snapshot = run.snapshot();
    let caller = snapshot.state.calls.iter().rev().nth(1)?;
    let (_, value) = caller.variables().find(|(name, _)| *name == counter)?;
    Some((counter, value.as_int()?.try_into().ok()?))
}
