//! The genomes of a run: their measures over time, and a plot along them at the end.

use ecotone_engine::{Genome, Simulation};
use ecotone_lab::genomes::{GenomeMeasure, MAX_SAMPLE, Sample, Window};
use ecotone_scenario::is_built_in_measure;
use ecotone_store::{Database, StoreError};

use super::chart::{Axis, Chart, Scale, Weight};
use super::html::{Html, figure, grid, html, panel, section};
use super::observations::over_time;
use super::palette::GREY;
use super::results::{MAX_SPECIES_DRAWN, Results, Species};

const WINDOWS: usize = 200;

/// With more chromosomes, the caption does not name each.
const MAX_NAMED: usize = 12;

/// The title of each plot along the genome, its axis, and its value in a window.
type Track = (&'static str, &'static str, fn(&Window) -> f64);

/// The section on genomes, if any species has measures of them.
pub fn genomes(database: &Database, results: &Results) -> Result<Html, StoreError> {
    if !results.observations.keys().any(|(_, name)| is_built_in_measure(name)) {
        return Ok(Html::default());
    }
    let simulation = database.world_at_end(results.run.run)?;
    let of_model = simulation.model().species.iter().enumerate();
    let all = of_model.filter_map(|(kind, own)| {
        Some((kind, results.species.iter().find(|species| species.row.name == own.name)?))
    });
    let all = Vec::from_iter(all.filter(|(_, species)| species.has_lived()).take(MAX_SPECIES_DRAWN));
    let panels = all.iter().flat_map(|&(kind, species)| {
        let rules = &simulation.model().species[kind];
        GenomeMeasure::all_of(rules)
            .into_iter()
            .map(move |own| over_time(results, species, &own.name(rules), html!("{help}", help = own.help())))
    });
    let caption = format!(
        "Each is taken at every census, most of them from the autosomes of up to {MAX_SAMPLE} animals. A band is one standard deviation \
         between animals. A line breaks where its measure cannot be taken."
    );
    let scans = all.iter().filter_map(|&(kind, species)| along_the_genome(&simulation, kind, species));
    Ok(section("Genomes", [figure("Measures over time", &caption, [grid(panels)])].into_iter().chain(scans)))
}

fn along_the_genome(simulation: &Simulation, kind: usize, species: &Species) -> Option<Html> {
    let sample = Sample::new(simulation, kind)?;
    let (genome, windows) = (sample.genome, sample.scan(WINDOWS));
    let tracks: [Track; 4] = [
        ("Nucleotide diversity", "π per base pair", |own| own.diversity),
        ("Between patches", "F_ST", |own| own.fst),
        ("Runs of homozygosity", "share in runs", |own| own.in_runs),
        ("Strands from the same founder", "chance for a pair", |own| own.coancestry),
    ];
    let (unit, unit_name) = if genome.length() >= 2_000_000 { (1e6, "Mb") } else { (1.0, "base pairs") };
    let drawn = tracks.into_iter().filter(|track| windows.iter().any(|own| track.2(own).abs() > 0.0)).map(
        |(title, y_title, value)| {
            let axis = Axis::exact(Scale::Linear, [0.0, genome.length() as f64 / unit]);
            let mut chart = Chart::new(axis, &format!("position ({unit_name})"), Scale::Linear, y_title);
            for (chromosome, colour) in
                genome.chromosomes.iter().zip([species.colour, GREY].into_iter().cycle())
            {
                let own = windows.iter().filter(|own| {
                    chromosome.positions.contains(&own.positions.start) && value(own).is_finite()
                });
                let points = own
                    .map(|own| [own.positions.start.midpoint(own.positions.end) as f64 / unit, value(own)]);
                chart.line(&Vec::from_iter(points), colour, Weight::Bold);
            }
            panel(
                html!("{species} · {title}", species = species.label(), title),
                "",
                chart.draw(&format!("{title} along the genome of {}", species.row.name)),
            )
        },
    );
    let caption = format!(
        "{} animals at the end, in {} windows. A sweep shows as a trough of diversity, and as a peak of strands from one founder. {}",
        sample.animals.len(),
        windows.len(),
        landmarks(simulation, kind, genome)
    );
    let drawn = Vec::from_iter(drawn);
    (!drawn.is_empty()).then(|| figure("Along the genome", &caption, [grid(drawn)]))
}

fn landmarks(simulation: &Simulation, kind: usize, genome: &Genome) -> String {
    let names = Vec::from_iter(genome.chromosomes.iter().map(|own| own.name.as_str()));
    let order = match names[..] {
        [_] => String::new(),
        [first, .., last] if names.len() > MAX_NAMED => {
            format!("The chromosomes {first} to {last} lie end to end, in alternate colours.")
        }
        _ => format!("The chromosomes {} lie end to end, in alternate colours.", names.join(", ")),
    };
    let genes = genome.placed_genes.iter().take(MAX_NAMED).map(|&(locus, position)| {
        format!(
            " The gene {} is on {}, at {} on this axis.",
            simulation.model().species[kind].loci[locus].name,
            genome.chromosome_at(position).name,
            ecotone_scenario::wording::count(position as i64 + 1)
        )
    });
    order + &String::from_iter(genes)
}
