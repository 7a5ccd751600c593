//! Serves a site on 127.0.0.1, from a thread of its own. It reads no file.

use crate::{Socket, guard, pages};
use axum::Router;
use axum::body::Bytes;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use tokio::sync::{mpsc, oneshot};

/// Tried first, so that a browser finds its stored settings again.
const USUAL_PORT: u16 = 27580;
const MAX_MESSAGE_LENGTH: usize = 64 << 10;
const WAITING_SOCKETS: usize = 16;
/// How long the last messages get to leave.
const FAREWELL: Duration = Duration::from_millis(300);

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("port {0} is taken by another program")]
    PortTaken(u16),
    #[error("cannot listen on port {port}: {cause}")]
    Listen { port: u16, cause: io::Error },
}

/// What is served beside the embedded files.
#[derive(Debug)]
pub struct Site {
    home: &'static str,
    documents: BTreeMap<String, Bytes>,
}

impl Site {
    /// `home` is the embedded file that `/` shows, such as `view/index.html`.
    pub fn new(home: &'static str) -> Self {
        Self { home, documents: BTreeMap::new() }
    }

    /// `path` has no leading slash, and its ending gives the type.
    pub fn add(&mut self, path: impl Into<String>, content: Vec<u8>) {
        self.documents.insert(path.into(), content.into());
    }
}

/// Stops when dropped.
#[derive(Debug)]
pub struct Server {
    port: u16,
    sockets: Receiver<Socket>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

struct Shared {
    site: Site,
    port: u16,
    sockets: SyncSender<Socket>,
    /// Each socket's task holds one, so that the server can tell when all have ended.
    busy: mpsc::WeakSender<()>,
}

impl Server {
    /// Without a `port` it takes the usual one, or else any that is free. So does 0.
    pub fn start(port: Option<u16>, site: Site) -> Result<Self, ServeError> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        listener.and_then(|listener| Self::run(listener, site)).map_err(|cause| {
            match (cause.kind(), port.unwrap_or_default()) {
                (ErrorKind::AddrInUse, port) => ServeError::PortTaken(port),
                (_, port) => ServeError::Listen { port, cause },
            }
        })
    }

    fn run(listener: TcpListener, site: Site) -> io::Result<Self> {
        let port = listener.local_addr()?.port();
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let (connected, sockets) = sync_channel(WAITING_SOCKETS);
        let (busy, mut idle) = mpsc::channel(1);
        let router = router(Shared { site, port, sockets: connected, busy: busy.downgrade() });
        let (stop, stopped) = oneshot::channel();
        let serve = async move {
            // A key press must not wait for company.
            let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
            tokio::spawn(axum::serve(listener, router).into_future());
            _ = stopped.await;
            drop(busy);
            _ = tokio::time::timeout(FAREWELL, idle.recv()).await;
        };
        let thread = thread::Builder::new().spawn(move || runtime.block_on(serve))?;
        Ok(Self { port, sockets, running: Some((stop, thread)) })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// The next page that connects to `/socket`.
    pub fn accept(&self, timeout: Duration) -> Option<Socket> {
        self.sockets.recv_timeout(timeout).ok()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.sockets.try_iter().for_each(drop);
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

fn router(shared: Shared) -> Router {
    let shared = Arc::new(shared);
    Router::new()
        .route("/socket", get(connect))
        .fallback(get(fetch))
        .layer(middleware::from_fn_with_state(shared.clone(), admit))
        .with_state(shared)
}

async fn admit(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let response = match guard::objection(request.headers(), shared.port) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    (guard::POLICIES, response).into_response()
}

async fn fetch(State(shared): State<Arc<Shared>>, uri: Uri) -> Response {
    let path = match uri.path().strip_prefix('/') {
        Some("") => shared.site.home,
        path => path.unwrap_or_default(),
    };
    let document = shared.site.documents.get(path).cloned();
    match document.or_else(|| pages::file(path).map(Bytes::from)) {
        Some(content) => {
            ([(header::CONTENT_TYPE, pages::media_type(path))], content).into_response()
        }
        None => (StatusCode::NOT_FOUND, "fragmime has no such page").into_response(),
    }
}

async fn connect(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_LENGTH).max_frame_size(MAX_MESSAGE_LENGTH);
    upgrade.on_upgrade(move |link| async move {
        let _busy = shared.busy.upgrade();
        let (socket, relay) = Socket::over(link);
        if shared.sockets.try_send(socket).is_ok() {
            relay.await;
        }
    })
}
