//! Tests the search tree, the view tabs, the timeline and the gallery of solutions.

use insta::assert_snapshot;
use ratatui::layout::Position;

use super::*;
use crate::app::tests::{finish_work, watch_app_for_search};
use nqueens_engine::samples::{algorithm_named, with_bug};
use nqueens_engine::{Bug, Search};

#[test]
fn snapshots() {
    assert_snapshot!("whole-tree", screen(&after_keys(watch_app(4), "n n 4")));
    assert_snapshot!("folded-tree", screen(&after_keys(watch_app(8), "g 5000 Enter 4")));
    assert_snapshot!("classes", to_plain_text(&render(&after_keys(watch_app(8), "v y"), 160, 48)));
}

#[test]
fn the_finished_4_queens_tree_shows_every_pruned_branch_and_solution() {
    let screen = to_plain_text(&render(&after_keys(watch_app(4), "End 4"), 400, 40));
    let (_, tree) = screen.split_once("nodes").unwrap();
    let (tree, _legend) = tree.split_once("× pruned").unwrap();
    assert_eq!((tree.matches('×').count(), tree.matches('◆').count()), (44, 2), "{screen}");
}

#[test]
fn the_highlighted_tree_path_matches_the_pos_array() {
    let buffer = render(&after_keys(watch_app(8), "g 43 Enter 4"), 80, 24);
    let tree = position_of(&buffer, "State-space tree");
    let rows = (tree.1 + 1..19).flat_map(|y| (tree.0 - 2..80).map(move |x| (x, y)));
    let theme = crate::ui::shown::ShownState::of(&watch_app(8)).unwrap().ui.theme;
    let on_path =
        rows.filter(|&at| [theme.label.bg, theme.placed.bg].contains(&Some(buffer[at].bg)));
    let numbers: String = on_path.map(|at| buffer[at].symbol()).collect();
    assert_eq!(numbers, "0246");
}

#[test]
fn each_4_queens_tree_shows_its_node_count_out_of_the_unpruned_total() {
    for (name, nodes) in [("brute", 341), ("rooks", 65), ("flags", 17)] {
        let screen = screen(&after_keys(
            watch_app_for_search(&Search::new(4, algorithm_named(name))),
            "End 4",
        ));
        assert!(screen.contains(&format!("{nodes} of 341 nodes")), "{screen}");
    }
}

#[test]
fn in_text_mode_the_8_queens_tree_collapses_into_counts_that_add_up() {
    let screen = screen(&after_keys(watch_app(8), "End 4"));
    let counts = screen.split('▲').filter_map(|rest| rest.split([' ', '\n']).next()?.parse().ok());
    let counts: Vec<u64> = counts.collect();
    assert_eq!((counts.len(), 1 + counts.iter().sum::<u64>()), (8, 2_057), "{screen}");
}

#[test]
fn a_view_is_chosen_by_tab_by_digit_or_by_a_click() {
    let tree = screen(&after_keys(watch_app(8), "4"));
    assert_eq!(screen(&after_keys(watch_app(8), "Tab Tab Tab")), tree);
    assert_eq!(screen(&after_keys(watch_app(8), "5 Shift-Tab")), tree);
    let mut app = after_keys(watch_app(8), "Tab");
    let tab = position_of(&render(&app, 80, 24), "4 Tree");
    click(&mut app, tab, None);
    assert_eq!(screen(&app), tree);
}

fn click(app: &mut App, (x, y): (u16, u16), drag_column: Option<u16>) -> u64 {
    let click = crate::ui::resolve_click(app, (80, 24), Position::new(x, y), drag_column).unwrap();
    assert_eq!(app.click(click), None);
    finish_work(app);
    watch_screen(app).run().steps()
}

#[test]
fn the_timeline_can_be_clicked_and_dragged_and_a_key_undoes_the_whole_drag() {
    let mut app = after_keys(watch_app(4), "→ →");
    assert_eq!(click(&mut app, (78, 22), None), 78);
    assert!((30..50).contains(&click(&mut app, (78, 22), Some(62))));
    assert_eq!(click(&mut app, (78, 22), Some(0)), 0);
    assert_eq!(watch_screen(&after_keys(app, "b")).player.run().steps(), 2);
}

#[test]
fn a_click_on_a_square_shows_its_attackers() {
    let mut app = after_keys(watch_app(8), "g 21 Enter");
    click(&mut app, (2 + 4 * 5, 2 + 2 * 2), None);
    let screen = screen(&app);
    assert!(
        join_lines(&screen)
            .contains("by the queen at ─ row 2, column 1 and the queen at ╱ row 3, column 4"),
        "{screen}"
    );
}

#[test]
fn the_gallery_has_pages_and_enter_jumps_to_the_selected_solution() {
    let mut app = after_keys(watch_app(8), "v");
    assert!(screen(&app).contains("Solutions 1 to 12 of 92"));
    press(&mut app, &"PgDn ".repeat(9));
    assert!(screen(&app).contains("Solutions 85 to 92 of 92"));
    press(&mut app, "↑ ↑ → Enter");
    assert_eq!(watch_screen(&app).run().counters().solutions, 69);
    assert!(screen(&after_keys(app, "v")).contains("▶69"));
    assert!(screen(&after_keys(watch_app(3), "v")).contains("No solutions"));
}

#[test]
fn a_gallery_of_two_solutions_gives_each_square_more_than_one_row() {
    let buffer = render(&after_keys(watch_app(4), "v"), 80, 24);
    let (x, label) = position_of(&buffer, "▶1");
    let background = buffer[(0, label)].bg;
    let rows = (label + 1..24).take_while(|&y| buffer[(x, y)].bg != background).count();
    assert!(rows >= 8 && rows.is_multiple_of(4), "{rows}");
}

#[test]
fn the_gallery_groups_by_symmetry() {
    let eight = screen(&after_keys(watch_app(8), "v y"));
    assert!(
        eight.contains("classes 1 to 12") && eight.contains("#14") && eight.contains("last page"),
        "{eight}"
    );
    assert!(screen(&after_keys(watch_app(9), "v y ↓ ↓ ↓")).contains("classes 37 to 46"));
    assert_eq!(
        screen(&after_keys(watch_app(9), "v y ↓ ↓ ↑")),
        screen(&after_keys(watch_app(9), "v y ↓"))
    );
    assert!(
        screen(&after_keys(watch_app_for_search(&with_bug(5, Bug::LastRow)), "v y"))
            .contains("only for a correct search")
    );
}
