//! The ODD description: complete for every scenario, true to its settings, and safe with any name.

use ecotone_lab::{describe, outlook};
use ecotone_scenario::{BUILT_IN, NoFiles, Options, Scenario};

const ELEMENTS: [&str; 7] = [
    "Purpose and patterns",
    "Entities, state variables and scales",
    "Process overview and scheduling",
    "Design concepts",
    "Initialisation",
    "Input data",
    "Submodels",
];

const CONCEPTS: [&str; 11] = [
    "Basic principles",
    "Emergence",
    "Adaptation",
    "Objectives",
    "Learning",
    "Prediction",
    "Sensing",
    "Interaction",
    "Stochasticity",
    "Collectives",
    "Observation",
];

fn with_options(name: &str, options: &Options) -> String {
    describe(&Scenario::load(name, options, &NoFiles).unwrap())
}

fn described(name: &str, settings: &[&str]) -> String {
    let set = settings.iter().map(|&setting| setting.to_owned()).collect();
    let text = with_options(name, &Options { set, ..Options::default() });
    // The opening repeats the settings, which would satisfy any search for them.
    text[text.find("## 1.").unwrap()..].to_owned()
}

#[track_caller]
fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

#[track_caller]
fn assert_lacks(text: &str, words: &[&str]) {
    for word in words {
        let line = text.lines().find(|line| line.to_lowercase().contains(word));
        assert_eq!(line, None, "{word:?} is mentioned");
    }
}

/// Every row of a table has as many cells as its header.
#[track_caller]
fn assert_tables_are_whole(text: &str) {
    for table in text.split("\n\n").filter(|block| block.starts_with('|')) {
        let bars = |row: &str| row.replace("\\\\", "").replace("\\|", "").matches('|').count();
        let widths: Vec<usize> = table.lines().map(bars).collect();
        assert!(widths.len() > 2 && widths.iter().all(|&width| width == widths[0]), "{table}");
    }
}

#[test]
fn every_built_in_has_every_element_in_order_under_every_control() {
    let elements = ELEMENTS.iter().zip(1..).map(|(element, number)| format!("## {number}. {element}\n"));
    let mut parts: Vec<String> = elements.collect();
    parts.splice(4..4, CONCEPTS.map(|concept| format!("\n**{concept}.** ")));
    for (name, _) in BUILT_IN {
        for evolution in ["on", "off", "neutral", "shuffled"] {
            let text = described(name, &[&format!("evolution={evolution}")]);
            let places: Vec<_> = parts.iter().map(|part| text.find(part).expect(part)).collect();
            assert!(places.is_sorted(), "{name}");
            assert_has(&text, &["> **To be written by the author:**"]);
            assert_lacks(&text, &["nan ", " inf ", "4,294,967,295", " ()", ": .", " .", "..", "\n\n\n"]);
            assert_tables_are_whole(&text);
        }
    }
}

#[test]
fn values_are_in_the_scenarios_units_whatever_its_tick() {
    for tick in ["time.tick=0.2s", "time.tick=0.5s"] {
        assert_has(
            &described("animal-farm", &[tick]),
            &[
                "| `breeding.gestation` | s | 160 † | 255 † | 390 † |",
                "| `hunger.drain` | points per s | 0.05 | 0.05 | 0.05 |",
                "| chicken | adult | 50 % | yes | 4.35 | 25 | 1.9 |",
                "| `breeding.gestation` +1 |",
                "regrows by 1.5 per s, up to 75",
                "A run lasts 6,700 s",
            ],
        );
    }
    assert_has(&described("wolf-sheep", &[]), &["A run lasts 100 steps", "regrows by 0.5 per step"]);
}

#[test]
fn a_changed_setting_changes_the_text() {
    let cases = [
        ("animals.dog.founders=77", "| dog | 77 |"),
        ("animals.lion.breeding.gestation=2min", "| 255 † | 120 † |"),
        (
            "animals.lion.crowding={within=45, at_most=3}",
            "at most 3 of its kind, itself included, within 45 u",
        ),
        ("animals.dog.breeding.infertility_if_interrupted=0.5", "infertile for life, with a chance of 50 %"),
        ("animals.dog.breeding.start_pregnant=0.5", "starts pregnant with a chance of 50 %"),
        ("animals.dog.gradual_growth=true", "In dog, values change in a straight line"),
        (
            "animals.lion.mind=[{do='eat'}, {do='drink', interrupted_by=['eat']}]",
            "drink (interrupted only by eat)",
        ),
        ("plants.grain.spawn={every='3s', offset='10s'}", "1 every 3 s from 10 s"),
        ("time.turns=one-by-one", "one at a time"),
        ("time.stop_at=any-species", "if any species of animal dies out"),
        ("evolution=neutral", "This is the neutral control"),
        ("events.flood={every=500, until=3000, raise_sea=0.5}", "at 500 s, then every 500 s until 3,000 s"),
        ("events.drought={at=9, set.plants.grain.regrowth=0.2}", "`plants.grain.regrowth = 0.2`"),
        ("events.help={at=9, release={species='dog', count=20, sex='female'}}", "They have sex female"),
        ("events.hunt={at=9, cull={species='dog', share=0.25}}", "Removal of 25 % of dog"),
    ];
    let plain = described("animal-farm", &[]);
    for (setting, phrase) in cases {
        assert!(!plain.contains(phrase), "{phrase}");
        assert_has(&described("animal-farm", &[setting]), &[phrase]);
    }
}

#[test]
fn scale_and_map_are_applied() {
    let scaled = with_options("animal-farm", &Options { scale: Some(4.0), ..Options::default() });
    assert_has(&scaled, &["`scale=4`", "2,048 by 2,048 u", "| chicken | 600 |", "52 freshwater lakes"]);
    let mapped = with_options("island", &Options { map: Some("skye.tif".into()), ..Options::default() });
    assert_has(&mapped, &["Heights are read from the file `skye.tif`", "its source and licence"]);
    assert_lacks(&mapped, &["generated island"]);
}

#[test]
fn mechanisms_that_are_not_in_use_are_not_mentioned() {
    let lattice = ["thirst", "drink", "pack", "pregnan", "carcass", "flee", "biome", "lifespan", "allele"];
    for name in ["wolf-sheep", "gene", "blobs"] {
        assert_lacks(&described(name, &[]), &lattice);
    }
    assert_lacks(&described("wolf-sheep", &[]), &["tape", "genome", "mutat", "`sight`"]);
    assert_lacks(
        &described("island", &[]),
        &["tape", "divides", "division", "dna", "health", "immigra", "swallow", "current"],
    );
    assert_lacks(&described("noodles", &[]), &["flee.", "diploid", "female", "thirst", "tape"]);
    assert_lacks(&described("animal-farm", &["animals.dog.packs=false"]), &["pack"]);
    assert_lacks(&described("animal-farm", &["evolution=off"]), &["mutat", "selection", "†"]);
}

#[test]
fn a_rule_that_can_never_apply_is_left_out() {
    assert_has(&described("animal-farm", &[]), &["**lion:** mate; eat; drink; explore"]);
}

#[test]
fn what_cannot_appear_on_the_map_is_left_out() {
    let text = described("evosim-islands", &[]);
    assert_has(&text, &["no way to enter a run are left out here: camel, seal, snake and cactus"]);
    assert_lacks(&text, &["| desert", "| camel", "seal carcass", "and mountain"]);
}

#[test]
fn genes_that_cannot_vary_are_not_called_evolution() {
    let fixed = ["chicken", "dog", "lion"].map(|species| {
        ["speed", "metabolism", "gestation"]
            .map(|gene| format!("animals.{species}.genes.{gene}.mutation=false"))
    });
    let settings: Vec<&str> = fixed.iter().flatten().map(String::as_str).collect();
    assert_has(&described("animal-farm", &settings), &["Nothing heritable varies"]);
}

#[test]
fn hostile_names_stay_text() {
    let text = r#"
        format = 1
        title = "<script>NAME</script>\n# heading"
        description = "NAME\n\n## heading\n- item\n<img src=x onerror=alert(1)> https://example.org"
        biomes.'b NAME' = { heights = [0, 99], fertility = 0.001, natives.'p NAME' = 1 }
        plants.'p NAME' = { founders = 5, habitat = ['b NAME'] }
        events.'e NAME' = { at = 5, set.plants.'p NAME'.food = 50 }
        events.'r NAME' = { at = 5, release = { species = 'a NAME', alleles.'g NAME' = 1, tapes.'t NAME' = "N | S" } }

        [animals.'a NAME']
        founders = 5
        eats = ['p NAME', 'a NAME']
        packs = true
        mind = ["mate", "eat", { play = 't NAME', when.sees = ['p NAME'], instinct.gene = 'g NAME' }]
        stages = { 's NAME'.until = 0.5, adult.fertile = true }
        genes.'g NAME'.effects.speed = 1
        tapes.'t NAME'.start = "N | E"
        senses.near.of = ['p NAME', 'a NAME']
        hazards.'h NAME' = "0.1 * near.count * genes.g__b___x___y__z___"
        observe.'o NAME' = "near.count"
    "#
    .replace("NAME", "<b>|*x*`[y](z)&_");
    let options = Options { set: vec!["title=`<i>|\n# heading".into()], ..Options::default() };
    for options in [Options::default(), options] {
        let page = describe(&Scenario::parse("<u>`", &text, &options, &NoFiles).unwrap());
        assert_has(&page, &["a &lt;b&gt;\\|\\*x\\*\\`\\[y\\](z)&amp;\\_"]);
        let own_link = "<https://doi.org/10.18564/jasss.4259>";
        assert_lacks(&page.replace(own_link, ""), &["<", "*x*", "[y]", "https://"]);
        assert!(
            !page.contains("\n# heading") && !page.contains("\n## heading") && !page.contains("\n- item")
        );
        assert_tables_are_whole(&page);
    }
}

#[test]
fn generations_are_described() {
    let text = "format = 1\nanimals.fly = { founders = 50, generations = { every = 4, parents = 'two', survival = 0.25 } }";
    let page = describe(&Scenario::parse("flies", text, &Options::default(), &NoFiles).unwrap());
    assert!(
        ["### Generations", "to a size of 50", "any two parents", "**Renewal**"]
            .iter()
            .all(|words| page.contains(words)),
        "{page}"
    );
}

fn declared(settings: &[&str]) -> Scenario {
    let options =
        Options { set: settings.iter().map(|&setting| setting.to_owned()).collect(), ..Options::default() };
    Scenario::parse("declared", include_str!("declared.toml"), &options, &NoFiles).unwrap()
}

#[test]
fn what_is_written_as_expressions_is_described_in_its_own_section() {
    let page = describe(&declared(&[]));
    let expected: [&[&str]; 7] = [
        &[],
        &[
            "| `fear` | a memory",
            "| network |",
            "| pedigree |",
            "| signals |",
            "**Layers** (`scent`, `slope` and `warmth`)",
        ],
        &[
            "2. **Signals**",
            "3. **Memories**",
            "4. **Networks**",
            "5. **Formulas**",
            "6. **Hazards**",
            "7. **Deciding",
            "processes 7 to",
        ],
        &[
            "in rabbit the memories do",
            "`danger`, `kin` and `warning` in rabbit",
            "death by a hazard",
            "“company” of rabbit, which is `kin.distance`, among those for whom `kin.count > 0` holds",
        ],
        &["Their memories take", "Layers take", "weights of their networks"],
        &[],
        &[
            "| `earshot` | 40 |",
            "whenever they change:\n\n- **rabbit:** `zigzag = earshot / 100`",
            "as each tick begins:\n\n- **rabbit:** `speed = 4 - fear / 10`",
            "| rabbit | `starving` | `hunger < 20` |",
            "| rabbit | `kin` | rabbit | `30` u on every side | `relatedness >= 0.25` |",
            "| rabbit | `warning` | rabbit giving `thump` | the signal's range |",
            "| `danger.count > 0 and random() < altruism` | `earshot` | `0.2` |",
            "| `fear` | `0` | `mother.fear` | `max(fading * fear, warning.count)` |",
            "hidden neurons 3; outputs `turn`. A founder's 15 weights",
            "avoid `danger` (each with the weight `1 / distance^2`); mate (while `hunger > 60`)",
            "rest (starting when `fear > 0.3`, for up to `10 * fear` s)",
            "approach `kin` (at `2` u per s, starting when `kin.distance > 10`, until `kin.distance < 3`)",
            "steer (in the direction `heading + turn`)",
            "approach the layer `scent` (while `hunger < 80`)",
            "| rabbit | cold | `0.001 * (warmth < 16) * starving` |",
            "able to breed only while `warmth > 18` and `hunger > 60`",
            "| altruism | read by `signals.thump.when` |",
            "| colour | read by `animals.fox.senses.prey.where` |",
            "| warm | read by `animals.fox.hazards.glut` |",
            "| idle | none |",
            "`slope` is `x / 100`, worked out once",
            "/ 600)`, worked out again at the end of each tick",
            "a coefficient of 2 u² per s, fades exponentially at a rate of 0.05 per s and gains `1 + slope` per s from each rabbit",
        ],
    ];
    for (section, phrases) in page.split("\n## ").skip(1).zip(expected) {
        assert_has(section, phrases);
    }
    let stages =
        ["**Pairing", "**Layers** are updated", "**Resources"].map(|stage| page.find(stage).unwrap());
    assert!(stages.is_sorted());
    assert_lacks(
        &page,
        &["remembers no other place", "there is none: experience", " ()", ": .", " .", "\n\n\n"],
    );
    assert_tables_are_whole(&page);
    assert_lacks(
        &described("island", &[]),
        &["expression that", "hazard", "layer", "memor", "network", "signal"],
    );
}

#[test]
fn a_network_is_heritable_variation_under_each_control() {
    let text = "format = 1\nevolution = 'MODE'\n[animals.fly]\nfounders = 5\nnetwork = { inputs = ['age'], outputs = ['turn'] }\n\
                mind = ['mate', { steer = 'turn' }]";
    for (mode, has, lacks) in [
        ("on", "Its weights are heritable", "nothing heritable varies"),
        ("neutral", "a control without selection", "its weights are heritable"),
        ("shuffled", "weights are drawn afresh", "mutate"),
        ("off", "one standard network", "mutate"),
    ] {
        let page = describe(
            &Scenario::parse("flies", &text.replace("MODE", mode), &Options::default(), &NoFiles).unwrap(),
        );
        assert_has(&page, &[has]);
        assert_lacks(&page, &[lacks]);
    }
}

#[test]
fn the_outlook_lists_what_is_declared_and_no_time_that_a_live_formula_would_belie() {
    let lines = outlook(&declared(&["parameters.earshot=25"])).join("\n");
    assert_has(
        &lines,
        &[
            "parameters: earshot = 25, fading = 0.9",
            "scent (lasting), slope (fixed), warmth (worked out in each tick)",
            "senses danger, kin, warning; signals thump; remembers fear; a network of 15 weights gives turn; lays scent; \
             hazards cold; breeds only while warmth > 18, and while hunger > 60; observations company, fear",
        ],
    );
    let live = outlook(&declared(&["animals.rabbit.formulas.gestation=20 + fear"])).join("\n");
    assert_eq!(live.matches("gestation ").count() + 1, lines.matches("gestation ").count(), "{live}");
}
