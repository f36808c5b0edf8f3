mod kinds;

use strum::VariantArray;

use super::*;
use nqueens_engine::samples::with_bug;
use nqueens_engine::{Algorithm, Bug, SeekGoal};
use nqueens_text::Lang;

/// Returns the steps that a program running this search would print.
fn printed_steps(search: &Search, base: usize, flip: impl Fn(Square) -> Square) -> String {
    let mut run = Run::new(search);
    let line = |event: Event| match event {
        Event::Place(square) | Event::Unplace(square) => {
            format!(
                "{} {} {}\n",
                event.into_str(),
                flip(square).row + base,
                flip(square).col + base
            )
        }
        _ => String::new(),
    };
    std::iter::from_fn(|| run.step()).map(line).collect()
}

fn read(text: &str, n: usize) -> Result<Replay, String> {
    Replay::read(text, &Search::new(n, Algorithm::default()), None, None)
        .map_err(|error| error.text(Lang::default()))
}

fn mistake_text(text: &str, n: usize) -> String {
    read(text, n)
        .unwrap()
        .describe_mistake()
        .map(|message| message.text(Lang::default()))
        .unwrap_or_default()
}

#[test]
fn a_correct_program_has_no_mistake_in_any_order_base_or_direction() {
    for (n, order, base) in (1..=7).flat_map(|n| {
        FillOrder::VARIANTS
            .iter()
            .copied()
            .flat_map(move |order| [0, 1].map(|base| (n, order, base)))
    }) {
        let search = Search { order, ..Search::new(n, Algorithm::default()) };
        for (rows, cols) in [(false, false), (true, false), (false, true), (true, true)] {
            let flip = |Square { row, col }| Square {
                row: if rows { n - 1 - row } else { row },
                col: if cols { n - 1 - col } else { col },
            };
            let replay = read(&printed_steps(&search, base, flip), n).unwrap();
            assert_eq!((replay.mistake, replay.base), (None, base), "{search:?} {rows} {cols}");
            assert!(n < 3 || replay.search.order == order);
        }
    }
}

#[test]
fn stopping_at_a_solution_is_not_a_mistake() {
    let whole = printed_steps(&Search::new(4, Algorithm::default()), 0, |square| square);
    let first = &whole[..whole.find("unplace 2 3").unwrap()];
    assert_eq!(mistake_text(first, 4), "");
    assert_eq!(
        mistake_text(&format!("{first}unplace 2 3\nunplace 0 2\nunplace 3 1\nunplace 1 0"), 4),
        ""
    );
    let mut run = read(first, 4).unwrap().new_run();
    run.advance(SeekGoal::END, u64::MAX);
    assert_eq!(
        (run.last_event(), run.choices_by_level()),
        (Some(Event::Solution), &[1, 3, 0, 2][..])
    );
}

#[test]
fn each_kind_of_mistake_is_found_at_its_line() {
    for (text, expected) in [
        ("place 0 0\nplace 1 1", "line 2: a queen is placed at row 1, column 1, although"),
        ("place 0 0\nplace 0 0", "line 2: a queen is placed at row 0, column 0, which already"),
        ("hello\nplace 0 0\nunplace 2 1", "line 3: a queen is removed from row 2, column 1, but"),
        (
            "place 0 0\nplace 2 1\nunplace 0 0",
            "line 3: the queen at row 0, column 0 is removed, but the most recent",
        ),
        (
            "place 0 0\nplace 2 1\nunplace 2 1\nunplace 0 0\nplace 1 0",
            "line 4: the search leaves column 1 without trying row 3,",
        ),
        ("place 0 0\nunplace 0 0", "line 2: the search leaves column 1 without trying row 2,"),
        (
            "place 1 1\nplace 2 3\nunplace 2 3\nunplace 1 1",
            "line 4: the search leaves row 2 without trying row 2, column 4",
        ),
    ] {
        assert!(mistake_text(text, 4).starts_with(expected), "{text}: {}", mistake_text(text, 4));
    }
    let whole = printed_steps(&Search::new(4, Algorithm::default()), 0, |square| square);
    assert!(
        mistake_text(&whole[..whole.find("place 1 0").unwrap()], 4)
            .contains("leaves column 0 without trying row 1,")
    );
}

#[test]
fn every_known_bug_is_caught() {
    for (&bug, n) in Bug::VARIANTS.iter().flat_map(|bug| (4..=8).map(move |n| (bug, n))) {
        for (&order, base) in FillOrder::VARIANTS.iter().flat_map(|order| [(order, 0), (order, 1)])
        {
            let text = printed_steps(&Search { order, ..with_bug(n, bug) }, base, |square| square);
            // At N=5 this bug goes straight to a solution and places no more queens, just like a
            // search for the first solution.
            let looks_correct = (bug, n) == (Bug::NoUndo, 5);
            assert_eq!(
                read(&text, n).unwrap().mistake.is_none(),
                looks_correct,
                "{bug:?} {n} {order:?} {base}"
            );
        }
    }
}

#[test]
fn other_output_lines_are_not_read_as_steps() {
    let replay = read("Enter N: PLACE(0, 0)\ncannot place 1 1\n  place\t2 1\ndone", 4).unwrap();
    assert_eq!([1, 2, 3].map(|step| replay.output_line_of_step(step)), [Some(1), Some(3), None]);
}

#[test]
fn input_that_is_not_a_replay_is_rejected() {
    for (text, cause) in [
        ("", "empty"),
        ("0 4 7", "`0 4 7`"),
        ("place 0 0\nplace 9 1", "line 2: square 9,1 is off"),
        ("place 2 2", "--base"),
    ] {
        assert!(read(text, 4).err().unwrap().contains(cause), "{text}");
    }
}

#[test]
fn a_program_that_never_prints_unplace_is_left_unjudged() {
    assert!(read("place 0 0\nplace 2 1\nplace 3 1", 4).unwrap().unjudged_reason.is_some());
    assert!(mistake_text("place 0 0\nplace 1 1", 4).contains("shares a diagonal"));
}
