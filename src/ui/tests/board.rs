//! Tests the size, position and markings of the board.

use ratatui::layout::Rect;
use ratatui::style::Color;
use strum::VariantArray;

use super::*;
use crate::app::Prefs;
use crate::app::screens::Screen;
use crate::drawing::board::{RayKind, SquareState, SquareSymbol};
use crate::drawing::{Palette, Rgb};
use crate::ui::layout::{self, ScreenAreas};
use crate::ui::pane::Pane;
use crate::ui::plan::FrameContents;
use crate::ui::shown::ShownState;
use crate::ui::theme::{Theme, to_terminal_colour};
use crate::ui::widgets::board::BoardGrid;
use nqueens_engine::{Algorithm, Search};
use nqueens_engine::{BoardLine, Square};
use nqueens_text::listing::CodeLanguage;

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
    assert_eq!(scene.arrow, Some(Square { row: 1, col: 4 }));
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
fn in_text_mode_an_attack_is_a_line_and_an_adjacent_attacker_takes_the_line_colour() {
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
    let line = to_terminal_colour(palette.board_line_colour(BoardLine::Falling));
    assert_eq!(background_and_symbol(23, 5, 3), (line, " ".to_owned()));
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
fn a_queen_is_a_glyph_on_a_small_square_and_a_crown_on_a_large_one() {
    let app = after_keys(watch_app(8), "→");
    let text_of_first_square = |size| {
        let grid = areas_and_grid(&app, size).1;
        let square = Rect { width: grid.scale.0, height: grid.scale.0 / 2, ..grid.area };
        let screen = render(&app, size.0, size.1);
        square.positions().map(|at| screen[at].symbol()).collect::<String>()
    };
    assert_eq!(text_of_first_square((60, 20)).trim(), "♛");
    assert!(text_of_first_square((120, 30)).contains("▐▙▟▙▟▌"));
}

#[test]
fn the_backtrack_arrow_points_at_the_removed_queen_and_covers_no_mark() {
    let app = after_keys(watch_app(8), "g 38 Enter");
    for size in [(60, 20), (80, 24), (120, 30), (160, 48)] {
        let grid = areas_and_grid(&app, size).1;
        let beside_queen = Square { row: 1, col: 4 };
        let y = grid.centre_cell(beside_queen).y;
        let screen = render(&app, size.0, size.1);
        let text: String =
            grid.square_bounds(beside_queen).0.map(|x| screen[(x, y)].symbol()).collect();
        assert!(text.starts_with('◀') && text.contains(['×', '╳']), "{size:?}: {text}");
    }
}

#[test]
fn the_first_screen_shows_the_whole_search_function_and_never_scrolls() {
    for code in CodeLanguage::VARIANTS {
        let mut app = watch_app(8);
        app.prefs.code = *code;
        let mut positions = Vec::new();
        for _ in 0..60 {
            let screen = render(&app, 120, 30);
            let parts = ["for ", "flag_dir2[falling]", "pos[j] = i", "(j+1)", "falling, false"];
            let parts = parts.map(|part| match code {
                CodeLanguage::Python => part.replace("false", "False"),
                _ => part.to_owned(),
            });
            positions.push(parts.map(|part| position_of(&screen, &part)));
            press(&mut app, "→");
        }
        positions.dedup();
        assert_eq!(positions.len(), 1, "{code:?}");
    }
}

/// Converts a colour to CIELAB, as it appears through a matrix that acts on linear RGB.
fn as_seen(colour: Rgb, vision: [[f32; 3]; 3]) -> [f32; 3] {
    const TO_XYZ: [[f32; 3]; 3] =
        [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
    let multiply = |matrix: [[f32; 3]; 3], [r, g, b]: [f32; 3]| {
        matrix.map(|row| (row[0] * r + row[1] * g + row[2] * b).clamp(0.0, 1.0))
    };
    let linear = colour.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
    let [x, y, z] = multiply(TO_XYZ, multiply(vision, linear)).map(f32::cbrt);
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

#[test]
fn the_colours_of_the_lines_differ_with_deuteranopia_and_protanopia() {
    // These matrices are from Machado, Oliveira and Fernandes (2009), at full severity.
    const DEUTERANOPIA: [[f32; 3]; 3] =
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
    const PROTANOPIA: [[f32; 3]; 3] =
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
    let lines = [BoardLine::Row, BoardLine::Rising, BoardLine::Falling];
    let mut colour_sets = Vec::new();
    for palette in [Palette::DEFAULT, Palette::BASIC] {
        colour_sets.push(lines.map(|line| palette.board_line_colour(line)));
    }
    for background in [Some([0; 3]), Some([255; 3]), None] {
        let mut prefs = Prefs::default();
        prefs.surface.background = background;
        colour_sets.push(lines.map(|line| match Theme::of(&prefs).board_line_style(line).fg {
            Some(Color::Rgb(red, green, blue)) => [red, green, blue],
            other => panic!("{other:?}"),
        }));
    }
    for colours in colour_sets {
        for vision in [DEUTERANOPIA, PROTANOPIA] {
            let seen = colours.map(|colour| as_seen(colour, vision));
            for (a, b) in [(0, 1), (0, 2), (1, 2)] {
                let squares = (0..3).map(|axis| (seen[a][axis] - seen[b][axis]).powi(2));
                let distance = squares.sum::<f32>().sqrt();
                assert!(distance > 25.0, "{colours:?}: {distance}");
            }
        }
    }
}
