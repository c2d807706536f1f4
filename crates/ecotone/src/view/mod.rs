//! The viewer: a run, and a server on loopback through which pages watch and steer it.
//!
//! The run has a thread of its own, and answers one request of each page at a time. So no page can hold it up,
//! or make anything queue.

mod access;
mod archive;
mod server;

use std::cell::RefCell;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub use access::{Token, open_in_browser};
use archive::DatabaseArchive;
use ecotone_lab::runner::start_threads;
use ecotone_live::protocol::Request;
use ecotone_live::{Archive, NoArchive, Script, Session, Setup, UploadedFiles, Workshop, with_options};
use ecotone_scenario::{Files, Folders, Options, Scenario};
use ecotone_store::Database;
use server::Call;

use crate::machine::{chance, thread_count, wall_clock};
use crate::{Disk, Error, Recording, ReplayFile};

/// The port that is tried first. A browser keeps its drafts by port.
pub const USUAL_PORT: u16 = 8457;

/// How long an idle run waits before it looks whether it has been told to stop.
const IDLE_WAIT: Duration = Duration::from_millis(100);

/// A scenario, with every file that it names read into memory.
#[derive(Debug)]
pub struct Loaded(Setup, Option<Script>);

/// A run that is ready to be served.
pub struct Viewer {
    session: Session,
    uploads: UploadedFiles,
    notes: Vec<String>,
}

/// Some files, with a copy of whatever is read from them. A page's scenario starts from no folder, so each file is
/// also kept under its path from the scenario's own, and as a link would name it.
struct Copying<'a> {
    folder: &'a Path,
    source: &'a dyn Files,
    uploads: RefCell<UploadedFiles>,
}

impl Files for Copying<'_> {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let bytes = self.source.read(path, max_bytes)?;
        let name = path.file_name().filter(|_| Folders::hides(path)).map_or(path, Path::new);
        self.uploads.borrow_mut().put(&[path, path.strip_prefix(self.folder).unwrap_or(path), name], &bytes);
        Ok(bytes)
    }
}

impl Copying<'_> {
    fn set_up(self, scenario: Scenario, until: u32) -> Result<Setup, Error> {
        for map in scenario.map_files() {
            ecotone_scenario::fetch_map(&map, &self)?;
        }
        Ok(Setup { text: with_options(&scenario), scenario, files: self.uploads.into_inner(), until })
    }
}

impl Loaded {
    /// Loads a built-in scenario by name, or else a file by path. `until` is a time such as `3000` or `2h`.
    pub fn load(name_or_path: &str, options: &Options, until: Option<&str>) -> Result<Self, Error> {
        let files = Copying {
            folder: Path::new(name_or_path).parent().unwrap_or(Path::new("")),
            source: &Disk,
            uploads: RefCell::default(),
        };
        let scenario = Scenario::load(name_or_path, options, &files)?;
        let until = until.map_or(Ok(scenario.length()), |until| scenario.clock().parse_end(until))?;
        Ok(Self(files.set_up(scenario, until)?, None))
    }

    /// Loads a saved run, to be played again to its end or to `until`. Start it with the seed that it has.
    pub fn replay(file: &ReplayFile, until: Option<&str>) -> Result<Self, Error> {
        let files = Copying { folder: Path::new(""), source: file, uploads: RefCell::default() };
        let (replay, scenario) = (&file.replay, file.replay.load(&files)?);
        let goal = until.map_or(Ok(replay.ticks), |until| scenario.clock().parse_end(until))?;
        let script = Script { cues: replay.commands.iter().cloned().collect(), goal };
        let setup = files.set_up(scenario, goal)?;
        if let Some(mark) = replay.map_mark.as_ref().filter(|_| replay.is_exact()) {
            setup.check_map(mark, replay.seed, None).map_err(Error::BadInput)?;
        }
        Ok(Self(setup, Some(script)))
    }

    /// The scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.0.scenario
    }
}

impl Viewer {
    /// Starts a run, paused. If it cannot be recorded it goes on without, and [`Self::trouble`] says why.
    pub fn start(
        Loaded(setup, script): Loaded,
        seed: Option<u64>,
        recording: Option<Recording>,
    ) -> Result<Self, Error> {
        let archive: Box<dyn Archive> = match recording {
            Some(recording) => Box::new(DatabaseArchive::new(recording)),
            None => Box::new(NoArchive),
        };
        let uploads = setup.files.clone();
        let (mut session, notes) = Session::start(setup, seed, archive, chance()).map_err(Error::BadInput)?;
        if let Some(script) = script {
            session.perform(script);
        }
        Ok(Self { session, uploads, notes })
    }

    /// Opens a stored run, by default the latest. Branches and new runs go to the same database.
    pub fn replay(recording: Recording, run: Option<u32>) -> Result<Self, Error> {
        let path = &recording.path;
        let found = Database::open(path).and_then(|database| database.run(run.map(i64::from)));
        found.map_err(|error| Error::in_database(path, error))?;
        let session = Session::open(run, Box::new(DatabaseArchive::new(recording)), chance())
            .map_err(Error::BadInput)?;
        Ok(Self { session, uploads: UploadedFiles::default(), notes: Vec::new() })
    }

    /// The seed of the run.
    pub fn seed(&self) -> u64 {
        self.session.simulation().world().seed()
    }

    /// What the user should be told about the scenario and its map.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Why the run is not being recorded, if it should be.
    pub fn trouble(&self) -> Option<&str> {
        self.session.trouble()
    }

    /// Serves the pages that have a token until `must_stop` is set, and then saves the run.
    pub fn serve(
        &mut self,
        listener: TcpListener,
        token: Token,
        plays: bool,
        threads: Option<usize>,
        must_stop: &AtomicBool,
    ) -> Result<(), Error> {
        let (calls, inbox) = mpsc::channel();
        let _server = server::spawn(listener, token, calls, Workshop { uploads: self.uploads.clone() })
            .map_err(|error| Error::Failure(format!("cannot start the server: {error}")))?;
        // A stored run waits at its end, where its charts are whole.
        if plays && !self.session.status().is_replay {
            self.session.obey(Request::Play, &self.uploads).map_err(Error::Failure)?;
        }
        let session = &mut self.session;
        let mut play = move || {
            while !must_stop.load(Ordering::Relaxed) {
                let wait = session.advance(&wall_clock);
                let first = match inbox
                    .recv_timeout(wait.map_or(IDLE_WAIT, |wait| Duration::from_secs_f64(wait).min(IDLE_WAIT)))
                {
                    Err(RecvTimeoutError::Disconnected) => break,
                    first => first.ok(),
                };
                // Those that are waiting now, and no later ones, so that the run gets its turn.
                for Call { request, uploads, answer } in
                    first.into_iter().chain(inbox.try_iter()).collect::<Vec<_>>()
                {
                    let _ = answer.send(session.answer(request, &uploads));
                }
            }
            session.close();
        };
        match start_threads(thread_count(threads)).map_err(Error::Failure)? {
            Some(pool) => pool.install(play),
            None => play(),
        }
        Ok(())
    }
}

/// Listens on loopback: on a port or else on the usual one, or on any if that is taken.
pub fn listen(port: Option<u16>) -> Result<TcpListener, Error> {
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let Some(port) = port else {
        return bind(USUAL_PORT)
            .or_else(|_| bind(0))
            .map_err(|error| Error::Failure(format!("cannot listen on 127.0.0.1: {error}")));
    };
    bind(port).map_err(|error| {
        let cause = if error.kind() == io::ErrorKind::AddrInUse {
            "another program is using it".to_owned()
        } else {
            error.to_string()
        };
        Error::BadInput(format!(
            "cannot listen on port {port}: {cause}\n  help: choose another with --port, or leave that out"
        ))
    })
}
