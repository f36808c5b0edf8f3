//! A line of code in a pane that is too narrow for it.

use super::wrap::{indent, width, wrap_plain};

/// The rows after the first are indented this much further.
const HANG: usize = 4;
/// A line reads best when it is broken after one of these.
const JOINTS: [&str; 7] = [" = ", " || ", " && ", " or ", " and ", ", ", "; "];

/// The rows of a line, each of at most so many `columns`. Nothing is left out.
pub fn fold_code(line: &str, columns: usize) -> Vec<String> {
    let (mut rest, mut rows) = (line.trim(), Vec::new());
    let first_margin = indent(line).min(columns / 3);
    loop {
        let margin =
            if rows.is_empty() { first_margin } else { (first_margin + HANG).min(columns / 2) };
        let room = (columns - margin).max(2);
        if width(rest) <= room {
            rows.push(" ".repeat(margin) + rest);
            return rows;
        }
        let end = break_in(rest, room);
        rows.push(" ".repeat(margin) + rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
}

/// Where the first row ends: after the last joint in it, or else after its last word.
fn break_in(code: &str, room: usize) -> usize {
    let words = wrap_plain(code, room).first().map_or(code.len(), String::len);
    let with_space = code.get(..words + 1).unwrap_or(&code[..words]);
    let joints = JOINTS.iter().filter_map(|joint| Some(with_space.rfind(joint)? + joint.len()));
    joints.max().unwrap_or(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_breaks_at_a_joint_and_loses_nothing() {
        assert_eq!(
            fold_code("  int gap = Math.abs(a - b);", 24),
            ["  int gap =", "      Math.abs(a - b);"]
        );
        let squeezed = |text: &str| text.replace(' ', "");
        for line in [
            "        if (a[i] || b[i+j] || c[i-j+n]) continue;  // 세 줄을 검사",
            "x".repeat(50).as_str(),
        ] {
            for columns in 8..70 {
                let rows = fold_code(line, columns);
                assert!(rows.iter().all(|row| width(row) <= columns), "{rows:?}");
                assert_eq!(squeezed(&rows.concat()), squeezed(line));
            }
        }
    }
}
