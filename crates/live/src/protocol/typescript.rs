//! The protocol as TypeScript.

use std::collections::BTreeMap;

use ecotone_engine::Activity;
use ecotone_scenario::Shape;
use ts_rs::{Config, TS, TypeVisitor};

use super::requests::{Answers, Request};

const HEADER: &str = "\
// Generated from crates/live/src/protocol by `cargo xtask protocol`. Do not edit.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
";

/// By name: the declaration of a type, and of all that it uses.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), declaration.replace(" \n", "\n"));
            T::visit_dependencies(self);
        }
    }
}

/// The text of the viewer's `protocol.ts`.
pub fn typescript() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<Request>();
    declarations.visit::<Answers>();
    let lists = [
        ("SHAPES", "Shape", serde_json::json!(Shape::ALL)),
        (
            "ACTIVITIES",
            "Activity",
            serde_json::json!(Vec::from_iter(Activity::ALL.iter().copied().map(Activity::name))),
        ),
    ];
    let lists = lists.map(|(list, name, words)| {
        format!("export const {list} = {words} as const;\nexport type {name} = (typeof {list})[number];")
    });
    let parts: Vec<String> = lists.into_iter().chain(declarations.0.into_values()).collect();
    format!("{HEADER}\n{}\n", parts.join("\n\n"))
}
