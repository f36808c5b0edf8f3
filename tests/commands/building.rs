//! Builds and runs our own listings with the plain tools, each of which is started as seldom as it can be.

use std::sync::LazyLock;

use assert_cmd::Command;
use tempfile::TempDir;

#[derive(PartialEq)]
pub enum Warnings {
    Allowed,
    Denied,
}

pub struct Built<'a> {
    code: &'a str,
    folder: TempDir,
}

impl<'a> Built<'a> {
    pub fn new(code: &'a str, listings: &[String], warnings: Warnings) -> Built<'a> {
        let built = Built { code, folder: tempfile::tempdir().unwrap() };
        match code {
            "java" => built.compile_java(listings, warnings),
            "cpp" => built.compile_cpp(listings, warnings),
            _ => {
                for (index, listing) in listings.iter().enumerate() {
                    built.write(index, "main.py", listing);
                }
            }
        }
        built
    }

    /// Each has a package of its own, so that one run of the compiler serves all.
    fn compile_java(&self, listings: &[String], warnings: Warnings) {
        let mut javac = Command::new("javac");
        javac.current_dir(&self.folder).arg("-J-XX:TieredStopAtLevel=1");
        if warnings == Warnings::Denied {
            javac.args(["-Xlint:all", "-Werror"]);
        }
        for (index, listing) in listings.iter().enumerate() {
            javac.arg(self.write(index, "Main.java", &format!("package p{index}; {listing}")));
        }
        javac.assert().success();
    }

    fn compile_cpp(&self, listings: &[String], warnings: Warnings) {
        for (index, listing) in listings.iter().enumerate() {
            let mut compiler = Command::new("g++");
            compiler.current_dir(&self.folder).arg(self.write(index, "main.cpp", listing));
            if warnings == Warnings::Denied {
                compiler.args(["-std=c++11", "-Wall", "-Wextra", "-Werror"]);
            }
            compiler.args(["-o", &format!("p{index}/main")]).assert().success();
        }
    }

    /// Returns its path within the folder.
    fn write(&self, index: usize, name: &str, text: &str) -> String {
        let path = format!("p{index}/{name}");
        std::fs::create_dir(self.folder.path().join(format!("p{index}"))).unwrap();
        std::fs::write(self.folder.path().join(&path), text).unwrap();
        path
    }

    pub fn printed(&self, index: usize, n: usize) -> String {
        let (mut command, arguments) = match self.code {
            "java" => {
                (Command::new("java"), format!("-XX:TieredStopAtLevel=1 -cp . p{index}.Main"))
            }
            "cpp" => {
                (Command::new(self.folder.path().join(format!("p{index}/main"))), String::new())
            }
            _ => (python(), format!("p{index}/main.py")),
        };
        command.args(arguments.split_whitespace()).current_dir(&self.folder);
        let printed = command.write_stdin(format!("{n}\n")).unwrap().stdout;
        String::from_utf8(printed).unwrap().replace('\r', "")
    }
}

/// The interpreter with no site packages. What is on the path may be a slow script that starts it.
pub fn python() -> Command {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        let asking = ["-X", "utf8", "-c", "import sys; print(sys.executable)"];
        String::from_utf8(Command::new("python3").args(asking).unwrap().stdout).unwrap()
    });
    let mut python = Command::new(PATH.trim());
    python.arg("-S");
    python
}
