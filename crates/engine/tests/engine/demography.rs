//! Births and deaths by rates, good and bad years, and events in a world of years.

use ecotone_engine::Stop;

use crate::repeatability::{digest_after, resumed};
use crate::stage::{Stage, assert_near, assert_share};

/// Two patches side by side, with a strip between them that is neither.
pub const HALVES: &str = r#"
time = { unit = "years", stop_at = "never" }
map = { shape = "flat", size = 100, cell = 1 }
layers.halves = "if(x < 40, 1, if(x > 60, 2, 0))"
animals.vole = { founders = 0, patches = "halves", demography = true }
"#;

pub fn world(settings: &[&str]) -> Stage {
    Stage::of(HALVES, settings, 1)
}

pub fn count(stage: &Stage, condition: &str) -> usize {
    stage.ask("vole", condition).iter().sum::<f64>() as usize
}

#[test]
fn survival_goes_by_the_age_at_the_census_and_by_sex_at_any_tick() {
    for (tick, ticks) in [("1", 1), ("0.25", 4), ("'73d'", 5)] {
        let mut stage = world(&[
            &format!("time.tick={tick}"),
            "animals.vole.founder_table={ females = [4000, 4000], males = [4000] }",
            "animals.vole.demography.survival='if(male, 0.9, by_age(0, 0.3, 0.6))'",
        ]);
        stage.run(ticks);
        assert_share(count(&stage, "female and age < 2.5"), 4000, 0.3);
        assert_share(count(&stage, "female and age > 2.5"), 4000, 0.6);
        assert_share(count(&stage, "male"), 4000, 0.9);
    }
}

#[test]
fn the_young_come_before_the_deaths_and_face_survival_themselves() {
    let mut stage = world(&[
        "animals.vole.founders=3000",
        "animals.vole.founder_age=5",
        "animals.vole.demography={ sexes = false, fecundity = 2, litters = 'rounded', survival = 'by_age(0.25, 0)' }",
    ]);
    stage.run(1);
    assert_eq!((stage.world().tallies()[0].born, count(&stage, "age != 1")), (6000, 0));
    assert_share(count(&stage, "1"), 6000, 0.25);
}

#[test]
fn all_young_are_born_in_their_season_even_over_the_new_year() {
    for (season, months) in
        [("[0.25, 0.5]", vec![3, 4, 5]), ("[0.9, 0.1]", vec![0, 1, 10, 11]), ("0.5", vec![6])]
    {
        let mut stage = world(&[
            "time.tick='1mo'",
            "animals.vole={ founder_table.either = [2000], maturity = 1 }",
            &format!("animals.vole.demography={{ sexes = false, fecundity = 3, season = {season} }}"),
        ]);
        let mut has_young = |_: &u32| {
            let before = stage.world().tallies()[0].born;
            stage.run(1);
            stage.world().tallies()[0].born > before
        };
        assert_eq!(Vec::from_iter((0..12).filter(&mut has_young)), months);
        assert_near(stage.world().tallies()[0].born as f64, 6000.0, 4.0 * 6000f64.sqrt());
    }
}

#[test]
fn a_rounded_litter_is_rounded_over_the_whole_season() {
    for season in ["[0.25, 0.5]", "[0, 1]", "[0.3, 0.95]"] {
        let mut stage = world(&[
            "time.tick='1mo'",
            "animals.vole={ founders = 2000, maturity = 5 }",
            &format!(
                "animals.vole.demography={{ sexes = false, fecundity = 1, litters = 'rounded', season = {season} }}"
            ),
        ]);
        for year in 1..=3 {
            stage.run(12);
            assert_eq!(stage.world().tallies()[0].born, 2000 * year, "{season}");
        }
    }
}

#[test]
fn newcomers_are_by_default_grown_and_of_both_sexes_by_turns() {
    let stage = world(&[
        "animals.vole={ founders = 200, maturity = 3 }",
        "events.pairs={ at = 0, release = { species = 'vole', count = 200, patch = 2 } }",
    ]);
    assert_eq!([count(&stage, "age == 3"), count(&stage, "female")], [400, 200]);
    assert_eq!(count(&world(&["animals.vole.founders=9"]), "age == 1"), 9);
}

#[test]
fn yearly_rates_go_by_years_of_age_in_a_world_of_days() {
    let mut stage = world(&[
        "time={ unit = 'days', length = '1y' }",
        "animals.vole={ founders = 1000, founder_age = 0, demography = { per = '1y', survival = 'by_age(0.2, 0.9)' } }",
    ]);
    stage.run(365);
    assert_share(count(&stage, "1"), 1000, 0.2);
}

#[test]
fn a_female_needs_a_fertile_male_in_her_patch_or_within_reach() {
    let born = |males: &str, reach: &str| {
        let mut stage = world(&[
            "animals.vole={ founder_table = { females = [50], first_age = 3, patch = 1 }, maturity = 2 }",
            &format!("animals.vole.demography={{ fecundity = 1, litters = 'rounded' {reach} }}"),
            &format!(
                "events.males={{ at = 0, release = {{ species = 'vole', sex = 'male', count = 1, {males} }} }}"
            ),
        ]);
        stage.run(1);
        assert_eq!(count(&stage, "age == 1 and patch != 1"), 0);
        stage.world().tallies()[0].born
    };
    assert_eq!(born("patch = 1, age = 2", ""), 50);
    assert_eq!([born("patch = 1, age = 1", ""), born("patch = 2, age = 2", "")], [0, 0]);
    assert_eq!(
        [", mates_within = 150", ", mates_within = 20"].map(|reach| born("patch = 2, age = 2", reach)),
        [50, 0]
    );
}

#[test]
fn a_stage_matrix_moves_each_class_by_its_column_and_counts_daughters() {
    let mut stage = world(&[
        "animals.vole.demography.matrix=[[0, 1.5, 0], [0, 0.2, 0], [0, 0.5, 0]]",
        "events.in={ at = 0, release = { species = 'vole', count = 4000, class = 2, age = 1 } }",
    ]);
    let mothers = count(&stage, "female") as f64;
    stage.run(1);
    assert_share(count(&stage, "class == 2"), 4000, 0.2);
    assert_share(count(&stage, "class == 3"), 4000, 0.5);
    assert_near(count(&stage, "class == 1 and female") as f64, 1.5 * mothers, 4.0 * (1.5 * mothers).sqrt());
}

#[test]
fn classes_last_through_a_checkpoint() {
    let mut whole = world(&[
        "animals.vole.demography.matrix=[[0, 0, 1.5], [0.6, 0.3, 0], [0, 0.5, 0.8]]",
        "events.in={ at = 0, release = { species = 'vole', count = 200, class = 2, age = 1 } }",
    ]);
    whole.run(3);
    assert!((1..=3).all(|class| count(&whole, &format!("class == {class}")) > 0));
    assert_eq!(digest_after(&mut resumed(&whole), 3), digest_after(&mut whole, 3));
}

#[test]
fn sums_over_a_patch_are_of_that_patch_alone() {
    let stage = world(&[
        "layers.east='x'",
        "animals.vole.founder_table={ females = [3], males = [0, 2], patch = 2 }",
        "animals.owl={ founder_table = { either = [7], patch = 2 }, patches = 'halves', demography = true }",
        "events.in={ at = 0, release = { species = 'vole', count = 9, patch = 1 } }",
    ]);
    let words = [
        "patch.count",
        "patch.females",
        "patch.males",
        "patch.area",
        "mean(patch, age)",
        "sum(patch.owl, 1)",
        "total(east)",
    ];
    let values = words.map(|word| stage.mean("vole", &format!("if(patch == 2, {word}, 0) * 14 / 5")));
    values
        .into_iter()
        .zip([5.0, 3.0, 2.0, 4000.0, 1.4, 7.0, 320_000.0])
        .for_each(|(found, own)| assert_near(found, own, 1e-6));
}

#[test]
fn a_chance_over_one_stops_the_run_and_names_its_setting() {
    let mut stage = world(&[
        "animals.vole.founder_table.either=[5]",
        "animals.vole.demography.survival='0.8 + age / 10 + time'",
    ]);
    stage.run(2);
    let message = stage.world().undefined().unwrap().to_string();
    assert!(stage.stop() == Some(Stop::Undefined) && message.contains("demography.survival"), "{message}");
}

#[test]
fn noise_has_its_variance_and_its_correlations_in_time_and_space() {
    let mut stage = world(&["layers.weather={ noise = { distance = 4, correlation = 0.6 }, cell = 1 }"]);
    let layer = stage.model().layers.iter().position(|own| own.name == "weather").unwrap();
    let years = Vec::from_iter((0..40).flat_map(|_| {
        stage.run(1);
        Vec::from_iter(stage.layer(layer).iter().map(f64::from))
    }));
    // About 8,000 independent values, so each product has a standard error under 0.02.
    for (lag, expected) in
        [(0, 1.0), (10_000, 0.6), (400, libm::exp(-1.0)), (200, libm::exp(-0.25)), (2000, 0.0)]
    {
        let products = years.iter().zip(&years[lag..]).map(|(a, b)| a * b);
        assert_near(products.sum::<f64>() / (years.len() - lag) as f64, expected, 0.08);
    }
}

#[test]
fn a_series_gives_each_year_its_value() {
    let mut stage = world(&[
        "series.winter={ values = [1, 0, 2], repeat = true }",
        "animals.vole={ founder_table.either = [10], maturity = 1 }",
        "animals.vole.demography={ sexes = false, litters = 'rounded', fecundity = 'winter', survival = 'age > 0' }",
    ]);
    let born = [(); 5].map(|()| {
        stage.run(1);
        stage.world().tallies()[0].born
    });
    assert_eq!(born, [10, 10, 30, 40, 40]);
}

#[test]
fn harvests_moves_and_catastrophes_take_only_those_that_they_name() {
    let mut stage = world(&[
        "animals.vole.founder_table={ females = [10, 10], males = [10, 10], patch = 1 }",
        "animals.owl={ founders = 5, demography = true }",
        "events.hunt={ at = 1, cull = { species = 'vole', share = 1, sex = 'male', age = [3, 9] } }",
        "events.carry={ at = 2, move = { species = 'vole', count = 4, sex = 'female', from = 1, to = 2 } }",
        "events.plague={ at = 3, catastrophe = { species = ['vole'], patch = 1 } }",
    ]);
    let censuses = [(); 3].map(|()| {
        stage.run(1);
        ["male", "female and patch == 1", "female and patch == 2"].map(|own| count(&stage, own))
    });
    assert_eq!((censuses, stage.all("owl").len()), ([[10, 20, 0], [10, 16, 4], [0, 0, 4]], 5));
}

#[test]
fn an_event_happens_by_its_chance() {
    let mut stage =
        world(&["events.in={ every = 1, chance = 0.2, release = { species = 'vole', count = 1 } }"]);
    stage.run(2000);
    assert_share(count(&stage, "1"), 2000, 0.2);
}
