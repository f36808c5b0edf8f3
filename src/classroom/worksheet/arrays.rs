//! Fill in the arrays.

use super::{Exercise, Writer, table};
use crate::engine::algorithms::Machine;
use crate::text::{msg, names};

impl Writer<'_> {
    pub fn arrays(&mut self) -> Exercise {
        let run = self.pick(0);
        let (n, depth) = (self.search.n, run.queens().len());
        let truth = |set: &bool| if *set { "T" } else { "F" }.to_owned();
        let pos = (0..run.pos().len())
            .map(|level| if level < depth { run.pos()[level].to_string() } else { "-".into() });
        let mut rows: Vec<(String, Vec<String>)> = vec![("pos".into(), pos.collect())];
        match run.machine() {
            Machine::Flags(flags) => rows.extend(flags.lines().map(|line| {
                (names::array(line).into(), flags.array(line).iter().map(truth).collect())
            })),
            Machine::Scan(scan) => {
                rows = (0..n)
                    .map(|y| {
                        (
                            format!("board[{y}]"),
                            (0..n).map(|x| u8::from(scan.has_queen(y, x)).to_string()).collect(),
                        )
                    })
                    .collect()
            }
            Machine::Bitmask(bitmask) => {
                let (masks, free) = bitmask.call(depth.min(n - 1));
                let named = [
                    ("used", masks.used),
                    ("a", masks.rising),
                    ("b", masks.falling),
                    ("free", free),
                ];
                rows.extend(named.map(|(name, mask)| {
                    (name.into(), (0..n).map(|bit| (mask >> bit & 1).to_string()).collect())
                }));
            }
            Machine::Greedy(_) => {
                rows = vec![(
                    "queens".into(),
                    run.queens()
                        .iter()
                        .map(|queen| (queen.row * n + queen.col).to_string())
                        .collect(),
                )]
            }
            Machine::Brute(_) | Machine::Recorded(_) => {}
        }
        let longest = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let filled = |blank: bool| {
            let cell = |cells: &[String], index: usize| {
                cells.get(index).map_or("", |cell| if blank { "\\_\\_" } else { cell }).to_owned()
            };
            let line = |(name, cells): &(String, Vec<String>)| {
                [format!("`{name}`")]
                    .into_iter()
                    .chain((0..longest).map(|index| cell(cells, index)))
                    .collect()
            };
            table(
                [String::new()]
                    .into_iter()
                    .chain((0..longest).map(|index| index.to_string()))
                    .collect(),
                rows.iter().map(line),
            )
        };
        let key = match run.machine() {
            Machine::Bitmask(_) => "sheet.masks-task",
            Machine::Greedy(_) => "sheet.queens-task",
            _ => "sheet.arrays-task",
        };
        Exercise {
            title: msg!("sheet.arrays"),
            task: format!("{}\n\n{}", self.task_with_board(key, &run), filled(true)),
            answer: filled(false),
        }
    }
}
