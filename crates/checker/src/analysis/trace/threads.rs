//! Puts the lines of a program's threads one after another, since a board shows one search at a time.

use std::collections::BTreeMap;

#[derive(Default)]
struct Held {
    lines: String,
    depth: usize,
}

/// The first thread's lines pass at once. Another's are held until its outermost call has ended.
#[derive(Default)]
pub struct Threads {
    first: Option<String>,
    /// `None` while the first thread writes.
    writer: Option<String>,
    held: BTreeMap<String, Held>,
    finished: Vec<String>,
}

impl Threads {
    /// Whether this line is dealt with here.
    pub fn holds(&mut self, line: &str) -> bool {
        if let Some(name) = line.strip_prefix("thread\t") {
            let first = self.first.get_or_insert_with(|| name.to_owned());
            self.writer = (first != name).then(|| name.to_owned());
            return true;
        }
        let Some(writer) = &self.writer else { return false };
        let held = self.held.entry(writer.clone()).or_default();
        if line.starts_with("call\t") {
            if held.depth == 0 && !held.lines.is_empty() {
                self.finished.push(std::mem::take(&mut held.lines));
            }
            held.depth += 1;
        } else if line.starts_with("return") {
            held.depth = held.depth.saturating_sub(1);
        }
        held.lines.extend([line, "\n"]);
        true
    }

    /// The calls that have ended, or at the end of the trace all of them.
    pub fn release(&mut self, is_end: bool) -> Vec<String> {
        let ended = self.held.values_mut().filter(|held| is_end || held.depth == 0);
        self.finished.extend(ended.map(|held| std::mem::take(&mut held.lines)));
        self.held.retain(|_, held| !held.lines.is_empty());
        std::mem::take(&mut self.finished)
    }
}
