//! Giving a lesson. The remote's two keys go through its pages and their beats; every other key
//! goes to the page's screen, and one brings the page's scene back.

use super::{Running, Screen, Watch};
use crate::app::keys::Scope;
use crate::app::{Action, Gallery, Move, Panes, Playback, Prefs, Reply, Speed, Target};
use crate::classroom::Part;
use crate::classroom::lesson::{Beat, CLASS, Focus, Lesson, Page, ScenePage};
use crate::classroom::scene::Scene;
use nqueens_engine::Search;
use nqueens_text::{Message, msg};

/// The work that is done at once to bring back a beat: a few seconds. Any more is done on screen.
const MAX_SLICES: usize = 3_000;

pub struct LessonScreen {
    pub lesson: Lesson,
    /// Its place among the built-in lessons, if it is one.
    pub number: Option<usize>,
    pub page: usize,
    /// The screen that shows the page's scene. A text page has no screen.
    pub screen: Option<Screen>,
    /// How many of the page's beats have begun.
    pub begun: usize,
    /// The option of the page's own question that is pointed at, or was given as the answer.
    pub picked: Option<usize>,
    /// Whether the teacher has stepped away from the page's scene.
    pub strayed: bool,
    /// Whether the scene is drawn for a slide, which has the text apart.
    pub is_printed: bool,
}

impl LessonScreen {
    pub fn new(lesson: Lesson, number: Option<usize>, prefs: &Prefs) -> LessonScreen {
        let screen = open(&lesson.pages[0], prefs);
        LessonScreen {
            lesson,
            number,
            page: 0,
            screen,
            begun: 0,
            picked: None,
            strayed: false,
            is_printed: false,
        }
    }

    pub fn built_in(number: usize, prefs: &Prefs) -> LessonScreen {
        LessonScreen::new(Lesson::built_in(number, prefs.course()), Some(number), prefs)
    }

    /// A page of the built-in lesson at `place`, or else of the whole class.
    pub fn built_in_at(
        place: Option<usize>,
        wanted: usize,
        prefs: &Prefs,
    ) -> Result<LessonScreen, Message> {
        // The lessons of the class are read one at a time, since each takes a moment.
        let places = place.map_or(0..CLASS, |place| place..place + 1);
        let lessons = places.map(|place| LessonScreen::built_in(place, prefs));
        LessonScreen::at_page(lessons, wanted, prefs)
    }

    /// The one of some lessons that has the `wanted` page, counted from 1 through them all.
    pub fn at_page(
        lessons: impl Iterator<Item = LessonScreen>,
        wanted: usize,
        prefs: &Prefs,
    ) -> Result<LessonScreen, Message> {
        let mut before = 0;
        for mut lesson in lessons {
            let pages = lesson.lesson.pages.len();
            if (before + 1..=before + pages).contains(&wanted) {
                lesson.turn_to(wanted - before - 1, prefs);
                return Ok(lesson);
            }
            before += pages;
        }
        Err(msg!("lesson.no-page", page = wanted, last = before))
    }

    pub fn current(&self) -> &Page {
        &self.lesson.pages[self.page]
    }

    /// Returns the search on screen. On a text page, this is the search that the text is about.
    pub fn search(&self) -> &Search {
        self.running().map_or(&self.current().search, Running::search)
    }

    pub fn playback_mut(&mut self) -> Option<&mut Playback> {
        self.screen.as_mut()?.running_mut().playback_mut()
    }

    fn running(&self) -> Option<&dyn Running> {
        Some(self.screen.as_ref()?.running())
    }

    fn watched(&self) -> Option<&Watch> {
        self.screen.as_ref()?.watched()
    }

    fn is_jumping(&self) -> bool {
        self.running().is_some_and(Running::is_jumping)
    }

    pub fn next_beat(&self) -> Option<Beat> {
        self.current().beats.get(self.begun).copied()
    }

    /// What the page shows, for as long as its own view is up.
    pub fn focus(&self) -> Option<&Focus> {
        let page = self.current().scene_page()?;
        let is_own_view =
            self.screen.as_ref()?.panes().is_none_or(|panes| panes.view == page.scene.view);
        let is_own_algorithm = self.search().algorithm == page.scene.algorithm;
        if is_own_view && is_own_algorithm { Some(&page.focus) } else { None }
    }

    /// Whether nothing has happened on the page yet.
    pub fn is_at_start(&self) -> bool {
        self.begun == 0 && !self.strayed
    }

    pub fn scopes(&self) -> Vec<Scope> {
        let mut scopes = self.screen.as_ref().map_or_else(Vec::new, Screen::scopes);
        if let Some(page) = self.current().scene_page()
            && page.focus.hides_all(self.search().left_out)
        {
            scopes.retain(|&scope| scope != Scope::Without);
        }
        if self.is_choosing() && scopes.first().is_none_or(|&scope| scope == Scope::Run) {
            scopes.insert(0, Scope::Choosing);
        }
        match scopes.first().copied().unwrap_or(Scope::Lesson) {
            Scope::Gallery => scopes.insert(0, Scope::Lesson),
            scope if scope.is_dialog() => {}
            _ => scopes.insert(0, Scope::Lesson),
        }
        scopes
    }

    pub fn update(&mut self, action: Action, prefs: &Prefs) -> Reply {
        match action {
            Action::NextPage => return self.forward(prefs),
            Action::PreviousPage => return self.back(prefs),
            Action::ReturnToPage => self.turn_to(self.page, prefs),
            Action::Select(..) | Action::Digit(_) | Action::Confirm
                if self.scopes().contains(&Scope::Choosing) =>
            {
                self.choose(action)
            }
            _ => return self.pass_on(action, prefs),
        }
        Reply::Done
    }

    /// Whether the page's own question is on screen, and waits for its answer.
    pub fn is_choosing(&self) -> bool {
        self.next_beat() == Some(Beat::Choose) && (self.screen.is_none() || self.focus().is_some())
    }

    /// The arrows point at an option. Its number, or Enter, gives it as the answer.
    fn choose(&mut self, action: Action) {
        let Some(last) = self.current().choice.as_ref().map(|choice| choice.count() - 1) else {
            return;
        };
        match action {
            Action::Select(down, _) => {
                self.picked =
                    Some(self.picked.map_or(0, |it| it.saturating_add_signed(down).min(last)))
            }
            Action::Digit(digit) => {
                if let Some(index) =
                    (digit as usize).checked_sub('1' as usize).filter(|&it| it <= last)
                {
                    (self.picked, self.begun) = (Some(index), self.begun + 1);
                }
            }
            _ => self.begun += usize::from(self.picked.is_some()),
        }
    }

    fn pass_on(&mut self, action: Action, prefs: &Prefs) -> Reply {
        if self.screen.as_ref().is_some_and(|screen| self.leaves_the_script(screen, action)) {
            self.strayed = true;
            if let Some(playback) = self.playback_mut() {
                playback.stop = None;
            }
        }
        if action == Action::GoOn && !self.strayed {
            return self.forward(prefs);
        }
        let page = self.lesson.pages[self.page].scene_page();
        let (Some(page), Some(screen)) = (page, &mut self.screen) else { return Reply::Done };
        let panes = screen.panes();
        let reply = screen.update(action, &page_prefs(page, prefs));
        // A remote sends Esc after every F5, and that must not undo the scene.
        if let (Action::Escape, Some(panes)) = (action, panes) {
            screen.set_panes(panes);
        }
        self.keep_up_with_question();
        reply
    }

    pub fn point_at(&mut self, target: Target) {
        let Some(screen) = &mut self.screen else { return };
        screen.point_at(target);
        self.strayed |= self.search().left_out != self.current().search.left_out;
        self.keep_up_with_question();
    }

    /// The class may have answered by itself, or closed the question.
    fn keep_up_with_question(&mut self) {
        let is_open = self.watched().is_some_and(|watch| watch.open_question().is_some());
        if self.next_beat() == Some(Beat::Answer) && !is_open {
            self.begun += 1;
        }
        if self.next_beat() == Some(Beat::PlayOut) && !self.is_asking() {
            self.begun += 1;
        }
    }

    fn is_asking(&self) -> bool {
        self.watched().is_some_and(|watch| watch.has_question())
    }

    fn leaves_the_script(&self, screen: &Screen, action: Action) -> bool {
        let running = screen.running();
        match action {
            Action::Move(_)
            | Action::Smaller
            | Action::Larger
            | Action::HandOver
            | Action::TakeOver
            | Action::OpenUntil
            | Action::AskWhy
            | Action::Ask
            | Action::FirstMistake => true,
            Action::Confirm => {
                let scope = screen.scopes()[0];
                scope.is_dialog() || matches!(scope, Scope::Clicked | Scope::Switching)
            }
            Action::PlayPause => {
                let is_playing = running.playback().is_some_and(|playback| playback.is_playing());
                !is_playing
                    && !self.is_asking()
                    && !running.is_finished()
                    && self.playing_to().is_none()
            }
            _ => false,
        }
    }

    /// The step that the page is playing to, if that is still ahead.
    fn playing_to(&self) -> Option<u64> {
        let running = self.running()?;
        running.playback()?.stop.filter(|&stop| stop > running.position() && !running.is_finished())
    }

    fn forward(&mut self, prefs: &Prefs) -> Reply {
        if let (Some(stop), Some(screen)) = (self.playing_to(), &mut self.screen) {
            return screen.update(Action::Move(Move::To(stop)), prefs);
        }
        match (self.next_beat(), self.number) {
            // The beats were written for the page's own scene.
            (Some(Beat::PlayTo(_) | Beat::Step | Beat::Ask(_)), _) if self.strayed => {
                let had_begun = self.begun > 0;
                self.turn_to(self.page, prefs);
                if !had_begun {
                    return self.forward(prefs);
                }
            }
            (Some(beat), _) => return self.begin(beat, prefs),
            (None, _) if self.page + 1 < self.lesson.pages.len() => {
                self.turn_to(self.page + 1, prefs)
            }
            (None, Some(number)) if number + 1 < CLASS => {
                *self = LessonScreen::built_in(number + 1, prefs)
            }
            (None, _) => return Reply::Say(msg!("notice.lesson-over")),
        }
        Reply::Done
    }

    /// Undoes one press of PageDown.
    fn back(&mut self, prefs: &Prefs) -> Reply {
        if self.begun > 0 {
            return self.bring_back(self.page, self.begun - 1, prefs);
        }
        if self.strayed {
            self.turn_to(self.page, prefs);
        } else if self.page > 0 {
            return self.bring_back(self.page - 1, usize::MAX, prefs);
        } else if let Some(number @ 1..CLASS) = self.number {
            *self = LessonScreen::built_in(number - 1, prefs);
            return self.bring_back(self.lesson.pages.len() - 1, usize::MAX, prefs);
        }
        Reply::Done
    }

    /// A page as it is once so many of its beats are over. Returns what the last of them says.
    pub fn bring_back(&mut self, page: usize, beats: usize, prefs: &Prefs) -> Reply {
        self.turn_to(page, prefs);
        let mut reply = Reply::Done;
        self.settle(prefs);
        while let Some(beat) = self.next_beat().filter(|_| self.begun < beats && !self.is_jumping())
        {
            reply = self.begin(beat, prefs);
            self.settle(prefs);
        }
        reply
    }

    fn settle(&mut self, prefs: &Prefs) {
        let stop = self.playing_to();
        let Some(screen) = &mut self.screen else { return };
        if let Some(stop) = stop {
            let _ = screen.update(Action::Move(Move::To(stop)), prefs);
        }
        for _ in 0..MAX_SLICES {
            if screen.running().is_jumping() {
                // The page's steps were checked when the lesson was read.
                let _ = screen.running_mut().work();
            }
        }
    }

    pub fn turn_to(&mut self, page: usize, prefs: &Prefs) {
        (self.page, self.begun, self.picked, self.strayed) = (page, 0, None, false);
        self.screen = open(self.current(), prefs);
    }

    fn begin(&mut self, beat: Beat, prefs: &Prefs) -> Reply {
        if self.is_jumping() && matches!(beat, Beat::Ask(_)) {
            return Reply::Done;
        }
        self.begun += 1;
        if let Some(playback) = self.playback_mut() {
            playback.stop = None;
            if let Beat::PlayTo(step) = beat {
                playback.stop = Some(step);
                playback.play();
            }
        }
        let has_code = self.current().scene_page().is_some_and(|page| page.focus.shows(Part::Code));
        let Some(watch) = self.screen.as_mut().and_then(Screen::watched_mut) else {
            return Reply::Done;
        };
        watch.close_dialog();
        match beat {
            Beat::PlayTo(_) | Beat::Choose => {}
            Beat::Step => return watch.update(Action::Move(Move::Forward), prefs),
            Beat::Ask(kind) => return watch.ask(Some(kind)),
            Beat::Answer => return watch.update(Action::ShowAnswer, prefs),
            Beat::PlayOut => return watch.update(Action::GoOn, prefs),
            Beat::Mistake => return watch.update(Action::FirstMistake, prefs),
            Beat::Reveal => {
                let (panes, reply) = (watch.panes, watch.reveal(true));
                if has_code {
                    watch.panes = panes;
                }
                return reply;
            }
            Beat::Gallery => watch.open_gallery(Gallery::first(false)),
            Beat::Classes => watch.open_gallery(Gallery::first(watch.search().is_symmetric())),
        }
        Reply::Done
    }
}

fn page_prefs(page: &ScenePage, prefs: &Prefs) -> Prefs {
    let speed = page.speed.map_or(prefs.speed, Speed::per_second);
    // A page that says what it shows also says whether it goes by lines.
    let by_lines = page.focus.by_lines || (prefs.by_lines && page.focus.parts.is_none());
    Prefs { speed, view: page.scene.view, by_lines, pause_at_solutions: false, ..*prefs }
}

/// Opens the screen for a page's scene. Returns `None` for a text page.
fn open(page: &Page, prefs: &Prefs) -> Option<Screen> {
    let page = page.scene_page()?;
    let prefs = page_prefs(page, prefs);
    let scene = Scene { by_lines: prefs.by_lines, ..page.scene.clone() };
    let mut screen = Screen::open(&scene, &prefs).expect("reading a lesson validates its scenes");
    screen.set_panes(Panes { view: scene.view, diagonals: page.diagonals });
    if let Some(watch) = screen.watched_mut() {
        // The page's step was checked when the lesson was read.
        let _ = watch.player.work_on_jump();
    }
    Some(screen)
}
