//! Rules that approach, avoid and steer, and conditions that start and end any rule.

use ecotone_engine::{Cover, Vec2};

use crate::stage::{LATTICE, SECOND, Stage, assert_near, assert_share, at, terrain};

/// A hare at (100, 100) that follows a rule, among foxes that stand still. Returns how far it goes in a second.
fn moved(rule: &str, foxes: &[(f32, f32)]) -> Vec2 {
    let hare =
        format!("animals.hare={{ speed = 4, zigzag = 0, senses.foe.of = ['fox'], mind = [{{ {rule} }}] }}");
    let mut stage = Stage::new(&[&hare, "animals.fox.mind=[]", "layers={ warmth = 'x - y' }"]);
    foxes.iter().for_each(|&(x, y)| _ = stage.add("fox", at(100.0 + x, 100.0 + y)));
    let hare = stage.add("hare", at(100.0, 100.0));
    stage.run(SECOND);
    stage.get(hare).position() - 100.0
}

#[test]
fn each_rule_leads_its_own_way_at_its_own_speed() {
    let (two, diagonal) = (&[(10.0, 0.0), (0.0, 15.0)][..], 8f32.sqrt());
    for (rule, foxes, expected) in [
        ("approach = 'foe'", two, [4.0, 0.0]),
        ("avoid = 'foe'", two, [-4.0, 0.0]),
        ("approach = 'foe'", &[(0.0, 1.5)], [0.0, 1.5]),
        ("approach = 'foe', speed = 2", &[(0.0, 1.5)], [0.0, 1.5]),
        ("avoid = 'foe', speed = 1", two, [-1.0, 0.0]),
        ("avoid = 'foe'", &[], [0.0, 0.0]),
        ("avoid = 'foe', weight = 1", &[(10.0, 0.0), (0.0, 10.0)], [-diagonal, -diagonal]),
        ("approach = 'foe', weight = 'other.y > 110'", two, [0.0, 4.0]),
        ("approach = 'foe', weight = -1", &[(10.0, 0.0)], [-4.0, 0.0]),
        ("approach = 'warmth'", &[], [diagonal, -diagonal]),
        ("avoid = 'warmth'", &[], [-diagonal, diagonal]),
        ("steer = 'pi'", &[], [-4.0, 0.0]),
        ("steer = 0, speed = 99", &[], [4.0, 0.0]),
        ("steer = 0, speed = -1", &[], [0.0, 0.0]),
    ] {
        let found = moved(rule, foxes);
        assert!(found.abs_diff_eq(expected.into(), 0.01), "{rule}: {found}");
    }
}

#[test]
fn a_condition_holds_a_rule_or_starts_one_that_has_its_own_end() {
    for (rule, east) in [
        ("when = 'time < 0.3'", 1.6),
        ("when = 'time == 0', for = 0.6", 2.4),
        ("when = 'time == 0', for = '4 * dt'", 3.2),
        ("when = 'time == 0', until = 'x > 102'", 2.4),
        ("until = 'x > 101'", 1.6),
        ("when = 'false'", 0.0),
    ] {
        assert_near(moved(&format!("steer = 0, {rule}"), &[]).x, east, 0.01);
    }
}

#[test]
fn an_earlier_rule_interrupts_a_later_one_that_has_time_left() {
    let moved = moved("steer = 'pi / 2', when = 'time > 0.3' }, { steer = 0, for = 9", &[]);
    assert!(moved.abs_diff_eq(Vec2::new(1.6, 2.4), 0.01), "{moved}");
}

#[test]
fn one_who_steers_never_leaves_its_ground() {
    let pond = |x: f32, y: f32| {
        if Vec2::new(x - 120.0, y - 100.0).length() < 12.0 { Cover::Fresh } else { Cover::Land }
    };
    let mut stage = Stage::on(terrain(pond), &["animals.hare.mind=[{ steer = '0.1 * normal()' }]"], 1);
    (0..20).for_each(|row| _ = stage.add("hare", at(100.0, 90.0 + row as f32)));
    for _ in 0..40 * SECOND {
        stage.run(1);
        assert_eq!(stage.mean("hare", "land and x <= map.width"), 1.0);
    }
    assert!(stage.mean("hare", "x") > 150.0);
}

#[test]
fn one_who_steps_takes_a_step_by_the_chance_that_its_speed_gives() {
    let mut stage = Stage::of(LATTICE, &["animals.hare.mind=[{ steer = 'pi / 4', speed = 0.3 }]"], 1);
    (0..500).for_each(|_| _ = stage.add("hare", at(0.5, 0.5)));
    stage.run(10);
    assert_eq!(stage.mean("hare", "x == y"), 1.0);
    assert_share(stage.ask("hare", "floor(x)").iter().sum::<f64>() as usize, 5000, 0.3);
}
