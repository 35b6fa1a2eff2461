//! From tower to tower under connected rules, where a power of a matrix takes the place of a row for each disk.

use std::convert::Infallible;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::slots::third;
use crate::puzzle::{Peg, Rules};

/// The six lengths from tower to tower, and the constant one.
type TowerLengths = [UBig; 7];

/// The distance between two different towers under connected rules, or its remainder by a modulus above zero.
///
/// There the largest disk takes the straight route wherever the rules have it (Sapir, "The Tower of Hanoi with
/// Forbidden Moves", 2004). So each row of lengths is one matrix times the last, and a power of it jumps to any row.
///
/// `heed` sees each number as it is made, and may stop the work.
pub(crate) fn tower_distance<E>(
    rules: &Rules,
    disks: u64,
    (from, to): (Peg, Peg),
    modulus: Option<&UBig>,
    heed: impl Fn(&UBig) -> Result<(), E>,
) -> Result<UBig, E> {
    let index = |from: Peg, to: Peg| from.index() * 2 + usize::from(to > third(from, to));
    let apply = |columns: &[TowerLengths; 7], vector: &TowerLengths| -> Result<TowerLengths, E> {
        let mut product = TowerLengths::default();
        for (row, entry) in product.iter_mut().enumerate() {
            let sum: UBig = columns.iter().zip(vector).map(|(column, factor)| &column[row] * factor).sum();
            heed(&sum)?;
            *entry = if let Some(modulus) = modulus { sum % modulus } else { sum };
        }
        Ok(product)
    };
    let mut columns: [TowerLengths; 7] = Default::default();
    columns[6][6] = UBig::ONE;
    for (a, b) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].map(|(a, b)| (Peg(a), Peg(b))) {
        let c = third(a, b);
        let terms: &[usize] = match rules.allows(a, b) {
            true => &[index(a, c), 6, index(c, b)],
            false => &[index(a, b), 6, index(b, a), 6, index(a, b)],
        };
        terms.iter().for_each(|&term| columns[term][index(a, b)] += UBig::ONE);
    }
    let mut lengths = TowerLengths::default();
    lengths[6] = UBig::ONE;
    let mut left = disks;
    // Squaring costs seven applications, on numbers twice as long each time, so the last few squares are not made.
    while left > 16 {
        if left % 2 == 1 {
            lengths = apply(&columns, &lengths)?;
        }
        let mut square: [TowerLengths; 7] = Default::default();
        for (squared, column) in square.iter_mut().zip(&columns) {
            *squared = apply(&columns, column)?;
        }
        columns = square;
        left /= 2;
    }
    for _ in 0..left {
        lengths = apply(&columns, &lengths)?;
    }
    Ok(std::mem::take(&mut lengths[index(from, to)]))
}

/// About how many binary digits [`tower_distance`] has. They grow in proportion to the disks, so a sample tells.
pub(crate) fn tower_bits(rules: &Rules, disks: u64, ends: (Peg, Peg)) -> u64 {
    const SAMPLE: u64 = 1 << 14;
    if disks <= SAMPLE {
        return 2 * disks;
    }
    let Ok(sample) = tower_distance(rules, SAMPLE, ends, None, |_| Ok::<(), Infallible>(()));
    (sample.bit_len() as f64 * (disks as f64 / SAMPLE as f64)) as u64
}
