//! Predict the next steps.

use super::writer::{Exercise, Writer, table};
use nqueens_text::{msg, sentence};

const PREDICTED: usize = 6;

pub fn exercise(writer: &mut Writer) -> Exercise {
    let mut run = writer.pick(PREDICTED);
    let task = writer.task_with_board("sheet.predict-task", &run);
    let mut rows = Vec::new();
    while rows.len() < PREDICTED
        && let Some(event) = run.step()
    {
        let square = event
            .square()
            .map(|square| writer.names.coordinates(square).text(writer.lang))
            .unwrap_or_default();
        let said =
            sentence::describe_step(&run, &run.snapshot(), writer.listing, writer.names.base)
                .text(writer.lang)
                .replace('_', "\\_")
                .replace('[', "\\[");
        rows.push(vec![
            run.steps().to_string(),
            writer.lang.get(&format!("event.{}", event.into_str())).into(),
            square,
            said,
        ]);
    }
    let headings = ["sheet.step", "sheet.event", "sheet.square", "sheet.why"]
        .map(|key| writer.lang.get(key).to_owned())
        .to_vec();
    let blanks = rows.iter().map(|row| {
        [row[0].clone()].into_iter().chain([8, 5, 30].map(|width| "\\_".repeat(width))).collect()
    });
    Exercise {
        title: msg!("sheet.predict"),
        task: format!("{task}\n\n{}", table(headings.clone(), blanks)),
        answer: table(headings, rows.into_iter()),
    }
}
