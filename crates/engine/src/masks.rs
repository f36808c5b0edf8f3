//! The attacks on a level, as three masks.

/// The squares of one level that earlier queens attack. Bit `i` stands for choice `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Masks {
    pub used: u32,
    pub rising: u32,
    pub falling: u32,
}

impl Masks {
    /// The masks one level down, after a queen on `choice`: each diagonal moves over by one.
    #[inline(always)]
    pub fn after(self, choice: usize) -> Masks {
        let bit = 1 << choice;
        Masks {
            used: self.used | bit,
            rising: (self.rising | bit) >> 1,
            falling: (self.falling | bit) << 1,
        }
    }

    /// Which of the `open` squares nothing attacks.
    #[inline(always)]
    pub fn free(self, open: u32) -> u32 {
        open & !(self.used | self.rising | self.falling)
    }
}
