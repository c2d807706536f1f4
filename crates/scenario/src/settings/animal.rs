//! The `[animals.NAME]` table.

use std::collections::BTreeMap;

use super::{
    Behaviour, Count, Degrees, Distance, Factor, GeneSettings, Limit, Name, Pair, Points, Positive, Rate,
    Roster, Rule, Share, Switch, Time, Water, table,
};

table! {
    struct AnimalSettings {
        /// How many there are at the start, at random points of open ground. Required.
        founders: Option<Count> = None,
        /// Their ages are drawn uniformly from this range.
        founder_age: Pair<Time> = Pair::both(Time::own(0.0)),
        /// The plants that it eats and the animals that it hunts. It takes the carcasses of those animals too.
        eats: Vec<Name> = Vec::new(),
        /// Animals that it eats only when it finds them dead.
        scavenges: Vec<Name> = Vec::new(),
        /// The animals that it flees from. By default, all other species that hunt it.
        flees: Option<Vec<Name>> = None,
        /// The water that it can drink. By default, `map.drinkable`.
        drinks: Option<Vec<Water>> = None,
        /// Its rules, the most urgent first.
        mind: Vec<Rule> = [Behaviour::Flee, Behaviour::Mate, Behaviour::Eat, Behaviour::Drink, Behaviour::Explore]
            .map(Rule::from)
            .into(),
        /// World units walked per unit of time, in stages that do not give their own. By default 4.
        speed: Option<Rate> = None,
        /// The radius within which it notices things, in stages that do not give their own. By default 25.
        sight: Option<Distance> = None,
        /// Multiplies the drain on both meters, in stages that do not give their own. By default 1.
        metabolism: Option<Factor> = None,
        /// Body size, in stages that do not give their own. It is for display. By default 1.
        size: Option<Factor> = None,
        /// The steepest ground that it can walk. By default, `map.max_slope`.
        max_slope: Option<Degrees> = None,
        /// The share of chance in each new heading when it explores.
        wander: Share = Share(0.25),
        /// The share of chance in each new heading when it flees.
        zigzag: Share = Share(0.25),
        /// When its food is gone before it is full, it takes other food within this share of its sight.
        second_helping: Share = Share(1.0 / 3.0),
        /// The age at which death is certain, or false for no ageing.
        lifespan: Switch<Time> = Switch(Some(Time::own(750.0))),
        /// The risk of dying before then.
        old_age: Switch<OldAgeSettings> = Switch(Some(OldAgeSettings::default())),
        /// Its age stages, by name. By default `young`, until 20 %, and then a fertile `adult`.
        stages: Roster<StageSettings> = Roster::default(),
        /// Whether traits glide from one stage's values to reach the next one's at its end, instead of stepping.
        gradual_growth: bool = false,
        /// The hunger meter. High means fed.
        hunger: Switch<MeterSettings> = Switch(Some(MeterSettings::default())),
        /// The thirst meter. High means watered.
        thirst: Switch<MeterSettings> = Switch(Some(MeterSettings::default())),
        /// Courtship, pregnancy and litters.
        breeding: Switch<BreedingSettings> = Switch(Some(BreedingSettings::default())),
        /// Forming packs.
        packs: Switch<PackSettings> = Switch(None),
        /// What it leaves when it dies.
        carcass: Switch<CarcassSettings> = Switch(Some(CarcassSettings::default())),
        /// Its genes, by name.
        genes: Roster<GeneSettings> = Roster::default(),
        /// By trait: the least and the greatest value that genes can give it. No trait ever falls below 0.
        bounds: BTreeMap<String, Pair<Factor>> = BTreeMap::new(),
    }
}

table! {
    struct StageSettings {
        /// The share of the lifespan at which it ends. Stages follow each other in this order.
        until: Share = Share(1.0),
        /// Whether animals can conceive or father young in it.
        fertile: bool = false,
        /// Speed in this stage.
        speed: Option<Rate> = None,
        /// Sight in this stage.
        sight: Option<Distance> = None,
        /// Metabolism in this stage.
        metabolism: Option<Factor> = None,
        /// Size in this stage.
        size: Option<Factor> = None,
    }
}

table! {
    struct OldAgeSettings {
        /// The share of the lifespan from which the risk rises, in a straight line from nothing.
        from: Share = Share(0.75),
        /// The time between trials.
        every: Time = Time::own(10.0),
        /// The chance of death in a trial at the very end of life.
        final_chance: Share = Share(0.5),
    }
}

table! {
    struct MeterSettings {
        /// The most that it holds.
        capacity: Points = Points(100.0),
        /// A founder's level is drawn uniformly from this range.
        start: Pair<Points> = Pair::both(Points(80.0)),
        /// Points lost per unit of time at a metabolism of 1, whatever the animal does.
        drain: Rate = Rate::own(0.05),
        /// The animal dies when the meter is under this, or empty.
        fatal_below: Points = Points(0.1),
        /// It looks for food or water when the meter is under this.
        seek_below: Points = Points(80.0),
        /// It stops when the meter is over this, or full.
        stop_above: Points = Points(99.0),
        /// Points gained per unit of time while it eats or drinks. By default 6 of food, or 4 of water.
        intake: Option<Rate> = None,
        /// The distance from which it eats and kills, or drinks. By default 1 for food, or 2 for water.
        reach: Option<Distance> = None,
        /// It mates only with at least this much.
        breed_above: Points = Points(10.0),
        /// What each of its young starts with.
        newborn: Points = Points(25.0),
        /// What a mother pays for each of her young.
        birth_cost: Points = Points(5.0),
    }
}

table! {
    struct BreedingSettings {
        /// The young in a litter are drawn uniformly from this range.
        litter: Pair<Count> = Pair([Count(1), Count(3)]),
        /// The time from conception to birth.
        gestation: Time = Time::own(160.0),
        /// Multiplies a female's metabolism while she is pregnant.
        pregnancy_metabolism: Factor = Factor(1.5),
        /// How long a couple stand together.
        mating_time: Time = Time::own(4.0),
        /// The distance from which they mate.
        mating_reach: Distance = Distance(1.5),
        /// How long a male waits after fathering a litter.
        male_rest: Time = Time::own(20.0),
        /// The females that a male accepts at one time.
        partners: Limit = Limit(Some(1)),
        /// The chance that an animal that flees during the act is infertile for life.
        infertility_if_interrupted: Share = Share(0.0),
    }
}

table! {
    struct PackSettings {
        /// A pack of this size takes in no more.
        limit: Count = Count(8),
        /// Whether a newborn joins its parents' pack even when that is full.
        young_always_join: bool = true,
    }
}

table! {
    struct CarcassSettings {
        /// The food in a carcass, beyond what the animal's hunger meter held.
        flesh: Points = Points(10.0),
        /// Points lost per unit of time.
        rot: Rate = Rate::own(0.9),
        /// Points that an eater gains for each point that it removes.
        #[serde(rename = "yield")]
        food_yield: Positive = Positive(1.0),
    }
}
