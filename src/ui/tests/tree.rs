//! Tests exploring the search tree, and the tree in exported pictures.

use super::*;
use crate::app::{Click, DisplayCapabilities, TreeGesture};
use crate::ui::{ExportTarget, resolve_click, resolve_wheel};

const SIZE: (u16, u16) = (120, 30);

fn first_solution() -> App {
    after_keys(watch_app(8), "n 4")
}

fn text(app: &App) -> String {
    to_plain_text(&render(app, SIZE.0, SIZE.1))
}

#[test]
fn a_count_never_touches_the_next_label() {
    let screen = text(&first_solution());
    let labels = screen.split([' ', '\n']).filter(|word| word.contains('×'));
    for label in labels {
        let is_one_label =
            ["×", "××"].contains(&label) || matches!(label.as_bytes(), [_, _, b'3'..=b'8']);
        assert!(is_one_label, "{label} in\n{screen}");
    }
    assert!(screen.contains("×4 four pruned"));
}

#[test]
fn keys_open_close_and_zoom_to_a_subtree() {
    let mut app = after_keys(first_solution(), "y ↑ ↑ ↑ ↑ ↑ ↑ ←");
    assert!(text(&app).contains("[▲41]"), "{}", text(&app));
    assert!(!text(&after_keys(first_solution(), "y ↑ ↑ ↑ ↑ ↑ ↑ ← +")).contains("▲41"));
    press(&mut app, "+ -");
    assert!(text(&app).contains("[▲41]"));
    press(&mut app, "z");
    assert!(text(&app).contains("Zoomed to 0 › 3") && !text(&app).contains("▲38"));
    press(&mut app, "Backspace");
    assert!(!text(&app).contains("Zoomed") && text(&app).contains("▲38"));
    press(&mut app, "z Esc Esc");
    assert_eq!(text(&app), text(&first_solution()));
}

#[test]
fn the_selected_node_is_always_in_view() {
    for (n, size) in [(8, (80, 24)), (8, SIZE), (12, (80, 24))] {
        let mut app = after_keys(watch_app(n), "n 4 y");
        let keys = ["↑ ".repeat(n - 1), "→ → → + ↓ → → → → → → ↓ → → → z ↓ → ↓ ↑ ↑ ↑ ↑ ←".into()];
        for key in keys.concat().split(' ') {
            press(&mut app, key);
            let screen = to_plain_text(&render(&app, size.0, size.1));
            assert!(screen.contains('['), "{key}\n{screen}");
        }
    }
}

#[test]
fn the_pointer_opens_pans_and_zooms() {
    let mut app = first_solution();
    click_text(&mut app, SIZE, "▲41");
    click_text(&mut app, SIZE, "▲41");
    assert!(!text(&app).contains("▲41"));
    let before = position_of(&render(&app, SIZE.0, SIZE.1), "[3]");
    let drag = resolve_click(&app, SIZE, before.into(), Some(before.0 + 5));
    assert_eq!(drag, Some(Click::Tree(TreeGesture::Drag(5))));
    app.click(drag.unwrap());
    let after = position_of(&render(&app, SIZE.0, SIZE.1), "[3]");
    assert_eq!(after, (before.0 + 5, before.1));

    app.click(resolve_wheel(&app, SIZE, after.into(), -1).unwrap());
    assert!(text(&app).contains("Zoomed to 0 "));
    app.click(resolve_wheel(&app, SIZE, after.into(), 1).unwrap());
    assert!(!text(&app).contains("Zoomed"));
}

#[test]
fn an_exported_tree_shows_only_what_has_been_searched() {
    let mut app = after_keys(watch_app(4), "g 9 Enter");
    let tree = ExportTarget::ALL.into_iter().find(|target| target.name() == "tree").unwrap();
    let shows_future =
        |app: &App| to_plain_text(&tree.render(app, (100, 19), false).buffer).contains(['○', '·']);
    assert!(shows_future(&app));
    app.prefs.surface = DisplayCapabilities { is_file: true, ..DisplayCapabilities::default() };
    assert!(!shows_future(&app));
}

#[test]
fn a_saved_picture_has_the_background_of_the_screen() {
    let mut app = watch_app(4);
    let mut first_colour = |background| {
        app.prefs.surface.background = background;
        let picture = crate::export::screenshot_svg(&mut app, (80, 24));
        picture.split("fill=\"").nth(1).unwrap()[..7].to_owned()
    };
    assert_eq!(first_colour(Some([0xfd, 0xf6, 0xe3])), "#fdf6e3");
    assert_eq!(first_colour(None), "#16171c");
}
