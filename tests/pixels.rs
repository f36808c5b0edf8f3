//! Pictures on a terminal that answers questions, or does not.
#![cfg(unix)]

#[path = "common/pty.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod pty;

use std::time::Duration;

use portable_pty::PtySize;
use pty::{
    ASK_ATTRIBUTES, ASK_CELL, Answers, BINARY, SIXEL, Terminal, command, sent_in_time, size,
};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

const ASK_NAME: &str = "\x1b[>0q";
const ASK_KITTY: &str = "\x1b_Gi=31";
const HAS_SIXEL: (&str, &str) = SIXEL[0];
const PLAIN: (&str, &str) = (ASK_ATTRIBUTES, "\x1b[?62;22c");
const CELL: (&str, &str) = SIXEL[1];
const KITTY_OK: (&str, &str) = (ASK_KITTY, "\x1b_Gi=31;OK\x1b\\");
const KITTY: Answers = &[PLAIN, CELL, (ASK_NAME, "\x1bP>|kitty(0.26.5)\x1b\\"), KITTY_OK];

/// How a picture starts in each protocol.
const PROTOCOLS: [(&str, &str); 3] =
    [("sixel", "\x1bP0;1;0q"), ("kitty", "\x1b_Ga=T"), ("iterm", "\x1b]1337;File")];
const CLEAR: &str = "\x1b[2J";

fn open(args: &[&str], answers: Answers) -> Terminal {
    let mut terminal = Terminal::spawn(command(BINARY, args), 80, 24);
    terminal.answers = answers;
    terminal
}

fn written(terminal: &Terminal) -> String {
    String::from_utf8_lossy(&terminal.bytes).into_owned()
}

fn await_text(terminal: &mut Terminal, text: &str) {
    terminal.wait_until(&format!("{text:?}"), |terminal| written(terminal).contains(text));
    terminal.expect("step");
}

/// The protocol in use once both rounds of questions are over. Each key goes in after the answers
/// that are due by then.
fn chosen(terminal: &mut Terminal) -> Option<&'static str> {
    terminal.expect("step 0").send("l").expect("step 1 ").send("l").expect("step 2 ");
    terminal.send("l").expect("step 3 ");
    let used = PROTOCOLS.iter().filter(|(_, start)| written(terminal).contains(start));
    let names: Vec<_> = used.map(|(name, _)| *name).collect();
    assert!(names.len() <= 1, "{names:?}");
    names.first().copied()
}

#[test]
fn pixels_are_used_only_where_the_terminal_says_that_it_shows_them() {
    const FEW_COLOURS: (&str, &str) = ("\x1b[?1;1;0S", "\x1b[?1;0;16S");
    let terminals: [(Answers, _); 12] = [
        (SIXEL, Some("sixel")),
        (KITTY, Some("kitty")),
        (&[HAS_SIXEL, KITTY_OK, (ASK_NAME, "\x1bP>|WezTerm 20240203\x1b\\")], Some("iterm")),
        (&[HAS_SIXEL, CELL, KITTY_OK, (ASK_NAME, "\x1bP>|iTerm2 3.6.1\x1b\\")], Some("sixel")),
        (&[HAS_SIXEL, CELL, KITTY_OK, (ASK_NAME, "\x1bP>|iTerm2 3.7.7\x1b\\")], Some("kitty")),
        (&[], None),
        (&[PLAIN, CELL], None),
        (&[(ASK_ATTRIBUTES, "\x1b[?4;22c"), CELL], None),
        (&[HAS_SIXEL], None),
        (&[HAS_SIXEL, CELL, FEW_COLOURS], None),
        (&[HAS_SIXEL, CELL, KITTY_OK, (ASK_NAME, "\x1bP>|Konsole 24.02\x1b\\")], None),
        (
            &[PLAIN, (ASK_NAME, "\x1bP>|VTE(7600)\x1b\\"), (ASK_KITTY, "\x1b_Gi=31;ENOTSUP\x1b\\")],
            None,
        ),
    ];
    for (answers, protocol) in terminals {
        assert_eq!(chosen(&mut open(&[], answers)), protocol, "{answers:?}");
    }
}

#[test]
fn a_plain_terminal_is_asked_nothing_that_it_would_print() {
    let mut nqueens = command(BINARY, &[]);
    nqueens.env("TERM_PROGRAM", "iTerm.app");
    let mut terminal = Terminal::spawn(nqueens, 80, 24);
    assert_eq!(chosen(&mut terminal), None);
    let written = written(&terminal);
    assert!(["\x1b_", "\x1bP", ";2;"].iter().all(|start| !written.contains(start)));
}

#[test]
fn jediterm_is_not_asked_for_its_name() {
    for (emulator, is_asked) in [("JetBrains-JediTerm", false), ("", true)] {
        let mut nqueens = command(BINARY, &[]);
        nqueens.env("TERMINAL_EMULATOR", emulator);
        let mut terminal = Terminal::spawn(nqueens, 80, 24);
        assert_eq!(chosen(&mut terminal), None);
        assert_eq!(written(&terminal).contains(ASK_NAME), is_asked);
    }
}

#[test]
fn true_colour_is_used_where_the_terminal_or_its_variable_says_so() {
    const KEEPS_RGB: (&str, &str) = ("\x1bP$qm", "\x1bP1$r0;48:2::1:2:3m\x1b\\");
    const ROUNDS: (&str, &str) = ("\x1bP$qm", "\x1bP1$r0;48:5:16m\x1b\\");
    let cases: [(Answers, _, _); 3] = [
        (&[HAS_SIXEL, KEEPS_RGB], "", true),
        (&[HAS_SIXEL, ROUNDS], "", false),
        (&[], "truecolor", true),
    ];
    for (answers, variable, has_it) in cases {
        let mut nqueens = command(BINARY, &[]);
        nqueens.env("COLORTERM", variable);
        let mut terminal = Terminal::spawn(nqueens, 80, 24);
        terminal.answers = answers;
        chosen(&mut terminal);
        let square = terminal.parser.screen().cell(16, 30).unwrap().bgcolor();
        assert_eq!(matches!(square, vt100::Color::Rgb(..)), has_it, "{square:?}");
    }
}

#[test]
fn the_option_overrules_the_choice_and_mono_and_ascii_use_cells() {
    for (name, _) in PROTOCOLS {
        assert_eq!(chosen(&mut open(&["--graphics", name], &[])), Some(name));
    }
    for args in [&["--graphics", "none"][..], &["--theme", "mono"], &["--ascii"]] {
        assert_eq!(chosen(&mut open(args, SIXEL)), None, "{args:?}");
    }
}

#[test]
fn tmux_and_screen_get_cells_unless_the_option_is_given() {
    for (name, value) in
        [("TMUX", "/tmp/socket,1,0"), ("STY", "1.pts"), ("TERM", "screen-256color")]
    {
        for (args, protocol) in [(&[][..], None), (&["--graphics", "sixel"], Some("sixel"))] {
            let mut nqueens = command(BINARY, args);
            nqueens.env(name, value);
            let mut terminal = Terminal::spawn(nqueens, 80, 24);
            terminal.answers = SIXEL;
            assert_eq!(chosen(&mut terminal), protocol, "{name}");
        }
    }
    let over_ssh: Answers = &[HAS_SIXEL, CELL, (ASK_NAME, "\x1bP>|tmux 3.4\x1b\\")];
    assert_eq!(chosen(&mut open(&[], over_ssh)), None);
}

#[test]
fn the_first_frame_does_not_wait_and_a_late_answer_in_parts_is_no_key() {
    const ANSWER: &str =
        "\x1b]11;rgb:1616/1616/1a1a\x1b\\\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?63;1;2;4;6c";
    let unanswered = || {
        let mut terminal = open(&[], &[]);
        terminal.expect("step 0 of 17,868").send("l").expect("step 1 ");
        terminal
    };
    let before = unanswered().text();
    let mut terminal = sent_in_time(unanswered, |terminal| {
        terminal.answers = SIXEL;
        for byte in ANSWER.chars() {
            terminal.send(&byte.to_string()).read(Duration::from_millis(2));
        }
    });
    await_text(&mut terminal, PROTOCOLS[0].1);
    let beside_the_board = |text: &str| -> Vec<String> {
        text.lines().map(|line| line.chars().skip(35).collect()).collect()
    };
    assert_eq!(beside_the_board(&terminal.text()), beside_the_board(&before));
}

#[test]
fn an_answer_that_is_still_on_its_way_at_quitting_is_not_left_for_the_shell() {
    let script = r#""$0"; echo ready; read line; echo "got [$line]""#;
    let mut terminal = Terminal::spawn(command("sh", &["-c", script, BINARY]), 80, 24);
    terminal.answers = SIXEL;
    await_text(&mut terminal, PROTOCOLS[0].1);
    terminal.answers = &[];
    terminal.send("l").expect("step 1 ").send("q");
    assert!(!terminal.read(Duration::from_millis(200)));
    terminal.send(HAS_SIXEL.1).expect("ready").send("\r").expect("got []");
}

#[test]
fn a_picture_fills_its_cells_also_after_the_font_is_zoomed() {
    let board = |across: usize, down: usize| format!("q\"1;1;{};{}#", 32 * across, 16 * down);
    let mut terminal = open(&[], SIXEL);
    await_text(&mut terminal, &board(10, 20));
    terminal.answers = &[HAS_SIXEL, (ASK_CELL, "\x1b[6;26;13t")];
    terminal.master.resize(size(81, 24)).unwrap();
    await_text(&mut terminal, &board(13, 26));

    // xterm tells only the system, and counts its border in.
    let mut terminal = open(&[], &[HAS_SIXEL]);
    assert_eq!(chosen(&mut terminal), None);
    for (across, down) in [(9, 19), (11, 23)] {
        let (pixel_width, pixel_height) = (80 * across + 4, 24 * down + 4);
        terminal.master.resize(PtySize { pixel_width, pixel_height, ..size(80, 24) }).unwrap();
        await_text(&mut terminal, &board(across.into(), down.into()));
    }
}

#[test]
fn no_picture_is_left_behind_by_a_pop_up_a_view_a_resize_a_suspension_or_the_end() {
    for (answers, start) in [(SIXEL, PROTOCOLS[0].1), (KITTY, PROTOCOLS[1].1)] {
        let mut terminal = open(&[], answers);
        let pid = Pid::from_raw(terminal.child.process_id().unwrap() as i32).unwrap();
        await_text(&mut terminal, start);
        let changes: [&dyn Fn(&mut Terminal); 5] = [
            &|terminal| _ = terminal.send("?"),
            &|terminal| _ = terminal.send("?"),
            &|terminal| _ = terminal.send("4"),
            &|terminal| terminal.master.resize(size(80, 23)).unwrap(),
            &|terminal| {
                terminal
                    .send("\x1a")
                    .wait_until("the shell", |it| !it.parser.screen().alternate_screen());
                assert!(written(terminal).contains(CLEAR));
                waitpid(Some(pid), WaitOptions::UNTRACED).unwrap();
                kill_process(pid, Signal::CONT).unwrap();
            },
        ];
        for (number, change) in changes.iter().enumerate() {
            // A resize may be drawn twice, and the second erasing may have been read already.
            let since_last_picture = written(&terminal).rsplit(start).next().unwrap().to_owned();
            terminal.bytes = since_last_picture.into_bytes();
            change(&mut terminal);
            await_text(&mut terminal, start);
            let written = written(&terminal);
            let before = written.split(start).next().unwrap();
            let is_erased =
                before.contains(CLEAR) && (answers == SIXEL || before.contains("a=d,d=A"));
            assert!(is_erased, "change {number}, before {start:?}: {before:?}");
        }
        terminal.bytes.clear();
        assert!(terminal.send("q").finish().success());
        assert!(written(&terminal).contains(&format!("{CLEAR}\x1b[?1049l")));
    }
}

#[test]
fn frames_are_dropped_while_the_terminal_is_behind_and_no_key_is() {
    let mut terminal = open(&[], SIXEL);
    await_text(&mut terminal, PROTOCOLS[0].1);
    terminal.answers = &[];
    terminal.send("l").expect("step 1 ").bytes.clear();
    for _ in 0..20 {
        assert!(!terminal.send("l").read(Duration::from_millis(10)));
    }
    terminal.send(HAS_SIXEL.1).expect("step 21 ");
    assert_eq!(written(&terminal).matches(PROTOCOLS[0].1).count(), 1);
}

#[test]
fn esc_pauses_a_search_whose_every_frame_is_answered() {
    let mut terminal = open(&["--play", "--speed", "100"], SIXEL);
    await_text(&mut terminal, PROTOCOLS[0].1);
    terminal.expect("playing").send("\x1b").expect("paused");
    while terminal.read(Duration::from_millis(300)) {}
    assert!(!terminal.read(Duration::from_millis(600)));
}
