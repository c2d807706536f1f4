//! The claims of EvoSim's report, and what Ecotone promises of its two experiments.

mod variation;

use std::collections::BTreeMap;
use std::process::ExitCode;

use claims::statistics::{Cycle, Interval, mean};
use claims::{Trial, count, run_to, scenario, species, start};
use ecotone_engine::{Observing, Simulation, Vec2};
use ecotone_scenario::Scenario;

const PREDATOR_PREY: &str = "evosim-predator-prey";
const SELECTION: &str = "evosim-selection";
const ORANGE: &str = "orange-fish";
const YELLOW: &str = "yellow-fish";

/// The scenarios' own lengths.
const PREDATOR_PREY_STEPS: u32 = 4000;
const SELECTION_STEPS: u32 = 10_000;
const MAP_STEPS: u32 = 2000;

const SAMPLE_EVERY: usize = 5;
/// The steps of the first boom, which are left out of a cycle.
const TRANSIENT: u32 = 500;

const NO_ISLAND: &str = "biomes.island.ground=sea";
const NO_MUTATION: &str = "templates.creature.heredity.mutation_in_life=0";

fn begin(scenario: &Scenario, seed: u64) -> Simulation {
    start(scenario, seed, Observing::Counts)
}

/// The counts of some species at every few steps, both ends included.
fn census<const N: usize>(run: &mut Simulation, names: [&str; N], from: u32, to: u32) -> [Vec<f64>; N] {
    claims::census(run, names, (from..=to).step_by(SAMPLE_EVERY))
}

/// The DNA that most of a haploid species have.
fn commonest_dna(run: &Simulation, name: &str) -> Option<String> {
    let (kind, mut carriers) = (species(run, name), BTreeMap::new());
    for animal in run.animals(kind) {
        let dna = run.model().species[kind].heredity.spell(|locus| animal.expressed(locus));
        *carriers.entry(dna).or_insert(0) += 1;
    }
    carriers.into_iter().max_by_key(|&(_, carriers)| carriers).map(|(dna, _)| dna)
}

fn founders_dna(scenario: &str, name: &str) -> String {
    commonest_dna(&begin(&claims::scenario(scenario, &[]), 0), name).expect("it has founders")
}

fn with_dna(name: &str, dna: &str) -> String {
    format!("animals.{name}.dna.sequence=\"{dna}\"")
}

fn cell_at(run: &Simulation, point: Vec2) -> usize {
    point.y as usize * run.terrain().columns as usize + point.x as usize
}

/// E1: both live to the end, and the fish follow the seagrass by under half a period, in most seeds.
fn cycles(trial: &mut Trial) {
    let scenario = scenario(PREDATOR_PREY, &[]);
    let runs = trial.over_seeds(20, |seed| {
        let [food, fish] =
            census(&mut begin(&scenario, seed), ["seagrass", "fish"], TRANSIENT, PREDATOR_PREY_STEPS);
        (food.last() > Some(&0.0) && fish.last() > Some(&0.0)).then(|| Cycle::of(&food, &fish))
    });
    let lasting = runs.iter().flatten().count();
    let cycles: Vec<Cycle> =
        runs.into_iter().flatten().flatten().filter(|cycle| cycle.has_lagging_eater()).collect();
    let steps =
        |of: fn(&Cycle) -> f64| mean(&cycles.iter().map(of).collect::<Vec<_>>()) * SAMPLE_EVERY as f64;
    let (period, lag) = (steps(|cycle| cycle.period as f64), steps(|cycle| cycle.lag as f64));
    let figures = format_args!(
        "both last in {lasting} of 20, and cycle with the fish lagging in {}: period {period:.0}, lag {lag:.0}",
        cycles.len()
    );
    trial.require("E1", cycles.len() > 10, figures);
}

/// E2, for the first boom only: each change moves the height or the time of the fish's peak.
fn first_boom(trial: &mut Trial) {
    let peaks = |settings: &[&str]| {
        let scenario = scenario(PREDATOR_PREY, settings);
        trial.over_seeds(20, |seed| {
            let [fish] = census(&mut begin(&scenario, seed), ["fish"], 0, 1000);
            let height = fish.iter().copied().fold(0.0, f64::max);
            [height, (fish.iter().take_while(|&&fish| fish < height).count() * SAMPLE_EVERY) as f64]
        })
    };
    let mut keen = founders_dna(PREDATOR_PREY, "fish");
    // The eighth digit, after one dash, is the range of sight.
    keen.replace_range(8..9, "F");
    let usual = peaks(&[]);
    for (change, setting) in [
        ("a wider ring", "flora.seagrass.founder_area.radius=18"),
        ("the longest sight", &with_dna("fish", &keen)),
        ("a third of the seagrass", "flora.seagrass.founders=20"),
    ] {
        let changed = peaks(&[setting]);
        let [height, time] = [0, 1].map(|at| {
            Interval::of(&changed.iter().zip(&usual).map(|(new, old)| new[at] - old[at]).collect::<Vec<_>>())
        });
        let differs = [height, time].iter().any(|shift| shift.is_positive() || shift.is_negative());
        trial.report("E2", differs, format_args!("{change} moves the peak by {height} fish, {time} steps"));
    }
    // Whether the start is forgotten by the time that the fish are many.
    let [usual, wider, sparse] = ["founders=60", "founder_area.radius=18", "founders=20"].map(|setting| {
        let scenario = scenario(PREDATOR_PREY, &[&format!("flora.seagrass.{setting}")]);
        let peak = |seed| {
            census(&mut begin(&scenario, seed), ["seagrass"], 0, 600)[0].iter().copied().fold(0.0, f64::max)
        };
        Interval::of(&trial.over_seeds(20, peak))
    });
    println!(
        "{:13}the seagrass first peaks at {usual}; at {wider} in the wider ring, and {sparse} from a third",
        ""
    );
}

/// Which kind of fish is left when the other has died out, if that happens, and the step at which it does.
fn survivor(scenario: &Scenario, seed: u64) -> Option<(&'static str, u32)> {
    let mut run = begin(scenario, seed);
    (1..=SELECTION_STEPS).find_map(|step| {
        run_to(&mut run, step);
        match [ORANGE, YELLOW].map(|name| count(&run, name) > 0) {
            [true, false] => Some((ORANGE, step)),
            [false, true] => Some((YELLOW, step)),
            _ => None,
        }
    })
}

/// The seeds in which orange outlasts yellow, and the figures.
fn contest(trial: &Trial, seeds: u64, settings: &[&str]) -> (usize, String) {
    let scenario = scenario(SELECTION, settings);
    let ends: Vec<_> =
        trial.over_seeds(seeds, |seed| survivor(&scenario, seed)).into_iter().flatten().collect();
    let orange = ends.iter().filter(|&&(name, _)| name == ORANGE).count();
    let (yellow, last) = (ends.len() - orange, ends.iter().map(|&(_, step)| step).max().unwrap_or(0));
    (
        orange,
        format!("orange outlasts yellow in {orange} of {seeds}, the reverse in {yellow}, by step {last}"),
    )
}

/// E3: the instinct decides, and only where there is land.
fn selection(trial: &mut Trial) {
    let (wins, figures) = contest(trial, 20, &[]);
    trial.require("E3", wins >= 16, format_args!("with the island: {figures}"));
    let (wins, figures) = contest(trial, 20, &[NO_ISLAND]);
    trial.require("E3", (5..=15).contains(&wins), format_args!("without it: {figures}"));

    let [orange, yellow] = [ORANGE, YELLOW].map(|name| founders_dna(SELECTION, name));
    let recoloured =
        |name, colour: &str, rest: &str| with_dna(name, &format!("{}{}", &colour[..6], &rest[6..]));
    let swapped = [recoloured(ORANGE, &orange, &yellow), recoloured(YELLOW, &yellow, &orange)];
    let (wins, figures) = contest(trial, 20, &[&swapped[0], &swapped[1]]);
    trial.report("E3", wins <= 4, format_args!("with the instincts swapped: {figures}"));
}

/// E4: the fish's autocorrelation has a trough under -0.2, as E1 asks of the seagrass, in most seeds.
fn oscillation(trial: &mut Trial) {
    let scenario = scenario(SELECTION, &[]);
    let troughs = trial.over_seeds(10, |seed| {
        let [fish] = census(&mut begin(&scenario, seed), [ORANGE], 1000, 5000);
        let mut random = fastrand::Rng::with_seed(seed);
        let trough = |fish: &[f64]| Cycle::of(fish, fish).map_or(0.0, |cycle| cycle.trough);
        let shuffled = (0..19).map(|_| {
            let mut own = fish.clone();
            random.shuffle(&mut own);
            trough(&own)
        });
        (trough(&fish), trough(&fish) < shuffled.fold(0.0, f64::min))
    });
    let (troughs, beyond): (Vec<f64>, Vec<bool>) = troughs.into_iter().unzip();
    let beyond = beyond.into_iter().filter(|&own| own).count();
    trial.report(
        "E4",
        beyond > 5,
        format_args!("its trough is under those of 19 shuffled series in {beyond} of 10"),
    );
    let swinging = troughs.iter().filter(|&&trough| trough < -0.2).count();
    let figures = format_args!("orange swings in {swinging} of 10; mean trough {:.2}", mean(&troughs));
    trial.report("E4", swinging > 5, figures);
}

/// E5: a colour that a quarter of the founders have takes over in a quarter of the runs.
fn neutral_colour(trial: &mut Trial) {
    let [orange, yellow] = [ORANGE, YELLOW].map(|name| founders_dna(SELECTION, name));
    let alike = with_dna(YELLOW, &format!("{}{}", &yellow[..6], &orange[6..]));
    let settings = [&alike, NO_MUTATION, "animals.orange-fish.founders=7", "animals.yellow-fish.founders=21"];
    let (wins, figures) = contest(trial, 100, &settings);
    // The binomial's central 99 %.
    trial.report("E5", (14..=37).contains(&wins), format_args!("from a quarter of the founders: {figures}"));
}

/// E7: a mutation strikes any digit alike, so most can harm only if most digits act.
fn harmful_mutations(trial: &mut Trial) {
    let run = begin(&scenario("evosim-islands", &[]), 0);
    let loci = &run.model().species[species(&run, "fish")].loci;
    let acting = loci.iter().filter(|locus| locus.is_listed).count();
    trial.report(
        "E7",
        2 * acting > loci.len(),
        format_args!("{acting} of a fish's {} digits act", loci.len()),
    );
}

/// E8: the commonest DNA at the end of a run gains on its ancestor, from equal numbers and without mutation.
fn adaptation(trial: &mut Trial) {
    let (evolving, ancestor) = (scenario(SELECTION, &[]), with_dna(YELLOW, &founders_dna(SELECTION, ORANGE)));
    let gains = trial.over_seeds(20, |seed| {
        let mut run = begin(&evolving, seed);
        run_to(&mut run, SELECTION_STEPS);
        let evolved = with_dna(ORANGE, &commonest_dna(&run, ORANGE)?);
        let mut run = begin(&scenario(SELECTION, &[&evolved, &ancestor, NO_MUTATION]), seed);
        run_to(&mut run, 1000);
        let [new, old] = [ORANGE, YELLOW].map(|name| count(&run, name) as f64);
        (new + old > 0.0).then(|| new / (new + old) - 0.5)
    });
    let gains: Vec<f64> = gains.into_iter().flatten().collect();
    let gain = Interval::of(&gains);
    let figures =
        format_args!("the evolved gain a share of {gain} in 1000 steps, over {} seeds", gains.len());
    trial.report("E8", gain.is_positive(), figures);
}

/// E11: plants spring up at the biome's rate times the global one, within a tenth, and not when switched off.
fn spawning(trial: &mut Trial) {
    const STEPS: u32 = 10;
    const FERTILITY: [f64; 2] = [0.003, 0.001];
    let [island, sea] = FERTILITY;
    let fertile = [format!("biomes.island.fertility={island}"), format!("biomes.sea.fertility={sea}")];
    let bare = ["templates.fish.founders=0", "flora.seagrass.founders=0", "time.stop_at=never", NO_ISLAND];
    for (setting, rate) in [("natives.rate=1", 1.0), ("natives.rate=2", 2.0), ("natives.plants=false", 0.0)] {
        let scenario = scenario(SELECTION, &[&bare[..], &[&fertile[0], &fertile[1], setting]].concat());
        let densities = trial.over_seeds(100, |seed| {
            let mut run = begin(&scenario, seed);
            run_to(&mut run, STEPS);
            let biomes = &run.terrain().biomes;
            // Biomes are numbered in order of name.
            [0, 1].map(|biome| {
                let plants = run.animals(species(&run, "seagrass"));
                let here = plants.filter(|plant| biomes[cell_at(&run, plant.position())] == biome).count();
                here as f64 / biomes.iter().filter(|&&cell| cell == biome).count() as f64 / f64::from(STEPS)
            })
        });
        let found = [0, 1].map(|at| mean(&densities.iter().map(|run| run[at]).collect::<Vec<_>>()));
        let expected = FERTILITY.map(|fertility| fertility * rate);
        let agrees = found.iter().zip(expected).all(|(found, due)| (found - due).abs() <= due / 10.0);
        trial.report("E11", agrees, format_args!("{setting}: {found:.5?} against {expected:?}"));
    }
}

/// E11: fish do stray onto land, and none lives there for 50 steps.
fn habitat(trial: &mut Trial) {
    let scenario = scenario(SELECTION, &[]);
    let stays = trial.over_seeds(20, |seed| {
        let (mut run, mut ashore, mut longest) = (begin(&scenario, seed), BTreeMap::new(), 0);
        for step in 1..=500 {
            run_to(&mut run, step);
            let fish = run.animals(species(&run, YELLOW));
            let stranded =
                fish.filter(|fish| !run.terrain().cover[cell_at(&run, fish.position())].is_water());
            ashore = stranded.map(|fish| (fish.id(), ashore.get(&fish.id()).unwrap_or(&0) + 1)).collect();
            longest = ashore.values().copied().fold(longest, u32::max);
        }
        longest
    });
    let longest = stays.into_iter().max().unwrap_or(0);
    trial.report(
        "E11",
        (1..50).contains(&longest),
        format_args!("the longest stay on land is {longest} steps"),
    );
}

/// Ours: at every 100th step, each map has plants and at least three species of animal.
fn maps(trial: &mut Trial) {
    for map in ["islands", "forest", "desert", "arctic", "sea"] {
        let scenario = scenario(&format!("evosim-{map}"), &[]);
        let moments = trial.over_seeds(3, |seed| {
            let mut run = begin(&scenario, seed);
            let moments = (100..=MAP_STEPS).step_by(100).map(|step| {
                run_to(&mut run, step);
                let living = |is_rooted| {
                    let kinds = run.model().species.iter().zip(run.world().tallies());
                    kinds
                        .filter(move |(kind, _)| kind.movement.is_rooted == is_rooted)
                        .map(|(_, tally)| tally.alive())
                };
                [
                    living(true).sum(),
                    living(false).sum(),
                    living(false).filter(|&alive| alive > 0).count() as u64,
                ]
            });
            moments.collect::<Vec<[u64; 3]>>()
        });
        let [plants, animals, kinds] = [0, 1, 2].map(|at| {
            let values = moments.iter().flatten().map(|moment| moment[at]);
            values.clone().min().unwrap_or(0)..=values.max().unwrap_or(0)
        });
        let figures = format_args!("{map}: {plants:?} plants, {animals:?} animals of {kinds:?} species");
        trial.report("maps", *plants.start() > 0 && *kinds.start() >= 3, figures);
    }
}

fn main() -> ExitCode {
    let mut trial = Trial::from_arguments();
    let claims = [
        ("E1", cycles as fn(&mut Trial)),
        ("E2", first_boom),
        ("E3", selection),
        ("E4", oscillation),
        ("E5", neutral_colour),
        ("E6", variation::colours),
        ("E7", harmful_mutations),
        ("E7", variation::mutants),
        ("E8", adaptation),
        ("E11", spawning),
        ("E11", habitat),
        ("maps", maps),
    ];
    for (claim, test) in claims {
        if trial.wants(claim) {
            test(&mut trial);
        }
    }
    trial.finish()
}
