//! One search, stepped through. A quiz and a replay are each built on this screen.

use super::Running;
use crate::app::keys::Scope;
use crate::app::{
    Action, Asking, Gallery, Move, Panes, Playback, Player, Pointer, Prefs, Prompt, Purpose, Reply,
    Speed, Target, UntilMenu,
};
use crate::classroom::{Answer, Question, QuestionKind, View};
use crate::engine::{Event, Run, STEPS_COMPARED, Search, first_difference};
use crate::text::msg;
use crate::text::names::Names;

pub struct Watch {
    pub player: Player,
    pub playback: Playback,
    pub panes: Panes,
    /// Whether the arrows and playback go by lines, where they can.
    pub(super) by_lines: bool,
    pub dialog: Option<Dialog>,
    pub asking: Option<Asking>,
    /// Whether the bug's line and its fix are shown.
    pub revealed: bool,
    pub pointer: Option<Pointer>,
    /// The search before a change of N, or before queens were placed by hand.
    pub set_aside: Option<Box<Watch>>,
}

pub enum Dialog {
    Goto(Prompt),
    Until(UntilMenu),
    Gallery(Box<Gallery>),
}

impl Watch {
    pub fn new(start: Run, prefs: &Prefs) -> Watch {
        Watch {
            player: Player::new(start),
            playback: prefs.playback(),
            panes: Panes::new(prefs.view),
            by_lines: prefs.by_lines,
            dialog: None,
            asking: None,
            revealed: false,
            pointer: None,
            set_aside: None,
        }
    }

    pub fn run(&self) -> &Run {
        self.player.run()
    }

    /// This search, paused, or the one before it if this was only passed on the way to another N.
    pub fn worth_returning_to(mut self: Box<Watch>) -> Box<Watch> {
        let _ = self.halt();
        match self.set_aside.take() {
            Some(earlier) if self.position() == 0 => earlier,
            _ => self,
        }
    }

    /// A student's program has no lines that we know, and a question is about a step.
    pub fn is_by_lines(&self) -> bool {
        self.by_lines && !self.run().is_recorded() && self.asking.is_none()
    }

    pub fn scopes(&self) -> Vec<Scope> {
        match self.pointer.as_ref().map(|pointer| pointer.purpose) {
            Some(Purpose::Clicked) => {
                [vec![Scope::Clicked], self.scopes_without_pointer()].concat()
            }
            Some(Purpose::Why) => vec![Scope::Why, Scope::Pointer],
            Some(Purpose::Until(_)) => vec![Scope::Pointer],
            None => self.scopes_without_pointer(),
        }
    }

    fn scopes_without_pointer(&self) -> Vec<Scope> {
        match &self.dialog {
            Some(Dialog::Until(_)) => vec![Scope::Until],
            Some(Dialog::Goto(_)) => vec![Scope::Goto],
            Some(Dialog::Gallery(_)) => vec![Scope::Gallery],
            None if self.open_question().is_some() => vec![Scope::Question],
            None if self.asking.is_some() => vec![Scope::Playout],
            None if self.run().is_recorded() => vec![Scope::Replay, Scope::Run, Scope::Watch],
            None if self.search().bug.is_some() => {
                vec![Scope::Bug, Scope::Run, Scope::Watch, Scope::Views]
            }
            None => vec![Scope::Run, Scope::Watch, Scope::Views],
        }
    }

    pub fn update(&mut self, action: Action, prefs: &Prefs) -> Reply {
        if let Some(reply) = self.update_inquiry(action, prefs) {
            return reply;
        }
        if self.dialog.is_some() {
            return self.update_dialog(action);
        }
        match action {
            Action::PlayPause if self.shown_question().is_some() => return self.go_on(),
            Action::PlayPause => {
                return self.playback.toggle(self.is_finished() && !self.is_jumping());
            }
            Action::Move(Move::Forward) if self.is_by_lines() => return self.go(Move::NextLine),
            Action::Move(Move::Back) if self.is_by_lines() => return self.go(Move::PreviousLine),
            Action::Move(way) => return self.go(way),
            Action::ByLines => self.set_by_lines(!self.by_lines),
            Action::Faster | Action::Slower | Action::PauseAtSolutions => {
                return self.playback.adjust(action);
            }
            Action::FirstMistake => return self.go_to_difference(prefs),
            Action::Reveal => return self.reveal(!self.revealed),
            Action::OpenGoto => self.dialog = Some(Dialog::Goto(Prompt::default())),
            Action::OpenGallery => self.open_gallery(Gallery::near(self.run())),
            Action::Ask => return self.ask(None),
            Action::Select(down, right) => {
                if let Some(asking) = &mut self.asking {
                    asking.move_cursor(down, right);
                }
            }
            Action::Confirm => self.answer(self.open_question().map(|asking| asking.cursor)),
            Action::ShowAnswer => self.answer(None),
            Action::GoOn => return self.go_on(),
            Action::Escape => return self.escape(),
            _ => self.panes.update(action),
        }
        Reply::Done
    }

    fn update_dialog(&mut self, action: Action) -> Reply {
        let is_symmetric = self.search().is_symmetric();
        match (&mut self.dialog, action) {
            (_, Action::Escape) => self.dialog = None,
            (_, Action::Confirm) => {
                let destination = match self.dialog.take() {
                    Some(Dialog::Goto(prompt)) => prompt.destination(),
                    Some(Dialog::Gallery(gallery)) => {
                        gallery.solutions().get(gallery.current()).map(|found| Move::To(found.step))
                    }
                    Some(Dialog::Until(_)) | None => None,
                };
                return destination.map_or(Reply::Done, |way| self.go(way));
            }
            (Some(Dialog::Goto(prompt)), _) => prompt.edit(action),
            (Some(Dialog::Gallery(gallery)), Action::Select(pages, boards)) => {
                gallery.select(pages, boards)
            }
            (Some(Dialog::Gallery(gallery)), Action::Group) if is_symmetric => {
                **gallery = Gallery::first(!gallery.grouped)
            }
            (_, Action::Group) => return Reply::Say(msg!("notice.no-symmetry")),
            _ => {}
        }
        Reply::Done
    }

    /// Most moves are over in the first slice, before the next key is looked at.
    pub fn go(&mut self, way: Move) -> Reply {
        self.playback.pause();
        self.playback.stop = None;
        self.player.request(way);
        self.player.work_on_jump()
    }

    fn set_by_lines(&mut self, by_lines: bool) {
        self.by_lines = by_lines;
        if !by_lines {
            self.player.back_to_step();
        }
    }

    pub fn open_gallery(&mut self, gallery: Gallery) {
        self.playback.pause();
        self.dialog = Some(Dialog::Gallery(Box::new(gallery)));
    }

    /// Goes to where a program with a bug first parts from the right one.
    fn go_to_difference(&mut self, prefs: &Prefs) -> Reply {
        let Some((step, should)) = first_difference(self.search()) else {
            return Reply::Say(msg!("notice.no-difference", steps = STEPS_COMPARED));
        };
        let square =
            Names::of(self.search(), prefs.base).square(should.square().unwrap_or_default());
        let key = match should {
            Event::Place(_) => "notice.should-place",
            Event::Reject(..) => "notice.should-reject",
            Event::Unplace(_) => "notice.should-unplace",
            Event::Solution | Event::Discard | Event::Wipeout(_) => "notice.should-report",
        };
        self.go(Move::To(step)).or(Reply::Say(msg!(key, square = square)))
    }

    pub fn reveal(&mut self, is_shown: bool) -> Reply {
        self.revealed = is_shown;
        match self.search().bug {
            Some(bug) if is_shown => {
                self.panes = Panes::new(View::Code);
                Reply::Say(msg!(format!("bug.{}", bug.into_str())))
            }
            _ => Reply::Done,
        }
    }

    pub fn open_question(&self) -> Option<&Asking> {
        self.asking.as_ref().filter(|asking| asking.is_open(self.run()))
    }

    /// Asks about the step on screen.
    pub fn ask(&mut self, kind: Option<QuestionKind>) -> Reply {
        self.playback.pause();
        self.player.stop();
        self.player.back_to_step();
        let question = kind.and_then(|kind| Question::about(self.run(), kind));
        self.asking = question.or_else(|| Question::any(self.run())).map(Asking::new);
        if kind.is_none() {
            self.panes.diagonals = None;
        }
        if self.asking.is_none() { Reply::Say(msg!("notice.no-question")) } else { Reply::Done }
    }

    /// Takes an answer, or `None` to have it shown.
    fn answer(&mut self, given: Option<Answer>) {
        if let Some(asking) = &mut self.asking
            && asking.is_open(self.player.run())
        {
            asking.answer(given);
        }
    }

    /// The question, once the search has come to it.
    pub fn shown_question(&self) -> Option<&Asking> {
        self.asking.as_ref().filter(|asking| asking.is_shown(self.run()))
    }

    /// Hurries playback to the question. From there, closes it and plays out its answer.
    fn go_on(&mut self) -> Reply {
        let Some(asking) = &self.asking else { return Reply::Done };
        if !asking.is_shown(self.run()) {
            return self.go(Move::To(asking.question.at()));
        }
        self.playback.stop = Some(asking.question.outcome().steps());
        self.playback.play();
        self.asking = None;
        Reply::Done
    }

    /// A click gives an answer where one is wanted, and otherwise asks why.
    pub fn point_at(&mut self, target: Target) {
        let Some(asking) = &self.asking else { return self.move_pointer_to(target) };
        match (asking.cursor, target) {
            (Answer::Square(_), Target::Square(square)) => {
                self.answer(Some(Answer::Square(square)))
            }
            (Answer::Cell(_), Target::Cell(cell)) => self.answer(Some(Answer::Cell(cell))),
            _ => {}
        }
    }

    /// Undoes one thing, the most recent first.
    fn escape(&mut self) -> Reply {
        let is_idle = !self.is_jumping() && !self.playback.is_playing();
        if is_idle && self.asking.take().is_none() {
            self.panes.diagonals = None;
        }
        self.halt()
    }

    /// Stops a jump, and pauses.
    pub fn halt(&mut self) -> Reply {
        self.playback.pause();
        if !self.is_jumping() {
            return Reply::Done;
        }
        self.player.stop();
        Reply::Say(msg!("notice.stopped"))
    }

    fn play(&mut self) {
        let before = self.position();
        let stop = self
            .asking
            .as_ref()
            .map(|asking| asking.question.at())
            .or(self.playback.stop)
            .unwrap_or(u64::MAX);
        // At `max` no line could be seen.
        if self.is_by_lines() && self.playback.speed != Speed::MAX {
            let at_solution = self.playback.pause_at_solutions;
            let (lines, has_stopped) =
                self.player.play_lines(self.playback.due(), at_solution, stop);
            return if has_stopped { self.playback.pause() } else { self.playback.took(lines) };
        }
        let most = self.playback.due().min(stop.saturating_sub(before));
        let has_stopped =
            self.player.play(most, self.playback.pause_at_solutions && self.asking.is_none());
        self.playback.took(self.position() - before);
        if has_stopped || self.position() >= stop {
            self.playback.pause();
        }
    }
}

impl Running for Watch {
    fn search(&self) -> &Search {
        self.run().search()
    }

    fn position(&self) -> u64 {
        self.run().steps()
    }

    fn is_finished(&self) -> bool {
        if self.is_by_lines() { self.player.is_at_last_line() } else { self.run().is_finished() }
    }

    fn is_jumping(&self) -> bool {
        self.player.is_jumping()
    }

    fn is_busy(&self) -> bool {
        let is_filling =
            matches!(&self.dialog, Some(Dialog::Gallery(gallery)) if gallery.is_working());
        is_filling
            || self.is_jumping()
            || self.playback.due() > 0
            || self.player.survey().is_working()
    }

    fn work(&mut self) -> Reply {
        if let Some(Dialog::Gallery(gallery)) = &mut self.dialog
            && gallery.is_working()
        {
            self.player.work_on_gallery(gallery);
            return Reply::Done;
        }
        if self.is_jumping() {
            return self.player.work_on_jump();
        }
        if self.playback.due() > 0 {
            self.play();
            let here = self.position();
            self.playback.stop.take_if(|stop| *stop <= here);
        }
        // Never starved by playback, so that the length appears at `max` speed too.
        self.player.work_on_survey();
        Reply::Done
    }

    fn playback(&self) -> Option<&Playback> {
        Some(&self.playback)
    }

    fn playback_mut(&mut self) -> Option<&mut Playback> {
        Some(&mut self.playback)
    }
}
