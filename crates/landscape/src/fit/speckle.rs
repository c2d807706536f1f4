//! Removes the near-black noise that compression and dithering leave in the sea of an 8-bit image.

use crate::field::{Field, range};

/// How many grey levels above the sea can be noise.
const NOISE_LEVELS: u8 = 12;

/// Fewer specks than this are taken for real islets and pools.
const MANY_SPECKS: usize = 24;

/// The largest patch, in pixels, that is removed as a speck: one block of a JPEG.
const SPECK_PIXELS: usize = 64;

/// If the sea is speckled, returns a level that covers the noise, and removes the specks left at that level.
pub(super) fn clean(image: &mut Field, sea_level: f64) -> Option<f64> {
    let (darkest, brightest) = range(image.values.iter().copied());
    let ceiling = sea_level as f32 + f32::from(NOISE_LEVELS);
    // In a dim image the faint levels are the land itself.
    if brightest > 255.0 || brightest < ceiling + f32::from(NOISE_LEVELS) || f64::from(darkest) > sea_level {
        return None;
    }
    let level_at = |step: u8| sea_level as f32 + f32::from(step);
    let specks: Vec<usize> = (0..=NOISE_LEVELS).map(|step| count_specks(image, level_at(step))).collect();
    let fewest = *specks.iter().min()?;
    // A coast that is really ragged is about as ragged at every level.
    if specks[0] < MANY_SPECKS + 4 * fewest {
        return None;
    }
    let step = specks.iter().position(|&count| count <= fewest + (specks[0] - fewest) / 50)?;
    let level = level_at(step as u8);

    let lattice = image.lattice;
    for (is_land, replacement) in [(true, level), (false, level + 1.0)] {
        let members = image.values.iter().map(|&grey| (grey > level) == is_land).collect();
        lattice.for_each_patch(members, |patch| {
            if patch.len() <= SPECK_PIXELS && patch.iter().all(|&pixel| image.values[pixel] <= ceiling) {
                patch.iter().for_each(|&pixel| image.values[pixel] = replacement);
            }
        });
    }
    // What lay under the noise is the sea's surface, not soundings of its bed.
    for grey in image.values.iter_mut().filter(|grey| (level_at(0)..level).contains(*grey)) {
        *grey = level;
    }
    Some(level.into())
}

/// The pixels that are on the other side of `level` from at least three of their four neighbours.
fn count_specks(image: &Field, level: f32) -> usize {
    let Field { lattice, values } = image;
    let mut specks = 0;
    for y in 1..lattice.rows - 1 {
        for pixel in (1..lattice.columns - 1).map(|x| lattice.index(x, y)) {
            let beside = [pixel - lattice.columns, pixel - 1, pixel + 1, pixel + lattice.columns];
            let unlike = beside.into_iter().filter(|&next| (values[next] > level) != (values[pixel] > level));
            specks += usize::from(unlike.count() >= 3);
        }
    }
    specks
}
