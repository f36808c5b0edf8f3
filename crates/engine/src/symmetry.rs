//! The eight rotations and reflections of a board that has one piece in each row and column.

use super::algorithms::{LevelSelection, OutputKind};
use super::{Piece, Search, Square};

/// Returns the board itself, then its three rotations, then the reflections of those four boards.
pub fn rotations_and_reflections(pos: &[u8]) -> Vec<Vec<u8>> {
    let last = pos.len() - 1;
    let mut images = vec![pos.to_vec()];
    for k in 0..3 {
        let mut rotated = vec![0; pos.len()];
        for (level, &choice) in images[k].iter().enumerate() {
            rotated[last - usize::from(choice)] = level as u8;
        }
        images.push(rotated);
    }
    for k in 0..4 {
        images.push(images[k].iter().rev().copied().collect());
    }
    images
}

/// Returns the distinct rotations and reflections of a board, in ascending order.
pub fn symmetry_class(pos: &[u8]) -> Vec<Vec<u8>> {
    let mut images = rotations_and_reflections(pos);
    images.sort();
    images.dedup();
    images
}

/// Returns whether the search finds this board before all of its other rotations and reflections.
pub fn is_first_of_symmetry_class(search: &Search, pos: &[u8]) -> bool {
    if search.output_kind() == OutputKind::FewestFirst {
        let own = LevelSelection::Fewest.choices_in_search_order(pos);
        return rotations_and_reflections(pos)
            .iter()
            .all(|image| LevelSelection::Fewest.choices_in_search_order(image) >= own);
    }
    rotations_and_reflections(pos).iter().all(|image| image.as_slice() >= pos)
}

/// Counts the symmetry classes of the `total` solutions. By Burnside's lemma, the count is the
/// average number of solutions that each of the eight symmetries leaves unchanged.
pub(super) fn count_symmetry_classes(search: &Search, total: u128) -> u128 {
    let n = search.n;
    if n == 1 {
        return total;
    }
    let (quarter_turn, half_turn, diagonal_reflection) = match search.piece() {
        Piece::Rook => {
            let quarter =
                if n % 4 < 2 { (n / 4 + 1..=n / 4 * 2).map(|k| k as u128).product() } else { 0 };
            let half = (1..=n as u128 / 2).map(|k| 2 * k).product();
            // A board is symmetric about a diagonal if its permutation is its own inverse, which is
            // called an involution.
            let (_, involutions) = (1..n as u128)
                .fold((1, 1), |(previous, current), k| (current, current + k * previous));
            (quarter, half, involutions)
        }
        // No reflection leaves a solution unchanged, because a queen would attack its own image.
        Piece::Queen => (
            count_rotation_invariant(n, 1, &mut Vec::new()),
            count_rotation_invariant(n, 2, &mut Vec::new()),
            0,
        ),
    };
    (total + 2 * quarter_turn + half_turn + 2 * diagonal_reflection) / 8
}

/// Counts the ways to complete `queens` to a solution that is unchanged by a rotation of `turns`
/// quarter turns.
fn count_rotation_invariant(n: usize, turns: usize, queens: &mut Vec<Square>) -> u128 {
    let Some(row) = (0..n).find(|&row| queens.iter().all(|queen| queen.row != row)) else {
        return 1;
    };
    let rotate = |square| {
        (0..turns).fold(square, |Square { row, col }, _| Square { row: col, col: n - 1 - row })
    };
    let before = queens.len();
    let mut ways = 0;
    for first in (0..n).map(|col| Square { row, col }) {
        let mut orbit = std::iter::successors(Some(first), |&square| {
            let next = rotate(square);
            if next == first { None } else { Some(next) }
        });
        let fits = orbit.all(|square| {
            let is_safe = queens.iter().all(|queen| queen.board_line_to(square).is_none());
            queens.push(square);
            is_safe
        });
        if fits {
            ways += count_rotation_invariant(n, turns, queens);
        }
        queens.truncate(before);
    }
    ways
}
