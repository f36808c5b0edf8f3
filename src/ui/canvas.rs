//! A part of the buffer to draw on. Everything is clipped, so no size of window can panic.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};

use super::theme::{Theme, mark};
use crate::app::Prefs;
use crate::text::{Message, NO_BREAK, width, wrap};

/// Characters, each with its style.
pub type Styled = Vec<(char, Style)>;

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    pub theme: &'static Theme,
    pub prefs: Prefs,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, prefs: Prefs) -> Canvas<'a> {
        let (area, theme) = (buffer.area, Theme::named(prefs.theme));
        buffer.set_style(area, theme.page);
        Canvas { buffer, area, theme, prefs }
    }

    pub fn width(&self) -> usize {
        self.area.width.into()
    }

    pub fn height(&self) -> usize {
        self.area.height.into()
    }

    /// The part of this canvas that lies in `area` of the screen.
    pub fn within(&mut self, area: Rect) -> Canvas<'_> {
        Canvas { buffer: self.buffer, area: area.intersection(self.area), ..*self }
    }

    /// A part of this canvas, counted from its own corner.
    pub fn part(&mut self, x: usize, y: usize, width: usize, height: usize) -> Canvas<'_> {
        let (x, y) = (x.min(self.width()), y.min(self.height()));
        let (width, height) = (width.min(self.width() - x), height.min(self.height() - y));
        let area =
            Rect::new(self.area.x + x as u16, self.area.y + y as u16, width as u16, height as u16);
        Canvas { buffer: self.buffer, area, ..*self }
    }

    /// Without `x` columns at each side and `y` rows at the top and bottom.
    pub fn inset(&mut self, x: usize, y: usize) -> Canvas<'_> {
        self.part(x, y, self.width().saturating_sub(2 * x), self.height().saturating_sub(2 * y))
    }

    pub fn render(&mut self, widget: impl Widget) {
        widget.render(self.area, self.buffer);
    }

    pub fn say(&self, message: &Message) -> String {
        message.text(self.prefs.lang)
    }

    pub fn word(&self, key: &str) -> &'static str {
        self.prefs.lang.get(key)
    }

    /// Writes one line, and returns the column after it.
    pub fn put(&mut self, x: usize, y: usize, text: &str, style: Style) -> usize {
        if x < self.width() && y < self.height() {
            let room = self.width() - x;
            self.buffer.set_stringn(
                self.area.x + x as u16,
                self.area.y + y as u16,
                text,
                room,
                style,
            );
        }
        x + width(text)
    }

    /// Writes one line so that it ends before column `end`, and returns where it starts.
    pub fn put_right(&mut self, end: usize, y: usize, text: &str, style: Style) -> usize {
        let x = end.saturating_sub(width(text));
        self.put(x, y, text, style);
        x
    }

    pub fn put_centred(&mut self, y: usize, text: &str, style: Style) {
        self.put(self.width().saturating_sub(width(text)).div_ceil(2), y, text, style);
    }

    pub fn put_styled(&mut self, x: usize, y: usize, line: &[(char, Style)]) -> usize {
        line.chunk_by(|a, b| a.1 == b.1).fold(x, |x, run| {
            let text: String =
                run.iter().map(|&(c, _)| if c == NO_BREAK { ' ' } else { c }).collect();
            self.put(x, y, &text, run[0].1)
        })
    }

    /// Blanks the canvas to `style`, and any wide character that reaches into it from the left.
    pub fn fill(&mut self, style: Style) {
        for y in (self.area.top()..self.area.bottom()).filter(|_| self.area.width > 0) {
            let outside = self.area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = outside.filter(|cell| width(cell.symbol()) > 1) {
                cell.set_char(' ');
            }
        }
        for position in self.area.positions() {
            if let Some(cell) = self.buffer.cell_mut(position) {
                cell.reset();
                cell.set_style(self.theme.page.patch(style));
            }
        }
    }

    /// A message with the colour and the mark of each line that it speaks of.
    pub fn styled(&self, message: &Message, style: Style) -> Styled {
        let mut out = Styled::new();
        for fragment in message.fragments(self.prefs.lang) {
            let style = fragment.line.map_or(style, |line| self.theme.line(line));
            let mark =
                fragment.line.map(|line| format!("{}{NO_BREAK}", mark(line))).unwrap_or_default();
            out.extend(mark.chars().chain(fragment.text.chars()).map(|c| (c, style)));
        }
        out
    }

    /// Writes wrapped text from row `y`, and returns the row after it.
    pub fn paragraph(&mut self, y: usize, message: &Message, style: Style) -> usize {
        self.flow(y, self.styled(message, style))
    }

    /// Like [`Canvas::paragraph`]. Text that does not fit ends in an ellipsis.
    pub fn flow(&mut self, y: usize, text: Styled) -> usize {
        let lines = wrap(text, self.width());
        let mut last_end = 0;
        for (row, line) in (y..self.height()).zip(&lines) {
            last_end = self.put_styled(0, row, line);
        }
        if y < self.height() && y + lines.len() > self.height() {
            let mut corner =
                self.part(last_end.min(self.width().saturating_sub(1)), self.height() - 1, 1, 1);
            corner.fill(Style::new());
            corner.put(0, 0, "…", corner.theme.dim);
        }
        y + lines.len()
    }

    /// Draws a border with a title, and returns what is inside.
    pub fn frame(&mut self, title: &str) -> Canvas<'_> {
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.border)
            .render(self.area, self.buffer);
        if !title.is_empty() {
            let style = self.on_border(self.theme.strong);
            self.inset(1, 0).put(0, 0, &format!(" {title} "), style);
        }
        self.inset(1, 1)
    }

    /// `style`, without the colour of the border showing through.
    fn on_border(&self, style: Style) -> Style {
        Style::new().fg(self.theme.page.fg.unwrap_or_default()).patch(style)
    }

    /// Writes at the right of the bottom border.
    pub fn footnote(&mut self, text: &str, style: Style) {
        let style = self.on_border(style);
        let mut border = self.inset(1, 0);
        if !text.is_empty() && border.height() > 0 {
            border.put_right(border.width(), border.height() - 1, &format!(" {text} "), style);
        }
    }

    /// A blank area in the middle.
    pub fn popup(&mut self, width: usize, height: usize) -> Canvas<'_> {
        let (x, y) =
            (self.width().saturating_sub(width) / 2, self.height().saturating_sub(height) / 2);
        let mut popup = self.part(x, y, width, height);
        popup.fill(Style::new());
        popup
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_popup_over_hangul_keeps_its_border() {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 10, 3));
        let mut canvas = Canvas::new(&mut buffer, Prefs::default());
        canvas.put(0, 1, "가나다라마", Style::new());
        canvas.popup(4, 3).frame("");
        let row: String = (0..7).map(|x| buffer[(x, 1)].symbol()).collect();
        assert_eq!(row, "가  │  │");
    }
}
