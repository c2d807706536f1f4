//! Escape, perception, hiding and sleep.

use ecotone_engine::{Terrain, Vec2};

use super::study::{Finding, Study};
use crate::run::Run;
use crate::species;
use crate::statistics::mean;

pub fn escape(study: &Study) -> Vec<Finding> {
    let caught = |settings: &[&str]| {
        [&[][..], &["animals.antelope.with=[]"]].map(|control| {
            study.arm(&[settings, control].concat(), |run| [run.finish().deaths("antelope", "predation")])
        })
    };
    let island = "map={shape='island', edges='walls', land='30%', relief=5, lakes=10}";
    let ([[among], [among_control]], [[shore], [shore_control]]) =
        (caught(&[]), caught(&[island, "animals.hunter.founders=6"]));
    vec![
        Finding::less(
            "among 60 hunters, fewer are caught than by fleeing the nearest",
            &among,
            &among_control,
        ),
        Finding::less("so are they on a small island with lakes and 6 hunters", &shore, &shore_control),
    ]
}

/// Whether the ground stands over a line of sight for the length of a cell, by a far finer search than the engine's.
fn is_behind_ridge(terrain: &Terrain, from: Vec2, to: Vec2) -> bool {
    const EYES: f32 = 1.5;
    const STEP: f32 = 0.05;
    let height = |point: Vec2| {
        let cell = (point / terrain.cell).as_uvec2();
        terrain.heights[(cell.y * terrain.columns + cell.x) as usize]
    };
    let (points, mut stretch) = ((from.distance(to) / STEP) as u32, 0.0);
    (0..points).map(|point| point as f32 / points as f32).any(|share| {
        let line = height(from) + (height(to) - height(from)) * share + EYES;
        stretch = if height(from.lerp(to, share)) > line + 0.5 { stretch + STEP } else { 0.0 };
        stretch > terrain.cell
    })
}

/// Among those who see a buffalo, the percentage for whom the farthest is behind a ridge.
fn seen_behind_ridges(run: &Run) -> f64 {
    let [seeing, x, y, dx, dy] =
        ["large.count", "x", "y", "best(large, distance, dx)", "best(large, distance, dy)"]
            .map(|text| run.each("watcher", text));
    let watchers = || (0..seeing.len()).filter(|&row| seeing[row] > 0.0);
    let is_hidden = |&row: &usize| {
        let from = Vec2::new(x[row] as f32, y[row] as f32);
        is_behind_ridge(run.world.terrain(), from, from + Vec2::new(dx[row] as f32, dy[row] as f32))
    };
    100.0 * watchers().filter(is_hidden).count() as f64 / watchers().count() as f64
}

pub fn perception(study: &Study) -> Vec<Finding> {
    let read = |run: &mut Run| {
        let look = |run: &Run| {
            [
                seen_behind_ridges(run),
                run.observed("watcher", "large_seen"),
                run.observed("watcher", "small_seen"),
            ]
        };
        let ([behind, large, small], [_, by_night, _]) =
            (run.over([20, 100], look), run.over([140, 220], look));
        [behind, large, small, by_night]
    };
    let ([behind, large, small, by_night], [control, ..]) =
        (study.arm(&[], read), study.arm(&["animals.watcher.eye_height=0"], read));
    vec![
        Finding::less(
            "none is seen behind a ridge: the percentage, against that without `eye_height`",
            &behind,
            &control,
        )
        .and(behind.iter().all(|&own| own == 0.0)),
        Finding::less("fewer are seen by night than by day", &by_night, &large),
        Finding::less("fewer small animals are seen than large ones", &small, &large),
    ]
}

pub fn hiding(study: &Study) -> Vec<Finding> {
    let [[with], [without]] = [&[][..], &["materials.burrow.founders=0"]]
        .map(|settings| study.arm(settings, |run| [(run.finish().alive("rabbit") > 0.0).into()]));
    vec![Finding::more("the prey lasts in a greater share of the runs than without burrows", &with, &without)]
}

pub fn sleep(study: &Study) -> Vec<Finding> {
    let read = |run: &mut Run| {
        // Under `neutral` an expression reads the value that acts, which is the same in all.
        let world = &run.finish().world;
        let mice = world.animals(species(world, "mouse"));
        [mean(&Vec::from_iter(
            mice.map(|mouse| ((f64::from(mouse.expressed(0)) + 12.0).rem_euclid(24.0) - 12.0).abs()),
        ))]
    };
    let ([evolved], [neutral]) = (study.arm(&[], read), study.arm(&["evolution=neutral"], read));
    let by_chance = vec![6.0; evolved.len()];
    vec![
        Finding::more(
            "the prey's sleep moves away from the hunter's: the hours between them, against `neutral`",
            &evolved,
            &neutral,
        ),
        Finding::more("they come to be over the 6 of a random bedtime", &evolved, &by_chance),
        Finding::less("under `neutral` they do not", &neutral, &by_chance),
    ]
}
