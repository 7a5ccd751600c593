//! Keeps other sites out. Any page that the user has open can send requests to 127.0.0.1.

use axum::http::{HeaderMap, HeaderName, header};

const OWN_HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];

/// Set on every answer: a page runs only its own scripts, and no other site may frame or embed anything.
pub(crate) const POLICIES: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    // The next run serves another demo at the same address.
    ("cache-control", "no-store"),
];

/// Why a request is refused, if it is.
pub(crate) fn objection(headers: &HeaderMap, port: u16) -> Option<&'static str> {
    let values = |name: HeaderName| {
        headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or("?"))
    };
    // A foreign name that resolves to 127.0.0.1 would make that site's pages our own origin.
    let host = match Vec::from_iter(values(header::HOST))[..] {
        [host] if is_own(host, port) => host,
        _ => return Some("fragmime answers only as 127.0.0.1 or localhost"),
    };
    let is_same = |origin: &str| {
        origin.strip_prefix("http://").is_some_and(|it| it.eq_ignore_ascii_case(host))
    };
    // Scripts and images are fetched without an origin. A link may lead here from anywhere.
    let is_embedded = values(HeaderName::from_static("sec-fetch-site"))
        .any(|site| !["same-origin", "none"].contains(&site))
        && !values(HeaderName::from_static("sec-fetch-dest")).eq(["document"]);
    (is_embedded || !values(header::ORIGIN).all(is_same))
        .then_some("fragmime answers only its own pages")
}

fn is_own(host: &str, port: u16) -> bool {
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    named_port == port.to_string() && OWN_HOSTS.iter().any(|own| own.eq_ignore_ascii_case(name))
}
