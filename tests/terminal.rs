//! These tests check how the program behaves on a real terminal.
#![cfg(unix)]

#[path = "common/pty.rs"]
mod pty;

use std::io::Read;
use std::time::{Duration, Instant};

use nqueens_testing::has_toolchain_for;
use pty::{BINARY, Terminal, pty_command, pty_size, send_split_sequence};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

fn process_id(terminal: &Terminal) -> Pid {
    Pid::from_raw(terminal.child.process_id().unwrap() as i32).unwrap()
}

fn is_restored(terminal: &Terminal) -> bool {
    let screen = terminal.parser.screen();
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && !screen.bracketed_paste()
        && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
}

fn assert_restored(terminal: &mut Terminal) {
    terminal.wait_until("the screen restored", is_restored);
    let fresh = portable_pty::native_pty_system().openpty(pty_size(80, 24)).unwrap();
    let flags = |master: &dyn portable_pty::MasterPty| {
        master.get_termios().map(|modes| (modes.local_flags, modes.output_flags))
    };
    assert_eq!(flags(&*terminal.master), flags(&*fresh.master));
}

#[test]
fn each_way_to_quit_restores_the_terminal() {
    for key in ["q", "\x03", "ㅂ", "?q", "g1q", "\x1bq"] {
        let mut terminal = Terminal::open("");
        terminal.expect("step 0 of 17,868 · paused");
        assert!(!is_restored(&terminal));
        assert!(terminal.send(key).wait_for_exit().success(), "{key:?}");
        assert_restored(&mut terminal);
    }
}

#[test]
fn a_signal_restores_the_terminal_and_ends_the_program() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut terminal = Terminal::open("32 --play --speed max");
        terminal.expect("playing");
        kill_process(process_id(&terminal), signal).unwrap();
        assert!(terminal.wait_for_exit().signal().is_some());
        assert_restored(&mut terminal);
    }
}

#[test]
fn an_error_after_the_screen_opens_restores_the_terminal() {
    let mut terminal = Terminal::open("13 --step 99999999999");
    assert_eq!(terminal.wait_for_exit().exit_code(), 2);
    assert!(terminal.text().contains("64,563,915"), "{}", terminal.text());
    assert_restored(&mut terminal);
}

#[test]
fn ctrl_z_restores_the_terminal_and_resuming_redraws() {
    let mut terminal = Terminal::open("--step 21");
    terminal.expect("step 21").send("\x1a");
    let (_, status) = waitpid(Some(process_id(&terminal)), WaitOptions::UNTRACED).unwrap().unwrap();
    assert!(status.stopped());
    assert_restored(&mut terminal);
    kill_process(process_id(&terminal), Signal::CONT).unwrap();
    terminal.expect("step 21").expect("flag_dir2").send("l").expect("step 22");
}

#[test]
fn the_program_ends_when_its_terminal_closes_without_a_signal() {
    // The shell is the session leader and ignores SIGHUP, so the program receives no signal.
    let pair = portable_pty::native_pty_system().openpty(pty_size(80, 24)).unwrap();
    let mut shell = pair
        .slave
        .spawn_command(pty_command("sh", &["-c", "trap '' HUP; \"$0\"; exit $?", BINARY]))
        .unwrap();
    let mut reader = pair.master.try_clone_reader().unwrap();
    let mut seen = Vec::new();
    while !String::from_utf8_lossy(&seen).contains("quit") {
        let mut chunk = [0; 4096];
        let length = reader.read(&mut chunk).unwrap();
        seen.extend(&chunk[..length]);
    }
    drop((reader, pair));
    let start_time = Instant::now();
    while shell.try_wait().unwrap().is_none() {
        assert!(start_time.elapsed() < Duration::from_secs(30), "still running");
        std::thread::yield_now();
    }
    let status = shell.wait().unwrap();
    assert!([0, 128 + Signal::HUP.as_raw() as u32].contains(&status.exit_code()), "{status}");
}

#[test]
fn a_paste_runs_no_commands() {
    let mut terminal = Terminal::open("");
    terminal.expect("step 0").send("\x1b[200~nnq ]\x1b[201~l").expect("step 1 of 17,868 · paused");
}

#[test]
fn no_key_of_a_burst_is_lost() {
    let mut terminal = Terminal::open("");
    terminal
        .expect("step 0")
        .send(&"l".repeat(3000))
        .send(&"\x1b[D".repeat(500))
        .expect("step 2,500 of");
}

#[test]
fn the_screen_recovers_from_a_tiny_window_and_accepts_a_key_right_after_a_resize() {
    let mut terminal = Terminal::open("");
    terminal.expect("step 0");
    terminal.master.resize(pty_size(30, 5)).unwrap();
    terminal.expect("too small");
    terminal.master.resize(pty_size(0, 0)).unwrap();
    terminal.master.resize(pty_size(80, 24)).unwrap();
    terminal.send("l").expect("step 1 of").expect("flag_dir2");
}

#[test]
fn nothing_is_written_while_paused() {
    let mut terminal = Terminal::open("32");
    terminal.expect("paused").expect("estimate").send(".");
    assert!(!terminal.read(Duration::from_millis(700)));
}

#[test]
fn esc_stops_an_endless_jump() {
    let mut terminal = Terminal::open("32");
    terminal.expect("paused").send("\x1b[F").expect("Esc stops").send("\x1b").expect("was stopped");
}

#[test]
fn no_color_keeps_bold_and_reverse() {
    let mut nqueens = pty_command(BINARY, &["--step", "21"]);
    nqueens.env("NO_COLOR", "1");
    let mut terminal = Terminal::spawn(nqueens, 80, 24);
    let screen = terminal.expect("step 21").parser.screen();
    let cells: Vec<_> =
        (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col))).collect();
    assert!(
        cells.iter().all(|cell| cell.fgcolor() == vt100::Color::Default
            && cell.bgcolor() == vt100::Color::Default)
    );
    assert!(cells.iter().any(|cell| cell.contents() == "R" && cell.inverse() && cell.bold()));
}

#[test]
fn a_dumb_terminal_is_rejected_without_any_escape_codes() {
    let mut nqueens = pty_command(BINARY, &[]);
    nqueens.env("TERM", "dumb");
    let mut terminal = Terminal::spawn(nqueens, 200, 24);
    assert_eq!(terminal.wait_for_exit().exit_code(), 2);
    assert!(terminal.text().contains("nqueens trace") && !terminal.bytes.contains(&0x1b));
}

#[test]
fn the_mouse_drags_along_the_timeline() {
    let mut terminal = Terminal::open("4");
    terminal
        .expect("step 0 of 78")
        .send("\x1b[<0;60;23M\x1b[<32;79;20M\x1b[<0;79;20m")
        .expect("step 78 of 78 · finished");
}

#[test]
fn a_long_count_shows_progress_and_ctrl_c_ends_it() {
    let mut terminal = Terminal::open("count 19 --threads 1");
    terminal.expect("left").send("\x03");
    assert!(terminal.wait_for_exit().signal().is_some());
}

#[test]
fn piped_output_is_replayed_and_x_jumps_to_its_first_mistake() {
    let script =
        r#"printf 'hi \033]0;title\007there\nplace 0 0\nplace 1 1\nunplace 1 1\n' | "$0" replay 4"#;
    let mut terminal = Terminal::spawn(pty_command("sh", &["-c", script, BINARY]), 80, 24);
    terminal
        .expect("step 0 of 3")
        .expect("hi there")
        .send("x")
        .expect("mistake is at output line 3");
    assert!(terminal.send("q").wait_for_exit().success());
}

#[test]
fn a_program_runs_again_when_it_is_saved() {
    if !has_toolchain_for("mine.py") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.py");
    let text = include_str!("../docs/examples/mine.py");
    std::fs::write(&file, text).unwrap();
    let mut terminal =
        Terminal::spawn(pty_command(BINARY, &["run", "6", file.to_str().unwrap()]), 120, 30);
    terminal.expect("mine.py").send("x").expect("WRONG");
    std::fs::write(&file, text.replace("return total", "return (")).unwrap();
    terminal.expect("SyntaxError").expect("WRONG");
    let fixed = text.replace("column[col] = falling", "column[col] = rising[row + col] = falling");
    std::fs::write(&file, fixed).unwrap();
    terminal.expect("right").expect("of 1,050");
    assert!(!terminal.text().contains("step 0 ") && terminal.send("q").wait_for_exit().success());
}

#[test]
fn e_saves_a_picture_and_shows_a_command_that_reopens_the_step() {
    let folder = tempfile::tempdir().unwrap();
    let mut nqueens =
        pty_command(BINARY, &["6", "--algorithm", "scan", "--base", "1", "--block", "1,1"]);
    nqueens.cwd(folder.path());
    let mut terminal = Terminal::spawn(nqueens, 80, 24);
    let screen = terminal.expect("step 0").send("lll").expect("step 3 of").text();
    let args = "6 --algorithm scan --base 1 --block 1,1 --step 3";
    terminal
        .send("e")
        .expect(&format!("nqueens {args}"))
        .expect("nqueens-6-step-3.svg")
        .send("e")
        .expect("nqueens-6-step-3-2.svg");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    assert_eq!(Terminal::open(args).expect("step 3 of").text(), screen);
}

#[test]
fn a_split_or_alt_modified_escape_sequence_is_not_read_as_another_command() {
    let paused = || {
        let mut terminal = Terminal::open("32");
        terminal.expect("paused");
        terminal
    };
    let jumping = || {
        let mut terminal = paused();
        terminal.send("\x1b[F").expect("Esc stops");
        terminal
    };
    // The jump stops, which proves that the first byte of the sequence was read as the Esc key.
    send_split_sequence(jumping, |terminal| {
        _ = terminal.send("\x1b").expect("was stopped").send("[H")
    })
    .expect("step 0");
    let mut terminal =
        send_split_sequence(paused, |terminal| _ = terminal.send("\x1b[").send("6~"));
    terminal.expect("step 1 ").send("\x1b\x1b[A").expect("8/s").send("\x1bfl").expect("step 2 ");
    assert!(terminal.text().contains("32 queens") && !terminal.text().contains("Predict"));
}

#[test]
fn ctrl_h_is_backspace_and_an_unknown_sequence_does_not_block_input() {
    let mut terminal = Terminal::open("");
    terminal.expect("step 0").send("g129\x08\r").expect("step 12 of").send("\x1b[E");
    terminal.master.resize(pty_size(30, 5)).unwrap();
    terminal.expect("too small");
    terminal.master.resize(pty_size(80, 24)).unwrap();
    terminal
        .send("l")
        .expect("step 13 of")
        .send(">")
        .expect("finished")
        .send("<")
        .expect("step 0 of");
}

#[test]
fn a_terminal_that_reports_no_size_is_drawn_as_80_by_24() {
    let mut terminal = Terminal::spawn(
        pty_command("sh", &["-c", "stty rows 0 cols 0; exec \"$0\"", BINARY]),
        80,
        24,
    );
    // The timeline row is left out, because the two runs may have measured different amounts of the
    // search.
    let rows = |terminal: &mut Terminal| {
        let text = terminal.expect("of 17,868").text();
        text.lines().filter(|row| !row.contains("solutions")).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(rows(&mut terminal), rows(&mut Terminal::open("")));
}

#[test]
fn ctrl_l_redraws_the_whole_screen() {
    let mut terminal = Terminal::open("");
    terminal.expect("of 17,868").parser.process(b"\x1b[2J");
    assert!(!terminal.text().contains("flag_dir2"));
    terminal.send("\x0c").expect("flag_dir2").expect("q quit");
}

#[test]
fn sigterm_ends_the_program_while_its_output_is_blocked() {
    let pair = portable_pty::native_pty_system().openpty(pty_size(200, 60)).unwrap();
    let mut child =
        pair.slave.spawn_command(pty_command(BINARY, &["16", "--play", "--speed", "max"])).unwrap();
    // After the program has begun to draw, suspending the terminal's output blocks the program's
    // next write.
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 4096]).unwrap();
    let name = pair.master.tty_name().unwrap();
    let tty = std::fs::File::options().write(true).open(name).unwrap();
    rustix::termios::tcflow(&tty, rustix::termios::Action::OOff).unwrap();
    kill_process(Pid::from_raw(child.process_id().unwrap() as i32).unwrap(), Signal::TERM).unwrap();
    let start_time = Instant::now();
    while child.try_wait().unwrap().is_none() {
        assert!(start_time.elapsed() < Duration::from_secs(30), "still running");
        std::thread::yield_now();
    }
}

#[test]
fn ascii_is_the_default_where_the_locale_is_not_utf8() {
    for (args, is_ascii) in [(&[][..], true), (&["--no-ascii"], false)] {
        let mut nqueens = pty_command(BINARY, args);
        nqueens.env("LC_ALL", "en_US.ISO-8859-1");
        assert_eq!(Terminal::spawn(nqueens, 80, 24).expect("of 17,868").bytes.is_ascii(), is_ascii);
    }
}

#[test]
fn english_is_the_default_where_korean_would_be_garbled() {
    for (locale, args, word) in [
        ("ko_KR.EUC-KR", &[][..], "paused"),
        ("ko_KR.EUC-KR", &["--lang", "ko"], "단계"),
        ("ko_KR.UTF-8", &[], "단계"),
    ] {
        let mut nqueens = pty_command(BINARY, args);
        nqueens.env("LC_ALL", locale);
        let mut terminal = Terminal::spawn(nqueens, 80, 24);
        assert_eq!(terminal.expect(word).bytes.is_ascii(), word.is_ascii(), "{locale}");
    }
}

#[test]
fn an_infinite_loop_is_shown_at_once_and_leaves_no_temporary_files() {
    if !has_toolchain_for("a.py") {
        return;
    }
    for signal in [None, Some(Signal::TERM)] {
        let folder = tempfile::tempdir().unwrap();
        let temporary = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.py"), "turns = 0\nwhile True:\n    turns += 1\n")
            .unwrap();
        let mut nqueens = pty_command(BINARY, &["run", "6", "a.py", "--time-limit", "600"]);
        nqueens.cwd(folder.path());
        nqueens.env("TMPDIR", temporary.path());
        let mut terminal = Terminal::spawn(nqueens, 80, 24);
        terminal.expect("while True").expect("The verdict will appear");
        match signal {
            Some(signal) => kill_process(process_id(&terminal), signal).unwrap(),
            None => _ = terminal.send("\x03"),
        }
        terminal.wait_for_exit();
        assert_restored(&mut terminal);
        assert_eq!(temporary.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_quiz_that_is_killed_has_already_saved_its_answers() {
    let folder = tempfile::tempdir().unwrap();
    let open = || {
        let mut quiz =
            pty_command(BINARY, &["quiz", "6", "--seed", "7", "--speed", "max", "-o", "a.json"]);
        quiz.cwd(folder.path());
        Terminal::spawn(quiz, 80, 24)
    };
    let mut terminal = open();
    terminal
        .expect("press Enter")
        .send("l")
        .expect("Your answer")
        .send("\r")
        .expect("0 of 1 correct");
    kill_process(process_id(&terminal), Signal::KILL).unwrap();
    let saved = std::fs::read_to_string(folder.path().join("a.json")).unwrap();
    assert_eq!(saved.matches("\"question\"").count(), 1, "{saved}");
    open().expect("--force");

    std::fs::remove_file(folder.path().join("a.json")).unwrap();
    open().expect("press Enter").send("q").expect("a.json: quiz: 0 of 10 correct");
}
