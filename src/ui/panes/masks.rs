//! `bitmask`'s data: the masks of each call side by side, so that the shifts can be seen.

use crate::engine::Run;
use crate::engine::algorithms::Bitmask;
use crate::text::names;
use crate::ui::canvas::Canvas;
use crate::ui::theme::mark;

const LEFT: usize = 11;

pub fn draw(pane: &mut Canvas, run: &Run, machine: &Bitmask) {
    let (theme, n, order) = (pane.theme, run.search().n, run.search().order);
    let mut inner = pane.frame(pane.word("pane.masks"));
    let lines = order.tested_lines();
    for (y, (line, shift)) in (1..).zip(lines.into_iter().zip(["", " >> 1", " << 1"])) {
        inner.put(1, y, &format!("{} {}{shift}", mark(line), names::mask(line)), theme.line(line));
    }
    inner.put(3, 4, "free", theme.strong);

    let pitch = n.max(7) + 2;
    let deepest = run.queens().len().min(n - 1);
    let room = (inner.width().saturating_sub(LEFT) / pitch).max(1);
    let current = run.focus().map(|square| order.locate(square));
    for (slot, level) in ((deepest + 1).saturating_sub(room)..=deepest).enumerate() {
        let x = LEFT + slot * pitch;
        let is_current = current.map_or(0, |(level, _)| level) == level;
        inner.put(
            x,
            0,
            &format!("set({level})"),
            if is_current { theme.accent } else { theme.dim },
        );
        let (masks, free) = machine.call(level);
        let taken = run.queens().get(level).map(|&queen| order.locate(queen).1);
        let ones = lines.map(|line| theme.line(line)).into_iter().chain([theme.good]);
        for (y, (mask, one)) in
            (1..).zip([masks.used, masks.rising, masks.falling, free].into_iter().zip(ones))
        {
            for bit in 0..n {
                let (digit, style) = match mask >> bit & 1 {
                    0 => ("0", theme.dim),
                    _ if y == 4 && taken == Some(bit) => ("1", theme.placed),
                    _ => ("1", one),
                };
                inner.put(x + n - 1 - bit, y, digit, style);
            }
        }
    }
}
