//! The pane that explains why a diagonal array has 2N−1 elements, and why the index of a falling
//! diagonal needs an offset.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::ui::scroll::visible_range;
use crate::ui::shown::ShownState;
use nqueens_engine::BoardLine;
use nqueens_text::{PlaceholderValue, msg};

/// The label column is wide enough for `j-i+N-1` and a gap.
const LABEL_WIDTH: usize = 8;

pub struct DiagonalsPane<'a>(pub &'a ShownState<'a>);

impl DiagonalsPane<'_> {
    pub fn height(&self, width: u16) -> u16 {
        1 + self.text(width).height() as u16
    }

    fn text(&self, width: u16) -> Text<'static> {
        let shown = self.0;
        let theme = self.0.ui.theme;
        let n = self.0.search.n;
        let Some(line) = shown.scene.diagonals else { return Text::default() };
        let cells = 2 * n - 1;
        let is_rising = line == BoardLine::Rising;
        let array = match shown.snapshot.flag_arrays().find(|&(kind, _)| kind == line) {
            Some((_, array)) => PlaceholderValue::on_board_line(line, &*array.name),
            None => msg!("diagonal.an-array").into(),
        };
        let explanation = msg!(
            format!("diagonal.{}", line.into_str()),
            last = n - 1,
            highest = cells - 1,
            cells = cells,
            array = array
        );
        let mut lines = shown.ui.wrap_message(&explanation, theme.page, width);

        let current = shown
            .cursor
            .square()
            .or(shown.snapshot.focus)
            .map(|square| shown.search.order.flag_index(line, square, n));
        let available_width = usize::from(width).saturating_sub(LABEL_WIDTH);
        let pitch = (available_width / cells).clamp(if n > 10 { 4 } else { 3 }, 5);
        let indices = visible_range(cells, available_width / pitch, current.unwrap_or(0));
        let label = |text: &str| {
            Line::from(Span::styled(format!("{text:LABEL_WIDTH$}"), theme.board_line_style(line)))
        };
        if !is_rising {
            let mut differences = label("j-i");
            differences.extend(
                indices
                    .clone()
                    .map(|index| Span::raw(format!("{:^pitch$}", index as isize + 1 - n as isize))),
            );
            lines.push(differences);
        }
        let mut row = label(if is_rising { "j+i" } else { "j-i+N-1" });
        for index in indices {
            let style = if current == Some(index) {
                theme.active_flag_style(line)
            } else {
                theme.diagonal_element_style(line, index)
            };
            row.push_span(Span::styled(format!("{index:^pitch$}"), style));
        }
        lines.push(row);
        Text::from(lines)
    }
}

impl Widget for DiagonalsPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let block = self.0.ui.pane_block(self.0.ui.translate("pane.diagonals"));
        let inner = block.inner(area);
        block.render(area, buffer);
        self.text(inner.width).render(inner, buffer);
    }
}
