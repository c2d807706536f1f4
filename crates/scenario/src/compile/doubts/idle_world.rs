//! The settings of the clock, the map, plants, biomes and events that nothing would make use of.

use ecotone_engine::{Form, ItemKind, Model, Native, Stock};
use toml::{Table, Value};

use super::idle::{IdleSettings, Reasons};
use crate::compile::changes::start_only;
use crate::place::Place;
use crate::settings::{
    BiomeSettings, EventSettings, FieldSettings, MaterialSettings, PlantSettings, Settings, SpawnSettings,
    Turns,
};

pub(super) fn review(settings: &Settings, model: &Model, root: &Place, idle: &mut IdleSettings) {
    let mut reasons = Reasons::default();
    let (turns, has_natives) =
        (settings.time.turns, model.biomes.iter().any(|biome| !biome.natives.is_empty()));
    let has_genes = model.species.iter().any(|species| {
        !species.loci.is_empty()
            || !species.tapes.is_empty()
            || species.network.is_some()
            || species.genome.is_some()
    });
    reasons.add(
        "time.order",
        turns != Turns::BySpecies,
        "species do not take turns",
        "set `turns = \"by-species\"`",
    );
    reasons.add(
        "time.batches",
        turns != Turns::Batches,
        "turns are not taken in batches",
        "set `turns = \"batches\"`",
    );
    reasons.add("evolution", !has_genes, "no species has genes", "give one `genes`");
    reasons.add("natives", !has_natives, "no biome has natives", "give a biome `natives` and `fertility`");
    of_map(settings, model, root, &mut reasons);
    idle.review(root, settings, &[Settings::default()], &reasons);
    if settings.map.is_tiled() && settings.scale.0 != 1.0 {
        let warning = root
            .at("scale")
            .fault("tiles keep their size, so this changes densities", "change `founders`, or the tiles");
        idle.note(&root.at("scale"), "scale", Some(warning));
    }

    let item =
        |name: &str| model.items.iter().position(|item| item.name == name).expect("it has been compiled");
    for (name, plant) in settings.plants.iter() {
        let reasons = of_item(model, item(name), plant.spawn.0.as_ref());
        idle.review(&root.at("plants").at(name), plant, &[PlantSettings::default()], &reasons);
    }
    for (name, field) in settings.fields.iter() {
        let reasons = of_item(model, item(name), None);
        idle.review(&root.at("fields").at(name), field, &[FieldSettings::default()], &reasons);
    }
    for (name, material) in settings.materials.iter() {
        let reasons = of_item(model, item(name), material.spawn.0.as_ref());
        idle.review(&root.at("materials").at(name), material, &[MaterialSettings::default()], &reasons);
    }
    for (name, biome) in settings.biomes.iter() {
        let reasons = of_biome(settings, biome, root);
        idle.review(&root.at("biomes").at(name), biome, &[BiomeSettings::default()], &reasons);
    }
    for (name, event) in settings.events.iter() {
        let reasons = of_event(settings, event);
        idle.review(&root.at("events").at(name), event, &[EventSettings::default()], &reasons);
    }
}

/// Whether a setting belongs to a scenario over which another setting was laid later, and so is rightly left over.
fn is_overruled(root: &Place, key: &str, by: &str) -> bool {
    let [own, other] = [key, by].map(|key| &root.root.nearest(&Vec::from_iter(key.split('.'))).origin.source);
    !own.is_option && own.name != other.name
}

/// Whether a file has taken the place of the ground that a setting was written for.
fn is_replaced(settings: &Settings, root: &Place, key: &str) -> bool {
    settings.map.file().is_some() && is_overruled(root, key, "map.file")
}

/// A tile map that gives a relief, and its biomes heights, is ready for an elevation file to take its place.
fn is_ready_for_heights(settings: &Settings, root: &Place) -> bool {
    root.at("map").at("relief").node().is_some()
        && settings.biomes.iter().any(|(_, biome)| biome.heights.is_some())
}

fn of_map(settings: &Settings, model: &Model, root: &Place, reasons: &mut Reasons) {
    let map = &settings.map;
    let (is_tiled, has_file) = (map.is_tiled(), map.file().is_some() && !map.is_tiled());
    let (is_flat, is_island) = (map.is_flat(), map.is_island());
    reasons.add("map.unit", !settings.has_grid_files(), "no layer comes from a file", "remove it");
    for key in "map.shape map.size map.cell map.relief map.sea_level map.seed map.trees map.rocks map.land map.lakes map.scale map.crop map.ponds map.nodata".split(' ') {
        reasons.add(key, settings.has_grid_files(), "the layers' files give the ground", "remove it");
    }
    for key in ["map.land", "map.feature_size", "map.lakes", "map.lake_size"] {
        let is_idle = !is_island && !is_replaced(settings, root, key);
        reasons.add(
            key,
            is_idle,
            "it shapes a generated island, and the map is not one",
            "remove it; `map.ponds` gives a file lakes",
        );
    }

    // With as many ponds as lakes, a scenario is ready for a file to take the place of its island.
    let is_ready_for_a_file = is_island
        && root.at("map").at("lakes").node().is_some()
        && (map.ponds == map.lakes || is_overruled(root, "map.ponds", "map.lakes"));
    let cause = "it is for an elevation file, and the map is not one";
    reasons.add(
        "map.ponds",
        !has_file && !is_ready_for_a_file,
        cause,
        "use `map.lakes` on a generated island",
    );
    reasons.add(
        "map.scale map.nodata map.crop map.pixel_metres map.level_metres",
        !has_file,
        cause,
        "give `map.file`, or remove this",
    );
    reasons.add(
        "map.pixel_metres map.level_metres",
        !map.scale,
        "the file is fitted to `size` and `relief`",
        "set `map.scale = true`",
    );
    for key in ["map.size", "map.relief"] {
        reasons.add(
            key,
            has_file && map.scale && !is_overruled(root, key, "map.scale"),
            "the file keeps its real metres",
            "remove it, or `map.scale`",
        );
    }
    let (cause, remedy) = ("the tiles give the ground", "change the tiles");
    for key in ["map.shape", "map.trees", "map.rocks", "map.seed", "map.sea_level"] {
        reasons.add(key, is_tiled && !is_replaced(settings, root, key), cause, remedy);
    }
    for key in ["map.size", "map.relief", "map.max_slope"] {
        let is_left_over = is_ready_for_heights(settings, root) || is_replaced(settings, root, key);
        reasons.add(key, is_tiled && !is_left_over, cause, remedy);
    }
    reasons.add(
        "map.relief map.sea_level map.max_slope",
        is_flat,
        "the ground is flat",
        "set `map.shape = \"island\"`",
    );
    let is_bare = map.trees.0 == 0.0 && map.rocks.0 == 0.0;
    reasons.add(
        "map.seed",
        is_flat && is_bare,
        "nothing on this map is placed by chance",
        "use `--seed` to fix a run",
    );
    reasons.add("map.lake_size", is_island && map.lakes.0 == 0, "there are no lakes", "raise `map.lakes`");
    let is_thirsty = model.species.iter().any(|species| species.meters[Stock::Water as usize].is_some());
    reasons.add("map.drinkable", !is_thirsty, "no species has thirst", "switch `thirst` on");
}

fn of_item(model: &Model, kind: usize, spawn: Option<&SpawnSettings>) -> Reasons<'static> {
    let item: &ItemKind = &model.items[kind];
    let eaters =
        || model.species.iter().filter(|species| species.feeds() && species.diet.items.contains(&kind));
    let mut natives = model.biomes.iter().flat_map(|biome| &biome.natives);
    let appears = spawn.is_some() || natives.any(|(native, _)| *native == Native::Item(kind));
    let is_never_edible =
        item.edible_from > item.new_stock.max(if item.regrowth > 0 { item.regrows_to } else { 0 });
    let mut reasons = Reasons::default();
    let (cause, remedy) = ("nothing eats it", "name it in the `eats` of a species that has hunger");
    let is_uneaten = eaters().next().is_none();
    reasons.add("yield survives_grazing spawn.delay_per_meal", is_uneaten, cause, remedy);
    let may_wither =
        item.growth.as_ref().is_some_and(|own| own.term().constant().is_none_or(|factor| factor < 0.0));
    let is_always_full =
        item.form == Form::Plant && is_uneaten && item.regrows_to <= item.new_stock && !may_wither;
    reasons.add("growth regrowth regrows_to edible_from", is_always_full, cause, remedy);
    reasons.add(
        "yield",
        eaters().all(|species| species.diet.has_fixed_meals),
        "all who eat it gain a fixed `meal`",
        "change that",
    );
    reasons.add(
        "food",
        is_never_edible,
        "it never holds `edible_from`, so animals overlook it",
        "lower `edible_from`",
    );
    reasons.add("growth regrows_to", item.regrowth == 0, "it does not regrow", "raise `regrowth`");
    reasons.add("limit limit_counts", !appears, "no new ones appear by themselves", "switch `spawn` on");
    reasons.add(
        "spawn.delay_per_meal",
        item.survives_grazing,
        "it survives grazing, so none is ever eaten up",
        "remove one of the two",
    );
    reasons.add(
        "founder_area",
        item.supply.as_ref().is_some_and(|supply| supply.founders == 0),
        "it has no founders",
        "raise `founders`",
    );
    reasons.add(
        "decay becomes",
        item.form == Form::Material && item.new_stock == 0,
        "a lump without food never changes",
        "raise `food`",
    );
    reasons.add("becomes", item.decay == 0, "it does not decay", "raise `decay`");
    reasons
}

fn of_biome(settings: &Settings, biome: &BiomeSettings, root: &Place) -> Reasons<'static> {
    let is_tiled = settings.map.is_tiled();
    let mut reasons = Reasons::default();
    reasons.add("fertility", biome.natives.is_empty(), "the biome has no natives", "give it `natives`");
    reasons.add("natives", biome.fertility.0 == 0.0, "the biome has no fertility", "raise `fertility`");
    reasons.add(
        "current_strength",
        biome.current.is_none(),
        "the biome has no current",
        "give it a `current`",
    );
    reasons.add(
        "symbol",
        !is_tiled && settings.map.file().is_none() && biome.heights.is_none(),
        "the map is not made of tiles",
        "give the biome `heights`",
    );
    let has_own_tiles = is_tiled && settings.map.file().is_none();
    reasons.add(
        "heights",
        has_own_tiles && !is_ready_for_heights(settings, root),
        "the tiles give each cell its biome",
        "use its `symbol`",
    );
    reasons
}

/// Whether every value of a change is the one in force.
fn is_within(change: &Table, in_force: &Table) -> bool {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    change.iter().all(|(key, value)| match (value, in_force.get(key)) {
        (Value::Table(inner), Some(Value::Table(own))) => is_within(inner, own),
        (_, Some(own)) => value == own || (number(value).is_some() && number(value) == number(own)),
        (_, None) => false,
    })
}

fn of_event(settings: &Settings, event: &EventSettings) -> Reasons<'static> {
    let changes = settings.events.iter().filter(|(_, event)| event.set.is_some()).count();
    let is_alone_and_idle =
        changes == 1 && event.set.as_ref().is_some_and(|set| is_within(set, &settings.to_table()));
    let spares_all =
        event.catastrophe.as_ref().is_some_and(|own| own.animals.0 == 0.0 && own.plants.0 == 0.0);
    let mut reasons = Reasons::default();

    reasons.add("until", event.every.is_none(), "the event does not repeat", "give it `every`");
    let has_releases = settings.events.iter().any(|(_, event)| event.release.is_some());
    reasons.add(
        "set",
        event.set.as_ref().is_some_and(|set| start_only(set, has_releases).is_some()),
        "it sets heights, a symbol or how founders start, which count only when the world is made",
        "take that setting out of it",
    );
    reasons.add("set", is_alone_and_idle, "the settings have these values already", "change one");
    reasons.add(
        "catastrophe",
        spares_all,
        "it spares both animals and plants",
        "raise one of the two chances",
    );
    reasons
}
