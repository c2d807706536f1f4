//! Species that cannot live or breed as they are written.

use ecotone_engine::mechanisms::cloning::Cloning;
use ecotone_engine::mechanisms::generations::Generations;
use ecotone_engine::mechanisms::mating::Mating;
use ecotone_engine::{Base, Behaviour, InPassing, Meter, Model, Species, Stock, Trait, points};

use crate::compile::breeding::{has_young, mates};
use crate::diagnostic::Diagnostic;
use crate::mechanisms::can_come;
use crate::place::Place;

pub(super) fn of_founders(model: &Model, kind: usize, place: &Place) -> Option<Diagnostic> {
    let species = &model.species[kind];
    let may_have_company = !model.schedule.is_empty() || can_come(model, kind, |_, _| true);
    let needs_a_mate = mates(species) && species.get::<Cloning>().is_none();
    (species.founders.count == 1 && needs_a_mate && !may_have_company).then(|| {
        place.at("founders").fault("one alone never finds a mate", "raise this, or give it `cloning`")
    })
}

pub(super) fn of_species(species: &Species, place: &Place) -> Vec<Diagnostic> {
    let mut review = Review { species, place, has_young: has_young(species), warnings: Vec::new() };
    review.feeding();
    review.chances_to_breed();
    review.missing_rules();
    review.pregnancy();
    review.cost_of_young();
    review.ages();
    review.hidden_rules();
    review.warnings
}

struct Review<'a> {
    species: &'a Species,
    place: &'a Place<'a>,
    has_young: bool,
    warnings: Vec<Diagnostic>,
}

impl Review<'_> {
    fn warn(&mut self, applies: bool, key: &str, cause: &str, remedy: &str) {
        self.warnings.extend(applies.then(|| self.place.along(key).fault(cause, remedy)));
    }

    /// A trait that is the same in every animal, at every age.
    fn fixed(&self, which: Trait) -> Option<f32> {
        match self.species.traits[which].base {
            Base::Constant(value) if !self.species.is_worked_out(which) => Some(value),
            _ => None,
        }
    }

    /// Whether it has young, and one fixed trait is over another.
    fn exceeds(&self, need: Trait, supply: Trait) -> bool {
        self.has_young && self.fixed(need).zip(self.fixed(supply)).is_some_and(|(need, supply)| need > supply)
    }

    fn is_never_fed_enough(&self) -> bool {
        self.exceeds(Trait::FoodBreedAbove, Trait::FoodCapacity)
            || self.exceeds(Trait::WaterBreedAbove, Trait::WaterCapacity)
    }

    fn is_never_mature(&self) -> bool {
        self.exceeds(Trait::Maturity, Trait::Lifespan)
    }

    fn has_meter(&self, stock: Stock) -> bool {
        self.species.meters[stock as usize].is_some()
    }

    fn has_food(&self) -> bool {
        !self.species.diet.items.is_empty() || !self.species.diet.prey.is_empty()
    }

    /// Tests each meter that young draw on, with its `newborn`, `birth_cost` and `capacity` where they are fixed.
    fn any_meter(&self, test: impl Fn(&Meter, [Option<f32>; 3]) -> bool) -> bool {
        let species = self.species;
        let splits =
            !species.has::<Mating>() && species.get::<Cloning>().is_some_and(|own| own.split.is_some());
        let traits = [
            [Trait::FoodNewborn, Trait::FoodBirthCost, Trait::FoodCapacity],
            [Trait::WaterNewborn, Trait::WaterBirthCost, Trait::WaterCapacity],
        ];
        let mut meters = species.meters.iter().zip(traits.map(|own| own.map(|which| self.fixed(which))));
        self.has_young && !splits && meters.any(|(meter, own)| meter.is_some_and(|meter| test(&meter, own)))
    }

    /// Whether so many young cost more than some multiple of a full meter.
    fn cannot_pay(&self, young: f32, margin: f32) -> bool {
        self.any_meter(|meter, [_, cost, capacity]| {
            meter.must_pay && cost.zip(capacity).is_some_and(|(cost, most)| cost * young > most * margin)
        })
    }

    fn feeding(&mut self) {
        let species = self.species;
        let least = |which: Trait| {
            let values = species.typical(which).into_iter();
            (!species.is_worked_out(which)).then(|| values.fold(f32::INFINITY, f32::min))
        };
        let loses = |drain: Trait, gain: Option<f32>| {
            let upkeep = least(drain).zip(least(Trait::Metabolism)).map(|(drain, factor)| drain * factor);
            gain.is_some() && upkeep > gain
        };
        let (light, bite) = (self.fixed(Trait::Photosynthesis), self.fixed(Trait::FoodIntake));
        let is_short_of_light = light == Some(0.0) || loses(Trait::FoodDrain, light);
        let starves = self.has_meter(Stock::Food)
            && self.fixed(Trait::FoodDrain) != Some(0.0)
            && !self.has_food()
            && is_short_of_light;
        let remedy = "name a food, give it more `photosynthesis` than its `drain`, or set `hunger = false`";
        self.warn(starves, "eats", "it has nothing to eat, and will starve", remedy);

        let bites = species.feeds() && !species.diet.swallows;
        let cannot_keep_up = (bites && loses(Trait::FoodDrain, bite.zip(light).map(|(a, b)| a + b)))
            || (self.has_meter(Stock::Water) && loses(Trait::WaterDrain, self.fixed(Trait::WaterIntake)));
        let cause = "a meter drains faster than its `intake` fills it";
        self.warn(cannot_keep_up, "hunger", cause, "raise `intake`, or lower `drain`");

        let fullest = self.fixed(Trait::FoodStopAbove).zip(bite).map(|(stop, bite)| stop + bite);
        let stops_short = self.has_young
            && !self.is_never_fed_enough()
            && bites
            && light == Some(0.0)
            && species.diet.in_passing == InPassing::Nothing
            && fullest.is_some_and(|fullest| self.fixed(Trait::FoodBreedAbove) > Some(fullest));
        let cause = "it stops eating below `breed_above`, so it cannot go on breeding";
        self.warn(stops_short, "hunger", cause, "raise `stop_above`");
    }

    fn chances_to_breed(&mut self) {
        let (species, lifespan) = (self.species, self.fixed(Trait::Lifespan));
        let last_fertile = species.life_cycle.stages.iter().rfind(|stage| stage.is_fertile);
        let is_late = self.has_young
            && !self.is_never_mature()
            && species.life_cycle.yardstick == Trait::Lifespan
            && last_fertile.zip(lifespan).is_some_and(|(stage, lifespan)| {
                stage.end < 1.0 && self.fixed(Trait::Maturity) >= Some(stage.end * lifespan)
            });
        self.warn(is_late, "maturity", "its last fertile stage is over before it matures", "lower this");

        let needs_a_mate = species.has::<Mating>() && !species.has::<Cloning>();
        let sight = species.typical(Trait::Sight).into_iter().fold(0.0, f32::max);
        let is_crowded = species
            .crowding
            .is_some_and(|own| own.at_most == 0 || (needs_a_mate && own.at_most == 1 && own.within >= sight));
        let cause = "a mother counts herself and any mate, so she is always too crowded to breed";
        self.warn(self.has_young && is_crowded, "crowding.at_most", cause, "raise this");

        let dies_undivided = species.get::<Cloning>().zip(lifespan).is_some_and(|(own, lifespan)| {
            let first = if own.cycle.offset > 0.0 { own.cycle.offset } else { own.cycle.every };
            own.is_by_age && first > lifespan.into()
        });
        let cause = "it dies of age before its first chance to divide";
        self.warn(dies_undivided, "cloning.every", cause, "shorten this");

        let is_litter_cut = !self.cannot_pay(1.0, 1.0)
            && species.get::<Mating>().is_some_and(|own| self.cannot_pay(own.litter[1] as f32, 1.0001));
        let cause = "a full meter does not pay for the largest litter, so litters will be smaller";
        self.warn(is_litter_cut, "breeding.litter", cause, "lower this, or `birth_cost` and `newborn`");
    }

    fn missing_rules(&mut self) {
        let species = self.species;
        // A rule that is hidden has a warning of its own.
        let lacks = |behaviour| !species.has_rule_to(behaviour);
        let must_seek_food = self.has_meter(Stock::Food) && species.diet.in_passing == InPassing::Nothing;
        let never_eats = must_seek_food && self.has_food() && lacks(Behaviour::Eat);
        self.warn(never_eats, "mind", "it never eats", "add \"eat\", or set `feeding.in_passing`");

        let is_played = |tape| {
            species
                .mind
                .iter()
                .any(|rule| matches!(rule.behaviour, Behaviour::Play { gene, .. } if gene == tape))
        };
        let remedy = "add { play = \"NAME\" } to its mind";
        self.warn(
            !(0..species.tapes.len()).all(is_played),
            "tapes",
            "no rule plays one of its tapes",
            remedy,
        );

        let never_drinks = self.has_meter(Stock::Water) && lacks(Behaviour::Drink);
        self.warn(never_drinks, "mind", "it never drinks", "add \"drink\", or set `thirst = false`");
        let never_mates = species.has::<Mating>() && lacks(Behaviour::Mate);
        self.warn(never_mates, "mind", "it never mates", "add \"mate\", or set `breeding = false`");
    }

    fn pregnancy(&mut self) {
        let (species, is_never_mature) = (self.species, self.is_never_mature());
        let cause = "`breed_above` is more than a meter holds, so it never breeds";
        self.warn(self.is_never_fed_enough(), "hunger", cause, "lower it");
        let remedy = "lower this, or raise `lifespan`";
        self.warn(is_never_mature, "maturity", "it dies of age before it matures", remedy);

        let Some(mating) = species.get::<Mating>() else { return };
        let childhood = species.life_cycle.stages.iter().take_while(|stage| !stage.is_fertile);
        let fertile_from = childhood.last().map_or(0.0, |stage| stage.end);
        let times = [Trait::Gestation, Trait::Lifespan, Trait::Maturity].map(|which| self.fixed(which));
        if let [Some(gestation), Some(lifespan), Some(maturity)] = times {
            let first_birth = maturity.max(fertile_from * lifespan) + gestation;
            let dies =
                !is_never_mature && lifespan.is_finite() && fertile_from < 1.0 && first_birth >= lifespan;
            let cause = "a female dies of age before her first litter is due";
            self.warn(dies, "breeding.gestation", cause, "shorten this, or raise `lifespan`");
        }
        let has_no_litter = mating.litter[1] == 0 && self.fixed(Trait::ExtraYoung).is_some();
        self.warn(has_no_litter, "breeding.litter", "its litters have no young", "raise this");
    }

    fn cost_of_young(&mut self) {
        let bears_the_dying = self.any_meter(|meter, [newborn, ..]| {
            newborn.is_some_and(|own| f64::from(own) < points(meter.fatal_below))
        });
        let cause = "its young start with less than `fatal_below`, and die unless they feed at once";
        self.warn(bears_the_dying, "hunger", cause, "raise `newborn` in each meter");
        let cause = "`birth_cost` is more than a meter holds, so it never has young";
        self.warn(self.cannot_pay(1.0, 1.0), "hunger", cause, "lower it");
    }

    fn ages(&mut self) {
        let (species, lifespan) = (self.species, self.fixed(Trait::Lifespan));
        let is_dead_at = |age: f32| lifespan.is_some_and(|lifespan| age >= lifespan);
        let starts_too_old = species.founders.count > 0 && is_dead_at(species.founders.ages[0] as f32);
        let cause = "its founders are past their `lifespan`, and die at once";
        self.warn(starts_too_old, "founder_age", cause, "lower this");

        let has_no_trial = species.life_cycle.old_age.zip(lifespan).is_some_and(|(own, lifespan)| {
            own.every.is_some_and(|every| every >= f64::from((1.0 - own.from) * lifespan))
        });
        let cause = "no trial comes before the end of life, so all die at one age";
        self.warn(has_no_trial, "old_age.every", cause, "shorten this, or remove it");

        let is_barren = self.has_young && !species.life_cycle.stages.iter().any(|stage| stage.is_fertile);
        let remedy = "give a stage `fertile = true`";
        self.warn(is_barren, "stages", "no stage is fertile, so it never breeds", remedy);

        let misses_its_turn = species.get::<Generations>().is_some_and(|own| {
            let every = own.cycle.every as f32;
            is_dead_at(every) || (own.survival == 0.0 && self.fixed(Trait::Maturity) > Some(every))
        });
        let cause = "its young are dead or immature when their turn to breed comes";
        self.warn(misses_its_turn, "generations", cause, "put `every` between `maturity` and `lifespan`");
    }

    fn hidden_rules(&mut self) {
        self.warn(
            self.species.reachable_rules().len() < self.species.mind.len(),
            "mind",
            "one rule always applies, so the rules after it are never reached",
            "put \"explore\", \"jitter\", \"coast\", \"rest\" or a tape last, or give it a `when`",
        );
    }
}
