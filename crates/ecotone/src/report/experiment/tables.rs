//! The tables of an experiment. A difference whose interval leaves out 0 is in bold.

use std::collections::BTreeSet;

use ecotone_lab::design::Method;
use ecotone_lab::findings::{
    ArmFindings, Compared, GeneFindings, ObservationFindings, Output, Risk, SpeciesFindings, Viability,
    estimate, losses, observed_estimate, percent, runs_behind,
};
use ecotone_lab::statistics::Estimate;
use ecotone_scenario::TimeUnit;
use ecotone_scenario::wording::{fixed, number};

use super::super::html::{Html, html, remark};

use super::{MAX_ARMS_LISTED, Sheet};

/// A text, and whether it stands out.
type Cell = (String, bool);

/// A name, and the cells of each arm that has any under it.
type Group = (String, Vec<(usize, Vec<Cell>)>);

fn plain(own: Option<Estimate>) -> Cell {
    (estimate(own, false), false)
}

fn signed(own: Option<Estimate>) -> Cell {
    (estimate(own, true), own.is_some_and(Estimate::excludes_zero))
}

fn size(own: Option<Estimate>) -> Cell {
    (own.map_or(0, |own| own.n).to_string(), false)
}

/// The runs behind an estimate of any size, the estimate, and its difference from the control.
fn compared(Compared { own, against_control }: Compared, arm: &ArmFindings) -> Vec<Cell> {
    vec![
        (runs_behind(own, arm), false),
        (observed_estimate(own, false), false),
        (observed_estimate(against_control, true), against_control.is_some_and(Estimate::excludes_zero)),
    ]
}

fn risk(risk: &Risk) -> Vec<Cell> {
    let (chance, time) = (risk.probability, risk.time_survived);
    vec![
        (losses(risk), false),
        (percent(chance.own, false), false),
        (percent(chance.against_control, true), chance.against_control.is_some_and(Estimate::excludes_zero)),
        plain(time.own),
        signed(time.against_control),
    ]
}

impl Sheet<'_> {
    /// Columns with nothing in them are left out, and so is a table with no rows.
    fn table(&self, first: &str, headings: &[&str], groups: Vec<Group>, footnote: &str) -> Html {
        let rows = || groups.iter().flat_map(|(_, rows)| rows);
        let columns: Vec<usize> =
            (0..headings.len()).filter(|&column| rows().any(|(_, cells)| cells[column].0 != "–")).collect();
        if columns.is_empty() {
            return Html::default();
        }
        let bodies = groups.iter().map(|(name, rows)| {
            let rows = rows.iter().enumerate().map(|(line, (arm, cells))| {
                let cell = |&column: &usize| {
                    html!(
                        "<td class='{class}'>{text}</td>",
                        class = if cells[column].1 { "clear" } else { "" },
                        text = cells[column].0
                    )
                };
                let heading = (line == 0).then(|| {
                    html!(
                        "<th scope='rowgroup' rowspan='{span}'><bdi>{name}</bdi></th>",
                        span = rows.len(),
                        name
                    )
                });
                let (heading, cells) =
                    (heading.unwrap_or_default(), Html::from_iter(columns.iter().map(cell)));
                html!(
                    "<tr>{heading}<td class='name'>{arm}</td>{cells}</tr>\n",
                    heading,
                    arm = self.arm_label(*arm),
                    cells
                )
            });
            html!("<tbody>{rows}</tbody>", rows = Html::from_iter(rows))
        });
        html!(
            "<div class='table'><table class='findings'><thead><tr><th scope='col'>{first}</th><th scope='col' class='name'>arm</th>{headings}</tr></thead>\n\
             {bodies}</table></div>\n<p class='footnote'>{footnote}</p>\n",
            first,
            headings = Html::from_iter(
                columns
                    .iter()
                    .map(|&column| html!("<th scope='col'>{heading}</th>", heading = headings[column]))
            ),
            bodies = Html::from_iter(bodies),
            footnote
        )
    }

    fn group(&self, name: &str, cells: impl Fn(&ArmFindings) -> Option<Vec<Cell>>) -> Group {
        let arms = self.results.findings.arms.iter().enumerate().take(MAX_ARMS_LISTED);
        (name.to_owned(), arms.filter_map(|(position, arm)| Some((position, cells(arm)?))).collect())
    }

    fn by_species(&self, cells: impl Fn(&SpeciesFindings) -> Option<Vec<Cell>>) -> Vec<Group> {
        let group = |name: &str| self.group(name, |arm| cells(arm.of_species(name)?));
        self.results.catalogue.species().map(group).collect()
    }

    fn by_gene(&self, cells: impl Fn(&GeneFindings) -> Option<Vec<Cell>>) -> Vec<Group> {
        let genes = self.results.findings.arms.iter().flat_map(|arm| &arm.genes);
        let genes: BTreeSet<_> = genes.map(|own| (&own.species, &own.gene)).collect();
        let group = |key: (&String, &String)| {
            self.group(&format!("{}, {}", key.0, key.1), |arm| {
                cells(arm.genes.iter().find(|own| (&own.species, &own.gene) == key)?)
            })
        };
        genes.into_iter().map(group).collect()
    }

    pub(super) fn population_table(&self) -> Html {
        let groups = self.by_species(|SpeciesFindings { mean_alive, alive, .. }| {
            Some(vec![
                size(Some(alive.own?)),
                plain(mean_alive.own),
                signed(mean_alive.against_control),
                plain(alive.own),
                signed(alive.against_control),
            ])
        });
        let footnote = "The mean is over the time after any burn-in. A species that has died out counts as 0. Bold marks a difference whose interval leaves out 0.";
        self.table(
            "species",
            &["runs", "mean number", "against the control", "at the end", "against the control"],
            groups,
            footnote,
        )
    }

    pub(super) fn extinction_table(&self) -> Html {
        let mut groups = Vec::new();
        if self.results.catalogue.animals.len() > 1 {
            groups.push(self.group("any species", |arm| arm.any_extinction.as_ref().map(risk)));
            groups.push(self.group("all species", |arm| arm.total_extinction.as_ref().map(risk)));
        }
        groups.extend(self.by_species(|species| species.extinction.as_ref().map(risk)));
        let time = format!("time survived ({})", self.results.unit);
        let footnote = "A species is lost if none is alive at the end. If others came after its last member had died, it was lost for a time. One that was lost in a burn-in is left out. The time survived is counted up to the end of the runs.";
        self.table(
            "loss of",
            &["runs", "risk", "points against the control", &time, "against the control"],
            groups,
            footnote,
        )
    }

    pub(super) fn viability_tables(&self) -> Html {
        let unit = self.results.unit;
        let table = |heading: &str, pick: fn(&Viability) -> Compared, footnote: &str| {
            let groups = self.by_species(|species| {
                let Compared { own, against_control } = pick(species.viability.as_ref()?);
                Some(vec![size(own), plain(own), signed(against_control)])
            });
            self.table("species", &["runs", heading, "against the control"], groups, footnote)
        };
        let minimum =
            table("expected minimum", |own| own.minimum, "The mean of each run's least number at a census.");
        let growth = table(
            &format!("stochastic growth rate per {}", TimeUnit::named(unit).map_or(unit, TimeUnit::one)),
            |own| own.growth_rate,
            "The mean of ln(N′ / N) over all the time between censuses, in all runs, that the species lived through. Animals that \
             were released are no growth.",
        );
        let below = self.by_species(|species| {
            let own = species.viability.as_ref()?;
            Some(
                [(number(own.threshold?), false)]
                    .into_iter()
                    .chain(risk(own.below_threshold.as_ref()?))
                    .collect(),
            )
        });
        let time = format!("time above it ({unit})");
        let below = self.table(
            "species",
            &[
                "threshold",
                "runs",
                "risk of falling below it",
                "points against the control",
                &time,
                "against the control",
            ],
            below,
            "A run counts if the species is below its threshold at any census, even if it recovers.",
        );
        Html::from_iter([below, minimum, growth])
    }

    pub(super) fn death_table(&self) -> Html {
        let catalogue = &self.results.catalogue;
        // Rates are given for a span of time that makes the greatest at least 1.
        let rates = self
            .results
            .findings
            .arms
            .iter()
            .flat_map(|arm| &arm.species)
            .flat_map(|own| own.death_rates.values());
        let greatest = rates.filter_map(|rate| Some(rate.own?.value)).fold(0.0, f64::max);
        let span = if greatest > 0.0 { 10_f64.powf((-greatest.log10()).ceil().max(0.0)) } else { 1.0 };
        let scaled = |own: Estimate| Estimate {
            value: own.value * span,
            low: own.low * span,
            high: own.high * span,
            ..own
        };
        let causes = catalogue
            .species()
            .flat_map(|species| catalogue.causes(species).map(move |cause| (species, cause)));
        let groups = causes.map(|(species, cause)| {
            self.group(&format!("{species}, {cause}"), |arm| {
                let rate = *arm.of_species(species)?.death_rates.get(cause)?;
                Some(compared(
                    Compared { own: rate.own.map(scaled), against_control: rate.against_control.map(scaled) },
                    arm,
                ))
            })
        });
        let rate = match (span, TimeUnit::named(self.results.unit)) {
            (1.0, Some(unit)) => format!("deaths per animal per {}", unit.one()),
            _ => format!("deaths per animal per {} {}", number(span), self.results.unit),
        };
        let footnote = "A run's rate is its deaths after any burn-in, over the time that all the animals of the species lived \
                        then. Bold marks a difference whose interval leaves out 0.";
        self.table("cause", &["runs", &rate, "against the control"], groups.collect(), footnote)
    }

    pub(super) fn observation_tables(&self) -> Html {
        let table = |heading: &str, pick: fn(&ObservationFindings) -> Compared, footnote: &str| {
            let groups = self.results.catalogue.observations().map(|(species, name)| {
                self.group(&format!("{species}, {name}"), |arm| {
                    let found =
                        arm.observations.iter().find(|own| own.species == species && own.name == name)?;
                    Some(compared(pick(found), arm))
                })
            });
            self.table("observation", &["runs", heading, "against the control"], groups.collect(), footnote)
        };
        let of_mean = "A run's mean is over the censuses after any burn-in at which anybody counts.";
        Html::from_iter([
            table("mean over time", |own| own.mean, of_mean),
            table("at the end", |own| own.at_end, "Bold marks a difference whose interval leaves out 0."),
        ])
    }

    pub(super) fn selection_table(&self) -> Html {
        let groups = self.by_gene(|gene| {
            let found = gene.against_neutral?;
            let p_value = if found.p_value < 0.001 { "<0.001".to_owned() } else { fixed(found.p_value, 3) };

            let [alleles, expressed] =
                [found.alleles, found.expressed].map(|own| (estimate(Some(own), true), false));
            Some(vec![
                size(Some(found.alleles)),
                alleles,
                expressed,
                (p_value, false),
                (found.verdict().to_owned(), found.is_selected),
            ])
        });
        let footnote = "Each gene's change, less that of 19 imaginary copies of it that follow the same pedigree and act on nothing, \
                        for as long as the species lasts. The verdict is on the allele mean, by an exact test of its rank among \
                        the copies, with Holm's adjustment over the arm's genes. A gene may be moved by selection on one that is \
                        linked to it. \"Not told from drift\" does not mean that there is no selection.";
        let table = self.table(
            "gene",
            &["runs", "allele mean beyond drift", "expressed mean beyond drift", "p", "verdict"],
            groups,
            footnote,
        );
        match self.results.findings.arms.iter().all(|arm| arm.genes.is_empty()) {
            true => Html::default(),
            false if table == Html::default() => html!(
                "<h3>Selection or drift?</h3>{note}",
                note = remark(
                    "There is no verdict: genes act in no arm, or the runs were made before results version 2, without neutral copies \
                     of their genes."
                )
            ),
            false => html!("<h3>Selection or drift?</h3>{table}", table),
        }
    }

    pub(super) fn gene_table(&self) -> Html {
        let changes = self.by_gene(|gene| {
            Some(vec![
                size(Some(gene.allele_change?)),
                signed(gene.allele_change),
                signed(gene.expressed_change),
                plain(gene.heterozygosity),
            ])
        });
        let headings = [
            "runs",
            "change of the allele mean",
            "change of the expressed mean",
            "heterozygosity at the end",
        ];
        let footnote =
            "Of the runs in which the species lasts. Any two alleles that are not equal count as different.";
        let changes = self.table("gene", &headings, changes, footnote);
        let differentials = self.by_gene(|gene| {
            Some(vec![size(Some(gene.selection_differential?)), signed(gene.selection_differential)])
        });
        let footnote = "The mean of parents, weighted by their young, less that of all, among completed lives. A trend in the gene that \
                        meets a trend in births gives one too, so compare it with a neutral arm's.";
        [changes, self.table("gene", &["runs", "selection differential"], differentials, footnote)]
            .into_iter()
            .collect()
    }

    pub(super) fn life_tables(&self) -> Html {
        let unit = self.results.unit;
        let tables = self.curves.of("death_rate").map(|(species, _, rates)| {
            let mut ages: Vec<f64> =
                rates.iter().flat_map(|curve| curve.samples().map(|(age, _)| age)).collect();
            ages.sort_by(f64::total_cmp);
            ages.dedup();
            let group = |age: f64| {
                let cell = |arm: usize, measure: &'static str, factor: f64| {
                    let curve = self.curves.get(measure, species, "").get(arm)?;
                    curve.mean(curve.samples().find(|&(own, _)| own == age)?.1, factor)
                };
                let rows = (0..rates.len()).filter_map(|arm| {
                    let rate = cell(arm, "death_rate", 100.0)?;
                    let surviving = plain(cell(arm, "surviving", 1.0));
                    let young = plain(cell(arm, "fecundity", 100.0));
                    Some((arm, vec![size(Some(rate)), surviving, plain(Some(rate)), young]))
                });
                (number(age), rows.collect())
            };
            let headings = [
                "runs",
                "share that reaches it",
                &format!("deaths per animal per 100 {unit}"),
                &format!("young per female per 100 {unit}"),
            ];
            let table = self.table(
                &format!("up to age ({unit})"),
                &headings,
                ages.into_iter().map(group).collect(),
                "In a species without sexes, all count as females.",
            );
            html!(
                "<details><summary>The life table of <bdi>{species}</bdi></summary>{table}</details>\n",
                species,
                table
            )
        });
        tables.collect()
    }

    pub(super) fn sensitivity_table(&self, method: Method) -> Html {
        let (headings, footnote): (&[&str], _) = match method {
            Method::Sobol => (
                &["samples", "first-order index", "total index"],
                "The share of the variance of an output that a setting causes alone, and with all its interactions. Chance within runs is no part of either.",
            ),
            Method::Morris => (
                &["trajectories", "mean size of effect (μ*)", "spread of effects (σ)"],
                "An effect is the change of an output, scaled to the setting's whole range. A large spread means that it is not linear, or depends on other settings. Chance within runs is no part of either measure.",
            ),
            Method::LatinHypercube => (
                &["points", "rank correlation"],
                "Spearman's correlation of an output with the setting. It sees only effects that go one way.",
            ),
        };
        let found = self.results.findings.arms.iter().flat_map(|arm| &arm.sensitivity);
        let pairs: BTreeSet<_> = found.map(|own| (&own.output, &own.factor)).collect();
        let groups = pairs.into_iter().map(|key| {
            self.group(&format!("{} by {}", key.0.label(), key.1), |arm| {
                let indices = &arm.sensitivity.iter().find(|own| (&own.output, &own.factor) == key)?.indices;
                let cells = indices.values().map(|&index| plain(Some(index)));
                Some([size(indices.values().next().copied())].into_iter().chain(cells).collect())
            })
        });
        let table = self.table(self.output_heading(), headings, groups.collect(), footnote);
        if table == Html::default() { remark("There are no indices.") } else { table }
    }

    fn output_heading(&self) -> &'static str {
        match self.results.catalogue.observations().next() {
            Some(_) => "mean number (or observation) of",
            None => "mean number of",
        }
    }

    pub(super) fn chance_table(&self) -> Html {
        let found = self.results.findings.arms.iter().flat_map(|arm| &arm.chance);
        let outputs: BTreeSet<&Output> = found.map(|own| &own.output).collect();
        let group = |output: &Output| {
            self.group(&output.label(), |arm| {
                Some(vec![plain(Some(arm.chance.iter().find(|own| own.output == *output)?.share))])
            })
        };
        let footnote = "What is left of the variance of an output when all settings are known. It is seen between replicates.";
        self.table(
            self.output_heading(),
            &["share of chance"],
            outputs.into_iter().map(group).collect(),
            footnote,
        )
    }
}
