//! What a pregnant female holds of the father of her litter, who may be dead by the birth. Few are pregnant at any time,
//! so it is kept in a table of its own.

use crate::core::{NO_ROW, Reader, RowMove, SnapshotError, Writer, put};
use crate::model::{Genotype, Species, Tape};
use crate::state::{Fathers, Genomes, Heritage, Individuals};

#[derive(Debug)]
pub(super) struct Sires {
    /// By row: her entry in the other columns. It is kept for her next litter, until the rows are sorted.
    entries: Vec<u32>,
    /// His id and his generation.
    fathers: Vec<(u64, f32)>,
    /// By locus.
    genes: Vec<Vec<Genotype>>,
    /// By tape gene.
    tapes: Vec<Vec<Tape>>,
    /// In a species that has any.
    heritage: Option<Vec<Heritage>>,
}

/// Whether each row is pregnant.
pub(super) trait Pregnancies: Iterator<Item = bool> + Clone {}

impl<I: Iterator<Item = bool> + Clone> Pregnancies for I {}

fn of_the_pregnant<T>(
    pregnant: impl Pregnancies,
    column: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = T> {
    pregnant.zip(column).filter_map(|(is_pregnant, value)| is_pregnant.then_some(value))
}

impl Sires {
    pub fn new(species: &Species) -> Self {
        Self {
            entries: Vec::new(),
            fathers: Vec::new(),
            genes: vec![Vec::new(); species.loci.len()],
            tapes: vec![Vec::new(); species.tapes.len()],
            heritage: Heritage::is_kept_by(species).then(Vec::new),
        }
    }

    pub fn resize(&mut self, rows: usize) {
        self.entries.resize(rows, NO_ROW);
    }

    pub fn conceive(&mut self, all: &Individuals, [female, male]: [usize; 2]) {
        let entry = self.fathers.len().min(self.entries[female] as usize);
        self.entries[female] = entry as u32;
        put(&mut self.fathers, entry, (all.id[male], all.generation[male]));
        self.genes.iter_mut().zip(&all.genes).for_each(|(held, genes)| put(held, entry, genes[male]));
        self.tapes.iter_mut().zip(&all.tapes).for_each(|(held, tapes)| put(held, entry, tapes[male]));
        if let Some(held) = &mut self.heritage {
            put(held, entry, all.heritage.get(male).unwrap_or_default());
        }
    }

    pub fn id(&self, female: usize) -> u64 {
        self.fathers[self.entries[female] as usize].0
    }

    /// Returns his number among the fathers. `male` is his row, if he still has one.
    pub fn add_to(&self, fathers: &mut Fathers, female: usize, male: u32) -> u32 {
        let entry = self.entries[female] as usize;
        let heritage = self.heritage.as_ref().map(|held| held[entry].clone());
        fathers.add(male, self.fathers[entry], (&self.genes, &self.tapes, entry), heritage)
    }

    /// `pregnant` is for the rows as they are after the move.
    pub fn move_rows(&mut self, moves: RowMove, pregnant: impl Pregnancies) {
        moves.apply(&mut self.entries);
        if let RowMove::Reorder(_) = moves {
            let kept = Vec::from_iter(of_the_pregnant(pregnant.clone(), self.entries.iter().copied()));
            let moves = RowMove::Reorder(&kept);
            moves.apply(&mut self.fathers);
            self.genes.iter_mut().for_each(|column| moves.apply(column));
            self.tapes.iter_mut().for_each(|column| moves.apply(column));
            self.heritage.iter_mut().for_each(|column| moves.apply(column));
            self.number(pregnant);
        }
    }

    /// Gives the pregnant the entries in order.
    fn number(&mut self, pregnant: impl Pregnancies) {
        let mut entries = 0..;
        self.entries.clear();
        self.entries.extend(pregnant.map(|own| own.then(|| entries.next()).flatten().unwrap_or(NO_ROW)));
    }

    fn by_row<'a, T>(
        &self,
        pregnant: impl Pregnancies,
        column: &'a [T],
    ) -> impl Iterator<Item = Option<&'a T>> {
        pregnant.zip(&self.entries).map(|(is_pregnant, &entry)| is_pregnant.then(|| &column[entry as usize]))
    }

    pub fn save(&self, all: &Individuals, pregnant: impl Pregnancies, writer: &mut Writer) {
        writer.column("mating.sire", self.by_row(pregnant.clone(), &self.fathers));
        if let Some(held) = &self.heritage {
            writer.column("mating.heritage", self.by_row(pregnant.clone(), held));
            if all.heritage.genomes.is_some() {
                let his = self.by_row(pregnant.clone(), held).map(|own| own?.chromosomes.as_ref());
                Genomes::save_column("mating.genome", his.collect(), writer);
            }
        }
        for (locus, genes) in self.genes.iter().enumerate() {
            writer.column(format_args!("mating.genes.{locus}"), self.by_row(pregnant.clone(), genes));
        }
        for (gene, tapes) in self.tapes.iter().enumerate() {
            writer.column(format_args!("mating.tapes.{gene}"), self.by_row(pregnant.clone(), tapes));
        }
    }

    pub fn load(
        &mut self,
        all: &Individuals,
        pregnant: impl Pregnancies,
        reader: &mut Reader,
    ) -> Result<(), SnapshotError> {
        fn held<T: Default>(pregnant: &impl Pregnancies, column: Vec<Option<T>>) -> Vec<T> {
            of_the_pregnant(pregnant.clone(), column).map(Option::unwrap_or_default).collect()
        }

        self.fathers = held(&pregnant, reader.column("mating.sire")?);
        for (locus, genes) in self.genes.iter_mut().enumerate() {
            *genes = held(&pregnant, reader.column(format_args!("mating.genes.{locus}"))?);
        }
        for (gene, (tapes, own)) in self.tapes.iter_mut().zip(&all.tapes).enumerate() {
            let his =
                reader.column::<Option<Tape>>(format_args!("mating.tapes.{gene}"))?.into_iter().zip(own);
            *tapes = of_the_pregnant(pregnant.clone(), his).map(|(his, &own)| his.unwrap_or(own)).collect();
        }
        if let Some(usual) = all.heritage.get(0) {
            let is_valid =
                |his: &Option<Heritage>| his.as_ref().is_none_or(|his| his.shape() == usual.shape());
            self.heritage = Some(held(&pregnant, reader.checked("mating.heritage", is_valid)?));
        }
        if let Some(genomes) = &all.heritage.genomes {
            let his = of_the_pregnant(pregnant.clone(), genomes.load_column("mating.genome", reader)?);
            self.heritage
                .iter_mut()
                .flatten()
                .zip(his)
                .for_each(|(heritage, his)| heritage.chromosomes = his);
        }
        self.number(pregnant);
        Ok(())
    }
}
