//! Each mode of the app is a screen that owns its state and its keys. A lesson wraps a screen.

mod compare;
mod lesson;
mod manual;
mod quiz;
mod running;
mod watch;

pub use compare::CompareScreen;
pub use lesson::LessonScreen;
pub use manual::ManualScreen;
pub use quiz::QuizScreen;
pub use running::RunnableScreen;
pub use watch::WatchScreen;

use super::keys::KeyScope;
use super::watchable::{SubjectKind, Watchable};
use super::{Action, ActionResponse, PaneSettings, PointerTarget, Prefs, RunMove};
use crate::classroom::View;
use crate::classroom::scene::{Scene, SceneMode, StartPosition};
use nqueens_engine::{Algorithm, MAX_N, Run, RunPosition, Search, SeekGoal};
use nqueens_text::names::BoardNotation;
use nqueens_text::{Message, msg};

pub enum Screen {
    Watch(Box<WatchScreen>),
    Quiz(Box<QuizScreen>),
    Manual(Box<ManualScreen>),
    Compare(Box<CompareScreen>),
}

impl Screen {
    /// Validates a scene, opens its screen, and starts a jump to the scene's start position.
    pub fn open(scene: &Scene, prefs: &Prefs) -> Result<Screen, Message> {
        let search = scene.search()?;
        let prefs = Prefs { view: scene.view, by_lines: scene.by_lines, ..*prefs };
        Ok(match scene.mode {
            SceneMode::Watch => {
                let mut watch = WatchScreen::new(Box::new(search), &prefs);
                match scene.start {
                    StartPosition::Step(step) => {
                        watch.player.jump_to_initial_goal(SeekGoal::Step(step))
                    }
                    StartPosition::Solution(number) => {
                        watch.player.jump_to_initial_goal(SeekGoal::Solution(number))
                    }
                    // A jump to a line stops at the end of the search, so the jump cannot fail.
                    StartPosition::Line(position) => {
                        _ = watch.start_move(RunMove::ToLine(position))
                    }
                }
                Screen::Watch(Box::new(watch))
            }
            SceneMode::Manual => Screen::manual(&search),
            SceneMode::Quiz { seed } => Screen::quiz(&search, seed, &prefs),
            SceneMode::Compare { rival } => {
                let rival = scene.search_without_bugs(rival)?;
                let mut compare = CompareScreen::new([&search, &rival], &prefs);
                compare.start_move(RunMove::To(scene.start.step().unwrap_or(0)));
                Screen::Compare(Box::new(compare))
            }
        })
    }

    pub fn watch(search: &Search, prefs: &Prefs) -> Screen {
        Screen::for_subject(search.clone(), prefs)
    }

    pub fn for_subject(subject: impl Watchable + 'static, prefs: &Prefs) -> Screen {
        Screen::Watch(Box::new(WatchScreen::new(Box::new(subject), prefs)))
    }

    pub fn quiz(search: &Search, seed: u64, prefs: &Prefs) -> Screen {
        Screen::Quiz(Box::new(QuizScreen::new(search, seed, prefs)))
    }

    pub fn manual(search: &Search) -> Screen {
        Screen::Manual(Box::new(ManualScreen::new(search)))
    }

    pub fn compare(searches: [&Search; 2], prefs: &Prefs) -> Screen {
        Screen::Compare(Box::new(CompareScreen::new(searches, prefs)))
    }

    /// Returns the groups of key bindings that are active, highest priority first.
    pub fn key_scopes(&self) -> Vec<KeyScope> {
        match self {
            Screen::Watch(watch) => watch.key_scopes(),
            Screen::Quiz(quiz) => quiz.key_scopes(),
            Screen::Manual(manual) => manual.key_scopes(),
            Screen::Compare(compare) => compare.key_scopes(),
        }
    }

    /// Handles the actions that replace the screen, and passes every other action to the current
    /// screen.
    pub fn update(&mut self, action: Action, prefs: &Prefs) -> ActionResponse {
        match (&mut *self, action) {
            (_, Action::ShrinkBoard) => self.change_board_size(-1, prefs),
            (_, Action::GrowBoard) => self.change_board_size(1, prefs),
            (Screen::Watch(_), Action::TakeOverByHand) => self.switch_to_manual_play(),
            (Screen::Manual(manual_screen), Action::HandOverToSolver) => {
                *self = Screen::Watch(manual_screen.continue_as_search(prefs));
                ActionResponse::Done
            }
            (Screen::Manual(manual_screen), Action::RunMove(RunMove::BeforeJump)) => {
                let suspended_watch = manual_screen.suspended_watch.take();
                self.resume_suspended_watch(suspended_watch)
            }
            (Screen::Watch(watch), Action::RunMove(RunMove::BeforeJump))
                if !watch.player.has_jump_origin() =>
            {
                let suspended_watch = watch.suspended_watch.take();
                self.resume_suspended_watch(suspended_watch)
            }
            // Return to the position before the last jump, and then forget that jump, so that
            // pressing the same key again returns to the suspended search.
            (Screen::Watch(watch), Action::RunMove(RunMove::BeforeJump))
                if watch.suspended_watch.is_some() =>
            {
                let reply = watch.update(action, prefs);
                watch.player.clear_jump_origin();
                reply
            }
            (Screen::Watch(watch), _) => watch.update(action, prefs),
            (Screen::Quiz(quiz), _) => quiz.update(action, prefs),
            (Screen::Manual(manual), _) => manual.update(action),
            (Screen::Compare(compare), _) => compare.update(action),
        }
    }

    /// Suspends the search, and lets the user continue by hand from the queens on its board.
    fn switch_to_manual_play(&mut self) -> ActionResponse {
        let Some(watch) = self.watch_screen() else { return ActionResponse::Done };
        let search = watch.search();
        if search.with_algorithm(Algorithm::default(), None).validate().is_err() {
            return ActionResponse::Notice(msg!("notice.not-queens"));
        }
        let manual_screen = ManualScreen::from_watch(watch);
        let reply = if !ManualScreen::can_continue_from_manual_board(search) {
            ActionResponse::Notice(msg!("notice.by-flags"))
        } else if watch
            .run()
            .queens()
            .iter()
            .any(|queen| !manual_screen.manual.queens().contains(queen))
        {
            ActionResponse::Notice(msg!("notice.left-out"))
        } else {
            ActionResponse::Done
        };
        let old = std::mem::replace(self, Screen::Manual(Box::new(manual_screen)));
        if let (Screen::Watch(mut watch), Screen::Manual(manual_screen)) = (old, self) {
            let _ = watch.stop_jump_and_pause();
            manual_screen.suspended_watch = Some(watch);
        }
        reply
    }

    fn resume_suspended_watch(
        &mut self,
        suspended_watch: Option<Box<WatchScreen>>,
    ) -> ActionResponse {
        let Some(watch) = suspended_watch else {
            return ActionResponse::Notice(msg!("notice.no-jump"));
        };
        *self = Screen::Watch(watch);
        ActionResponse::Done
    }

    /// Handles a click on a square, an array element, a tree node or a line of code.
    pub fn handle_click(&mut self, target: PointerTarget) {
        match (self, target) {
            (Screen::Manual(screen), PointerTarget::Square(square)) => {
                screen.manual.toggle_queen(square)
            }
            (Screen::Quiz(quiz), target) => {
                quiz.update_watch_and_record_answer(|watch| watch.handle_click(target))
            }
            (screen, target) => {
                if let Some(watch) = screen.watch_screen_mut() {
                    watch.handle_click(target);
                }
            }
        }
    }

    /// Restarts the screen on a board of another size. A watch screen keeps the previous search, so
    /// that the user can return to that search.
    fn change_board_size(&mut self, delta: isize, prefs: &Prefs) -> ActionResponse {
        let n = self.runnable().search().n.saturating_add_signed(delta);
        let search = Search { n, ..self.runnable().search().clone() };
        if !(1..=MAX_N).contains(&n) {
            return ActionResponse::Notice(msg!("notice.size-limit", most = MAX_N));
        }
        if let Err(error) = search.validate() {
            return ActionResponse::Notice(
                BoardNotation::new(&search, prefs.base).describe_search_error(&search, error),
            );
        }
        let panes = self.panes();
        let resized = match &*self {
            Screen::Watch(_) => Screen::watch(&search, prefs),
            Screen::Quiz(screen) => Screen::quiz(&search, screen.quiz.seed, prefs),
            Screen::Manual(_) => Screen::manual(&search),
            Screen::Compare(screen) => Screen::compare(
                [&search, &Search { n, ..screen.race.runs()[1].search().clone() }],
                prefs,
            ),
        };
        if let (Screen::Watch(old), Screen::Watch(new)) =
            (std::mem::replace(self, resized), &mut *self)
        {
            new.suspended_watch = Some(old.into_suspended());
        }
        if let Some(panes) = panes {
            self.set_panes(panes);
        }
        ActionResponse::Done
    }

    /// Describes the screen as it is now. This is the inverse of [`Screen::open`].
    pub fn to_scene(&self, base: usize) -> Scene {
        let step = self.runnable().position();
        let mut scene = Scene::for_watching(self.runnable().search(), base);
        scene.start = StartPosition::Step(step);
        scene.by_lines = self.is_stepping_by_lines();
        match self {
            Screen::Watch(watch) => {
                scene.start = StartPosition::Line(RunPosition {
                    step,
                    line: watch.player.run_position().line,
                });
                scene.view = watch.panes.view;
            }
            Screen::Quiz(screen) => scene.mode = SceneMode::Quiz { seed: screen.quiz.seed },
            Screen::Manual(screen) => {
                scene.mode = SceneMode::Manual;
                scene.puzzle = screen.manual.search_with_queens_fixed().puzzle;
            }
            Screen::Compare(screen) => {
                let [_, rival] = screen.race.runs().map(Run::search);
                scene.mode = SceneMode::Compare { rival: rival.algorithm };
                // Both algorithms fill the board in the same order (by rows or by columns). The
                // scene must state that order unless it is the default for both of them.
                scene.order = scene.order.or(Scene::for_watching(rival, base).order);
            }
        }
        scene
    }

    /// Returns the watch screen, or `None` for manual play and for a comparison.
    pub fn watch_screen(&self) -> Option<&WatchScreen> {
        match self {
            Screen::Watch(watch) => Some(watch),
            Screen::Quiz(quiz) => Some(&quiz.watch),
            Screen::Manual(_) | Screen::Compare(_) => None,
        }
    }

    pub fn is_stepping_by_lines(&self) -> bool {
        self.watch_screen().is_some_and(WatchScreen::is_stepping_by_lines)
    }

    pub fn watch_screen_mut(&mut self) -> Option<&mut WatchScreen> {
        match self {
            Screen::Watch(watch) => Some(watch),
            Screen::Quiz(quiz) => Some(&mut quiz.watch),
            Screen::Manual(_) | Screen::Compare(_) => None,
        }
    }

    pub fn runnable(&self) -> &dyn RunnableScreen {
        match self {
            Screen::Watch(watch) => &**watch,
            Screen::Quiz(quiz) => &quiz.watch,
            Screen::Manual(manual) => &**manual,
            Screen::Compare(compare) => &**compare,
        }
    }

    pub fn runnable_mut(&mut self) -> &mut dyn RunnableScreen {
        match self {
            Screen::Watch(watch) => &mut **watch,
            Screen::Quiz(quiz) => &mut quiz.watch,
            Screen::Manual(manual) => &mut **manual,
            Screen::Compare(compare) => &mut **compare,
        }
    }

    /// Returns the screen's panes, or `None` for a comparison, which shows only two boards.
    pub fn panes(&self) -> Option<PaneSettings> {
        match self {
            Screen::Manual(manual) => Some(manual.panes),
            _ => self.watch_screen().map(|watch| watch.panes),
        }
    }

    /// Returns the views that the screen's tabs offer.
    pub fn views(&self) -> &'static [View] {
        self.subject_kind().views()
    }

    pub fn subject_kind(&self) -> SubjectKind {
        self.watch_screen().map_or(SubjectKind::BuiltIn, WatchScreen::subject_kind)
    }

    fn set_panes(&mut self, panes: PaneSettings) {
        if let Screen::Manual(manual) = self {
            manual.panes = panes;
        } else if let Some(watch) = self.watch_screen_mut() {
            watch.panes = panes;
        }
    }
}
