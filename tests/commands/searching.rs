//! Tests of `trace` and `solve`, and of the command line as a whole: usage errors, languages and
//! help.

use std::io::Read;
use std::process::Stdio;

use super::*;

#[test]
fn the_trace_of_four_queens_matches_the_reference_file() {
    assert_eq!(run("trace 4 --format jsonl"), include_str!("../data/flags-4.jsonl"));
}

#[test]
fn a_text_trace_names_the_flag_and_the_queen_that_set_it() {
    let expected = "   21  Row 5, column 5 is rejected because `flag_dir2[7]` is true: the queen in column 0 attacks the square.\n";
    assert_eq!(run("trace 8 --from 21 --limit 1"), expected);
    let two_flags =
        "`flag[2]` is true: the queen in column 1 attacks the square. `flag_dir2[3]` is also true.";
    assert!(run("trace 4 --from 7 --limit 1").contains(two_flags));
    assert!(run("trace 3 --from 23").contains("no solution"));
    assert_eq!(run("trace 4 --limit 0"), "");
}

#[test]
fn solve_prints_each_format() {
    assert_eq!(run("solve 8 --limit 1"), "0 4 7 5 2 6 1 3\n");
    assert_eq!(run("solve 8").lines().count(), 92);
    assert_eq!(run("solve 3"), "");
    assert_eq!(
        run("solve 4 --format board"),
        ". . Q .\nQ . . .\n. . . Q\n. Q . .\n\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n"
    );
    assert_eq!(
        run("solve 4 --format jsonl --limit 1"),
        "{\"step\":31,\"event\":\"solution\",\"pos\":[1,3,0,2]}\n"
    );
}

#[test]
fn invalid_arguments_are_rejected_with_the_reason() {
    for (args, cause) in [
        ("0", "1 to 32"),
        ("solve 33", "1 to 32"),
        ("check 33", "1 to 32"),
        ("solv 4", "`solv` is neither a command"),
        ("solve -1", "1 to 32"),
        ("trace 4 --format xml", "text, jsonl"),
        ("trace 4 --from 79", "78"),
        ("trace 4 --limt 3", "--limit"),
        ("4 --step 79", "78"),
        ("4 --solution 3", "2 solutions"),
        ("--solution 0", "from 1"),
        ("--step 1 --solution 1", "cannot be used with"),
        ("--speed 0", "max"),
        ("8", "nqueens trace"),
    ] {
        assert_args_rejected(args, cause);
    }
}

#[test]
fn a_closed_pipe_ends_a_command_silently() {
    for args in [["trace", "32"], ["solve", "18"]] {
        let mut child = std::process::Command::new(BINARY)
            .args(args)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let result = child.wait_with_output().unwrap();
        assert_eq!((result.status.code(), result.stderr), (Some(0), vec![]));
    }
}

#[test]
fn other_algorithms_and_bugs_print_their_own_answers() {
    assert_eq!(run("solve 8 --bug last-row --limit 1"), "0 2 4 1 7 0 0 0\n");
    assert_eq!(run("solve 4 --algorithm greedy --limit 1"), "0,0 0,2 2,0 2,2\n");
    assert!(
        run("solve 4 --algorithm greedy --format jsonl")
            .contains(r#""event":"solution","queens":[[0,0],[0,2],[2,0],[2,2]]}"#)
    );
    assert!(
        run("trace 2 --algorithm brute --format jsonl")
            .contains(r#"{"step":3,"event":"discard","pos":[0,0]}"#)
    );
    assert!(
        run("trace 4 --algorithm scan --format jsonl")
            .contains(r#"{"step":2,"event":"reject","row":1,"col":0,"by":["column"]}"#)
    );
    assert_args_rejected("solve 8 --algorithm scan --bug no-undo", "only to the `flags` algorithm");
}

#[test]
fn korean_is_selected_by_the_lang_option_or_the_locale() {
    let korean = run("trace 4 --lang ko");
    assert!(korean.contains("놓을 수 없습니다") && korean.contains("제거"));
    assert_eq!(run("--lang ko trace 4"), korean);
    assert_eq!(stdout_of(nqueens("trace 4").env("LC_ALL", "ko_KR.UTF-8"), 0), korean);
    assert_eq!(
        stdout_of(nqueens("trace 4 --lang en").env("LC_ALL", "ko_KR.UTF-8"), 0),
        run("trace 4")
    );
    assert_args_rejected("--bug no-undo solve 4", "after the command");
}

#[test]
fn completions_and_the_manual_page_cover_every_command() {
    let help = run("--help");
    let listed =
        help.split_once("\nWatch (").unwrap().1.split("Arguments:").next().unwrap().lines();
    let commands: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(commands.len(), 18);
    for generated in
        ["man", "completions bash", "completions zsh", "completions fish", "completions powershell"]
            .map(run)
    {
        assert!(
            commands.iter().all(|name| generated.contains(name)) && generated.contains("algorithm")
        );
    }
    assert!(run("man").contains("next solution"));
}

#[test]
fn mrv_with_unique_keeps_the_first_solution_of_each_symmetry_class() {
    let all = run("solve 9 --algorithm mrv");
    let unique = run("solve 9 --algorithm mrv --unique");
    let rotate =
        |pos: &Vec<usize>| (0..9).map(|i| 8 - pos.iter().position(|&j| j == i).unwrap()).collect();
    let mut seen = std::collections::HashSet::new();
    let is_new = |line: &&str| {
        let pos: Vec<usize> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        let is_new = !seen.contains(&pos);
        for image in std::iter::successors(Some(pos), |pos| Some(rotate(pos))).take(4) {
            seen.extend([image.iter().rev().copied().collect(), image]);
        }
        is_new
    };
    assert_eq!(unique.lines().collect::<Vec<_>>(), all.lines().filter(is_new).collect::<Vec<_>>());
}

#[test]
fn a_wipeout_event_names_its_row_or_column() {
    let third_step = |order| {
        run(&format!(
            "trace 4 --algorithm forward --order {order} --from 3 --limit 1 --format jsonl"
        ))
    };
    assert_eq!(third_step("columns"), "{\"step\":3,\"event\":\"wipeout\",\"col\":2}\n");
    assert_eq!(third_step("rows"), "{\"step\":3,\"event\":\"wipeout\",\"row\":2}\n");
}

#[test]
fn help_lists_every_command_once_under_ordered_headings() {
    let help = run("--help");
    let offsets = ["\nWatch (", "\nTeach:", "\nRun your own program:", "\nSet up:"]
        .map(|heading| help.find(heading).unwrap());
    assert!(offsets.is_sorted());
    let page = run("man");
    let commands =
        page.split(".SH KEYS").next().unwrap().lines().filter_map(|line| line.strip_prefix(".SS "));
    assert!(commands.map(|name| help.matches(&format!("\n  {name} ")).count()).eq([1; 18]));
}
