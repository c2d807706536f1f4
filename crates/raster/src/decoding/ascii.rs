//! ESRI ASCII grids: a header of keys and numbers, then the heights from the north-west corner.

use std::iter::Peekable;

use super::band::Band;
use super::decoded::Decoded;
use super::placement::Placement;
use super::text;
use super::text::Word;
use crate::error::RasterError;
use crate::limits;

const FIX_HEADER: &str =
    "The header needs one line each for ncols, nrows, xllcorner, yllcorner and cellsize, with a number";
const FIX_COUNT: &str = "Check ncols and nrows, or download or export the file again";

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Columns,
    Rows,
    West,
    South,
    CellSize,
    CellWidth,
    CellHeight,
    NoData,
}

impl Key {
    fn named(word: Word<'_>) -> Option<Self> {
        Some(match word.text.to_ascii_lowercase().as_str() {
            "ncols" => Self::Columns,
            "nrows" => Self::Rows,
            "xllcorner" | "xllcenter" | "xllcentre" => Self::West,
            "yllcorner" | "yllcenter" | "yllcentre" => Self::South,
            "cellsize" => Self::CellSize,
            "dx" => Self::CellWidth,
            "dy" => Self::CellHeight,
            "nodata_value" | "nodata" => Self::NoData,
            _ => return None,
        })
    }
}

/// One line of the header.
struct Entry<'a> {
    key: Key,
    name: Word<'a>,
    word: Word<'a>,
    value: f64,
}

impl Entry<'_> {
    fn checked(&self, is_valid: impl Fn(f64) -> bool, expected: &str) -> Result<f64, RasterError> {
        if self.value.is_finite() && is_valid(self.value) {
            return Ok(self.value);
        }
        let cause = format!("{} must be {expected}, but is {}", self.name.text, self.word);
        Err(mistake(self.word.line, cause, "Correct the header"))
    }

    fn count(&self) -> Result<u64, RasterError> {
        Ok(self.checked(|value| value >= 1.0 && value.fract() == 0.0, "a whole number above zero")? as u64)
    }

    fn length(&self) -> Result<f64, RasterError> {
        self.checked(|value| value > 0.0, "a number above zero")
    }

    /// The grid's outer edge, whether the entry gives the corner or the centre of the first cell.
    fn edge(&self, cell: f64) -> Result<f64, RasterError> {
        let is_corner = self.name.text.to_ascii_lowercase().ends_with("corner");
        Ok(self.checked(|_| true, "a number")? - if is_corner { 0.0 } else { cell / 2.0 })
    }
}

struct Header<'a> {
    entries: Vec<Entry<'a>>,
    /// The first word that is not part of the header.
    next: Option<Word<'a>>,
}

impl<'a> Header<'a> {
    fn parse(words: &mut Peekable<impl Iterator<Item = Word<'a>>>) -> Result<Self, RasterError> {
        let mut entries: Vec<Entry<'a>> = Vec::new();
        while let Some((key, name)) = words.peek().and_then(|&name| Some((Key::named(name)?, name))) {
            words.next();
            if entries.iter().any(|entry| entry.key == key) {
                return Err(mistake(name.line, format!("{name} repeats an earlier line"), FIX_HEADER));
            }
            let Some(word) = words.next_if(|word| word.line == name.line) else {
                return Err(mistake(name.line, format!("{name} has no value"), FIX_HEADER));
            };
            let Some(value) = text::number(word.text) else {
                return Err(mistake(word.line, format!("{word} after {name} is not a number"), FIX_HEADER));
            };
            entries.push(Entry { key, name, word, value });
        }
        Ok(Self { entries, next: words.peek().copied() })
    }

    fn last_line(&self) -> usize {
        self.entries.last().map_or(1, |entry| entry.word.line)
    }

    fn find(&self, key: Key) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    fn require(&self, key: Key, name: &str) -> Result<&Entry<'a>, RasterError> {
        self.find(key).ok_or_else(|| match self.next {
            Some(word) => mistake(word.line, format!("the header ends at {word} without {name}"), FIX_HEADER),
            None => mistake(self.last_line(), format!("the file ends without {name}"), FIX_HEADER),
        })
    }

    fn placement(&self, height: usize) -> Result<Placement, RasterError> {
        let side = |key| self.find(key).map_or_else(|| self.require(Key::CellSize, "cellsize"), Ok)?.length();
        let (cell_width, cell_height) = (side(Key::CellWidth)?, side(Key::CellHeight)?);
        let west = self.require(Key::West, "xllcorner")?.edge(cell_width)?;
        let south = self.require(Key::South, "yllcorner")?.edge(cell_height)?;
        Ok(Placement {
            corner: [west, south + cell_height * height as f64],
            step: [cell_width, -cell_height],
        })
    }
}

/// Whether the text opens like an ESRI ASCII grid.
pub(crate) fn has_header(opening: &str) -> bool {
    text::words(opening).next().and_then(Key::named).is_some()
}

pub(crate) fn decode(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Decoded, RasterError> {
    let text = text::decode(bytes);
    let mut words = text::words(&text).peekable();
    let header = Header::parse(&mut words)?;
    let columns = header.require(Key::Columns, "ncols")?.count()?;
    let rows = header.require(Key::Rows, "nrows")?.count()?;
    let (width, height) = limits::check_cells(columns, rows)?;
    let placement = header.placement(height)?;

    // A value and its separator take two bytes or more, so a short file reserves little whatever it declares.
    let mut values = limits::reserve((width * height).min(text.len() / 2))?;
    let mut marks = DecimalMarks::default();
    let mut last_line = header.last_line();
    let mut surplus = None;
    for word in words.clone() {
        let Some(value) = text::number(word.text) else {
            let remedy = "Correct it: heights are plain numbers with spaces between them";
            return Err(mistake(word.line, format!("{word} is not a number"), remedy));
        };
        if values.len() == width * height {
            surplus = Some(word);
            break;
        }
        marks.note(word);
        values.push(value as f32);
        last_line = word.line;
    }
    if surplus.is_some() || values.len() < width * height {
        let declared = format!("{} values ({width} columns by {height} rows)", width * height);
        let (line, cause) = match surplus {
            Some(word) => (word.line, format!("{word} comes after the last of the {declared}")),
            None => (last_line, format!("the file ends after {} of its {declared}", values.len())),
        };
        return Err(mistake(line, cause + &describe_odd_row(words, width).unwrap_or_default(), FIX_COUNT));
    }
    marks.check(warnings)?;

    Ok(Decoded {
        placement: Some(placement),
        band: Band { nodata: header.find(Key::NoData).map(|entry| entry.value as f32), ..Band::default() },
        ..Decoded::new(width, height, values)
    })
}

/// In a file with one row to a line, points at the first line of another length.
fn describe_odd_row<'a>(words: impl Iterator<Item = Word<'a>>, width: usize) -> Option<String> {
    let mut words = words.peekable();
    let mut lengths = std::iter::from_fn(|| {
        let line = words.next()?.line;
        Some((line, 1 + std::iter::from_fn(|| words.next_if(|word| word.line == line)).count()))
    });
    lengths.next().filter(|&(_, length)| length == width)?;
    let (line, length) = lengths.find(|&(_, length)| length != width)?;
    Some(format!("; line {line} has {length} instead of {width}"))
}

/// Evidence on whether the commas in the heights are decimal marks, or group thousands as in 1,234.
#[derive(Default)]
struct DecimalMarks<'a> {
    has_point: bool,
    has_sure_decimal_comma: bool,
    first_doubtful: Option<Word<'a>>,
}

impl<'a> DecimalMarks<'a> {
    fn note(&mut self, word: Word<'a>) {
        let Some(mark) = word.text.bytes().position(|byte| matches!(byte, b'.' | b',')) else { return };
        let (whole, fraction) = (word.text[..mark].trim_start_matches('-'), &word.text[mark + 1..]);
        if word.text.as_bytes()[mark] == b'.' {
            self.has_point = true;
        } else if fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
            self.first_doubtful.get_or_insert(word);
        } else {
            self.has_sure_decimal_comma = true;
        }
    }

    fn check(&self, warnings: &mut Vec<String>) -> Result<(), RasterError> {
        let Some(word) = self.first_doubtful.filter(|_| !self.has_sure_decimal_comma) else { return Ok(()) };
        if self.has_point {
            let cause = format!("{word} has a comma, but other heights have a decimal point");
            return Err(mistake(word.line, cause, "Export the file without thousands separators"));
        }
        warnings.push(format!(
            "Line {}: the comma in {word} and others like it was read as a decimal mark. If it separates \
             thousands, export the file without the commas.",
            word.line
        ));
        Ok(())
    }
}

fn mistake(line: usize, cause: String, remedy: &'static str) -> RasterError {
    RasterError::Text { line, cause, remedy }
}
