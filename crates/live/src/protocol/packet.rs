//! The wire format, the same in both directions: the length of a JSON text as a little-endian `u32`, the text,
//! spaces up to a multiple of four bytes, and a binary payload.

use serde::{Deserialize, Serialize};

/// The longest JSON text of a request: a scenario at its limit, however it is escaped.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// An array in a packet's payload, which the page reads in place as a typed array.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// `u8`, `u16`, `u32` or `f32`.
    #[serde(rename = "$column")]
    pub element: String,
    /// In bytes from the start of the payload, and a multiple of four.
    pub at: usize,
    /// In elements.
    pub length: usize,
}

/// The binary part of an answer.
#[derive(Debug, Default)]
pub struct Payload(Vec<u8>);

pub(crate) trait Element: Copy {
    const NAME: &str;
    fn write(self, bytes: &mut Vec<u8>);
}

macro_rules! elements {
    ($($kind:ty),*) => {$(
        impl Element for $kind {
            const NAME: &str = stringify!($kind);
            fn write(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}
elements!(u8, u16, u32, f32);

impl Payload {
    pub(crate) fn add<T: Element>(&mut self, values: impl IntoIterator<Item = T>) -> Column {
        let at = self.0.len().next_multiple_of(4);
        self.0.resize(at, 0);
        values.into_iter().for_each(|value| value.write(&mut self.0));
        Column { element: T::NAME.to_owned(), at, length: (self.0.len() - at) / size_of::<T>() }
    }

    /// All its columns.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Makes a packet.
pub fn encode(message: &impl Serialize, payload: &[u8]) -> Vec<u8> {
    let mut text = serde_json::to_vec(message).expect("messages hold only what JSON can");
    text.resize(text.len().next_multiple_of(4), b' ');
    [&(text.len() as u32).to_le_bytes()[..], &text, payload].concat()
}

/// Splits a request into its message and its payload.
pub fn decode<'a, T: Deserialize<'a>>(packet: &'a [u8]) -> Result<(T, &'a [u8]), String> {
    let parts = packet
        .split_first_chunk()
        .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize));
    let (text, payload) = parts.ok_or("this message is cut short")?;
    if text.len() > MAX_MESSAGE_BYTES {
        return Err(format!("this message is over the limit of {MAX_MESSAGE_BYTES} bytes"));
    }
    let message =
        serde_json::from_slice(text).map_err(|error| format!("this message makes no sense: {error}"))?;
    Ok((message, payload))
}
