//! A small world in which a test places each actor itself.

use std::ops::{Deref, DerefMut};

use ecotone_engine::{
    AnimalView, Cause, Cover, Newcomer, Observing, Sex, Simulation, Stock, Terrain, Vec2, amount, points,
};
use ecotone_scenario::{NoFiles, Options, Scenario};

/// Ticks in a second, at the default tick.
pub const SECOND: u32 = 5;

/// Three species with nothing switched on. Each test sets what it needs.
const SPECIES: &str = r#"
format = 1
time.stop_at = "never"
plants.grass = { founders = 0, spawn = false, regrowth = 0 }
animals.hare = { founders = 0, eats = ["grass"], thirst = false, breeding = false, lifespan = false }
animals.fox = { founders = 0, eats = ["hare"], thirst = false, breeding = false, lifespan = false }
animals.wolf = { founders = 0, eats = ["hare", "fox"], thirst = false, breeding = false, lifespan = false }
"#;

pub fn options(settings: &[&str]) -> Options {
    Options { set: settings.iter().map(|&setting| setting.into()).collect(), ..Options::default() }
}

/// The benchmarks of a million come with three thousand animals, unless their `scale` is set.
pub fn built_in(name: &str, settings: &[&str], seed: u64, observing: Observing) -> Simulation {
    let shrunk: &[&str] = if name.starts_with("million") { &["scale=0.003"] } else { &[] };
    let scenario = Scenario::load(name, &options(&[shrunk, settings].concat()), &NoFiles).unwrap();
    scenario.start(seed, observing, &NoFiles).unwrap().simulation
}

/// Time in steps, a flat grid of 21 by 21 cells, and a template with nothing switched on.
pub const LATTICE: &str = r#"
time = { unit = "steps", stop_at = "never" }
map = { shape = "flat", size = 21 }
plants.grass = { founders = 0, spawn = false, regrowth = 0, food = 10 }
templates.plain = { founders = 0, thirst = false, breeding = false, lifespan = false, mind = [], movement.gait = "step", hunger.drain = 0 }
animals.hare = { like = "plain", eats = ["grass"] }
animals.fox = { like = "plain", eats = ["hare"] }
"#;

/// Level ground of 200 by 200 units, with whatever `cover` says for each point.
pub fn terrain(cover: impl Fn(f32, f32) -> Cover) -> Terrain {
    let cover = (0..10_000).map(|cell| cover((cell % 100 * 2 + 1) as f32, (cell / 100 * 2 + 1) as f32));
    Terrain { cover: cover.collect(), ..Terrain::flat(100, 100, 2.0) }
}

pub fn at(x: f32, y: f32) -> Newcomer {
    Newcomer { position: Some(Vec2::new(x, y)), ..Newcomer::default() }
}

/// Shorthands for describing an actor.
pub trait Describe {
    fn food(self, points: f64) -> Self;
    fn water(self, points: f64) -> Self;
    fn female(self) -> Self;
    fn male(self) -> Self;
    fn aged(self, seconds: u32) -> Self;
    fn alleles(self, alleles: &[[f32; 2]]) -> Self;
    fn facing(self, x: f32, y: f32) -> Self;
    fn tape(self, tape: &str) -> Self;
}

impl Describe for Newcomer {
    fn food(self, points: f64) -> Self {
        Self { stocks: [Some(amount(points)), self.stocks[1]], ..self }
    }

    fn water(self, points: f64) -> Self {
        Self { stocks: [self.stocks[0], Some(amount(points))], ..self }
    }

    fn female(self) -> Self {
        Self { sex: Some(Sex::Female), ..self }
    }

    fn male(self) -> Self {
        Self { sex: Some(Sex::Male), ..self }
    }

    fn facing(self, x: f32, y: f32) -> Self {
        Self { heading: Some(Vec2::new(x, y)), ..self }
    }

    fn tape(self, tape: &str) -> Self {
        Self { tapes: vec![Some(tape.parse().unwrap())], ..self }
    }

    fn aged(self, seconds: u32) -> Self {
        Self { age: Some(seconds * SECOND), ..self }
    }

    fn alleles(self, alleles: &[[f32; 2]]) -> Self {
        Self { alleles: alleles.iter().copied().map(Some).collect(), ..self }
    }
}

pub struct Stage(pub Simulation, Scenario);

impl Stage {
    pub fn new(settings: &[&str]) -> Self {
        Self::on(terrain(|_, _| Cover::Land), settings, 1)
    }

    pub fn on(terrain: Terrain, settings: &[&str], seed: u64) -> Self {
        let scenario = Scenario::parse("scene", SPECIES, &options(settings), &NoFiles)
            .unwrap_or_else(|fault| panic!("{fault}"));
        Self(Simulation::start(scenario.model().clone(), terrain, seed, Observing::Events).unwrap(), scenario)
    }

    /// A stage whose map and time are those of a scenario's text, which is given without its `format`.
    pub fn of(text: &str, settings: &[&str], seed: u64) -> Self {
        let scenario = Scenario::parse("scene", &format!("format = 1\n{text}"), &options(settings), &NoFiles);
        let scenario = scenario.unwrap_or_else(|fault| panic!("{fault}"));
        let start = scenario.start(seed, Observing::Events, &NoFiles);
        Self(start.unwrap_or_else(|fault| panic!("{fault}")).simulation, scenario)
    }

    /// An expression's value for each of a species.
    #[track_caller]
    pub fn ask(&self, species: &str, text: &str) -> Vec<f64> {
        let expression = self.1.expression_in(self.world().variant(), self.kind(species), text);
        self.evaluate(self.kind(species), &[&expression.unwrap_or_else(|fault| panic!("{fault}"))]).concat()
    }

    pub fn mean(&self, species: &str, text: &str) -> f64 {
        let values = self.ask(species, text);
        values.iter().sum::<f64>() / values.len() as f64
    }

    pub fn position(&self, id: u64) -> [f32; 2] {
        self.get(id).position().into()
    }

    pub fn kind(&self, name: &str) -> usize {
        self.model().species.iter().position(|species| species.name == name).unwrap()
    }

    pub fn item_kind(&self, name: &str) -> usize {
        self.model().items.iter().position(|kind| kind.name == name).unwrap()
    }

    pub fn add(&mut self, species: &str, newcomer: Newcomer) -> u64 {
        let kind = self.kind(species);
        self.release(kind, &newcomer).unwrap()
    }

    pub fn plant(&mut self, x: f32, y: f32) {
        let kind = self.item_kind("grass");
        self.sow(kind, Vec2::new(x, y)).unwrap();
    }

    pub fn all(&self, species: &str) -> Vec<AnimalView<'_>> {
        self.animals(self.kind(species)).collect()
    }

    pub fn find(&self, id: u64) -> Option<AnimalView<'_>> {
        (0..self.model().species.len()).flat_map(|kind| self.animals(kind)).find(|animal| animal.id() == id)
    }

    pub fn get(&self, id: u64) -> AnimalView<'_> {
        self.find(id).expect("it is alive")
    }

    pub fn level(&self, id: u64, stock: Stock) -> f64 {
        points(self.get(id).stock(stock).unwrap())
    }

    /// The food in each plant or carcass of a kind.
    pub fn stocks(&self, name: &str) -> Vec<f64> {
        self.items(self.item_kind(name)).map(|item| points(item.stock)).collect()
    }

    pub fn deaths(&self, species: &str, cause: Cause) -> u64 {
        self.world().tallies()[self.kind(species)].deaths(cause)
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step());
    }

    /// Steps until a condition holds, which it must within `seconds`. Returns the ticks that it took.
    #[track_caller]
    pub fn run_until(&mut self, seconds: u32, mut is_done: impl FnMut(&Self) -> bool) -> u32 {
        for ticks in 1..=seconds * SECOND {
            self.step();
            if is_done(self) {
                return ticks;
            }
        }
        panic!("it did not happen within {seconds} s");
    }
}

impl Deref for Stage {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.0
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.0
    }
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// A binomial count must lie within four standard errors of what its probability gives.
#[track_caller]
pub fn assert_share(count: usize, trials: usize, probability: f64) {
    let expected = trials as f64 * probability;
    assert_near(count as f64, expected, 4.0 * (expected * (1.0 - probability)).sqrt());
}
