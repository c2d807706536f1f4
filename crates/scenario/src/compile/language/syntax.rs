//! Reads the text of an expression into a tree, whose names are still only words.

use ecotone_engine::{Binary, Unary};
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{
    Infix, Prefix, alt, cut_err, delimited, eof, expression, fail, not, opt, preceded, separated, terminated,
};
use winnow::error::{ContextError, ErrMode, StrContext};
use winnow::token::{one_of, take_while};
use winnow::{ModalResult, Parser};

use crate::diagnostic::Diagnostic;

/// The most characters in an expression.
pub const MAX_FORMULA_LENGTH: usize = 500;

/// The most brackets that may be open at once in an expression.
pub const MAX_NESTING: usize = 50;

pub(super) const KEYWORDS: [&str; 3] = ["and", "or", "not"];

/// Each word is a slice of the text, so its place is known.
#[derive(Clone, Debug)]
pub(super) enum Syntax<'t> {
    Number(f64),
    Name(&'t str),
    Call(&'t str, Vec<Self>),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
}

impl<'t> Syntax<'t> {
    /// All the names in it.
    pub fn names(&self) -> Vec<&'t str> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Call(_, parts) => parts.iter().flat_map(Self::names).collect(),
            Self::Unary(_, part) => part.names(),
            Self::Binary(_, parts) => parts.iter().flat_map(Self::names).collect(),
        }
    }
}

/// The place in a text of a slice of it, in bytes.
pub(super) fn offset_in(text: &str, word: &str) -> usize {
    word.as_ptr() as usize - text.as_ptr() as usize
}

pub(crate) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn parse(text: &str) -> Result<Syntax<'_>, Diagnostic> {
    if text.chars().count() > MAX_FORMULA_LENGTH {
        return Err(Diagnostic::new(format!("an expression may have {MAX_FORMULA_LENGTH} characters"))
            .remedy("name parts of it with `define`"));
    }
    let open = text.chars().scan(0, |open: &mut isize, letter| {
        *open += isize::from(letter == '(') - isize::from(letter == ')');
        Some(*open)
    });
    if open.max() > Some(MAX_NESTING as isize) {
        return Err(
            Diagnostic::new(format!("brackets may be nested {MAX_NESTING} deep")).remedy("simplify it")
        );
    }
    terminated(whole, preceded(space, eof.context(StrContext::Label("an operator")))).parse(text).map_err(
        |error| {
            let rest = text[error.offset()..].trim_start();
            let wanted = error
                .inner()
                .context()
                .find_map(|context| if let StrContext::Label(label) = context { Some(*label) } else { None });
            let place = match rest {
                "" => "at the end".to_owned(),
                rest => format!("before `{}`", rest.chars().take(20).collect::<String>()),
            };
            let cause = format!("expected {} {place}", wanted.unwrap_or(OPERAND));
            Diagnostic::new(cause).remedy(hint(rest)).inside(text, offset_in(text, rest))
        },
    )
}

fn hint(rest: &str) -> &'static str {
    match rest.chars().next() {
        Some('<' | '>') => "write a range as `a < x and x < b`",
        Some('=') => "compare with `==`, `<=` or `>=`, and only two values at a time",
        Some('&' | '|' | '!') => "write `and`, `or` and `not`",
        Some('%') => "write a share as 0.05, and a remainder as `mod(a, b)`",
        Some(',') => "write decimals with a point, as in 1.5",
        Some('?' | ':') => "write `if(condition, a, b)`",
        Some('−' | '–' | '×' | '÷' | '≤' | '≥' | '≠') => "type operators as - * / <= >= !=",
        Some(letter) if letter.is_alphabetic() => {
            "multiply with `*`. Numbers take no unit here: times are in the scenario's own"
        }
        _ => {
            "an expression has numbers, names, + - * / ^, comparisons, `and`, `or`, `not`, brackets and functions such as min(a, b)"
        }
    }
}

const OPERAND: &str = "a number or a name";

type Input<'t> = &'t str;
type Error = ErrMode<ContextError>;

fn space(input: &mut Input) -> ModalResult<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

fn keyword<'t>(word: &'static str) -> impl Parser<Input<'t>, &'t str, Error> {
    terminated(word, not(one_of(is_in_name)))
}

/// As in mathematics, `-a^2` is `-(a^2)` and `a^b^c` is `a^(b^c)`.
fn whole<'t>(input: &mut Input<'t>) -> ModalResult<Syntax<'t>> {
    macro_rules! infix {
        ($token:expr, $side:ident $power:literal, $operator:ident) => {
            $token.value(Infix::$side($power, |_, a, b| {
                Ok(Syntax::Binary(Binary::$operator, Box::new([a, b])))
            }))
        };
    }
    let prefix = alt((
        "-".value(Prefix(12, |_, a| Ok(Syntax::Unary(Unary::Negate, Box::new(a))))),
        "+".value(Prefix(12, |_, a| Ok(a))),
        keyword("not").value(Prefix(5, |_, a| Ok(Syntax::Unary(Unary::Not, Box::new(a))))),
        fail.context(StrContext::Label(OPERAND)),
    ));
    let arithmetic = alt((
        infix!(alt(("^", "**")), Right 14, Power),
        infix!("*", Left 10, Multiply),
        infix!("/", Left 10, Divide),
        infix!("+", Left 8, Add),
        infix!("-", Left 8, Subtract),
    ));
    let logic = alt((
        infix!("<=", Neither 6, AtMost),
        infix!(">=", Neither 6, AtLeast),
        infix!("==", Neither 6, Equal),
        infix!("!=", Neither 6, Unequal),
        infix!("<", Neither 6, Less),
        infix!(">", Neither 6, Greater),
        infix!(keyword("and"), Left 3, And),
        infix!(keyword("or"), Left 1, Or),
    ));
    expression(preceded(space, operand))
        .prefix(preceded(space, prefix))
        .infix(preceded(space, alt((arithmetic, logic))))
        .parse_next(input)
}

fn operand<'t>(input: &mut Input<'t>) -> ModalResult<Syntax<'t>> {
    let close = || cut_err(preceded(space, ")".context(StrContext::Label("`)`"))));
    let digits = alt(((digit1, opt((".", digit0))).void(), (".", digit1).void()));
    let number = (digits, opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1))).take().parse_to();
    let name = (
        one_of(|first: char| is_in_name(first) && !first.is_ascii_digit()),
        take_while(0.., |letter| is_in_name(letter) || letter == '.'),
    );
    let none = preceded(space, ")").map(|_| Vec::new());
    let arguments = preceded(
        (space, "("),
        alt((none, terminated(separated(1.., cut_err(whole), (space, ",")), close()))),
    );
    let word = (name.take().verify(|word: &str| !KEYWORDS.contains(&word)), opt(arguments));
    alt((
        number.verify(|number: &f64| number.is_finite()).map(Syntax::Number),
        delimited("(", cut_err(whole), close()),
        word.map(|(word, arguments)| {
            arguments.map_or(Syntax::Name(word), |arguments| Syntax::Call(word, arguments))
        }),
    ))
    .parse_next(input)
}
