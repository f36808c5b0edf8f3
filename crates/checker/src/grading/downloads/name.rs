//! The information in the name that a course site gives to a file or a folder.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CourseSite {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SubmissionName {
    pub site: CourseSite,
    pub student: String,
    /// The course site's id for the student. It is empty for a submission from Moodle's default
    /// group, which has no id.
    pub id: String,
    /// The name that the student gave the file. It is empty for a folder.
    pub original_name: String,
    /// A number that is larger for a later upload.
    pub upload: u64,
    /// Whether a trailing number was removed from the file name. Either the site or the student may
    /// have added that number.
    pub is_renumbered: bool,
    /// False if an ordinary file name may have been mistaken for a course site's name.
    pub is_certain: bool,
    /// The path that a feedback page must have to be uploaded to the site.
    pub feedback_name: Option<String>,
}

impl SubmissionName {
    pub(super) fn new(
        site: CourseSite,
        student: &str,
        id: &str,
        original_name: &str,
    ) -> SubmissionName {
        SubmissionName {
            site,
            student: if student.is_empty() { id } else { student }.to_owned(),
            id: id.to_owned(),
            original_name: original_name.to_owned(),
            upload: 0,
            is_renumbered: false,
            is_certain: true,
            feedback_name: None,
        }
    }
}
