use crate::{Colour, Svg, escape};

/// A phone shows this many columns side by side. Rows with more become cards.
const MAX_NARROW_COLUMNS: usize = 4;

/// An HTML page that loads nothing and runs nothing.
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    body: String,
}

/// A row of a table. A marked one stands out. What follows a line break in a cell is set small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub cells: Vec<String>,
    pub marked: bool,
}

fn element(tag: &str, text: impl AsRef<str>) -> String {
    format!("<{tag}>{}</{tag}>", escape(text.as_ref()))
}

impl Page {
    pub fn new(title: &str) -> Self {
        Self { title: title.into(), body: element("h1", title) + "\n" }
    }

    pub fn heading(&mut self, text: &str) {
        self.add(&element("h2", text));
    }

    pub fn subheading(&mut self, text: &str) {
        self.add(&element("h3", text));
    }

    /// The sentence that a report opens with.
    pub fn verdict(&mut self, text: &str) {
        self.add(&format!("<p class='verdict'>{}</p>", escape(text)));
    }

    /// Terms, each with its meaning.
    pub fn definitions(
        &mut self,
        terms: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) {
        let entry = |(term, meaning)| element("dt", term) + &element("dd", meaning) + "\n";
        self.add(&format!("<dl>\n{}</dl>", String::from_iter(terms.into_iter().map(entry))));
    }

    /// What each colour stands for.
    pub fn colour_key(&mut self, entries: &[(Colour, &str)]) {
        let entry = |(colour, text): &(Colour, &str)| {
            format!("<span><i style='background:{colour}'></i>{}</span> ", escape(text))
        };
        self.add(&format!("<p class='key'>{}</p>", String::from_iter(entries.iter().map(entry))));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.add(&element("p", text));
    }

    pub fn warning(&mut self, text: &str) {
        self.add(&format!("<p class='warning'>{}</p>", escape(text)));
    }

    /// Large figures side by side, each with a caption.
    pub fn headlines(&mut self, figures: &[(String, String)]) {
        let tile = |(figure, caption): &(String, String)| {
            format!("<div>{}{}</div>", element("b", figure), escape(caption))
        };
        self.add(&format!(
            "<div class='headlines'>{}</div>",
            String::from_iter(figures.iter().map(tile))
        ));
    }

    pub fn numbered_list(&mut self, items: impl IntoIterator<Item = impl AsRef<str>>) {
        let items: String = items.into_iter().map(|item| element("li", item) + "\n").collect();
        self.add(&format!("<ol>\n{items}</ol>"));
    }

    /// The first column is for names and the others for numbers.
    pub fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Row>) {
        self.add_table(if header.len() > MAX_NARROW_COLUMNS { " wide" } else { "" }, header, rows);
    }

    /// A table of a few columns of words.
    pub fn prose_table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Row>) {
        self.add_table(" prose", header, rows);
    }

    fn add_table(&mut self, class: &str, header: &[&str], rows: impl IntoIterator<Item = Row>) {
        let cell = |(text, label): (&String, &&str)| {
            let content = match text.split_once('\n') {
                Some((main, detail)) => escape(main) + &element("small", detail),
                None => escape(text),
            };
            format!("<td data-label='{}'>{content}</td>", escape(label))
        };
        let row = |row: Row| {
            let cells: String = row.cells.iter().zip(header).map(cell).collect();
            format!("<tr{}>{cells}</tr>\n", if row.marked { " class='marked'" } else { "" })
        };
        let rows: String = rows.into_iter().map(row).collect();
        let header: String = header.iter().map(|cell| element("th", cell)).collect();
        self.add(&format!(
            "<div class='table{class}'><table>\n<tr>{header}</tr>\n{rows}</table></div>"
        ));
    }

    /// Pictures side by side, as many to a line as fit.
    pub fn figures(&mut self, pictures: impl IntoIterator<Item = Svg>) {
        let pictures: String = pictures.into_iter().map(|svg| svg.to_string()).collect();
        self.add(&format!("<div class='figures'>\n{pictures}</div>"));
    }

    pub fn html(&self) -> String {
        format!(
            "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
             <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
             <meta http-equiv='Content-Security-Policy' \
             content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             {}\n<style>\n{}</style>\n{}</html>\n",
            element("title", &self.title),
            include_str!("page.css"),
            self.body
        )
    }

    fn add(&mut self, html: &str) {
        self.body.extend([html, "\n"]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_in_escapes() {
        let name = "<script>";
        let mut page = Page::new(name);
        page.heading(name);
        page.paragraph(name);
        page.warning(name);
        page.headlines(&[(name.into(), name.into())]);
        page.numbered_list([name]);
        page.table(&[name], [Row { cells: vec![format!("{name}\n{name}")], marked: true }]);
        page.subheading(name);
        page.verdict(name);
        page.definitions([(name, name)]);
        page.colour_key(&[(Colour::RED, name)]);
        assert_eq!(page.html().matches("&lt;script&gt;").count(), 17);
        assert!(!page.html().contains(name));
    }
}
