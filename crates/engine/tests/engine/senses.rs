//! Declared senses perceive exactly what they say, and signals reach exactly as far.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::{FRAC_PI_2, PI};

use ecotone_engine::{Stock, Vec2};

use crate::expressions::CROWD;
use crate::stage::{Describe, SECOND, Stage, assert_near, at};

#[test]
fn in_a_crowd_each_report_is_what_a_search_of_everyone_gives() {
    let senses = "animals.hare.senses={ near = { of = ['hare'], within = 'span' }, east = { of = ['hare'], within = 9, where = 'dx > 0 and other.female' }, \
                  foe = { of = ['fox'], within = 6 } }";
    let fox = "animals.fox={ founders = 90, hunger = false, thirst = false, mind = [] }";
    let hare = "animals.hare={ founders = 1200, breeding = true, memory.span.start = '15 * random()', hazards.road = 1, mind = ['jitter'] }";
    // What is stored in a tick has gone through the run's own indexes.
    let stored = "animals.hare.memory.foe_distance={ next = 'min(99, foe.distance)' }";
    for edges in ["wrap", "walls"] {
        let mut stage = Stage::of(CROWD, &[senses, fox, hare, stored, &format!("map.edges='{edges}'")], 1);
        stage.run(2);
        let side = if edges == "wrap" { 100.0 } else { 1e6 };
        let offset = |from: Vec2, to: Vec2| to - from - ((to - from) / side).round() * side;
        let [hares, foxes] =
            ["hare", "fox"].map(|name| Vec::from_iter(stage.all(name).iter().map(|own| own.position())));
        let [span, female, count, nearest, total, east, foe] = [
            "span",
            "female",
            "near.count",
            "min(99, near.distance)",
            "sum(near, other.span)",
            "east.count",
            "min(99, foe.distance)",
        ]
        .map(|text| stage.ask("hare", text));
        for (me, &here) in hares.iter().enumerate() {
            let to = |other: usize| offset(here, hares[other]);
            let within = |radius: f64| {
                Vec::from_iter(
                    (0..hares.len()).filter(|&other| other != me && to(other).length() <= radius as f32),
                )
            };
            let near = within(span[me]);
            assert_eq!(count[me], near.len() as f64);
            assert_near(near.iter().map(|&other| to(other).length()).fold(99.0, f32::min), nearest[me], 1e-4);
            assert_near(near.iter().map(|&other| span[other]).sum::<f64>(), total[me], 1e-9);
            assert_eq!(
                east[me],
                within(9.0)
                    .iter()
                    .filter(|&&other| to(other).x > 0.0)
                    .map(|&other| female[other])
                    .sum::<f64>()
            );
            assert_near(
                foxes
                    .iter()
                    .map(|&fox| offset(here, fox).length())
                    .filter(|&own| own <= 6.0)
                    .fold(99.0, f32::min),
                foe[me],
                1e-4,
            );
        }
        assert!(count.iter().any(|&count| count > 48.0));
        let before = Vec::from_iter(stage.ask("hare", "id").into_iter().zip(foe));
        stage.run(1);
        for (id, distance) in stage.ask("hare", "id").into_iter().zip(stage.ask("hare", "foe_distance")) {
            assert_near(before.iter().find(|own| own.0 == id).unwrap().1, distance, 1e-4);
        }
    }
}

#[test]
fn without_a_radius_a_sense_has_the_animals_sight_and_field_of_view() {
    let mut stage = Stage::new(&[
        "animals.hare={ sight = 20, view = 200, senses = { seen.of = ['fox'], felt = { of = ['fox'], within = 20 } } }",
    ]);
    stage.add("hare", at(100.0, 100.0).facing(1.0, 0.0));
    assert_eq!(
        ["seen.count", "seen.distance", "seen.bearing", "mean(seen, 1)"]
            .map(|text| stage.ask("hare", text)[0]),
        [0.0, f64::INFINITY, 0.0, 0.0]
    );
    for (x, y, food) in
        [(100.0, 110.0, 30.0), (95.0, 100.0, 40.0), (115.0, 100.0, 50.0), (121.0, 100.0, 60.0)]
    {
        stage.add("fox", at(x, y).food(food));
    }
    let folds = [
        ("nearest(seen, other.hunger)", 30.0),
        ("max(felt, other.hunger)", 50.0),
        ("min(felt, dx)", -5.0),
        ("mean(seen, distance)", 12.5),
    ];
    for (text, value) in
        [("seen.count", 2.0), ("felt.count", 3.0), ("seen.bearing", FRAC_PI_2), ("abs(felt.bearing)", PI)]
            .into_iter()
            .chain(folds)
    {
        assert_near(stage.ask("hare", text)[0], value, 1e-5);
    }
}

#[test]
fn a_sense_perceives_plants_and_carcasses() {
    let mut stage = Stage::new(&[
        "animals.hare={ mind = [], senses = { food.of = ['grass'], dead.carcasses = ['fox'] } }",
        "animals.fox.hazards.end=1e9",
    ]);
    stage.add("hare", at(100.0, 100.0));
    stage.add("fox", at(100.0, 108.0));
    stage.plant(103.0, 104.0);
    stage.plant(150.0, 150.0);
    assert_eq!(stage.ask("hare", "dead.count"), [0.0]);
    stage.run(1);
    assert_eq!(
        ["food.distance", "sum(food, other.food)", "dead.distance"].map(|text| stage.ask("hare", text)[0]),
        [5.0, 100.0, 8.0]
    );
}

#[test]
fn a_signal_carries_as_far_as_its_range_costs_food_and_is_passed_on_a_tick_later() {
    let mut stage = Stage::new(&[
        "animals.hare={ mind = [], hunger.drain = 0, senses.ear.hears = 'thump', signals.thump = { when = 'x < 20 or ear.count > 0', range = 30, cost = 2 } }",
        "animals.fox={ mind = [], senses.ear.hears = 'thump', memory.heard.next = 'ear.count' }",
    ]);
    let hares = [10.0, 39.0, 68.0, 99.0].map(|x| stage.add("hare", at(x, 50.0).food(50.0)));
    stage.add("fox", at(39.0, 55.0));
    for (callers, heard) in [
        ([1.0, 0.0, 0.0, 0.0], 1.0),
        ([1.0, 1.0, 0.0, 0.0], 2.0),
        ([1.0, 1.0, 1.0, 0.0], 3.0),
        ([1.0, 1.0, 1.0, 0.0], 3.0),
    ] {
        stage.run(1);
        assert_eq!(
            (stage.ask("hare", "signals.thump"), stage.ask("fox", "heard")),
            (callers.into(), vec![heard])
        );
    }
    stage.run(SECOND - 4);
    hares
        .iter()
        .zip([48.0, 48.4, 48.8, 50.0])
        .for_each(|(&hare, food)| assert_near(stage.level(hare, Stock::Food), food, 1e-3));
}

/// The chance that an allele from each is a copy of the same one, given each id's parents.
fn kinship(parents: &BTreeMap<u64, [u64; 2]>, a: u64, b: u64) -> f64 {
    match parents.get(&a.max(b)) {
        Some(&[mother, father]) if a == b => (1.0 + kinship(parents, mother, father)) / 2.0,
        Some(own) => own.iter().map(|&parent| kinship(parents, parent, a.min(b))).sum::<f64>() / 2.0,
        None => f64::from(a == b) / 2.0,
    }
}

#[test]
fn relatedness_is_wrights_coefficient_from_the_pedigree() {
    let hare = "animals.hare={ founders = 30, generations = { every = 1, parents = 'sexes', survival = 0.5 }, senses.any = { of = ['hare'], within = 200 }, \
                observe.kin = 'mean(any, relatedness)' }";
    let (mut stage, mut parents) = (Stage::of(CROWD, &[hare], 1), BTreeMap::new());
    // Three rounds of births leave no ancestor beyond great-grandparents.
    for _ in 0..3 {
        stage.run(SECOND);
        let [ids, mothers, fathers] = ["id", "mother", "father"].map(|name| stage.ask("hare", name));
        parents.extend(
            (0..ids.len())
                .filter(|&at| mothers[at] > 0.0)
                .map(|at| (ids[at] as u64, [mothers[at] as u64, fathers[at] as u64])),
        );
    }
    let (ids, mut seen) = (Vec::from_iter(stage.all("hare").iter().map(|own| own.id())), BTreeSet::new());
    for &a in &ids {
        for (&b, found) in ids
            .iter()
            .zip(stage.ask("hare", &format!("sum(any, relatedness * (other.id == {a}))")))
            .filter(|(b, _)| **b != a)
        {
            let [pair, first, second] = [(a, b), (a, a), (b, b)].map(|(a, b)| kinship(&parents, a, b));
            assert_near(found, pair / (first * second).sqrt(), 1e-6);
            seen.insert((found * 1000.0) as u32);
        }
    }
    assert!([0, 125, 250, 500].iter().all(|share| seen.contains(share)), "{seen:?}");
}
