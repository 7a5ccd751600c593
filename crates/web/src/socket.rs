//! A page's connection, for code that is not asynchronous.

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};
use tokio::sync::mpsc;

/// Messages that may wait in either direction. A page that is further behind counts as gone.
const BACKLOG: usize = 8192;

/// Dropping it closes the connection, after what was sent.
#[derive(Debug)]
pub struct Socket {
    incoming: Receiver<Utf8Bytes>,
    outgoing: Option<mpsc::Sender<Message>>,
}

impl Socket {
    /// The socket, and the task that must run for as long as it is to work.
    pub(crate) fn over(link: WebSocket) -> (Self, impl Future<Output = ()>) {
        let (heard, incoming) = sync_channel(BACKLOG);
        let (outgoing, said) = mpsc::channel(BACKLOG);
        (Self { incoming, outgoing: Some(outgoing) }, relay(link, heard, said))
    }

    pub fn is_open(&self) -> bool {
        self.outgoing.as_ref().is_some_and(|outgoing| !outgoing.is_closed())
    }

    /// Sends JSON without waiting. On a closed socket it does nothing.
    pub fn send(&mut self, message: &impl Serialize) {
        self.post(Message::text(serde_json::to_string(message).expect("messages are plain data")));
    }

    pub fn send_bytes(&mut self, bytes: Vec<u8>) {
        self.post(Message::binary(bytes));
    }

    /// The next message that is a `T`; others are dropped. Returns at once if the page has gone.
    pub fn receive<T: DeserializeOwned>(&mut self, timeout: Duration) -> Option<T> {
        let deadline = Instant::now() + timeout;
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let text = self.incoming.recv_timeout(left).ok()?;
            if let Ok(message) = serde_json::from_str(&text) {
                return Some(message);
            }
        }
    }

    fn post(&mut self, message: Message) {
        self.outgoing.take_if(|outgoing| outgoing.try_send(message).is_err());
    }
}

async fn relay(
    mut link: WebSocket,
    heard: SyncSender<Utf8Bytes>,
    mut said: mpsc::Receiver<Message>,
) {
    loop {
        let goes_on = tokio::select! {
            message = link.recv() => match message {
                Some(Ok(Message::Text(text))) => heard.try_send(text).is_ok(),
                Some(Ok(Message::Close(_)) | Err(_)) | None => false,
                Some(Ok(_)) => true,
            },
            message = said.recv() => match message {
                Some(message) => link.send(message).await.is_ok(),
                None => false,
            },
        };
        if !goes_on {
            break;
        }
    }
    said.close();
    drop(heard);
    _ = link.send(Message::Close(None)).await;
}
