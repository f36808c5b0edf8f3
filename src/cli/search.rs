//! The options that say which search to run.

use std::path::{Path, PathBuf};

use super::input;
use super::values::{board_size, one_of, variant};
use crate::classroom::board_file;
use nqueens_engine::{Algorithm, Bug, MAX_N, Order, Puzzle, Removable, Search};
use nqueens_text::command::BoardFile;
use nqueens_text::names::Names;
use nqueens_text::{Message, msg};

pub const DEFAULT_N: usize = 8;

#[derive(clap::Args)]
pub struct Conventions {
    /// What one level of the search is [default: the algorithm's own]
    #[arg(long, help_heading = "Conventions", value_parser = variant::<Order>())]
    pub order: Option<Order>,
    /// What the first row and column are called [default: 0]
    #[arg(long, help_heading = "Conventions", value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub base: Option<u8>,
}

impl Conventions {
    pub fn base(&self) -> usize {
        self.base.unwrap_or(0).into()
    }
}

#[derive(clap::Args)]
pub struct BoardArgs {
    #[command(flatten)]
    pub conventions: Conventions,
    /// Forbid a square; may be repeated
    #[arg(long, help_heading = "Puzzle", value_name = "R,C", allow_hyphen_values = true)]
    block: Vec<String>,
    /// Fix a queen on a square; may be repeated
    #[arg(long, help_heading = "Puzzle", value_name = "R,C", allow_hyphen_values = true)]
    queen: Vec<String>,
    /// Read a puzzle from a grid of `.`, `*` and `Q`
    #[arg(long, help_heading = "Puzzle", value_name = "FILE", allow_hyphen_values = true)]
    board: Option<PathBuf>,
}

impl BoardArgs {
    pub fn has_puzzle(&self) -> bool {
        self.board.is_some() || !self.block.is_empty() || !self.queen.is_empty()
    }

    /// The board file that `search` was read from, if it has a name.
    pub fn file(&self, search: &Search) -> Option<BoardFile> {
        let name = input::TextSource::new(self.board.as_deref()).file()?.display().to_string();
        let (names, mut puzzle) =
            (Names::of(search, self.conventions.base()), search.puzzle.clone());
        for (typed, squares) in
            [(&self.block, &mut puzzle.blocked), (&self.queen, &mut puzzle.fixed)]
        {
            for square in typed.iter().flat_map(|text| names.parse(text, search.n)) {
                squares.remove(&square);
            }
        }
        Some(BoardFile { name, n: search.n, puzzle })
    }

    /// N and the puzzle. `size` is asked only if neither `n` nor a board file tells it.
    pub fn read(
        &self,
        n: Option<usize>,
        size: impl FnOnce() -> Result<usize, Message>,
    ) -> Result<Search, Message> {
        let (n, mut puzzle) = match &self.board {
            None => (n.map_or_else(size, Ok)?, Puzzle::default()),
            Some(path) => {
                let source = input::TextSource::new(Some(path));
                let board = source
                    .read(board_file::MAX_BYTES)
                    .and_then(|text| board_file::read(&text))
                    .and_then(|(size, puzzle)| match n {
                        Some(n) if n != size => Err(msg!("board.other-size", size = size, n = n)),
                        _ => Ok((size, puzzle)),
                    });
                board.map_err(|what| source.in_file(what))?
            }
        };
        let names = Names { order: Order::Columns, base: self.conventions.base() };
        for (typed, squares) in
            [(&self.block, &mut puzzle.blocked), (&self.queen, &mut puzzle.fixed)]
        {
            squares.extend(
                typed.iter().map(|text| names.parse(text, n)).collect::<Result<Vec<_>, _>>()?,
            );
        }
        Ok(Search { puzzle, ..Search::new(n, Algorithm::default()) })
    }

    /// A search of `board`, which comes from [`BoardArgs::read`], if it makes sense.
    pub fn search(&self, board: &Search, algorithm: Algorithm) -> Result<Search, Message> {
        if !algorithm.has_levels() && (self.has_puzzle() || self.conventions.order.is_some()) {
            return Err(msg!("error.greedy-puzzle"));
        }
        self.validated(board.with_algorithm(algorithm, self.conventions.order))
    }

    fn validated(&self, search: Search) -> Result<Search, Message> {
        search.validate().map_err(|error| {
            Names::of(&search, self.conventions.base()).search_error(&search, error)
        })?;
        Ok(search)
    }

    /// For a command whose first word is N, or a file if a board file tells N.
    pub fn flags_or_file<'a>(
        &self,
        word: Option<&'a Path>,
    ) -> Result<(Search, Option<&'a Path>), Message> {
        match word.map(|word| (word, board_size(&word.to_string_lossy()))) {
            Some((_, Ok(n))) => Ok((self.flags(Some(n))?, None)),
            Some((word, Err(_))) if self.board.is_none() => Err(not_a_size(word)),
            _ => Ok((self.flags(None)?, word)),
        }
    }

    /// The default algorithm on this board.
    pub fn flags(&self, n: Option<usize>) -> Result<Search, Message> {
        self.search(&self.read(n, || Ok(DEFAULT_N))?, Algorithm::default())
    }
}

#[derive(clap::Args)]
pub struct Method {
    /// The algorithm [default: flags]
    #[arg(long, help_heading = "Search", value_name = "NAME", value_parser = one_of(Algorithm::all(), Algorithm::name))]
    algorithm: Option<Algorithm>,
    /// Change one line of `flags`
    #[arg(long, help_heading = "Search", value_name = "NAME", value_parser = variant::<Bug>())]
    bug: Option<Bug>,
    /// Leave out a line of `flags` or `promising`; may be repeated
    #[arg(long, help_heading = "Search", value_name = "LINE", value_parser = variant::<Removable>())]
    without: Vec<Removable>,
    #[command(flatten)]
    pub board: BoardArgs,
}

impl Method {
    fn search(&self, board: &Search, algorithm: Algorithm) -> Result<Search, Message> {
        let (bug, without) = (self.bug, self.without.iter().copied().collect());
        self.board.validated(Search { bug, without, ..self.board.search(board, algorithm)? })
    }

    /// The algorithm that is named, or else every one that the other options allow.
    pub fn side_by_side(&self, n: Option<usize>) -> Result<Vec<Search>, Message> {
        let board = self.board.read(n, || Ok(DEFAULT_N))?;
        let search = |algorithm| self.search(&board, algorithm);
        let named = search(self.algorithm.unwrap_or_default())?;
        Ok(if self.algorithm.is_some() {
            vec![named]
        } else {
            Algorithm::all().iter().copied().flat_map(search).collect()
        })
    }
}

#[derive(clap::Args)]
pub struct SearchArgs {
    /// The size of the board, from 1 to 32 [default: 8]
    #[arg(value_parser = board_size, allow_negative_numbers = true)]
    n: Option<usize>,
    #[command(flatten)]
    pub method: Method,
}

impl SearchArgs {
    pub fn search(&self) -> Result<Search, Message> {
        self.search_or(|| Ok(DEFAULT_N))
    }

    pub fn search_or(
        &self,
        size: impl FnOnce() -> Result<usize, Message>,
    ) -> Result<Search, Message> {
        let Method { algorithm, board, .. } = &self.method;
        self.method.search(&board.read(self.n, size)?, algorithm.unwrap_or_default())
    }

    pub fn conventions(&self) -> &Conventions {
        &self.method.board.conventions
    }
}

pub fn not_a_size(word: &Path) -> Message {
    msg!("error.not-n", text = word.display().to_string(), most = MAX_N)
}
