//! Deaths by cause, over time.

use ecotone_scenario::wording::{counted, list, share};
use ecotone_store::Count;

use super::chart::{Scale, round_up};
use super::html::{Html, figure, grid, html, legend, panel, remark, section, swatch};
use super::results::{MAX_SPECIES_DRAWN, Results, Species, most_numerous};

/// The most bars in a panel.
const MAX_BARS: f64 = 40.0;

/// Equal spans of time from the start of the run. The last may be cut short by its end.
struct Bins {
    width: f64,
    edges: Vec<f64>,
}

impl Bins {
    /// A bin holds a whole number of censuses. Otherwise some would hold one more, and show a rhythm that the
    /// deaths do not have.
    fn new(census_interval: f64, end: f64) -> Self {
        let width = census_interval * round_up((end / census_interval / MAX_BARS).max(1.0));
        let bins = (end / width - 1e-9).ceil().clamp(1.0, MAX_BARS) as u32;
        Self { width, edges: (0..bins).map(|bin| f64::from(bin) * width).chain([end]).collect() }
    }

    /// A row counts the deaths up to its time, so one on an edge belongs to the bin before.
    fn sums(&self, deaths: &[Count]) -> Vec<f64> {
        let mut sums = vec![0.0; self.edges.len().max(2) - 1];
        for death in deaths {
            let bin = ((death.time / self.width - 1e-9) as usize).min(sums.len() - 1);
            sums[bin] += death.count as f64;
        }
        sums
    }

    fn is_last_short(&self) -> bool {
        matches!(self.edges[..], [.., from, to] if to - from < self.width * (1.0 - 1e-9))
    }
}

/// The section on deaths, if there were animals.
pub fn deaths(results: &Results) -> Html {
    let animals = results.species.iter().filter(|species| species.is_animal() && species.has_lived());
    let (spared, bereaved): (Vec<&Species>, Vec<&Species>) =
        animals.partition(|species| species.deaths.is_empty());
    if bereaved.is_empty() {
        return if spared.is_empty() {
            Html::default()
        } else {
            section("Deaths", [remark("No deaths were recorded.")])
        };
    }
    let bins = Bins::new(results.census_interval().unwrap_or(results.run.time), results.run.time);
    let drawn = most_numerous(&bereaved, MAX_SPECIES_DRAWN);
    let caption = format!(
        "Each bar counts the deaths in {}{}. Under each panel are the shares of the causes over the whole run.",
        results.time(bins.width),
        if bins.is_last_short() { ", and the last those in the time that was left" } else { "" }
    );
    let panels = drawn.iter().map(|species| by_cause(results, species, &bins));
    let mut parts = vec![figure("Deaths by cause", &caption, [grid(panels)])];
    if drawn.len() < bereaved.len() {
        parts.push(remark(&format!(
            "These are the {} of {} species with the highest peaks. The table of head counts has the deaths of all.",
            drawn.len(),
            bereaved.len()
        )));
    }
    if !spared.is_empty() {
        let names = list(spared.iter().map(|species| species.row.name.clone()));
        parts.push(remark(&format!("No deaths were recorded for {names}.")));
    }
    section("Deaths", parts)
}

fn by_cause(results: &Results, species: &Species, bins: &Bins) -> Html {
    let causes: Vec<&(String, String)> =
        results.causes.iter().filter(|(cause, _)| species.deaths.contains_key(cause)).collect();
    let layers: Vec<_> =
        causes.iter().map(|(cause, colour)| (colour.as_str(), bins.sums(&species.deaths[cause]))).collect();
    let mut chart = results.time_chart(Scale::Whole, &format!("deaths per {}", results.time(bins.width)));
    chart.stacked_bars(&bins.edges, &layers);

    let total = causes.iter().map(|(cause, _)| species.died_of(cause)).fold(0, i64::saturating_add);
    let share_of = |cause: &str| share(species.died_of(cause), total);
    let keys = causes.iter().map(|(cause, colour)| {
        html!("{key} <b>{share}</b>", key = swatch(colour, cause), share = share_of(cause))
    });
    let shares = list(causes.iter().map(|(cause, _)| format!("{cause} {}", share_of(cause))));
    let chart = chart.draw(&format!("Deaths of {} over time: {shares}", species.row.name));
    panel(species.label(), &counted(total, "death"), Html::from_iter([chart, legend(keys)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_hold_whole_censuses_and_every_death() {
        let bins = Bins::new(0.6, 50.0);
        assert_eq!((bins.width, bins.edges.len(), bins.is_last_short()), (3.0, 18, true));
        let times = (1..=83).map(|census| f64::from(census * 6) / 10.0).chain([50.0]);
        let sums = bins.sums(&times.map(|time| Count { time, count: 1 }).collect::<Vec<_>>());
        assert_eq!(sums, [[5.0; 16].as_slice(), &[4.0]].concat());
    }

    #[test]
    fn a_short_run_has_a_bar_for_each_census() {
        let bins = Bins::new(10.0, 30.0);
        assert_eq!(bins.edges, [0.0, 10.0, 20.0, 30.0]);
        assert!(!bins.is_last_short());
    }
}
