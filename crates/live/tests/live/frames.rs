//! A frame shows the world as it is, and is bounded however large the world.

use ecotone_live::{MAX_ANIMALS_SENT, MAX_ITEMS_SENT};
use serde_json::json;

use crate::support::{Page, SMALL};

#[test]
fn a_frame_has_every_animal_where_it_is() {
    let mut page = Page::new("island", SMALL);
    page.ticks(20);
    let frame = page.look([0.0, 0.0], Some("speed"));
    let [id, kind, x, y, value] =
        ["id", "kind", "x", "y", "value"].map(|name| page.column(&frame["animals"][name]));
    let simulation = page.session.simulation();
    assert_eq!((id.len() as u64, &frame["isPartial"]), (simulation.world().alive(), &json!(false)));
    for row in 0..id.len() {
        let animal =
            simulation.animals(kind[row] as usize).find(|animal| animal.id() as f64 == id[row]).unwrap();
        let expected = [animal.position().x, animal.position().y, animal.get(ecotone_engine::Trait::Speed)];
        assert_eq!([x[row], y[row], value[row]], expected.map(f64::from));
    }
}

#[test]
fn no_frame_is_sent_while_nothing_changes() {
    let mut page = Page::new("island", SMALL);
    let look =
        json!({ "type": "look", "seen": page.session.status().revision, "focus": [0, 0], "labels": false });
    assert!(page.ask(look.clone())["frame"].is_null());
    page.ticks(1);
    assert!(page.ask(look)["frame"].is_object());
}

#[test]
fn a_world_of_a_million_stays_under_a_megabyte_with_the_near_ones_singly() {
    let mut page = Page::with_text(&format!(
        r#"map = {{ shape = "flat", size = 2000, cell = 8 }}
        fields.moss = {{}}
        plants.seed = {{ founders = 50000 }}
        animals.{} = {{ founders = 1000000, thirst = false, breeding = false }}"#,
        "x".repeat(100)
    ));
    let frame = page.look([500.0, 500.0], Some("age"));
    println!("a frame of a million animals takes {} bytes", page.bytes);
    assert!(page.bytes < 1_000_000);
    let [x, y, items] = [&frame["animals"]["x"], &frame["animals"]["y"], &frame["items"]["x"]]
        .map(|column| page.column(column));
    assert_eq!((x.len(), items.len()), (MAX_ANIMALS_SENT, MAX_ITEMS_SENT));
    // At a quarter of an animal to the square unit, 20,000 fill a disc of radius 160.
    let farthest = x.iter().zip(y).map(|(x, y)| (x - 500.0).hypot(y - 500.0)).fold(0.0, f64::max);
    assert!((157.0..162.0).contains(&farthest), "{farthest}");

    let crowd = page.column(&frame["crowd"]["rgba"]);
    let alpha = |share: f64| crowd[4 * (97.0 * (96.0 * share).floor()) as usize + 3];
    assert!(alpha(0.25) == 0.0 && alpha(0.75) > 180.0, "the rest, and only the rest, are in the picture");
    assert!(frame["fields"].is_object() && frame["labels"].as_array().unwrap().len() == 30);

    let afar =
        page.ask(json!({ "type": "look", "focus": [500, 500], "reach": 1500, "labels": true }))["frame"]
            .take();
    assert!(
        afar["animals"]["id"]["length"] == 0
            && page.column(&afar["crowd"]["rgba"]).chunks(4).all(|cell| cell[3] > 0.0)
    );
}

#[test]
fn animals_on_one_spot_are_cut_off_at_the_limit_too() {
    let mut page = Page::with_text(
        r#"map = { shape = "flat", size = 1 }
        animals.ant = { founders = 30000, movement.gait = "step", thirst = false, breeding = false }"#,
    );
    let selected = json!({ "type": "thing", "kind": 0, "id": 29_999 });
    let sight = page.ask(json!({ "type": "look", "focus": [0, 0], "labels": false, "selected": selected }));
    let ids = page.column(&sight["frame"]["animals"]["id"]);
    assert!(ids.len() == MAX_ANIMALS_SENT && ids.contains(&29_999.0));
}
