//! Giving a lesson. The remote's two keys go through its pages and their beats; every other key
//! works as usual, and one brings the page's scene back.

use super::{App, Effect, Gallery, Mode, Move, Overlay, Speed};
use crate::classroom::lesson::{Activity, BUILT_IN, Beat, Lesson, Page};
use crate::text::msg;

pub struct Presenter {
    pub lesson: Lesson,
    /// Its place among the built-in lessons, which run on into each other.
    pub number: Option<usize>,
    pub page: usize,
    /// How many of the page's beats have begun.
    begun: usize,
    /// For the pages that name no speed.
    usual_speed: Speed,
    /// Whether the teacher has stepped away from the page's scene.
    pub strayed: bool,
}

impl Presenter {
    pub fn current(&self) -> &Page {
        &self.lesson.pages[self.page]
    }

    pub fn next_beat(&self) -> Option<Beat> {
        self.current().beats.get(self.begun).copied()
    }

    /// The step that the page is playing to.
    pub(super) fn stop(&self) -> Option<u64> {
        match self.current().beats[..self.begun].last() {
            Some(&Beat::PlayTo(step)) if !self.strayed => Some(step),
            _ => None,
        }
    }
}

impl App {
    pub fn present(&mut self, lesson: Lesson, number: Option<usize>) {
        let usual_speed =
            self.lesson.as_ref().map_or(self.playback.speed, |presenter| presenter.usual_speed);
        self.lesson =
            Some(Presenter { lesson, number, page: 0, begun: 0, usual_speed, strayed: false });
        self.quiz = None;
        self.stage_page();
    }

    pub fn present_built_in(&mut self, number: usize) {
        self.present(Lesson::built_in(number, self.prefs.order), Some(number));
    }

    /// Sets the scene as the page opens.
    pub(super) fn stage_page(&mut self) {
        let Some(presenter) = &mut self.lesson else { return };
        (presenter.begun, presenter.strayed) = (0, false);
        let page = presenter.current().clone();
        self.playback.speed = page.speed.map_or(presenter.usual_speed, Speed::per_second);
        self.playback.pause_at_solutions = false;
        match &page.activity {
            Activity::Watch => self.watch(&page.search),
            Activity::Manual => self.play_by_hand(&page.search),
            Activity::Compare(rival) => self.compare([&page.search, rival]),
        }
        (self.view, self.diagonals, self.overlay) = (page.view, page.diagonals, None);
        match &mut self.mode {
            Mode::Race(race) => race.request(Move::To(page.step)),
            _ if page.step > 0 => self.player.open_at(crate::engine::Goal::Step(page.step)),
            _ => {}
        }
        self.work_on_jump();
    }

    pub(super) fn lesson_forward(&mut self) -> Option<Effect> {
        let presenter = self.lesson.as_ref()?;
        if let Some(stop) =
            presenter.stop().filter(|&stop| stop > self.position() && !self.is_finished())
        {
            return self.go(Move::To(stop));
        }
        match presenter.next_beat() {
            // The beats were written for the page's own scene.
            Some(Beat::PlayTo(_) | Beat::Ask(_)) if presenter.strayed => {
                let begun = presenter.begun;
                self.stage_page();
                return (begun == 0).then(|| self.lesson_forward()).flatten();
            }
            Some(beat) => return self.begin(beat),
            None if presenter.page + 1 < presenter.lesson.pages.len() => {
                self.turn_to(presenter.page + 1)
            }
            None => match presenter.number.filter(|number| number + 1 < BUILT_IN.len()) {
                Some(number) => self.present_built_in(number + 1),
                None => self.notice = Some(msg!("notice.lesson-over")),
            },
        }
        None
    }

    pub(super) fn lesson_back(&mut self) {
        let Some(presenter) = &self.lesson else { return };
        match (presenter.page, presenter.number) {
            _ if presenter.begun > 0 => self.stage_page(),
            (0, Some(number @ 1..)) => {
                self.present_built_in(number - 1);
                self.turn_to(usize::MAX);
            }
            (page, _) => self.turn_to(page.saturating_sub(1)),
        }
    }

    fn turn_to(&mut self, page: usize) {
        if let Some(presenter) = &mut self.lesson {
            presenter.page = page.min(presenter.lesson.pages.len() - 1);
        }
        self.stage_page();
    }

    fn begin(&mut self, beat: Beat) -> Option<Effect> {
        if self.is_jumping() && matches!(beat, Beat::Ask(_)) {
            return None;
        }
        self.lesson.as_mut()?.begun += 1;
        self.overlay = None;
        match beat {
            Beat::PlayTo(_) => self.playback.play(),
            Beat::Ask(kind) => self.ask(Some(kind)),
            Beat::Mistake => return self.go_to_mistake(),
            Beat::Reveal => {
                self.revealed = false;
                self.reveal();
            }
            Beat::Gallery | Beat::Classes => {
                let grouped = beat == Beat::Classes && self.player.run().search().is_symmetric();
                self.overlay = Some(Overlay::Gallery(Box::new(Gallery::first(grouped))));
            }
        }
        None
    }
}
