//! The commands that read or write files without running anything.

use std::path::{Path, PathBuf};

use crate::engine::{Form, Observing};
use crate::scenario::{BUILT_IN, NoFiles, Options, Scenario, read_map};
use crate::store::{Database, ExportFormat};
use crate::{Disk, Error, Subject, is_report, write_file};
use serde_json::{Value, json};

use crate::cli::arguments::{Changes, ExportArguments, Format, ReportArguments};
use crate::cli::{print, tell};

pub fn report(arguments: &ReportArguments) -> Result<(), Error> {
    let ReportArguments { database, run, experiment, figures, out, force } = arguments;
    let subject = run.map(Subject::Run).or(experiment.map(Subject::Experiment)).unwrap_or(Subject::Latest);
    let report = crate::report_on(database, subject)?;
    if figures.is_some() && report.figures.is_empty() {
        return Err(Error::BadInput(
            "--figures writes the charts of an experiment, and this report has none".to_owned(),
        ));
    }
    print(write_report(database, subject, &report.page, out.clone(), *force)?.display())?;
    let Some(folder) = figures else { return Ok(()) };
    std::fs::create_dir_all(folder)
        .map_err(|error| Error::BadInput(format!("cannot make {}: {error}", folder.display())))?;
    report.figures.iter().try_for_each(|figure| {
        let file = folder.join(&figure.file_name);
        write_file(&file, &figure.svg, |start| *force || is_report(start))?;
        print(file.display())
    })
}

/// Returns the file that it wrote.
pub fn write_report(
    database: &Path,
    subject: Subject,
    page: &str,
    out: Option<PathBuf>,
    force: bool,
) -> Result<PathBuf, Error> {
    let file = out.unwrap_or_else(|| {
        let mut name = database.file_stem().unwrap_or_default().to_owned();
        name.push(match subject {
            Subject::Latest => ".html".to_owned(),
            Subject::Run(run) => format!("-run-{run}.html"),
            Subject::Experiment(experiment) => format!("-experiment-{experiment}.html"),
        });
        database.with_file_name(name)
    });
    refuse_same_file(&file, database, "database")?;
    write_file(&file, page, |start| force || is_report(start))?;
    Ok(file)
}

/// Not even `--force` lets a command write over what it reads.
fn refuse_same_file(output: &Path, input: &Path, what: &str) -> Result<(), Error> {
    if output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output)) {
        return Err(Error::BadInput(format!("{} is the {what} itself; give another name", output.display())));
    }
    Ok(())
}

pub fn export(arguments: &ExportArguments) -> Result<(), Error> {
    let format = match arguments.format {
        Format::Csv => ExportFormat::Csv,
        Format::Parquet => ExportFormat::Parquet,
    };
    let files = Database::open(&arguments.database)
        .and_then(|database| database.export(format, &arguments.out, arguments.force))
        .map_err(|error| Error::in_database(&arguments.database, error))?;
    files.iter().try_for_each(|file| print(file.display()))
}

pub fn list_scenarios(as_json: bool) -> Result<(), Error> {
    let scenarios = BUILT_IN.iter().map(|(name, _)| Scenario::load(name, &Options::default(), &NoFiles));
    let scenarios = scenarios.collect::<Result<Vec<_>, _>>()?;
    if as_json {
        let entries =
            scenarios.iter().map(|scenario| json!({ "name": scenario.name(), "title": scenario.title() }));
        return print(Value::from_iter(entries));
    }
    let width = scenarios.iter().map(|scenario| scenario.name().len()).max().unwrap_or(0);
    scenarios
        .iter()
        .try_for_each(|scenario| print(format_args!("{:width$}  {}", scenario.name(), scenario.title())))
}

pub fn copy_scenario(name: &str, file: &Path, may_replace: bool) -> Result<(), Error> {
    let scenario = Scenario::load(name, &Options::default(), &Disk)?;
    let text = scenario.copy(&std::path::absolute(".").unwrap_or_default());
    refuse_same_file(file, Path::new(name), "scenario")?;
    write_file(file, &text, |_| may_replace)?;
    print(format_args!("Wrote {0}. Edit it, then `ecotone check {0}` and `ecotone run {0}`.", file.display()))
}

pub fn check(name: &str, changes: Changes) -> Result<(), Error> {
    let scenario = Scenario::load(name, &changes.into(), &Disk)?;
    let start = scenario.start(1, Observing::Counts, &Disk)?;
    start.notes.iter().for_each(|note| tell("note", note));
    scenario.warnings().iter().for_each(|warning| tell("warning", warning));
    start.warnings.iter().for_each(|warning| tell("warning", warning));

    let (model, [width, height]) = (scenario.model(), start.simulation.terrain().size());
    print(format_args!(
        "{name} is valid: {}, on {width:.0} x {height:.0} units",
        scenario.title().replace(char::is_control, " ")
    ))?;
    for (kind, item) in model.items.iter().enumerate().filter(|(_, item)| item.form != Form::Carcass) {
        let things = match item.form {
            Form::Field => "cells to eat",
            Form::Material => "lumps",
            _ => "plants",
        };
        print(format_args!("  {}: {} {things}", item.name, start.simulation.standing_crop(kind)))?;
    }
    crate::lab::outlook(&scenario).iter().try_for_each(|line| print(format_args!("  {line}")))
}

pub fn describe(name: &str, changes: Changes) -> Result<(), Error> {
    let scenario = Scenario::load(name, &changes.into(), &Disk)?;
    // A scenario whose map cannot be made, or has no room for the founders, describes no run.
    let start = scenario.start(1, Observing::Counts, &Disk)?;
    scenario.warnings().iter().for_each(|warning| tell("warning", warning));
    start.warnings.iter().for_each(|warning| tell("warning", warning));
    print(crate::lab::describe(&scenario).trim_end())
}

pub fn describe_map(file: &Path, as_json: bool) -> Result<(), Error> {
    let reading = read_map(file, &Disk)?;
    for warning in &reading.warnings {
        tell("warning", format_args!("{}: {warning}", file.display()));
    }
    let (grid, summary) = (&reading.grid, reading.grid.summary());
    let [east_west, north_south] = grid.cell_metres.unwrap_or([1.0; 2]);
    if as_json {
        return print(json!({
            "width": grid.width,
            "height": grid.height,
            "cell_metres": [east_west, north_south],
            "nodata": summary.nodata,
            "min": summary.min,
            "max": summary.max,
            "mean": summary.mean,
            "peak": { "row": summary.peak_row, "column": summary.peak_column },
            "format": reading.format,
            "georeferenced": grid.cell_metres.is_some(),
        }));
    }
    let (cells, unit) = match grid.cell_metres {
        Some(_) => {
            let [width, height] =
                [east_west * grid.width as f64, north_south * grid.height as f64].map(|m| m / 1000.0);
            (format!("{east_west:.2} x {north_south:.2} m, so {width:.2} x {height:.2} km in all"), "m")
        }
        None => ("of unknown size".to_owned(), "levels"),
    };
    let share = 100.0 * summary.nodata as f64 / grid.heights.len() as f64;
    print(format_args!(
        "format   {}\nsize     {} x {} cells\ncells    {cells}\nheights  {:.1} to {:.1} {unit}, mean {:.1}\n\
         peak     row {}, column {} (from 0 at the north-west corner)\nno data  {} cells ({share:.1} %)",
        reading.format,
        grid.width,
        grid.height,
        summary.min,
        summary.max,
        summary.mean,
        summary.peak_row,
        summary.peak_column,
        summary.nodata,
    ))
}
