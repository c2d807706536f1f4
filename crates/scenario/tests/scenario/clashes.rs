//! Mechanisms that cannot work together, and tapes, formulas, DNA, tiles and events that make no sense, are
//! refused when the scenario loads, with the reason and a remedy.

use ecotone_engine::Observing;
use ecotone_scenario::NoFiles;

use crate::support::{MEADOW, load_with};

const STEPS: &str = "animals={ fox.movement.gait = 'step', rabbit.movement.gait = 'step' }";

#[test]
fn each_is_refused_with_its_reason() {
    let long_formula = format!("animals.fox.formulas.sight='{}1'", "1+".repeat(300));
    let long_tape = format!("animals.fox.tapes.t={{ start = '{}' }}", "N ".repeat(64));
    let cases: &[(&[&str], &str)] = &[
        (&["map.one_per_cell=true"], "must step from cell to cell"),
        (&["map.one_per_cell=true", STEPS, "animals.fox.hunger.reach=1"], "its reach is shorter"),
        (&[STEPS, "animals.fox.movement.turn_time=1"], "cannot turn smoothly"),
        (&["animals.fox.feeding.meal=5"], "swallowed whole"),
        (&["animals.fox.actions.walk=false"], "neither walk nor swim"),
        (&["animals.fox.habitat=[water]"], "cannot enter all of its own habitat"),
        (&["animals.fox.habitat=[marsh]"], "no biome named `marsh`"),
        (&["animals.rabbit.carcass=false"], "leaves no carcass"),
        (&["flora.moss={ founders = 1, mind = ['explore'] }"], "stays where it is"),
        (&["animals.rabbit.generations=true"], "cannot breed in another way too"),
        (&["animals.fox.generations.size=0"], "cannot be empty"),
        (&["animals.fox.generations={ parents = 'sexes', selfing = 0.5 }"], "fertilises itself"),
        (&["animals.fox.generations=true", "animals.fox.hunger.must_pay=true"], "cannot limit its births"),
        (&["animals.fox.generations.size=50", "max_animals=100"], "which makes 112 animals"),
        (
            &["map.one_per_cell=true", "flora.moss={ founders = 1, generations = true }", "animals=false"],
            "has no room",
        ),
        (&["animals.fox.genes.size={ founder_frequency = 0.5 }"], "two different alleles"),
        (&["animals.fox.genes.fitness={}"], "no trait `fitness`"),
        (&["fields.clover={}"], "has this name too"),
        (&["time.turns=one-by-one", "animals.fox.founders=300000", "max_animals=400000"], "act one by one"),
        (&["time.turns=by-species", "time.order=[fx]"], "did you mean `fox`"),
        (&["animals.fox.like=hunter"], "no [templates.hunter]"),
        (&["templates={ a.like = 'b', b.like = 'a' }", "animals.fox.like=a"], "in a circle"),
        (&["animals.fox.mind=[{ play = 'path' }]"], "no tape `path`"),
        (&["animals.fox.mind=[{ do = 'eat', when = {} }]"], "exactly one trigger"),
        (&["animals.fox.mind=[{ do = 'flee', instinct.gene = 'shy' }]"], "no gene `shy`"),
        (&["animals.fox.tapes.t={ start = 'N up' }"], "`up` is not an instruction"),
        (&[&long_tape], "from 1 to 63 instructions"),
        (&["animals.fox.tapes.t={ segments = 9, segment_length = 9 }"], "81 instructions"),
        (&["animals.fox.formulas.sight='2 * (size'"], "expected `)`"),
        (&["animals.fox.formulas.sight='sise * 2'"], "did you mean `size`"),
        (&["animals.fox.formulas.sight='flor(size)'"], "did you mean `floor`"),
        (&["animals.fox.formulas={ sight = 'size', size = 'sight' }"], "in a circle"),
        (&[&long_formula], "500 characters"),
        (&["animals.fox.dna.sequence=FG"], "`G` is not a hexadecimal digit"),
        (&["animals.fox.dna={ sequence = 'FF', expression = 'H' }"], "1 letters for 2 digits"),
        (&["animals.fox.genes.size={ digit = 3 }"], "has 0 digits"),
        (&["biomes.a={ symbol = 'a' }", "map.tiles=\"aa\\nab\""], "line 2 of the tiles, column 2"),
        (&["biomes.a={ symbol = 'a' }", "map.tiles=\"aa\\na\""], "has 1 cells, but the first has 2"),
        (&["events.e={ raise_sea = 1 }"], "has no time"),
        (&["events.e={ at = 1 }"], "exactly one thing"),
        (&["events.e={ at = 1, cull.species = 'fox' }"], "either `count` or `share`"),
        (&["events.e={ at = 1, raise_sea = 1 }", "interventions=false"], "forbids interventions"),
        (&["events.e={ at = 1, set.map.size = 9 }"], "`map` cannot change"),
        (&["events.e={ at = 1, set.animals.fox.thirst = false }"], "cannot happen during a run"),
        (&["events.e={ at = 1, set.animals.fox.sped = 1 }"], "did you mean `speed`"),
        (&["events.e={ at = 1, set.animals.fox.sight = -1 }"], "is negative"),
    ];
    for (settings, reason) in cases {
        let outcome =
            load_with(MEADOW, settings).and_then(|scenario| scenario.start(1, Observing::Counts, &NoFiles));
        let message = outcome.err().unwrap_or_else(|| panic!("{settings:?} was accepted")).to_string();
        assert!(message.contains(reason) && message.contains("\n  help: "), "{settings:?}: {message}");
    }
}
