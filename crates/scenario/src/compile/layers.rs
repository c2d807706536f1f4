//! The `[layers]` table to the model's layers.

use ecotone_engine::{Expression, Input, Layer, LayerKind, MAX_DIFFUSION_STEPS, Surface};

use super::language::{Language, Scope, Subject};
use crate::diagnostic::Diagnostic;
use crate::place::Place;
use crate::settings::{Code, CodeOr, LayerSettings};

pub(super) fn compile(language: &Language, root: &Place) -> Result<Vec<Layer>, Diagnostic> {
    let (settings, mut layers) = (language.names.settings, Vec::new());
    for (name, own) in &language.layers {
        let place = root.at("layers").at(name);
        let kind = match &own.value {
            Some(_) if [&own.start, &own.next, &own.spread, &own.fade].iter().any(|key| key.is_some()) => {
                return Err(place.fault(
                    "a layer with a `value` is worked out afresh, so it has no past to start, spread or fade",
                    "write `start` or `next` in its place",
                ));
            }
            Some(value) => {
                let is_short = settings
                    .layers
                    .iter()
                    .any(|(other, own)| other == *name && matches!(own, CodeOr::Code(_)));
                derived(
                    language.expression(
                        value,
                        Scope::of(Subject::Point),
                        &if is_short { place } else { place.at("value") },
                    )?,
                    &layers,
                )
            }
            None => kept(language, own, &place)?,
        };
        layers.push(Layer { name: (*name).to_owned(), cell: own.cell.map(|cell| cell.0 as f32), kind });
    }
    Ok(layers)
}

fn derived(value: Expression, earlier: &[Layer]) -> LayerKind {
    let changes = |input: Input| match input {
        Input::Ground(Surface::Layer(other)) => !matches!(earlier[other].kind, LayerKind::Fixed(_)),
        _ => matches!(input, Input::Tick | Input::Alive(_)),
    };
    if value.term().reads(&changes) { LayerKind::Derived(value) } else { LayerKind::Fixed(value) }
}

fn kept(language: &Language, own: &LayerSettings, place: &Place) -> Result<LayerKind, Diagnostic> {
    let rate = |code: &Option<Code>, key: &str| {
        let Some(code) = code else { return Ok(0.0) };
        let rate = language
            .rate(code, Scope::of(Subject::Nothing), &place.at(key))?
            .term()
            .constant()
            .map(|rate| rate as f32);
        rate.filter(|rate| (0.0..f32::INFINITY).contains(rate)).ok_or_else(|| {
            place.at(key).fault("this is negative, or too great", "give a finite number from 0 up")
        })
    };
    let (spread, scope) = (rate(&own.spread, "spread")?, Scope::of(Subject::Point));
    let steps = Layer::diffusion_steps(
        spread,
        own.cell.map_or(language.names.settings.map.cell(), |cell| cell.0) as f32,
    );
    if steps > MAX_DIFFUSION_STEPS {
        let cause = format!(
            "this would take {steps:.0} steps of diffusion in each tick, over the limit of {MAX_DIFFUSION_STEPS}"
        );
        return Err(place.at("spread").fault(cause, "lower it, or give the layer a larger `cell`"));
    }
    Ok(LayerKind::Kept {
        start: language.expression(own.start.as_ref().unwrap_or(&"0".into()), scope, &place.at("start"))?,
        next: language.optional(&own.next, scope, place, "next")?,
        spread,
        fade: rate(&own.fade, "fade")?,
    })
}
