//! Follows a student's file: it tells when that is saved, and builds and inspects it again when asked.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::SystemTime;

use super::{BuildError, Inspection, Stop, Task, Terms, source_file};
use crate::analysis::news::News;
use nqueens_text::Message;

/// When a file was written, and its length. An editor may take it away for a moment as it saves.
type Stamp = Option<(SystemTime, u64)>;

pub struct Follower {
    path: PathBuf,
    /// The file of the search, which may be another, and how it was at the last look.
    watched: PathBuf,
    helper: Stamp,
    terms: Terms,
    /// Of the version that was last reported, and of the last look.
    reported: Stamp,
    seen: Stamp,
    /// The last run, which goes on until a new build is there.
    inspection: Inspection,
    building: Option<JoinHandle<Result<Task, Message>>>,
    /// That of the newest build.
    stop: Stop,
}

impl Follower {
    /// Starts to inspect a first build, of a file that had this `stamp` as it was read.
    pub fn start(task: Task, stamp: Stamp) -> Follower {
        let watched = task.watched().path;
        Follower {
            path: task.build.plan.source.path.clone(),
            watched: watched.clone(),
            helper: Follower::stamp(&watched),
            terms: task.terms.clone(),
            reported: stamp,
            seen: stamp,
            stop: task.build.stop().clone(),
            inspection: Inspection::start(task),
            building: None,
        }
    }

    pub fn stamp(path: &Path) -> Stamp {
        let file = path.metadata().ok()?;
        Some((file.modified().ok()?, file.len()))
    }

    /// All that has happened since the last call. It is to be called every few frames: a save is
    /// reported once the file has stayed the same from one call to the next.
    pub fn news(&mut self) -> Vec<News> {
        let mut news: Vec<News> = self.inspection.news.try_iter().collect();
        if let Some(building) = self.building.take_if(|building| building.is_finished()) {
            match building.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(task) => {
                    news.push(News::Started(task.watched()));
                    self.inspection = Inspection::start(task);
                }
                Err(cause) => news.push(News::Unbuilt(cause)),
            }
        }
        let stamp = Follower::stamp(&self.path);
        let helper = Follower::stamp(&self.watched);
        if std::mem::replace(&mut self.helper, helper) != helper && self.watched != self.path {
            self.reported = None;
        } else if stamp.is_some() && stamp == self.seen && stamp != self.reported {
            self.reported = stamp;
            news.push(News::Saved);
        }
        self.seen = stamp;
        news
    }

    /// Builds the file as it is now, and then inspects that.
    pub fn run_again(&mut self) {
        self.stop_building();
        self.stop = Stop::on(self.stop.interrupt.clone());
        let path = self.path.clone();
        let stop = self.stop.clone();
        let terms = self.terms.clone();
        self.building = Some(std::thread::spawn(move || {
            Task::new(source_file::read(&path)?, terms, &stop).map_err(BuildError::cause)
        }));
    }

    pub fn stop_fixing(&mut self) {
        self.inspection.fixing.request();
    }

    fn stop_building(&mut self) {
        if let Some(building) = self.building.take() {
            self.stop.request();
            let _ = building.join();
        }
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.stop_building();
    }
}
