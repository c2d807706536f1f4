//! What the PROJ definitions leave out of the EPSG dataset (IOGP, version 11.022): units by code, and vertical systems.

use super::units::{FOOT_METRES, US_SURVEY_FOOT_METRES};

/// Metres in a unit of length. The old national kinds of each differ by parts in a million, which is left out.
pub(crate) fn unit_metres(code: u16) -> Option<f64> {
    Some(match code {
        1025 => 0.001,
        1033 => 0.01,
        9001 | 9031 => 1.0,
        9036 => 1000.0,
        9003 => US_SURVEY_FOOT_METRES,
        9002 | 9005 | 9041 | 9051 | 9061 | 9070 | 9080..=9083 | 9094 | 9095 | 9300 => FOOT_METRES,
        9037 | 9040 | 9050 | 9060 | 9084..=9087 | 9096 | 9099 => 3.0 * FOOT_METRES,
        9014 => 6.0 * FOOT_METRES,
        9034 | 9039 | 9043 | 9053 | 9063 | 9098 | 9302 => 0.66 * FOOT_METRES,
        9033 | 9038 | 9042 | 9052 | 9062 | 9097 | 9301 => 66.0 * FOOT_METRES,
        9035 | 9093 => 5280.0 * FOOT_METRES,
        9030 => 1852.0,
        _ => return None,
    })
}

/// Degrees in a unit of angle.
pub(crate) fn unit_degrees(code: u16) -> Option<f64> {
    Some(match code {
        9101 => 1.0_f64.to_degrees(),
        9102 | 9122 => 1.0,
        9103 => 1.0 / 60.0,
        9104 => 1.0 / 3600.0,
        9105 | 9106 => 0.9,
        _ => return None,
    })
}

/// Degrees in the unit of a geographic system. A few French ones are in grads.
pub(crate) fn geographic_degrees(code: u16) -> f64 {
    if matches!(code, 4807 | 4810 | 4811 | 4816 | 4819 | 4821 | 4901 | 4902) { 0.9 } else { 1.0 }
}

/// Metres in the unit of a vertical system.
pub(crate) fn vertical_metres(code: u16) -> f64 {
    match code {
        5702 | 6358..=6360 | 8052 | 8053 => US_SURVEY_FOOT_METRES,
        5614 | 5754 | 6130..=6132 | 8050 | 8051 | 8228 | 8897 => FOOT_METRES,
        _ => 1.0,
    }
}

/// Whether a vertical system counts downwards.
#[rustfmt::skip]
pub(crate) fn is_depth(code: u16) -> bool {
    matches!(code,
        5336 | 5612 | 5614 | 5706 | 5715 | 5734 | 5739 | 5789 | 5831 | 5861..=5867 | 5873 | 6357..=6359 | 7976 | 8051
        | 8053 | 8358 | 8378 | 8897 | 9287 | 9288 | 9672 | 10150 | 10151 | 10349 | 10364 | 10370..=10379
        | 10547..=10552 | 10649 | 10650 | 10678
    )
}
