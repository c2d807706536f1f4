//! A table of arms reads the same however a spreadsheet has saved it.

use crate::support::plan_with;

const CLEAN: &str =
    "arm,animals.fox.speed,animals.fox.homing,natives.plants\nslow,4.75,30%,true\n\"fast, é\",5.5,,false\n";

fn arms(table: &[u8]) -> Result<Vec<(String, Vec<String>)>, String> {
    Ok(plan_with("table = \"arms.csv\"", table)?.arms.into_iter().map(|arm| (arm.name, arm.set)).collect())
}

#[test]
fn every_way_of_saving_gives_the_same_arms() {
    let clean = arms(CLEAN.as_bytes()).unwrap();
    assert_eq!(
        clean[1],
        ("fast, é".to_owned(), vec!["animals.fox.speed=5.5".to_owned(), "natives.plants=false".to_owned()])
    );
    let german = "sep=;\r\nMy design;;;\r\n;;;\r\nArm; animals.fox.speed;animals.fox.homing;natives.plants;\r\nslow;4,75;30%;TRUE;\r\n;;;\r\nfast, é;5,5;;FALSE\r\n";
    let tabs = CLEAN.replace(',', "\t").replace("fast\t", "fast,");
    let variants = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        german.as_bytes().to_vec(),
        german.chars().map(|letter| letter as u8).collect(),
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        CLEAN.replace("4.75", "\"4,75\"").into_bytes(),
    ];
    for variant in variants {
        assert_eq!(arms(&variant).unwrap(), clean, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn what_r_and_pandas_write_by_default_is_read_and_so_are_notes_and_any_letter_case() {
    let settings = |table: &str| Vec::from_iter(arms(table.as_bytes()).unwrap().into_iter().map(|arm| arm.1));
    let expected = [&["animals.fox.founders=100000", "scale=0.5"][..], &["scale=2"]];
    for table in [
        "\"\",\"animals.fox.founders\",\"scale\"\n\"1\",1e+05,0.5\n\"2\",NA,2\n".to_owned(),
        ",animals.fox.founders,scale\n0,100000.0,0.5\n1,,2.0\n".to_owned(),
        "Animals.Fox.Founders,SCALE,# why\n100000,0.5,\"many, to see\"\n,2,1.200\n".to_owned(),
    ] {
        assert_eq!(settings(&table), expected, "{table}");
    }
    assert_eq!(arms(b",scale\nsmall,0.5").unwrap()[0].0, "small");
    assert_eq!(settings("scale\n0,35\n0,5"), [["scale=0.35"], ["scale=0.5"]]);
}

#[test]
fn a_row_of_empty_cells_is_an_arm_but_blank_lines_and_trailing_separators_are_not() {
    for (table, expected) in [
        ("scale,evolution\n,\n2,\n", &["", "scale=2"][..]),
        ("scale;evolution\r\n2;\r\n;\r\n\r\n3;\r\n;\r\n;\r\n", &["scale=2", "", "scale=3"]),
        ("scale\n\"\"\n\n  \n2\n", &["", "scale=2"]),
        ("scale\r\n2\r\n\r\n\"\"\r\n\r\n", &["scale=2", ""]),
    ] {
        let settings = Vec::from_iter(arms(table.as_bytes()).unwrap().into_iter().map(|arm| arm.1.concat()));
        assert_eq!(settings, expected, "{table}");
    }
}

#[test]
fn a_fault_in_an_experiment_file_names_its_line() {
    for text in [
        "[set]\nanimals.fox.speed = -1",
        "[arms]\nodd.animals.fox.sped = 1",
        "[vary]\n'animals.fox.speed' = [1, -1]",
    ] {
        let fault = plan_with(text, b"").unwrap_err();
        assert!(fault.contains("study/plan.toml:4:") && !fault.contains("--set"), "{fault}");
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    let refusals = [
        ("animals.fox.founders\n\"1,200\"", "arms.csv:2: column `animals.fox.founders`: `1,200` could have"),
        ("animals.fox.speed;animals.fox.founders\n5,5;1.200", "`1.200` could have"),
        ("scale,evolution\n1,5,on", "arms.csv:2: `on` is in a column without a heading"),
        (
            "scale;animals.fox.founders\n0,5;1,200",
            "arms.csv:2: column `animals.fox.founders`: `1,200` could have",
        ),
        ("arm,scale\n#1,1\nTotal,1", "arms.csv:3: `Total`"),
        ("scale,Scale\n1,2", "two columns"),
        ("scale,Remarks\n1,fine", "arms.csv:1: the column `Remarks` names no setting"),
        ("scale,Remarks\n1,fine", "`# Remarks`"),
        ("scale,animals.fox.Sped\n1,\n1,2", "arms.csv:3: column `animals.fox.Sped`: "),
        ("scale,animals.fox.speed\n1,-2", "arms.csv:2: column `animals.fox.speed`: "),
        ("speed\n1", "no row names a setting"),
        ("scale\n", "no rows"),
    ];
    for (table, words) in refusals {
        let fault = arms(table.as_bytes()).unwrap_err();
        assert!(fault.contains(words), "{fault}");
    }
}
