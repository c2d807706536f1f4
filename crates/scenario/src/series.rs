//! Series of numbers over time, such as the weather. Those from files are written into the scenario, so a stored run has them.

use std::path::PathBuf;

use ecotone_engine::{Binary, Input, Term};

use crate::diagnostic::{Diagnostic, suggest};
use crate::document::{Files, MAX_SCENARIO_BYTES, Node, Value, decode, resolve};
use crate::place::Place;
use crate::settings::{SeriesSettings, Settings};
use crate::sheets::{OPEN_QUOTE, Row, SEPARATORS, cells, has_decimal_comma, open_quote, value};

/// The most values in all the series of a scenario.
pub const MAX_SERIES_VALUES: usize = 50_000;

/// What weather records write for a missing value.
const GAP_CODES: [f64; 5] = [-9999.0, -999.0, -999.9, -99.9, -99.99];

/// Puts the values of each series that has a file in the place of its `file` and `column`. Returns the files.
pub(crate) fn write_in(document: &mut Node, files: &dyn Files) -> Result<Vec<PathBuf>, Diagnostic> {
    let (mut paths, names) = (
        Vec::new(),
        Vec::from_iter(document.child("series").into_iter().flat_map(Node::keys).map(str::to_owned)),
    );
    for name in names {
        let table = document.nearest(&["series", &name]);
        let Some((node, file)) = table.child("file").and_then(|node| Some((node, node.text()?))) else {
            continue;
        };
        let fault = |cause: String, remedy: &str| {
            document.blame(&["series", &name, "file"], Diagnostic::new(cause).remedy(remedy))
        };
        if table.child("values").is_some_and(|own| !own.items().is_empty()) {
            return Err(fault("the series has both `values` and a `file`".to_owned(), "keep one"));
        }
        let (path, origin) = (resolve(&node.origin.source.folder, file), node.origin.clone());
        let bytes = files
            .read(&path, MAX_SCENARIO_BYTES)
            .map_err(|error| fault(format!("cannot read {}: {error}", path.display()), "check the path"))?;
        let heading = table.child("column").and_then(Node::text).unwrap_or(&name);
        let is_yearly = table.child("every").is_none()
            && document.child("time").and_then(|time| time.child("unit")?.text()) == Some("years");
        let values = read_column(&decode(&bytes), heading, is_yearly)
            .map_err(|fault| fault.in_file(path.display().to_string()))?;
        let Some(table) = document.child_mut("series").and_then(|all| all.child_mut(&name)) else { continue };
        ["file", "column", "values"].into_iter().for_each(|key| table.remove(key));
        table.fill(
            &["values"],
            Value::List(
                values.into_iter().map(|own| Node::new(Value::Number(own), origin.clone())).collect(),
            ),
        );
        paths.push(path);
    }
    Ok(paths)
}

/// Rows are taken in their order, so a column of years must agree with that.
fn check_years(headings: &[String], rows: &[Row], is_yearly: bool) -> Result<(), Diagnostic> {
    let is_year = |own: &String| ["year", "years", "yr"].contains(&own.to_lowercase().as_str());
    let Some(column) = headings.iter().position(is_year) else { return Ok(()) };
    let years = Vec::from_iter(
        rows.iter().filter_map(|(line, row)| Some((line, row.get(column)?.parse::<f64>().ok()?))),
    );
    let steps = || years.windows(2).map(|pair| (pair[1].0, pair[0].1, pair[1].1));
    let usual = if is_yearly {
        1.0
    } else {
        steps().map(|(_, from, to)| to - from).find(|&step| step > 0.0).unwrap_or(1.0)
    };
    // Rows for parts of a year repeat it, or give it in rounded fractions.
    let is_wrong = |step: f64| (step - usual).abs() > 0.5 * usual.min(1.0) && (is_yearly || step != 0.0);
    steps().find(|(_, from, to)| is_wrong(to - from)).map_or(Ok(()), |(line, from, to)| {
        Err(Diagnostic::new(format!("line {line}, column `{}`: {to} follows {from}", headings[column]))
            .remedy("put the earliest first, and leave out no year; if a row is not a year, give its time in `every`"))
    })
}

fn read_column(text: &str, heading: &str, is_yearly: bool) -> Result<Vec<f64>, Diagnostic> {
    let is_heading = |cell: &String| cell.to_lowercase() == heading.to_lowercase();
    let readings = SEPARATORS.into_iter().filter_map(|separator| {
        let rows = cells(text, separator);
        let (start, column) = rows
            .iter()
            .enumerate()
            .find_map(|(at, (_, row))| Some((at, row.iter().position(is_heading)?)))?;
        Some((start, column, rows))
    });
    let (start, column, rows) =
        readings.max_by_key(|(start, _, rows)| rows[*start].1.len()).ok_or_else(|| {
            let words = text
                .lines()
                .take(3)
                .flat_map(|line| line.split([',', ';', '\t', '|']))
                .map(|own| own.trim_matches([' ', '"']));
            Diagnostic::new(format!("no column is headed `{heading}`")).remedy(suggest(heading, words))
        })?;
    if let (Some(line), [cause, remedy]) = (open_quote(&rows[start + 1..]), OPEN_QUOTE) {
        return Err(Diagnostic::new(format!("on line {line}, {cause}")).remedy(remedy));
    }
    let ((first_line, headings), rows) = (&rows[start], &rows[start + 1..]);
    // With one column, an empty cell is a blank line.
    let lines =
        text.trim_end().lines().zip(1u64..).skip_while(|&(own, line)| line < *first_line || own.is_empty());
    if let Some((_, line)) = lines.filter(|_| headings.len() == 1).find(|(own, _)| own.trim().is_empty()) {
        return Err(Diagnostic::new(format!("line {line}, column `{heading}`: the line is blank"))
            .remedy("fill it in, or delete it; a series can have no gaps"));
    }
    if headings.iter().filter(|own| is_heading(own)).count() > 1 {
        return Err(Diagnostic::new(format!("two columns are headed `{heading}`")).remedy("keep one"));
    }
    let has_commas = rows.iter().filter_map(|(_, row)| row.get(column)).any(|cell| has_decimal_comma(cell));
    let number = |(line, row): &Row| {
        let fault = |cause: &str, remedy: &str| {
            Diagnostic::new(format!("line {line}, column `{heading}`: {cause}")).remedy(remedy)
        };
        if row.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
            return Err(fault(
                "the row has more cells than there are headings",
                "put quotes round a value with a comma",
            ));
        }
        if row.iter().any(|cell| ["total", "sum", "mean", "average"].contains(&cell.to_lowercase().as_str()))
        {
            return Err(fault("this row does not look like a time", "delete it"));
        }
        let cell = row.get(column).map_or("", String::as_str);
        let text = value(cell, has_commas).map_err(|_| {
            fault(
                &format!("`{cell}` could have a decimal mark or a thousands separator"),
                "save the sheet without thousands separators",
            )
        })?;
        let number = text.parse().ok().filter(|own: &f64| own.is_finite());
        if number.is_some_and(|own| GAP_CODES.contains(&own)) {
            return Err(fault(
                &format!("`{cell}` is a common code for a missing value"),
                "give an estimate; a series can have no gaps",
            ));
        }
        number.ok_or_else(|| {
            fault(
                &format!("`{cell}` is not a number"),
                "give every row a plain number; a series can have no gaps",
            )
        })
    };
    let values: Vec<f64> = rows.iter().map(number).collect::<Result<_, _>>()?;
    check_years(headings, rows, is_yearly)?;
    if values.is_empty() {
        Err(Diagnostic::new("there are no rows under the heading").remedy("add one for each time"))
    } else {
        Ok(values)
    }
}

/// What an expression reads by its name.
pub(crate) fn term(own: &SeriesSettings, place: &Place) -> Result<Term, Diagnostic> {
    // The margin keeps a value that starts with a tick from being missed by rounding.
    let position = Term::from(Input::Tick) / place.at("every").period(own.every)? + 1e-9;
    let count = own.values.len() as f64;
    let position = if own.repeat { Term::binary(Binary::Modulo, position, count.into()) } else { position };
    // The last value also stands for the moment at which it runs out, when the last census is taken.
    let is_at_end = Term::binary(
        Binary::Less,
        Term::unary(ecotone_engine::Unary::Abs, position.clone() - count),
        1e-6.into(),
    );
    let position = Term::choice([is_at_end, (count - 1.0).into(), position]);
    Ok(Term::Entry(own.values.iter().map(|value| value.0).collect(), Box::new(position)))
}

/// Each must last for a run of so many ticks.
pub(crate) fn check(settings: &Settings, length: u32, root: &Place) -> Result<(), Diagnostic> {
    let values = settings.series.iter().map(|(_, own)| own.values.len() as u64).sum();
    root.at("series").at_most(values, MAX_SERIES_VALUES as u64, "values")?;
    for (name, own) in settings.series.iter() {
        let place = root.at("series").at(name);
        let ticks = own.values.len() as f64 * place.at("every").period(own.every)?;
        if own.values.is_empty() || own.column.is_some() {
            return Err(place
                .fault("the series has no `file`", "give `values` alone, or `file` and perhaps `column`"));
        }
        if !own.repeat && ticks + 1e-6 < length.into() {
            let [lasts, needed] = [ticks as u32, length].map(|own| root.clock.describe(own));
            return Err(place.fault(
                format!("this runs out after {lasts}, and the run lasts {needed}"),
                "set `repeat = true`, or shorten `time.length`",
            ));
        }
    }
    Ok(())
}
