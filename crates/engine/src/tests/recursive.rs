//! Each algorithm as a textbook writes it, to compare with its machine event by event.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::*;

struct Textbook<'a> {
    search: &'a Search,
    pos: Vec<u8>,
    flags: [Vec<bool>; 3],
    /// Each event, and the board that goes with it.
    trace: Vec<(Event, Vec<Square>)>,
}

impl Textbook<'_> {
    fn emit(&mut self, event: Event) {
        self.trace.push((event, self.search.order.squares(&self.pos)));
    }

    fn set(&mut self, j: usize) {
        let Search { n, order, algorithm, bug, .. } = *self.search;
        for i in 0..n {
            let square = order.square(j, i);
            let cells =
                [i, j + i, if bug == Some(Bug::AbsIndex) { j.abs_diff(i) } else { j + n - 1 - i }];
            let mut set = (0..3).filter(|&k| self.flags[k][cells[k]]);
            let hits: Vec<_> = match algorithm.name() {
                "brute" => vec![],
                "rooks" => set.filter(|&k| k == 0).collect(),
                // The oldest queen that attacks the square.
                "promising" => {
                    let line = order
                        .squares(&self.pos[..j])
                        .iter()
                        .find_map(|queen| queen.line_to(square));
                    set.filter(|&k| Some(order.tested_lines()[k]) == line).collect()
                }
                // Its rays go falling, rising, straight: the arrays' order reversed.
                "scan" => set.next_back().into_iter().collect(),
                _ => set.filter(|&k| k < 2 || bug != Some(Bug::OneDiagonal)).collect(),
            };
            let by =
                hits.iter().fold(Reasons::NONE, |by, &k| by.with(order.tested_lines()[k], true));
            let by = if self.search.is_open(square) { by } else { Reasons::BLOCKED };
            if by != Reasons::NONE {
                if algorithm != named("bitmask") {
                    self.emit(Event::Reject(square, by));
                }
                continue;
            }
            self.pos[j] = i as u8;
            (0..3).for_each(|k| self.flags[k][cells[k]] = true);
            self.emit(Event::Place(square));
            if n - 1 != if bug == Some(Bug::LastRow) { i } else { j } {
                self.set(j + 1);
            } else if algorithm == named("brute")
                && self.search.clash(&order.squares(&self.pos)).is_some()
            {
                self.emit(Event::Discard);
            } else {
                self.emit(Event::Solution);
            }
            (0..3).for_each(|k| self.flags[k][cells[k]] = bug == Some(Bug::NoUndo));
            self.emit(Event::Unplace(square));
        }
    }

    /// `free` has each empty level with its free choices.
    fn look_ahead(&mut self, free: &BTreeMap<usize, Vec<usize>>) {
        let size =
            |k: &usize| if self.search.algorithm == named("mrv") { free[k].len() } else { 0 };
        let Some(j) = free.keys().copied().min_by_key(size) else {
            return self.emit(Event::Solution);
        };
        for &i in &free[&j] {
            let (square, mut left) = (self.search.order.square(j, i), free.clone());
            self.pos[j] = i as u8;
            self.emit(Event::Place(square));
            left.remove(&j);
            for (k, choices) in &mut left {
                choices.retain(|&other| other != i && other.abs_diff(i) != k.abs_diff(j));
            }
            match left.iter().find(|(_, choices)| choices.is_empty()) {
                Some((&k, _)) => self.emit(Event::Wipeout(k)),
                None => self.look_ahead(&left),
            }
            self.emit(Event::Unplace(square));
        }
    }

    fn attempt(&mut self, reach: usize, start: usize) {
        let n = self.search.n;
        let mut queens: Vec<Square> = vec![];
        for square in Square::all(n).skip(start) {
            let near = |line: BoardLine| {
                queens
                    .iter()
                    .any(|&queen| line.joins(queen, square) && queen.distance(square) <= reach)
            };
            let by = BoardLine::VARIANTS
                .iter()
                .copied()
                .fold(Reasons::NONE, |by, line| by.with(line, near(line)));
            self.emit(if by == Reasons::NONE {
                Event::Place(square)
            } else {
                Event::Reject(square, by)
            });
            queens.extend((by == Reasons::NONE).then_some(square));
            if queens.len() == n {
                break;
            }
        }
        self.trace.push((
            if queens.len() == n { Event::Solution } else { Event::Discard },
            queens.clone(),
        ));
        queens.iter().rev().for_each(|&queen| self.emit(Event::Unplace(queen)));
    }
}

pub fn assert_matches_textbook(search: &Search) {
    let n = search.n;
    let flags = [0; 3].map(|_| vec![false; 2 * n]);
    let mut textbook = Textbook { search, pos: vec![0; n], flags, trace: vec![] };
    if search.algorithm == named("greedy") {
        (1..=n).for_each(|reach| (0..n * n).for_each(|start| textbook.attempt(reach, start)));
    } else if [named("forward"), named("mrv")].contains(&search.algorithm) {
        let open = |j| (0..n).filter(|&i| search.is_open(search.order.square(j, i))).collect();
        textbook.look_ahead(&(0..n).map(|j| (j, open(j))).collect());
    } else {
        textbook.set(0);
    }
    let mut run = Run::new(search);
    for (event, printed) in textbook.trace {
        assert!(!run.is_finished());
        assert_eq!(run.step(), Some(event), "{search:?} at step {}", run.steps());
        if event.square().is_none() {
            assert_eq!(run.answer(), printed);
        }
    }
    assert!(run.is_finished());
    assert_eq!(run.step(), None);
}

#[test]
fn every_machine_matches_its_recursive_version() {
    for search in (1..=8).flat_map(every_search) {
        if search.n <= 6 || ![named("brute"), named("rooks")].contains(&search.algorithm) {
            assert_matches_textbook(&search);
        }
    }
}
