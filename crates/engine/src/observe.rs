//! Read-only views of a simulation. Looking never changes a run.

use glam::Vec2;

use crate::animals::{NO_ID, Place, Sex};
use crate::ledger::{Amount, Stock};
use crate::mechanisms::mating::MatingState;
use crate::mechanisms::mind::{Activity, Target};
use crate::mechanisms::resources::Form;
use crate::mechanisms::tapes::Tape;
use crate::simulation::Simulation;
use crate::traits::{Individual, Trait};

/// A living animal.
#[derive(Clone, Copy)]
pub struct AnimalView<'a>(Individual<'a>);

/// The pack that an animal belongs to. A loner is a pack of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackView {
    /// The id of its oldest member.
    pub leader: u64,
    /// Its members, the leader included.
    pub size: u32,
}

/// A plant, a cell of a field, a material or a carcass.
#[derive(Clone, Copy, Debug)]
pub struct ItemView {
    /// Its permanent id. A carcass has that of the animal.
    pub id: u64,
    /// Where it is.
    pub position: Vec2,
    /// The food that it holds.
    pub stock: Amount,
}

/// What an animal has locked on to: a position in the model, and an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quarry {
    /// One of a species.
    Animal(usize, u64),
    /// One of a kind of item.
    Item(usize, u64),
}

/// One locus over the living animals of a species.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeneSummary {
    /// The mean expressed value.
    pub mean: f64,
    /// The standard deviation of the expressed values, taken as a whole population.
    pub sd: f64,
    /// The mean of all alleles, hidden ones included.
    pub allele_mean: f64,
}

impl AnimalView<'_> {
    /// Its permanent id.
    pub fn id(&self) -> u64 {
        self.0.id()
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.0.position()
    }

    /// The unit vector that it faces along.
    pub fn heading(&self) -> Vec2 {
        self.0.animals.heading[self.0.row]
    }

    /// Its sex, if its species has sexes.
    pub fn sex(&self) -> Option<Sex> {
        self.0.species.has_sexes().then(|| self.0.animals.sex(self.0.row))
    }

    /// Its age in ticks.
    pub fn age(&self) -> u32 {
        self.0.age()
    }

    /// The position of its age stage in the life cycle.
    pub fn stage(&self) -> usize {
        self.0.animals.stage[self.0.row].into()
    }

    /// 1 for a founder; else its parents' mean plus 1.
    pub fn generation(&self) -> f32 {
        self.0.animals.generation[self.0.row]
    }

    /// The ids of its mother and father, if it was born here.
    pub fn parents(&self) -> [Option<u64>; 2] {
        self.0.animals.parents[self.0.row].map(|id| (id != NO_ID).then_some(id))
    }

    /// The level of a meter, if it has that meter.
    pub fn stock(&self, stock: Stock) -> Option<Amount> {
        self.0.animals.stocks[stock as usize].get(self.0.row).copied()
    }

    /// A trait's present value, with age and genes.
    pub fn get(&self, which: Trait) -> f32 {
        self.0.get(which)
    }

    /// The dominant and the recessive allele at a locus.
    pub fn alleles(&self, locus: usize) -> [f32; 2] {
        self.0.animals.genes[locus][self.0.row]
    }

    /// The value that a locus expresses.
    pub fn expressed(&self, locus: usize) -> f32 {
        self.0.species.loci[locus].expressed(self.alleles(locus), self.id(), locus)
    }

    /// One of its heritable programs.
    pub fn tape(&self, gene: usize) -> Tape {
        self.0.animals.tapes[gene][self.0.row]
    }

    /// Its health, if its species has that.
    pub fn health(&self) -> Option<f32> {
        self.0.animals.health.get(self.0.row).copied()
    }

    /// The position in its mind of the rule in force.
    pub fn rule(&self) -> Option<usize> {
        self.0.animals.focus[self.0.row].rule()
    }

    /// What it did in the latest tick.
    pub fn activity(&self) -> Activity {
        self.0.animals.focus[self.0.row].activity
    }

    /// The points that it is walking through, as far as it has planned.
    pub fn route(&self) -> Vec<Vec2> {
        let (focus, memory) = (&self.0.animals.focus[self.0.row], &self.0.animals.memory[self.0.row]);
        focus.leg.points(&memory.detour).filter(|_| focus.activity.is_moving()).collect()
    }

    /// Where it stands in the breeding cycle, if its species mates.
    pub fn mating_state(&self) -> Option<MatingState> {
        self.0.animals.mating_state.get(self.0.row).copied()
    }

    /// Its pack, if its species forms them.
    pub fn pack(&self) -> Option<PackView> {
        let animals = self.0.animals;
        let pack = animals.packs[*animals.pack.get(self.0.row)? as usize];
        // In the middle of a tick, a newborn's pack may not have been counted yet.
        Some(PackView { leader: *animals.id.get(pack.leader as usize)?, size: pack.size })
    }

    /// The ticks until she gives birth, and the father's id, if she is pregnant.
    pub fn pregnancy(&self) -> Option<(u32, u64)> {
        let (animals, row) = (self.0.animals, self.0.row);
        (self.mating_state()? == MatingState::Pregnant)
            .then(|| (animals.breeding[row].until.saturating_sub(self.0.tick), animals.sire[row].id))
    }

    /// The id of the animal that it is courting or mating with.
    pub fn partner(&self) -> Option<u64> {
        let breeding = self
            .0
            .animals
            .breeding
            .get(self.0.row)
            .filter(|_| self.mating_state().is_some_and(MatingState::is_engaged))?;
        self.0.animals.id.get(breeding.partner as usize).copied()
    }
}

impl Simulation {
    /// The living animals of a species, in no meaningful order.
    pub fn animals(&self, species: usize) -> impl Iterator<Item = AnimalView<'_>> {
        let rows = self.world.animals[species].living_rows();
        rows.map(move |row| AnimalView(self.world.individual(&self.model, Place::new(species, row))))
    }

    /// What an animal of this simulation is making for, or eating.
    pub fn quarry(&self, animal: AnimalView) -> Option<Quarry> {
        match animal.0.animals.focus[animal.0.row].target {
            Target::None => None,
            Target::Animal(at) => Some(Quarry::Animal(at.kind(), self.world.animals[at.kind()].id[at.row()])),
            Target::Item(at) => Some(Quarry::Item(at.kind(), self.world.items[at.kind()].id[at.row()])),
        }
    }

    /// The items of a kind, in no meaningful order.
    pub fn items(&self, kind: usize) -> impl Iterator<Item = ItemView> {
        let items = &self.world.items[kind];
        items.present_rows().map(|row| ItemView {
            id: items.id[row],
            position: items.position[row],
            stock: items.stock[row],
        })
    }

    /// How many items of a kind there are or, of a field, how many cells can be eaten.
    pub fn standing_crop(&self, kind: usize) -> u64 {
        let (item, items) = (&self.model.items[kind], &self.world.items[kind]);
        match item.form {
            Form::Field => {
                items.stock.iter().filter(|&&stock| stock >= item.edible_from.max(1)).count() as u64
            }
            _ => items.count.into(),
        }
    }

    /// A locus over the living, if any are.
    pub fn gene_summary(&self, species: usize, locus: usize) -> Option<GeneSummary> {
        let (animals, count) = (&self.world.animals[species], self.world.tallies[species].alive());
        let genotypes = || animals.living_rows().map(|row| animals.genes[locus][row]);
        let expressed = || self.animals(species).map(|animal| f64::from(animal.expressed(locus)));
        let mean_of =
            |values: &mut dyn Iterator<Item = f64>| values.fold(0.0, |sum, value| sum + value) / count as f64;
        (count > 0).then(|| {
            let mean = mean_of(&mut expressed());
            GeneSummary {
                mean,
                sd: mean_of(&mut expressed().map(|value| (value - mean) * (value - mean))).sqrt(),
                allele_mean: mean_of(&mut genotypes().map(|[a, b]| (f64::from(a) + f64::from(b)) / 2.0)),
            }
        })
    }

    /// Whether a formula of a species gives no finite number for some living animal.
    pub fn has_undefined_formula(&self, species: usize) -> bool {
        let formulas = &self.model.species[species].formulas;
        formulas
            .iter()
            .any(|&(which, _)| self.world.animals[species].phenotypes[which].has_undefined_effect())
    }

    /// The area on which a species can walk, in square world units.
    pub fn walkable_area(&self, species: usize) -> f64 {
        let habitat = self.ground.range(species);
        f64::from(habitat.open_cells()) * f64::from(habitat.cell) * f64::from(habitat.cell)
    }

    /// Whether a species could stand at a point.
    pub fn is_walkable(&self, species: usize, point: Vec2) -> bool {
        self.ground.range(species).is_open(point)
    }

    /// Whether any ground that a species can walk borders water that it can drink.
    pub fn has_shore(&self, species: usize) -> bool {
        self.ground.shores(species).has_any()
    }
}
