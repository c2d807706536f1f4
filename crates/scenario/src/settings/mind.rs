//! The rules of a mind.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer, de};

use super::macros::{choice, table};
use super::quantities::{Points, Signed, Time};
use super::shapes::{Name, visit_scalars_with};

choice! {
    enum Behaviour for ecotone_engine::Behaviour {
        /// Run from the nearest enemy, while one is in sight.
        Flee,
        /// Find a partner, walk to it and mate.
        Mate,
        /// When hungry, go to the nearest food, kill it if it lives, and eat until full.
        Eat,
        /// When thirsty, go to the nearest shore and drink until full.
        Drink,
        /// Wander, after its leader if it has one.
        Explore,
        /// Move in a new random direction with each step, or every `movement.jitter_every`.
        Jitter,
        /// Go straight on, and turn away from walls.
        Coast,
        /// Stay still.
        Rest,
    }
}

table! {
    struct RuleSettings {
        /// The behaviour. Give this or `play`.
        #[serde(rename = "do")]
        behaviour: Option<Behaviour> = None,
        /// A tape to play in a loop. Its relative moves are measured from the way that the animal faced at the start.
        play: Option<Name> = None,
        /// The time that each of the tape's instructions lasts. By default one unit, and at least a tick.
        pace: Option<Time> = None,
        /// What must hold for the rule to start. The animal then faces what set it off.
        when: Option<TriggerSettings> = None,
        /// The time after which the rule ends. By default it goes on while it applies.
        #[serde(rename = "for")]
        time_limit: Option<Time> = None,
        /// A gene that decides whether an animal has this rule at all.
        instinct: Option<InstinctSettings> = None,
        /// The rules that may interrupt it, by behaviour or tape. By default all earlier ones, except that eating
        /// and drinking do not interrupt each other; and among tapes with a `when`, the latest to be set off wins.
        interrupted_by: Option<Vec<Name>> = None,
    }
}

impl RuleSettings {
    /// What `interrupted_by` calls it.
    pub fn name(&self) -> &str {
        const WORDS: [&str; 8] = ["flee", "mate", "eat", "drink", "explore", "jitter", "coast", "rest"];
        self.play
            .as_ref()
            .map_or(self.behaviour.map_or("", |behaviour| WORDS[behaviour as usize]), |tape| &tape.0)
    }
}

table! {
    struct TriggerSettings {
        /// One of these animals or plants is in view.
        sees: Option<Vec<Name>> = None,
        /// Its tape has just run it into a wall or an obstacle on this side.
        bumps: Option<Side> = None,
        /// Its hunger meter is under this.
        hunger_below: Option<Points> = None,
        /// Its thirst meter is under this.
        thirst_below: Option<Points> = None,
        /// It has just been born.
        born: Option<bool> = None,
    }
}

choice! {
    enum Side for ecotone_engine::Side {
        /// The top of the map.
        North,
        /// The bottom.
        South,
        /// The right.
        East,
        /// The left.
        West,
    }
}

table! {
    struct InstinctSettings {
        /// The gene. Required.
        gene: Option<Name> = None,
        /// The least value with which the animal has the rule.
        at_least: Signed = Signed(0.0),
    }
}

/// A rule, written as a table or as the bare name of its behaviour.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule(pub RuleSettings);

impl From<Behaviour> for Rule {
    fn from(behaviour: Behaviour) -> Self {
        Self(RuleSettings { behaviour: Some(behaviour), ..RuleSettings::default() })
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.behaviour {
            Some(behaviour) if *self == behaviour.into() => behaviour.serialize(serializer),
            _ => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct RuleVisitor;

        impl<'de> Visitor<'de> for RuleVisitor {
            type Value = Rule;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a behaviour such as \"eat\", or a table such as { do = \"eat\" }")
            }

            visit_scalars_with!(|behaviour: Behaviour| behaviour.into(), visit_str: &str);

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Rule, A::Error> {
                RuleSettings::deserialize(MapAccessDeserializer::new(table)).map(Rule)
            }
        }

        deserializer.deserialize_any(RuleVisitor)
    }
}

impl JsonSchema for Rule {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Rule".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<Behaviour>(), generator.subschema_for::<RuleSettings>()] })
    }
}
