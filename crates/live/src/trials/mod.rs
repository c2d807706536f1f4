//! Experiments and contests for a page. It keeps several workers busy, each on one run at a time, and then has one
//! judge the outcomes. A worker plays only when it is asked to, so to stop a job is to stop asking.

mod judging;
mod record;

use std::collections::BTreeMap;
use std::path::Path;

use ecotone_engine::{Form, Observing, Simulation, Stop};
use ecotone_lab::design::{Plan, Proposal};
use ecotone_lab::findings::at_moments;
use ecotone_lab::gather::Gatherer;
use ecotone_scenario::{Options, Scenario};
use record::{Record, Topic};
use serde_json::{Value, json};

use crate::history::head_count;
use crate::input::{check_size, read_scenario, read_seed};
use crate::protocol::{Job, MapMark, Payload, Request, Worked};
use crate::reply::{Refusal, in_words, reply};
use crate::uploads::UploadedFiles;

const MAX_REPLICATES: u32 = 100;

/// A worker answers after about this many updates of animals, or this many ticks.
const UPDATES_PER_ANSWER: u64 = 200_000;
const TICKS_PER_ANSWER: u32 = 500;

/// What a job's scenario is called, among the uploaded files and in messages.
const SCENARIO: &str = "the scenario";

/// Plays one run of a page's job at a time.
#[derive(Debug, Default)]
pub struct TrialWorker(Option<TrialRun>);

#[derive(Debug)]
struct TrialRun {
    number: u32,
    scenario: Scenario,
    simulation: Simulation,
    gatherer: Gatherer,
    /// The planned end, as a tick and as the plan's time.
    until: (u32, f64),
    /// By kind: its number by time.
    census: Vec<Vec<[f64; 2]>>,
}

impl TrialWorker {
    /// Whether a request is for a trial worker.
    pub fn takes(request: &Request) -> bool {
        matches!(request, Request::Begin { .. } | Request::Work | Request::Judge { .. })
    }

    /// The packet that answers a request, with the bytes that came with it.
    pub fn answer(&mut self, request: &Request, bytes: &[u8], uploads: &UploadedFiles) -> Vec<u8> {
        reply(|payload| match request {
            Request::Begin { job, number } => {
                self.0 = None;
                self.0 = Some(TrialRun::begin(job, *number, uploads)?);
                Ok(Value::Null)
            }
            Request::Work => Ok(json!(self.work(payload)?)),
            Request::Judge { job } => Ok(json!(judging::judge(&job.plan(uploads)?.0, &job.rivals, bytes)?)),
            _ => Err("This request is not for a trial worker.".to_owned()),
        })
    }

    fn work(&mut self, payload: &mut Payload) -> Result<Worked, Refusal> {
        let run = self.0.as_mut().ok_or("No run has been begun.")?;
        run.play();
        let share = f64::from(run.simulation.world().tick()) / f64::from(run.until.0);
        let Some(done) = self.0.take_if(|run| run.is_over()) else {
            return Ok(Worked { share, outcome: None });
        };
        let bytes = postcard::to_extend(&done.finish(), Vec::new()).map_err(|error| error.to_string())?;
        Ok(Worked { share: 1.0, outcome: Some(payload.add::<u8>(bytes)) })
    }
}

impl Job {
    /// Refuses a file that has only the name of the world's map.
    fn check_map(&self, uploads: &UploadedFiles) -> Result<(), Refusal> {
        let Some(mark) = &self.map_mark else { return Ok(()) };
        let (scenario, seed) = (read_scenario(SCENARIO, &self.text, uploads)?, read_seed(&mark.seed)?);
        let file = scenario.map_file().unwrap_or_default();
        if !uploads.has(&file) {
            return Err(format!(
                "This world was made from {}. Drop that file on the page first.",
                file.display()
            ));
        }
        if MapMark::of(&scenario.landscape(seed, uploads).map_err(in_words)?.terrain, seed) != *mark {
            return Err(format!(
                "Another file named {} has been dropped since this world was made. Restart on it, or drop the first again.",
                file.display()
            ));
        }
        Ok(())
    }
    /// Its plan, and the files that the plan names.
    fn plan(&self, uploads: &UploadedFiles) -> Result<(Plan, UploadedFiles), Refusal> {
        if !(2..=MAX_REPLICATES).contains(&self.replicates) {
            return Err(format!("Choose from 2 to {MAX_REPLICATES} seeds."));
        }
        // The plan would find these faults too, but word them for a terminal.
        let control = read_scenario(SCENARIO, &self.text, uploads)?;
        check_size(&control)?;
        if self.until.as_ref().is_some_and(|until| !control.clock().parse_end(until).is_ok_and(|end| end > 0))
        {
            return Err("The length of a run must be a time above 0, such as 500.".to_owned());
        }
        let mut proposal = Proposal::of(SCENARIO);
        if let Some((key, value)) = &self.change {
            let set = vec![format!("{key}={}", value.trim())];
            let options = Options { set: set.clone(), ..Options::default() };
            let changed = Scenario::parse(SCENARIO, &self.text, &options, uploads).map_err(in_words)?;
            check_size(&changed)?;
            if changed.resolved() == control.resolved() {
                return Err("That is the value in the control. Choose another.".to_owned());
            }
            proposal.compare_with_control(set);
        }
        (proposal.replicates, proposal.until) = (Some(self.replicates), self.until.clone());
        let mut files = uploads.clone();
        files.put(&[Path::new(SCENARIO)], self.text.as_bytes());
        Ok((proposal.plan(read_seed(&self.seed)?, &files)?, files))
    }
}

impl TrialRun {
    fn begin(job: &Job, number: u32, uploads: &UploadedFiles) -> Result<Self, Refusal> {
        if number == 0 {
            job.check_map(uploads)?;
        }
        let (plan, files) = job.plan(uploads)?;
        let trial = plan.trials().nth(number as usize).ok_or("The job has no such run.")?;
        let scenario = plan.load(&plan.settings_of(trial, &[]), &files)?;
        let until = scenario.clock().parse_end(&plan.until.to_string()).map_err(in_words)?;
        let simulation =
            scenario.start(plan.seed_of(trial), Observing::Events, &files).map_err(in_words)?.simulation;
        let mut gatherer = Gatherer::new(&scenario, &simulation);
        gatherer.begin(&simulation, until);
        let census = vec![Vec::new(); crate::kinds::kind_count(simulation.model())];
        let mut run = Self { number, scenario, simulation, gatherer, until: (until, plan.until), census };
        run.take_census();
        Ok(run)
    }

    fn is_over(&mut self) -> bool {
        !self.gatherer.goes_on(&mut self.simulation, self.until.0)
    }

    fn play(&mut self) {
        let enough = self.simulation.world().updates() + UPDATES_PER_ANSWER;
        for _ in 0..TICKS_PER_ANSWER {
            if self.is_over() || self.simulation.world().updates() >= enough {
                break;
            }
            self.simulation.step();
            self.gatherer.observe(&self.simulation);
            if self.is_over() || self.simulation.world().tick().is_multiple_of(self.scenario.census_every()) {
                self.take_census();
            }
        }
    }

    fn take_census(&mut self) {
        let time = self.scenario.clock().time(self.simulation.world().tick());
        for (kind, census) in self.census.iter_mut().enumerate() {
            census.push([time, head_count(&self.simulation, kind).into()]);
        }
    }

    fn finish(self) -> Record {
        let Self { number, scenario, simulation, gatherer, until: (_, until), census } = self;
        let (model, time) = (simulation.model(), scenario.clock().time(simulation.world().tick()));
        let mut measures = gatherer.finish(&simulation).measures;

        let items = model.items.iter().map(|item| (item.form != Form::Carcass).then_some(&item.name));
        let names = model.species.iter().map(|species| Some(&species.name)).chain(items);
        let numbers = names.zip(&census).filter_map(|(name, census)| {
            Some(((name?.clone(), None), at_moments(until, name?, census, &measures).collect()))
        });
        let mut curves: BTreeMap<Topic, Vec<[f64; 2]>> = numbers.collect();
        for own in measures.iter().filter(|own| own.measure == "allele_mean") {
            curves.entry((own.species.clone(), own.gene.clone())).or_default().push([own.time, own.value]);
        }
        measures.retain(|measure| measure.time == 0.0 || measure.time == time);
        let animals = model.animals.iter().map(|&kind| &model.species[kind]);
        Record {
            number,
            hit_limit: simulation.stop() == Some(Stop::Limit),
            animals: animals.map(|species| species.name.clone()).collect(),
            curves,
            measures,
        }
    }
}
