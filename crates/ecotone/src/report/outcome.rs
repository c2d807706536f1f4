//! The top of the page: what was run, and how it came out, in sentences.

use ecotone_scenario::wording::{count, list};

use super::html::{Html, caution, html};
use super::results::{Results, Species};

/// With more species of animal than this, they are summed up instead of getting a sentence each.
const MAX_SPECIES_TOLD: usize = 6;

/// The title and the description.
pub fn heading(results: &Results) -> Html {
    html!(
        "<p class='kicker'>Ecotone report</p><h1>{title}</h1><p class='description'>{description}</p>\n",
        title = results.run.title,
        description = results.run.description
    )
}

/// Why the run stopped, and what became of each species of animal.
pub fn outcome(results: &Results) -> Html {
    let animals: Vec<&Species> =
        results.species.iter().filter(|species| species.is_animal() && species.has_lived()).collect();
    let fates: Html = if results.run.ticks == 0 {
        Html::default()
    } else if animals.len() <= MAX_SPECIES_TOLD {
        animals.iter().map(|species| fate(results, species)).collect()
    } else {
        fates_in_brief(results, &animals)
            .iter()
            .map(|sentence| html!("<li>{sentence}</li>", sentence))
            .collect()
    };
    let cause = results.run.why_undefined().map(caution);
    html!(
        "<p class='outcome'>{ending}<br>{survival}</p>{cause}<ul class='fates'>{fates}</ul>\n",
        cause = cause.unwrap_or_default(),
        ending = ending(results),
        survival = survival(results, &animals),
        fates
    )
}

fn ending(results: &Results) -> String {
    let (time, planned) = (results.time(results.run.time), results.time(results.run.until));
    match results.run.stopped.as_deref() {
        Some("time") if results.run.ticks == 0 => "The run ended before its first tick.".to_owned(),
        Some("time") => format!("The run reached its planned end at {time}."),
        Some("extinction") => format!("The run ended in extinction at {time}."),
        Some("limit") => {
            format!("The run stopped at {time}, when it reached its limit on the number of animals.")
        }
        Some("undefined") => format!("The run stopped at {time}, when an expression gave no usable number."),
        Some("interrupt") => {
            format!("The run was interrupted at {time} of a planned {planned}, and can be resumed.")
        }
        None if results.run.status == "running" => {
            format!("The run is unfinished: it was last saved at {time} of a planned {planned}.")
        }
        _ if results.run.status == "failed" => format!("The run failed after {time}."),
        _ => format!("The run stopped at {time}."),
    }
}

fn survival(results: &Results, animals: &[&Species]) -> String {
    let living = animals.iter().filter(|species| species.row.alive > 0).count();
    let survived = if results.run.status == "done" { "survived" } else { "survived so far" };
    match (living, animals.len()) {
        (_, 0) => "It had no animals.".to_owned(),
        _ if results.run.ticks == 0 => "There are only the founders to show.".to_owned(),
        (0, _) => "No animal survived.".to_owned(),
        (1, 1) => format!("Its one species of animal {survived}."),
        (2, 2) => format!("Both species of animal {survived}."),
        (living, all) if living == all => format!("All {all} species of animal {survived}."),
        (living, all) => format!("Of {all} species of animal, {living} {survived}."),
    }
}

fn fate(results: &Results, species: &Species) -> Html {
    let (founders, peak) = (species.row.founders, species.peak);
    let mut stages = vec![format!("began at {}", count(founders))];
    let is_at_peak = species.row.alive >= peak.count.max(founders + 1);
    if peak.count > founders && !is_at_peak {
        stages.push(format!("peaked at {} after {}", count(peak.count), results.time(peak.time)));
    }
    let stood = if results.run.status == "done" { "ended" } else { "stands" };
    stages.push(match species.gone_by(results.run.time) {
        Some(time) => format!("had died out by {}", results.time(time)),
        None if is_at_peak => format!("{stood} at its peak of {}", count(species.row.alive)),
        None => format!("{stood} at {}", count(species.row.alive)),
    });
    html!(
        "<li><i class='swatch' style='background:{colour}'></i>The <b><bdi>{name}</bdi></b> population {stages}.</li>",
        colour = species.colour,
        name = species.row.name,
        stages = list(stages)
    )
}

fn fates_in_brief(results: &Results, animals: &[&Species]) -> Vec<String> {
    let mut living: Vec<_> = animals.iter().map(|species| &species.row).filter(|row| row.alive > 0).collect();
    living.sort_by_key(|row| std::cmp::Reverse(row.alive));
    let living = list(living.iter().map(|row| format!("{} ({})", row.name, count(row.alive))));

    let mut gone: Vec<(f64, &str)> = animals
        .iter()
        .filter_map(|species| Some((species.gone_by(results.run.time)?, species.row.name.as_str())))
        .collect();
    gone.sort_by(|a, b| a.0.total_cmp(&b.0));
    let gone = list(gone.iter().map(|&(time, name)| format!("{name} (by {})", results.time(time))));

    let highest = animals.iter().min_by_key(|species| species.rank).map(|Species { row, peak, .. }| {
        format!("{} ({} at {})", row.name, count(peak.count), results.time(peak.time))
    });
    [("Alive", living), ("Died out", gone), ("Highest peak", highest.unwrap_or_default())]
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(lead, names)| format!("{lead}: {names}."))
        .collect()
}
