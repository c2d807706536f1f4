//! The contest keeps to its budget, and neither an entry's place in the list nor its name gives it an edge.

use serde_json::{Value, json};

use crate::support::{Page, code_of};

fn entry(name: &str, points: Value) -> Value {
    json!({ "name": name, "shape": "rabbit", "colour": "#56b4e9", "points": points })
}

fn line_up(page: &mut Page, entries: &[Value]) -> Value {
    let lines: Vec<String> = entries.iter().map(code_of).collect();
    page.ask(json!({ "type": "lineUp", "pasted": lines.join("\n") }))
}

fn names(lineup: &Value) -> Vec<&str> {
    lineup["entries"].as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

fn ranking(page: &mut Page, lineup: &Value, replicates: u32) -> Vec<Value> {
    let job = json!({ "text": lineup["arena"], "replicates": replicates, "until": "500", "seed": "1", "rivals": names(lineup) });
    page.carry_out(&job)["ranking"].as_array().unwrap().clone()
}

#[test]
fn an_entry_that_breaks_a_rule_is_refused_with_the_reason() {
    let mut page = Page::new("gene", &[]);
    let cases = [
        (
            entry("Greedy", json!({ "speed": 10, "sight": 10, "care": 5 })),
            "25 points, which is 1 over the budget of 24",
        ),
        (entry("Wrap", json!({ "speed": u32::MAX, "sight": 2 })), "over the budget"),
        (entry("Rocket", json!({ "speed": 11 })), "11 points in Speed, and the most is 10"),
        (entry("Flier", json!({ "wings": 1 })), "“wings”, which is not on offer"),
        (entry(" ", json!({})), "needs a name"),
        (
            json!({ "name": "Odd", "shape": "rabbit", "colour": "url(x)", "points": {} }),
            "a shape or a colour",
        ),
    ];
    for (entry, words) in cases {
        page.assert_refused(json!({ "type": "enter", "entry": entry }), words);
        let lineup =
            line_up(&mut page, &[self::entry("Fair", json!({ "speed": 10, "sight": 10, "care": 4 })), entry]);
        let refusal = lineup["refusals"][0].as_str().unwrap();
        assert!(
            names(&lineup) == ["Fair"] && refusal.starts_with("Line 2: ") && refusal.contains(words),
            "{lineup}"
        );
    }
    let debt =
        line_up(&mut page, &[entry("Debt", json!({ "speed": 10, "sight": 10, "care": 10, "thrift": -6 }))]);
    assert!(debt["arena"].is_null());
}

#[test]
fn codes_are_found_in_links_and_spreadsheets() {
    let mut page = Page::new("gene", &[]);
    let [a, b, c] =
        ["A", "B", "C"].map(|name| page.ask(json!({ "type": "enter", "entry": entry(name, json!({})) })));
    let [a, b, c] = [&a, &b, &c].map(|code| code.as_str().unwrap());
    let pasted = format!(
        "\u{feff}Name\tCode\r\nEco-warrior\t\"{a}\"\r\n\r\nhttps://mail.test/?q=x%23entry%3D{b}&y, Bob-{}.\r\n{a}\n{}",
        c.replace('-', "–"),
        &b[..30]
    );
    let lineup = page.ask(json!({ "type": "lineUp", "pasted": pasted }));
    assert_eq!(names(&lineup), ["A", "B", "C"]);
    let refusals = [
        "Line 5: “A” has been entered already.",
        "Line 6: It is cut short or garbled. Copy the whole of it again.",
        "There is no code on line 1.",
    ];
    assert_eq!(lineup["refusals"], json!(refusals));
}

#[test]
fn any_names_make_an_arena_and_their_order_changes_nothing() {
    let mut page = Page::new("gene", &[]);
    let given = [
        "fox",
        "clover",
        "Twin",
        "Twin",
        "Twin (2)",
        "a.b \"c\" 'd'",
        "héron",
        "he\u{301}ron",
        "entrant",
        "land",
        "1",
    ];
    let mut entries: Vec<Value> =
        (0..).zip(given).map(|(speed, name)| entry(name, json!({ "speed": speed }))).collect();
    let lineup = line_up(&mut page, &entries);
    entries.reverse();
    assert_eq!(line_up(&mut page, &entries), lineup);
    page.ask(json!({ "type": "start", "name": "contest", "text": lineup["arena"] }));
    assert_eq!(names(&lineup).into_iter().map(|name| page.count(name)).collect::<Vec<_>>(), [480 / 11; 11]);
}

#[test]
fn a_contest_takes_40_entries_and_no_more() {
    let mut page = Page::new("gene", &[]);
    let entries: Vec<Value> = (0..41).map(|number| entry(&number.to_string(), json!({}))).collect();
    let arena = line_up(&mut page, &entries[..40])["arena"].take();
    page.ask(json!({ "type": "start", "name": "contest", "text": arena }));
    let pasted: Vec<String> = entries.iter().map(code_of).collect();
    page.assert_refused(json!({ "type": "lineUp", "pasted": pasted.join(" ") }), "There are 41 entries");
}

#[test]
fn equal_designs_cannot_be_told_apart_and_a_poor_one_comes_last() {
    let mut page = Page::new("gene", &[]);
    let even = json!({ "speed": 4, "sight": 4, "thrift": 4, "fertility": 4, "care": 4, "lifespan": 4 });
    let lineup = line_up(
        &mut page,
        &[entry("Aardvark", even.clone()), entry("Middle", json!({})), entry("zebu", even)],
    );
    let ranking = ranking(&mut page, &lineup, 20);
    let ranges: Vec<&Value> = ranking.iter().map(|rank| &rank["range"]).collect();
    assert_eq!((json!(ranges), &ranking[2]["species"]), (json!([[1, 2], [1, 2], [3, 3]]), &json!("Middle")));
}
