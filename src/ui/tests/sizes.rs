//! Tests drawing at many window sizes, and drawing in ASCII.

use super::*;
use nqueens_testing::{sample_cases, should_run_all_cases};

const OVERLAYS: [&str; 7] = ["", "?", "g 12", "m", "d d", "4", "v y"];
/// The quick tier tries one size in this many. The number is prime, so that every height is tried.
const SIZE_STEP: usize = 11;
/// These sizes are on both sides of the limits below which the window is too small.
const BOUNDARY_SIZES: [(u16, u16); 6] =
    [(60, 20), (59, 20), (60, 19), (40, 35), (39, 35), (40, 26)];

#[test]
fn every_size_draws_with_every_overlay() {
    let widths = (0..=90).chain([119, 160, 300]);
    let all_sizes =
        widths.flat_map(|width| (0..=26).chain([35, 48, 90]).map(move |height| (width, height)));
    let mut sizes: Vec<_> = sample_cases(all_sizes, SIZE_STEP).collect();
    if !should_run_all_cases() {
        sizes.extend(BOUNDARY_SIZES);
    }
    let mut apps = Vec::new();
    for n in [1, 8, 32] {
        for keys in OVERLAYS {
            let mut app = after_keys(watch_app(n), "g 21 Enter");
            crate::app::tests::type_keys(&mut app, keys);
            for _ in 0..100 {
                app.do_work_slice();
            }
            apps.push(app);
        }
    }
    // The outer loop is over sizes, because ratatui caches only its most recent layouts.
    for (width, height) in sizes {
        for app in &mut apps {
            let has_images = (width + height) % 3 == 0;
            app.prefs.surface.cell_pixels = if has_images { Some((9, 19)) } else { None };
            let screen = to_plain_text(&render(app, width, height));
            if width >= 20 && height >= 1 {
                assert_eq!(
                    join_lines(&screen).contains("too small"),
                    (width < 60 || height < 20) && (width < 40 || height < 30),
                    "{width}x{height}\n{screen}"
                );
            }
        }
    }
}

#[test]
fn ascii_mode_draws_only_ascii_characters() {
    for keys in OVERLAYS {
        let mut app = after_keys(after_keys(watch_app(8), "g 21 Enter"), keys);
        app.prefs.ascii = true;
        for (width, height) in [(80, 24), (160, 48)] {
            let screen = to_plain_text(&render(&app, width, height));
            assert!(screen.is_ascii() && (keys == "?" || screen.contains('Q')), "{screen}");
        }
    }
}
