//! A drawing as SVG.

use tiny_skia::{Path, PathSegment, Point};

use super::colour::Rgb;
use super::shape::{Drawing, Label, Shape};
use nqueens_text::{printable, width};

const FONTS: &str =
    "'DejaVu Sans Mono',Menlo,Consolas,D2Coding,NanumGothicCoding,'Malgun Gothic',monospace";

/// It has no blank line, so that Markdown takes it for one block of HTML.
pub fn svg(drawing: &Drawing) -> String {
    let (across, down) = (number(drawing.width), number(drawing.height));
    let shapes: String = drawing.shapes.iter().map(|shape| element(shape) + "\n").collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" \
         viewBox=\"0 0 {across} {down}\" font-family=\"{FONTS}\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n{shapes}</svg>\n"
    )
}

pub fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Block(block, colour) => {
            let [left, top, right, bottom] =
                [block.left(), block.top(), block.right(), block.bottom()].map(number);
            // Snapped to the pixels of a scaled-down picture, a hairline can come to nothing.
            let is_hairline = block.width().min(block.height()) <= 1.0;
            let edges = if is_hairline { "" } else { " shape-rendering=\"crispEdges\"" };
            format!(
                "<path d=\"M{left} {top}H{right}V{bottom}H{left}z\" fill=\"{}\"{edges}/>",
                paint(*colour)
            )
        }
        Shape::Fill(path, colour) => {
            format!("<path d=\"{}\" fill=\"{}\"/>", data(path), paint(*colour))
        }
        Shape::Stroke(path, width, colour) => format!(
            "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"/>",
            data(path),
            paint(*colour),
            number(*width)
        ),
        Shape::Text(label) => text(label),
    }
}

fn text(label: &Label) -> String {
    let (mut x, mut style) = (label.at.0, String::new());
    // A wide letter is one em, which spacing makes up to two columns.
    if width(&label.text) > label.text.chars().count() {
        let spare = (2.0 * Label::ADVANCE - 1.0) * label.size;
        x += spare / 2.0;
        style += &format!(" letter-spacing=\"{}\"", number(spare));
    }
    if label.is_bold {
        style += " font-weight=\"bold\"";
    }
    format!(
        "<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\"{style}>{}</text>",
        number(x),
        number(label.at.1),
        number(label.size),
        paint(label.colour),
        escaped(&label.text)
    )
}

fn data(path: &Path) -> String {
    let point = |point: Point| format!("{} {}", number(point.x), number(point.y));
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", point(to)),
        PathSegment::LineTo(to) => format!("L{}", point(to)),
        PathSegment::QuadTo(bend, to) => format!("Q{} {}", point(bend), point(to)),
        PathSegment::CubicTo(first, second, to) => {
            format!("C{} {} {}", point(first), point(second), point(to))
        }
        PathSegment::Close => "z".to_owned(),
    };
    path.segments().map(command).collect()
}

/// A tenth of a pixel is fine enough.
fn number(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

pub fn paint([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_snapped_to_pixels_but_a_hairline_is_not() {
        let is_snapped = |far_corner| {
            let mut drawing = Drawing::new(20.0, 20.0);
            drawing.block((0.0, 0.0), far_corner, [0, 0, 0]);
            svg(&drawing).contains("crispEdges")
        };
        assert_eq!([(10.0, 20.0), (10.0, 1.0), (1.0, 20.0)].map(is_snapped), [true, false, false]);
    }
}
