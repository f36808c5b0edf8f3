//! Block and box characters as geometry. A font leaves gaps between them, or lacks them.

/// The size of a cell in pixels.
pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 20;

/// A filled rectangle within a cell: left, top, width and height.
pub type Bounds = [usize; 4];

/// Each quadrant character, with its top left, top right, bottom left and bottom right as bits.
const QUADRANTS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
/// Each box character, with the weights of its arms: up, right, down and left.
#[rustfmt::skip]
const BOXES: [(char, [usize; 4]); 19] = [
    ('─', [0, 1, 0, 1]), ('│', [1, 0, 1, 0]), ('━', [0, 3, 0, 3]), ('┃', [3, 0, 3, 0]),
    ('╭', [0, 1, 1, 0]), ('╮', [0, 0, 1, 1]), ('╰', [1, 1, 0, 0]), ('╯', [1, 0, 0, 1]),
    ('┏', [0, 3, 3, 0]), ('┓', [0, 0, 3, 3]), ('┗', [3, 3, 0, 0]), ('┛', [3, 0, 0, 3]),
    ('├', [1, 1, 1, 0]), ('┤', [1, 0, 1, 1]), ('┬', [0, 1, 1, 1]), ('┴', [1, 1, 0, 1]),
    ('┼', [1, 1, 1, 1]), ('┷', [1, 3, 0, 3]), ('┌', [0, 1, 1, 0]),
];

/// `None` for a character that a font has to draw.
pub fn blocks(c: char) -> Option<Vec<Bounds>> {
    let (x, y) = (WIDTH / 2, HEIGHT / 2);
    if let Some(bits) = QUADRANTS.chars().position(|quadrant| quadrant == c) {
        let half = |row: usize| match bits >> (2 * row) & 3 {
            0 => None,
            3 => Some([0, row * y, WIDTH, y]),
            side => Some([(side - 1) * x, row * y, x, y]),
        };
        return Some(if c == '█' {
            vec![[0, 0, WIDTH, HEIGHT]]
        } else {
            (0..2).filter_map(half).collect()
        });
    }
    if let Some(&(_, [up, right, down, left])) = BOXES.iter().find(|(symbol, _)| *symbol == c) {
        let arms = [
            [x - up / 2, 0, up, y + up.div_ceil(2)],
            [x - right / 2, y - right / 2, x + right / 2, right],
            [x - down / 2, y - down / 2, down, y + down / 2],
            [0, y - left / 2, x + left.div_ceil(2), left],
        ];
        return Some(arms.into_iter().filter(|[_, _, width, height]| width * height > 0).collect());
    }
    let eighths = |first: char| (c as usize).abs_diff(first as usize) + 1;
    match c {
        '▁'..='▇' => {
            Some(vec![[0, HEIGHT - HEIGHT * eighths('▁') / 8, WIDTH, HEIGHT * eighths('▁') / 8]])
        }
        '▉'..='▏' => Some(vec![[0, 0, WIDTH * eighths('▏') / 8, HEIGHT]]),
        _ => None,
    }
}
