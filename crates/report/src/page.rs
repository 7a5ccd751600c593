use crate::{Svg, escape};

/// An HTML page that loads nothing and runs nothing.
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    body: String,
}

/// A row of a table. A marked one stands out.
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
        let header: String = header.iter().map(|cell| element("th", cell)).collect();
        let row = |row: Row| {
            let cells: String = row.cells.iter().map(|cell| element("td", cell)).collect();
            format!("<tr{}>{cells}</tr>\n", if row.marked { " class='marked'" } else { "" })
        };
        let rows: String = rows.into_iter().map(row).collect();
        self.add(&format!("<div class='table'><table>\n<tr>{header}</tr>\n{rows}</table></div>"));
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
        page.table(&[name], [Row { cells: vec![name.into()], marked: true }]);
        assert_eq!(page.html().matches("&lt;script&gt;").count(), 10);
        assert!(!page.html().contains(name));
    }
}
