//! A page's experiment. That its figures are the command line's is tested in the browser.

use serde_json::{Value, json};

use crate::support::Page;

fn job(key: &str, value: &str) -> Value {
    let text = "format = 1\nextends = \"wolf-sheep\"\nscale = 0.1";
    json!({ "text": text, "change": [key, value], "replicates": 4, "until": "30", "seed": "1", "rivals": [] })
}

#[test]
fn it_compares_a_change_with_the_control_in_bands_and_intervals() {
    let judgement = Page::new("gene", &[]).carry_out(&job("animals.wolf.founders", "0"));
    assert_eq!(judgement["arms"], json!(["control", "animals.wolf.founders=0"]));
    let [sheep, wolf, grass] = [0, 1, 2].map(|at| &judgement["species"][at]);
    assert_eq!([&sheep["name"], &wolf["name"], &grass["name"]], ["sheep", "wolf", "grass"]);
    assert!(sheep["difference"][0].as_f64().unwrap() > 0.0);
    assert_eq!(sheep["bands"][1][0], json!([0.0, 100.0, 100.0, 100.0]));
    let [time, low, median, high]: [f64; 4] = serde_json::from_value(sheep["bands"][0][150].clone()).unwrap();
    assert!(time == 30.0 && low < median && median < high);
}

#[test]
fn a_job_that_cannot_be_done_is_refused_in_a_pages_words() {
    let with = |key: &str, value: Value| {
        let mut job = job("evolution", "off");
        job[key] = value;
        job
    };
    let cases = [
        (job("animals.wolf.founders", "many"), "`animals.wolf.founders`: "),
        (job("animals.wolf.founders", "500"), "the value in the control"),
        (job("scale", "5000"), "too large"),
        (with("replicates", json!(1)), "from 2 to 100"),
        (with("until", json!("0")), "above 0"),
        (with("seed", json!("x")), "A seed is"),
    ];
    let mut page = Page::new("gene", &[]);
    for (job, words) in cases {
        let refusal = page.send(json!({ "type": "begin", "job": job, "number": 0 }), &[]).unwrap_err();
        assert!(refusal.contains(words) && !refusal.contains("--"), "{refusal}");
    }
    page.assert_refused(json!({ "type": "work" }), "No run has been begun");
    page.assert_refused(json!({ "type": "judge", "job": job("evolution", "off") }), "not those of this job");
}

#[test]
fn a_gene_has_bands_of_its_own() {
    let mut job = job("evolution", "off");
    job["text"] = json!("format = 1\nextends = \"island\"\nscale = 0.2");
    let judgement = Page::new("gene", &[]).carry_out(&job);
    let gene = &judgement["species"][1];
    assert_eq!((&gene["name"], &gene["gene"]), (&json!("deer"), &json!("marker")));
    assert!(gene["bands"][0][10][1].as_f64() < gene["bands"][0][10][3].as_f64());
    assert_eq!(gene["bands"][1][10], json!([30.0, 0.0, 0.0, 0.0]));
}
