//! Trying edits of a student's program, against building and running each afresh.

use std::process::Command;

use crate::pty::BINARY;
use crate::time;
use crate::tracing::{programs, shell};

pub fn run() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    for (name, text, read, plainly) in programs() {
        // No small edit mends this, so the search goes through all that it has time for.
        let text = text.replace("READ", &format!("{read}; total = n * n * 1009 + 77777 / n + 313"));
        std::fs::write(folder.join(name), text.replace("total++", "total += 7 * row + 40"))
            .unwrap();
        let afresh = shell(folder, &format!("echo 6 | ({plainly})"), 7);
        let (mut command, mut report) = (Command::new(BINARY), Vec::new());
        command.args(["run", "6", name, "--format", "json"]).current_dir(folder);
        let took = time(|| report = command.output().unwrap().stdout);
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        let said = report["unfixed"].as_str().expect("no fix is found").replace(',', "");
        let tried = said.split(' ').filter_map(|word| word.parse::<u32>().ok()).max().unwrap();
        let rate = f64::from(tried) / took.as_secs_f64();
        println!(
            "{name}: {tried} edits in {took:.1?}, {rate:.0} a second, {:.0}× afresh ({afresh:.0?} each)",
            rate * afresh.as_secs_f64()
        );
    }
}
