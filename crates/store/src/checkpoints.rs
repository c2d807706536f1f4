//! The `checkpoints` table: the engine's state as MessagePack with named fields, compressed with Zstandard.
//! Names, not positions, let a later release read the state of an earlier one.

use std::io::{self, BufReader, BufWriter};

use ecotone_engine::World;
use rusqlite::{Connection, params};

use crate::error::StoreError;

/// The fastest level: a run waits while it is saved.
pub(crate) const COMPRESSION_LEVEL: i32 = 1;

/// A state is cut into parts, because SQLite holds at most 10^9 bytes in one value.
const PART_BYTES: usize = 1 << 26;

/// Checkpoints kept for one run: its first, its latest, and others spread between them.
const MAX_KEPT: usize = 12;

pub(crate) fn encode(world: &World) -> Vec<u8> {
    let encode = || {
        let mut compressor = zstd::Encoder::new(Vec::new(), COMPRESSION_LEVEL)?;
        compressor.include_checksum(true)?;
        let mut buffer = BufWriter::with_capacity(1 << 17, compressor);
        rmp_serde::encode::write_named(&mut buffer, world).map_err(io::Error::other)?;
        buffer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()
    };
    encode().expect("encoding in memory cannot fail")
}

pub(crate) fn insert(connection: &Connection, run: i64, ticks: u32, state: &[u8]) -> rusqlite::Result<()> {
    let remove = "DELETE FROM checkpoints WHERE run = ? AND ticks = ?";
    let mut kept = connection
        .prepare("SELECT ticks FROM checkpoints WHERE run = ? AND part = 0 AND ticks < ? ORDER BY ticks")?
        .query_map(params![run, ticks], |row| row.get(0))?
        .collect::<Result<Vec<u32>, _>>()?;
    kept.push(ticks);
    // Drops the one whose loss leaves the shortest gap.
    let crowded = kept.windows(3).min_by_key(|three| three[2] - three[0]).filter(|_| kept.len() > MAX_KEPT);
    for ticks in crowded.map(|three| three[1]).into_iter().chain([ticks]) {
        connection.execute(remove, params![run, ticks])?;
    }
    for (part, bytes) in (0..).zip(state.chunks(PART_BYTES)) {
        connection
            .execute("INSERT INTO checkpoints VALUES (?, ?, ?, ?)", params![run, ticks, part, bytes])?;
    }
    Ok(())
}

pub(crate) fn load(connection: &Connection, run: i64, ticks: u32) -> Result<World, StoreError> {
    let parts = connection
        .prepare("SELECT state FROM checkpoints WHERE run = ? AND ticks = ? ORDER BY part")?
        .query_map(params![run, ticks], |row| row.get(0))?
        .collect::<Result<Vec<Vec<u8>>, _>>()?;
    let decode = || {
        let mut reader = BufReader::new(zstd::Decoder::new(io::Cursor::new(parts.concat()))?);
        let world = rmp_serde::from_read(&mut reader).map_err(io::Error::other)?;
        // The checksum is at the end.
        io::copy(&mut reader, &mut io::sink())?;
        Ok(world)
    };
    decode().map_err(|error: io::Error| StoreError::damaged(&format!("the checkpoint of run {run}"), error))
}
