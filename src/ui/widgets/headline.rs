//! The headline that gives the verdict on a student's program, or on a search with lines removed.

use ratatui::text::{Span, Text};

use crate::app::watchable::{Headline, HeadlineTone};
use crate::ui::context::UiContext;

/// This many rows are enough for a compiler's first error message, and for any hint.
const MAX_ROWS_EACH: usize = 3;

pub fn badge(ui: UiContext, headline: &Headline) -> Span<'static> {
    let style = match headline.tone {
        HeadlineTone::Good => ui.theme.placed,
        HeadlineTone::Bad => ui.theme.rejected,
        HeadlineTone::Neutral => ui.theme.label,
    };
    Span::styled(format!(" {} ", ui.format_message(&headline.word)), style)
}

pub fn text(ui: UiContext, headline: &Headline, width: u16) -> Text<'static> {
    let word = badge(ui, headline);
    let mut rows = ui.wrap_with_prefix(word, &headline.text, ui.theme.page, width);
    rows.truncate(MAX_ROWS_EACH);
    if let Some(remark) = &headline.remark {
        let inline = Span::styled(format!("  {}", ui.format_message(remark)), ui.theme.warning);
        match rows.last_mut() {
            Some(row) if row.width() + inline.width() <= width.into() => row.push_span(inline),
            _ => rows.extend(ui.wrap_message(remark, ui.theme.warning, width)),
        }
    }
    if let Some(hint) = &headline.hint {
        rows.extend(ui.wrap_message(hint, ui.theme.warning, width).into_iter().take(MAX_ROWS_EACH));
    }
    rows.into()
}
