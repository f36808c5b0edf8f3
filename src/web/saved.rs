//! What the user has done that an address cannot hold. The browser keeps this with the entry in its
//! history, and gives it back after a reload or Back.

use serde::{Deserialize, Serialize};

use super::files::{self, PrintedSteps};
use super::{address, link};
use crate::app::screens::{LessonScreen, Screen};
use crate::app::{Action, App, Prefs, RunMove};
use crate::classroom::lesson::BUILT_IN_LESSONS;
use crate::classroom::{Answer, Question};
use nqueens_engine::Puzzle;

/// Browsers limit the size of a history entry, so a longer list of printed steps is not kept.
const MAX_SAVED_STEPS_BYTES: usize = 2 << 20;

/// The user's own files that the app was opened from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct UserFiles {
    pub lesson: Option<String>,
    /// The printed steps, with their board size.
    pub steps: Option<(PrintedSteps, usize)>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedState {
    /// The preferences, in the form of an address.
    prefs: String,
    /// The search on screen, in the form of an address, unless a lesson page or a file gives it.
    scene: Option<String>,
    step: u64,
    /// Whether the menu's other modes start from an empty board, whatever is on this one.
    has_no_puzzle: bool,
    lesson: Option<SavedLesson>,
    files: UserFiles,
    /// The quiz's answers, each as an index into its question's options, or `None` if it was shown.
    answers: Vec<Option<usize>>,
}

#[derive(Serialize, Deserialize)]
struct SavedLesson {
    number: Option<usize>,
    page: usize,
    beats: usize,
    selected_option: Option<usize>,
    /// The answer to the page's question about the search.
    answer: Option<usize>,
    has_left_script: bool,
    is_suspended: bool,
}

impl SavedState {
    pub fn new(app: &App, files: &UserFiles, includes_lang: bool) -> SavedState {
        let lesson = app.lesson().or(app.suspended_lesson.as_deref());
        let mut files = files.clone();
        files.steps.take_if(|(steps, _)| steps.text.len() > MAX_SAVED_STEPS_BYTES);
        let mut answers = Vec::new();
        if let Some(screen) = app.quiz() {
            let answered = screen.quiz.answered.iter();
            answers.extend(answered.map(|given| option_index(&given.question, given.given)));
        }
        let is_scripted = app.lesson().is_some_and(|lesson| {
            !lesson.has_left_script && !matches!(lesson.screen, Some(Screen::Manual(_)))
        });
        SavedState {
            prefs: link::prefs_address(&app.prefs, includes_lang),
            scene: if is_scripted { None } else { link::scene_address(app) },
            step: app.position(),
            has_no_puzzle: app.puzzle.is_empty(),
            lesson: lesson.map(|lesson| SavedLesson::new(lesson, app.lesson().is_none())),
            files,
            answers,
        }
    }

    /// Rebuilds the app. Returns `None` if the state does not fit this version of the page.
    pub fn restore(self, defaults: Prefs) -> Option<(App, UserFiles)> {
        let prefs = address::read_saved_prefs(&self.prefs, defaults).ok()?;
        let mut screen = None;
        if let Some(scene) = &self.scene {
            screen = Some(address::open_scene(scene, prefs).ok()?);
        }
        let mut lesson = None;
        if let Some(saved) = &self.lesson {
            lesson = Some(saved.restore(&self.files, &prefs)?);
        }
        let is_in_lesson = self.lesson.as_ref().is_some_and(|saved| !saved.is_suspended);
        let has_own_step = screen.is_some();
        let mut app = if is_in_lesson {
            let mut lesson = lesson.take()?;
            if screen.is_some() {
                lesson.screen = screen;
            }
            App::for_lesson(lesson, prefs)
        } else if let Some(screen) = screen {
            App::new(screen, prefs)
        } else {
            let (steps, n) = self.files.steps.as_ref()?;
            steps.replay(*n, prefs).ok()?
        };
        app.suspended_lesson = lesson.map(Box::new);
        if self.has_no_puzzle {
            app.puzzle = Puzzle::default();
        }
        if let Some(Screen::Quiz(quiz)) = app.screen_mut() {
            quiz.restore_answers(&self.answers);
        } else if !has_own_step && app.lesson().is_none_or(|lesson| lesson.has_left_script) {
            app.update(Action::RunMove(RunMove::To(self.step)));
        }
        Some((app, self.files))
    }
}

impl SavedLesson {
    fn new(lesson: &LessonScreen, is_suspended: bool) -> SavedLesson {
        let watch = lesson.screen.as_ref().and_then(Screen::watch_screen);
        let asking = watch.and_then(|watch| watch.shown_question());
        SavedLesson {
            number: lesson.number,
            page: lesson.page,
            beats: lesson.beats_started,
            selected_option: lesson.selected_option,
            answer: asking.and_then(|asking| option_index(&asking.question, asking.given_answer())),
            has_left_script: lesson.has_left_script && !is_suspended,
            is_suspended,
        }
    }

    fn restore(&self, files: &UserFiles, prefs: &Prefs) -> Option<LessonScreen> {
        let mut lesson = match self.number {
            Some(number) if number < BUILT_IN_LESSONS.len() => {
                LessonScreen::built_in(number, prefs)
            }
            Some(_) => return None,
            None => files::open_lesson(files.lesson.as_ref()?, prefs).ok()?,
        };
        if self.page >= lesson.lesson.pages.len() {
            return None;
        }
        let _ = lesson.restore_page(self.page, self.beats, prefs);
        lesson.selected_option = self.selected_option;
        lesson.has_left_script = self.has_left_script;
        if let (Some(index), Some(Screen::Watch(watch))) = (self.answer, &mut lesson.screen)
            && let Some(asking) = watch.interaction.question_mut()
        {
            asking.answer(asking.question.options().concat().get(index).copied());
        }
        Some(lesson)
    }
}

fn option_index(question: &Question, answer: Option<Answer>) -> Option<usize> {
    question.options().concat().into_iter().position(|option| Some(option) == answer)
}
