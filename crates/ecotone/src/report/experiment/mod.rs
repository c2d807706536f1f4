//! The report of an experiment. The run is the unit throughout.

mod answers;
mod curves;
mod figures;
mod tables;

use std::cell::RefCell;

use curves::{Curves, MAX_ARMS_DRAWN};
use ecotone_lab::design::Method;
use ecotone_scenario::wording::{count, number};
use ecotone_store::{Database, Experiment, StoreError};

use super::chart::Chart;
use super::html::{Html, html, remark, section, swatch};
use super::page::{Figure, Report, page};
use super::palette;
use crate::experiment::Results;

/// Tables list this many arms.
const MAX_ARMS_LISTED: usize = 100;

/// The most panels in one figure.
const MAX_PANELS: usize = 24;

/// The most failed runs that are named.
const MAX_FAILURES_NAMED: usize = 20;

struct Sheet<'a> {
    results: &'a Results,
    curves: Curves,
    figures: RefCell<Vec<Figure>>,
}

pub(super) fn report(database: &Database, experiment: Experiment) -> Result<Report, StoreError> {
    let results = Results::read(database, experiment)?;
    let plan = &results.experiment.plan;
    let sheet =
        Sheet { results: &results, curves: Curves::read(database, &results)?, figures: RefCell::default() };
    let sections = match &plan.sampling {
        _ if results.outcomes.is_empty() => vec![remark("No run is done, so there is nothing to show.")],
        Some(sampling) => vec![section(
            "Sensitivity",
            [sheet.sensitivity_table(sampling.method), sheet.chance_table(), sheet.responses(sampling)],
        )],
        None => vec![
            section("Populations", [sheet.population_bands(), sheet.population_table()]),
            section("Extinction", [sheet.survival_curves(), sheet.extinction_table()]),
            sheet.part("Viability", [sheet.threshold_curves(), sheet.viability_tables()]),
            sheet.maps(database)?,
            sheet.part("Deaths", [sheet.death_table()]),
            sheet.part("Observations", [sheet.observation_curves(), sheet.observation_tables()]),
            sheet.part("Genes", [sheet.selection_table(), sheet.gene_curves(), sheet.gene_table()]),
            sheet.part("Inbreeding", [sheet.inbreeding_curves()]),
            sheet.part("Life tables", [sheet.life_table_curves(), sheet.life_tables()]),
        ],
    };
    let body = html!(
        "<header><p class='kicker'>Ecotone experiment</p><h1>{title}</h1><p class='description'>{progress}</p>{answers}</header>\n\
         <main>{sections}{method}</main>",
        title = plan.title,
        progress = results.progress(),
        answers = sheet.answers(),
        sections = Html::from_iter(sections),
        method = sheet.method(),
    );
    Ok(Report { page: page(&plan.title, body), figures: sheet.figures.into_inner() })
}

impl Sheet<'_> {
    /// A section, unless all its parts are empty.
    fn part<const N: usize>(&self, heading: &str, parts: [Html; N]) -> Html {
        if parts.iter().all(|part| *part == Html::default()) {
            Html::default()
        } else {
            section(heading, parts)
        }
    }

    fn maps(&self, database: &Database) -> Result<Html, StoreError> {
        let mut arms = Vec::from_iter(self.keys().into_iter().map(|(_, name)| (name, Vec::new())));
        for row in self.results.rows.iter().filter(|row| row.digest.is_ok() && row.trial.arm < MAX_ARMS_DRAWN)
        {
            arms[row.trial.arm].1.push(database.run(Some(row.run))?);
        }
        super::places::maps(database, &arms, self.results.unit)
    }

    /// The colour and the name of each arm that charts show.
    fn keys(&self) -> Vec<(&str, &str)> {
        palette::SPECIES
            .into_iter()
            .zip(self.results.experiment.plan.arms.iter().map(|arm| arm.name.as_str()))
            .collect()
    }

    fn arm_label(&self, arm: usize) -> Html {
        swatch(
            palette::SPECIES.get(arm).unwrap_or(&palette::GREY),
            &self.results.experiment.plan.arms[arm].name,
        )
    }

    /// Draws a chart for the page, and keeps it as a file.
    fn draw(&self, chart: &Chart, title: &str) -> Html {
        let mut figures = self.figures.borrow_mut();
        let number = figures.len() + 1;
        figures.push(Figure::new(number, title, chart.to_svg(title, &self.keys())));
        chart.draw(title)
    }

    fn method(&self) -> Html {
        let (results, plan) = (self.results, &self.results.experiment.plan);
        let settings = |set: &[String]| match set {
            [] => html!("nothing changed"),
            _ => set.iter().map(|setting| html!("<code>{setting}</code> ", setting)).collect(),
        };
        let entry = |term: Html, meaning: Html| html!("<dt>{term}</dt><dd>{meaning}</dd>\n", term, meaning);
        let scale = plan.scale.map(|scale| format!("--scale {scale}"));
        let mut entries = vec![
            entry(html!("scenario"), html!("{name}", name = plan.scenario)),
            entry(
                html!("in all arms"),
                settings(&plan.common.iter().cloned().chain(scale).collect::<Vec<_>>()),
            ),
        ];
        entries.extend(
            plan.arms
                .iter()
                .enumerate()
                .take(MAX_ARMS_LISTED)
                .map(|(position, arm)| entry(self.arm_label(position), settings(&arm.set))),
        );
        if let Some(sampling) = &plan.sampling {
            let method = match sampling.method {
                Method::LatinHypercube => "points of a Latin hypercube",
                Method::Morris => "Morris trajectories",
                Method::Sobol => "Sobol samples",
            };
            let ranges = sampling.factors.iter().map(|factor| {
                format!("{} from {} to {}", factor.key, number(factor.range[0]), number(factor.range[1]))
            });
            entries.push(entry(
                html!("{samples} {method}", samples = count(sampling.samples.into()), method),
                settings(&ranges.collect::<Vec<_>>()),
            ));
        }
        entries.extend(plan.draws.iter().map(|own| {
            let keys = Vec::from_iter(
                own.rows.iter().take(1).flatten().filter_map(|own| own.split('=').next()).map(str::to_owned),
            );
            let flaw = own.flaw.as_ref().map(|flaw| format!(", which {flaw}")).unwrap_or_default();
            entry(html!("drawn from the fit “{title}”{flaw}", title = own.title, flaw), settings(&keys))
        }));
        entries.push(entry(html!("fingerprint"), html!("<code>{hash}</code>", hash = plan.fingerprint)));
        let failures = results.failures().take(MAX_FAILURES_NAMED).map(|(trial, cause)| {
            html!("<pre>{name} failed: {cause}</pre>", name = plan.name_of(trial), cause)
        });
        let cut = (plan.arms.len() > MAX_ARMS_DRAWN).then(|| {
            remark(&format!("Charts show the first {MAX_ARMS_DRAWN} arms, and tables the first {MAX_ARMS_LISTED}. The database has them all."))
        });
        let notes = [
            "Each run gives one number to each estimate, and brackets hold 95\u{a0}% intervals. The arms of a replicate share its \
             seed, so differences are taken within replicates. Means have Student's interval, risks Wilson's, and differences of \
             risks Newcombe's, which leaves out 0 only if McNemar's exact test agrees. Only the verdicts on selection are adjusted for the number of comparisons: of twenty other \
             intervals, one will leave out the truth.",
            match plan.draws {
                None => {
                    "These results hold within a model. They are forecasts for a real place only as far as its rates and maps are right: the intervals leave that doubt out."
                }
                Some(_) => {
                    "Each replicate has its own draw of the fitted settings, so the bands of runs and the risks include the doubt about those. Doubt about the model's other rates and rules is left out."
                }
            },
        ];
        let list = html!("<dl>{entries}</dl>", entries = Html::from_iter(entries));
        section(
            "Method",
            notes
                .map(|note| html!("<p>{note}</p>", note))
                .into_iter()
                .chain(cut)
                .chain([list])
                .chain(failures),
        )
    }
}
