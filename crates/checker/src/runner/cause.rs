//! Finds the line that names the cause in the error output of a compiler or a program.

const MAX_CAUSE_LENGTH: usize = 200;

/// Returns the line of `errors` that names the cause. `copy` is the source file's name in that
/// output, and `name` is the name that the user knows.
pub fn find(errors: &str, copy: &str, name: &str) -> Option<String> {
    let lines: Vec<&str> = errors.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    // A warning may come before the traceback, and its line number must not be used.
    let traceback = lines.iter().position(|line| line.starts_with("Traceback"));
    let is_python = traceback.is_some();
    let lines = &lines[traceback.unwrap_or(0)..];
    // Python prints the cause last, and the other languages print it first.
    let line = if is_python { lines.last() } else { first_error(lines) };
    let mut line: String = line.or(lines.first())?.chars().take(MAX_CAUSE_LENGTH).collect();
    // javac names the symbol on a later line.
    if line.ends_with("cannot find symbol")
        && let Some(symbol) = lines.iter().find_map(|later| later.strip_prefix("symbol:"))
    {
        line.push_str(": ");
        line.extend(symbol.trim().chars().take(MAX_CAUSE_LENGTH));
    }
    if copy.is_empty() {
        return Some(line);
    }
    if line.contains(copy) {
        return Some(line.replace(copy, name));
    }
    let mut line_numbers = lines.iter().filter_map(|line| line_number(line, copy));
    let number = if is_python { line_numbers.next_back() } else { line_numbers.next() };
    Some(match number {
        Some(number) => format!("{name}:{number}: {line}"),
        None => line,
    })
}

/// Returns the first line that names an error. Node first quotes the source line with carets under
/// it, and that quoted line is skipped even if it contains `Error`.
fn first_error<'a>(lines: &'a [&'a str]) -> Option<&'a &'a str> {
    let is_quoted = |index: usize| lines.get(index + 1).is_some_and(|next| next.starts_with('^'));
    let index = (0..lines.len()).find(|&index| mentions_error(lines[index]) && !is_quoted(index));
    lines.get(index?)
}

/// Returns the compiler's first warning about line `number` of the file `copy`.
pub fn first_warning_on_line(errors: &str, copy: &str, number: usize) -> Option<String> {
    let on_board_line = errors.lines().filter(|line| line_number(line, copy) == Some(number));
    let mut warnings = on_board_line.filter_map(|line| line.split_once("arning: "));
    Some(warnings.next()?.1.chars().take(MAX_CAUSE_LENGTH).collect())
}

pub fn mentions_error(line: &str) -> bool {
    ["error", "Error", "Exception", "undefined reference", "what()", "panic", "not found"]
        .iter()
        .any(|word| line.contains(word))
}

/// Returns whether an error says that a module, a package, a header or a language feature is not
/// installed.
pub fn mentions_missing_library(cause: &str) -> bool {
    let is_missing_header = cause.contains("fatal error")
        && (cause.contains("No such file") || cause.contains("file not found"));
    let is_missing_package = cause.contains("package") && cause.contains("does not exist");
    let phrases = [
        "ModuleNotFoundError",
        "ImportError",
        "Cannot find module",
        "Cannot find package",
        "not supported in -source",
        "preview feature",
        "undefined reference",
        "Undefined symbols",
    ];
    is_missing_header || is_missing_package || phrases.iter().any(|phrase| cause.contains(phrase))
}

/// Extracts the line number from text such as `Main.java:12` or `"Main.py", line 12`.
fn line_number(text: &str, copy: &str) -> Option<usize> {
    let after = text.split_once(copy)?.1;
    let digits = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
    digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_has_the_users_file_name_and_line() {
        for (errors, copy, expected) in [
            (
                "Traceback:\n File \"p.py\", line 9\n File \"p.py\", line 4\nIndexError: x\n",
                "p.py",
                "mine:4: IndexError: x",
            ),
            (
                "p.py:2: SyntaxWarning: is\n  if n is 1:\nTraceback:\n File \"p.py\", line 9\nKeyError: 3\n",
                "p.py",
                "mine:9: KeyError: 3",
            ),
            ("p.js:2\nthrow new Error(n)\n^\n\nError: 4\n", "p.js", "mine:2: Error: 4"),
            ("p.c: In function 'f':\np.c:3:5: error: no\n", "p.c", "mine:3:5: error: no"),
            (
                "Exception in thread \"main\" X\n\tat A.f(A.java:7)\n\tat A.main(A.java:2)",
                "A.java",
                "mine:7: Exception in thread \"main\" X",
            ),
        ] {
            assert_eq!(find(errors, copy, "mine").as_deref(), Some(expected));
        }
        assert_eq!(find("\n", "p.c", "mine"), None);
    }
}
