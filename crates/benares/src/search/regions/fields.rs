//! The fields that checkpoints and messages share, as bytes. A reader checks every size before it allocates.

use std::io::{self, ErrorKind, Read, Take, Write};
use std::sync::Arc;

use super::border::Border;
use super::job::{LayerSizes, Shape};
use crate::puzzle::{Peg, Rules};
use crate::search::state::{Packing, State};

/// Bytes that break the format fail as those that end too soon do.
pub(super) fn require(is_sound: bool) -> io::Result<()> {
    if is_sound { Ok(()) } else { Err(ErrorKind::UnexpectedEof.into()) }
}

pub(super) fn array<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

pub(super) fn bytes(input: &mut Take<impl Read>, count: usize) -> io::Result<Vec<u8>> {
    require(count as u64 <= input.limit())?;
    let mut bytes = vec![0; count];
    input.read_exact(&mut bytes).map(|()| bytes)
}

/// For each peg and each peg, 1 if the move is allowed.
pub(super) fn rules_bytes(rules: &Rules) -> Vec<u8> {
    let pegs = || Peg::each(rules.pegs());
    pegs().flat_map(|from| pegs().map(move |to| u8::from(rules.allows(from, to)))).collect()
}

/// The peg of each disk, from the smallest.
pub(super) fn state_bytes(packing: Packing, state: State) -> Vec<u8> {
    packing.pegs_of(state).map(|peg| peg as u8).collect()
}

pub(super) fn read_state(input: &mut Take<impl Read>, packing: Packing) -> io::Result<State> {
    let pegs = bytes(input, packing.disks)?;
    require(pegs.iter().all(|&peg| usize::from(peg) < packing.pegs))?;
    Ok(packing.pack(pegs.into_iter().map(usize::from)))
}

pub(super) fn write_layers(out: &mut impl Write, layers: &LayerSizes) -> io::Result<()> {
    let head = [layers.first, layers.sizes.len() as u32];
    head.iter().chain(&layers.sizes).try_for_each(|number| out.write_all(&number.to_le_bytes()))
}

pub(super) fn read_layers(input: &mut Take<impl Read>, shape: &Shape) -> io::Result<LayerSizes> {
    let [first, depths] = [array(input)?, array(input)?].map(u32::from_le_bytes);
    let sizes = bytes(input, (depths as usize).saturating_mul(4))?;
    let sizes: Vec<u32> = sizes.as_chunks().0.iter().map(|&size| u32::from_le_bytes(size)).collect();
    let states: u64 = sizes.iter().map(|&size| u64::from(size)).sum();
    require(Some(states) <= shape.small.size() && first.checked_add(depths).is_some())?;
    Ok(LayerSizes { first, sizes })
}

pub(super) fn write_border(out: &mut impl Write, border: &Border) -> io::Result<()> {
    out.write_all(&border.least.to_le_bytes())?;
    out.write_all(&[border.width as u8])?;
    out.write_all(&border.bytes)
}

/// One for each pair of pegs that the rules join.
pub(super) fn read_borders(input: &mut Take<impl Read>, shape: &Shape) -> io::Result<Vec<Border>> {
    let read_border = |_| {
        let (least, [width]) = (u32::from_le_bytes(array(input)?), array(input)?.map(usize::from));
        require([0, 1, 2, 4].contains(&width))?;
        Ok(Border::from_stored(least, width, bytes(input, width.saturating_mul(shape.border_states()))?))
    };
    (0..shape.pairs.len()).map(read_border).collect()
}

pub(super) fn shared(borders: Vec<Border>) -> Vec<Arc<Border>> {
    borders.into_iter().map(Arc::new).collect()
}
