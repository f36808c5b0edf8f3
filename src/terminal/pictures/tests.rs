//! These tests decode the escape sequences as a terminal would, and compare the result with the
//! original drawing.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Position;
use regex_lite::Regex;

use super::*;
use crate::app::tests::{press, watch_app};
use crate::app::{App, DisplayCapabilities};
use crate::drawing::Rgb;
use crate::ui::{self, Frame};

const CELL_SIZE: (u16, u16) = (9, 19);

/// The colour of each pixel, keyed by its x and y coordinates.
type Screen = BTreeMap<(usize, usize), Rgb>;

fn render_frame(app: &mut App, cell: (u16, u16), (columns, rows): (u16, u16)) -> Frame {
    app.prefs.surface =
        DisplayCapabilities { cell_pixels: Some(cell), ..DisplayCapabilities::default() };
    ui::render(app, columns, rows)
}

fn expected_screen(frame: &Frame, (cell_width, cell_height): (u16, u16)) -> Screen {
    let cell_width = usize::from(cell_width);
    let cell_height = usize::from(cell_height);
    let mut screen = Screen::new();
    for picture in &frame.pictures {
        let whole = PixelArea::whole(&picture.drawing);
        let size = (
            usize::from(picture.area.width) * cell_width,
            usize::from(picture.area.height) * cell_height,
        );
        assert_eq!((whole.columns.end, whole.rows.end), size);
        let pixels = RasterImage::rasterize(&picture.drawing, &whole, 1, &Fonts::default());
        for (index, colour) in pixels.rgb_pixels().into_iter().enumerate() {
            let x = usize::from(picture.area.x) * cell_width + index % size.0;
            let y = usize::from(picture.area.y) * cell_height + index / size.0;
            let cell = Position::new((x / cell_width) as u16, (y / cell_height) as u16);
            if picture.visible.iter().any(|part| part.contains(cell)) {
                screen.insert((x, y), colour);
            }
        }
    }
    screen
}

fn apply_output(text: &str, (cell_width, cell_height): (u16, u16), screen: &mut Screen) {
    let cursor_move = Regex::new(r"\x1b\[(\d+);(\d+)H").unwrap();
    for (place, image) in cursor_move.captures_iter(text).zip(cursor_move.split(text).skip(1)) {
        let [row, column] = [1, 2].map(|group| place[group].parse::<usize>().unwrap() - 1);
        let pixels = if image.starts_with("\x1bP") {
            decode_sixels(image)
        } else {
            decode_png(image, (cell_width, cell_height))
        };
        let left = column * usize::from(cell_width);
        let top = row * usize::from(cell_height);
        screen.extend(pixels.into_iter().map(|((x, y), colour)| ((left + x, top + y), colour)));
    }
}

fn decode_sixels(image: &str) -> Screen {
    let (heading, body) = image.strip_suffix("\x1b\\").unwrap().split_once('#').unwrap();
    let size: Vec<usize> = heading.rsplit(';').take(2).map(|side| side.parse().unwrap()).collect();
    assert!(size.iter().all(|&side| side <= 1_000));
    let command = Regex::new(r"#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?([?-~])|[$-]").unwrap();
    let mut palette = BTreeMap::new();
    let mut pixels = Screen::new();
    let mut x = 0;
    let mut y = 0;
    let mut chosen = 0;
    for found in command.captures_iter(&format!("#{body}")) {
        let number =
            |group| found.get(group).map(|digits| digits.as_str().parse::<usize>().unwrap());
        if let Some(sixel) = found.get(6) {
            let bits = sixel.as_str().as_bytes()[0] - b'?';
            let end = x + number(5).unwrap_or(1);
            for bit in (0..6).filter(|bit| bits >> bit & 1 == 1) {
                pixels.extend((x..end).map(|x| ((x, y + bit), palette[&chosen])));
            }
            x = end;
        } else if let Some(register) = number(1) {
            chosen = register;
            if number(2).is_some() {
                palette.insert(
                    chosen,
                    [2, 3, 4].map(|group| (number(group).unwrap() * 255 / 100) as u8),
                );
            }
        } else {
            x = 0;
            if &found[0] == "-" {
                y += 6;
            }
        }
    }
    assert!(palette.len() <= 256 && pixels.len() == size[0] * size[1]);
    pixels
}

/// Decodes a kitty or iTerm2 image, and checks that the escape sequence gives the image's size in
/// cells.
fn decode_png(image: &str, (cell_width, cell_height): (u16, u16)) -> Screen {
    let data = Regex::new(r"(?:m=[01];|Ratio=0:)([A-Za-z0-9+/=]+)").unwrap();
    let chunks: Vec<_> = data.captures_iter(image).map(|found| found[1].to_owned()).collect();
    assert!(image.starts_with("\x1b]") || chunks.iter().all(|chunk| chunk.len() <= 4_096));
    let file = std::io::Cursor::new(BASE64_STANDARD.decode(chunks.concat()).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let columns = info.width / u32::from(cell_width);
    let rows = info.height / u32::from(cell_height);
    let sizes = [format!("c={columns},r={rows},"), format!("width={columns};height={rows};")];
    assert!(sizes.iter().any(|size| image.contains(size)));
    let width = info.width as usize;
    let pixels = bytes.as_chunks().0.iter().enumerate();
    pixels.map(|(index, &colour)| ((index % width, index / width), colour)).collect()
}

/// Asserts that two screens are nearly the same. Anti-aliasing differs slightly where a partial
/// update cuts an edge. Sixels also approximate blended colours, and give each channel as a
/// percentage.
fn assert_nearly_equal(shown: &Screen, drawn: &Screen, protocol: Protocol) {
    assert!(shown.keys().eq(drawn.keys()), "{protocol:?} covers other pixels");
    let error =
        |(a, b): (&Rgb, &Rgb)| (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap();
    let errors: Vec<u8> = shown.values().zip(drawn.values()).map(error).collect();
    let count_over = |limit: u8| errors.iter().filter(|&&error| error > limit).count();
    let rounding = if protocol == Protocol::Sixel { 2 } else { 0 };
    assert!(
        count_over(80) == 0 && 10 * count_over(rounding) < errors.len(),
        "{protocol:?} {}",
        count_over(80)
    );
}

#[test]
fn each_protocol_shows_exactly_the_drawn_pixels_after_every_step() {
    for protocol in [Protocol::Sixel, Protocol::Kitty, Protocol::Iterm] {
        let mut app = watch_app(5);
        let mut screen = Screen::new();
        let mut writer = PictureWriter::new(protocol, CELL_SIZE, false);
        for keys in ["", "→", "→", "→", "n", "u", "?", "Esc 4", "→", "g", "Esc v"] {
            press(&mut app, keys);
            let frame = render_frame(&mut app, CELL_SIZE, (64, 20));
            if !writer.covers_same_cells(&frame.pictures) {
                assert_eq!(
                    writer.erase().contains("a=d"),
                    protocol == Protocol::Kitty && !screen.is_empty()
                );
                screen.clear();
            }
            apply_output(&writer.encode(frame.pictures.clone()), CELL_SIZE, &mut screen);
            assert_nearly_equal(&screen, &expected_screen(&frame, CELL_SIZE), protocol);
            assert_eq!(writer.encode(frame.pictures), "");
        }
    }
}

#[test]
fn a_step_sends_only_the_part_of_the_board_that_it_changes() {
    let mut app = watch_app(8);
    let mut writer = PictureWriter::new(Protocol::Sixel, CELL_SIZE, false);
    press(&mut app, "g 16 Enter");
    let whole = writer.encode(render_frame(&mut app, CELL_SIZE, (80, 24)).pictures);
    press(&mut app, "→");
    let step = writer.encode(render_frame(&mut app, CELL_SIZE, (80, 24)).pictures);
    assert!(2 * decode_sixels(step.split_once('H').unwrap().1).len() < 32 * 9 * 16 * 19);
    assert!(step.len() < whole.len());
}

#[test]
fn a_board_too_large_for_one_sixel_image_is_sent_in_tiles() {
    let cell = (32, 20);
    let mut screen = Screen::new();
    let frame = render_frame(&mut watch_app(8), cell, (80, 24));
    let text = PictureWriter::new(Protocol::Sixel, cell, false).encode(frame.pictures.clone());
    assert_eq!(text.matches("\x1bP").count(), 2);
    apply_output(&text, cell, &mut screen);
    assert_nearly_equal(&screen, &expected_screen(&frame, cell), Protocol::Sixel);
}

#[test]
fn images_are_wrapped_for_tmux_passthrough() {
    let pictures = render_frame(&mut watch_app(4), CELL_SIZE, (80, 24)).pictures;
    let [plain, wrapped] = [false, true].map(|is_in_tmux| {
        PictureWriter::new(Protocol::Kitty, CELL_SIZE, is_in_tmux).encode(pictures.clone())
    });
    let inner = wrapped.strip_prefix("\x1bPtmux;").unwrap().strip_suffix("\x1b\\").unwrap();
    assert_eq!(inner.replace("\x1b\x1b", "\x1b"), plain);
}
