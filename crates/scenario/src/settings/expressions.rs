//! Expressions as they are written, and the tables that are made of them.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer, de};

use super::macros::table;
use super::quantities::{Count, Factor, Share, Time};
use super::shapes::{Name, visit_scalars_with};
use crate::composing::compose;

/// The text of an expression. A plain number is one too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Code(pub String);

impl From<&str> for Code {
    fn from(text: &str) -> Self {
        Self(compose(text))
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse::<f64>() {
            Ok(number) if number.is_finite() && number.to_string() == self.0 => {
                serializer.serialize_f64(number)
            }
            _ => serializer.serialize_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CodeVisitor;

        impl Visitor<'_> for CodeVisitor {
            type Value = Code;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a number, or an expression in quotes such as \"0.1 * age\"")
            }

            visit_scalars_with!(|Number(number)| Code(number.to_string()), visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_bool: bool);

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Code, E> {
                Ok(text.into())
            }
        }

        deserializer.deserialize_any(CodeVisitor)
    }
}

impl JsonSchema for Code {
    fn schema_name() -> Cow<'static, str> {
        "Expression".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let description = "a number, or an [expression](expressions.md) in quotes. Its times and rates are in the scenario's unit";
        json_schema!({ "title": "expression", "description": description, "type": ["number", "string", "boolean"] })
    }
}

/// Any finite number. True is 1 and false is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumberVisitor;

        impl Visitor<'_> for NumberVisitor {
            type Value = Number;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a finite number, or true or false")
            }

            fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Number, E> {
                Ok(Number(flag.into()))
            }

            fn visit_i64<E: de::Error>(self, whole: i64) -> Result<Number, E> {
                Ok(Number(whole as f64))
            }

            fn visit_u64<E: de::Error>(self, whole: u64) -> Result<Number, E> {
                Ok(Number(whole as f64))
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<Number, E> {
                if number.is_finite() {
                    Ok(Number(number + 0.0))
                } else {
                    Err(E::invalid_value(de::Unexpected::Float(number), &self))
                }
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
                let (digits, whole) =
                    text.trim().strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
                let number: f64 =
                    digits.trim().parse().map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))?;
                self.visit_f64(number / whole)
            }
        }

        deserializer.deserialize_any(NumberVisitor)
    }
}

impl JsonSchema for Number {
    fn schema_name() -> Cow<'static, str> {
        "Parameter".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "title": "parameter", "description": "any number. True is 1 and false is 0", "type": ["number", "boolean"] })
    }
}

/// A time, or an expression that gives one.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline, description = "")]
pub(crate) enum Span {
    Fixed(Time),
    Worked(Code),
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = Code::deserialize(deserializer)?;
        match Time::deserialize(code.0.as_str().into_deserializer()) {
            Err(_) if code.0.parse::<f64>().is_err() => Ok(Self::Worked(code)),
            time => time.map(Self::Fixed),
        }
    }
}

/// An expression, or a table that says more.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline, rename = "Expression_or_{T}", description = "")]
pub(crate) enum CodeOr<T> {
    Code(Code),
    Table(T),
}

impl<T: Clone + From<Code>> CodeOr<T> {
    /// The table that it stands for.
    pub fn whole(&self) -> T {
        match self {
            Self::Code(code) => code.clone().into(),
            Self::Table(table) => table.clone(),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for CodeOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct EitherVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for EitherVisitor<T> {
            type Value = CodeOr<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("an expression in quotes, or a table")
            }

            visit_scalars_with!(CodeOr::Code, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str, visit_bool: bool);

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<CodeOr<T>, A::Error> {
                T::deserialize(MapAccessDeserializer::new(table)).map(CodeOr::Table)
            }
        }

        deserializer.deserialize_any(EitherVisitor(PhantomData))
    }
}

table! {
    struct SenseSettings {
        /// The living animals, and the plants, fields and materials, that it perceives.
        of: Vec<Name> = Vec::new(),
        /// The same, by what they are to it.
        among: Vec<Among> = Vec::new(),
        /// Animals whose carcasses it perceives.
        carcasses: Vec<Name> = Vec::new(),
        /// Whether it perceives the shores from which it could drink.
        shores: bool = false,
        /// A signal. It then perceives those who are giving that within earshot: of any species, or of those in `of` and `among`.
        hears: Option<Name> = None,
        /// The radius, on every side. By default it perceives what is in its field of view, or hears as far as a signal carries.
        within: Option<Code> = None,
        /// What must hold of each. It can read `other.NAME`, `distance`, `bearing` and `relatedness`.
        #[serde(rename = "where")]
        filter: Option<Code> = None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Among {
    /// Its own species.
    Own,
    /// All who have its `leader`, however far away, unless the sense has a `within`.
    Group,
    /// The animals that it `flees`.
    Enemies,
    /// The animals that it hunts.
    Prey,
    /// The plants, materials and carcasses that it eats.
    Food,
}

table! {
    struct InteractionSettings {
        /// A sense of animals, whose reach is that of the interaction. It acts on one of them in each tick. Required.
        on: Option<Name> = None,
        /// It acts while this holds. By default, always.
        when: Code = "true".into(),
        /// It picks the one for whom this is greatest. By default, the nearest. This and the next two can read `other.NAME`.
        prefer: Option<Code> = None,
        /// The health that the other loses, per unit of time. A death from that has the interaction's name as its cause.
        harm: Option<Code> = None,
        /// The food that it gives to the other, per unit of time. Under 0, it takes food.
        gift: Option<Code> = None,
    }
}

table! {
    struct SignalSettings {
        /// It gives the signal in each tick in which this holds. By default, always.
        when: Code = "true".into(),
        /// How far it carries. By default, as far as the animal sees.
        range: Code = "sight".into(),
        /// Points of food for each unit of time of giving it.
        cost: Code = "0".into(),
    }
}

table! {
    struct MemorySettings {
        /// Its first value.
        start: Code = "0".into(),
        /// Its first value in those who are born in the run, if not `start`. It can read `mother.NAME`.
        newborn: Option<Code> = None,
        /// What it becomes in each tick. All memories are worked out from the old values, and then stored. By default it stays.
        next: Option<Code> = None,
    }
}

table! {
    struct ObserveSettings {
        /// Each animal's value. Required.
        value: Option<Code> = None,
        /// Who counts. By default, all.
        #[serde(rename = "where")]
        filter: Option<Code> = None,
    }
}

impl From<Code> for ObserveSettings {
    fn from(value: Code) -> Self {
        Self { value: Some(value), filter: None }
    }
}

table! {
    struct NetworkSettings {
        /// What it is given in each tick. Values from about -1 to 1 work best. Required.
        inputs: Vec<Code> = Vec::new(),
        /// The neurons between the inputs and the outputs. Each input also reaches each output directly.
        hidden: Count = Count(4),
        /// The names by which expressions read its outputs, each between -1 and 1. Required.
        outputs: Vec<Name> = Vec::new(),
        /// A founder's weights are drawn uniformly from within this of 0.
        founder_spread: Factor = Factor(1.0),
        /// The chance that each weight mutates in a birth.
        mutation_chance: Share = Share(0.1),
        /// The standard deviation of what a mutation adds to a weight.
        mutation_size: Factor = Factor(0.3),
    }
}
