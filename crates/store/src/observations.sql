-- Format 2 of the run database adds what a scenario observes. A mean is NULL if some animal's value was no finite number.

CREATE TABLE observations (
    run INTEGER NOT NULL,
    time REAL NOT NULL,
    species TEXT NOT NULL,
    name TEXT NOT NULL,
    mean REAL,
    sd REAL,
    PRIMARY KEY (run, time, species, name)
) WITHOUT ROWID;
