//! The distances of the states of one border, packed.
//!
//! They lie close together, so each is kept as its excess over the least, in as few bytes as hold them all.

use super::lane::{Lane, least_gain};
use crate::search::state::map_digits;

/// The distance of a state that no path is known to reach.
pub(super) const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Border {
    pub least: u32,
    /// The greatest distance, which is [`UNREACHED`] if any is.
    pub most: u32,
    /// Bytes to a state: 1, 2 or 4, where the greatest value stands for [`UNREACHED`]; or 0 if no state is reached.
    pub width: usize,
    pub bytes: Vec<u8>,
}

impl Border {
    /// A border on which no state is reached.
    pub const BLANK: Border = Border { least: UNREACHED, most: UNREACHED, width: 0, bytes: Vec::new() };

    /// From each state's distance above `base`.
    pub fn pack<L: Lane>(base: u32, lanes: &[L]) -> Border {
        let least = lanes.iter().fold(L::FAR, |least, &lane| least.min(lane));
        let most = lanes.iter().fold(L::ZERO, |most, &lane| most.max(lane));
        if least == L::FAR {
            return Border::BLANK;
        }
        let reached = lanes.iter().copied().filter(|&lane| lane != L::FAR);
        let most_reached = if most == L::FAR { reached.fold(least, L::max) } else { most };
        let excess = lanes.iter().map(|&lane| if lane == L::FAR { L::FAR } else { lane.minus(least) });
        let (width, bytes) = match most_reached.minus(least).into() {
            0..0xff => (1, excess.map(L::convert::<u8>).collect()),
            0xff..0xffff => (2, excess.flat_map(|excess| excess.convert::<u16>().to_le_bytes()).collect()),
            _ => (4, excess.flat_map(|excess| excess.convert::<u32>().to_le_bytes()).collect()),
        };
        Border { least: base.plus(least.convert()), most: base.plus(most.convert()), width, bytes }
    }

    /// From the fields as they are stored, in which `least` may be any base.
    pub fn from_stored(least: u32, width: usize, bytes: Vec<u8>) -> Border {
        match width {
            0 => Border::BLANK,
            1 => Border::pack(least, &bytes),
            _ => Border::pack(least, &Border { least, most: UNREACHED, width, bytes }.unpack::<u32>(least, 0)),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.width == 0
    }

    /// Each state's distance above `base`, which must not pass the least. A blank border gives `states` of them.
    pub fn unpack<L: Lane>(&self, base: u32, states: usize) -> Vec<L> {
        let (shift, bytes) = (L::clamped(self.least - base), &self.bytes);
        match self.width {
            0 => vec![L::FAR; states],
            1 => bytes.iter().map(|excess| shift.plus(excess.convert())).collect(),
            2 => bytes.as_chunks().0.iter().map(|&excess| shift.plus(u16::from_le_bytes(excess).convert())).collect(),
            _ => bytes.as_chunks().0.iter().map(|&excess| shift.plus(u32::from_le_bytes(excess).convert())).collect(),
        }
    }

    /// The better of both distances for each state, and the lowest that the offer improved. `None` if it improves none.
    pub fn lowered(&self, offer: &Border) -> Option<(Border, u32)> {
        if offer.least >= self.most {
            return None;
        }
        if self.is_blank() {
            return Some((offer.clone(), offer.least));
        }
        let base = self.least.min(offer.least);
        match self.most.max(offer.most) - base {
            0..0xff => self.lowered_in::<u8>(offer, base),
            0xff..0xffff => self.lowered_in::<u16>(offer, base),
            _ => self.lowered_in::<u32>(offer, base),
        }
    }

    fn lowered_in<L: Lane>(&self, offer: &Border, base: u32) -> Option<(Border, u32)> {
        let (mut known, offers) = (self.unpack::<L>(base, 0), offer.unpack::<L>(base, 0));
        let lowest = Some(least_gain(&offers, L::ZERO, &known)).filter(|&lowest| lowest != L::FAR)?;
        known.iter_mut().zip(offers).for_each(|(known, offer)| *known = offer.min(*known));
        Some((Border::pack(base, &known), base.plus(lowest.into())))
    }

    /// What the region across is offered: the distances one move later, in the order that renaming the `digits` of so
    /// many `disks` gives.
    pub fn across(&self, digits: &[u8], disks: usize) -> Border {
        let mut bytes = self.bytes.clone();
        if digits.len() == 2 && self.width == 1 && !digits.is_sorted() {
            bytes.reverse();
        } else if !digits.is_sorted() {
            for (index, distance) in map_digits(digits, disks).into_iter().zip(self.bytes.chunks(self.width)) {
                bytes[index as usize * self.width..][..self.width].copy_from_slice(distance);
            }
        }
        Border { least: self.least.plus(1), most: self.most.plus(1), width: self.width, bytes }
    }

    /// The least sum of a state's distances here and there, unless it is no less than `best`.
    pub fn least_sum(&self, other: &Border, best: u32) -> Option<u32> {
        let base = Some(self.least.plus(other.least)).filter(|&base| base < best)?;
        let (ours, theirs) = (self.unpack::<u32>(self.least, 0), other.unpack::<u32>(other.least, 0));
        let excess = ours.into_iter().zip(theirs).map(|(our, their)| our.plus(their)).min()?;
        Some(base.plus(excess)).filter(|&sum| sum < best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_survive_packing_at_the_edge_of_each_width() {
        for (spread, width) in [(0, 1), (254, 1), (255, 2), (65_534, 2), (65_535, 4), (4_000_000_000, 4)] {
            let distances = [70_000 + spread, UNREACHED, 70_000];
            let packed = Border::pack(0, &distances);
            assert_eq!((packed.width, packed.unpack::<u32>(0, 3)), (width, distances.to_vec()));
            assert_eq!(Border::from_stored(packed.least, width, packed.bytes.clone()), packed);
        }
        assert_eq!(Border::pack(0, &[UNREACHED; 2]).unpack::<u32>(0, 2), [UNREACHED; 2]);
    }

    #[test]
    fn an_offer_lowers_a_border_at_the_edge_of_each_width() {
        for spread in [2, 254, 255, 256, 65_534, 65_535, 65_536] {
            let known = Border::pack::<u32>(9, &[0, spread, spread]);
            let lowered = Border::pack::<u32>(9, &[0, spread - 1, spread]);
            let offer = Border::pack::<u32>(9, &[1, spread - 1, spread]);
            assert_eq!(known.lowered(&offer), Some((lowered.clone(), 9 + spread - 1)));
            assert_eq!(lowered.lowered(&known), None);
        }
    }
}
