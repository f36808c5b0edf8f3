//! Each algorithm as a textbook writes it, to compare with its machine event by event.

use super::*;

/// An event, and what the program prints with it.
type Trace = Vec<(Event, Vec<Square>)>;

struct Textbook<'a> {
    search: &'a Search,
    pos: Vec<u8>,
    flags: [Vec<bool>; 3],
    trace: Trace,
}

impl Textbook<'_> {
    fn emit(&mut self, event: Event) {
        let printed =
            if event.square().is_none() { self.search.order.squares(&self.pos) } else { vec![] };
        self.trace.push((event, printed));
    }

    fn set(&mut self, j: usize) {
        let Search { n, order, .. } = *self.search;
        for i in 0..n {
            let square = order.square(j, i);
            let cells = [i, j + i, j + n - 1 - i];
            let lines = order.tested_lines();
            let by = (0..3).fold(Reasons::NONE, |by, k| by.with(lines[k], self.flags[k][cells[k]]));
            if by != Reasons::NONE {
                self.emit(Event::Reject(square, by));
                continue;
            }
            self.pos[j] = i as u8;
            (0..3).for_each(|k| self.flags[k][cells[k]] = true);
            self.emit(Event::Place(square));
            if j == n - 1 {
                self.emit(Event::Solution);
            } else {
                self.set(j + 1);
            }
            (0..3).for_each(|k| self.flags[k][cells[k]] = false);
            self.emit(Event::Unplace(square));
        }
    }
}

fn assert_matches_textbook(search: &Search) {
    let n = search.n;
    let flags = [0; 3].map(|_| vec![false; 2 * n]);
    let mut textbook = Textbook { search, pos: vec![0; n], flags, trace: vec![] };
    textbook.set(0);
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
    for n in 1..=9 {
        assert_matches_textbook(&Search::new(n, Algorithm::Flags));
    }
}
