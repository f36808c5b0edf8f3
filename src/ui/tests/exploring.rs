use insta::assert_snapshot;
use ratatui::layout::Position;

use super::*;
use crate::app::tests::{settle, watch_search};
use crate::engine::Bug;
use crate::engine::tests::with_bug;

#[test]
fn snapshots() {
    assert_snapshot!("whole-tree", screen(&after(watch(4), "n n Tab")));
    assert_snapshot!("folded-tree", screen(&after(watch(8), "g 5000 Enter Tab")));
    assert_snapshot!("classes", text(&render(&after(watch(8), "v y"), 160, 48)));
}

#[test]
fn the_finished_tree_of_four_shows_every_pruned_stub_and_solution() {
    let screen = screen(&after(watch(4), "End Tab"));
    let tree: String = screen.lines().skip(2).take(16).collect();
    assert_eq!((tree.matches('✗').count(), tree.matches('◆').count()), (44, 2), "{screen}");
    assert!(screen.contains("17 nodes"));
}

#[test]
fn a_folded_tree_gives_the_size_of_each_finished_subtree() {
    let screen = screen(&after(watch(8), "End Tab"));
    let sizes = screen
        .lines()
        .nth(3)
        .unwrap()
        .split('◆')
        .skip(1)
        .map(|rest| rest[..3].parse::<u64>().unwrap());
    assert_eq!(sizes.sum::<u64>(), 2_056, "{screen}");
}

fn click(app: &mut App, (x, y): (u16, u16), dragged: Option<u16>) -> u64 {
    let action = crate::ui::click(app, (80, 24), Position::new(x, y), dragged).unwrap();
    assert_eq!(app.update(action), None);
    settle(app);
    watched(app).run().steps()
}

#[test]
fn the_timeline_can_be_clicked_and_dragged_and_a_key_undoes_the_whole_drag() {
    let mut app = after(watch(4), "→ →");
    assert_eq!(click(&mut app, (78, 22), None), 78);
    assert_eq!(click(&mut app, (78, 22), Some(32)), 31);
    assert_eq!(click(&mut app, (78, 22), Some(0)), 0);
    assert_eq!(watched(&after(app, "b")).player.run().steps(), 2);
}

#[test]
fn a_click_on_a_square_shows_who_attacks_it() {
    let mut app = after(watch(8), "g 21 Enter");
    click(&mut app, (4 + 3 * 5, 3 + 2), None);
    let screen = screen(&app);
    assert!(
        screen.contains("[?]")
            && screen.contains("Row 2 of column 5 is attacked by the queens at ─ 2,1 and ╱ 3,4"),
        "{screen}"
    );
}

#[test]
fn the_gallery_pages_and_enter_goes_to_the_step() {
    let mut app = after(watch(8), "v");
    assert!(screen(&app).contains("Solutions 1 to 12 of 92"));
    press(&mut app, &"PgDn ".repeat(9));
    assert!(screen(&app).contains("Solutions 85 to 92 of 92"));
    press(&mut app, "↑ ↑ → Enter");
    assert_eq!(watched(&app).run().counters().solutions, 69);
    assert!(screen(&after(app, "v")).contains("▶69"));
    assert!(screen(&after(watch(3), "v")).contains("No solutions"));
}

#[test]
fn the_gallery_groups_by_symmetry() {
    let eight = screen(&after(watch(8), "v y"));
    assert!(
        eight.contains("classes 1 to 12") && eight.contains("#14") && eight.contains("last page"),
        "{eight}"
    );
    assert!(screen(&after(watch(9), "v y ↓ ↓ ↓")).contains("classes 37 to 46"));
    assert_eq!(screen(&after(watch(9), "v y ↓ ↓ ↑")), screen(&after(watch(9), "v y ↓")));
    assert!(
        screen(&after(watch_search(&with_bug(5, Bug::LastRow)), "v y"))
            .contains("cannot be grouped")
    );
}
