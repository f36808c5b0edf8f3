//! The commands that need no screen, run as a user runs them.

mod counting;
mod listings;
mod searching;

use assert_cmd::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_nqueens");

fn nqueens(args: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(args.split_whitespace())
        .env("LC_ALL", "C")
        .env_remove("LANGUAGE")
        .env_remove("NO_COLOR");
    command
}

/// Standard output of a command that ends with `status` and says nothing on standard error.
fn output(command: &mut Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).stderr("").get_output().stdout.clone()).unwrap()
}

fn run(args: &str) -> String {
    output(&mut nqueens(args), 0)
}

fn assert_refuses(command: &mut Command, cause: &str) {
    let error =
        String::from_utf8(command.assert().code(2).stdout("").get_output().stderr.clone()).unwrap();
    assert!(
        error.contains(cause) && error.lines().count() <= 2 && !error.contains('\x1b'),
        "wanted {cause}: {error}"
    );
}

fn assert_refused(args: &str, cause: &str) {
    assert_refuses(&mut nqueens(args), cause);
}
