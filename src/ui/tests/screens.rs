use insta::assert_snapshot;
use ratatui::style::{Color, Modifier};

use super::*;
use crate::app::{Surface, ThemeName};

#[test]
fn snapshots() {
    assert_snapshot!("start", screen(&watch(8)));
    assert_snapshot!("reject", screen(&after(watch(8), "g 21 Enter")));
    assert_snapshot!("solution", screen(&after(watch(4), "n")));
    assert_snapshot!("twenty", screen(&after(watch(20), "g 5000 Enter")));
    assert_snapshot!("help", screen(&after(watch(8), "?")));
    assert_snapshot!("large", text(&render(&after(watch(8), "g 21 Enter"), 160, 48)));
}

#[test]
fn boards_without_a_solution_end_by_saying_so() {
    for n in [2, 3] {
        let screen = screen(&after(watch(n), "End"));
        assert!(screen.contains("finished") && prose(&screen).contains("no solution"), "{screen}");
    }
}

#[test]
fn a_line_has_one_colour_on_the_board_in_its_array_and_in_the_sentence() {
    let mut app = after(watch(8), "g 21 Enter");
    app.prefs.surface = Surface { cell: None, ..crate::export::PAGE };
    let buffer = render(&app, 120, 30);
    let (colour, attacker) = (find(&buffer, "if (flag_dir2").bg, &buffer[(3, 2)]);
    assert!(matches!(colour, Color::Rgb(..)));
    assert_eq!([attacker.bg, flag(&buffer, "flag_dir2", 7).bg], [colour; 2]);
    assert_eq!(find(&buffer, "╲ flag_dir2 ").fg, colour);
    assert_eq!(find(&buffer, "╲ flag_dir2[7]").fg, colour);
}

#[test]
fn mono_has_no_colour_and_still_marks_the_tested_square() {
    let mut app = after(watch(8), "g 21 Enter");
    app.prefs.theme = ThemeName::Mono;
    let buffer = render(&app, 80, 24);
    assert!(buffer.content.iter().all(|cell| cell.fg == Color::Reset && cell.bg == Color::Reset));
    assert!(find(&buffer, "REFUSED").modifier.contains(Modifier::REVERSED));
    let (left, top) = (2 + 4 * 5, 2 + 2 * 5);
    assert!(buffer[(left + 1, top)].modifier.contains(Modifier::REVERSED), "{}", text(&buffer));
}

#[test]
fn a_step_looks_the_same_however_it_was_reached() {
    let stepped = render(&after(watch(6), &"→ ".repeat(200)), 160, 48);
    for keys in ["End g 200 Enter", "n n g 201 Enter ←", "n → → →"] {
        assert_eq!(render(&after(watch(6), keys), 160, 48), stepped, "{keys}");
    }
}

#[test]
fn without_colour_the_largest_board_scrolls_to_the_tested_square() {
    let mut app = after(watch(32), "g 1000000 Enter");
    app.prefs.theme = ThemeName::Mono;
    for _ in 0..200 {
        press(&mut app, "→");
        let buffer = render(&app, 80, 24);
        let is_the_step = |cell: &&ratatui::buffer::Cell| {
            "×♛♕".contains(cell.symbol()) && cell.modifier.contains(Modifier::REVERSED)
        };
        assert!(buffer.content.iter().any(|cell| is_the_step(&cell)), "{}", text(&buffer));
    }
}

#[test]
fn a_run_of_unknown_length_has_an_estimate_and_so_has_a_jump_to_its_end() {
    let mut app = watch(20);
    assert!(
        screen(&app).contains("estimate: ") && screen(&app).contains("e13 steps"),
        "{}",
        screen(&app)
    );
    crate::app::tests::type_keys(&mut app, "End");
    for seconds in 0..3 {
        app.tick(std::time::Duration::from_secs(seconds));
        app.work();
    }
    assert!(
        screen(&app).contains("estimate: ") && screen(&app).contains(" left"),
        "{}",
        screen(&app)
    );
}
