//! These tests check which settings carry over between screens, and the command that reopens each
//! screen.

use super::*;
use crate::app::command::BoardFile;
use crate::app::screens::LessonScreen;
use nqueens_engine::samples::algorithm_named;
use nqueens_engine::{FillOrder, Puzzle, Square};

fn open_menu_entry(app: &mut App, entry: MenuEntry) {
    app.overlay = Some(Overlay::Menu(entry));
    press(app, "Enter");
}

#[test]
fn a_lessons_speed_does_not_carry_over_to_the_next_screen() {
    let prefs = Prefs::default();
    let mut app = App::for_lesson(LessonScreen::built_in(3, &prefs), prefs);
    press(&mut app, "PgDn");
    assert_ne!(playback(&mut app).speed, prefs.speed);
    open_menu_entry(&mut app, MenuEntry::Algorithm(Algorithm::default()));
    assert_eq!(playback(&mut app).speed, prefs.speed);
}

#[test]
fn pause_at_solutions_carries_over_only_when_the_user_set_it() {
    let mut app = watch_app(4);
    open_menu_entry(&mut app, MenuEntry::Manual);
    type_keys(&mut app, "w");
    assert!(playback(&mut app).pause_at_solutions);
    press(&mut app, "]");
    assert!(!playback(&mut app).pause_at_solutions);
    press(&mut app, "s + ]");
    open_menu_entry(&mut app, MenuEntry::Compare);
    assert!(playback(&mut app).pause_at_solutions);
    assert_eq!(playback(&mut app).speed, Speed::default().faster());
}

#[test]
fn the_command_of_a_comparison_keeps_an_order_that_only_one_side_shows() {
    for names in [["scan", "flags"], ["flags", "scan"]] {
        let searches = names
            .map(|name| Search { order: FillOrder::Rows, ..Search::new(6, algorithm_named(name)) });
        let mut app =
            App::new(Screen::compare(searches.each_ref(), &Prefs::default()), Prefs::default());
        press(&mut app, "g 20 Enter");
        assert_eq!(
            app.reopen_command(),
            format!("nqueens compare 6 {} --order rows --step 20", names.join(" "))
        );
    }
}

#[test]
fn the_command_names_the_board_file_while_its_puzzle_is_on_screen() {
    let puzzle = Puzzle { blocked: [Square { row: 0, col: 1 }].into(), ..Puzzle::default() };
    let mut search = Search { puzzle: puzzle.clone(), ..Search::new(5, Algorithm::default()) };
    search.puzzle.fixed.insert(Square { row: 2, col: 2 });
    let mut app = watch_app_for_search(&search);
    app.board_file = Some(BoardFile { name: "-my board".to_owned(), n: 5, puzzle });
    let [with_file, without] = if cfg!(windows) {
        [r#"--board "./-my board" --queen "2,2""#, r#"--block "0,1" --queen "2,2""#]
    } else {
        ["--board './-my board' --queen 2,2", "--block 0,1 --queen 2,2"]
    };
    assert_eq!(app.reopen_command(), format!("nqueens 5 {with_file} --step 0"));
    press(&mut app, "]");
    assert_eq!(app.reopen_command(), format!("nqueens 6 {without} --step 0"));
}
