//! A seeded random number generator. SplitMix64 is implemented here so that upgrading a dependency
//! cannot change the sequence for a seed.

pub struct Random(pub u64);

impl Random {
    /// Returns a random number in `0..bound`. `bound` must not be zero.
    pub fn next_below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }
}
