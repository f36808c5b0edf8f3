//! Where each pane goes. The board takes its room first, and the others share what it leaves.
//! This depends on the window, N and the view, and never on the step.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};

use super::pane::Pane;
use super::shown::Shown;
use super::widgets::board::Scale;
use super::widgets::data::Data;
use super::widgets::headline;
use super::{page_layout, upright_layout};
use crate::app::App;
use crate::app::screens::Screen;
use crate::app::watchable::Origin;
use crate::classroom::{Part, View};

/// Below both of these, only a note is shown. Everything fits from 80×23.
pub const SMALLEST: Size = Size::new(60, 20);
pub const SMALLEST_UPRIGHT: Size = Size::new(40, 30);
/// In a window that is narrower than this, and high enough, the panes go under the board.
const USUAL_WIDTH: u16 = 80;
/// The columns of the top line that are kept for the title and the step, when the tabs share it.
const TITLE_WIDTH: u16 = 20;
const STATUS_WIDTH: u16 = 39;
/// The rows below which a pane is not worth having: one that scrolls, and the tree.
const LEAST_ROWS: u16 = 9;
const LEAST_TREE_ROWS: u16 = 13;
const LEAST_OUTPUT_ROWS: u16 = 3;
/// Holds the whole of the search's own function.
const CODE_ROWS: u16 = 20;
/// A lesson's title and four lines, so that the scene under most pages starts at the same row.
const LESSON_ROWS: u16 = 5;
/// From this width the first screen has the calls too.
const WIDTH_FOR_CALLS: u16 = 150;

/// An area that is not in use is empty.
#[derive(Default)]
pub struct Areas {
    pub header: Rect,
    pub tabs: Rect,
    pub headline: Rect,
    pub panes: Vec<(Pane, Rect)>,
    pub sentence: Rect,
    pub counters: Rect,
    pub timeline: Rect,
    pub hints: Rect,
}

impl Areas {
    pub fn new(app: &App, shown: &Shown, window: Rect) -> Option<Areas> {
        let holds = |size: Size| window.width >= size.width && window.height >= size.height;
        let mut planner = Planner { app, shown, view: view(app), areas: Areas::default() };
        let is_upright = window.width < USUAL_WIDTH && holds(SMALLEST_UPRIGHT);
        if !is_upright && !holds(SMALLEST) {
            return None;
        }
        let mut body = window;
        planner.place_edges(&mut body);
        if app.lesson().is_some_and(|lesson| !lesson.has_scene()) {
            planner.areas.panes.push((Pane::Choices, line(body)));
        } else if is_upright {
            planner.plan_upright(body);
        } else {
            planner.plan(body);
        }
        Some(planner.areas)
    }

    #[cfg(test)]
    pub fn pane(&self, wanted: Pane) -> Option<Rect> {
        self.panes.iter().find(|(pane, _)| *pane == wanted).map(|&(_, area)| area)
    }
}

fn is_asking(app: &App) -> bool {
    matches!(app.screen(), Screen::Quiz(_))
        || app.screen().watched().is_some_and(|watch| watch.has_question())
}

/// The view that is laid out. Where a mode has no views, that is the main one.
fn view(app: &App) -> View {
    match app.screen() {
        Screen::Watch(watch) if watch.panes.diagonals.is_none() => watch.panes.view,
        _ => View::Main,
    }
}

struct Planner<'a> {
    app: &'a App,
    shown: &'a Shown<'a>,
    view: View,
    areas: Areas,
}

impl Planner<'_> {
    fn plan(&mut self, mut body: Rect) {
        if let Screen::Compare(_) = self.app.screen() {
            let [left, right] = Layout::horizontal([Fill(1); 2]).areas(body);
            return self.areas.panes.extend([(Pane::Side(0), left), (Pane::Side(1), right)]);
        }
        if let Some(parts) = &self.shown.focus.parts {
            return self.plan_page(parts, body);
        }
        self.place_footer(&mut body);
        self.place_tabs(&mut body);
        self.place_board(body);
    }

    /// Just the parts that a lesson's page or a question asks for.
    fn plan_page(&mut self, parts: &[Part], mut body: Rect) {
        let (app, shown) = (self.app, self.shown);
        let has_counters = parts.contains(&Part::Counters);
        if parts == [Part::Setup] && body.height < self.height(Pane::Setup, body.width) + 2 {
            return self.areas.panes.push((Pane::Setup, line(body)));
        }
        // The sentence of the step would give an answer away, and a verdict needs the room.
        if !is_asking(app) {
            let below = 2 + u16::from(has_counters);
            if let Some((board, mut side)) = page_layout::lone_board(app, shown, parts, body, below)
            {
                self.areas.panes.push((Pane::Board, board));
                self.areas.counters = take_top(&mut side, has_counters.into());
                take_top(&mut side, has_counters.into());
                return self.areas.sentence = side;
            }
            if has_counters {
                self.split_figures(line(take_bottom(&mut body, 1)));
            }
            self.areas.sentence = line(take_bottom(&mut body, 2));
        }
        self.areas.panes.extend(page_layout::panes(app, shown, parts, self.lone_question(), body));
    }

    /// In a lesson, a question takes the place of the text.
    fn lone_question(&self) -> Option<Pane> {
        let has_text = self.app.lesson().is_some_and(|lesson| !lesson.is_printed);
        (is_asking(self.app) && !has_text).then_some(Pane::Question)
    }

    /// One pane under the board: the one that the view or the page is most about.
    fn plan_upright(&mut self, mut body: Rect) {
        let (app, shown, text) = (self.app, self.shown, self.lone_question());
        if let Screen::Compare(_) = app.screen() {
            let [upper, lower] = Layout::vertical([Fill(1); 2]).areas(body);
            return self.areas.panes.extend([(Pane::Side(0), upper), (Pane::Side(1), lower)]);
        }
        if !is_asking(app) {
            self.areas.sentence = line(take_bottom(&mut body, 4));
        }
        if shown.focus.parts.as_ref().is_none_or(|parts| parts.contains(&Part::Counters)) {
            self.split_figures(line(take_bottom(&mut body, 1)));
        }
        let is_ours = shown.origin() == Origin::Ours;
        let other = if let Some(parts) = &shown.focus.parts {
            page_layout::beside(app, shown, parts).first().copied()
        } else if shown.cursor.cell().is_some()
            || (self.view == View::Main
                && is_ours
                && !shown.is_by_lines()
                && shown.scene.diagonals.is_none())
        {
            Some(Pane::Data)
        } else {
            self.view_panes().0
        };
        if self.view != View::Main && text.is_none() && app.lesson().is_none() {
            self.areas.tabs = take_top(&mut body, 1);
        }
        self.areas.panes.extend(upright_layout::panes(app, shown, text, other, body));
    }

    fn place_edges(&mut self, body: &mut Rect) {
        self.areas.header = line(take_top(body, 1));
        self.areas.hints = line(take_bottom(body, 1));
        if let Some(lesson) = self.app.lesson().filter(|lesson| !lesson.is_printed) {
            let pane = if is_asking(self.app) { Pane::Question } else { Pane::Lesson };
            let rows = self.height(pane, line(*body).width);
            let rows = if lesson.has_scene() { rows.max(LESSON_ROWS) } else { rows };
            self.areas.panes.push((pane, line(take_top(body, rows))));
        }
        if let Some(verdict) = &self.shown.headline {
            let rows = headline::text(self.shown.ui, verdict, line(*body).width).height();
            self.areas.headline = line(take_top(body, rows as u16));
        }
    }

    /// Rows that the first screen's board has no use for set the sentence off. Without any, the
    /// quiet line of the counters does that.
    fn place_footer(&mut self, body: &mut Rect) {
        let above = Rect { height: body.height.saturating_sub(3), ..*body };
        let board = self.scale(above, View::Main).size(self.shown.search.n);
        let is_plain =
            self.view == View::Main && self.app.lesson().is_none() && !self.is_students();
        let spare = above.height.saturating_sub(board.height);
        let figures;
        // The sentence of a mistake is a long one.
        let rows = if self.is_students() && body.width < 110 { 3 } else { 2 };
        if spare == 0 && self.view != View::Board {
            self.areas.sentence = line(take_bottom(body, rows));
            figures = line(take_bottom(body, 1));
        } else {
            figures = line(take_bottom(body, 1));
            self.areas.sentence =
                line(take_bottom(body, if is_plain && spare > 1 { 3 } else { rows }));
            take_bottom(body, is_plain.into());
        }
        self.split_figures(figures);
    }

    fn split_figures(&mut self, figures: Rect) {
        if self.view == View::Board {
            return;
        }
        let digits = if self.shown.search.n <= 9 { 6 } else { 13 };
        let counters = match figures.width {
            ..50 => figures.width,
            width => (30 + 3 * digits).min(width - 22),
        };
        [self.areas.counters, self.areas.timeline] =
            Layout::horizontal([Length(counters), Fill(1)]).spacing(1).areas(figures);
    }

    /// The tabs come once the first view has been left. They have a row of their own, unless that
    /// would shrink the board.
    fn place_tabs(&mut self, body: &mut Rect) {
        if self.view == View::Main || self.app.lesson().is_some_and(|it| it.is_printed) {
            return;
        }
        let lower = Rect { height: body.height.saturating_sub(1), ..*body };
        let header = self.areas.header;
        if self.app.lesson().is_none()
            && self.scale(lower, View::Main) == self.scale(*body, View::Main)
        {
            self.areas.tabs = take_top(body, 1);
        } else {
            let title = if header.width >= 110 { TITLE_WIDTH } else { TITLE_WIDTH / 2 };
            let width = header.width.saturating_sub(title + STATUS_WIDTH);
            self.areas.tabs = Rect { x: header.x + title, width, ..header };
        }
    }

    /// The board's scale, with the least that the view wants beside it.
    fn scale(&self, body: Rect, view: View) -> Scale {
        let side = match (view, body.width) {
            (View::Board, _) => 0,
            (View::Tree, width) => width * 5 / 8,
            // A student's lines are longer than ours.
            (View::Code, width) if self.is_students() => width * 2 / 3,
            (_, 150..) if self.is_students() => 104,
            (_, 120..) => 69,
            (_, 80..) => 45,
            _ => 24,
        };
        Scale::fit(
            self.shown.ui,
            self.shown.search.n,
            Size::new(body.width.saturating_sub(side), body.height),
        )
    }

    fn place_board(&mut self, mut body: Rect) {
        if self.view == View::Board {
            return self.areas.panes.push((Pane::Board, body));
        }
        let size = self.scale(body, self.view).size(self.shown.search.n);
        let (lead, mut partner) = self.view_panes();
        let spare = body.height.saturating_sub(size.height);
        let is_traced = self.shown.origin() == Origin::Traced;
        let mut wants_data = matches!(self.view, View::Main | View::Flow | View::Rules)
            || (is_traced && self.view == View::Calls);
        if wants_data
            && lead.is_some()
            && !is_traced
            && self.height(Pane::Data, line(body).width) <= spare
        {
            self.put_below(Pane::Data, &mut body);
            wants_data = false;
        }
        // A margin at the left and a wider gutter, where the board leaves room for them.
        let air = u16::from(body.width >= size.width + 50);
        let [_, mut left, _, side, _] = Layout::horizontal([
            Length(air),
            Length(size.width),
            Length(1 + air),
            Fill(1),
            Length(1),
        ])
        .areas(body);
        if lead == Some(Pane::Tree) && spare >= 5 {
            self.areas.panes.push((
                Pane::Depths,
                take_bottom(&mut left, spare.min(self.shown.search.n as u16 + 2)),
            ));
        } else if is_traced && spare >= LEAST_OUTPUT_ROWS {
            self.areas.panes.push((Pane::Output, take_bottom(&mut left, spare)));
            partner.take_if(|partner| *partner == Pane::Output);
        }
        self.areas.panes.push((Pane::Board, Rect { height: left.height.min(size.height), ..left }));
        self.fill_side(side, lead, partner, wants_data);
    }

    /// The pane that a view is named for, and the one that goes well beside it.
    fn view_panes(&self) -> (Option<Pane>, Option<Pane>) {
        if self.shown.scene.diagonals.is_some() {
            return (Some(Pane::Diagonals), None);
        }
        let has_levels = self.shown.search.has_levels();
        match (self.app.screen(), self.view) {
            (Screen::Manual(_), _) => (Some(Pane::Rules), None),
            (_, View::Board) => (None, None),
            (_, View::Calls) if self.is_students() => (Some(Pane::Calls), Some(Pane::Output)),
            (_, View::Main | View::Code) if self.is_students() => {
                let has_calls =
                    self.shown.origin().has_lines() && self.areas.header.width >= WIDTH_FOR_CALLS;
                (Some(Pane::Code), has_calls.then_some(Pane::Calls))
            }
            // A page of a lesson shows code only if it asks for it.
            (_, View::Main) if self.app.lesson().is_some() => (None, None),
            (_, View::Main) if self.areas.header.width < WIDTH_FOR_CALLS => {
                (Some(Pane::Code), None)
            }
            (_, View::Main | View::Code) => (Some(Pane::Code), Some(Pane::Calls)),
            (_, View::Tree) if has_levels => (Some(Pane::Tree), None),
            (_, View::Calls | View::Tree) => (Some(Pane::Calls), Some(Pane::Code)),
            (_, View::Flow) => (Some(Pane::Flow), Some(Pane::Calls)),
            (_, View::Rules) => (Some(Pane::Rules), Some(Pane::Code)),
        }
    }

    fn fill_side(
        &mut self,
        mut side: Rect,
        lead: Option<Pane>,
        partner: Option<Pane>,
        wants_data: bool,
    ) {
        let Some(lead) = lead else {
            return self.areas.panes.extend(wants_data.then_some((Pane::Data, side)));
        };
        let wanted = self.height(lead, side.width);
        let least = match lead {
            Pane::Code if self.is_students() => side.height / 2,
            Pane::Code | Pane::Calls => LEAST_ROWS,
            Pane::Rules => wanted - 3,
            _ => wanted,
        };
        // Where there is room for only one, lines cannot be followed or struck without their code.
        let is_needed = lead == Pane::Diagonals || (lead == Pane::Code && self.shown.is_by_lines());
        let is_struck = lead == Pane::Code && !self.shown.search.without.is_empty();
        let is_needed = is_needed || is_struck || self.is_students();
        let mut data = if is_needed || self.view != View::Main {
            Data(self.shown)
                .height_within(side.width, side.height.saturating_sub(least).saturating_sub(1))
        } else {
            self.height(Pane::Data, side.width)
        };
        // A student's arrays scroll, where they would crowd out the source.
        if self.is_students() {
            data = data.min(side.height.saturating_sub(least).saturating_sub(1));
        }
        if wants_data && least.saturating_add(data) < side.height {
            // The arrays spread out over what the other pane does not need.
            let room = side.height.saturating_sub(wanted.min(CODE_ROWS + 4) + 1).max(data);
            let rows = Data(self.shown).height_within(side.width, room);
            self.areas.panes.push((Pane::Data, take_top(&mut side, rows)));
            take_top(&mut side, 1);
        } else if wants_data && self.view == View::Main && !is_needed {
            return self.areas.panes.push((Pane::Data, side));
        }
        if partner.is_some()
            && self.view != View::Main
            && !self.is_students()
            && self.shown.search.has_levels()
            && side.height >= CODE_ROWS + LEAST_TREE_ROWS
        {
            let above = wanted.clamp(CODE_ROWS, side.height - LEAST_TREE_ROWS);
            let height = side.height - above;
            self.areas.panes.push((Pane::Tree, take_bottom(&mut side, height)));
        }
        match partner {
            Some(Pane::Output) if side.height >= LEAST_ROWS => {
                let output = take_bottom(&mut side, LEAST_OUTPUT_ROWS);
                self.areas.panes.extend([(lead, side), (Pane::Output, output)]);
            }
            Some(partner) if lead.least_width() + 2 + partner.least_width() <= side.width => {
                let share = |pane: Pane| {
                    Length(
                        pane.least_width()
                            + (side.width - lead.least_width() - partner.least_width() - 2) / 3,
                    )
                };
                let [first, second] =
                    Layout::horizontal([Fill(1), share(partner)]).spacing(2).areas(side);
                self.areas.panes.extend([(lead, first), (partner, second)]);
            }
            Some(partner) if wanted.saturating_add(LEAST_ROWS - 2) <= side.height => {
                self.areas.panes.extend([(lead, take_top(&mut side, wanted)), (partner, side)]);
            }
            _ => self.areas.panes.push((lead, side)),
        }
    }

    fn is_students(&self) -> bool {
        self.shown.origin() != Origin::Ours
    }

    fn height(&self, pane: Pane, width: u16) -> u16 {
        pane.height(self.app, self.shown, width)
    }

    fn put_below(&mut self, pane: Pane, body: &mut Rect) {
        let height = self.height(pane, line(*body).width).min(body.height / 2);
        self.areas.panes.push((pane, line(take_bottom(body, height))));
    }
}

/// With a margin at each side.
fn line(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

fn take_top(area: &mut Rect, height: u16) -> Rect {
    let taken = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let above = take_top(area, area.height.saturating_sub(height));
    std::mem::replace(area, above)
}
