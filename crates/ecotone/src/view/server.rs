//! HTTP for the page's files, and a WebSocket for its requests.

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Request as HttpRequest, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use ecotone_live::protocol::{Request, decode};
use ecotone_live::{MAX_PACKET_BYTES, TrialWorker, UploadedFiles, Workshop, refuse};
use tokio::sync::{Semaphore, oneshot};

use super::access::Token;
use crate::machine::lock;

/// The most sockets at once. A page has one, and one for each core while it runs an experiment.
const MAX_SOCKETS: usize = 32;

/// The page loads nothing from elsewhere, runs no script from text, and cannot be put in another's frame.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; media-src blob:; object-src 'none'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A request for the run's thread.
pub(super) struct Call {
    pub request: Request,
    pub uploads: UploadedFiles,
    pub answer: oneshot::Sender<Vec<u8>>,
}

struct Shared {
    calls: mpsc::Sender<Call>,
    /// Held only to copy or to replace it, so that one page's upload does not hold up another's frames.
    workshop: Mutex<Workshop>,
    /// One piece of the workshop's work at a time, since each may take a large map's memory.
    turn: Mutex<()>,
    seats: Arc<Semaphore>,
}

/// The server runs until this is dropped.
pub(super) struct Running(#[expect(dead_code, reason = "dropping it is the signal")] oneshot::Sender<()>);

pub(super) fn spawn(
    listener: TcpListener,
    token: Token,
    calls: mpsc::Sender<Call>,
    workshop: Workshop,
) -> io::Result<Running> {
    let shared = Shared {
        calls,
        workshop: workshop.into(),
        turn: Mutex::default(),
        seats: Semaphore::new(MAX_SOCKETS).into(),
    };
    let router = Router::new()
        .route("/socket", get(upgrade))
        .fallback(get(file))
        .layer(from_fn_with_state(token, guard))
        .with_state(Arc::new(shared));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    // Small requests and answers take turns, so waiting to fill a packet would only add delay.
    let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    runtime.spawn(axum::serve(listener, router).into_future());
    let (running, stopped) = oneshot::channel();
    thread::Builder::new().name("server".to_owned()).spawn(move || drop(runtime.block_on(stopped)))?;
    Ok(Running(running))
}

/// Whether a request comes from this machine's own page. A foreign `Host` is a site whose name has been made to
/// point here, and a foreign `Origin` is a script on another site.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    // The port may differ from ours at the far end of an SSH tunnel.
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name))
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

async fn guard(State(token): State<Token>, request: HttpRequest, next: Next) -> Response {
    // Scripts, styles and pictures are the same for everyone, and the page fetches them without its token.
    let is_public = !["/", "/index.html", "/socket"].contains(&request.uri().path());
    if !(is_own(request.headers()) && (is_public || token.is_in(request.uri()))) {
        return (
            StatusCode::FORBIDDEN,
            "Ecotone answers only its own page, at the whole address that it printed, with its token.\n",
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn file(uri: Uri) -> Response {
    let path =
        Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    match ecotone_viewer::file(path) {
        Some((media_type, bytes)) => ([(header::CONTENT_TYPE, media_type)], bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.\n").into_response(),
    }
}

async fn upgrade(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(seat) = shared.seats.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many pages are open.\n").into_response();
    };
    upgrade.max_message_size(MAX_PACKET_BYTES).max_frame_size(MAX_PACKET_BYTES).on_upgrade(
        async move |socket| {
            converse(socket, shared).await;
            drop(seat);
        },
    )
}

/// The next request is not read until the last answer has gone out.
async fn converse(mut socket: WebSocket, shared: Arc<Shared>) -> Option<()> {
    let worker = Arc::default();
    loop {
        let answer = match socket.recv().await?.ok()? {
            Message::Binary(packet) => answer(packet, shared.clone(), Arc::clone(&worker)).await?,
            Message::Text(_) => refuse("requests are binary".to_owned()),
            _ => continue,
        };
        socket.send(Message::Binary(answer.into())).await.ok()?;
    }
}

async fn answer(packet: Bytes, shared: Arc<Shared>, worker: Arc<Mutex<TrialWorker>>) -> Option<Vec<u8>> {
    let (request, payload): (Request, _) = match decode(&packet) {
        Ok((request, payload)) => (request, packet.slice_ref(payload)),
        Err(refusal) => return Some(refuse(refusal)),
    };
    let copy = |shared: &Shared| lock(&shared.workshop).clone();
    if TrialWorker::takes(&request) {
        let work = move || lock(&worker).answer(&request, &payload, &copy(&shared).uploads);
        return tokio::task::spawn_blocking(work).await.ok();
    }
    if Workshop::takes(&request) {
        let work = move || {
            let _turn = shared.turn.lock();
            let mut workshop = copy(&shared);
            let answer = workshop.answer(&request, &payload);
            *lock(&shared.workshop) = workshop;
            answer
        };
        return tokio::task::spawn_blocking(work).await.ok();
    }
    let (answer, answered) = oneshot::channel();
    shared.calls.send(Call { request, uploads: copy(&shared).uploads, answer }).ok()?;
    answered.await.ok()
}
