//! However a run is saved, stopped, resumed or branched, its tables are those of one that went straight through.

use ecotone_engine::{Cause, Observing, Simulation};
use ecotone_store::{Stopped, StoreError};
use rusqlite::types::Value::{Integer, Real};

use crate::support::{File, Going, progress};

#[test]
fn the_tables_agree_with_the_world_and_with_each_other() {
    let file = File::new();
    let mut going = file.begin();
    let tally = going.play_to(95).save(Some(Stopped::Time)).simulation.world().tallies()[0].clone();
    assert!(tally.born > 50 && tally.alive() > 10 && tally.ever_lived() > tally.alive() + 50, "{tally:?}");
    let dead = tally.ever_lived() - tally.alive();
    let taken = tally.deaths(Cause::Hazard(0));
    assert!(taken > 0);
    for (query, expected) in [
        ("SELECT sum(count) FROM deaths WHERE cause = 'heron'", taken),
        ("SELECT count(*) FROM lives WHERE cause = 'heron'", taken),
        (
            "SELECT count(*) FROM observations WHERE name = 'age' AND abs(mean - (SELECT avg(time - born) FROM lives
                 WHERE entered <= time AND (died IS NULL OR died > time))) < 1e-9",
            11,
        ),
        // Nobody counts for it at 0, 10 and 20.
        ("SELECT count(*) FROM observations WHERE name = 'late'", 8),
        ("SELECT count(*) FROM observations WHERE name = 'late' AND mean = time AND sd = 0", 8),
        ("SELECT alive FROM census WHERE time = 95", tally.alive()),
        ("SELECT count(*) FROM census", 11),
        ("SELECT sum(count) FROM deaths", dead),
        ("SELECT count(died) FROM lives", dead),
        ("SELECT count(*) FROM genes", tally.ever_lived()),
        ("SELECT sum(animals) FROM generation_sums", tally.ever_lived()),
        (
            "SELECT count(*) FROM lives child JOIN lives mother ON mother.id = child.mother AND mother.sex = 'female'",
            tally.born,
        ),
    ] {
        assert_eq!(file.rows(query), [[Integer(expected as i64)]], "{query}");
    }
}

#[test]
fn a_run_that_stops_between_censuses_and_goes_on_equals_one_that_never_stopped() {
    let file = File::new();
    file.begin().play_to(60).save(Some(Stopped::Time));
    file.begin().play_to(13).save(None).play_to(27).save(Some(Stopped::Interrupt));
    assert_eq!(file.rows("SELECT max(time) FROM census WHERE run = 2"), [[Real(27.0)]]);
    file.resume(2).play_to(60).save(Some(Stopped::Time));
    assert_eq!(file.history_of(2), file.history_of(1));
    assert_eq!(file.rows("SELECT count(DISTINCT digest) FROM runs"), [[Integer(1)]]);
}

#[test]
fn what_was_not_saved_leaves_no_trace() {
    let file = File::new();
    file.begin().play_to(20).save(None);
    file.begin().play_to(20).save(None).play_to(45);
    assert_eq!(file.history_of(2), file.history_of(1));
    assert_eq!(file.resume(2).simulation.world().tick(), 20);
}

#[test]
fn the_second_of_two_recorders_of_one_run_is_refused_and_changes_nothing() {
    let file = File::new();
    file.begin().play_to(10).save(None);
    let (mut first, mut second) = (file.resume(1), file.resume(1));
    first.play_to(30).save(None);
    let before = file.history_of(1);
    let Going { simulation, recorder } = second.play_to(40);
    assert!(matches!(recorder.save(simulation, progress(None)), Err(StoreError::Overtaken(1))));
    assert_eq!(file.history_of(1), before);
}

#[test]
fn a_branch_holds_only_the_past_and_ends_as_its_parent_does() {
    let file = File::new();
    file.begin().play_to(24).save(None).play_to(70).save(Some(Stopped::Time));
    file.begin().play_to(24).save(None);
    let parent = file.resume(2).simulation;
    let (recorder, start) = file.open().branch(1, 33).unwrap();
    assert_eq!((recorder.run(), start.tick()), (3, 24));
    assert_eq!(file.history_of(3)[1..], file.history_of(2)[1..]);

    let simulation =
        Simulation::resume(parent.model().clone(), parent.terrain().clone(), &start, Observing::Events)
            .unwrap();
    Going { simulation, recorder }.play_to(70).save(Some(Stopped::Time));
    assert_eq!(file.history_of(3), file.history_of(1));
    assert_eq!(
        file.rows("SELECT branched_from, branched_at FROM runs WHERE run = 3"),
        [[Integer(1), Real(33.0)]]
    );
}
