//! A picture as SVG. Every character is placed on its own cell, so any font keeps the columns.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::style::Modifier;

use super::palette::{colours, rgb};
use super::shapes::{self, HEIGHT, WIDTH};
use super::text::rows;
use crate::text::{printable, width};

const FONTS: &str =
    "'DejaVu Sans Mono',Menlo,Consolas,D2Coding,NanumGothicCoding,'Malgun Gothic',monospace";

fn hex(colour: u8) -> String {
    let [red, green, blue] = rgb(colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn rectangle(x: usize, y: usize, width: usize, height: usize) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

pub fn svg(buffer: &Buffer) -> String {
    // One path for each colour, backgrounds first: neighbours in one path show no seam.
    let mut paths: BTreeMap<(bool, u8), String> = BTreeMap::new();
    let mut words = String::new();
    for (row, cells) in rows(buffer).enumerate() {
        let y = row * HEIGHT;
        for run in
            cells.chunk_by(|a, b| colours(a.1) == colours(b.1) && a.1.modifier == b.1.modifier)
        {
            let ((ink, paper), (last, last_cell)) = (colours(run[0].1), run[run.len() - 1]);
            let columns = last + width(last_cell.symbol()).max(1) - run[0].0;
            *paths.entry((false, paper)).or_default() +=
                &rectangle(run[0].0 * WIDTH, y, columns * WIDTH, HEIGHT);
            let (mut text, mut places) = (String::new(), Vec::new());
            for &(column, cell) in run {
                let (x, symbol) = (column * WIDTH, cell.symbol());
                match symbol.chars().next().filter(|&c| c != ' ').and_then(shapes::blocks) {
                    Some(blocks) => {
                        let path = paths.entry((true, ink)).or_default();
                        path.extend(blocks.iter().map(|&[left, top, width, height]| {
                            rectangle(x + left, y + top, width, height)
                        }));
                    }
                    // A browser drops leading and repeated spaces, and would give their places away.
                    None if symbol == " " && text.chars().next_back().is_none_or(|c| c == ' ') => {}
                    None => {
                        text += symbol;
                        places.extend(
                            symbol
                                .chars()
                                .map(|_| (x + (width(symbol).max(1) - 1) * 2).to_string()),
                        );
                    }
                }
            }
            let length = text.trim_end().chars().count();
            if length > 0 {
                let weight = if run[0].1.modifier.contains(Modifier::BOLD) {
                    " font-weight=\"bold\""
                } else {
                    ""
                };
                let (places, baseline) = (places[..length].join(" "), y + HEIGHT * 3 / 4);
                words += &format!(
                    "<text x=\"{places}\" y=\"{baseline}\" fill=\"{}\"{weight}>{}</text>\n",
                    hex(ink),
                    escaped(text.trim_end())
                );
            }
        }
    }
    let (across, down) =
        (usize::from(buffer.area.width) * WIDTH, usize::from(buffer.area.height) * HEIGHT);
    let paths: String = paths
        .iter()
        .map(|(&(_, colour), path)| format!("<path fill=\"{}\" d=\"{path}\"/>\n", hex(colour)))
        .collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" viewBox=\"0 0 {across} {down}\" \
         font-family=\"{FONTS}\" font-size=\"16\">\n<g shape-rendering=\"crispEdges\">\n{paths}</g>\n{words}</svg>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_escaped_and_hangul_keeps_its_columns() {
        let picture = svg(&Buffer::with_lines(["  퀸<b>   &"]));
        assert!(
            picture.contains(
                r##"<text x="22 40 50 60 70 100" y="15" fill="#dadada">퀸&lt;b&gt; &amp;</text>"##
            ),
            "{picture}"
        );
    }
}
