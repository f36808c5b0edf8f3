//! Builds and runs the built-in code listings with the standard compilers, starting each compiler
//! as few times as possible.

use std::sync::LazyLock;

use assert_cmd::Command;
use tempfile::TempDir;

#[derive(PartialEq)]
pub enum Warnings {
    Allowed,
    Denied,
}

pub struct CompiledListings<'a> {
    code: &'a str,
    folder: TempDir,
}

impl<'a> CompiledListings<'a> {
    pub fn new(code: &'a str, listings: &[String], warnings: Warnings) -> CompiledListings<'a> {
        let compiled = CompiledListings { code, folder: tempfile::tempdir().unwrap() };
        match code {
            "java" => compiled.compile_java(listings, warnings),
            "cpp" => compiled.compile_cpp(listings, warnings),
            _ => {
                for (index, listing) in listings.iter().enumerate() {
                    compiled.write_listing(index, "main.py", listing);
                }
            }
        }
        compiled
    }

    /// Puts each listing in its own Java package, so that one run of `javac` compiles all the
    /// listings.
    fn compile_java(&self, listings: &[String], warnings: Warnings) {
        let mut javac = Command::new("javac");
        javac.current_dir(&self.folder).arg("-J-XX:TieredStopAtLevel=1");
        if warnings == Warnings::Denied {
            javac.args(["-Xlint:all", "-Werror"]);
        }
        for (index, listing) in listings.iter().enumerate() {
            javac.arg(self.write_listing(
                index,
                "Main.java",
                &format!("package p{index}; {listing}"),
            ));
        }
        javac.assert().success();
    }

    fn compile_cpp(&self, listings: &[String], warnings: Warnings) {
        for (index, listing) in listings.iter().enumerate() {
            let mut compiler = Command::new("g++");
            compiler.current_dir(&self.folder).arg(self.write_listing(index, "main.cpp", listing));
            if warnings == Warnings::Denied {
                compiler.args(["-std=c++11", "-Wall", "-Wextra", "-Werror"]);
            }
            compiler.args(["-o", &format!("p{index}/main")]).assert().success();
        }
    }

    /// Writes a listing to its own subfolder, and returns the path of the file relative to the
    /// build folder.
    fn write_listing(&self, index: usize, name: &str, text: &str) -> String {
        let path = format!("p{index}/{name}");
        std::fs::create_dir(self.folder.path().join(format!("p{index}"))).unwrap();
        std::fs::write(self.folder.path().join(&path), text).unwrap();
        path
    }

    pub fn run_listing(&self, index: usize, n: usize) -> String {
        let (mut command, arguments) = match self.code {
            "java" => {
                (Command::new("java"), format!("-XX:TieredStopAtLevel=1 -cp . p{index}.Main"))
            }
            "cpp" => {
                (Command::new(self.folder.path().join(format!("p{index}/main"))), String::new())
            }
            _ => (python_command(), format!("p{index}/main.py")),
        };
        command.args(arguments.split_whitespace()).current_dir(&self.folder);
        let printed = command.write_stdin(format!("{n}\n")).unwrap().stdout;
        String::from_utf8(printed).unwrap().replace('\r', "")
    }
}

/// Returns a command that starts Python without site packages. The interpreter is started directly,
/// because the `python3` on the PATH may be a slow wrapper script.
pub fn python_command() -> Command {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        let print_path = ["-X", "utf8", "-c", "import sys; print(sys.executable)"];
        String::from_utf8(Command::new("python3").args(print_path).unwrap().stdout).unwrap()
    });
    let mut python = Command::new(PATH.trim());
    python.arg("-S");
    python
}
