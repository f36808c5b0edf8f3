//! The queens and the last event, whether a machine or a hand made them.

use crate::app::{App, Mode};
use crate::classroom::{Answer, Remark};
use crate::engine::{Event, Square};

pub struct Moment<'a> {
    pub queens: &'a [Square],
    pub event: Option<Event>,
    /// The square whose cells and lines are picked out.
    pub focus: Option<Square>,
    /// What a question's cursor is on.
    pub cursor: Option<Answer>,
}

impl Moment<'_> {
    pub fn of(app: &App) -> Moment<'_> {
        let run = app.player.run();
        if let Mode::Manual(manual) = &app.mode {
            let event = if let Remark::Did(event) = manual.remark { Some(event) } else { None };
            return Moment {
                queens: manual.queens(),
                event,
                focus: Some(manual.cursor),
                cursor: None,
            };
        }
        match app.open_question() {
            Some(asking) => Moment {
                queens: run.queens(),
                event: None,
                focus: None,
                cursor: Some(asking.cursor(run)),
            },
            None => {
                Moment { queens: run.queens(), event: run.last(), focus: run.focus(), cursor: None }
            }
        }
    }
}
