//! The names that Moodle and Canvas give to what a student hands in.

/// What such a name tells.
#[derive(Debug, PartialEq)]
pub struct Handed<'a> {
    pub student: &'a str,
    /// The system's own number for the student.
    pub id: &'a str,
    /// The file's name as the student had it. Empty for a folder.
    pub own_name: String,
    /// A later upload has a larger one.
    pub upload: u64,
    pub is_from_canvas: bool,
}

pub fn parse(name: &str) -> Option<Handed<'_>> {
    moodle(name).or_else(|| canvas(name))
}

/// `Full Name_123_assignsubmission_file_`, as a folder or before the file's own name.
fn moodle(name: &str) -> Option<Handed<'_>> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let own_name = rest.split_once('_').map_or("", |(_, own)| own).to_owned();
    Some(Handed { student, id, own_name, upload: 0, is_from_canvas: false })
}

/// `lastfirst_123_4567_main.py`, with `LATE_` before the numbers and `-1` after a name that came
/// before; or `lastfirst_123_text.html`.
fn canvas(name: &str) -> Option<Handed<'_>> {
    let (student, rest) = name.split_once('_')?;
    let rest = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest);
    let (id, rest) = rest.split_once('_').filter(|(id, _)| is_number(id))?;
    let (upload, own_name) = match rest {
        "text.html" | "link.html" => (0, rest.to_owned()),
        _ => {
            let (upload, own) = rest.split_once('_')?;
            (upload.parse().ok()?, without_count(own, "-", "").0)
        }
    };
    Some(Handed { student, id, own_name, upload, is_from_canvas: true })
}

/// A file's name without a small number at the end of its stem, and that number or 0.
pub fn without_count(name: &str, before: &str, after: &str) -> (String, u64) {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let parts = stem.strip_suffix(after).and_then(|stem| stem.rsplit_once(before));
    match parts.filter(|(own, count)| !own.is_empty() && count.len() <= 2 && is_number(count)) {
        Some((own, count)) => (format!("{own}{ending}"), count.parse().unwrap_or(0)),
        None => (name.to_owned(), 0),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_tells_its_student_and_its_file() {
        for (name, expected) in [
            ("학생 가_101_assignsubmission_file_", Some(("학생 가", "101", ""))),
            ("A_B_7_assignsubmission_file_my_queens.py", Some(("A_B", "7", "my_queens.py"))),
            ("A_7_assignsubmission_onlinetext", Some(("A", "7", ""))),
            ("ab_12_3456_Main-1.java", Some(("ab", "12", "Main.java"))),
            ("ab_LATE_12_3456_n_queens.py", Some(("ab", "12", "n_queens.py"))),
            ("ab_12_text.html", Some(("ab", "12", "text.html"))),
            ("n_queens_8.py", None),
            ("hw_1_final.py", None),
        ] {
            let found = parse(name);
            assert_eq!(found.as_ref().map(|it| (it.student, it.id, &*it.own_name)), expected);
        }
    }
}
