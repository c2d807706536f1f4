//! A session and a workshop behind one door, for a host with one thread and no disk, such as a web worker.

use ecotone_scenario::{BUILT_IN, NoFiles, Options, Scenario};

use crate::protocol::unpack;
use crate::session::read_seed;
use crate::workshop::in_words;
use crate::{NoArchive, Refusal, Session, Setup, Shelf, Workshop, refuse};

/// The most of a link's own text that a message repeats.
const MAX_ECHO: usize = 40;

/// Everything that a page can ask of. It records nothing.
pub struct Host {
    session: Session,
    workshop: Workshop,
}

impl Host {
    /// Starts a built-in scenario, paused. With a time such as `100` or `2h` it first hurries there. `chance` is as for
    /// [`Session::start`].
    pub fn start(name: &str, seed: Option<&str>, until: Option<&str>, chance: u64) -> Result<Self, Refusal> {
        let echo = |text: &str| text.chars().take(MAX_ECHO).collect::<String>();
        if BUILT_IN.iter().all(|(own, _)| *own != name) {
            return Err(format!("There is no scenario named “{}”.", echo(name)));
        }
        let scenario = Scenario::load(name, &Options::default(), &NoFiles).map_err(in_words)?;
        let read_end = |until: &str| {
            let refusal = |_| format!("“{}” is not a time that this scenario can run to.", echo(until));
            scenario.clock().parse_end(until).map_err(refusal)
        };
        let (seed, end) = (seed.map(read_seed).transpose()?, until.map(read_end).transpose()?);
        let (text, until) = (scenario.text().to_owned(), end.unwrap_or(scenario.length()));
        let setup = Setup { scenario, text, files: Shelf::default(), until };
        let (mut session, _) = Session::start(setup, seed, Box::new(NoArchive), chance)?;
        if end.is_some() {
            session.hurry_to_end();
        }
        Ok(Self { session, workshop: Workshop::default() })
    }

    /// The packet that answers one.
    pub fn exchange(&mut self, packet: &[u8]) -> Vec<u8> {
        match unpack(packet) {
            Err(refusal) => refuse(refusal),
            Ok((request, payload)) if Workshop::takes(&request) => self.workshop.answer(&request, payload),
            Ok((request, _)) => self.session.answer(request, &self.workshop.shelf),
        }
    }

    /// See [`Session::advance`].
    pub fn advance(&mut self, clock: &dyn Fn() -> f64) -> Option<f64> {
        self.session.advance(clock)
    }
}
