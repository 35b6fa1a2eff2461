//! The bytes of a checkpoint file, as docs/checkpoints.md describes them.

use std::io::{self, BufReader, BufWriter, Read, Seek, Take, Write};
use std::sync::Arc;

use crc32fast::Hasher;

use super::error::CheckpointProblem;
use super::fields::{self, array, bytes, require};
use super::job::most_region_disks;
use super::partition::Partition;
use super::region::{Region, Snapshot};
use crate::search::budget::Budget;
use crate::search::state::State;

const MAGIC: &[u8; 8] = b"BENARES\n";
const VERSION: u32 = 2;

/// Passes bytes on and keeps their checksum.
struct Summed<W>(W, Hasher);

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The pegs, the disks, the rules, the start, and the goal if there is one.
fn puzzle_bytes(partition: &Partition) -> Vec<u8> {
    let packing = partition.packing;
    let ends = partition.ends.iter().flat_map(|&end| fields::state_bytes(packing, end));
    [packing.pegs as u8, packing.disks as u8]
        .into_iter()
        .chain(fields::rules_bytes(&partition.rules))
        .chain(ends)
        .collect()
}

pub(super) fn write(file: impl Write, partition: &Partition, snapshot: &Snapshot) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 18, Summed(file, Hasher::new()));
    out.write_all(MAGIC)?;
    out.write_all(&VERSION.to_le_bytes())?;
    out.write_all(&[snapshot.sides.len() as u8])?;
    out.write_all(&puzzle_bytes(partition))?;
    out.write_all(&[partition.group.len() as u8, snapshot.region_disks as u8])?;
    out.write_all(&snapshot.solves.to_le_bytes())?;
    out.write_all(&snapshot.sweeps.to_le_bytes())?;
    let large = partition.with_region_disks(snapshot.region_disks).large();
    for regions in &snapshot.sides {
        out.write_all(&(regions.len() as u64).to_le_bytes())?;
        for (id, Region { borders, layers, due }) in regions {
            out.write_all(&fields::state_bytes(large, *id))?;
            out.write_all(&due.to_le_bytes())?;
            fields::write_layers(&mut out, layers)?;
            borders.iter().try_for_each(|border| fields::write_border(&mut out, border))?;
        }
    }
    let Summed(mut file, sum) = out.into_inner()?;
    file.write_all(&sum.finalize().to_le_bytes())
}

/// Checks the sum before it trusts a byte.
pub(super) fn read(
    mut file: impl Read + Seek,
    partition: &Partition,
    budget: &Budget,
) -> Result<Snapshot, CheckpointProblem> {
    let length = file.seek(io::SeekFrom::End(0))?.saturating_sub(4);
    file.rewind()?;
    let mut sum = Summed(io::sink(), Hasher::new());
    io::copy(&mut (&mut file).take(length), &mut sum)?;
    require(u32::from_le_bytes(array(&mut file)?) == sum.1.finalize())?;
    file.rewind()?;

    let input = &mut BufReader::new(file).take(length);
    require(array(input)? == *MAGIC)?;
    let version = u32::from_le_bytes(array(input)?);
    let [sides] = match version {
        0 => return Err(CheckpointProblem::Damaged),
        1 => [1],
        VERSION => array(input)?.map(usize::from),
        _ => return Err(CheckpointProblem::LaterFormat { version, latest: VERSION }),
    };
    require([1, 2].contains(&sides))?;
    if sides != partition.ends.len() {
        return Err(CheckpointProblem::OtherQuestion { is_distance: sides == 2 });
    }
    let ([pegs, disks], puzzle) = (array(input)?, puzzle_bytes(partition));
    if [pegs, disks] != puzzle[..2] || bytes(input, puzzle.len() - 2)? != puzzle[2..] {
        return Err(CheckpointProblem::OtherPuzzle { pegs: pegs.into(), disks: disks.into() });
    }
    let [renamings, region_disks] = array(input)?.map(usize::from);
    if renamings != partition.group.len() {
        return Err(CheckpointProblem::OtherSymmetry);
    }
    require(region_disks + sides - 1 <= disks.into() && region_disks <= most_region_disks(pegs.into()))?;
    let solves = u64::from_le_bytes(array(input)?);
    let sweeps = if version == 1 { solves } else { u64::from_le_bytes(array(input)?) };
    require(sweeps <= solves && solves < u64::MAX / 2)?;

    let lease = budget.lease_for::<u8>(length.try_into().unwrap_or(usize::MAX));
    let _lease = lease.map_err(|_| CheckpointProblem::TooLarge { bytes: length })?;
    let partition = partition.with_region_disks(region_disks);
    let sides = (0..sides).map(|side| read_side(input, &partition, side)).collect::<io::Result<_>>()?;
    require(input.limit() == 0)?;
    Ok(Snapshot { region_disks, solves, sweeps, sides })
}

fn read_side(input: &mut Take<impl Read>, partition: &Partition, side: usize) -> io::Result<Vec<(State, Region)>> {
    let (large, shape, mut regions) = (partition.large(), partition.shape(side), Vec::new());
    let home = partition.small().split(partition.ends[side]).1;
    for _ in 0..u64::from_le_bytes(array(input)?) {
        let id = fields::read_state(input, large)?;
        require(partition.group.least(large, id).0 == id && regions.last().is_none_or(|&(last, _)| last < id))?;
        let due = u32::from_le_bytes(array(input)?);
        let layers = Arc::new(fields::read_layers(input, &shape)?);
        let borders = fields::shared(fields::read_borders(input, &shape)?);
        require(id == home || borders.iter().any(|border| border.least < u32::MAX - 1))?;
        regions.push((id, Region { borders, layers, due }));
    }
    Ok(regions)
}
