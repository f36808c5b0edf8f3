//! A page of solutions as small boards. Grouped, the selected one's class is shown below.

use crate::app::{App, Gallery, PAGE};
use crate::engine::{Search, symmetry};
use crate::text::names::Names;
use crate::text::{grouped, msg};
use crate::ui::board::{Scene, Thumbnail};
use crate::ui::canvas::Canvas;
use crate::ui::scroll::window;

pub fn draw(screen: &mut Canvas, app: &App, gallery: &Gallery) {
    let (theme, search) = (screen.theme, app.search());
    // The top line and the key hints stay in view.
    let mut body = screen.inset(0, 1);
    let mut popup = body.popup(body.width(), body.height());
    let (shown, before) = (gallery.solutions().len() as u64, gallery.page * PAGE as u64);
    let title = match app.screen().watched().and_then(|watch| watch.player.survey().totals()) {
        _ if shown == 0 => {
            msg!(if gallery.is_working() { "gallery.searching" } else { "gallery.none" })
        }
        _ if gallery.grouped => msg!("gallery.classes"),
        Some(totals) => msg!("gallery.solutions-of", total = totals.solutions),
        None => msg!("gallery.solutions"),
    };
    let title = popup.say(&title.with("first", before + 1).with("last", before + shown));
    let mut frame = popup.frame(&title);
    let mut inner = frame.inset(1, 0);

    if let Some(solution) = gallery.solutions().get(gallery.current()) {
        let class = if gallery.grouped { symmetry::class(&solution.pos) } else { Vec::new() };
        let strip = if gallery.grouped { class_strip(&mut inner, search, &class) } else { 0 };
        let caption_row = inner.height().saturating_sub(strip + 1);
        page(&mut inner.part(0, 0, inner.width(), caption_row), search, gallery);
        let names = Names::of(search, inner.prefs.base);
        let key = if gallery.grouped { "gallery.class" } else { "gallery.selected" };
        let caption = msg!(
            key,
            number = solution.number,
            step = solution.step,
            pos = names.pos(&solution.pos),
            size = class.len()
        );
        inner.part(0, caption_row, inner.width(), 1).paragraph(0, &caption, theme.strong);
    }
    let state = if gallery.is_working() {
        "gallery.searching"
    } else if gallery.has_more() {
        "gallery.more"
    } else {
        "gallery.end"
    };
    popup.footnote(popup.word(state), theme.dim);
}

fn page(canvas: &mut Canvas, search: &Search, gallery: &Gallery) {
    let label_width = gallery.solutions().last().map_or(0, |last| grouped(last.number).len() + 2);
    let slot =
        |kind: Thumbnail| (kind.size(search.n).0.max(label_width) + 2, kind.size(search.n).1 + 1);
    let capacity =
        |kind: Thumbnail| ((canvas.width() + 2) / slot(kind).0, canvas.height() / slot(kind).1);
    let kinds = Thumbnail::kinds(canvas);
    let kind = kinds
        .iter()
        .copied()
        .find(|&kind| capacity(kind).0 * capacity(kind).1 >= PAGE)
        .unwrap_or(kinds[kinds.len() - 1]);
    let (across, down) = (capacity(kind).0.max(1), capacity(kind).1.max(1));
    let across =
        [4, 6, 3].into_iter().find(|&even| even <= across && even * down >= PAGE).unwrap_or(across);
    let down = down.min(PAGE.div_ceil(across));
    let (pitch_x, pitch_y) = ((canvas.width() + 2) / across, canvas.height() / down);
    let indent = pitch_x.saturating_sub(slot(kind).0) / 2;
    for (place, index) in
        window(gallery.solutions().len(), across * down, gallery.current()).enumerate()
    {
        let solution = &gallery.solutions()[index];
        let (x, y) = (place % across * pitch_x + indent, place / across * pitch_y);
        let (mark, style) = if index == gallery.current() {
            ("▶", canvas.theme.current)
        } else {
            ("#", canvas.theme.dim)
        };
        canvas.put(x, y, &format!("{mark}{} ", grouped(solution.number)), style);
        kind.draw(
            &mut canvas.part(x, y + 1, pitch_x, pitch_y),
            &Scene::of_answer(search, &solution.board),
        );
    }
}

/// Draws the members of a class along the bottom, if eight fit, and returns the rows taken.
fn class_strip(canvas: &mut Canvas, search: &Search, class: &[Vec<u8>]) -> usize {
    let fits = |&kind: &Thumbnail| {
        8 * (kind.size(search.n).0 + 1) <= canvas.width()
            && 3 * kind.size(search.n).1 <= canvas.height()
    };
    let Some(kind) = Thumbnail::kinds(canvas).into_iter().find(fits) else { return 0 };
    let ((width, height), pitch) = (kind.size(search.n), canvas.width() / 8);
    for (slot, pos) in class.iter().enumerate() {
        let scene = Scene::of_answer(search, &search.order.squares(pos));
        kind.draw(&mut canvas.part(slot * pitch, canvas.height() - height, width, height), &scene);
    }
    height
}
