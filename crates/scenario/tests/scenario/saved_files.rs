//! However an editor saves a file, it gives the same scenario, and a fault in it the same line.

use unicode_normalization::UnicodeNormalization;

use crate::support::{assert_explains, load, load_with, refusal};

const MARSH: &str = r#"format = 1
title = "Marais – été"
description = """
Two lines,
with a break."""

# Végétation
[plants.trèfle]
founders = 5

[animals.héron]
founders = 2
eats = ["trèfle", "Größter Frosch"]

[animals."Größter Frosch"]
founders = 3
eats = ["trèfle"]
genes.agilité.effects = { speed = 1 }
"#;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        ("CRLF", windows.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("Ctrl-Z", format!("{windows}\u{1a}").into()),
        ("UTF-8 with a mark", marked.clone().into()),
        ("UTF-16 LE with a mark", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE with a mark", utf16(&marked, u16::to_be_bytes)),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(&windows).0.into()),
        ("no-break spaces", text.replace(" = ", "\u{a0}=\u{a0}").into()),
        ("tabs", text.replace(" = ", "\t=\t").into()),
        ("quoted names", text.replace(".héron", ".\"héron\"").replace(".trèfle", ".'trèfle'").into()),
    ]
}

#[test]
fn every_saving_gives_the_same_scenario() {
    let expected = load(MARSH).unwrap();
    assert_eq!((expected.title(), &expected.model().species[1].name[..]), ("Marais – été", "héron"));
    for (saving, bytes) in savings(MARSH) {
        let scenario = load(bytes).unwrap_or_else(|fault| panic!("{saving}: {fault}"));
        assert_eq!(scenario.resolved(), expected.resolved(), "{saving}");
    }
}

#[test]
fn every_saving_puts_a_fault_on_the_same_line() {
    for (saving, bytes) in savings(&format!("{MARSH}speed = -1\n")) {
        assert_eq!(load(bytes).unwrap_err().line(), Some(MARSH.lines().count() + 1), "{saving}");
    }
}

#[test]
fn an_accent_is_the_same_composed_or_not() {
    let apart = |text: &str| text.nfd().collect::<String>();
    let expected = load(MARSH).unwrap().resolved();
    let (head, species) = MARSH.split_once('#').unwrap();
    assert_eq!(load(format!("{head}#{}", apart(species))).unwrap().resolved(), expected);
    assert_eq!(load(MARSH.replacen("trèfle", &apart("trèfle"), 1)).unwrap().resolved(), expected);
    assert_eq!(load_with(MARSH, &[apart("animals.héron.founders=2")]).unwrap().resolved(), expected);

    let twice = format!("{MARSH}[animals.{}]\nfounders = 1", apart("héron"));
    assert_explains(&refusal(load(twice)), "`héron` is set twice", "keep one");
}

#[test]
fn a_bare_name_may_be_in_any_script() {
    for name in ["róka", "лиса", "狐", "αλεπού", "ثعلب", "लोमड़ी", "จิ้งจอก", "renard-doré_2"]
    {
        let scenario = load(format!("format = 1\n[animals.{name}]\nfounders = 1")).unwrap();
        assert_eq!(scenario.model().species[0].name, name.nfc().collect::<String>());
    }
}

#[test]
fn a_file_that_is_not_text_is_refused_by_name() {
    assert_explains(&refusal(load(b"SQLite format 3\0\x10\0")), "study.toml is not a text file", "TOML");
}
