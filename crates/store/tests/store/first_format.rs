//! A checkpoint of the first release is converted into the world that the tables beside it describe.

use ecotone_engine::{Observing, Simulation, Stock};
use rusqlite::types::Value::{self, Integer, Null, Real, Text};

use crate::support::File;

/// The first run of the database of format 1, at one of its checkpoints.
fn converted(tick: u32) -> (File, Simulation) {
    let file = File::new();
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../ecotone/tests/format-1/runs.db"), file.path())
        .unwrap();
    let (database, stored) = (file.open(), file.open().stored(Some(1)).unwrap());
    let (terrain, snapshot) =
        (database.terrain(stored.row.map).unwrap(), database.checkpoint(1, tick).unwrap());
    (
        file,
        Simulation::resume(stored.scenario.model().clone(), terrain, &snapshot, Observing::Counts).unwrap(),
    )
}

#[test]
fn each_animal_has_the_parents_genes_and_tape_that_were_recorded() {
    let (file, simulation) = converted(100);
    let id = |id: Option<u64>| id.map_or(Null, |id| Integer(id as i64));
    let mut animals = Vec::from_iter((0..3).flat_map(|kind| simulation.animals(kind)));
    animals.sort_by_key(|animal| animal.id());
    let rows = animals.iter().map(|animal| {
        let species = animal.species();
        vec![
            id(Some(animal.id())),
            Text(species.name.clone()),
            animal.sex().map_or(Null, |sex| Text(sex.name().to_owned())),
            id(animal.parents()[0]),
            id(animal.parents()[1]),
            Real(50.0 - f64::from(animal.age()) / 2.0),
            species.loci.first().map_or(Null, |_| Real(animal.alleles(0)[0].into())),
            species.tapes.first().map_or(Null, |_| Text(animal.tape(0).to_string())),
        ]
    });
    let recorded = file.rows(
        "SELECT id, species, sex, mother, father, born, dominant, sequence FROM lives LEFT JOIN genes USING (run, id)
         LEFT JOIN sequences USING (run, id) WHERE run = 1 AND died IS NULL ORDER BY id",
    );
    assert_eq!(rows.collect::<Vec<Vec<Value>>>(), recorded);
    assert!(
        animals.iter().any(|animal| animal.parents()[1].is_some())
            && animals.iter().any(|animal| animal.pregnancy().is_some())
    );
    assert!(animals.iter().any(|animal| animal.pack().is_some_and(|pack| pack.size > 1)));
}

#[test]
fn its_ledger_balances_and_its_head_counts_are_those_of_the_census() {
    for (tick, time) in [(0, 0), (40, 20), (100, 50)] {
        let (file, simulation) = converted(tick);
        let (model, world) = (simulation.model(), simulation.world());
        let in_animals =
            (0..3).flat_map(|kind| simulation.animals(kind)).filter_map(|animal| animal.stock(Stock::Food));
        let in_items = (0..model.items.len()).flat_map(|kind| simulation.items(kind)).map(|item| item.stock);
        assert_eq!(
            in_animals.chain(in_items).map(i128::from).sum::<i128>(),
            world.ledger().balance(Stock::Food)
        );
        for (species, tally) in model.species.iter().zip(world.tallies()) {
            let census = format!(
                "SELECT alive FROM census WHERE run = 1 AND time = {time} AND species = '{}'",
                species.name
            );
            assert_eq!(file.rows(&census), [[Integer(tally.alive() as i64)]], "{census}");
        }
    }
}

/// Minds and places are in no table. This holds them to what the conversion gave when it was checked against whole runs.
#[test]
fn the_conversion_never_changes() {
    assert_eq!(converted(100).1.world().digest().to_string(), "52f35e7376c9f78acdafe424508f5eb5");
}
