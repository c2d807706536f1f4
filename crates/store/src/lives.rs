//! The tables with rows for each animal: `lives`, `genes` and `sequences`.

use ecotone_engine::{Birth, Events, Model};
use ecotone_scenario::Clock;
use rusqlite::{Connection, params};

pub(crate) fn write(
    connection: &Connection,
    run: i64,
    model: &Model,
    clock: Clock,
    events: &Events,
) -> rusqlite::Result<()> {
    let mut add_life =
        connection.prepare_cached("INSERT INTO lives VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, ?, ?)")?;
    for birth in events.births.iter().filter(|birth| model.is_animal(birth.species)) {
        let [id, mother, father] =
            [Some(birth.id), birth.mother, birth.father].map(|id| id.map(|id| id as i64));
        let (species, sex) = (&model.species[birth.species].name, birth.sex.map(|sex| sex.name()));
        let (generation, origin) = (birth.generation, birth.origin.name());
        let (born, entered) = (clock.time(birth.born), clock.time(birth.entered));
        add_life
            .execute(params![run, id, species, sex, mother, father, generation, born, origin, entered])?;
        write_genome(connection, run, model, events, birth)?;
    }
    let mut end_life =
        connection.prepare_cached("UPDATE lives SET died = ?, cause = ? WHERE run = ? AND id = ?")?;
    for death in events.deaths.iter().filter(|death| model.is_animal(death.species)) {
        end_life.execute(params![
            clock.time(death.tick),
            model.cause_name(death.cause),
            run,
            death.id as i64
        ])?;
    }
    Ok(())
}

fn write_genome(
    connection: &Connection,
    run: i64,
    model: &Model,
    events: &Events,
    birth: &Birth,
) -> rusqlite::Result<()> {
    let (species, id, genes) =
        (&model.species[birth.species], birth.id as i64, &events.genes[birth.genes.clone()]);
    let copies = if species.heredity.is_haploid { 1 } else { 2 };
    let mut add_gene = connection.prepare_cached("INSERT INTO genes VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    for (locus, gene) in species.loci.iter().zip(genes).filter(|(locus, _)| locus.is_listed) {
        // Alleles that keep their phase are stored as the mother's and the father's; the one that shows goes first.
        let first = usize::from(
            locus.keeps_phase && gene.alleles[0] != gene.expressed && gene.alleles[1] == gene.expressed,
        );
        let in_order = |pair: [f32; 2]| (pair[first], (copies == 2).then_some(pair[1 - first]));
        let (alleles, mutations) = (in_order(gene.alleles), in_order(gene.mutations));
        add_gene.execute(params![run, id, locus.name, alleles.0, alleles.1, mutations.0, mutations.1])?;
    }

    let mut add_sequence =
        connection.prepare_cached("INSERT OR IGNORE INTO sequences VALUES (?, ?, ?, ?)")?;
    for (gene, tape) in species.tapes.iter().zip(&events.tapes[birth.tapes.clone()]) {
        add_sequence.execute(params![run, id, gene.name, tape.to_string()])?;
    }
    if species.heredity.dna_length() > 0 {
        let strands: Vec<String> =
            (0..copies).map(|copy| species.heredity.spell(|locus| genes[locus].alleles[copy])).collect();
        add_sequence.execute(params![run, id, "dna", strands.join(" / ")])?;
    }
    Ok(())
}
