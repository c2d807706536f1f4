//! A species that is controlled from Python, for `ecotone.rl`. Its runs are not recorded, since no replay could repeat
//! choices that were made outside.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use ecotone::engine::mechanisms::mating::Mating;
use ecotone::engine::{Expression, Observing, Role};
use ecotone::lab::runner::{Observer, Runner};
use ecotone::scenario::{Diagnostic, Scenario};
use ecotone::store::Stopped;
use ecotone::{Bundle, Error};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;

use crate::columns::bytes;
use crate::errors::raise;
use crate::questions;
use crate::source::Source;
use crate::waiting::{lock, with_stop_flag};

/// A scenario and one of its species.
#[pyclass(frozen, module = "ecotone._native")]
pub struct Setup {
    scenario: Arc<Scenario>,
    files: Bundle,
    kind: usize,
}

#[pymethods]
impl Setup {
    #[new]
    fn new(py: Python, source: Source, species: &str) -> PyResult<Self> {
        let load = || {
            let (scenario, files) = source.load()?;
            let kind = questions::kind(&scenario, species)?;
            if !scenario.model().animals.contains(&kind) {
                return Err(Error::BadInput(format!("`{species}` is a plant, and has no mind to control")));
            }
            Ok(Self { scenario: scenario.into(), files, kind })
        };
        py.detach(load).map_err(raise)
    }

    /// The fields of `ecotone.rl._species.Species`, as JSON.
    fn profile(&self) -> String {
        let (model, species) = (self.scenario.model(), &self.scenario.model().species[self.kind]);
        let settings: toml::Table = self.scenario.resolved().parse().expect("it has been written as TOML");
        let name = |&kind: &usize| &model.species[kind].name;
        let whose_carcass =
            |&item: &usize| model.species.iter().find(|own| own.carcass.is_some_and(|own| own.kind == item));
        let items = species.diet.items.iter().filter(|item| whose_carcass(item).is_none());
        let food = species.diet.prey.iter().map(name).chain(items.map(|&item| &model.items[item].name));
        let memories = species.variables.iter().filter(|own| own.role == Role::Memory);
        json!({
            "name": species.name,
            "founders": species.founders.count,
            "mind": settings["animals"][&species.name]["mind"],
            "mates": species.has::<Mating>(),
            "has_sexes": species.has_sexes,
            "has_hunger": species.meters[0].is_some(),
            "has_thirst": species.meters[1].is_some(),
            "has_health": species.has_health,
            "food": Vec::from_iter(food),
            "carrion": Vec::from_iter(species.diet.items.iter().filter_map(whose_carcass).map(|own| &own.name)),
            "enemies": Vec::from_iter(species.enemies.iter().map(name)),
            "senses": Vec::from_iter(species.senses.iter().map(|own| &own.name)),
            "memories": Vec::from_iter(memories.map(|own| &own.name)),
            "layers": Vec::from_iter(model.layers.iter().map(|own| &own.name)),
            "words": Vec::from_iter(self.scenario.words(Some(self.kind)).into_iter().map(|word| word.name)),
        })
        .to_string()
    }

    /// Each with the keys of the setting that it is about.
    fn warnings(&self) -> Vec<(Vec<String>, String)> {
        self.scenario.warnings().iter().map(|own| (own.path().to_vec(), own.to_string())).collect()
    }

    /// Raises what is wrong with an expression, if anything is.
    fn check(&self, expression: &str) -> PyResult<()> {
        self.scenario.expression(self.kind, expression).map(drop).map_err(raise)
    }

    /// The tick of a time, or else of the scenario's own end.
    fn end(&self, until: Option<&str>) -> PyResult<u32> {
        until
            .map_or(Ok(self.scenario.length()), |until| self.scenario.clock().parse_end(until))
            .map_err(raise)
    }

    /// `memory` holds each animal's action, and `expressions` are what [`Episode::read`] gives.
    fn start(
        &self,
        py: Python,
        seed: u64,
        end: u32,
        memory: &str,
        expressions: Vec<String>,
        threads: usize,
    ) -> PyResult<Episode> {
        let Self { scenario, files, kind } = self;
        let mut variables = scenario.model().species[*kind].variables.iter();
        let variable = variables
            .position(|own| own.role == Role::Memory && own.name == memory)
            .ok_or_else(|| raise(Error::BadInput(format!("there is no memory `{memory}`"))))?;
        let start = || {
            let start = scenario.start(seed, Observing::Events, files)?;
            Ok::<_, Diagnostic>(Episode {
                runner: Runner { threads, ..Runner::new(start.simulation, end) }.into(),
                scenario: scenario.clone(),
                kind: *kind,
                variable,
                expressions,
                compiled: Mutex::default(),
                warnings: start.warnings,
            })
        };
        py.detach(start).map_err(raise)
    }
}

/// One run of a [`Setup`].
#[pyclass(frozen, module = "ecotone._native")]
pub struct Episode {
    runner: Mutex<Runner>,
    scenario: Arc<Scenario>,
    kind: usize,
    variable: usize,
    expressions: Vec<String>,
    /// By variant of the rules, since an event may change a parameter or a sense that they read.
    compiled: Mutex<HashMap<u32, Vec<Expression>>>,
    /// What looks wrong with its map.
    #[pyo3(get)]
    warnings: Vec<String>,
}

/// The births and deaths of one species during a step.
#[derive(Default, IntoPyObject)]
struct Fates {
    /// An id for each young that it had.
    parents: Vec<u64>,
    /// By id.
    causes: HashMap<u64, String>,
}

struct Registrar<'a> {
    kind: usize,
    fates: Fates,
    must_stop: &'a AtomicBool,
}

impl Observer for Registrar<'_> {
    fn allows_tick(&mut self, _: &Runner) -> bool {
        !self.must_stop.load(Ordering::Relaxed)
    }

    fn after_tick(&mut self, Runner { simulation, .. }: &Runner) -> Result<(), String> {
        let events = simulation.events().expect("an episode keeps its events");
        for birth in events.births.iter().filter(|birth| birth.species == self.kind) {
            let (mother, father) = (birth.mother, birth.father);
            self.fates.parents.extend(mother.into_iter().chain(father.filter(|_| father != mother)));
        }
        for death in events.deaths.iter().filter(|death| death.species == self.kind) {
            self.fates.causes.insert(death.id, simulation.model().cause_name(death.cause).to_owned());
        }
        Ok(())
    }
}

#[pymethods]
impl Episode {
    /// Gives each of some animals its action, and plays some ticks, or fewer if the run ends. `ids` are in order, and both
    /// they and `actions` are native 64-bit integers.
    fn step(&self, py: Python, ids: &[u8], actions: &[u8], ticks: u32) -> PyResult<Fates> {
        let (ids, actions) = (ids.as_chunks().0, actions.as_chunks().0);
        let work = |must_stop: &AtomicBool| {
            let runner = &mut *lock(&self.runner);
            runner.simulation.set_memory(self.kind, self.variable, |id| {
                let at = ids.binary_search_by_key(&id, |&own| u64::from_ne_bytes(own)).ok()?;
                Some(i64::from_ne_bytes(*actions.get(at)?) as f64)
            });
            let mut registrar = Registrar { kind: self.kind, fates: Fates::default(), must_stop };
            let goal = runner.until.min(runner.tick().saturating_add(ticks));
            runner.advance_to(goal, &|| 0.0, &mut [&mut registrar]).map_err(Error::Failure)?;
            runner
                .why_undefined(self.scenario.clock())
                .map_or(Ok(registrar.fates), |cause| Err(Error::BadInput(cause)))
        };
        with_stop_flag(py, work, |_| Ok(()))
    }

    /// The ids of the living, in order, and a row of values for each.
    fn read<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyByteArray>, Bound<'py, PyByteArray>)> {
        let read = || {
            let (runner, mut compiled) = (lock(&self.runner), lock(&self.compiled));
            let variant = runner.simulation.world().variant();
            let compile = |text: &String| self.scenario.expression_in(variant, self.kind, text);
            let expressions = match compiled.entry(variant) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(self.expressions.iter().map(compile).collect::<Result<_, _>>()?)
                }
            };
            Ok::<_, Diagnostic>(questions::evaluate(&runner.simulation, self.kind, expressions))
        };
        let (ids, values) = py.detach(read).map_err(raise)?;
        Ok((bytes(py, &ids, |id| id.to_ne_bytes())?, bytes(py, &values, |value| value.to_ne_bytes())?))
    }

    /// The time, and why the run is over, if it is.
    fn status(&self, py: Python) -> (f64, Option<&'static str>) {
        py.detach(|| {
            let runner = lock(&self.runner);
            (self.scenario.clock().time(runner.tick()), runner.stopped().map(Stopped::name))
        })
    }

    fn alive(&self, py: Python) -> Vec<(String, u64)> {
        py.detach(|| questions::alive(&lock(&self.runner).simulation))
    }

    fn digest(&self, py: Python) -> String {
        py.detach(|| lock(&self.runner).simulation.world().digest().to_string())
    }
}
