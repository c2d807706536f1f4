//! A species that gives only its own numbers has sound biology.

use std::collections::BTreeMap;

use ecotone_engine::{Cause, Events, Flow, Stock, Trait};

use crate::stage::{Stage, assert_near, assert_share};

/// Time in steps, and a species that needs nothing.
const HERD: &str = r#"
time = { unit = "steps", stop_at = "never" }
map = { shape = "flat", size = 3 }
animals.goat = { founders = 200, hunger = false, thirst = false }
"#;

fn record(stage: &mut Stage, ticks: u32) -> Events {
    let mut record = stage.events().unwrap().clone();
    for _ in 0..ticks {
        stage.step();
        record.append(stage.events().unwrap());
    }
    record
}

/// In ticks: the age of the mother at each birth, and of each animal at its death.
fn ages(record: &Events) -> [Vec<i32>; 2] {
    let born = |id: u64| record.births[id as usize - 1].born;
    let mothers = record.births.iter().filter_map(|birth| Some(birth.born - born(birth.mother?)));
    [mothers.collect(), record.deaths.iter().map(|death| death.tick as i32 - born(death.id)).collect()]
}

#[test]
fn births_and_deaths_make_no_food_or_water_so_a_species_without_food_dies_out() {
    let barren = "time.tick = 1\nmap = { size = 60, lakes = 1 }\nplants.herb = { founders = 0, spawn = false }\n\
        animals.vole = { founders = 60, eats = ['herb'], scavenges = ['vole'] }";
    let ways = [
        "breeding.litter = [3, 6]",
        "cloning.chance = '5%'",
        "generations.every = 100",
        "hunger.newborn = 10",
        "hunger.birth_cost = 10",
        "hunger.must_pay = false, thirst.must_pay = false, breeding.litter = 9",
        "genes.g = { effects.'hunger.newborn' = 10, founder_alleles = [0, 1] }",
        "genes.g = { effects.'hunger.birth_cost' = -10, founder_alleles = [0, 1] }",
    ];
    for way in ways {
        let mut stage = Stage::of(barren, &[&format!("animals.vole={{ {way} }}")], 1);
        stage.run(6000);
        let (ledger, tally) = (stage.world().ledger(), &stage.world().tallies()[0]);
        assert!(tally.born > 0 && tally.alive() == 0, "{way}: {tally:?}");
        for stock in Stock::ALL {
            let made = [Flow::Birth, Flow::BirthCost, Flow::Flesh].map(|flow| ledger.total(stock, flow));
            assert_eq!(made.iter().sum::<i128>(), 0, "{way}");
        }
    }
}

#[test]
fn an_animal_of_twelve_years_breeds_from_its_maturity_and_ages_over_its_last_quarter() {
    let text = "time.tick = '5d'\nmap = { shape = 'flat', size = 40 }\n\
        animals.goat = { founders = 100, lifespan = '4400d', maturity = '500d', hunger = false, thirst = false, \
        breeding = { litter = 1, gestation = '150d' }, crowding = { within = 60, at_most = 150 } }";
    let [mothers, mut deaths] = ages(&record(&mut Stage::of(text, &[], 1), 880));
    assert_eq!(mothers.iter().min(), Some(&130));
    deaths.sort_unstable();
    let [early, late] = [deaths[deaths.len() / 10], deaths[deaths.len() * 9 / 10]];
    assert!(deaths[0] > 660 && late - early > 60, "{early} to {late}");
}

#[test]
fn a_long_life_slows_a_species_and_its_food_alike_so_the_two_last() {
    let text = "time.tick = '1d'\nmap = { shape = 'flat', size = 100 }\nplants.shrub.founders = 30\n\
        animals.goat = { founders = 30, lifespan = '4400d', eats = ['shrub'], thirst = false, crowding = true }";
    let mut stage = Stage::of(text, &[], 1);
    stage.run(5000);
    assert!(stage.all("goat").len() > 4 && stage.deaths("goat", Cause::Hunger) == 0);
    let mut unfed = Stage::of(text, &["plants.shrub={ founders = 0, spawn = false }"], 1);
    unfed.run(2200);
    assert!(unfed.all("goat").is_empty() && unfed.deaths("goat", Cause::Age) == 0);
}

#[test]
fn old_age_takes_a_cohort_over_several_years_by_the_stated_hazard() {
    let mut stage =
        Stage::of(HERD, &["animals.goat={ founders = 4000, lifespan = 16, breeding = false }"], 1);
    let [_, deaths] = ages(&record(&mut stage, 16));
    // Each step holds 75/16 trials, at the chance of its middle.
    let mut surviving = 1.0;
    for (age, chance) in [(13, 1.0), (14, 3.0), (15, 5.0)].map(|(age, sixteenths)| (age, sixteenths / 16.0)) {
        let dying = surviving * (1.0 - libm::pow(1.0 - chance, 75.0 / 16.0));
        assert_share(deaths.iter().filter(|&&own| own == age).count(), 4000, dying);
        surviving -= dying;
    }
    assert_eq!((deaths.len(), deaths.iter().min()), (4000, Some(&13)));
}

#[test]
fn neither_a_gene_for_long_life_nor_a_silent_stage_puts_maturity_off() {
    let first_birth = |own: &str| {
        let goat = format!("animals.goat={{ founders = 20, lifespan = 100, breeding.gestation = 1, {own} }}");
        ages(&record(&mut Stage::of(HERD, &[&goat, "max_animals=200"], 1), 80))[0].iter().min().copied()
    };
    let long_life = "genes.lifespan = { founder_alleles = 200, mutation = false }";
    let stages = "stages = { kid.until = '40%', grown.until = '70%', old = {} }";
    assert_eq!(first_birth("maturity = 5"), Some(6));
    assert_eq!(first_birth(&format!("maturity = 5, {long_life}")), Some(6));
    assert_eq!(first_birth(&format!("maturity = 5, {stages}")), Some(6));
    assert_eq!(first_birth(long_life), Some(21));
    assert_eq!(first_birth(stages), Some(41));
}

#[test]
fn a_female_bears_once_in_each_gestation_and_mating_time_also_in_a_crowd_of_young() {
    for (breeding, interval) in [
        ("gestation = 1", 1),
        ("gestation = 3", 3),
        ("gestation = 1, mating_time = 1", 2),
        ("gestation = 2, mating_time = 3", 5),
    ] {
        let goat = format!(
            "animals.goat={{ founders = 60, lifespan = false, maturity = 100, founder_age = 100, breeding = {{ litter = 1, {breeding} }} }}"
        );
        let mut stage = Stage::of(HERD, &[&goat], 1);
        let females =
            stage.all("goat").iter().filter(|goat| goat.sex() == Some(ecotone_engine::Sex::Female)).count()
                as u64;
        stage.run(60);
        assert_eq!(stage.world().tallies()[0].born, females * 60 / interval, "{breeding}");
    }
}

#[test]
fn a_female_who_is_turned_down_finds_another_male_within_the_step() {
    let goat = "animals.goat={ founders = 0, lifespan = false, maturity = 9, breeding = { litter = 1, gestation = 1, partners = 1 } }";
    let release = |sex: &str, count: u32| {
        format!(
            "events.{sex}={{ at = 0, release = {{ species = 'goat', count = {count}, sex = '{sex}', age = 9 }} }}"
        )
    };
    for (males, births) in [(20, 20), (12, 12)] {
        let mut stage = Stage::of(HERD, &[goat, &release("female", 20), &release("male", males)], 1);
        stage.run(5);
        assert_eq!(stage.world().tallies()[0].born, 5 * births);
    }
}

fn alleles(stage: &Stage) -> BTreeMap<u32, usize> {
    let mut counts = BTreeMap::new();
    stage
        .all("goat")
        .iter()
        .flat_map(|goat| goat.alleles(0))
        .for_each(|own| *counts.entry(own.to_bits()).or_default() += 1);
    counts
}

#[test]
fn a_gene_with_a_frequency_keeps_to_its_two_alleles() {
    let after = |generations: u32, gene: &str| {
        let gene = format!("genes.mark = {{ effects = {{}}, founder_alleles = [0.1, 0.7], {gene} }}");
        let mut stage =
            Stage::of(HERD, &[&format!("animals.goat={{ founders = 2000, generations = true, {gene} }}")], 1);
        stage.run(generations);
        alleles(&stage)
    };
    assert!(after(20, "founder_frequency = 0.5").into_keys().eq([0.1, 0.7].map(f32::to_bits)));
    let mutants = after(1, "founder_frequency = 0, mutation.chance = 0.2");
    assert_eq!(mutants.len(), 2);
    assert_share(mutants[&0.7f32.to_bits()], 2000, 0.2);
    assert!(after(1, "founder_frequency = 0.5, mutation.range = [-0.1, 0.1]").len() > 100);
}

#[test]
fn generations_mate_only_within_a_region_and_share_their_size_by_area() {
    let text = r#"
time.unit = "steps"
map.tiles = "..~~......\n..~~......"
biomes = { bank.symbol = ".", sea = { symbol = "~", ground = "sea" } }
events.west = { at = 0, release = { species = "goat", count = 40, area = { centre = 1, radius = 1 }, alleles.mark = 0 } }
events.east = { at = 0, release = { species = "goat", count = 40, area = { centre = [7, 1], radius = 1 }, alleles.mark = 1 } }
animals.goat = { founders = 0, hunger = false, thirst = false, generations.size = 80, genes.mark = { effects = {}, mutation = false } }
"#;
    for own in ["parents = 'two'", "parents = 'sexes', survival = 0.5"] {
        let mut stage = Stage::of(text, &[&format!("animals.goat.generations={{ {own} }}")], 1);
        stage.run(30);
        assert!(
            stage.all("goat").iter().all(|goat| goat.alleles(0) == [f32::from(goat.position().x > 3.0); 2])
        );
        assert!(alleles(&stage).into_values().eq([40, 120]), "{own}");
    }
}

#[test]
fn the_controls_live_at_the_mean_of_the_founders() {
    let genes = [
        "founder_alleles = [1, 3]",
        "founder_alleles = [1, 3], dominance = 'bigger'",
        "founder_alleles = [1, 3], dominance = 'lower', whole = true, mutation = false",
        "founder_alleles = [1, 3], dominance = 'bigger', founder_frequency = 0.3",
        "standard = 1, founder_alleles = 2, mutation = { range = [0, 1], chance = 0.5 }",
        "founder_alleles = 2, allele_bounds = [2, 9], dominance = 'lower', mutation = { type = 'dominant', range = [-1, 1] }",
    ];
    for gene in genes {
        let size = |evolution: &str| {
            let goat = format!("animals.goat={{ founders = 20000, genes.size = {{ {gene} }} }}");
            let stage = Stage::of(HERD, &[&goat, &format!("evolution={evolution}")], 1);
            stage.all("goat").iter().map(|goat| f64::from(goat.get(Trait::Size))).sum::<f64>() / 20_000.0
        };
        // No gene's standard deviation is over 1, so this is four standard errors.
        ["off", "neutral"].into_iter().for_each(|control| assert_near(size(control), size("on"), 0.029));
    }
    let released =
        "events.first={ at = 0, release = { species = 'goat', count = 5, alleles.size = [2, 4] } }";
    for (gene, size) in [("{}", 4.0), ("{ control = 1 }", 2.0)] {
        let mut stage = Stage::of(
            HERD,
            &[&format!("animals.goat={{ founders = 0, genes.size = {gene} }}"), released, "evolution=off"],
            1,
        );
        stage.run(1);
        assert_eq!(stage.all("goat")[0].get(Trait::Size), size);
    }
}
