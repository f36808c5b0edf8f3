//! The solutions, a page at a time. Only the page on screen is kept; any other is searched for.

use nqueens_engine::{Goal, Run, SeekOutcome, Seeker, Square, symmetry};

pub const PAGE: usize = 12;

pub struct Solution {
    /// Among all solutions, from 1.
    pub number: u64,
    pub step: u64,
    pub board: Vec<Square>,
    pub pos: Vec<u8>,
}

pub struct Gallery {
    /// Shows only the first solution of each symmetry class.
    pub grouped: bool,
    pub selected: usize,
    /// How many pages come before this one.
    pub page: u64,
    /// The page, and then the first of the next if there is one.
    found: Vec<Solution>,
    /// The solution at which each earlier page of classes starts.
    earlier: Vec<u64>,
    /// While the page fills: the run that is looking, and the solution it looks for.
    scout: Option<Run>,
    wanted: Option<u64>,
}

impl Gallery {
    /// Opens at the solution that `run` has found last.
    pub fn near(run: &Run) -> Gallery {
        let before = run.counters().solutions.saturating_sub(1);
        let page = before / PAGE as u64;
        Gallery {
            page,
            selected: (before % PAGE as u64) as usize,
            wanted: Some(page * PAGE as u64 + 1),
            ..Gallery::first(false)
        }
    }

    pub fn first(grouped: bool) -> Gallery {
        Gallery {
            grouped,
            selected: 0,
            page: 0,
            found: Vec::new(),
            earlier: Vec::new(),
            scout: None,
            wanted: Some(1),
        }
    }

    pub fn solutions(&self) -> &[Solution] {
        &self.found[..self.found.len().min(PAGE)]
    }

    pub fn has_more(&self) -> bool {
        self.found.len() > PAGE
    }

    pub fn is_working(&self) -> bool {
        self.wanted.is_some()
    }

    pub fn work(&mut self, seeker: &mut Seeker, here: &Run) {
        let Some(number) = self.wanted else { return };
        let goal = Goal::Solution(number);
        let scout = self.scout.get_or_insert_with(|| seeker.start_for(here, goal));
        match seeker.work(scout, goal) {
            None => {}
            Some(SeekOutcome::Ended) => self.wanted = None,
            Some(SeekOutcome::Arrived) => {
                if !self.grouped || symmetry::is_first_of_class(scout.search(), scout.pos()) {
                    self.found.push(Solution {
                        number,
                        step: scout.steps(),
                        board: scout.printed_board(),
                        pos: scout.pos().to_vec(),
                    });
                }
                self.wanted = (!self.has_more()).then_some(number + 1);
            }
        }
    }

    /// Moves by whole pages, then by single boards, running over into the next page or the last.
    pub fn select(&mut self, pages: isize, boards: isize) {
        match self.selected as isize + boards + pages * PAGE as isize {
            index @ ..0 if self.page > 0 => {
                let first = self.earlier.pop().unwrap_or((self.page - 1) * PAGE as u64 + 1);
                self.turn(self.page - 1, first, index);
            }
            index if index >= PAGE as isize && self.has_more() => {
                self.earlier.extend(self.grouped.then(|| self.found[0].number));
                self.turn(self.page + 1, self.found[PAGE].number, index);
            }
            index => {
                self.selected = index.clamp(0, self.solutions().len().max(1) as isize - 1) as usize
            }
        }
    }

    /// The selected board's place on the page, which may be short.
    pub fn current(&self) -> usize {
        self.selected.min(self.solutions().len().saturating_sub(1))
    }

    fn turn(&mut self, page: u64, first: u64, index: isize) {
        self.found.clear();
        (self.page, self.selected) = (page, index.rem_euclid(PAGE as isize) as usize);
        (self.scout, self.wanted) = (None, Some(first));
    }
}
