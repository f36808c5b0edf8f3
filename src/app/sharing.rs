//! Saving the picture on screen, and the command that brings its step back.

use super::{App, Mode, Overlay, Prefs};
use crate::text::{Message, command, msg};

impl App {
    /// A file name for the picture, without its ending.
    pub fn picture_name(&self) -> String {
        format!("nqueens-{}-step-{}", self.search().n, self.position())
    }

    pub fn command(&self) -> String {
        let (search, Prefs { base, lang, code, theme, ascii, .. }) = (self.search(), self.prefs);
        let (n, step) = (search.n, format!("--step {}", self.position()));
        let board = command::board_options(search, base);
        let mut words = match (&self.mode, &self.replay) {
            (Mode::Manual(manual), _) => [
                vec![format!("nqueens manual {n}")],
                command::board_options(&manual.as_puzzle(), base),
            ]
            .concat(),
            (Mode::Race(race), _) => {
                let [left, right] = race.runs().map(|run| run.search().algorithm.name());
                [vec![format!("nqueens compare {n} {left} {right}")], board, vec![step]].concat()
            }
            (Mode::Watch, Some(watched)) => {
                let file = watched.file.as_deref().map(command::quoted);
                [vec![format!("nqueens replay {n}")], Vec::from_iter(file), board, vec![step]]
                    .concat()
            }
            (Mode::Watch, None) => vec![command::watch(search, base), step],
        };
        let usual = Prefs::default();
        words.extend((lang != usual.lang).then(|| format!("--lang {}", lang.code())));
        words.extend((code != usual.code).then(|| format!("--code {}", code.into_str())));
        words.extend((theme != usual.theme).then(|| format!("--theme {}", theme.into_str())));
        words.extend(ascii.then(|| "--ascii".to_owned()));
        words.join(" ")
    }

    /// Shows the name of the file that the picture went to, or why it did not.
    pub fn saved(&mut self, outcome: Result<String, Message>) {
        let outcome = outcome.map_or_else(
            |error| msg!("notice.not-saved", cause = error),
            |file| msg!("notice.saved", file = file),
        );
        self.overlay = Some(Overlay::Saved(outcome));
    }
}
