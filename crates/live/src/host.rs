//! A session, a workshop and a trial worker behind one door, for a host with one thread and no disk, such as a web worker.

use serde_json::json;

use crate::archive::NoArchive;
use crate::protocol::{Request, decode};
use crate::reply::{refuse, reply};
use crate::session::Session;
use crate::trials::TrialWorker;
use crate::workshop::Workshop;

/// Everything that a page can ask of. It records nothing, and has no run until it has followed a link.
pub struct Host {
    session: Option<Session>,
    workshop: Workshop,
    worker: TrialWorker,
    chance: u64,
}

impl Host {
    /// `chance` is as for [`Session::start`].
    pub fn new(chance: u64) -> Self {
        Self { session: None, workshop: Workshop::default(), worker: TrialWorker::default(), chance }
    }

    /// The packet that answers one.
    pub fn exchange(&mut self, packet: &[u8]) -> Vec<u8> {
        let (request, payload) = match decode(packet) {
            Ok(parts) => parts,
            Err(refusal) => return refuse(refusal),
        };
        match (&mut self.session, request) {
            (_, request) if Workshop::takes(&request) => self.workshop.answer(&request, payload),
            (_, request) if TrialWorker::takes(&request) => {
                self.worker.answer(&request, payload, &self.workshop.uploads)
            }
            (Some(session), request) => session.answer(request, &self.workshop.uploads),
            (None, Request::Follow { link }) => reply(|_| {
                let opening = link.open(&self.workshop.uploads, None)?;
                let start =
                    Session::start(opening.setup.clone(), opening.seed, Box::new(NoArchive), self.chance);
                Ok(json!(self.session.insert(start?.0).take_up(opening)))
            }),
            (None, _) => refuse("No run has been started.".to_owned()),
        }
    }

    /// See [`Session::advance`].
    pub fn advance(&mut self, clock: &dyn Fn() -> f64) -> Option<f64> {
        self.session.as_mut()?.advance(clock)
    }
}
