//! A model, a terrain and a seed fix every bit of a run: at any number of threads, with any vector
//! instructions, after a resume, and whoever is watching.

use ecotone_engine::{
    CHUNK_ROWS, Cause, Digest, MIN_SHARED_ROWS, Observing, Simulation, SnapshotError, allow_wide_vectors,
};
use ecotone_scenario::BUILT_IN;

use crate::stage::built_in;

/// Crowded, of all ages and soon hungry, so that every mechanism is at work within a few seconds.
pub fn busy_world(seed: u64, observing: Observing) -> Simulation {
    let mut settings = vec!["plants.grain.founders=2000".to_owned()];
    for (species, founders) in [("chicken", 8 * CHUNK_ROWS), ("dog", CHUNK_ROWS + 100), ("lion", 100)] {
        let own = [
            &format!("founders={founders}"),
            "founder_age=[0, 740]",
            "hunger.start=[0.2, 100]",
            "thirst.start=[0.2, 100]",
            "breeding.gestation=3",
            "breeding.mating_time=1",
        ];
        settings.extend(own.map(|setting| format!("animals.{species}.{setting}")));
    }
    built_in("animal-farm", &settings.iter().map(String::as_str).collect::<Vec<_>>(), seed, observing)
}

pub fn digest_after(simulation: &mut Simulation, ticks: u32) -> Digest {
    let end = simulation.world().tick() + ticks;
    (0..ticks).for_each(|_| simulation.step());
    assert_eq!(simulation.world().tick(), end, "a run that has stopped shows nothing");
    simulation.world().digest()
}

pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn one_two_and_five_threads_give_one_digest_over_many_chunks() {
    let mut alone = busy_world(1, Observing::Counts);
    let expected = digest_after(&mut alone, 80);
    let chickens = &alone.world().tallies()[0];
    assert!(chickens.alive() as usize > 5 * CHUNK_ROWS && chickens.born > 0, "{chickens:?}");
    for cause in [Cause::Hunger, Cause::Thirst, Cause::Age, Cause::Predation] {
        assert!(chickens.deaths(cause) > 0, "no death of {cause:?} was put to the test");
    }
    for threads in [1, 2, 5] {
        let digest = with_threads(threads, || digest_after(&mut busy_world(1, Observing::Counts), 80));
        assert_eq!(digest, expected, "with {threads} threads");
    }
}

#[test]
fn every_built_in_scenario_gives_one_digest_at_any_threads_when_it_spans_several_chunks() {
    for (name, _) in BUILT_IN {
        let small = built_in(name, &[], 1, Observing::Counts);
        let most = small.world().tallies().iter().map(|tally| tally.alive()).max().unwrap().max(20);
        let scale = format!("scale={}", (1.1 * MIN_SHARED_ROWS as f64 / most as f64).ceil());
        let settings: &[&str] = match *name {
            "million" | "million-rules" | "million-brains" => &["scale=0.02"],
            "flock" | "brains" | "delivery" | "rescue" => &[&scale],
            "speciation" => &[&scale, "animals.finch.demography.mates_within=5"],
            _ => &[&scale, "map.lakes=0", "map.feature_size=100", "map.size=200"],
        };
        let start = || built_in(name, settings, 1, Observing::Counts);
        let mut alone = start();
        let expected = digest_after(&mut alone, 12);
        assert!(
            alone.world().tallies().iter().any(|tally| tally.ever_lived() >= MIN_SHARED_ROWS as u64),
            "{name} is not shared out"
        );
        assert_eq!(with_threads(5, || digest_after(&mut start(), 12)), expected, "{name}");
    }
}

/// The digest holds the seed itself, so it could not show this.
#[test]
fn every_built_in_scenario_depends_on_its_seed() {
    for (name, _) in BUILT_IN {
        let places = |seed| {
            let mut simulation = built_in(name, &[], seed, Observing::Counts);
            digest_after(&mut simulation, 5);
            let kinds = 0..simulation.model().species.len();
            Vec::from_iter(kinds.flat_map(|kind| simulation.animals(kind)).map(|animal| animal.position()))
        };
        assert_ne!(places(1), places(2), "{name}");
    }
}

/// On a processor without AVX2 both runs take the same path.
#[test]
fn the_oldest_instructions_give_the_same_bits_as_the_widest() {
    let digests = || {
        let worlds = BUILT_IN.iter().map(|(name, _)| built_in(name, &[], 1, Observing::Counts));
        Vec::from_iter(
            worlds.chain([busy_world(1, Observing::Counts)]).map(|mut world| digest_after(&mut world, 70)),
        )
    };
    let wide = digests();
    allow_wide_vectors(false);
    let narrow = digests();
    allow_wide_vectors(true);
    assert_eq!(narrow, wide);
}

pub fn resumed(simulation: &Simulation) -> Simulation {
    let snapshot = simulation.world().snapshot();
    Simulation::resume(simulation.model().clone(), simulation.terrain().clone(), &snapshot, Observing::Counts)
        .unwrap()
}

#[test]
fn resumed_equals_uninterrupted() {
    let starts = BUILT_IN.iter().map(|(name, _)| (*name, built_in(name, &[], 3, Observing::Counts), 4));
    for (name, mut whole, stretch) in starts.chain([("busy", busy_world(3, Observing::Counts), 1)]) {
        let mut broken = resumed(&whole);
        for ticks in [1, 30, 33, 7].map(|ticks| ticks * stretch) {
            assert_eq!(digest_after(&mut broken, ticks), digest_after(&mut whole, ticks), "{name}");
            broken = resumed(&broken);
        }
    }
}

/// A resumed field is held as amounts for a while, and one that has run on as ticks wherever it can be.
#[test]
fn a_field_regrows_alike_in_either_form_through_fire_and_new_rules() {
    let events = "events={ fire = { every = 9, catastrophe.plants = 0.2 }, \
                  slow = { at = 20, set.fields.grass.regrowth = 0.3 }, poor = { at = 150, set.fields.grass.food = 4 } }";
    let settings = [events, "map.size=40", "time.stop_at='never'", "fields.grass.edible_from=3"];
    let mut whole = built_in("wolf-sheep", &settings, 1, Observing::Counts);
    for ticks in [5, 10, 60, 65, 40] {
        let mut broken = resumed(&whole);
        assert_eq!(digest_after(&mut broken, ticks), digest_after(&mut whole, ticks));
    }
    crate::accounts::audit("grass", &mut built_in("wolf-sheep", &settings, 1, Observing::Events), 180);
}

/// The only hunter with any reach is long gone at the checkpoint, and those who come later have none.
#[test]
fn traits_of_the_dead_have_no_bearing_on_a_resumed_run() {
    let mut whole = built_in(
        "wolf-sheep",
        &[
            "time={ order = ['wolf', 'sheep'], stop_at = 'never' }",
            "map.size=30",
            "templates.walker.cloning=false",
            "animals.sheep={ founders = 6000, hunger.drain = 0, sight = 6, packs.limit = 5000, mind = ['explore'], cloning = false }",
            "animals.wolf={ founders = 20, hunger.drain = 0, cloning = false, genes.arm = { effects = { 'hunger.reach' = 1 }, mutation = false } }",
            "events.a={ at = 2, release = { species = 'wolf', count = 1, alleles.arm = [1, 1] } }",
            "events.b={ at = 4, cull = { species = 'wolf', share = 1 } }",
            "events.c={ at = 5, release = { species = 'wolf', count = 20 } }",
            "events.d={ at = 66, every = 2, release = { species = 'sheep', count = 100 } }",
        ],
        2,
        Observing::Counts,
    );
    digest_after(&mut whole, 70);
    assert_eq!(whole.world().tallies()[1].deaths(Cause::Cull), 21);
    assert_eq!(digest_after(&mut resumed(&whole), 30), digest_after(&mut whole, 30));
}

#[test]
fn a_state_from_another_model_is_refused() {
    let [with, without] =
        [&[][..], &["animals.dog.packs=false"]].map(|set| built_in("animal-farm", set, 1, Observing::Counts));
    for (saved, other) in [(&with, &without), (&without, &with)] {
        let snapshot = saved.world().snapshot();
        let result =
            Simulation::resume(other.model().clone(), other.terrain().clone(), &snapshot, Observing::Counts);
        assert_eq!(result.unwrap_err(), SnapshotError::Column("species.1.leader".to_owned()));
    }
}

#[test]
fn watching_changes_nothing() {
    let mut watched = busy_world(4, Observing::Events);
    let mut seen = 0;
    for _ in 0..30 {
        watched.step();
        seen +=
            watched.events().unwrap().deaths.len() + watched.animals(1).filter_map(|dog| dog.pack()).count();
        assert!(watched.gene_summary(0, 0).is_some());
    }
    assert!(seen > 0);
    assert_eq!(watched.world().digest(), digest_after(&mut busy_world(4, Observing::Counts), 30));
}
