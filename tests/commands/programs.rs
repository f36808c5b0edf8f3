//! A folder of programs, and the tools that they need.

use std::path::PathBuf;

pub use nqueens_testing::can_run;
use serde_json::Value;

use super::*;

pub fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/programs/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// A student's folder, with a temporary folder of its own to see what is left behind.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        std::fs::create_dir(desk.path(".tmp")).unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
            std::fs::write(desk.path(name), text).unwrap();
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn nqueens(&self, args: &str) -> Command {
        let mut command = nqueens(args);
        command.current_dir(self.0.path()).env("TMPDIR", self.path(".tmp"));
        command
    }

    pub fn json(&self, args: &str, status: i32) -> Value {
        serde_json::from_str(&output(
            &mut self.nqueens(&format!("run {args} --report --format json")),
            status,
        ))
        .unwrap()
    }

    pub fn assert_tidy(&self) {
        assert_eq!(self.path(".tmp").read_dir().unwrap().count(), 0);
    }
}
