//! The `checkpoints` table: the engine's state as MessagePack with named fields, compressed with Zstandard.
//! Names, not positions, let a later release read the state of an earlier one.

use std::io::{self, BufReader, BufWriter};

use ecotone_engine::World;
use rusqlite::{Connection, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::database::Database;
use crate::error::StoreError;
use crate::generations::Generations;

/// The fastest level: a run waits while it is saved.
pub(crate) const COMPRESSION_LEVEL: i32 = 1;

/// A state is cut into parts, because SQLite holds at most 10^9 bytes in one value.
const PART_BYTES: usize = 1 << 26;

/// Checkpoints kept for one run: its first, its latest, and others spread between them.
const MAX_KEPT: usize = 12;

fn encode(value: &impl Serialize) -> Vec<u8> {
    let encode = || {
        let mut compressor = zstd::Encoder::new(Vec::new(), COMPRESSION_LEVEL)?;
        compressor.include_checksum(true)?;
        let mut buffer = BufWriter::with_capacity(1 << 17, compressor);
        rmp_serde::encode::write_named(&mut buffer, value).map_err(io::Error::other)?;
        buffer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()
    };
    encode().expect("encoding in memory cannot fail")
}

/// The sums by generation go with the state, since a branch could not work them out again.
pub(crate) fn insert(
    connection: &Connection,
    run: i64,
    world: &World,
    generations: &Generations,
) -> rusqlite::Result<()> {
    let ticks = world.tick();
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
    for (part, bytes) in (0..).zip(encode(world).chunks(PART_BYTES)) {
        let sums = (part == 0).then(|| encode(generations));
        connection.execute(
            "INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)",
            params![run, ticks, part, bytes, sums],
        )?;
    }
    Ok(())
}

pub(crate) fn load_generations(
    connection: &Connection,
    run: i64,
    ticks: u32,
) -> Result<Generations, StoreError> {
    let select = "SELECT sums FROM checkpoints WHERE run = ? AND ticks = ? AND part = 0";
    decode(run, connection.query_row(select, params![run, ticks], |row| row.get(0))?)
}

fn decode<T: DeserializeOwned>(run: i64, bytes: Vec<u8>) -> Result<T, StoreError> {
    let decode = || {
        let mut reader = BufReader::new(zstd::Decoder::new(io::Cursor::new(bytes))?);
        let value = rmp_serde::from_read(&mut reader).map_err(io::Error::other)?;
        // The checksum is at the end.
        io::copy(&mut reader, &mut io::sink())?;
        Ok(value)
    };
    decode().map_err(|error: io::Error| StoreError::damaged(&format!("the checkpoint of run {run}"), error))
}

impl Database {
    /// The ticks at which a run has checkpoints, in order.
    pub fn checkpoints(&self, run: i64) -> Result<Vec<u32>, StoreError> {
        self.select("SELECT ticks FROM checkpoints WHERE run = ? AND part = 0 ORDER BY ticks", [run], |row| {
            row.get(0)
        })
    }

    /// The state of a run at one of those, after any commands that were given by hand at that tick.
    pub fn checkpoint(&self, run: i64, ticks: u32) -> Result<World, StoreError> {
        let select = "SELECT state FROM checkpoints WHERE run = ? AND ticks = ? ORDER BY part";
        let parts: Vec<Vec<u8>> = self.select(select, params![run, ticks], |row| row.get(0))?;
        decode(run, parts.concat())
    }
}
