//! Tests the web app without a browser. The tests that need a browser are in `tests/web`.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::grid::CellGrid;
use super::tab::BrowserTab;
use nqueens_testing::seeded_proptest_config;

fn send(tab: &mut BrowserTab, request: Value, file: &[u8]) -> Value {
    serde_json::from_slice(
        &tab.handle_message(&[request.to_string().as_bytes(), b"\n", file].concat()),
    )
    .unwrap()
}

/// Opens an address in a new tab. Returns the tab and any error message about the address.
fn open(address: &str) -> (BrowserTab, Value) {
    let mut tab = BrowserTab::new();
    send(
        &mut tab,
        json!({"type": "window", "width": 1200, "height": 600, "is_dark": true, "has_reduced_motion": true}),
        b"",
    );
    let request =
        json!({"type": "open", "address": address, "languages": ["de", "en-GB"], "seed": 5});
    let mut reply = send(&mut tab, request, b"");
    for _ in 0..20 {
        if reply["message"].is_null() {
            reply = send(&mut tab, json!({"type": "work"}), b"");
        }
    }
    (tab, reply["message"].take())
}

fn draw_frame(tab: &mut BrowserTab) -> Value {
    send(tab, json!({"type": "draw"}), b"")["frame"].take()
}

fn press(tab: &mut BrowserTab, key: &str) -> bool {
    send(tab, json!({"type": "key", "key": key}), b"")["is_handled"] == true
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
        ("run", "cargo install"),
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
    let mut drop_file = |name: &str, n: Option<usize>, bytes: &[u8]| {
        let reply = send(&mut tab, json!({"type": "file", "name": name, "n": n}), bytes);
        (reply, draw_frame(&mut tab))
    };
    assert_eq!(
        drop_file("a.txt", None, b"Q..\r\n..*\r\n...").1["address"],
        "n=3&block=1,2&queen=0,0"
    );
    let steps: Vec<u8> =
        "\u{feff}place 0 0\nplace 1 1 \n<b>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(drop_file("out.txt", None, &steps).0["question"][1], 3);
    let (_, shown) = drop_file("out.txt", Some(4), &steps);
    assert!(shown["address"].is_null() && shown["rows"].to_string().contains("&lt;b&gt;"));
    for (name, bytes, cause) in [
        ("a.toml", vec![b'#'; (1 << 20) + 1], "1 MiB"),
        ("a.toml", b"title = 1".to_vec(), "format"),
        ("a.txt", b"Q.\n.Q".to_vec(), "attack"),
        ("a.pdf", vec![0xff; 300], "is not a .toml lesson"),
        ("mine.py", Vec::new(), "cargo install"),
    ] {
        let (reply, shown) = drop_file(name, None, &bytes);
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
        assert!(shown["rows"].to_string().contains("place 0 0"));
    }
}

#[test]
fn tab_visits_each_view_before_moving_focus_and_browser_keys_are_not_captured() {
    let (mut tab, _) = open("");
    assert!(!["BackTab", "F5", "F11", "q", "Shift"].iter().any(|key| press(&mut tab, key)));
    assert_eq!((0..20).take_while(|_| press(&mut tab, "Tab")).count(), 6);
}

#[test]
fn a_question_is_spoken_without_its_answer_and_has_its_buttons() {
    let (mut tab, _) = open("n=6&step=5");
    assert!(
        draw_frame(&mut tab)["spoken"][1].as_str().unwrap().starts_with("step 5: Row 0, column 2")
    );
    press(&mut tab, "a");
    let shown = draw_frame(&mut tab);
    assert!(
        shown["spoken"][0].as_str().unwrap().contains('?')
            && !shown["spoken"][1].to_string().contains("Row")
    );
    assert!(shown["buttons"].as_array().unwrap().iter().any(|button| button["name"] == "answer"));
}

#[test]
fn each_kind_of_screen_gets_a_good_layout() {
    for (window, size) in [
        ((1920.0, 1030.0), (120, 32)),
        ((1024.0, 716.0), (80, 28)),
        ((390.0, 732.0), (44, 41)),
        ((724.0, 390.0), (89, 24)),
    ] {
        assert_eq!(CellGrid::for_window(window.0, window.1).size, size);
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
        send(&mut tab, json!({"type": "window", "width": width, "height": height, "is_dark": false, "has_reduced_motion": true}), b"");
        let address = draw_frame(&mut tab)["address"].take();
        prop_assert!(open(address.as_str().unwrap()).1.is_null(), "{}", address);
    }
}

#[test]
fn screen_reader_text_covers_lists_comparisons_and_the_cursor() {
    for (address, key, expected) in [
        ("", "m", "three flag arrays flags"),
        ("", "/", "column 0 is reached"),
        ("compare=rooks,flags", "l", "flags: "),
        ("manual", "ArrowDown", "row 1, column 0"),
    ] {
        let (mut tab, _) = open(address);
        press(&mut tab, key);
        send(&mut tab, json!({"type": "work"}), b"");
        let spoken = draw_frame(&mut tab)["spoken"].to_string();
        assert!(spoken.contains(expected), "{spoken}");
    }
}
