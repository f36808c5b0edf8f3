//! Helpers for the tests that run student programs in a temporary folder.

use std::path::PathBuf;

pub use nqueens_testing::has_toolchain_for;
use serde_json::Value;

use super::*;

pub fn read_sample_program(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/programs/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// A temporary working folder for a test. It contains a separate `TMPDIR`, so that the test can
/// detect leftover temporary files.
pub struct TempFolder(tempfile::TempDir);

impl TempFolder {
    pub fn with_files(files: &[(&str, &str)]) -> TempFolder {
        let folder = TempFolder(tempfile::tempdir().unwrap());
        std::fs::create_dir(folder.path(".tmp")).unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            std::fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn nqueens(&self, args: &str) -> Command {
        let mut command = nqueens(args);
        command.current_dir(self.0.path()).env("TMPDIR", self.path(".tmp"));
        command
    }

    /// Runs `nqueens run --report`, checks the exit status, and returns the parsed JSON report.
    pub fn json_report(&self, args: &str, status: i32) -> Value {
        serde_json::from_str(&stdout_of(
            &mut self.nqueens(&format!("run {args} --report --format json")),
            status,
        ))
        .unwrap()
    }

    pub fn assert_no_temp_files(&self) {
        assert_eq!(self.path(".tmp").read_dir().unwrap().count(), 0);
    }
}
