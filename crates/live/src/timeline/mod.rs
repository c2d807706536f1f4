//! One run through time: its present, the past that can be gone back to, and the record that is kept of it.
//!
//! The past is never stored as frames. It is played again from a snapshot, with the commands of the log.

mod commands;
mod script;
mod snapshots;
mod travel;

use std::cell::OnceCell;

use ecotone_engine::{Observing, Simulation, Stop, Terrain};
use ecotone_scenario::{Landscape, Scenario, Start};
use snapshots::Snapshots;

use crate::archive::{Archive, LoggedCommand, Past, Progress};
use crate::family::Family;
use crate::feed::Feed;
use crate::history::History;
use crate::protocol::{End, MapMark, Recorded, Series, Subject, Topic};
use crate::reply::{Refusal, in_words};
use crate::setup::{Script, Setup};
use crate::sharing::source::Source;
use crate::uploads::UploadedFiles;

pub(crate) struct Timeline {
    pub setup: Setup,
    /// The scenario with the settings that have been changed by hand so far.
    pub rules: Scenario,
    pub simulation: Simulation,
    /// The earliest and the latest tick that can be shown.
    pub span: [u32; 2],
    pub until: u32,
    /// Whether it came from the archive, and so ends where its span does.
    pub is_stored: bool,
    /// The checkpoints of a stored run that cannot be replayed.
    pub only_checkpoints: Option<Vec<u32>>,
    pub record: Option<Recorded>,
    /// Why it is not recorded up to date.
    pub trouble: Option<String>,
    pub history: History,
    pub feed: Feed,
    pub family: Family,
    /// How often the ground or the rules have changed.
    pub world_changes: u32,
    pub step_seconds: f64,
    /// What a link or a file has yet to do to it.
    pub script: Script,

    source: OnceCell<Source>,
    /// The animal that the archive was last asked about.
    recalled: Option<u32>,
    /// As it was at the start.
    terrain: Terrain,
    /// The tick and the text of each command that was given by hand.
    log: Vec<(u32, String)>,
    /// The texts that were applied to the running world, each with the number of its command.
    applied: Vec<(u32, String)>,
    snapshots: Snapshots,
    /// While it is being recorded: the tick and the number of commands that the archive has seen.
    recorded: Option<(u32, u32)>,
    /// By species: whether it had members at the latest moment of the span.
    present: Vec<bool>,
}

impl Timeline {
    /// Makes the map and places the founders. Also returns what the user should be told.
    pub fn start(setup: Setup, seed: u64, map: Option<Landscape>) -> Result<(Self, Vec<String>), Refusal> {
        let scenario = &setup.scenario;
        let map = map.map_or_else(|| scenario.landscape(seed, &setup.files), Ok);
        let start = map.and_then(|map| scenario.start_on(map, seed, Observing::Events));
        let Start { simulation, notes, warnings } = start.map_err(in_words)?;
        let warnings: Vec<String> =
            scenario.warnings().iter().cloned().map(in_words).chain(warnings).collect();
        let terrain = simulation.terrain().clone();
        let mut timeline = Self::new(setup, simulation, terrain);
        for (topic, messages) in [(Topic::Note, &notes), (Topic::Warning, &warnings)] {
            messages.iter().for_each(|message| timeline.feed.add(0, topic, None, message.clone()));
        }
        timeline.family.observe(&timeline.simulation);
        timeline.history.recall_records(&timeline.simulation);
        timeline.chronicle(true);
        Ok((timeline, [notes, warnings].concat()))
    }

    /// A stored run, at its end.
    pub fn open(past: Past) -> Result<Self, Refusal> {
        let Past {
            record,
            scenario,
            terrain,
            snapshot,
            checkpoints,
            is_exact,
            until,
            commands,
            logged,
            notes,
            series,
        } = past;
        let rules = scenario.after(commands.iter().map(|(_, text)| text.as_str())).map_err(in_words)?;
        let simulation =
            Simulation::resume(rules.model().clone(), terrain.clone(), &snapshot, Observing::Events);
        let setup = Setup { text: scenario.resolved(), until, files: UploadedFiles::default(), scenario };
        let fresh = Self::new(setup, simulation.map_err(|error| error.to_string())?, terrain);
        let mut timeline = Self {
            span: [checkpoints.first().copied().unwrap_or(0), fresh.simulation.world().tick()],
            until,
            is_stored: true,
            only_checkpoints: (!is_exact).then_some(checkpoints),
            record: Some(record),
            history: History::stored(&fresh.simulation, &series),
            log: commands,
            rules,
            ..fresh
        };
        let Self { feed, history, rules, log, .. } = &mut timeline;
        notes.into_iter().for_each(|note| feed.add(0, Topic::Note, None, note));
        let mut texts = log.iter().map(|(_, text)| text.as_str());
        logged.iter().for_each(|deed| {
            feed.add_command(rules.model(), deed, deed.event.is_none().then(|| texts.next()).flatten())
        });
        let animals = rules.model().animals.iter().copied();
        let columns: Vec<_> = animals
            .filter_map(|kind| Some((kind, history.column(&Series::Alive { kind: kind as u16 })?)))
            .collect();
        for (row, pair) in history.rows.windows(2).enumerate() {
            let lost = columns
                .iter()
                .filter(|&&(_, column)| pair[0].values[column] > 0.0 && pair[1].values[column] == 0.0);
            feed.add_extinctions(
                rules.model(),
                history,
                &history.rows[..row + 2],
                &lost.map(|&(kind, _)| kind).collect::<Vec<_>>(),
            );
        }
        Ok(timeline)
    }

    fn new(setup: Setup, simulation: Simulation, terrain: Terrain) -> Self {
        let scenario = &setup.scenario;
        Self {
            rules: scenario.clone(),
            span: [0, 0],
            until: setup.until,
            is_stored: false,
            only_checkpoints: None,
            record: None,
            trouble: None,
            history: History::new(scenario.model()),
            feed: Feed::new(scenario),
            family: Family::default(),
            world_changes: 0,
            step_seconds: 0.0,
            script: Script::default(),
            source: OnceCell::new(),
            recalled: None,
            terrain,
            log: Vec::new(),
            applied: Vec::new(),
            snapshots: Snapshots::starting_with(simulation.world()),
            recorded: None,
            present: Vec::new(),
            simulation,
            setup,
        }
    }

    /// The map, if a scenario would have the same but cannot make it, as when a stored run's file is not at hand.
    pub fn map_for(&self, setup: &Setup) -> Option<Landscape> {
        let lacks_file = setup.scenario.map_file().is_some_and(|file| !setup.files.has(&file));
        (lacks_file && setup.scenario.has_map_of(&self.setup.scenario)).then(|| {
            let notes = self
                .feed
                .entries
                .iter()
                .filter(|news| news.topic == Topic::Note)
                .map(|news| news.text.clone());
            Landscape { terrain: self.terrain.clone(), notes: notes.collect(), warnings: Vec::new() }
        })
    }

    /// Tells the map that it began on from another of the same name, if it is from a file.
    pub fn map_mark(&self) -> Option<MapMark> {
        self.setup.scenario.map_file().map(|_| MapMark::of(&self.terrain, self.simulation.world().seed()))
    }

    /// Asks the archive about an animal. The family itself knows only what it has seen played.
    pub fn recall(&mut self, archive: &dyn Archive, subject: Subject) {
        if let (Subject::Thing { kind, id }, Some(record)) = (subject, &self.record)
            && usize::from(kind) < self.rules.model().species.len()
            && (self.is_stored || record.branched_from.is_some())
            && self.recalled.replace(id) != Some(id)
        {
            self.family.learn(
                archive.family_of(record.run, &self.rules, kind.into(), id.into()).unwrap_or_default(),
            );
        }
    }

    /// Starts the recording. A run that cannot be recorded goes on without.
    pub fn begin_record(&mut self, archive: &mut dyn Archive, notes: &[String]) {
        match archive.begin(&self.setup.scenario, &self.simulation, notes, self.progress(false)) {
            Ok(record) => (self.recorded, self.record) = (record.as_ref().map(|_| (0, 0)), record),
            Err(cause) => self.trouble = Some(format!("This run is not being recorded: {cause}")),
        }
    }

    /// The scenario that is in force, as text for the editor.
    pub fn text(&self) -> String {
        let given = self.simulation.world().interventions();
        match self.applied.iter().rfind(|&&(number, _)| number <= given) {
            Some((_, text)) => text.clone(),
            None if self.log.iter().take(given as usize).any(|(_, text)| is_change(text)) => {
                self.rules.resolved()
            }
            None => self.setup.text.clone(),
        }
    }

    pub fn tick(&self) -> u32 {
        self.simulation.world().tick()
    }

    /// Whether what is shown has happened before.
    pub fn is_replay(&self) -> bool {
        self.is_stored
            || self.is_before_commands()
            || self.tick() < self.span[1]
            || (self.tick() == self.span[1] && self.simulation.is_mid_tick())
    }

    /// Whether it has been [rewound](Self::rewind) to before the commands of its first moment.
    pub fn is_before_commands(&self) -> bool {
        let next = self.log.get(self.simulation.world().interventions() as usize);
        self.tick() == 0 && next.is_some_and(|&(tick, _)| tick == 0)
    }

    /// How many commands have been given by hand.
    pub fn commands(&self) -> u32 {
        (self.log.len() + self.script.cues.len()) as u32
    }

    /// Why it cannot play on from the moment that is shown.
    pub fn end(&self) -> Option<End> {
        match self.simulation.stop() {
            _ if self.simulation.is_mid_tick() => None,
            _ if self.is_stored && self.tick() >= self.span[1] => Some(End::Stored),
            Some(Stop::Extinction) => Some(End::Extinction),
            Some(Stop::Limit) => Some(End::Limit),
            None => (self.tick() >= self.until).then_some(End::Time),
        }
    }

    /// Plays to the end of a tick, or one round of it. The run must not be at an [`end`](Self::end).
    pub fn step(&mut self, archive: &mut dyn Archive, is_one_round: bool, clock: &dyn Fn() -> f64) {
        if self.is_before_commands() {
            self.repeat_commands(archive);
        }
        let shape = |world: &ecotone_engine::World| (world.sea_level(), world.variant());
        let (began, before) = (clock(), shape(self.simulation.world()));
        while self.simulation.step_round() && !is_one_round {}
        self.world_changes += u32::from(shape(self.simulation.world()) != before);
        if self.simulation.is_mid_tick() {
            return;
        }
        let tick = self.tick();
        self.family.observe(&self.simulation);
        if tick > self.span[1] {
            self.span[1] = tick;
            self.step_seconds += clock() - began;
            let model = self.simulation.model();
            for carried in self.simulation.events().iter().flat_map(|events| &events.commands) {
                let entry = &model.schedule[carried.entry];
                self.feed.add_command(
                    model,
                    &deed(model, carried.tick, Some(&entry.name), &entry.command, carried.animals),
                    None,
                );
            }
            self.chronicle(self.end().is_some());
        }
        if let Some((seen, _)) = self.recorded.as_mut().filter(|(seen, _)| tick > *seen) {
            *seen = tick;
            if archive.observe(&self.simulation) || self.end().is_some() {
                self.save(archive, false);
            }
        }
        self.repeat_commands(archive);
        self.follow_script(archive);
        self.snapshots.offer(self.simulation.world());
    }

    /// Plays out a tick that has begun.
    pub fn finish_tick(&mut self, archive: &mut dyn Archive) {
        if self.simulation.is_mid_tick() {
            self.step(archive, false, &|| 0.0);
        }
    }

    /// Adds the latest moment to the history, and any extinction to the feed.
    fn chronicle(&mut self, is_notable: bool) {
        let model = self.simulation.model();
        let before = std::mem::replace(&mut self.present, presence(&self.simulation));
        let is_lost = |&kind: &usize| before[kind] && !self.present[kind] && model.is_animal(kind);
        let lost: Vec<usize> = (0..before.len()).filter(is_lost).collect();
        self.history.observe(&self.simulation, is_notable || !lost.is_empty());
        self.feed.add_extinctions(model, &self.history, &self.history.rows, &lost);
        self.history.settle();
    }

    /// Saves, if what is shown is the latest that the archive has seen.
    pub fn save(&mut self, archive: &mut dyn Archive, is_left: bool) {
        let is_whole = !self.simulation.is_mid_tick() && !self.is_before_commands();
        if is_whole && self.recorded.is_some_and(|(seen, _)| seen == self.tick()) {
            let outcome = archive.save(&self.simulation, self.progress(is_left));
            self.note_outcome(outcome);
        }
    }

    /// The next save tries again, with all that this one had.
    fn note_outcome(&mut self, outcome: Result<(), Refusal>) {
        self.trouble = outcome.err().map(|cause| format!("This run could not be saved: {cause}"));
    }

    fn progress(&self, is_left: bool) -> Progress {
        Progress { until: self.until, end: self.end(), is_left, step_seconds: self.step_seconds }
    }
}

/// Whether a logged command changes settings.
fn is_change(text: &str) -> bool {
    text.starts_with("set")
}

fn presence(simulation: &Simulation) -> Vec<bool> {
    simulation.world().tallies().iter().map(|tally| tally.alive() > 0).collect()
}

fn deed(
    model: &ecotone_engine::Model,
    tick: u32,
    event: Option<&str>,
    command: &ecotone_engine::Command,
    affected: u64,
) -> LoggedCommand {
    let subject = command.subject(model).map(str::to_owned);
    LoggedCommand {
        tick,
        event: event.map(str::to_owned),
        action: command.name().to_owned(),
        subject,
        affected,
    }
}
