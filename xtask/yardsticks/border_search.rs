//! A sketch of the border search: the distance between two positions on four pegs, without visiting most of them.
//!
//! A cell is every placement of the k smallest disks for one placement of the rest. A larger disk moves between
//! two pegs only while the small ones stand on the other two, so paths enter and leave a cell by its borders,
//! 2^k states for each pair of pegs. All cells are alike, so one table holds their border-to-border distances.
//!
//! Usage: border_search EDGES FROM TO [K], such as `AB,BA,BC,CB,CD,DC AAAAAAAAAAAA DDDDDDDDDDDD 8`.
//! The largest disks must differ. One thread, no symmetry, and distances below 30,000. Build it with
//! `-C target-cpu=native`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

const FAR: u16 = 30_000;

#[derive(Clone)]
struct Table {
    allowed: [[bool; 4]; 4],
    pairs: Vec<(usize, usize)>,
    /// The states on one border.
    width: usize,
    /// From each border state, the distance within the cell to each.
    rows: Vec<Vec<u16>>,
}

impl Table {
    /// The table for one more disk. Each row is a search of four cells.
    fn grow(&self) -> Table {
        let halves = self.pairs.iter().enumerate().flat_map(|(pair, &ends)| others(ends).map(move |peg| (pair, peg)));
        let sources = halves.flat_map(|(pair, peg)| (0..self.width).map(move |index| (peg, pair * self.width + index)));
        let rows = sources.map(|(peg, source)| self.grow_row(peg, self.rows[source].clone())).collect();
        Table { width: 2 * self.width, rows, pairs: self.pairs.clone(), ..*self }
    }

    /// Turns the distances from a placement to its borders into those with one more disk, which stands on `peg`.
    fn grow_row(&self, peg: usize, row: Vec<u16>) -> Vec<u16> {
        let mut search = Search::new(self, 1, peg as u64, row);
        while search.step().is_some() {}
        let mut grown = Vec::with_capacity(2 * self.rows.len());
        for (pair, &ends) in self.pairs.iter().enumerate() {
            for peg in others(ends) {
                match search.cells.get(&(peg as u64)) {
                    Some(cell) => grown.extend(&cell.distances[pair * self.width..][..self.width]),
                    None => grown.resize(grown.len() + self.width, FAR),
                }
            }
        }
        grown
    }
}

struct Cell {
    /// Empty once none of them can matter any more.
    distances: Vec<u16>,
    farthest: u16,
    /// For each pair, the least distance that it has yet to hand over.
    due: [u16; 6],
}

struct Search<'a> {
    table: &'a Table,
    large: usize,
    cells: HashMap<u64, Cell>,
    /// Borders to hand over, lowest first: the distance, the cell, the pair, and the cell across.
    queue: BinaryHeap<Reverse<(u16, u64, usize, u64)>>,
}

impl<'a> Search<'a> {
    fn new(table: &'a Table, large: usize, id: u64, distances: Vec<u16>) -> Search<'a> {
        let cells = HashMap::from([(id, Cell { distances, farthest: FAR, due: [FAR; 6] })]);
        let mut search = Search { table, large, cells, queue: BinaryHeap::new() };
        search.offer(id);
        search
    }

    /// Every border state that is nearer than this has its final distance.
    fn depth(&self) -> u32 {
        self.queue.peek().map_or(2 * FAR, |next| next.0 .0).into()
    }

    /// Queues each border of a cell that would improve the cell across it.
    fn offer(&mut self, id: u64) {
        let top = |peg| (0..self.large).find(|disk| id >> (2 * disk) & 3 == peg as u64).unwrap_or(usize::MAX);
        let (tops, width) = ([0, 1, 2, 3].map(top), self.table.width);
        for (pair, &(a, b)) in self.table.pairs.iter().enumerate() {
            let (from, to) = if tops[a] < tops[b] { (a, b) } else { (b, a) };
            if tops[from] == usize::MAX || !self.table.allowed[from][to] {
                continue;
            }
            let across = id ^ ((a ^ b) as u64) << (2 * tops[from]);
            let ours = &self.cells[&id].distances[pair * width..][..width];
            let least = match self.cells.get(&across) {
                None => ours.iter().fold(FAR, |least, &x| least.min(x + 1)),
                Some(cell) if cell.distances.is_empty() => FAR,
                Some(cell) => least_gain(ours, &cell.distances[pair * width..]),
            };
            let due = &mut self.cells.get_mut(&id).unwrap().due[pair];
            if least < *due {
                *due = least;
                self.queue.push(Reverse((least, id, pair, across)));
            }
        }
    }

    /// Hands over one border, and returns the cell that took it.
    fn step(&mut self) -> Option<u64> {
        let Reverse((least, id, pair, across)) = self.queue.pop()?;
        let (table, width) = (self.table, self.table.width);
        let giver = self.cells.get_mut(&id).unwrap();
        if giver.due[pair] != least || giver.distances.is_empty() {
            return Some(across);
        }
        giver.due[pair] = FAR;
        let border = pair * width..(pair + 1) * width;
        let offered = giver.distances[border.clone()].to_vec();
        let blank = || Cell { distances: vec![FAR; table.rows.len()], farthest: FAR, due: [FAR; 6] };
        let cell = self.cells.entry(across).or_insert_with(blank);
        if cell.distances.is_empty() {
            return Some(across);
        }
        // Nearest first. A row explains most of the farther gains, so only a few in a hundred need their own.
        while let least @ ..FAR = least_gain(&offered, &cell.distances[border.clone()]) {
            for (run, lanes) in offered.chunks(32).enumerate() {
                if lanes.iter().fold(false, |any, &x| any | (x + 1 == least)) {
                    for source in
                        (0..lanes.len()).filter(|&i| lanes[i] + 1 == least).map(|i| border.start + 32 * run + i)
                    {
                        if cell.distances[source] > least {
                            cell.distances
                                .iter_mut()
                                .zip(&table.rows[source])
                                .for_each(|(x, &y)| *x = (*x).min(y + least));
                        }
                    }
                }
            }
        }
        cell.farthest = cell.distances.iter().fold(0, |most, &x| most.max(x));
        self.offer(across);
        Some(across)
    }

    fn free_finished(&mut self) {
        let depth = self.depth();
        let finished = self.cells.values_mut().filter(|cell| u32::from(cell.farthest) + 1 < depth);
        finished.for_each(|cell| cell.distances = Vec::new());
    }
}

/// The least offer that, one move later, beats what is known.
fn least_gain(offered: &[u16], known: &[u16]) -> u16 {
    offered.iter().zip(known).fold(FAR, |least, (&x, &y)| least.min(if x + 1 < y { x + 1 } else { FAR }))
}

fn others((a, b): (usize, usize)) -> impl Iterator<Item = usize> {
    (0..4).filter(move |&peg| peg != a && peg != b)
}

/// The table for cells of `small` disks, and the distances from a position to the borders of its cell.
fn prepare(allowed: [[bool; 4]; 4], position: &[usize], small: usize) -> (Table, Vec<u16>) {
    let pairs = (0..4).flat_map(|b| (0..b).map(move |a| (a, b))).filter(|&(a, b)| allowed[a][b] || allowed[b][a]);
    let pairs: Vec<_> = pairs.collect();
    let mut row = vec![0; pairs.len()];
    let mut table = Table { allowed, width: 1, rows: vec![row.clone(); pairs.len()], pairs };
    for &peg in position.iter().rev().take(small) {
        (row, table) = (table.grow_row(peg, row), table.grow());
    }
    (table, row)
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let pegs = |text: &str| text.bytes().map(|letter| usize::from(letter - b'A')).collect::<Vec<_>>();
    let mut allowed = [[[false; 4]; 4]; 2];
    for edge in arguments[1].split(',').map(pegs) {
        (allowed[0][edge[0]][edge[1]], allowed[1][edge[1]][edge[0]]) = (true, true);
    }
    let ends = [pegs(&arguments[2]), pegs(&arguments[3])];
    let small = arguments.get(4).map_or(9, |disks| disks.parse().unwrap()).min(ends[0].len() - 1);
    let large = ends[0].len() - small;
    let prepared = [0, 1].map(|side| prepare(allowed[side], &ends[side], small));
    let mut sides = [0, 1].map(|side| {
        let id = ends[side][..large].iter().fold(0, |id, &peg| 4 * id + peg as u64);
        Search::new(&prepared[side].0, large, id, prepared[side].1.clone())
    });

    // A solution that neither side has seen takes at least the sum of their depths, less one.
    let (mut best, mut steps) = (u32::from(FAR), 0);
    while sides[0].depth() + sides[1].depth() <= best {
        let side = usize::from(sides[1].queue.len() < sides[0].queue.len());
        let id = sides[side].step().unwrap();
        if let [Some(ours), Some(theirs)] = [0, 1].map(|side| sides[side].cells.get(&id)) {
            best = best
                .min(ours.distances.iter().zip(&theirs.distances).fold(FAR, |least, (&x, &y)| least.min(x + y)).into());
        }
        steps += 1;
        if steps % 10_000 == 0 {
            sides.iter_mut().for_each(Search::free_finished);
        }
    }
    println!("{}", if best == FAR.into() { "none".into() } else { best.to_string() });
    eprintln!("{steps} hand-overs, {} cells", sides[0].cells.len() + sides[1].cells.len());
}
