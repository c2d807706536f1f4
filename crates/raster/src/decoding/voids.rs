//! Turns the values that stand for "no data" into NaN, whether or not the file declares them.

use super::text;

/// No height reaches this in any unit. It catches the ends of the 32-bit types, 1e20, 3.4e38 and infinity.
const IMPOSSIBLE: f32 = 1e9;

/// The voids of SRTM and of many 16-bit products, three times deeper than any sea.
const CERTAIN_FILLS: [f32; 2] = [-32768.0, -32767.0];

/// Customary fills that can also be a depth or a height, each with how far away a value still counts as
/// similar. A true height is rarer than the similar ones taken together; a fill stands alone.
const DOUBTFUL_FILLS: [(f32, f32); 9] = [
    (-999_999.0, 100_000.0),
    (-99_999.0, 10_000.0),
    (-9999.9, 1000.0),
    (-9999.0, 1000.0),
    (-999.0, 500.0),
    (9999.0, 1000.0),
    (32767.0, 3000.0),
    (65535.0, 6000.0),
    (99_999.0, 10_000.0),
];

pub(crate) fn clear_declared(values: &mut [f32], nodata: f32) {
    // Writers round the ends of the float range in many ways, and a header need not match its own cells.
    const NEAR_FLOAT_LIMIT: f32 = 1e38;
    let nodata = nodata.clamp(-NEAR_FLOAT_LIMIT, NEAR_FLOAT_LIMIT);
    for value in values.iter_mut().filter(|value| value.clamp(-NEAR_FLOAT_LIMIT, NEAR_FLOAT_LIMIT) == nodata)
    {
        *value = f32::NAN;
    }
}

/// Returns a warning if any cell was cleared.
pub(crate) fn clear_undeclared(values: &mut [f32]) -> Option<String> {
    let fills = fills_in_use(values);
    let (mut count, mut first) = (0, None);
    for value in values.iter_mut().filter(|value| value.abs() >= IMPOSSIBLE || fills.contains(value)) {
        first.get_or_insert(*value);
        *value = f32::NAN;
        count += 1;
    }
    let first = first?;
    let example = if first.abs() >= IMPOSSIBLE { format!("{first:e}") } else { first.to_string() };
    Some(format!(
        "Values such as {example} mark gaps in a survey, but the file does not declare them as no-data. They \
         were treated as no-data in {}. To declare them, run `gdal_translate -a_nodata \
         {example} INPUT map.tif`.",
        text::cells(count)
    ))
}

fn fills_in_use(values: &[f32]) -> Vec<f32> {
    let count = |wanted: &dyn Fn(f32) -> bool| values.iter().filter(|&&value| wanted(value)).count();
    let is_fill = |value| CERTAIN_FILLS.contains(&value) || DOUBTFUL_FILLS.iter().any(|fill| fill.0 == value);
    let mut fills = CERTAIN_FILLS.to_vec();
    for (fill, reach) in DOUBTFUL_FILLS {
        if values.contains(&fill)
            && count(&|value| value == fill)
                > count(&|value| (value - fill).abs() <= reach && !is_fill(value))
        {
            fills.push(fill);
        }
    }
    fills
}
