//! The bytes of a checkpoint file, as docs/checkpoints.md describes them.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::sync::Arc;

use crc32fast::Hasher;

use super::border::{Border, UNREACHED};
use super::ledger::{Region, Snapshot};
use super::partition::{MOST_STATES, Partition};
use super::solve::Layers;
use crate::puzzle::Peg;
use crate::search::budget::Budget;
use crate::search::tiles::pairs;

const MAGIC: &[u8; 8] = b"BENARES\n";
const VERSION: u32 = 1;

/// Each text follows "the checkpoint in FOLDER".
#[derive(Debug, thiserror::Error)]
pub(super) enum Unreadable {
    #[error("is damaged and was left as it is; name another folder to start afresh")]
    Damaged,
    #[error("has format version {0}, and this release reads version {VERSION}; use a later release")]
    Version(u32),
    #[error(
        "is for another puzzle, one of {disks} disks on {pegs} pegs; give the options that made it, or name another folder"
    )]
    OtherPuzzle { pegs: u8, disks: u8 },
    #[error("was made with the other setting of symmetry; use that setting, or name another folder")]
    OtherSymmetry,
    #[error("does not fit in the memory allowed; allow as much as when it was made")]
    TooLarge,
    #[error("cannot be read: {0}")]
    Io(io::Error),
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Unreadable {
        if error.kind() == io::ErrorKind::UnexpectedEof { Unreadable::Damaged } else { Unreadable::Io(error) }
    }
}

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

/// The pegs, the disks, the rules and the start.
fn puzzle_bytes(partition: &Partition) -> Vec<u8> {
    let pegs = || Peg::each(partition.packing.pegs);
    let rules = pegs().flat_map(|from| pegs().map(move |to| u8::from(partition.rules.allows(from, to))));
    let start = partition.packing.pegs_of(partition.start).map(|peg| peg as u8);
    [partition.packing.pegs as u8, partition.packing.disks as u8].into_iter().chain(rules).chain(start).collect()
}

pub(super) fn write(file: impl Write, partition: &Partition, snapshot: &Snapshot) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 18, Summed(file, Hasher::new()));
    out.write_all(MAGIC)?;
    out.write_all(&VERSION.to_le_bytes())?;
    out.write_all(&puzzle_bytes(partition))?;
    out.write_all(&[partition.group.len() as u8, snapshot.region_disks as u8])?;
    out.write_all(&snapshot.solves.to_le_bytes())?;
    out.write_all(&(snapshot.regions.len() as u64).to_le_bytes())?;
    for (id, Region { borders, layers, due }) in &snapshot.regions {
        out.write_all(&partition.large().pegs_of(*id).map(|peg| peg as u8).collect::<Vec<_>>())?;
        for number in [*due, layers.first, layers.sizes.len() as u32].iter().chain(&layers.sizes) {
            out.write_all(&number.to_le_bytes())?;
        }
        for border in borders {
            out.write_all(&border.least.to_le_bytes())?;
            out.write_all(&[border.width as u8])?;
            out.write_all(&border.bytes)?;
        }
    }
    let Summed(mut file, sum) = out.into_inner()?;
    file.write_all(&sum.finalize().to_le_bytes())
}

/// Checks the sum before it trusts a byte, and every size before it allocates.
pub(super) fn read(mut file: impl Read + Seek, partition: &Partition, budget: &Budget) -> Result<Snapshot, Unreadable> {
    let length = file.seek(io::SeekFrom::End(0))?.saturating_sub(4);
    file.rewind()?;
    let mut sum = Summed(io::sink(), Hasher::new());
    io::copy(&mut (&mut file).take(length), &mut sum)?;
    require(u32::from_le_bytes(array(&mut file)?) == sum.1.finalize())?;
    file.rewind()?;

    let input = &mut BufReader::new(file).take(length);
    require(array(input)? == *MAGIC)?;
    let version = u32::from_le_bytes(array(input)?);
    if version != VERSION {
        return Err(Unreadable::Version(version));
    }
    let ([pegs, disks], puzzle) = (array(input)?, puzzle_bytes(partition));
    if [pegs, disks] != puzzle[..2] || bytes(input, puzzle.len() - 2)? != puzzle[2..] {
        return Err(Unreadable::OtherPuzzle { pegs, disks });
    }
    let [renamings, region_disks] = array(input)?;
    if usize::from(renamings) != partition.group.len() {
        return Err(Unreadable::OtherSymmetry);
    }
    require(region_disks <= disks && u32::from(region_disks) <= MOST_STATES.ilog(pegs.into()))?;
    let region_disks = usize::from(region_disks);
    let (solves, count) = (u64::from_le_bytes(array(input)?), u64::from_le_bytes(array(input)?));
    require(solves < u64::MAX / 2)?;

    let mut lease = budget.lease();
    lease.resize(length.try_into().unwrap_or(usize::MAX)).map_err(|_| Unreadable::TooLarge)?;
    let (large, mut regions) = (partition.packing.with_disks(partition.packing.disks - region_disks), Vec::new());
    for _ in 0..count {
        let placement = bytes(input, large.disks)?;
        let id = large.pack(placement.iter().map(|&peg| peg.into()));
        require(placement.iter().all(|&peg| peg < pegs) && partition.group.least(large, id).0 == id)?;
        require(regions.last().is_none_or(|&(last, _)| last < id))?;
        regions.push((id, read_region(input, partition, region_disks)?));
    }
    require(input.limit() == 0)?;
    Ok(Snapshot { region_disks, solves, regions })
}

fn read_region(input: &mut io::Take<impl Read>, partition: &Partition, disks: usize) -> Result<Region, Unreadable> {
    let [due, first, depths] = [array(input)?, array(input)?, array(input)?].map(u32::from_le_bytes);
    let sizes = bytes(input, (depths as usize).saturating_mul(4))?;
    let sizes: Vec<u32> = sizes.as_chunks().0.iter().map(|&size| u32::from_le_bytes(size)).collect();
    let states: u64 = sizes.iter().map(|&size| u64::from(size)).sum();
    require(Some(states) <= partition.packing.with_disks(disks).size() && first.checked_add(depths).is_some())?;
    require(due != UNREACHED || states > 0)?;
    let mut border = |_| {
        let (least, [width]) = (u32::from_le_bytes(array(input)?), array(input)?);
        require([0, 1, 2, 4].contains(&width))?;
        let bytes = bytes(input, usize::from(width) * (partition.packing.pegs - 2).pow(disks as u32))?;
        Ok(Arc::new(Border { least, width: width.into(), bytes }))
    };
    let borders = pairs(&partition.rules).map(&mut border).collect::<Result<_, Unreadable>>()?;
    Ok(Region { borders, layers: Arc::new(Layers { first, sizes }), due })
}

fn require(sound: bool) -> Result<(), Unreadable> {
    if sound { Ok(()) } else { Err(Unreadable::Damaged) }
}

fn array<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

fn bytes(input: &mut io::Take<impl Read>, count: usize) -> Result<Vec<u8>, Unreadable> {
    require(count as u64 <= input.limit())?;
    let mut bytes = vec![0; count];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}
