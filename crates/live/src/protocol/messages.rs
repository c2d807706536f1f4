//! What every message has in common.

/// Declares types that travel as JSON. A field without a comment says all in its name.
macro_rules! messages {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        #[serde(rename_all = "camelCase")]
        #[allow(missing_docs)]
        $item
    )*};
}
pub(super) use messages;
