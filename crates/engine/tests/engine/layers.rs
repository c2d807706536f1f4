//! Layers are worked out from the ground and the clock, or laid down to spread and fade.

use crate::stage::{Describe, SECOND, Stage, assert_near, at};

#[test]
fn a_layer_is_read_at_the_centres_of_its_cells_and_follows_the_clock_and_other_layers() {
    let layers = "layers={ a = 'b + time', b = { value = 'x', cell = 20 }, count = { start = 'b', next = 'count + 1' }, patch = 'random()' }";
    let mut stage = Stage::new(&[layers, "animals.hare.mind=[]"]);
    stage.add("hare", at(47.0, 50.0).facing(0.0, -1.0));
    let patch = stage.ask("hare", "patch");
    stage.run(2 * SECOND);
    let read = ["b", "a", "count", "at(b, 0, 0)", "at(b, 999, 0)", "ahead(b, 20, pi / 2)", "ahead(b, 20, 0)"]
        .map(|text| stage.ask("hare", text)[0]);
    assert_eq!((read, stage.ask("hare", "patch")), ([50.0, 52.0, 60.0, 10.0, 190.0, 70.0, 50.0], patch));
}

#[test]
fn what_is_laid_down_is_kept_or_fades_at_its_rate_whatever_the_cell_and_the_tick() {
    for (cell, tick, fade) in [(2.0, 0.2, 0.0), (8.0, 0.2, 0.0), (2.0, 0.2, 0.3), (4.0, 1.0, 0.3f64)] {
        let layer = format!("layers={{ scent = {{ spread = 9, fade = {fade}, cell = {cell} }} }}");
        let mut stage =
            Stage::new(&[&layer, &format!("time.tick={tick}"), "animals.hare={ mind = [], lays.scent = 3 }"]);
        // In a corner, where a leak through the walls would show.
        stage.add("hare", at(1.0, 1.0));
        stage.run((10.0 / tick) as u32);
        let total = f64::from(stage.layer(0).iter().sum::<f32>()) * cell * cell;
        assert_near(
            total,
            if fade > 0.0 { 3.0 * (1.0 - libm::exp(-10.0 * fade)) / fade } else { 30.0 },
            1e-2,
        );
    }
}

#[test]
fn a_spot_spreads_with_a_variance_of_twice_the_coefficient_times_the_time() {
    let mut stage = Stage::new(&["layers={ dye = { start = 'x == 101 and y == 101', spread = 7 } }"]);
    stage.run(10 * SECOND);
    let variance = stage
        .layer(0)
        .iter()
        .enumerate()
        .map(|(cell, value)| value * libm::powf((cell % 100) as f32 * 2.0 - 100.0, 2.0));
    assert_near(variance.sum::<f32>(), 140.0, 0.1);
}
