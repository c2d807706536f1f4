//! A loaded scenario, and how a run starts from it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ecotone_engine::{Model, Observing, SharedGround, Simulation, Species};
use ecotone_landscape::Landscape;
use ecotone_scenarios::BUILT_IN;

use crate::calendar::Calendar;
use crate::clock::Clock;
use crate::compile::{
    NamedTrait, calendar, check_tick, compile, derive_defaults, doubts, has_young, named_traits,
};
use crate::diagnostic::Diagnostic;
use crate::document::{Files, Node, Value, resolve};
use crate::draft::{Draft, Options, prepare};
use crate::folders::Folders;
use crate::founder_files::FounderFiles;
use crate::mechanisms::optional::{OddContext, OddPart};
use crate::place::Place;
use crate::settings::{FORMAT, Settings};
use crate::setup;

/// Less than any animal takes, so that no world that would fit is refused.
const BYTES_PER_ANIMAL: f64 = 150.0;

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) document: Node,
    pub(crate) settings: Settings,
    pub(crate) overrides: Vec<(String, String)>,
    pub(crate) model: Model,
    pub(crate) variants: crate::compile::VariantSettings,
    pub(crate) clock: Clock,
    pub(crate) calendar: Option<Calendar>,
    pub(crate) length: u32,
    pub(crate) census_every: u32,
    /// Finding them is most of the work of loading, and the runs of a fit or an experiment never ask.
    pub(crate) warnings: OnceLock<Vec<Diagnostic>>,
    /// Those whose values have been written into it.
    pub(crate) series_files: Vec<PathBuf>,
    pub(crate) founder_files: FounderFiles,
}

/// A map that is ready for runs to start on. Those who share one pay for it once.
#[derive(Clone, Debug)]
pub struct SharedMap {
    ground: SharedGround,
    notes: Vec<String>,
    warnings: Vec<String>,
}

/// A run at tick 0, with what the user should be told about its map.
#[derive(Debug)]
pub struct Start {
    /// The run.
    pub simulation: Simulation,
    /// What was done to make the map.
    pub notes: Vec<String>,
    /// What looks wrong with it.
    pub warnings: Vec<String>,
}

impl Scenario {
    /// Loads a built-in scenario by name, or else a file by path.
    pub fn load(name_or_path: &str, options: &Options, files: &dyn Files) -> Result<Self, Diagnostic> {
        Self::of_draft(&Draft::load(name_or_path, files)?, options, files)
    }

    /// The same for one that has been read already.
    pub fn of_draft(draft: &Draft, options: &Options, files: &dyn Files) -> Result<Self, Diagnostic> {
        let scenario = Self::build(draft, options, files)?;
        scenario.check_tick().and(scenario.check_founder_files()).map(|()| scenario)
    }

    /// Loads a scenario from its text.
    pub fn parse(name: &str, text: &str, options: &Options, files: &dyn Files) -> Result<Self, Diagnostic> {
        Self::of_draft(&Draft::parse(name, text, files)?, options, files)
    }

    /// Loads the text that came with a run. That run has been made, so a tick that is too long is only a warning.
    pub fn of_run(name: &str, text: &str, files: &dyn Files) -> Result<Self, Diagnostic> {
        Self::build(&Draft::parse(name, text, files)?, &Options::default(), files)
    }

    fn check_tick(&self) -> Result<(), Diagnostic> {
        check_tick(&self.model, self.settings.map.cell(), &Place::root(&self.document, self.clock))
    }

    fn check_founder_files(&self) -> Result<(), Diagnostic> {
        self.founder_files.fault.clone().map_or(Ok(()), Err)
    }

    fn build(draft: &Draft, options: &Options, files: &dyn Files) -> Result<Self, Diagnostic> {
        let (mut document, overrides) = draft.changed(options)?;
        let series_files = crate::series::write_in(&mut document, files)?;
        let (given, clock) = prepare(&mut document)?;
        let before = if options.set.is_empty() { &[] } else { draft.lives() };
        let settings = derive_defaults(&mut document, &given, clock, before)?;
        let root = Place::root(&document, clock);
        let time = root.at("time");
        let length = clock.end(settings.time.length).map_err(|fault| time.at("length").blame(fault))?;
        let census_every =
            time.at("census_every").period(settings.time.census_every)?.round().max(1.0) as u32;
        crate::series::check(&settings, length, &root)?;
        let (mut model, variants) = compile(&settings, &root)?;
        let calendar = calendar(&settings, &root)?;
        let founder_files = FounderFiles::read(&settings, &mut model, &root, files);
        Ok(Self {
            name: draft.name.clone(),
            document,
            settings,
            overrides,
            model,
            variants,
            clock,
            calendar,
            length,
            census_every,
            warnings: OnceLock::new(),
            series_files,
            founder_files,
        })
    }

    /// Makes the map and places the founders.
    pub fn start(&self, seed: u64, observing: Observing, files: &dyn Files) -> Result<Start, Diagnostic> {
        self.start_on(self.landscape(seed, files)?, seed, observing)
    }

    /// Makes the map.
    pub fn landscape(&self, seed: u64, files: &dyn Files) -> Result<Landscape, Diagnostic> {
        let root = Place::root(&self.document, self.clock);
        if self.settings.has_grid_files() {
            return crate::grids::build(&self.settings, self.map_file(), &root, files);
        }
        crate::map::build(&self.settings, self.map_file().as_deref(), seed, &root.at("map"), files)
    }

    /// Places the founders on a map that [`Self::landscape`] has made.
    pub fn start_on(
        &self,
        landscape: Landscape,
        seed: u64,
        observing: Observing,
    ) -> Result<Start, Diagnostic> {
        self.start_in(&self.share(landscape), seed, observing)
    }

    /// Makes such a map ready for many runs.
    pub fn share(&self, Landscape { terrain, notes, warnings }: Landscape) -> SharedMap {
        SharedMap { ground: SharedGround::new(&self.model, terrain), notes, warnings }
    }

    /// Places the founders on a shared map, of any scenario that [has its map](Self::has_map_of).
    pub fn start_in(&self, map: &SharedMap, seed: u64, observing: Observing) -> Result<Start, Diagnostic> {
        let (root, file) = (Place::root(&self.document, self.clock), self.map_file());
        self.check_memory(&root).and(self.check_founder_files())?;
        let found = map.warnings.iter().chain(&map.notes).filter(|_| file.is_some());
        let simulation = Simulation::start_on(self.model.clone(), &map.ground, seed, observing)
            .map_err(|error| setup::explain(&error, &self.settings, &root).after(found))?;
        if let Some(undefined) = simulation.world().undefined() {
            return Err(root
                .along(&undefined.setting)
                .blame(Diagnostic::new(format!("at the start, {undefined}")).remedy(undefined.remedy())));
        }
        setup::check_patches(&simulation, &self.settings, &root)?;
        let warnings = map.warnings.iter().cloned().chain(setup::doubts(&simulation, file.is_some()));
        Ok(Start { warnings: warnings.collect(), simulation, notes: map.notes.clone() })
    }

    /// The elevation or tile file that it runs on, if any, as [`Files`] is asked for it.
    pub fn map_file(&self) -> Option<PathBuf> {
        let folder = &self.document.nearest(&["map", "file"]).origin.source.folder;
        self.settings.map.file().map(|file| resolve(folder, file))
    }

    /// That, and then the file of each of its layers that has any.
    pub fn map_files(&self) -> Vec<PathBuf> {
        self.map_file().into_iter().chain(self.grid_files().into_iter().map(|own| own.path)).collect()
    }

    fn grid_files(&self) -> Vec<crate::grids::GridFile> {
        crate::grids::grid_files(&self.settings, &Place::root(&self.document, self.clock))
    }

    /// The files from which its founders take their genomes.
    pub fn founder_files(&self) -> &[PathBuf] {
        &self.founder_files.paths
    }

    /// The ancestry that the founders of a species have from a `.trees` file.
    #[cfg(not(target_family = "wasm"))]
    pub fn prehistory(&self, kind: usize) -> Option<&ecotone_genomics::Prehistory> {
        self.founder_files.prehistories.get(&kind).map(|own| &**own)
    }

    /// What one world unit is on the ground, if that is known.
    pub fn map_unit(&self) -> Option<&'static str> {
        let map = &self.settings.map;
        self.settings
            .has_grid_files()
            .then(|| map.unit.symbol())
            .or((map.file().is_some() && map.scale).then_some("m"))
    }

    /// The number below which a species is reported as having fallen, if it has one.
    pub fn threshold(&self, kind: usize) -> Option<u32> {
        Some(self.settings.species().nth(kind)?.2.threshold?.0)
    }

    /// Whether every seed makes the same map.
    pub fn has_fixed_map(&self) -> bool {
        let map = &self.settings.map;
        let is_plain = !map.is_island() && map.trees.0 + map.rocks.0 == 0.0 && map.ponds.0 == 0;
        self.settings.has_grid_files() || map.is_tiled() || map.seed.is_some() || is_plain
    }

    /// Those of its files and its map, to be left out of anything that is passed on.
    pub fn folders(&self) -> Folders {
        let (mut folders, mut names) = (Folders::default(), BTreeSet::new());
        self.document.sources(&mut names);
        let files = names.into_iter().chain(self.settings.map.file()).map(PathBuf::from);
        let layers = Vec::from_iter(self.settings.layers.iter().map(|(_, own)| own.whole()));
        let of_layers = layers.iter().flat_map(|own| own.all_files()).map(|(_, file)| PathBuf::from(file));
        files
            .chain(of_layers)
            .chain(self.map_files())
            .chain(self.series_files.clone())
            .chain(self.founder_files.paths.clone())
            .chain(
                self.settings
                    .species()
                    .filter_map(|(.., own)| own.genome.0.as_ref()?.founder_file.as_ref().map(PathBuf::from)),
            )
            .for_each(|file| folders.add(&file));
        folders
    }

    /// Refuses a world that cannot fit. Otherwise the system would lend the memory, and end the process when it is used.
    fn check_memory(&self, root: &Place) -> Result<(), Diagnostic> {
        let of_species = |own: &Species| {
            f64::from(own.founders.count)
                * (BYTES_PER_ANIMAL
                    + (8 * (own.loci.len() + own.variables.len())
                        + own.network.as_ref().map_or(0, |network| network.bytes()))
                        as f64)
        };
        let bytes: f64 = self.model.species.iter().map(of_species).sum();
        let cause =
            || format!("the founders need over {:.1} GB of memory, which is more than there is", bytes / 1e9);
        let mut trial = Vec::<u8>::new();
        let has_room = trial.try_reserve_exact(bytes as usize).is_ok();
        std::hint::black_box(&trial);
        has_room
            .then_some(())
            .ok_or_else(|| root.at("animals").fault(cause(), "lower `founders`, or `scale`"))
    }

    /// About how many cells its map has. One from a file may have more.
    pub fn cells(&self) -> f64 {
        let (map, scale) = (&self.settings.map, self.settings.scale.0);
        let area = map.size.0.iter().map(|side| side.0).product::<f64>() * scale;
        if map.is_tiled() {
            map.tiles.as_ref().map_or(0, String::len) as f64
        } else {
            area / (map.cell() * map.cell())
        }
    }

    /// The keys that both scenarios leave to a default, which other settings make differ.
    pub fn defaults_unlike(&self, other: &Self) -> Vec<String> {
        let keys = self.document.defaults_unlike(&other.document);
        keys.into_iter().filter(|key| key != "time.length").collect()
    }

    /// Whether it makes the same map as another, from the same seed and files.
    pub fn has_map_of(&self, other: &Self) -> bool {
        let [own, theirs] =
            [self, other].map(|Self { settings, .. }| (&settings.map, settings.scale, &settings.biomes));
        own == theirs && self.grid_files() == other.grid_files()
    }

    /// The built-in name, or the file's name without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its title or, if it has none, its name.
    pub fn title(&self) -> &str {
        if self.settings.title.is_empty() { &self.name } else { &self.settings.title }
    }

    /// Its description, which may be empty.
    pub fn description(&self) -> &str {
        &self.settings.description
    }

    /// The rules, as the engine takes them.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The traits of a species, by the names and in the units that users know.
    pub fn traits(&self, species: usize) -> Vec<NamedTrait> {
        let root = Place::root(&self.document, self.clock);
        self.settings.species().nth(species).map_or_else(Vec::new, |(.., own)| named_traits(own, &root))
    }

    /// What the optional mechanisms of a species say of it, for an ODD description.
    pub fn odd_phrases(&self, kind: usize, odd: &OddContext) -> Vec<(OddPart, String)> {
        let species = &self.model.species[kind];
        let optional = self.settings.species().nth(kind).into_iter().flat_map(|(.., own)| own.optional());
        optional.flat_map(|own| own.describe(species, has_young(species), odd)).collect()
    }

    /// The text that it was read from, without the options.
    pub fn text(&self) -> &str {
        &self.document.origin.source.text
    }

    /// Its unit of time and its tick.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Its days and years, if it has them.
    pub fn calendar(&self) -> Option<&Calendar> {
        self.calendar.as_ref()
    }

    /// Its own length, in ticks.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Ticks between censuses.
    pub fn census_every(&self) -> u32 {
        self.census_every
    }

    /// The keys that options changed, each with its value as it was given.
    pub fn overrides(&self) -> &[(String, String)] {
        &self.overrides
    }

    /// What is allowed, but is unlikely to be meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.warnings.get_or_init(|| {
            let mut all = doubts(&self.settings, &self.model, &Place::root(&self.document, self.clock));
            all.extend(self.founder_files.warnings.iter().cloned().chain(self.check_tick().err()));
            all
        })
    }

    /// The text of a copy to edit, with its comments. If the original names other files by relative paths, which
    /// a copy elsewhere would not find, the copy extends it instead. `here` is the absolute working folder.
    pub fn copy(&self, here: &Path) -> String {
        let source = &self.document.origin.source;
        let parent = self.document.child("extends").map(|node| &node.value);
        let extends_file =
            matches!(parent, Some(Value::Text(parent)) if BUILT_IN.iter().all(|(name, _)| name != parent));
        if !extends_file
            && self.map_files().is_empty()
            && self.series_files.is_empty()
            && self.founder_files.paths.is_empty()
        {
            return source.text.clone();
        }
        let original = toml::Value::from(here.join(&source.name).to_string_lossy().as_ref());
        let comments: String = source.text.lines().map(|line| format!("# {line}\n")).collect();
        format!(
            "format = {FORMAT}\nextends = {original}\n\n# Settings made here replace those of the original:\n#\n{comments}"
        )
    }

    /// The scenario as one file, with what it extends, the options and the defaults written out.
    pub fn resolved(&self) -> String {
        toml::to_string(&Settings { extends: None, ..self.settings.clone() })
            .expect("settings hold only what TOML can")
    }
}
