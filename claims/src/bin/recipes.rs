//! Runs the recipes, and writes their files, figures and answers into the book.

use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

use claims::Trial;
use claims::recipes::{ALL, Answer, book};

fn main() -> io::Result<ExitCode> {
    let (mut trial, docs) = (Trial::from_arguments(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs"));
    let mut page = fs::read_to_string(docs.join("recipes.md"))?;
    for recipe in &ALL {
        if !trial.wants(recipe.name) {
            continue;
        }
        let findings = recipe.study(&trial, &[]);
        let table = book::table(&findings.answers);
        trial.require(recipe.name, findings.answers.iter().all(Answer::holds), format_args!("\n{table}"));
        fs::write(docs.join(format!("recipes/{}.svg", recipe.name)), findings.figure)?;
        for (part, text) in [("file", book::listing(recipe.text)), ("answers", table)] {
            let lacking =
                || io::Error::other(format!("the book has no place for the {part} of {}", recipe.name));
            page.replace_range(book::place(&page, part, recipe.name).ok_or_else(lacking)?, &text);
        }
    }
    fs::write(docs.join("recipes.md"), page)?;
    Ok(trial.finish())
}
