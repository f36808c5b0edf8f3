use ratatui::layout::Rect;

use super::*;
use crate::drawing::board::{Ground, Sign};
use crate::engine::{BoardLine, Square};
use crate::ui::layout::Areas;
use crate::ui::pane::Pane;
use crate::ui::shown::Shown;
use crate::ui::widgets::board::Grid;

fn layout(app: &App, (width, height): (u16, u16)) -> (Areas, Grid) {
    let shown = Shown::of(app);
    let areas = Areas::new(app, &shown, Rect::new(0, 0, width, height)).unwrap();
    let grid = Grid::new(shown.ui, &shown.scene, areas.pane(Pane::Board).unwrap());
    (areas, grid)
}

#[test]
fn the_board_takes_its_room_first_and_is_whole_at_every_n() {
    let windows: [(_, _, &[Pane]); 5] = [
        ((80, 23), [4, 2, 1], &[]),
        ((80, 24), [4, 2, 1], &[]),
        ((100, 30), [4, 2, 1], &[Pane::Code]),
        ((120, 30), [6, 2, 1], &[Pane::Code, Pane::Calls]),
        ((160, 48), [8, 4, 2], &[Pane::Code, Pane::Calls, Pane::Tree]),
    ];
    for (size, least_widths, beside) in windows {
        for n in 1..=32 {
            let (areas, grid) = layout(&watch(n), size);
            assert_eq!((grid.rows.len(), grid.cols.len()), (n, n), "N={n} at {size:?}");
            assert!(areas.pane(Pane::Data).is_some(), "N={n} at {size:?}");
            let least = least_widths[[8, 16, 32].iter().position(|&most| n <= most).unwrap()];
            assert!(grid.scale.0 >= least, "N={n} at {size:?}");
            assert!(n != 8 || beside.iter().all(|&pane| areas.pane(pane).is_some()), "{size:?}");
        }
    }
}

#[test]
fn the_board_stays_where_it_is_from_step_to_step() {
    for size in [(80, 24), (120, 30), (160, 48)] {
        let mut app = watch(8);
        let first = layout(&app, size).1.area;
        for keys in ["→", "→", "u", "n", "→", "End"] {
            press(&mut app, keys);
            assert_eq!(layout(&app, size).1.area, first);
        }
    }
}

#[test]
fn a_backtrack_shows_the_used_up_column_and_the_queen_who_goes_back() {
    let app = after(watch(8), "g 38 Enter");
    let scene = Shown::of(&app).scene;
    let column: Vec<_> = (0..8).map(|row| scene.look(Square { row, col: 4 })).collect();
    let (cross, ring) = (Sign::Cross, Sign::Ring);
    let signs = [cross, cross, cross, ring, cross, cross, cross, ring];
    assert_eq!(column, signs.map(|sign| (Ground::UsedUp, Some(sign))));
    assert_eq!(scene.look(Square { row: 1, col: 3 }), (Ground::Leaving, Some(Sign::Outline)));
    assert_eq!(scene.look(Square { row: 3, col: 2 }), (Ground::Attacked, Some(cross)));
    assert_eq!(scene.look(Square { row: 7, col: 3 }), (Ground::Open, None));
}

#[test]
fn a_placing_shows_the_lines_that_she_closes() {
    let app = after(watch(8), "g 15 Enter");
    let lines: Vec<_> = Shown::of(&app).scene.rays.iter().map(|ray| ray.line).collect();
    assert_eq!(lines, [BoardLine::Row, BoardLine::Rising, BoardLine::Falling]);
}

#[test]
fn a_neighbour_has_a_ray_too() {
    let app = after(watch(8), "g 3 Enter");
    let (buffer, board) = (render(&app, 80, 24), layout(&app, (80, 24)).1.area);
    let colour = find(&buffer, "╲T").bg;
    let corner = &buffer[(board.x + 4, board.y + 1)];
    assert!(corner.fg == colour || corner.bg == colour, "{corner:?}");
}
