//! Networks give what their weights say, and the weights are inherited, recombine and mutate.

use std::collections::BTreeMap;

use crate::expressions::CROWD;
use crate::stage::{SECOND, Stage, assert_near, assert_share};

const NETWORK: &str =
    "animals.hare.network={ inputs = ['x / 100', 'y / 50 - 1', 'time'], hidden = 11, outputs = ['a', 'b'] }";

fn weights(stage: &Stage) -> BTreeMap<u64, Vec<f32>> {
    let of = |own| stage.thought(own).unwrap().connections.iter().map(|link| link.weight).collect();
    stage.all("hare").into_iter().map(|own| (own.id(), of(own))).collect()
}

fn breeding(settings: &[&str]) -> Stage {
    Stage::of(
        CROWD,
        &[&[NETWORK, "animals.hare={ founders = 200, generations.every = 1 }"], settings].concat(),
        1,
    )
}

#[test]
fn the_outputs_are_those_that_the_inputs_and_the_listed_weights_give() {
    let mut stage = Stage::of(CROWD, &[NETWORK, "animals.hare.founders=100"], 1);
    stage.run(3);
    let thoughts = Vec::from_iter(stage.all("hare").into_iter().map(|own| stage.thought(own).unwrap()));
    stage.run(1);
    for ((thought, a), b) in thoughts.iter().zip(stage.ask("hare", "a")).zip(stage.ask("hare", "b")) {
        assert_eq!(
            (thought.connections.len(), &thought.neurons[3..5]),
            (4 * 13 + 22, &[a as f32, b as f32][..])
        );
        for neuron in 3..16 {
            let links = thought.connections.iter().filter(|link| link.to == neuron);
            let sum: f32 =
                links.map(|link| link.weight * link.from.map_or(1.0, |from| thought.neurons[from])).sum();
            assert_near(sum / (1.0 + sum.abs()), thought.neurons[neuron].into(), 1e-5);
        }
    }
}

#[test]
fn a_child_takes_each_neuron_from_either_parent() {
    let mut stage = breeding(&["animals.hare.network.mutation_chance=0"]);
    let (before, mut from_mother, mut trials) = (weights(&stage), 0, 0);
    stage.run(SECOND);
    let [mothers, fathers] = ["mother", "father"].map(|name| stage.ask("hare", name));
    for ((child, mother), father) in stage
        .all("hare")
        .into_iter()
        .zip(mothers)
        .zip(fathers)
        .filter(|((_, mother), father)| mother != father)
    {
        let links = stage.thought(child).unwrap().connections;
        for neuron in 3..16 {
            let is_from = |parent: f64| {
                links
                    .iter()
                    .zip(&before[&(parent as u64)])
                    .all(|(link, &weight)| link.to != neuron || link.weight == weight)
            };
            assert!(is_from(mother) != is_from(father));
            (from_mother, trials) = (from_mother + usize::from(is_from(mother)), trials + 1);
        }
    }
    assert!(trials > 2000);
    assert_share(from_mother, trials, 0.5);
}

#[test]
fn weights_mutate_with_the_stated_chance_and_size() {
    let mut stage = breeding(&[
        "animals.hare={ generations.parents = 'one', network = { mutation_chance = 0.2, mutation_size = 0.5 } }",
    ]);
    let before = weights(&stage);
    stage.run(SECOND);
    let (after, families) =
        (weights(&stage), stage.ask("hare", "id").into_iter().zip(stage.ask("hare", "mother")));
    let changes = families.flat_map(|(own, mother)| {
        after[&(own as u64)].iter().zip(&before[&(mother as u64)]).map(|(new, old)| new - old)
    });
    let changes = Vec::from_iter(changes.filter(|&change| change != 0.0));
    assert_share(changes.len(), 200 * 74, 0.2);
    assert_near(
        (changes.iter().map(|change| change * change).sum::<f32>() / changes.len() as f32).sqrt(),
        0.5,
        0.03,
    );
}

#[test]
fn under_the_controls_all_share_one_network_or_each_has_a_new_one() {
    for (evolution, kinds) in [("off", 1), ("neutral", 1), ("shuffled", 400)] {
        let mut stage = breeding(&[
            &format!("evolution='{evolution}'"),
            "animals.hare={ generations.parents = 'one', network.mutation_chance = 0 }",
        ]);
        let mut all = Vec::from_iter(weights(&stage).into_values());
        stage.run(SECOND);
        all.extend(weights(&stage).into_values());
        all.sort_by(|a, b| a.partial_cmp(b).unwrap());
        all.dedup();
        assert_eq!(all.len(), kinds, "{evolution}");
    }
}
