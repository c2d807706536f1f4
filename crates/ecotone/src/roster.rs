//! The living animals and the present items of a run, as tables in the scenario's units.

use ecotone_engine::{AnimalView, ItemView, MatingState, Stock, points};
use ecotone_scenario::NamedTrait;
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

        let each = || animals.iter();
        let whole = |of: &dyn Fn(&AnimalView) -> Option<u64>| {
            Column::Whole(each().map(|animal| of(animal).map(|whole| whole as i64)).collect())
        };
        let number = |of: &dyn Fn(&AnimalView) -> f64| Column::Number(each().map(of).collect());
        let mut table = Table::default();
        table.add("id", whole(&|animal| Some(animal.id())));
        table.add("x", number(&|animal| animal.position().x.into()));
        table.add("y", number(&|animal| animal.position().y.into()));
        table.add("heading_x", number(&|animal| animal.heading().x.into()));
        table.add("heading_y", number(&|animal| animal.heading().y.into()));
        table.add("activity", Column::text(each().map(|animal| Some(animal.activity().name()))));
        table.add("age", number(&|animal| scenario.clock().time(animal.age())));
        table.add("generation", number(&|animal| animal.generation().into()));
        table.add("mother", whole(&|animal| animal.parents()[0]));
        table.add("father", whole(&|animal| animal.parents()[1]));
        if species.has_sexes() {
            table.add("sex", Column::text(each().map(|animal| animal.sex().map(|sex| sex.name()))));
        }
        if let stages @ [_, _, ..] = &species.life_cycle.stages[..] {
            table.add("stage", Column::text(each().map(|animal| Some(&stages[animal.stage()].name))));
        }
        if species.mating.is_some() {
            table.add("breeding", Column::text(each().map(|animal| animal.mating_state().map(breeding))));
        }
        for (name, stock) in [("food", Stock::Food), ("water", Stock::Water)] {
            if species.meters[stock as usize].is_some() {
                table.add(name, number(&|animal| animal.stock(stock).map_or(f64::NAN, points)));
            }
        }
        if species.has_health {
            table.add("health", number(&|animal| animal.health().map_or(f64::NAN, f64::from)));
        }
        if species.packs.is_some() {
            table.add("leader", whole(&|animal| animal.pack().map(|pack| pack.leader)));
        }
        for NamedTrait { key, which, unit } in named_traits {
            if species.can_vary(which) || traits.contains(&key.as_str()) {
                table.add(&key, number(&|animal| f64::from(animal.get(which)) / unit));
            }
        }
        for (position, locus) in species.loci.iter().enumerate().filter(|(_, locus)| locus.is_listed) {
            table.add(&format!("genes.{}", locus.name), number(&|animal| animal.expressed(position).into()));
        }
        for (position, tape) in species.tapes.iter().enumerate() {
            let tapes = each().map(|animal| Some(animal.tape(position).to_string()));
            table.add(&format!("tapes.{}", tape.name), Column::text(tapes));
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

fn breeding(state: MatingState) -> &'static str {
    match state {
        MatingState::Free => "free",
        MatingState::Courting => "courting",
        MatingState::Mating => "mating",
        MatingState::Pregnant => "pregnant",
        MatingState::Infertile => "infertile",
    }
}
