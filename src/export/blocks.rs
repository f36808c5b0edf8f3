//! Converts block and box-drawing characters to rectangles, because fonts either lack these
//! characters or leave gaps between them.

/// The size of a cell in pixels.
pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 20;

/// A filled rectangle within a cell: left, top, width and height.
pub type RectInCell = [usize; 4];

/// The quadrant characters. From the lowest bit up, the bits of a character's index say whether its
/// top left, top right, bottom left and bottom right quarters are filled.
const QUADRANTS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
/// The box-drawing characters, each with the thickness of its arms: up, right, down and left.
#[rustfmt::skip]
const BOX_CHARACTERS: [(char, [usize; 4]); 19] = [
    ('─', [0, 1, 0, 1]), ('│', [1, 0, 1, 0]), ('━', [0, 3, 0, 3]), ('┃', [3, 0, 3, 0]),
    ('╭', [0, 1, 1, 0]), ('╮', [0, 0, 1, 1]), ('╰', [1, 1, 0, 0]), ('╯', [1, 0, 0, 1]),
    ('┏', [0, 3, 3, 0]), ('┓', [0, 0, 3, 3]), ('┗', [3, 3, 0, 0]), ('┛', [3, 0, 0, 3]),
    ('├', [1, 1, 1, 0]), ('┤', [1, 0, 1, 1]), ('┬', [0, 1, 1, 1]), ('┴', [1, 1, 0, 1]),
    ('┼', [1, 1, 1, 1]), ('┷', [1, 3, 0, 3]), ('┌', [0, 1, 1, 0]),
];

/// Returns the rectangles that make up a character, or `None` if a font has to draw the character.
pub fn char_rectangles(c: char) -> Option<Vec<RectInCell>> {
    let half_width = WIDTH / 2;
    let half_height = HEIGHT / 2;
    if let Some(bits) = QUADRANTS.chars().position(|quadrant| quadrant == c) {
        let half = |row: usize| match (bits >> (2 * row)) & 0b11 {
            0b00 => None,
            0b01 => Some([0, row * half_height, half_width, half_height]),
            0b10 => Some([half_width, row * half_height, half_width, half_height]),
            _ => Some([0, row * half_height, WIDTH, half_height]),
        };
        return Some(if c == '█' {
            vec![[0, 0, WIDTH, HEIGHT]]
        } else {
            (0..2).filter_map(half).collect()
        });
    }
    if let Some(&(_, [up, right, down, left])) =
        BOX_CHARACTERS.iter().find(|(symbol, _)| *symbol == c)
    {
        let arms = [
            [half_width - up / 2, 0, up, half_height + up.div_ceil(2)],
            [half_width - right / 2, half_height - right / 2, half_width + right / 2, right],
            [half_width - down / 2, half_height - down / 2, down, half_height + down / 2],
            [0, half_height - left / 2, half_width + left.div_ceil(2), left],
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
