//! The headline that gives the verdict on a student's program, or on a search with lines removed.

use ratatui::text::{Line, Span, Text};

use crate::app::watchable::{Headline, HeadlineTone};
use crate::ui::context::UiContext;
use nqueens_text::truncate_to_width;

/// Three rows are enough for a compiler's first error message.
const MAX_ROWS: usize = 3;

pub fn text(ui: UiContext, headline: &Headline, width: u16) -> Text<'static> {
    let style = match headline.tone {
        HeadlineTone::Good => ui.theme.placed,
        HeadlineTone::Bad => ui.theme.rejected,
        HeadlineTone::Neutral => ui.theme.label,
    };
    let word = Span::styled(format!(" {} ", ui.format_message(&headline.word)), style);
    if headline.wraps {
        let rows = ui.wrap_with_prefix(word, &headline.text, ui.theme.page, width);
        return rows.into_iter().take(MAX_ROWS).collect();
    }
    let remark = headline.remark.as_ref().map(|remark| format!(" {}", ui.format_message(remark)));
    let remark = Span::styled(remark.unwrap_or_default(), ui.theme.warning);
    let text_width = usize::from(width).saturating_sub(word.width() + remark.width() + 2);
    let verdict = Line::from(vec![
        word,
        format!(" {} ", truncate_to_width(&ui.format_message(&headline.text), text_width)).into(),
        remark,
    ]);
    let help = headline.hint.iter().flat_map(|help| ui.wrap_message(help, ui.theme.warning, width));
    [verdict].into_iter().chain(help).take(MAX_ROWS).collect()
}
