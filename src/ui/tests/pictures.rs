//! The same screens where pictures can be shown.

use strum::VariantArray;

use super::*;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::tests::settle;
use crate::app::{Prefs, Surface, ThemeName};
use crate::drawing::{Fonts, PixelArea, Pixels, Rgb, rgb_from_hex};
use crate::ui::Frame;
use nqueens_engine::{Algorithm, Search};

fn in_pixels(app: &mut App, (width, height): (u16, u16)) -> Frame {
    app.prefs.surface.cell = Some((10, 20));
    let frame = crate::ui::render(app, width, height);
    app.prefs.surface = Surface::default();
    frame
}

fn every_mode() -> Vec<(App, usize)> {
    let (search, prefs) = (Search::new(6, Algorithm::default()), Prefs::default());
    let open = |screen| App::new(screen, prefs);
    let mut modes = vec![
        (after(watch(8), "g 38 Enter"), 1),
        (after(watch(8), "g 38 Enter k 4"), 2),
        (after(watch(21), "g 999 Enter"), 1),
        (after(watch(4), "v"), 2),
        (after(watch(6), "d"), 1),
        (open(Screen::manual(&search)), 1),
        (open(Screen::quiz(&search, 1, &prefs)), 1),
        (open(Screen::compare([&search, &search], &prefs)), 2),
        (App::teaching(LessonScreen::built_in(3, &prefs), prefs), 2),
    ];
    modes.iter_mut().for_each(|(app, _)| settle(app));
    modes
}

#[test]
fn every_board_and_tree_is_a_picture_in_the_place_of_its_cells_and_covers_no_text() {
    for (mut app, count) in every_mode() {
        for (keys, size) in [("", (80, 24)), ("", (120, 30)), ("", (40, 36)), ("?", (80, 24))] {
            press(&mut app, keys);
            let (frame, cells) = (in_pixels(&mut app, size), render(&app, size.0, size.1));
            assert!(!keys.is_empty() || frame.pictures.len() == count, "{}", text(&cells));
            // The legend of a tree names the signs that are in it.
            let legend =
                text(&cells).lines().position(|line| line.contains('◆') && line.contains(" × "));
            for at in cells.area.positions().filter(|at| Some(at.y.into()) != legend) {
                if frame.is_picture(at) {
                    assert_eq!(frame.buffer[at].symbol(), " ", "{at}\n{}", text(&cells));
                    // A sixel picture that reached the last row would scroll the screen.
                    assert!(at.y + 2 < size.1);
                } else if app
                    .screen()
                    .and_then(Screen::panes)
                    .is_none_or(|panes| panes.view != crate::classroom::View::Tree)
                    && app.lesson().is_none()
                {
                    assert_eq!(
                        frame.buffer[at].symbol(),
                        cells[at].symbol(),
                        "{at}\n{}",
                        text(&cells)
                    );
                }
            }
        }
    }
}

/// The colour just inside each square of the board, in reading order.
fn squares(app: &mut App) -> Vec<Rgb> {
    let (n, frame) = (app.search().n, in_pixels(app, (80, 24)));
    let drawing = &frame.pictures[0].drawing;
    let pixels = Pixels::rasterize(drawing, &PixelArea::whole(drawing), 1, &Fonts::default());
    let (colours, width, side) = (pixels.rgb_pixels(), pixels.width(), pixels.width() / n);
    (0..n * n).map(|at| colours[(at / n * side + side / 2) * width + at % n * side + 4]).collect()
}

fn lightness([red, green, blue]: Rgb) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

#[test]
fn on_a_white_page_open_squares_can_be_seen_and_a_solved_board_is_light() {
    for &theme in &ThemeName::VARIANTS[..2] {
        for keys in ["", "n"] {
            let mut app = after(watch(8), keys);
            app.prefs.theme = theme;
            let in_cells = render(&app, 80, 24);
            let corners = (0..64).map(|at| match in_cells[(2 + at % 8 * 4, 3 + at / 8 * 2)].bg {
                ratatui::style::Color::Rgb(red, green, blue) => [red, green, blue],
                other => panic!("{other}"),
            });
            for colour in corners.chain(squares(&mut app)) {
                assert!(
                    (120..lightness(rgb_from_hex(0xffffff)) - 15).contains(&lightness(colour)),
                    "{theme:?} {colour:?}"
                );
            }
        }
    }
}

#[test]
fn a_finished_search_pictures_no_step() {
    for n in [3, 4, 8] {
        let (mut first, mut last) = (watch(n), after(watch(n), "End"));
        assert_eq!(
            in_pixels(&mut last, (80, 24)).pictures,
            in_pixels(&mut first, (80, 24)).pictures
        );
        let shown = text(&render(&last, 160, 48));
        assert!(shown.contains("No call is running") && !shown.contains(['▶', '↩']), "{shown}");
    }
}
