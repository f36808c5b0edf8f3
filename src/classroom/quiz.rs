//! Chooses the steps at which a quiz pauses the search, and the questions to ask there. The same
//! seed always gives the same quiz.

use super::{Answer, Question, QuestionKind};
use nqueens_engine::Random;
use nqueens_engine::{Run, SeekGoal};
use nqueens_text::{Message, msg};

/// The number of steps to scan for a position where the chosen kind of question has an answer.
const LOOK_AHEAD_STEPS: usize = 40;
/// The search advances by at most this many steps before the scan for the next question starts.
const MAX_SKIPPED_STEPS: usize = 7;
/// A quiz has two rounds, and each round asks every kind of question once.
pub const QUESTION_COUNT: usize = 2 * QuestionKind::IN_QUIZZES.len();

pub struct AnsweredQuestion {
    pub question: Question,
    /// The student's answer, or `None` if the student asked to see the correct answer.
    pub given: Option<Answer>,
}

impl AnsweredQuestion {
    pub fn is_correct(&self) -> bool {
        self.given.is_some_and(|given| self.question.answers.contains(&given))
    }
}

/// The student's score on one kind of question.
pub struct KindScore<'a> {
    pub kind: QuestionKind,
    pub correct_answer_count: usize,
    pub asked: usize,
    pub first_missed: Option<&'a Question>,
}

pub struct Quiz {
    pub seed: u64,
    random: Random,
    pub answered: Vec<AnsweredQuestion>,
    /// The question kinds left in this round. They are drawn without replacement, so each is asked
    /// once.
    remaining_kinds: Vec<QuestionKind>,
}

impl Quiz {
    pub fn new(seed: u64) -> Quiz {
        Quiz { seed, random: Random(seed), answered: Vec::new(), remaining_kinds: Vec::new() }
    }

    pub fn correct_answer_count(&self) -> usize {
        self.answered.iter().filter(|answered| answered.is_correct()).count()
    }

    pub fn score_message(&self) -> Message {
        let right = self.correct_answer_count();
        msg!(
            "question.score",
            right = right,
            asked = self.answered.len(),
            seed = self.seed.to_string()
        )
    }

    /// Returns a score for each kind of question that has been asked.
    pub fn scores_by_kind(&self) -> Vec<KindScore<'_>> {
        let mut scores = Vec::new();
        for kind in QuestionKind::IN_QUIZZES {
            let mut score =
                KindScore { kind, correct_answer_count: 0, asked: 0, first_missed: None };
            for answered in self.answered.iter().filter(|answered| answered.question.kind == kind) {
                score.asked += 1;
                if answered.is_correct() {
                    score.correct_answer_count += 1;
                } else if score.first_missed.is_none() {
                    score.first_missed = Some(&answered.question);
                }
            }
            if score.asked > 0 {
                scores.push(score);
            }
        }
        scores
    }

    /// Returns a question about a step shortly after the run's current step, or `None` if the quiz
    /// is over or the search offers no more questions.
    pub fn next_question(&mut self, run: &Run) -> Option<Question> {
        if self.answered.len() == QUESTION_COUNT {
            return None;
        }
        if self.remaining_kinds.is_empty() {
            self.remaining_kinds = QuestionKind::IN_QUIZZES.to_vec();
        }
        let drawn = self.random.next_below(self.remaining_kinds.len());
        let kind = self.remaining_kinds.remove(drawn);
        let mut ahead = run.clone();
        ahead.advance(SeekGoal::END, 1 + self.random.next_below(MAX_SKIPPED_STEPS) as u64);
        // When asked how many queens are removed, a student can simply guess "one". So two times in
        // three, prefer a step at which several queens are removed.
        let prefers_long_backtrack =
            kind == QuestionKind::HowFarBack && self.random.next_below(3) > 0;
        find_question(ahead.clone(), kind, prefers_long_backtrack)
            .or_else(|| Question::of_any_kind(&ahead))
            .or_else(|| Question::of_any_kind(run))
    }
}

/// Scans ahead for the first question of the given kind. With `prefers_long_backtrack`, the first
/// question in which several queens are removed is returned instead, if there is such a question.
fn find_question(
    mut run: Run,
    kind: QuestionKind,
    prefers_long_backtrack: bool,
) -> Option<Question> {
    let mut first = None;
    for _ in 0..LOOK_AHEAD_STEPS {
        let question = Question::of_kind(&run, kind);
        if run.step().is_none() {
            break;
        }
        let Some(question) = question else { continue };
        if !prefers_long_backtrack || question.removed_queen_count() > 1 {
            return Some(question);
        }
        first.get_or_insert(question);
    }
    first
}
