//! What an animal perceives, keeps and gives out, for a species that declares any of that.

use ecotone_engine::mechanisms::hazards::Hazards;
use ecotone_engine::{AnimalView, Expression, Input, Percept, Role, Species, Vec2};

use super::Inspector;
use crate::protocol::{Mind, Nearest, SenseRow, Wiring};

impl Inspector<'_> {
    pub(super) fn mind(self, animal: AnimalView) -> Option<Mind> {
        let species = animal.species();
        // A fixed time limit is an expression without a text.
        if species.senses.is_empty() && species.expressions().all(|own| own.text.is_empty()) {
            return None;
        }
        let held = |role: Role| {
            let variables = species.variables.iter().enumerate().filter(move |(_, own)| own.role == role);
            variables.map(move |(number, own)| (own.name.clone(), animal.variable(number)))
        };

        // They are worked out together, since each question has to index the animal's neighbours afresh.
        let (percepts, hazards) = (percepts(species), species.get().map_or(&[][..], |Hazards(own)| own));
        let radii = species.senses.iter().filter_map(|sense| sense.within.as_ref());
        let asked = percepts.iter().chain(hazards.iter().map(|(_, rate)| rate)).chain(radii);
        let values = self.simulation.evaluate_for(animal, &Vec::from_iter(asked));
        let (perceived, rest) = values.split_at(percepts.len());
        let (rates, radii) = rest.split_at(hazards.len());

        let mut radii = radii.iter().copied();
        let senses = species.senses.iter().zip(perceived.as_chunks().0);
        let senses = senses.map(|(sense, &[count, distance, bearing])| SenseRow {
            name: sense.name.clone(),
            count: finite(count),
            radius: sense.within.as_ref().and_then(|_| finite(radii.next()?)),
            nearest: finite(distance).zip(finite(bearing)).map(|(distance, bearing)| {
                let direction = Vec2::from_angle(bearing as f32).rotate(animal.heading());
                Nearest { distance, bearing, at: (animal.position() + direction * distance as f32).into() }
            }),
        });
        let (model, tick) = (self.simulation.model(), self.scenario.clock().time(1));
        let hazards = hazards.iter().zip(rates).map(|((cause, _), &rate)| {
            (model.cause_name(*cause).to_owned(), finite(if rate < 0.0 { 0.0 } else { rate / tick }))
        });
        Some(Mind {
            rules: (0..species.mind.len()).map(|number| self.rule_row(animal, number)).collect(),
            senses: senses.collect(),
            memories: held(Role::Memory).map(|(name, value)| (name, finite(value))).collect(),
            signals: held(Role::Signal).collect(),
            hazards: hazards.collect(),
            network: self.wiring(animal),
        })
    }

    fn wiring(self, animal: AnimalView) -> Option<Wiring> {
        let species = animal.species();
        let (network, thought) = (species.network.as_ref()?, self.simulation.thought(animal)?);
        let links = thought.connections.iter();
        Some(Wiring {
            inputs: network.inputs.iter().map(|input| input.text.clone()).collect(),
            outputs: species.variables[network.outputs.clone()].iter().map(|own| own.name.clone()).collect(),
            activations: thought.neurons.iter().map(|&own| own.is_finite().then_some(own)).collect(),
            links: links.map(|own| (own.from.map(|from| from as u16), own.to as u16, own.weight)).collect(),
        })
    }
}

/// For each sense: its count, its distance and its bearing.
fn percepts(species: &Species) -> Vec<Expression> {
    let of_sense = |sense: usize| {
        [Percept::Count, Percept::Distance, Percept::Bearing]
            .map(|percept| Expression::new(Input::Sense(sense, percept).into(), String::new(), String::new()))
    };
    (0..species.senses.len()).flat_map(of_sense).collect()
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}
