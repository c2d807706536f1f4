//! A TIFF's tags, as plain values and with this crate's errors.

use std::io::Cursor;

use tiff::TiffError;
use tiff::decoder::Decoder;
use tiff::decoder::ifd::Value;
use tiff::tags::{ByteOrder, Tag};

use super::faults::{damaged, unsupported};
use crate::error::RasterError;

/// The tags of one image in a file. A tag that is absent reads as `None` or as an empty list.
pub(super) struct Tags<'a> {
    decoder: Decoder<Cursor<&'a [u8]>>,
    file_bytes: usize,
}

impl<'a> Tags<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, RasterError> {
        Ok(Self { decoder: Decoder::new(Cursor::new(bytes)).map_err(explain)?, file_bytes: bytes.len() })
    }

    /// Moves on to the next image, if there is one.
    pub(super) fn next_image(&mut self) -> Result<bool, RasterError> {
        if !self.decoder.more_images() {
            return Ok(false);
        }
        match self.decoder.next_image() {
            Ok(()) => Ok(true),
            Err(error @ TiffError::IoError(_)) => Err(explain(error)),
            // An odd thumbnail or overview does no harm to the map.
            Err(_) => Ok(false),
        }
    }

    pub(super) fn is_big_endian(&self) -> bool {
        self.decoder.byte_order() == ByteOrder::BigEndian
    }

    pub(super) fn integers(&mut self, tag: Tag) -> Result<Vec<u64>, RasterError> {
        self.values(tag)?.into_iter().map(|value| value.into_u64().map_err(explain)).collect()
    }

    pub(super) fn integer(&mut self, tag: Tag) -> Result<Option<u64>, RasterError> {
        Ok(self.integers(tag)?.first().copied())
    }

    pub(super) fn floats(&mut self, tag: Tag) -> Result<Vec<f64>, RasterError> {
        let float = |value| match value {
            Value::Double(number) => Ok(number),
            Value::Float(number) => Ok(number.into()),
            other => other.into_u32().map(f64::from).map_err(explain),
        };
        self.values(tag)?.into_iter().map(float).collect()
    }

    /// Read as bytes, because the library insists on UTF-8 and older GIS tools write Latin-1.
    pub(super) fn text(&mut self, tag: Tag) -> Result<Option<String>, RasterError> {
        let Some(count) = self.count(tag)? else { return Ok(None) };
        let mut bytes = vec![0; count];
        self.decoder.image_ifd().find_tag_bytes(tag, &mut bytes, 0).map_err(explain)?;
        Ok(Some(crate::decoding::text::decode(&bytes).trim_end_matches('\0').to_owned()))
    }

    fn values(&mut self, tag: Tag) -> Result<Vec<Value>, RasterError> {
        self.count(tag)?;
        Ok(match self.decoder.find_tag(tag).map_err(explain)? {
            None => Vec::new(),
            Some(Value::List(values)) => values,
            Some(value) => vec![value],
        })
    }

    /// How many values a tag has, checked against the size of the file before room is made for them.
    fn count(&mut self, tag: Tag) -> Result<Option<usize>, RasterError> {
        match self.decoder.image_ifd().find_entry(tag).map(|entry| entry.count()) {
            Some(count) if count > self.file_bytes as u64 => {
                Err(damaged("its header is longer than the file"))
            }
            count => Ok(count.map(|count| count as usize)),
        }
    }
}

fn explain(error: TiffError) -> RasterError {
    match error {
        TiffError::IoError(_) => damaged("it ends before its header is complete"),
        TiffError::UnsupportedError(cause) => unsupported(format!("is an unusual kind of TIFF ({cause})")),
        other => damaged(format!("its header cannot be read ({other})")),
    }
}
