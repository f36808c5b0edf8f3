//! Renders a drawing as SVG.

use tiny_skia::{Path, PathSegment, Point};

use super::colour::Rgb;
use super::shape::{Drawing, Label, Shape};
use nqueens_text::{display_width, to_printable};

const FONT_FAMILIES: &str =
    "'DejaVu Sans Mono',Menlo,Consolas,D2Coding,NanumGothicCoding,'Malgun Gothic',monospace";

/// Renders a drawing as SVG. The output has no blank line, so that Markdown treats it as one HTML
/// block.
pub fn to_svg(drawing: &Drawing) -> String {
    let width = round_to_tenth(drawing.width);
    let height = round_to_tenth(drawing.height);
    let shapes: String = drawing.shapes.iter().map(|shape| shape_element(shape) + "\n").collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FONT_FAMILIES}\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n{shapes}</svg>\n"
    )
}

/// Escapes text for use as the content of an XML or HTML element.
pub fn escape_xml(text: &str) -> String {
    to_printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn shape_element(shape: &Shape) -> String {
    match shape {
        Shape::Block(block, colour) => {
            let [left, top, right, bottom] =
                [block.left(), block.top(), block.right(), block.bottom()].map(round_to_tenth);
            // A hairline can disappear if it is snapped to the pixels of a scaled-down picture.
            let is_hairline = block.width().min(block.height()) <= 1.0;
            let edges = if is_hairline { "" } else { " shape-rendering=\"crispEdges\"" };
            format!(
                "<path d=\"M{left} {top}H{right}V{bottom}H{left}z\" fill=\"{}\"{edges}/>",
                css_colour(*colour)
            )
        }
        Shape::Fill(path, colour) => {
            format!("<path d=\"{}\" fill=\"{}\"/>", path_data(path), css_colour(*colour))
        }
        Shape::Stroke(path, width, colour) => format!(
            "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"/>",
            path_data(path),
            css_colour(*colour),
            round_to_tenth(*width)
        ),
        Shape::Text(label) => text_element(label),
    }
}

fn text_element(label: &Label) -> String {
    let mut x = label.origin.0;
    let mut style = String::new();
    // A wide character is one em wide, so letter spacing pads it to two columns.
    if display_width(&label.text) > label.text.chars().count() {
        let spare = (2.0 * Label::ADVANCE - 1.0) * label.size;
        x += spare / 2.0;
        style += &format!(" letter-spacing=\"{}\"", round_to_tenth(spare));
    }
    if label.is_bold {
        style += " font-weight=\"bold\"";
    }
    format!(
        "<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\"{style}>{}</text>",
        round_to_tenth(x),
        round_to_tenth(label.origin.1),
        round_to_tenth(label.size),
        css_colour(label.colour),
        escape_xml(&label.text)
    )
}

fn path_data(path: &Path) -> String {
    let point = |point: Point| format!("{} {}", round_to_tenth(point.x), round_to_tenth(point.y));
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", point(to)),
        PathSegment::LineTo(to) => format!("L{}", point(to)),
        PathSegment::QuadTo(control, to) => format!("Q{} {}", point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => {
            format!("C{} {} {}", point(first), point(second), point(to))
        }
        PathSegment::Close => "z".to_owned(),
    };
    path.segments().map(command).collect()
}

/// Rounds a length to a tenth of a pixel, which is precise enough.
fn round_to_tenth(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

/// Formats a colour as `#rrggbb`.
pub fn css_colour([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_snapped_to_pixels_but_a_hairline_is_not() {
        let is_snapped = |far_corner| {
            let mut drawing = Drawing::new(20.0, 20.0);
            drawing.add_rectangle((0.0, 0.0), far_corner, [0, 0, 0]);
            to_svg(&drawing).contains("crispEdges")
        };
        assert_eq!([(10.0, 20.0), (10.0, 1.0), (1.0, 20.0)].map(is_snapped), [true, false, false]);
    }
}
