//! What a page has typed or sent, read within limits.

use ecotone_scenario::wording::count;
use ecotone_scenario::{MAX_NAME_LENGTH, MAX_SCENARIO_BYTES, MAX_SEED, Options, Scenario};

use crate::reply::{Refusal, in_words};
use crate::uploads::UploadedFiles;

/// The largest world that an edited link or a page's experiment may ask for. It must fit a school's laptop.
const MAX_FOUNDERS: u64 = 200_000;
const MAX_CELLS: f64 = 10e6;

pub(crate) fn read_seed(text: &str) -> Result<u64, Refusal> {
    let seed = text.trim().parse().ok().filter(|&seed| seed <= MAX_SEED);
    seed.ok_or_else(|| format!("A seed is a whole number from 0 to {MAX_SEED}."))
}

/// A scenario's name, from whatever a page has given.
pub(crate) fn clean_name(name: &str) -> String {
    let name: String =
        name.trim().chars().filter(|letter| !letter.is_control()).take(MAX_NAME_LENGTH).collect();
    if name.is_empty() { "untitled".to_owned() } else { name }
}

pub(crate) fn within_limit(text: &str) -> Result<&str, Refusal> {
    match text.len() as u64 {
        0..=MAX_SCENARIO_BYTES => Ok(text),
        _ => Err(format!("This is over the limit of {MAX_SCENARIO_BYTES} bytes for a scenario.")),
    }
}

/// A scenario from a page.
pub(crate) fn read_scenario(name: &str, text: &str, uploads: &UploadedFiles) -> Result<Scenario, Refusal> {
    Scenario::parse(name, within_limit(text)?, &Options::default(), uploads).map_err(in_words)
}

pub(crate) fn check_size(scenario: &Scenario) -> Result<(), Refusal> {
    let model = scenario.model();
    let items = model.items.iter().filter_map(|item| Some(item.supply.as_ref()?.founders));
    let founders: u64 =
        model.species.iter().map(|species| species.founders.count).chain(items).map(u64::from).sum();
    if founders <= MAX_FOUNDERS && scenario.cells() <= MAX_CELLS {
        return Ok(());
    }
    let [founders, cells] = [MAX_FOUNDERS as i64, MAX_CELLS as i64].map(count);
    Err(format!(
        "This world has over {founders} founders or {cells} cells, which is too large. Use the ecotone command for it."
    ))
}
