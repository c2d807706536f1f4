//! Gives new animals their rows, column by column. Every animal comes in through here.

use std::ops::Range;
use std::sync::Arc;

use super::new_bodies::Batch;
use crate::core::{BLOCK_ROWS, Draws, Flow, NO_ID, Purpose, Stock, blocks};
use crate::model::{
    Chromosomes, Evolution, Gametes, Lineage, Newcomer, Sex, Species, Trait, Zygote, pedigree_of,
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
    /// Those of each who waits.
    draws: Vec<Draws>,
    zygote: Zygote,
    gametes: Gametes,
}

impl Nursery {
    /// Adds those who are waiting. `newcomer` describes them all.
    pub fn add_rows(&mut self, population: &mut Population, newcomer: &Newcomer) {
        self.add_batch(population, newcomer, self.waiting.len());
    }

    /// The same for one of several batches, which hold about `tasks` in all.
    pub fn add_batch(&mut self, population: &mut Population, newcomer: &Newcomer, tasks: usize) {
        let Self { waiting: arrivals, fathers, draws, zygote, gametes } = self;
        if arrivals.is_empty() {
            return;
        }
        let &mut Population { model, ground, kind, species, tick, .. } = population;
        let first_row = population.animals.rows();
        let batch = Batch { kind, species, tick, first_row, arrivals, fathers, newcomer, tasks };
        let (purpose, flow) = if batch.is_birth() { (BIRTH, Flow::Birth) } else { (FOUNDING, Flow::Arrival) };
        let (ids, rng) = (population.accounts.new_animal_ids(arrivals.len()), population.rng(purpose));

        draws.resize(arrivals.len(), Draws::default());
        batch.add_bodies(population.animals, ids.start, rng, draws);
        population.minds.add_rows(tasks, arrivals.len());
        if !batch.is_birth() && newcomer.sex.is_none() {
            settle_sexes(species, population.animals, batch.rows());
        }
        let are_all_alike = species.loci.is_empty()
            && species.tapes.is_empty()
            && !Heritage::is_kept_by(species)
            && species.life_cycle.stages.len() == 1
            && !population.animals.individuals.phenotypes.any_varies();
        if !are_all_alike || population.accounts.events.is_some() {
            batch.inherit(population, zygote, gametes);
        }
        let Population { animals, minds, own_columns, accounts, .. } = population;
        for stock in Stock::ALL {
            accounts.ledger.post(stock, flow, batch.fill_meter(animals, stock, draws));
        }
        if species.has_health {
            let healths = &animals.individuals.phenotypes[Trait::Health];
            animals.health.extend(batch.rows().map(|row| healths.of(row)));
        }
        for (rows, arrivals) in blocks(batch.rows()).zip(arrivals.chunks(BLOCK_ROWS)) {
            let mut new =
                NewRows { model, ground, species, tick, rows, arrivals, fathers, newcomer, animals, minds };
            own_columns.0.iter_mut().for_each(|columns| columns.add_rows(&mut new));
        }
        arrivals.clear();
    }
}

/// For those who come from outside, where the model does not leave their sex to chance.
fn settle_sexes(species: &Species, Animals { individuals, flags, .. }: &mut Animals, rows: Range<usize>) {
    for row in rows.clone().filter(|_| species.founders.has_even_sexes) {
        flags[row].set(Flags::FEMALE, (individuals.id[row] ^ individuals.seed) & 1 == 0);
    }
    if let Some(all) = &individuals.heritage.genomes {
        rows.zip(all.plan.next_are_female())
            .for_each(|(row, &is_female)| flags[row].set(Flags::FEMALE, is_female));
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
    /// Gives each its genes and traits, and tells observers of it.
    fn inherit(&self, population: &mut Population, zygote: &mut Zygote, gametes: &mut Gametes) {
        let [gene_rng, meiosis_rng] = [GENES, MEIOSIS].map(|purpose| population.rng(purpose));
        let (Population { animals, accounts, .. }, species) = (population, self.species);
        for (row, &Arrival { descent, .. }) in self.rows().zip(self.arrivals) {
            self.prefetch_parents(&animals.individuals, row);
            let (id, sex, individuals) = (animals.id(row), animals.sex(row), &mut animals.individuals);
            let chromosomes =
                self.chromosomes(individuals, (id, sex, descent), gametes, &mut meiosis_rng.draws(id));
            let made = (&mut *zygote, chromosomes.map(|own| (own, &*gametes)));
            self.add_genome(individuals, descent, made, &mut gene_rng.draws(id));
            individuals.express_new(species, row, self.tick);
            if let Some(events) = &mut accounts.events {
                if species.genome.is_some() {
                    record_transmission(events, gametes);
                }
                self.record(events, animals, row, descent, zygote);
            }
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
            let Some(&Arrival { descent, .. }) = self.arrivals.get(row - self.first_row + lead) else {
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
