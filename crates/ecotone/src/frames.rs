//! The living animals and the present items of a run, as tables in the scenario's units.

use ecotone_engine::{AnimalView, Attribute, ItemView, Reading, points};
use ecotone_scenario::wording::list;
use ecotone_store::{Column, Table};

use crate::{Error, Run};

impl Run {
    /// One row for each living member of a species, in order of id.
    ///
    /// It has a column for each trait that age, genes or a formula can change, and for any others that `traits` names
    /// by their keys, such as `hunger.drain`. The columns of a mechanism that the species lacks are left out.
    pub fn animals(&self, species: &str, traits: &[&str]) -> Result<Table, Error> {
        let (scenario, simulation) = (self.scenario(), self.simulation());
        let kind = find("species", species, simulation.model().species.iter().map(|own| own.name.as_str()))?;
        let (species, named_traits) = (&simulation.model().species[kind], scenario.traits(kind));
        for key in traits {
            find("trait", key, named_traits.iter().map(|named| named.key.as_str()))?;
        }
        let mut animals: Vec<AnimalView> = simulation.animals(kind).collect();
        animals.sort_unstable_by_key(AnimalView::id);

        let each = || animals.iter().copied();
        let ids = |read: &dyn Fn(AnimalView) -> Option<u64>| {
            Column::Whole(each().map(|own| Some(read(own)? as i64)).collect())
        };
        let mut table = Table::default();
        let attributes = scenario
            .attributes(kind, |own| species.can_vary(own.which) || traits.contains(&own.key.as_str()));
        for Attribute { name, reading, .. } in attributes {
            let column = match reading {
                Reading::Number(_, read) => Column::Number(each().map(read).collect()),
                Reading::Id(read) => ids(&read),
                Reading::Group(read) => ids(&|animal| read(animal).id()),
                Reading::Text(read) => Column::text(each().map(read).map(Some)),
            };
            table.add(&name, column);
        }
        Ok(table)
    }

    /// One row for each plant, cell of a field, material or carcass of a kind, in order of id.
    pub fn items(&self, kind: &str) -> Result<Table, Error> {
        let kinds = self.simulation().model().items.iter().map(|own| own.name.as_str());
        let mut items: Vec<ItemView> = self.simulation().items(find("kind of item", kind, kinds)?).collect();
        items.sort_unstable_by_key(|item| item.id);
        let number = |of: fn(&ItemView) -> f64| Column::Number(items.iter().map(of).collect());
        let mut table = Table::default();
        table.add("id", Column::Whole(items.iter().map(|item| Some(item.id as i64)).collect()));
        table.add("x", number(|item| item.position.x.into()));
        table.add("y", number(|item| item.position.y.into()));
        table.add("food", number(|item| points(item.stock)));
        Ok(table)
    }
}

fn find<'a>(what: &str, wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize, Error> {
    names.clone().position(|name| name == wanted).ok_or_else(|| {
        let known = list(names.map(|name| format!("`{name}`")));
        let remedy =
            if known.is_empty() { "this scenario has none".to_owned() } else { format!("there are {known}") };
        Error::BadInput(format!("there is no {what} `{wanted}`\n  help: {remedy}"))
    })
}
