//! Gives each name and call in a tree its meaning.

use ecotone_engine::{Binary, Fold, Input, Relation, Surface, Term, Unary};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::functions::{FUNCTIONS, Function, arguments_of, name_of};
use super::scope::{Entry, Language, Meaning, Scope, Subject};
use super::syntax::{self, Syntax, offset_in};
use super::words::{member, of_pairs};
use crate::diagnostic::{Diagnostic, nearest_word, suggest};
use crate::limits::{MAX_DEPTH, MAX_OPERATIONS};
use crate::place::Place;

/// The work on one setting, with the definitions that it reads.
pub(super) struct Resolver<'l, 'a> {
    language: &'l Language<'a>,
    /// The definitions that are being read.
    open: Vec<(usize, String)>,
    operations: usize,
    depth: usize,
}

/// A text, where it stands, and what it can name there.
#[derive(Clone, Copy)]
struct Site<'s> {
    text: &'s str,
    place: &'s Place<'s>,
    scope: Scope,
}

impl Site<'_> {
    /// `word` must be a slice of the text.
    fn fault(&self, word: &str, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.place.blame(Diagnostic::new(cause).remedy(remedy).inside(self.text, offset_in(self.text, word)))
    }

    fn with(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }
}

impl<'l, 'a> Resolver<'l, 'a> {
    pub fn new(language: &'l Language<'a>) -> Self {
        Self { language, open: Vec::new(), operations: 0, depth: 0 }
    }

    pub fn text(&mut self, text: &str, scope: Scope, place: &Place) -> Result<Term, Diagnostic> {
        let tree = syntax::parse(text).map_err(|fault| place.blame(fault))?;
        self.term(&tree, Site { text, place, scope })
    }

    fn term(&mut self, tree: &Syntax, site: Site) -> Result<Term, Diagnostic> {
        (self.operations, self.depth) = (self.operations + 1, self.depth + 1);
        if self.operations > MAX_OPERATIONS || self.depth > MAX_DEPTH {
            let cause = format!(
                "with its definitions written out, an expression may have {MAX_OPERATIONS} parts, {MAX_DEPTH} deep"
            );
            return Err(site.place.fault(cause, "keep a part of it in a `memory`"));
        }
        let term = match tree {
            Syntax::Number(number) => Term::Number(*number),
            Syntax::Name(name) => self.name(name, site)?,
            Syntax::Call(name, arguments) => self.call(name, arguments, site)?,
            Syntax::Unary(operator, a) => Term::unary(*operator, self.term(a, site)?),
            Syntax::Binary(operator, parts) => {
                Term::binary(*operator, self.term(&parts[0], site)?, self.term(&parts[1], site)?)
            }
        };
        self.depth -= 1;
        Ok(term)
    }

    fn name(&mut self, name: &str, site: Site) -> Result<Term, Diagnostic> {
        let Scope { subject, other, has_senses } = site.scope;
        if let Some((word, other)) = other
            && let Some(rest) = name.strip_prefix(word).and_then(|rest| rest.strip_prefix('.'))
        {
            let scope = Scope { has_senses: false, ..Scope::of(other) };
            return Ok(Term::Other(Box::new(self.name(rest, site.with(scope))?)));
        }
        let (entries, of_pair) =
            (self.language.entries(subject)?, of_pairs().into_iter().find(|own| own.name == name));
        // The trait `cloning.distance` goes by its last part only outside a sense.
        let own = entries
            .iter()
            .find(|own| own.name == name)
            .filter(|own| !(own.is_alias && other.is_some() && of_pair.is_some()));
        let meaning = match (own, &of_pair) {
            (Some(own), _) => own.meaning.clone(),
            (None, Some(own)) if other.is_some() => own.meaning.clone(),
            _ => return Err(self.unknown(name, &entries, of_pair.is_some(), site)),
        };
        let kind = if let Subject::Species(kind) = subject { kind } else { 0 };
        match meaning {
            Meaning::Term(Term::Read(Input::Sense(..))) if !has_senses => Err(nested_sense(name, site)),
            Meaning::Term(term) => {
                if term == Input::Between(Relation::Relatedness).into() {
                    self.language.related.borrow_mut().insert(kind);
                }
                Ok(term)
            }
            Meaning::Attribute(attribute, term) => {
                let cause = format!("`{}` has no `{name}`", self.language.names.species[kind].1);
                let fault =
                    site.fault(name, cause, "switch on the table that gives it one, or read something else");
                self.language.assumed.borrow_mut().push((kind, attribute, fault));
                Ok(term)
            }
            Meaning::Definition => self.definition(kind, name, site),
        }
    }

    fn definition(&mut self, kind: usize, name: &str, site: Site) -> Result<Term, Diagnostic> {
        let (table, species, animal) = self.language.names.species[kind];
        if self.open.contains(&(kind, name.to_owned())) {
            return Err(site.fault(
                name,
                format!("`{name}` is defined by itself, in a circle"),
                "a value that builds on its own past is a `memory`",
            ));
        }
        let code = animal.define.iter().find(|(own, _)| *own == name).map_or("", |(_, code)| &code.0);
        self.open.push((kind, name.to_owned()));
        // Its own draws are those of the animal, whoever it is looking at.
        let term = self.text(
            code,
            Scope { other: None, ..site.scope },
            &self.language.root.at(table).at(species).at("define").at(name),
        )?;
        self.open.pop();
        Ok(if site.scope.other.is_some() { Term::Alone(Box::new(term)) } else { term })
    }

    fn unknown(&self, name: &str, entries: &[Entry], is_of_pair: bool, site: Site) -> Diagnostic {
        let head = name.split('.').next().unwrap_or(name);
        if is_of_pair || head == "other" {
            return site.fault(
                name,
                format!("`{name}` has a meaning only within a sense"),
                "use it in a sense's `where`, a rule's `weight`, or such as `mean(SENSE, ...)`. Over `all.SPECIES`, leave `other.` out",
            );
        }
        if ["mother", "father"].contains(&head) && name != head {
            let remedy =
                "only a memory's `newborn` can read `mother.NAME`. What comes from both parents is a gene";
            return site.fault(name, format!("`{name}` cannot be read here"), remedy);
        }
        if ["s", "min", "h", "tick", "step"].contains(&name)
            && site.text[..offset_in(site.text, name)].trim_end().ends_with('/')
        {
            return site.fault(
                name,
                "an expression takes no units",
                "a rate is per the scenario's own unit of time: leave the unit out",
            );
        }
        if crate::calendar::WORDS.iter().any(|(own, _)| *own == name)
            && site.scope.subject != Subject::Nothing
        {
            return site.fault(name, format!("`{name}` needs days and years"), "add a table [calendar]");
        }
        if head == "patch"
            && let Err(fault) = self.patches(name, site)
        {
            return fault;
        }
        let mut cause = format!("there is nothing named `{name}`");
        if let Subject::Species(kind) = site.scope.subject {
            let catalogue = self.language.vocabulary(kind).ok().map(|own| &own.catalogue);
            if let Some(fault) = catalogue.and_then(|catalogue| catalogue.why_unreadable(name)) {
                return site.place.blame(fault.inside(site.text, offset_in(site.text, name)));
            }
            cause = format!(
                "`{}` has no trait, gene, memory or other value named `{name}`",
                self.language.names.species[kind].1
            );
        }
        let known = || entries.iter().map(|own| own.name.as_str());
        let members = Vec::from_iter(
            known().filter(|own| own.strip_prefix(head).is_some_and(|rest| rest.starts_with('.'))),
        );
        let remedy = match (nearest_word(name, if members.is_empty() { known().collect() } else { members.clone() }), site.scope.subject) {
            _ if FUNCTIONS.iter().any(|(call, ..)| name_of(call) == name) => format!("it is a function: write `{name}(...)`"),
            (Some(nearest), _) if name != head || members.is_empty() => format!("did you mean `{nearest}`?"),
            _ if !members.is_empty() => format!("choose from: {}", members.join(", ")),
            (_, Subject::Nothing) => "only numbers and parameters can be used here".to_owned(),
            (_, Subject::Item) => "of a plant or a carcass, an expression can read `food`, `id`, `x` and `y`".to_owned(),
            (_, Subject::Point) => "declare it in [parameters] or [layers]. A cell has `x`, `y`, `height` and `land`, but nothing of an animal".to_owned(),
            _ => "declare it in [parameters], or as a `memory`, a gene or a `define` of the species".to_owned(),
        };
        site.fault(name, cause, remedy)
    }

    fn call(&mut self, name: &str, arguments: &[Syntax], site: Site) -> Result<Term, Diagnostic> {
        let Some(&(call, function, _)) = FUNCTIONS.iter().find(|(call, ..)| name_of(call) == name) else {
            return Err(site.fault(
                name,
                format!("there is no function `{name}`"),
                suggest(name, FUNCTIONS.map(|(call, ..)| name_of(call))),
            ));
        };
        let takes_more = matches!(function, Function::Extreme(..) | Function::ByAge) && arguments.len() > 2;
        if arguments.len() != arguments_of(call) && !takes_more {
            let cause = format!(
                "`{name}` takes {}, and is given {}",
                crate::wording::counted(arguments_of(call) as i64, "argument"),
                arguments.len()
            );
            return Err(site.fault(name, cause, format!("write `{call}`")));
        }
        if let (Function::Over(fold) | Function::Extreme(_, fold), [Syntax::Name(group), value]) =
            (function, arguments)
            && let Some(kind) = self.population(group, site)?
        {
            if fold == Fold::Nearest {
                return Err(site.fault(
                    group,
                    "`nearest` needs a sense",
                    "declare one with a large `within`",
                ));
            }
            let scope = Scope { has_senses: false, ..Scope::species(kind) };
            return Ok(Term::Across(fold, kind, Box::new(self.term(value, site.with(scope))?)));
        }
        let sense = self.sense(arguments.first(), site);
        if let (Function::Over(fold @ (Fold::Sum | Fold::Mean)), [Syntax::Name(group), value], None) =
            (function, arguments, sense)
            && group.split('.').next() == Some("patch")
        {
            return self.in_patch(fold, group, value, site);
        }
        match (function, sense) {
            (Function::Over(fold) | Function::Extreme(_, fold), Some(sense)) if !takes_more => {
                return Ok(Term::Over(fold, sense.1, self.over(sense, name, &arguments[1], site)?));
            }
            (Function::Best, Some(sense)) => {
                let mut terms = self.over(sense, name, &arguments[1], site)?;
                terms.extend(self.over(sense, name, &arguments[2], site)?);
                return Ok(Term::Over(Fold::Best, sense.1, terms));
            }
            (Function::Rank, Some(sense)) => return self.rank(sense, name, &arguments[1], site),
            (Function::Over(_) | Function::Best | Function::Rank, None) => {
                return Err(self.no_sense(name, &arguments[0], site));
            }
            (Function::Optional, _) => {
                let Syntax::Name(wanted) = &arguments[0] else {
                    return Err(site.fault(
                        name,
                        "`optional` needs a plain name first",
                        "put more than a name in a `define`",
                    ));
                };
                let otherwise = self.term(&arguments[1], site)?;
                return if self.is_known(wanted, site.scope)? {
                    self.name(wanted, site)
                } else {
                    Ok(otherwise)
                };
            }
            _ => {}
        }
        let mut terms = arguments
            .iter()
            .map(|argument| self.term(argument, site))
            .collect::<Result<Vec<_>, _>>()?
            .into_iter();
        let key = xxh3_64_with_seed(site.place.path.join(".").as_bytes(), offset_in(site.text, name) as u64);
        let mut next = || terms.next().unwrap_or(Term::Number(0.0));
        Ok(match function {
            Function::One(operator) => Term::unary(operator, next()),
            Function::Two(operator) => Term::binary(operator, next(), next()),
            Function::Extreme(operator, _) => {
                (1..arguments.len()).fold(next(), |a, _| Term::binary(operator, a, next()))
            }
            Function::If => Term::choice([next(), next(), next()]),
            Function::Clamp => {
                Term::binary(Binary::Ceiling, Term::binary(Binary::Floor, next(), next()), next())
            }
            Function::Random | Function::Normal if site.scope.subject == Subject::Nothing => {
                return Err(site.fault(
                    name,
                    "this is worked out once, so it cannot draw",
                    "use numbers and parameters",
                ));
            }
            Function::ByAge => {
                let entries = self.language.entries(site.scope.subject)?;
                let Some(Meaning::Term(age) | Meaning::Attribute(_, age)) =
                    entries.iter().find(|own| own.name == "age").map(|own| own.meaning.clone())
                else {
                    return Err(site.fault(name, "only an animal has an age", "use it in a species"));
                };
                let step = self.language.age_step(site.scope.subject)?;
                let values = Vec::from_iter((1..=arguments.len()).map(|until| (next(), step * until as f64)))
                    .into_iter()
                    .rev();
                let by_age = values.reduce(|(older, _), (value, until)| {
                    // The margin is for ticks that binary fractions do not hold exactly.
                    (
                        Term::choice([
                            Term::binary(Binary::Less, age.clone(), (until - 1e-9).into()),
                            value,
                            older,
                        ]),
                        until,
                    )
                });
                by_age.map_or(Term::Number(0.0), |(term, _)| term)
            }
            Function::Total => match next() {
                Term::Read(Input::Ground(Surface::Layer(layer))) => {
                    Input::PatchTotal(self.patches(name, site)?.0, layer).into()
                }
                _ => {
                    return Err(site.fault(
                        name,
                        "`total` needs the name of a layer",
                        "make the expression a layer, under [layers]",
                    ));
                }
            },
            Function::Random => Input::Uniform(key).into(),
            Function::Normal => Input::Normal(key).into(),
            _ => self.sample(name, function, [next(), next(), next()], site)?,
        })
    }

    /// The layer of the subject's patches, and its species.
    fn patches(&self, word: &str, site: Site) -> Result<(usize, usize), Diagnostic> {
        let kind = if let Subject::Species(kind) = site.scope.subject { Some(kind) } else { None };
        let found = kind.and_then(|kind| Some((self.language.patches(kind)?, kind)));
        found.ok_or_else(|| {
            site.fault(
                word,
                format!("`{word}` needs a species that has patches"),
                "name their layer in the species' `patches`",
            )
        })
    }

    /// A sum or a mean over `patch` or `patch.SPECIES`.
    fn in_patch(&mut self, fold: Fold, group: &str, value: &Syntax, site: Site) -> Result<Term, Diagnostic> {
        let (layer, own) = self.patches(group, site)?;
        let known =
            Vec::from_iter(self.language.names.species.iter().map(|(_, own, _)| member("patch", own)));
        let kind = known.iter().position(|own| own == group).or((group == "patch").then_some(own));
        let kind = kind.ok_or_else(|| {
            site.fault(
                group,
                format!("`{group}` names no species"),
                suggest(group, known.iter().map(String::as_str)),
            )
        })?;
        let sum = |term: Term| Term::InPatch(layer, kind, Box::new(term));
        let total = sum(self.term(value, site.with(Scope { has_senses: false, ..Scope::species(kind) }))?);
        Ok(if fold == Fold::Mean {
            total / Term::binary(Binary::Floor, sum(1.0.into()), 1.0.into())
        } else {
            total
        })
    }

    /// `at` or `ahead`.
    fn sample(
        &self,
        name: &str,
        function: Function,
        [layer, first, second]: [Term; 3],
        site: Site,
    ) -> Result<Term, Diagnostic> {
        let Term::Read(Input::Ground(surface)) = layer else {
            return Err(site.fault(
                name,
                format!("`{name}` needs a layer first"),
                "name a layer, `height`, `land` or `biomes.NAME`",
            ));
        };
        if matches!(function, Function::At) {
            return Ok(Term::At(surface, Box::new([first, second])));
        }
        if !matches!(site.scope.subject, Subject::Species(_)) {
            return Err(site.fault(name, "only an animal has a heading", "use `at(LAYER, x, y)`"));
        }
        let [cosine, sine] = [Unary::Cos, Unary::Sin].map(|operator| Term::unary(operator, second.clone()));
        let [east, south] = ["heading_x", "heading_y"]
            .map(|word| Term::from(Input::Attribute(self.language.attribute(word))));
        let [x, y] = [0, 1].map(|axis| Term::from(Input::Coordinate(axis)));
        let x = x + (east.clone() * cosine.clone() - south.clone() * sine.clone()) * first.clone();
        Ok(Term::At(surface, Box::new([x, y + (south * cosine + east * sine) * first])))
    }

    /// The species, if a name is `all.SPECIES`.
    fn population(&self, name: &str, site: Site) -> Result<Option<usize>, Diagnostic> {
        let is_sense = self.sense(Some(&Syntax::Name("all")), site).is_some();
        if !name.starts_with("all.") || is_sense || site.scope.subject == Subject::Nothing {
            return Ok(None);
        }
        let known = Vec::from_iter(self.language.names.species.iter().map(|(_, own, _)| member("all", own)));
        let unknown = || {
            site.fault(
                name,
                format!("there is no species `{}`", &name["all.".len()..]),
                suggest(name, known.iter().map(String::as_str)),
            )
        };
        known.iter().position(|own| own == name).map(Some).ok_or_else(unknown)
    }

    /// The species and the sense, if an argument is the name of one.
    fn sense(&self, argument: Option<&Syntax>, site: Site) -> Option<(usize, usize)> {
        let (Some(Syntax::Name(name)), Subject::Species(kind)) = (argument, site.scope.subject) else {
            return None;
        };
        Some((kind, self.language.names.species[kind].2.senses.position(name)?))
    }

    fn no_sense(&self, function: &str, argument: &Syntax, site: Site) -> Diagnostic {
        let senses = if let Subject::Species(kind) = site.scope.subject {
            self.language.names.species[kind].2.senses.names().collect()
        } else {
            Vec::new()
        };
        match argument {
            Syntax::Name(name) if self.language.names.species.iter().any(|(_, own, _)| own == name) => site
                .fault(
                    name,
                    format!("there is no sense `{name}`"),
                    format!("for the whole species, write `all.{name}`"),
                ),
            Syntax::Name(name) if !senses.is_empty() => {
                site.fault(name, format!("there is no sense `{name}`"), suggest(name, senses))
            }
            _ => site.fault(
                function,
                format!("`{function}` needs the name of a sense first"),
                "declare one, such as `senses.near = { of = [\"rabbit\"] }`",
            ),
        }
    }

    fn is_known(&mut self, name: &str, Scope { subject, other, .. }: Scope) -> Result<bool, Diagnostic> {
        let of_other =
            other.and_then(|(word, other)| Some((name.strip_prefix(word)?.strip_prefix('.')?, other)));
        let (name, subject) = of_other.unwrap_or((name, subject));
        // A species has a meter only if it has that meter's traits.
        let name = if ["hunger", "thirst", "health"].contains(&name) {
            format!("{name}.capacity")
        } else {
            name.to_owned()
        };
        Ok(self.language.entries(subject)?.iter().any(|own| own.name == name))
    }

    /// One more than the number of those who come before it.
    fn rank(
        &mut self,
        (kind, sense): (usize, usize),
        name: &str,
        value: &Syntax,
        site: Site,
    ) -> Result<Term, Diagnostic> {
        if !site.scope.has_senses {
            return Err(nested_sense(name, site));
        }
        let (id, mut terms) = (Term::from(Input::Attribute(self.language.attribute("id"))), Vec::new());
        for source in &self.language.vocabulary(kind)?.sources[sense] {
            let other = source
                .species()
                .ok_or_else(|| site.fault(name, "only animals have a rank", "name a sense of animals"))?;
            let mut read = |kind: usize| {
                self.term(value, site.with(Scope { has_senses: false, ..Scope::species(kind) }))
            };
            let (own, theirs) = (Term::Alone(Box::new(read(kind)?)), Term::Other(Box::new(read(other)?)));
            let is_earlier = Term::binary(Binary::Less, Term::Other(Box::new(id.clone())), id.clone());
            let [wins_tie, wins] = [Binary::AtLeast, Binary::Greater]
                .map(|test| Term::binary(test, theirs.clone(), own.clone()));
            terms.push(Term::choice([is_earlier, wins_tie, wins]));
        }
        Ok(Term::Over(Fold::Sum, sense, terms) + 1.0)
    }

    /// A value for each kind that a sense perceives.
    fn over(
        &mut self,
        (kind, sense): (usize, usize),
        name: &str,
        value: &Syntax,
        site: Site,
    ) -> Result<Vec<Term>, Diagnostic> {
        if !site.scope.has_senses {
            return Err(nested_sense(name, site));
        }
        let sources = &self.language.vocabulary(kind)?.sources[sense];
        sources.iter().map(|&source| self.term(value, site.with(site.scope.towards(source)))).collect()
    }
}

fn nested_sense(word: &str, site: Site) -> Diagnostic {
    site.fault(
        word,
        "a sense cannot be used within a sense, within `all` or `patch`, or by one who is dispersing",
        "keep the value in a `memory`, and read that",
    )
}
