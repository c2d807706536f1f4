//! The findings in a few sentences, at the top of the page.

use ecotone_lab::findings::{ArmFindings, GeneFindings, estimate, losses, observed_estimate, percent};
use ecotone_scenario::wording::list;

use ecotone_lab::statistics::Estimate;

use super::super::html::{Html, caution, html};
use super::Sheet;
use super::curves::MAX_ARMS_DRAWN;

impl Sheet<'_> {
    pub(super) fn answers(&self) -> Html {
        let (plan, arms) = (&self.results.experiment.plan, &self.results.findings.arms);
        let shown = arms.iter().enumerate().take(MAX_ARMS_DRAWN).filter(|(_, arm)| arm.runs > 0);
        let items = shown.map(|(position, arm)| {
            let sentences =
                [self.risk(arm), self.numbers(arm), observations(arm), selection(arm), self.strongest(arm)];
            let role = if position == plan.control && arms.len() > 1 && plan.sampling.is_none() {
                " (the control)"
            } else {
                ""
            };
            let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
            html!("<li><b>{label}</b>{role}. {text}</li>", label = self.arm_label(position), role, text)
        });
        let cautions = self.results.omissions().into_iter().map(|note| caution(&note));
        html!(
            "<ul class='fates'>{items}</ul>{cautions}",
            items = Html::from_iter(items),
            cautions = Html::from_iter(cautions)
        )
    }

    fn risk(&self, arm: &ArmFindings) -> Option<String> {
        let risk = arm.any_extinction.as_ref()?;
        let against = risk.probability.against_control.map(|difference| {
            let verdict = if difference.excludes_zero() { "" } else { ", so no difference is shown" };
            format!(" Against the control that is {} points{verdict}.", percent(Some(difference), true))
        });
        let sooner = risk.time_survived.against_control.filter(|difference| difference.excludes_zero());
        let against = against.map(|against| match sooner {
            Some(_) => format!(
                "{against} The time until a species is gone for good differs by {} {}.",
                estimate(sooner, true),
                self.results.unit
            ),
            None => against,
        });
        let own = risk.probability.own.map(|own| format!("; a risk of {}", percent(Some(own), false)));
        Some(format!(
            "Runs that ended without some species: {}{}.{}",
            losses(risk),
            own.unwrap_or_default(),
            against.unwrap_or_default()
        ))
    }

    fn numbers(&self, arm: &ArmFindings) -> Option<String> {
        let animals = arm.species.iter().filter(|species| self.results.catalogue.is_subject(&species.name));
        let compared: Vec<_> = animals
            .filter_map(|species| Some((&species.name, species.mean_alive.against_control?)))
            .collect();
        let clear = compared.iter().filter(|(_, difference)| difference.excludes_zero());
        let clear =
            list(clear.map(|(name, difference)| format!("{name} by {}", estimate(Some(*difference), true))));
        (!compared.is_empty()).then(|| match clear.as_str() {
            "" => "No mean number differs clearly from the control's.".to_owned(),
            _ => format!("Mean numbers differ from the control's for {clear}."),
        })
    }

    fn strongest(&self, arm: &ArmFindings) -> Option<String> {
        let of_outputs = arm
            .sensitivity
            .chunk_by(|a, b| a.output == b.output)
            .filter(|all| self.results.catalogue.shows(&all[0].output));
        let strongest = of_outputs.filter_map(|all| {
            let weighed = all.iter().filter_map(|found| {
                Some((
                    found,
                    ["total", "mu_star", "rank_correlation"]
                        .iter()
                        .find_map(|name| found.indices.get(name))?,
                ))
            });
            let sizes = |index: &Estimate| {
                [
                    if index.excludes_zero() { index.low.abs().min(index.high.abs()) } else { 0.0 },
                    index.low.abs().max(index.high.abs()),
                ]
            };
            let sized: Vec<_> = weighed.map(|(found, index)| (found, sizes(index))).collect();
            let stands_clear = |factor: &str, least: f64| {
                least > 0.0 && sized.iter().all(|(other, [_, most])| other.factor == factor || *most < least)
            };
            let (found, _) = sized.iter().find(|(found, [least, _])| stands_clear(&found.factor, *least))?;
            Some(format!("{} for {}", found.factor, found.output.label()))
        });
        let strongest = list(strongest);
        (!arm.sensitivity.is_empty()).then(|| match strongest.as_str() {
            "" => "No setting's index stands clear of the others'.".to_owned(),
            _ => format!("The setting whose index stands clear of the others' is {strongest}."),
        })
    }
}

fn observations(arm: &ArmFindings) -> Option<String> {
    let compared =
        Vec::from_iter(arm.observations.iter().filter_map(|own| Some((own, own.mean.against_control?))));
    let clear =
        compared.iter().filter(|(_, difference)| difference.excludes_zero()).map(|(own, difference)| {
            format!("{} “{}” by {}", own.species, own.name, observed_estimate(Some(*difference), true))
        });
    let clear = list(clear);
    (!compared.is_empty()).then(|| match clear.as_str() {
        "" => "No observation's mean over time differs clearly from the control's.".to_owned(),
        _ => format!("Means over time differ from the control's for {clear}."),
    })
}

fn selection(arm: &ArmFindings) -> Option<String> {
    let tested: Vec<_> = arm.genes.iter().filter_map(|gene| Some((gene, gene.against_neutral?))).collect();
    let name = |gene: &GeneFindings, gain: f64| {
        format!("{} {} {}", gene.species, gene.gene, if gain > 0.0 { "up" } else { "down" })
    };
    let selected: Vec<String> = tested
        .iter()
        .filter(|(_, found)| found.is_selected)
        .map(|(gene, found)| name(gene, found.alleles.value))
        .collect();
    (!tested.is_empty()).then(|| match selected.len() {
        0 if tested.iter().all(|(_, found)| found.has_too_few_runs) => {
            "There are too few runs to tell selection from drift.".to_owned()
        }
        0 => format!("In none of {} genes can selection be told from drift.", tested.len()),
        some => format!("Selection moved {some} of {} genes: {}.", tested.len(), list(selected)),
    })
}
