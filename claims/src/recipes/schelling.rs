//! Schelling's town on a plain array, with nothing of the engine. No formula gives what it comes to, so this does.

use fastrand::Rng;

const SIDE: usize = 24;
const CELLS: usize = SIDE * SIDE;
pub const RESIDENTS: usize = 400;

pub struct Town {
    /// By cell: the group of its resident.
    cells: Vec<Option<bool>>,
    rng: Rng,
}

impl Town {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut cells = Vec::from_iter((0..CELLS).map(|cell| (cell < RESIDENTS).then_some(cell % 2 == 0)));
        rng.shuffle(&mut cells);
        Self { cells, rng }
    }

    /// Each unhappy resident picks a cell beside it. One of those who pick an empty cell gets it.
    pub fn step(&mut self, wanted: f64) {
        let mut moves = Vec::new();
        for cell in 0..CELLS {
            let goal = around(cell)[self.rng.usize(..8)];
            if self.cells[goal].is_none() && self.alike_at(cell).is_some_and(|share| share < wanted) {
                moves.push((cell, goal));
            }
        }
        self.rng.shuffle(&mut moves);
        for (cell, goal) in moves {
            if self.cells[goal].is_none() {
                self.cells.swap(cell, goal);
            }
        }
    }

    /// The mean share of like neighbours, among those who have any neighbour.
    pub fn alike(&self) -> f64 {
        crate::statistics::mean(&Vec::from_iter((0..CELLS).filter_map(|cell| self.alike_at(cell))))
    }

    fn alike_at(&self, cell: usize) -> Option<f64> {
        let own = self.cells[cell]?;
        let groups = around(cell).into_iter().filter_map(|other| self.cells[other]);
        let (alike, all) =
            groups.fold((0.0, 0.0), |(alike, all), group| (alike + f64::from(group == own), all + 1.0));
        (all > 0.0).then(|| alike / all)
    }
}

fn around(cell: usize) -> [usize; 8] {
    const BACK: usize = SIDE - 1;
    [[BACK, BACK], [0, BACK], [1, BACK], [BACK, 0], [1, 0], [BACK, 1], [0, 1], [1, 1]]
        .map(|[east, south]| (cell / SIDE + south) % SIDE * SIDE + (cell + east) % SIDE)
}
