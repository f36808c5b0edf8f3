//! `greedy`'s data: its reach, its start square and its queens.

use crate::engine::Run;
use crate::engine::algorithms::Greedy;
use crate::text::msg;
use crate::text::names::Names;
use crate::ui::canvas::Canvas;

pub fn draw(pane: &mut Canvas, run: &Run, machine: &Greedy) {
    let (theme, search) = (pane.theme, run.search());
    let names = Names::of(search, pane.prefs.base);
    let mut inner = pane.frame(pane.word("pane.attempt"));
    let rows = [
        ("reach", msg!("pane.reach", reach = machine.reach(), n = search.n), 1),
        ("start", msg!("word.plain", text = names.pair(machine.start())), 1),
        ("queens", msg!("word.plain", text = names.answer(run)), 2),
    ];
    for (y, (label, value, height)) in rows.iter().enumerate() {
        inner.put(1, y, label, theme.strong);
        inner.part(9, y, inner.width(), *height).paragraph(0, value, theme.page);
    }
    if let Some(clash) = search.clash(run.queens()) {
        inner.part(1, 4, inner.width(), 1).paragraph(
            0,
            &msg!("pane.overlooked", clash = names.clash(clash)),
            theme.bad,
        );
    }
}
