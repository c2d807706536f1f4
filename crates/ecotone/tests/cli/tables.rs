//! The public tables have their promised columns, and agree with each other and with the summary.

use serde_json::Value;

use crate::support::{Database, Folder};

/// Ends between two censuses.
fn recorded() -> (Folder, Database, Value) {
    let folder = Folder::new();
    let summary = folder.json("run meadow.toml --seed 1 --until 293.5");
    let database = folder.database("meadow.db");
    assert!(database.count("lives WHERE generation >= 3") > 0 && database.count("deaths") > 0);
    (folder, database, summary)
}

/// Checks that a condition holds in every one of some rows. A null counts against it.
#[track_caller]
fn assert_all(database: &Database, rows: &str, condition: &str) {
    assert!(database.count(rows) > 0, "there are no rows in {rows}");
    let exceptions = database.rows(&format!("SELECT * FROM {rows} WHERE ({condition}) IS NOT TRUE LIMIT 3"));
    assert!(exceptions.is_empty(), "{condition}: {exceptions:?}");
}

/// Checks the head counts of a file with one run, which has recorded its lives and stopped.
#[track_caller]
pub fn assert_agreement(database: &Database, summary: &Value) {
    assert_eq!(summary["digest"], database.one::<String>("SELECT digest FROM runs"));
    assert_eq!(summary["stopped"], database.one::<String>("SELECT stopped FROM runs"));
    assert_eq!(summary["time"], database.one::<f64>("SELECT time FROM runs"));
    for (name, counts) in summary["species"].as_object().unwrap() {
        let figure = |query: &str| database.one::<i64>(&format!("SELECT {query} species = '{name}'"));
        assert_eq!(counts["alive"], figure("alive FROM census JOIN runs USING (run, time) WHERE"));
        assert_eq!(counts["alive"], figure("count(*) FROM lives WHERE died IS NULL AND"));
        assert_eq!(counts["born"], figure("count(*) FROM lives WHERE mother IS NOT NULL AND"));
        assert_eq!(counts["founders"], figure("alive FROM census WHERE time = 0 AND"));
        for column in ["founders", "born", "arrived", "alive"] {
            assert_eq!(counts[column], figure(&format!("{column} FROM species WHERE")));
        }
        for (cause, count) in counts["deaths"].as_object().unwrap() {
            assert_eq!(
                *count,
                figure(&format!("ifnull(sum(count), 0) FROM deaths WHERE cause = '{cause}' AND"))
            );
            assert_eq!(*count, figure(&format!("count(*) FROM lives WHERE cause = '{cause}' AND")));
        }
    }
}

#[test]
fn the_public_columns_are_there() {
    let (_folder, database, _) = recorded();
    for (table, promised) in [
        ("runs", "run scenario arm replicate seed status time digest"),
        ("settings", "run key value"),
        ("census", "run time species alive"),
        ("deaths", "run time species cause count"),
        ("traits", "run time species trait mean sd allele_mean"),
        ("observations", "run time species name mean sd"),
        ("lives", "run id species sex mother father generation born died cause"),
        ("genes", "run id gene dominant recessive dominant_mutation recessive_mutation"),
    ] {
        assert!(database.columns(table).join(" ").starts_with(promised), "{table}");
    }
}

#[test]
fn the_manual_describes_every_table_and_column() {
    let (_folder, database, _) = recorded();
    let manual = include_str!("../../../../docs/database.md");
    for table in database.tables() {
        let heading = format!("# `{table}`");
        let section = manual.split(&heading).nth(1).expect(&heading).split("\n#").next().unwrap();
        for column in database.columns(&table).iter().filter(|column| *column != "run") {
            assert!(section.contains(&format!("`{column}`")), "{table}.{column}");
        }
    }
}

#[test]
fn the_tables_add_up_to_the_summary() {
    let (_folder, database, summary) = recorded();
    assert_agreement(&database, &summary);
    assert_all(&database, "runs", "scenario = 'meadow' AND seed = 1 AND status = 'done' AND ticks = 587");
}

#[test]
fn plants_and_animals_are_counted_at_each_interval_and_at_the_end() {
    let (_folder, database, _) = recorded();
    let expected: Vec<f64> = (0..30).map(|census| f64::from(census) * 10.0).chain([293.5]).collect();
    for species in ["clover", "fox", "rabbit"] {
        let times = format!("SELECT time FROM census WHERE species = '{species}' ORDER BY time");
        assert_eq!(database.column::<f64>(&times), expected, "{species}");
    }
}

#[test]
fn each_census_and_each_interval_of_deaths_follow_from_the_lives() {
    let (_folder, database, _) = recorded();
    let living =
        "SELECT count(*) FROM lives WHERE species = c.species AND born <= time AND ifnull(died > time, 1)";
    assert_all(
        &database,
        "(SELECT * FROM census WHERE species != 'clover') c",
        &format!("alive = ({living})"),
    );
    assert_eq!(
        database.rows("SELECT time, species, cause, count FROM deaths ORDER BY 1, 2, 3"),
        database.rows(
            "SELECT (SELECT min(time) FROM census WHERE time >= died), species, cause, count(*)
             FROM lives WHERE died IS NOT NULL GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"
        )
    );
}

#[test]
fn updates_are_the_living_summed_over_ticks() {
    let folder = Folder::new();
    let summary = folder.json("run meadow.toml --seed 1 --until 100 --set time.census_every=1tick");
    let sum = "SELECT sum(alive) FROM census WHERE species != 'clover' AND time < 100";
    assert_eq!(summary["updates"], folder.database("meadow.db").one::<i64>(sum));
}

#[test]
fn the_pedigree_is_sound() {
    let (_folder, database, _) = recorded();
    assert_all(&database, "lives", "(died IS NULL) = (cause IS NULL) AND ifnull(died >= born, 1)");
    assert_all(
        &database,
        "(SELECT * FROM lives WHERE mother IS NULL)",
        "father IS NULL AND generation = 1 AND born <= 0",
    );
    assert_all(
        &database,
        "(SELECT * FROM lives WHERE mother IS NOT NULL) child
         LEFT JOIN lives m ON m.id = child.mother LEFT JOIN lives f ON f.id = child.father",
        "m.sex = 'female' AND f.sex = 'male' AND m.species = child.species AND f.species = child.species
         AND child.born > max(m.born, f.born) AND ifnull(m.died >= child.born, 1)
         AND abs(child.generation - 1 - (m.generation + f.generation) / 2) < 1e-5",
    );
}

#[test]
fn each_allele_is_a_parents_plus_its_mutation() {
    let (_folder, database, _) = recorded();
    assert_eq!(database.count("genes"), database.count("lives JOIN loci USING (run, species)"));
    let from = |allele: &str, parent: &str| {
        let inherited = format!("g.{allele} - g.{allele}_mutation");
        format!("min(abs({inherited} - {parent}.dominant), abs({inherited} - {parent}.recessive)) < 1e-5")
    };
    let [a, b, c, d] =
        [from("dominant", "m"), from("recessive", "f"), from("dominant", "f"), from("recessive", "m")];
    assert_all(
        &database,
        "genes g JOIN lives USING (run, id) JOIN genes m ON (m.run, m.id, m.gene) = (g.run, mother, g.gene)
         JOIN genes f ON (f.run, f.id, f.gene) = (g.run, father, g.gene)",
        &format!("({a} AND {b}) OR ({c} AND {d})"),
    );
}

/// Each animal's genes, with the value that they express. The dominant allele shows even if it mutates past
/// the other.
const SHOWN: &str = "CREATE TEMP TABLE shown AS SELECT *, (dominant + recessive) / 2 AS alleles,
    iif(dominance = 'additive', (dominant + recessive) / 2, dominant) AS value
    FROM lives JOIN genes USING (run, id) JOIN loci USING (run, species, gene)";

#[test]
fn traits_are_the_genes_of_the_living() {
    let (_folder, database, _) = recorded();
    database.change(SHOWN);
    assert_all(
        &database,
        "(SELECT t.*, avg(value) AS m, avg(value * value) AS squares, avg(alleles) AS a FROM traits t
          LEFT JOIN shown s ON (s.species, gene) = (t.species, trait) AND born <= time AND ifnull(died > time, 1)
          GROUP BY time, t.species, trait)",
        "abs(mean - m) < 1e-6 AND abs(sd * sd - (squares - m * m)) < 1e-6 AND abs(allele_mean - a) < 1e-6",
    );
    assert_eq!(
        database.count("traits"),
        database.count("census JOIN loci USING (run, species) WHERE alive > 0")
    );
}

#[test]
fn generations_are_the_genes_of_all_who_were_born() {
    let (_folder, database, _) = recorded();
    database.change(SHOWN);
    assert_all(
        &database,
        "generations FULL JOIN (
            SELECT s.species, s.gene, CAST(s.generation AS INTEGER) AS generation, count(*) AS n, count(m.id) AS young,
                avg(s.value) AS v, avg(s.value * s.value) AS squares, avg(s.alleles) AS a,
                avg((s.dominant_mutation + s.recessive_mutation) / 2) AS drawn,
                avg(max(m.value, f.value)) AS higher, avg(min(m.value, f.value)) AS lower
            FROM shown s LEFT JOIN shown m ON (m.id, m.gene) = (s.mother, s.gene)
            LEFT JOIN shown f ON (f.id, f.gene) = (s.father, s.gene) GROUP BY 1, 2, 3
         ) USING (species, gene, generation)",
        "animals = n AND children = young
         AND max(abs(mean - v), abs(variance - (squares - v * v)), abs(allele_mean - a), abs(mutation_mean - drawn)) < 1e-6
         AND iif(young = 0, child_mean IS NULL,
             max(abs(child_mean - v), abs(higher_parent_mean - higher), abs(lower_parent_mean - lower)) < 1e-6)",
    );
}
