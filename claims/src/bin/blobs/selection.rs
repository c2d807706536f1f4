//! How selection works among the prey.

use std::collections::{BTreeMap, BTreeSet};

use claims::statistics::{Interval, mean};
use claims::{Trial, count, deaths, run_to, scenario, species, start};
use ecotone_engine::{Newcomer, Observing, Simulation, Tape};

use crate::{PROGRAMS, SEEDS, SIGHTING_STEPS, approach};

fn on_seeing_a_predator(run: &Simulation) -> usize {
    run.model().species[species(run, "prey")]
        .tapes
        .iter()
        .position(|own| own.name == "predator")
        .expect("the program exists")
}

fn for_each_program(setting: &str) -> Vec<String> {
    PROGRAMS.iter().map(|program| format!("animals.prey.tapes.{program}.{setting}")).collect()
}

/// Into a world that has evolved, 100 copies of its prey are released beside 100 founders.
pub fn better_programs(trial: &Trial) {
    let world = scenario("blobs", &[]);
    let gains = trial.over_seeds(SEEDS, |seed| {
        let mut run = start(&world, seed, Observing::Events);
        run_to(&mut run, 2000);
        let prey = species(&run, "prey");
        let evolved = Vec::from_iter(
            run.animals(prey).map(|own| Vec::from_iter((0..PROGRAMS.len()).map(|gene| Some(own.tape(gene))))),
        );
        let naive = vec!["r".parse::<Tape>().ok(); PROGRAMS.len()];
        let mut sides = BTreeMap::new();
        for (tapes, side) in evolved.iter().cycle().take(100).flat_map(|own| [(own, 1.0), (&naive, -1.0)]) {
            sides.extend(
                run.release(prey, &Newcomer { tapes: tapes.clone(), ..Newcomer::default() })
                    .map(|id| (id, side / 100.0)),
            );
        }
        let [mut life, mut young] = [0.0; 2];
        for _ in 0..300 {
            run.step();
            life += run.animals(prey).filter_map(|own| sides.get(&own.id())).sum::<f64>();
            young += run
                .events()
                .into_iter()
                .flat_map(|own| &own.births)
                .filter_map(|own| sides.get(&own.mother?))
                .sum::<f64>();
        }
        (!sides.is_empty()).then_some([life, young])
    });
    let [life, young] =
        [0, 1].map(|at| Interval::of(&Vec::from_iter(gains.iter().flatten().map(|own| own[at]))));
    trial.report(
        "B6",
        life.is_positive() && young.is_positive(),
        format_args!("evolved prey live {life} steps longer than founders, and have {young} more young"),
    );
}

/// The selection differential on the approach to predators, over each ten steps, while that still varies.
pub fn crashes(trial: &Trial) {
    let world = scenario("blobs", &[]);
    let runs = trial.over_seeds(SEEDS, |seed| {
        let mut run = start(&world, seed, Observing::Counts);
        let (prey, gene, mut phases) =
            (species(&run, "prey"), on_seeing_a_predator(&run), [Vec::new(), Vec::new()]);
        for look in 50..250 {
            run_to(&mut run, 10 * look);
            let before = Vec::from_iter(
                run.animals(prey).map(|own| (own.id(), approach(own.tape(gene), SIGHTING_STEPS, None))),
            );
            run_to(&mut run, 10 * look + 10);
            let living = BTreeSet::from_iter(run.animals(prey).map(|own| own.id()));
            let [all, survivors] = [false, true].map(|must_live| {
                mean(&Vec::from_iter(
                    before.iter().filter(|own| !must_live || living.contains(&own.0)).map(|own| own.1),
                ))
            });
            phases[usize::from(living.len() < before.len())]
                .extend(Some(1000.0 * (survivors - all)).filter(|own| own.is_finite()));
        }
        phases.map(|own| mean(&own))
    });
    let of = |figure: fn(&[f64; 2]) -> f64| {
        Interval::of(&Vec::from_iter(runs.iter().map(figure).filter(|own| own.is_finite())))
    };
    let (booms, crashes, gap) = (of(|own| own[0]), of(|own| own[1]), of(|own| own[1] - own[0]));
    trial.report(
        "B7",
        gap.is_negative(),
        format_args!(
            "in thousandths, the differential is {booms} in booms and {crashes} in crashes: a gap of {gap}"
        ),
    );
}

/// Prey that run from predators are released among those who do not. Nothing mutates.
pub fn luck(trial: &Trial) {
    let frozen = for_each_program("mutation.rate=0");
    let (world, away) =
        (scenario("blobs", &Vec::from_iter(frozen.iter().map(String::as_str))), "s".parse::<Tape>().ok());
    let shares = |released: usize, seeds: u64| {
        trial.over_seeds(seeds, |seed| {
            let mut run = start(&world, seed, Observing::Counts);
            let (prey, gene) = (species(&run, "prey"), on_seeing_a_predator(&run));
            let tapes = Vec::from_iter((0..PROGRAMS.len()).map(|own| away.filter(|_| own == gene)));
            (0..released).for_each(|_| {
                _ = run.release(prey, &Newcomer { tapes: tapes.clone(), ..Newcomer::default() })
            });
            run_to(&mut run, 500);
            run.animals(prey).filter(|own| Some(own.tape(gene)) == away).count() as f64
                / count(&run, "prey").max(1) as f64
        })
    };
    let (many, lost) =
        (Interval::of(&shares(30, SEEDS)), shares(1, 100).iter().filter(|&&own| own == 0.0).count());
    let is_better = many.mean - many.margin > 30.0 / 330.0;
    let figures = format_args!(
        "30 such prey rise from 0.09 of all to {many} in 500 steps; one alone is lost in {lost} of 100 seeds"
    );
    trial.report("B8", is_better && lost >= 10, figures);
}

/// Nobody breeds or starves, and predators walk at random.
pub fn running(trial: &Trial) {
    let [still, walking, running] = ["o", "r", "n n n r"].map(|program| {
        let mut settings = for_each_program(&format!("start='{program}'"));
        settings.extend(
            ["prey", "predator"]
                .map(|name| format!("animals.{name}={{ maturity = 1000, hunger.drain = 0 }}")),
        );
        settings.push("animals.predator.feeding.meal=1".to_owned());
        let world = scenario("blobs", &Vec::from_iter(settings.iter().map(String::as_str)));
        trial.over_seeds(SEEDS, |seed| {
            let mut run = start(&world, seed, Observing::Counts);
            run_to(&mut run, 50);
            deaths(&run, "prey", "predation")
        })
    });
    let gain = Interval::between(&running, &still);
    let [still, walking, running] = [still, walking, running].map(|own| mean(&own));
    let figures = format_args!(
        "of 300 prey, predators catch {still:.0} that sit, {walking:.0} that walk and {running:.0} that run: {gain} more"
    );
    trial.report("B12", gain.is_positive(), figures);
}
