//! The report of a fit.

use ecotone_lab::findings::Table;
use ecotone_lab::fit::{Prediction, Prior, Series, Unknown};
use ecotone_lab::statistics::{resample, weighted_quantiles};
use ecotone_scenario::wording::count;

use super::chart::{Axis, Chart, Scale, Weight, band_key, line_key};
use super::html::{Html, caution, figure, grid, html, legend, panel, remark, section};
use super::page::{Figure, Report, page};
use super::palette::{GREY, INK, SPECIES};
use crate::fit::Fitted;

const POSTERIOR: &str = SPECIES[0];
const HELD_OUT: &str = SPECIES[2];

/// The bars across a prior.
const BINS: usize = 40;

/// The most dots in a chart of two settings.
const DOTS: usize = 400;

/// The pairs that are drawn, of those that are most correlated.
const MAX_PAIRS: usize = 12;

/// A normal prior is drawn to so many standard deviations, or to its posterior's end.
const TAILS: f64 = 3.0;

struct Sheet<'a> {
    fit: &'a Fitted,
    figures: Vec<Figure>,
}

pub(super) fn report(fit: &Fitted) -> Report {
    let (Fitted { plan, findings, .. }, mut sheet) = (fit, Sheet { fit, figures: Vec::new() });
    let cautions = findings.cautions(plan);
    let verdict = if cautions.is_empty() {
        remark("Runs from the posterior are like the data, and the data inform every setting.")
    } else {
        cautions.iter().map(|own| caution(own)).collect()
    };
    let sections = [
        section("Posterior", [table(findings.posterior_table(plan)), sheet.marginals(), sheet.pairs()]),
        section(
            "Against the data",
            [sheet.predictions(), table(findings.accuracy_table(plan)), table(findings.target_table(plan))],
        ),
        sheet.method(),
    ];
    let body = html!(
        "<header><p class='kicker'>Ecotone fit</p><h1>{title}</h1><p class='description'>{effort}</p>{verdict}</header>\n<main>{sections}</main>",
        title = plan.title,
        effort = findings.effort(plan),
        verdict,
        sections = Html::from_iter(sections),
    );
    Report { page: page(&plan.title, body), figures: sheet.figures }
}

fn table(table: Option<Table>) -> Html {
    let Some([headings, rows @ ..]) = table.as_ref().map(|own| &own.rows[..]) else { return Html::default() };
    let row = |cells: &Vec<String>| {
        let rest = Html::from_iter(cells[1..].iter().map(|cell| html!("<td>{cell}</td>", cell)));
        html!("<tr><th><bdi>{first}</bdi></th>{rest}</tr>\n", first = cells[0], rest)
    };
    html!(
        "<div class='table'><table class='findings'><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table></div>\n",
        headings = Html::from_iter(headings.iter().map(|heading| html!("<th>{heading}</th>", heading))),
        rows = Html::from_iter(rows.iter().map(row)),
    )
}

/// Where a value is drawn. A log-uniform prior is flat there.
fn place(unknown: &Unknown, value: f64) -> f64 {
    if matches!(unknown.prior, Prior::LogUniform(_)) { value.log10() } else { value }
}

fn axis_title(unknown: &Unknown) -> String {
    let name = unknown.key.strip_prefix("parameters.").unwrap_or(&unknown.key);
    if matches!(unknown.prior, Prior::LogUniform(_)) { format!("log₁₀ {name}") } else { name.to_owned() }
}

impl Sheet<'_> {
    fn panel(&mut self, title: &str, detail: &str, chart: &Chart) -> Html {
        self.figures.push(Figure::new(self.figures.len() + 1, title, chart.to_svg(title, &[])));
        panel(html!("<bdi>{title}</bdi>", title), detail, chart.draw(title))
    }

    /// The draws of one unknown where they are drawn, each with its weight.
    fn sample(&self, at: usize) -> Vec<(f64, f64)> {
        self.fit
            .findings
            .draws
            .iter()
            .map(|(weight, values)| (place(&self.fit.plan.unknowns[at], values[at]), *weight))
            .collect()
    }

    fn marginal(&self, at: usize, unknown: &Unknown) -> Chart {
        let mut sample = self.sample(at);
        let [least, most] = weighted_quantiles(&mut sample, [0.0, 1.0]);
        let (range @ [from, to], bins) = match unknown.prior {
            Prior::Normal([mean, sd]) => ([least.min(mean - TAILS * sd), most.max(mean + TAILS * sd)], BINS),
            Prior::Whole([low, high]) => {
                let width = ((high - low + 1.0) / BINS as f64).ceil();
                let bins = ((high - low + 1.0) / width).ceil();
                ([low - 0.5, low - 0.5 + bins * width], bins as usize)
            }
            Prior::Uniform(ends) | Prior::LogUniform(ends) => (ends.map(|own| place(unknown, own)), BINS),
        };
        let width = (to - from) / bins as f64;
        let (edges, mut shares) =
            (Vec::from_iter((0..=bins).map(|own| from + own as f64 * width)), vec![0.0; bins]);
        sample
            .iter()
            .for_each(|(value, weight)| shares[(((value - from) / width) as usize).min(bins - 1)] += weight);
        let prior = |x: f64| match unknown.prior {
            Prior::Normal([mean, sd]) => {
                width * (-((x - mean) / sd).powi(2) / 2.0).exp() / sd / std::f64::consts::TAU.sqrt()
            }
            _ => 1.0 / bins as f64,
        };
        let scale = if matches!(unknown.prior, Prior::Whole(_)) { Scale::Whole } else { Scale::Linear };
        let mut chart =
            Chart::new(Axis::exact(scale, range), &axis_title(unknown), Scale::Linear, "probability");
        chart.stacked_bars(&edges, &[(POSTERIOR, shares)]);
        chart.line(&Vec::from_iter(edges.iter().map(|&x| [x, prior(x)])), GREY, Weight::Bold);
        chart
    }

    fn marginals(&mut self) -> Html {
        let Fitted { plan, findings, .. } = self.fit;
        let panels = plan.unknowns.iter().zip(&findings.settings).enumerate().map(|(at, (unknown, own))| {
            self.panel(&unknown.key, own.shape.verdict(), &self.marginal(at, unknown))
        });
        let caption = "The bars are the posterior, and the grey line is the prior. Where the two are alike, the data say nothing.";
        figure("Each setting", caption, [grid(Vec::from_iter(panels))])
    }

    fn pairs(&mut self) -> Html {
        let Fitted { plan, findings, .. } = self.fit;
        let drawn = Vec::from_iter(resample(&Vec::from_iter(findings.draws.iter().map(|own| own.0)), DOTS));
        let samples = Vec::from_iter((0..plan.unknowns.len()).map(|at| self.sample(at)));
        let moment = |a: usize, b: usize| {
            let [x, y] =
                [a, b].map(|at| samples[at].iter().map(|(value, weight)| value * weight).sum::<f64>());
            samples[a].iter().zip(&samples[b]).map(|(a, b)| a.1 * (a.0 - x) * (b.0 - y)).sum::<f64>()
        };
        let correlation = |a: usize, b: usize| {
            Some(moment(a, b) / (moment(a, a) * moment(b, b)).sqrt())
                .filter(|own| own.is_finite())
                .unwrap_or(0.0)
        };
        let mut pairs =
            Vec::from_iter((0..samples.len()).flat_map(|b| (0..b).map(move |a| (correlation(a, b), [a, b]))));
        pairs.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        let panels = Vec::from_iter(pairs.iter().take(MAX_PAIRS).map(|&(correlation, pair)| {
            let [x, y] = pair.map(|at| {
                let [least, most] = weighted_quantiles(&mut samples[at].clone(), [0.0, 1.0]);
                Axis::exact(Scale::Linear, [least - 0.03 * (most - least), most + 0.03 * (most - least)])
            });
            let [x_title, y_title] = pair.map(|at| axis_title(&plan.unknowns[at]));
            let mut chart = Chart::new(x, &x_title, Scale::Linear, &y_title).with_y_axis(y);
            chart.dots(
                &Vec::from_iter(drawn.iter().map(|&draw| pair.map(|at| samples[at][draw].0))),
                POSTERIOR,
                Weight::Fine,
            );
            self.panel(
                &format!("{y_title} and {x_title}"),
                &format!("correlation {correlation:.2}").replace('-', "−"),
                &chart,
            )
        }));
        let cut = if pairs.len() > MAX_PAIRS {
            format!(" These are the {MAX_PAIRS} most correlated of {} pairs.", pairs.len())
        } else {
            String::new()
        };
        let caption = format!(
            "Each dot is a draw from the posterior. A narrow ridge means that the data fix a combination of the two, and neither alone.{cut}"
        );
        if panels.is_empty() {
            Html::default()
        } else {
            figure("Pairs of settings", &caption, [grid(panels)])
        }
    }

    fn prediction(&self, series: &Series, own: &Prediction) -> Chart {
        let plan = &self.fit.plan;
        let rows = series.times.iter().zip(&own.band).filter_map(|(&time, band)| Some((time, (*band)?)));
        let axis =
            Axis::exact(Scale::Linear, [plan.start, series.times.last().copied().unwrap_or(plan.until)])
                .of_dates();
        let mut chart = Chart::new(
            axis,
            &format!("time ({})", plan.unit),
            Scale::Linear,
            if series.is_count() { "number counted" } else { "mean" },
        );
        chart.line_in_band(&Vec::from_iter(rows), POSTERIOR);
        let data =
            Vec::from_iter(series.times.iter().zip(&series.values).map(|(&time, &value)| [time, value]));
        chart.dots(&data[..series.fitted], INK, Weight::Bold);
        chart.dots(&data[series.fitted..], HELD_OUT, Weight::Bold);
        chart
    }

    fn predictions(&mut self) -> Html {
        let Fitted { plan, findings, .. } = self.fit;
        let panels = Vec::from_iter(
            plan.series
                .iter()
                .zip(&findings.predictions)
                .map(|(series, own)| self.panel(&series.name, "", &self.prediction(series, own))),
        );
        let has_held_out = plan.series.iter().any(|own| own.fitted < own.times.len());
        let dot = |colour: &str, meaning: &str| {
            html!("<span style='color:{colour}'>●</span> {meaning}", colour, meaning)
        };
        let keys = [
            line_key(POSTERIOR, Weight::Bold, "median run"),
            band_key(POSTERIOR, "middle 95 % of runs"),
            dot(INK, "data"),
        ];
        let keys =
            legend(keys.into_iter().chain(has_held_out.then(|| dot(HELD_OUT, "data that were held out"))));
        let caption = format!(
            "{} new runs from the start, with settings drawn from the posterior and with any error of counting. None was picked for being near the data.{}",
            count(findings.checks.into()),
            if has_held_out {
                ""
            } else {
                " No times were held out, so this does not test a forecast: set `hold_out` for that."
            }
        );
        if panels.is_empty() {
            Html::default()
        } else {
            figure("Runs from the posterior", &caption, [keys, grid(panels)])
        }
    }

    fn method(&self) -> Html {
        let plan = &self.fit.plan;
        let entry = |term: &str, meaning: &str| {
            html!("<dt>{term}</dt><dd><code>{meaning}</code></dd>\n", term, meaning)
        };
        let entries = [entry("scenario", &plan.scenario)]
            .into_iter()
            .chain(plan.set.iter().map(|own| entry("in all runs", own)))
            .chain(plan.targets.iter().map(|own| entry(&own.name, &own.expression)))
            .chain([entry("fingerprint", &plan.fingerprint)]);
        let method = format!(
            "Approximate Bayesian computation by sequential Monte Carlo, with adaptive scales and a regression adjustment. A run is compared with the data by \
             {} summaries: for each series its mean in up to {} blocks of time and, if it is longer, the size and the persistence of its changes; and each \
             target's value. The intervals hold within this model and these priors.",
            plan.observed().len(),
            plan.blocks
        );
        section(
            "Method",
            [html!("<p>{method}</p><dl>{entries}</dl>", method, entries = Html::from_iter(entries))],
        )
    }
}
