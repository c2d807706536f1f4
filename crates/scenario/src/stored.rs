//! Scenarios that come with a run that has been made already: in a database, a replay file or a link.

use toml::{Table, Value};

/// The resolved scenario of a run of some results version, in words that keep its meaning. Defaults that have changed
/// since are written out as they were.
pub fn upgrade(resolved: &str, results_version: u32) -> String {
    let (Ok(mut scenario), ..2) = (resolved.parse::<Table>(), results_version) else {
        return resolved.to_owned();
    };
    for (_, group) in scenario.iter_mut().filter(|(key, _)| ["animals", "flora"].contains(&key.as_str())) {
        tables(Some(group)).for_each(from_version_1);
    }
    scenario.to_string()
}

fn tables(group: Option<&mut Value>) -> impl Iterator<Item = &mut Table> {
    group.and_then(Value::as_table_mut).into_iter().flatten().filter_map(|(_, entry)| entry.as_table_mut())
}

/// Gives a key of one of a species' tables a value, if the table is there and the key is not.
fn fill(species: &mut Table, table: &str, key: &str, value: impl Into<Value>) {
    if let Some(table) = species.get_mut(table).and_then(Value::as_table_mut) {
        table.entry(key).or_insert(value.into());
    }
}

fn from_version_1(species: &mut Table) {
    if tables(species.get_mut("stages")).count() == 0 && species.get("lifespan") != Some(&false.into()) {
        species.insert("stages".into(), toml::toml! { young.until = 0.2 adult.until = 1.0 }.into());
    }
    let is_unsaid = tables(species.get_mut("stages")).all(|stage| !stage.contains_key("fertile"));
    for stage in tables(species.get_mut("stages")) {
        let is_last = stage.get("until").and_then(Value::as_float) == Some(1.0);
        stage.entry("fertile").or_insert((is_unsaid && is_last).into());
    }
    for gene in tables(species.get_mut("genes")).filter(|gene| !gene.contains_key("digit")) {
        gene.insert("control".into(), gene.get("standard").cloned().unwrap_or(0.into()));
    }
    for (meter, intake, reach) in [("hunger", 6, 1), ("thirst", 4, 2)] {
        fill(species, meter, "intake", intake);
        fill(species, meter, "reach", reach);
    }
    for (table, key) in [("cloning", "every"), ("generations", "every"), ("movement", "jitter_every")] {
        fill(species, table, key, "1 tick");
    }
    let rules = species.get_mut("mind").and_then(Value::as_array_mut).into_iter().flatten();
    for rule in rules.filter_map(Value::as_table_mut).filter(|rule| rule.contains_key("play")) {
        rule.entry("pace").or_insert("1 tick".into());
    }
}
