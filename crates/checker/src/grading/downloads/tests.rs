use super::*;

/// Formats each name as `student|id|original name`, or as `-` if no course site uses such a name.
fn read(names: &[&str]) -> Vec<String> {
    let found = parse_submission_names(names, false);
    let shown =
        |name: &SubmissionName| format!("{}|{}|{}", name.student, name.id, name.original_name);
    names.iter().map(|name| found.get(name).map_or("-".to_owned(), shown)).collect()
}

#[test]
fn a_name_gives_its_student_and_its_file() {
    for (name, expected) in [
        ("학생 가_101_assignsubmission_file_", "학생 가|101|"),
        ("A_B_7_assignsubmission_file_my_queens.py", "A_B|7|my_queens.py"),
        ("A_7_assignsubmission_onlinetext", "A|7|"),
        ("Default group_assignsubmission_file", "Default group||"),
        ("ab_12_3456_Main-1.java", "ab|12|Main.java"),
        ("ab_LATE_12_3456_n_queens.py", "ab|12|n_queens.py"),
        ("ab_12_text.html", "ab|12|text.html"),
        ("kim_minsu_101_9001_20201111_hw.py", "kim_minsu|101|20201111_hw.py"),
        ("team_1_101_9001_q.py", "team_1|101|q.py"),
        ("lab_1_LATE_103_9003_q.py", "lab_1|103|q.py"),
        ("LATE_anon_q7Kp2_9003_q.py", "anon_q7Kp2|q7Kp2|q.py"),
        ("HW_3_alee_attempt_2024-09-24-21-26-00_q.py", "alee|alee|q.py"),
        ("HW3_alee_attempt_2024-09-24-21-26-00.txt", "alee|alee|"),
        ("397063-2557369 - Ann Lee - Sep 24, 2024 926 PM", "Ann Lee|397063|"),
        ("1-2 - Ann Lee - Sep 24, 2024 926 PM - a - b.py", "Ann Lee|1|a - b.py"),
        ("n_queens_8.py", "-"),
        ("hw_1_final.py", "-"),
        ("hw_3_20201111_kim.py", "-"),
        ("anon", "-"),
        ("late", "-"),
    ] {
        assert_eq!(read(&[name]), [expected]);
    }
}

#[test]
fn names_that_only_look_like_canvas_names_do_not_merge_students() {
    for names in [
        &["hw_3_20201111_kim.py", "hw_3_20202222_lee.py", "hw_03_20204444_choi.py"][..],
        &["algo_101_20201111_kim.py", "algo_101_20201112_lee.py"],
        &["algo_101_20201111_main.py", "algo_101_20201112_main.py"],
        &["algo_101_20201111_main.py", "algo_101_20209999_queens.py"],
        &["day_3_20201111_queens.py", "day_3_20201112_main.py"],
        &["kim_2024_1_main.py", "lee_2024_2_main.py"],
        &["kim_20201111_3_main.py", "lee_20202222_3_main.py"],
    ] {
        assert!(read(names).iter().all(|parsed| parsed == "-"), "{names:?}: {:?}", read(names));
    }
}

#[test]
fn a_username_may_have_underscores() {
    let names = [
        "HW 3_a_lee_attempt_2024-09-24-21-26-00.txt",
        "HW 3_b_lee_attempt_2024-09-24-21-26-00.txt",
    ];
    assert_eq!(read(&names), ["a_lee|a_lee|", "b_lee|b_lee|"]);
}

#[test]
fn brightspace_times_are_ordered() {
    let times = [
        "Dec 31, 2023 1159 PM",
        "Sep 9, 2024 1205 AM",
        "Sep 9, 2024 926 AM",
        "9 September, 2024 12:10 PM",
        "Sep 9, 2024 105 PM",
        "Sep 24, 2024 100 AM",
        "Oct 1, 2024 100 AM",
    ];
    assert!(times.map(|time| brightspace_time(time).unwrap()).is_sorted_by(|a, b| a < b));
}

#[test]
fn a_feedback_page_gets_the_name_that_the_site_expects() {
    for (name, expected) in [
        ("A_B_7_assignsubmission_file", "A B_7_assignsubmission_file_/feedback.html"),
        ("team_1_LATE_101_9001_q.py", "team1_101_9001_feedback.html"),
        ("anon_Ab3xZ_9001_q.py", "anon_Ab3xZ_9001_feedback.html"),
    ] {
        assert_eq!(
            parse_submission_names(&[name], false)[name].feedback_name.as_deref(),
            Some(expected)
        );
    }
}
