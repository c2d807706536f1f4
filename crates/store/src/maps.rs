//! The `maps` table. A run stores the terrain as it was used, so it needs neither the file nor the generator
//! again. Runs on the same terrain share a row.

use ecotone_engine::{Cover, MAX_TERRAIN_CELLS, MAX_WORLD_SIDE, Terrain};
use rusqlite::{Connection, OptionalExtension, params};
use xxhash_rust::xxh3::Xxh3;

use crate::checkpoints::COMPRESSION_LEVEL;
use crate::database::Database;
use crate::error::StoreError;

fn hash(columns: u32, cell: f32, heights: &[u8], cover: &[u8], biomes: &[u8]) -> String {
    let mut hash = Xxh3::new();
    [&columns.to_le_bytes(), &cell.to_le_bytes(), heights, cover, biomes]
        .into_iter()
        .for_each(|bytes| hash.update(bytes));
    format!("{:032x}", hash.digest128())
}

/// Returns the map's number.
pub(crate) fn insert(connection: &Connection, terrain: &Terrain) -> Result<i64, StoreError> {
    let heights: Vec<u8> = terrain.heights.iter().flat_map(|height| height.to_le_bytes()).collect();
    let cover: Vec<u8> = terrain.cover.iter().map(|&cover| cover.into()).collect();
    let hash = hash(terrain.columns, terrain.cell, &heights, &cover, &terrain.biomes);
    let known = connection.query_row("SELECT map FROM maps WHERE hash = ?", [&hash], |row| row.get(0));
    if let Some(map) = known.optional()? {
        return Ok(map);
    }
    let compress = |bytes: &[u8]| {
        zstd::bulk::compress(bytes, COMPRESSION_LEVEL).expect("compressing in memory cannot fail")
    };
    let [heights, cover, biomes] = [&heights[..], &cover, &terrain.biomes].map(compress);
    connection.execute(
        "INSERT INTO maps (hash, columns, rows, cell, heights, cover, biomes) VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![hash, terrain.columns, terrain.rows, terrain.cell, heights, cover, biomes],
    )?;
    Ok(connection.last_insert_rowid())
}

impl Database {
    /// The hashes of the maps that were added last.
    pub fn latest_map_hashes(&self, count: u32) -> Result<Vec<String>, StoreError> {
        self.select("SELECT hash FROM maps ORDER BY map DESC LIMIT ?", [count], |row| row.get(0))
    }

    /// The terrain with the number that a run's `map` column gives.
    pub fn terrain(&self, map: i64) -> Result<Terrain, StoreError> {
        let select = "SELECT hash, columns, rows, cell, heights, cover, biomes FROM maps WHERE map = ?";
        let (stored_hash, columns, rows, cell, heights, cover, biomes): (String, u32, u32, f32, _, _, _) =
            self.connection.query_row(select, [map], |row| row.try_into())?;
        let damaged = |cause: &dyn std::fmt::Display| StoreError::damaged("the map", cause);
        let cells = u64::from(columns) * u64::from(rows);
        let has_size = cell > 0.0 && columns.max(rows) as f32 * cell <= 2.0 * MAX_WORLD_SIDE;
        if !has_size || !(1..=MAX_TERRAIN_CELLS).contains(&cells) {
            return Err(damaged(&"its size is impossible"));
        }
        let cells = cells as usize;
        let decompress = |bytes: Vec<u8>, length: usize| {
            zstd::bulk::decompress(&bytes, length).map_err(|error| damaged(&error))
        };
        let heights = decompress(heights, 4 * cells)?;
        let (cover, biomes) = (decompress(cover, cells)?, decompress(biomes, cells)?);
        if ![0, cells].contains(&biomes.len())
            || (heights.len(), cover.len()) != (4 * cells, cells)
            || hash(columns, cell, &heights, &cover, &biomes) != stored_hash
        {
            return Err(damaged(&"it does not match its hash"));
        }
        let heights = heights.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let cover = cover.into_iter().map(Cover::try_from).collect::<Result<_, _>>();
        Ok(Terrain { columns, rows, cell, biomes, heights, cover: cover.map_err(|error| damaged(&error))? })
    }
}
