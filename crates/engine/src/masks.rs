//! The attacked squares of a level, stored as three bitmasks.

/// The squares of one level that earlier queens attack. Bit `i` stands for choice `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AttackMasks {
    pub used: u32,
    pub rising: u32,
    pub falling: u32,
}

impl AttackMasks {
    /// Returns the masks for the next level after a queen is placed on `choice`. Each diagonal mask
    /// shifts by one bit.
    #[inline(always)]
    pub fn after_placing(self, choice: usize) -> AttackMasks {
        let bit = 1 << choice;
        AttackMasks {
            used: self.used | bit,
            rising: (self.rising | bit) >> 1,
            falling: (self.falling | bit) << 1,
        }
    }

    /// Returns the squares in `open` that no queen attacks.
    #[inline(always)]
    pub fn free_squares(self, open: u32) -> u32 {
        open & !(self.used | self.rising | self.falling)
    }
}
