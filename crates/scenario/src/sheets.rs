//! CSV files, as spreadsheets, R and pandas save them.

/// Those to try. Where two fit equally the later is meant, so that the commas of a single column are decimal marks.
pub const SEPARATORS: [u8; 4] = [b',', b'|', b'\t', b';'];

/// A row's line, and its cells.
pub type Row = (u64, Vec<String>);

/// The rows. Blank lines are none, nor are the bare separators that a spreadsheet leaves at the end.
pub fn cells(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let is_written = |row: &csv::StringRecord| {
        let rest = row.position().and_then(|start| text.get(start.byte() as usize..));
        row.iter().any(|cell| !cell.is_empty())
            || rest.is_some_and(|rest| rest.trim_start_matches(['\r', '\n']).starts_with('"'))
    };
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    let mut rows = Vec::from_iter(rows.filter(|row| row.len() > 1 || is_written(row)));
    rows.truncate(rows.iter().rposition(is_written).map_or(0, |last| last + 1));
    rows.iter()
        .map(|row| (row.position().map_or(0, csv::Position::line), row.iter().map(str::to_owned).collect()))
        .collect()
}

/// The line of a quote that was not closed, and so has taken later rows into its cell.
pub fn open_quote(rows: &[Row]) -> Option<u64> {
    let has_swallowed = |row: &[String]| {
        let is_row = |line: &str| {
            SEPARATORS
                .iter()
                .any(|&own| line.bytes().filter(|&byte| byte == own).count() + 1 >= row.len().max(2))
        };
        row.iter().any(|cell| cell.lines().skip(1).any(is_row))
    };
    rows.iter().find(|(_, row)| has_swallowed(row)).map(|own| own.0)
}

/// What to say of that.
pub const OPEN_QUOTE: [&str; 2] = [
    "a cell in quotes runs on over what look like further rows",
    "close the quote, or put the cell on one line",
];

/// The mark within the number that a cell starts with, and whether it could be grouping thousands.
fn number_mark(cell: &str) -> Option<(char, bool)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let cell = cell.trim_start_matches(['-', '+', '−']);
    let whole = digits(cell);
    let mark = cell[whole..].chars().next().filter(|mark| whole > 0 && [',', '.'].contains(mark))?;
    let decimals = Some(digits(&cell[whole + 1..])).filter(|&decimals| decimals > 0)?;
    Some((mark, decimals == 3 && whole <= 3 && !cell.starts_with('0')))
}

/// A cell as TOML would have it.
///
/// # Errors
///
/// If a mark in a number could mean two things.
pub fn value(cell: &str, has_decimal_commas: bool) -> Result<String, String> {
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
    let text = text.strip_prefix('−').map_or_else(|| text.clone(), |rest| format!("-{rest}"));
    // R writes 1e+05 and pandas 100.0 for a count.
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    Ok(text.parse().ok().filter(is_whole).map_or(text, |whole: f64| whole.to_string()))
}

/// Whether a cell has a comma that can only be a decimal mark.
pub fn has_decimal_comma(cell: &str) -> bool {
    number_mark(cell) == Some((',', false))
}
