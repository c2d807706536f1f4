//! An experiment's findings as text.

use std::fmt;

use ecotone_lab::findings::{ArmFindings, Compared, Risk};
use ecotone_lab::statistics::Estimate;
use ecotone_scenario::wording::{count, counted, fixed, number};
use unicode_width::UnicodeWidthStr;

use super::Results;

/// Arms past this many are left to the report and the JSON.
const MAX_ARMS_SHOWN: usize = 12;

/// A value and its interval, to the decimals that the interval's width makes worth giving.
pub(crate) fn estimate(estimate: Option<Estimate>, is_signed: bool) -> String {
    let Some(Estimate { value, low, high, .. }) = estimate else { return "–".to_owned() };
    let scale = [high - low, value.abs() / 10.0].into_iter().find(|scale| *scale > 1e-12).unwrap_or(10.0);
    let decimals = (1.0 - scale.log10().floor()).clamp(0.0, 6.0) as usize;
    let [value, low_text, high_text] = [value, low, high].map(|number| {
        let text = fixed(number, decimals);
        if is_signed && number > 0.0 && text.contains(|digit| ('1'..='9').contains(&digit)) {
            format!("+{text}")
        } else {
            text
        }
    });
    if high > low { format!("{value} ({low_text} to {high_text})") } else { value }
}

/// A share or a difference of shares, in per cent or in points of that.
pub(crate) fn percent(share: Option<Estimate>, is_signed: bool) -> String {
    let Some(Estimate { value, low, high, .. }) = share else { return "–".to_owned() };
    let sign = |share: f64| if is_signed && share >= 0.005 { "+" } else { "" };
    let [value, low, high] =
        [value, low, high].map(|share| format!("{}{}", sign(share), fixed(100.0 * share, 0)));
    format!("{value}{} ({low} to {high})", if is_signed { "" } else { "\u{a0}%" })
}

fn table(out: &mut fmt::Formatter<'_>, title: &str, rows: Vec<Vec<String>>) -> fmt::Result {
    let Some(headings) = rows.first().filter(|_| rows.len() > 1) else { return Ok(()) };
    let is_used = |&column: &usize| rows[1..].iter().any(|row| !["", "–"].contains(&row[column].as_str()));
    let columns: Vec<(usize, usize)> = (0..headings.len())
        .filter(is_used)
        .map(|column| (column, rows.iter().map(|row| row[column].width()).max().unwrap_or(0)))
        .collect();
    write!(out, "\n\n{title}")?;
    for row in &rows {
        let cells = columns
            .iter()
            .map(|&(column, width)| format!("  {}{:2$}", row[column], "", width - row[column].width()));
        write!(out, "\n{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

fn headings<const N: usize>(headings: [&str; N]) -> Vec<Vec<String>> {
    vec![headings.map(str::to_owned).into()]
}

impl Results {
    /// One sentence on what was run, and what of it is not there.
    pub(crate) fn progress(&self) -> String {
        let plan = &self.experiment.plan;
        let points = plan
            .sampling
            .as_ref()
            .map(|sampling| format!(" at {}", counted(sampling.size() as i64, "point")));
        let burn_in = (plan.burn_in > 0.0)
            .then(|| format!(", after a burn-in to {} {}", number(plan.burn_in), self.unit));
        let limited: usize = self.findings.arms.iter().map(|arm| arm.hit_limit).sum();
        let others = [
            (limited, "of them stopped early at the limit on animals"),
            (self.failures().count(), "failed"),
            (self.gaps().count(), "not run yet"),
        ];
        let others: String = others
            .iter()
            .filter(|(runs, _)| *runs > 0)
            .map(|(runs, what)| format!(", {} {what}", count(*runs as i64)))
            .collect();
        format!(
            "{} of {}{} to {} {}{}, from seed {}: {} done{others}.",
            counted(plan.replicates.into(), "replicate"),
            counted(plan.arms.len() as i64, "arm"),
            points.unwrap_or_default(),
            number(plan.until),
            self.unit,
            burn_in.unwrap_or_default(),
            plan.seed,
            counted(self.outcomes.len() as i64, "run"),
        )
    }
}

impl fmt::Display for Results {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plan, arms) =
            (&self.experiment.plan, &self.findings.arms[..self.findings.arms.len().min(MAX_ARMS_SHOWN)]);
        write!(out, "{}\n{}", plan.title.replace(char::is_control, " "), self.progress())?;
        if self.outcomes.is_empty() {
            return Ok(());
        }
        write!(out, "\nBrackets hold 95 % intervals.")?;
        if plan.sampling.is_none() && plan.arms.len() > 1 {
            write!(
                out,
                " Differences are from the arm {}, within replicates.",
                plan.arms[plan.control].name
            )?;
        }

        let mut rows =
            headings(["species", "arm", "mean number", "difference", "died out", "risk", "difference"]);
        let row = |name: &str, arm: &ArmFindings, numbers: Compared, risk: Option<&Risk>| {
            let chance = risk.map(|risk| risk.probability).unwrap_or_default();
            let cells = [
                estimate(numbers.own, false),
                estimate(numbers.against_control, true),
                risk.map(losses).unwrap_or_default(),
            ];
            [name.to_owned(), arm.name.clone()]
                .into_iter()
                .chain(cells)
                .chain([percent(chance.own, false), percent(chance.against_control, true)])
                .collect()
        };
        for name in &self.catalogue.animals {
            let own = arms.iter().flat_map(|arm| {
                arm.species.iter().filter(|species| species.name == *name).map(move |species| (arm, species))
            });
            rows.extend(
                own.map(|(arm, species)| row(name, arm, species.mean_alive, species.extinction.as_ref())),
            );
        }
        let any = arms
            .iter()
            .filter(|_| self.catalogue.animals.len() > 1)
            .filter_map(|arm| Some((arm, arm.any_extinction.as_ref()?)));
        rows.extend(any.map(|(arm, risk)| row("(any)", arm, Compared::default(), Some(risk))));
        table(out, "Animals", rows)?;

        let mut rows =
            headings(["species", "gene", "arm", "pairs", "allele mean against neutral", "verdict"]);
        for (arm, gene) in arms.iter().flat_map(|arm| arm.genes.iter().map(move |gene| (arm, gene))) {
            rows.extend(gene.against_neutral.map(|selection| {
                let verdict = if selection.is_selected { "selection" } else { "not told from drift" };
                let (pairs, gain) =
                    (selection.alleles.n.to_string(), estimate(Some(selection.alleles), true));
                vec![
                    gene.species.clone(),
                    gene.gene.clone(),
                    arm.name.clone(),
                    pairs,
                    gain,
                    verdict.to_owned(),
                ]
            }));
        }
        table(out, "Selection or drift?", rows)?;

        let all = || arms.iter().flat_map(|arm| arm.sensitivity.iter().map(move |found| (arm, found)));
        let mut rows = headings(["species", "arm", "setting"]);
        rows[0].extend(
            all().take(1).flat_map(|(_, found)| found.indices.keys().map(|name| name.replace('_', " "))),
        );
        for (arm, found) in all().filter(|(_, found)| self.catalogue.animals.contains(&found.species)) {
            let names = [
                found.species.clone(),
                if arms.len() > 1 { arm.name.clone() } else { String::new() },
                found.factor.clone(),
            ];
            rows.push(
                names
                    .into_iter()
                    .chain(found.indices.values().map(|&index| estimate(Some(index), false)))
                    .collect(),
            );
        }
        table(out, "Sensitivity of the mean number", rows)?;
        if plan.sampling.is_some() {
            let note = if all().next().is_some() {
                "Chance within runs adds to total indices and to Morris's measures; more replicates lessen that."
            } else {
                "There are too few samples for any index, or no number varies."
            };
            write!(out, "\n\n{note}")?;
        }
        if arms.iter().any(|arm| arm.hit_limit > 0) {
            write!(
                out,
                "\n\nMeans leave out runs that stopped at the limit. Risks allow for their going either way."
            )?;
        }
        if arms.len() < plan.arms.len() {
            write!(
                out,
                "\n\nThese are the first {MAX_ARMS_SHOWN} arms. The report and --json have the rest."
            )?;
        }
        Ok(())
    }
}

/// Such as "3 of 20", or "3 of 20, 2 unknown".
pub(crate) fn losses(risk: &Risk) -> String {
    let unknown = (risk.unknown > 0).then(|| format!(", {} unknown", risk.unknown));
    format!(
        "{} of {}{}",
        risk.lost,
        risk.probability.own.map_or(0, |share| share.n),
        unknown.unwrap_or_default()
    )
}
