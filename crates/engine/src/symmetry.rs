//! The eight ways to turn and mirror a board. A board here has one piece in each row and column.

use super::algorithms::{Answers, NextLevel};
use super::{Piece, Search, Square};

/// The board itself first, then its three turns, then the mirror images of those four.
pub fn images(pos: &[u8]) -> Vec<Vec<u8>> {
    let last = pos.len() - 1;
    let mut images = vec![pos.to_vec()];
    for k in 0..3 {
        let mut turned = vec![0; pos.len()];
        for (level, &choice) in images[k].iter().enumerate() {
            turned[last - usize::from(choice)] = level as u8;
        }
        images.push(turned);
    }
    for k in 0..4 {
        images.push(images[k].iter().rev().copied().collect());
    }
    images
}

/// The different boards among the images, in ascending order.
pub fn class(pos: &[u8]) -> Vec<Vec<u8>> {
    let mut images = images(pos);
    images.sort();
    images.dedup();
    images
}

/// Whether a search finds this board before every other of its class.
pub fn is_first_of_class(search: &Search, pos: &[u8]) -> bool {
    if search.answers() == Answers::FewestFirst {
        let own = NextLevel::Fewest.choices_made(pos);
        return images(pos).iter().all(|image| NextLevel::Fewest.choices_made(image) >= own);
    }
    images(pos).iter().all(|image| image.as_slice() >= pos)
}

/// How many classes the `total` solutions fall into. By Burnside's lemma, that is the average
/// number of solutions that each of the eight symmetries leaves unchanged.
pub(super) fn classes(search: &Search, total: u128) -> u128 {
    let n = search.n;
    if n == 1 {
        return total;
    }
    let (quarter_turn, half_turn, diagonal_mirror) = match search.piece() {
        Piece::Rook => {
            let quarter =
                if n % 4 < 2 { (n / 4 + 1..=n / 4 * 2).map(|k| k as u128).product() } else { 0 };
            let half = (1..=n as u128 / 2).map(|k| 2 * k).product();
            let (_, involutions) =
                (1..n as u128).fold((1, 1), |(before, now), k| (now, now + k * before));
            (quarter, half, involutions)
        }
        // Any mirror would put a queen on a line with her own image.
        Piece::Queen => {
            (unchanged_by(n, 1, &mut Vec::new()), unchanged_by(n, 2, &mut Vec::new()), 0)
        }
    };
    (total + 2 * quarter_turn + half_turn + 2 * diagonal_mirror) / 8
}

/// The ways to complete `queens` into a solution that so many quarter `turns` leave unchanged.
fn unchanged_by(n: usize, turns: usize, queens: &mut Vec<Square>) -> u128 {
    let Some(row) = (0..n).find(|&row| queens.iter().all(|queen| queen.row != row)) else {
        return 1;
    };
    let turn = |square| {
        (0..turns).fold(square, |Square { row, col }, _| Square { row: col, col: n - 1 - row })
    };
    let (before, mut ways) = (queens.len(), 0);
    for first in (0..n).map(|col| Square { row, col }) {
        let mut orbit = std::iter::successors(Some(first), |&square| {
            Some(turn(square)).filter(|&next| next != first)
        });
        let fits = orbit.all(|square| {
            let is_safe = queens.iter().all(|queen| queen.line_to(square).is_none());
            queens.push(square);
            is_safe
        });
        if fits {
            ways += unchanged_by(n, turns, queens);
        }
        queens.truncate(before);
    }
    ways
}
