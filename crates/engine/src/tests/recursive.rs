//! A textbook recursive version of each algorithm, to compare with its machine event by event.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::*;

struct RecursiveSearch<'a> {
    search: &'a Search,
    pos: Vec<u8>,
    flags: [Vec<bool>; 3],
    /// Each event so far, with the board that the program would print at that event.
    trace: Vec<(Event, Vec<Square>)>,
}

impl RecursiveSearch<'_> {
    fn emit(&mut self, event: Event) {
        self.trace.push((event, self.search.order.squares_from_pos(&self.pos)));
    }

    fn mark(&mut self, indices: [usize; 3], taken: bool) {
        for (flags, index) in self.flags.iter_mut().zip(indices) {
            flags[index] = taken;
        }
    }

    fn set_queen(&mut self, j: usize) {
        let Search { n, order, algorithm, bug, .. } = *self.search;
        for i in 0..n {
            let square = order.square(j, i);
            let falling = if bug == Some(Bug::AbsIndex) { j.abs_diff(i) } else { j + n - 1 - i };
            let indices = [i, j + i, falling];
            let mut set_flags = (0..3).filter(|&k| self.flags[k][indices[k]]);
            let hits: Vec<_> = match algorithm.name() {
                "brute" => vec![],
                "rooks" => set_flags.filter(|&k| k == 0).collect(),
                // `promising` reports only the line to the oldest queen that attacks the square.
                "promising" => {
                    let line = order
                        .squares_from_pos(&self.pos[..j])
                        .iter()
                        .find_map(|queen| queen.board_line_to(square));
                    set_flags.filter(|&k| Some(order.tested_line_kinds()[k]) == line).collect()
                }
                // `scan` checks falling, rising and then straight: the reverse of the arrays'
                // order.
                "scan" => set_flags.next_back().into_iter().collect(),
                _ => set_flags.filter(|&k| k < 2 || bug != Some(Bug::OneDiagonal)).collect(),
            };
            let reasons = hits.iter().fold(RejectReasons::NONE, |reasons, &k| {
                reasons.with(order.tested_line_kinds()[k], true)
            });
            let reasons = if self.search.puzzle_allows_square(square) {
                reasons
            } else {
                RejectReasons::BLOCKED
            };
            if reasons != RejectReasons::NONE {
                if algorithm != algorithm_named("bitmask") {
                    self.emit(Event::Reject(square, reasons));
                }
                continue;
            }
            self.pos[j] = i as u8;
            self.mark(indices, true);
            self.emit(Event::Place(square));
            let is_last_level = if bug == Some(Bug::LastRow) { i == n - 1 } else { j == n - 1 };
            if !is_last_level {
                self.set_queen(j + 1);
            } else if algorithm == algorithm_named("brute")
                && self.search.first_conflict(&order.squares_from_pos(&self.pos)).is_some()
            {
                self.emit(Event::Discard);
            } else {
                self.emit(Event::Solution);
            }
            self.mark(indices, bug == Some(Bug::NoUndo));
            self.emit(Event::Unplace(square));
        }
    }

    /// Runs forward checking. `free` maps each empty level to its free choices.
    fn forward_check(&mut self, free: &BTreeMap<usize, Vec<usize>>) {
        let size = |k: &usize| {
            if self.search.algorithm == algorithm_named("mrv") { free[k].len() } else { 0 }
        };
        let Some(j) = free.keys().copied().min_by_key(size) else {
            return self.emit(Event::Solution);
        };
        for &i in &free[&j] {
            let square = self.search.order.square(j, i);
            let mut left = free.clone();
            self.pos[j] = i as u8;
            self.emit(Event::Place(square));
            left.remove(&j);
            for (k, choices) in &mut left {
                choices.retain(|&other| other != i && other.abs_diff(i) != k.abs_diff(j));
            }
            match left.iter().find(|(_, choices)| choices.is_empty()) {
                Some((&k, _)) => self.emit(Event::Wipeout(k)),
                None => self.forward_check(&left),
            }
            self.emit(Event::Unplace(square));
        }
    }

    fn greedy_attempt(&mut self, reach: usize, start: usize) {
        let n = self.search.n;
        let mut queens: Vec<Square> = vec![];
        for square in Square::all(n).skip(start) {
            let near = |line: BoardLine| {
                queens
                    .iter()
                    .any(|&queen| line.joins(queen, square) && queen.distance(square) <= reach)
            };
            let reasons = BoardLine::VARIANTS
                .iter()
                .copied()
                .fold(RejectReasons::NONE, |reasons, line| reasons.with(line, near(line)));
            if reasons == RejectReasons::NONE {
                self.emit(Event::Place(square));
                queens.push(square);
            } else {
                self.emit(Event::Reject(square, reasons));
            }
            if queens.len() == n {
                break;
            }
        }
        let outcome = if queens.len() == n { Event::Solution } else { Event::Discard };
        self.trace.push((outcome, queens.clone()));
        for &queen in queens.iter().rev() {
            self.emit(Event::Unplace(queen));
        }
    }
}

pub fn assert_matches_textbook(search: &Search) {
    let n = search.n;
    let flags = [0; 3].map(|_| vec![false; 2 * n]);
    let mut textbook = RecursiveSearch { search, pos: vec![0; n], flags, trace: vec![] };
    if search.algorithm == algorithm_named("greedy") {
        for reach in 1..=n {
            for start in 0..n * n {
                textbook.greedy_attempt(reach, start);
            }
        }
    } else if [algorithm_named("forward"), algorithm_named("mrv")].contains(&search.algorithm) {
        let open = |j| {
            (0..n).filter(|&i| search.puzzle_allows_square(search.order.square(j, i))).collect()
        };
        textbook.forward_check(&(0..n).map(|j| (j, open(j))).collect());
    } else {
        textbook.set_queen(0);
    }
    let mut run = Run::new(search);
    for (event, printed) in textbook.trace {
        assert!(!run.is_finished());
        assert_eq!(run.step(), Some(event), "{search:?} at step {}", run.steps());
        if event.square().is_none() {
            assert_eq!(run.printed_board(), printed);
        }
    }
    assert!(run.is_finished());
    assert_eq!(run.step(), None);
}

#[test]
fn every_machine_matches_its_recursive_version() {
    for search in (1..=8).flat_map(one_search_per_algorithm_and_bug) {
        if search.n <= 6
            || ![algorithm_named("brute"), algorithm_named("rooks")].contains(&search.algorithm)
        {
            assert_matches_textbook(&search);
        }
    }
}
