//! Fields of view, smooth turns, coasting, and how hunters keep to or change their prey.

use ecotone_engine::{Activity, Cause, Stock, Vec2};

use crate::stage::{Describe, SECOND, Stage, assert_near, at};

fn sees(settings: &str, offset: [f32; 2]) -> bool {
    let mut stage = Stage::new(&[&format!("animals.hare={{ sight = 20, {settings} }}")]);
    stage.plant(100.0 + offset[0], 100.0 + offset[1]);
    let hare = stage.add("hare", at(100.0, 100.0).facing(1.0, 0.0).food(10.0));
    stage.run(1);
    stage.get(hare).activity() == Activity::SeekingFood
}

#[test]
fn only_what_is_inside_the_angle_and_the_outline_is_seen() {
    let points = [[19.0, 0.0], [13.0, 12.0], [19.0, 18.0], [6.0, 8.0], [-1.0, -19.0], [21.0, 0.0]];
    let cases = [
        ("view = 90", [true, true, false, false, false, false]),
        ("sight_shape = 'disc'", [true, true, false, true, true, false]),
        ("sight_shape = 'square'", [true, true, true, true, true, false]),
        ("sight_shape = 'diamond'", [true, false, false, true, true, false]),
        ("sight_shape = 'cross'", [true, false, false, false, true, false]),
    ];
    for (settings, expected) in cases {
        assert_eq!(points.map(|point| sees(settings, point)), expected, "{settings}");
    }
}

#[test]
fn a_smooth_turn_takes_equal_shares_of_the_angle() {
    let mut stage = Stage::new(&["animals.hare={ sight = 99, speed = 0.05, movement.turn_time = 1 }"]);
    stage.plant(100.0, 190.0);
    let hare = stage.add("hare", at(100.0, 100.0).facing(1.0, 0.0).food(10.0));
    for degrees in [0.0, 18.0, 36.0, 54.0, 72.0, 90.0] {
        stage.run(1);
        assert_near(stage.get(hare).heading().dot(Vec2::Y), libm::sin(f64::to_radians(degrees)), 1e-3);
    }
}

#[test]
fn a_coaster_goes_straight_and_turns_from_walls_at_full_speed() {
    let mut stage = Stage::new(&[
        "animals.hare={ hunger = false, speed = 10, mind = ['coast'], movement = { wall_margin = 10, wall_turn = 50 } }",
    ]);
    let hare = stage.add("hare", at(100.0, 100.0).facing(1.0, 0.0));
    stage.run_until(10, |stage| stage.get(hare).activity() == Activity::Turning);
    assert_near(stage.position(hare)[0], 190.0, 2.0);
    // A tick has a fifth of a second's turn, which is 10 degrees.
    assert_near(stage.get(hare).heading().x, 0.9848, 1e-3);
    for _ in 0..2000 {
        let before = stage.get(hare).position();
        stage.run(1);
        assert_near(stage.get(hare).position().distance(before), 2.0, 1e-3);
    }
}

#[test]
fn only_a_hunter_that_retargets_turns_to_nearer_prey() {
    for (pursuit, heading) in [("until-gone", 1.0), ("while-any-in-view", 1.0), ("nearest", -1.0)] {
        let mut stage =
            Stage::new(&["animals.hare.mind=[]", &format!("animals.fox.feeding.pursuit={pursuit}")]);
        stage.add("hare", at(120.0, 100.0));
        let fox = stage.add("fox", at(100.0, 100.0).food(10.0));
        stage.run(2);
        stage.add("hare", at(95.0, 100.0));
        stage.run(1);
        assert_eq!(stage.get(fox).heading().x, heading, "{pursuit}");
    }
}

#[test]
fn a_hunter_that_swallows_stops_once_it_is_over_half_full() {
    let mut stage = Stage::new(&[
        "animals.hare.mind=[]",
        "animals.fox={ feeding = { swallows = true, meal = 20, pursuit = 'nearest' }, hunger = { seek_below = '50%', drain = 0 } }",
    ]);
    (0..5).for_each(|_| _ = stage.add("hare", at(105.0, 100.0)));
    let fox = stage.add("fox", at(100.0, 100.0).food(15.0));
    stage.run(10 * SECOND);
    assert_eq!((stage.deaths("hare", Cause::Predation), stage.level(fox, Stock::Food)), (2, 55.0));
}

#[test]
fn homing_keeps_explorers_mostly_in_their_habitat() {
    let share_at_home = |homing: f64| {
        let text = "map = { size = 400, seed = 1 }\nbiomes.hills.heights = [8, 99]\n\
                    animals.deer = { founders = 100, habitat = ['hills'], hunger = false, thirst = false, breeding = false }";
        let mut stage = Stage::of(text, &[&format!("animals.deer.homing={homing}")], 1);
        stage.run(300 * SECOND);
        let terrain = stage.terrain();
        let height = |at: Vec2| terrain.heights[(at.y / 2.0) as usize * 200 + (at.x / 2.0) as usize];
        stage.all("deer").iter().filter(|deer| height(deer.position()) >= 8.0).count()
    };
    assert!(
        share_at_home(1.0) > 85 && share_at_home(0.0) < 50,
        "{} and {}",
        share_at_home(1.0),
        share_at_home(0.0)
    );
}

#[test]
fn a_faster_hunter_catches_its_prey_whatever_the_tick() {
    for tick in [0.1, 0.5, 1.0] {
        let mut stage = Stage::new(&[&format!("time.tick={tick}"), "animals.fox.speed=6"]);
        let hare = stage.add("hare", at(30.0, 100.0).food(90.0));
        stage.add("fox", at(10.0, 100.0).food(40.0));
        // It gains 2 units a second on a lead of 20.
        let ticks = stage.run_until(100, |stage| stage.find(hare).is_none());
        assert_near(f64::from(ticks) * tick, 10.0, 2.0);
    }
}
