//! Family aid, contests, sharing and telling.

use super::study::{Finding, Study};
use crate::run::Run;

pub fn family_aid(study: &Study) -> Vec<Finding> {
    let read = |run: &mut Run| {
        let [wounds] = run.over([200, 600], |run| [run.observed("buffalo", "wounds_of_adults")]);
        let (calves, killed) = (run.sum("buffalo", "stage.calf"), run.deaths("buffalo", "predation"));
        [calves / (calves + killed), wounds]
    };
    let ([calves, wounds], [unaided, unhurt]) =
        (study.arm(&[], read), study.arm(&["animals.buffalo.define.family=2"], read));
    vec![
        Finding::more(
            "a greater share of the calves survives than where nobody counts as family",
            &calves,
            &unaided,
        ),
        Finding::more("the adults have lost more health", &wounds, &unhurt),
    ]
}

pub fn contests(study: &Study) -> Vec<Finding> {
    let [[few], [most]] = ["parameters.cost=40", "parameters.cost=16"]
        .map(|cost| study.arm(&[cost], |run| run.over([600, 1200], |run| [run.observed("crab", "hawks")])));
    let [quarter, five_eighths] = [10.0 / 40.0, 10.0 / 16.0].map(|share| vec![share; few.len()]);
    vec![
        Finding::same("with a prize of 10 and an injury of 40 the share of hawks is V / C", &few, &quarter),
        Finding::same("and with an injury of 16", &most, &five_eighths),
        Finding::less("so there are fewer hawks where injuries are worse", &few, &most),
    ]
}

pub fn sharing(study: &Study) -> Vec<Finding> {
    let read = |run: &mut Run| {
        let giving = |run: &Run| run.observed("meerkat", "generosity");
        [giving(run), giving(run.finish())]
    };
    let strangers = [
        "animals.meerkat.define.kinship=0",
        "animals.meerkat.define.giving_reach=60",
        "animals.meerkat.signals.begging.range=60",
        "animals.meerkat.mind=['jitter']",
    ];
    let [[first, worth_it], [_, not_worth_it], [_, among_strangers]] =
        [&[][..], &["parameters.worth=2"], &strangers].map(|own| study.arm(own, read));
    vec![
        Finding::more(
            "where r b is over c the gene for giving spreads: its share at the end, against the start",
            &worth_it,
            &first,
        ),
        Finding::less("where b is too small it declines", &not_worth_it, &first),
        Finding::less("and so it does where the gifts go to strangers", &among_strangers, &first),
    ]
}

pub fn telling(study: &Study) -> Vec<Finding> {
    let [[told], [silent], [forgetful]] =
        [&[][..], &["animals.antelope.define.talk_range=0"], &["animals.antelope.with=[]"]]
            .map(|settings| study.arm(settings, |run| [run.finish().deaths("antelope", "thirst")]));
    vec![
        Finding::less("fewer of 150 die of thirst than where each only remembers", &told, &silent),
        Finding::less("remembering alone saves some: against animals that forget", &silent, &forgetful),
    ]
}
