//! Why a file could not be read.

/// Why a file could not be read. The message gives the cause and a remedy, and leaves out the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RasterError {
    /// The file is not an elevation file that can be read as it is.
    #[error("{cause}. {remedy}.")]
    WrongFile {
        /// What the file is instead.
        cause: String,
        /// What to do about it.
        remedy: &'static str,
    },
    /// The file is cut short or contradicts itself.
    #[error("The {format} file is damaged or incomplete: {cause}. Download or export it again.")]
    Damaged {
        /// The kind of file.
        format: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// A text file has a mistake.
    #[error("Line {line}: {cause}. {remedy}.")]
    Text {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
        /// What to do about it.
        remedy: &'static str,
    },
    /// The file is valid, but must be converted first.
    #[error("The file {feature}, which is not supported. Convert it with GDAL: {command}")]
    Unsupported {
        /// What the file does, such as "uses LERC compression".
        feature: String,
        /// The command line that converts it.
        command: &'static str,
    },
    /// The file exceeds one of the limits.
    #[error(
        "The file is too large: {cause}. Crop it, or make it coarser with GDAL: \
         gdal_translate -b 1 -outsize 4000 0 -r average INPUT smaller.tif"
    )]
    TooLarge {
        /// The size and the limit.
        cause: String,
    },
    /// No cell has a height.
    #[error(
        "The file holds no heights: every cell is no-data. Check its no-data value, and that the area you \
         chose lies within the survey."
    )]
    NoData,
    /// A decoder gave up in a way that it does not explain.
    #[error("The file could not be decoded and is probably damaged. Download or export it again.")]
    DecoderFault,
}

impl RasterError {
    pub(crate) fn damaged(format: &'static str, cause: impl ToString) -> Self {
        Self::Damaged { format, cause: cause.to_string().trim_end_matches('.').to_owned() }
    }

    pub(crate) fn needs_warping(feature: impl Into<String>) -> Self {
        let command = "gdalwarp -r bilinear -ot Float32 -dstnodata nan INPUT map.tif";
        Self::Unsupported { feature: feature.into(), command }
    }

    /// What is wrong, for a message about another file.
    pub(crate) fn cause(&self) -> String {
        match self {
            Self::WrongFile { cause, .. } | Self::Damaged { cause, .. } | Self::TooLarge { cause } => {
                cause.clone()
            }
            Self::Unsupported { feature, .. } => format!("it {feature}"),
            other => other.to_string(),
        }
    }

    pub(crate) fn wrong_file(cause: impl Into<String>, remedy: &'static str) -> Self {
        Self::WrongFile { cause: cause.into(), remedy }
    }
}
