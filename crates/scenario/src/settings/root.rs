//! The top level of a scenario.

use std::collections::BTreeMap;

use super::animal::AnimalSettings;
use super::biomes::{BiomeSettings, NativeSettings};
use super::calendar::CalendarSettings;
use super::events::EventSettings;
use super::expressions::{CodeOr, Number};
use super::layers::{LayerSettings, SeriesSettings};
use super::macros::{choice, table};
use super::map::MapSettings;
use super::quantities::{Count, Positive};
use super::resources::{FieldSettings, MaterialSettings, PlantSettings};
use super::shapes::{ByName, Name, Switch};
use super::time::TimeSettings;
use super::view::ViewSettings;

/// The version of the scenario format.
pub const FORMAT: u32 = 1;

table! {
    /// An Ecotone scenario.
    struct Settings {
        /// The version of the scenario format. Required, and first in the file.
        format: u32 = FORMAT,
        /// A built-in scenario or a file to start from. Tables merge key by key; other values replace.
        extends: Option<String> = None,
        /// One line, for lists and reports.
        title: String = String::new(),
        /// A paragraph, for reports.
        description: String = String::new(),
        /// Whether genes vary, are inherited and act.
        evolution: Evolution = Evolution::On,
        /// Multiplies the area, the founders, the lakes, spawn rates, plant limits and `max_animals`, so that densities stay.
        scale: Positive = Positive(1.0),
        /// The most animals alive at once. A birth past it stops the run. By default 250,000 or ten times
        /// the founders, whichever is more.
        max_animals: Option<Count> = None,
        /// Numbers that expressions read by name. `--set`, `--vary` and events reach them as `parameters.NAME`.
        parameters: BTreeMap<Name, Number> = BTreeMap::new(),
        /// The clock.
        time: TimeSettings = TimeSettings::default(),
        /// Days, nights and seasons, which expressions read and the viewer shows.
        calendar: Switch<CalendarSettings> = Switch(None),
        /// The ground.
        map: MapSettings = MapSettings::default(),
        /// How the viewer shows it. This never changes a run.
        view: ViewSettings = ViewSettings::default(),
        /// Kinds of cell, by name.
        biomes: ByName<BiomeSettings> = ByName::default(),
        /// Grids of numbers over the map, by name. An expression alone is the layer's `value`.
        layers: ByName<CodeOr<LayerSettings>> = ByName::default(),
        /// Numbers that change with time, such as the weather, by name. Expressions read them.
        series: ByName<SeriesSettings> = ByName::default(),
        /// What springs up in the biomes.
        natives: NativeSettings = NativeSettings::default(),
        /// Single plants without genes, by name.
        plants: ByName<PlantSettings> = ByName::default(),
        /// Plants that cover every cell, by name.
        fields: ByName<FieldSettings> = ByName::default(),
        /// Lifeless matter, by name.
        materials: ByName<MaterialSettings> = ByName::default(),
        /// The animals, by name.
        animals: ByName<AnimalSettings> = ByName::default(),
        /// Plants with genes, ages and offspring, by name. By default they have no mind, thirst or mating.
        flora: ByName<AnimalSettings> = ByName::default(),
        /// Settings that animals and flora share through `like` or `with`, by name.
        #[serde(skip_serializing)]
        templates: ByName<AnimalSettings> = ByName::default(),
        /// Whether anything may be done to the world from outside.
        interventions: bool = true,
        /// What is done to it at set times, by name. Events of the same moment happen in order of name.
        events: ByName<EventSettings> = ByName::default(),
    }
}

impl Settings {
    /// Whether any layer comes from a file, so that the world has the grid of one.
    pub fn has_grid_files(&self) -> bool {
        self.layers.iter().any(|(_, own)| own.whole().all_files().next().is_some())
    }

    /// Whether a layer gives any species its patches.
    pub fn has_patches_in(&self, layer: &str) -> bool {
        self.species().any(|(.., animal)| animal.patches.as_ref().is_some_and(|own| own.0 == layer))
    }
    /// The animals and then the flora, as the model orders them: the table that each is in, its name and its settings.
    pub fn species(&self) -> impl Iterator<Item = (&'static str, &str, &AnimalSettings)> {
        let tables = [("animals", &self.animals), ("flora", &self.flora)];
        tables.into_iter().flat_map(|(table, all)| all.iter().map(move |(name, own)| (table, name, own)))
    }
}

choice! {
    enum Evolution for ecotone_engine::Evolution {
        /// Genes vary, are inherited and act.
        On,
        /// No variation: every animal has the mean genes of the founders.
        Off,
        /// Genes vary and are inherited, but every animal lives as it does with "off".
        Neutral,
        /// Genes vary and act, but a child's are drawn afresh, as a founder's are.
        Shuffled,
    }
}

impl Settings {
    /// By way of its text, since a second serialiser of all the settings would add 25 KB to the site.
    pub fn to_table(&self) -> toml::Table {
        toml::to_string(self)
            .ok()
            .and_then(|text| text.parse().ok())
            .expect("settings hold only what TOML can")
    }
}
