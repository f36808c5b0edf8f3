//! Marking a class of 100, with and without the sandbox.

use std::path::Path;

use crate::pty::BINARY;
use crate::tracing::{programs, shell};

const STUDENTS: usize = 100;
/// One in so many has a slip.
const WRONG: usize = 7;
const PYTHON: &str = "n, total, at = int(input()), 0, [0] * 20
def fits(row, col):
    for k in range(row):
        if at[k] == col or at[k] - col == row - k or col - at[k] == row - k:
            return False
    return True
def place(row):
    global total
    if row == n:
        total += 1
        return
    for col in range(n):
        if fits(row, col):
            at[row] = col
            place(row + 1)
place(0)
print(total)
";

/// A quarter each in Python, C, C++ and Java.
fn hand_in(folder: &Path) {
    let mut forms = vec![("a.py", PYTHON.to_owned())];
    forms.extend(programs().map(|(name, text, read, _)| (name, text.replace("READ", read))));
    for (student, (name, text)) in forms.iter().cycle().take(STUDENTS).enumerate() {
        let own = format!("class/s{student}_{student}_assignsubmission_file_");
        let has_slip = student % WRONG == 0;
        let text = if has_slip { text.replace("at[k] - col", "at[k] + col") } else { text.clone() };
        std::fs::create_dir_all(folder.join(&own)).unwrap();
        std::fs::write(folder.join(&own).join(name), text).unwrap();
    }
}

pub fn run() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    hand_in(folder);
    let [without, with] = ["--no-sandbox", ""].map(|option| {
        let command = format!(
            "{BINARY} grade 4-8 class --gradebook marks.csv --feedback pages --force {option}"
        );
        let took = shell(folder, &command, 1);
        let book = std::fs::read_to_string(folder.join("marks.csv")).unwrap();
        assert_eq!(book.matches("backtracking").count(), STUDENTS);
        assert!(!book.contains("stopped") && !book.contains("no mark"));
        took
    });
    println!(
        "{STUDENTS} students, {} of them with a bug: {with:.1?}, {:.2}× the time without the sandbox ({without:.1?})",
        STUDENTS.div_ceil(WRONG),
        with.div_duration_f64(without)
    );
}
