use super::*;

const OVERLAYS: [&str; 7] = ["", "?", "g 12", "m", "d d", "4", "v y"];

#[test]
fn every_size_draws_with_every_overlay() {
    let widths = (0..=90).chain([119, 160, 300]);
    let sizes: Vec<_> = widths
        .flat_map(|width| (0..=26).chain([35, 48, 90]).map(move |height| (width, height)))
        .collect();
    let apps = [1, 8, 32].into_iter().flat_map(|n| OVERLAYS.map(|keys| (n, keys)));
    let apps = apps.map(|(n, keys)| {
        let mut app = after(watch(n), "g 21 Enter");
        crate::app::tests::type_keys(&mut app, keys);
        (0..100).for_each(|_| _ = app.work());
        app
    });
    let mut apps: Vec<App> = apps.collect();
    // One size at a time, since ratatui keeps the layouts that it has solved last.
    for (width, height) in sizes {
        for app in &mut apps {
            app.prefs.surface.cell = ((width + height) % 3 == 0).then_some((9, 19));
            let screen = text(&render(app, width, height));
            if width >= 20 && height >= 1 {
                assert_eq!(
                    screen.contains("too small"),
                    (width < 60 || height < 20) && (width < 40 || height < 30),
                    "{width}x{height}\n{screen}"
                );
            }
        }
    }
}

#[test]
fn ascii_draws_with_ascii_alone() {
    for keys in OVERLAYS {
        let mut app = after(after(watch(8), "g 21 Enter"), keys);
        app.prefs.ascii = true;
        for (width, height) in [(80, 24), (160, 48)] {
            let screen = text(&render(&app, width, height));
            assert!(screen.is_ascii() && (keys == "?" || screen.contains('Q')), "{screen}");
        }
    }
}
