//! A proposal becomes the runs that it asks for, or is refused with its place and cause.

use std::collections::BTreeSet;

use ecotone_lab::design::{Plan, Proposal};
use ecotone_scenario::NoFiles;

use crate::support::plan;

fn names(plan: &Plan) -> Vec<&str> {
    plan.arms.iter().map(|arm| arm.name.as_str()).collect()
}

#[test]
fn arms_keep_their_order_and_cross_with_what_varies() {
    let plan = plan(
        r#"control = "few, evolution=neutral"
        vary.evolution = ["on", "neutral"]
        [arms]
        many = { animals.fox.founders = 90, events.boost = { at = 5, release.species = "fox" } }
        few = { "animals.fox.founders" = 9 }"#,
    )
    .unwrap();
    assert_eq!(
        names(&plan),
        ["many, evolution=on", "many, evolution=neutral", "few, evolution=on", "few, evolution=neutral"]
    );

    assert_eq!(
        (&plan.arms[3].set[..], plan.control),
        (&["animals.fox.founders=9".to_owned(), "evolution=neutral".to_owned()][..], 3)
    );
    assert_eq!(plan.load(&plan.arms[0].set, &NoFiles).unwrap().model().schedule.len(), 1);
}

#[test]
fn the_usual_control_is_the_first_arm_or_its_twin_without_evolution() {
    let control = |text: &str| plan(text).map(|plan| plan.arms[plan.control].name.clone()).unwrap();
    assert_eq!(control("vary.evolution = ['on', 'neutral', 'off']"), "evolution=off");
    assert_eq!(control("vary.evolution = ['on', 'neutral']"), "evolution=neutral");
    assert_eq!(control("[vary]\nscale = [0.5, 1]\nevolution = ['on', 'off']"), "scale=0.5, evolution=off");
    assert_eq!(control("vary.scale = [0.5, 1]"), "scale=0.5");
}

#[test]
fn a_design_that_measures_effects_has_two_replicates_at_least() {
    let replicates = |method: &str, asked: &str| {
        let sample = format!("sample = {{ method = '{method}', samples = 4, ranges.scale = [0.5, 1] }}");
        plan(&format!("{asked}\n{sample}")).unwrap().replicates
    };
    assert_eq!(["", "replicates = 1", "replicates = 3"].map(|asked| replicates("sobol", asked)), [2, 2, 3]);
    assert_eq!(["morris", "latin-hypercube"].map(|method| replicates(method, "")), [2, 1]);
}

#[test]
fn commas_within_a_value_do_not_part_it() {
    let mut proposal = Proposal::load("island", &NoFiles).unwrap();
    proposal.vary("animals.fox.eats=[rabbit], [rabbit,deer]").unwrap();
    assert_eq!(
        names(&proposal.plan(1, &NoFiles).unwrap()),
        ["animals.fox.eats=[rabbit]", "animals.fox.eats=[rabbit,deer]"]
    );
}

#[test]
fn seeds_are_distinct_and_shards_part_the_runs() {
    let plan = plan("replicates = 20000\nvary.evolution = [\"on\", \"off\"]").unwrap();
    let seeds = |plan: &Plan| plan.trials().map(|trial| plan.seed_of(trial)).collect::<BTreeSet<_>>();
    assert_eq!(seeds(&plan).len(), 20_000);
    assert!(seeds(&plan).is_disjoint(&seeds(&Plan { seed: 2, ..plan.clone() })));
    let sampled = crate::support::plan(
        "replicates = 3\nsample = { method = 'sobol', samples = 8, ranges.scale = [1, 2] }",
    );
    assert_eq!(seeds(&sampled.unwrap()).len(), 3 * 8);
    for (replicates, shards) in [(7, 3), (2, 4)] {
        let plan = Plan { replicates, ..plan.clone() };
        let parts: Vec<Vec<_>> = (1..=shards).map(|shard| plan.shard([shard, shards]).collect()).collect();
        let mut all = parts.concat();
        all.sort();
        assert!(all.into_iter().eq(plan.trials()) && parts.iter().all(|part| !part.is_empty()));
    }
}

#[test]
fn only_settings_that_need_whole_numbers_get_them() {
    let plan = plan("[sample]\nmethod = \"latin-hypercube\"\nsamples = 6\nranges.animals.fox = { founders = [1, 3], speed = [5, 6] }").unwrap();
    let points = plan.sampling.as_ref().unwrap().points(plan.seed);
    let settings: BTreeSet<String> =
        plan.trials().flat_map(|trial| plan.settings_of(trial, &points)).collect();
    let of = |key: &str| settings.iter().filter_map(|setting| setting.strip_prefix(key)).collect::<Vec<_>>();
    assert_eq!((of("animals.fox.founders="), of("animals.fox.speed=").len()), (vec!["1", "2", "3"], 6));
}

#[test]
fn the_fingerprint_follows_what_decides_the_runs() {
    let print = |text: &str| plan(text).unwrap().fingerprint;
    assert_eq!(print("replicates = 3\ntitle = \"a\""), print("seed = 5"));
    let others = ["", "until = 9", "burn_in = 9", "set.scale = 2", "arms.a = {}"];
    assert_eq!(others.map(print).iter().collect::<BTreeSet<_>>().len(), others.len());
}

#[test]
fn what_cannot_work_is_refused_before_any_run() {
    let sample = |rest: &str| format!("[sample]\nmethod = \"sobol\"\n{rest}");
    let refusals = [
        ("replicats = 3".to_owned(), "study/plan.toml:3:1", "did you mean `replicates`?"),
        ("replicates = 0".to_owned(), "0 replicates", "from 1 to"),
        ("replicates = 600000\nvary.scale = [1, 2]".to_owned(), "1,200,000 runs", "to 1,000,000"),
        ("scale = 2".to_owned(), "plan.toml:3", "under [set]"),
        ("vary.map = [{ relief = 5 }]\narms.a.map.relief = 2".to_owned(), "`map", "two places"),
        ("vary.scale = 2".to_owned(), "plan.toml:3", "a list"),
        ("vary.scale = [2, 2]".to_owned(), "two arms", "scale=2"),
        ("vary.time.length = [5, 9]".to_owned(), "equally long", "until"),
        ("vary.scale = [1]\narms.a.scale = 2".to_owned(), "`scale`", "two places"),
        ("arms = { a = {}, b.animals.fox.sped = 1 }".to_owned(), "arm `b`", "did you mean `speed`?"),
        ("control = \"c\"\narms = { a = {}, b = {} }".to_owned(), "control `c`", "`a` and `b`"),
        ("set.map.file = \"hill.tif\"".to_owned(), "study/hill.tif", "cannot read"),
        ("burn_in = 50\nuntil = 50".to_owned(), "end at 50", "burn-in"),
        (
            "burn_in = 50\nvary.animals.fox.founders = [1, 2]".to_owned(),
            "after a burn-in",
            "only at the start",
        ),
        ("burn_in = 50\narms.a.events.e = { at = 9, raise_sea = 1 }".to_owned(), "event `e`", "too early"),
        (sample("samples = 8\nranges.scale = [2, 1]"), "plan.toml:6", "not a range"),
        (sample("samples = 8\nranges.animals.fox.speed = [-1, 1]"), "range of `animals.fox.speed`", "-1"),
        (sample("samples = 4000000000\nranges.scale = [1, 2]"), "samples", "to 65,536"),
    ];
    for (text, place, cause) in refusals {
        let fault = plan(&text).unwrap_err();
        assert!(fault.contains(place) && fault.contains(cause), "{text}: {fault}");
    }
}
