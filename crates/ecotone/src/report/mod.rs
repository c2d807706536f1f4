//! The report of one run, or of an experiment: a single HTML file with its figures, which needs no script and no other file.
//!
//! `html`, `chart`, `palette` and `wording` know nothing of runs. `results` reads one, and each of the other
//! modules makes a part of the page from it.

mod chart;
mod deaths;
mod experiment;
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

/// What to report on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The latest run or, if it is one of an experiment, that experiment.
    Latest,
    /// A run, by its number.
    Run(i64),
    /// An experiment, by its number.
    Experiment(i64),
}

/// A finished report.
#[derive(Clone, Debug)]
pub struct Report {
    /// The text of an HTML file.
    pub page: String,
    /// For an experiment, each chart of the page by itself.
    pub figures: Vec<Figure>,
}

/// A chart as an SVG file.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Safe on any system, and unlike that of the report's other figures.
    pub file_name: String,
    /// The text of the file.
    pub svg: String,
}

/// The report of a run or of an experiment, which may still be going.
pub fn report_on(path: &Path, subject: Subject) -> Result<Report, Error> {
    let in_database = |error| Error::in_database(path, error);
    let database = Database::open(path).map_err(in_database)?;
    let (run, number) = match subject {
        Subject::Run(run) => (Some(run), None),
        Subject::Experiment(number) => (None, Some(number)),
        Subject::Latest => (None, database.run(None).map_err(in_database)?.experiment),
    };
    let Some(number) = number else { return Ok(Report { page: report(path, run)?, figures: Vec::new() }) };
    let found = crate::experiment::find(&database, path, Some(number))?;
    database.snapshot(|database| experiment::report(database, found)).map_err(in_database)
}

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

/// Whether the first kilobyte of a file shows it to be a report or one of its figures, which a new one may replace.
pub fn is_report(start: &[u8]) -> bool {
    [GENERATOR, chart::SVG_MARK]
        .iter()
        .any(|mark| start.windows(mark.len()).any(|bytes| bytes == mark.as_bytes()))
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
