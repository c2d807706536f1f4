//! Where many thousands are born or die at once, threads share the work. That changes nothing.

use ecotone_engine::{MIN_SHARED_ROWS, Observing, Simulation, Stop};

use crate::repeatability::with_threads;
use crate::stage::{Stage, built_in};

const FLIES: &str = r#"
time.unit = "steps"
map = { shape = "flat", size = 400, cell = 20 }

[animals.fly]
founders = 40000
hunger = { drain = 1, start = [5, 60] }
thirst = false
mind = []
maturity = 0
genes.speed.founder_alleles = [-1, 1]
"#;

pub fn wolves_and_sheep(settings: &[&str], observing: Observing) -> Simulation {
    built_in("wolf-sheep", &[&["scale=50"], settings].concat(), 1, observing)
}

/// Asserts that three threads leave the world and its events as one does. Returns the one's world.
fn assert_alike(ticks: u32, start: impl Fn() -> Simulation + Sync) -> Simulation {
    let play = || {
        let (mut world, mut history, mut most_births) = (start(), Vec::new(), 0);
        while world.world().tick() < ticks && world.stop().is_none() {
            world.step();
            let events = world.events().unwrap();
            most_births = most_births.max(events.births.len());
            history.extend(events.births.iter().map(|birth| (birth.id, birth.mother, birth.father)));
            history.extend(events.deaths.iter().map(|death| (death.id, None, None)));
        }
        assert!(most_births > 2 * MIN_SHARED_ROWS, "too few are born to be shared out");
        (world, history)
    };
    let ((alone, expected), (shared, history)) = (play(), with_threads(3, play));
    assert_eq!(shared.world().digest(), alone.world().digest());
    assert!(history == expected, "the events differ");
    alone
}

#[test]
fn clones_are_born_and_take_the_rows_of_the_dead_alike_on_any_threads() {
    assert_alike(10, || wolves_and_sheep(&[], Observing::Events));
}

#[test]
fn couples_bear_the_young_that_they_can_pay_for_alike_on_any_threads() {
    let rates = "animals.fly={ demography = { survival = 0.5, fecundity = 3 }, founder_age = 2, hunger = { newborn = 10, must_pay = true } }";
    assert_alike(2, || Stage::of(FLIES, &[rates], 1).0);
}

/// With many parents the mothers come in no order, and an only one has all the litters.
#[test]
fn a_generation_is_born_alike_on_any_threads() {
    let renewal = "animals.fly={ generations = { every = 1, parents = 'one', size = 40000 }, hunger.birth_cost = 0.001 }";
    for founders in ["animals.fly.founders=40000", "animals.fly.founders=1"] {
        assert_alike(1, || Stage::of(FLIES, &[renewal, founders], 1).0);
    }
}

#[test]
fn the_last_places_in_the_world_go_to_the_same_litters_on_any_threads() {
    // The scale makes that 150,000.
    let full = assert_alike(10, || wolves_and_sheep(&["max_animals=3000"], Observing::Events));
    assert_eq!(full.stop(), Some(Stop::Limit));
}
