//! A page without a browser.

use std::cell::Cell;

use ecotone_live::protocol::{Request, decode, encode};
use ecotone_live::{NoArchive, Session, Setup, TrialWorker, UploadedFiles, Workshop};
use ecotone_scenario::{NoFiles, Options, Scenario};
use serde_json::{Value, json};

/// A small island, on which things happen soon.
pub const SMALL: &[&str] = &["scale=0.2"];

pub fn options(settings: &[&str]) -> Options {
    Options { set: settings.iter().map(|&setting| setting.into()).collect(), ..Options::default() }
}

/// A code as anyone could make it, whatever it holds.
pub fn code_of(contents: impl ToString) -> String {
    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(contents.to_string().as_bytes(), 1);
    format!("eco1-{}", data_encoding::BASE32_NOPAD.encode(&compressed))
}

pub struct Page {
    pub session: Session,
    workshop: Workshop,
    worker: TrialWorker,
    /// The size of the latest answer, and its payload.
    pub bytes: usize,
    payload: Vec<u8>,
}

impl Page {
    pub fn new(name: &str, settings: &[&str]) -> Self {
        Self::of(Scenario::load(name, &options(settings), &NoFiles).unwrap())
    }

    /// A scenario's text is given without its `format`.
    pub fn with_text(text: &str) -> Self {
        Self::of(Scenario::parse("scene", &format!("format = 1\n{text}"), &options(&[]), &NoFiles).unwrap())
    }

    fn of(scenario: Scenario) -> Self {
        let text = ecotone_live::with_options(&scenario);
        let setup = Setup { until: scenario.length(), scenario, text, files: UploadedFiles::default() };
        let session = Session::start(setup, Some(1), Box::new(NoArchive), 7).unwrap().0;
        Self {
            session,
            workshop: Workshop::default(),
            worker: TrialWorker::default(),
            bytes: 0,
            payload: Vec::new(),
        }
    }

    pub fn send(&mut self, request: Value, bytes: &[u8]) -> Result<Value, String> {
        let packet = encode(&request, bytes);
        let (request, bytes): (Request, _) = decode(&packet)?;
        let answer = match request {
            request if Workshop::takes(&request) => self.workshop.answer(&request, bytes),
            request if TrialWorker::takes(&request) => {
                self.worker.answer(&request, bytes, &self.workshop.uploads)
            }
            request => self.session.answer(request, &self.workshop.uploads),
        };
        let (reply, payload) = decode(&answer).unwrap();
        (self.bytes, self.payload) = (answer.len(), payload.to_vec());
        reply
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        self.send(request, &[]).unwrap()
    }

    #[track_caller]
    pub fn order(&mut self, order: &str) -> Value {
        self.ask(json!({ "type": order }))
    }

    #[track_caller]
    pub fn assert_refused(&mut self, request: Value, words: &str) {
        let refusal = self.send(request, &[]).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }

    pub fn ticks(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| drop(self.order("tick")));
    }

    /// Lets the session work until it has nothing left to do.
    pub fn settle(&mut self) {
        let now = Cell::new(0.0);
        while let Some(wait) = self.session.advance(&|| now.get()) {
            now.set(now.get() + wait);
        }
    }

    pub fn seek(&mut self, tick: u32) {
        self.ask(json!({ "type": "seek", "tick": tick }));
        self.settle();
    }

    pub fn intervene(&mut self, command: Value) {
        self.ask(json!({ "type": "intervene", "command": command }));
    }

    pub fn digest(&mut self) -> String {
        self.session.status().digest.unwrap()
    }

    pub fn look(&mut self, focus: [f32; 2], measure: Option<&str>) -> Value {
        self.ask(json!({ "type": "look", "focus": focus, "measure": measure, "labels": true }))["frame"]
            .take()
    }

    pub fn report(&mut self) -> Value {
        self.ask(json!({ "type": "report", "rows": 0 }))
    }

    pub fn inspect(&mut self, kind: usize, id: u64) -> Value {
        self.ask(json!({ "type": "inspect", "subject": { "type": "thing", "kind": kind, "id": id as u32 } }))
    }

    pub fn kind(&self, name: &str) -> usize {
        ecotone_live::kind_named(self.session.simulation().model(), name).unwrap().into()
    }

    pub fn count(&mut self, name: &str) -> u32 {
        let kind = self.kind(name);
        self.session.status().counts[kind]
    }

    /// Does all the runs of a job, the last first, and has them judged.
    pub fn carry_out(&mut self, job: &Value) -> Value {
        let runs = job["replicates"].as_u64().unwrap() * if job["change"].is_null() { 1 } else { 2 };
        let mut outcomes = Vec::new();
        for number in (0..runs).rev() {
            self.ask(json!({ "type": "begin", "job": job, "number": number }));
            while self.order("work")["outcome"].is_null() {}
            outcomes.extend(&self.payload);
        }
        self.send(json!({ "type": "judge", "job": job }), &outcomes).unwrap()
    }

    /// A column of the latest answer.
    pub fn column(&self, column: &Value) -> Vec<f64> {
        let [at, length] = ["at", "length"].map(|key| column[key].as_u64().unwrap() as usize);
        let (size, read): (usize, fn(&[u8]) -> f64) = match column["$column"].as_str().unwrap() {
            "u8" => (1, |bytes| bytes[0].into()),
            "u16" => (2, |bytes| u16::from_le_bytes(bytes.try_into().unwrap()).into()),
            "u32" => (4, |bytes| u32::from_le_bytes(bytes.try_into().unwrap()).into()),
            _ => (4, |bytes| f32::from_le_bytes(bytes.try_into().unwrap()).into()),
        };
        assert_eq!(at % 4, 0);
        self.payload[at..at + size * length].chunks(size).map(read).collect()
    }
}
