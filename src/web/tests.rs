//! Tests the web app without a browser. The tests that need a browser are in `tests/web`.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::grid::CellGrid;
use super::tab::BrowserTab;
use crate::app::keys;
use crate::classroom::quiz_file;
use nqueens_testing::seeded_proptest_config;
use nqueens_text::Lang;

fn send(tab: &mut BrowserTab, request: Value, file: &[u8]) -> Value {
    serde_json::from_slice(
        &tab.handle_message(&[request.to_string().as_bytes(), b"\n", file].concat()),
    )
    .unwrap()
}

/// Opens an address in a new tab. Returns the tab and any error message about the address.
fn open(address: &str) -> (BrowserTab, Value) {
    open_with_state(address, Value::Null)
}

fn open_with_state(address: &str, saved: Value) -> (BrowserTab, Value) {
    let mut tab = BrowserTab::new();
    send(&mut tab, json!({"type": "display", "is_dark": true, "has_reduced_motion": true}), b"");
    let request = json!({
        "type": "open", "address": address, "saved": saved, "languages": ["de", "en-GB"], "seed": 5
    });
    let mut reply = send(&mut tab, request, b"");
    for _ in 0..20 {
        if reply["message"].is_null() {
            reply = send(&mut tab, json!({"type": "work"}), b"");
        }
    }
    (tab, reply["message"].take())
}

fn reload(tab: &mut BrowserTab) -> BrowserTab {
    let saved = send(tab, json!({"type": "save"}), b"")["saved"].take();
    open_with_state(draw_frame(tab)["address"].as_str().unwrap_or_default(), saved).0
}

/// Returns the document, with the stage's rows added to it.
fn draw_frame(tab: &mut BrowserTab) -> Value {
    let mut document = send(tab, json!({"type": "document", "width": 130}), b"")["document"].take();
    let stage = json!({"type": "stage", "width": 1200, "height": 500});
    document["rows"] = send(tab, stage, b"")["stage"]["rows"].take();
    document
}

fn region(tab: &mut BrowserTab, id: &str) -> String {
    draw_frame(tab)["regions"][id].as_str().unwrap().to_owned()
}

fn press(tab: &mut BrowserTab, key: &str) -> bool {
    send(tab, json!({"type": "key", "key": key}), b"")["is_handled"] == true
}

fn click(tab: &mut BrowserTab, name: &str) -> Value {
    send(tab, json!({"type": "button", "name": name}), b"")
}

fn fill(tab: &mut BrowserTab, values: Value) {
    send(tab, json!({"type": "fields", "values": values}), b"");
}

fn drop_file(tab: &mut BrowserTab, name: &str, bytes: &[u8]) -> Value {
    send(tab, json!({"type": "file", "name": name}), bytes)["message"].take()
}

/// Goes to a quiz's next question, and answers it with the first option.
fn answer_next_question(tab: &mut BrowserTab) {
    for key in ["Enter", "Enter", "ArrowDown", "Enter"] {
        press(tab, key);
    }
}

#[test]
fn an_address_round_trips_through_its_scene() {
    for address in [
        "n=8&step=23&lines&lang=ko",
        "n=8&step=23&lines&line=2&view=tree&lang=en&code=python&theme=projector&speed=max&ascii",
        "n=5&queen=0,0&queen=2,1&bug=b",
        "n=6&without=test-rising&without=undo&step=9",
        "n=6&block=1,1&algorithm=scan&step=9&order=columns&base=1",
        "lesson=pruning&page=3",
        "lesson=pruning&page=2&beat=1",
        "lesson=recap&page=2&algorithm=promising&beat=1",
        "quiz&n=6&algorithm=promising&seed=7",
        "lesson=pruning&page=3&step=9&view=code",
        "quiz&n=6&seed=7",
        "manual&n=6&queen=1,0",
        "manual&n=6&queen=1,1&base=1&placed=5,3&placed=3,2",
        "compare=scan,flags&n=8&step=30",
    ] {
        let (mut tab, message) = open(address);
        assert_eq!(
            (draw_frame(&mut tab)["address"].as_str(), message),
            (Some(address), Value::Null)
        );
    }
    for (address, canonical) in [
        ("", "n=8"),
        ("N=4&solution=1&", "n=4&step=31"),
        ("n=5&bug=no-undo", "n=5&bug=b"),
        ("quiz", "quiz&n=8&seed=5"),
        ("n=4&queen=1%2C0", "n=4&queen=1,0"),
        ("lesson", "lesson=puzzle&page=1"),
    ] {
        assert_eq!(draw_frame(&mut open(address).0)["address"], canonical);
    }
}

#[test]
fn a_queen_placed_by_hand_can_still_be_removed_after_a_reload() {
    let (mut tab, _) = open("manual&n=6");
    press(&mut tab, "Enter");
    let address = draw_frame(&mut tab)["address"].take();
    assert_eq!(address, "manual&n=6&placed=0,0");

    let (mut reloaded, _) = open(address.as_str().unwrap());
    press(&mut reloaded, "Enter");
    assert_eq!(draw_frame(&mut reloaded)["address"], "manual&n=6");

    let (mut reloaded, _) = open(address.as_str().unwrap());
    for key in ["m", "ArrowDown", "Enter"] {
        press(&mut reloaded, key);
    }
    let other_mode = draw_frame(&mut reloaded)["address"].take();
    assert!(other_mode.as_str().unwrap().starts_with("quiz&n=6&seed="), "{other_mode}");
}

#[test]
fn a_bad_address_shows_an_error_and_the_default_screen() {
    let long = "block=0,0&".repeat(4_000);
    for (address, cause) in [
        ("n=33", "`33`"),
        ("step=-1", "`-1`"),
        ("step=99999", "17,868"),
        ("lesson=nope", "`nope`"),
        ("lesson=recap&page=0", "page"),
        ("compare=scan", "`scan`"),
        ("queen=0,0&queen=1,1", "attack"),
        ("manual&placed=0,0&placed=1,1", "attack"),
        ("placed=0,0", "`placed`"),
        ("algorithm=scan&bug=no-undo", "`scan`"),
        ("quiz&bug=no-undo", "`bug`"),
        ("run", "nqueens-python.html"),
        (&long, "32 KiB"),
    ] {
        let (mut tab, message) = open(address);
        assert!(message.as_str().unwrap().contains(cause), "{message}");
        assert_eq!(draw_frame(&mut tab)["address"], "n=8");
    }
}

#[test]
fn a_dropped_file_opens_as_a_lesson_a_board_or_a_replay() {
    let (mut tab, _) = open("");
    drop_file(&mut tab, "a.txt", b"Q..\r\n..*\r\n...");
    assert_eq!(draw_frame(&mut tab)["address"], "n=3&block=1,2&queen=0,0");
    let steps: Vec<u8> =
        "\u{feff}place 0 0\nplace 1 1 \n<b>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    drop_file(&mut tab, "out.txt", &steps);
    assert!(region(&mut tab, "dialog-body").contains("value=\"3\""));
    fill(&mut tab, json!({"steps-n": "4"}));
    click(&mut tab, "replay");
    let shown = draw_frame(&mut tab);
    assert!(shown["address"].is_null() && shown["rows"].to_string().contains("&lt;b&gt;"));
    for (name, bytes, cause) in [
        ("a.toml", vec![b'#'; (1 << 20) + 1], "1 MiB"),
        ("a.toml", b"title = 1".to_vec(), "format"),
        ("a.txt", b"Q.\n.Q".to_vec(), "attack"),
        ("a.pdf", vec![0xff; 300], "is not a .toml lesson"),
        ("Main.java", Vec::new(), "nqueens run"),
    ] {
        let message = drop_file(&mut tab, name, &bytes);
        assert!(message.as_str().unwrap().contains(cause), "{message}");
        assert!(draw_frame(&mut tab)["rows"].to_string().contains("place 0 0"));
    }
}

#[test]
fn a_reload_shows_the_same_screen() {
    let lesson = include_bytes!("../../assets/lessons/greedy.toml");
    let steps = b"place 0 0\nplace 2 1\nunplace 2 1\n";
    type DroppedFile<'a> = Option<(&'a str, &'a [u8])>;
    let cases: [(&str, DroppedFile, &[&str]); 9] = [
        ("lesson=bugs&page=1", None, &["z", "ArrowDown", "Enter", "Escape"]),
        ("lesson=puzzle&page=2", None, &["Enter", "ArrowDown"]),
        ("lesson=backtracking&page=3", None, &["1"]),
        ("lesson=backtracking&page=3", None, &["l", "l"]),
        ("lesson=pruning&page=3", None, &["]", "l", "k", "t"]),
        (
            "lesson=pruning&page=3",
            None,
            &["m", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"],
        ),
        ("n=6", None, &["l", "j", "l", "c", "Tab"]),
        ("", Some(("mine.toml", lesson)), &["PageDown", "PageDown", "PageDown"]),
        ("n=4", Some(("out.txt", steps)), &["l", "l"]),
    ];
    for (address, file, keys) in cases {
        let (mut tab, _) = open(address);
        if let Some((name, bytes)) = file {
            assert!(drop_file(&mut tab, name, bytes).is_null());
            click(&mut tab, "replay");
        }
        for key in keys {
            assert!(press(&mut tab, key), "{address}: {key}");
        }
        for _ in 0..20 {
            send(&mut tab, json!({"type": "work"}), b"");
        }
        let before = draw_frame(&mut tab);
        let after = draw_frame(&mut reload(&mut tab));
        for part in ["address", "header_buttons", "bar_buttons", "mode"] {
            assert_eq!(before[part], after[part], "{address} {keys:?}");
        }
        for id in ["prose", "title", "counters", "banner"] {
            assert_eq!(before["regions"][id], after["regions"][id], "{address} {keys:?}");
        }
    }
}

#[test]
fn a_quiz_that_is_reloaded_after_each_answer_gives_the_same_result_file() {
    let (mut steady, _) = open("quiz&n=6&seed=7");
    let (mut reloaded, _) = open("quiz&n=6&seed=7");
    for _ in 0..10 {
        answer_next_question(&mut steady);
        answer_next_question(&mut reloaded);
        reloaded = reload(&mut reloaded);
    }
    press(&mut steady, "Enter");
    let [steady, reloaded] = [steady, reloaded].map(|mut tab| {
        assert!(region(&mut tab, "prose").contains("name=student"));
        fill(&mut tab, json!({"student": " Ann ../Lee "}));
        click(&mut tab, "save-result")["download"].take()
    });
    assert_eq!(steady, reloaded);
    assert_eq!(steady[0], "Ann_Lee.json");
    assert_eq!(quiz_file::grade(steady[1].as_str().unwrap()).unwrap().answered, 10);
}

#[test]
fn queens_that_were_handed_to_the_search_do_not_follow_into_other_modes_after_a_reload() {
    let (mut tab, _) = open("manual&n=6");
    press(&mut tab, "Enter");
    press(&mut tab, "w");
    let mut tab = reload(&mut tab);
    for key in ["m", "ArrowUp", "Enter"] {
        press(&mut tab, key);
    }
    assert!(!draw_frame(&mut tab)["address"].as_str().unwrap().contains("queen="));
}

#[test]
fn the_gallery_caption_is_prose_and_is_not_repeated_on_the_stage() {
    let (mut tab, _) = open("n=8");
    press(&mut tab, "v");
    for _ in 0..20 {
        send(&mut tab, json!({"type": "work"}), b"");
    }
    assert!(region(&mut tab, "caption").contains("982"));
    assert!(!draw_frame(&mut tab)["rows"].to_string().contains("982"));
}

#[test]
fn a_state_from_another_version_falls_back_to_the_address() {
    let (mut tab, message) = open_with_state("n=5", json!("{\"old\": true}"));
    assert_eq!((draw_frame(&mut tab)["address"].as_str(), message), (Some("n=5"), Value::Null));
}

#[test]
fn the_last_page_offers_each_starter_and_checks_pasted_or_dropped_output() {
    let (mut tab, _) = open("lesson=recap&page=3&algorithm=promising");
    for (name, file) in [("java", "Main.java"), ("cpp", "queens.cpp"), ("python", "queens.py")] {
        assert!(region(&mut tab, "prose").contains(&format!("starter-{name}")));
        let download = click(&mut tab, &format!("starter-{name}"))["download"].take();
        assert_eq!(download[0], file);
        let code = download[1].as_str().unwrap();
        assert!(code.contains("TODO") && code.contains("promising"), "{code}");
        assert!(region(&mut tab, "dialog-body").contains("If nothing was downloaded"));
        click(&mut tab, "close-dialog");
    }
    for (n, task, output, expected) in [
        ("4", "all", "1 3 0 2\n2 0 3 1\n", "right: "),
        ("4", "all", "1 3 0 2\n0 1 2 3\n", "[Q]"),
        ("4", "any", "1 3 0 2\n", "right: "),
        ("8", "count", "91", "92"),
        ("99", "all", "1", "from 1 to 14"),
    ] {
        fill(&mut tab, json!({"output-n": n, "output-task": task, "output": output}));
        click(&mut tab, "check-output");
        let pasted = region(&mut tab, "prose");
        assert!(pasted.contains(expected), "{pasted}");
        assert!(drop_file(&mut tab, "out.txt", output.as_bytes()).is_null());
        assert_eq!(region(&mut tab, "prose"), pasted);
    }
}

#[test]
fn every_action_that_has_a_key_has_a_button() {
    for (address, keys) in [
        ("n=6", ""),
        ("n=5&bug=b&view=tree", ""),
        ("manual", ""),
        ("lesson=pruning&page=3", ""),
        ("n=6&step=4", "i"),
        ("compare=scan,flags", ""),
    ] {
        let (mut tab, _) = open(address);
        press(&mut tab, keys);
        click(&mut tab, "more");
        let shown = draw_frame(&mut tab).to_string();
        click(&mut tab, "close-dialog");
        for (binding, _) in keys::active_bindings(&tab.app.key_scopes()) {
            let label = Lang::default().get(&format!("key.{}", binding.name));
            let has_button =
                shown.contains(&format!("\"{}\"", binding.name)) || shown.contains(label);
            // These are done by tapping a square or a view's name, or they close a dialog.
            let is_tapped = ["cursor", "toggle", "view", "escape"]
                .iter()
                .any(|word| binding.name.contains(word));
            let is_same_as_another = binding.name == "hand-back";
            assert!(has_button || is_tapped || is_same_as_another, "{address}: {}", binding.name);
        }
    }
}

#[test]
fn tab_visits_each_view_before_moving_focus_and_browser_keys_are_not_captured() {
    let (mut tab, _) = open("");
    assert!(!["BackTab", "F5", "F11", "q", "Shift"].iter().any(|key| press(&mut tab, key)));
    assert_eq!((0..20).take_while(|_| press(&mut tab, "Tab")).count(), 6);
}

#[test]
fn a_question_is_spoken_without_its_answer() {
    let (mut tab, _) = open("n=6&step=5");
    assert!(
        draw_frame(&mut tab)["announcement"]
            .as_str()
            .unwrap()
            .starts_with("step 5: Row 0, column 2")
    );
    press(&mut tab, "a");
    assert!(region(&mut tab, "prose").contains('?'));
    assert_eq!(draw_frame(&mut tab)["announcement"], "step 5: ");
}

#[test]
fn each_kind_of_screen_gets_a_good_layout() {
    for ((width, height), size) in [
        ((1900.0, 800.0), (120, 25)),
        ((1340.0, 460.0), (123, 21)),
        ((377.0, 480.0), (48, 30)),
        ((250.0, 300.0), (40, 24)),
    ] {
        assert_eq!(CellGrid::for_room(width, height).size, size.into());
    }
}

proptest! {
    #![proptest_config(seeded_proptest_config(60))]

    #[test]
    fn any_address_and_any_window_give_a_frame(
        parts in prop::collection::vec(prop::sample::select(&[
            "n=1", "n=12", "step=7", "line=99", "solution=3", "play", "quiz", "manual", "lesson=3", "page=2", "beat=9", "base=1",
            "compare=greedy,mrv", "algorithm=greedy", "order=rows", "queen=1,1", "block=1,1", "%ff<i>=", "speed=1e12",
        ][..]), 0..4),
        (width, height) in (0..3_000, 0..2_000),
    ) {
        let (mut tab, _) = open(&parts.join("&"));
        send(&mut tab, json!({"type": "stage", "width": width, "height": height}), b"");
        let address = draw_frame(&mut tab)["address"].take();
        prop_assert!(open(address.as_str().unwrap()).1.is_null(), "{}", address);
    }
}

#[test]
fn screen_reader_text_covers_comparisons_and_the_cursor() {
    for (address, key, expected) in
        [("compare=rooks,flags", "l", "flags: "), ("manual", "ArrowDown", "row 1, column 0")]
    {
        let (mut tab, _) = open(address);
        press(&mut tab, key);
        send(&mut tab, json!({"type": "work"}), b"");
        let spoken = draw_frame(&mut tab)["announcement"].to_string();
        assert!(spoken.contains(expected), "{spoken}");
    }
}
