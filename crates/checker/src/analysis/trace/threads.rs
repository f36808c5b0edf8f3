//! Reorders the trace lines of a program's threads so that they are not interleaved, because the
//! board shows one search at a time.

use std::collections::BTreeMap;

#[derive(Default)]
struct ThreadBuffer {
    lines: String,
    depth: usize,
}

/// The first thread's lines are passed through at once. Any other thread's lines are buffered until
/// its outermost call has returned.
#[derive(Default)]
pub struct ThreadBuffers {
    first: Option<String>,
    /// The thread that is writing now, or `None` if that is the first thread.
    writer: Option<String>,
    buffers: BTreeMap<String, ThreadBuffer>,
    finished: Vec<String>,
}

impl ThreadBuffers {
    /// Buffers a line of another thread, or notes a switch of threads. Returns false if the line
    /// belongs to the first thread, so that the caller must read it.
    pub fn buffer_line(&mut self, line: &str) -> bool {
        if let Some(name) = line.strip_prefix("thread\t") {
            let first = self.first.get_or_insert_with(|| name.to_owned());
            self.writer = if first == name { None } else { Some(name.to_owned()) };
            return true;
        }
        let Some(writer) = &self.writer else { return false };
        let buffer = self.buffers.entry(writer.clone()).or_default();
        if line.starts_with("call\t") {
            if buffer.depth == 0 && !buffer.lines.is_empty() {
                self.finished.push(std::mem::take(&mut buffer.lines));
            }
            buffer.depth += 1;
        } else if line.starts_with("return") {
            buffer.depth = buffer.depth.saturating_sub(1);
        }
        buffer.lines.extend([line, "\n"]);
        true
    }

    /// Removes and returns the lines of each outermost call that has returned.
    pub fn take_finished(&mut self) -> Vec<String> {
        self.take_where(|buffer| buffer.depth == 0)
    }

    /// Removes and returns the lines of every buffered call, whether or not it has returned.
    pub fn take_all(&mut self) -> Vec<String> {
        self.take_where(|_| true)
    }

    fn take_where(&mut self, is_ready: impl Fn(&ThreadBuffer) -> bool) -> Vec<String> {
        let ended = self.buffers.values_mut().filter(|buffer| is_ready(buffer));
        self.finished.extend(ended.map(|buffer| std::mem::take(&mut buffer.lines)));
        self.buffers.retain(|_, buffer| !buffer.lines.is_empty());
        std::mem::take(&mut self.finished)
    }
}
