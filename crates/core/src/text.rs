//! Files that people type or save.

use std::borrow::Cow;

/// UTF-8, or what a byte order mark says, with `\n` between the lines.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::decode_text;

    #[test]
    fn marks_and_line_ends_leave_no_trace() {
        let saved = "\u{feff}é\r\n\rb\n";
        let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([decode_text(saved.as_bytes()), decode_text(&utf16)], ["é\n\nb\n"; 2]);
    }
}
