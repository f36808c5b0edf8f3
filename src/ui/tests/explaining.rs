//! Tests the explanations, code and diagrams that describe each step.

use insta::assert_snapshot;

use strum::VariantArray;

use super::*;
use crate::app::tests::watch_app_for_search;
use crate::classroom::View;
use nqueens_engine::describe::AccessKind;
use nqueens_engine::samples::algorithm_named;
use nqueens_engine::samples::{one_search_per_algorithm_and_bug, with_bug};
use nqueens_engine::{Algorithm, Bug, Event, Run, Search};
use nqueens_testing::should_run_all_cases;
use nqueens_text::listing::{CodeLanguage, Listing};
use nqueens_text::{Lang, sentence};

#[test]
fn snapshots() {
    for &algorithm in Algorithm::all() {
        assert_snapshot!(
            algorithm.name(),
            screen(&after_keys(watch_app_for_search(&Search::new(8, algorithm)), "g 21 Enter"))
        );
    }
    assert_snapshot!("flow", screen(&after_keys(watch_app(8), "u 5")));
    assert_snapshot!("rules", screen(&after_keys(watch_app(8), "g 21 Enter 6")));
    assert_snapshot!("diagonals", screen(&after_keys(watch_app(3), "→ → → → d d")));
    assert_snapshot!("korean-flow", screen(&after_keys(watch_app(8), "g 21 Enter k 5")));
    assert_snapshot!("korean", screen(&after_keys(watch_app(8), "g 21 Enter k")));
}

/// Checks that no explanation or line of code is truncated, in any language or listing.
#[test]
fn every_sentence_and_current_line_fits_the_smallest_window() {
    let without_layout =
        |text: &str| text.replace(|c: char| c.is_whitespace() || "─│╱╲".contains(c), "");
    let steps = if should_run_all_cases() { 400 } else { 40 };
    // The test jumps to the next solution at this interval, so that it also sees later parts of a
    // search.
    let jump_interval = if should_run_all_cases() { 50 } else { 10 };
    for search in &one_search_per_algorithm_and_bug(8) {
        for lang in Lang::all() {
            let mut app = watch_app_for_search(search);
            app.prefs.lang = lang;
            for step in 0..steps {
                app.prefs.code = CodeLanguage::VARIANTS[step % 3];
                app.notice = None;
                let run = watch_screen(&app).run();
                let expected = if run.is_finished() {
                    sentence::describe_result(run, 0)
                } else {
                    sentence::describe_step(
                        run,
                        &run.snapshot(),
                        &Listing::new(search, app.prefs.code, lang),
                        0,
                    )
                };
                // Step 0 shows the welcome message instead of an explanation.
                if step > 0 {
                    for (width, height) in [(80, 24), (40, 36)] {
                        let screen = to_plain_text(&render(&app, width, height));
                        assert!(
                            without_layout(&screen)
                                .contains(&without_layout(&expected.text_without_backticks(lang))),
                            "{screen}"
                        );
                    }
                }
                let running_lines = if run.is_finished() { 0 } else { 1 };
                press(&mut app, "2");
                let with_code = screen(&app);
                assert_eq!(with_code.matches("▶").count(), running_lines, "{with_code}");
                assert!(!with_code.lines().any(|line| line.ends_with('…')), "{with_code}");
                press(&mut app, "1");
                let should_jump = (step + 1) % jump_interval == 0;
                press(&mut app, if should_jump { "n" } else { "→" });
            }
        }
    }
}

#[test]
fn a_popup_over_korean_text_has_unbroken_borders() {
    for keys in ["?", "m", "g 1"] {
        // Views 4 and 5, the tree and the flowchart, are skipped because they also draw rounded
        // corners.
        for view in (1..=View::VARIANTS.len()).filter(|&view| view != 4 && view != 5) {
            let app = after_keys(watch_app(8), &format!("g 40 Enter k {view} {keys}"));
            let buffer = render(&app, 80, 24);
            let corners = buffer.area.positions().filter(|&at| buffer[at].symbol() == "╭");
            let corner = corners.min_by_key(|at| at.y).unwrap();
            let mut below = (corner.y + 1..24).map(|y| buffer[(corner.x, y)].symbol());
            assert_eq!(below.find(|&symbol| symbol != "│"), Some("╰"), "{}", screen(&app));
        }
    }
}

#[test]
fn the_failed_condition_has_the_colour_of_its_diagonal() {
    let buffer = render(&after_keys(watch_app(8), "g 21 Enter"), 120, 30);
    assert_eq!(cell_with_text(&buffer, "if (flag_dir2").bg, flag_cell(&buffer, "flag_dir2", 7).bg);
    assert_ne!(cell_with_text(&buffer, "if (flag_dir1").bg, flag_cell(&buffer, "flag_dir2", 7).bg);
}

#[test]
fn the_calls_pane_names_the_variables_of_the_listing() {
    let scan = screen(&after_keys(
        watch_app_for_search(&Search::new(8, algorithm_named("scan"))),
        "g 21 Enter 3",
    ));
    assert!(scan.contains("set(1) x=2") && !scan.contains("i="), "{scan}");
}

#[test]
fn the_flowchart_highlights_the_recursive_call_that_a_step_made() {
    let mut app = watch_app_for_search(&Search::new(8, algorithm_named("bitmask")));
    app.prefs.theme = crate::app::ThemeName::Mono;
    let bitmask = screen(&after_keys(app, "→ → 5"));
    assert!(bitmask.contains("»recurse«") && bitmask.contains("●place●"), "{bitmask}");
}

#[test]
fn a_bug_is_not_named_until_it_is_revealed() {
    for &bug in Bug::VARIANTS {
        let mut app = after_keys(watch_app_for_search(&with_bug(5, bug)), "x");
        let hidden = screen(&app);
        assert!(
            hidden.contains("has a bug")
                && hidden.contains("First difference")
                && !hidden.contains(bug.into_str()),
            "{hidden}"
        );
        press(&mut app, "] ] ] x f");
        assert!(screen(&app).contains("✓   ") && screen(&app).contains("✗"), "{}", screen(&app));
    }
}

#[test]
fn stale_flags_and_false_solutions_are_marked() {
    let stale = screen(&after_keys(watch_app_for_search(&with_bug(5, Bug::NoUndo)), "u"));
    assert!(stale.contains("!T") && stale.contains("does not match"), "{stale}");
    let wrong = screen(&after_keys(watch_app_for_search(&with_bug(8, Bug::LastRow)), "n"));
    assert!(
        join_lines(&wrong).contains("not a solution: the queen at row 0, column 0 shares"),
        "{wrong}"
    );
}

#[test]
fn the_menu_starts_another_algorithm_on_the_same_board() {
    let mut app = after_keys(watch_app(6), "n m");
    click_text(&mut app, (80, 24), "on a 2-D board");
    assert_eq!(
        (watch_screen(&app).run().search(), watch_screen(&app).run().steps()),
        (&Search::new(6, algorithm_named("scan")), 0)
    );
}

#[test]
fn a_rejection_names_the_flag_that_was_read_and_lists_other_conflicts_separately() {
    let expected =
        "flag[2] is true: the queen in column 1 attacks the square. ╱ flag_dir1[7] is also true.";
    let shown = screen(&after_keys(watch_app(8), "g 18 Enter"));
    assert!(join_lines(&shown).contains(expected), "{shown}");

    for search in one_search_per_algorithm_and_bug(6) {
        let mut run = Run::new(&search);
        while run.steps() < 300
            && let Some(event) = run.step()
        {
            let Event::Reject(_, reasons) = event else { continue };
            let snapshot = run.snapshot();
            assert_eq!(snapshot.causes.len(), 1, "{search:?} {}", run.steps());
            assert_eq!(1 + snapshot.unchecked_causes.len(), reasons.lines().count());
            let last_read = snapshot.accessed_elements(AccessKind::Read).last();
            assert!(snapshot.causes[0].cell.is_none_or(|cell| Some(cell) == last_read));
        }
    }
}

#[test]
fn a_bug_and_its_fix_are_shown_whole_in_every_language() {
    for &bug in Bug::VARIANTS {
        for &code in CodeLanguage::VARIANTS {
            let mut app = after_keys(watch_app_for_search(&with_bug(8, bug)), "x f");
            app.prefs.code = code;
            let listing = Listing::new(app.search(), code, Lang::default());
            let line = listing
                .search_function_lines()
                .iter()
                .find(|line| line.fixed_text.is_some())
                .unwrap();
            for width in [60, 80] {
                let buffer = render(&app, width, 24);
                let left = position_of(&buffer, "Code ─").0;
                let pane = (0..24).flat_map(|y| (left..width).map(move |x| (x, y)));
                let pane = pane.map(|at| buffer[at].symbol()).collect::<String>().replace(' ', "");
                let both =
                    format!("{}✓{}", line.text, line.fixed_text.as_ref().unwrap()).replace(' ', "");
                assert!(pane.contains(&both), "{}", to_plain_text(&buffer));
            }
        }
    }
}
