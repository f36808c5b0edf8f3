//! One thing that is watched, stepped through. A quiz is built on this screen.

use super::Running;
use crate::app::keys::Scope;
use crate::app::watchable::{Headline, Lookup, Origin, Viewpoint, Watchable};
use crate::app::{
    Action, Asking, Choice, Dialog, Gallery, Lead, Move, Panes, Playback, Player, Pointer, Prefs,
    Prompt, Purpose, Reply, Speed, Target, UntilMenu, Wish, what_if,
};
use crate::classroom::{Answer, Question, QuestionKind, View};
use nqueens_checker::analysis::trace::Extent;
use nqueens_engine::{Removable, Run, Search, Spot, Until};
use nqueens_text::listing::Listing;
use nqueens_text::msg;

pub struct Watch {
    pub player: Player,
    pub playback: Playback,
    pub panes: Panes,
    /// Whether the arrows and playback go by lines, where they can.
    by_lines: bool,
    pub dialog: Option<Dialog>,
    pub asking: Option<Asking>,
    /// Whether the bug's line and its fix are shown.
    pub revealed: bool,
    pub pointer: Option<Pointer>,
    pub wish: Option<Wish>,
    /// Where the screen was to return to, until the user moves. A run may end before that.
    returned_to: Option<Spot>,
    /// How many solutions there are, where lines are left out.
    right_count: Option<u64>,
    /// The search before a change of N, or before queens were placed by hand.
    pub set_aside: Option<Box<Watch>>,
}

impl Watch {
    pub fn new(subject: Box<dyn Watchable>, prefs: &Prefs) -> Watch {
        let has_view = subject.origin().views().contains(&prefs.view);
        let player = Player::new(subject);
        Watch {
            right_count: what_if::right_count(player.run().search()),
            player,
            playback: prefs.playback(),
            panes: Panes::new(if has_view { prefs.view } else { View::Main }),
            by_lines: prefs.by_lines,
            dialog: None,
            asking: None,
            revealed: false,
            pointer: None,
            wish: None,
            returned_to: None,
            set_aside: None,
        }
    }

    pub fn run(&self) -> &Run {
        self.player.run()
    }

    pub fn at(&self) -> Viewpoint<'_> {
        self.player.at(self.is_by_lines())
    }

    pub fn origin(&self) -> Origin {
        self.player.subject().origin()
    }

    pub fn headline(&self, listing: &Listing) -> Option<Headline> {
        if self.search().without.is_empty() {
            return self.player.subject().headline(self.at());
        }
        Some(what_if::headline(self.search(), self.player.survey(), self.right_count, listing))
    }

    /// Closes what belongs to this run, and has the next come back to where this one is.
    pub fn await_new_run(&mut self) {
        (self.dialog, self.asking, self.pointer) = (None, None, None);
        let spot =
            self.returned_to.filter(|_| self.run().is_finished()).unwrap_or(self.player.spot());
        self.wish.get_or_insert(Wish::Return(spot));
    }

    /// Takes in what is now known of a student's run.
    pub fn switch_to(&mut self, subject: Box<dyn Watchable>, prefs: &Prefs) -> Reply {
        self.player.switch_to(subject);
        let moment = self.at().moment();
        self.pointer.take_if(|pointer| pointer.is_lost(&moment));
        self.grant_wish(prefs)
    }

    /// Sets out for the place that is wished for, unless that has yet to be traced.
    pub fn grant_wish(&mut self, prefs: &Prefs) -> Reply {
        let subject = self.player.subject();
        let Some(wish) = self.wish.take_if(|wish| !wish.has_to_wait(subject)) else {
            return Reply::Done;
        };
        if let Wish::Return(spot) = wish {
            self.returned_to = Some(spot);
        }
        match (wish, wish.as_move(subject)) {
            (_, Some(way)) => self.player.request(way),
            (Wish::Start(goal), _) => self.player.open_at(goal),
            _ => return self.go_to_mistake(prefs),
        }
        Reply::Done
    }

    fn forget_wishes(&mut self) {
        (self.wish, self.returned_to) = (None, None);
    }

    /// This search, paused, or the one before it if this was only passed on the way to another N.
    pub fn worth_returning_to(mut self: Box<Watch>) -> Box<Watch> {
        let _ = self.halt();
        match self.set_aside.take() {
            Some(earlier) if self.position() == 0 => earlier,
            _ => self,
        }
    }

    /// A question is about a step. Without steps, there are only lines.
    pub fn is_by_lines(&self) -> bool {
        let wants_lines = self.by_lines && self.origin().has_lines() && self.asking.is_none();
        wants_lines || !self.player.subject().has_steps()
    }

    pub fn scopes(&self) -> Vec<Scope> {
        let own = self.scopes_without_pointer();
        match &self.pointer {
            Some(pointer) => pointer.scopes_over(own),
            None => own,
        }
    }

    fn scopes_without_pointer(&self) -> Vec<Scope> {
        match &self.dialog {
            Some(dialog) => vec![dialog.scope()],
            None if self.open_question().is_some() => vec![Scope::Question],
            None if self.asking.is_some() => vec![Scope::Playout],
            None => {
                let (first, last): (&[Scope], &[Scope]) = match (self.origin(), self.search().bug) {
                    (Origin::Ours, None) if self.search().is_changed() => {
                        (&[Scope::Without], &[Scope::Lines, Scope::Ours])
                    }
                    (Origin::Ours, None) => (&[], &[Scope::Lines, Scope::Ours]),
                    (Origin::Ours, Some(_)) => (&[Scope::Bug], &[Scope::Lines, Scope::Ours]),
                    (Origin::Printed, _) => (&[Scope::Program], &[]),
                    (Origin::Traced, _) => (&[Scope::Program, Scope::Traced], &[Scope::Lines]),
                };
                [first, &[Scope::Run, Scope::Watch, Scope::Views], last].concat()
            }
        }
    }

    pub fn update(&mut self, action: Action, prefs: &Prefs) -> Reply {
        if let Some(choice) = self.choose(action, prefs) {
            return self.carry_out(choice);
        }
        self.pointer = None;
        if matches!(action, Action::PlayPause | Action::Escape) {
            self.forget_wishes();
        }
        if let Some(dialog) = self.dialog.take() {
            return self.update_dialog(dialog, action);
        }
        match action {
            Action::PlayPause if self.shown_question().is_some() => return self.go_on(),
            Action::PlayPause => {
                return self.playback.toggle(self.is_finished() && !self.is_jumping());
            }
            Action::Move(Move::Forward) if self.is_by_lines() => return self.go(Move::NextLine),
            Action::Move(Move::Back) if self.is_by_lines() => return self.go(Move::PreviousLine),
            // A student's program has its printing still to do after the last step.
            Action::Move(Move::LAST) if self.is_by_lines() && self.origin() == Origin::Traced => {
                return self.go(Move::ToLine(Spot { step: u64::MAX, line: usize::MAX }));
            }
            Action::Move(way) => return self.go(way),
            Action::ByLines => self.set_by_lines(!self.by_lines),
            Action::Faster | Action::Slower | Action::PauseAtSolutions => {
                return self.playback.adjust(action);
            }
            Action::FirstMistake => return self.go_to_mistake(prefs),
            Action::Reveal => return self.reveal(!self.revealed),
            Action::OpenGoto => self.dialog = Some(Dialog::Goto(Prompt::default())),
            Action::OpenUntil => {
                self.dialog = Some(Dialog::Until(UntilMenu::new(self.at(), prefs)));
                return self.halt();
            }
            Action::AskWhy => self.point(Pointer {
                target: Target::square(&self.at().moment()),
                purpose: Purpose::Why,
            }),
            Action::LeaveOut => return self.point_at_lines(),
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
            _ => self.panes.update(self.origin().views(), action),
        }
        Reply::Done
    }

    /// `None` if the action is for neither the pointer nor the menu of things to run until.
    fn choose(&mut self, action: Action, prefs: &Prefs) -> Option<Choice> {
        let at = self.player.at(self.is_by_lines());
        match &mut self.dialog {
            Some(Dialog::Until(menu)) => Some(menu.update(action, at, prefs)),
            _ => self.pointer.as_ref()?.update(action, at, prefs.base),
        }
    }

    fn carry_out(&mut self, choice: Choice) -> Reply {
        if !matches!(choice, Choice::Stay | Choice::Switch(_)) {
            (self.dialog, self.pointer) = (None, None);
        }
        match choice {
            Choice::Stay | Choice::Close => {}
            Choice::Point(pointer) => self.point(pointer),
            Choice::Switch(line) => return self.switch(line),
            Choice::Follow(Lead::To(spot)) => return self.go(Move::ToLine(spot)),
            Choice::Follow(Lead::Until(until, direction)) => {
                // A call, a return or a line can be seen only by lines.
                self.by_lines |=
                    matches!(until, Until::Call(_) | Until::Return(_) | Until::Line(_));
                self.playback.pause();
                self.forget_wishes();
                return self.player.run_until(until, direction, self.is_by_lines());
            }
        }
        Reply::Done
    }

    fn point_at_lines(&mut self) -> Reply {
        let (lines, without) = (self.search().removable(), self.search().without);
        let Some(&line) = lines.iter().find(|&&line| without.has(line)).or(lines.first()) else {
            return Reply::Say(msg!("what-if.no-lines"));
        };
        self.point(Pointer { target: Target::Line(line), purpose: Purpose::Why });
        Reply::Done
    }

    /// Runs the search again to the same step, with or without a line.
    fn switch(&mut self, line: Removable) -> Reply {
        let has_fallen_short = self.is_jumping() || self.run().is_finished();
        let spot =
            self.returned_to.filter(|_| has_fallen_short).unwrap_or(Spot::at(self.position()));
        let search =
            Search { without: self.search().without.switched(line), ..self.search().clone() };
        self.right_count = what_if::right_count(&search);
        self.player = Player::new(Box::new(search));
        let reply = self.go(Move::ToLine(spot));
        self.player.forget_jump();
        self.returned_to = Some(spot);
        reply
    }

    /// Points by the keys, in a view that shows the target.
    fn point(&mut self, pointer: Pointer) {
        self.playback.pause();
        // The way back to the same step goes on while another line is chosen.
        if !pointer.is_on_line() {
            let _ = self.halt();
        }
        let view = pointer.view_from(self.panes.view);
        if view != self.panes.view {
            self.panes = Panes::new(view);
        }
        self.pointer = Some(pointer);
    }

    fn update_dialog(&mut self, mut dialog: Dialog, action: Action) -> Reply {
        match action {
            Action::Escape => Reply::Done,
            Action::Confirm => dialog.destination().map_or(Reply::Done, |way| self.go(way)),
            _ => {
                let reply = dialog.edit(action, self.search());
                self.dialog = Some(dialog);
                reply
            }
        }
    }

    /// Most moves are over in the first slice, before the next key is looked at.
    pub fn go(&mut self, way: Move) -> Reply {
        self.playback.pause();
        self.playback.stop = None;
        self.forget_wishes();
        self.player.request(way);
        self.player.work_on_jump()
    }

    fn set_by_lines(&mut self, by_lines: bool) {
        self.by_lines = by_lines;
        if !self.is_by_lines() {
            self.player.back_to_step();
        }
    }

    pub fn open_gallery(&mut self, gallery: Gallery) {
        self.playback.pause();
        self.dialog = Some(Dialog::Gallery(Box::new(gallery)));
    }

    fn go_to_mistake(&mut self, prefs: &Prefs) -> Reply {
        match self.player.subject().find_mistake(prefs.base) {
            Lookup::Found(spot, notice) => {
                self.go(Move::ToLine(spot)).or(notice.map_or(Reply::Done, Reply::Say))
            }
            Lookup::Missing(why) => Reply::Say(why),
            Lookup::NotYet => {
                self.wish = Some(Wish::Mistake);
                Reply::Say(msg!("program.x-waits"))
            }
        }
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
        let Some(asking) = &self.asking else { return self.move_pointer(target) };
        match (asking.cursor, target) {
            (Answer::Square(_), Target::Square(square)) => {
                self.answer(Some(Answer::Square(square)))
            }
            (Answer::Cell(_), Target::Cell(cell)) => self.answer(Some(Answer::Cell(cell))),
            _ => {}
        }
    }

    /// A second click on a line switches it.
    fn move_pointer(&mut self, target: Target) {
        let is_there = self.pointer.as_ref().is_some_and(|pointer| pointer.target == target);
        let former = self.pointer.as_ref().filter(|pointer| !pointer.is_on_line());
        let purpose = former.map_or(Purpose::Clicked, |pointer| pointer.purpose);
        match (purpose, &target) {
            (Purpose::Until(_), Target::Node(_) | Target::Line(_)) => {}
            (_, &Target::Line(line)) if is_there => _ = self.switch(line),
            _ => {
                let _ = self.halt();
                self.pointer = Some(Pointer { target, purpose });
            }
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
        let (due, at_solution) = (self.playback.due(), self.playback.pause_at_solutions);
        // At `max` no line could be seen.
        let is_quicker_by_steps =
            self.playback.speed == Speed::MAX && self.player.subject().has_steps();
        let (taken, has_stopped) = if self.is_by_lines() && !is_quicker_by_steps {
            self.player.play_lines(due, at_solution, stop)
        } else {
            let most = due.min(stop.saturating_sub(before));
            let has_stopped = self.player.play(most, at_solution && self.asking.is_none());
            (self.position() - before, has_stopped || self.position() >= stop)
        };
        self.playback.took(taken);
        if has_stopped && !self.is_waiting() {
            self.playback.pause();
        }
    }
}

impl Running for Watch {
    fn search(&self) -> &Search {
        self.run().search()
    }

    fn position(&self) -> u64 {
        self.player.position()
    }

    fn is_finished(&self) -> bool {
        self.at().is_finished()
    }

    fn is_waiting(&self) -> bool {
        self.player.subject().extent() == Extent::SoFar && self.at().is_at_end()
    }

    fn is_jumping(&self) -> bool {
        self.player.is_jumping()
    }

    fn is_busy(&self) -> bool {
        let is_filling =
            matches!(&self.dialog, Some(Dialog::Gallery(gallery)) if gallery.is_working());
        is_filling
            || self.is_jumping()
            || (self.playback.due() > 0 && !self.is_waiting())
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
