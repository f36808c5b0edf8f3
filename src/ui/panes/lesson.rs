//! A lesson page's text, and what the remote will do next.

use crate::app::screens::LessonScreen;
use crate::text::msg;
use crate::ui::canvas::Canvas;

pub fn draw(pane: &mut Canvas, presenter: &LessonScreen) {
    let (theme, lang) = (pane.theme, pane.prefs.lang);
    let number = presenter.number.map(|number| format!("{}. ", number + 1)).unwrap_or_default();
    let mut inner = pane
        .frame(&format!("{number}{}", presenter.lesson.heading.title.get(lang).replace('\n', " ")));
    let text = presenter.current().text.get(lang).chars().map(|c| (c, theme.page)).collect();
    inner.inset(1, 0).flow(0, text);

    let next = match presenter.next_beat() {
        _ if presenter.strayed => msg!("lesson.strayed"),
        Some(beat) => msg!(format!("lesson.next-{}", beat.name())),
        None => msg!("lesson.next-page"),
    };
    let place =
        format!("{} · {}/{}", pane.say(&next), presenter.page + 1, presenter.lesson.pages.len());
    pane.footnote(&place, if presenter.strayed { theme.warning } else { theme.accent });
}
