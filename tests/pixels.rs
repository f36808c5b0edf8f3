//! Tests of pixel graphics on mock terminals, some of which reply to capability queries and some of
//! which do not.
#![cfg(unix)]

#[path = "common/pty.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod pty;

use std::time::Duration;

use portable_pty::PtySize;
use pty::{
    BINARY, QUERY_ATTRIBUTES, QUERY_CELL_SIZE, Replies, SIXEL, Terminal, pty_command, pty_size,
    send_split_sequence,
};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

const QUERY_NAME: &str = "\x1b[>0q";
const QUERY_KITTY: &str = "\x1b_Gi=31";
const HAS_SIXEL: (&str, &str) = SIXEL[0];
const NO_SIXEL: (&str, &str) = (QUERY_ATTRIBUTES, "\x1b[?62;22c");
const CELL_SIZE: (&str, &str) = SIXEL[1];
const KITTY_OK: (&str, &str) = (QUERY_KITTY, "\x1b_Gi=31;OK\x1b\\");
const KITTY: Replies = &[NO_SIXEL, CELL_SIZE, (QUERY_NAME, "\x1bP>|kitty(0.26.5)\x1b\\"), KITTY_OK];

/// Each graphics protocol is listed with the escape sequence that starts an image.
const PROTOCOLS: [(&str, &str); 3] =
    [("sixel", "\x1bP0;1;0q"), ("kitty", "\x1b_Ga=T"), ("iterm", "\x1b]1337;File")];
const CLEAR: &str = "\x1b[2J";

fn open_terminal(args: &[&str], replies: Replies) -> Terminal {
    let mut terminal = Terminal::spawn(pty_command(BINARY, args), 80, 24);
    terminal.replies = replies;
    terminal
}

fn raw_output(terminal: &Terminal) -> String {
    String::from_utf8_lossy(&terminal.bytes).into_owned()
}

fn wait_for_raw_output(terminal: &mut Terminal, text: &str) {
    terminal.wait_until(&format!("{text:?}"), |terminal| raw_output(terminal).contains(text));
    terminal.expect("step");
}

/// Returns the graphics protocol that is in use after both rounds of terminal queries. Each key is
/// sent only after the replies to the earlier queries.
fn detect_protocol(terminal: &mut Terminal) -> Option<&'static str> {
    terminal.expect("step 0").send("l").expect("step 1 ").send("l").expect("step 2 ");
    terminal.send("l").expect("step 3 ");
    let used = PROTOCOLS.iter().filter(|(_, start)| raw_output(terminal).contains(start));
    let names: Vec<_> = used.map(|(name, _)| *name).collect();
    assert!(names.len() <= 1, "{names:?}");
    names.first().copied()
}

#[test]
fn pixels_are_used_only_if_the_terminal_reports_support_for_them() {
    const FEW_COLOURS: (&str, &str) = ("\x1b[?1;1;0S", "\x1b[?1;0;16S");
    let terminals: [(Replies, _); 12] = [
        (SIXEL, Some("sixel")),
        (KITTY, Some("kitty")),
        (&[HAS_SIXEL, KITTY_OK, (QUERY_NAME, "\x1bP>|WezTerm 20240203\x1b\\")], Some("iterm")),
        (
            &[HAS_SIXEL, CELL_SIZE, KITTY_OK, (QUERY_NAME, "\x1bP>|iTerm2 3.6.1\x1b\\")],
            Some("sixel"),
        ),
        (
            &[HAS_SIXEL, CELL_SIZE, KITTY_OK, (QUERY_NAME, "\x1bP>|iTerm2 3.7.7\x1b\\")],
            Some("kitty"),
        ),
        (&[], None),
        (&[NO_SIXEL, CELL_SIZE], None),
        (&[(QUERY_ATTRIBUTES, "\x1b[?4;22c"), CELL_SIZE], None),
        (&[HAS_SIXEL], None),
        (&[HAS_SIXEL, CELL_SIZE, FEW_COLOURS], None),
        (&[HAS_SIXEL, CELL_SIZE, KITTY_OK, (QUERY_NAME, "\x1bP>|Konsole 24.02\x1b\\")], None),
        (
            &[
                NO_SIXEL,
                (QUERY_NAME, "\x1bP>|VTE(7600)\x1b\\"),
                (QUERY_KITTY, "\x1b_Gi=31;ENOTSUP\x1b\\"),
            ],
            None,
        ),
    ];
    for (replies, protocol) in terminals {
        assert_eq!(detect_protocol(&mut open_terminal(&[], replies)), protocol, "{replies:?}");
    }
}

#[test]
fn a_plain_terminal_gets_no_query_that_it_would_print_as_text() {
    let mut nqueens = pty_command(BINARY, &[]);
    nqueens.env("TERM_PROGRAM", "iTerm.app");
    let mut terminal = Terminal::spawn(nqueens, 80, 24);
    assert_eq!(detect_protocol(&mut terminal), None);
    let output = raw_output(&terminal);
    assert!(["\x1b_", "\x1bP", ";2;"].iter().all(|start| !output.contains(start)));
}

#[test]
fn jediterm_is_not_asked_for_its_name() {
    for (emulator, is_queried) in [("JetBrains-JediTerm", false), ("", true)] {
        let mut nqueens = pty_command(BINARY, &[]);
        nqueens.env("TERMINAL_EMULATOR", emulator);
        let mut terminal = Terminal::spawn(nqueens, 80, 24);
        assert_eq!(detect_protocol(&mut terminal), None);
        assert_eq!(raw_output(&terminal).contains(QUERY_NAME), is_queried);
    }
}

#[test]
fn true_colour_is_used_if_the_terminal_or_colorterm_reports_it() {
    const KEEPS_RGB: (&str, &str) = ("\x1bP$qm", "\x1bP1$r0;48:2::1:2:3m\x1b\\");
    const ROUNDS_RGB: (&str, &str) = ("\x1bP$qm", "\x1bP1$r0;48:5:16m\x1b\\");
    let cases: [(Replies, _, _); 3] = [
        (&[HAS_SIXEL, KEEPS_RGB], "", true),
        (&[HAS_SIXEL, ROUNDS_RGB], "", false),
        (&[], "truecolor", true),
    ];
    for (replies, variable, has_true_colour) in cases {
        let mut nqueens = pty_command(BINARY, &[]);
        nqueens.env("COLORTERM", variable);
        let mut terminal = Terminal::spawn(nqueens, 80, 24);
        terminal.replies = replies;
        detect_protocol(&mut terminal);
        let square = terminal.parser.screen().cell(16, 30).unwrap().bgcolor();
        assert_eq!(matches!(square, vt100::Color::Rgb(..)), has_true_colour, "{square:?}");
    }
}

#[test]
fn the_graphics_option_overrides_detection_and_mono_and_ascii_use_text() {
    for (name, _) in PROTOCOLS {
        assert_eq!(detect_protocol(&mut open_terminal(&["--graphics", name], &[])), Some(name));
    }
    for args in [&["--graphics", "none"][..], &["--theme", "mono"], &["--ascii"]] {
        assert_eq!(detect_protocol(&mut open_terminal(args, SIXEL)), None, "{args:?}");
    }
}

#[test]
fn tmux_and_screen_get_text_unless_the_graphics_option_is_given() {
    for (name, value) in
        [("TMUX", "/tmp/socket,1,0"), ("STY", "1.pts"), ("TERM", "screen-256color")]
    {
        for (args, protocol) in [(&[][..], None), (&["--graphics", "sixel"], Some("sixel"))] {
            let mut nqueens = pty_command(BINARY, args);
            nqueens.env(name, value);
            let mut terminal = Terminal::spawn(nqueens, 80, 24);
            terminal.replies = SIXEL;
            assert_eq!(detect_protocol(&mut terminal), protocol, "{name}");
        }
    }
    let over_ssh: Replies = &[HAS_SIXEL, CELL_SIZE, (QUERY_NAME, "\x1bP>|tmux 3.4\x1b\\")];
    assert_eq!(detect_protocol(&mut open_terminal(&[], over_ssh)), None);
}

#[test]
fn the_first_frame_is_drawn_at_once_and_a_late_split_reply_is_not_read_as_keys() {
    const REPLY: &str =
        "\x1b]11;rgb:1616/1616/1a1a\x1b\\\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?63;1;2;4;6c";
    let unanswered = || {
        let mut terminal = open_terminal(&[], &[]);
        terminal.expect("step 0 of 17,868").send("l").expect("step 1 ");
        terminal
    };
    let before = unanswered().text();
    let mut terminal = send_split_sequence(unanswered, |terminal| {
        terminal.replies = SIXEL;
        for byte in REPLY.chars() {
            terminal.send(&byte.to_string()).read(Duration::from_millis(2));
        }
    });
    wait_for_raw_output(&mut terminal, PROTOCOLS[0].1);
    let beside_the_board = |text: &str| -> Vec<String> {
        text.lines().map(|line| line.chars().skip(35).collect()).collect()
    };
    assert_eq!(beside_the_board(&terminal.text()), beside_the_board(&before));
}

#[test]
fn a_reply_that_arrives_while_quitting_does_not_reach_the_shell() {
    let script = r#""$0"; echo ready; read line; echo "got [$line]""#;
    let mut terminal = Terminal::spawn(pty_command("sh", &["-c", script, BINARY]), 80, 24);
    terminal.replies = SIXEL;
    wait_for_raw_output(&mut terminal, PROTOCOLS[0].1);
    terminal.replies = &[];
    terminal.send("l").expect("step 1 ").send("q");
    assert!(!terminal.read(Duration::from_millis(200)));
    terminal.send(HAS_SIXEL.1).expect("ready").send("\r").expect("got []");
}

#[test]
fn an_image_still_fills_its_cells_after_the_font_is_zoomed() {
    let board = |cell_width: usize, cell_height: usize| {
        format!("q\"1;1;{};{}#", 32 * cell_width, 16 * cell_height)
    };
    let mut terminal = open_terminal(&[], SIXEL);
    wait_for_raw_output(&mut terminal, &board(10, 20));
    terminal.replies = &[HAS_SIXEL, (QUERY_CELL_SIZE, "\x1b[6;26;13t")];
    terminal.master.resize(pty_size(81, 24)).unwrap();
    wait_for_raw_output(&mut terminal, &board(13, 26));

    // xterm reports its size in pixels only to the operating system, and includes its border in
    // that size.
    let mut terminal = open_terminal(&[], &[HAS_SIXEL]);
    assert_eq!(detect_protocol(&mut terminal), None);
    for (cell_width, cell_height) in [(9, 19), (11, 23)] {
        let pixel_width = 80 * cell_width + 4;
        let pixel_height = 24 * cell_height + 4;
        terminal.master.resize(PtySize { pixel_width, pixel_height, ..pty_size(80, 24) }).unwrap();
        wait_for_raw_output(&mut terminal, &board(cell_width.into(), cell_height.into()));
    }
}

#[test]
fn the_image_is_erased_on_a_pop_up_view_change_resize_suspend_or_exit() {
    for (replies, start) in [(SIXEL, PROTOCOLS[0].1), (KITTY, PROTOCOLS[1].1)] {
        let mut terminal = open_terminal(&[], replies);
        let pid = Pid::from_raw(terminal.child.process_id().unwrap() as i32).unwrap();
        wait_for_raw_output(&mut terminal, start);
        let changes: [&dyn Fn(&mut Terminal); 5] = [
            &|terminal| _ = terminal.send("?"),
            &|terminal| _ = terminal.send("?"),
            &|terminal| _ = terminal.send("4"),
            &|terminal| terminal.master.resize(pty_size(80, 23)).unwrap(),
            &|terminal| {
                terminal.send("\x1a").wait_until("the shell", |terminal| {
                    !terminal.parser.screen().alternate_screen()
                });
                assert!(raw_output(terminal).contains(CLEAR));
                waitpid(Some(pid), WaitOptions::UNTRACED).unwrap();
                kill_process(pid, Signal::CONT).unwrap();
            },
        ];
        for (number, change) in changes.iter().enumerate() {
            // A resize may be drawn twice, and the second clear-screen sequence may already have
            // been read, so the output since the last image is kept.
            let since_last_picture = raw_output(&terminal).rsplit(start).next().unwrap().to_owned();
            terminal.bytes = since_last_picture.into_bytes();
            change(&mut terminal);
            wait_for_raw_output(&mut terminal, start);
            let output = raw_output(&terminal);
            let before = output.split(start).next().unwrap();
            let is_erased =
                before.contains(CLEAR) && (replies == SIXEL || before.contains("a=d,d=A"));
            assert!(is_erased, "change {number}, before {start:?}: {before:?}");
        }
        terminal.bytes.clear();
        assert!(terminal.send("q").wait_for_exit().success());
        assert!(raw_output(&terminal).contains(&format!("{CLEAR}\x1b[?1049l")));
    }
}

#[test]
fn a_slow_terminal_causes_dropped_frames_but_no_dropped_keys() {
    let mut terminal = open_terminal(&[], SIXEL);
    wait_for_raw_output(&mut terminal, PROTOCOLS[0].1);
    terminal.replies = &[];
    terminal.send("l").expect("step 1 ").bytes.clear();
    for _ in 0..20 {
        assert!(!terminal.send("l").read(Duration::from_millis(10)));
    }
    terminal.send(HAS_SIXEL.1).expect("step 21 ");
    assert_eq!(raw_output(&terminal).matches(PROTOCOLS[0].1).count(), 1);
}

#[test]
fn esc_pauses_playback_while_the_terminal_replies_to_every_frame() {
    let mut terminal = open_terminal(&["--play", "--speed", "100"], SIXEL);
    wait_for_raw_output(&mut terminal, PROTOCOLS[0].1);
    terminal.expect("playing").send("\x1b").expect("paused");
    while terminal.read(Duration::from_millis(300)) {}
    assert!(!terminal.read(Duration::from_millis(600)));
}
