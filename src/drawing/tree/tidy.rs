//! A tree as it is drawn by hand: each parent over the middle of its children, and each subtree as
//! close to the next as their outlines allow.

use super::fold::Item;

/// For each depth from a node down, how far its subtree reaches to the left and to the right of it.
type Contour = Vec<(f32, f32)>;

/// Gives each item its `x`, counted from the tree's left edge, and returns the tree's width.
pub fn arrange(items: &mut [Item], width_of: impl Fn(&Item) -> f32) -> f32 {
    let mut children = vec![Vec::new(); items.len()];
    for (index, item) in items.iter().enumerate() {
        if let Some(parent) = item.parent {
            children[parent].push(index);
        }
    }
    // From the leaves up, `x` is the distance from the parent.
    let mut contours = vec![Contour::new(); items.len()];
    for index in (0..items.len()).rev() {
        let below: Vec<_> =
            children[index].iter().map(|&child| std::mem::take(&mut contours[child])).collect();
        let (reach, mut joined) = (width_of(&items[index]) / 2.0, Contour::new());
        for ((&child, contour), offset) in children[index].iter().zip(&below).zip(spread(&below)) {
            items[child].x = offset;
            join(&mut joined, contour, offset);
        }
        joined.insert(0, (-reach, reach));
        contours[index] = joined;
    }
    let left = contours[0].iter().map(|row| row.0).fold(0.0, f32::min);
    let right = contours[0].iter().map(|row| row.1).fold(0.0, f32::max);
    for index in 0..items.len() {
        items[index].x += items[index].parent.map_or(-left, |parent| items[parent].x);
    }
    right - left
}

/// Where siblings go, around 0. Packed from one side, small subtrees between two large ones would
/// all lean to that side, so this is the mean of both ways.
fn spread(contours: &[Contour]) -> Vec<f32> {
    let mirror = |contour: &Contour| contour.iter().map(|&(left, right)| (-right, -left)).collect();
    let mirrored: Vec<Contour> = contours.iter().rev().map(mirror).collect();
    let (from_left, from_right) = (pack(contours), pack(&mirrored));
    let pairs = from_left.iter().zip(from_right.iter().rev());
    let mean: Vec<f32> = pairs.map(|(left, right)| (left - right) / 2.0).collect();
    mean.iter().map(|x| x - mean[0].midpoint(mean[mean.len() - 1])).collect()
}

/// Each as far left as those before it allow.
fn pack(contours: &[Contour]) -> Vec<f32> {
    let (mut joined, mut offsets) = (Contour::new(), Vec::new());
    for contour in contours {
        let overlaps = joined.iter().zip(contour).map(|(before, own)| before.1 - own.0);
        let offset = overlaps.fold(0.0, f32::max);
        join(&mut joined, contour, offset);
        offsets.push(offset);
    }
    offsets
}

/// Adds a contour that lies to the right.
fn join(joined: &mut Contour, contour: &Contour, offset: f32) {
    for (depth, &(left, right)) in contour.iter().enumerate() {
        match joined.get_mut(depth) {
            Some(row) => row.1 = right + offset,
            None => joined.push((left + offset, right + offset)),
        }
    }
}
