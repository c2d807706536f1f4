//! Gives new animals their rows, a block at a time and column by column. Every animal comes in through here.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use crate::core::{
    Amount, BLOCK_ROWS, Draws, Flow, MAX_POINTS, NO_ID, PerRow, Purpose, RowSet, Stock, amount, in_discs,
    with_simd,
};
use crate::model::{
    Chromosomes, Evolution, Gametes, Lineage, MAX_TICKS, Newcomer, Sex, Species, Trait, Zygote, pedigree_of,
};
use crate::state::{
    Animals, Arrival, Birth, Descent, Events, Fathers, Flags, GeneRecord, Heritage, Individuals, NewRows,
    Origin, Population, Transmission,
};

const FOUNDING: Purpose = Purpose(1);
const BIRTH: Purpose = Purpose(2);
const GENES: Purpose = Purpose(3);
const MEIOSIS: Purpose = Purpose(46);

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Nursery {
    /// They are of one species, and either all born here or all not.
    pub waiting: Vec<Arrival>,
    pub fathers: Fathers,
    zygote: Zygote,
    gametes: Gametes,
}

/// Up to a block of new animals, while their columns are filled.
struct Batch<'a> {
    kind: usize,
    species: &'a Species,
    tick: u32,
    rows: Range<usize>,
    arrivals: &'a [Arrival],
    fathers: &'a Fathers,
    newcomer: &'a Newcomer,
}

impl Nursery {
    /// Adds those who are waiting. `newcomer` describes them all.
    pub fn add_rows(&mut self, population: &mut Population, newcomer: &Newcomer) {
        let (&Population { model, ground, kind, species, tick, .. }, fathers) = (&*population, &self.fathers);
        for arrivals in self.waiting.chunks(BLOCK_ROWS) {
            let is_birth = arrivals[0].descent.mother().is_some();
            let (purpose, flow) = if is_birth { (BIRTH, Flow::Birth) } else { (FOUNDING, Flow::Arrival) };
            let [rng, gene_rng, meiosis_rng] = [purpose, GENES, MEIOSIS].map(|own| population.rng(own));
            let Population { animals, minds, own_columns, accounts, .. } = population;
            let ids = accounts.new_animal_ids(arrivals.len());
            let rows = animals.rows()..animals.rows() + arrivals.len();
            let batch = Batch { kind, species, tick, rows: rows.clone(), arrivals, fathers, newcomer };

            let mut draws = [Draws::default(); BLOCK_ROWS];
            with_simd(
                #[inline(always)]
                || {
                    draws.iter_mut().zip(ids.clone()).for_each(|(draws, id)| *draws = rng.draws(id));
                    animals.individuals.id.extend(ids);
                    batch.add_bodies(animals, &mut draws);
                    if species.founders.has_even_sexes && !is_birth && newcomer.sex.is_none() {
                        for row in rows.clone() {
                            let is_female = (animals.individuals.id[row] ^ animals.individuals.seed) & 1 == 0;
                            animals.flags[row].set(Flags::FEMALE, is_female);
                        }
                    }
                    minds.resize(rows.end);
                },
            );
            if let Some(all) =
                animals.individuals.heritage.genomes.as_ref().filter(|_| !is_birth && newcomer.sex.is_none())
            {
                for (row, &is_female) in rows.clone().zip(all.plan.next_are_female()) {
                    animals.flags[row].set(Flags::FEMALE, is_female);
                }
            }
            let are_all_alike = species.loci.is_empty()
                && species.tapes.is_empty()
                && !Heritage::is_kept_by(species)
                && species.life_cycle.stages.len() == 1
                && !animals.individuals.phenotypes.any_varies();
            if !are_all_alike || accounts.events.is_some() {
                for (row, &Arrival { descent, .. }) in rows.clone().zip(arrivals) {
                    batch.prefetch_parents(&animals.individuals, row);
                    let (id, sex, individuals) =
                        (animals.id(row), animals.sex(row), &mut animals.individuals);
                    let chromosomes = batch.chromosomes(
                        individuals,
                        (id, sex, descent),
                        &mut self.gametes,
                        &mut meiosis_rng.draws(id),
                    );
                    let made = (&mut self.zygote, chromosomes.map(|own| (own, &self.gametes)));
                    batch.add_genome(individuals, descent, made, &mut gene_rng.draws(id));
                    individuals.express_new(species, row, tick);
                    if let Some(events) = &mut accounts.events {
                        if species.genome.is_some() {
                            record_transmission(events, &self.gametes);
                        }
                        batch.record(events, animals, row, descent, &self.zygote);
                    }
                }
            }
            for stock in Stock::ALL {
                accounts.ledger.post(stock, flow, batch.fill_meter(animals, stock, is_birth, &mut draws));
            }
            if species.has_health {
                animals
                    .health
                    .extend(rows.clone().map(|row| animals.individuals.phenotypes[Trait::Health].of(row)));
            }
            let mut new =
                NewRows { model, ground, species, tick, rows, arrivals, fathers, newcomer, animals, minds };
            own_columns.0.iter_mut().for_each(|columns| columns.add_rows(&mut new));
        }
        self.waiting.clear();
    }
}

/// For the birth that is recorded next.
fn record_transmission(events: &mut Events, gametes: &Gametes) {
    let first = events.segments.len();
    events.segments.extend(gametes.segments.iter().flatten().cloned());
    let alleles = gametes.alleles.each_ref().map(|own| {
        events.alleles.extend(own);
        events.alleles.len() - own.len()..events.alleles.len()
    });
    let (birth, segments) = (events.births.len(), first..events.segments.len());
    events.transmissions.push(Transmission { birth, segments, alleles, file_strands: gametes.file_strands });
}

impl Batch<'_> {
    /// Fills in the columns that do not depend on genes.
    #[inline(always)]
    fn add_bodies(&self, animals: &mut Animals, draws: &mut PerRow<Draws>) {
        let (&Self { species, tick, arrivals, newcomer, .. }, individuals) = (self, &mut animals.individuals);
        let (count, rows) = (arrivals.len(), self.rows.end);
        animals.flags.extend(draws[..count].iter_mut().map(|draws| {
            let is_female = draws.coin();
            let is_female = newcomer.sex.map_or(is_female, |sex| sex == Sex::Female);
            if is_female { Flags::ALIVE | Flags::FEMALE } else { Flags::ALIVE }
        }));
        individuals.born.extend(draws[..count].iter_mut().map(|draws| {
            let age = newcomer.age.unwrap_or_else(|| draws.whole_between(species.founders.ages));
            tick as i32 - age.min(MAX_TICKS) as i32
        }));
        match newcomer.heading.and_then(Vec2::try_normalize) {
            Some(heading) => animals.heading.resize(rows, heading),
            None => {
                let mut points = [Vec2::X; BLOCK_ROWS];
                in_discs(RowSet::first(count), draws, &mut points);
                animals.heading.extend(points[..count].iter().map(|point| point.normalize()));
            }
        }
        animals.position.extend(arrivals.iter().map(|arrival| arrival.spot));
        animals.step.resize(rows, Vec2::ZERO);

        animals.newcomers += count;
        individuals.variables.iter_mut().for_each(|column| column.resize(rows, 0.0));
        individuals.stage.resize(rows, 0);
        individuals.parents.resize(rows, [NO_ID; 2]);
        individuals.generation.resize(rows, 1.0);
        for (row, arrival) in self.rows.clone().zip(arrivals) {
            let Some(mother) = arrival.descent.mother() else { continue };
            let (father, hers) = (self.fathers.of(arrival.descent), individuals.generation[mother]);
            individuals.parents[row] = [individuals.id[mother], father.map_or(NO_ID, |father| father.id)];
            individuals.generation[row] =
                father.map_or(hers, |father| (hers + father.generation) / 2.0) + 1.0;
        }
    }

    /// The mother's and the father's genotype at a locus. An only parent is both.
    fn parents_at(&self, individuals: &Individuals, descent: Descent, locus: usize) -> Option<[[f32; 2]; 2]> {
        let hers = individuals.genes[locus][descent.mother()?];
        Some([hers, self.fathers.of(descent).map_or(hers, |father| self.fathers.genotype(father, locus))])
    }

    fn given_alleles(&self, locus: usize) -> Option<[f32; 2]> {
        self.newcomer.alleles.get(locus).copied().flatten()
    }

    /// Asks in two steps for the chromosomes of the parents of those who come a little after a row.
    #[inline]
    fn prefetch_parents(&self, individuals: &Individuals, row: usize) {
        let Some(all) = &individuals.heritage.genomes else { return };
        for (lead, has_parts) in Chromosomes::PREFETCH_LEADS {
            let Some(&Arrival { descent, .. }) = self.arrivals.get(row - self.rows.start + lead) else {
                return;
            };
            let parents = [
                descent.mother().map(|mother| &all.rows[mother]),
                self.fathers_chromosomes(&all.rows, descent),
            ];
            parents.into_iter().flatten().for_each(|own| own.prefetch(has_parts));
        }
    }

    #[inline]
    fn fathers_chromosomes<'a>(
        &'a self,
        rows: &'a [Chromosomes],
        descent: Descent,
    ) -> Option<&'a Chromosomes> {
        let father = self.fathers.of(descent)?;
        self.fathers
            .heritage(father)
            .and_then(|own| own.chromosomes.as_ref())
            .or_else(|| rows.get(father.row as usize))
    }

    /// Those of a new animal, if its species has a genome.
    #[inline]
    fn chromosomes(
        &self,
        individuals: &mut Individuals,
        (id, sex, descent): (u64, Sex, Descent),
        gametes: &mut Gametes,
        draws: &mut Draws,
    ) -> Option<Chromosomes> {
        let (genome, all) = self.species.genome.as_deref().zip(individuals.heritage.genomes.as_mut())?;
        let varies = self.species.evolution != Evolution::Off;
        all.free_one();
        Some(match descent.mother().filter(|_| self.species.evolution != Evolution::Shuffled) {
            Some(mother) => {
                let father = self.fathers_chromosomes(&all.rows, descent);
                gametes.inherit(genome, &all.plan, (&all.rows[mother], father), (sex, varies), draws)
            }
            None => gametes.found(genome, &mut all.plan, (id, sex), varies, draws),
        })
    }

    /// Adds the genes and tapes of the first row that has none. A couple's child takes each tape whole, from either parent.
    fn add_genome(
        &self,
        individuals: &mut Individuals,
        descent: Descent,
        (zygote, inherited): (&mut Zygote, Option<(Chromosomes, &Gametes)>),
        draws: &mut Draws,
    ) {
        let (species, father) = (self.species, self.fathers.of(descent));
        let lineage = match descent {
            Descent::Founder | Descent::Released => Lineage::Founder,
            Descent::Immigrant => Lineage::Immigrant,
            Descent::Born { father: None, .. } => Lineage::Clone,
            Descent::Born { father: Some(_), .. } => Lineage::Couple,
        };
        let linkage = species.genome.as_deref().zip(inherited.as_ref());
        let parents = |locus: usize| {
            let own = self.parents_at(individuals, descent, locus).unwrap_or_default();
            let meiosis = linkage.filter(|_| lineage == Lineage::Couple);
            meiosis.map_or(own, |(genome, (_, gametes))| gametes.passed_on(genome, locus, own))
        };
        zygote.form(species, lineage, parents, |locus| self.given_alleles(locus), draws);
        if let Some((genome, (chromosomes, _))) = linkage.filter(|_| species.evolution != Evolution::Off) {
            for genotypes in [&mut zygote.genotypes, &mut zygote.before_mutation] {
                chromosomes.settle_genes(genome, &species.loci, species.heredity.is_haploid, genotypes);
            }
        }
        individuals
            .genes
            .iter_mut()
            .zip(&zygote.genotypes)
            .for_each(|(column, &genotype)| column.push(genotype));

        for (number, (gene, tapes)) in species.tapes.iter().zip(&mut individuals.tapes).enumerate() {
            let given = self.newcomer.tapes.get(number).copied().flatten();
            tapes.push(match (given, species.evolution, descent.mother()) {
                (Some(given), ..) => given,
                (_, Evolution::Off, _) => individuals.standard_tapes[number],
                (_, Evolution::Shuffled, _) | (.., None) => gene.found(draws),
                (.., Some(mother)) => {
                    let his = father.filter(|_| draws.coin()).map(|father| self.fathers.tape(father, number));
                    gene.mutate(his.unwrap_or(tapes[mother]), draws)
                }
            });
        }
        if Heritage::is_kept_by(species) {
            let heritage = self.heritage(individuals, descent, draws);
            individuals.heritage.push(Heritage { chromosomes: inherited.map(|own| own.0), ..heritage });
        }
    }

    /// The network and the pedigree of the first row that has none.
    fn heritage(&self, individuals: &Individuals, descent: Descent, draws: &mut Draws) -> Heritage {
        if self.species.network.is_none() && !self.species.keeps_pedigree {
            return Heritage::default();
        }
        let (species, id) = (self.species, individuals.id[individuals.heritage.rows()]);
        let hers = descent.mother().and_then(|row| individuals.heritage.without_chromosomes(row));
        let parents = [hers.as_ref(), self.fathers.of(descent).and_then(|own| self.fathers.heritage(own))];
        let weights = species.network.as_ref().map(|network| {
            network.inherit(
                species.evolution,
                &individuals.standard_weights,
                parents.map(|own| own?.weights.as_ref()),
                draws,
            )
        });
        let pedigree = species.keeps_pedigree.then(|| match parents.map(|own| own?.pedigree.as_ref()) {
            [Some(mother), Some(father)] => Arc::new(pedigree_of(id, Some([mother, father]))),
            [Some(parent), None] => parent.clone(),
            _ => Arc::new(pedigree_of(id, None)),
        });
        Heritage { weights, pedigree, chromosomes: None }
    }

    /// Returns what they hold in all.
    fn fill_meter(
        &self,
        animals: &mut Animals,
        stock: Stock,
        is_birth: bool,
        draws: &mut PerRow<Draws>,
    ) -> Amount {
        let Some(meter) = self.species.meters[stock as usize] else { return 0 };
        let capacities = &animals.individuals.phenotypes[stock.traits().capacity];
        let (share, mut total) = (meter.newborn_share.filter(|_| is_birth), 0);
        let new = self.rows.clone().zip(self.arrivals).zip(draws);
        animals.stocks[stock as usize].extend(new.map(|((row, arrival), draws)| {
            let capacity = capacities.amount_of(row);
            let held = arrival.stocks[stock as usize]
                .or_else(|| share.map(|share| (capacity as f64 * f64::from(share)) as Amount))
                .unwrap_or_else(|| meter.start.draw(capacity, draws))
                .min(amount(MAX_POINTS).min(capacity))
                .max(0);
            total += held;
            held
        }));
        total
    }

    /// `zygote` must be that of the row.
    fn record(&self, events: &mut Events, animals: &Animals, row: usize, descent: Descent, zygote: &Zygote) {
        let (species, individuals, id) = (self.species, &animals.individuals, animals.id(row));
        let [mother, father] = individuals.parents[row].map(|id| (id != NO_ID).then_some(id));
        let (first_gene, first_tape) = (events.genes.len(), events.tapes.len());
        events.genes.extend(species.loci.iter().enumerate().map(|(number, locus)| {
            let (alleles, before) = (zygote.genotypes[number], zygote.before_mutation[number]);
            let ids = [mother, father.or(mother)].map(Option::unwrap_or_default);
            let parents = self.parents_at(individuals, descent, number);
            GeneRecord {
                alleles,
                mutations: [0, 1].map(|at| alleles[at] - before[at]),
                expressed: locus.expressed(alleles, (individuals.seed, id), number),
                parents: parents.map(|pair| {
                    [0, 1].map(|at| locus.expressed(pair[at], (individuals.seed, ids[at]), number))
                }),
                is_given: self.given_alleles(number).is_some(),
            }
        }));
        events.tapes.extend(individuals.tapes.iter().map(|tapes| tapes[row]));
        events.births.push(Birth {
            origin: match descent {
                Descent::Founder => Origin::Founder,
                Descent::Released => Origin::Release,
                Descent::Immigrant => Origin::Immigration,
                Descent::Born { .. } => Origin::Birth,
            },
            entered: self.tick,
            id,
            species: self.kind,
            sex: species.has_sexes.then(|| animals.sex(row)),
            mother,
            father,
            generation: individuals.generation[row],
            born: individuals.born[row],
            genes: first_gene..events.genes.len(),
            tapes: first_tape..events.tapes.len(),
        });
    }
}
