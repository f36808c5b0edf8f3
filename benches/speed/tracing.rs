//! Tracing a student's program, against building and running it, and against an earlier build.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::pty::{BINARY, Terminal, command};
use crate::screen::peak_megabytes;
use crate::{sample, time};

const SEARCH: &str = "
STATIC int n, total, at[20];
STATIC int fits(int row, int col) {
    for (int k = 0; k < row; k++)
        if (at[k] == col || at[k] - col == row - k || col - at[k] == row - k) return 0;
    return 1;
}
STATIC void place(int row) {
    if (row == n) {
        total++;
        return;
    }
    for (int col = 0; col < n; col++) {
        if (fits(row, col) == 1) {
            at[row] = col;
            place(row + 1);
        }
    }
}
";

/// A file's name, its text with `READ` where N is set, how it reads N, and how it is built and run.
pub fn programs() -> [(&'static str, String, &'static str, &'static str); 3] {
    let (native, java) = (SEARCH.replace("STATIC ", ""), SEARCH.replace("STATIC", "static"));
    let java = java.replace(", at[20]", ", at[] = new int[20]");
    let main = "READ; place(0);";
    [
        (
            "a.c",
            format!("#include <stdio.h>{native}int main() {{ {main} printf(\"%d\", total); }}"),
            "scanf(\"%d\", &n)",
            "gcc a.c && ./a.out",
        ),
        (
            "a.cpp",
            format!("#include <iostream>{native}int main() {{ {main} std::cout << total; }}"),
            "std::cin >> n",
            "g++ a.cpp && ./a.out",
        ),
        (
            "Main.java",
            format!(
                "public class Main {{{java}public static void main(String[] args) {{ {main} System.out.println(total); }} }}"
            ),
            "n = new java.util.Scanner(System.in).nextInt()",
            "javac Main.java && java Main",
        ),
    ]
}

pub fn shell(folder: &Path, script: &str, runs: usize) -> Duration {
    let run = || {
        Command::new("sh").args(["-c", script]).current_dir(folder).stdout(Stdio::null()).status()
    };
    sample(runs, || time(|| run().unwrap())).0
}

/// Queens placed a second, beyond what N=4 takes. A larger board has more lines to each queen.
fn rate(folder: &Path, binary: &str, name: &str, (n, placed): (usize, f64), runs: usize) -> f64 {
    let report = |n| shell(folder, &format!("{binary} run {n} {name} --format json"), runs);
    (placed - 16.0) / report(n).saturating_sub(report(4)).as_secs_f64()
}

pub fn run() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    for (name, text, read, plainly) in programs() {
        for (what, sets_n) in [("N=8 built in", "n = 8"), ("N=6", read)] {
            std::fs::write(folder.join(name), text.replace("READ", sets_n)).unwrap();
            let plain = shell(folder, &format!("echo 6 | ({plainly})"), 7);
            let ours = shell(folder, &format!("{BINARY} run 6 {name} --format json"), 7);
            println!(
                "{name}, {what}: report in {ours:.0?}, {:.1}× a build and run ({plain:.0?})",
                ours.div_duration_f64(plain)
            );
        }
        if let Ok(earlier) = std::env::var("NQUEENS_BASELINE") {
            let (now, then) = (
                rate(folder, BINARY, name, (8, 2056.0), 7),
                rate(folder, &earlier, name, (6, 152.0), 1),
            );
            println!(
                "{name}: {now:.0} queens traced a second, {:.0}× the earlier build",
                now / then
            );
        }
        let mut nqueens = command(BINARY, &["run", "11", name]);
        nqueens.cwd(folder);
        let mut terminal = Terminal::spawn(nqueens, 160, 48);
        terminal.expect("lines only").send(">").expect("at its limit");
        println!("{name}: {:.0} MB on screen at the trace's limit", peak_megabytes(&terminal));
    }
}
