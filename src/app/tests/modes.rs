//! What one screen leaves to the next, and the command that opens each again.

use super::*;
use crate::app::command::BoardFile;
use crate::app::screens::LessonScreen;
use nqueens_engine::samples::algorithm_named;
use nqueens_engine::{Order, Puzzle, Square};

fn start(app: &mut App, entry: MenuEntry) {
    app.overlay = Some(Overlay::Menu(entry));
    press(app, "Enter");
}

#[test]
fn a_lessons_speed_ends_with_the_lesson() {
    let prefs = Prefs::default();
    let mut app = App::teaching(LessonScreen::built_in(3, &prefs), prefs);
    press(&mut app, "PgDn");
    assert_ne!(playback(&mut app).speed, prefs.speed);
    start(&mut app, MenuEntry::Algorithm(Algorithm::default()));
    assert_eq!(playback(&mut app).speed, prefs.speed);
}

#[test]
fn the_solvers_pause_at_solutions_ends_with_its_screen_and_the_users_own_stays() {
    let mut app = watch(4);
    start(&mut app, MenuEntry::Manual);
    type_keys(&mut app, "w");
    assert!(playback(&mut app).pause_at_solutions);
    press(&mut app, "]");
    assert!(!playback(&mut app).pause_at_solutions);
    press(&mut app, "s + ]");
    start(&mut app, MenuEntry::Compare);
    assert!(playback(&mut app).pause_at_solutions);
    assert_eq!(playback(&mut app).speed, Speed::default().faster());
}

#[test]
fn the_command_of_a_comparison_keeps_an_order_that_only_one_side_shows() {
    for names in [["scan", "flags"], ["flags", "scan"]] {
        let searches = names
            .map(|name| Search { order: Order::Rows, ..Search::new(6, algorithm_named(name)) });
        let mut app =
            App::new(Screen::compare(searches.each_ref(), &Prefs::default()), Prefs::default());
        press(&mut app, "g 20 Enter");
        assert_eq!(
            app.command(),
            format!("nqueens compare 6 {} --order rows --step 20", names.join(" "))
        );
    }
}

#[test]
fn the_command_names_the_board_file_while_its_puzzle_is_on_screen() {
    let puzzle = Puzzle { blocked: [Square { row: 0, col: 1 }].into(), ..Puzzle::default() };
    let mut search = Search { puzzle: puzzle.clone(), ..Search::new(5, Algorithm::default()) };
    search.puzzle.fixed.insert(Square { row: 2, col: 2 });
    let mut app = watch_search(&search);
    app.board_file = Some(BoardFile { name: "-my board".to_owned(), n: 5, puzzle });
    let [with_file, without] = if cfg!(windows) {
        [r#"--board "./-my board" --queen "2,2""#, r#"--block "0,1" --queen "2,2""#]
    } else {
        ["--board './-my board' --queen 2,2", "--block 0,1 --queen 2,2"]
    };
    assert_eq!(app.command(), format!("nqueens 5 {with_file} --step 0"));
    press(&mut app, "]");
    assert_eq!(app.command(), format!("nqueens 6 {without} --step 0"));
}
