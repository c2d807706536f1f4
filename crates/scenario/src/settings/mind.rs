//! The rules of a mind.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::choice;
use super::shapes::visit_scalars_with;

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
        /// Wander, with the pack if it has one.
        Explore,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleSettings {
    /// The behaviour.
    #[serde(rename = "do")]
    pub behaviour: Behaviour,
    /// The earlier rules that may interrupt it. By default all of them, except that eating and drinking do
    /// not interrupt each other.
    pub interrupted_by: Option<Vec<Behaviour>>,
}

/// A rule, written as a table or as the bare name of its behaviour.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule(pub RuleSettings);

impl From<Behaviour> for Rule {
    fn from(behaviour: Behaviour) -> Self {
        Self(RuleSettings { behaviour, interrupted_by: None })
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let behaviour = self.0.behaviour;
        if *self == behaviour.into() { behaviour.serialize(serializer) } else { self.0.serialize(serializer) }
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
