//! What goes on in one animal: its rules, senses, memory, signals and network.

use super::messages::messages;

messages! {
    /// A value that is not finite is `null`.
    pub struct Mind {
        /// The most urgent first.
        pub rules: Vec<RuleRow>,
        pub senses: Vec<SenseRow>,
        pub memories: Vec<(String, Option<f64>)>,
        /// Each signal with its range, which is 0 unless it is being given.
        pub signals: Vec<(String, f64)>,
        /// Each with its present rate of death, per unit of time.
        pub hazards: Vec<(String, Option<f64>)>,
        pub network: Option<Wiring>,
    }

    pub struct RuleRow {
        /// Such as "avoid danger".
        pub action: String,
        /// Words with expressions, such as ("when", "fear > 0.3").
        pub clauses: Vec<(String, String)>,
        pub is_in_force: bool,
    }

    pub struct SenseRow {
        pub name: String,
        pub count: Option<f64>,
        /// Its `within`. Without one it goes by sight, or by how far a signal carries.
        pub radius: Option<f64>,
        pub nearest: Option<Nearest>,
    }

    pub struct Nearest {
        pub distance: f64,
        /// In radians from the animal's heading, and positive to the right.
        pub bearing: f64,
        /// Where edges wrap, this may lie beyond one.
        pub at: [f32; 2],
    }

    /// A network, as it responds to the present. Neurons are counted through the inputs, the outputs and then the
    /// hidden ones.
    pub struct Wiring {
        /// Their expressions.
        pub inputs: Vec<String>,
        pub outputs: Vec<String>,
        /// By neuron.
        pub activations: Vec<Option<f32>>,
        /// From a neuron, or from none for a bias; to a neuron; and the weight.
        pub links: Vec<(Option<u16>, u16, f32)>,
    }
}
