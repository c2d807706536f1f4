//! Charts as SVG: lines, bands, dots and stacked bars. Nothing here knows what is being drawn.

mod axis;
mod plot;
mod standalone;
mod thin;

pub use axis::{Axis, Scale, round_up};
pub use plot::{Chart, Weight, band_key, line_key};
pub use standalone::SVG_MARK;
