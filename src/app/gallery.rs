//! The gallery shows the solutions a page at a time. Only the current page is stored, and any other
//! page is found by running the search.

use nqueens_engine::{Run, SeekGoal, SeekOutcome, Seeker, Square, symmetry};

pub const GALLERY_PAGE_SIZE: usize = 12;

pub struct Solution {
    /// The solution's number among all solutions, counted from 1.
    pub number: u64,
    pub step: u64,
    pub board: Vec<Square>,
    pub pos: Vec<u8>,
}

pub struct SolutionGallery {
    /// Whether the gallery shows only the first solution of each symmetry class.
    pub grouped: bool,
    pub selected: usize,
    /// The index of the current page, counted from 0.
    pub page: u64,
    /// The solutions on the current page, followed by the first solution of the next page if there
    /// is one.
    found: Vec<Solution>,
    /// The number of the first solution on each earlier page, when solutions are grouped by
    /// symmetry.
    earlier_page_starts: Vec<u64>,
    /// The run that searches for solutions to fill the page.
    search_run: Option<Run>,
    /// The number of the next solution to find, or `None` once the page is complete.
    next_solution: Option<u64>,
}

impl SolutionGallery {
    /// Opens the gallery at the last solution that `run` has found.
    pub fn at_latest_solution(run: &Run) -> SolutionGallery {
        let before = run.counters().solutions.saturating_sub(1);
        let page = before / GALLERY_PAGE_SIZE as u64;
        SolutionGallery {
            page,
            selected: (before % GALLERY_PAGE_SIZE as u64) as usize,
            next_solution: Some(page * GALLERY_PAGE_SIZE as u64 + 1),
            ..SolutionGallery::at_first_page(false)
        }
    }

    pub fn at_first_page(grouped: bool) -> SolutionGallery {
        SolutionGallery {
            grouped,
            selected: 0,
            page: 0,
            found: Vec::new(),
            earlier_page_starts: Vec::new(),
            search_run: None,
            next_solution: Some(1),
        }
    }

    pub fn solutions(&self) -> &[Solution] {
        &self.found[..self.found.len().min(GALLERY_PAGE_SIZE)]
    }

    pub fn has_next_page(&self) -> bool {
        self.found.len() > GALLERY_PAGE_SIZE
    }

    pub fn is_working(&self) -> bool {
        self.next_solution.is_some()
    }

    pub fn fill_page_one_slice(&mut self, seeker: &mut Seeker, current_run: &Run) {
        let Some(number) = self.next_solution else { return };
        let goal = SeekGoal::Solution(number);
        let search_run =
            self.search_run.get_or_insert_with(|| seeker.best_starting_run(current_run, goal));
        match seeker.seek_one_slice(search_run, goal) {
            None => {}
            Some(SeekOutcome::Ended) => self.next_solution = None,
            Some(SeekOutcome::Arrived) => {
                if !self.grouped
                    || symmetry::is_first_of_symmetry_class(
                        search_run.search(),
                        search_run.choices_by_level(),
                    )
                {
                    self.found.push(Solution {
                        number,
                        step: search_run.steps(),
                        board: search_run.printed_board(),
                        pos: search_run.choices_by_level().to_vec(),
                    });
                }
                self.next_solution = if self.has_next_page() { None } else { Some(number + 1) };
            }
        }
    }

    /// Moves the selection by whole pages and by single boards, turning to the next or previous
    /// page when needed.
    pub fn move_selection(&mut self, pages: isize, boards: isize) {
        let index = self.selected as isize + boards + pages * GALLERY_PAGE_SIZE as isize;
        if index < 0 && self.page > 0 {
            let first = self
                .earlier_page_starts
                .pop()
                .unwrap_or((self.page - 1) * GALLERY_PAGE_SIZE as u64 + 1);
            self.turn_to_page(self.page - 1, first, index);
        } else if index >= GALLERY_PAGE_SIZE as isize && self.has_next_page() {
            if self.grouped {
                self.earlier_page_starts.push(self.found[0].number);
            }
            self.turn_to_page(self.page + 1, self.found[GALLERY_PAGE_SIZE].number, index);
        } else {
            let last = self.solutions().len().saturating_sub(1);
            self.selected = index.clamp(0, last as isize) as usize;
        }
    }

    /// Returns the index of the selected board, clamped to the number of boards on the page.
    pub fn selected_index(&self) -> usize {
        self.selected.min(self.solutions().len().saturating_sub(1))
    }

    fn turn_to_page(&mut self, page: u64, first: u64, index: isize) {
        self.found.clear();
        self.page = page;
        self.selected = index.rem_euclid(GALLERY_PAGE_SIZE as isize) as usize;
        self.search_run = None;
        self.next_solution = Some(first);
    }
}
