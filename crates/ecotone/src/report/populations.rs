//! The table of head counts, and populations over time.

use ecotone_scenario::wording::count;

use super::chart::{Scale, Weight, line_key};
use super::html::{Html, figure, grid, html, legend, panel, remark, section};
use super::palette;
use super::results::{MAX_SPECIES_DRAWN, Results, Species, most_numerous};

/// A table with more rows than this starts folded, so that the figures are not pushed out of sight.
const MAX_ROWS_SHOWN: usize = 24;

/// The section on populations.
pub fn populations(results: &Results) -> Html {
    let present: Vec<&Species> = results.species.iter().filter(|species| species.has_lived()).collect();
    if present.is_empty() {
        return section("Populations", [remark("Nothing lived in this run.")]);
    }
    let mut parts = vec![head_counts(results)];
    if results.census_interval().is_none() {
        parts.push(remark("Only the first census was taken, so there is no change over time to draw."));
        return section("Populations", parts);
    }
    let drawn = most_numerous(&present, MAX_SPECIES_DRAWN);
    if drawn.len() > 1 {
        parts.push(together(results, &drawn, present.len()));
    }
    parts.push(apart(results, &drawn));
    if drawn.len() < present.len() {
        parts.push(remark(&format!(
            "These are the {} of {} species with the highest peaks. The table above has them all.",
            drawn.len(),
            present.len()
        )));
    }
    section("Populations", parts)
}

fn head_counts(results: &Results) -> Html {
    let has_arrivals =
        results.species.iter().any(|species| species.row.arrived.is_some_and(|arrived| arrived > 0));
    let headings = ["founders", "born"].into_iter().chain(has_arrivals.then_some("arrived"));
    let headings =
        headings.chain(results.causes.iter().map(|(cause, _)| cause.as_str())).chain(["alive", "peak"]);
    let headings: Html = headings.map(|heading| html!("<th scope='col'>{heading}</th>", heading)).collect();
    let died_of = (!results.causes.is_empty()).then(|| {
        html!(
            "<tr class='over'><td colspan='{before}'></td><th colspan='{causes}'>died of</th><td colspan='2'></td></tr>",
            before = 3 + usize::from(has_arrivals),
            causes = results.causes.len()
        )
    });

    let rows = results.species.iter().map(|species| {
        let row = &species.row;
        let deaths =
            results.causes.iter().map(|(cause, _)| species.is_animal().then(|| species.died_of(cause)));
        let counts = [Some(row.founders), row.born].into_iter().chain(has_arrivals.then_some(row.arrived));
        let counts = counts.chain(deaths).chain([Some(row.alive), Some(species.peak.count.max(row.alive))]);
        let cells: Html =
            counts.map(|cell| html!("<td>{cell}</td>", cell = cell.map_or("–".to_owned(), count))).collect();
        let kind = (!species.is_animal()).then(|| html!(" <small>{kind}</small>", kind = row.kind));
        html!(
            "<tr><th scope='row'>{label}{kind}</th>{cells}</tr>\n",
            label = species.label(),
            kind = kind.unwrap_or_default(),
            cells
        )
    });
    // A run that is saved between censuses, without stopping, has deaths that its tables do not hold yet.
    let lag = if results.run.stopped.is_none() { " Deaths are counted up to the last census." } else { "" };
    let table = html!(
        "<div class='table'><table aria-label='Head counts'>\
         <thead>{died_of}<tr><th scope='col'>species</th>{headings}</tr></thead>\n<tbody>{rows}</tbody></table></div>\n\
         <p class='footnote'>Head counts at {time}. The peak is the highest count at a census.{lag}</p>\n",
        time = results.time(results.run.time),
        lag,
        died_of = died_of.unwrap_or_default(),
        headings,
        rows = Html::from_iter(rows)
    );
    match results.species.len() {
        ..=MAX_ROWS_SHOWN => table,
        all => html!(
            "<details><summary>Head counts of all {all} species</summary>{table}</details>\n",
            all,
            table
        ),
    }
}

fn curve(species: &Species) -> Vec<[f64; 2]> {
    species.census.iter().map(|census| [census.time, census.count as f64]).collect()
}

fn together(results: &Results, drawn: &[&Species], all: usize) -> Html {
    let (coloured, grey): (Vec<&Species>, Vec<&Species>) =
        drawn.iter().partition(|species| species.colour != palette::GREY);
    let mut chart = results.time_chart(Scale::Logarithmic, "number alive (logarithmic)");
    grey.iter().for_each(|species| chart.line(&curve(species), species.colour, Weight::Fine));
    // The first species is drawn last, so that it lies on top.
    coloured.iter().rev().for_each(|species| chart.line(&curve(species), species.colour, Weight::Bold));

    let keys = coloured.iter().map(|species| line_key(species.colour, Weight::Bold, &species.row.name));
    let others =
        (!grey.is_empty()).then(|| line_key(palette::GREY, Weight::Fine, &format!("{} more", grey.len())));
    let title = if drawn.len() == all { "All populations" } else { "The largest populations" };
    figure(
        title,
        "On this logarithmic scale rare and common species can be read together, and equal slopes are equal rates of \
         growth or decline.",
        [
            legend(keys.chain(others)),
            chart.draw(&format!("Number alive over time, for {} species", drawn.len())),
        ],
    )
}

fn apart(results: &Results, drawn: &[&Species]) -> Html {
    let panels = drawn.iter().map(|species| {
        let curve = curve(species);
        let mut chart = results.time_chart(Scale::Whole, "number alive");
        chart
            .band(&curve.iter().map(|&[time, alive]| [time, 0.0, alive]).collect::<Vec<_>>(), species.colour);
        chart.line(&curve, species.colour, Weight::Bold);
        chart.dots(&[[species.peak.time, species.peak.count as f64]], species.colour, Weight::Bold);
        let end = match species.gone_by(results.run.time) {
            Some(time) => format!("none left by {}", results.time(time)),
            None => format!("{} at the end", count(species.row.alive)),
        };
        let detail =
            format!("peak {} at {}; {end}", count(species.peak.count), results.time(species.peak.time));
        let description = format!("Number of {} alive over time: {detail}", species.row.name);
        panel(species.label(), &detail, chart.draw(&description))
    });
    figure(
        "Each population on its own scale",
        "The dot marks the peak. Panels share their time axis, but not their heights.",
        [grid(panels)],
    )
}
