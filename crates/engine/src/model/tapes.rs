//! Tapes: heritable programs of moves, in one or more segments, and how they mutate.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::core::Draws;

/// The most instructions on a tape.
pub const MAX_TAPE_LENGTH: usize = 63;

/// Marks the first instruction of each segment after the first.
const SEGMENT_START: u8 = 0x80;

/// One step of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// Move towards a point of the compass, in eighths of a turn clockwise from north. Written `N`, `NE`, ...
    Compass(u8),
    /// Move in eighths of a turn clockwise from straight ahead. Written `n`, `ne`, ...
    Relative(u8),
    /// Do nothing. Written `o`.
    Stay,
    /// Move towards a random point of the compass. Written `r`.
    Random,
}

impl Instruction {
    /// How each is written. Their order here is stored in checkpoints and never changes.
    pub const NAMES: [&str; 18] =
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "n", "ne", "e", "se", "s", "sw", "w", "nw", "o", "r"];

    fn from_code(code: u8) -> Self {
        match code {
            0..8 => Self::Compass(code),
            8..16 => Self::Relative(code - 8),
            16 => Self::Stay,
            _ => Self::Random,
        }
    }
}

/// From 1 to [`MAX_TAPE_LENGTH`] instructions. It is written as `N N E | S w`, with a bar between segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Tape {
    length: u8,
    codes: [u8; MAX_TAPE_LENGTH],
}

/// The codes of one segment while it is edited, which may leave it too long for a tape.
type Segment = ArrayVec<u8, { MAX_TAPE_LENGTH + 1 }>;

/// Marks the first of some codes, and no other, as the start of a segment.
fn as_segment(codes: impl IntoIterator<Item = u8>) -> impl Iterator<Item = u8> {
    codes
        .into_iter()
        .enumerate()
        .map(|(at, code)| code & !SEGMENT_START | if at == 0 { SEGMENT_START } else { 0 })
}

impl Tape {
    /// `None` if there are no codes or too many.
    fn from_codes(codes: impl IntoIterator<Item = u8>) -> Option<Self> {
        let mut tape = Self { length: 0, codes: [0; MAX_TAPE_LENGTH] };
        for code in codes {
            *tape.codes.get_mut(usize::from(tape.length))? = code;
            tape.length += 1;
        }
        tape.codes[0] &= !SEGMENT_START;
        (tape.length > 0).then_some(tape)
    }

    fn codes_by_segment(&self) -> impl Iterator<Item = &[u8]> {
        self.codes[..self.len()].chunk_by(|_, next| next & SEGMENT_START == 0)
    }

    /// Its instructions, segment by segment.
    pub fn segments(&self) -> Vec<Vec<Instruction>> {
        let read = |code: &u8| Instruction::from_code(code & !SEGMENT_START);
        self.codes_by_segment().map(|codes| codes.iter().map(read).collect()).collect()
    }

    /// The number of instructions.
    #[expect(clippy::len_without_is_empty, reason = "a tape is never empty")]
    pub fn len(&self) -> usize {
        self.length.into()
    }

    #[inline]
    pub(crate) fn get(&self, position: usize) -> Instruction {
        Instruction::from_code(self.codes[position] & !SEGMENT_START)
    }
}

impl fmt::Display for Tape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, code) in self.codes[..self.len()].iter().enumerate() {
            let gap = if code & SEGMENT_START != 0 {
                " | "
            } else if position > 0 {
                " "
            } else {
                ""
            };
            write!(out, "{gap}{}", Instruction::NAMES[usize::from(code & !SEGMENT_START)])?;
        }
        Ok(())
    }
}

impl FromStr for Tape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let code = |word: &str| {
            let position = Instruction::NAMES.iter().position(|&name| name == word);
            position.map(|code| code as u8).ok_or_else(|| format!("`{word}` is not an instruction"))
        };
        let segments = text.split('|').map(|segment| segment.split_whitespace().map(code).collect());
        Self::from_codes(segments.collect::<Result<Vec<Vec<u8>>, _>>()?.into_iter().flat_map(as_segment))
            .ok_or_else(|| format!("a tape must have from 1 to {MAX_TAPE_LENGTH} instructions"))
    }
}

impl From<Tape> for String {
    fn from(tape: Tape) -> Self {
        tape.to_string()
    }
}

impl TryFrom<String> for Tape {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// A gene that is a tape. An animal has one copy.
#[derive(Clone, Debug)]
pub struct TapeGene {
    /// For observers only.
    pub name: String,
    /// The instructions that random founders and mutation draw from.
    pub alphabet: Tape,
    /// Every founder's tape. Without it each gets a random one.
    pub start: Option<Tape>,
    /// A random tape has a uniform number of segments between these, from 1.
    pub segments: [u32; 2],
    /// A random segment has a uniform length between these, from 1. The longest random tape must fit.
    pub segment_length: [u32; 2],
    /// A mutation or an exchange that would make a tape longer does not happen.
    pub max_length: usize,
    /// How it changes at birth.
    pub mutation: TapeMutation,
}

/// The probability of each kind of change in a birth. They are drawn independently, so several can strike.
#[derive(Clone, Copy, Debug, Default)]
pub struct TapeMutation {
    /// One instruction becomes another.
    pub replace: f32,
    /// A random instruction is put in.
    pub insert: f32,
    /// One is taken out, unless it is alone in its segment.
    pub delete: f32,
    /// One is doubled.
    pub duplicate: f32,
    /// An insertion or a deletion, by a coin.
    pub resize: f32,
    /// A random segment is put in or, by a coin, one is taken out unless it is the only one.
    pub resegment: f32,
}

impl TapeGene {
    fn random_code(&self, draws: &mut Draws) -> u8 {
        draws.pick(&self.alphabet.codes[..self.alphabet.len()]) & !SEGMENT_START
    }

    fn random_segment(&self, draws: &mut Draws) -> Segment {
        as_segment((0..draws.whole_between(self.segment_length)).map(|_| self.random_code(draws))).collect()
    }

    pub(crate) fn found(&self, draws: &mut Draws) -> Tape {
        self.start.unwrap_or_else(|| {
            let codes = (0..draws.whole_between(self.segments)).flat_map(|_| self.random_segment(draws));
            Tape::from_codes(codes).unwrap_or(self.alphabet)
        })
    }

    /// A tape of these codes, if it is not too long.
    fn assemble(&self, codes: impl IntoIterator<Item = u8>) -> Option<Tape> {
        Tape::from_codes(codes).filter(|tape| tape.len() <= self.max_length)
    }

    /// A tape with its second, fourth, ... segments from another, as far as that has them, if it is not too long.
    pub(crate) fn crossed(&self, own: &Tape, other: &Tape) -> Option<Tape> {
        let mut others = other.codes_by_segment();
        let segments = own
            .codes_by_segment()
            .enumerate()
            .map(|(number, own)| others.next().filter(|_| number % 2 == 1).unwrap_or(own));
        self.assemble(segments.flatten().copied())
    }

    pub(crate) fn mutate(&self, mut tape: Tape, draws: &mut Draws) -> Tape {
        #[derive(Clone, Copy)]
        enum Edit {
            Replace,
            Insert,
            Delete,
            Duplicate,
            AddSegment,
            DropSegment,
        }
        use Edit::*;
        let TapeMutation { replace, insert, delete, duplicate, resize, resegment } = self.mutation;
        let kinds = [
            (replace, [Replace; 2]),
            (insert, [Insert; 2]),
            (delete, [Delete; 2]),
            (duplicate, [Duplicate; 2]),
            (resize, [Insert, Delete]),
            (resegment, [AddSegment, DropSegment]),
        ];
        for (chance, edits) in kinds {
            if !draws.chance(chance) {
                continue;
            }
            // An edit replaces a range of the tape. The codes of one segment are rewritten as a whole.
            let starts: ArrayVec<usize, { MAX_TAPE_LENGTH + 1 }> = (0..=tape.len())
                .filter(|&at| at == 0 || at == tape.len() || tape.codes[at] & SEGMENT_START != 0)
                .collect();
            let (count, site) = (starts.len() as u64 - 1, draws.below(tape.len() as u64) as usize);
            let span = |number: usize| starts[number]..starts[number + 1];
            let mut range = span(starts.partition_point(|&start| start <= site) - 1);
            let mut segment: Segment =
                tape.codes[range.clone()].iter().map(|code| code & !SEGMENT_START).collect();
            let at = site - range.start;
            match draws.pick(&edits) {
                Replace => {
                    let alphabet =
                        self.alphabet.codes[..self.alphabet.len()].iter().map(|code| code & !SEGMENT_START);
                    let others: Segment = alphabet.filter(|&code| code != segment[at]).collect();
                    segment[at] = if others.is_empty() { segment[at] } else { draws.pick(&others) };
                }
                Insert => {
                    segment.insert(draws.below(segment.len() as u64 + 1) as usize, self.random_code(draws))
                }
                Delete if segment.len() > 1 => _ = segment.remove(at),
                Duplicate => segment.insert(at, segment[at]),
                AddSegment => {
                    let start = starts[draws.below(count + 1) as usize];
                    (range, segment) = (start..start, self.random_segment(draws));
                }
                DropSegment if count > 1 => {
                    (range, segment) = (span(draws.below(count) as usize), Segment::new())
                }
                Delete | DropSegment => {}
            }
            let mut codes = tape.codes;
            codes[0] |= SEGMENT_START;
            let [before, after] =
                [0..range.start, range.end..tape.len()].map(|part| codes[part].iter().copied());
            tape = self.assemble(before.chain(as_segment(segment)).chain(after)).unwrap_or(tape);
        }
        tape
    }
}
