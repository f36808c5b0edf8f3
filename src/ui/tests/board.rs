//! Tests the size, position and markings of the board.

use ratatui::layout::Rect;

use super::*;
use crate::app::Prefs;
use crate::app::screens::Screen;
use crate::drawing::board::{RayKind, SquareState, SquareSymbol};
use crate::ui::layout::{self, ScreenAreas};
use crate::ui::pane::Pane;
use crate::ui::plan::FrameContents;
use crate::ui::shown::ShownState;
use crate::ui::theme::to_terminal_colour;
use crate::ui::widgets::board::BoardGrid;
use nqueens_engine::{Algorithm, Search};
use nqueens_engine::{BoardLine, Square};

fn areas_and_grid(app: &App, (width, height): (u16, u16)) -> (ScreenAreas, BoardGrid) {
    let shown = ShownState::of(app).unwrap();
    let areas = layout::place(
        &FrameContents::new(app, Some(&shown), width),
        Rect::new(0, 0, width, height),
    )
    .unwrap();
    let grid = BoardGrid::new(shown.ui, &shown.scene, areas.pane(Pane::Board).unwrap());
    (areas, grid)
}

#[test]
fn the_board_is_sized_first_and_is_fully_visible_at_every_n() {
    let windows: [(_, _, &[Pane]); 6] = [
        ((40, 36), [4, 2, 1], &[]),
        ((80, 23), [4, 2, 1], &[]),
        ((80, 24), [4, 2, 1], &[]),
        ((100, 30), [4, 2, 1], &[Pane::Code]),
        ((120, 30), [6, 2, 1], &[Pane::Code]),
        ((160, 48), [8, 4, 2], &[Pane::Code, Pane::Calls]),
    ];
    for n in 1..=32 {
        let search = Search::new(n, Algorithm::default());
        let prefs = Prefs::default();
        let app = App::new(Screen::watch(&search, &prefs), prefs);
        for (size, min_widths, beside) in windows {
            let (areas, grid) = areas_and_grid(&app, size);
            assert_eq!((grid.rows.len(), grid.cols.len()), (n, n), "N={n} at {size:?}");
            assert!(areas.pane(Pane::Data).is_some(), "N={n} at {size:?}");
            let min_width = min_widths[[8, 16, 32].iter().position(|&max_n| n <= max_n).unwrap()];
            assert!(grid.scale.0 >= min_width, "N={n} at {size:?}");
            let others = areas.panes.iter().map(|(pane, _)| pane).skip(2);
            assert!(n != 8 || (others.eq(beside) && areas.tabs.is_empty()), "{size:?}");
        }
    }
}

#[test]
fn the_board_stays_where_it_is_from_step_to_step() {
    for size in [(80, 24), (120, 30), (160, 48)] {
        let mut app = watch_app(8);
        let first = areas_and_grid(&app, size).1.area;
        for keys in ["→", "→", "u", "n", "→", "End"] {
            press(&mut app, keys);
            assert_eq!(areas_and_grid(&app, size).1.area, first);
        }
    }
}

#[test]
fn a_backtrack_shows_the_dead_end_column_and_the_removed_queen() {
    let app = after_keys(watch_app(8), "g 38 Enter");
    let scene = ShownState::of(&app).unwrap().scene;
    let column: Vec<_> = (0..8).map(|row| scene.state_and_symbol(Square { row, col: 4 })).collect();
    let cross = SquareSymbol::Cross;
    let ring = SquareSymbol::Ring;
    let marks = [cross, cross, cross, ring, cross, cross, cross, ring];
    assert_eq!(column, marks.map(|mark| (SquareState::Exhausted, Some(mark))));
    assert_eq!(scene.arrow, Some(Square { row: 2, col: 4 }));
    assert_eq!(
        scene.state_and_symbol(Square { row: 1, col: 3 }),
        (SquareState::Removed, Some(SquareSymbol::Outline))
    );
    assert_eq!(
        scene.state_and_symbol(Square { row: 3, col: 2 }),
        (SquareState::Attacked, Some(cross))
    );
    assert_eq!(scene.state_and_symbol(Square { row: 7, col: 3 }), (SquareState::Open, None));
}

#[test]
fn a_placement_shows_the_lines_that_the_queen_attacks() {
    let app = after_keys(watch_app(8), "g 15 Enter");
    let lines: Vec<_> =
        ShownState::of(&app).unwrap().scene.rays.iter().map(|ray| ray.line).collect();
    assert_eq!(lines, [BoardLine::Row, BoardLine::Rising, BoardLine::Falling]);
}

#[test]
fn a_rejection_draws_the_checked_attack_bold_and_other_attacks_faint() {
    let app = after_keys(watch_app(8), "g 18 Enter");
    let scene = ShownState::of(&app).unwrap().scene;
    let rays: Vec<_> = scene.rays.iter().map(|ray| (ray.line, ray.kind)).collect();
    assert_eq!(rays, [(BoardLine::Rising, RayKind::Unread), (BoardLine::Row, RayKind::Attack)]);
    assert_eq!(
        scene.state_and_symbol(Square { row: 3, col: 4 }),
        (SquareState::Attacked, Some(SquareSymbol::Queen))
    );
}

#[test]
fn in_text_mode_an_attack_tints_its_squares_and_an_adjacent_attacker_takes_the_line_colour() {
    let background_and_symbol = |step, row, col| {
        let app = after_keys(watch_app(8), &format!("g {step} Enter"));
        let at = areas_and_grid(&app, (80, 24)).1.centre_cell(Square { row, col });
        let cell = render(&app, 80, 24)[at].clone();
        (cell.bg, cell.symbol().to_owned())
    };
    let palette = ShownState::of(&watch_app(8)).unwrap().ui.palette;
    assert_eq!(
        background_and_symbol(3, 0, 0).0,
        to_terminal_colour(palette.board_line_colour(BoardLine::Falling))
    );
    let tint = to_terminal_colour(palette.board_line_tint(BoardLine::Falling, true));
    assert_eq!(background_and_symbol(23, 5, 3), (tint, " ".to_owned()));
}

#[test]
fn the_first_screen_states_the_puzzle_and_has_seven_hints() {
    for (width, height) in [(40, 36), (80, 24), (160, 48)] {
        let screen = to_plain_text(&render(&watch_app(8), width, height));
        for words in ["no two attack", "Space to play", "lessons", "flag_dir2", "solutions 0"] {
            assert!(join_lines(&screen).contains(words), "{screen}");
        }
        assert!(screen.lines().last().unwrap().split_whitespace().count() <= 2 * 7, "{screen}");
    }
}

#[test]
fn the_smallest_block_art_queen_has_a_crown_and_a_base() {
    let app = after_keys(watch_app(8), "→");
    let corner = areas_and_grid(&app, (80, 24)).1.area;
    let screen = render(&app, 80, 24);
    let cell = |x, y| &screen[(corner.x + x, corner.y + y)];
    assert_eq!([0, 1, 2, 3].map(|x| cell(x, 0).symbol()), ["▚", "┃", "┃", "▞"]);
    let palette = ShownState::of(&app).unwrap().ui.palette;
    let ink = to_terminal_colour(palette.ink);
    let tile = to_terminal_colour(palette.placed);
    assert_eq!((cell(1, 0).fg, cell(1, 0).bg), (ink, tile));
    assert_eq!((cell(1, 1).fg, cell(1, 1).bg), (tile, ink));
}
