//! Tests of `count`, `stats` and `estimate`.

use super::*;

#[test]
fn count_is_the_number_of_lines_that_solve_prints() {
    for search in [
        "8",
        "8 --unique",
        "1 --unique",
        "3",
        "6 --algorithm rooks --unique",
        "8 --algorithm greedy",
        "8 --bug last-row",
        "9 --algorithm brute",
    ] {
        assert_eq!(
            run(&format!("count {search} --threads 2")),
            format!("{}\n", run(&format!("solve {search}")).lines().count())
        );
    }
    assert_eq!(run("count 8 --unique"), "12\n");
    assert_eq!(run("count 21 --algorithm rooks"), "51090942171709440000\n");
}

#[test]
fn unique_solutions_are_not_simply_the_first_twelve_solutions() {
    assert_ne!(run("solve 8 --unique"), run("solve 8 --limit 12"));
    assert_eq!(run("solve 8 --unique --limit 2"), run("solve 8 --limit 2"));
}

#[test]
fn count_reads_n_from_standard_input_in_any_encoding() {
    for input in [
        &b"8\n"[..],
        b"8",
        b"\r\n \t8 \r\n",
        b"\xef\xbb\xbf8\r\n",
        b"\xff\xfe8\0\r\0\n\0",
        b"\xfe\xff\08\0\n",
        b"\xff\xfe\r\0\n\08\0",
    ] {
        assert_eq!(stdout_of(nqueens("count").write_stdin(input), 0), "92\n", "{input:?}");
    }
    assert_command_rejected(nqueens("count").write_stdin(""), "N was not given");
    assert_command_rejected(nqueens("count").write_stdin("eight\x1b[2J"), "eight");
    assert_command_rejected(nqueens("count").write_stdin(vec![b'8'; 100_000]), "1 to 32");
}

#[test]
fn meaningless_options_are_rejected() {
    assert_args_rejected("count 8 --unique --bug no-undo", "--unique");
    assert_args_rejected("solve 8 --unique --algorithm greedy", "--unique");
    assert_args_rejected("count 8 --threads 0", "--threads");
    assert_args_rejected("stats 9-4", "smaller N first");
}

#[test]
fn stats_shows_the_work_saved_by_pruning_and_flag_arrays() {
    let table = run("stats 8");
    for figure in ["19,173,961", "109,601", "2,057", "24,648", "116,897"] {
        assert!(table.contains(figure), "{table}");
    }
    assert!(run("stats 7-8 --algorithm flags").contains("4.3x"));
    let stats_for_four = r#"{"n":4,"algorithm":"flags","solutions":2,"tests":60,"placements":16,"steps":78,"profile":[1,4,6,4,2],"reads":"#;
    assert!(run("stats 4 --algorithm flags --format jsonl").starts_with(stats_for_four));
    assert_eq!(
        run("stats 32 --algorithm flags --format csv"),
        "n,algorithm,solutions,tests,placements,steps,profile,reads\n32,flags,,,,,,\n"
    );
    assert!(run("stats 32 --algorithm brute --format jsonl").contains(r#""steps":null"#));
}

#[test]
fn trace_can_start_at_a_very_late_step_of_a_large_board() {
    assert!(
        run("trace 30 --from 1749317725 --limit 1 --format jsonl")
            .starts_with(r#"{"step":1749317725,"event":"solution""#)
    );
}

#[test]
fn estimate_is_reproducible_by_seed_and_explains_one_probe() {
    let json = |seed| run(&format!("estimate 12 --probes 500 --format json --seed {seed}"));
    assert!(json(1) == json(1) && json(1) != json(2));
    let brute: serde_json::Value =
        serde_json::from_str(&run("estimate 4 --algorithm brute --format json")).unwrap();
    assert_eq!((brute["nodes"].as_f64(), brute["nodes_error"].as_f64()), (Some(341.0), Some(0.0)));
    let text = run("estimate 4 --algorithm rooks --seed 1");
    assert!(text.contains("column 3") && text.contains("the tree has 65 nodes"), "{text}");
    assert!(run("estimate 32 --probes 50").contains(" years."));
}
