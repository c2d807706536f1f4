-- Format 1 of the run database. Times are in the scenario's unit.

CREATE TABLE runs (
    run INTEGER PRIMARY KEY,
    scenario TEXT NOT NULL,
    arm TEXT,
    replicate INTEGER,
    seed INTEGER NOT NULL,
    status TEXT NOT NULL,
    time REAL NOT NULL,
    digest TEXT,
    experiment INTEGER,
    point INTEGER,
    stopped TEXT,
    until REAL NOT NULL,
    time_unit TEXT NOT NULL,
    ticks INTEGER NOT NULL,
    record TEXT NOT NULL,
    branched_from INTEGER,
    branched_at REAL,
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    notes TEXT NOT NULL,
    started TEXT NOT NULL,
    step_seconds REAL NOT NULL,
    ecotone_version TEXT NOT NULL,
    results_version INTEGER NOT NULL,
    map INTEGER NOT NULL,
    resolved_scenario TEXT NOT NULL
);

CREATE INDEX trials ON runs (experiment, replicate, point, arm);

CREATE TABLE experiments (
    experiment INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    seed INTEGER NOT NULL,
    replicates INTEGER NOT NULL,
    record TEXT NOT NULL,
    plan TEXT NOT NULL
);

CREATE TABLE measures (
    run INTEGER NOT NULL,
    time REAL NOT NULL,
    species TEXT NOT NULL,
    gene TEXT NOT NULL,
    measure TEXT NOT NULL,
    value REAL NOT NULL,
    PRIMARY KEY (run, time, species, gene, measure)
) WITHOUT ROWID;

CREATE TABLE life_tables (
    run INTEGER NOT NULL,
    species TEXT NOT NULL,
    age_from REAL NOT NULL,
    age_to REAL NOT NULL,
    exposure REAL NOT NULL,
    bearer_exposure REAL NOT NULL,
    at_risk REAL NOT NULL,
    deaths INTEGER NOT NULL,
    births INTEGER NOT NULL,
    PRIMARY KEY (run, species, age_from)
) WITHOUT ROWID;

CREATE TABLE settings (
    run INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run, key)
) WITHOUT ROWID;

CREATE TABLE species (
    run INTEGER NOT NULL,
    species TEXT NOT NULL,
    kind TEXT NOT NULL,
    founders INTEGER NOT NULL,
    born INTEGER,
    arrived INTEGER,
    alive INTEGER NOT NULL,
    PRIMARY KEY (run, species)
) WITHOUT ROWID;

CREATE TABLE loci (
    run INTEGER NOT NULL,
    species TEXT NOT NULL,
    gene TEXT NOT NULL,
    dominance TEXT NOT NULL,
    PRIMARY KEY (run, species, gene)
) WITHOUT ROWID;

CREATE TABLE census (
    run INTEGER NOT NULL,
    time REAL NOT NULL,
    species TEXT NOT NULL,
    alive INTEGER NOT NULL,
    PRIMARY KEY (run, time, species)
) WITHOUT ROWID;

CREATE TABLE deaths (
    run INTEGER NOT NULL,
    time REAL NOT NULL,
    species TEXT NOT NULL,
    cause TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (run, time, species, cause)
) WITHOUT ROWID;

CREATE TABLE traits (
    run INTEGER NOT NULL,
    time REAL NOT NULL,
    species TEXT NOT NULL,
    trait TEXT NOT NULL,
    mean REAL NOT NULL,
    sd REAL NOT NULL,
    allele_mean REAL NOT NULL,
    PRIMARY KEY (run, time, species, trait)
) WITHOUT ROWID;

CREATE TABLE lives (
    run INTEGER NOT NULL,
    id INTEGER NOT NULL,
    species TEXT NOT NULL,
    sex TEXT,
    mother INTEGER,
    father INTEGER,
    generation REAL NOT NULL,
    born REAL NOT NULL,
    died REAL,
    cause TEXT,
    origin TEXT NOT NULL,
    entered REAL NOT NULL,
    PRIMARY KEY (run, id)
) WITHOUT ROWID;

CREATE TABLE genes (
    run INTEGER NOT NULL,
    id INTEGER NOT NULL,
    gene TEXT NOT NULL,
    dominant REAL NOT NULL,
    recessive REAL,
    dominant_mutation REAL NOT NULL,
    recessive_mutation REAL,
    PRIMARY KEY (run, id, gene)
) WITHOUT ROWID;

CREATE TABLE sequences (
    run INTEGER NOT NULL,
    id INTEGER NOT NULL,
    gene TEXT NOT NULL,
    sequence TEXT NOT NULL,
    PRIMARY KEY (run, id, gene)
) WITHOUT ROWID;

CREATE TABLE events (
    run INTEGER NOT NULL,
    time REAL NOT NULL,
    event TEXT,
    action TEXT NOT NULL,
    species TEXT,
    animals INTEGER NOT NULL
);

CREATE INDEX events_of_run ON events (run);

CREATE TABLE commands (
    run INTEGER NOT NULL,
    number INTEGER NOT NULL,
    time REAL NOT NULL,
    command TEXT NOT NULL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;

-- Sums, not means, so that a resumed run goes on from the very same numbers.
CREATE TABLE generation_sums (
    run INTEGER NOT NULL,
    species TEXT NOT NULL,
    gene TEXT NOT NULL,
    generation INTEGER NOT NULL,
    animals INTEGER NOT NULL,
    children INTEGER NOT NULL,
    expressed REAL NOT NULL,
    expressed_squares REAL NOT NULL,
    alleles REAL NOT NULL,
    mutations REAL NOT NULL,
    mutation_squares REAL NOT NULL,
    child REAL NOT NULL,
    higher_parent REAL NOT NULL,
    lower_parent REAL NOT NULL,
    PRIMARY KEY (run, species, gene, generation)
) WITHOUT ROWID;

CREATE VIEW generations AS
SELECT run, species, gene, generation, animals,
    expressed / animals AS mean,
    max(expressed_squares / animals - (expressed / animals) * (expressed / animals), 0.0) AS variance,
    alleles / animals AS allele_mean,
    mutations / animals AS mutation_mean,
    max(mutation_squares / animals - (mutations / animals) * (mutations / animals), 0.0) AS mutation_variance,
    children,
    child / nullif(children, 0) AS child_mean,
    higher_parent / nullif(children, 0) AS higher_parent_mean,
    lower_parent / nullif(children, 0) AS lower_parent_mean
FROM generation_sums;

CREATE TABLE maps (
    map INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    columns INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    cell REAL NOT NULL,
    heights BLOB NOT NULL,
    cover BLOB NOT NULL,
    biomes BLOB NOT NULL
);

CREATE TABLE checkpoints (
    run INTEGER NOT NULL,
    ticks INTEGER NOT NULL,
    part INTEGER NOT NULL,
    state BLOB NOT NULL,
    sums BLOB,
    PRIMARY KEY (run, ticks, part)
);
