//! An experiment's findings as text.

use std::fmt;

use ecotone_lab::findings::{Table, estimate};
use ecotone_scenario::wording::{count, counted, number};
use unicode_width::UnicodeWidthStr;

use super::Results;

/// Arms past this many are left to the report and the JSON.
const MAX_ARMS_SHOWN: usize = 12;

fn write_table(out: &mut fmt::Formatter<'_>, table: Option<Table>) -> fmt::Result {
    let Some(Table { title, rows }) = table else { return Ok(()) };
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    write!(out, "\n\n{title}")?;
    for row in &rows {
        let cells =
            row.iter().zip(&widths).map(|(cell, width)| format!("  {cell}{:1$}", "", width - cell.width()));
        write!(out, "\n{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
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

        write_table(out, Table::of_animals(&self.catalogue, arms))?;
        write_table(out, Table::of_selection(arms))?;

        let all = || arms.iter().flat_map(|arm| arm.sensitivity.iter().map(move |found| (arm, found)));
        let indices = all().take(1).flat_map(|(_, found)| found.indices.keys());
        let indices: Vec<String> = indices.map(|name| name.replace('_', " ")).collect();
        let headings: Vec<&str> =
            ["species", "arm", "setting"].into_iter().chain(indices.iter().map(String::as_str)).collect();
        let mut rows = Vec::new();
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
        write_table(out, Table::new("Sensitivity of the mean number", &headings, rows))?;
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
