//! Animals find their way round obstacles, by nearly the shortest route, and no shape of coast traps them.

use ecotone_engine::{Activity, Cause, Cover, Observing, Terrain, Vec2};

use crate::stage::{Describe, SECOND, Stage, assert_near, at, built_in, terrain};

/// A bay of 8 by 70 units that opens to the north.
fn bay() -> Terrain {
    terrain(|x, y| if (96.0..104.0).contains(&x) && y < 70.0 { Cover::Sea } else { Cover::Land })
}

/// Walks a hungry hare to a plant. Returns the distance that it walked.
fn walk_to_food(stage: &mut Stage, from: Vec2, to: Vec2, seconds: u32) -> f32 {
    stage.plant(to.x, to.y);
    let hare = stage.add("hare", at(from.x, from.y).food(50.0));
    let (mut last, mut walked) = (from, 0.0);
    stage.run_until(seconds, |stage| {
        let position = stage.get(hare).position();
        assert!(stage.is_walkable(stage.kind("hare"), position));
        walked += std::mem::replace(&mut last, position).distance(position);
        stage.get(hare).activity() == Activity::Eating
    });
    walked + last.distance(to)
}

#[test]
fn food_across_a_long_bay_is_reached_round_its_head() {
    let walked =
        walk_to_food(&mut Stage::on(bay(), &[], 1), Vec2::new(92.0, 10.0), Vec2::new(108.0, 10.0), 60);
    assert!((128.0..135.0).contains(&walked), "{walked}");
}

#[test]
fn an_animal_inside_a_u_of_trees_rocks_or_cliff_walks_out_of_it_to_its_food() {
    let is_wall = |x: f32, y: f32| {
        (70.0..110.0).contains(&x) && (y - 100.0).abs() < 20.0 && (x > 106.0 || (y - 100.0).abs() > 16.0)
    };
    let walled = |wall| terrain(move |x, y| if is_wall(x, y) { wall } else { Cover::Land });
    let mut cliff = terrain(|_, _| Cover::Land);
    cliff.heights =
        walled(Cover::Rock).cover.iter().map(|&cover| if cover == Cover::Rock { 9.0 } else { 1.0 }).collect();
    for ground in [walled(Cover::Tree), walled(Cover::Rock), walled(Cover::Fresh), cliff] {
        let walked = walk_to_food(
            &mut Stage::on(ground, &[], 1),
            Vec2::new(100.0, 100.0),
            Vec2::new(118.0, 100.0),
            60,
        );
        assert!((95.0..120.0).contains(&walked), "{walked}");
    }
}

#[test]
fn food_on_another_island_is_passed_over_for_food_that_can_be_reached() {
    let mut stage =
        Stage::on(terrain(|x, _| if (96.0..100.0).contains(&x) { Cover::Sea } else { Cover::Land }), &[], 1);
    stage.plant(101.0, 100.0);
    assert_near(walk_to_food(&mut stage, Vec2::new(95.0, 100.0), Vec2::new(75.0, 100.0), 10), 20.0, 0.01);
}

#[test]
fn a_hunter_follows_its_prey_round_a_bay() {
    let mut stage = Stage::on(bay(), &["animals.hare={ speed = 1, flees = [] }"], 1);
    let hare = stage.add("hare", at(110.0, 30.0));
    stage.add("fox", at(92.0, 30.0).food(20.0));
    stage.run_until(60, |stage| stage.find(hare).is_none());
    assert_eq!(stage.deaths("hare", Cause::Predation), 1);
}

#[test]
fn a_follower_finds_its_leader_round_a_bay() {
    // A newborn sees across the bay and joins; then its sight shrinks. The leader stands still.
    let stages = "{ newborn = { until = 0.001, sight = 60, speed = 0 }, cub = { until = 0.5, sight = 20 }, old = { speed = 0 } }";
    let foxes = format!("animals.fox={{ packs = true, hunger = false, lifespan = 1000, stages = {stages} }}");
    let mut stage = Stage::on(bay(), &[&foxes], 1);
    let leader = stage.add("fox", at(120.0, 5.0).aged(600));
    stage.add("fox", at(121.0, 5.0).aged(550));
    stage.run(SECOND);
    let follower = stage.add("fox", at(80.0, 5.0));
    stage.run_until(90, |stage| stage.get(follower).position().x > 104.0);
    assert_eq!(stage.get(follower).activity(), Activity::Regrouping);
    stage
        .run_until(20, |stage| stage.get(follower).position().distance(stage.get(leader).position()) <= 20.0);
}

#[test]
fn explorers_find_their_way_out_of_a_narrow_crooked_peninsula() {
    let is_land = |x: f32, y: f32| {
        y > 120.0
            || ((100.0..106.0).contains(&x) && y > 50.0)
            || ((60.0..106.0).contains(&x) && (50.0..56.0).contains(&y))
    };
    let mut stage = Stage::on(
        terrain(|x, y| if is_land(x, y) { Cover::Land } else { Cover::Sea }),
        &["animals.hare.hunger=false"],
        1,
    );
    let mut inside: Vec<u64> = (0..100).map(|_| stage.add("hare", at(61.0, 53.0))).collect();
    stage.run_until(600, |stage| {
        inside.retain(|&hare| stage.get(hare).position().y < 120.0);
        inside.is_empty()
    });
}

#[test]
fn prey_driven_against_a_shore_runs_along_it() {
    let coast = terrain(|x, _| if x > 110.0 { Cover::Sea } else { Cover::Land });
    let mut stage = Stage::on(coast, &["animals.fox.speed=0"], 1);
    let hares: Vec<u64> = (0..50).map(|_| stage.add("hare", at(109.0, 100.0).food(100.0))).collect();
    stage.add("fox", at(100.0, 100.0).food(100.0));
    stage.run(1);
    assert!(
        hares
            .iter()
            .all(|&hare| matches!(stage.get(hare).activity(), Activity::Fleeing | Activity::Swerving))
    );
    let mut in_danger = hares;
    stage.run_until(12, |stage| {
        // Sight is 25, and the shore is 10 from the fox.
        in_danger.retain(|&hare| (stage.get(hare).position().y - 100.0).abs() < 22.9);
        in_danger.is_empty()
    });
}

#[test]
fn nobody_runs_on_the_spot_on_a_rugged_island() {
    let mut stage = Stage::on(rugged_coast(), &["animals.hare={ hunger = false, founders = 300 }"], 1);
    let positions = |stage: &Stage| {
        stage
            .all("hare")
            .iter()
            .map(|hare| (hare.id(), hare.position()))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    for _ in 0..5 {
        let (start, mut farthest) = (positions(&stage), vec![0.0f32; 300]);
        for _ in 0..60 {
            stage.run(SECOND);
            for ((id, position), farthest) in positions(&stage).into_iter().zip(&mut farthest) {
                *farthest = farthest.max(position.distance(start[&id]));
            }
        }
        // The smallest islet that counts as ground is 8 units across.
        assert!(farthest.iter().all(|&distance| distance > 4.0));
        assert!(farthest.iter().filter(|&&distance| distance > 25.0).count() > 285);
    }
}

/// Small landforms, many lakes, woods and steep slopes.
fn rugged_coast() -> Terrain {
    let settings = [
        "map={ size = 256, feature_size = 60, lakes = 12, lake_size = 10, trees = 0.04, rocks = 0.01, relief = 14, land = 0.5 }",
    ];
    built_in("animal-farm", &settings, 1, Observing::Counts).terrain().clone()
}

/// The exact shortest way among square obstacles turns only at their corners. Dijkstra's search over those.
fn shortest(is_open: &impl Fn(Vec2) -> bool, from: Vec2, to: Vec2, at_most: f32) -> f32 {
    let is_clear = |a: Vec2, b: Vec2| {
        let samples = (a.distance(b) * 20.0) as u32 + 1;
        (0..=samples).all(|sample| is_open(a.lerp(b, sample as f32 / samples as f32)))
    };
    let mut waiting = vec![(0.0, from), (f32::INFINITY, to)];
    for corner in (0..129 * 129).map(|corner| Vec2::new((corner % 129) as f32, (corner / 129) as f32) * 2.0) {
        if from.distance(corner) + corner.distance(to) <= at_most + 0.1 {
            let quadrants = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(Vec2::from);
            if let [blocked] =
                quadrants.into_iter().filter(|&side| !is_open(corner + side)).collect::<Vec<_>>()[..]
            {
                waiting.push((f32::INFINITY, corner - blocked * 0.005));
            }
        }
    }
    loop {
        let nearest = (0..waiting.len()).min_by(|&a, &b| waiting[a].0.total_cmp(&waiting[b].0)).unwrap();
        let (length, point) = waiting.swap_remove(nearest);
        if point == to {
            return length;
        }
        for (best, other) in &mut waiting {
            let through = length + point.distance(*other);
            if through < *best && through + other.distance(to) <= at_most + 0.2 && is_clear(point, *other) {
                *best = through;
            }
        }
    }
}

#[test]
fn routes_to_random_goals_in_sight_are_within_a_tenth_of_the_shortest() {
    let ground = rugged_coast();
    let scout = Stage::on(ground.clone(), &["animals.hare.founders=1200"], 2);
    let mut points: Vec<(u64, Vec2)> =
        scout.all("hare").iter().map(|hare| (hare.id(), hare.position())).collect();
    points.sort_by_key(|&(id, _)| id);
    let is_open = |point: Vec2| scout.is_walkable(scout.kind("hare"), point);

    let (mut ratios, mut detours) = (Vec::new(), Vec::new());
    for (number, &(_, from)) in points.iter().enumerate().take(400) {
        let Some(&(_, to)) =
            points[number + 1..].iter().find(|(_, to)| (2.0..25.0).contains(&from.distance(*to)))
        else {
            continue;
        };
        let mut stage = Stage::on(ground.clone(), &[], 1);
        stage.plant(to.x, to.y);
        let probe = stage.add("hare", at(from.x, from.y).food(50.0));
        stage.run(1);
        if stage.get(probe).activity() != Activity::SeekingFood {
            assert!(shortest(&is_open, from, to, 100.0).is_infinite(), "{from} to {to} was given up");
            continue;
        }
        let walked = walk_to_food(&mut Stage::on(ground.clone(), &[], 1), from, to, 200);
        // Ticks cut the corners of the walk a little, so it can be just under the shortest.
        let best = shortest(&is_open, from, to, walked + 2.0);
        assert!(best.is_finite(), "{from} to {to} went through an obstacle");
        ratios.push(walked / best);
        detours.extend((best > from.distance(to) + 0.01).then_some(walked / best));
    }
    let mean = |ratios: &[f32]| ratios.iter().sum::<f32>() / ratios.len() as f32;
    println!(
        "{} routes: {:.3} of the shortest; {} with detours: {:.3}",
        ratios.len(),
        mean(&ratios),
        detours.len(),
        mean(&detours)
    );
    assert!(ratios.len() > 300 && detours.len() > 100);
    assert!(mean(&ratios) < 1.05 && (1.0..1.1).contains(&mean(&detours)));
    // A mean would hide one route that goes far astray.
    let [least, most] = [f32::min, f32::max].map(|pick| ratios.iter().copied().reduce(pick).unwrap());
    println!("from {least} to {most}");
    assert!(least > 0.95 && most < 1.5, "{least} to {most}");
}
