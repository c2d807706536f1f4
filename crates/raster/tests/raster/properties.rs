//! A written grid reads back the same in every format, and no damage to a file makes a reader panic.

use std::sync::LazyLock;

use ecotone_raster::{RasterError, Sidecars, read};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::*;
use crate::tiff_writer::{FLOAT, Field, GDAL_NODATA, SIGNED, Tiff, UNSIGNED};

const PRJ: &str = r#"COMPD_CS["a",PROJCS["b",GEOGCS["c",UNIT["Degree",0.01745]],UNIT["Foot",0.3048]],VERT_CS["d",UNIT["m",1]]]"#;

static VALID_FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let geotiff =
        Tiff::new(2, &[1.0, 2.0]).with_geokeys(&[(1024, 2)]).with(GDAL_NODATA, Field::Text("-9999"));
    let built = [
        geotiff.placed([10.0, 60.0], 0.01).bytes(),
        ascii_grid(3, &ramp()[..12]).into_bytes(),
        png_16_bit(20, &ramp()),
        zip(&[("N01E001.hgt", &hgt(1201, &[]))]),
    ];
    let stored = GDAL_TIFFS.into_iter().chain([MASKED_TIFF, GREY_JPEG, COLOUR_JPEG]);
    stored.map(<[u8]>::to_vec).chain(built).collect()
});

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A width, and that many columns of heights.
fn grids(height: impl Strategy<Value = f32> + Clone) -> impl Strategy<Value = (usize, Vec<f32>)> {
    (1..40_usize, 1..40_usize)
        .prop_flat_map(move |(width, rows)| (Just(width), vec(height.clone(), width * rows)))
}

prop_compose! {
    fn tiffs()(
        (width, levels) in grids((0..128_u8).prop_map(f32::from)),
        format in select(&[UNSIGNED, SIGNED, FLOAT][..]),
        bits in select(&[8_usize, 16, 32, 64][..]),
        compression in select(&[1_u16, 5, 8, 32946, 32773, 50000][..]),
        predictor in 1..=3_u16,
        (big_endian, planar) in any::<(bool, bool)>(),
        bands in 1..=3_usize,
        tile_width in select(&[None, Some(16), Some(32)][..]),
        chunk_height in 1..50_usize,
    ) -> Tiff {
        let height = |level: f32| match format {
            UNSIGNED if bits == 8 => level * 2.0,
            UNSIGNED => level * 3.0,
            SIGNED => level - 64.0,
            _ => level / 0.7 - 64.0,
        };
        let heights: Vec<f32> = levels.into_iter().map(height).collect();
        let highest_predictor = if matches!(compression, 1 | 32773) { 1 } else { 2 + u16::from(format == FLOAT) };
        let mut tiff = Tiff {
            sample: (format, if format == FLOAT { bits.max(32) } else { bits }),
            predictor: predictor.min(highest_predictor),
            compression, big_endian, planar, tile_width, chunk_height,
            ..Tiff::new(width, &heights)
        };
        tiff.bands.resize(bands, heights.into_iter().rev().collect());
        tiff
    }
}

/// Whatever `read` accepts must keep the promises of `Grid`.
fn assert_sound(bytes: &[u8], projection: Option<&str>) {
    let text = projection.map(Vec::from);
    match read("map", bytes, &Sidecars { projection: text, ..Sidecars::default() }) {
        // That error stands for a panic that was caught.
        Err(error) => assert_ne!(error, RasterError::DecoderFault),
        Ok(reading) => {
            let grid = reading.grid;
            assert_eq!(grid.heights.len(), grid.width * grid.height);
            let summary = grid.summary();
            assert!(summary.min.is_finite() && summary.max.is_finite());
            assert!(grid.cell_metres.iter().flatten().all(|side| side.is_finite() && *side > 0.0));
            assert!(grid.spikes.is_sorted_by(|a, b| a < b));
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn geotiffs_read_back(tiff in tiffs()) {
        let grid = open(tiff.bytes()).grid;
        prop_assert_eq!((grid.width, &grid.heights), (tiff.width, &tiff.bands[0]));
    }

    #[test]
    fn ascii_grids_read_back((width, heights) in grids(-900.0..8848.0_f32)) {
        let grid = open(ascii_grid(width, &heights)).grid;
        prop_assert_eq!((grid.width, grid.heights), (width, heights));
    }

    #[test]
    fn pngs_read_back((width, levels) in grids(any::<u16>().prop_map(f32::from))) {
        let grid = open(png_16_bit(width, &levels)).grid;
        prop_assert_eq!((grid.width, grid.heights), (width, levels));
    }
}

proptest! {
    #![proptest_config(config(4))]

    #[test]
    fn srtm_tiles_read_back(cells in vec((0..1201 * 1201_usize, -400..8848_i16), 50)) {
        let mut heights = vec![0.0; 1201 * 1201];
        for &(cell, height) in &cells {
            heights[cell] = height.into();
        }
        prop_assert!(open(zip(&[("S01E001.hgt", &hgt(1201, &cells))])).grid.heights == heights);
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn mutated_files_never_panic(file in any::<Index>(), changes in vec(any::<(Index, u8)>(), 1..6)) {
        let mut bytes = file.get(&VALID_FILES).clone();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        assert_sound(&bytes, None);
    }

    #[test]
    fn truncated_files_never_panic(file in any::<Index>(), length in any::<Index>()) {
        let bytes = file.get(&VALID_FILES);
        assert_sound(&bytes[..length.index(bytes.len())], None);
    }

    #[test]
    fn mutated_projections_never_panic(changes in vec((any::<Index>(), select(&b"[](),\"e-09\xFF"[..])), 1..6)) {
        let mut projection = PRJ.as_bytes().to_vec();
        for (place, byte) in changes {
            *place.get_mut(&mut projection) = byte;
        }
        assert_sound(ascii_grid(2, &[1.0, 2.0]).as_bytes(), Some(&String::from_utf8_lossy(&projection)));
    }
}
