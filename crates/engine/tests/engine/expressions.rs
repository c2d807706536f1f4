//! What expressions give, and the memories, hazards and formulas that are made of them.

use ecotone_engine::{Cause, Stop, Trait};

use crate::repeatability::{digest_after, resumed};
use crate::stage::{Describe, SECOND, Stage, assert_near, assert_share, at};

/// Many hares that do nothing.
pub const CROWD: &str = r#"
time.stop_at = "never"
map = { shape = "flat", size = 100, edges = "wrap" }
animals.hare = { founders = 4000, hunger = false, thirst = false, breeding = false, lifespan = false, mind = [] }
"#;

#[test]
fn operators_and_functions_have_their_usual_meaning_whether_folded_or_worked_out() {
    let mut stage = Stage::new(&[]);
    stage.add("hare", at(2.0, 3.0));
    for (text, value) in [
        ("1 + X * Y", 7.0),
        ("-X^2", -4.0),
        ("X^Y^2", 512.0),
        ("X^-1", 0.5),
        ("12 / X / Y", 2.0),
        ("1 - X - Y", -4.0),
        ("not X > Y", 1.0),
        ("X < Y or X > Y and false", 1.0),
        ("(X <= 2) + (X >= Y) + (X == 2) + (X != Y)", 3.0),
        ("if(X > 2, 0 / (X - 2), 7)", 7.0),
        ("X > 2 and sqrt(-X) > 0", 0.0),
        ("mod(-X, Y)", 1.0),
        ("clamp(X, Y, 9) + clamp(9, X, Y)", 6.0),
        ("min(9, X, Y) * max(X, Y, 1)", 6.0),
        ("floor(-Y / X) + ceil(Y / X) + round(-Y / X)", -2.0),
        ("sign(X - Y) * abs(X - 9)", -7.0),
        ("ln(exp(X)) + sqrt(Y * Y)", 5.0),
        ("logistic(ln(Y))", 0.75),
        ("sin(pi / X) + cos(pi * Y) + tanh(X - 2)", 0.0),
        ("atan2(X, -X) / pi", 0.75),
    ] {
        for (x, y) in [("2", "3"), ("x", "y")] {
            assert_near(stage.ask("hare", &text.replace('X', x).replace('Y', y))[0], value, 1e-12);
        }
    }
}

#[test]
fn names_are_in_the_scenarios_own_units() {
    let mut stage =
        Stage::new(&["animals.hare={ speed = 3, hunger.drain = 0.5, mind = [{ steer = 'pi / 2' }] }"]);
    stage.add("hare", at(50.0, 50.0).aged(7).food(60.0).female());
    stage.run(2 * SECOND);
    let known = [
        ("time", 2.0),
        ("dt", 0.2),
        ("age", 9.0),
        ("speed", 3.0),
        ("ground_speed", 3.0),
        ("hunger", 59.0),
        ("hunger.drain", 0.5),
    ];
    let more = [
        ("y", 56.0),
        ("heading_y", 1.0),
        ("activity.steering", 1.0),
        ("alive.hare", 1.0),
        ("map.width", 200.0),
    ];
    for (name, value) in known.into_iter().chain(more) {
        assert_near(stage.ask("hare", name)[0], value, 1e-3);
    }
}

#[test]
fn each_occurrence_of_a_draw_is_its_own_for_each_animal_and_tick() {
    let memories = "animals.hare.memory={ a.next = 'random()', b.next = 'random()', old.next = 'a', c.next = 'coin', d.next = 'coin' }";
    let mut stage = Stage::of(CROWD, &[memories, "animals.hare.define.coin='random()'"], 1);
    stage.run(2);
    for (test, chance) in [
        ("a < 0.3", 0.3),
        ("a < b", 0.5),
        ("a < old", 0.5),
        ("random() < random()", 0.5),
        ("normal() > 1", 0.1587),
        ("c == d", 1.0),
    ] {
        assert_share(stage.ask("hare", test).iter().sum::<f64>() as usize, 4000, chance);
    }
}

#[test]
fn all_memories_are_worked_out_from_the_old_values() {
    let mut stage = Stage::new(&[
        "animals.hare.memory={ a = { start = 1, next = 'b' }, b = { start = 'a + 1', next = 'a' }, home.start = 'x' }",
        "animals.fox.memory.copy={ next = 'sum(all.hare, a)' }",
    ]);
    stage.add("hare", at(20.0, 50.0));
    stage.add("fox", at(150.0, 150.0));
    for (a, b) in [(2.0, 1.0), (1.0, 2.0), (2.0, 1.0)] {
        stage.run(1);
        assert_eq!(["a", "b", "home"].map(|name| stage.ask("hare", name)[0]), [a, b, 20.0]);
        assert_eq!(stage.ask("fox", "copy"), [b]);
    }
}

#[test]
fn a_newborn_can_take_a_memory_from_its_mother() {
    let memory = "animals.hare.memory.line={ start = 'id', newborn = 'mother.line + 0.5' }";
    let mut stage = Stage::of(CROWD, &[memory, "animals.hare={ founders = 300, cloning.chance = 0.5 }"], 1);
    stage.run(SECOND);
    assert!(stage.all("hare").len() > 400);
    assert_eq!(stage.mean("hare", "line == if(mother, mother + 0.5, id)"), 1.0);
}

#[test]
fn a_whole_species_is_summed_over_its_living_members() {
    let mut stage =
        Stage::of(CROWD, &["animals.hare.hazards.road='x > 50'", "layers={ tide = 'mean(all.hare, x)' }"], 1);
    stage.run(SECOND);
    let xs = stage.ask("hare", "x");
    let (sum, most) = (xs.iter().sum::<f64>(), xs.iter().copied().fold(0.0, f64::max));
    assert!(xs.len() < 3000);
    assert_eq!(["sum(all.hare, x)", "max(all.hare, x)"].map(|text| stage.ask("hare", text)[7]), [sum, most]);
    assert_near(stage.ask("hare", "mean(all.hare, x - mean(all.hare, x))")[0], 0.0, 1e-9);
    assert_near(stage.ask("hare", "tide")[0], sum / xs.len() as f64, 1e-4);
}

#[test]
fn a_hazard_kills_at_its_rate_under_its_own_name_and_never_below_zero() {
    let hazards = "animals.hare.hazards={ cliff = 'if(id <= 1000, infinity, 0)', luck = '-x', road = 0.1 }";
    let mut stage = Stage::of(CROWD, &[hazards], 1);
    let doomed = stage.ask("hare", "id <= 1000").iter().sum::<f64>() as u64;
    stage.run(5 * SECOND);
    assert_eq!(stage.model().cause_name(Cause::Hazard(2)), "road");
    assert_eq!([0, 1].map(|hazard| stage.deaths("hare", Cause::Hazard(hazard))), [doomed, 0]);
    assert_share(
        stage.deaths("hare", Cause::Hazard(2)) as usize,
        4000 - doomed as usize,
        1.0 - libm::exp(-0.5),
    );
}

#[test]
fn a_formula_follows_the_state_that_it_reads_and_so_do_those_that_read_it() {
    let formulas = "animals.hare.formulas={ speed = 'hunger / 10', sight = 'speed * 2' }";
    let mut stage = Stage::new(&[formulas, "animals.hare={ hunger.drain = 5, bounds.speed = [2, 7] }"]);
    let hare = stage.add("hare", at(50.0, 50.0).food(90.0));
    assert_near(stage.get(hare).get(Trait::Sight), 14.0, 1e-4);
    stage.run(8 * SECOND + 1);
    assert_near(stage.get(hare).get(Trait::Sight), 10.0, 1e-3);
}

#[test]
fn nobody_breeds_in_any_way_while_its_condition_fails() {
    let mating = "breeding = { gestation = 1 }, mind = ['mate']";
    for way in ["cloning.chance = 0.5", "generations = { every = 1, size = 400, survival = 0.9 }", mating] {
        let hare =
            format!("animals.hare={{ founders = 200, {way}, breeds_when = 'time > 3 and mod(id, 2)' }}");
        let mut stage = Stage::of(CROWD, &[&hare], 1);
        stage.run(3 * SECOND);
        assert_eq!(stage.world().tallies()[0].born, 0, "{way}");
        stage.run(5 * SECOND);
        assert!(stage.world().tallies()[0].born > 10, "{way}");
        assert_eq!(
            stage.mean("hare", "mother == 0 or (mod(mother, 2) and (father == 0 or mod(father, 2)))"),
            1.0,
            "{way}"
        );
    }
}

#[test]
fn a_gene_that_only_an_expression_reads_obeys_evolution() {
    let gene = "animals.hare.genes.frailty={ effects = {}, founder_alleles = [0, 1], mutation = false }";
    let life = "animals.hare={ founders = 2000, generations = { every = 1, parents = 'one' }, hazards.weakness = 'frailty' }";
    let after = |evolution: &str| {
        let mut stage = Stage::of(CROWD, &[gene, life, &format!("evolution='{evolution}'")], 1);
        stage.run(20 * SECOND);
        (
            stage.gene_summary(0, 0).unwrap().mean,
            stage.ask("hare", "max(all.hare, frailty) - min(all.hare, frailty)")[0],
        )
    };
    assert!(after("on").0 < 0.25);
    for (evolution, acts) in [("off", false), ("neutral", false), ("shuffled", true)] {
        let (mean, spread) = after(evolution);
        assert!((mean - 0.5).abs() < 0.1 && (spread > 0.0) == acts, "{evolution}: {mean}, {spread}");
    }
}

#[test]
fn an_event_changes_a_parameter_for_the_run_and_for_those_who_ask() {
    let event = "events.drop={ at = 1, set.parameters.gain = 10 }";
    let mut stage = Stage::new(&[
        "parameters={ gain = 1 }",
        event,
        "animals.hare.memory.total={ next = 'total + gain' }",
    ]);
    stage.add("hare", at(50.0, 50.0));
    stage.run(2 * SECOND);
    assert_eq!([stage.ask("hare", "total")[0], stage.ask("hare", "gain")[0]], [55.0, 10.0]);
}

#[test]
fn what_is_no_number_stops_the_run_and_names_its_place() {
    for (change, setting) in [
        ("hazards.odd='sqrt(0.9 - time) * 0'", "hazards.odd"),
        ("memory.odd={ next = '1 / (time - 1)' }", "memory.odd.next"),
        ("mind=[{ do = 'rest', when = 'ln(0.9 - time) < 0' }]", "mind[1].when"),
        ("formulas.speed='sqrt(0.9 - time)'", "formulas.speed"),
    ] {
        let mut stage = Stage::of(CROWD, &[&format!("animals.hare.{change}")], 1);
        stage.run(20);
        assert_eq!((stage.stop(), stage.world().tick()), (Some(Stop::Undefined), 6), "{change}");
        let fault = stage.world().undefined().unwrap().to_string();
        assert!(fault.contains(&format!("animals.hare.{setting}")), "{fault}");
        assert_eq!(resumed(&stage).stop(), Some(Stop::Undefined));
    }
}

#[test]
fn observations_sum_up_those_who_count_and_never_change_the_run() {
    let observed = "animals.hare.observe={ a = 'x', b = { value = 'x', where = 'x < 10' }, c = { value = 1, where = 'x < 0' }, d = 'near.count / 0' }";
    let moving = "animals.hare={ founders = 900, senses.near = { of = ['hare'], within = 3 }, mind = [{ avoid = 'near' }] }";
    let (mut watched, mut alone) = (Stage::of(CROWD, &[moving, observed], 1), Stage::of(CROWD, &[moving], 1));
    for _ in 0..5 {
        let [Some(all), Some(some), None, Some(broken)] = watched.observations(0)[..] else { panic!() };
        assert_near(all.mean, watched.mean("hare", "x"), 1e-9);
        assert_near(all.sd, (watched.mean("hare", "x^2") - all.mean * all.mean).sqrt(), 1e-6);
        assert_near(some.mean, watched.mean("hare", "x * (x < 10)") / watched.mean("hare", "x < 10"), 1e-9);
        assert!(!broken.mean.is_finite());
        assert_eq!(digest_after(&mut watched, 2), digest_after(&mut alone, 2));
    }
}
