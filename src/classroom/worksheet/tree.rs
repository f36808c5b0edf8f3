//! Finish the tree.

use super::writer::{Exercise, Illustration, STEPS, Writer};
use nqueens_engine::Event;
use nqueens_text::msg;

/// A subtree that fits half a page, with its start drawn.
pub fn exercise(writer: &mut Writer) -> Option<Exercise> {
    if !writer.search.has_levels() {
        return None;
    }
    let most = 26.max(writer.search.n + 1);
    let is_start = |step: &usize| *step == 0 || matches!(writer.events[step - 1], Event::Place(_));
    let starts = (0..writer.events.len()).filter(is_start);
    let mut drawn: Vec<_> = starts
        .filter_map(|step| {
            Some((step, subtree(writer, step, most).filter(|lines| !lines.is_empty())?))
        })
        .collect();
    let largest = drawn.iter().map(|(_, lines)| lines.len()).max()?;
    drawn.retain(|(_, lines)| 3 * lines.len() >= 2 * largest);
    let (step, lines) = drawn.swap_remove(writer.random.next_below(drawn.len()));
    let run = writer.run_at(step);
    let root = format!("[{}]", writer.names.format_positions(&run.pos()[..run.queens().len()]));
    let (title, given) = (msg!("sheet.tree"), lines.len() / 4);
    if let Some(draw) = writer.draw {
        let task = writer.task_with_board("sheet.draw-tree-task", &run);
        let task = format!("{task}\n\n{}", draw(Illustration::Tree(&run, given)));
        return Some(Exercise { title, task, answer: draw(Illustration::Tree(&run, lines.len())) });
    }
    let blank = vec!["   ______________________________".to_owned(); lines.len() - given];
    let block = |lines: &[String]| format!("```text\n{root}\n{}\n```", lines.join("\n"));
    let task = format!(
        "{}\n\n{}",
        writer.task_with_board("sheet.tree-task", &run),
        block(&[&lines[..given], &blank].concat())
    );
    Some(Exercise { title, task, answer: block(&lines) })
}

/// A line for each node below the queen placed at `step`, unless there are over `most`.
fn subtree(writer: &Writer, step: usize, most: usize) -> Option<Vec<String>> {
    let (mut lines, mut depth) = (Vec::<String>::new(), 0);
    for &event in &writer.events[step..] {
        let said = writer.lang.get(&format!("node.{}", event.into_str()));
        match event {
            Event::Place(square) | Event::Reject(square, _) => {
                lines.push(format!(
                    "{}+- {} {said}",
                    "|  ".repeat(depth),
                    writer.names.coordinates(square).text(writer.lang)
                ));
                depth += usize::from(matches!(event, Event::Place(_)));
            }
            Event::Solution | Event::Discard | Event::Wipeout(_) => {
                *lines.last_mut()? += &format!(", {said}")
            }
            Event::Unplace(_) if depth == 0 => return Some(lines),
            Event::Unplace(_) => depth -= 1,
        }
        if lines.len() > most {
            return None;
        }
    }
    (writer.events.len() < STEPS).then_some(lines)
}
