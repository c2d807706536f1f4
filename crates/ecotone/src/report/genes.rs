//! Genes: their means by generation and over time, the mutations drawn, and children against their parents.

use ecotone_scenario::wording::{count, list, number, signed};
use ecotone_store::{Families, GenerationRow};

use super::chart::{Axis, Chart, Scale, Weight, band_key, line_key};
use super::html::{Html, figure, grid, html, legend, panel, remark, section, swatch};
use super::palette::{GREY, INK};
use super::results::{Gene, Results};

/// A generation of fewer animals than this is drawn as doubtful.
const FEW_ANIMALS: i64 = 20;

/// With more generations than this, dots would run together.
const MAX_DOTS: usize = 40;

/// With more changes between large and small generations than this, a line is drawn in one piece.
const MAX_STRETCHES: usize = 60;

/// A generation's value, and the number of animals behind it.
#[derive(Clone, Copy)]
struct Estimate {
    point: [f64; 2],
    animals: i64,
}

impl Estimate {
    fn new(row: &GenerationRow, value: f64, animals: i64) -> Self {
        Self { point: [row.generation.into(), value], animals }
    }

    fn is_doubtful(&self) -> bool {
        self.animals < FEW_ANIMALS
    }
}

/// The section on genes, if there were animals.
pub fn genes(results: &Results) -> Html {
    if !results.species.iter().any(|species| species.is_animal() && species.has_lived()) {
        return Html::default();
    }
    if results.evolution() == "off" {
        let text = "Evolution was off: every gene was 0 in every animal, so there is nothing to draw.";
        return section("Genes", [remark(text)]);
    }
    if results.genes.is_empty() && results.blank_genes.is_empty() {
        let has_network = results.species.iter().any(|species| {
            results.species_setting(&species.row.name, &["network"]).is_some_and(toml::Value::is_table)
        });
        let text = match has_network {
            true => {
                "The animals of this scenario have no named genes, and the weights of their networks are not recorded."
            }
            false => "The animals of this scenario have no genes.",
        };
        return section("Genes", [remark(text)]);
    }
    let has_children = |gene: &&Gene| gene.generations.iter().any(|row| row.families.is_some());
    let (bred, unbred): (Vec<&Gene>, Vec<&Gene>) = results.genes.iter().partition(has_children);
    let has_series = !results.genes.is_empty() && results.census_interval().is_some();

    let mut parts = Vec::new();
    if has_series || !bred.is_empty() {
        parts.push(introduction(results));
    }
    if !bred.is_empty() {
        parts.extend([means(results, &bred), mutations(&bred), children(&bred)]);
    }
    if has_series {
        parts.push(over_time(results));
    }
    if !unbred.is_empty() {
        let mut names: Vec<String> = unbred.iter().map(|gene| gene.locus.species.clone()).collect();
        names.dedup();
        parts.push(remark(&format!(
            "There are no generations to compare for {}: none was born.",
            list(names)
        )));
    }
    if !results.blank_genes.is_empty() {
        let names = results.blank_genes.iter().map(|locus| format!("{} in {}", locus.gene, locus.species));
        parts.push(remark(&format!("Not drawn, being 0 in every animal: {}.", list(names))));
    }
    if results.genes_left_out > 0 {
        parts.push(remark(&format!(
            "Genes are drawn for the species with the highest peaks first, and {} more did not fit. The database holds them all.",
            count(results.genes_left_out as i64)
        )));
    }
    section("Genes", parts)
}

fn introduction(results: &Results) -> Html {
    let control = match results.evolution() {
        "neutral" => {
            "This run is the neutral control: its genes have no effect, so all that they show comes from \
                      mutation, dominance and drift."
        }
        "shuffled" => {
            "In this run a child’s genes are drawn afresh, so no change can build up over the generations."
        }
        _ => {
            "Look at the allele mean, which also drifts by chance, and compare several seeds with the neutral \
              control (evolution=neutral)."
        }
    };
    html!(
        "<p>A gene’s value is what it adds to the species’ base value, in the trait’s own unit, unless its panel \
         names other effects. Founders are generation 1; a child’s is its parents’ mean plus 1, here rounded down.</p>\n\
         <p class='caution'><b>A rising or falling expressed mean is no evidence of selection.</b> Where the bigger or the \
         lower allele is the one that shows, that mean moves as variation builds up, even if no gene affects survival or \
         breeding. {control}</p>\n",
        control
    )
}

fn title(gene: &Gene) -> Html {
    html!(
        "{species} · <bdi>{gene}</bdi>",
        species = swatch(gene.colour, &gene.locus.species),
        gene = gene.locus.gene
    )
}

fn name(gene: &Gene) -> String {
    format!("{} in {}", gene.locus.gene, gene.locus.species)
}

/// Which allele shows and, unless it simply adds to the trait of its name, what the gene acts on.
fn mode_of_action(results: &Results, gene: &Gene) -> String {
    let dominance = match gene.locus.dominance.as_str() {
        side @ ("bigger" | "lower") => format!("the {side} allele shows"),
        "random" => "either allele shows, by chance".to_owned(),
        "haploid" => "haploid, so the two means coincide".to_owned(),
        "additive" => "additive, so the two means coincide".to_owned(),
        other => format!("dominance: {other}"),
    };
    let setting = |key| results.species_setting(&gene.locus.species, &["genes", &gene.locus.gene, key]);
    let standard = setting("standard").and_then(toml::Value::as_float).filter(|&standard| standard != 0.0);
    let dominance = standard.map_or(dominance.clone(), |standard| {
        format!("{dominance}; {} gives the base value", number(standard))
    });
    let effects = setting("effects");
    match effects.and_then(toml::Value::as_table) {
        None => dominance,
        Some(effects) if effects.is_empty() => {
            format!("{dominance}; acts only if an expression or an instinct reads it")
        }
        Some(effects) => {
            let effect = |(name, size): (&String, &toml::Value)| {
                format!("{} to {name}", size.as_float().map_or_else(|| size.to_string(), number))
            };
            format!("{dominance}; each unit adds {}", list(effects.iter().map(effect)))
        }
    }
}

fn generation_chart(gene: &Gene, y_title: &str) -> Chart {
    let last = gene.generations.last().map_or(1, |row| row.generation);
    Chart::new(Axis::exact(Scale::Whole, [1.0, last.into()]), "generation", Scale::Linear, y_title)
}

fn estimates(gene: &Gene, value: impl Fn(&GenerationRow) -> f64) -> Vec<Estimate> {
    gene.generations.iter().map(|row| Estimate::new(row, value(row), row.animals)).collect()
}

/// Draws a line that is dotted wherever it leads to or from a generation of few animals.
fn trace(chart: &mut Chart, estimates: &[Estimate], colour: &str, weight: Weight) {
    let points: Vec<[f64; 2]> = estimates.iter().map(|estimate| estimate.point).collect();
    let links: Vec<bool> = estimates.windows(2).map(|pair| pair.iter().any(Estimate::is_doubtful)).collect();
    let stretches: Vec<&[bool]> = links.chunk_by(|a, b| a == b).collect();
    if stretches.len() > MAX_STRETCHES {
        return chart.line(&points, colour, Weight::Doubtful);
    }
    let mut start = 0;
    for stretch in stretches {
        let weight = if stretch[0] { Weight::Doubtful } else { weight };
        chart.line(&points[start..=start + stretch.len()], colour, weight);
        start += stretch.len();
    }
    if estimates.len() <= MAX_DOTS {
        for (is_doubtful, weight) in [(false, weight), (true, Weight::Doubtful)] {
            let alike = estimates.iter().filter(|estimate| estimate.is_doubtful() == is_doubtful);
            chart.dots(&alike.map(|estimate| estimate.point).collect::<Vec<_>>(), colour, weight);
        }
    }
}

fn doubt_key() -> Html {
    line_key(GREY, Weight::Doubtful, &format!("fewer than {FEW_ANIMALS} animals: uncertain"))
}

fn mean_keys() -> [Html; 3] {
    [
        line_key(GREY, Weight::Bold, "expressed mean (in colour)"),
        band_key(GREY, "± 1 standard deviation"),
        line_key(INK, Weight::Fine, "allele mean"),
    ]
}

fn spread(x: f64, centre: f64, reach: f64) -> [f64; 3] {
    [x, centre - reach, centre + reach]
}

/// The mean over all animals, whatever their generation.
fn pooled(estimates: &[Estimate]) -> f64 {
    let sum: f64 = estimates.iter().map(|estimate| estimate.point[1] * estimate.animals as f64).sum();
    sum / estimates.iter().map(|estimate| estimate.animals as f64).sum::<f64>().max(1.0)
}

fn means(results: &Results, genes: &[&Gene]) -> Html {
    let panels = genes.iter().map(|gene| {
        let mut chart = generation_chart(gene, "gene value");
        let band =
            gene.generations.iter().map(|row| spread(row.generation.into(), row.mean, row.variance.sqrt()));
        chart.band(&band.collect::<Vec<_>>(), gene.colour);
        trace(&mut chart, &estimates(gene, |row| row.allele_mean), INK, Weight::Fine);
        trace(&mut chart, &estimates(gene, |row| row.mean), gene.colour, Weight::Bold);

        let last =
            gene.generations.iter().rfind(|row| row.animals >= FEW_ANIMALS).or(gene.generations.last());
        let reading = last.map(|row| {
            format!(
                ": in generation {}, expressed mean {} and allele mean {}",
                row.generation,
                signed(row.mean),
                signed(row.allele_mean)
            )
        });
        let description = format!("Mean of {} by generation{}", name(gene), reading.unwrap_or_default());
        panel(title(gene), &mode_of_action(results, gene), chart.draw(&description))
    });
    figure(
        "Gene means by generation",
        "The expressed value is the one that shows in the animal. The allele mean counts both alleles, shown or hidden, \
         so a gap between the lines comes from dominance. Every animal born counts, however long it lived.",
        [legend(mean_keys().into_iter().chain([doubt_key()])), grid(panels)],
    )
}

fn mutations(genes: &[&Gene]) -> Html {
    let panels = genes.iter().map(|gene| {
        // A few animals say little about the variance, and one says that it is 0. So they borrow that of all.
        let common_variance = pooled(&estimates(gene, |row| row.mutation_variance));
        let band = gene.generations.iter().map(|row| {
            let variance = if row.animals < FEW_ANIMALS { common_variance } else { row.mutation_variance };
            spread(row.generation.into(), row.mutation_mean, 2.0 * (variance / row.animals as f64).sqrt())
        });
        let draws = estimates(gene, |row| row.mutation_mean);
        if common_variance == 0.0 && draws.iter().all(|draw| draw.point[1] == 0.0) {
            return panel(title(gene), "no mutation was drawn", Html::default());
        }
        let mut chart = generation_chart(gene, "mutation per allele");
        chart.band(&band.collect::<Vec<_>>(), gene.colour);
        trace(&mut chart, &draws, gene.colour, Weight::Bold);
        let detail = format!("mean of all {}", signed(pooled(&draws)));
        panel(
            title(gene),
            &detail,
            chart.draw(&format!("Mutations of {} by generation: {detail}", name(gene))),
        )
    });
    let keys =
        [line_key(GREY, Weight::Bold, "mean mutation"), band_key(GREY, "± 2 standard errors"), doubt_key()];
    figure(
        "Mutations drawn, by generation",
        "The mean change that mutation made to an allele at birth, counting unchanged alleles as 0. Draws take no account \
         of their use to the animal: if their range is centred on 0, these means scatter round 0, most of all in small generations.",
        [legend(keys), grid(panels)],
    )
}

fn children(genes: &[&Gene]) -> Html {
    let better_parent = |gene: &Gene| -> Option<fn(&Families) -> f64> {
        match gene.locus.dominance.as_str() {
            "bigger" => Some(|families| families.higher_parent_mean),
            "lower" => Some(|families| families.lower_parent_mean),
            _ => None,
        }
    };
    let panels = genes.iter().map(|gene| {
        let against = |parent: fn(&Families) -> f64| -> Vec<Estimate> {
            let lead = |row: &GenerationRow| {
                row.families.map(|families| {
                    Estimate::new(row, families.child_mean - parent(&families), families.children)
                })
            };
            gene.generations.iter().filter_map(lead).collect()
        };
        let mut chart = generation_chart(gene, "child minus parent");
        let to_mean = against(|families| (families.higher_parent_mean + families.lower_parent_mean) / 2.0);
        let mut detail = format!("{} against the parents’ mean", signed(pooled(&to_mean)));
        if let Some(to_better) = better_parent(gene).map(against) {
            trace(&mut chart, &to_better, INK, Weight::Fine);
            detail += &format!(
                ", {} against the better ({}) parent",
                signed(pooled(&to_better)),
                gene.locus.dominance
            );
        }
        trace(&mut chart, &to_mean, gene.colour, Weight::Bold);
        panel(
            title(gene),
            &detail,
            chart.draw(&format!("Children against parents for {}: {detail}", name(gene))),
        )
    });
    let mut keys = vec![line_key(GREY, Weight::Bold, "against the parents’ mean (in colour)"), doubt_key()];
    let mut caption = "A child’s expressed value minus its parents’, so above 0 the child’s is the higher. The numbers are \
                       means over all children."
        .to_owned();
    if genes.iter().any(|gene| better_parent(gene).is_some()) {
        keys.insert(1, line_key(INK, Weight::Fine, "against the better parent"));
        caption += " The “better” parent is the one on the side that dominance favours, which need not be the fitter. \
                    Where that is the lower, children that outdo it lie below 0.";
    }
    figure("Children against their parents", &caption, [legend(keys), grid(panels)])
}

fn over_time(results: &Results) -> Html {
    let longest_link = results.longest_link();
    let panels = results.genes.iter().map(|gene| {
        let mut chart = results.time_chart(Scale::Linear, "gene value");
        for rows in gene.over_time.chunk_by(|a, b| b.time - a.time <= longest_link) {
            chart.band(
                &rows.iter().map(|row| spread(row.time, row.mean, row.sd)).collect::<Vec<_>>(),
                gene.colour,
            );
            chart.line(
                &rows.iter().map(|row| [row.time, row.allele_mean]).collect::<Vec<_>>(),
                INK,
                Weight::Fine,
            );
            chart.line(
                &rows.iter().map(|row| [row.time, row.mean]).collect::<Vec<_>>(),
                gene.colour,
                Weight::Bold,
            );
        }
        let detail = gene.over_time.last().map_or("none alive at any census".to_owned(), |row| {
            format!(
                "at {}: expressed {}, alleles {}",
                results.time(row.time),
                signed(row.mean),
                signed(row.allele_mean)
            )
        });
        panel(title(gene), &detail, chart.draw(&format!("Mean of {} over time; {detail}", name(gene))))
    });
    figure(
        "Gene means of the living, over time",
        "Generations overlap, so these are the means to set beside the populations. They move with deaths as well as \
         births, and jump about when few animals are left.",
        [legend(mean_keys()), grid(panels)],
    )
}
