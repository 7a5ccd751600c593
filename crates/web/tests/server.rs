//! What the server answers, and to whom.

use fragmime_web::{ServeError, Server, Site};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

const PATIENCE: Duration = Duration::from_secs(20);

fn start() -> Server {
    let mut site = Site::new("shared/style.css");
    site.add("data/hello.json", b"[1]".to_vec());
    Server::start(Some(0), site).unwrap()
}

/// `PORT` in the headers stands for the server's.
fn ask(server: &Server, request: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", server.port())).unwrap();
    let headers = headers.replace("PORT", &server.port().to_string()).replace('\n', "\r\n");
    write!(stream, "{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

fn connect(server: &Server, origin: &str) -> Option<tungstenite::WebSocket<TcpStream>> {
    let mut request =
        format!("ws://127.0.0.1:{}/socket", server.port()).into_client_request().unwrap();
    request.headers_mut().insert("origin", origin.trim_end_matches('/').parse().unwrap());
    let stream = TcpStream::connect(("127.0.0.1", server.port())).unwrap();
    tungstenite::client(request, stream).ok().map(|(socket, _)| socket)
}

#[test]
fn it_serves_its_own_files_and_no_others() {
    let server = start();
    let get = |path: &str| ask(&server, &format!("GET {path}"), "Host: localhost:PORT");
    assert!(get("/").contains("text/css") && get("/").contains("frame-ancestors 'none'"));
    assert!(get("/data/hello.json?x").ends_with("[1]"));
    for path in ["/Cargo.toml", "/../Cargo.toml", "/shared/../../Cargo.toml", "/%2e%2e/src/lib.rs"]
    {
        assert!(get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(ask(&server, "POST /", "Host: localhost:PORT").starts_with("HTTP/1.1 405"));
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = start();
    let status = |headers| ask(&server, "GET /data/hello.json", headers)[9..12].to_owned();
    for headers in [
        "Host: 127.0.0.1:PORT\nOrigin: http://127.0.0.1:PORT\nSec-Fetch-Site: same-origin",
        "Host: 127.0.0.1:PORT\nSec-Fetch-Site: cross-site\nSec-Fetch-Dest: document",
    ] {
        assert_eq!(status(headers), "200", "{headers}");
    }
    for headers in [
        "Accept: */*",
        "Host: other.example:PORT",
        "Host: 127.0.0.1.other.example:PORT",
        "Host: 127.0.0.1:1",
        "Host: 127.0.0.1:PORT\nOrigin: http://other.example",
        "Host: 127.0.0.1:PORT\nOrigin: http://127.0.0.1:1",
        "Host: 127.0.0.1:PORT\nOrigin: null",
        "Host: 127.0.0.1:PORT\nSec-Fetch-Site: cross-site\nSec-Fetch-Dest: script",
    ] {
        assert_eq!(status(headers), "403", "{headers}");
    }
    assert!(connect(&server, "http://other.example").is_none());
    assert!(server.accept(Duration::ZERO).is_none());
}

#[test]
fn a_socket_skips_nonsense_and_delivers_its_last_words() {
    let server = start();
    let mut page = connect(&server, &server.url()).unwrap();
    let mut socket = server.accept(PATIENCE).unwrap();
    for text in ["{", "\"words\"", "7"] {
        page.send(Message::text(text)).unwrap();
    }
    assert_eq!(socket.receive::<u8>(PATIENCE), Some(7));
    socket.send(&"bye");
    drop((socket, server));
    assert_eq!(page.read().unwrap(), Message::text("\"bye\""));
}

#[test]
fn a_socket_notices_a_closed_page() {
    let server = start();
    let page = connect(&server, &server.url()).unwrap();
    let mut socket = server.accept(PATIENCE).unwrap();
    assert!(socket.is_open());
    drop(page);
    assert_eq!((socket.receive::<u8>(PATIENCE), socket.is_open()), (None, false));
}

#[test]
fn a_taken_port_is_named() {
    let server = start();
    let refusal = Server::start(Some(server.port()), Site::new("")).unwrap_err();
    assert!(matches!(refusal, ServeError::PortTaken(port) if port == server.port()));
}
