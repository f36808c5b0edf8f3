//! Detects whether this machine has a sandbox. The tests also pass on a machine without a sandbox.

use std::process::Command;
use std::sync::LazyLock;

pub fn has_sandbox() -> bool {
    static FOUND: LazyLock<bool> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.py"), "").unwrap();
        let mut grade = Command::new(env!("CARGO_BIN_EXE_nqueens"));
        grade.args(["grade", "4", "a.py", "--lang", "en"]).env("PATH", "");
        let errors = grade.current_dir(&folder).output().unwrap().stderr;
        !String::from_utf8(errors).unwrap().contains("no working sandbox")
    });
    *FOUND
}
