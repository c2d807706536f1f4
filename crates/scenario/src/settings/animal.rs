//! The `[animals.NAME]` table.

use std::collections::BTreeMap;

use super::colour::Colour;
use super::conduct::{ActionsSettings, FeedingSettings, HealthSettings, MovementSettings, SightShape};
use super::events::AreaSettings;
use super::expressions::{
    Code, CodeOr, InteractionSettings, MemorySettings, NetworkSettings, ObserveSettings, SenseSettings,
    SignalSettings,
};
use super::genes::{DnaSettings, GeneSettings, HereditySettings, TapeSettings};
use super::genome::GenomeSettings;
use super::macros::{choice, table};
use super::map::Water;
use super::mind::{Behaviour, Rule, RuleSettings};
use super::quantities::{
    Angle, Count, Degrees, Distance, Factor, Level, Limit, Points, Positive, Rate, Share, Time,
};
use super::shapes::{ByName, Name, Pair, Switch};
use super::view::Shape;
use crate::mechanisms::optional::Optional;

pub(crate) const SPEED: f64 = 4.0;
pub(crate) const SIGHT: f64 = 25.0;

/// For food and for water.
pub(crate) const INTAKES: [f64; 2] = [6.0, 4.0];
pub(crate) const REACHES: [f64; 2] = [1.0, 2.0];

table! {
    struct AnimalSettings {
        /// A template whose settings it starts from.
        like: Option<Name> = None,
        /// Further templates: [built-in behaviours](behaviours.md), or the scenario's own. They lie under its own settings and
        /// those of `like`.
        #[serde(skip_serializing)]
        with: Vec<Name> = Vec::new(),
        /// How many there are at the start, at random points of its habitat or its patches. Required, unless there is a `founder_table`.
        founders: Option<Count> = None,
        /// What the viewer draws it as. By default a shape that its name mentions, or else one that suits its diet.
        shape: Option<Shape> = None,
        /// Its colour in the viewer. By default one is chosen.
        colour: Option<Colour> = None,
        /// Their ages are drawn uniformly from this range. With `demography` it is by default their `maturity`.
        founder_age: Pair<Time> = Pair::both(Time::own(0.0)),
        /// The part of the world that they start in. By default, all of it.
        founder_area: Option<AreaSettings> = None,
        /// Further founders, by age and sex.
        founder_table: Switch<FounderTableSettings> = Switch(None),
        /// The layer whose values number its [patches](places.md#patches). A cell of 0 is in none.
        patches: Option<Name> = None,
        /// Births and deaths [by rates](years.md). With it, the species has by default no meters, mind, mating, lifespan or carcass.
        demography: Switch<crate::mechanisms::demography::DemographySettings> = Switch(None),
        /// Leaving home, travelling and settling, [within one tick](places.md#dispersal).
        dispersal: Switch<crate::mechanisms::dispersal::DispersalSettings> = Switch(None),
        /// An experiment gives the chance that it falls below this number, which never changes a run.
        threshold: Option<Count> = None,
        /// Others that come from outside.
        immigration: Switch<crate::mechanisms::immigration::ImmigrationSettings> = Switch(None),
        /// Where it belongs: names of biomes, or "land" or "water". By default, wherever it can go.
        habitat: Vec<Name> = Vec::new(),
        /// The chance that it turns back when exploring would lead it out of its habitat.
        homing: Share = Share(0.0),
        /// From a half up, it never leaves its habitat, and makes for it when outside.
        caution: Share = Share(0.0),
        /// The plants, fields and materials that it eats, and the animals that it hunts. Unless it swallows its
        /// prey, it takes the carcasses of those animals too.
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
        /// Further rules, by name. One takes the place of its name in `mind`, or else goes where its `before` says.
        #[serde(skip_serializing)]
        rules: ByName<RuleSettings> = ByName::default(),
        /// What its expressions and rules can perceive, by name.
        senses: ByName<SenseSettings> = ByName::default(),
        /// Numbers that each animal keeps, by name.
        memory: ByName<MemorySettings> = ByName::default(),
        /// Calls that it gives, by name. A sense can hear them.
        signals: ByName<SignalSettings> = ByName::default(),
        /// What it does to other animals that it perceives, by name: hurting them, feeding them or robbing them.
        interactions: ByName<InteractionSettings> = ByName::default(),
        /// Names for expressions that others use.
        define: ByName<Code> = ByName::default(),
        /// A neural network with heritable weights. Its rules and formulas read the outputs.
        network: Switch<NetworkSettings> = Switch(None),
        /// By cause: a rate of death per unit of time. The chance in a tick is 1 - exp(-rate x dt).
        hazards: ByName<Code> = ByName::default(),
        /// By layer: the amount that it lays down per unit of time. That is spread over the area of the layer's cell.
        lays: ByName<Code> = ByName::default(),
        /// By name: a number whose mean and standard deviation over the living are recorded at each census.
        observe: ByName<CodeOr<ObserveSettings>> = ByName::default(),
        /// World units walked per unit of time, in stages that do not give their own. By default 4, or a
        /// cell for one who steps. The default slows with a long lifespan.
        speed: Option<Rate> = None,
        /// The radius within which it notices things, in stages that do not give their own. By default 25.
        sight: Option<Distance> = None,
        /// The width of its field of view, centred on its heading.
        view: Angle = Angle(360.0),
        /// The outline of its field of view.
        sight_shape: SightShape = SightShape::Disc,
        /// With this, it sees no animal behind a tree, a rock or ground that rises over its line of sight. That runs so high above
        /// the ground at both ends. By default nothing blocks its view.
        eye_height: Option<Distance> = None,
        /// The share of another's `sight` within which it is seen, except by a mate. At 0 no hunter can get at it. By default 1.
        visibility: Option<Share> = None,
        /// Multiplies the drain on both meters, in stages that do not give their own. By default 1.
        metabolism: Option<Factor> = None,
        /// Body size, in stages that do not give their own. The viewer shows it, and expressions can read it. By default 1.
        size: Option<Factor> = None,
        /// The steepest ground that it can walk. By default, `map.max_slope`.
        max_slope: Option<Degrees> = None,
        /// The share of chance in each new heading when it explores.
        wander: Share = Share(0.25),
        /// The share of chance in each new heading when it flees.
        zigzag: Share = Share(0.25),
        /// How it moves.
        movement: MovementSettings = MovementSettings::default(),
        /// How it takes its food.
        feeding: FeedingSettings = FeedingSettings::default(),
        /// Food that it makes from light, per unit of time.
        photosynthesis: Rate = Rate::own(0.0),
        /// What it can do, and what each act costs.
        actions: ActionsSettings = ActionsSettings::default(),
        /// Health, which strikes and the wrong habitat wear down. Without it, any strike kills.
        health: Switch<HealthSettings> = Switch(None),
        /// The age from which it can breed. By default a fifth of `lifespan`, or 0 in a species that has `stages`,
        /// `generations` or `demography`.
        maturity: Option<Time> = None,
        /// The age at which death is certain, or false for no ageing. False by default in a species that has `generations`.
        lifespan: Switch<Time> = Switch(Some(Time::own(750.0))),
        /// The risk of dying before then.
        old_age: Switch<OldAgeSettings> = Switch(Some(OldAgeSettings::default())),
        /// Its age stages, by name. By default `young` until `maturity`, and then `adult`.
        stages: ByName<StageSettings> = ByName::default(),
        /// Whether traits glide from one stage's values to reach the next one's at its end, instead of stepping.
        gradual_growth: bool = false,
        /// The hunger meter. High means fed.
        hunger: Switch<MeterSettings> = Switch(Some(MeterSettings::default())),
        /// The thirst meter. High means watered.
        thirst: Switch<MeterSettings> = Switch(Some(MeterSettings::default())),
        /// Courtship, pregnancy and litters. Off by default in a species that has `cloning` or `generations`.
        breeding: Switch<BreedingSettings> = Switch(Some(BreedingSettings::default())),
        /// Breeding alone.
        cloning: Switch<CloningSettings> = Switch(None),
        /// Breeding all at once, to a fixed number, with parents drawn at random.
        generations: Switch<GenerationSettings> = Switch(None),
        /// It mates, divides or is drawn as a parent only while this holds. A pregnancy runs its course.
        breeds_when: Option<Code> = None,
        /// A mother's weight for each possible father, who is `other`. She picks in proportion to it, and never one at 0.
        mate_preference: Option<Code> = None,
        /// No breeding where the species is dense.
        crowding: Switch<CrowdingSettings> = Switch(None),
        /// Forming packs.
        packs: Switch<crate::mechanisms::packs::PackSettings> = Switch(None),
        /// What it leaves when it dies.
        carcass: Switch<CarcassSettings> = Switch(Some(CarcassSettings::default())),
        /// Its genes, by name.
        genes: ByName<GeneSettings> = ByName::default(),
        /// How they are passed on.
        heredity: HereditySettings = HereditySettings::default(),
        /// [Chromosomes of base pairs](genomes.md), and the mutations on them.
        genome: Switch<GenomeSettings> = Switch(None),
        /// Genes written as a string of digits, in chromosomes.
        dna: Switch<DnaSettings> = Switch(None),
        /// Its heritable programs of moves, by name. A rule of its mind plays one.
        tapes: ByName<TapeSettings> = ByName::default(),
        /// Swapping segments of a tape between living animals.
        exchange: Switch<crate::mechanisms::exchange::ExchangeSettings> = Switch(None),
        /// By trait: an expression in place of the value, such as "size^2 / 10". One that reads more than traits, genes and
        /// parameters is worked out in every tick.
        formulas: BTreeMap<String, Code> = BTreeMap::new(),
        /// By any name, and then by trait: an expression that multiplies the trait in every tick, such as
        /// `factors.night.sight = "0.5 + 0.5 * daylight"`.
        factors: ByName<BTreeMap<String, Code>> = ByName::default(),
        /// By trait: the least and the greatest value that genes can give it. No trait ever falls below 0.
        bounds: BTreeMap<String, Pair<Factor>> = BTreeMap::new(),
    }
}

impl AnimalSettings {
    /// Whether a formula or a factor names a trait by its whole path.
    pub fn works_out(&self, key: &str) -> bool {
        self.formulas.contains_key(key) || self.factors.iter().any(|(_, own)| own.contains_key(key))
    }

    /// The tables of its optional mechanisms that are switched on.
    pub fn optional(&self) -> impl Iterator<Item = &dyn Optional> {
        fn on(table: &Switch<impl Optional>) -> Option<&dyn Optional> {
            Some(table.0.as_ref()?)
        }
        [
            on(&self.immigration),
            on(&self.exchange),
            on(&self.packs),
            on(&self.demography),
            on(&self.dispersal),
            on(&self.genome),
        ]
        .into_iter()
        .flatten()
    }
}

table! {
    struct FounderTableSettings {
        /// How many females there are of each age.
        females: Vec<Count> = Vec::new(),
        /// The same for males.
        males: Vec<Count> = Vec::new(),
        /// The same for those whose sex is drawn, or who have none.
        either: Vec<Count> = Vec::new(),
        /// The age of the first in each list.
        first_age: Time = Time::own(1.0),
        /// The time from one age to the next.
        step: Time = Time::own(1.0),
        /// The patch that they start in. By default they start as other founders do.
        patch: Option<Count> = None,
    }
}

table! {
    struct StageSettings {
        /// The share of the lifespan at which it ends. Stages follow each other in this order.
        until: Share = Share(1.0),
        /// Whether animals can breed in it. By default not, if another stage says that it is fertile. If none does, all
        /// are, except the first in a species that gives no `maturity`.
        fertile: Option<bool> = None,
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
        /// Gathers the risk into trials, this far apart. By default it is spread evenly over time.
        every: Option<Time> = None,
        /// The chance of death at the very end of life: within a 75th of the lifespan, or else in one trial.
        final_chance: Share = Share(0.5),
    }
}

table! {
    struct MeterSettings {
        /// The most that it holds.
        capacity: Points = Points(100.0),
        /// A founder's level is drawn uniformly from this range. The default is 80 % of `capacity`.
        start: Pair<Level> = Pair::both(Level::Points(80.0)),
        /// Whether that draw is a whole number of points.
        whole_start: bool = false,
        /// Points lost per unit of time at a metabolism of 1, whatever the animal does. The default follows `lifespan`.
        drain: Rate = Rate::own(0.05),
        /// The animal dies when the meter falls under this.
        fatal_below: Points = Points(0.1),
        /// It looks for food or water when the meter is under this.
        seek_below: Level = Level::Percent(80.0),
        /// It stops when the meter is over this, or full.
        stop_above: Level = Level::Percent(99.0),
        /// Points gained per unit of time while it eats or drinks. By default 6 of food or 4 of water, which follow
        /// `lifespan`.
        intake: Option<Rate> = None,
        /// The distance from which it eats and kills, or drinks. By default 1 for food or 2 for water, which follow
        /// `sight`, or are in cells for one who steps.
        reach: Option<Distance> = None,
        /// It breeds only with at least this much.
        breed_above: Level = Level::Percent(10.0),
        /// What each of its young starts with. By default what its mother pays for it.
        newborn: Option<Level> = None,
        /// What a mother pays for each of her young. By default what it starts with, and if neither is given a
        /// quarter of `capacity`, or less in litters of over three. Only if both are given can a birth make or destroy any.
        birth_cost: Option<Level> = None,
        /// Whether she bears only the young that she can pay for, or all of them even if it kills her. False by default
        /// in a species that has `generations`.
        must_pay: bool = true,
    }
}

table! {
    struct BreedingSettings {
        /// The young in a litter are drawn uniformly from this range.
        litter: Pair<Count> = Pair([Count(1), Count(3)]),
        /// The time from conception to birth. The default follows `lifespan`.
        gestation: Time = Time::own(160.0),
        /// Multiplies a female's metabolism while she is pregnant.
        pregnancy_metabolism: Factor = Factor(1.5),
        /// How long a couple stand together.
        mating_time: Time = Time::own(0.0),
        /// The distance from which they mate. The default follows `sight`, or is in cells for one who steps.
        mating_reach: Distance = Distance(1.5),
        /// How long a male waits after fathering a litter.
        male_rest: Time = Time::own(0.0),
        /// The females that a male accepts at one time.
        partners: Limit = Limit(None),
        /// The chance that an animal that flees during the act is infertile for life.
        infertility_if_interrupted: Share = Share(0.0),
        /// The chance that a fertile female founder starts pregnant, by a random fertile founder and at a random point of
        /// her gestation. It needs a `founder_age` at which they are fertile.
        start_pregnant: Share = Share(0.0),
    }
}

table! {
    struct CarcassSettings {
        /// The food in a carcass, beyond what the animal's hunger meter held. The default is 10 in a species without
        /// hunger, whose own food is left out of the model.
        flesh: Points = Points(0.0),
        /// Points lost per unit of time. The default follows `lifespan`.
        rot: Rate = Rate::own(0.9),
        /// Points that an eater gains for each point that it removes.
        #[serde(rename = "yield")]
        food_yield: Positive = Positive(1.0),
    }
}

table! {
    struct CloningSettings {
        /// The time between its chances to divide. A default of a second stretches with a long lifespan.
        every: Time = Time::own(1.0),
        /// Shifts that cycle.
        offset: Time = Time::own(0.0),
        /// Whether the cycle counts each animal's own age, not the world's clock.
        by_age: bool = false,
        /// The chance that an able animal then divides.
        chance: Share = Share(1.0),
        /// Whether exactly that share of the able divide, chosen by lot.
        exact_share: bool = false,
        /// The share of its meters that a parent hands to its copy, in place of `newborn` and `birth_cost`.
        split: Option<Share> = None,
        /// How far from the parent the copy appears.
        distance: Distance = Distance(0.0),
    }
}

table! {
    struct GenerationSettings {
        /// The time between generations. In a species with hunger or thirst, the default is a fifth of `lifespan`.
        every: Time = Time::own(1.0),
        /// The number that the young bring the species to; `scale` multiplies it. By default, `founders`.
        size: Option<Count> = None,
        /// Who makes each child. They are drawn afresh for each, from all who are able to breed and could get to each other.
        parents: Parents = Parents::Two,
        /// An animal's weight in that draw. Genes and formulas can act on it.
        fitness: Factor = Factor(1.0),
        /// With "two" parents, the chance that the first fertilises itself, and no second is drawn.
        selfing: Share = Share(0.0),
        /// The chance that an adult lives on among the young. At 0, generations are separate.
        survival: Share = Share(0.0),
    }
}

choice! {
    enum Parents for ecotone_engine::mechanisms::generations::Parents {
        /// One animal, of which the child is a copy.
        One,
        /// Any two, without sexes. The same animal may be drawn twice.
        Two,
        /// A female and a male.
        Sexes,
    }
}

table! {
    struct CrowdingSettings {
        /// The radius within which a would-be mother counts her own kind. The default follows `sight`.
        within: Distance = Distance(60.0),
        /// She breeds only if there are no more than this, herself included.
        at_most: Count = Count(4),
    }
}
