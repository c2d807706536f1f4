//! The biomes of the map, and what springs up in them.

use ecotone_engine::{Act, Biome, Cover, Native};
use ecotone_scenario::wording::figure;

use super::markdown::{Page, escape, list, percent, range};
use super::resolved::{as_pair, setting};
use super::subject::Subject;

pub fn biomes(subject: &Subject, page: &mut Page) {
    let row = |&(_, biome): &(usize, &Biome)| {
        let heights = setting(&subject.settings, &["biomes", &biome.name, "heights"]).and_then(as_pair);
        let ground = match biome.cover {
            Cover::Sea => "sea",
            Cover::Fresh => "fresh water",
            Cover::Land => "land",
            Cover::Tree | Cover::Rock | Cover::Outside => "impassable",
        };
        let forbidden = biome.forbids.iter().map(|act| match act {
            Act::Attack => "attacking".to_owned(),
            Act::Eat => "eating".to_owned(),
            Act::Breed => "breeding".to_owned(),
            Act::Walk | Act::Swim => "moving".to_owned(),
        });
        vec![
            escape(&biome.name),
            ground.to_owned(),
            heights.filter(|_| !subject.map.is_tiled()).map(range).unwrap_or_default(),
            current(biome),
            list(forbidden),
        ]
    };
    let header = ["biome", "ground", "heights (u)", "current, and its chance per tick", "forbids"];
    page.table(&header, subject.biomes.iter().map(row));
}

fn current(biome: &Biome) -> String {
    let [east, south] = biome.current;
    let points = phrases![south < 0 => "north", south > 0 => "south", east > 0 => "east", east < 0 => "west"];
    prose![!points.is_empty() => format!("{}, {}", points.join("-"), percent(biome.current_strength))]
}

/// What springs up in each biome, per 10,000 cells so that the numbers can be read.
pub fn natives(subject: &Subject, page: &mut Page) {
    let row = |&(_, biome): &(usize, &Biome)| {
        let natives = biome.natives.iter().filter(|&&(_, rate)| rate > 0.0).map(|&(native, rate)| {
            let name = match native {
                Native::Species(position) => &subject.model.species[position].name,
                Native::Item(position) => &subject.model.items[position].name,
            };
            let expected = figure(10_000.0 * rate / subject.time(1));
            format!("{} {expected}", escape(name))
        });
        vec![escape(&biome.name), natives.collect::<Vec<_>>().join(", ")]
    };
    let expected = format!("expected per 10,000 cells and {}", subject.unit());
    page.table(&["biome", &expected], subject.biomes.iter().map(row).filter(|row| !row[1].is_empty()));
}
