//! Who each animal is: its id, age, parents, genes and traits. These columns seldom change, so a stage can read them
//! while it writes any of the others.

use std::ops::Range;

use super::heritage::{Heritage, Heritages};
use super::phenotypes::{Phenotypes, acting_loci};
use crate::core::{
    Amount, Draws, KeyedRng, Purpose, Reader, RowMove, RowSet, SnapshotError, Writer, for_chunks, prefetch,
    put,
};
use crate::model::{Base, BlockWeights, Genotype, Input, Species, Tape, Trait, TraitSpec, Weights};

const STANDARD_TAPE: Purpose = Purpose(25);
const STANDARD_NETWORK: Purpose = Purpose(34);

#[derive(Debug)]
pub(crate) struct Individuals {
    pub id: Vec<u64>,
    /// The tick of its birth, which is negative for a founder that starts grown.
    pub born: Vec<i32>,
    pub stage: Vec<u8>,
    pub generation: Vec<f32>,
    /// The ids of its mother and father.
    pub parents: Vec<[u64; 2]>,
    /// By locus.
    pub genes: Vec<Vec<Genotype>>,
    /// By tape gene.
    pub tapes: Vec<Vec<Tape>>,
    pub heritage: Heritages,
    /// By variable.
    pub variables: Vec<Vec<f64>>,
    /// By variable: no value is greater, if it has been noted since it last rose. It must never decide a result.
    pub greatest: Vec<f64>,
    /// Follows from `genes`, `stage` and `variables`.
    pub phenotypes: Phenotypes,
    /// By tape gene: one founder's tape, which stands for all when genes do not vary or do not act.
    pub standard_tapes: Vec<Tape>,
    /// The same for its network.
    pub standard_weights: Weights,
    /// That of the world, for the draws that round an animal's times and make its environment.
    pub seed: u64,
}

impl Individuals {
    pub fn new(species: &Species, seed: u64) -> Self {
        Self {
            id: Vec::new(),
            born: Vec::new(),
            stage: Vec::new(),
            generation: Vec::new(),
            parents: Vec::new(),
            genes: vec![Vec::new(); species.loci.len()],
            tapes: vec![Vec::new(); species.tapes.len()],
            phenotypes: Phenotypes::new(species),
            standard_tapes: Vec::new(),
            seed,
            heritage: Heritages::new(species, seed),
            variables: vec![Vec::new(); species.variables.len()],
            greatest: vec![0.0; species.variables.len()],
            standard_weights: Weights::default(),
        }
    }

    #[inline(always)]
    pub fn get<'a>(&'a self, species: &'a Species, row: usize, tick: u32) -> Individual<'a> {
        Individual { species, all: self, row, tick }
    }

    pub fn move_rows(&mut self, moves: RowMove) {
        moves.apply(&mut self.id);
        moves.apply(&mut self.born);
        moves.apply(&mut self.stage);
        moves.apply(&mut self.generation);
        moves.apply(&mut self.parents);
        self.genes.iter_mut().for_each(|column| moves.apply(column));
        self.tapes.iter_mut().for_each(|column| moves.apply(column));
        self.heritage.move_rows(moves);
        self.variables.iter_mut().for_each(|column| moves.apply(column));
        self.phenotypes.move_rows(moves);
    }

    pub fn save(&self, writer: &mut Writer) {
        writer.column("id", &self.id);
        writer.column("born", &self.born);
        writer.column("stage", &self.stage);
        writer.column("generation", &self.generation);
        writer.column("parents", &self.parents);
        (0..).zip(&self.genes).for_each(|(locus, genes)| writer.column(format_args!("genes.{locus}"), genes));
        (0..).zip(&self.tapes).for_each(|(gene, tapes)| writer.column(format_args!("tapes.{gene}"), tapes));
        writer.column("heritage", (0..).map_while(|row| self.heritage.get(row)));
        self.heritage.genomes.iter().for_each(|all| all.save(writer));
        (0..)
            .zip(&self.variables)
            .for_each(|(variable, values)| writer.column(format_args!("variables.{variable}"), values));
    }

    /// Reads all but the ids.
    pub fn load(&mut self, species: &Species, reader: &mut Reader) -> Result<(), SnapshotError> {
        self.born = reader.column("born")?;
        self.stage =
            reader.checked("stage", |&stage: &u8| usize::from(stage) < species.life_cycle.stages.len())?;
        self.generation = reader.column("generation")?;
        self.parents = reader.column("parents")?;
        for (locus, genes) in self.genes.iter_mut().enumerate() {
            *genes = reader.column(format_args!("genes.{locus}"))?;
        }
        for (gene, tapes) in self.tapes.iter_mut().enumerate() {
            *tapes = reader.column(format_args!("tapes.{gene}"))?;
        }
        if Heritage::is_kept_by(species) {
            let all = reader.checked("heritage", |own: &Heritage| own.suits(species))?;
            all.into_iter().for_each(|own| self.heritage.push(own));
        }
        self.heritage.genomes.iter_mut().try_for_each(|all| all.load(reader))?;
        for variable in 0..self.variables.len() {
            self.variables[variable] =
                reader.checked(format_args!("variables.{variable}"), |value: &f64| !value.is_nan())?;
            self.note_greatest(variable);
        }
        Ok(())
    }

    pub fn note_greatest(&mut self, variable: usize) {
        self.greatest[variable] =
            self.variables[variable].iter().fold(0.0, |most, &own| if own > most { own } else { most });
    }

    /// Works out anew a trait whose formula or factor is a variable, to the same bits as [`Self::express`].
    pub fn follow_variable(
        &mut self,
        species: &Species,
        which: Trait,
        variable: usize,
        rows: Range<usize>,
        tick: u32,
    ) {
        let genes = || {
            acting_loci(species).flat_map(|(number, locus)| {
                locus
                    .effects
                    .iter()
                    .filter(|own| own.0 == which)
                    .map(move |own| (number, locus.origin, own.1))
            })
        };
        let (has_genes, mut ceiling) =
            (genes().next().is_some(), if rows.start == 0 { 0.0 } else { self.phenotypes[which].ceiling });
        let TraitSpec { base, bounds: [low, high] } = &species.traits[which];
        let factor = self.phenotypes[which].factor;
        if let (false, None, Base::Constant(0.0)) = (has_genes, factor, base) {
            let own = &mut self.phenotypes[which];
            let columns = own.effects[rows.clone()].iter_mut().zip(&mut own.values[rows.clone()]);
            for ((effect, value), &given) in columns.zip(&self.variables[variable][rows]) {
                *effect = 0.0 + given as f32;
                *value = effect.max(*low).min(*high);
                ceiling = ceiling.max(*value);
            }
            own.ceiling = ceiling;
            return;
        }
        for row in rows {
            if factor != Some(variable) {
                let me = self.get(species, row, 0);
                let of_genes = genes()
                    .fold(0.0, |sum, (number, origin, per_unit)| sum + per_unit * (me.gene(number) - origin));
                self.phenotypes[which].effects[row] = of_genes + self.variables[variable][row] as f32;
            }
            let value = self.get(species, row, tick).at_this_age(which);
            (self.phenotypes[which].values[row], ceiling) = (value, ceiling.max(value));
        }
        self.phenotypes[which].ceiling = ceiling;
    }

    /// Works out anew all that follows from the rules of a species, which is number `kind` of its model.
    pub fn adopt(&mut self, species: &Species, kind: usize, tick: u32) {
        let mut draws = KeyedRng::new(self.seed, STANDARD_TAPE, 0).draws(kind as u64);
        self.standard_tapes = species.tapes.iter().map(|gene| gene.found(&mut draws)).collect();
        if let Some(network) = &species.network {
            self.standard_weights =
                network.found(&mut KeyedRng::new(self.seed, STANDARD_NETWORK, 0).draws(kind as u64));
        }
        self.heritage.genomes.iter_mut().for_each(|all| all.have_effect = species.evolution.has_effect());
        self.phenotypes = Phenotypes::new(species);
        (0..self.id.len()).for_each(|row| self.express(species, row, tick));
    }

    /// Works out an animal's traits. Earlier rows must have been worked out.
    #[inline]
    pub fn express(&mut self, species: &Species, row: usize, tick: u32) {
        if self.phenotypes.any_varies() {
            self.add_up_effects(species, row);
            for number in 0..self.phenotypes.varying.len() {
                let which = self.phenotypes.varying[number];
                let value = self.get(species, row, tick).at_this_age(which);
                let phenotype = &mut self.phenotypes[which];
                put(&mut phenotype.values, row, value);
                phenotype.ceiling = phenotype.ceiling.max(value);
            }
        }
    }

    /// Works out the stage and the traits of a new row.
    #[inline]
    pub fn express_new(&mut self, species: &Species, row: usize, tick: u32) {
        if species.can_vary(species.life_cycle.yardstick) {
            self.express(species, row, tick);
            return self.update_stage(species, row, tick);
        }
        self.stage[row] = self.get(species, row, tick).stage_of_age();
        self.express(species, row, tick);
    }

    /// Starts to fetch what [`Self::express`] reads and writes.
    pub fn prefetch_traits(&self, row: usize) {
        prefetch(&self.id, row);
        self.genes.iter().for_each(|column| prefetch(column, row));
        self.phenotypes.varying.iter().for_each(|&which| prefetch(&self.phenotypes[which].values, row));
    }

    /// Takes an animal on to the stage of its age.
    #[inline]
    pub fn update_stage(&mut self, species: &Species, row: usize, tick: u32) {
        let stage = self.get(species, row, tick).stage_of_age();
        if std::mem::replace(&mut self.stage[row], stage) != stage {
            self.express(species, row, tick);
        }
    }

    fn add_up_effects(&mut self, species: &Species, row: usize) {
        let entry = self.phenotypes.entry_of(row);
        for number in 0..self.phenotypes.affected.len() {
            let which = self.phenotypes.affected[number];
            put(&mut self.phenotypes[which].effects, entry, 0.0);
        }
        for (number, locus) in acting_loci(species) {
            let value = self.get(species, row, 0).gene(number) - locus.origin;
            for &(which, per_unit) in &locus.effects {
                self.phenotypes[which].effects[entry] += per_unit * value;
            }
        }

        for (which, formula) in &species.formulas {
            let me = self.get(species, row, 0);
            let value = formula.value(&|input| match input {
                Input::Trait(which) => me.for_this_stage(which).into(),
                Input::Gene(locus) => me.gene(locus).into(),
                Input::Variable(variable) => self.variables[variable][row],
                _ => f64::NAN,
            });
            self.phenotypes[*which].effects[entry] += value as f32;
        }
    }

    /// Moves the traits that change with age on by a tick, in a species whose traits glide from stage to stage.
    /// `values` and `ceilings` are working memory.
    pub fn grow_gradually(
        &mut self,
        species: &Species,
        tick: u32,
        values: &mut Vec<f32>,
        ceilings: &mut Vec<f32>,
    ) {
        for which in
            species.traits.all().filter(|&which| matches!(species.traits[which].base, Base::ByStage(_)))
        {
            values.resize(self.id.len(), 0.0);
            let ceilings = for_chunks(0..values.len(), &mut values[..], ceilings, |rows, values, ceiling| {
                *ceiling = 0.0;
                for (row, value) in rows.zip(values) {
                    *value = self.get(species, row, tick).at_this_age(which);
                    *ceiling = ceiling.max(*value);
                }
            });
            let phenotype = &mut self.phenotypes[which];
            phenotype.values.copy_from_slice(values);
            phenotype.ceiling = ceilings.iter().copied().fold(0.0, f32::max);
        }
    }
}

/// Ages are under 2^31, and the signed type is the quicker to convert.
#[inline(always)]
pub(crate) fn age_of(born: i32, tick: u32) -> i32 {
    (tick as i32).wrapping_sub(born)
}

/// One animal at one moment, for reading its traits. As `first`, it stands for the block that starts with it.
#[derive(Clone, Copy)]
pub(crate) struct Individual<'a> {
    pub species: &'a Species,
    /// All of its species.
    pub all: &'a Individuals,
    pub row: usize,
    pub tick: u32,
}

impl<'a> Individual<'a> {
    #[inline]
    pub fn id(&self) -> u64 {
        self.all.id[self.row]
    }

    #[inline]
    pub fn age(&self) -> u32 {
        age_of(self.all.born[self.row], self.tick) as u32
    }

    /// Another animal of the same species.
    #[inline]
    pub fn other(&self, row: usize) -> Self {
        Self { row, ..*self }
    }

    /// A member of the block that starts with this animal.
    #[inline(always)]
    pub fn at(&self, at: usize) -> Self {
        self.other(self.row + at)
    }

    /// That block's part of a column.
    #[inline(always)]
    pub fn part_of<'c, T>(&self, column: &'c [T], rows: usize) -> &'c [T] {
        &column[self.row..][..rows]
    }

    #[inline(always)]
    pub fn get(&self, which: Trait) -> f32 {
        self.all.phenotypes[which].of(self.row)
    }

    /// A trait that is a stock, or a change of stock per tick.
    #[inline(always)]
    pub fn amount(&self, which: Trait) -> Amount {
        self.all.phenotypes[which].amount_of(self.row)
    }

    /// A trait's values in the block that starts with this animal.
    #[inline(always)]
    pub fn block(&self, which: Trait, rows: usize) -> &'a [f32] {
        self.all.phenotypes[which].of_block(self.row, rows)
    }

    /// In that block, those who hold less than a trait. `stocks` is a whole column, or empty for want of that meter.
    #[inline(always)]
    pub fn below(&self, which: Trait, stocks: &[Amount], rows: usize) -> RowSet {
        let Some(held) = stocks.get(self.row..).and_then(|held| held.get(..rows)) else {
            return RowSet::NONE;
        };
        let levels = &self.all.phenotypes[which];
        if levels.varies() {
            RowSet::of_tests(
                held.iter().enumerate().map(|(at, &held)| held < levels.amount_of(self.row + at)),
            )
        } else {
            let level = levels.amount_of(0);
            RowSet::of(held, |&held| held < level)
        }
    }

    /// The value with which a locus acts: what it expresses or, if genes have no effect, that of the controls.
    pub fn gene(&self, locus: usize) -> f32 {
        let gene = &self.species.loci[locus];
        if self.species.evolution.has_effect() {
            gene.expressed(self.all.genes[locus][self.row], (self.all.seed, self.id()), locus)
        } else {
            gene.with_environment(gene.control, (self.all.seed, self.id()), locus)
        }
    }

    /// The fitness that its mutations give it, which is 1 if it has no genome or genes have no effect.
    #[inline]
    pub fn genetic_fitness(&self) -> f64 {
        self.all.heritage.genomes.as_ref().map_or(1.0, |all| all.fitness(self.row))
    }

    /// The weights by which the block that starts with this animal acts: their own or, if genes have no effect, the
    /// standard ones.
    #[inline(always)]
    pub fn weights(&self) -> BlockWeights<'a> {
        if self.species.evolution.has_effect() {
            BlockWeights::Own(&self.all.heritage.links, self.row)
        } else {
            BlockWeights::Shared(&self.all.standard_weights)
        }
    }

    /// A trait that is a span of time, in [whole ticks](Self::whole_ticks).
    #[inline]
    pub fn ticks(&self, which: Trait) -> u32 {
        self.rounded(self.get(which), which.number() as u64)
    }

    /// A span of time, rounded up or down by chance so that it is right on average.
    #[inline]
    pub fn whole_ticks(&self, span: f32) -> u32 {
        self.rounded(span, span.to_bits().into())
    }

    /// Each matter has a draw of its own. With one for all, a span that follows another in the same tick only when that
    /// was rounded down would be too short on average.
    #[inline]
    fn rounded(&self, span: f32, matter: u64) -> u32 {
        if span.fract() == 0.0 {
            return span as u32;
        }
        self.rng(Purpose::ROUNDING).of(matter).draws(self.id()).round(span)
    }

    /// Its draws for rounding a span of time that began at a tick.
    #[inline]
    pub fn rounding(&self, tick: u32) -> Draws {
        KeyedRng::new(self.all.seed, Purpose::ROUNDING, tick).draws(self.id())
    }

    /// The source of this tick's draws for a purpose.
    #[inline]
    pub fn rng(&self, purpose: Purpose) -> KeyedRng {
        KeyedRng::new(self.all.seed, purpose, self.tick)
    }

    /// Its stage or, if it has outgrown that, a later one.
    #[inline]
    fn stage_of_age(self) -> u8 {
        let (life_cycle, mut stage) = (&self.species.life_cycle, self.all.stage[self.row]);
        while usize::from(stage) + 1 < life_cycle.stages.len()
            && self.age() as f32 >= life_cycle.stages[usize::from(stage)].end * self.get(life_cycle.yardstick)
        {
            stage += 1;
        }
        stage
    }

    /// A trait's value at the end of the animal's present stage, which does not change from tick to tick.
    #[inline(always)]
    fn for_this_stage(self, which: Trait) -> f32 {
        self.with_effects(which, self.species.traits[which].base.in_stage(self.all.stage[self.row].into()))
    }

    #[inline(always)]
    fn at_this_age(self, which: Trait) -> f32 {
        let (life_cycle, stage) = (&self.species.life_cycle, usize::from(self.all.stage[self.row]));
        match &self.species.traits[which].base {
            Base::ByStage(values) if life_cycle.is_gradual && stage > 0 => {
                let (start, end) = (life_cycle.stages[stage - 1].end, life_cycle.stages[stage].end);
                let share_of_life = self.age() as f32 / self.for_this_stage(Trait::Lifespan);
                let progress = ((share_of_life - start) / (end - start)).clamp(0.0, 1.0);
                self.with_effects(which, values[stage - 1] + (values[stage] - values[stage - 1]) * progress)
            }
            _ => self.for_this_stage(which),
        }
    }

    #[inline(always)]
    fn with_effects(self, which: Trait, base: f32) -> f32 {
        let [least, greatest] = self.species.traits[which].bounds;
        let own = &self.all.phenotypes[which];
        let value = own
            .effects
            .get(self.all.phenotypes.entry_of(self.row))
            .map_or(base, |effect| (base + effect).max(least).min(greatest));
        own.factor.map_or(value, |factor| {
            (value * (1.0 + self.all.variables[factor][self.row]) as f32).max(least).min(greatest)
        })
    }
}
