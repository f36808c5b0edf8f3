//! Measures the time to grade a class of 100 students, with and without the sandbox.

use std::path::Path;

use crate::pty::BINARY;
use crate::tracing::{compiled_programs, time_shell_script};

const STUDENTS: usize = 100;
/// One student in every `BUG_INTERVAL` submits a program with a bug.
const BUG_INTERVAL: usize = 7;
const PYTHON_PROGRAM: &str = "n, total, at = int(input()), 0, [0] * 20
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

/// Writes a submission for each student. Python, C, C++ and Java each make up a quarter of the
/// class.
fn write_submissions(folder: &Path) {
    let mut sources = vec![("a.py", PYTHON_PROGRAM.to_owned())];
    sources.extend(
        compiled_programs().map(|(name, text, read, _)| (name, text.replace("READ", read))),
    );
    for (student, (name, text)) in sources.iter().cycle().take(STUDENTS).enumerate() {
        let student_folder = format!("class/s{student}_{student}_assignsubmission_file_");
        let has_bug = student % BUG_INTERVAL == 0;
        let text = if has_bug { text.replace("at[k] - col", "at[k] + col") } else { text.clone() };
        std::fs::create_dir_all(folder.join(&student_folder)).unwrap();
        std::fs::write(folder.join(&student_folder).join(name), text).unwrap();
    }
}

pub fn run() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    write_submissions(folder);
    let [without, with] = ["--no-sandbox", ""].map(|option| {
        let command = format!(
            "{BINARY} grade 4-8 class --gradebook marks.csv --feedback pages --force {option}"
        );
        let took = time_shell_script(folder, &command, 1);
        let gradebook = std::fs::read_to_string(folder.join("marks.csv")).unwrap();
        assert_eq!(gradebook.matches("backtracking").count(), STUDENTS);
        assert!(!gradebook.contains("stopped") && !gradebook.contains("no mark"));
        took
    });
    println!(
        "{STUDENTS} students, {} of them with a bug: {with:.1?}, {:.2}× the time without the sandbox ({without:.1?})",
        STUDENTS.div_ceil(BUG_INTERVAL),
        with.div_duration_f64(without)
    );
}
