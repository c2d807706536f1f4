//! Finds where a key belongs, for one that is spelt right but stands in the wrong table.

use serde_json::Value;

/// A remedy, if some table takes this key. `table` is the dotted path at which it was found.
pub(super) fn remedy(key: &str, table: &str) -> Option<String> {
    let schema = crate::reference::schema();
    let mut homes = Vec::new();
    find(key, &schema, &schema["$defs"], &[], &mut homes);

    // The homes that share most of the path are the likely ones. They are shown with the user's own names.
    let here: Vec<&str> = table.split('.').filter(|part| !part.is_empty()).collect();
    let shared = |home: &[&str]| {
        home.iter().zip(&here).take_while(|&(part, own)| part == own || *part == "NAME").count()
    };
    let most = homes.iter().map(|home| shared(home)).max()?;
    let places = homes.iter().filter(|home| shared(home) == most).map(|home| match home[..] {
        [] => "at the top of the file, above the first [table]".to_owned(),
        _ => format!("in [{}]", [&here[..most], &home[most..]].concat().join(".")),
    });
    Some(format!("`{key}` belongs {}", places.collect::<Vec<_>>().join(" or ")))
}

fn find<'a>(
    key: &str,
    schema: &'a Value,
    definitions: &'a Value,
    path: &[&'a str],
    homes: &mut Vec<Vec<&'a str>>,
) {
    if schema["properties"].get(key).is_some() {
        homes.push(path.to_vec());
    }
    let link = schema["$ref"].as_str().and_then(|link| definitions.get(link.rsplit('/').next()?));
    for form in schema["anyOf"].as_array().into_iter().flatten().chain(link) {
        find(key, form, definitions, path, homes);
    }
    let fixed = schema["properties"].as_object().into_iter().flatten();
    let named = schema.get("additionalProperties").map(|entry| ("NAME", entry));
    for (part, inner) in fixed.map(|(part, inner)| (part.as_str(), inner)).chain(named) {
        find(key, inner, definitions, &[path, &[part]].concat(), homes);
    }
}
