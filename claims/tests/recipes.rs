//! Every recipe gives its known answers, and the book shows the files as they are.

use std::fs;
use std::path::{Path, PathBuf};

use claims::Trial;
use claims::recipes::{ALL, Answer, book};
use ecotone_scenario::{NoFiles, Options, Scenario};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn answers(name: &str, settings: &[&str]) -> Vec<Answer> {
    ALL.iter().find(|recipe| recipe.name == name).unwrap().study(&Trial::default(), settings).answers
}

#[test]
fn every_recipe_gives_its_known_answers() {
    let failures = ALL.iter().filter_map(|recipe| {
        let answers = answers(recipe.name, &[]);
        (answers.is_empty() || !answers.iter().all(Answer::holds))
            .then(|| format!("{}\n{}", recipe.name, book::table(&answers)))
    });
    let failures = String::from_iter(failures);
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn calls_that_nobody_hears_miss_the_known_answer() {
    assert!(!answers("alarm-calls", &["animals.rabbit.signals.thump.range=0"])[0].holds());
}

#[test]
fn every_file_is_a_recipe_and_loads_without_a_warning() {
    assert_eq!(fs::read_dir(in_repository("recipes")).unwrap().count(), ALL.len());
    for recipe in ALL {
        let scenario = Scenario::parse(recipe.name, recipe.text, &Options::default(), &NoFiles).unwrap();
        assert!(scenario.warnings().is_empty(), "{}", scenario.warnings()[0]);
    }
}

#[test]
fn the_book_shows_each_file_as_it_is_with_its_figure_and_answers() {
    let page = fs::read_to_string(in_repository("docs/recipes.md")).unwrap();
    for recipe in ALL {
        let part = |part| &page[book::place(&page, part, recipe.name).expect(recipe.name)];
        assert_eq!(part("file"), book::listing(recipe.text), "run `cargo xtask claims recipes`");
        assert!(part("answers").lines().count() > 2, "{}", recipe.name);
        let figure = format!("recipes/{}.svg", recipe.name);
        assert!(page.contains(&format!("]({figure})")) && in_repository("docs").join(figure).exists());
    }
}
