//! Tests of several kinds of program, each run at several sizes, by rows and by columns, and
//! counting from 0 and from 1.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quirk {
    LastQueenKept,
    LastLevelSilent,
    FirstLevelSilent,
    TestOnEntry,
    RootPrinted,
    BitAsChoice,
    LevelsFromOne,
    MirrorHalf,
    NoUnplace,
    UnplaceBeforeCall,
    OneTooWide,
    AnySquare,
}
use Quirk::*;

struct Program<'a> {
    n: usize,
    order: FillOrder,
    base: usize,
    quirks: &'a [Quirk],
}

impl Program<'_> {
    fn run(&self) -> String {
        let mut text = String::new();
        self.search(&mut Vec::new(), &mut text);
        let root = self.base as isize - 1;
        if self.has(RootPrinted) {
            return format!("place {root} {root}\n{text}unplace {root} {root}\n");
        }
        text
    }

    fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    fn search(&self, queens: &mut Vec<Square>, text: &mut String) {
        let n = self.n;
        let depth = queens.len();
        if depth == n {
            return;
        }
        let is_half = self.has(MirrorHalf) && depth == 0;
        let width = if is_half {
            n.div_ceil(2)
        } else if self.has(OneTooWide) {
            n + 1
        } else {
            n
        };
        let levels = if self.has(AnySquare) { 0..n } else { depth..depth + 1 };
        for (level, choice) in levels.flat_map(|level| (0..width).map(move |at| (level, at))) {
            let square = self.order.square(level, choice);
            let is_safe = queens.iter().all(|&q| q != square && q.board_line_to(square).is_none());
            let is_last = depth + 1 == n;
            let is_silent = (self.has(LastLevelSilent) && is_last)
                || (self.has(FirstLevelSilent) && depth == 0)
                || !(is_safe || self.has(TestOnEntry));
            let level_base = if self.has(LevelsFromOne) { 1 } else { self.base };
            let Square { row, col } = self.order.square(
                level + level_base,
                if self.has(BitAsChoice) { 1 << choice } else { choice + self.base },
            );
            let print = |verb: &str, text: &mut String| {
                if !is_silent {
                    *text += &format!("{verb} {row} {col}\n");
                }
            };
            print("place", text);
            if self.has(UnplaceBeforeCall) {
                print("unplace", text);
            }
            if is_safe {
                queens.push(square);
                self.search(queens, text);
                queens.pop();
            }
            let is_kept = self.has(LastQueenKept) && is_last;
            if !(is_kept || self.has(NoUnplace) || self.has(UnplaceBeforeCall)) {
                print("unplace", text);
            }
        }
    }
}

fn for_each_run(sizes: &[usize], quirks: &[Quirk], test: impl Fn(&str, usize, String)) {
    for (&n, &order) in sizes.iter().flat_map(|n| FillOrder::VARIANTS.iter().map(move |o| (n, o))) {
        for base in [0, 1] {
            let text = Program { n, order, base, quirks }.run();
            test(&text, n, format!("{quirks:?} {n} {order:?} {base}"));
        }
    }
}

#[test]
fn misplaced_print_statements_are_repaired_where_possible() {
    for quirks in [
        &[LastQueenKept][..],
        &[TestOnEntry],
        &[RootPrinted],
        &[BitAsChoice],
        &[MirrorHalf],
        &[LevelsFromOne, RootPrinted],
        &[TestOnEntry, RootPrinted, LastQueenKept],
        &[BitAsChoice, MirrorHalf, LastQueenKept],
    ] {
        for_each_run(&[4, 5, 6, 7, 8], quirks, |text, n, name| {
            let replay = read(text, n).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!((replay.describe_mistake(), replay.unjudged_reason), (None, None), "{name}");
            assert!(!replay.notes.is_empty(), "{name}");
        });
    }
}

#[test]
fn a_run_that_cannot_be_repaired_says_which_print_statement_to_move() {
    for (quirks, expected) in [
        (&[LastLevelSilent][..], "last queen"),
        (&[LastLevelSilent, TestOnEntry], "last queen"),
        (&[FirstLevelSilent], "first queen"),
        (&[FirstLevelSilent, LastQueenKept], "first queen"),
        (&[NoUnplace], "never shows a queen being removed"),
        (&[UnplaceBeforeCall], "print one `unplace` for each"),
    ] {
        for_each_run(&[4, 5, 6, 7, 8], quirks, |text, n, name| {
            let replay = read(text, n).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(replay.describe_mistake(), None, "{name}");
            let doubt =
                replay.unjudged_reason.map(|why| why.text(Lang::default())).unwrap_or_default();
            assert!(doubt.contains(expected), "{name}: {doubt}");
        });
    }
}

#[test]
fn a_correct_search_on_a_tiny_board_has_no_mistake() {
    for quirk in [
        LastQueenKept,
        LastLevelSilent,
        FirstLevelSilent,
        TestOnEntry,
        RootPrinted,
        BitAsChoice,
        MirrorHalf,
        NoUnplace,
    ] {
        for_each_run(&[1, 2, 3], &[quirk], |text, n, name| {
            assert_eq!(
                read(text, n).ok().and_then(|replay| replay.describe_mistake()),
                None,
                "{name}"
            );
        });
    }
}

#[test]
fn real_mistakes_are_reported() {
    let assert_reports = |text: &str, n, name: &str, expected: &str| {
        assert!(mistake_text(text, n).contains(expected), "{name}: {}", mistake_text(text, n));
    };
    for_each_run(&[4, 5, 6, 7], &[OneTooWide], |text, n, name| {
        assert_reports(text, n, &name, "loop bounds");
    });
    for (n, expected) in [(4, "48 solutions instead of 2"), (5, "1,200 solutions instead of 10")] {
        for_each_run(&[n], &[AnySquare], |text, n, name| assert_reports(text, n, &name, expected));
    }
    for_each_run(&[4, 6, 7, 8], &[], |text, n, name| {
        let start = |count| text.split_inclusive('\n').take(count).collect::<String>();
        for count in 1..=3 {
            assert_reports(&start(count), n, &name, "output ends here");
        }
        let before = &text[..text.find("unplace").unwrap()];
        let last = before.lines().last().unwrap();
        assert_reports(&format!("{before}un{last}\n{last}\n"), n, &name, "a second time");
    });
}

#[test]
fn a_truncated_run_is_not_reported_as_ending_early() {
    let board = Search::new(8, Algorithm::default());
    let replay =
        Replay::read_unfinished_run("place 0 0\nplace 2 1\nplace 1", &board, None, None).unwrap();
    assert_eq!(replay.mistake, None);
}

#[test]
fn a_malformed_json_step_is_an_error_at_its_line() {
    for line in [
        r#"{"event":"place","row":2}"#,
        r#"{"event":"place","row":"2","col":1}"#,
        r#"{"event":"plase","row":2,"col":1}"#,
        r#"{"step":2,"eve"#,
        "{'event': 'place', 'row': 2, 'col': 1}",
    ] {
        let error = read(&format!("place 0 0\n{line}"), 4).err().unwrap();
        assert!(error.starts_with("line 2: "), "{error}");
    }
    assert!(read("place 0 0\n{1, 3, 0, 2}\n{\"count\":2}", 4).is_ok());
}
