//! Draws the app into a buffer. Nothing here changes the app, so a step looks the same however
//! it was reached.

mod ascii;
mod board;
mod canvas;
mod context;
mod hints;
mod layout;
mod mouse;
mod narration;
mod overlays;
mod panes;
mod picture;
mod scroll;
mod shown;
mod status;
#[cfg(test)]
pub mod tests;
mod theme;
mod timeline;
mod widgets;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::App;
use crate::text::msg;
use canvas::Canvas;
use layout::Layout;
pub use layout::first_view;
pub use mouse::click;
pub use picture::Subject;

pub fn render(app: &App, width: u16, height: u16) -> Buffer {
    let area = Rect::new(0, 0, width, height);
    paint(app, area, |screen| match Layout::new(app, area) {
        Some(layout) => {
            status::draw(screen, &layout, app);
            for &(pane, area) in &layout.panes {
                panes::draw(&mut screen.within(area), pane, app);
            }
            overlays::draw(screen, app);
        }
        None => {
            let (columns, rows) = layout::SMALLEST;
            let note =
                msg!("screen.too-small", columns = usize::from(columns), rows = usize::from(rows));
            screen.paragraph(0, &note, screen.theme.strong);
        }
    })
}

fn paint(app: &App, area: Rect, draw: impl FnOnce(&mut Canvas)) -> Buffer {
    let mut buffer = Buffer::empty(area);
    draw(&mut Canvas::new(&mut buffer, app.prefs));
    if app.prefs.ascii {
        ascii::convert(&mut buffer);
    }
    buffer
}
