//! Counts from a CSV file, as people keep them.

use ecotone_scenario::sheets::{OPEN_QUOTE, Row, SEPARATORS, cells, has_decimal_comma, open_quote, value};
use ecotone_scenario::suggest;

use crate::design::Fault;

/// What a cell may say in place of a number, in lower case.
const MISSING: [&str; 15] =
    ["", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "nd", "no data", "-", "–", "—", "?", "."];

/// What records write as a number, and mean as a gap.
const GAP_CODES: [f64; 3] = [-99.0, -999.0, -9999.0];

/// The rows that have a time, in order of that.
#[derive(Debug, PartialEq)]
pub(super) struct Sheet {
    pub times: Vec<f64>,
    /// For each column that was asked for, its value at each time.
    pub columns: Vec<Vec<Option<f64>>>,
}

/// `wanted` has the heading of the times, and then of each column; and whether that holds counts. Faults start with what follows
/// the file's name.
pub(super) fn parse(text: &str, wanted: &[(&str, bool)]) -> Result<Sheet, Fault> {
    let is_heading = |cell: &str, heading: &str| cell.to_lowercase() == heading.trim().to_lowercase();
    let found =
        |row: &Row| wanted.iter().filter(|own| row.1.iter().any(|cell| is_heading(cell, own.0))).count();
    // The headings are the first row with the most of those that are wanted.
    let readings = SEPARATORS.into_iter().filter_map(|separator| {
        let rows = cells(text, separator);
        let start = (0..rows.len()).rev().max_by_key(|&at| found(&rows[at]))?;
        Some((start, rows))
    });
    let (start, rows) = readings
        .max_by_key(|(start, rows)| (found(&rows[*start]), rows[*start].1.len()))
        .ok_or(": it is empty")?;
    let ((heading_line, headings), rows) = (&rows[start], &rows[start + 1..]);
    if let Some(line) = open_quote(rows) {
        return Err(format!(":{line}: {}", OPEN_QUOTE.join("\n  help: ")));
    }
    let columns = wanted.iter().map(|&(heading, is_count)| {
        match Vec::from_iter((0..headings.len()).filter(|&at| is_heading(&headings[at], heading)))[..] {
            [position] => Ok(Column::new(heading, position, is_count, rows)),
            [] => Err(format!(
                ":{heading_line}: no column is headed `{heading}`\n  help: {}",
                suggest(heading, headings.iter().map(String::as_str))
            )),
            _ => Err(format!(":{heading_line}: two columns are headed `{heading}`\n  help: keep one")),
        }
    });
    let columns: Vec<Column> = columns.collect::<Result<_, _>>()?;

    let mut read = Vec::new();
    for row @ (line, all) in rows {
        let (time, values) =
            (columns[0].number(row), Vec::from_iter(columns[1..].iter().map(|own| own.number(row))));
        let has_digit = |column: &Column| column.cell(row).contains(|own: char| own.is_ascii_digit());
        let is_like_data = has_digit(&columns[0]) && columns[1..].iter().any(has_digit);
        if !is_like_data
            && !matches!(time, Ok(Some(_)))
            && !values.iter().any(|own| matches!(own, Ok(Some(_))))
        {
            // A gap, a row of units, or a note.
            continue;
        }
        if all.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
            return Err(format!(
                ":{line}: the row has more cells than there are headings\n  help: put quotes round a value with a comma"
            ));
        }
        let remedy = "give each row a plain number such as a year, and delete any row of totals";
        let time = time.ok().flatten().ok_or_else(|| columns[0].fault(row, "is no time", remedy))?;
        read.push((time, *line, values.into_iter().collect::<Result<Vec<_>, _>>()?));
    }
    read.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let Some([(time, first, _), (_, second, _)]) = read.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(format!(
            ":{second}: the time {time} is on line {first} too\n  help: keep one row for each time"
        ));
    }
    let column = |at: usize| Vec::from_iter(read.iter().map(|own| own.2[at]));
    let sheet = Sheet {
        times: read.iter().map(|own| own.0).collect(),
        columns: (0..wanted.len() - 1).map(column).collect(),
    };
    match sheet.columns.iter().position(|own| own.iter().all(Option::is_none)) {
        Some(at) => Err(format!(": the column `{}` has no number", wanted[at + 1].0)),
        None => Ok(sheet),
    }
}

struct Column<'a> {
    heading: &'a str,
    position: usize,
    is_count: bool,
    has_decimal_commas: bool,
    /// Whether 1,200 and 1.200 are both twelve hundred: in counts without decimals, if the least of those is then near the rest.
    groups_thousands: bool,
}

/// The digits of a number whose thousands are set apart.
fn ungrouped(cell: &str, marks: &[char]) -> Option<String> {
    let groups = Vec::from_iter(cell.split(marks));
    let is_group = |(at, own): (usize, &&str)| {
        own.bytes().all(|digit| digit.is_ascii_digit())
            && if at == 0 { (1..=3).contains(&own.len()) && !own.starts_with('0') } else { own.len() == 3 }
    };
    (groups.len() > 1 && groups.iter().enumerate().all(is_group)).then(|| groups.concat())
}

impl<'a> Column<'a> {
    fn new(heading: &'a str, position: usize, is_count: bool, rows: &[Row]) -> Self {
        let all = || {
            rows.iter()
                .filter_map(|(_, row)| row.get(position))
                .filter(|own| own.starts_with(|first: char| first.is_ascii_digit()))
        };
        let most_plain = all().filter_map(|own| own.parse::<u64>().ok()).max().unwrap_or(0);
        let least_grouped = all().filter_map(|own| ungrouped(own, &[',', '.'])?.parse::<u64>().ok()).min();
        let groups_thousands = is_count
            && least_grouped.is_some_and(|least| least / 10 <= most_plain)
            && all().all(|own| !own.contains([',', '.']) || ungrouped(own, &[',', '.']).is_some());
        Self {
            heading,
            position,
            is_count,
            has_decimal_commas: all().any(|own| has_decimal_comma(own)),
            groups_thousands,
        }
    }

    fn cell<'r>(&self, (_, row): &'r Row) -> &'r str {
        row.get(self.position).map_or("", String::as_str)
    }

    fn fault(&self, row: &Row, cause: &str, remedy: &str) -> Fault {
        format!(":{}: column `{}`: `{}` {cause}\n  help: {remedy}", row.0, self.heading, self.cell(row))
    }

    fn number(&self, row: &Row) -> Result<Option<f64>, Fault> {
        let cell = self.cell(row);
        if MISSING.contains(&cell.to_lowercase().as_str()) {
            return Ok(None);
        }
        let grouped = ungrouped(cell, &[' ', '\u{a0}', '\u{202f}', '\'', '’'])
            .or_else(|| ungrouped(cell, &[',', '.']).filter(|_| self.groups_thousands));
        let text = grouped.map_or_else(|| value(cell, self.has_decimal_commas), Ok).map_err(|_| {
            self.fault(
                row,
                "could have a decimal mark or a thousands separator",
                "save the sheet without thousands separators",
            )
        })?;
        const FOR_A_GAP: &str = "write NA, or nothing, for a value that is missing";
        match text.parse::<f64>() {
            Ok(number) if GAP_CODES.contains(&number) => {
                Err(self.fault(row, "is a common code for a missing value", FOR_A_GAP))
            }
            Ok(number) if self.is_count && number < 0.0 => Err(self.fault(row, "is no count", FOR_A_GAP)),
            Ok(number) if number.abs() < 1e100 => Ok(Some(number)),
            _ => Err(self.fault(row, "is not a number", FOR_A_GAP)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Sheet, Fault> {
        parse(text, &[("year", false), ("Moose", true)])
    }

    #[test]
    fn counts_as_people_keep_them_read_like_clean_ones() {
        let clean = read("year,Moose\n1959,538\n1960,\n1962,1200\n").unwrap();
        assert_eq!(
            clean,
            Sheet {
                times: vec![1959.0, 1960.0, 1962.0],
                columns: vec![vec![Some(538.0), None, Some(1200.0)]]
            }
        );
        for text in [
            "Moose, by year\n\nYear;wolves;MOOSE\n1959;20;538\n1960;22;N/A\n1962;23;1.200\n;;\nSource: the park\n",
            "\"\",\"year\",\"moose\"\r\n\"1\",1959,538\r\n\"2\",1960,NA\r\n\"3\",1962,1200\r\n",
            ",year,Moose\n0,1959.0,538.0\n1,1960.0,\n2,1962.0,1200.0\n",
            "year\tMoose\n\t(animals)\n1962\t1 200\n1960\t–\n1959\t538\n",
            "year,Moose,notes\n1959,538,\"cold, windy\"\n1960\n1962,\"1,200\",\n",
        ] {
            assert_eq!(read(text).as_ref(), Ok(&clean), "{text}");
        }
    }

    #[test]
    fn estimates_with_three_decimals_are_no_thousands() {
        assert_eq!(read("year,Moose\n1,98.125\n2,102").unwrap().columns, [[Some(98.125), Some(102.0)]]);
    }

    #[test]
    fn what_could_be_misread_is_refused_with_its_line() {
        for (rows, cause) in [
            ("1959,538\n1959,540", ":3: the time 1959 is on line 2 too"),
            ("1959,538\nTotal,538", ":3: column `year`: `Total` is no time"),
            ("1959/60,538", ":2: column `year`: `1959/60` is no time"),
            ("1959,about 500", ":2: column `Moose`: `about 500` is not a number"),
            ("1959,-999", "a common code"),
            ("1959,1,200", ":2: the row has more cells"),
            ("1959,\"1,200\"\n1960,3", "a decimal mark or a thousands separator"),
            ("1959,NA", "has no number"),
            ("1959,538\n1960*,540*\n1961,550", ":3: column `year`: `1960*` is no time"),
            ("1959,\"538\n1960,540\n1961,550", ":2: a cell in quotes runs on"),
            ("1959,\"98,125\"\n1960,102", "a decimal mark or a thousands separator"),
        ] {
            let fault = read(&format!("year,Moose\n{rows}")).unwrap_err();
            assert!(fault.contains(cause), "{fault}");
        }
        assert!(read("year,Mouse\n1,2").unwrap_err().contains("did you mean `Mouse`"));
    }
}
