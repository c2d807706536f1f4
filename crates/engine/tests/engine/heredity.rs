//! DNA with its chromosomes and expression, haploids, mutation in life, instincts and formulas.

use ecotone_engine::{Activity, GeneRecord, Newcomer, Stock, Trait};

use crate::stage::{Describe, LATTICE, SECOND, Stage, assert_near, assert_share, at};

const BREEDS: &str =
    "animals.hare={ hunger = false, breeding = { litter = 1000, gestation = 1, mating_time = 1 } }";

fn litter(settings: &[&str], mother: &[[f32; 2]], father: &[[f32; 2]]) -> Vec<Vec<GeneRecord>> {
    let mut stage = Stage::new(&[&[BREEDS], settings].concat());
    stage.add("hare", at(100.0, 100.0).female().alleles(mother));
    stage.add("hare", at(100.0, 100.0).male().alleles(father));
    stage.run_until(10, |stage| stage.world().alive() > 2);
    stage.events().unwrap().genes.chunks(mother.len()).map(<[_]>::to_vec).collect()
}

#[test]
fn the_letters_h_l_a_and_r_pick_what_shows() {
    let children = litter(
        &["animals.hare.dna={ sequence = '0000', expression = 'HLAR' }"],
        &[[2.0; 2]; 4],
        &[[9.0; 2]; 4],
    );
    assert!(children.iter().all(|genes| genes[..3].iter().map(|gene| gene.expressed).eq([9.0, 2.0, 5.5])));
    assert_share(children.iter().filter(|genes| genes[3].expressed == 9.0).count(), 1000, 0.5);
}

#[test]
fn a_chromosome_is_passed_on_whole_unless_it_crosses_over_once() {
    for ploidy in ["diploid", "haploid"] {
        let (mother, father) = if ploidy == "diploid" {
            ([[1.0, 2.0]; 6], [[0.0; 2]; 6])
        } else {
            ([[1.0; 2]; 6], [[2.0; 2]; 6])
        };
        for (crossover, switches) in [(false, 0), (true, 1)] {
            let dna = format!(
                "animals.hare={{ heredity.ploidy = '{ploidy}', dna = {{ sequence = '0000-00', crossover = {crossover} }} }}"
            );
            let strands: Vec<Vec<f32>> = litter(&[&dna], &mother, &father)
                .iter()
                .map(|genes| genes.iter().map(|gene| gene.alleles[0]).collect())
                .collect();
            assert!(
                strands
                    .iter()
                    .all(|strand| strand[..4].windows(2).filter(|two| two[0] != two[1]).count() == switches)
            );
            assert_share(strands.iter().filter(|strand| strand[3] == strand[4]).count(), 1000, 0.5);
            assert_share(
                strands.iter().filter(|strand| strand[0] != strand[1]).count(),
                1000,
                switches as f64 / 3.0,
            );
        }
    }
}

#[test]
fn division_copies_dna_exactly_and_mutation_strikes_the_living_one_digit_at_a_time() {
    let hare = "animals.hare={ founders = 500, cloning.every = 1000, heredity = { ploidy = 'haploid', mutation_in_life = 0.2 }, dna.sequence = 'FF660B-8', genes.sight = { digit = 7, effects.sight = 2 } }";
    let spell = |stage: &Stage| {
        let heredity = &stage.model().species[stage.kind("hare")].heredity;
        stage.all("hare").iter().map(|hare| heredity.spell(|locus| hare.expressed(locus))).collect::<Vec<_>>()
    };
    let mut stage = Stage::of(LATTICE, &[hare], 1);
    stage.run(1);
    let changes: Vec<usize> = spell(&stage)
        .iter()
        .map(|dna| dna.chars().zip("FF660B-8".chars()).filter(|(a, b)| a != b).count())
        .collect();
    assert!(changes.iter().all(|&changed| changed <= 1));
    assert_share(changes.iter().sum(), 500, 0.2);
    assert!(stage.all("hare").iter().all(|hare| hare.get(Trait::Sight) == 25.0 + 2.0 * hare.expressed(6)));

    let mut stage =
        Stage::of(LATTICE, &[hare, "animals.hare={ cloning.every = 1, heredity.mutation_in_life = 0 }"], 1);
    stage.run(1);
    assert_eq!(spell(&stage), vec!["FF660B-8"; 1000]);
}

#[test]
fn one_mutation_changes_at_most_one_whole_gene_and_keeps_to_its_bounds() {
    let gene = "{ whole = true, founders_mutate = false, founder_alleles = 4, mutation.range = [-1, 1], allele_bounds = [4, 9] }";
    let hare = format!(
        "animals.hare={{ founders = 3000, cloning = true, heredity = {{ ploidy = 'haploid', one_mutation = true }}, genes = {{ size = {gene}, sight = {gene} }} }}"
    );
    let mut stage = Stage::of(LATTICE, &[&hare], 1);
    stage.run(1);
    let children: Vec<[[f32; 2]; 2]> =
        stage.events().unwrap().genes.chunks(2).map(|genes| [genes[0].alleles, genes[1].alleles]).collect();
    for (genes, share) in [([4.0, 4.0], 0.5), ([5.0, 4.0], 0.25), ([4.0, 5.0], 0.25)] {
        assert_share(
            children.iter().filter(|&&child| child == genes.map(|allele| [allele; 2])).count(),
            3000,
            share,
        );
    }
}

#[test]
fn an_instinct_is_a_rule_that_only_some_genotypes_have() {
    let mut stage = Stage::new(&[
        "animals.hare={ genes.timid.effects = {}, mind = [{ do = 'flee', instinct = { gene = 'timid', at_least = 8 } }, 'explore'] }",
    ]);
    stage.add("fox", at(110.0, 100.0).food(100.0));
    let hares = [7.0, 8.0].map(|allele| stage.add("hare", at(100.0, 100.0).alleles(&[[allele; 2]])));
    stage.run(1);
    assert_eq!(hares.map(|hare| stage.get(hare).activity()), [Activity::Exploring, Activity::Fleeing]);
}

#[test]
fn the_published_cost_formula_gives_the_published_life_and_carcass() {
    let text = "extends = 'noodles-original'\nplants.pellet = { founders = 0, spawn = false }\nanimals = { noodle.founders = 0, pred.founders = 0 }";
    let mut stage = Stage::of(text, &[], 1);
    // In order of name: half_view, rep, sight, size, speed. The loss is floor((64 + 8 + 37 + 38) / 10) = 14.
    let noodle = stage
        .add("noodle", Newcomer::default().alleles(&[77.0, 25.0, 112.0, 8.0, 2.0].map(|allele| [allele; 2])));
    assert_eq!(
        (
            stage.level(noodle, Stock::Food),
            stage.get(noodle).get(Trait::FoodCapacity),
            stage.get(noodle).get(Trait::View)
        ),
        (80.0, 160.0, 154.0)
    );
    assert_eq!(stage.run_until(200, |stage| stage.find(noodle).is_none()), 572);
    assert_eq!(stage.stocks("noodle carcass"), [32.0]);
}

#[test]
fn formulas_follow_mathematics_read_each_other_and_keep_up_with_age() {
    let cases = [
        ("2 + 3 * 4 ^ 2", 50.0),
        ("-2^2 + 2^3^2 / 2", 252.0),
        ("min(speed, 9) * 1e1 - max(1, abs(-3))", 37.0),
        ("size", 8.0),
        ("sqrt(-1)", 0.0),
        ("round(ln(exp(2.4))) + ceil(0.1)", 3.0),
    ];
    for (formula, expected) in cases {
        let mut stage =
            Stage::new(&[&format!("animals.hare.formulas={{ sight = '{formula}', size = 'speed * 2' }}")]);
        let hare = stage.add("hare", Newcomer::default());
        assert_near(stage.get(hare).get(Trait::Sight), expected, 1e-4);
    }
    let mut stage = Stage::new(&[
        "animals.hare={ lifespan = 10, stages = { kit = { until = 0.5, size = 1 }, big.size = 3 }, formulas.sight = '10 * size' }",
    ]);
    let hare = stage.add("hare", Newcomer::default());
    assert_eq!(stage.get(hare).get(Trait::Sight), 10.0);
    stage.run(5 * SECOND);
    assert_eq!(stage.get(hare).get(Trait::Sight), 30.0);
}
