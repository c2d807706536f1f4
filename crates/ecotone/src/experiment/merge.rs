//! Joining the shards of one experiment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ecotone_lab::design::Trial;
use ecotone_store::{Database, Experiment, StoreError};

use super::results::Results;
use crate::disk::is_same_file;
use crate::error::Error;

/// What a merge made.
#[derive(Debug)]
pub struct Merged {
    /// The experiment as it now stands, with its gaps and failures.
    pub results: Results,
    /// The runs that came more than once, with the same digest. Each is kept once.
    pub duplicates: Vec<Trial>,
}

/// Copies the runs of one experiment from some databases to another, which is made if need be. Nothing is written
/// unless all hold the same experiment and agree on every run that they share.
pub fn merge(inputs: &[PathBuf], out: &Path) -> Result<Merged, Error> {
    let at = |path: &Path| {
        let path = path.to_owned();
        move |error: StoreError| Error::in_database(&path, error)
    };
    // One input is open at a time, since a job array may have more shards than a process may have files.
    let mut chosen: Option<(Experiment, &Path)> = None;
    let (mut done, mut duplicates): (BTreeMap<Trial, (String, &Path)>, _) = Default::default();
    let mut shards = Vec::new();
    let is_out = |path: &Path| is_same_file(path, out);
    let earlier = (out.metadata().is_ok_and(|file| file.len() > 0)
        && !inputs.iter().any(|path| is_out(path)))
    .then_some(out);
    for path in inputs.iter().map(PathBuf::as_path).chain(earlier) {
        let database = Database::open(path).map_err(at(path))?;
        let mut experiments = database.experiments().map_err(at(path))?;
        let same = chosen
            .as_ref()
            .and_then(|(first, _)| experiments.iter().rposition(|own| difference(first, own).is_none()));
        let own = match (same.map(|position| experiments.remove(position)).or(experiments.pop()), &mut chosen)
        {
            (None, _) if earlier == Some(path) => continue,
            (None, _) => {
                return Err(Error::BadInput(format!(
                    "{}: this database holds no experiment",
                    path.display()
                )));
            }
            (Some(own), None) => chosen.insert((own, path)).0.clone(),
            (Some(own), Some((first, first_path))) => {
                if let Some(difference) = difference(first, &own) {
                    let paths = format!("{} and {}", first_path.display(), path.display());
                    return Err(Error::BadInput(format!(
                        "{paths} hold different experiments: {difference}\n  help: run every shard with the same command and seed"
                    )));
                }
                first.plan.replicates = first.plan.replicates.max(own.plan.replicates);
                own
            }
        };
        let rows = database.trials(&own).map_err(at(path))?;
        for (trial, digest) in rows.iter().filter_map(|row| Some((row.trial, row.digest.clone().ok()?))) {
            match done.insert(trial, (digest.clone(), path)) {
                Some((other, other_path)) if other != digest => {
                    let (name, paths) =
                        (own.plan.name_of(trial), format!("{} and {}", other_path.display(), path.display()));
                    return Err(Error::BadInput(format!(
                        "{paths} have different results for {name}\n  help: one is damaged; run that shard again"
                    )));
                }
                Some(_) => Vec::push(&mut duplicates, trial),
                None => {}
            }
        }
        shards.extend((!is_out(path)).then_some((path, rows)));
    }

    let (experiment, _) = chosen.ok_or_else(|| Error::BadInput("there is nothing to merge".to_owned()))?;
    let mut merged = Database::open_or_create(out).map_err(at(out))?;
    let experiment =
        merged.register_experiment(&experiment.plan, &experiment.record, false).map_err(at(out))?;
    for (path, rows) in shards {
        let shard = Database::open(path).map_err(at(path))?;
        for row in rows {
            let added = match &row.digest {
                Ok(_) => merged.add_trial(&experiment, row.trial, &shard, row.run),
                Err(cause) => merged.add_failure(&experiment, row.trial, cause),
            };
            added.map_err(|error| at(if error.is_bad_input() { path } else { out })(error))?;
        }
    }
    duplicates.sort_unstable();
    duplicates.dedup();
    Ok(Merged {
        results: merged.snapshot(|merged| Results::read(merged, experiment)).map_err(at(out))?,
        duplicates,
    })
}

/// How two experiments differ, other than in their number of replicates.
fn difference(a: &Experiment, b: &Experiment) -> Option<String> {
    let names = |own: &Experiment| own.plan.arms.iter().map(|arm| arm.name.clone()).collect::<Vec<_>>();
    let differences = [
        (a.plan.seed != b.plan.seed, format!("their seeds are {} and {}", a.plan.seed, b.plan.seed)),
        (a.plan.until != b.plan.until, format!("they end at {} and at {}", a.plan.until, b.plan.until)),
        (a.record != b.record, format!("they record {} and {}", a.record, b.record)),
        (names(a) != names(b), "their arms differ".to_owned()),
        (
            a.plan.fingerprint != b.plan.fingerprint,
            "their settings, maps or results versions differ".to_owned(),
        ),
    ];
    differences.into_iter().find(|(differs, _)| *differs).map(|(_, words)| words)
}
