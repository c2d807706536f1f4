//! Vitality, the choice of prey, hunting together, roles, and prey that fights back.

use super::study::{Finding, Study};
use crate::run::Run;

/// The share of the killed for whom a condition held, over that share among all at the start.
fn excess_among_killed(run: &mut Run, condition: &str) -> [f64; 1] {
    let (all, some) = (run.alive("antelope"), run.sum("antelope", condition));
    run.finish();
    [(some - run.sum("antelope", condition)) / (all - run.alive("antelope")) / (some / all)]
}

pub fn vitality(study: &Study) -> Vec<Finding> {
    let excess =
        |settings: &[&str], condition: &str| study.arm(settings, |run| excess_among_killed(run, condition));
    let [[hungry], [unweakened]] =
        [&[][..], &["animals.antelope.define.weakest=1"]].map(|own| excess(own, "hunger < 30"));
    let choosing = [
        "animals.antelope.define.weakest=1",
        "animals.hunter.with=['prey-choice']",
        "animals.hunter.define.taste_for_weak=0",
    ];
    let [[chosen], [unchosen]] =
        [&choosing[..], &choosing[..1]].map(|own| excess(own, "abs(age - time - 50000) > 35000"));
    let missing = ["animals.hunter.with=['prey-choice']", "animals.antelope.speed=1"];
    let [[often], [never]] = ["animals.hunter.define.aim=0.3", "animals.hunter.define.aim=1"].map(|aim| {
        study.arm(&[missing[0], missing[1], aim], |run| [run.finish().deaths("antelope", "predation")])
    });
    vec![
        Finding::more(
            "the hungry are killed more often than their share: the ratio, against that where hunger does not weaken",
            &hungry,
            &unweakened,
        ),
        Finding::more(
            "with `prey-choice` so are the young and the old, against hunters that take the nearest",
            &chosen,
            &unchosen,
        ),
        Finding::less("hunters with an `aim` of 0.3 kill fewer than those that never miss", &often, &never),
    ]
}

pub fn pack_hunting(study: &Study) -> Vec<Finding> {
    let [[together], [alone], [unplanned]] =
        [&[][..], &["animals.dog.packs.limit=1"], &["animals.dog.define.patience=0"]]
            .map(|settings| study.arm(settings, |run| [run.finish().deaths("gazelle", "predation")]));
    vec![
        Finding::more("packs kill more of a faster prey than as many lone hunters", &together, &alone),
        Finding::more("and more than packs that close in without a ring", &together, &unplanned),
    ]
}

pub fn roles(study: &Study) -> Vec<Finding> {
    let read = |run: &mut Run| {
        let [speed, sight] = run.over([100, 290], |run| {
            ["speed_of_hunters", "sight_of_scouts"].map(|name| run.observed("dog", name))
        });
        let [after, later] = [300.5, 302.0].map(|time| run.until(time).observed("dog", "scouts_in_a_pack"));
        [speed, sight, after, later]
    };
    let [speed, sight, after, later] = study.arm(&[], read);
    let [any_speed, any_sight, ..] =
        study.arm(&["animals.dog.define.legs='lot'", "animals.dog.define.eyes='lot'"], read);
    vec![
        Finding::more(
            "those who hunt are faster than their packmates: by how much, against roles by lot",
            &speed,
            &any_speed,
        ),
        Finding::more("scouts see farther than their packmates, likewise", &sight, &any_sight),
        Finding::more(
            "2 s after every scout has died each pack has another: scouts in a pack, against just after",
            &later,
            &after,
        )
        .and(later.iter().all(|&scouts| scouts >= 1.0)),
    ]
}

pub fn fighting(study: &Study) -> Vec<Finding> {
    let success = |settings: &[&str]| {
        let [own] = study.arm(settings, |run| {
            let (kills, defeats) = (
                run.finish().deaths("antelope", "predation"),
                run.sum("lion", "defeats") + run.deaths("lion", "fight"),
            );
            [kills / (kills + defeats)]
        });
        own
    };
    let [large, small] =
        ["animals.antelope.size=1.6", "animals.antelope.size=0.7"].map(|size| success(&[size]));
    let [band, scattered, bystanders] =
        [("mobbing", 12), ("mobbing", 1), ("fighting", 12)].map(|(template, limit)| {
            success(&[
                &format!("animals.antelope.with=['{template}']"),
                &format!("animals.antelope.packs.limit={limit}"),
            ])
        });
    vec![
        Finding::less(
            "a hunter wins a smaller share of its fights with large prey than with small",
            &large,
            &small,
        ),
        Finding::less(
            "with `mobbing` it wins a smaller share against bands of 12 than against as many that are scattered",
            &band,
            &scattered,
        ),
        Finding::less("and a smaller share than against bands of 12 that do not mob", &band, &bystanders),
    ]
}
