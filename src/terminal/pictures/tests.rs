//! What a terminal would show, worked out from the escape sequences, against what was drawn.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Position;
use regex_lite::Regex;

use super::*;
use crate::app::tests::{press, watch};
use crate::app::{App, Surface};
use crate::drawing::Rgb;
use crate::ui::{self, Frame};

const CELL: (u16, u16) = (9, 19);

/// By column and row.
type Screen = BTreeMap<(usize, usize), Rgb>;

fn frame(app: &mut App, cell: (u16, u16), (columns, rows): (u16, u16)) -> Frame {
    app.prefs.surface = Surface { cell: Some(cell), ..Surface::default() };
    ui::render(app, columns, rows)
}

fn drawn(frame: &Frame, (across, down): (u16, u16)) -> Screen {
    let (across, down, mut screen) = (usize::from(across), usize::from(down), Screen::new());
    for picture in &frame.pictures {
        let whole = PixelArea::whole(&picture.drawing);
        let size =
            (usize::from(picture.area.width) * across, usize::from(picture.area.height) * down);
        assert_eq!((whole.columns.end, whole.rows.end), size);
        let pixels = Pixels::of(&picture.drawing, &whole, 1, &Fonts::default());
        for (index, colour) in pixels.colours().into_iter().enumerate() {
            let x = usize::from(picture.area.x) * across + index % size.0;
            let y = usize::from(picture.area.y) * down + index / size.0;
            let cell = Position::new((x / across) as u16, (y / down) as u16);
            if picture.visible.iter().any(|part| part.contains(cell)) {
                screen.insert((x, y), colour);
            }
        }
    }
    screen
}

fn show(text: &str, (across, down): (u16, u16), screen: &mut Screen) {
    let go_to = Regex::new(r"\x1b\[(\d+);(\d+)H").unwrap();
    for (place, image) in go_to.captures_iter(text).zip(go_to.split(text).skip(1)) {
        let [row, column] = [1, 2].map(|group| place[group].parse::<usize>().unwrap() - 1);
        let pixels =
            if image.starts_with("\x1bP") { sixels(image) } else { png(image, (across, down)) };
        let (left, top) = (column * usize::from(across), row * usize::from(down));
        screen.extend(pixels.into_iter().map(|((x, y), colour)| ((left + x, top + y), colour)));
    }
}

fn sixels(image: &str) -> Screen {
    let (heading, body) = image.strip_suffix("\x1b\\").unwrap().split_once('#').unwrap();
    let size: Vec<usize> = heading.rsplit(';').take(2).map(|it| it.parse().unwrap()).collect();
    assert!(size.iter().all(|&side| side <= 1_000));
    let command = Regex::new(r"#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?([?-~])|[$-]").unwrap();
    let (mut palette, mut pixels) = (BTreeMap::new(), Screen::new());
    let (mut x, mut y, mut chosen) = (0, 0, 0);
    for found in command.captures_iter(&format!("#{body}")) {
        let number = |group| found.get(group).map(|it| it.as_str().parse::<usize>().unwrap());
        if let Some(sixel) = found.get(6) {
            let (bits, end) = (sixel.as_str().as_bytes()[0] - b'?', x + number(5).unwrap_or(1));
            for bit in (0..6).filter(|bit| bits >> bit & 1 == 1) {
                pixels.extend((x..end).map(|x| ((x, y + bit), palette[&chosen])));
            }
            x = end;
        } else if let Some(register) = number(1) {
            chosen = register;
            if number(2).is_some() {
                palette.insert(chosen, [2, 3, 4].map(|it| (number(it).unwrap() * 255 / 100) as u8));
            }
        } else {
            (x, y) = (0, y + if &found[0] == "-" { 6 } else { 0 });
        }
    }
    assert!(palette.len() <= 256 && pixels.len() == size[0] * size[1]);
    pixels
}

/// Both protocols give the cells that it is to fill.
fn png(image: &str, (across, down): (u16, u16)) -> Screen {
    let data = Regex::new(r"(?:m=[01];|Ratio=0:)([A-Za-z0-9+/=]+)").unwrap();
    let chunks: Vec<_> = data.captures_iter(image).map(|found| found[1].to_owned()).collect();
    assert!(image.starts_with("\x1b]") || chunks.iter().all(|chunk| chunk.len() <= 4_096));
    let file = std::io::Cursor::new(BASE64_STANDARD.decode(chunks.concat()).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let (columns, rows) = (info.width / u32::from(across), info.height / u32::from(down));
    let sizes = [format!("c={columns},r={rows},"), format!("width={columns};height={rows};")];
    assert!(sizes.iter().any(|size| image.contains(size)));
    let width = info.width as usize;
    let pixels = bytes.as_chunks().0.iter().enumerate();
    pixels.map(|(index, &colour)| ((index % width, index / width), colour)).collect()
}

/// An edge is smoothed a little differently where a patch cuts it. Sixels also round the blends
/// along it, and give a channel in hundredths.
fn assert_alike(shown: &Screen, drawn: &Screen, protocol: Protocol) {
    assert!(shown.keys().eq(drawn.keys()), "{protocol:?} covers other pixels");
    let error = |(a, b): (&Rgb, &Rgb)| (0..3).map(|it| a[it].abs_diff(b[it])).max().unwrap();
    let errors: Vec<u8> = shown.values().zip(drawn.values()).map(error).collect();
    let over = |limit: u8| errors.iter().filter(|&&error| error > limit).count();
    let rounding = if protocol == Protocol::Sixel { 2 } else { 0 };
    assert!(over(80) == 0 && 10 * over(rounding) < errors.len(), "{protocol:?} {}", over(80));
}

#[test]
fn step_by_step_each_protocol_shows_what_was_drawn_and_nothing_beside_it() {
    for protocol in [Protocol::Sixel, Protocol::Kitty, Protocol::Iterm] {
        let (mut app, mut screen) = (watch(5), Screen::new());
        let mut writer = PictureWriter::new(protocol, CELL, false);
        for keys in ["", "→", "→", "→", "n", "u", "?", "Esc 4", "→", "g", "Esc v"] {
            press(&mut app, keys);
            let frame = frame(&mut app, CELL, (64, 20));
            if !writer.has_same_places(&frame.pictures) {
                assert_eq!(
                    writer.erase().contains("a=d"),
                    protocol == Protocol::Kitty && !screen.is_empty()
                );
                screen.clear();
            }
            show(&writer.paint(frame.pictures.clone()), CELL, &mut screen);
            assert_alike(&screen, &drawn(&frame, CELL), protocol);
            assert_eq!(writer.paint(frame.pictures), "");
        }
    }
}

#[test]
fn a_step_sends_only_the_part_of_the_board_that_it_changes() {
    let (mut app, mut writer) = (watch(8), PictureWriter::new(Protocol::Sixel, CELL, false));
    press(&mut app, "g 16 Enter");
    let whole = writer.paint(frame(&mut app, CELL, (80, 24)).pictures);
    press(&mut app, "→");
    let step = writer.paint(frame(&mut app, CELL, (80, 24)).pictures);
    assert!(2 * sixels(step.split_once('H').unwrap().1).len() < 32 * 9 * 16 * 19);
    assert!(step.len() < whole.len());
}

#[test]
fn a_board_too_large_for_one_sixel_picture_goes_in_pieces() {
    let (cell, mut screen) = ((32, 20), Screen::new());
    let frame = frame(&mut watch(8), cell, (80, 24));
    let text = PictureWriter::new(Protocol::Sixel, cell, false).paint(frame.pictures.clone());
    assert_eq!(text.matches("\x1bP").count(), 2);
    show(&text, cell, &mut screen);
    assert_alike(&screen, &drawn(&frame, cell), Protocol::Sixel);
}

#[test]
fn tmux_is_asked_to_pass_on_what_it_does_not_know() {
    let pictures = frame(&mut watch(4), CELL, (80, 24)).pictures;
    let [plain, wrapped] = [false, true].map(|is_in_tmux| {
        PictureWriter::new(Protocol::Kitty, CELL, is_in_tmux).paint(pictures.clone())
    });
    let inner = wrapped.strip_prefix("\x1bPtmux;").unwrap().strip_suffix("\x1b\\").unwrap();
    assert_eq!(inner.replace("\x1b\x1b", "\x1b"), plain);
}
