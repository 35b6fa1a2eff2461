//! Breadth-first search over a flat array, as plain as can be, yet quick enough for a million positions.

use benares::{Board, Disk, Move, Peg, Position, Rules};

pub struct Flat {
    rules: Rules,
    disks: u32,
    /// By number, each position's distance from the source, and its number of shortest paths while that fits.
    found: Vec<Option<(u64, Option<u128>)>>,
}

impl Flat {
    pub fn from(rules: &Rules, source: &Position) -> Flat {
        let (pegs, disks, edges) = (rules.pegs(), source.disks() as u32, rules.edges().collect::<Vec<_>>());
        let mut flat = Flat { rules: rules.clone(), disks, found: vec![None; pegs.pow(disks)] };
        let mut queue = std::collections::VecDeque::from([flat.number(source)]);
        flat.found[queue[0]] = Some((0, Some(1)));
        let mut tops = vec![0; pegs];
        while let Some(here) = queue.pop_front() {
            // The top of each peg, as what one peg further adds to the number.
            tops.fill(usize::MAX);
            (0..disks).fold((here, 1), |(rest, place), _| {
                tops[rest % pegs] = tops[rest % pegs].min(place);
                (rest / pegs, place * pegs)
            });
            let (distance, ways) = flat.found[here].unwrap();
            for (from, to) in edges.iter().map(|(from, to)| (from.index(), to.index())) {
                if tops[from] < tops[to] {
                    let next = here + to * tops[from] - from * tops[from];
                    let known = flat.found[next].get_or_insert_with(|| {
                        queue.push_back(next);
                        (distance + 1, Some(0))
                    });
                    if known.0 == distance + 1 {
                        known.1 = known.1.zip(ways).and_then(|(sum, more)| sum.checked_add(more));
                    }
                }
            }
        }
        flat
    }

    /// The same search against the edges, so that distances are those to the goal.
    pub fn to(rules: &Rules, goal: &Position) -> Flat {
        Flat { rules: rules.clone(), ..Flat::from(&rules.reversed(), goal) }
    }

    fn number(&self, position: &Position) -> usize {
        position.pegs().unwrap().iter().rev().fold(0, |number, peg| number * self.rules.pegs() + peg.index())
    }

    fn position(&self, number: usize) -> Position {
        let pegs = self.rules.pegs();
        Position::from_smallest((0..self.disks).map(|disk| Peg((number / pegs.pow(disk) % pegs) as u8)))
    }

    pub fn distance(&self, position: &Position) -> Option<u64> {
        self.found[self.number(position)].map(|found| found.0)
    }

    pub fn solutions(&self, position: &Position) -> Option<u128> {
        self.found[self.number(position)].map_or(Some(0), |found| found.1)
    }

    /// After [`Flat::to`], the moves that lead one nearer.
    pub fn first_moves(&self, from: &Position) -> Vec<Move> {
        let board = Board::new(&self.rules, from).unwrap();
        let is_nearer = |&Move { disk: Disk(disk), to, .. }: &Move| {
            let mut pegs = from.pegs().unwrap();
            pegs[disk as usize - 1] = to;
            self.distance(&Position::from_smallest(pegs)).is_some_and(|left| Some(left + 1) == self.distance(from))
        };
        board.legal_moves().filter(is_nearer).collect()
    }

    pub fn layers(&self) -> Vec<u64> {
        let mut layers = Vec::new();
        for &(distance, _) in self.found.iter().flatten() {
            layers.resize(layers.len().max(distance as usize + 1), 0);
            layers[distance as usize] += 1;
        }
        layers
    }

    pub fn farthest(&self) -> Vec<Position> {
        let last = self.layers().len() as u64 - 1;
        let is_last = |&number: &usize| self.found[number].is_some_and(|found| found.0 == last);
        (0..self.found.len()).filter(is_last).map(|number| self.position(number)).collect()
    }
}
