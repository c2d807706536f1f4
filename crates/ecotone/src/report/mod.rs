//! The report of one run: a single HTML file with its figures, which needs no script and no other file.
//!
//! `html`, `chart`, `palette` and `wording` know nothing of runs. `results` reads one, and each of the other
//! modules makes a part of the page from it.

mod chart;
mod deaths;
mod genes;
mod html;
mod map;
mod outcome;
mod palette;
mod populations;
mod provenance;
mod results;
use ecotone_scenario::wording;

use std::path::Path;

use ecotone_store::Database;
use html::{Html, html};
use results::Results;

use crate::error::Error;

/// Marks a file as a report. The version and the end of the tag follow.
const GENERATOR: &str = "<meta name=\"generator\" content=\"Ecotone report";

/// The report of a run, by default the latest, as the text of an HTML file. The run may still be going.
pub fn report(database: &Path, run: Option<i64>) -> Result<String, Error> {
    let results = Database::open(database)
        .and_then(|database| database.snapshot(|database| Results::read(database, run)))
        .map_err(|error| Error::in_database(database, error))?;
    let body = html!(
        "<header>{heading}<div class='opening'><div>{outcome}{conditions}</div>{map}</div></header>\n\
         <main>{populations}{deaths}{genes}{provenance}</main>",
        heading = outcome::heading(&results),
        outcome = outcome::outcome(&results),
        conditions = provenance::conditions(&results),
        map = map::map(&results),
        populations = populations::populations(&results),
        deaths = deaths::deaths(&results),
        genes = genes::genes(&results),
        provenance = provenance::provenance(&results),
    );
    Ok(page(&format!("{}, seed {}", results.run.title, results.run.seed), body))
}

/// Whether the first kilobyte of a file shows it to be a report, which a new one may replace.
pub fn is_report(start: &[u8]) -> bool {
    start.windows(GENERATOR.len()).any(|bytes| bytes == GENERATOR.as_bytes())
}

/// The generator comes before the title, which may be of any length.
fn page(title: &str, body: Html) -> String {
    let page = html!(
        "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n{generator} {version}\">\n\
         <meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; \
         style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\">\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n",
        generator = Html::constant(GENERATOR),
        version = env!("CARGO_PKG_VERSION"),
        title,
        style = Html::constant(include_str!("style.css")),
        body,
    );
    page.into_string()
}
