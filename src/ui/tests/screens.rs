//! Tests the main screen of a search.

use insta::assert_snapshot;
use ratatui::style::{Color, Modifier};

use super::*;
use crate::app::{DisplayCapabilities, ThemeName};

#[test]
fn snapshots() {
    assert_snapshot!("start", screen(&watch_app(8)));
    assert_snapshot!("reject", screen(&after_keys(watch_app(8), "g 21 Enter")));
    assert_snapshot!("solution", screen(&after_keys(watch_app(4), "n")));
    assert_snapshot!("twenty", screen(&after_keys(watch_app(20), "g 5000 Enter")));
    assert_snapshot!("help", screen(&after_keys(watch_app(8), "?")));
    assert_snapshot!(
        "large",
        to_plain_text(&render(&after_keys(watch_app(8), "g 21 Enter"), 160, 48))
    );
}

#[test]
fn a_finished_search_reports_when_there_is_no_solution() {
    for n in [2, 3] {
        let screen = screen(&after_keys(watch_app(n), "End"));
        assert!(
            screen.contains("finished") && join_lines(&screen).contains("no solution"),
            "{screen}"
        );
    }
}

#[test]
fn a_diagonal_has_the_same_colour_on_the_board_in_its_array_and_in_the_explanation() {
    let mut app = after_keys(watch_app(8), "g 21 Enter");
    app.prefs.surface = DisplayCapabilities {
        cell_pixels: None,
        background: Some([255; 3]),
        ..crate::export::EXPORT_SURFACE
    };
    let buffer = render(&app, 120, 30);
    let colour = cell_with_text(&buffer, "if (flag_dir2").bg;
    let attacker = &buffer[(3, 2)];
    assert!(matches!(colour, Color::Rgb(..)));
    assert_eq!([attacker.bg, flag_cell(&buffer, "flag_dir2", 7).bg], [colour; 2]);
    assert_eq!(cell_with_text(&buffer, "╲ flag_dir2 ").fg, colour);
    assert_eq!(cell_with_text(&buffer, "╲ flag_dir2[7]").fg, colour);
}

#[test]
fn mono_has_no_colour_and_still_marks_the_tested_square() {
    let mut app = after_keys(watch_app(8), "g 21 Enter");
    app.prefs.theme = ThemeName::Mono;
    let buffer = render(&app, 80, 24);
    assert!(buffer.content.iter().all(|cell| cell.fg == Color::Reset && cell.bg == Color::Reset));
    assert!(cell_with_text(&buffer, "REJECTED").modifier.contains(Modifier::REVERSED));
    let left = 2 + 4 * 5;
    let top = 2 + 2 * 5;
    assert!(
        buffer[(left + 1, top)].modifier.contains(Modifier::REVERSED),
        "{}",
        to_plain_text(&buffer)
    );
}

#[test]
fn a_step_looks_the_same_however_it_was_reached() {
    let stepped = render(&after_keys(watch_app(6), &"→ ".repeat(200)), 160, 48);
    for keys in ["End g 200 Enter", "n n g 201 Enter ←", "n → → →"] {
        assert_eq!(render(&after_keys(watch_app(6), keys), 160, 48), stepped, "{keys}");
    }
}

#[test]
fn without_colour_the_largest_board_scrolls_to_the_tested_square() {
    let mut app = after_keys(watch_app(32), "g 1000000 Enter");
    app.prefs.theme = ThemeName::Mono;
    for _ in 0..200 {
        press(&mut app, "→");
        let buffer = render(&app, 80, 24);
        let is_tested_square = |cell: &&ratatui::buffer::Cell| {
            "×♛♕".contains(cell.symbol()) && cell.modifier.contains(Modifier::REVERSED)
        };
        assert!(
            buffer.content.iter().any(|cell| is_tested_square(&cell)),
            "{}",
            to_plain_text(&buffer)
        );
    }
}

#[test]
fn a_run_of_unknown_length_shows_estimates_of_its_steps_and_of_the_time_left() {
    let mut app = watch_app(20);
    assert!(
        screen(&app).contains("estimate: ") && screen(&app).contains("e13 steps"),
        "{}",
        screen(&app)
    );
    crate::app::tests::type_keys(&mut app, "End");
    for seconds in 0..3 {
        app.tick(std::time::Duration::from_secs(seconds));
        app.do_work_slice();
    }
    assert!(
        screen(&app).contains("roughly ") && screen(&app).contains(" left"),
        "{}",
        screen(&app)
    );
}
