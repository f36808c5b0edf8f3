//! A picture as SVG. Each word is placed by itself, so any font keeps the columns. A list of
//! positions would be shorter, but librsvg reads only its first.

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

pub fn escaped(text: &str) -> String {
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
            // The words, each with its left edge.
            let mut parts: Vec<(usize, String)> = Vec::new();
            let mut last_width = None;
            for &(column, cell) in run {
                let (x, symbol) = (column * WIDTH, cell.symbol());
                // The width of any other character depends on the font that has it.
                let is_letter = (symbol.is_ascii() && symbol != " ") || width(symbol) == 2;
                let own_width = is_letter.then(|| width(symbol));
                match symbol.chars().next().filter(|&c| c != ' ').and_then(shapes::blocks) {
                    Some(blocks) => {
                        let path = paths.entry((true, ink)).or_default();
                        path.extend(blocks.iter().map(|&[left, top, width, height]| {
                            rectangle(x + left, y + top, width, height)
                        }));
                    }
                    None if symbol == " " => {}
                    None => match parts.last_mut() {
                        Some((_, word)) if is_letter && own_width == last_width => *word += symbol,
                        _ => parts.push((x + (width(symbol).max(1) - 1) * 2, symbol.to_owned())),
                    },
                }
                last_width = own_width;
            }
            if !parts.is_empty() {
                let is_bold = run[0].1.modifier.contains(Modifier::BOLD);
                let weight = if is_bold { " font-weight=\"bold\"" } else { "" };
                let baseline = y + HEIGHT * 3 / 4;
                let text = |(x, word): &(usize, String)| {
                    // A wide letter is one em, which this makes up to two cells.
                    let spacing = if width(word) > word.chars().count() {
                        " letter-spacing=\"3.4\""
                    } else {
                        ""
                    };
                    format!("<text x=\"{x}\" y=\"{baseline}\"{spacing}>{}</text>", escaped(word))
                };
                words += &format!(
                    "<g fill=\"{}\"{weight}>{}</g>\n",
                    hex(ink),
                    parts.iter().map(text).collect::<String>()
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
         font-family=\"{FONTS}\" font-size=\"16.6\">\n<g shape-rendering=\"crispEdges\">\n{paths}</g>\n{words}</svg>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_escaped_and_hangul_keeps_its_columns() {
        let picture = svg(&Buffer::with_lines(["  퀸<b>   &"]));
        assert!(
            picture.contains(r#"<text x="22" y="15" letter-spacing="3.4">퀸</text>"#),
            "{picture}"
        );
        for (x, word) in [(40, "&lt;b&gt;"), (100, "&amp;")] {
            assert!(
                picture.contains(&format!(r#"<text x="{x}" y="15">{word}</text>"#)),
                "{picture}"
            );
        }
    }
}
