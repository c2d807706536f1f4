//! A species' `mind` to its rules.

use ecotone_engine::{Behaviour, Locus, MAX_RULES, Rule, Stock, Trigger, amount};

use super::genome::find_locus;
use super::names::Names;
use crate::diagnostic::{Diagnostic, suggest};
use crate::place::Place;
use crate::settings::{AnimalSettings, RuleSettings, TriggerSettings};

pub(super) fn compile(
    names: &Names,
    animal: &AnimalSettings,
    loci: &[Locus],
    place: &Place,
) -> Result<Vec<Rule>, Diagnostic> {
    place.at_most(animal.mind.len() as u64, MAX_RULES as u64, "rules")?;
    let written: Vec<&RuleSettings> = animal.mind.iter().map(|rule| &rule.0).collect();
    let mut rules: Vec<Rule> = Vec::new();
    for (number, own) in written.iter().enumerate() {
        let key = number.to_string();
        let place = place.at(&key);
        let rule = rule(names, animal, own, loci, &place)?;
        if rules.iter().any(|earlier| {
            (earlier.behaviour, &earlier.trigger, earlier.instinct)
                == (rule.behaviour, &rule.trigger, rule.instinct)
        }) {
            return Err(place.fault("this behaviour is listed twice", "keep the first"));
        }
        rules.push(rule);
    }

    for (number, own) in written.iter().enumerate() {
        let key = number.to_string();
        let place = place.at(&key);
        let is_meal = |other: usize| matches!(rules[other].behaviour, Behaviour::Eat | Behaviour::Drink);
        let is_reflex = |other: usize| rules[other].trigger.is_some() && written[other].play.is_some();
        let may = |other: usize| {
            other < number
                || (other > number && rules[other].trigger.is_some() && rules[number].trigger.is_some())
        };
        let mut interrupters = Vec::new();
        for name in own.interrupted_by.iter().flatten() {
            let named: Vec<usize> =
                (0..rules.len()).filter(|&other| written[other].name() == name.0).collect();
            if named.is_empty() {
                return Err(place.fault(
                    format!("this mind has no rule `{}`", name.0),
                    suggest(&name.0, written.iter().map(|rule| rule.name())),
                ));
            }
            if !named.iter().any(|&other| may(other)) {
                return Err(place.fault(
                    "only an earlier rule can interrupt this one",
                    "put the more urgent rule first, or give both a `when`",
                ));
            }
            interrupters.extend(named.into_iter().filter(|&other| may(other)));
        }
        if own.interrupted_by.is_none() {
            let by_default = |&other: &usize| {
                if other < number {
                    !(is_meal(number) && is_meal(other))
                } else {
                    other > number && is_reflex(number) && is_reflex(other)
                }
            };
            interrupters.extend((0..rules.len()).filter(by_default));
        }
        rules[number].interrupted_by = interrupters.iter().fold(0, |set, rule| set | 1 << rule);
    }
    Ok(rules)
}

fn rule(
    names: &Names,
    animal: &AnimalSettings,
    rule: &RuleSettings,
    loci: &[Locus],
    place: &Place,
) -> Result<Rule, Diagnostic> {
    let behaviour = match (rule.behaviour, &rule.play) {
        (Some(behaviour), None) if rule.pace.is_none() => behaviour.into(),
        (None, Some(tape)) => Behaviour::Play {
            gene: place.at("play").find_tape(&tape.0, animal.tapes.names())?,
            pace: rule.pace.map_or(Ok(1.0), |pace| place.at("pace").period(pace))? as f32,
        },
        _ => {
            return Err(place.fault(
                "a rule needs either `do` or `play`, and `pace` goes with `play`",
                "write such as { do = \"eat\" } or { play = \"path\" }",
            ));
        }
    };
    if behaviour == Behaviour::Mate
        && (rule.when.is_some() || rule.time_limit.is_some() || rule.instinct.is_some())
    {
        return Err(place.fault(
            "mating takes two, so it cannot have a trigger, a time limit or an instinct",
            "use `maturity`, `crowding` or `breed_above`",
        ));
    }
    let instinct = rule.instinct.as_ref().map(|instinct| {
        let place = place.at("instinct");
        Ok((
            find_locus(loci, &place.required(&instinct.gene, "gene")?.0, &place.at("gene"))?,
            instinct.at_least.0 as f32,
        ))
    });
    Ok(Rule {
        behaviour,
        trigger: rule.when.as_ref().map(|when| trigger(names, when, &place.at("when"))).transpose()?,
        instinct: instinct.transpose()?,
        time_limit: rule
            .time_limit
            .map(|time| place.at("for").period(time).map(|ticks| ticks as f32))
            .transpose()?,
        interrupted_by: 0,
    })
}

fn trigger(names: &Names, when: &TriggerSettings, place: &Place) -> Result<Trigger, Diagnostic> {
    let seen = when.sees.as_ref().map(|seen| names.find(seen, true, &place.at("sees"))).transpose()?;
    let triggers = [
        seen.map(|found| Trigger::Sees { species: found.species, items: found.items }),
        when.bumps.map(|side| Trigger::Bumps(side.into())),
        when.hunger_below.map(|level| Trigger::Low(Stock::Food, amount(level.0))),
        when.thirst_below.map(|level| Trigger::Low(Stock::Water, amount(level.0))),
        (when.born == Some(true)).then_some(Trigger::Born),
    ];
    place.only(triggers, "a rule has exactly one trigger", "sees, bumps, hunger_below, thirst_below, born")
}
