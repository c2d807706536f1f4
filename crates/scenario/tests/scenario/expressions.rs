//! Expressions are checked when a file loads, and nothing that loads can make a run panic.

use ecotone_engine::{Observing, Stop};
use ecotone_scenario::NoFiles;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{MEADOW, assert_explains, digest_after, load, load_with, refusal};

const NEAR: &str = "animals.rabbit.senses.near={ of = ['rabbit'] }";

fn with_hazard(text: &str) -> [String; 2] {
    [NEAR.to_owned(), format!("animals.rabbit.hazards.test='{text}'")]
}

#[test]
fn each_scenario_of_the_manual_loads_without_warnings_and_runs() {
    let page = include_str!("../../../../docs/expressions.md");
    let texts = Vec::from_iter(page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()));
    assert!(texts.len() >= 8);
    for text in texts {
        let scenario = load(text).unwrap_or_else(|fault| panic!("{fault}"));
        assert_eq!(Vec::from_iter(scenario.warnings().iter().map(ToString::to_string)), [""; 0]);
        let mut simulation = scenario.start(1, Observing::Counts, &NoFiles).unwrap().simulation;
        (0..50).for_each(|_| simulation.step());
        assert_eq!(simulation.stop(), None, "{text}");
        assert_eq!(
            digest_after(&load(scenario.resolved()).unwrap(), 50),
            simulation.world().digest().to_string()
        );
    }
}

#[test]
fn a_mistake_gets_its_cause_and_a_remedy() {
    for (text, cause, remedy) in [
        ("hungr / 2", "named `hungr`", "`hunger`"),
        ("near.cout", "named `near.cout`", "`near.count`"),
        ("near > 0", "named `near`", "near.count"),
        ("sqr(age)", "no function `sqr`", "`sqrt`"),
        ("random", "named `random`", "`random(...)`"),
        ("clamp(age, 1)", "takes 3 arguments, and is given 2", "clamp(x, low, high)"),
        ("(age + 1", "expected `)` at the end", "brackets"),
        ("age +", "expected a number or a name at the end", "numbers, names"),
        ("2 age", "expected an operator before `age`", "multiply with `*`"),
        ("age = 3", "expected an operator", "`==`"),
        ("1 < age < 3", "expected an operator", "a < x and x < b"),
        ("age > 1 && x > 1", "expected an operator", "`and`"),
        ("0,5", "expected an operator", "with a point"),
        ("other.age", "only within a sense", "mean(SENSE"),
        ("sum(near, near.count)", "within a sense", "`memory`"),
        ("sum(naer, 1)", "no sense `naer`", "`near`"),
        ("mean(fox, age)", "no sense `fox`", "`all.fox`"),
        ("mean(all.fix, age)", "no species `fix`", "`all.fox`"),
        ("at(age, 1, 1)", "needs a layer first", "name a layer"),
        ("health", "`rabbit` has no `health`", "switch on"),
        ("1/min", "takes no units", "leave the unit out"),
        ("father.age", "cannot be read here", "`newborn`"),
        ("0 / 0", "no number", "0 / 0"),
    ] {
        assert_explains(&refusal(load_with(MEADOW, &with_hazard(text))), cause, remedy);
    }
}

#[test]
fn the_place_is_that_of_the_word_within_the_expression() {
    let message = refusal(load(format!("{MEADOW}hazards.mange = \"0.1 * (age > lifspan)\"")));
    let line = MEADOW.lines().count() + 1;
    assert!(message.starts_with(&format!("study.toml:{line}:31: `animals.fox.hazards.mange`")), "{message}");
}

#[test]
fn a_suggestion_goes_by_meaning_and_not_only_by_letters() {
    let message = refusal(load_with(MEADOW, &["animals.rabbit.mortality=0.1"]));
    assert!(message.contains("`hazards`") && !message.contains("`maturity`"), "{message}");
}

#[test]
fn what_is_declared_must_fit_together() {
    for (changes, cause, remedy) in [
        (&["parameters={ speed = 1 }"][..], "`speed`", "rename it"),
        (&["parameters={ fear = 1 }", "animals.rabbit.memory.fear={}"], "`fear`", "rename it"),
        (&["parameters={ fading = 1 }", "fading=2"], "is a parameter", "`parameters.fading`"),
        (&["parameters.fading=1"], "`fading`", "parameters"),
        (
            &["animals.rabbit.define={ a = 'b', b = 'a' }", "animals.rabbit.observe.a='a'"],
            "in a circle",
            "`memory`",
        ),
        (&["layers={ a = 'b', b = 'a' }"], "in a circle", "`next`"),
        (&["layers={ a = 'age' }"], "nothing named `age`", "nothing of an animal"),
        (&["layers={ a = 'x' }", "animals.rabbit.lays.a=1"], "worked out", "`start`"),
        (&["layers={ a.spread = 1e6 }"], "steps of diffusion", "`cell`"),
        (&["animals.rabbit.senses.s={ hears = 'bark' }"], "has a signal `bark`", "there is none"),
        (&["animals.rabbit.mind=[{ avoid = 'danger' }]"], "no sense or layer `danger`", "senses.danger"),
        (&["animals.rabbit.mind=[{ do = 'eat', speed = 1 }]"], "`speed` goes with", "remove it"),
        (&["animals.rabbit.formulas.lifespan='hunger'"], "set at birth", "`hazards`"),
        (&["animals.rabbit.hazards.luck=-1"], "cannot be negative", "from 0 up"),
    ] {
        assert_explains(&refusal(load_with(MEADOW, changes)), cause, remedy);
    }
}

#[test]
fn what_nothing_reads_and_a_colouring_that_cannot_be_shown_are_warned_of() {
    for (change, warning) in [
        (NEAR, "no expression or rule reads it"),
        ("view.colour_by='agee / 2'", "`age`"),
        ("view.layer='a'", "no layer"),
    ] {
        let warnings = format!("{:?}", load_with(MEADOW, &[change]).unwrap().warnings());
        assert!(warnings.contains(warning), "{warnings}");
    }
    assert!(load_with(MEADOW, &["view.colour_by='pack_size / 2'"]).unwrap().warnings().is_empty());
}

#[test]
fn a_forgotten_other_and_an_angle_in_degrees_are_warned_of() {
    for (change, warning) in [
        ("observe.a='mean(near, age)'", Some("`other.NAME`")),
        ("senses.near.where='female'", Some("`other.NAME`")),
        ("mind=['eat', 'drink', 'mate', 'flee', { steer = 90 }]", Some("radians")),
        ("observe.a='mean(near, other.age - age) + sum(near, 2)'", None),
        ("senses.near.where='random() < speed'", None),
    ] {
        let scenario = load_with(
            MEADOW,
            &[NEAR, "animals.rabbit.observe.n='near.count'", &format!("animals.rabbit.{change}")],
        )
        .unwrap();
        let warnings = format!("{:?}", scenario.warnings());
        assert!(
            warning.map_or(warnings == "[]", |warning| warnings.contains(warning)),
            "{change}: {warnings}"
        );
    }
}

#[test]
fn a_change_by_hand_that_an_earlier_event_would_undo_is_refused() {
    let changes = [
        "parameters={ a = 1, b = 1 }",
        "animals.fox.hazards.h='a * b'",
        "events.e={ at = 1, set.parameters.a = 5 }",
    ];
    let scenario = load_with(MEADOW, &changes).unwrap();
    assert!(
        scenario.intervention_in(0, "set.parameters.a = 7").is_ok()
            && scenario.intervention_in(1, "set.parameters.b = 7").is_ok()
    );
    let message = scenario.intervention_in(1, "set.parameters = { b = 2, a = 7 }").unwrap_err().to_string();
    assert_explains(&message, "has set `parameters.a`", "change the event");
}

#[test]
fn the_limits_hold_and_what_is_just_within_them_runs() {
    let nested = |depth: usize| format!("{}age{}", "abs(".repeat(depth), ")".repeat(depth));
    for text in [
        nested(50),
        format!("{}age", "-".repeat(250)),
        format!("x{}", "+x".repeat(249)),
        format!("x{}", "^x".repeat(249)),
    ] {
        digest_after(&load_with(MEADOW, &with_hazard(&text)).unwrap(), 2);
    }
    assert_explains(&refusal(load_with(MEADOW, &with_hazard(&nested(51)))), "nested 50 deep", "simplify");
    assert_explains(
        &refusal(load_with(MEADOW, &with_hazard(&"1+".repeat(251)))),
        "500 characters",
        "`define`",
    );
    assert_explains(
        &refusal(load_with(MEADOW, &with_hazard(&format!("{}x", "-".repeat(499))))),
        "256 deep",
        "`memory`",
    );
    // Written out, this would have 2^60 parts.
    let mut doubling =
        Vec::from_iter((0..60).map(|n| format!("animals.rabbit.define.d{}='d{n} + d{n}'", n + 1)));
    doubling
        .extend(["animals.rabbit.define.d0='age'".to_owned(), "animals.rabbit.observe.d='d60'".to_owned()]);
    assert_explains(&refusal(load_with(MEADOW, &doubling)), "5000 parts", "`memory`");
}

fn any_expression() -> impl Strategy<Value = String> {
    const LEAVES: &str = "0 1 -1 0.5 1e300 1e-300 -1e38 infinity age hunger x heading time random() normal() near.count near.distance \
                          near.bearing mood scent turn alive.fox sum(near,1/distance) mean(near,other.mood) max(all.rabbit,mood)";
    select(Vec::from_iter(LEAVES.split(' '))).prop_map(str::to_owned).prop_recursive(3, 10, 2, |part| {
        let shapes = "(A+B) (A-B) (A*B) (A/B) (A^B) (A<B) mod(A,B) ln(A) exp(A) sqrt(A) sin(A) atan2(A,B) if(A,B,0) at(scent,A,B) ahead(height,A,B)";
        (select(Vec::from_iter(shapes.split(' '))), part.clone(), part).prop_map(|(shape, a, b)| shape.replace('A', &a).replace('B', &b))
    })
}

const USES: &[&str] = &[
    "hazards.h='E'",
    "memory.mood.next='E'",
    "memory.mood.start='E'",
    "signals.call={ range = 'E', cost = 'E' }",
    "senses.wide={ of = ['rabbit', 'clover'], within = 'E' }",
    "lays.scent='E'",
    "network.inputs=['E']",
    "breeds_when='E'",
    "formulas.speed='E'",
    "formulas.sight='E'",
    "formulas.view='E'",
    "formulas.metabolism='E'",
    "formulas.litter='E'",
    "formulas.gestation='E'",
    "formulas.\"hunger.reach\"='E'",
    "formulas.\"hunger.birth_cost\"='E'",
    "mind=[{ steer = 'E' }]",
    "mind=[{ steer = 1, speed = 'E' }]",
    "mind=[{ avoid = 'near', weight = 'E' }]",
    "mind=[{ approach = 'near', for = 'E' }, 'rest']",
    "mind=[{ do = 'eat', when = 'E' }, { approach = 'scent', until = 'E' }]",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_an_expression_gives_the_world_stays_sound_or_the_run_stops(text in any_expression(), usage in select(USES)) {
        let changes = [
            "layers={ scent.spread = 1 }",
            "animals.rabbit={ senses = { near.of = ['rabbit'], wide.of = ['fox'], ear.hears = 'call' }, signals.call = {}, memory.mood = {} }",
            "animals.rabbit={ memory.seen.next = 'wide.count + ear.count', network = { inputs = ['x'], outputs = ['turn'] } }",
            &format!("animals.rabbit.{}", usage.replace('E', &text)),
        ];
        let start = load_with(MEADOW, &changes).and_then(|scenario| scenario.start(1, Observing::Counts, &NoFiles));
        prop_assume!(start.is_ok());
        let mut simulation = start.unwrap().simulation;
        (0..15).for_each(|_| simulation.step());
        prop_assert_eq!(simulation.stop() == Some(Stop::Undefined), simulation.world().undefined().is_some());
        prop_assert!(simulation.animals(1).all(|rabbit| rabbit.position().is_finite()));
        prop_assert!(simulation.layer(0).iter().all(|value| value.is_finite()));
    }
}
