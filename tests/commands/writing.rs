//! Tests of the output files that commands create, and of writes that fail.

use super::programs::TempFolder;
use super::*;

#[test]
fn the_output_option_writes_a_file_and_does_not_overwrite_it() {
    for args in [
        "trace 4",
        "solve 6",
        "stats 4-5 --format csv",
        "code",
        "completions powershell",
        "man",
        "worksheet 4 --seed 1",
    ] {
        let folder = TempFolder::with_files(&[]);
        assert_eq!(stdout_of(&mut folder.nqueens(&format!("{args} -o a.md")), 0), "");
        assert_eq!(std::fs::read_to_string(folder.path("a.md")).unwrap(), run(args), "{args}");
        assert_command_rejected(&mut folder.nqueens(&format!("{args} -o a.md")), "--force");
    }
}

#[test]
fn a_failure_keeps_the_old_file_and_does_not_mention_the_temporary_file() {
    let folder = TempFolder::with_files(&[("a.txt", "old")]);
    assert_command_rejected(
        &mut folder.nqueens("trace 4 --from 999 -o a.txt --force"),
        "past the end",
    );
    assert_eq!(std::fs::read_to_string(folder.path("a.txt")).unwrap(), "old");
    let error =
        folder.nqueens("code -o nowhere/a.java").assert().code(2).get_output().stderr.clone();
    let error = String::from_utf8(error).unwrap();
    assert!(error.contains("a.java") && !error.contains(".nqueens"), "{error}");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
    folder.assert_no_temp_files();
}

#[cfg(unix)]
#[test]
fn force_writes_through_a_symlink_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = TempFolder::with_files(&[("real.txt", "old")]);
    std::fs::set_permissions(folder.path("real.txt"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.txt", folder.path("link.txt")).unwrap();
    stdout_of(&mut folder.nqueens("export 4 -o link.txt --force"), 0);
    assert!(folder.path("link.txt").is_symlink());
    assert!(std::fs::read_to_string(folder.path("real.txt")).unwrap().contains("step 0"));
    assert_eq!(folder.path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn a_verdict_that_cannot_be_written_is_an_error() {
    let wrong = temp_file(b"5");
    let full = std::fs::File::create("/dev/full").unwrap();
    let mut command = std::process::Command::new(BINARY);
    let result = command
        .args(["check", "6", "--lang", "en"])
        .arg(wrong.path())
        .stdout(full)
        .output()
        .unwrap();
    assert_eq!(result.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&result.stderr).contains("cannot write"));
}

#[test]
fn a_gifs_frame_delays_average_to_the_requested_speed() {
    for speed in [3, 30, 200] {
        let folder = TempFolder::with_files(&[]);
        let mut export = folder.nqueens(&format!("export 4 --to 60 --speed {speed} -o a.gif"));
        stdout_of(export.env("NQUEENS_REDUCED_MOTION", "1"), 0);
        let mut decoder =
            gif::Decoder::new(std::fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
        let delays: Vec<u16> =
            std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)).collect();
        let before_last: u16 = delays[..delays.len() - 1].iter().sum();
        assert!(
            before_last.abs_diff(6_000 / speed) <= 1 && delays.iter().all(|&delay| delay >= 2),
            "{delays:?}"
        );
    }
}

#[test]
fn java_and_cpp_listings_are_ascii_in_any_language() {
    for args in ["--code java", "--code cpp --algorithm scan", "--starter"] {
        assert!(run(&format!("code {args} --lang ko")).is_ascii(), "{args}");
    }
    assert!(run("code --code python --starter --lang ko").contains("되돌리기"));
}
