//! What a course site's name for a file or a folder says.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SubmissionName {
    pub site: Site,
    pub student: String,
    /// The site's own id for the student. It is empty for Moodle's default group.
    pub id: String,
    /// The name that the student gave the file. It is empty for a folder.
    pub own_name: String,
    /// Larger for a later upload.
    pub upload: u64,
    /// Whether a number was taken off `own_name`. The site may have added it, or the student.
    pub is_renumbered: bool,
    /// False if an ordinary name may have been taken for the site's.
    pub is_certain: bool,
    /// The path under which the site takes a feedback page back.
    pub feedback_name: Option<String>,
}

impl SubmissionName {
    pub(super) fn new(site: Site, student: &str, id: &str, own_name: &str) -> SubmissionName {
        SubmissionName {
            site,
            student: if student.is_empty() { id } else { student }.to_owned(),
            id: id.to_owned(),
            own_name: own_name.to_owned(),
            upload: 0,
            is_renumbered: false,
            is_certain: true,
            feedback_name: None,
        }
    }
}
