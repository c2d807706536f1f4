//! Looking at a simulation, which never changes a run.

use glam::Vec2;

use super::simulation::Simulation;
use crate::core::{Purpose, RowRef};

use crate::model::{FounderFile, Input, Term, Turns};
use crate::space::{Area, Occupancy, find_spot};
use crate::state::{AnimalView, GeneSummary, ItemView};

impl Simulation {
    /// The living animals of a species, in no meaningful order.
    pub fn animals(&self, kind: usize) -> impl Iterator<Item = AnimalView<'_>> {
        let (world, species) = (&self.world, &self.model.species[kind]);
        world.animals[kind].living_rows().map(move |row| AnimalView { world, species, kind, row })
    }

    /// The items of a kind, in no meaningful order.
    pub fn items(&self, kind: usize) -> impl Iterator<Item = ItemView> {
        let items = &self.world.items[kind];
        items.present_rows().map(|row| ItemView {
            id: items.id[row],
            position: items.position[row],
            stock: items.stock.of(row),
        })
    }

    /// How many there are of a kind, where the kinds of item come after the species.
    pub fn head_count(&self, kind: usize) -> u64 {
        self.world.head_count(&self.model, kind)
    }

    /// How many items of a kind there are or, of a field, how many cells can be eaten.
    pub fn standing_crop(&self, kind: usize) -> u64 {
        self.head_count(self.model.species.len() + kind)
    }

    /// A locus over the living, if any are.
    pub fn gene_summary(&self, species: usize, locus: usize) -> Option<GeneSummary> {
        let count = self.world.accounts.tallies[species].alive();
        let mean_of = |value: &dyn Fn(AnimalView) -> f64| {
            self.animals(species).map(value).fold(0.0, |sum, own| sum + own) / count as f64
        };
        let expressed = |animal: AnimalView| f64::from(animal.expressed(locus));
        (count > 0).then(|| {
            let mean = mean_of(&expressed);
            GeneSummary {
                mean,
                sd: mean_of(&|animal| (expressed(animal) - mean) * (expressed(animal) - mean)).sqrt(),
                allele_mean: mean_of(&|animal| {
                    animal.alleles(locus).map(f64::from).iter().sum::<f64>() / 2.0
                }),
            }
        })
    }

    /// The genotypes that the newcomers of a species are given, if they come from a file.
    pub fn founder_file(&self, species: usize) -> Option<&FounderFile> {
        self.world.animals[species].individuals.heritage.genomes.as_ref()?.plan.founder_file.as_deref()
    }

    /// Where creatures act one by one: the species and id of those who are still to act in this tick or, between
    /// ticks, in the next one.
    pub fn turn_order(&self) -> Vec<(usize, u64)> {
        if self.model.turns != Turns::OneByOne {
            return Vec::new();
        }
        let named = |animal: RowRef| (animal.kind(), self.world.animals[animal.kind()].id(animal.row()));
        self.agenda.still_to_act(&self.world).into_iter().map(named).collect()
    }

    /// Whether a formula of a species gives no finite number for some living animal.
    pub fn has_undefined_formula(&self, species: usize) -> bool {
        let phenotypes = &self.world.animals[species].individuals.phenotypes;
        self.model.species[species]
            .formulas
            .iter()
            .filter(|(_, formula)| !matches!(formula, Term::Read(Input::Variable(_))))
            .any(|&(which, _)| phenotypes[which].has_undefined_effect())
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

    /// Whether a species has ground of its own in an area.
    pub fn has_ground_in(&self, species: usize, area: Area) -> bool {
        let mut draws = self.world.rng(Purpose::PLACEMENT).draws(species as u64);
        find_spot(self.ground.home(species), &Occupancy::default(), Some(area), false, &mut draws).is_some()
    }

    /// Whether a plant or a material could be put somewhere in an area, or anywhere.
    pub fn has_bed_in(&self, kind: usize, area: Option<Area>) -> bool {
        let mut draws = self.world.rng(Purpose::PLACEMENT).draws(kind as u64);
        self.ground
            .bed(kind)
            .and_then(|bed| find_spot(bed, &self.world.accounts.occupancy, area, false, &mut draws))
            .is_some()
    }
}
