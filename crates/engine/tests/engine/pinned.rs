//! The digests of this results version. If one differs, some seed's outcome has changed. If that is meant, raise
//! `RESULTS_VERSION` unless it is still unreleased, and put the lines that the failure prints in `pinned.txt`.

use ecotone_engine::{Observing, RESULTS_VERSION, Simulation};
use ecotone_scenario::BUILT_IN;

use crate::hybrids::{HYBRIDS, hybrid};
use crate::large_worlds::wolves_and_sheep;
use crate::repeatability::{busy_world, digest_after};
use crate::stage::{Stage, built_in};

/// Every mechanism at once, soon in action.
const MEDLEY: &str = r#"
time = { tick = 0.5, stop_at = "never" }
map = { size = 120, land = "70%", relief = 6, lakes = 3, lake_size = 8, seed = 3 }
biomes.low = { heights = [0, 3], fertility = 0.0002, natives = { herb = 5, hare = 0.2 } }
plants.herb = { founders = 200, food = 30, spawn.every = 0.5, limit = 300 }
[animals.hare]
founders = 300
founder_age = [0, 60]
eats = ["herb"]
flees = ["fox"]
lifespan = 120
sight = 10
hunger = { drain = 1, start = [40, 100] }
thirst = { drain = 0.3, start = [40, 100] }
breeding = { gestation = 8, mating_time = 2, start_pregnant = 0.3, partners = 2 }
packs.limit = 5
genes = { speed.founder_alleles = [-1, 1], band = { effects."packs.limit" = 1, founder_alleles = [-2, 2] } }
[animals.fox]
founders = 12
eats = ["hare"]
speed = 5
sight = 14
thirst = false
hunger = { start = 40, drain = 1 }
immigration.every = 20
[events]
cull = { every = 35, cull = { species = "hare", share = 0.1 } }
fire = { at = 50, catastrophe = { animals = 0.1, plants = 0.3 } }
more = { every = 40, release = { species = "hare", count = 40 } }
slow = { at = 70, set.animals.hare.sight = 7 }
"#;

const FLAT: &str = "map={ shape = 'flat', size = 120, edges = 'wrap' }";
const AT_HOME: &str = "animals.hare={ habitat = ['low'], homing = 0.5, caution = 0.5, genes.care = { effects.caution = 1, founder_alleles = [-0.3, 0.3] } }";

/// Every part of the language.
const MINDS: &[&str] = &[
    "layers={ scent = { spread = 1, fade = 0.1, cell = 4 }, warmth = 'scent + sin(time / 9) + mean(all.hare, fear)' }",
    r#"animals.hare={
        senses = { danger = { of = ["fox"] }, food = { of = ["herb"], carcasses = ["hare"], within = 6 }, warning.hears = "thump", kin = { of = ["hare"], within = 6, where = "relatedness > 0.2" } },
        signals.thump = { when = "danger.count > 0 and random() < 0.5", range = "8 + band", cost = 0.1 },
        memory.fear = { newborn = "mother.fear", next = "0.8 * fear + sum(warning, 1 / (1 + distance))" },
        network = { inputs = ["fear", "mean(food, dx * other.food) / 99", "mean(kin, other.activity.eating)", "turn"], outputs = ["turn"] },
        formulas.sight = "10 + min(fear, 2)",
        hazards.cold = "0.002 * (warmth < 0)",
        lays.scent = "1 + fear",
        breeds_when = "fear < 1",
        mind = [{ avoid = "danger", weight = "1 / distance" }, { avoid = "warning", for = "1 + random()" }, "mate", "eat", "drink",
                { approach = "scent", when = "random() < 0.1", until = "hunger < 85" }, { steer = "heading + turn + normal() / 9" }],
    }"#,
];

/// The built-in templates, and so interactions, choices, factors and lines of sight.
const SOCIETY: &[&str] = &[
    "animals.hare={ size = 0.8, with = ['escape', 'perception', 'hiding', 'sleep', 'family-aid', 'mobbing', 'sharing', 'alarm'] }",
    "animals.fox={ feeding.damage = 60, with = ['pack-hunting', 'roles', 'ambush', 'fighting', 'contests', 'telling', 'vitality'] }",
    "plants.herb.growth='daylight - 0.2'",
    "materials.burrow={ founders = 20 }",
];

/// The combinations for which the engine takes another way.
const MIXES: &[(&str, &[&str])] = &[
    ("plain", &[]),
    ("flood", &["events.flood={ every = 30, raise_sea = 0.4 }"]),
    ("home", &[AT_HOME, "animals.hare.health={ capacity = 20, exposure = 0.2, healing = 0.1 }"]),
    (
        "home-jitter",
        &[AT_HOME, "animals.hare={ movement.gait = 'step', mind = ['flee', 'mate', 'eat', 'jitter'] }"],
    ),
    ("narrow", &["animals.hare.view=200"]),
    ("square", &["animals.hare.sight_shape='square'"]),
    ("wrap", &[FLAT, "animals.hare.thirst=false"]),
    ("wrap-narrow-steps", &[FLAT, "animals.hare={ thirst = false, view = 270, movement.gait = 'step' }"]),
    (
        "one-per-cell",
        &[
            "map.one_per_cell=true",
            "animals.hare.movement.gait='step'",
            "animals.fox={ movement.gait = 'step', speed = 4 }",
        ],
    ),
    ("minds", MINDS),
    ("minds-one-by-one", &[MINDS[0], MINDS[1], "time.turns='one-by-one'"]),
    ("society", SOCIETY),
    (
        "rates",
        &[
            "layers={ woods.clumps = 'land and sin(x / 9) > 0', weather.noise = { distance = 30, correlation = 0.5 } }",
            r#"animals.hare={
                breeding = false, carcass = true, mind = ["flee", "eat", "drink"], patches = "woods", maturity = 5,
                demography = { per = 10, survival = "logistic(3 + weather)", fecundity = "2 * exp(-patch.count / 80)" },
                dispersal = { leaves = "0.02", walk.steps = 60, settles = "1 / (1 + patch.count / 50)" },
            }"#,
            "events.carry={ every = 9, chance = 0.5, move = { species = 'hare', share = 0.1, to = 1 } }",
        ],
    ),
    (
        "genome",
        &[r#"animals.hare={
            mate_preference = "exp(other.speed - speed)",
            genes = { speed = { chromosome = "x", position = 9 }, sight.environment_sd = 0.5 },
            genome = {
                viability = 0.9,
                chromosomes = { chr = { count = 2, length = 1e6, recombination_rate = 1e-6 }, x = { length = 1e5, type = "X" }, y = { length = 1e3, type = "Y" } },
                mutations.load = { lethal_equivalents = 1, rate = 1e-7, selection.gamma = { mean = -0.1, shape = 0.5 } },
                mutations.qtl = { sites = 20, founder_frequency.uniform = [0, 1], rate = 1e-8, effects.sight.normal = [0, 0.2] },
            },
        }"#],
    ),
    ("batches", &["time.turns='batches'"]),
    ("one-by-one", &["time.turns='one-by-one'"]),
    (
        "clones",
        &[
            "animals.hare={ breeding = false, cloning = { chance = 0.02 }, crowding = { within = 10, at_most = 9 } }",
        ],
    ),
    (
        "generations",
        &[
            "animals.hare={ breeding = false, generations = { every = 20, parents = 'sexes', survival = 0.3 } }",
        ],
    ),
];

#[track_caller]
fn check(worlds: impl IntoIterator<Item = (String, Simulation, u32)>) {
    let line =
        |(name, mut world, ticks)| format!("{RESULTS_VERSION} {} {name}", digest_after(&mut world, ticks));
    let is_new = |line: &String| !include_str!("pinned.txt").lines().any(|pinned| pinned == line);
    let changed: Vec<String> = worlds.into_iter().map(line).filter(is_new).collect();
    assert!(changed.is_empty(), "these are not pinned:\n{}", changed.join("\n"));
}

#[test]
fn every_built_in_scenario_has_its_pinned_digest() {
    let ticks = |name: &str| if name == "animal-farm" { 2500 } else { 400 };
    check(
        BUILT_IN
            .iter()
            .map(|(name, _)| (name.to_string(), built_in(name, &[], 1, Observing::Counts), ticks(name))),
    );
}

#[test]
fn every_hybrid_and_two_worlds_of_many_chunks_have_theirs() {
    let hybrids = HYBRIDS.map(|name| (name.to_owned(), hybrid(name), 400));
    let large = [
        ("busy".to_owned(), busy_world(1, Observing::Counts), 80),
        ("wolf-sheep-large".to_owned(), wolves_and_sheep(&[], Observing::Counts), 18),
    ];
    check(hybrids.into_iter().chain(large));
}

#[test]
fn every_mix_of_mechanisms_has_its_own() {
    check(
        MIXES
            .iter()
            .map(|(name, settings)| (format!("medley-{name}"), Stage::of(MEDLEY, settings, 1).0, 260)),
    );
}

#[test]
fn every_mix_of_mechanisms_resumes_exactly() {
    for (name, settings) in MIXES {
        let mut whole = Stage::of(MEDLEY, settings, 2);
        for ticks in [0, 37, 70, 40] {
            let mut broken = crate::repeatability::resumed(&whole);
            assert_eq!(digest_after(&mut broken, ticks), digest_after(&mut whole, ticks), "{name}");
        }
        assert!(whole.world().tallies()[1].born > 0, "{name}: {:?}", whole.world().tallies());
    }
}
