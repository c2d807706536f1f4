//! Commands by hand do what they say, and are refused with a reason when they cannot.

use ecotone_engine::{Trait, Vec2};
use serde_json::json;

use crate::support::{Page, SMALL};

#[test]
fn a_release_and_a_cull_keep_to_their_area_whatever_the_scale() {
    let mut page = Page::with_text(
        "scale = 4\nmap = { shape = \"flat\", size = 100 }\nanimals.hare = { founders = 0, thirst = false }",
    );
    let disc = |x: f32| json!({ "centre": [x, 30.0], "radius": 5.0 });
    for x in [20.0, 150.0] {
        page.intervene(json!({ "release": { "species": "hare", "count": 12, "area": disc(x) } }));
    }
    page.intervene(json!({ "cull": { "species": "hare", "share": 0.75, "area": disc(20.0) } }));
    let near = |x: f32| {
        page.session
            .simulation()
            .animals(0)
            .filter(|hare| hare.position().distance(Vec2::new(x, 30.0)) <= 5.0)
            .count()
    };
    assert_eq!([near(20.0), near(150.0)], [3, 12]);
    assert_eq!(
        page.report()["feed"].as_array().unwrap().last().unwrap()["text"],
        "By hand: 9 × hare culled."
    );
}

#[test]
fn settings_change_in_the_running_world_unless_they_cannot() {
    let mut page = Page::new("island", SMALL);
    let text = page.order("world")["text"].as_str().unwrap().to_owned();
    let apply = |old: &str, new: &str| json!({ "type": "apply", "text": text.replace(old, new) });
    page.assert_refused(apply("", ""), "No rule differs");
    page.assert_refused(apply("founders = 45", "founders = 46"), "only at the start");
    page.assert_refused(apply("relief = 30", "relief = 31"), "`map` cannot change");
    page.assert_refused(apply("packs = {", "# packs = {"), "adds or removes");
    page.ask(apply("gestation = \"120s\"", "gestation = \"33s\""));
    let fox = page.session.simulation().animals(page.kind("fox")).next().unwrap();
    assert_eq!(fox.get(Trait::Gestation), 33.0);
    assert!(
        page.order("world")["text"].as_str().unwrap().contains("gestation = \"33s\""),
        "another page edits what is in force"
    );
    assert_eq!(
        page.report()["feed"].as_array().unwrap().last().unwrap()["text"],
        "By hand: animals.fox.breeding.gestation = \"33s\"."
    );
}

#[test]
fn what_cannot_be_done_is_refused_and_changes_nothing() {
    let intervene = |command| json!({ "type": "intervene", "command": command });
    Page::new("blobs", &[]).assert_refused(
        intervene(json!({ "cull": { "species": "prey", "share": 1.0 } })),
        "forbids interventions",
    );
    let mut page = Page::new("island", &["scale=0.2", "max_animals=5000"]);
    let before = page.digest();
    let refusals = [
        (json!({ "release": { "species": "rabit", "count": 1 } }), "did you mean `rabbit`?"),
        (json!({ "release": { "species": "fox", "count": 100_001 } }), "At most 100,000"),
        (json!({ "release": { "species": "fox", "count": 1000 } }), "leaves room for"),
        (
            json!({ "release": { "species": "fox", "count": 1, "area": { "centre": [0, 0], "radius": 1 } } }),
            "no habitat for fox",
        ),
        (json!({ "cull": { "species": "clover", "share": 1.0 } }), "no animal named"),
        (json!({ "cull": { "species": "fox", "share": 1.5 } }), "cull.share"),
        (json!({ "raise_sea": -1.0 }), "raise_sea"),
    ];
    for (command, words) in refusals {
        page.assert_refused(intervene(command), words);
    }
    assert_eq!(page.digest(), before);
}

#[test]
fn a_release_brings_a_dead_world_back() {
    let mut page = Page::new("wolf-sheep", &["animals.wolf=false", "time.order=[sheep]"]);
    page.intervene(json!({ "cull": { "species": "sheep", "share": 1.0 } }));
    page.ticks(1);
    assert_eq!((json!(page.session.status().end), page.session.status().tick), (json!("extinction"), 0));
    page.intervene(json!({ "release": { "species": "sheep", "count": 50 } }));
    page.ticks(1);
    assert_eq!((page.session.status().end, page.session.status().tick), (None, 1));
}
