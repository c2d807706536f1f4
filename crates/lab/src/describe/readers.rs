//! Which expressions read something of a species: its own, and those of any that perceives it or sums over it.

use ecotone_engine::{Expression, Input, Model, Species, Term};

/// The expressions that bear on a run and read an input of a species.
pub fn readers(model: &Model, kind: usize, input: Input) -> impl Iterator<Item = &Expression> {
    model.species.iter().enumerate().flat_map(move |(reader, species)| {
        species.expressions().filter(move |own| {
            let other = other_of(species, reader, own);
            reads(model, own.term(), [Some(reader), other], (kind, input))
        })
    })
}

/// Whom `other` stands for outside a fold: in a sense's filter the one perceived, and else the mother.
fn other_of(species: &Species, kind: usize, expression: &Expression) -> Option<usize> {
    let mut targets = species.senses.iter().flat_map(|sense| &sense.targets);
    let filtered =
        targets.find(|target| target.filter.as_ref().is_some_and(|own| std::ptr::eq(own, expression)));
    filtered.map_or(Some(kind), |target| target.source.species())
}

fn reads(model: &Model, term: &Term, [own, other]: [Option<usize>; 2], wanted: (usize, Input)) -> bool {
    match (term, own) {
        (_, None) => false,
        (&Term::Read(input), Some(own)) => (own, input) == wanted,
        (Term::Across(_, kind, part), _) => reads(model, part, [Some(*kind), None], wanted),
        (Term::Other(part), _) => reads(model, part, [other, None], wanted),
        (Term::Over(_, sense, parts), Some(kind)) => {
            let mut pairs = parts.iter().zip(&model.species[kind].senses[*sense].targets);
            pairs.any(|(part, target)| reads(model, part, [own, target.source.species()], wanted))
        }
        _ => term.parts().iter().any(|part| reads(model, part, [own, other], wanted)),
    }
}
