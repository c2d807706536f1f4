//! A design from a CSV file, as spreadsheets save it: a column for each setting, and a row for each arm.

use std::path::Path;

use ecotone_scenario::{Files, MAX_SCENARIO_BYTES, decode, schema, split_key};

use super::Fault;

/// An arm's name, and the key and the text of each of its cells that is not empty.
pub(super) type Row = (String, Vec<(String, String)>);

pub(super) fn read(path: &Path, files: &dyn Files) -> Result<Vec<Row>, Fault> {
    let shown = path.display();
    let bytes =
        files.read(path, MAX_SCENARIO_BYTES).map_err(|error| format!("cannot read {shown}: {error}"))?;
    parse(&decode(&bytes)).map_err(|fault| format!("{shown}{fault}"))
}

fn is_name_column(heading: &str) -> bool {
    ["arm", "name"].contains(&heading.to_lowercase().as_str())
}

/// Faults start with what follows the file's name.
fn parse(text: &str) -> Result<Vec<Row>, Fault> {
    let schema = schema();
    let is_key = |cell: &String| {
        split_key(cell).is_some_and(|path| {
            !cell.contains([',', ';', '\t']) && schema["properties"].get(&path[0]).is_some()
        })
    };
    // The heading is the first row with a setting in it, under the separator that finds the most there.
    let readings = [b';', b'\t', b'|', b','].into_iter().filter_map(|separator| {
        let rows = cells(text, separator);
        let start = rows.iter().position(|(_, row)| row.iter().any(is_key))?;
        Some((rows[start].1.iter().filter(|cell| is_key(cell) || is_name_column(cell)).count(), start, rows))
    });
    let (_, start, rows) = readings.max_by_key(|&(found, ..)| found).ok_or(
        ": no row names a setting\n  help: head each column with a dotted path, such as animals.fox.speed, and save the sheet as CSV",
    )?;
    let ((heading_line, headings), rows) = (&rows[start], &rows[start + 1..]);
    if let Some(twice) =
        headings.iter().enumerate().find(|&(at, key)| !key.is_empty() && headings[..at].contains(key))
    {
        return Err(format!(":{heading_line}: there are two columns for `{}`\n  help: keep one", twice.1));
    }
    let values = || {
        rows.iter()
            .flat_map(|(_, row)| row.iter().zip(headings))
            .filter(|(_, key)| !is_name_column(key))
            .map(|(cell, _)| cell)
    };
    let has_decimal_commas = values().any(|cell| number_mark(cell) == Some((',', false)));

    let arms = rows.iter().enumerate().map(|(number, (line, row))| {
        let (mut name, mut settings) = (format!("row {}", number + 1), Vec::new());
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            match headings.get(column).filter(|key| !key.is_empty()) {
                Some(key) if is_name_column(key) => name.clone_from(cell),
                Some(key) => settings.push((key.clone(), value(cell, has_decimal_commas).map_err(|cause| format!(":{line}: {cause}"))?)),
                None => return Err(format!(":{line}: `{cell}` is in a column without a heading\n  help: name the column, or put quotes round a value with a comma")),
            }
        }
        if ["total", "sum"].contains(&name.to_lowercase().as_str()) || name.starts_with("```") {
            return Err(format!(":{line}: `{name}` does not look like an arm\n  help: delete the row, or rename it"));
        }
        Ok((name, settings))
    });
    let arms: Vec<Row> = arms.collect::<Result<_, _>>()?;
    if arms.is_empty() { Err(": there are no rows under the heading".to_owned()) } else { Ok(arms) }
}

/// The rows that are not empty, each with its line.
fn cells(text: &str, separator: u8) -> Vec<(u64, Vec<String>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let rows = reader
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .filter(|row| row.iter().any(|cell| !cell.is_empty()));
    rows.map(|row| (row.position().map_or(0, csv::Position::line), row.iter().map(str::to_owned).collect()))
        .collect()
}

/// The mark within the number that a cell starts with, and whether it could be grouping thousands.
fn number_mark(cell: &str) -> Option<(char, bool)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let cell = cell.trim_start_matches(['-', '+', '−']);
    let whole = digits(cell);
    let mark = cell[whole..].chars().next().filter(|mark| whole > 0 && [',', '.'].contains(mark))?;
    let decimals = Some(digits(&cell[whole + 1..])).filter(|&decimals| decimals > 0)?;
    Some((mark, decimals == 3 && whole <= 3 && !cell.starts_with('0')))
}

fn value(cell: &str, has_decimal_commas: bool) -> Result<String, Fault> {
    let text = match number_mark(cell) {
        Some((mark, true)) if mark == ',' || has_decimal_commas => {
            return Err(format!(
                "`{cell}` could have a decimal mark or a thousands separator\n  help: save the sheet without thousands separators"
            ));
        }
        Some((',', _)) => cell.replacen(',', ".", 1),
        _ if ["true", "false"].contains(&cell.to_lowercase().as_str()) => cell.to_lowercase(),
        _ => cell.to_owned(),
    };
    Ok(text.strip_prefix('−').map_or_else(|| text.clone(), |rest| format!("-{rest}")))
}
