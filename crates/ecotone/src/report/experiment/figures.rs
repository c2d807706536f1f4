//! The charts of an experiment, with one colour for each arm.

use ecotone_lab::design::Sampling;
use ecotone_lab::findings::{Output, Risk, SpeciesFindings, band};
use ecotone_lab::statistics::Estimate;

use super::super::chart::{Axis, Chart, Scale, Weight, line_key};
use super::super::html::{Html, figure, grid, html, legend, panel, remark};
use super::super::palette::SPECIES as COLOURS;
use super::curves::Curve;
use super::{MAX_PANELS, Sheet};

impl Sheet<'_> {
    fn time_chart(&self, scale: Scale, y_title: &str) -> Chart {
        let x = Axis::exact(Scale::Linear, [0.0, self.results.experiment.plan.until]);
        Chart::new(x, &format!("time ({})", self.results.unit), scale, y_title)
    }

    /// A figure of panels, each a title and a chart. It is nothing if there are none.
    fn panels(&self, title: &str, caption: &str, charts: impl Iterator<Item = (String, Chart)>) -> Html {
        let mut charts = charts.peekable();
        let draw = |(name, chart): (String, Chart)| {
            panel(html!("<bdi>{name}</bdi>", name), "", self.draw(&chart, &format!("{title}: {name}")))
        };
        let panels: Vec<Html> = charts.by_ref().take(MAX_PANELS).map(draw).collect();
        if panels.is_empty() {
            return Html::default();
        }
        let keys = legend(self.keys().into_iter().map(|(colour, name)| line_key(colour, Weight::Bold, name)));
        let cut = charts.peek().map(|_| {
            remark(&format!("These are the first {MAX_PANELS}. The tables and the database have the rest."))
        });
        figure(title, caption, [keys, grid(panels)].into_iter().chain(cut))
    }

    pub(super) fn population_bands(&self) -> Html {
        let arms = &self.results.findings.arms;
        let is_present = |name: &&str| arms.iter().any(|arm| arm.of_species(name).is_some());
        let charts = self.results.catalogue.species().filter(is_present).map(|species| {
            let mut chart = self.time_chart(Scale::Whole, "number alive");
            chart.reach(0.0);
            for (curve, colour) in self.curves.get("alive", species, "").iter().zip(COLOURS) {
                let runs = curve.samples().next().map_or(0, |(_, sample)| sample.len());
                let whole = curve.samples().take_while(|(_, sample)| sample.len() == runs);
                let point = |(time, sample)| (time, band(sample));
                chart.line_in_band(&Vec::from_iter(whole.map(point)), colour);
            }
            (species.to_owned(), chart)
        });
        let caption = "The line is the median run, and the band holds the middle 80\u{a0}% of runs. Both end where the number in any run \
                       becomes unknown.";
        self.panels("Numbers", caption, charts)
    }

    pub(super) fn survival_curves(&self) -> Html {
        let (arms, animals) = (&self.results.findings.arms, &self.results.catalogue.animals);
        let all = (animals.len() > 1).then(|| {
            ("every species".to_owned(), arms.iter().map(|arm| arm.any_extinction.clone()).collect())
        });
        let each = self.risks_of_animals(|species| species.extinction.clone());
        let caption = "Kaplan-Meier curves with 95\u{a0}% intervals, for whatever died out in any run. A run that stopped early counts until then.";
        self.panels(
            "Persistence",
            caption,
            self.risk_charts(all.into_iter().chain(each), "share of runs in which it lasts"),
        )
    }

    pub(super) fn threshold_curves(&self) -> Html {
        let each = self.risks_of_animals(|species| species.viability.as_ref()?.below_threshold.clone());
        let caption = "The share of runs in which the species has not yet been below its threshold at a census, with its 95\u{a0}% interval.";
        self.panels("Above the threshold", caption, self.risk_charts(each, "share of runs"))
    }

    /// The name of each animal, with its risk in each arm.
    fn risks_of_animals(
        &self,
        pick: fn(&SpeciesFindings) -> Option<Risk>,
    ) -> impl Iterator<Item = (String, Vec<Option<Risk>>)> {
        self.results.catalogue.animals.iter().map(move |name| {
            let risks = self.results.findings.arms.iter().map(|arm| pick(arm.of_species(name)?));
            (name.clone(), risks.collect())
        })
    }

    /// A chart for each name whose risk came about in any arm.
    fn risk_charts(
        &self,
        risks: impl Iterator<Item = (String, Vec<Option<Risk>>)>,
        y_title: &str,
    ) -> impl Iterator<Item = (String, Chart)> {
        let eventful = risks.filter(|(_, risks)| risks.iter().flatten().any(|risk| risk.lost > 0));
        eventful.map(move |(name, risks)| {
            let mut chart = self.time_chart(Scale::Linear, y_title);
            chart.reach(0.0);
            for (risk, colour) in
                risks.iter().zip(COLOURS).filter_map(|(risk, colour)| Some((risk.as_ref()?, colour)))
            {
                let mut corners = vec![(0.0, [1.0; 3])];
                for step in &risk.curve {
                    let next =
                        [step.surviving.low.max(0.0), step.surviving.value, step.surviving.high.max(0.0)];
                    corners.extend([(step.time, corners[corners.len() - 1].1), (step.time, next)]);
                }
                corners.push((risk.watched_until, corners[corners.len() - 1].1));
                chart.line_in_band(&corners, colour);
            }
            (name, chart)
        })
    }

    pub(super) fn observation_curves(&self) -> Html {
        let charts = self.curves.of("observed").map(|(species, name, curves)| {
            let mut chart = self.time_chart(Scale::Linear, name);
            for (curve, colour) in curves.iter().zip(COLOURS) {
                let means = means(curve, 1.0);
                // The line breaks where no run has a value. Only the last census can come sooner than the others.
                let gaps =
                    means[..means.len().saturating_sub(1)].windows(2).map(|pair| pair[1].0 - pair[0].0);
                let longest_link = 1.5 * gaps.fold(f64::INFINITY, f64::min);
                for stretch in means.chunk_by(|a, b| b.0 - a.0 <= longest_link) {
                    draw_estimates(&mut chart, stretch, colour, true);
                }
            }
            (format!("{species}, {name}"), chart)
        });
        let caption = format!(
            "Each run gives its mean over the animals that count. The line is the mean of the runs that have a value at that \
             time, and the band its 95\u{a0}% interval, where there are at least {MIN_RUNS_FOR_BAND} of them."
        );
        self.panels("Observations over time", &caption, charts)
    }

    pub(super) fn gene_curves(&self) -> Html {
        let charts = self.curves.of("allele_mean").map(|(species, gene, curves)| {
            let mut chart = self.time_chart(Scale::Linear, "allele mean");
            draw_means(&mut chart, curves, true);
            draw_means(&mut chart, self.curves.get("mean", species, gene), false);
            (format!("{species}, {gene}"), chart)
        });
        let caption = "The mean of all alleles, with its 95\u{a0}% interval, over the runs in which the species is alive. The dotted line is the \
                       mean expressed value, which dominance alone can pull away from it.";
        self.panels("Genes over time", caption, charts)
    }

    pub(super) fn inbreeding_curves(&self) -> Html {
        let charts = self.curves.of("inbreeding").map(|(species, _, curves)| {
            let mut chart = self.time_chart(Scale::Linear, "inbreeding coefficient");
            draw_means(&mut chart, curves, true);
            (species.to_owned(), chart)
        });
        let caption = "Wright's coefficient among the living, from the pedigree, with its 95\u{a0}% interval. Founders and newcomers count as unrelated.";
        self.panels("Inbreeding", caption, charts)
    }

    pub(super) fn life_table_curves(&self) -> Html {
        let unit = self.results.unit;
        let measures = [
            ("surviving", "survival", 1.0, "share of newborns that reach it".to_owned()),
            ("fecundity", "births", 100.0, format!("young per female per 100 {unit}")),
        ];
        let charts = self.curves.of("surviving").flat_map(|(species, _, survival)| {
            let oldest = survival.iter().flat_map(Curve::samples).map(|(age, _)| age).fold(0.0, f64::max);
            measures.clone().map(|(measure, word, factor, y_title)| {
                let x = Axis::exact(Scale::Linear, [0.0, oldest]);
                let mut chart = Chart::new(x, &format!("age ({unit})"), Scale::Linear, &y_title);
                chart.reach(0.0);
                for (curve, colour) in self.curves.get(measure, species, "").iter().zip(COLOURS) {
                    draw_estimates(&mut chart, &means(curve, factor), colour, true);
                }
                (format!("{species}, {word}"), chart)
            })
        });
        self.panels("Survival and births by age", "As they were realised, with 95\u{a0}% intervals over runs. Each point stands at the end of its age class.", charts)
    }

    pub(super) fn responses(&self, sampling: &Sampling) -> Html {
        let (results, plan) = (self.results, &self.results.experiment.plan);
        let points = sampling.points(plan.seed);
        let numbers = results.catalogue.animals.iter().map(|species| Output::mean_number(species));
        let observed = results
            .catalogue
            .observations()
            .flat_map(|(species, name)| Output::of_observation(species, name));
        let outputs = Vec::from_iter(numbers.chain(observed));
        let pairs = outputs
            .iter()
            .flat_map(|output| sampling.factors.iter().enumerate().map(move |factor| (output, factor)));
        let charts = pairs.map(|(output, (position, factor))| {
            let x = Axis::around(Scale::Linear, factor.range.into_iter());
            let mut chart = Chart::new(x, &factor.key, Scale::Linear, &output.quantity());
            for (arm, colour) in (0..plan.arms.len()).zip(COLOURS) {
                let runs = results.outcomes.iter().filter(|run| run.trial.arm == arm);
                let outputs = results.catalogue.outputs(runs, points.len(), output);
                let dots = points.iter().zip(outputs).filter(|(_, output)| output.is_finite()).take(MAX_DOTS);
                let dots = dots.map(|(point, output)| [factor.at(point[position]), output]);
                chart.dots(&Vec::from_iter(dots), colour, Weight::Fine);
            }
            (format!("{} by {}", output.label(), factor.key), chart)
        });
        self.panels(
            "Responses",
            &format!("One dot for each point of the design, up to {MAX_DOTS}: the mean over its replicates."),
            charts,
        )
    }
}

const MAX_DOTS: usize = 500;

fn draw_means(chart: &mut Chart, curves: &[Curve], is_main: bool) {
    for (curve, colour) in curves.iter().zip(COLOURS) {
        draw_estimates(chart, &means(curve, 1.0), colour, is_main);
    }
}

/// An interval from fewer runs than this would dwarf the rest of its chart.
const MIN_RUNS_FOR_BAND: usize = 4;

fn means(curve: &Curve, factor: f64) -> Vec<(f64, Estimate)> {
    curve.samples().filter_map(|(place, sample)| Some((place, curve.mean(sample, factor)?))).collect()
}

fn draw_estimates(chart: &mut Chart, means: &[(f64, Estimate)], colour: &str, is_main: bool) {
    for band in means.split(|(_, mean)| !is_main || mean.n < MIN_RUNS_FOR_BAND) {
        chart.band(&Vec::from_iter(band.iter().map(|&(place, mean)| [place, mean.low, mean.high])), colour);
    }
    let line: Vec<_> = means.iter().map(|&(place, mean)| [place, mean.value]).collect();
    chart.line(&line, colour, if is_main { Weight::Bold } else { Weight::Doubtful });
}
