//! The distances of the states of one border, packed.
//!
//! They lie close together, so each is kept as its excess over the least, in as few bytes as hold them all.

/// The distance of a state that no path is known to reach.
pub(super) const UNREACHED: u32 = u32::MAX;

/// With no bytes, every state is unreached.
#[derive(Default)]
pub(super) struct Border {
    pub least: u32,
    /// Bytes to a state: 0, 1, 2 or 4. The greatest value that fits stands for [`UNREACHED`].
    pub width: usize,
    pub bytes: Vec<u8>,
}

impl Border {
    pub fn pack(distances: &[u32]) -> Border {
        let reached = || distances.iter().copied().filter(|&distance| distance != UNREACHED);
        let (Some(least), Some(most)) = (reached().min(), reached().max()) else { return Border::default() };
        let excess = distances.iter().map(|&distance| if distance == UNREACHED { UNREACHED } else { distance - least });
        let (width, bytes) = match most - least {
            0..0xff => (1, excess.map(|excess| excess as u8).collect()),
            0xff..0xffff => (2, excess.flat_map(|excess| (excess as u16).to_le_bytes()).collect()),
            _ => (4, excess.flat_map(u32::to_le_bytes).collect()),
        };
        Border { least, width, bytes }
    }

    pub fn unpack(&self, states: usize) -> Vec<u32> {
        let distance =
            |excess: u32, none: u32| if excess == none { UNREACHED } else { self.least.saturating_add(excess) };
        match self.width {
            0 => vec![UNREACHED; states],
            1 => self.bytes.iter().map(|&excess| distance(excess.into(), 0xff)).collect(),
            2 => self
                .bytes
                .as_chunks()
                .0
                .iter()
                .map(|&excess| distance(u16::from_le_bytes(excess).into(), 0xffff))
                .collect(),
            _ => {
                self.bytes.as_chunks().0.iter().map(|&excess| distance(u32::from_le_bytes(excess), UNREACHED)).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_survive_packing_at_the_edge_of_each_width() {
        for (spread, width) in [(0, 1), (254, 1), (255, 2), (65_534, 2), (65_535, 4), (4_000_000_000, 4)] {
            let distances = [70_000 + spread, UNREACHED, 70_000];
            let packed = Border::pack(&distances);
            assert_eq!((packed.width, packed.unpack(3)), (width, distances.to_vec()));
        }
        assert_eq!(Border::pack(&[UNREACHED; 2]).unpack(2), [UNREACHED; 2]);
    }
}
