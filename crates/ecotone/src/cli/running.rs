//! `run` and `resume`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::engine::{Simulation, Stop};
use crate::scenario::{Replay, Scenario};
use crate::store::{Database, Stopped};
use crate::{Disk, Error, ReplayFile, Run, RunOptions, Subject, is_report, may_write, write_file};

use crate::cli::arguments::{Pace, Record, ResumeArguments, RunArguments, recording};
use crate::cli::files::report_file;
use crate::cli::output::{print, progress_bar, tell};
use crate::cli::signals::catch_signals;

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

pub fn run(arguments: RunArguments) -> Result<(), Error> {
    let RunArguments { scenario, seed, changes, record, out, report, timings, pace } = arguments;
    if record == Some(Record::None) && report {
        return Err(Error::BadInput("--report needs a database, but `--record none` writes none".to_owned()));
    }
    let (options, saved) = (changes.into(), ReplayFile::open(&scenario)?);
    let scenario = match &saved {
        Some(file) => {
            ReplayFile::check_unchanged(seed, &options)?;
            file.replay
                .load(file)
                .map_err(|fault| Error::BadInput(format!("in the replay {scenario}: {fault}")))?
        }
        None => Scenario::load(&scenario, &options, &Disk)?,
    };
    let until = pace.until.as_deref().map(|until| scenario.clock().parse_end(until)).transpose()?;
    let recording = recording(&scenario, record, out);
    let must_stop = catch_signals()?;
    if let Some(database) = recording.as_ref().filter(|_| report).map(|recording| &recording.path) {
        let latest =
            Database::open(database).and_then(|database| database.run(None)).map_or(0, |row| row.run);
        free_report_file(database, latest + 1)?;
    }
    let mut run = match &saved {
        Some(file) => Run::repeat(file, scenario, until, recording)?,
        None => Run::start(scenario, &RunOptions { seed, until, recording })?,
    };
    if seed.is_none() && saved.is_none() {
        let seed = run.simulation().world().seed();
        tell("note", format_args!("the seed is {seed}; `--seed {seed}` repeats this run"));
    }
    if timings {
        run.time_stages();
    }
    finish(&mut run, &pace, &must_stop)?;
    if let Some(file) = saved.filter(|file| file.replay.is_exact() && file.replay.ticks == run.until()) {
        compare_with(&file.replay, &run)?;
    }
    if let Some((database, number)) = run.record().filter(|_| report) {
        let file = free_report_file(database, number)?;
        write_file(&file, &crate::report(database, Some(number))?, is_report)?;
        tell("note", format_args!("wrote the report to {}", file.display()));
    }
    Ok(())
}

/// Where the report of a run goes, if that can be written without loss.
fn free_report_file(database: &Path, run: i64) -> Result<PathBuf, Error> {
    let file = report_file(database, if run > 1 { Subject::Run(run) } else { Subject::Latest });
    if file == database || file.is_dir() || !may_write(&file, is_report)? {
        let help = "move it away, or give the database another name with --out";
        return Err(Error::BadInput(format!(
            "--report would replace {}, which is no report\n  help: {help}",
            file.display()
        )));
    }
    Ok(file)
}

fn compare_with(replay: &Replay, run: &Run) -> Result<(), Error> {
    if run.simulation().world().digest().to_string() != replay.digest {
        let help =
            "the file or its map has been changed since it was saved; if not, please report this as a bug";
        return Err(Error::Failure(format!(
            "the run does not end with the digest in its file\n  help: {help}"
        )));
    }
    tell("note", "the digest is the one in the file, so the run was repeated exactly");
    Ok(())
}

pub fn resume(arguments: &ResumeArguments) -> Result<(), Error> {
    let must_stop = catch_signals()?;
    let mut run = Run::resume(&arguments.database, arguments.run, arguments.pace.until.as_deref())?;
    finish(&mut run, &arguments.pace, &must_stop)
}

fn finish(run: &mut Run, pace: &Pace, must_stop: &AtomicBool) -> Result<(), Error> {
    run.notes().iter().for_each(|note| tell("note", note));
    run.warnings().iter().for_each(|warning| tell("warning", warning));

    let bar = progress_bar(run.until().into()).with_position(run.simulation().world().tick().into());
    let (clock, mut next_redraw) = (run.scenario().clock(), Instant::now());
    let outcome = run.finish(pace.threads.map(usize::from), |simulation| {
        if !bar.is_hidden() && Instant::now() >= next_redraw {
            next_redraw = Instant::now() + REDRAW_INTERVAL;
            let tick = simulation.world().tick();
            bar.set_position(tick.into());
            bar.set_message(format!("time {:.0}: {}", clock.time(tick), head_count(simulation)));
        }
        !must_stop.load(Ordering::Relaxed)
    });
    bar.finish_and_clear();

    // A run that an expression has stopped is whole up to there, so it has a summary.
    let (summary, undefined) = match outcome {
        Err(Error::BadInput(cause)) if run.simulation().stop() == Some(Stop::Undefined) => {
            (run.summary(), Some(cause))
        }
        outcome => (outcome?, None),
    };
    if pace.json { print(summary.to_json()) } else { print(&summary) }?;
    if summary.stopped == Stopped::Limit {
        let limit = run.simulation().model().max_animals;
        let remedy = "a new run can raise it with `--set max_animals=N`";
        tell("warning", format_args!("the run stopped at its limit of {limit} animals; {remedy}"));
    }
    if summary.stopped == Stopped::Interrupt {
        let saved = run
            .command("resume")
            .filter(|_| !run.has_cues_left())
            .map(|resume| format!(" and saved; go on with `{resume}`"));
        return Err(Error::Failure(format!("interrupted{}", saved.unwrap_or_default())));
    }
    if let Some(((path, number), report)) = run.record().zip(run.command("report")) {
        tell("note", format_args!("saved as run {number} in {}; see it with `{report}`", path.display()));
    }
    undefined.map_or(Ok(()), |cause| Err(Error::BadInput(cause)))
}

fn head_count(simulation: &Simulation) -> String {
    let species = simulation.model().species.iter().zip(simulation.world().tallies());
    species
        .map(|(species, tally)| format!("{} {}", tally.alive(), species.name))
        .collect::<Vec<_>>()
        .join(", ")
}
