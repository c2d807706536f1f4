//! The commands that read or write files without running anything.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

use crate::disk::is_same_file;
use crate::engine::{Form, Observing};
use crate::scenario::{BUILT_IN, Files, NoFiles, Options, Scenario, TEMPLATES, fetch_map, outline, read_map};
use crate::store::{Database, ExportFormat};
use crate::{Disk, Error, Figure, Subject, is_report, may_write, write_file};
use serde_json::{Value, json};

use crate::cli::arguments::{Changes, ExportArguments, Format, ReportArguments};
use crate::cli::output::{print, tell};
use crate::cli::signals::{catch_signals, explain_waits};

pub fn report(arguments: &ReportArguments) -> Result<(), Error> {
    explain_waits(Default::default());
    let ReportArguments { database, run, experiment, fit, figures, out, force } = arguments;
    let subject = Subject::of(*run, *experiment, *fit);
    let report = crate::report_on(database, subject)?;
    if figures.is_some() && report.figures.is_empty() {
        return Err(Error::BadInput(
            "--figures writes the charts of an experiment or a fit, and this report has none".to_owned(),
        ));
    }
    let outdated = figures.as_ref().map(|folder| figures_in_the_way(folder, &report.figures)).transpose()?;
    if let Some(file) = outdated.iter().flatten().next().filter(|_| !force) {
        let remedy = "choose another folder, or pass --force to replace its figures";
        return Err(Error::BadInput(format!(
            "{} exists already, and is not of this report; {remedy}",
            file.display()
        )));
    }
    let file = out.clone().unwrap_or_else(|| report_file(database, subject));
    refuse_same_file(&file, database, "database")?;
    write_file(&file, &report.page, |start| *force || is_report(start))?;
    print(file.display())?;

    let Some(folder) = figures else { return Ok(()) };
    let cannot_change = |error| Error::BadInput(format!("cannot write in {}: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(cannot_change)?;
    let files = Vec::from_iter(report.figures.iter().map(|figure| folder.join(&figure.file_name)));
    for (file, figure) in files.iter().zip(&report.figures) {
        write_file(file, &figure.svg, |_| true)?;
        print(file.display())?;
    }
    outdated
        .iter()
        .flatten()
        .filter(|file| !files.contains(file))
        .try_for_each(fs::remove_file)
        .map_err(cannot_change)
}

/// The files in a folder that some figures would change, and the figures of another report that they would mix with.
fn figures_in_the_way(folder: &Path, figures: &[Figure]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for file in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let is_in_the_way = match figures.iter().find(|figure| file.ends_with(&figure.file_name)) {
            Some(figure) => fs::read(&file).ok().is_none_or(|bytes| bytes != figure.svg.as_bytes()),
            None => {
                file.extension().is_some_and(|own| own == "svg")
                    && !may_write(&file, |start| !is_report(start))?
            }
        };
        files.extend(is_in_the_way.then_some(file));
    }
    files.sort();
    Ok(files)
}

/// Where a report goes by default.
pub fn report_file(database: &Path, subject: Subject) -> PathBuf {
    let mut name = database.file_stem().unwrap_or_default().to_owned();
    name.push(match subject {
        Subject::Latest => ".html".to_owned(),
        Subject::Fit(fit) => format!("-fit-{fit}.html"),
        Subject::Run(run) => format!("-run-{run}.html"),
        Subject::Experiment(experiment) => format!("-experiment-{experiment}.html"),
    });
    database.with_file_name(name)
}

/// Not even `--force` lets a command write over what it reads.
fn refuse_same_file(output: &Path, input: &Path, what: &str) -> Result<(), Error> {
    if is_same_file(output, input) {
        return Err(Error::BadInput(format!("{} is the {what} itself; give another name", output.display())));
    }
    Ok(())
}

pub fn export(arguments: &ExportArguments) -> Result<(), Error> {
    let (ExportArguments { database, format, out, force }, must_stop) = (arguments, catch_signals()?);
    let tables = |format: ExportFormat| {
        let files =
            Database::open(database).and_then(|mut opened| opened.export(format, out, *force, &must_stop));
        files.map_err(|error| Error::in_database(database, error))
    };
    let genomes = |format: crate::GenomeFormat| {
        let (files, left_out) = crate::export_genomes(database, format, out, *force, &must_stop)?;
        left_out.iter().for_each(|note| super::output::tell("warning", note));
        Ok(files)
    };
    let files = match format {
        Format::Trees => genomes(crate::GenomeFormat::Trees),
        Format::Vcf => genomes(crate::GenomeFormat::Vcf),
        Format::Csv => tables(ExportFormat::Csv),
        Format::Parquet => tables(ExportFormat::Parquet),
        Format::Geotiff => crate::export_maps(database, out, *force, &must_stop),
    }?;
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

/// Prints one built-in template, or lists them all.
pub fn show_templates(wanted: Option<&str>) -> Result<(), Error> {
    if let Some((_, text)) = TEMPLATES.iter().find(|(name, _)| wanted == Some(name)) {
        return print(text.trim_end());
    }
    let width = TEMPLATES.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    TEMPLATES.iter().try_for_each(|(name, text)| {
        print(format_args!(
            "{name:width$}  {}",
            outline(text, &NoFiles).written["title"].as_str().unwrap_or_default()
        ))
    })
}

pub fn copy_scenario(name: &str, file: &Path, may_replace: bool) -> Result<(), Error> {
    let inputs = RefCell::new(Vec::new());
    let noting = |path: &Path, max_bytes| {
        inputs.borrow_mut().push(path.to_owned());
        Disk.read(path, max_bytes)
    };
    let scenario = Scenario::load(name, &Options::default(), &noting)?;
    // Only its files matter here. A fault of the map is for `check` to report.
    scenario.map_files().iter().for_each(|map| drop(fetch_map(map, &noting)));
    let text = scenario.copy(&std::path::absolute(".").unwrap_or_default());
    refuse_same_file(file, Path::new(name), "scenario")?;
    if inputs.borrow().iter().any(|input| is_same_file(file, input)) {
        return Err(Error::BadInput(format!("{name} is made from {}; give another name", file.display())));
    }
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
        "{name} is valid: {}, on {width:.0} x {height:.0} {}",
        scenario.title().replace(char::is_control, " "),
        scenario.map_unit().filter(|_| scenario.map_file().is_none()).unwrap_or("units")
    ))?;
    for layer in
        std::collections::BTreeSet::from_iter(model.species.iter().filter_map(|species| species.patches))
    {
        const LISTED: usize = 50;
        let patches = start.simulation.patches(layer);
        let areas = patches
            .iter()
            .take(LISTED)
            .map(|&(patch, area)| format!("{patch} ({})", ecotone_scenario::wording::figure(area)));
        let more = if patches.len() > LISTED {
            format!(", and {} more", patches.len() - LISTED)
        } else {
            String::new()
        };
        print(format_args!(
            "  layer {} has these patches (with their areas): {}{more}",
            model.layers[layer].name,
            Vec::from_iter(areas).join(", ")
        ))?;
    }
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
    print(scenario.folders().hide(crate::lab::describe(&scenario).trim_end()))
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
