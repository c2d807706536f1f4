//! Senses, memory, signals, networks, layers and observations reach a page as the engine has them.

use serde_json::{Value, json};

use crate::support::Page;

/// Nothing that is sensed moves, so it can be worked out from a frame.
const WATCH: &str = r#"time = { unit = "steps", length = 50 }
    map = { shape = "flat", size = 100, cell = 1 }
    view = { colour_by = "near.count", layer = "slope" }
    layers.slope = "x"
    layers.scent = { start = 0 }
    animals.stone = { founders = 30, hunger = false, thirst = false, breeding = false, mind = ["rest"] }

    [animals.watcher]
    founders = 40
    hunger = false
    thirst = false
    breeding = false
    senses.near = { of = ["stone"], within = 15 }
    memory.ticks = { next = "ticks + 1" }
    signals.hoot = { range = 12, when = "near.count > 1" }
    hazards.fall = "1e-9 * x"
    lays.scent = 1
    observe.east = "x"
    observe.nobody = { value = "x", where = "x < 0" }
    network = { inputs = ["near.count / 4", "x / 100"], hidden = 3, outputs = ["turn"] }
    mind = [{ approach = "near", speed = 0 }, { do = "rest", when = "ticks >= 0" }]"#;

/// The id, place and value of each of a species.
fn members(page: &mut Page, species: &str, measure: Option<&str>) -> Vec<[f64; 4]> {
    let frame = page.look([0.0, 0.0], measure);
    let [kind, id, x, y, value] =
        ["kind", "id", "x", "y", "value"].map(|name| page.column(&frame["animals"][name]));
    let rows = (0..id.len()).filter(|&row| kind[row] as usize == page.kind(species));
    rows.map(|row| [id[row], x[row], y[row], value[row]]).collect()
}

/// The places of the stones within 15, the nearest first.
fn stones_near(page: &mut Page, [x, y]: [f64; 2]) -> Vec<[f64; 3]> {
    let stones = members(page, "stone", None)
        .into_iter()
        .map(|[_, east, south, _]| [(east - x).hypot(south - y), east, south]);
    let mut near = Vec::from_iter(stones.filter(|own| own[0] <= 15.0));
    near.sort_by(|a, b| a[0].total_cmp(&b[0]));
    near
}

#[track_caller]
fn assert_close(value: &Value, expected: f64) {
    assert!(
        (value.as_f64().unwrap() - expected).abs() <= 1e-4 * expected.abs().max(1.0),
        "{value} is not {expected}"
    );
}

fn layer(page: &mut Page, name: &str) -> (Value, Vec<f64>) {
    let look = json!({ "type": "look", "focus": [0, 0], "labels": false, "layer": name });
    let layer = page.ask(look)["frame"]["layer"].take();
    let levels = page.column(&layer["levels"]);
    (layer, levels)
}

#[test]
fn the_inspector_tells_what_an_animal_senses_and_which_rule_that_sets_off() {
    let mut page = Page::with_text(WATCH);
    page.ticks(3);
    let mut counts = Vec::new();
    for [id, x, y, _] in members(&mut page, "watcher", None) {
        let (near, found) = (stones_near(&mut page, [x, y]), page.inspect(page.kind("watcher"), id as u64));
        let (mind, sense) = (&found["mind"], &found["mind"]["senses"][0]);
        assert_eq!((&sense["count"], &sense["radius"]), (&json!(near.len() as f64), &json!(15.0)));
        assert_eq!(mind["memories"], json!([["ticks", 3.0]]));
        assert_eq!(mind["signals"], json!([["hoot", if near.len() > 1 { 12.0 } else { 0.0 }]]));
        assert_close(&json!(mind["hazards"][0][1].as_f64().unwrap() * 1e9), x);
        assert_eq!(mind["rules"][0]["isInForce"], !near.is_empty());
        assert_eq!(mind["rules"][1]["clauses"], json!([["when", "ticks >= 0"]]));
        if let Some(&[distance, east, south]) = near.first() {
            assert_close(&sense["nearest"]["distance"], distance);
            assert_close(&sense["nearest"]["at"][0], east);
            assert_close(&sense["nearest"]["at"][1], south);
            assert_eq!(found["doing"][0], "Approaching near");
        } else {
            assert_eq!(
                (&sense["nearest"], &found["doing"][1]),
                (&Value::Null, &json!("Its condition `ticks >= 0` holds."))
            );
        }
        counts.push(near.len());
    }
    assert!([0, 1, 2].iter().all(|count| counts.contains(count)), "{counts:?}");
    let calls = page.look([0.0, 0.0], None)["calls"].as_array().unwrap().len();
    assert_eq!(calls, counts.iter().filter(|&&count| count > 1).count());
    let stone = members(&mut page, "stone", None)[0][0];
    assert!(page.inspect(page.kind("stone"), stone as u64)["mind"].is_null());
}

#[test]
fn each_neuron_that_is_shown_follows_from_the_links_that_are_shown() {
    let mut page = Page::with_text(WATCH);
    let [id, x, ..] = members(&mut page, "watcher", None)[0];
    let network = page.inspect(page.kind("watcher"), id as u64)["mind"]["network"].take();
    assert_eq!((&network["inputs"][1], &network["outputs"]), (&json!("x / 100"), &json!(["turn"])));
    assert_close(&network["activations"][1], x / 100.0);
    let links: Vec<(Option<usize>, usize, f64)> = serde_json::from_value(network["links"].clone()).unwrap();
    let value = |neuron: usize| network["activations"][neuron].as_f64().unwrap();
    for neuron in 2..6 {
        let feeding = links.iter().filter(|link| link.1 == neuron);
        let sum: f64 = feeding.map(|&(from, _, weight)| weight * from.map_or(1.0, value)).sum();
        assert_close(&network["activations"][neuron], sum / (1.0 + sum.abs()));
    }
}

#[test]
fn an_expression_colours_the_species_that_it_suits_and_changes_nothing() {
    let (mut page, mut unwatched) = (Page::with_text(WATCH), Page::with_text(WATCH));
    assert_eq!(page.order("world")["view"]["colourBy"], "near.count");
    for [_, x, y, value] in members(&mut page, "watcher", Some("10 * near.count + 1")) {
        assert_eq!(value, 10.0 * stones_near(&mut page, [x, y]).len() as f64 + 1.0);
    }
    assert!(members(&mut page, "stone", Some("near.count + random()")).iter().all(|own| own[3].is_nan()));
    page.ticks(4);
    unwatched.ticks(4);
    assert!(members(&mut page, "watcher", Some("memory: ticks")).iter().all(|own| own[3] == 4.0));
    assert_eq!(page.digest(), unwatched.digest());

    let mut check = |text: &str| page.ask(json!({ "type": "checkMeasure", "text": text }));
    assert!(check("ticks / 2").is_null() && check("state").is_null());
    assert!(check("tickss / 2")["remedy"].as_str().unwrap().contains("`ticks`"), "{}", check("tickss / 2"));
    assert!(check("(x").is_object() && check(&"x + ".repeat(100_000)).is_object());
}

#[test]
fn values_stay_with_their_animals_when_only_the_nearest_are_sent() {
    let mut page = Page::with_text(
        r#"map = { shape = "flat", size = 1000 }
        animals.ant = { founders = 30000, thirst = false, breeding = false }"#,
    );
    let sent = members(&mut page, "ant", Some("-x"));
    assert!(sent.len() == ecotone_live::MAX_ANIMALS_SENT && sent.iter().all(|own| own[3] == -own[1]));
}

#[test]
fn a_colouring_that_cannot_be_read_is_a_warning_in_the_editor() {
    let text = WATCH.replace("colour_by = \"near.count\"", "colour_by = \"near.cout\"");
    let mut page = Page::with_text(&text);
    assert_eq!(page.order("world")["view"]["colourBy"], "species");
    let draft = page.ask(json!({ "type": "draft", "text": format!("format = 1\n{text}"), "edits": [] }));
    assert!(
        draft["warnings"].as_array().unwrap().iter().any(|own| own["path"] == json!(["view", "colour_by"]))
    );
}

#[test]
fn completion_offers_a_species_its_own_names() {
    let mut page = Page::with_text(WATCH);
    let mut offers = |species: &[&str], name: &str| {
        let words =
            page.ask(json!({ "type": "words", "text": format!("format = 1\n{WATCH}"), "species": species }));
        words.as_array().unwrap().iter().filter(|word| word["name"] == name && word["help"] != "").count()
    };
    assert_eq!([offers(&["watcher"], "near.count"), offers(&["stone"], "near.count")], [1, 0]);
    assert_eq!([offers(&["watcher", "stone"], "age"), offers(&[], "age"), offers(&[], "scent")], [1, 0, 1]);
}

#[test]
fn a_layer_is_sent_as_it_changes() {
    let mut page = Page::with_text(WATCH);
    assert_eq!(page.order("world")["view"]["layer"], "slope");
    let (slope, levels) = layer(&mut page, "slope");
    assert_eq!(
        [&slope["low"], &slope["high"], &slope["isByRoot"]],
        [&json!(0.0), &json!(100.0), &json!(false)]
    );
    assert!(
        levels
            .iter()
            .enumerate()
            .all(|(cell, level)| (level / 2.55 - (cell % 100) as f64 - 0.5).abs() < 0.21)
    );

    assert!(layer(&mut page, "scent").1.iter().all(|&level| level == 0.0));
    page.ticks(2);
    let (watchers, (scent, levels)) = (members(&mut page, "watcher", None), layer(&mut page, "scent"));
    assert!(watchers.iter().all(|own| levels[own[2] as usize * 100 + own[1] as usize] > 0.0));
    let total: f64 =
        levels.iter().map(|level| (level / 255.0).powi(2) * scent["high"].as_f64().unwrap()).sum();
    assert!((total - 80.0).abs() < 1.0, "40 have laid 1 in each of 2 ticks, but it shows {total}");
}

#[test]
fn a_large_layer_is_averaged_to_a_bounded_grid() {
    let mut page = Page::with_text(
        r#"map = { shape = "flat", size = 1024, cell = 8 }
        plants.seed = { founders = 1 }
        layers.stripes = { value = "mod(floor(x), 2) * (y > 512)", cell = 1 }"#,
    );
    let (stripes, levels) = layer(&mut page, "stripes");
    assert!(page.bytes < 270_000 && stripes["columns"] == 512);
    assert_close(&stripes["high"], 0.5);
    let (north, south) = levels.split_at(levels.len() / 2);
    assert!(north.iter().all(|&level| level == 0.0) && south.iter().all(|&level| level == 255.0));
}

#[test]
fn observations_are_series_of_the_history() {
    let mut page = Page::with_text(WATCH);
    page.ticks(2);
    let (report, kind) = (page.report(), page.kind("watcher"));
    let latest = |of: &str, name: &str| {
        let series = json!({ "type": of, "kind": kind, "name": name });
        &report["rows"][2]
            [1 + report["series"].as_array().unwrap().iter().position(|own| *own == series).unwrap()]
    };
    let xs = Vec::from_iter(members(&mut page, "watcher", None).iter().map(|own| own[1]));
    let mean = xs.iter().sum::<f64>() / 40.0;
    assert_close(latest("observedMean", "east"), mean);
    assert_close(
        latest("observedSd", "east"),
        (xs.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / 40.0).sqrt(),
    );
    assert!(latest("observedMean", "nobody").is_null());
}

#[test]
fn a_run_that_stops_at_an_undefined_number_says_why() {
    let mut page = Page::with_text(&WATCH.replace("ticks + 1", "ticks + 1 + 0 * sqrt(2 - time)"));
    assert_eq!(page.session.status().why_undefined, None);
    page.ticks(10);
    let status = page.session.status();
    assert_eq!((status.tick, json!(status.end)), (4, json!("undefined")));
    assert!(status.why_undefined.unwrap().contains("memory.ticks.next"));
}

#[test]
fn a_colouring_reads_the_parameters_that_an_event_has_set() {
    let event = "parameters.level = 1\nevents.rise = { at = 2, set.parameters.level = 5 }";
    let mut page = Page::with_text(&format!("{event}\n{}", WATCH.replace("ticks + 1", "ticks + level")));
    let level = |page: &mut Page| members(page, "watcher", Some("level + near.count * 0"))[0][3];
    assert_eq!(level(&mut page), 1.0);
    page.ticks(4);
    assert_eq!(level(&mut page), 5.0);
}
