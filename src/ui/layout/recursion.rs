//! Lays out the screen for a program that has no board. The call tree takes the board's place, and
//! gets the whole width where that leaves room for the other panes.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::areas::{ScreenAreas, take_bottom, take_top, without_side_margins};
use crate::ui::pane::Pane;
use crate::ui::plan::RecursionPanes;
use crate::ui::widgets::call_tree::CallTreePane;
use crate::ui::widgets::data::{DataPane, LargeGridPane};

const SENTENCE_ROWS: u16 = 2;
const PORTRAIT_SENTENCE_ROWS: u16 = 4;
/// The panes go under the tree if they can have this many rows there, and otherwise beside it.
const MIN_ROWS_UNDER_TREE: u16 = 7;
/// A tree that is cut to fewer rows than this no longer shows its shape.
const MIN_TREE_ROWS: u16 = 9;
const SIDE_COLUMNS: u16 = 38;
const MIN_TREE_COLUMNS: u16 = 30;
const OUTPUT_ROWS: u16 = 3;
const GAP: u16 = 2;
/// The counters are laid out as for a board of this size, which gives them six digits each.
const SIZE_FOR_COUNTERS: usize = 8;

pub fn place(plan: &RecursionPanes, body: Rect, is_portrait: bool, areas: &mut ScreenAreas) {
    let mut body = without_side_margins(body);
    if plan.has_counters {
        areas.place_counters_and_timeline(take_bottom(&mut body, 1), SIZE_FOR_COUNTERS);
    }
    areas.sentence =
        take_bottom(&mut body, if is_portrait { PORTRAIT_SENTENCE_ROWS } else { SENTENCE_ROWS });
    if plan.has_tabs {
        areas.tabs = take_top(&mut body, 1);
    }
    if is_portrait {
        Placer { plan, placed: &mut areas.panes }.place_in_portrait(body);
    } else {
        place_panes(plan, body, areas);
    }
}

pub fn place_panes(plan: &RecursionPanes, body: Rect, areas: &mut ScreenAreas) {
    let mut placer = Placer { plan, placed: &mut areas.panes };
    if plan.has_grid {
        placer.place_with_grid(body);
    } else {
        placer.place_tree_and_panes(&plan.panes, body);
    }
}

struct Placer<'a> {
    plan: &'a RecursionPanes<'a>,
    placed: &'a mut Vec<(Pane, Rect)>,
}

impl Placer<'_> {
    fn tree_height(&self) -> u16 {
        CallTreePane(self.plan.shown).height()
    }

    fn place_in_portrait(&mut self, mut body: Rect) {
        let plan = self.plan;
        let mut panes = plan.panes.clone();
        if plan.has_grid {
            let room = Size::new(body.width, body.height * 2 / 5);
            let rows = LargeGridPane(plan.shown).size_within(room).height;
            self.placed.push((Pane::Grid, take_top(&mut body, rows)));
        }
        if plan.has_tree {
            let rows = if panes.is_empty() {
                body.height
            } else {
                self.tree_height().min(body.height / 2)
            };
            self.placed.push((Pane::CallTree, take_top(&mut body, rows)));
        }
        // A lesson page keeps every pane that it lists.
        if plan.shown.focus.panes.is_none() {
            panes.truncate((body.height / MIN_ROWS_UNDER_TREE).max(1).into());
        }
        self.stack(&panes, body);
    }

    /// Gives the grid a column at the right, with the variables and the output under it.
    fn place_with_grid(&mut self, body: Rect) {
        let (under_grid, others): (Vec<Pane>, Vec<Pane>) =
            self.plan.panes.iter().partition(|pane| matches!(pane, Pane::Data | Pane::Output));
        let reserved = if under_grid.is_empty() { 0 } else { 2 * OUTPUT_ROWS };
        let room = Size::new(body.width * 2 / 5, body.height.saturating_sub(reserved));
        let grid = LargeGridPane(self.plan.shown).size_within(room);
        let width = if under_grid.is_empty() { grid.width } else { grid.width.max(body.width / 3) };
        let [left, mut right] = Layout::horizontal([Fill(1), Length(width.min(body.width / 2))])
            .spacing(GAP)
            .areas(body);
        self.placed.push((Pane::Grid, take_top(&mut right, grid.height)));
        self.stack(&under_grid, right);
        self.place_tree_and_panes(&others, left);
    }

    fn place_tree_and_panes(&mut self, panes: &[Pane], mut area: Rect) {
        if !self.plan.has_tree {
            return self.place_side_by_side(panes, area);
        }
        if panes.is_empty() {
            return self.placed.push((Pane::CallTree, area));
        }
        let needed = self.rows_needed_under_tree(panes);
        let wanted = self.tree_height();
        let rows = wanted.min(area.height.saturating_sub(needed.max(area.height * 2 / 5)));
        // A lesson's text describes the whole tree, so the tree is not cut to make room there.
        let is_lesson = self.plan.shown.focus.panes.is_some();
        let fits_above = if is_lesson {
            wanted + needed <= area.height
        } else {
            rows >= wanted.min(MIN_TREE_ROWS)
        };
        let side_width = if panes.contains(&Pane::Code) {
            SIDE_COLUMNS.max(area.width * 2 / 5)
        } else if panes == [Pane::Choices] {
            SIDE_COLUMNS
        } else {
            area.width / 3
        };
        if fits_above || area.width < side_width + MIN_TREE_COLUMNS {
            let rows =
                if is_lesson { wanted.min(area.height.saturating_sub(needed)) } else { rows };
            self.placed.push((Pane::CallTree, take_top(&mut area, rows)));
            self.place_side_by_side(panes, area);
        } else {
            let [tree, side] =
                Layout::horizontal([Fill(1), Length(side_width)]).spacing(GAP).areas(area);
            self.placed.push((Pane::CallTree, tree));
            self.stack(panes, side);
        }
    }

    fn rows_needed_under_tree(&self, panes: &[Pane]) -> u16 {
        match panes {
            [Pane::Data] => DataPane(self.plan.shown).height_within(SIDE_COLUMNS * 2, 0),
            [Pane::Output] => OUTPUT_ROWS,
            [Pane::Choices] => MIN_ROWS_UNDER_TREE + 1,
            _ => MIN_ROWS_UNDER_TREE,
        }
    }

    /// Puts the first pane at the left, and stacks the others beside it.
    fn place_side_by_side(&mut self, panes: &[Pane], area: Rect) {
        let [first, rest @ ..] = panes else { return };
        if rest.is_empty() {
            return self.placed.push((*first, area));
        }
        let [left, right] = Layout::horizontal([Fill(3), Fill(2)]).spacing(GAP).areas(area);
        self.placed.push((*first, left));
        self.stack(rest, right);
    }

    fn stack(&mut self, panes: &[Pane], area: Rect) {
        let share = |pane: &Pane| match pane {
            Pane::Output => Fill(1),
            Pane::Code => Fill(4),
            _ => Fill(3),
        };
        let rows = Layout::vertical(panes.iter().map(share)).split(area);
        self.placed.extend(panes.iter().copied().zip(rows.iter().copied()));
    }
}
