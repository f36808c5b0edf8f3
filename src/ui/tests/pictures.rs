//! Tests the screens in a terminal that can show images.

use strum::VariantArray;

use super::*;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::tests::finish_work;
use crate::app::{DisplayCapabilities, Prefs, ThemeName};
use crate::drawing::{Fonts, PixelArea, RasterImage, Rgb, rgb_from_hex};
use crate::ui::Frame;
use nqueens_engine::{Algorithm, Search};

fn render_with_images(app: &mut App, (width, height): (u16, u16)) -> Frame {
    app.prefs.surface.cell_pixels = Some((10, 20));
    let frame = crate::ui::render(app, width, height);
    app.prefs.surface = DisplayCapabilities::default();
    frame
}

/// Returns an app in each mode, with the number of pictures that the app should show.
fn app_in_every_mode() -> Vec<(App, usize)> {
    let search = Search::new(6, Algorithm::default());
    let prefs = Prefs::default();
    let new_app = |screen| App::new(screen, prefs);
    let mut modes = vec![
        (after_keys(watch_app(8), "g 38 Enter"), 1),
        (after_keys(watch_app(8), "g 38 Enter k 4"), 2),
        (after_keys(watch_app(21), "g 999 Enter"), 1),
        (after_keys(watch_app(4), "v"), 2),
        (after_keys(watch_app(6), "d"), 1),
        (new_app(Screen::manual(&search)), 1),
        (new_app(Screen::quiz(&search, 1, &prefs)), 1),
        (new_app(Screen::compare([&search, &search], &prefs)), 2),
        (App::for_lesson(LessonScreen::built_in(3, &prefs), prefs), 2),
    ];
    for (app, _) in &mut modes {
        finish_work(app);
    }
    modes
}

#[test]
fn every_board_and_tree_becomes_a_picture_that_covers_no_text() {
    for (mut app, count) in app_in_every_mode() {
        for (keys, size) in [("", (80, 24)), ("", (120, 30)), ("", (40, 36)), ("?", (80, 24))] {
            press(&mut app, keys);
            let frame = render_with_images(&mut app, size);
            let cells = render(&app, size.0, size.1);
            assert!(!keys.is_empty() || frame.pictures.len() == count, "{}", to_plain_text(&cells));
            // The tree's legend is skipped, because its symbols differ between text and images.
            let legend = to_plain_text(&cells)
                .lines()
                .position(|line| line.contains('◆') && line.contains(" × "));
            let panes = app.screen().and_then(Screen::panes);
            let is_tree_view =
                panes.is_some_and(|panes| panes.view == crate::classroom::View::Tree);
            for at in cells.area.positions().filter(|at| Some(at.y.into()) != legend) {
                if frame.has_picture_at(at) {
                    assert_eq!(frame.buffer[at].symbol(), " ", "{at}\n{}", to_plain_text(&cells));
                    // A sixel picture that reached the last row would scroll the screen.
                    assert!(at.y + 2 < size.1);
                } else if !is_tree_view && app.lesson().is_none() {
                    assert_eq!(
                        frame.buffer[at].symbol(),
                        cells[at].symbol(),
                        "{at}\n{}",
                        to_plain_text(&cells)
                    );
                }
            }
        }
    }
}

/// Returns the colour near the left edge of each square of the board, row by row.
fn square_colours(app: &mut App) -> Vec<Rgb> {
    let n = app.search().n;
    let frame = render_with_images(app, (80, 24));
    let drawing = &frame.pictures[0].drawing;
    let pixels = RasterImage::rasterize(drawing, &PixelArea::whole(drawing), 1, &Fonts::default());
    let colours = pixels.rgb_pixels();
    let width = pixels.width();
    let side = width / n;
    (0..n * n).map(|at| colours[(at / n * side + side / 2) * width + at % n * side + 4]).collect()
}

fn lightness([red, green, blue]: Rgb) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

#[test]
fn on_a_white_page_open_squares_can_be_seen_and_a_solved_board_is_light() {
    for &theme in &ThemeName::VARIANTS[..2] {
        for keys in ["", "n"] {
            let mut app = after_keys(watch_app(8), keys);
            app.prefs.theme = theme;
            let in_cells = render(&app, 80, 24);
            let corners = (0..64).map(|at| match in_cells[(2 + at % 8 * 4, 3 + at / 8 * 2)].bg {
                ratatui::style::Color::Rgb(red, green, blue) => [red, green, blue],
                other => panic!("{other}"),
            });
            for colour in corners.chain(square_colours(&mut app)) {
                assert!(
                    (120..lightness(rgb_from_hex(0xffffff)) - 15).contains(&lightness(colour)),
                    "{theme:?} {colour:?}"
                );
            }
        }
    }
}

#[test]
fn a_finished_search_shows_an_empty_board_and_no_running_call() {
    for n in [3, 4, 8] {
        let mut first = watch_app(n);
        let mut last = after_keys(watch_app(n), "End");
        assert_eq!(
            render_with_images(&mut last, (80, 24)).pictures,
            render_with_images(&mut first, (80, 24)).pictures
        );
        let shown = to_plain_text(&render(&last, 160, 48));
        assert!(
            shown.contains("The call stack is empty") && !shown.contains(['▶', '↩']),
            "{shown}"
        );
    }
}
