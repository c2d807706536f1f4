//! A proposal to a plan. Whatever can be seen to be wrong is refused here, before any run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use ecotone_engine::RESULTS_VERSION;
use ecotone_scenario::wording::{count, list};
use ecotone_scenario::{Files, Folders, Scenario, fetch_map};
use toml::Table;
use xxhash_rust::xxh3::Xxh3;

use super::plan::{Arm, Fault, Plan};
use super::proposal::{Proposal, resolved};
use super::sampling::{Method, Sampling};

/// The most runs in one experiment.
pub const MAX_RUNS: u64 = 1_000_000;

/// The most arms, after `vary` and a table have multiplied them. Each is checked before the start.
pub const MAX_ARMS: u64 = 10_000;

/// The most factors of a sampled design.
pub const MAX_FACTORS: usize = 100;

const REPLICATES: u32 = 10;

impl Proposal {
    /// Checks the experiment. `seed` is used unless it has one of its own.
    pub fn plan(&self, seed: u64, files: &dyn Files) -> Result<Plan, Fault> {
        let mut plan = Plan {
            title: String::new(),
            scenario: self.scenario.clone(),
            common: Vec::new(),
            scale: self.scale,
            arms: Vec::new(),
            control: 0,
            sampling: self.sampling.clone(),
            draws: self.draws.clone(),
            replicates: match (&self.sampling, self.replicates) {
                (Some(sampling), None | Some(1)) => sampling.least_replicates(),
                (_, asked) => asked.unwrap_or(REPLICATES),
            },
            seed: self.seed.unwrap_or(seed),
            until: 0.0,
            burn_in: 0.0,
            fingerprint: String::new(),
            unit: None,
            folders: self.folders.clone(),
            numbered_maps: BTreeMap::new(),
        };
        self.check_size(&plan).map_err(|fault| format!("{}: {fault}", self.source))?;

        let plain = resolved(&plan.load(&[], files)?);
        let load = |plan: &Plan, arm: Option<&Arm>, more: &[String]| {
            let set = [arm.map_or(&[][..], |arm| &arm.set), more].concat();
            plan.try_load(&set, files).map_err(|fault| self.place(&fault, &plain).to_string())
        };
        let of_fit = self.draws.as_ref().map(|own| own.set.clone()).unwrap_or_default();
        plan.common = [of_fit, self.settings(&self.common, &plain), self.set.clone()].concat();
        // An arm parts from the burn-in by a logged command.
        plan.common.extend(self.burn_in.as_ref().map(|_| "interventions=true".to_owned()));
        let base = load(&plan, None, &[])?;
        let time = |text: &str| {
            base.clock()
                .parse_end(text)
                .map(|tick| base.clock().time(tick))
                .map_err(|fault| fault.to_string())
        };
        plan.unit = Some(base.clock().unit());
        plan.title = self.title.clone().unwrap_or_else(|| base.title().to_owned());
        plan.until = self.until.as_deref().map_or(Ok(base.clock().time(base.length())), time)?;
        plan.burn_in = self
            .burn_in
            .as_deref()
            .map_or(Ok(0.0), time)
            .map_err(|fault| fault.replacen("--until", "burn-in", 1))?;
        if plan.burn_in >= plan.until {
            let remedy = "`until` counts from the start, and must be later than any burn-in";
            return Err(format!(
                "{}: the runs would end at {}, before anything is measured\n  help: {remedy}",
                self.source, plan.until
            ));
        }

        plan.arms = self.arms(&resolved(&base))?;
        plan.control = usual_control(&plan.arms);
        if let Some(control) = &self.control {
            let names = list(plan.arms.iter().map(|arm| format!("`{}`", arm.name)));
            let position = plan.arms.iter().position(|arm| {
                arm.name == *control || arm.name.split_once('=').is_some_and(|(_, value)| value == control)
            });
            plan.control = position.ok_or_else(|| {
                format!("{}: the control `{control}` is no arm\n  help: the arms are {names}", self.source)
            })?;
        }
        check_factors(&mut plan, &base, &load).map_err(|fault| format!("{}: {fault}", self.source))?;
        check_draws(&plan, &load).map_err(|fault| format!("{}: {fault}", self.source))?;
        check_arms(&mut plan, &base, &load, files).map_err(|fault| format!("{}: {fault}", self.source))?;
        Ok(plan)
    }

    fn check_size(&self, plan: &Plan) -> Result<(), Fault> {
        let arms = self
            .choices
            .iter()
            .fold(self.arms.len().max(1) as u64, |arms, choices| arms.saturating_mul(choices.len() as u64));
        let runs = arms
            .saturating_mul(plan.sampling.as_ref().map_or(1, Sampling::size))
            .saturating_mul(plan.replicates.into());
        let (factors, samples) =
            plan.sampling.as_ref().map_or((1, 2), |sampling| (sampling.factors.len(), sampling.samples));
        let is_sobol = plan.sampling.as_ref().is_some_and(|sampling| sampling.method == Method::Sobol);
        let limits = [
            ("replicates", plan.replicates.into(), 1, MAX_RUNS),
            ("ranges", factors as u64, 1, MAX_FACTORS as u64),
            (
                "samples",
                samples.into(),
                2,
                if is_sobol { Sampling::MAX_SOBOL_SAMPLES.into() } else { MAX_RUNS },
            ),
            ("arms", arms, 1, MAX_ARMS),
            ("runs", runs, 1, MAX_RUNS),
        ];
        match limits.into_iter().find(|&(_, number, least, most)| !(least..=most).contains(&number)) {
            Some((things, number, least, most)) => {
                let [number, most] = [number, most].map(|number| count(number.min(i64::MAX as u64) as i64));
                Err(format!("this asks for {number} {things}, and an experiment has from {least} to {most}"))
            }
            None => Ok(()),
        }
    }

    /// Every named arm with every combination of choices.
    fn arms(&self, base: &Table) -> Result<Vec<Arm>, Fault> {
        let named: Vec<_> =
            self.arms.iter().map(|(name, changes)| (name.clone(), self.settings(changes, base))).collect();
        let mut arms = vec![Arm { name: String::new(), set: Vec::new() }];
        let mut varied = BTreeSet::new();
        let others = self.choices(base);
        if let Some((arm, key)) = others.iter().flatten().find_map(|(arm, set)| Some((arm, set_twice(set)?)))
        {
            return Err(format!(
                "{}: the arm `{arm}` has two values for `{key}`\n  help: keep one",
                self.source
            ));
        }
        for choices in [&named].into_iter().chain(&others).filter(|choices| !choices.is_empty()) {
            let keys: BTreeSet<&str> = choices
                .iter()
                .flat_map(|(_, set)| set)
                .filter_map(|setting| setting.split('=').next())
                .collect();
            varied = claim(varied, keys).map_err(|fault| format!("{}: {fault}", self.source))?;
            let combine = |arm: &Arm, (name, set): &(String, Vec<String>)| Arm {
                name: if arm.name.is_empty() { name.clone() } else { format!("{}, {name}", arm.name) },
                set: [&arm.set[..], set].concat(),
            };
            arms = arms.iter().flat_map(|arm| choices.iter().map(|choice| combine(arm, choice))).collect();
        }
        let sampled =
            self.sampling.iter().flat_map(|sampling| &sampling.factors).map(|factor| factor.key.as_str());
        claim(varied, sampled.collect()).map_err(|fault| format!("{}: {fault}", self.source))?;

        let mut names = BTreeSet::new();
        for arm in &mut arms {
            arm.name = Some(arm.name.replace(char::is_control, " "))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| "base".to_owned());
            if !names.insert(arm.name.clone()) {
                return Err(format!("{}: there are two arms `{}`\n  help: keep one", self.source, arm.name));
            }
        }
        Ok(arms)
    }
}

/// Two columns of a table can be spelt differently, and still name one setting.
fn set_twice(set: &[String]) -> Option<&str> {
    let mut keys = BTreeSet::new();
    set.iter().filter_map(|setting| setting.split('=').next()).find(|key| !keys.insert(*key))
}

/// An arm without evolution is the control where there is one, so that an effect of evolution has one sign in every table.
fn usual_control(arms: &[Arm]) -> usize {
    fn others(arm: &Arm) -> Vec<&String> {
        arm.set.iter().filter(|setting| !setting.starts_with("evolution=")).collect()
    }
    let is_twin = |arm: &Arm| others(arm).is_empty() || others(arm) == others(&arms[0]);
    let position =
        |control: &str| arms.iter().position(|arm| arm.set.iter().any(|own| own == control) && is_twin(arm));
    position("evolution=off").or_else(|| position("evolution=neutral")).unwrap_or(0)
}

/// Adds the keys of one part of a design to those of the others, which it would otherwise quietly override.
fn claim<'a>(mut taken: BTreeSet<&'a str>, keys: BTreeSet<&'a str>) -> Result<BTreeSet<&'a str>, Fault> {
    if keys.contains("time.length") {
        return Err(
            "all runs of an experiment are equally long\n  help: give `until`, and do not vary `time.length`"
                .to_owned(),
        );
    }
    let holds = |outer: &str, inner: &str| {
        inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    if let Some(key) =
        keys.iter().find(|key| taken.iter().any(|other| holds(key, other) || holds(other, key)))
    {
        return Err(format!("`{key}` is varied in two places\n  help: keep one"));
    }
    taken.extend(keys);
    Ok(taken)
}

/// Loads an arm with more settings. A fault names the place where its setting was written.
type Load<'a> = dyn Fn(&Plan, Option<&Arm>, &[String]) -> Result<Scenario, Fault> + 'a;

/// Finds out which factors take only whole numbers, and tries both ends of each range.
fn check_factors(plan: &mut Plan, base: &Scenario, load: &Load) -> Result<(), Fault> {
    let Some(mut sampling) = plan.sampling.clone() else { return Ok(()) };
    for factor in &mut sampling.factors {
        let attempt = |setting: String| {
            let scenario = load(plan, plan.arms.first(), &[setting])?;
            plan.parting(base, &scenario)
        };
        for end in [0.0, 1.0] {
            attempt(factor.setting(end))
                .map_err(|fault| format!("the range of `{}`: {fault}", factor.key))?;
        }
        let has_whole_ends = factor.range.iter().all(|end| end.fract() == 0.0);
        factor.is_whole =
            has_whole_ends && attempt(format!("{}={}", factor.key, factor.range[0] + 0.5)).is_err();
    }
    plan.sampling = Some(sampling);
    Ok(())
}

/// A fitted setting that is also given would lose either its doubt or its value without a word.
fn check_draws(plan: &Plan, load: &Load) -> Result<(), Fault> {
    let Some(first) = plan.draws.as_ref().and_then(|own| own.rows.first()) else { return Ok(()) };
    fn keys(set: &[String]) -> impl Iterator<Item = &str> {
        set.iter().filter_map(|own| own.split('=').next()).map(str::trim)
    }
    let sampled = plan.sampling.iter().flat_map(|own| &own.factors).map(|own| own.key.as_str());
    let mut given = plan.arms.iter().flat_map(|arm| keys(&arm.set)).chain(keys(&plan.common)).chain(sampled);
    if let Some(key) = given.find(|&key| keys(first).any(|own| own == key)) {
        return Err(format!(
            "`{key}` is drawn from the fit, and is given too\n  help: to change it by a factor, multiply it by a parameter of its own"
        ));
    }
    load(plan, plan.arms.first(), first)
        .map(drop)
        .map_err(|fault| format!("the fit does not suit the scenario: {fault}"))
}

/// Only their names are in the scenario.
pub(crate) fn hash_founder_files(hash: &mut Xxh3, scenario: &Scenario, files: &dyn Files) {
    let contents = scenario.founder_files().iter().filter_map(|file| files.read(file, u64::MAX).ok());
    contents.for_each(|bytes| hash.update(&bytes));
}

/// Loads every arm, and takes the fingerprint.
fn check_arms(plan: &mut Plan, base: &Scenario, load: &Load, files: &dyn Files) -> Result<(), Fault> {
    let mut hash = Xxh3::new();
    hash.update(
        serde_json::json!([RESULTS_VERSION, plan.until, plan.burn_in, plan.sampling, base.resolved()])
            .to_string()
            .as_bytes(),
    );
    plan.draws.iter().flat_map(|own| own.rows.iter().flatten()).for_each(|own| hash.update(own.as_bytes()));
    hash_founder_files(&mut hash, base, files);
    let (mut maps, mut arm_maps, mut folders) = (BTreeSet::new(), Vec::new(), base.folders());
    folders.extend(&plan.folders);
    for arm in &plan.arms {
        let blame =
            |fault: String| if plan.arms.len() > 1 { format!("arm `{}`: {fault}", arm.name) } else { fault };
        let scenario = load(plan, Some(arm), &[]).map_err(blame)?;
        plan.parting(base, &scenario).map_err(blame)?;
        folders.extend(&scenario.folders());
        arm_maps.push(
            scenario
                .map_files()
                .into_iter()
                .rfind(|map| map.file_name().is_some_and(|name| arm.name.contains(&*name.to_string_lossy()))),
        );
        if scenario.clock().unit() != base.clock().unit() {
            return Err(blame("all arms must count time in the same unit".to_owned()));
        }
        hash.update(serde_json::json!([arm.name, scenario.resolved()]).to_string().as_bytes());
        for map in scenario.map_files().into_iter().filter(|map| maps.insert(map.clone())) {
            let (bytes, sidecars) = fetch_map(&map, files).map_err(|fault| blame(fault.to_string()))?;
            hash.update(&bytes);
            sidecars.files().for_each(|own| hash.update(own));
        }
    }
    // An arm that is named after its map must stay unlike one with a map of that name in another folder.
    let mut names = BTreeSet::from_iter(plan.arms.iter().map(|arm| arm.name.clone()));
    for ((arm, map), number) in plan.arms.iter_mut().zip(&arm_maps).zip(1..) {
        let mut name = folders.hide(&arm.name);
        if name == arm.name {
            continue;
        }
        if let Some((map, file)) = map.as_ref().and_then(|map| Some((map, map.file_name()?.to_str()?))) {
            let namesakes =
                Vec::from_iter(maps.iter().map(PathBuf::as_path).filter(|own| own.ends_with(file)));
            let others = Vec::from_iter(namesakes.iter().copied().filter(|own| own != map));
            let label = Folders::telling_end(map, &others).unwrap_or_else(|| {
                let label =
                    format!("{file} (map {})", namesakes.partition_point(|own| own <= &map.as_path()));
                plan.numbered_maps.insert(label.clone(), map.clone());
                label
            });
            name = name.replacen(file, &label, 1);
        }
        arm.name = if names.insert(name.clone()) { name } else { format!("{name} (arm {number})") };
    }
    plan.folders = folders;
    plan.fingerprint = format!("{:032x}", hash.digest128());
    Ok(())
}

impl Plan {
    /// The command by which a run of the common scenario becomes one of an arm's at the end of the burn-in. `None`
    /// if there is no burn-in, or no difference.
    pub fn parting(&self, base: &Scenario, arm: &Scenario) -> Result<Option<String>, Fault> {
        if self.burn_in == 0.0 {
            return Ok(None);
        }
        let explain = |cause: &str| {
            format!(
                "after a burn-in, {}\n  help: move it to the settings of all arms, or do without the burn-in",
                cause.trim_start_matches("`set`: ")
            )
        };
        let command = base.command_to_become(arm).map_err(|fault| explain(fault.cause()))?;
        command
            .iter()
            .try_for_each(|text| base.intervention(text).map(drop))
            .map_err(|fault| explain(fault.cause()))?;
        let ([old, new], end) = ([base, arm].map(resolved), base.clock().tick_at(self.burn_in));
        let is_own = |name: &str| old["events"].get(name) != new["events"].get(name);
        let end = end + u32::from(arm.model().events_close_ticks);
        match arm.model().schedule.iter().find(|entry| entry.first_tick() < end && is_own(&entry.name)) {
            Some(early) => {
                Err(explain(&format!("the event `{}` comes too early to differ between arms", early.name)))
            }
            None => Ok(command),
        }
    }
}
