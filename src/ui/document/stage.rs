//! The stage is the part of a web page that is drawn in cells: the board, the arrays, the code and
//! the other panes that are not prose.

use ratatui::layout::{Position, Rect, Size};

use crate::app::{Action, App, Click, Dialog};
use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use crate::ui::pane::Pane;
use crate::ui::plan::FrameContents;
use crate::ui::shown::ShownState;
use crate::ui::widgets::gallery::GalleryPage;
use crate::ui::{ascii, layout, mouse};

/// A page of the gallery needs about this many cells.
const MIN_GALLERY_CELLS: u16 = 1_150;

pub struct Stage<'a> {
    app: &'a App,
    /// The area that the panes cover. It is taller than the room if they have to scroll.
    area: Rect,
    panes: Vec<(Pane, Rect)>,
}

impl<'a> Stage<'a> {
    pub fn new(app: &'a App, room: Size) -> Stage<'a> {
        let room = Rect::new(0, 0, room.width, room.height);
        let Some(shown) = ShownState::of(app) else {
            return Stage { app, area: Rect::new(0, 0, 1, 1), panes: Vec::new() };
        };
        if gallery(app).is_some() {
            let height = room.height.max(MIN_GALLERY_CELLS / room.width);
            return Stage { app, area: Rect { height, ..room }, panes: Vec::new() };
        }
        let plan = FrameContents::without_prose(app, Some(&shown), room.width);
        let panes = layout::place_on_stage(&plan.body, room);
        let height = panes.iter().map(|(_, area)| area.bottom()).max().unwrap_or(1);
        Stage { app, area: Rect { height, ..room }, panes }
    }

    /// Returns the name and the area of each pane.
    pub fn pane_areas(&self) -> impl Iterator<Item = (String, Rect)> {
        self.panes.iter().map(|(pane, area)| (format!("{pane:?}"), *area))
    }

    pub fn render(&self) -> Frame {
        let ui = UiContext::of(self.app);
        let mut frame = Frame::new(self.area);
        frame.background = Some(ui.background_colour());
        frame.buffer.set_style(self.area, ui.theme.page);
        if let Some(gallery) = gallery(self.app) {
            gallery.draw_without_caption(self.area, &mut frame);
        }
        let shown = ShownState::of(self.app);
        for &(pane, area) in &self.panes {
            pane.draw(self.app, shown.as_ref(), area, &mut frame);
        }
        if self.app.prefs.ascii {
            ascii::convert_to_ascii(&mut frame.buffer);
        }
        frame
    }

    /// Returns the meaning of a press at `pressed`. If the pointer has been dragged since the press,
    /// `drag_column` is its current column.
    pub fn resolve_click(&self, pressed: Position, drag_column: Option<u16>) -> Option<Click> {
        let Some(gallery) = gallery(self.app) else {
            return mouse::click_among_panes(self.app, &self.panes, pressed, drag_column);
        };
        if drag_column.is_some() {
            return None;
        }
        Some(Click::Perform(Action::Choose(gallery.board_at(self.area, pressed)?)))
    }

    pub fn resolve_wheel(&self, at: Position, down: isize) -> Option<Click> {
        mouse::wheel_among_panes(self.app, &self.panes, at, down)
    }
}

pub fn gallery(app: &App) -> Option<GalleryPage<'_>> {
    let watch = app.watch_screen()?;
    let Dialog::Gallery(gallery) = watch.interaction.dialog()? else { return None };
    Some(GalleryPage { ui: UiContext::of(app), gallery, player: &watch.player })
}
