//! Marking a class of 100, against an earlier build's verdicts alone.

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

/// A quarter each in Python, C, C++ and Java. Returns the files with a slip.
fn hand_in(folder: &Path) -> Vec<String> {
    let mut forms = vec![("a.py", PYTHON.to_owned())];
    forms.extend(programs().map(|(name, text, read, _)| (name, text.replace("READ", read))));
    let mut wrong = Vec::new();
    for (student, (name, text)) in forms.iter().cycle().take(STUDENTS).enumerate() {
        let own = format!("class/s{student}_{student}_assignsubmission_file_");
        let has_slip = student % WRONG == 0;
        let text = if has_slip { text.replace("at[k] - col", "at[k] + col") } else { text.clone() };
        std::fs::create_dir_all(folder.join(&own)).unwrap();
        std::fs::write(folder.join(&own).join(name), text).unwrap();
        wrong.extend(has_slip.then(|| format!("{own}/{name}")));
    }
    wrong
}

pub fn run() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let wrong = hand_in(folder);
    let marks = format!("{BINARY} grade 4-8 class --gradebook marks.csv --feedback pages");
    let ours = shell(folder, &marks, 1);
    let book = std::fs::read_to_string(folder.join("marks.csv")).unwrap();
    assert_eq!(book.matches("backtracking").count(), STUDENTS);
    assert!(!book.contains("stopped"));
    println!("{STUDENTS} students, {} of them with a slip: {ours:.1?}", wrong.len());
    let Ok(earlier) = std::env::var("NQUEENS_BASELINE") else { return };
    let verdicts = shell(folder, &format!("{earlier} grade 4-8 class"), 1);
    // What `run` takes for a fix, beyond what it takes for a verdict.
    let each = |command: &str| {
        wrong.iter().map(|file| format!("{BINARY} {command} {file}; ")).collect::<String>()
    };
    let fixes = shell(folder, &each("run 4 --report"), 1).saturating_sub(shell(
        folder,
        &each("grade 4"),
        1,
    ));
    println!(
        "{:.2}× the earlier build's verdicts ({verdicts:.1?}) and the search for fixes ({fixes:.1?})",
        ours.div_duration_f64(verdicts + fixes)
    );
}
