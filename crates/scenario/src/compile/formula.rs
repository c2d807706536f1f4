//! Reads arithmetic such as `floor((size^2 + speed^3) / 10)` into the engine's terms.

use ecotone_engine::Term;

use crate::diagnostic::{Diagnostic, suggest};

/// The most characters in a formula. This bounds its depth and its cost too.
pub const MAX_FORMULA_LENGTH: usize = 500;

const FUNCTIONS: [(&str, Term, usize); 9] = [
    ("floor", Term::Floor, 1),
    ("ceil", Term::Ceil, 1),
    ("round", Term::Round, 1),
    ("abs", Term::Abs, 1),
    ("sqrt", Term::Sqrt, 1),
    ("exp", Term::Exp, 1),
    ("ln", Term::Ln, 1),
    ("min", Term::Min, 2),
    ("max", Term::Max, 2),
];

type Lookup<'a> = &'a dyn Fn(&str) -> Result<Vec<Term>, Diagnostic>;

/// `look_up` gives the terms for a name.
pub(super) fn parse(text: &str, look_up: Lookup) -> Result<Vec<Term>, Diagnostic> {
    if text.chars().count() > MAX_FORMULA_LENGTH {
        return Err(Diagnostic::new(format!("a formula may have {MAX_FORMULA_LENGTH} characters"))
            .remedy("shorten it"));
    }
    let mut parser = Parser { rest: text, terms: Vec::new(), look_up };
    parser.sum()?;
    if parser.rest.trim().is_empty() { Ok(parser.terms) } else { Err(parser.expected("an operator")) }
}

struct Parser<'a> {
    rest: &'a str,
    terms: Vec<Term>,
    look_up: Lookup<'a>,
}

impl Parser<'_> {
    fn expected(&self, what: &str) -> Diagnostic {
        let place = match self.rest.trim() {
            "" => "at the end of the formula".to_owned(),
            rest => format!("before `{}`", rest.chars().take(20).collect::<String>()),
        };
        Diagnostic::new(format!("expected {what} {place}")).remedy(
            "a formula has numbers, traits, genes, + - * / ^, brackets and functions such as floor(x)",
        )
    }

    fn take(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn require(&mut self, symbol: &str) -> Result<(), Diagnostic> {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn chain(
        &mut self,
        operators: [(&str, Term); 2],
        operand: fn(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        operand(self)?;
        while let Some((_, term)) = operators.into_iter().find(|(symbol, _)| self.take(symbol)) {
            operand(self)?;
            self.terms.push(term);
        }
        Ok(())
    }

    fn sum(&mut self) -> Result<(), Diagnostic> {
        self.chain([("+", Term::Add), ("-", Term::Subtract)], |parser| {
            parser.chain([("*", Term::Multiply), ("/", Term::Divide)], Self::power)
        })
    }

    /// As in mathematics, `-a^2` is `-(a^2)` and `a^b^c` is `a^(b^c)`.
    fn power(&mut self) -> Result<(), Diagnostic> {
        if self.take("-") {
            self.power()?;
            self.terms.push(Term::Negate);
            return Ok(());
        }
        self.atom()?;
        if self.take("^") || self.take("**") {
            self.power()?;
            self.terms.push(Term::Power);
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<(), Diagnostic> {
        if self.take("(") {
            self.sum()?;
            return self.require(")");
        }
        let text = self.rest.trim_start();
        let is_number = text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        let ends = |&(at, letter): &(usize, char)| {
            let is_exponent_sign =
                is_number && matches!(letter, '+' | '-') && text[..at].ends_with(['e', 'E']);
            !(letter.is_alphanumeric() || matches!(letter, '_' | '.') || is_exponent_sign)
        };
        let (word, rest) = text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at));
        let number = word.parse().ok().filter(|number: &f64| is_number && number.is_finite());
        if word.is_empty() || (is_number && number.is_none()) {
            return Err(self.expected("a number or a name"));
        }
        self.rest = rest;
        if let Some(number) = number {
            self.terms.push(Term::Number(number));
        } else if self.take("(") {
            let (_, term, arguments) =
                FUNCTIONS.into_iter().find(|&(name, ..)| name == word).ok_or_else(|| {
                    Diagnostic::new(format!("there is no function `{word}`"))
                        .remedy(suggest(word, FUNCTIONS.map(|(name, ..)| name)))
                })?;
            for left in (0..arguments).rev() {
                self.sum()?;
                self.require(if left > 0 { "," } else { ")" })?;
            }
            self.terms.push(term);
        } else {
            self.terms.extend((self.look_up)(word)?);
        }
        Ok(())
    }
}
