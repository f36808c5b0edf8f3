//! Watches a student's file, reports when it is saved, and diagnoses it again on request.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::background_diagnosis::BackgroundDiagnosis;
use super::error::BuildError;
use super::process::StopToken;
use super::screen_run::RunKind;
use super::source_file;
use crate::analysis::program::Source;
use crate::analysis::run_update::RunUpdate;

/// A file's modification time and length. It is `None` while the file is missing, as it may be for
/// a moment while an editor saves it.
type FileVersion = Option<(SystemTime, u64)>;

pub struct FileWatcher {
    path: PathBuf,
    /// The file version that was last reported as saved.
    reported_version: FileVersion,
    /// The file version that the last poll saw.
    polled_version: FileVersion,
    /// The path and the last polled version of the file that contains the search, which may not be
    /// the file at `path`.
    search_file: Option<(PathBuf, FileVersion)>,
    kind: RunKind,
    stop: StopToken,
    /// The run that is on screen. It continues until a newer version of the program has been built.
    current: Option<BackgroundDiagnosis>,
    building: Option<BackgroundDiagnosis>,
    /// The updates that the next poll will return.
    pending: Vec<RunUpdate>,
}

impl FileWatcher {
    /// Starts to watch `path`. Call this before reading the file, so that no save is missed.
    pub fn new(path: &Path, kind: RunKind, stop: &StopToken) -> FileWatcher {
        let version = version_of(path);
        FileWatcher {
            path: path.to_owned(),
            reported_version: version,
            polled_version: version,
            search_file: None,
            kind,
            stop: stop.clone(),
            current: None,
            building: None,
            pending: Vec::new(),
        }
    }

    /// Starts the first diagnosis and waits for its build. Returns the file that holds the search.
    pub fn start_first_diagnosis(&mut self) -> Result<Source, BuildError> {
        let inspection = self.start_diagnosis()?;
        let source = inspection.built.recv().expect("the build is always reported")?;
        self.watch_search_file(&source.path);
        self.current = Some(inspection);
        Ok(source)
    }

    /// Rebuilds the program from the current file. The new run replaces the current run if the
    /// build succeeds.
    pub fn run_again(&mut self) {
        self.building = None;
        match self.start_diagnosis() {
            Ok(inspection) => self.building = Some(inspection),
            Err(error) => self.pending.push(RunUpdate::BuildFailed(error.cause())),
        }
    }

    pub fn stop_fix_search(&mut self) {
        if let Some(inspection) = &self.current {
            inspection.stop_fix_search();
        }
    }

    /// Returns all the updates since the last call. The event loop should call this every few
    /// frames.
    pub fn poll_updates(&mut self) -> Vec<RunUpdate> {
        let mut updates = std::mem::take(&mut self.pending);
        if let Some(inspection) = &self.current {
            updates.extend(inspection.updates.try_iter());
        }
        let built = self.building.as_ref().and_then(|inspection| inspection.built.try_recv().ok());
        match built {
            Some(Ok(source)) => {
                self.watch_search_file(&source.path);
                updates.push(RunUpdate::Started(source));
                self.current = self.building.take();
            }
            Some(Err(error)) => {
                updates.push(RunUpdate::BuildFailed(error.cause()));
                self.building = None;
            }
            None => {}
        }
        if self.poll_for_save() {
            updates.push(RunUpdate::Saved);
        }
        updates
    }

    /// Watches `path` as the file that contains the search, which can change after an edit. If that
    /// file is already watched, its recorded version is kept, so that a save during the build is
    /// not missed.
    fn watch_search_file(&mut self, path: &Path) {
        let is_watched = self.search_file.as_ref().is_some_and(|(watched, _)| watched == path);
        if !is_watched {
            self.search_file = Some((path.to_owned(), version_of(path)));
        }
    }

    fn start_diagnosis(&self) -> Result<BackgroundDiagnosis, BuildError> {
        let source = source_file::read(&self.path).map_err(BuildError::Setup)?;
        Ok(BackgroundDiagnosis::start(source, self.kind.clone(), &self.stop))
    }

    /// Returns whether the file has been saved. A save counts once the file has stayed the same
    /// from one poll to the next.
    fn poll_for_save(&mut self) -> bool {
        let version = version_of(&self.path);
        let is_settled = version.is_some() && version == self.polled_version;
        self.polled_version = version;
        if let Some((path, known_version)) = &mut self.search_file
            && *path != self.path
            && *known_version != version_of(path)
        {
            *known_version = version_of(path);
            self.reported_version = None;
            return false;
        }
        if !is_settled || version == self.reported_version {
            return false;
        }
        self.reported_version = version;
        true
    }
}

fn version_of(path: &Path) -> FileVersion {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::runner::RunOptions;

    fn wait_for(watcher: &mut FileWatcher, is_wanted: fn(&RunUpdate) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !watcher.poll_updates().iter().any(is_wanted) {
            assert!(Instant::now() < deadline, "the update never came");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[test]
    fn a_save_is_noticed_after_the_search_moves_to_another_file() {
        if !nqueens_testing::has_toolchain_for("main.py") {
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let main = folder.path().join("main.py");
        let solver = folder.path().join("solver.py");
        let search = "def solve(n):\n    return solve(n - 1) if n else 2\n";
        std::fs::write(&main, format!("{search}print(solve(int(input())))\n")).unwrap();
        let mut watcher =
            FileWatcher::new(&main, RunKind::Queens(RunOptions::new(4)), &StopToken::default());
        watcher.start_first_diagnosis().map_err(|_| "the program should build").unwrap();

        std::fs::write(&solver, search).unwrap();
        std::fs::write(&main, "from solver import solve\nprint(solve(int(input())))\n").unwrap();
        wait_for(&mut watcher, |update| matches!(update, RunUpdate::Saved));
        watcher.run_again();
        wait_for(&mut watcher, |update| matches!(update, RunUpdate::Started(_)));

        std::fs::write(&solver, format!("{search}# saved again\n")).unwrap();
        wait_for(&mut watcher, |update| matches!(update, RunUpdate::Saved));
    }
}
