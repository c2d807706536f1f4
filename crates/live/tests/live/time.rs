//! Watching, stepping, going back and playing again all give the very run that nobody watched.

use ecotone_engine::Observing;
use ecotone_scenario::{BUILT_IN, NoFiles, Scenario};
use serde_json::json;

use crate::support::{Page, SMALL, options};

fn unwatched(name: &str, settings: &[&str], ticks: u32) -> String {
    let scenario = Scenario::load(name, &options(settings), &NoFiles).unwrap();
    let mut simulation = scenario.start(1, Observing::Counts, &NoFiles).unwrap().simulation;
    (0..ticks).for_each(|_| simulation.step());
    simulation.world().digest().to_string()
}

#[test]
fn every_built_in_scenario_can_be_asked_anything_at_any_turn_without_a_change() {
    for (name, _) in BUILT_IN {
        let settings: &[&str] = if name.starts_with("million") { &["scale=0.003"] } else { &[] };
        let mut page = Page::new(name, settings);
        let kinds = page.order("world")["kinds"].take();
        for round in 0..3 {
            page.ticks(9);
            page.order("turn");
            for (kind, own) in kinds.as_array().unwrap().iter().enumerate() {
                for measure in own["measures"].as_array().unwrap().iter().filter(|_| round == 2) {
                    page.ask(json!({ "type": "report", "rows": 0, "histogram": [kind, measure], "paths": [kind, 0] }));
                }
            }
            let frame = page.look([20.0, 20.0], Some("condition"));
            let things = [&frame["animals"], &frame["items"]]
                .map(|of| [page.column(&of["kind"]), page.column(&of["id"])]);
            for (kind, id) in things.iter().flat_map(|[kinds, ids]| kinds.iter().zip(ids).step_by(17)) {
                let inspection = page.inspect(*kind as usize, *id as u64);
                assert!(inspection["fate"].is_null() && inspection["at"].is_array(), "{name}: {inspection}");
            }
            page.ask(json!({ "type": "inspect", "subject": { "type": "tile", "at": [10.0, 10.0] } }));
            if page.session.simulation().is_mid_tick() {
                page.order("tick");
            }
        }
        assert_eq!(page.digest(), unwatched(name, settings, 30), "{name}");
    }
}

#[test]
fn creatures_act_in_the_order_that_is_shown() {
    let mut page = Page::with_text(
        r#"time = { unit = "steps", turns = "one-by-one" }
        map = { shape = "flat", size = 50 }
        animals.ant = { founders = 6, mind = ["jitter"], movement.gait = "step", thirst = false, breeding = false }"#,
    );
    let places = |page: &Page| {
        page.session.simulation().animals(0).map(|ant| (ant.id(), ant.position())).collect::<Vec<_>>()
    };
    let order = page.session.status().next_turns;
    for (turn, next) in order.iter().enumerate() {
        let (before, status) = (places(&page), page.session.status());
        assert_eq!((&status.next_turns[..], status.turns_left), (&order[turn..], 6 - turn as u32));
        page.order("turn");
        let moved: Vec<_> =
            places(&page).into_iter().filter(|ant| !before.contains(ant)).map(|(id, _)| id).collect();
        assert_eq!(json!(moved), json!([json!(next)["id"]]));
    }
    assert_eq!(
        (order.len(), page.session.status().tick, page.session.simulation().is_mid_tick()),
        (6, 1, false)
    );
}

#[test]
fn it_plays_to_its_planned_end_and_can_run_on() {
    let settings = ["scale=0.2", "time.length=40"];
    let mut page = Page::new("island", &settings);
    page.order("play");
    page.settle();
    assert_eq!(
        (json!(page.session.status().end), page.digest()),
        (json!("time"), unwatched("island", &settings, 40))
    );
    page.order("extend");
    page.settle();
    assert_eq!(page.digest(), unwatched("island", &settings, 80));
}

/// Plays 300 ticks with a command of each kind. Returns the digest of each tick.
fn eventful(page: &mut Page) -> Vec<String> {
    let faster = page.order("world")["text"].as_str().unwrap().replace("speed = 5.5", "speed = 7");
    let digests = (0..=300).map(|tick| {
        match tick {
            0 | 64 => page.intervene(json!({ "release": { "species": "fox", "count": 5 } })),
            100 => {
                page.intervene(json!({ "cull": { "species": "rabbit", "share": 0.5 } }));
                page.intervene(json!({ "raise_sea": 3.0 }));
            }
            170 => drop(page.ask(json!({ "type": "apply", "text": faster }))),
            201 => page.intervene(json!({ "release": { "species": "clover", "count": 30 } })),
            300 => page.intervene(json!({ "catastrophe": { "animals": 0.2, "plants": 0.2 } })),
            _ => {}
        }
        let digest = page.digest();
        page.ticks((tick < 300).into());
        digest
    });
    digests.collect()
}

#[test]
fn any_moment_can_be_gone_back_to_with_its_commands_and_its_sea() {
    let mut page = Page::new("island", SMALL);
    let digests = eventful(&mut page);
    for tick in [150, 0, 299, 100, 99, 64, 65, 171, 169, 201, 300, 1] {
        page.seek(tick);
        assert_eq!(page.digest(), digests[tick as usize], "at {tick}");
        assert_eq!(page.session.status().is_replay, tick < 300);
        assert_eq!(page.order("world")["ground"]["seaLevel"], if tick < 100 { 0.0 } else { 3.0 });
    }
    page.ticks(299);
    assert_eq!((page.digest(), page.session.status().is_replay), (digests[300].clone(), false));
}

#[test]
fn a_branch_keeps_the_past_and_drops_the_future() {
    let mut page = Page::new("island", SMALL);
    let digests = eventful(&mut page);
    page.seek(80);
    page.assert_refused(json!({ "type": "intervene", "command": { "raise_sea": 1.0 } }), "Branch first");
    page.order("branch");
    assert_eq!((page.session.status().span, page.digest()), ([0, 80], digests[80].clone()));
    let report = page.report();
    assert_eq!(report["rows"].as_array().unwrap().last().unwrap()[0], 80.0);
    assert_eq!(
        report["feed"].as_array().unwrap().iter().filter(|news| news["topic"] == "command").count(),
        2
    );
    page.ticks(19);
    assert_eq!(page.digest(), digests[99]);
    page.ticks(1);
    assert_ne!(page.digest(), digests[100], "the cull belongs to the other run");
}

#[test]
fn a_long_run_keeps_a_bounded_history_with_exact_records() {
    let mut page = Page::new(
        "wolf-sheep",
        &["scale=0.05", "time.length=5000", "time.stop_at=never", "animals.wolf.founders=0"],
    );
    let counts: Vec<u32> = (0..5000).map(|_| (page.ticks(1), page.count("sheep")).1).collect();
    let (report, sheep) = (page.report(), page.kind("sheep"));
    assert!((600..=1200).contains(&report["rows"].as_array().unwrap().len()));
    let highest = *counts.iter().max().unwrap();
    let tick = counts.iter().position(|&count| count == highest).unwrap() + 1;
    assert_eq!(report["stats"][sheep]["highest"], json!([highest, tick as f64]));
    page.seek(17);
    assert_eq!(page.count("sheep"), counts[16]);
}

#[test]
fn reset_repeats_a_seed_and_a_bad_start_leaves_the_run_alone() {
    let mut page = Page::new("island", SMALL);
    let first = page.digest();
    page.ticks(5);
    page.assert_refused(json!({ "type": "reset", "seed": "-1" }), "whole number");
    page.assert_refused(
        json!({ "type": "start", "name": "x", "text": "format = 1" }),
        "no plants and no animals",
    );
    assert_eq!(page.session.status().tick, 5);
    page.ask(json!({ "type": "reset", "seed": "1" }));
    assert_eq!(page.digest(), first);
    page.order("reset");
    assert_ne!(page.digest(), first);
}
