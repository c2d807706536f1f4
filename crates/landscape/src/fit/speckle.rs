//! Removes the near-black noise that compression and dithering leave in the sea of an 8-bit image.

use crate::field::{Field, range};

/// The grey levels by which the sea may be raised to cover the noise.
const RISES: [f32; 5] = [1.0, 2.0, 3.0, 5.0, 8.0];

/// The rise when none covers the noise: enough to part most specks from the coast, and little lost land.
const MODEST_RISE: f32 = 3.0;

/// Nothing more than this many grey levels above the sea is noise.
const FAINT: f32 = 24.0;

/// Fewer specks than this are taken for real islets and pools.
const MANY_SPECKS: usize = 50;

/// The largest speck of land, in pixels: one block of a JPEG.
const ISLET_PIXELS: usize = 64;

/// The largest speck of water. It is smaller because a real pond matters more than a real islet.
const POOL_PIXELS: usize = 12;

/// If the sea is speckled, returns a level that covers the noise, and removes the specks left at that level.
pub(super) fn clean(image: &mut Field, sea_level: f64) -> Option<f64> {
    let (darkest, brightest) = range(image.values.iter().copied());
    let sea = sea_level as f32;
    let ceiling = sea + FAINT;
    // In a dim image the faint levels are the land itself.
    if brightest > 255.0 || brightest < ceiling + FAINT || darkest > sea {
        return None;
    }
    let count = |rise: f32| {
        [true, false].into_iter().map(|land| specks(image, sea + rise, ceiling, land).len()).sum::<usize>()
    };
    let at_first = count(0.0);
    // Noise thins out as the sea rises, but a coast that is really ragged stays so.
    if at_first < MANY_SPECKS || 3 * count(FAINT / 2.0) > 2 * at_first {
        return None;
    }
    let level = sea + RISES.into_iter().find(|&rise| 5 * count(rise) <= at_first).unwrap_or(MODEST_RISE);

    for (land, replacement) in [(true, level), (false, level + 1.0)] {
        for pixel in specks(image, level, ceiling, land).into_iter().flatten() {
            image.values[pixel] = replacement;
        }
    }
    // What lay under the noise is the sea's surface, not soundings of its bed.
    for grey in image.values.iter_mut().filter(|grey| (sea..level).contains(*grey)) {
        *grey = level;
    }
    Some(level.into())
}

/// The small patches of land, or of water, that have nothing brighter than `ceiling` in or beside them.
fn specks(image: &Field, level: f32, ceiling: f32, land: bool) -> Vec<Vec<usize>> {
    let Field { lattice, values } = image;
    let largest = if land { ISLET_PIXELS } else { POOL_PIXELS };
    let is_faint = |&pixel: &usize| lattice.beside(pixel).chain([pixel]).all(|near| values[near] <= ceiling);
    let mut specks = Vec::new();
    lattice.for_each_patch(values.iter().map(|&grey| (grey > level) == land).collect(), |patch| {
        if patch.len() <= largest && patch.iter().all(is_faint) {
            specks.push(patch.to_vec());
        }
    });
    specks
}
