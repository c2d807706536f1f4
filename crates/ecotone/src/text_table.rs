//! Tables for a terminal.

use std::fmt;

use ecotone_lab::findings::Table;
use unicode_width::UnicodeWidthStr;

/// Writes a table, if there is one, after a blank line and its title.
pub(crate) fn write_table(out: &mut fmt::Formatter<'_>, table: Option<Table>) -> fmt::Result {
    let Some(Table { title, rows }) = table else { return Ok(()) };
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    write!(out, "\n\n{title}")?;
    for row in &rows {
        let cells =
            row.iter().zip(&widths).map(|(cell, width)| format!("  {cell}{:1$}", "", width - cell.width()));
        write!(out, "\n{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}
