//! A fit as its file asks for it. Whatever can be seen to be wrong is refused here, before any run.

use std::path::{Path, PathBuf};

use ecotone_engine::{Binary, RESULTS_VERSION, Unary};
use ecotone_scenario::wording::{count, list};
use ecotone_scenario::{
    Diagnostic, Document, FORMAT, Files, Formula, MAX_SCENARIO_BYTES, MAX_SEED, Scenario, decode, fetch_map,
    resolve, suggest,
};
use serde::Deserialize;
use strum::VariantNames;
use toml::{Table, Value};
use xxhash_rust::xxh3::Xxh3;

use super::data;
use super::noise::{CountError, ErrorKind};
use super::plan::{ERROR_KEY, FitPlan, Target, Unknown};
use super::player::Player;
use super::prior::Prior;
use super::series::Series;
use crate::design::{Fault, dotted, hash_founder_files, scenario_from, settings_from, split_first};

/// The fewest runs of a fit.
pub const MIN_FIT_RUNS: u32 = 100;

/// The most.
pub const MAX_FIT_RUNS: u32 = 10_000_000;

const RUNS: u32 = 4000;
const BLOCKS: u32 = 8;
const MAX_UNKNOWNS: usize = 30;
const MAX_SUMMARIES: usize = 300;
const MAX_VALUES: usize = 10_000;
const PARTICLES: [u32; 2] = [20, 2000];

/// A fit that has not been checked.
#[derive(Clone, Debug)]
pub struct Request {
    /// The most runs to spend, if that is given.
    pub runs: Option<u32>,
    /// The seed, if that is given.
    pub seed: Option<u64>,
    /// `KEY=VALUE` settings for all runs, over those of the file.
    pub set: Vec<String>,
    file: File,
    folder: PathBuf,
    document: Document,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    scenario: String,
    title: Option<String>,
    runs: Option<u32>,
    particles: Option<u32>,
    seed: Option<u64>,
    until: Option<f64>,
    data: Option<Data>,
    priors: Table,
    #[serde(default)]
    targets: Table,
    #[serde(default)]
    set: Table,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    file: String,
    time: String,
    start: Option<f64>,
    hold_out: Option<f64>,
    blocks: Option<u32>,
    #[serde(default)]
    alive: Table,
    #[serde(default)]
    observe: Table,
    #[serde(default)]
    gene: Table,
    #[serde(default)]
    error: Table,
}

/// Each value within a table, after its path. A table for which `is_value` holds is one.
fn leaves<'a>(
    path: &[String],
    table: &'a Table,
    is_value: &dyn Fn(&Table) -> bool,
) -> Vec<(Vec<String>, &'a Value)> {
    let of_entry = |(key, value): (&String, &'a Value)| {
        let path = [path, std::slice::from_ref(key)].concat();
        match value {
            Value::Table(inner) if !is_value(inner) => leaves(&path, inner, is_value),
            _ => vec![(path, value)],
        }
    };
    table.iter().flat_map(of_entry).collect()
}

/// A value whose `is` has been forgotten would pass for a pattern that is nearly always true.
fn is_condition(formula: &Formula) -> bool {
    use Binary::{And, AtLeast, AtMost, Equal, Greater, Less, Or, Unequal};
    match formula {
        Formula::Binary(operator, _) => {
            matches!(operator, Less | AtMost | Greater | AtLeast | Equal | Unequal | And | Or)
        }
        Formula::Unary(operator, _) => *operator == Unary::Not,
        Formula::Call(_, parts) => parts.iter().any(is_condition),
        Formula::Number(_) | Formula::Name(_) => false,
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|own| own as f64)).filter(|own| own.abs() < 1e100)
}

impl Request {
    /// Reads a fit's file.
    pub fn load(path: &str, files: &dyn Files) -> Result<Self, Fault> {
        let bytes = files
            .read(Path::new(path), MAX_SCENARIO_BYTES)
            .map_err(|error| format!("cannot read {path}: {error}"))?;
        let document = Document::parse(path, &decode(&bytes)).map_err(|fault| fault.to_string())?;
        if document.position(&["priors"]).is_none() {
            return Err(format!(
                "{path}: this is no fit, since it has no [priors]\n  help: a fit's file names a `scenario`, its [data] and the [priors] of some settings"
            ));
        }
        let file: File = document.read().map_err(|fault| fault.to_string())?;
        let folder = Path::new(path).parent().map(Path::to_owned).unwrap_or_default();
        Ok(Self { runs: file.runs, seed: file.seed, set: Vec::new(), file, folder, document })
    }

    fn fault(&self, path: &[impl AsRef<str>], cause: &str, remedy: &str) -> Fault {
        self.document.fault(&Vec::from_iter(path.iter().map(AsRef::as_ref)), cause, remedy).to_string()
    }

    fn within<T: PartialOrd + Copy + TryInto<i64>>(
        &self,
        path: &[&str],
        things: &str,
        value: T,
        [least, most]: [T; 2],
    ) -> Result<T, Fault> {
        let [own, from, to] = [value, least, most].map(|own| count(own.try_into().unwrap_or(i64::MAX)));
        let fault = || {
            self.fault(
                path,
                &format!("this makes {own} {things}"),
                &format!("a fit takes from {from} to {to}"),
            )
        };
        (least..=most).contains(&value).then_some(value).ok_or_else(fault)
    }

    /// Checks the fit, and gives its warnings too. `seed` is used unless it has one of its own.
    pub fn plan(&self, seed: u64, files: &dyn Files) -> Result<(FitPlan, Vec<String>), Fault> {
        let File { format, title, particles, until, data, .. } = &self.file;
        if *format != FORMAT {
            return Err(self.fault(
                &["format"],
                &format!("this Ecotone reads format {FORMAT}"),
                "correct it, or upgrade Ecotone",
            ));
        }
        let runs = self.within(&["runs"], "runs", self.runs.unwrap_or(RUNS), [MIN_FIT_RUNS, MAX_FIT_RUNS])?;
        let particles = particles.unwrap_or((runs / 10).clamp(PARTICLES[0], PARTICLES[1]));
        let (paths, unknowns): (Vec<_>, Vec<_>) = self.unknowns()?.into_iter().unzip();
        let (start, series) =
            data.as_ref().map_or(Ok((0.0, Vec::new())), |own| self.series(own, &unknowns, files))?;
        let mut plan = FitPlan {
            title: String::new(),
            scenario: scenario_from(&self.folder, &self.file.scenario),
            set: Vec::new(),
            until: until.unwrap_or(series.iter().map(|own| own.times[own.fitted - 1]).fold(start, f64::max)),
            unknowns,
            series,
            targets: self.targets()?,
            start,
            unit: String::new(),
            blocks: self.within(
                &["data", "blocks"],
                "blocks",
                data.as_ref().and_then(|own| own.blocks).unwrap_or(BLOCKS),
                [1, MAX_SUMMARIES as u32],
            )?,
            runs,
            particles: self.within(
                &["particles"],
                "particles",
                particles,
                [PARTICLES[0], (runs / 2).min(5 * PARTICLES[1])],
            )?,
            seed: self.within(&["seed"], "the seed", self.seed.unwrap_or(seed), [0, MAX_SEED])?,
            fingerprint: String::new(),
            folders: Default::default(),
        };
        if plan.series.is_empty() && plan.targets.is_empty() {
            return Err(self.fault(
                &["data"],
                "there is nothing to fit to",
                "give [data] with such as `alive = { moose = \"Moose\" }`, or [targets]",
            ));
        }
        self.within(&["data"], "summaries", plan.observed().len(), [0, MAX_SUMMARIES])?;
        let last_fitted = plan.series.iter().map(|own| own.times[own.fitted - 1]).fold(start, f64::max);
        if (until.is_some() || data.is_some())
            && !(plan.until > start && plan.until >= last_fitted && plan.until.is_finite())
        {
            let cause = format!(
                "the runs would go from {start} to {}, and the fitted data go to {last_fitted}",
                plan.until
            );
            return Err(self.fault(
                if until.is_some() { &["until"][..] } else { &["data", "hold_out"] },
                &cause,
                "a run must last some time, and reach the last of those",
            ));
        }

        let plain = FitPlan { until: start, series: Vec::new(), ..plan.clone() }
            .load(&[], files)
            .map_err(|fault| fault.to_string())?;
        plan.set = [settings_from(&self.folder, &self.file.set, &plain), self.set.clone()].concat();
        let base = plan.load(&[], files).map_err(|fault| self.place(&fault))?;
        if plan.until == start {
            plan.until = base.clock().time(base.length());
        }
        (plan.title, plan.unit) =
            (title.clone().unwrap_or_else(|| base.title().to_owned()), base.clock().unit().name().to_owned());
        self.check_times(&plan, &base)?;
        Player::read(plan.clone(), &base)
            .map_err(|(path, (cause, remedy))| self.fault(&path, &cause, &remedy))?;
        let mut warnings = self.check_priors(&plan, &paths, &base, files)?;
        let first = plan.series.iter().map(|own| own.times[0]).fold(f64::NAN, f64::min);
        if first > start && data.as_ref().is_some_and(|own| own.start.is_none()) {
            warnings.push(format!(
                "runs start at {start}, the time of the first row, but the first value is of {first}\n  \
                 help: if the founders are those of that time, write `start = {first}` under [data]"
            ));
        }
        plan.fingerprint = fingerprint(&plan, &base, files)?;
        plan.folders = base.folders();
        Ok((plan, warnings))
    }

    /// Puts a fault of a setting of the file's `[set]` there.
    fn place(&self, fault: &Diagnostic) -> Fault {
        let setting = fault
            .setting()
            .filter(|&own| !self.set.iter().any(|given| given == own))
            .and_then(|own| own.split_once('='));
        setting.map_or(fault.to_string(), |(key, _)| {
            let path = if key == "time.length" {
                vec!["data"]
            } else {
                ["set"].into_iter().chain(key.split('.')).collect()
            };
            self.document.adopt(&path, fault).to_string()
        })
    }

    /// Each after its path in the file, in their order there.
    fn unknowns(&self) -> Result<Vec<(Vec<String>, Unknown)>, Fault> {
        let is_prior = |own: &Table| own.is_empty() || own.values().any(|own| !own.is_table());
        let mut all = leaves(&["priors".to_owned()], &self.file.priors, &is_prior);
        all.sort_by_key(|(path, _)| self.document.position(&Vec::from_iter(path.iter().map(String::as_str))));
        self.within(&["priors"], "priors", all.len(), [1, MAX_UNKNOWNS])?;
        let mut unknowns: Vec<(_, Unknown)> = Vec::new();
        for (path, value) in all {
            let prior = Prior::deserialize(value.clone()).map_err(|_| {
                let kind = value
                    .as_table()
                    .and_then(|own| own.keys().find(|key| !Prior::KINDS.contains(&key.as_str())));
                let remedy = kind.map_or(
                    "write such as { uniform = [0.1, 0.5] }, with two plain numbers".to_owned(),
                    |kind| suggest(kind, Prior::KINDS),
                );
                self.fault(&path, "this is no prior", &remedy)
            })?;
            prior.remedy().map_or(Ok(()), |remedy| {
                Err(self.fault(&path, "these numbers make no distribution", remedy))
            })?;
            let key = dotted(&split_first(&path[1..]));
            if unknowns.iter().any(|own| own.1.key == key) || key.starts_with("time.") {
                return Err(self.fault(
                    &path,
                    "this has a prior already, or is a setting of the clock",
                    "remove it",
                ));
            }
            unknowns.push((path, Unknown { key, prior }));
        }
        Ok(unknowns)
    }

    fn targets(&self) -> Result<Vec<Target>, Fault> {
        let mut all = Vec::from_iter(&self.file.targets);
        all.sort_by_key(|(name, _)| self.document.position(&["targets", name]));
        let read = |(name, value): (&String, &Value)| {
            let of_table = value
                .as_table()
                .filter(|own| own.len() == 2)
                .and_then(|own| Some((own.get("of")?.as_str()?, Some(number(own.get("is")?)?))));
            let remedy = "write a pattern such as \"lowest(alive.fox) > 0\", or a value such as { of = \"highest(alive.fox)\", is = 150 }";
            let (expression, value) = value
                .as_str()
                .filter(|own| Formula::parse(own).as_ref().map_or(true, is_condition))
                .map(|own| (own, None))
                .or(of_table)
                .ok_or_else(|| self.fault(&["targets", name], "this is no target", remedy))?;
            Ok(Target { name: name.clone(), expression: expression.to_owned(), value })
        };
        all.into_iter().map(read).collect()
    }

    /// The time at which runs start, and the series.
    fn series(
        &self,
        own: &Data,
        unknowns: &[Unknown],
        files: &dyn Files,
    ) -> Result<(f64, Vec<Series>), Fault> {
        let tables = [("alive", &own.alive), ("observe", &own.observe), ("gene", &own.gene)];
        let columns = Vec::from_iter(
            tables
                .into_iter()
                .flat_map(|(key, table)| leaves(&["data", key].map(str::to_owned), table, &|_| false)),
        );
        let mut wanted = vec![(own.time.as_str(), false)];
        for (path, heading) in &columns {
            wanted.push((
                heading.as_str().ok_or_else(|| {
                    self.fault(path, "this is no heading", "give that of a column, in quotes")
                })?,
                path[1] == "alive",
            ));
        }
        let path = resolve(&self.folder, &own.file);
        let bytes = files.read(&path, MAX_SCENARIO_BYTES).map_err(|error| {
            self.fault(
                &["data", "file"],
                &format!("cannot read {}: {error}", path.display()),
                "give the path of a CSV file of up to 2 MB",
            )
        })?;
        let sheet =
            data::parse(&decode(&bytes), &wanted).map_err(|fault| format!("{}{fault}", path.display()))?;
        let start = own.start.or(sheet.times.first().copied()).unwrap_or(0.0);
        let mut all = Vec::new();
        for ((path, _), values) in columns.iter().zip(&sheet.columns) {
            let (times, values): (Vec<f64>, _) = sheet
                .times
                .iter()
                .zip(values)
                .filter(|own| *own.0 >= start)
                .filter_map(|(&time, &value)| Some((time, value?)))
                .unzip();
            let fitted = times.partition_point(|&time| own.hold_out.is_none_or(|from| time < from));
            if fitted == 0 {
                return Err(self.fault(
                    path,
                    "none of this column's values is left to fit to",
                    "give an earlier `start`, or a later `hold_out`",
                ));
            }
            all.push(Series { name: path[1..].join("."), times, values, fitted, error: None });
        }
        self.within(
            &["data", "file"],
            "values",
            all.iter().map(|own| own.times.len()).sum(),
            [0, MAX_VALUES],
        )?;
        if own.hold_out.is_some() && all.iter().all(|own| own.fitted == own.times.len()) {
            return Err(self.fault(
                &["data", "hold_out"],
                "the data have no time as late as this",
                "give the first time to hold out, as the file writes it",
            ));
        }
        for (species, value) in &own.error {
            let path = ["data", "error", species];
            let remedy = suggest(species, all.iter().filter_map(Series::counted));
            let series = all
                .iter_mut()
                .find(|own| own.counted() == Some(species))
                .ok_or_else(|| self.fault(&path, "the data do not count this species", &remedy))?;
            series.error = Some(self.count_error(
                &path,
                value,
                unknowns.iter().find(|own| own.key == [ERROR_KEY, species].concat()),
            )?);
        }
        Ok((start, all))
    }

    fn count_error(
        &self,
        path: &[&str; 3],
        value: &Value,
        fitted: Option<&Unknown>,
    ) -> Result<CountError, Fault> {
        let with_size = value
            .as_table()
            .filter(|own| own.len() == 1)
            .and_then(|own| own.iter().next())
            .and_then(|(kind, size)| Some((kind.as_str(), Some(number(size)?))));
        let (word, size) = value.as_str().map(|kind| (kind, None)).or(with_size).ok_or_else(|| {
            self.fault(path, "this is no error of counting", "write such as { lognormal = 0.1 }")
        })?;
        let kind: ErrorKind = word.parse().map_err(|_| {
            self.fault(
                path,
                &format!("there is no error `{word}`"),
                &suggest(word, ErrorKind::VARIANTS.iter().copied()),
            )
        })?;
        let size = size.or((kind == ErrorKind::Poisson && fitted.is_none()).then_some(1.0));
        let sizes = match (size, fitted) {
            (Some(size), None) => Some([size; 2]),
            (None, Some(unknown)) => unknown.prior.bounds(),
            _ => {
                return Err(self.fault(
                    path,
                    "this needs either a size or a prior",
                    &format!(
                        "write {{ {word} = 0.1 }}; or \"{word}\", with a prior for \"{ERROR_KEY}{}\"",
                        path[2]
                    ),
                ));
            }
        };
        match sizes.is_some_and(|[least, most]| least >= 0.0 && most <= kind.largest_size()) {
            true => Ok(CountError { kind, size }),
            false => Err(self.fault(
                path,
                "its size could be out of range",
                &format!("keep it, or its prior, from 0 to {}", kind.largest_size()),
            )),
        }
    }

    fn check_times(&self, plan: &FitPlan, base: &Scenario) -> Result<(), Fault> {
        let tick = |time: f64| base.clock().tick_at(time - plan.start);
        let mut pairs = plan.series.iter().flat_map(|own| own.times.windows(2));
        pairs.find(|own| tick(own[0]) == tick(own[1])).map_or(Ok(()), |own| {
            let cause = format!("the times {} and {} fall in one tick", own[0], own[1]);
            Err(self.fault(
                &["data", "time"],
                &cause,
                &format!("give the times in {}, or shorten the scenario's tick", plan.unit),
            ))
        })
    }

    /// Tries the ends and the inside of each, and gives the warnings.
    fn check_priors(
        &self,
        plan: &FitPlan,
        paths: &[Vec<String>],
        base: &Scenario,
        files: &dyn Files,
    ) -> Result<Vec<String>, Fault> {
        // No whole number is likely to lie at this score, unless the prior has only those.
        const INSIDE: f64 = 0.123;
        let inside = plan.values(&vec![INSIDE; paths.len()]);
        let load = |values: &[f64]| {
            plan.load(&plan.settings(values), files).map_err(|fault| self.blame_prior(&fault, plan, paths))
        };
        let usual = load(&inside)?;
        let mut warnings =
            Vec::from_iter(usual.warnings().iter().map(|own| self.blame_prior(own, plan, paths)));
        let mut followers = usual.defaults_unlike(base);
        for (at, (unknown, path)) in plan.unknowns.iter().zip(paths).enumerate() {
            let (Unknown { key, prior }, path) = (unknown, Vec::from_iter(path.iter().map(String::as_str)));
            if let Some(species) = key.strip_prefix(ERROR_KEY) {
                let has_error =
                    plan.series.iter().any(|own| own.counted() == Some(species) && own.error.is_some());
                let remedy = format!("add such as `error.{species} = \"lognormal\"` to [data]");
                has_error
                    .then_some(())
                    .ok_or_else(|| self.fault(&path, "the counts of this species have no error", &remedy))?;
                continue;
            }
            if plan.set.iter().any(|own| own.split('=').next().map(str::trim) == Some(key)) {
                return Err(self.fault(&path, "this is both set and fitted", "keep one"));
            }
            let mut values = inside.clone();
            for value in prior.bounds().into_iter().flatten() {
                values[at] = value;
                followers.extend(load(&values)?.defaults_unlike(&usual));
            }
        }
        followers.sort();
        followers.dedup();
        warnings.extend((!followers.is_empty()).then(|| {
            format!("the runs also differ in {}, whose defaults follow what is fitted\n  help: to hold one, give it in the scenario", list(followers.iter().map(|key| format!("`{key}`"))))
        }));
        Ok(warnings)
    }

    fn blame_prior(&self, fault: &Diagnostic, plan: &FitPlan, paths: &[Vec<String>]) -> Fault {
        let key = fault.setting().and_then(|own| own.split('=').next());
        let Some(at) = plan.unknowns.iter().position(|own| Some(own.key.as_str()) == key) else {
            return self.place(fault);
        };
        let placed =
            self.document.adopt(&Vec::from_iter(paths[at].iter().map(String::as_str)), fault).to_string();
        let wants_whole = fault.help().is_some_and(|own| own.contains("whole number"))
            && !matches!(plan.unknowns[at].prior, Prior::Whole(_));
        if wants_whole { placed + ", with a prior such as { whole = [1, 9] }" } else { placed }
    }
}

fn fingerprint(plan: &FitPlan, base: &Scenario, files: &dyn Files) -> Result<String, Fault> {
    let (mut hash, essence) = (
        Xxh3::new(),
        FitPlan { title: String::new(), scenario: String::new(), set: Vec::new(), seed: 0, ..plan.clone() },
    );
    hash.update(
        serde_json::json!([RESULTS_VERSION, env!("CARGO_PKG_VERSION"), essence, base.resolved()])
            .to_string()
            .as_bytes(),
    );
    for file in base.map_files() {
        let (bytes, sidecars) = fetch_map(&file, files).map_err(|fault| fault.to_string())?;
        hash.update(&bytes);
        sidecars.files().for_each(|own| hash.update(own));
    }
    hash_founder_files(&mut hash, base, files);
    Ok(format!("{:032x}", hash.digest128()))
}
