//! The three flag arrays, and their description for display.

use crate::describe::{
    AccessKind, ArrayElementAccess, ArrayKind, ArraySnapshot, MachineState, RejectionCause,
    Snapshot,
};
use crate::machine::MachineSetup;
use crate::{BoardLine, Bug, Event, MAX_N, RejectReasons, Square};

pub const FLAG: &str = "flag";
pub const FLAG_DIR1: &str = "flag_dir1";
pub const FLAG_DIR2: &str = "flag_dir2";

#[derive(Clone)]
pub struct FlagArrays {
    pub flag: [bool; MAX_N],
    pub flag_dir1: [bool; 2 * MAX_N - 1],
    pub flag_dir2: [bool; 2 * MAX_N - 1],
}

impl FlagArrays {
    pub const CLEAR: FlagArrays = FlagArrays {
        flag: [false; MAX_N],
        flag_dir1: [false; 2 * MAX_N - 1],
        flag_dir2: [false; 2 * MAX_N - 1],
    };

    pub fn describe(&self, pos: ArraySnapshot, setup: &MachineSetup) -> Vec<ArraySnapshot> {
        let array = |name, index, holds, flags: &[bool]| {
            ArraySnapshot::from_bits(name, index, holds, flags.iter().copied())
        };
        let n = setup.n;
        let diagonals = 2 * setup.n - 1;
        let (index, holds) = if setup.bug == Some(Bug::AbsIndex) {
            ("|j-i|", ArrayKind::FoldedFlags)
        } else {
            ("j-i+N-1", ArrayKind::Flags(BoardLine::Falling))
        };
        vec![
            pos,
            array(FLAG, "i", ArrayKind::Flags(setup.order.choice_line_kind()), &self.flag[..n]),
            array(
                FLAG_DIR1,
                "j+i",
                ArrayKind::Flags(BoardLine::Rising),
                &self.flag_dir1[..diagonals],
            ),
            array(FLAG_DIR2, index, holds, &self.flag_dir2[..diagonals]),
        ]
    }

    /// Returns each flag that rejected `square`, with the queen on the board that set the flag.
    pub fn rejection_causes(
        arrays: &[ArraySnapshot],
        setup: &MachineSetup,
        square: Square,
        reasons: RejectReasons,
        queens: &[Square],
    ) -> Vec<RejectionCause> {
        let mut causes = Vec::new();
        for array in arrays {
            let Some(line) = array.flag_line_kind() else { continue };
            if !reasons.has(line) {
                continue;
            }
            let element_for_square =
                |square| array.element_for_square(square, setup.order, setup.n);
            let queen = queens
                .iter()
                .copied()
                .find(|&queen| element_for_square(queen) == element_for_square(square));
            causes.push(RejectionCause { line, queen, cell: element_for_square(square) });
        }
        causes
    }
}

/// Builds a snapshot with the flag arrays that `queens` would have set. This is for queens that
/// were not placed by a built-in algorithm.
pub fn snapshot_from_queens(
    setup: &MachineSetup,
    queens: &[Square],
    event: Option<Event>,
) -> Snapshot {
    let mut arrays = FlagArrays::CLEAR;
    let mut pos = [0; MAX_N];
    let mut filled = 0;
    for &queen in queens {
        let (j, i) = setup.order.level_and_choice(queen);
        pos[j] = i as u8;
        filled |= 1 << j;
        arrays.flag[i] = true;
        arrays.flag_dir1[setup.order.flag_index(BoardLine::Rising, queen, setup.n)] = true;
        arrays.flag_dir2[setup.order.flag_index(BoardLine::Falling, queen, setup.n)] = true;
    }
    let arrays = arrays.describe(ArraySnapshot::from_pos("j", &pos[..setup.n], filled), setup);
    let focus = event.and_then(Event::square);
    let mut snapshot = Snapshot { queens: queens.to_vec(), event, focus, ..Snapshot::default() };
    match event {
        Some(Event::Reject(square, reasons)) => {
            snapshot.causes = RejectionCause::from_nearest_queens(square, reasons, queens);
            for cause in &mut snapshot.causes {
                let array = arrays.iter().find(|array| array.flag_line_kind() == Some(cause.line));
                cause.cell =
                    array.and_then(|array| array.element_for_square(square, setup.order, setup.n));
            }
        }
        Some(Event::Place(square) | Event::Unplace(square)) => {
            for cell in arrays
                .iter()
                .filter_map(|array| array.element_for_square(square, setup.order, setup.n))
            {
                snapshot.accesses.push(ArrayElementAccess {
                    cell,
                    kind: AccessKind::Write,
                    along: None,
                    at: 0,
                });
            }
        }
        _ => {}
    }
    Snapshot { state: MachineState { arrays, ..MachineState::default() }, ..snapshot }
}
