//! Tapes: their 18 instructions, the triggers that switch between them, mutation and exchange.

use std::collections::BTreeSet;

use ecotone_engine::{Newcomer, Tape};

use crate::stage::{Describe, LATTICE, Stage, assert_share, at};

const PLAYS: &str = "animals.hare={ mind = [{ play = 'path' }], tapes.path.start = 'o' }";
const REFLEXES: &str = "animals.hare={ sight = 3, tapes = { a.start = 'o', wall.start = 's', fear.start = 's', low.start = 'S', new.start = 'NE' }, mind = [
    { play = 'new', when.born = true, for = 2 }, { play = 'wall', when.bumps = 'east', for = 3 },
    { play = 'fear', when.sees = ['fox'], for = 4 }, { play = 'low', when.hunger_below = 10, for = 2 }, { play = 'a' }] }";

fn track(stage: &mut Stage, id: u64, ticks: usize) -> Vec<[f32; 2]> {
    let step = |_| {
        let before = stage.get(id).position();
        stage.run(1);
        (stage.get(id).position() - before).into()
    };
    (0..ticks).map(step).collect()
}

#[test]
fn compass_moves_are_absolute_relative_ones_follow_the_facing_and_a_tape_loops() {
    let clockwise = [[0., -1.], [1., -1.], [1., 0.], [1., 1.], [0., 1.], [-1., 1.], [-1., 0.], [-1., -1.]];
    for (tape, turn) in [("N NE E SE | S SW W NW", 0), ("n ne e se s sw w nw", 2)] {
        let mut stage = Stage::of(LATTICE, &[PLAYS], 1);
        let hare = stage.add("hare", at(10.5, 10.5).facing(1.0, 0.0).tape(tape));
        let expected: Vec<_> = (0..16).map(|step| clockwise[(step + turn) % 8]).collect();
        assert_eq!(track(&mut stage, hare, 16), expected);
    }
}

#[test]
fn o_stays_and_r_goes_any_way() {
    let mut stage = Stage::of(LATTICE, &[PLAYS, "map.edges=wrap"], 1);
    let hare = stage.add("hare", at(10.5, 10.5).tape("o r"));
    let steps = track(&mut stage, hare, 400);
    assert!(steps.iter().step_by(2).all(|&step| step == [0.0; 2]));
    let ways: BTreeSet<_> =
        steps.iter().skip(1).step_by(2).map(|step| step.map(|part| (part as i32).rem_euclid(21))).collect();
    assert_eq!(ways.len(), 8);
}

#[test]
fn a_trigger_faces_its_cause_plays_its_tape_and_times_out_to_the_normal_one() {
    let mut stage = Stage::of(LATTICE, &[REFLEXES], 1);
    let hare = stage.add("hare", at(10.5, 10.5).facing(0.0, 1.0));
    assert_eq!(track(&mut stage, hare, 3), [[1., -1.], [1., -1.], [0., 0.]], "born");
    stage.add("fox", at(14.5, 6.5));
    assert_eq!(track(&mut stage, hare, 5), [[-1., 1.], [-1., 1.], [-1., 1.], [-1., 1.], [0., 0.]], "sees");

    let hare = stage.add("hare", at(19.5, 18.5).aged(9).tape("E"));
    assert_eq!(
        track(&mut stage, hare, 6),
        [[1., 0.], [0., 0.], [-1., 0.], [-1., 0.], [-1., 0.], [1., 0.]],
        "bumps"
    );
}

#[test]
fn the_latest_trigger_wins_even_over_an_earlier_rule() {
    let mut stage = Stage::of(LATTICE, &[REFLEXES, "animals.hare={ sight = 20, hunger.drain = 1 }"], 1);
    stage.add("fox", at(14.5, 10.5));
    let hare = stage.add("hare", at(10.5, 10.5).aged(9).food(11.5));
    assert_eq!(track(&mut stage, hare, 4), [[-1., 0.], [-1., 0.], [0., 1.], [0., 1.]]);
}

#[test]
fn a_gliding_animal_plays_each_instruction_for_its_pace() {
    let mut stage = Stage::new(&[
        "animals.hare={ speed = 5, mind = [{ play = 'path', pace = 2 }], tapes.path.start = 'E S' }",
    ]);
    let hare = stage.add("hare", at(100.0, 100.0));
    stage.run(25);
    assert_eq!(stage.position(hare), [115.0, 110.0]);
}

fn children(mutation: &str, parent: &str) -> Vec<Tape> {
    let hare = format!(
        "animals.hare={{ cloning = true, tapes.path = {{ alphabet = 'N E S W', segment_length = 2, max_length = 8, mutation = {{ {mutation} }} }} }}"
    );
    let mut stage = Stage::of(LATTICE, &[PLAYS, &hare], 1);
    (0..2000).for_each(|_| _ = stage.add("hare", Newcomer::default().tape(parent)));
    stage.run(1);
    stage.events().unwrap().tapes.clone()
}

#[test]
fn each_kind_of_mutation_makes_its_own_change_at_its_own_chance() {
    // The shares of the children that have the given numbers of instructions and segments, but differ from the parent.
    let kinds: [(&str, &[_]); 6] = [
        ("replace", &[(5, 2, 0.4)]),
        ("insert", &[(6, 2, 0.4)]),
        ("delete", &[(4, 2, 0.4)]),
        ("duplicate", &[(6, 2, 0.4)]),
        ("resize", &[(4, 2, 0.2), (6, 2, 0.2)]),
        ("resegment", &[(7, 3, 0.2), (2, 1, 0.1), (3, 1, 0.1)]),
    ];
    let parent = "N E | S W N";
    for (kind, shares) in kinds {
        let mut mutants = children(&format!("rate = 0.5, {kind} = 0.8"), parent);
        mutants.retain(|tape| tape.to_string() != parent);
        assert_share(mutants.len(), 2000, 0.4);
        for &(length, segments, share) in shares {
            assert_share(
                mutants
                    .iter()
                    .filter(|tape| (tape.len(), tape.segments().len()) == (length, segments))
                    .count(),
                2000,
                share,
            );
        }
        let is_doubled = |tape: &Tape| {
            tape.segments().iter().any(|segment| segment.windows(2).any(|two| two[0] == two[1]))
        };
        assert_eq!(mutants.iter().all(is_doubled), kind == "duplicate");
    }
    let both = children("insert = 0.5, duplicate = 0.5", parent);
    assert_share(both.iter().filter(|tape| tape.len() == 7).count(), 2000, 0.25);
}

#[test]
fn a_tape_never_empties_or_outgrows_its_limit_and_copies_exactly_at_rate_zero() {
    let unchanged =
        |mutation, parent| children(mutation, parent).iter().all(|tape| tape.to_string() == parent);
    assert!(unchanged("delete = 1", "N"));
    assert!(unchanged("insert = 1, duplicate = 1", "N N N N E E E E"));
    assert!(unchanged("rate = 0, replace = 1, resize = 1, resegment = 1", "N E | S"));
}

#[test]
fn neighbours_swap_alternate_segments_and_nobody_else_does() {
    let [first, second] = ["N | N N | N | NE", "S | SW | S"];
    for (x, chance, expected) in
        [(5.5, 1, ["N | SW | N | NE", "S | N N | S"]), (7.5, 1, [first, second]), (5.5, 0, [first, second])]
    {
        let hare = format!(
            "animals.hare={{ tapes.path.start = 'o', exchange = {{ tape = 'path', within = 1.5, chance = {chance} }} }}"
        );
        let mut stage = Stage::of(LATTICE, &[&hare], 1);
        let hares = [stage.add("hare", at(4.5, 4.5).tape(first)), stage.add("hare", at(x, 4.5).tape(second))];
        stage.run(1);
        assert_eq!(hares.map(|hare| stage.get(hare).tape(0).to_string()), expected);
    }
}

#[test]
fn tapes_obey_the_modes_of_evolution() {
    for (mode, varies, acts) in
        [("on", true, true), ("off", false, false), ("neutral", true, false), ("shuffled", true, true)]
    {
        let hare = "animals.hare={ founders = 30, founder_area = { centre = 10.5, radius = 0 }, mind = [{ play = 'path' }], tapes.path = { alphabet = 'N E S W', segment_length = 4 } }";
        let mut stage = Stage::of(LATTICE, &[hare, &format!("evolution={mode}")], 1);
        stage.run(5);
        let tapes: BTreeSet<_> = stage.all("hare").iter().map(|hare| hare.tape(0).to_string()).collect();
        let ends: BTreeSet<_> =
            stage.all("hare").iter().map(|hare| hare.position().as_ivec2().to_array()).collect();
        assert_eq!((tapes.len() > 1, ends.len() > 1), (varies, acts), "{mode}");
    }
}
